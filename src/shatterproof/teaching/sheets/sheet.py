"""A sheet of questions, read from TOML, and each student's variant of it."""

import difflib
import hashlib
import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

from ...kernel.classes.labellings import MAX_POINTS
from ...kernel.reader import NAME
from ...language.formulas.statements import parse_constant
from ...report.documents.authored import names_in, swallowed_command
from ...results import files
from ...results.errors import InputError

FORMATS = (1, 2)
MAX_BYTES, MAX_QUESTIONS, MAX_VARIANTS, MAX_MARKS = 1_000_000, 200, 100, 1000

Variant: TypeAlias = tuple[tuple[str, str], ...]  # a value for each name that varies

_TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[^\W\d][^\W⁰¹²³⁴-⁹]*")


class Ask(StrEnum):
    DIMENSION = "dimension"
    SHATTERED = "shattered-set"
    UNSHATTERED = "unshattered-set"
    GROWTH = "growth"
    COUNTEREXAMPLE = "counterexample"
    IS_SHATTERED = "is-shattered"
    TRUE_OR_FALSE = "true-or-false"
    EXAMPLE = "example"
    SAMPLE_SIZE = "sample-size"
    TEXT = "text"


_COMMON = ("id", "ask", "marks", "partial", "text", "vary", "solution", "column")
_MARKED = ("answer", "show_class")
_OWN = {
    Ask.DIMENSION: ("class",),
    Ask.SHATTERED: ("class", "size"),
    Ask.UNSHATTERED: ("class", "size"),
    Ask.GROWTH: ("class", "size"),
    Ask.COUNTEREXAMPLE: ("goal", "given"),
    Ask.IS_SHATTERED: ("class", "points"),
    Ask.TRUE_OR_FALSE: ("goal", "given"),
    Ask.EXAMPLE: ("goal", "given"),
    Ask.SAMPLE_SIZE: ("goal", "tolerance"),
    Ask.TEXT: (),
}


@dataclass(frozen=True)
class Question:
    id: str
    ask: Ask
    source: str | Path  # a class or a goal, before its variant is written in; or a table's file
    given: str
    size: int | None
    marks: Fraction
    partial: bool
    text: str
    vary: Mapping[str, tuple[str, ...]]
    letter: str = ""  # for the size, if a growth function is asked for as a formula
    points: str = ""
    tolerance: str = ""
    show_class: bool = True
    column: str = ""
    mathematics: bool = False  # whether `text` and `solution` can hold any
    solution: str = ""
    answer: str = ""

    def variants(self) -> list[Variant]:
        return [tuple(zip(self.vary, one, strict=True)) for one in product(*self.vary.values())]


@dataclass(frozen=True)
class Sheet:
    title: str
    text: str
    seed: str
    questions: tuple[Question, ...]
    files: tuple[Path, ...]  # all that were read
    mathematics: bool = False  # whether `text` can hold any

    @property
    def varies(self) -> bool:
        return any(question.vary for question in self.questions)

    def variant(self, question: Question, student: str) -> Variant:
        """It depends on nothing else, so a student who joins late changes nobody's questions."""
        return tuple(
            (name, values[digest(self.seed, question.id, name, identity(student)) % len(values)])
            for name, values in question.vary.items()
        )


def identity(student: str) -> str:
    return unicodedata.normalize("NFC", student.strip().casefold())


def digest(*parts: str) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(parts).encode()).digest())


def show_variant(variant: Variant) -> str:
    return ", ".join(f"{name} = {value}" for name, value in variant)


def written_in(text: str, variant: Variant) -> str:
    """In the text, because a value may be a catalog's argument or the end of a range."""
    values = {name: f"({value})" for name, value in variant}
    return _TOKEN.sub(lambda token: values.get(token[0], token[0]), text)


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(
            f"{place}: {error.problem}", error.text, error.span, error.advice
        ) from None


def read_sheet(path: Path) -> Sheet:
    # Text pasted from a web page or a word processor brings no-break spaces, which nobody can see.
    source = re.sub(r"\r\n?", "\n", files.read_text(path, MAX_BYTES)).replace("\xa0", " ")
    try:
        data = tomllib.loads(source, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        advice = 'write each field as class = "intervals()", with straight quotation marks'
        if re.search(r"(?i)unescaped|hex value", str(error)):
            advice = "put text with backslashes in single quotation marks, as in text = '$\\le$'"
        raise InputError(f"{path} is not TOML: {error}", advice=advice) from None
    with blaming(str(path)):
        fields = _Fields(data)
        if (version := fields.take("format", int, 1)) not in FORMATS:
            raise InputError(
                f"this release reads formats 1 and 2, and the sheet has format {version}"
            )
        fields.allow("format", "title", "text", "seed", "question")
        listed = data.get("question")
        if not (
            isinstance(listed, list) and listed and all(isinstance(one, dict) for one in listed)
        ):
            raise InputError("there is no question", advice="start each with the line [[question]]")
        if len(listed) > MAX_QUESTIONS:
            raise InputError(f"a sheet has at most {MAX_QUESTIONS} questions")
        read, questions = [path], list[Question]()
        for at, one in enumerate(listed, 1):
            with blaming(f"question {one.get('id', at)}"):
                question = _question(_Fields(one), at, read, version > 1)
                if any(identity(question.id) == identity(other.id) for other in questions):
                    raise InputError("an earlier question has this id")
                questions.append(question)
        title, text = fields.take("title", str, "Exercises"), fields.take("text", str, "")
        seed = str(fields.take("seed", str | int, 0))
        return Sheet(title, text, seed, tuple(questions), tuple(read), version > 1)


class _Fields:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data

    def allow(self, *names: str) -> None:
        for name in self.data:
            if name not in names:
                close = difflib.get_close_matches(name.lower(), names, 1, 0.7)
                advice = f"did you mean {close[0]}?" if close else f"use {', '.join(names)}"
                raise InputError(f"there is no field '{name[:70]}' here", advice=advice)

    def take(self, name: str, kind: Any, default: Any = ...) -> Any:
        if name not in self.data:
            if default is ...:
                raise InputError(f"{name} is missing")
            return default
        value = self.data[name]
        if not isinstance(value, kind) or (isinstance(value, bool) and kind not in (bool, object)):
            wanted = {
                int: "a whole number",
                bool: "true or false",
                int | Decimal: "a number",
                dict: "like { w = [1, 2, 3] }",
            }
            problem = f"{name} must be {wanted.get(kind, 'text in quotation marks')}"
            raise InputError(problem + ", without quotation marks" * isinstance(value, str))
        return value

    def typed(self, name: str, default: Any = "") -> str:
        """Text as a student would type it, for which a TOML value may stand."""
        return _typed(self.take(name, object, default), "{}").strip()


def _typed(value: object, brackets: str) -> str:
    if isinstance(value, list):
        return brackets[0] + ", ".join(_typed(one, "()") for one in value) + brackets[1]
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_typed(one, '()')}" for name, one in value.items())
    return str(value).lower() if isinstance(value, bool) else str(value)


def _question(fields: _Fields, position: int, read: list[Path], mathematics: bool) -> Question:
    fields.allow(*_COMMON, *_MARKED, *dict.fromkeys(x for own in _OWN.values() for x in own))
    try:
        ask = Ask(re.sub(r"[\s_]+", "-", str(fields.data.get("ask")).strip().lower()))
    except ValueError:
        raise InputError(f"ask must be one of {', '.join(Ask)}") from None
    own = _OWN[ask]
    for name in fields.data.keys() - {*_COMMON, *own, *(_MARKED if own else ())}:
        taken = " and ".join(own or ("text", "solution"))
        raise InputError(f'ask = "{ask}" takes {taken}, not {name}')
    name = str(fields.take("id", str | int, f"q{position}")).strip()
    if not (0 < len(name) <= 60 and name.isprintable()):
        raise InputError("an id has from 1 to 60 printable characters")
    size, letter = _size(fields, ask)
    marks = Decimal(fields.take("marks", int | Decimal, 1))
    if not marks.is_finite() or not 0 <= marks <= MAX_MARKS or marks != round(marks, 2):
        raise InputError(f"marks is from 0 to {MAX_MARKS}, with at most two decimals")
    source = _source(fields.take(own[0], str), read) if own else ""
    given = fields.take("given", str, "")
    points = fields.typed("points", ... if ask == Ask.IS_SHATTERED else "")
    text, solution = (_words(fields, one, mathematics) for one in ("text", "solution"))
    shown = fields.take("show_class", bool, True)
    if not text.strip() and not (own and shown):
        raise InputError("text is missing, and nothing else says what the question is about")
    formulas = f"{source} {given} {points}" if isinstance(source, str) else points
    used = {*_TOKEN.findall(formulas), *(names_in(text) if mathematics else ())}
    vary = _vary(fields.take("vary", dict, {}), used)
    if letter in vary:
        size_advice = "write a question for each size, with a number"
        raise InputError(
            f"size = {letter} asks for a formula, so it cannot vary", advice=size_advice
        )
    return Question(
        name,
        ask,
        source,
        given,
        size,
        Fraction(marks),
        fields.take("partial", bool, True),
        text,
        vary,
        letter=letter,
        points=points,
        tolerance=fields.typed("tolerance"),
        show_class=shown,
        column=fields.take("column", str, "").strip(),
        mathematics=mathematics,
        solution=solution,
        answer=fields.typed("answer"),
    )


def _size(fields: _Fields, ask: Ask) -> tuple[int | None, str]:
    """A number of points, or the letter for it."""
    given = fields.data.get("size")
    if ask == Ask.GROWTH and isinstance(given, str) and not given.strip().isdigit():
        if not re.fullmatch("[A-Za-df-z]", given.strip()):
            raise InputError('size is a number, or one letter other than e, as in size = "m"')
        return None, given.strip()
    size = fields.take("size", int, ... if ask == Ask.GROWTH else None)
    if size is not None and not 1 <= size <= MAX_POINTS:
        raise InputError(f"size is from 1 to {MAX_POINTS}")
    return size, ""


def _words(fields: _Fields, name: str, mathematics: bool) -> str:
    """Between double quotation marks, TOML takes the start of \\frac or \\times for an escape."""
    text: str = fields.take(name, str, "")
    if mathematics and (command := swallowed_command(text)):
        advice = f"put {name} in single quotation marks, or double each backslash"
        raise InputError(f"TOML has taken the backslash of {command} in {name}", advice=advice)
    return text


def _source(text: str, read: list[Path]) -> str | Path:
    """A file is looked for beside the sheet."""
    if not text.lower().endswith((".vc", ".csv", ".tsv")) or "\n" in text:
        return text
    read.append(path := read[0].parent / text)
    return files.read_text(path, MAX_BYTES) if path.suffix.lower() == ".vc" else path


def _vary(listed: Mapping[str, object], used: set[str]) -> dict[str, tuple[str, ...]]:
    vary = {}
    for name, values in listed.items():
        if not NAME.fullmatch(name) or name not in used:
            raise InputError(f"vary names {name[:70]}, which the question does not use")
        if (
            not isinstance(values, list)
            or not values
            or not all(type(one) in (int, Decimal, str) for one in values)
        ):
            raise InputError(
                f"vary needs a list of numbers for {name}", advice='write [1, 2.5, "1/3"]'
            )
        vary[name] = tuple(str(value).strip() for value in values)
        for value in vary[name]:
            with blaming(f"a value of {name}"):
                parse_constant(value)
    if math.prod(map(len, vary.values())) > MAX_VARIANTS:
        raise InputError(f"a question has at most {MAX_VARIANTS} variants")
    return vary
