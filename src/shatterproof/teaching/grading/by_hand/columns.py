"""The headers of the table of marks."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

from ..spreadsheets import folded
from .cells import text_in

FIRST = ("student", "total", "review")
DETAILS = ("variant", "verdict", "answer", "read as", "feedback")
EARLIER = ("earlier mark", "earlier answer", "earlier feedback")
BY_HAND, RECORD = "by hand", "record (do not edit)"

# A header, and how many before it are the same: a question may be called "total".
Column: TypeAlias = tuple[str, int]


def numbered(headers: Iterable[str]) -> list[Column]:
    seen, columns = Counter[str](), []
    for header in (folded(text_in(one)) for one in headers):
        columns.append((header, seen[header]))
        seen[header] += 1
    return columns


def own(header: str) -> Column:
    return folded(header), 0


def marks_column(question: str) -> Column:
    return folded(question), int(folded(question) in FIRST)


def detail(question: str, name: str) -> Column:
    return own(f"{question} {name}")
