"""Concepts that depend on one number: what matters is the order of the points, and their runs."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, pairwise, product
from typing import NamedTuple

from ....kernel.arithmetic.evaluation import holds
from ....kernel.arithmetic.polynomials import Polynomial, add, scale
from ....kernel.classes.concepts import Concept, Labelling, Point, Range
from ....kernel.classes.labellings import show_labelling
from ....kernel.terms import COMPARISONS, ZERO, Term, number, subterms
from ....results.base import counted
from ....solving.refutations.literals import equation_of
from ...documents import notation
from ...documents.blocks import DocumentBlock, say
from .dials import Dials, dials
from .forms import Form, Limit, cases
from .wording import PLAIN, TYPESET, Construction, Impossibility, Size, Voice, alternating, sequence


def _upright(quantity: Polynomial) -> Polynomial:
    return quantity if max(quantity.items())[1] > 0 else scale(quantity, -1)


def quantity_of(form: Form) -> Polynomial | None:
    """The function of the point in which every comparison is affine, if there is one."""
    sides = [form.side(atom) for atom in form.atoms(form.root)]
    if not sides or not all(sides):
        return None
    if form.width == 1 and all(side and form.is_affine(side.polynomial) for side in sides):
        return {form.axes[0]: 1}
    limits = [side and form.limit(side) for side in sides]
    first, *others = (_upright(one.quantity) if one else None for one in limits)
    return first if all(one == first for one in others) else None


def _is_the_point(form: Form, quantity: Polynomial) -> bool:
    return form.width == 1 and quantity == {form.axes[0]: 1}


def _kind(form: Form, quantity: Polynomial, pieces: Size, voice: Voice, most: str = "") -> str:
    shape = "an interval" if pieces.value == 1 else f"a union of {most}{voice.term(pieces.term)}"
    shape += "" if pieces.value == 1 else " intervals"
    if _is_the_point(form, quantity):
        return f"{form.subject} is {shape}"
    return f"{form.subject} is the set where {voice.term(form.term(quantity))} lies in {shape}"


def _cuts(form: Form, literal: int) -> set[int] | None:
    """Affine comparisons of the one coordinate whose truth values decide the formula."""
    found = set()
    for atom in form.atoms(literal):
        if not (side := form.side(atom)):
            return None
        if form.is_affine(side.polynomial):
            found.add(atom)
            continue
        for term in {form.logic.meaning[x] for m in side.polynomial for x in m if form.moves(x)}:
            steps = term.op == "if" and not any(
                x.variables & form.coordinates for x in term.args[1:]
            )
            if not steps or (inner := _cuts(form, form.logic.literal(term.args[0]))) is None:
                return None
            found |= inner
    return found


def _runs(labels: Sequence[int]) -> int:
    return sum(label for label, _ in groupby(labels))


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def few_points(form: Form, size: int) -> Impossibility | None:
    """Each alternative is an equation with one solution."""
    equations = [equation_of(form.logic, one) if one > 0 else None for one in form.alternatives()]
    for p in equations:
        slope = form.weights(p).get(form.axes[0], {}) if p and form.is_affine(p) else {}
        if slope.keys() != {()}:
            return None
    if form.width > 1 or size != len(equations) + 1:
        return None

    def tell(size: Size) -> list[DocumentBlock]:
        most = size.derived(-1).times("point")
        return [
            say(f"{form.subject} has at most {most}, so {size} points cannot all be {form.kept}.")
        ]

    gist = f"{form.subject.lower()} has at most {counted(len(equations), 'point')}"
    return Impossibility(gist, tell)


def few_runs(form: Form, size: int) -> Impossibility | None:
    quantity, pieces = quantity_of(form), form.pieces(form.root)
    if quantity is None or size != 2 * pieces + 1:
        return None

    def tell(size: Size) -> list[DocumentBlock]:
        start = f"Sort the points, ${sequence(size, ' < ')}$,"
        if not _is_the_point(form, quantity):
            shown = notation.tex(form.term(quantity))
            start = f"Points with equal ${shown}$ always get equal labels. Otherwise sort by it,"
        many = size.derived(-1, 2)
        why = (
            "so if it contains the first point and the last, it contains the one between them."
            if many.value == 1
            else f"and {size.derived(1, 2)} points are {form.kept}, so one interval would hold two "
            f"of them, and with them a {form.cut} point that lies between."
        )
        return [
            say(
                f"{start} and label them {form.kept} and {form.cut} in turn, starting with "
                f"{form.kept}. {_kind(form, quantity, many, TYPESET, 'at most ')}, {why} No "
                "concept gives this labelling."
            )
        ]

    signs = show_labelling(alternating(size, not form.flipped))
    kind = _kind(form, quantity, Size.of(pieces), PLAIN, "at most ")
    gist = f"{kind[0].lower()}{kind[1:]}, so no concept gives {signs} to points in their order"
    return Impossibility(gist, tell)


def few_changes(form: Form, size: int) -> Impossibility | None:
    cuts = _cuts(form, form.root) if form.width == 1 else None
    if not cuts or size != len(cuts) + 2:
        return None

    def tell(size: Size) -> list[DocumentBlock]:
        return [
            say(
                f"Sort the points, ${sequence(size, ' < ')}$, and label them $+$ and $-$ in turn. "
                f"These labels change {size.derived(-1)} times. But a concept is decided by "
                f"{size.derived(-2).times('comparison')}, and from left to right each changes its "
                "truth value once at most. No concept gives this labelling."
            )
        ]

    most = _times(len(cuts))
    gist = f"from left to right the label changes at most {most}, so the labels cannot alternate"
    return Impossibility(gist, tell)


def obstacle(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    """`labels` marks the points that the form keeps."""
    if (quantity := quantity_of(form)) is None or len(form.limits()) == 1:
        return None  # a ray is better told by its one limit
    values = [form.value(quantity, point) for point in points]
    order = sorted(range(len(points)), key=values.__getitem__)
    shown, pieces = voice.term(form.term(quantity)), form.pieces(form.root)
    for one, other in pairwise(order):
        if values[one] == values[other] and labels[one] != labels[other]:
            return (
                f"The label depends only on {shown}, which is the same at "
                f"{voice.points([one, other])}."
            )
    ordered = [labels[at] for at in order]
    if _runs(ordered) <= pieces:
        return None
    kind = _kind(form, quantity, Size.of(pieces), voice, "at most ")
    if pieces > 1:
        return (
            f"{kind}. In the order of {shown} these labels have {_runs(ordered)} separate runs of "
            f"{voice.sign(not form.flipped)}, and each would need an interval of its own."
        )
    first, last = ordered.index(1), len(order) - 1 - ordered[::-1].index(1)
    return (
        f"{kind}. If it contains {voice.points([order[first], order[last]])}, it also contains "
        f"{voice.point(order[ordered.index(0, first)])}, which lies between them."
    )


def changes_in(form: Form, points: Sequence[Point], labels: Labelling) -> int:
    ordered = sorted(zip(map(form.vector, points), labels, strict=True))
    return sum(one != other for (_, one), (_, other) in pairwise(ordered))


def too_many_changes(
    form: Form, points: Sequence[Point], labels: Labelling, voice: Voice
) -> str | None:
    cuts = _cuts(form, form.root) if form.width == 1 else None
    if not cuts or (changes := changes_in(form, points, labels)) <= len(cuts):
        return None
    return (
        f"From left to right these labels change {changes} times. A concept's label changes at "
        f"most {_times(len(cuts))}, since each inequality that defines it changes once at most."
    )


class Intervals(NamedTuple):
    """A union of intervals of a quantity, or one ray, whose ends can be set one by one."""

    form: Form
    quantity: Polynomial
    ends: Sequence[Limit]  # the lower and the upper one of each interval
    dials: Dials

    def kind(self, pieces: Size) -> str:
        return _kind(self.form, self.quantity, pieces, TYPESET)

    @property
    def is_of_the_point(self) -> bool:
        return _is_the_point(self.form, self.quantity)

    def concept(self, places: Sequence[Fraction]) -> Concept | None:
        pairs = zip(self.ends, places, strict=True)
        return self.dials.concept([x if end.quantity == self.quantity else -x for end, x in pairs])

    def is_endless(self) -> bool:
        """On some stretch the quantity takes endlessly many values, with any ends in order."""
        form, concepts = self.form, self.form.concepts
        radial = form.is_whole_space and self.quantity == {axis * 2: 1 for axis in form.axes}
        if not (self.is_of_the_point or radial):
            return False
        domain = concepts.point[0].domain
        if not isinstance(domain, Range) or (domain.whole and domain.high is not None):
            return False
        low, high = form.window() or (Fraction(0), None)
        if domain.high is not None and high is None:
            return False
        step = (1 if high is None else high - low) / Fraction(len(self.ends) + 1)
        concept = self.concept([low + step * (at + 1) for at in range(len(self.ends))])
        names = concepts.parameter_names
        if not concept or not holds(concepts.admissible, dict(zip(names, concept, strict=True))):
            return False
        return self.dials.free or self._only_order_matters(low, high)

    def _only_order_matters(self, low: Fraction, high: Fraction | None) -> bool:
        """Each end is a parameter, and the conditions compare ends with each other or with
        numbers outside the stretch. Then one choice of increasing ends stands for all."""
        dials, fixed = self.dials.dials, self.form.fixed
        squared = {one.squared for one in dials}
        if len(squared) > 1 or len(dials) != len(self.ends) or (True in squared and low):
            return False
        for one in dials:
            used = [(c, end) for c, end in zip(one.weights, self.ends, strict=True) if c]
            if one.constant or [c if e.quantity == self.quantity else -c for c, e in used] != [1]:
                return False
        names, high = {one.name for one in dials}, None if True in squared else high

        def is_plain(term: Term) -> bool:
            outside = term.value <= low or (high is not None and term.value >= high)
            return term.name in names or (term.op == "number" and outside)

        parts = subterms(self.form.concepts.admissible)
        atoms = [x for x in parts if x.is_formula and x.op not in ("and", "or", "not")]
        return all(
            x.variables <= fixed.keys() or (x.op in COMPARISONS and all(map(is_plain, x.args)))
            for x in atoms
        )


def intervals(form: Form) -> Intervals | None:
    if (quantity := quantity_of(form)) is None:
        return None
    pieces = [form.limits(one) for one in form.alternatives()]
    ray = list(map(len, pieces)) == [1]
    if not ray and any(len(x) != 2 or add(x[0].quantity, x[1].quantity) for x in pieces):
        return None
    ends = [end for x in pieces for end in sorted(x, key=lambda end: end.quantity == quantity)]
    found = dials(form, [end.limit for end in ends])
    return found and Intervals(form, quantity, ends, found)


def other_sign(union: Intervals) -> Intervals | None:
    """The case of a signed class whose concepts are the complements of these."""
    for pair in cases(union.form.concepts) if union.form.fixed else ():
        other = intervals(pair[not union.form.flipped])
        if other and [x.quantity for x in other.ends] == [x.quantity for x in union.ends]:
            return other
    return None


def spread(form: Form, size: int) -> list[Point]:
    """Evenly spaced points of the first axis, which the domain may not have."""
    first, step = Fraction(1), Fraction(1)
    if window := form.window():
        step = (window[1] - window[0]) / (size + 1)
        first = window[0] + step
    elif isinstance(domain := form.concepts.point[0].domain, Range) and domain.low is not None:
        first = Fraction(domain.low.value)
    return [(number(first + k * step), *[ZERO] * (form.width - 1)) for k in range(size)]


def _round_the_runs(
    union: Intervals, values: Sequence[Fraction], roomy: bool, spare: str, labels: Labelling
) -> Concept | None:
    ordered = sorted(zip(values, labels, strict=True))
    gap = min(after - before for (before, _), (after, _) in pairwise(ordered))
    places: list[Fraction] = []
    for label, run in groupby(ordered, lambda one: one[1]):
        inside = [value for value, _ in run]
        for value, outward in ((inside[0], -1), (inside[-1], 1)) if label else ():
            if len(places) == len(union.ends):
                return None
            margin = gap / 2 if roomy else gap * union.ends[len(places)].strict
            places.append(value + outward * margin)
    (first, _), (second, _), (last, _) = ordered[0], ordered[1], ordered[-1]
    for at in range(len(union.ends) - len(places)):
        empty = {
            "beyond": last + gap * (3 + at),
            "between": first + gap * (1 + at % 2) / 3,
            "reversed": first if at % 2 else second,
        }
        places.append(empty[spare])
    return union.concept(places)


def runs(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    if not (union := intervals(form)):
        return
    points, signed = given or spread(form, size), size == len(union.ends) + 1
    values = [form.value(union.quantity, point) for point in points]
    other = other_sign(union) if signed else union
    if not other or len(set(values)) < size or len(union.ends) < 2 or size > len(union.ends) + 1:
        return
    if signed and form.flipped:
        return  # it is told from the other case
    pieces, tight = len(union.ends) // 2, size >= len(union.ends)

    def tell(size: Size) -> list[DocumentBlock]:
        many = size.derived(-signed, 2) if tight else Size.of(pieces)
        along = "From left to right"
        if not union.is_of_the_point:
            along = f"In the order of ${notation.tex(form.term(union.quantity))}$"
        end = "Put an interval round each run, and let any interval that is left hold no point."
        if many.value == 1 and not signed:
            return [
                say(
                    f"{union.kind(many)}, with ends that we may choose. It can hold both points, "
                    "either one without the other, or neither."
                )
            ]
        if signed:
            return [
                say(
                    f"{union.kind(many)}, or the complement of one. {along}, the runs of $+$ and "
                    f"of $-$ alternate. There are at most {size} in all, so one of the two signs "
                    f"has at most {many.times('run')}. Take that sign for the inside. {end}"
                )
            ]
        return [
            say(
                f"{union.kind(many)}, with ends that we may choose. {along}, the {form.kept} "
                f"points of a labelling fall into runs, with a {form.cut} point between any two, "
                f"so {size} points have at most {many.times('run')}. {end}"
            )
        ]

    def concept(roomy: bool, spare: str, labels: Labelling) -> Concept | None:
        if _runs([bit for _, bit in sorted(zip(values, labels, strict=True))]) <= pieces:
            return _round_the_runs(union, values, roomy, spare, labels)
        return _round_the_runs(other, values, roomy, spare, tuple(1 - bit for bit in labels))

    free = union.dials.free and other.dials.free
    example = tuple(int(at % 3 != 1) for at in range(size))
    for roomy, spare in product((True, False), ("beyond", "between", "reversed")):
        rule = partial(concept, roomy, spare)
        yield Construction(points, rule, tell, free, False, example, union.is_of_the_point, signed)
