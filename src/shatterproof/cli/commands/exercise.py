from pathlib import Path
from typing import Annotated

import typer

from ...results.errors import InputError
from ...solving.deadline import DEFAULT_TIMEOUT
from .. import options
from ..output import Exit, finish
from ..progress import progress


def command(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="The questions, in TOML.")],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", metavar="DIR", help="For questions, solutions and key."),
    ],
    students: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The class list; each gets a copy with their variants."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each question's key.")
    ] = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    id_column: Annotated[
        str | None,
        typer.Option("--id", metavar="COLUMN", help="The ids in that file, by header or number."),
    ] = None,
) -> None:
    """Write a sheet's questions, their solutions, and a key with certificates."""
    from ...teaching.grading.class_lists import read_class_list
    from ...teaching.sheets.exercise import Exercise, WrittenFiles
    from ...teaching.sheets.folder import RECORD, fill
    from ...teaching.sheets.sheet import read_sheet

    if id_column and not students:
        raise InputError("--id names a column of the class list", advice="add --students FILE")
    questions = read_sheet(sheet)
    listed = read_class_list(students, id_column) if students else None
    roster = listed.students if listed else None
    with progress() as report:
        exercise = Exercise(questions, roster, timeout, report)
        problems = exercise.problems()
        contents = {} if problems else exercise.contents(output)
    if problems:
        finish(WrittenFiles(problems=problems), Exit.UNDECIDED, as_json)
    existing = [path for path in contents if path.exists()]
    options.check_outputs([*existing], [*questions.files, *filter(None, [students])])
    kept = fill(output, contents)
    read = [listed.note] if listed else []
    written = WrittenFiles((*contents, output / RECORD), notes=(*read, *exercise.notes(), *kept))
    finish(written, Exit.YES, as_json)
