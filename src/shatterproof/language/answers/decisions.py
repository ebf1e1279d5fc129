"""Yes or no, and true or false, with whatever the student adds."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...kernel.classes.concepts import Labelling
from ...results.errors import InputError
from ..formulas.syntax import reading
from .grammar import plain
from .labels import labels_in
from .side_remarks import closing_remark

# A spreadsheet translates TRUE and FALSE.
_YES = "yes|true|sí|si|ja|oui|verdadero|wahr|vrai|vero"
_NO = "no|false|nein|non|falso|falsch|faux"
_SUBJECT = (
    r"(?:(?:the|this|these|my) )?(?:(?:answer|claim|statement|inequality|set|points|it|this|they)\b"
    r"(?: is| are| ?s\b| ?:)? *)?"
)
_ALONE = r"(?=\s*(?:\Z|[.,;]|:(?!=)))"  # f(1) = 2 and n = 3 are values
_TRUTH = (
    rf"(?:always )?(?:{_YES}|correct|holds)|[ty]{_ALONE}",
    rf"{_NO}|not (?:always )?true|incorrect|wrong|[fn]{_ALONE}",
)
_NOT = r"(?:not |un|(?:is|are|does|can) ?(?:no|n?[' ])t (?:be )?)"
_SHATTERED = (
    rf"{_YES}|(?:can be )?shatter(?:ed|able)|[ty]{_ALONE}",
    rf"{_NO}|(?:h )?{_NOT}shatter(?:ed|able| them| it| the set)|[fn]{_ALONE}",
)
_BEFORE_VALUES = re.compile(
    r"(?i)(?:[\s,;:.!]|-+(?=\s)|—|e\.g\.|(?:(?:a |one )?counter-? ?example(?: is)?|for (?:example"
    r"|instance)|take|let|try|choose|consider|for|at|with|when|because|since)\b(?! *=))*"
)
# What follows the word is not marked, so it must plainly leave the word standing.
_REASON = r"(?:because|since|as|by|it follows|this follows|proof)\b"
_APART = re.compile(rf"(?i)\s*(\Z|[,;:.!\n(—]|-\s|{_REASON}|(it|they) (is|are)\b|[-+01]{{2}})")
_AFTER_TRUE = re.compile(
    rf"(?is)\W*({_REASON}.*|(always|for (all|every|any)( real)? [^\W\d](, ?[^\W\d])*"
    r"|no counter-? ?examples? exists?)?\W*)"
)
_DOUBT = r"\?|\b(except|unless|only if|provided|assuming|maybe|perhaps|not sure|wait|actually)\b"
_AGAINST_TRUE = rf"{_DOUBT}|\b({_NO}|fail\w*|only|otherwise|but)\b|counter-? ?example(?!s? exist)"
_AGAINST_YES = (
    rf"{_DOUBT}|\A\W*(if|or|\d+\W*\Z)|n[' ]t\b"
    rf"|\b({_NO}|not|never|cannot|fail\w*|(im|un)\w+ble|miss\w+|but)\b"
)
_AGAINST_NO = (
    rf"{_DOUBT}|\A\W*(or|only when)\b|\b({_YES.replace('|si|', '|')})\b"
    r"|(?<!not )\b(all|every|each)\b[^.;]*"
    r"(?<!not )\b(possible|occurs?|works?|reali[sz]\w+|achiev\w+)"
)
_LABELS = re.compile(
    r"(?i)[(\[]?(?<![\w.])(?:(?:[-+]1\b|[-+01]|\b(?:true|false|t|f)\b)[\s,;]*){2,}(?![\w/]|\.\d)[)\]]?"
)
_NOT_FAILING = re.compile(r"(?i)\s*(is|are)\b(?! (not|impossible|missing|un))|\s*(works|occurs)")


class Decision(NamedTuple):
    yes: bool
    rest: str = ""  # what goes with a no


def read_truth(text: str) -> Decision:
    """The rest is a counterexample. One that stands alone says false."""
    with reading(text):
        cleaned = plain(text)
        said = _decision(cleaned, *_TRUTH) or (Decision(False, cleaned) if "=" in text else None)
        if said is None:
            advice = "write true, or false with a counterexample"
            raise InputError("this says neither true nor false", "", (0, len(text)), advice)
        if not said.yes:
            start = _BEFORE_VALUES.match(said.rest)
            return Decision(False, said.rest[start.end() if start else 0 :].strip())
        reason = re.sub(r"(?i)\bno counter", "counter", said.rest)
        if not _AFTER_TRUE.fullmatch(said.rest) or re.search(_AGAINST_TRUE, reason, re.I):
            raise _indefinite(text)
        return Decision(True)


def read_whether_shattered(text: str) -> Decision:
    """The rest may name a labelling."""
    with reading(text):
        said = _decision(plain(text), *_SHATTERED)
        if said is None or not _APART.match(said.rest):
            advice = "write yes or no; a labelling that fails may follow a no"
            raise InputError("this says neither yes nor no", "", (0, len(text)), advice)
        words = said.rest if said.yes else _LABELS.sub(" x ", said.rest)
        affirmed = "shatter" in re.sub(rf"{_NOT}shatter", "", words.lower())
        against = re.search(_AGAINST_YES if said.yes else _AGAINST_NO, words, re.I)
        if against or (affirmed and not said.yes):
            raise _indefinite(text)
        return Decision(said.yes, "" if said.yes else said.rest.strip(" \t\n,;:.!"))


def labelling_named(rest: str, count: int) -> Labelling | None:
    """The one that some prose calls impossible. Signs alone must be a labelling."""
    alone, named = closing_remark(rest)[0], []
    for found in _LABELS.finditer(rest):
        run = found[0].strip()
        for typed in dict.fromkeys((run, run.removeprefix("- "))):  # or a dash before them
            with suppress(InputError):
                labels = labels_in(typed.strip("()[] ,;"))
                # (0, 1) is a point, and 10 a number.
                if len(labels) == count and (count > 2 or run == alone):
                    named += [] if _NOT_FAILING.match(rest, found.end()) else [labels]
                    break
    if not named and _LABELS.fullmatch(alone) and not re.search(r"(?i)possible|can", rest):
        problem = f"this is not a label for each of the {count} points"
        raise InputError(problem, rest, (0, len(rest)), "write one such as + - +, or just no")
    return next(iter(named), None)


def _decision(text: str, yes: str, no: str) -> Decision | None:
    found = re.match(rf"(?i)[\s*(\[{{]*{_SUBJECT}(?:({no})|{yes})(?!\w)[*)\]}}]*", text)
    return Decision(not found[1], text[found.end() :]) if found else None


def _indefinite(text: str) -> InputError:
    problem = "what follows the answer may restrict it or take it back"
    return InputError(problem, "", (0, len(text)), "give the answer alone")
