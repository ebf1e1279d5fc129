"""The totals, laid out as the gradebooks of Moodle and Canvas import them."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...language.data.delimited import csv_text
from ...results.base import counted
from ...results.marking.grades import Grades, plain_number
from ..sheets.sheet import identity
from .class_lists import ClassList
from .identities import ADDRESS
from .profiles import EMAIL, Profiles
from .spreadsheets import folded

_MOODLE = (EMAIL, "ID number", "Username")
_CANVAS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")  # it goes by their places


class _Total(NamedTuple):
    student: str
    profile: Mapping[str, str]
    marks: float | None


def gradebook(
    system: str, grades: Grades, profiles: Profiles, listed: ClassList | None
) -> tuple[str, list[str]]:
    """The CSV, and notes. A total that awaits a person is empty."""
    totals, notes = [], []
    for one in grades.students:
        if (profile := profiles.get(identity(one.id))) is None:
            notes.append(f"{one.id} names no student, and is not in the gradebook's file")
        else:
            totals.append(_Total(one.id, profile, None if one.review else plain_number(one.total)))
    if waiting := sum(one.marks is None for one in totals):
        notes.append(f"{counted(waiting, 'total')} left empty until every answer is marked")
    title = " ".join(grades.title.split()) or "Exercises"
    if system == "moodle":
        return csv_text(_moodle(title, totals, notes)), notes
    full = plain_number(sum(grades.out_of.values(), Fraction()))
    return csv_text(_canvas(_assignment(title, listed), full, totals, notes)), notes


def _moodle(title: str, totals: Sequence[_Total], notes: list[str]) -> list[list[object]]:
    """Moodle matches by one column, and stops at a row that it cannot match."""
    columns = {
        header: [one.profile[header] for one in totals]
        for header in _MOODLE
        if all(header in one.profile for one in totals)
    }
    if not columns:
        columns = {"Student": [one.student for one in totals]}
        first = next(one.student for one in totals if EMAIL not in one.profile)
        notes.append(
            f"no address is known for {first}: in Moodle, map 'Student' to the field that has "
            "these ids, or give a list with everyone's address as --students"
        )
    rows = zip(*columns.values(), (one.marks for one in totals), strict=True)
    return [[*columns, title], *map(list, rows)]


def _canvas(
    title: str, full: float, totals: Sequence[_Total], notes: list[str]
) -> list[list[object]]:
    """Canvas tries each id in turn, and then the name."""
    rows: list[list[object]] = [[*_CANVAS, title], ["Points Possible", "", "", "", "", full]]
    guessed = 0
    for student, profile, marks in totals:
        cells = {"Student": student, **profile}
        if cells.keys().isdisjoint(_CANVAS[1:4]):
            guessed += 1
            cells["SIS Login ID"] = cells.get("Username") or cells.get(EMAIL) or student
            if not ADDRESS.fullmatch(student):
                cells["SIS User ID"] = student
        rows.append([*(cells.get(header, "") for header in _CANVAS), marks])
    if guessed:
        notes.append(
            f"Canvas's own id is not known for {counted(guessed, 'student')}, so theirs is given "
            "as an SIS id; --students with the gradebook's export supplies it"
        )
    return rows


def _assignment(title: str, listed: ClassList | None) -> str:
    """The gradebook's export heads an assignment with its title and its number."""
    same = re.compile(rf"{re.escape(folded(title))} \(\d+\)")
    headers = [listed.table.header[at] for at in listed.table.matching(same)] if listed else []
    return headers[0] if len(headers) == 1 else title
