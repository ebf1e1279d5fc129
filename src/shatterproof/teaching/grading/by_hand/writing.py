"""The table of marks as CSV: a row for each student, and what the instructor has added."""

import re
from collections import UserString
from collections.abc import Mapping

from ....language.data.delimited import csv_text
from ....results.marking.grades import Student, plain_number
from ...sheets.sheet import identity
from .cells import is_number
from .columns import BY_HAND, DETAILS, EARLIER, FIRST, RECORD, Column, detail, marks_column, own
from .merging import Merged, columns_of
from .reading import STUDENT, Line
from .records import Entry, Record, feedback_fingerprint


def marks_csv(merged: Merged) -> str:
    """The marks come first, and are empty where they await a person."""
    file, ours = merged.file, columns_of(list(merged.grades.out_of))
    rows = []
    for student in merged.grades.students:
        line = file.students.get(identity(student.id)) if file else None
        added = {key: cell for key, cell in _as_typed(line).items() if key not in ours}
        rows.append(added | _row(merged, student, line))
    rows += map(_as_typed, file.others if file else ())
    headers = _headers(merged, {key for row in rows for key, cell in row.items() if cell}, ours)
    above = [list(map(_typed, row.cells)) for row in (file.above if file else ())]
    body = [[row.get(key) for key in headers] for row in rows]
    return csv_text([*above, list(headers.values()), *body])


def _headers(merged: Merged, filled: set[Column], ours: set[Column]) -> Mapping[Column, object]:
    names = list(merged.grades.out_of)
    headers: dict[Column, object] = {own(one): one for one in FIRST}
    headers |= {marks_column(name): name for name in names}
    for name in names:
        shown = DETAILS if detail(name, DETAILS[0]) in filled else DETAILS[1:]
        headers |= {detail(name, one): f"{name} {one}" for one in shown}
    for name in names:
        if any(detail(name, one) in filled for one in EARLIER):
            headers |= {detail(name, one): f"{name} {one}" for one in EARLIER}
    headers |= {own(one): one for one in (BY_HAND, RECORD)}
    order, at = list(headers), 0
    for key, header in merged.file.headers.items() if merged.file else ():
        if key not in ours and (key in filled or header.strip()):  # it stays beside its neighbour
            headers[key] = _typed(header)
            order.insert(at, key)
        at = order.index(key) + 1 if key in headers else at
    return {key: headers[key] for key in order}


def _row(merged: Merged, student: Student, line: Line | None) -> dict[Column, object]:
    row: dict[Column, object] = {}
    entries = dict(line.record.entries) if line and line.record else {}  # the sheet may regain one
    for question in merged.bases.sheet.questions:
        name, mark = question.id, student.answers[question.id]
        row[marks_column(name)] = None if mark.marks is None else plain_number(mark.marks)
        said = mark.variant, mark.verdict, mark.answer, mark.read_as, mark.feedback
        row |= {detail(name, one): cell for one, cell in zip(DETAILS, said, strict=True)}
        edit, earlier = (one.get((student.id, name)) for one in (merged.applied, merged.set_aside))
        if edit and edit.feedback:
            row[detail(name, "feedback")] = _typed(edit.feedback)
        if earlier:
            marks = "" if earlier.marks is None else str(plain_number(earlier.marks))
            cells = map(_typed, (marks, earlier.answer, earlier.feedback))
            row |= {detail(name, one): cell for one, cell in zip(EARLIER, cells, strict=True)}
        entries[name] = Entry(
            merged.bases.of(question, student.id, mark.answer),
            None if edit and edit.feedback else feedback_fingerprint(mark.feedback),
            None if mark.by_hand else mark.marks,
            earlier.basis if earlier else None,
        )
    first = student.id, plain_number(student.total), ", ".join(student.review)
    row |= dict(zip(map(own, FIRST), first, strict=True))
    row[own(BY_HAND)] = ", ".join(name for name, mark in student.answers.items() if mark.by_hand)
    row[own(RECORD)] = str(Record(student.id, student.total, entries))
    return row


def _as_typed(line: Line | None) -> dict[Column, object]:
    cells = {key: _typed(cell) for key, cell in line.cells.items()} if line else {}
    return cells | ({STUDENT: line.record.student} if line and line.record else {})


def _typed(cell: str) -> object:
    """The instructor's -1 stays a number, and a no-break space is not shown by its code."""
    return UserString(cell) if is_number(cell) else re.sub(r"[^\S\n]", " ", cell)
