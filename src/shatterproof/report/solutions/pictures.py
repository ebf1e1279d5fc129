"""Pictures that read in greyscale: a concept is shaded, + is filled and - is hollow."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...analysis.counterexamples.sampling import conjuncts
from ...kernel.classes.concepts import Concept, Labelling
from ...kernel.printing import show
from ...kernel.terms import Term, integer, variable
from ...solving.floats import Array, approximate, estimate
from ..drawing.contours import loops, off_the_frame
from ..drawing.marks import INCH, Disc, Drawing, Label, Mark, Place, Region, Stroke
from .scene import Scene, real

_SHADE, _OUTLINE, _FRAME, _GRID = "#c6d8ec", "#2b5c8f", "#999999", "#e4e4e4"
_BLACK, _GREY, _WHITE = "#000000", "#666666", "#ffffff"
_SAMPLES = {1: 1201, 2: 121}
_PAGE = 6.3 * INCH
_LEFT, _BELOW = 36, 27  # room for the numbers on the axes
_BAND = 6.0  # half the height of a concept on the line


def sign_text(labelling: Labelling) -> str:
    return " ".join("−+"[bit] for bit in labelling)


class _Box(NamedTuple):
    """Where a window is drawn. A line has no height."""

    x: float
    y: float
    width: float
    height: float = 0

    @property
    def corners(self) -> list[Place]:
        x, y, width, height = self
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]


def single(
    scene: Scene, labelling: Labelling | None = None, concept: Concept | None = None
) -> Drawing:
    """The points on numbered axes."""
    if scene.width == 1:
        width = min(_PAGE, max(300, 32 * len(scene.at)))
        return Drawing(width, 44, _with_axes(_Box(6, 20, width - 12), scene, labelling, concept))
    box = _Box(_LEFT, _BELOW, 130, 130)
    return Drawing(_LEFT + 140, _BELOW + 135, _with_axes(box, scene, labelling, concept))


def unnumbered(scene: Scene, labelling: Labelling, concept: Concept) -> Drawing:
    """Points of the plane whose coordinates do not matter, with their circle if they have one."""
    box, lengths = _Box(1, 1, 150, 150), np.linalg.norm(scene.at, axis=1)
    frame = [Stroke(box.corners, _FRAME, 0.6)]
    if np.allclose(lengths, lengths[0]):
        angles = np.linspace(0, 2 * np.pi, 73)
        circle = lengths[0] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
        frame.append(Stroke(_placed(box, scene, circle), _GREY, 0.6, dashed=True))
    return Drawing(152, 152, _panel(box, scene, labelling, concept, 3.3, frame))


def side_by_side(
    panels: Sequence[tuple[str, Scene, Labelling | None, Concept | None, Sequence[str] | None]],
) -> Drawing:
    """Several pictures, each with a title."""
    flat, count = panels[0][1].width == 1, len(panels)
    rows, columns = (count, 1) if flat else (math.ceil(count / 3), min(count, 3))
    width, height = (400, 80) if flat else (250, 256)
    drawing = Drawing(width * columns, height * rows + 20)
    for at, (title, *panel) in enumerate(panels):
        x, y = width * (at % columns), drawing.height - height * (at // columns + 1)
        box = _Box(x + 10, y + 26, 380) if flat else _Box(x + _LEFT, y + _BELOW + 4, 200, 200)
        drawing.marks.extend(_with_axes(box, *panel))  # type: ignore[arg-type]
        title = re.sub(r"[-+]+$", lambda signs: " ".join(signs[0].replace("-", "−")), title)
        drawing.marks.append(Label((box.x + box.width / 2, y + height - 17), title, 12))
    if any(panel[2] is not None for panel in panels):
        shaded = "; the concept is shaded" if any(one[3] is not None for one in panels) else ""
        drawing.marks.append(Label((drawing.width / 2, 7), f"● is +, ○ is −{shaded}", 10))
    return drawing


def grid(scene: Scene, concepts: Mapping[Labelling, Concept]) -> Drawing:
    """A small picture for each labelling."""
    flat, count = scene.width == 1, len(concepts)
    crowded = scene.radius > 4.1 * scene.spacing
    columns = min(count, 2 if flat and crowded and count <= 16 else 4 if flat or count < 8 else 8)
    if not flat and count == 8:
        columns = 4
    width = _PAGE / columns if flat else min(76, _PAGE / columns)
    size = 10 if columns < 8 else 7.5
    height = 32 if flat else 0.9 * width + size + 7
    drawing = Drawing(width * columns, height * math.ceil(count / columns))
    for at, (labelling, concept) in enumerate(concepts.items()):
        x, y = width * (at % columns + 0.05), drawing.height - height * (at // columns + 1)
        box = _Box(x, y + 10, 0.9 * width) if flat else _Box(x, y + 3, 0.9 * width, 0.9 * width)
        frame = Stroke(box.corners[: 2 if flat else 5], _FRAME, 0.6)
        drawing.marks.extend(_panel(box, scene, labelling, concept, 0.27 * size, [frame]))
        top = box.y + (_BAND if flat else box.height)
        drawing.marks.append(Label((x + box.width / 2, top + 2.5), sign_text(labelling), size))
    return drawing


def _placed(box: _Box, scene: Scene, points: Array) -> list[Place]:
    shares = (points - scene.centre) / (2 * scene.radius) + 0.5
    return [(box.x + box.width * one[0], box.y + box.height * one[-1]) for one in shares.tolist()]


def _panel(
    box: _Box,
    scene: Scene,
    labelling: Labelling | None,
    concept: Concept | None,
    radius: float,
    frame: Sequence[Mark],
) -> list[Mark]:
    marks: list[Mark] = []
    dots = np.zeros((0, scene.width)) if scene.continuous else scene.dots()
    if concept is not None and scene.continuous:
        marks += _shaded(box, scene, concept)
    elif concept is not None and len(dots):
        inside = approximate(scene.concepts.formula, scene.values(concept, list(dots.T)))
        half = min(2.2 * radius, 0.2 * box.width / scene.radius)
        for x, y in _placed(box, scene, dots[np.broadcast_to(inside, len(dots))]):
            square = _Box(x - half, y - half, 2 * half, 2 * half).corners
            marks += [Region([square], _SHADE), Stroke(square, _OUTLINE, 0.7)]
    marks += [*frame, *(Disc(at, 0.4, _FRAME, _FRAME) for at in _placed(box, scene, dots))]
    for at, (x, y) in enumerate(_placed(box, scene, scene.at)):
        if labelling is None:
            diamond = [(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)]
            marks += [Region([diamond], _GREY), Stroke([*diamond, diamond[0]], _BLACK, 0.9)]
        else:
            marks.append(Disc((x, y), radius, _BLACK if labelling[at] else _WHITE, _BLACK))
    return marks


def _shaded(box: _Box, scene: Scene, concept: Concept) -> list[Mark]:
    samples = _SAMPLES[scene.width]
    depth = scene.depth(concept, np.meshgrid(*(scene.axis(k, samples) for k in range(scene.width))))
    xs, ys = box.x + np.linspace(0, box.width, samples), box.y + np.linspace(0, box.height, samples)
    if scene.width == 1:
        changes = np.flatnonzero(np.diff(depth > 0))
        kept = sorted({0, samples - 1, *changes, *(changes + 1)})  # the rest would only take time
        xs, ys, depth = xs[kept], box.y + np.array([-_BAND, _BAND]), np.stack([depth[kept]] * 2)
    found = loops(xs, ys, depth)
    outline = [Stroke(one, _OUTLINE, 1) for loop in found for one in off_the_frame(loop, xs, ys)]
    return [Region(found, _SHADE), *outline] if found else []


def _ticks(low: float, high: float, whole: bool) -> list[tuple[float, str]]:
    """Round numbers, each with its share of the way from `low` to `high`."""
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * n for n in (1, 2, 5, 10) if unit * n * 6.001 >= high - low)
    step = max(step, 1) if whole and high - low >= 2 else step
    values = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [((x - low) / (high - low), f"{x:.6g}".replace("-", "−")) for x in values]


def _axes(box: _Box, across: list[tuple[float, str]], up: list[tuple[float, str]]) -> list[Mark]:
    x, y, width, height = box
    marks: list[Mark] = [Stroke([(x, y + height), (x, y), (x + width, y)], _BLACK, 0.7)]
    for share, text in across:
        tick = Stroke([(x + share * width, y), (x + share * width, y - 3)], _BLACK, 0.7)
        marks += [tick, Label((x + share * width, y - (12 if height else 16)), text, 8)]
    for share, text in up:
        tick = Stroke([(x, y + share * height), (x - 3, y + share * height)], _BLACK, 0.7)
        marks += [tick, Label((x - 5, y + share * height - 3), text, 8, anchor=1)]
    return marks


def _name(at: Place, name: str, anchor: float = 0.5) -> Label:
    indexed = re.fullmatch(r"([^\W\d_])_?([0-9]+)", name)
    stem, index = indexed.groups() if indexed else (name, "")
    return Label(at, stem, 10, anchor, italic=True, subscript=index)


def _with_axes(
    box: _Box,
    scene: Scene,
    labelling: Labelling | None,
    concept: Concept | None,
    names: Sequence[str] | None = None,
) -> list[Mark]:
    (x, y, width, height), places = box, _placed(box, scene, scene.at)
    across, *others = (_ticks(at - scene.radius, at + scene.radius, True) for at in scene.centre)
    up, marks = others[0] if others else [], list[Mark]()
    if height:
        lines = [[(x + at * width, y), (x + at * width, y + height)] for at, _ in across]
        lines += [[(x, y + at * height), (x + width, y + at * height)] for at, _ in up]
        marks += [Stroke(line, _GRID, 0.5) for line in lines]
        ends = (x + width / 2, y - 23), (x - 28, y + height / 2)
        marks += map(_name, ends, scene.concepts.coordinate_names)
    elif len(places) <= 12:
        texts = [show(one)[:12].replace("-", "−") for (one,) in scene.points]
        across = [((at - x) / width, text) for (at, _), text in zip(places, texts, strict=True)]
    marks += _panel(box, scene, labelling, concept, 3.3, _axes(box, across, up))
    for at, (u, v) in enumerate(places):
        name = names[at] if names else f"p{at + 1}"
        marks.append(_name((u + 4, v + 6), name, 0) if height else _name((u, v + 12), name))
    return marks


def both_sides(comparison: Term, values: Mapping[str, Term], hypotheses: Sequence[Term]) -> Drawing:
    """The two sides of an inequality as each variable moves away from its value."""
    names, at = sorted(comparison.variables)[:4], {x: real(value) for x, value in values.items()}
    # A hypothesis that the values break would hide the very place that is to be shown.
    kept = [one for one in conjuncts(hypotheses) if estimate(one, at) > 0]
    drawing = Drawing(_PAGE, 160)
    width = _PAGE / max(1.6, len(names))
    for place, name in enumerate(names):
        left = (_PAGE - width * len(names)) / 2 + width * place
        box = _Box(left + _LEFT, _BELOW + 2, width - _LEFT - 10, 108)
        curves = curves_near(comparison, at, name, kept)
        drawing.marks.extend(_graphs(box, curves, at[name], integer(variable(name)) in kept))
        caption = f"{name}, near {show(values[name])[:30]}"
        drawing.marks.append(Label((box.x + box.width / 2, 4), caption, 10))
    texts = [Label((0, 0), show(side)[:40], 10, anchor=0) for side in comparison.args]
    x = (_PAGE - sum(text.width + 45 for text in texts)) / 2
    for second, text in enumerate(texts):
        drawing.marks.append(_curve([(x, 151), (x + 21, 151)], second))
        drawing.marks.append(text._replace(at=(x + 26, 148)))
        x += text.width + 50
    return drawing


def curves_near(
    comparison: Term, at: Mapping[str, float], name: str, hypotheses: Sequence[Term]
) -> Array:
    """Rows of a value of the variable and the two sides there, which are NaN where not allowed."""
    reach = 0.75 * abs(at[name]) or 1
    line = at[name] + reach * np.arange(-80, 81) / 80
    if integer(variable(name)) in hypotheses:
        line = np.unique(np.append(line, at[name] + np.arange(-2, 3)).round())
    rows = []
    for value in line.tolist():
        point = {**at, name: value}
        allowed = all(estimate(one, point) > 0 for one in hypotheses)
        rows.append([value, *(estimate(x, point) if allowed else np.nan for x in comparison.args)])
    return np.array(rows)


def _curve(places: Sequence[Place], second: int) -> Stroke:
    return Stroke(places, _OUTLINE if second else _BLACK, 1.3, dashed=bool(second))


def _graphs(box: _Box, curves: Array, here: float, whole: bool) -> list[Mark]:
    def window(values: Array) -> tuple[float, float]:
        finite = values[abs(values) < 1e300]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0, 0)
        margin = max(0.06 * (high - low), 1e-9 * abs(high), 1e-300) if high > low else abs(low) or 1
        return low - margin, high + margin

    (left, right), (low, high) = window(curves[:, 0]), window(curves[:, 1:])

    def place(x: float, y: float) -> Place:
        shares = (x - left) / (right - left), (y - low) / (high - low)
        return box.x + box.width * shares[0], box.y + box.height * shares[1]

    marks = _axes(box, _ticks(left, right, whole), _ticks(low, high, whole=False))
    marks.append(Stroke([place(here, low), place(here, high)], _FRAME, 0.6))
    for second in (0, 1):
        colour = _OUTLINE if second else _BLACK
        for shown, run in groupby(curves[:, [0, second + 1]].tolist(), lambda p: abs(p[1]) < 1e300):
            places = {x: place(x, y) for x, y in run if shown and left <= x <= right}
            marks += [_curve(list(places.values()), second)] if places else []
            marks += [Disc(at, 1.2, colour, colour) for at in places.values() if whole]
            marks += [Disc(places[here], 2.6, _BLACK, _BLACK)] if here in places else []
    return marks
