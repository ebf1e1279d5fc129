"""A table of marks as it comes back from a spreadsheet. Whatever is doubtful is an error."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from ....language.data.cells import quoted
from ....language.data.delimited import Row
from ....results import files
from ....results.errors import InputError
from ....results.marking.grades import plain_number
from ...sheets.sheet import Sheet, identity
from ..spreadsheets import MAX_BYTES, read_rows, under
from .cells import could_name, number_in, text_in
from .columns import EARLIER, FIRST, RECORD, Column, detail, marks_column, numbered, own
from .records import Bases, Record, read_record

_NAMED = 10  # cells in one error
_SIGNS = re.compile(rb"student\W+total|\sverdict\b|record \(do not", re.I)
STUDENT, TOTAL = map(own, FIRST[:2])


@dataclass(frozen=True)
class Line:
    number: int
    cells: Mapping[Column, str]
    record: Record | None

    def text(self, column: Column) -> str:
        return text_in(self.cells.get(column, ""))

    def marks(self, question: str) -> Fraction | None:
        return number_in(self.text(marks_column(question)))

    def adds_up(self, questions: Iterable[str]) -> bool:
        return number_in(self.text(TOTAL)) == sum(self.marks(one) or 0 for one in questions)


@dataclass(frozen=True)
class MarksFile:
    path: Path
    above: Sequence[Row]  # a title of the instructor's
    headers: Mapping[Column, str]
    students: Mapping[str, Line]  # by `identity`
    others: Sequence[Line]  # of nobody who has answers

    def place(self, line: Line, header: str) -> str:
        student = line.record.student if line.record else line.text(STUDENT)
        return f"{self.path}, line {line.number}, column {header} of {quoted(student)}"

    def fault(self, line: Line, column: Column, most: Fraction | None) -> str | None:
        marks = number_in(text := line.text(column))
        if text and (marks is None or (marks * 100).denominator > 1):
            why = "is not a number" if marks is None else "has over two decimals"
        elif marks is not None and most is not None and not 0 <= marks <= most:
            why = f"is not from 0 to {plain_number(most)}"
        else:
            return None
        return f"{self.place(line, self.headers[column])}: {quoted(text)} {why}"


def refuse(faults: Iterable[str | None]) -> None:
    if found := list(filter(None, faults)):
        more = [f"and {len(found) - _NAMED} more"] if len(found) > _NAMED else []
        advice = "nothing was written: correct each such cell, or empty it to have it filled again"
        raise InputError("\n  ".join(found[:_NAMED] + more), advice=advice)


def holds_marks(path: Path) -> bool:
    """Even if they cannot be read, as in a workbook or in UTF-16. Other files may be replaced."""
    if not path.is_file() or files.is_stream(path):
        return False
    data = files.read_bytes(path, MAX_BYTES)
    return data.startswith(b"PK\3\4") or bool(_SIGNS.search(data.replace(b"\0", b"")))


def read_marks_file(path: Path, sheet: Sheet, students: Sequence[str]) -> MarksFile:
    known = {own(RECORD), TOTAL, *(marks_column(one.id) for one in sheet.questions)}

    def fits(row: Row) -> bool:
        return STUDENT in (columns := numbered(row.cells)) and not known.isdisjoint(columns)

    rows, header = read_rows(path, fits)
    if header is None:
        advice = "its header needs the columns student and total, as -o writes them"
        raise InputError(f"cannot find the table of marks in {path}", advice=advice)
    headers = dict(zip(numbered(header.cells), header.cells, strict=True))
    lines = [_line(row, list(headers), path) for row in under(header, rows, path).rows]
    above = [row for row in rows if row.line < header.line]
    found = MarksFile(path, above, headers, *_owners(lines, students, path))
    _check_columns(found, sheet)
    _check_cells(found, sheet)
    return found


def _line(row: Row, columns: Sequence[Column], path: Path) -> Line:
    place = f"{path}, line {row.line}"
    cells = {column: row.cell(at) for at, column in enumerate(columns)}
    typed, student = cells.get(own(RECORD), "").strip(), cells[STUDENT]
    if (record := read_record(typed)) is None and typed:
        advice = "if its cells have moved, move them back; otherwise empty that cell"
        raise InputError(f"{place}: the cell under '{RECORD}' was changed", advice=advice)
    beyond = row.cells[len(columns) :]
    if any(map(str.strip, beyond)):
        advice = 'give each column a header, and write a decimal comma in quotation marks: "1,5"'
        raise InputError(f"{place}: there are more cells than headers", advice=advice)
    if record and not could_name(student, record.student):
        problem = (
            f"{place}: the row was written for {quoted(record.student)}, not {quoted(student)}"
        )
        advice = (
            "if only some columns were sorted, undo that; otherwise correct the id, or empty the "
            f"cell under '{RECORD}'"
        )
        raise InputError(problem, advice=advice)
    return Line(row.line, cells, record)


def _owners(
    lines: Sequence[Line], students: Sequence[str], path: Path
) -> tuple[dict[str, Line], list[Line]]:
    known, owned, others = set(map(identity, students)), dict[str, Line](), []
    for line in lines:
        name = line.record.student if line.record else line.text(STUDENT)
        fitting = [identity(name)] if identity(name) in known else []
        if not fitting and not line.record:
            fitting = [identity(one) for one in students if could_name(name, one)]
        if len(fitting) > 1:
            whose = " or ".join(map(quoted, fitting[:3]))
            problem = f"{path}, line {line.number}: {quoted(name)} could be {whose}"
            raise InputError(problem, advice="format the column as text, and type the id again")
        if not fitting:
            others.append(line)
        elif (first := owned.setdefault(fitting[0], line)).cells != line.cells:
            problem = f"{path}, lines {first.number} and {line.number}: both are for {quoted(name)}"
            raise InputError(problem, advice="keep one row for each student")
    return owned, others


def _check_columns(found: MarksFile, sheet: Sheet) -> None:
    """Marks under a header that was changed or copied would be passed over."""
    recorded = {
        name for one in found.students.values() if one.record for name in one.record.entries
    }
    for name in (question.id for question in sheet.questions):
        header, before = marks_column(name)
        if (header, before + 1) in found.headers:
            problem = f"{found.path} has two columns of marks for {name}"
            raise InputError(problem, advice="give the one that is your own another header")
        had = name in recorded or detail(name, "verdict") in found.headers
        if had and (header, before) not in found.headers:
            problem = f"{found.path} has no column of marks for {name}"
            raise InputError(problem, advice=f"give it the header {name} again, as text")


def _check_cells(found: MarksFile, sheet: Sheet) -> None:
    bases, faults = Bases(sheet), []
    for student, line in found.students.items():
        entries = line.record.entries if line.record else {}
        own_faults = []
        for question in sheet.questions:
            entry, asked = entries.get(question.id), bases.question(question, student)
            cells = {marks_column(question.id): entry.basis if entry else None}
            if entry and entry.earlier:
                cells[detail(question.id, EARLIER[0])] = entry.earlier
            for column, basis in cells.items():
                # A mark for a question that has changed may well be more than it is now worth.
                most = question.marks if basis and basis.question == asked else None
                own_faults.append(found.fault(line, column, most))
        total = line.text(TOTAL)
        changed = line.record and total and number_in(total) != line.record.total
        if changed and not any(own_faults) and not line.adds_up(entries):
            why = "is not the sum of the marks, and only those can be changed"
            faults.append(f"{found.place(line, 'total')}: {quoted(total)} {why}")
        faults += filter(None, own_faults)
    refuse(faults)
