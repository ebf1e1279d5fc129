"""Saving a figure."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from ..results import files
from ..results.errors import InputError
from .drawing.marks import Drawing
from .drawing.svg import svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# What each format would otherwise stamp with the time of writing, or Matplotlib's address.
_METADATA: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None, "Creator": None},
}


def check_figure_path(path: Path | None) -> None:
    if path is not None and path.suffix.lower() not in _METADATA:
        raise InputError(f"cannot draw into {path}", advice="end the name with .png, .svg or .pdf")


def save_figure(figure: "Figure | Drawing", path: Path) -> None:
    check_figure_path(path)
    files.write(path, rendered(figure, path.suffix.lower()))


def rendered(figure: "Figure | Drawing", suffix: str) -> bytes:
    """The same bytes for the same figure."""
    if isinstance(figure, Drawing) and suffix == ".svg":
        return svg(figure)
    import matplotlib

    from .drawing.raster import as_figure

    figure = as_figure(figure) if isinstance(figure, Drawing) else figure
    content = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "shatterproof"}):
        figure.savefig(content, format=suffix[1:], dpi=150, metadata=_METADATA[suffix])
    return content.getvalue()
