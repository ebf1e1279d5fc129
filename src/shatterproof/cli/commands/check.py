from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from ...report.plots import check_figure_path, save_figure
from ...results.marking.feedback import ALL_HINTS, Feedback, Verdict
from ...solving.deadline import DEFAULT_TIMEOUT, Deadline
from .. import options
from ..output import Exit, note, run_search, show

CODES = {Verdict.CORRECT: Exit.YES, Verdict.UNDECIDED: Exit.UNDECIDED}


def _part(flag: str, metavar: str, meaning: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=meaning)


def command(
    source: Annotated[
        str,
        typer.Argument(
            metavar="CLASS", help="A class; or a goal or a bound, for an answer to one."
        ),
    ],
    vc: Annotated[str | None, _part("--vc", "N", "The dimension is N, inf or a formula.")] = None,
    shattered: Annotated[str | None, _part("--shattered", "POINTS", "These are shattered.")] = None,
    not_shattered: Annotated[
        str | None, _part("--not-shattered", "POINTS", "These are not.")
    ] = None,
    labels: Annotated[
        str | None,
        _part("--labels", "L", "Such as +-+: the labelling that fails, or that --concept gives."),
    ] = None,
    points: Annotated[str | None, _part("--points", "POINTS", "What --concept labels.")] = None,
    concept: Annotated[str | None, _part("--concept", "VALUES", "Such as 'a=1, b=2'.")] = None,
    given: Annotated[list[str] | None, _part("--given", "HYPOTHESES", "Those of the goal.")] = None,
    counterexample: Annotated[
        str | None, _part("--counterexample", "VALUES", "These values break the goal.")
    ] = None,
    hint: Annotated[
        int, _part("--hint", "1|2|3", "Say only the verdict, also what fails, or also what works.")
    ] = ALL_HINTS,
    figure: Annotated[
        Path | None, _part("--figure", "FILE", "Draw it: .png, .svg or .pdf.")
    ] = None,
    output: options.CertificateFile = None,
    graph: options.Graph = None,
    transpose: options.Transpose = False,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
    example: Annotated[
        str | None, _part("--example", "VALUES", "These values make the goal true.")
    ] = None,
    truth: Annotated[
        str | None, _part("--truth", "ANSWER", "The goal is 'true', or 'false: VALUES'.")
    ] = None,
    growth: Annotated[
        str | None, _part("--growth", "N", "The growth function: a formula in m, or its value.")
    ] = None,
    size: Annotated[
        str | None, _part("--size", "M", "The number of points for --growth, or its letter.")
    ] = None,
    sample_size: Annotated[
        str | None, _part("--sample-size", "N", "The least size from which on the bound holds.")
    ] = None,
    tolerance: Annotated[
        str | None, _part("--tolerance", "N", "How far off that may be, such as 5 or 2%.")
    ] = None,
) -> None:
    """Check a student's answer, and say why it works or fails."""
    deadline = Deadline(timeout)
    options.check_outputs([output, figure], [source])
    check_figure_path(figure)
    reader = options.ClassReader(graph, transpose)

    def search(progress: Callable[[Feedback], None]) -> Feedback:
        from ...teaching.judge.check import Answer, judge

        hypotheses = ", ".join(filter(str.strip, given)) if given else None
        answer = Answer(
            *(vc, shattered, not_shattered, points, labels, concept, hypotheses, counterexample),
            *(example, truth, growth, size, sample_size, tolerance),
        )
        about = reader.read_unless_family(source) if answer.is_of_class else source
        return judge(about, answer, deadline, hint, progress)

    def deliver(result: Feedback) -> Exit:
        if output and result.certificate:
            result.certificate.save(output)
        elif output:
            note(f"there is no certificate to show, so {output} was not written")
        if figure:
            _draw(result, figure)
        show(result, as_json, reader.reading)
        return CODES.get(result.verdict, Exit.NO)

    run_search(search, deliver, timeout, as_json)


def _draw(result: Feedback, path: Path) -> None:
    from ...report.solutions.sketches import figure_of

    if (figure := figure_of(result)) is not None:
        save_figure(figure, path)
    else:
        note(
            f"{path} was not written: only points on the line or in the plane and the sides of an "
            "inequality are drawn"
        )
