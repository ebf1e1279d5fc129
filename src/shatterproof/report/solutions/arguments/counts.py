"""The count behind a growth function."""

from collections.abc import Iterator
from contextlib import suppress

from ....kernel.classes.concepts import ConceptClass, Range
from ....kernel.errors import Rejected
from ....kernel.terms import ONE, Term, apply, number, total
from ...documents import notation
from ...documents.blocks import DocumentBlock, say
from .forms import Form, cases, forms
from .line import Intervals, intervals, other_sign
from .linear import degree_of, has_any_coefficients, is_any_polynomial
from .wording import Count, Size


def _choices(places: Term, numbers: range) -> Term:
    return total(apply("binomial", places, k) if k > 1 else places if k else ONE for k in numbers)


def _in_order(union: Intervals) -> str:
    if union.is_of_the_point:
        return "Sort the points."
    shown = notation.tex(union.form.term(union.quantity))
    return f"Sort the points by ${shown}$; equal values could only lower the count."


def _runs(union: Intervals) -> Count:
    ends, kept = len(union.ends), union.form.kept

    def formula(m: Term) -> Term:
        return m + 1 if ends == 1 else _choices(Size(m).derived(1).term, range(ends, -1, -2))

    def tell(m: Size) -> list[DocumentBlock]:
        start = f"{_in_order(union)} They leave {m.derived(1)} gaps, with those at both ends."
        if ends == 1:
            why = "The labelling depends only on the gap in which the threshold lies."
        elif ends == 2:
            why = (
                f"{union.kind(Size.of(1))}, so the {kept} points are consecutive. If there are "
                "any, they are given by the two different gaps in which they start and end. One "
                f"more labelling has no {kept} point."
            )
        else:
            why = (
                f"{union.kind(Size.of(ends // 2))}, so the {kept} points form at most {ends // 2} "
                "runs. A labelling with $j$ runs is given by the $2j$ different gaps in which they "
                "start and end."
            )
        return [say(f"{start} {why}")]

    where = "" if union.is_of_the_point else " on points with different values"
    movable = "the ends can be put into any gaps" if ends > 1 else "every gap is possible"
    attained = f"Each of them occurs{where}, since {movable}."
    return Count(formula, tell, attained * union.is_endless())


def _changes(most: int, why: str, attained: str) -> Count:
    def formula(m: Term) -> Term:
        return number(2) * _choices(Size(m).derived(-1).term, range(most + 1))

    def tell(m: Size) -> list[DocumentBlock]:
        times = "once" if most == 1 else f"{most} times"
        return [
            say(
                f"{why}, so along the sorted points the label changes at most {times}. A labelling "
                f"is given by the label of the first point, and by those of the {m.derived(-1)} "
                "gaps between neighbours in which it changes."
            )
        ]

    return Count(formula, tell, attained)


def _cover(form: Form) -> Count:
    width = form.width

    def formula(m: Term) -> Term:
        return number(2) * _choices(Size(m).derived(-1).term, range(width + 1))

    def tell(m: Size) -> list[DocumentBlock]:
        return [
            say(
                f"A concept is given by the {width + 1} coefficients of an affine function. In the "
                "space of coefficients, the functions that are 0 at a point form a hyperplane "
                "through the origin. A small change of the constant term moves a boundary off the "
                f"points, so the labellings are the cells between {m} such hyperplanes. Cover's "
                "theorem counts the cells, which are most numerous for points in general position."
            )
        ]

    attained = "Points in general position attain the count."
    if width == 2:
        attained = (
            "Points on a circle attain the count: a line can cut off any arc. An arc is given by "
            "the two different gaps in which it starts and ends, and two more labellings are "
            "constant."
        )
    return Count(formula, tell, attained * form.is_whole_space)


def counts(concepts: ConceptClass) -> Iterator[Count]:
    """Upper bounds, each for any number of points."""
    with suppress(Rejected):
        yield from _counts(concepts)


def _counts(concepts: ConceptClass) -> Iterator[Count]:
    for form in forms(concepts):
        if union := intervals(form):
            yield _runs(union)
        if (degree := degree_of(form)) and is_any_polynomial(form, degree):
            why = f"A concept is given by the sign of a polynomial of degree at most {degree}"
            attained = (
                "Each of them occurs: take a polynomial with a simple root in each of those gaps "
                "and no other, or its negative."
            )
            domain = form.concepts.point[0].domain
            endless = isinstance(domain, Range) and (domain.high is None or bool(form.window()))
            yield _changes(degree, why, attained * endless)
        if form.width > 1 and has_any_coefficients(form, [*form.axes, ()]):
            yield _cover(form)
    if len(both := cases(concepts)) == 2 and (
        union := intervals(both[0][0]) or intervals(both[1][0])
    ):
        other, ends = other_sign(union), len(union.ends)
        if other and union.is_of_the_point:
            shape = "A concept is a ray" if ends == 1 else union.kind(Size.of(ends // 2))
            attained = (
                "Each of them occurs, since either sign can be the inside, with ends in any gaps."
            )
            endless = union.is_endless() and other.is_endless()
            yield _changes(ends, f"{shape}, or the complement of one", attained * endless)
