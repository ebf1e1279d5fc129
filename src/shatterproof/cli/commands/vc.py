from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

from ...results import files
from ...results.dimension import Dimension
from ...results.family import FamilyDimension
from ...solving.deadline import DEFAULT_TIMEOUT, Deadline
from .. import options
from ..output import Exit, note, run_search, show

_Found = Dimension | FamilyDimension


def command(
    source: options.Class,
    output: options.CertificateFile = None,
    graph: options.Graph = None,
    transpose: options.Transpose = False,
    engine: Annotated[
        Literal["auto", "z3"], typer.Option(help="With z3, a finite class is not tabulated.")
    ] = "auto",
    smt2: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the query behind the upper bound.")
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a worked solution: .tex, .md, .html.")
    ] = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
) -> None:
    """Find the VC dimension of a class, with the evidence for both bounds."""
    deadline = Deadline(timeout)
    options.check_outputs([output, smt2, report], [source])
    if report:
        from ...report.documents.formats import check_document_path

        check_document_path(report)
    reader = options.ClassReader(graph, transpose)

    def search(progress: Callable[[_Found], None]) -> _Found:
        from ...dimension.vc import dimension_or_formula

        return dimension_or_formula(reader.read_unless_family(source), deadline, engine, progress)

    def deliver(result: _Found) -> Exit:
        if report:
            result = _report(result, report, [source, *filter(None, [output, smt2])])
        if output and result.certificate is None:
            note(f"a guess has no certificate, so {output} was not written")
        elif output and result.certificate:
            result.certificate.save(output)
            if isinstance(result, Dimension) and result.solver_upper is not None:
                note(f"the certificate shows only that {result.certificate.statement}")
        if smt2:
            _export(result, smt2)
        show(result, as_json, reader.reading)
        settled = result.status != "bounds" and result.certificate is not None
        return Exit.YES if settled else Exit.UNDECIDED

    run_search(search, deliver, timeout, as_json)


def _export(result: _Found, path: Path) -> None:
    from ...dimension.upper.smtlib import deciding_query

    if isinstance(result, Dimension) and (query := deciding_query(result)):
        files.write(path, query)
    else:
        note(f"{path} is not written: there is no upper bound that a query of this kind can state")


def _report(result: _Found, path: Path, others: list[str | Path]) -> _Found:
    """Returns the result with the report's own concepts, so that the certificate has them too."""
    from ...report.documents.formats import document_files
    from ...report.solutions.dimension import family_report, presentable, report

    if isinstance(result, Dimension):
        result = presentable(result)
    document = report(result) if isinstance(result, Dimension) else family_report(result)
    contents = document_files(document, path)
    options.check_outputs(list(contents), others)
    for target, content in contents.items():
        files.write(target, content)
    return result
