"""The argument for each kind of answer, as a student should read it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.classes.concepts import ConceptClass, Labelling, Point
from ...kernel.classes.labellings import Labellings
from ...kernel.terms import Term
from ...results.base import counted
from ...results.by_theorem import Idea
from ...results.dimension import Dimension
from ...results.family import FamilyDimension
from ...results.growth import Growth
from ..documents import notation
from ..documents.blocks import DocumentBlock, Heading, Paragraph, prose, say
from . import families
from . import growth as counting
from . import points as sets
from .arguments import sines
from .arguments.forms import forms
from .upper import sentence, upper_argument

_WAVES = ("waves_have_infinite_vc", "far_waves_have_infinite_vc")
_LEFT_OUT = "The argument is not given here."


class Explanation(NamedTuple):
    blocks: list[DocumentBlock]
    gaps: tuple[str, ...] = ()  # each half with no readable argument: "why no 6 points are ..."


def _half(
    title: str, argument: list[DocumentBlock], gap: str, start: Sequence[DocumentBlock] = ()
) -> Explanation:
    """`start` is what can be said even without an argument."""
    blocks = argument or sets.joined(start, [say(_LEFT_OUT)])
    return Explanation([*[Heading(2, title)] * bool(title), *blocks], () if argument else (gap,))


def _together(*halves: Explanation) -> Explanation:
    blocks = [block for half in halves for block in half.blocks]
    return Explanation(blocks, tuple(gap for half in halves for gap in half.gaps))


def _by_idea(idea: Idea | None) -> list[DocumentBlock]:
    return [sentence(idea.sentence)] if idea else []


def _are(size: int) -> str:
    return f"{counted(size, 'point')} {'is' if size == 1 else 'are'}"


def _every_size(found: Dimension) -> Explanation:
    concepts, idea = found.concept_class, found._below
    told = next(filter(None, map(sines.binary_digits, forms(concepts))), None)
    told = told or ([say(sines.PERIODIC)] if idea and idea.name in _WAVES else _by_idea(idea))
    return _half("Sets of every size are shattered", told, "why sets of every size are shattered")


def of_dimension(found: Dimension) -> Explanation:
    """Both halves, without the line that states the answer."""
    if found.status == "infinite":
        return _every_size(found)
    concepts, example, halves = found.concept_class, found._shown.shattered, []
    if example and found.lower:
        told = sets.shattered(concepts, example, any_set=True)
        start = sets.take(concepts, example.points)
        if not told and found._below:
            told = sets.joined(start, _by_idea(found._below))
        title = f"A shattered set of {counted(found.lower, 'point')}"
        halves.append(_half(title, told, f"why {_are(found.lower)} shattered", start))
    if found.upper is not None:
        title = f"No set of {counted(found.upper + 1, 'point')} is shattered"
        gap = f"why no {_are(found.upper + 1)} shattered"
        halves.append(_half(title, upper_argument(found), gap))
    return _together(*halves)


def of_family(found: FamilyDimension) -> Explanation:
    below, above = families.both_halves(found)
    shown = _together(
        _half(
            "A shattered set",
            below or _by_idea(found._below),
            "why a set of this size is shattered",
        ),
        _half(
            "No larger set is shattered",
            above or _by_idea(found._above),
            "why no larger set is shattered",
        ),
    )
    if found.certificate is None and (below or above):
        first, *_, last = families.SIZES
        name = notation.name(found.size)
        checked = f"That the class is of this kind was checked for ${name}$ from {first} to {last}."
        return Explanation([*shown.blocks, Paragraph(prose(checked), aside=True)], shown.gaps)
    return shown


def of_shattered(concepts: ConceptClass, found: Labellings) -> Explanation:
    if not found.points:
        return Explanation([say("The empty set has one labelling, and any concept gives it.")])
    return _half("", sets.shattered(concepts, found, any_set=False), "why the points are shattered")


def of_unshattered(
    concepts: ConceptClass, points: Sequence[Point], labelling: Labelling
) -> Explanation:
    blocks, argued = sets.missed(concepts, points, labelling)
    return Explanation(blocks, () if argued else ("why no concept gives this labelling",))


def of_growth(growth: Growth) -> Explanation:
    """Of the last row, without the line that states the answer."""
    row = growth.rows[-1]
    if row.lower < 2**row.m and (told := counting.by_counting(growth)):
        return Explanation(told)
    many, size = counted(row.lower, "labelling"), counted(row.m, "point")
    start = sets.take(growth.concept_class, counting.best_set(growth).points)
    return _together(
        _half(
            f"A set that gets {many}", counting.attained(growth), f"why a set gets {many}", start
        ),
        _half(f"No set of {size} gets more", counting.no_more(growth), "why no set gets more"),
    )


def of_growth_formula(growth: Growth, formula: Term, size: str) -> Explanation:
    """Of a formula in `size` that fits the rows."""
    told = counting.for_every_size(growth.concept_class, formula, size)
    return _half("", told, f"why the formula holds for every {size}")
