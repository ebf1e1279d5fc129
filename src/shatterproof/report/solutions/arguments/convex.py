"""Convex concepts: hulls, Radon's theorem, and points in convex position."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from ....kernel.arithmetic.polynomials import Polynomial
from ....kernel.classes.concepts import Concept, Labelling, Point
from ....kernel.reasoning.logic import FALSE, TRUE
from ....kernel.terms import Number, number
from ....results.base import counted
from ....solving.refutations.literals import conjuncts_of
from ...documents.blocks import DocumentBlock, bullets, say
from .combinations import nonnegative_combination
from .dials import dials
from .forms import Form, cases
from .wording import Construction, Impossibility, Size, Voice, alternating, unused

_Vector = Sequence[Fraction]


def _half(form: Form) -> str:
    return "half-plane" if form.width == 2 else "half-space"


def _half_spaces(form: Form) -> int:
    """The form is an intersection of this many. It is 0 if it is anything else."""
    sides = form.sides()
    return len(sides) if all(form.is_affine(one.polynomial) for one in sides) else 0


def _is_concave(form: Form, p: Polynomial) -> bool:
    """Affine, but for squares of coordinates whose coefficients are plainly not positive."""
    weights, squares = form.weights(p), [axis * 2 for axis in form.axes]
    return (
        bool(weights)
        and weights.keys() <= {(), *form.axes, *squares}
        and all(
            c < 0 and m[::2] == m[1::2]
            for square in squares
            for m, c in weights.get(square, {}).items()
        )
    )


def _is_convex(form: Form) -> bool:
    sides = [form.side(one) for one in conjuncts_of(form.logic, form.root) if form.moves(one)]
    return bool(sides) and all(one and _is_concave(form, one.polynomial) for one in sides)


def _curved_part(form: Form) -> Polynomial | None:
    """If the form is one inequality, and all but its affine terms are the same for all concepts."""
    sides = form.sides()
    weights = form.weights(sides[0].polynomial) if len(sides) == 1 else {}
    curved = {m: weight for m, weight in weights.items() if m and m not in form.axes}
    if not curved or any(weight.keys() != {()} for weight in curved.values()):
        return None
    return {m: weight[()] for m, weight in curved.items()}


def radon(form: Form, size: int) -> Impossibility | None:
    if form.flipped or form.width < 2 or size != form.width + 2:
        return None
    each = [one for one, _ in cases(form.concepts)] or [form]
    flat = all(one.root in (TRUE, FALSE) or _half_spaces(one) == 1 for one in each)
    if not flat and not _curved_part(form):
        return None
    f, half = unused(form.concepts, "fgh"), _half(form)

    def tell(size: Size) -> list[DocumentBlock]:
        start = (
            rf"By Radon's theorem, any {size} points of $\mathbb{{R}}^{{{size.derived(-2).tex}}}$ "
            "can be split into two parts whose convex hulls meet."
        )
        if size.value == 4:
            start += " (One point lies in the triangle of the others, or two segments cross.)"
        if flat:
            return [
                say(
                    f"{start} Label one part $+$ and the other $-$. A concept is a "
                    f"{half if size.value else 'half-space'}, so it and its complement are both "
                    "convex. A point of both hulls would have to lie inside the "
                    "concept and outside it. No concept gives this labelling."
                )
            ]
        (side,) = form.sides()
        relation = ">" if side.strict else r"\ge"
        return [
            say(
                f"{start} Suppose that one concept contains just the first part, and another just "
                f"the second. Write them as ${f}_{{1}} {relation} 0$ and "
                f"${f}_{{2}} {relation} 0$, by moving all terms to one side. "
                f"The terms that are not affine are the same in both, so ${f}_{{1}} - "
                f"{f}_{{2}}$ is affine. It is positive on the first part and negative on the "
                "second, and so on their hulls. But the hulls meet, so one of the two labellings "
                "has no concept."
            )
        ]

    end = f"no {half} separates those" if flat else "concepts cannot pick out both parts"
    gist = f"by Radon's theorem they split into two parts whose convex hulls meet, and {end}"
    return Impossibility(gist, tell)


def few_corners(form: Form, size: int) -> Impossibility | None:
    sides = _half_spaces(form)
    if form.width != 2 or not sides or size != 2 * sides + 2:
        return None
    kept, cut = form.kept, form.cut

    def tell(size: Size) -> list[DocumentBlock]:
        planes = size.derived(-2, 2).times("half-plane")
        return [
            say(
                f"{form.subject} is an intersection of {planes}, so it is convex. Take any {size} "
                f"points."
            ),
            bullets(
                "If one of them lies in the convex hull of the others, every convex set that "
                f"contains the others contains it too. It cannot be the only point labelled {cut}.",
                f"Otherwise they are the corners of a convex polygon. Label them {kept} and {cut} "
                "in turn round it. The corners outside a half-plane are consecutive, so a "
                f"half-plane that keeps every {kept} cuts off one {cut} at most. There are "
                f"{size.derived(0, 2)} of those, and only {planes}.",
            ),
        ]

    gist = (
        "either one lies in the convex hull of the others, or they form a convex polygon, and "
        f"labels that alternate round it need {sides + 1} sides"
    )
    return Impossibility(gist, tell)


def _column(vector: _Vector, sign: int, part: int) -> dict[int, Number]:
    """For weights that add up to 1 in each part, and give both parts the same mean."""
    return {**{at: sign * x for at, x in enumerate(vector)}, -part: 1}


def _meeting(
    vectors: Sequence[_Vector], one: Sequence[int], other: Sequence[int]
) -> tuple[list[int], list[int]] | None:
    """A few points of each part whose hulls meet."""
    columns = [_column(vectors[at], 1, 1) for at in one]
    columns += [_column(vectors[at], -1, 2) for at in other]
    if not (weights := nonnegative_combination(columns, {-1: 1, -2: 1})):
        return None
    used = {at for at, weight in zip([*one, *other], weights, strict=True) if weight}
    return [at for at in one if at in used], [at for at in other if at in used]


def _hull(places: Sequence[int], voice: Voice) -> str:
    if len(places) == 2:
        return f"the segment from {voice.point(places[0])} to {voice.point(places[1])}"
    return f"the {'triangle' if len(places) == 3 else 'convex hull'} of {voice.points(places)}"


def in_a_hull(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    if not _is_convex(form):
        return None
    vectors = list(map(form.vector, points))
    kept, cut = ([at for at, bit in enumerate(labels) if bit == side] for side in (1, 0))
    flat = _half_spaces(form) == 1
    for at in cut:
        if found := _meeting(vectors, kept, [at]):
            start = f"{form.subject} is {f'a {_half(form)}, so it is ' if flat else ''}convex."
            where = f"{'on' if len(found[0]) == 2 else 'in'} {_hull(found[0], voice)}"
            return (
                f"{start} If it contains {voice.points(found[0])}, it also contains "
                f"{voice.point(at)}, which lies {where}."
            )
    return None


def hulls_meet(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    """After `in_a_hull`, which tells of a single point."""
    if form.flipped or _half_spaces(form) != 1:
        return None
    parts = ([at for at, bit in enumerate(labels) if bit == side] for side in (1, 0))
    found = _meeting(list(map(form.vector, points)), *parts)
    if not found or min(map(len, found)) < 2:
        return None
    return (
        f"A concept is a {_half(form)}, so it and its complement are both convex. It would contain "
        f"{_hull(found[0], voice)}, and miss {_hull(found[1], voice)}. But these two meet."
    )


def _round_the_polygon(vectors: Sequence[_Vector]) -> list[int] | None:
    """The points in anticlockwise order, if each is a corner of their hull."""

    def turn(a: _Vector, b: _Vector, c: _Vector) -> Fraction:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    order, corners = sorted(range(len(vectors)), key=lambda at: tuple(vectors[at])), list[int]()
    for sweep in (order, order[::-1]):
        chain: list[int] = []
        for at in sweep:
            while chain[1:] and turn(vectors[chain[-2]], vectors[chain[-1]], vectors[at]) <= 0:
                chain.pop()
            chain.append(at)
        corners += chain[:-1]
    if len(corners) < max(3, len(vectors)):
        return None
    return corners[corners.index(0) :] + corners[: corners.index(0)]


def _arcs(order: Sequence[int], labels: Labelling) -> list[tuple[int, int, int, int]]:
    """For each run that is cut off: the point before it, its ends, and the point after it."""
    start = next((at for at, point in enumerate(order) if labels[point]), None)
    turned = [] if start is None else [*order[start:], *order[: start + 1]]
    groups = [list(run) for _, run in groupby(turned, labels.__getitem__)]
    return [
        (groups[at - 1][-1], groups[at][0], groups[at][-1], groups[at + 1][0])
        for at in range(1, len(groups), 2)
    ]


def too_many_arcs(
    form: Form, points: Sequence[Point], labels: Labelling, voice: Voice
) -> str | None:
    sides = _half_spaces(form) if form.width == 2 else 0
    order = _round_the_polygon(list(map(form.vector, points))) if sides else None
    if not order or (arcs := len(_arcs(order, labels))) <= sides:
        return None
    return (
        f"The points are the corners of a convex polygon, and round it there are {arcs} separate "
        f"runs of {voice.sign(form.flipped)}. A half-plane cuts off consecutive corners, so each "
        f"run needs its own. {form.subject} is an intersection of only "
        f"{counted(sides, 'half-plane')}."
    )


def _on_a_circle(size: int) -> list[Point]:
    """Rational points, nearly evenly spaced."""
    angles = (math.pi * (k / size - 0.5 + 0.25 / size) for k in range(size))
    slopes = [Fraction(math.tan(one)).limit_denominator(4 * size) for one in angles]
    return [(number(2 * t / (1 + t * t)), number((t * t - 1) / (1 + t * t))) for t in slopes]


def chords(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    sides = form.sides() if form.width == 2 and _half_spaces(form) > 1 else []
    if not sides or size > 2 * len(sides) + 1 or not (given or form.is_whole_space):
        return
    weights = [form.weights(one.polynomial) for one in sides]
    found = dials(form, [one.get(m, {}) for one in weights for m in (*form.axes, ())])
    points = given or _on_a_circle(size)
    vectors = list(map(form.vector, points))
    if not found or not found.free or not (order := _round_the_polygon(vectors)):
        return
    left = min(x for x, _ in vectors)

    def concept(labels: Labelling) -> Concept | None:
        lines: list[Number] = [] if any(labels) else [-1, 0, left - 1]
        for corners in _arcs(order, labels):
            before, first, last, after = (vectors[at] for at in corners)
            x, y, u, v = (
                (one[k] + other[k]) / 2
                for one, other in ((before, first), (last, after))
                for k in (0, 1)
            )
            lines += [y - v, u - x, x * v - y * u]
        return found.concept(lines + [1, 0, 100 - left] * (len(sides) - len(lines) // 3))

    def tell(size: Size) -> list[DocumentBlock]:
        start = f"Take {size} points on a circle. Round it"
        if given:
            start = "They are the corners of a convex polygon. Round it"
        many = size.derived(-1, 2) if len(points) > 2 * len(sides) else Size.of(len(sides))
        return [
            say(
                f"{start}, the {form.cut} points of a labelling fall into runs, with a {form.kept} "
                f"point between any two, so there are at most {many} runs. A line can cut off a "
                f"run and leave all the other points. {form.subject} is an intersection of any "
                f"{many} half-planes: use one for each run, and let any that are left contain all "
                "the points."
            )
        ]

    example = tuple(alternating(size)[order.index(at)] for at in range(size))
    yield Construction(points, concept, tell, True, not given, example)
