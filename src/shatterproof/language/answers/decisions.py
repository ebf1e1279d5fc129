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
    r"(?:(?:the|this|these|my) )?(?:(?:answer|claim|statement|set|points|it|this|they)\b"
    r"(?: is| are| ?s\b| ?:)? *)?"
)
_ALONE = r"(?=\s*(?:\Z|[.,;]|:(?!=)))"  # f(1) = 2 and n = 3 are values
_TRUTH = (rf"{_YES}|correct|holds|[ty]{_ALONE}", rf"{_NO}|not true|incorrect|wrong|[fn]{_ALONE}")
_SHATTERED = (
    rf"{_YES}|(?:can be )?shatter(?:ed|able)|[ty]{_ALONE}",
    rf"{_NO}|(?:not |un|can ?(?:no|'| )t be )shatter(?:ed|able)|[fn]{_ALONE}",
)
_BEFORE_VALUES = re.compile(
    r"(?i)(?:[\s,;:.!]|-+(?=\s)|—|e\.g\.|(?:(?:a |one )?counter-? ?example(?: is)?|for (?:example"
    r"|instance)|take|let|try|choose|consider|for|at|with|when|because|since)\b(?! *=))*"
)
_HEDGED = re.compile(
    r"(?i)\A\W*(if|only|when|for|but|provided|as long as|or|and|in some)\b|\A\s*/|\?"
    r"|\b(except|unless|only if|maybe|perhaps|not sure)\b"
)
_AFTER_NO = re.compile(r"(?i)\s*([^\w\s]|\d|\Z|(because|since|as|it|the|they|not|with|e\.g)\b)")
_LABELS = re.compile(
    r"(?i)[(\[]?(?<![\w.])(?:(?:[-+]1\b|[-+01]|\b(?:true|false|t|f)\b)[\s,;]*){2,}(?![\w/]|\.\d)[)\]]?"
)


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
        if said.yes:
            return _definite(said, text)
        start = _BEFORE_VALUES.match(said.rest)
        rest = said.rest[start.end() if start else 0 :].strip()
        return Decision(False, rest) if "=" in rest else _definite(said, text)._replace(rest=rest)


def read_whether_shattered(text: str) -> Decision:
    """The rest may name a labelling."""
    with reading(text):
        said = _decision(plain(text), *_SHATTERED)
        if said is None:
            advice = "write yes or no; a labelling that fails may follow a no"
            raise InputError("this says neither yes nor no", "", (0, len(text)), advice)
        _definite(
            said._replace(rest=said.rest if said.yes else _LABELS.sub(" x ", said.rest)), text
        )
        return Decision(said.yes, "" if said.yes else said.rest.strip(" \t\n,;:.!"))


def labelling_named(rest: str, count: int) -> Labelling | None:
    """The first in some prose, which is otherwise not read. Signs alone must be a labelling."""
    alone = closing_remark(rest)[0]
    for found in _LABELS.finditer(rest):
        with suppress(InputError):
            labels = labels_in(found[0].strip("()[] ,;"))
            # (0, 1) is a point, and 10 a number.
            if len(labels) == count and (count > 2 or found[0].strip() == alone):
                return labels
    if _LABELS.fullmatch(alone):
        problem = f"this is not a label for each of the {count} points"
        raise InputError(problem, rest, (0, len(rest)), "write one such as + - +, or just no")
    return None


def _decision(text: str, yes: str, no: str) -> Decision | None:
    found = re.match(rf"(?i)[\s*(\[{{]*{_SUBJECT}(?:({no})|{yes})(?!\w)[*)\]}}]*", text)
    if not found:
        return None
    rest = text[found.end() :]
    if (found[1] or "").lower() == "no" and not _AFTER_NO.match(rest):
        return None  # as in "no labelling fails"
    return Decision(not found[1], rest)


def _definite(said: Decision, text: str) -> Decision:
    """A reason is not marked, but it must not take the answer back."""
    other = rf"\b({_NO}|not (shattered|true)|cannot be shattered)\b"
    if not said.yes:
        other = rf"\b({_YES.replace('|si|', '|')})\b|\A\W*{_SUBJECT}(can be )?shattered"
    if _HEDGED.search(said.rest) or re.search(other, said.rest, re.IGNORECASE):
        raise InputError("this is not one definite answer", "", (0, len(text)), "give just one")
    return Decision(said.yes)
