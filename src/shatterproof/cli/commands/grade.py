from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...results import files
from ...results.errors import InputError
from ...results.marking.feedback import ALL_HINTS
from ...solving.deadline import DEFAULT_TIMEOUT
from .. import options
from ..output import Exit, finish, note
from ..progress import progress

if TYPE_CHECKING:
    from ...teaching.grading.by_hand.reading import MarksFile


def command(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="The questions, in TOML.")],
    answers: Annotated[
        Path, typer.Argument(metavar="ANSWERS", help="CSV or .xlsx, with a row for each student.")
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write marks and feedback as CSV. Marks typed into FILE are kept.",
        ),
    ] = None,
    gradescope: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one student's results.json.")
    ] = None,
    export: Annotated[
        Literal["moodle", "canvas", "google", "microsoft"] | None,
        typer.Option(
            "--from", case_sensitive=False, help="ANSWERS is its export, in the sheet's order."
        ),
    ] = None,
    id_column: Annotated[
        str | None,
        typer.Option("--id", metavar="COLUMN", help="The student's id, by header or number."),
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="ID=COLUMN", help="Where a question's answers are.")
    ] = None,
    attempt: Annotated[
        Literal["first", "last", "best"] | None,
        typer.Option(case_sensitive=False, help="Which of several attempts counts."),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The attempts' numbers or times.")
    ] = None,
    students: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The ids that the variants were made for.")
    ] = None,
    hint: Annotated[
        int, typer.Option(metavar="1|2|3", help="How much the feedback tells, as in check.")
    ] = ALL_HINTS,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each key, and for each answer.")
    ] = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    system: Annotated[
        Literal["moodle", "canvas"] | None,
        typer.Option("--to", case_sensitive=False, help="-o writes what its gradebook imports."),
    ] = None,
    marks: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take marks by hand from this table, and leave it be."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=256, help="Processes to use; by default, up to 8."),
    ] = None,
) -> None:
    """Mark a class's answers to a sheet, with feedback and a list of those to review."""
    from ...teaching.grading.by_hand.reading import holds_marks
    from ...teaching.grading.by_hand.writing import marks_csv
    from ...teaching.grading.grade import Marker
    from ...teaching.grading.gradebooks import gradebook
    from ...teaching.grading.gradescope import gradescope_json
    from ...teaching.grading.responses import Layout
    from ...teaching.sheets.sheet import read_sheet

    questions = read_sheet(sheet)
    inputs: list[str | Path] = [*questions.files, answers, *filter(None, [students])]
    options.check_outputs([output, gradescope], inputs)
    table, upload = _outputs(output, system, marks)
    options.check_outputs([upload, gradescope], [*inputs, *filter(None, [table, marks])])
    layout = Layout(export, id_column, _columns(column or []), order)
    marker = Marker(questions, answers, layout, attempt, students, hint, timeout)

    def by_hand() -> "MarksFile | None":
        path = marks or (table if table and holds_marks(table) else None)
        return marker.read_marks(path) if path else None

    by_hand()  # a typo is reported before the wait, and what is saved during it still counts
    try:
        with progress() as report:
            marker.run(report, jobs)
    except KeyboardInterrupt:
        merged = marker.result(by_hand())
        if table:
            files.write(table := _unused(table), marks_csv(merged))
            note(f"the marks so far are in {table}")
        finish(merged.grades, Exit.INTERRUPTED, as_json)
    merged = marker.result(by_hand())
    grades = merged.grades
    if gradescope:
        files.write(gradescope, gradescope_json(grades, hint < ALL_HINTS))
    if table:
        files.write(table, marks_csv(merged))
    if upload and system:
        text, notes = gradebook(system, grades, marker.profiles(), marker.listed)
        files.write(upload, text)
        if not (marks or table):
            notes.append("no marks by hand were read; --marks FILE names the table that has them")
        notes.insert(0, f"the file for {system.title()} to import is {upload}")
        grades = replace(grades, notes=(*grades.notes, *notes))
    finish(grades, Exit.YES, as_json)


def _outputs(
    output: Path | None, system: str | None, marks: Path | None
) -> tuple[Path | None, Path | None]:
    """Where the table of marks goes, and the gradebook's file, which never takes its place."""
    from zipfile import is_zipfile

    from ...teaching.grading.by_hand.reading import holds_marks

    if output is None:
        if system:
            raise InputError(f"--to {system} needs a file", advice=f"add -o {system}.csv")
        return None, None
    if not holds_marks(output):
        return (None, output) if system else (output, None)
    if marks and files.real(marks) != files.real(output):
        problem = f"{output} is a table of marks too, and those by hand in it would be lost"
        raise InputError(problem, advice="leave out --marks to keep them, or choose another name")
    if is_zipfile(output):
        advice = f"to read the marks in it, use --marks {output} and another name for -o"
        raise InputError(f"{output} is a workbook, and -o writes CSV", advice=advice)
    upload = output.with_stem(f"{output.stem}-{system}") if system else None
    if upload and holds_marks(upload):
        problem = f"{upload} is a table of marks, and would be overwritten"
        raise InputError(problem, advice=f"use --marks {output} and another name for -o")
    return output, upload


def _unused(path: Path) -> Path:
    """Some of the marks must not replace all of an earlier run's."""
    others = (path.with_stem(f"{path.stem}-partial-{number}") for number in count(1))
    return next(one for one in chain([path], others) if not one.is_file())


def _columns(pairs: list[str]) -> dict[str, str]:
    columns = {}
    for name, equals, header in (pair.partition("=") for pair in pairs):
        if not equals or name.strip() in columns:
            problem = f"--column {name[:70]} {'is given twice' if equals else 'has no ='}"
            raise InputError(
                problem, advice='write it once for a question, as --column "q1=Response 1"'
            )
        columns[name.strip()] = header.strip()
    return columns
