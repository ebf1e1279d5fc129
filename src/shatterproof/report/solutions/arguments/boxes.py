"""Concepts that bound a few fixed quantities: what matters is which points are extreme."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from ....kernel.arithmetic.polynomials import Polynomial, add, scale
from ....kernel.classes.concepts import Concept, Labelling, Point
from ....kernel.terms import number
from ....results.base import counted
from ...documents import notation
from ...documents.blocks import DocumentBlock, bullets, say
from .dials import dials
from .forms import Form, Limit
from .wording import PLAIN, TYPESET, Construction, Impossibility, Size, Voice, alternating, listed

_NAMED = 6  # quantities, up to which each is named


def _quantities(limits: Sequence[Limit]) -> list[Polynomial]:
    return list({frozenset(one.quantity.items()): one.quantity for one in limits}.values())


def _is_lower(quantity: Polynomial) -> bool:
    return all(c < 0 for c in quantity.values())


def _shown(form: Form, quantity: Polynomial, voice: Voice = TYPESET) -> str:
    return voice.term(form.term(scale(quantity, -1 if _is_lower(quantity) else 1)))


def _extreme(form: Form, quantity: Polynomial, voice: Voice = TYPESET) -> str:
    return f"the {'least' if _is_lower(quantity) else 'greatest'} {_shown(form, quantity, voice)}"


def _on_axes(form: Form, quantities: Sequence[Polynomial]) -> bool:
    return all(len(one) == 1 and next(iter(one)) in form.axes for one in quantities)


def extreme_points(form: Form, size: int) -> Impossibility | None:
    quantities = _quantities(form.limits())
    if not 0 < len(quantities) < size:
        return None
    subject, keeps, kept, cut = form.subject, form.keeps, form.kept, form.cut
    what = "coordinate" if _on_axes(form, quantities) else "fixed quantity"

    def tell(size: Size) -> list[DocumentBlock]:
        if size.value and len(quantities) == 1:
            return [
                say(
                    f"Label a point with {_extreme(form, quantities[0])} with {kept}, and another "
                    f"with {cut}. {subject} only sets a limit to this quantity, so if it contains "
                    "the first point, it contains the second. No concept gives this labelling."
                )
            ]
        many = Size.of(len(quantities)) if size.value else size.derived(-1)
        start = (
            f"{subject} is given by {many} limits, each on one {what}. For each limit, choose a "
            "point that lies furthest in its direction."
        )
        if size.value and len(quantities) <= _NAMED:
            chosen = listed([f"one with {_extreme(form, one)}" for one in quantities])
            start = f"Among any {size} points, choose {chosen}."
        return [
            say(
                f"{start} That is at most {many} points, so one of the {size} is left over. Label "
                f"the chosen points {kept} and that one {cut}. It lies no further out than they "
                f"do in any of these directions. A concept that {keeps} them therefore {keeps} "
                "it too, and no concept gives this labelling."
            )
        ]

    gist = (
        f"a concept that {keeps} the extreme points in its "
        f"{counted(len(quantities), 'direction')} {keeps} all the others"
    )
    if len(quantities) == 1:
        extreme = _extreme(form, quantities[0], PLAIN)
        gist = f"a concept that {keeps} a point with {extreme} {keeps} the others"
    exact = size == len(quantities) + 1
    return Impossibility(gist, tell if exact else lambda _: tell(Size.of(size)))


def equal_sides(form: Form, size: int) -> Impossibility | None:
    """Two quantities, each held in a range, and the two ranges are equally long."""
    limits = form.limits()
    if size != 4 or len(limits) != 4 or len(_quantities(limits)) != 4 or form.flipped:
        return None
    pairs = [
        (one, other)
        for at, one in enumerate(limits)
        for other in limits[:at]
        if not add(one.quantity, other.quantity)
    ]
    if len(pairs) != 2 or len({one.strict for one in limits}) > 1:
        return None
    if add(*(one.limit for one in pairs[0])) != add(*(one.limit for one in pairs[1])):
        return None
    upper = [max(pair, key=lambda one: max(one.quantity.values())) for pair in pairs]
    u, v = (notation.tex(form.term(one.quantity)) for one in upper)
    blocks: list[DocumentBlock] = [
        say(
            f"A concept holds ${u}$ in one range and ${v}$ in another of the same length. Among "
            f"any 4 points, choose $L$ and $R$ with the least and the greatest ${u}$, and $B$ and "
            f"$T$ with the least and the greatest ${v}$."
        ),
        bullets(
            "If some point is not chosen, every concept that contains the chosen ones contains it "
            "too. It cannot be the only point labelled $-$.",
            "Otherwise $L$, $R$, $B$, $T$ are the four points. Suppose that $L$ and $R$ differ "
            f"in ${u}$ at least as much as $B$ and $T$ differ in ${v}$; the other case is the "
            "same with the roles exchanged. A concept that contains $L$ and $R$ has a range for "
            f"${u}$ that admits all four points. Its range for ${v}$ is as long and admits $L$, "
            "so it reaches $B$ or $T$. No concept labels $L$ and $R$ with $+$ and both $B$ and "
            "$T$ with $-$.",
        ),
    ]
    gist = (
        "the sides are equally long, so a concept that contains the two points that are furthest "
        "apart along a side also contains a third"
    )
    return Impossibility(gist, lambda _: blocks)


def obstacle(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    quantities = _quantities(form.limits())
    kept = [at for at, bit in enumerate(labels) if bit]
    if not quantities or not kept:
        return None
    columns = [[form.value(one, point) for point in points] for one in quantities]
    extremes = [max(kept, key=column.__getitem__) for column in columns]
    for at in (at for at, bit in enumerate(labels) if not bit):
        if any(column[at] > column[far] for column, far in zip(columns, extremes, strict=True)):
            continue
        held, point = voice.points(sorted(set(extremes))), voice.point(at)
        start = f"A concept that {form.keeps} {held} also {form.keeps} {point}"
        if _on_axes(form, quantities) and len(quantities) == 2 * form.width > 2:
            return f"{start}, which lies in their bounding box."
        if len(quantities) > _NAMED:
            return f"{start}, which exceeds them in none of the quantities that a concept limits."
        reasons = [
            f"{_shown(form, one, voice)} is no {'smaller' if _is_lower(one) else 'larger'} than "
            f"at {voice.point(far)}"
            for one, far in zip(quantities, extremes, strict=True)
        ]
        return f"{start}, where {listed(reasons)}."
    return None


def _towards_the_sides(form: Form, limits: Sequence[Limit]) -> list[Point]:
    low, high = form.window() or (Fraction(-2), Fraction(2))
    centre, step = (low + high) / 2, (high - low) / 4
    return [
        tuple(number(centre + step * one.quantity.get(axis, 0)) for axis in form.axes)
        for one in limits
    ]


def own_sides(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    """Each point alone is extreme for one limit."""
    limits = form.limits()
    quantities = _quantities(limits)
    if not size <= len(quantities) == len(limits) or not (given or _on_axes(form, quantities)):
        return
    points = given or _towards_the_sides(form, limits[:size])
    columns = [[form.value(one, point) for point in points] for one in quantities]
    tops = [sorted(column)[-2:] for column in columns]
    owned: dict[int, int] = {}
    for side, (column, (second, first)) in enumerate(zip(columns, tops, strict=True)):
        if first > second:
            owned.setdefault(column.index(first), side)
    if len(owned) < size or not (found := dials(form, [one.limit for one in limits])):
        return
    units = given is None and not form.window() and size == len(limits)

    def concept(roomy: bool, labels: Labelling) -> Concept | None:
        values, dropped = [], {owned[at] for at, bit in enumerate(labels) if not bit}
        for side, (second, first) in enumerate(tops):
            gap = first - second or Fraction(1)
            margin = gap / 2 if roomy else gap * limits[side].strict
            values.append((second if side in dropped else first) + margin)
        return found.concept(values)

    def tell(size: Size) -> list[DocumentBlock]:
        if units and not (size.value and size.value <= _NAMED):
            start = (
                f"{form.subject} is given by {size} limits, each on one coordinate. For each, take "
                "the point that lies one unit from the origin along that axis, in the direction "
                "of the limit. It alone reaches so far in that direction."
            )
        elif len(points) <= _NAMED:
            each = [
                f"$p_{{{at + 1}}}$ {'' if at else 'alone has '}"
                + _extreme(form, quantities[owned[at]])
                for at in range(len(points))
            ]
            named = [f"$p_{{{at}}} = {notation.point(x)}$" for at, x in enumerate(points, 1)]
            start = f"Take {listed(named)}. " * units
            start += (
                f"Then {listed(each)}. {form.subject} sets a limit in each of these directions."
            )
        else:
            start = f"{form.subject} is given by limits, and each point alone is extreme for one."
        rest = " Put the other limits beyond all the points." * (len(points) < len(limits))
        return [
            say(
                f"{start} So each point has a limit of its own. If the point is to be {form.kept}, "
                f"let that limit admit it. If it is to be {form.cut}, move the limit in just far "
                f"enough to cut it off, which affects no other point.{rest}"
            )
        ]

    example = (1, *alternating(size - 1))
    for roomy in (True, False):
        rule = partial(concept, roomy)
        yield Construction(points, rule, tell, found.free, units, example)
