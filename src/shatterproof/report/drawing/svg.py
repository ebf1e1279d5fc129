"""A drawing as SVG."""

from collections.abc import Sequence
from html import escape

from ...results.errors import printable
from .marks import DROP, SUBSCRIPT, Disc, Drawing, Label, Mark, Place, Region, Stroke, short

_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


def svg(drawing: Drawing) -> bytes:
    width, height = short(drawing.width), short(drawing.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 -{height} {width} {height}" stroke-linejoin="round" '
        'font-family="Helvetica, Arial, sans-serif">',
        f'<rect y="-{height}" width="{width}" height="{height}" fill="#ffffff"/>',
        *map(_element, drawing.marks),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _path(places: Sequence[Place]) -> str:
    return "M" + " ".join(short(x, -y) for x, y in places)


def _element(mark: Mark) -> str:
    match mark:
        case Stroke(places, colour, width, dashed):
            style = f'stroke="{colour}" stroke-width="{width}"' + ' stroke-dasharray="5 3"' * dashed
            return f'<path d="{_path(places)}" fill="none" {style}/>'
        case Region(loops, colour):
            path = "".join(_path(loop) + "Z" for loop in loops)
            return f'<path d="{path}" fill="{colour}" fill-rule="evenodd"/>'
        case Disc((x, y), radius, fill, edge):
            shape = f'cx="{short(x)}" cy="{short(-y)}" r="{short(radius)}"'
            return f'<circle {shape} fill="{fill}" stroke="{edge}" stroke-width="0.9"/>'
        case Label((x, y), text, size, anchor, italic, subscript):
            text = escape(printable(text))
            text = f'<tspan font-style="italic">{text}</tspan>' if italic else text
            if subscript:
                lowered = f'dy="{short(DROP * size)}" font-size="{short(SUBSCRIPT * size)}"'
                text += f"<tspan {lowered}>{escape(printable(subscript))}</tspan>"
            place = f'x="{short(x)}" y="{short(-y)}" text-anchor="{_ANCHORS[anchor]}"'
            return f'<text {place} font-size="{size}">{text}</text>'
