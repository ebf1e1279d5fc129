"""A drawing as a figure of Matplotlib, which can make a PNG and has the fonts for any name."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path

from .marks import INCH, Disc, Drawing, Label, Region, Stroke

_ANCHORS = {0: "left", 0.5: "center", 1: "right"}
_NARROWER = 0.9  # Matplotlib's font is wider than Helvetica


def as_figure(drawing: Drawing) -> Figure:
    figure = Figure(figsize=(drawing.width / INCH, drawing.height / INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(0, drawing.height))
    axes.set_axis_off()
    for order, mark in enumerate(drawing.marks):
        match mark:
            case Stroke(places, colour, width, dashed):
                line = Line2D([x for x, _ in places], [y for _, y in places], color=colour)
                line.set(linewidth=width, linestyle="--" if dashed else "-", zorder=order)
                axes.add_line(line)
            case Region(loops, colour):
                path = Path.make_compound_path(*(Path([*x, x[0]], closed=True) for x in loops))
                axes.add_artist(PathPatch(path, fc=colour, lw=0, zorder=order))
            case Disc(centre, radius, fill, edge):
                axes.add_artist(Circle(centre, radius, fc=fill, ec=edge, lw=0.9, zorder=order))
            case Label((x, y), text, size, anchor, italic, subscript):
                text = f"${text}_{{{subscript}}}$" if subscript else text
                shown = axes.text(x, y, text, size=_NARROWER * size, parse_math=bool(subscript))
                shown.set(ha=_ANCHORS[anchor], style="italic" if italic else "normal", zorder=order)
    return figure
