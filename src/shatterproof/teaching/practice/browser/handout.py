"""What the page may know of a sheet: enough to read and judge answers, and nothing of its key."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Any

from ....kernel.classes.concepts import Table
from ....language.sources import read_class
from ....results.base import Json
from ...sheets.sheet import Ask, Question, Sheet

# Named one by one, so that a field which a later format adds stays private until it is listed.
_AS_THEY_ARE = ("id", "size", "partial", "letter", "show_class")
_FORMULAS = ("given", "points", "tolerance")


def handout(sheet: Sheet) -> Json:
    return {"seed": sheet.seed, "questions": list(map(_public, sheet.questions))}


def _public(question: Question) -> Json:
    found = {name: getattr(question, name) for name in _AS_THEY_ARE}
    found |= {name: _uncommented(getattr(question, name)) for name in _FORMULAS}
    vary = [[name, list(map(_uncommented, values))] for name, values in question.vary.items()]
    return found | {"ask": question.ask, "source": _source(question.source), "vary": vary}


def _source(source: str | Path) -> str | Json:
    """A table as it was read, without whatever else its file holds."""
    if isinstance(source, str):
        return _uncommented(source)
    table = read_class(source)
    assert isinstance(table, Table)
    return {"points": table.points, "names": table.names, "concepts": table.concepts}


def _uncommented(formula: str) -> str:
    """A comment in a class's file may well state its dimension."""
    return re.sub(r"#[^\r\n]*", "", formula).strip()


def read_handout(data: Json) -> Sheet:
    return Sheet("", "", data["seed"], tuple(map(_question, data["questions"])), ())


def _question(data: Json) -> Question:
    source: Any = data["source"]  # a key reads a table as it reads the path of one
    if not isinstance(source, str):
        rows = tuple(map(tuple, source["concepts"]))
        source = Table(tuple(source["points"]), tuple(source["names"]), rows)
    vary = {name: tuple(values) for name, values in data["vary"]}
    rest = {name: data[name] for name in (*_AS_THEY_ARE, *_FORMULAS)}
    ask = Ask(data["ask"])
    return Question(ask=ask, source=source, vary=vary, marks=Fraction(1), text="", **rest)
