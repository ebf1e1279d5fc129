"""Who answered what: a plain table of answers, or the export of a system that ran the quiz."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...language.data.cells import quoted
from ...language.data.delimited import Row
from ...results.errors import InputError
from ..sheets.sheet import Sheet, identity
from . import identities
from .chronology import is_time
from .exports import EXPORTS, canvas_warnings, unfinished_attempts
from .profiles import Profiles, read_profiles
from .spreadsheets import Spreadsheet, folded, read_rows, under

_NOT_SUBMITTED = "The attempt was not submitted."
_FROM = "--from moodle, canvas, google or microsoft"


@dataclass(frozen=True)
class Layout:
    """What the user has said about the columns."""

    export: str | None = None
    student: str | None = None
    questions: Mapping[str, str] = field(default_factory=dict)
    order: str | None = None
    starts: Mapping[str, str] = field(default_factory=dict)  # of headers, as the sheet gives them


@dataclass(frozen=True)
class Attempt:
    student: str
    answers: tuple[str, ...]  # one for each question, as typed
    when: str = ""  # what orders a student's attempts
    doubt: str = ""  # why a person has to look at the whole row


@dataclass(frozen=True)
class Responses:
    attempts: list[Attempt]
    columns: dict[str, str]  # the header that was read for each question
    student_column: str
    student_first: bool
    ordered: bool
    warnings: list[str]
    profiles: Profiles


def read_responses(path: Path, sheet: Sheet, layout: Layout) -> Responses:
    if layout.export not in (None, *EXPORTS):
        raise InputError(f"the export must be one of {', '.join(EXPORTS)}")
    ids = [question.id for question in sheet.questions]
    for name in set(map(folded, layout.questions)) - set(map(folded, ids)):
        raise InputError(f"the sheet has no question {name}", advice=f"it has {', '.join(ids)}")
    layout = replace(layout, starts={one.id: one.column for one in sheet.questions if one.column})
    table = _table(path, ids, layout)
    export = layout.export or ("microsoft" if identities.is_microsoft(table) else None)
    named = _named_columns(table, ids, layout)
    who = _student_column(table, layout.student, export, list(named.values()))
    exported = EXPORTS[export].answers(table, len(ids), who) if export else []
    places = _answer_columns(table, ids, named, exported if export else None)
    if len({who, *places}) <= len(places):
        problem = "the student and each question need a column of their own"
        raise InputError(f"{path}: {problem}", advice=f"use --id and --column; {table.listing()}")
    if not layout.student and not export:
        identities.refuse_namesakes(table, who, places)
    if layout.order:
        when: int | None = table.column(layout.order, "the order")
    elif export:
        when = EXPORTS[export].order(table, places)
    else:
        stamps = [table.first] if table.mostly(table.first, is_time) else []
        when = next(iter(table.named("attempt") + table.named("timestamp") + stamps), None)
    headers = [" ".join(table.header[at].split()) for at in places]
    by_position = [at for at in places if at not in named.values()]
    return Responses(
        _attempts(table, who, places, when, export == "moodle"),
        dict(zip(ids, headers, strict=True)),
        table.header[who],
        not any(table.header[:who]),
        when is not None,
        canvas_warnings(table, by_position) if export == "canvas" else [],
        read_profiles(table, who, places, export == "canvas"),
    )


def is_blank(answer: str) -> bool:
    """Moodle writes a dash for no answer."""
    return answer.strip() in ("", "-")


def _table(path: Path, ids: Sequence[str], layout: Layout) -> Spreadsheet:
    """The header is the first row that has a column for the student and for each question."""
    begun = False  # whether a row above is a header, though not one that will do

    def fits(row: Row) -> bool:
        nonlocal begun
        headed = len(row.filled()) > 1 and identities.names_students(row.filled()[0])
        if (begun and not headed) or any(map(identities.ADDRESS.fullmatch, row.cells)):
            return False
        begun = begun or (headed and not layout.export)
        return _is_header(under(row, [], path), ids, layout)

    rows, header = read_rows(path, fits)
    if header is not None:
        return under(header, rows, path)
    # The likeliest row is taken, so that the error can say what it lacks.
    headed = (row for row in rows if any(map(identities.names_students, row.cells)))
    wide = (row for row in rows if len(row.filled()) > 1)
    table = under(min(next(headed, rows[-1]), next(wide, rows[0])), rows, path)
    _answer_columns(table, ids, _named_columns(table, ids, layout), [] if layout.export else None)
    if layout.student:
        table.column(layout.student, "the student")
    raise InputError(f"{path} has no header that fits the sheet", advice=table.listing())


def _is_header(table: Spreadsheet, ids: Sequence[str], layout: Layout) -> bool:
    filled = sum(map(bool, table.header))
    given = {folded(name): column for name, column in layout.questions.items()}
    found = [
        table.find(given[folded(name)]) if folded(name) in given else _headed(table, name, layout)
        for name in ids
    ]
    if layout.student and not table.find(layout.student):
        return False
    if all(found):
        numbered = any(column.isdecimal() for column in given.values())
        return filled > len(ids) if numbered else len(table.header) > 1
    if layout.export in ("moodle", "canvas"):
        return filled > 2 and bool(EXPORTS[layout.export].answers(table, len(ids), None))
    microsoft = filled > 5 and folded(table.header[0]).startswith("id")
    return microsoft or (layout.export is not None and filled >= len(ids) + 2)


def _headed(table: Spreadsheet, name: str, layout: Layout) -> list[int]:
    """A sheet that is made for an export still fits a plain table, which has the ids."""
    return (table.starting(layout.starts[name]) if name in layout.starts else []) or table.named(
        name
    )


def _named_columns(table: Spreadsheet, ids: Sequence[str], layout: Layout) -> dict[str, int]:
    """The questions' columns that the user, the sheet or the header names."""
    given = {folded(name): column for name, column in layout.questions.items()}
    named = {}
    for name in ids:
        if folded(name) in given:
            named[name] = table.column(given[folded(name)], f"question {name}")
        elif len(found := _headed(table, name, layout)) == 1:
            named[name] = found[0]
        elif found:
            problem = f"{table.path} has {len(found)} columns for question {name}"
            raise InputError(problem, advice=f"use --column {name}=NUMBER; {table.listing()}")
        elif name in layout.starts:
            start = quoted(layout.starts[name])
            problem = f"{table.path} has no header that starts with {start}, for question {name}"
            advice = (
                f"correct column in the sheet, or use --column {name}=HEADER; {table.listing()}"
            )
            raise InputError(problem, advice=advice)
    return named


def _student_column(
    table: Spreadsheet, given: str | None, export: str | None, answers: Sequence[int]
) -> int:
    if given:
        return table.column(given, "the student")
    if export == "canvas":
        return next(iter(table.named("id")), 1)
    if export == "moodle":
        answers = EXPORTS[export].answers(table, 0, None)
    if export:
        return identities.exported_id(table, answers)
    return identities.student_column(table, answers)


def _answer_columns(
    table: Spreadsheet, ids: Sequence[str], named: Mapping[str, int], exported: list[int] | None
) -> list[int]:
    """What is not named is taken by its position in the export."""
    if exported is not None and len(exported) == len(ids):
        return [named.get(name, at) for name, at in zip(ids, exported, strict=True)]
    for name in ids:
        if name not in named:
            problem = f"{table.path} has no column for question {name}"
            options = f"--column {name}=HEADER"
            if exported is None:
                options += f", or {_FROM}"
            else:
                problem += f", and {len(exported)} columns of answers for {len(ids)} questions"
            raise InputError(problem, advice=f"use {options}; {table.listing()}")
    return [named[name] for name in ids]


def _attempts(
    table: Spreadsheet, who: int, places: Sequence[int], when: int | None, moodle: bool
) -> list[Attempt]:
    """An attempt that was not submitted is kept only if its student has no other."""
    unfinished = {row.line for row in unfinished_attempts(table, places, moodle)}
    width = max(at for at, cell in enumerate(table.header) if cell) + 1
    attempts = []
    for row in table.rows:
        student = unicodedata.normalize("NFC", row.cell(who).strip())
        answers, doubt = tuple(map(row.cell, places)), ""
        if identities.is_summary(student) or (not student and all(map(is_blank, answers))):
            continue
        if not student:
            student, doubt = f"(line {row.line})", "The row names no student."
        elif any(cell.strip() for cell in row.cells[width:]):
            doubt = (
                "The row has more cells than the header, so an answer with commas may lack its "
                f"quotation marks: {' | '.join(row.cells)}"
            )
        elif row.line in unfinished:
            doubt = _NOT_SUBMITTED
        time = "" if when is None else row.cell(when).strip()
        attempts.append(Attempt(student, answers, time, doubt))
    finished = {identity(one.student) for one in attempts if one.doubt != _NOT_SUBMITTED}
    return [
        one
        for one in attempts
        if one.doubt != _NOT_SUBMITTED or identity(one.student) not in finished
    ]
