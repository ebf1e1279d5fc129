"""The students of a class: one id a line, or a table such as a system's list of participants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...language.data.cells import quoted
from ...language.data.delimited import Row
from ...results import files
from ...results.base import counted
from ...results.errors import InputError
from ..sheets.sheet import identity
from .identities import (
    ADDRESS,
    CODE,
    address_column,
    is_canvas,
    is_summary,
    names_students,
    namesakes,
    refuse_namesakes,
    student_column,
)
from .spreadsheets import MAX_BYTES, WORKBOOKS, Spreadsheet, read_rows, under

_TABLES = (".csv", ".tsv", ".xls", ".ods", *WORKBOOKS)


@dataclass(frozen=True)
class ClassList:
    students: list[str]
    note: str  # how many were read and from where, and what was skipped
    table: Spreadsheet
    who: int  # the column of the ids


def read_class_list(path: Path, column: str | None = None) -> ClassList:
    table, skipped = _table(path, column)
    who = _id_column(table, column)
    students: dict[str, str] = {}
    for row in table.rows:
        student = row.cell(who).strip()
        # Canvas puts the points and the posting policy of each assignment above the students.
        if is_summary(row.filled()[0]) or (not student and not students and is_canvas(table)):
            skipped.append(row)
        elif not student:
            problem = f"{path}, line {row.line}: there is no id in column {who + 1}"
            raise InputError(problem, advice="fill it in, remove the line, or use another --id")
        elif identity(student) in students:
            skipped.append(row)
        else:
            students[identity(student)] = student
    if not students:
        raise InputError(f"{path} names no student", advice="write one id on each line")
    note = f"read {counted(len(students), 'student')} from {path.name}"
    if len(table.header) > 1:
        note += f", column {quoted(table.header[who]) if table.header[who] else who + 1}"
    if skipped:
        shown = [f"line {row.line} {quoted(row.filled()[0].strip())}" for row in skipped[:5]]
        more = f" and {len(skipped) - 5} more" if len(skipped) > 5 else ""
        note += f"; skipped {', '.join(shown)}{more}"
    return ClassList(list(students.values()), note, table, who)


def has_column(path: Path, column: str) -> bool:
    """By its header: a number is a position in some other file."""
    return not column.isdecimal() and len(_table(path, column)[0].find(column)) == 1


def _id_column(table: Spreadsheet, column: str | None) -> int:
    if column:
        who = table.column(column, "the student")
    elif len(table.header) == 1:
        return 0
    else:
        who, address = student_column(table), address_column(table)
        by_name = not any(table.header) and not table.mostly(who, CODE.fullmatch)
        if address is not None and (by_name or any(namesakes(table, who))):
            who = address
    refuse_namesakes(table, who)
    return who


def _table(path: Path, column: str | None) -> tuple[Spreadsheet, list[Row]]:
    """The table, with empty headers if it has none, and the titles above it."""

    def fits(row: Row) -> bool:
        named = column and not column.isdecimal() and under(row, [], path).find(column)
        return bool(named or any(map(names_students, row.cells))) and not _is_student(row)

    if path.suffix.lower() in _TABLES or (rows := _lines(path, column)) is None:
        rows, header = read_rows(path, fits)
    else:
        header = next(filter(fits, rows[:1]), None)
    above = [row for row in rows if header and row.line < header.line]
    if header and not any(
        len(row.filled()) >= len(header.filled()) and _is_student(row) for row in above
    ):
        return under(header, rows, path), above
    if not column:
        rows = _one_id_a_row(rows, path)
    titles = rows[: _headings(rows)]
    width = max((len(row.cells) for row in rows[len(titles) :]), default=1)
    if titles and len(titles[-1].filled()) >= len(rows[len(titles)].filled()) > 1:
        return under(titles[-1], rows, path), titles[:-1]
    margin = min((row.cells.index(row.filled()[0]) for row in rows), default=0)
    body = [Row(row.line, row.cells[margin:]) for row in rows[len(titles) :]]
    return Spreadsheet(path, [""] * (width - margin), body), titles


def _lines(path: Path, column: str | None) -> list[Row] | None:
    """Each line as an id, which may hold a comma. None if the text is a table after all."""
    lines = files.read_text(path, MAX_BYTES).splitlines()
    rows = [Row(line, [text]) for line, text in enumerate(lines, 1) if text.strip()]
    cut = [
        [cell.strip(' "') for cell in re.split(r"[,;\t|]", row.cells[0].strip())] for row in rows
    ]
    headed = any(len(cells) > 1 and any(map(names_students, cells)) for cells in cut[:5])
    coded = sum(len(cells) > 1 and any(map(CODE.fullmatch, cells)) for cells in cut)
    return None if headed or 2 * coded > len(rows) or (column and coded) else rows


def _one_id_a_row(rows: list[Row], path: Path) -> list[Row]:
    """Ids of one kind on a single line are a list, as in the recipients of a mail."""
    cells = [cell.strip() for row in rows for cell in row.filled()]
    addresses = sum(bool(ADDRESS.fullmatch(cell)) for cell in cells)
    if len(rows) == 1 and addresses in (0, len(cells)) and all(map(CODE.fullmatch, cells)):
        return [Row(rows[0].line, [cell]) for cell in cells]
    if addresses == len(cells) > len(rows):
        problem = f"cannot tell whether the addresses on one line of {path} are one student's"
        raise InputError(problem, advice="write one on each line, or choose a column with --id")
    return rows


def _is_student(row: Row) -> bool:
    first, *rest = (cell.strip() for cell in row.filled() or [""])
    return bool(CODE.fullmatch(first) or any(map(ADDRESS.fullmatch, rest)))


def _headings(rows: Sequence[Row]) -> int:
    """How many rows are titles or an unknown header: they lack the ids that all others have."""
    coded = [any(CODE.fullmatch(cell.strip()) for cell in row.cells) for row in rows]
    start = coded.index(True) if any(coded) else 0
    if 2 * sum(coded) < len(rows) or not all(coded[start:-1]):
        return 0
    # Above a single column, one word may be a student. Not so above addresses.
    addresses = all(ADDRESS.fullmatch(row.filled()[0].strip()) for row in rows[start:])
    for at, row in enumerate(rows[:start]):
        if len(rows[start].filled()) == 1 and len(row.filled()[0].split()) == 1 and not addresses:
            return at + 1 if names_students(row.filled()[0]) else at
    return start
