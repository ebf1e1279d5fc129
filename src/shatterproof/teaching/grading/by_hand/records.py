"""The last cell of a row, which says whose it is and what each of its marks was given for.

A spreadsheet changes ids and answers that look like numbers or dates, and leaves this text alone.
"""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ....results import files
from ....results.errors import printable
from ....results.marking.grades import plain_number
from ...sheets.sheet import Question, Sheet, digest
from ..spreadsheets import MAX_BYTES

_NUMBER = r"\d{1,9}(?:\.\d\d?)?"
_ENTRY = re.compile(rf"(\w{{8}})(\w{{8}})_(\w{{8}})?_({_NUMBER})?(?:_(\w{{8}})(\w{{8}}))?")


class Basis(NamedTuple):
    """Fingerprints of what a mark was given for."""

    question: str
    answer: str


UNKNOWN = "0" * 8  # a fingerprint that nothing has


class Entry(NamedTuple):
    basis: Basis
    feedback: str | None  # the fingerprint of the program's; None if a person's was written
    marks: Fraction | None  # the program's; None if the cell was empty or had a person's
    earlier: Basis | None  # of what was set aside


@dataclass(frozen=True)
class Record:
    student: str
    total: Fraction
    entries: Mapping[str, Entry]

    def __str__(self) -> str:
        pairs = [("id", self.student), ("total", str(plain_number(self.total)))]
        for name, (basis, feedback, marks, earlier) in self.entries.items():
            parts = ["".join(basis), feedback or "", "" if marks is None else plain_number(marks)]
            parts += ["".join(earlier)] if earlier else []
            pairs.append((name, "_".join(map(str, parts))))
        return urlencode(pairs)


def read_record(cell: str) -> Record | None:
    match parse_qsl(cell.strip()):
        case [("id", student), ("total", total), *pairs] if re.fullmatch(_NUMBER, total):
            entries = {}
            for name, text in pairs:
                if not (found := _ENTRY.fullmatch(text)):
                    return None
                marks = None if found[4] is None else Fraction(found[4])
                earlier = Basis(found[5], found[6]) if found[5] else None
                entries[name] = Entry(Basis(found[1], found[2]), found[3], marks, earlier)
            return Record(student, Fraction(total), entries)
    return None


class Bases:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._asked = {one.id: _asked(one) for one in sheet.questions}

    def question(self, question: Question, student: str) -> str:
        values = (text for pair in self.sheet.variant(question, student) for text in pair)
        return _fingerprint(self._asked[question.id], *values)

    def of(self, question: Question, student: str, answer: str) -> Basis:
        return Basis(self.question(question, student), _fingerprint(answer))


def _asked(one: Question) -> str:
    """All that could change a person's mark. Stored files rest on it, so the list is fixed."""
    source = one.source
    if isinstance(source, Path):
        source = hashlib.sha256(b"\n".join(files.read_bytes(source, MAX_BYTES).split())).hexdigest()
    parts = one.ask, source, one.given, one.size, one.letter, one.points, one.tolerance
    return _fingerprint(*map(str, (*parts, one.marks, one.text)))


@lru_cache(maxsize=4096)
def _fingerprint(*texts: str) -> str:
    return f"{digest(*(' '.join(text.split()) for text in texts)) % 16**8:08x}"


def feedback_fingerprint(text: str) -> str:
    """A program that cannot save a character writes a question mark, and that is no edit."""
    return _fingerprint(" ".join(printable(text).split()).encode("ascii", "replace").decode())
