from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .. import options
from ..output import Exit, show
from ..progress import progress


def command(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Gets the site, for any web host.")
    ],
    sheet: Annotated[
        Path | None,
        typer.Argument(metavar="[SHEET]", help="Questions, in TOML. With none, the playground."),
    ] = None,
    no_feedback: Annotated[
        bool,
        typer.Option(
            "--no-feedback", help="For a sheet with marks: only the reading and the download."
        ),
    ] = False,
    runtime: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Take Pyodide, and any wheels there, from this folder."
        ),
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Then serve it to this machine, until Ctrl-C.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Write a web page on which students practise, with nothing installed."""
    from ...teaching.practice.server import open_server
    from ...teaching.practice.site import write_site

    with progress() as report:
        site = write_site(output, sheet, not no_feedback, runtime, report)
    if not serve:
        show(site, as_json)
        raise typer.Exit(Exit.YES)
    with open_server(output) as server, suppress(KeyboardInterrupt):
        show(replace(site, address=server.address), as_json)
        server.serve_forever()
