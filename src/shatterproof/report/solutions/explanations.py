"""The argument for each kind of answer, as a student should read it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...kernel.classes.concepts import ConceptClass, Labelling, Point
from ...kernel.classes.labellings import Labellings
from ...kernel.terms import Term
from ...results.dimension import Dimension
from ...results.family import FamilyDimension
from ...results.growth import Growth
from ..documents.blocks import DocumentBlock, Heading
from . import dimension
from . import growth as counting
from .by_theorem import by_idea


class Explanation(NamedTuple):
    blocks: list[DocumentBlock]
    gaps: tuple[str, ...] = ()  # each half with no readable argument: "why no 6 points are ..."


def of_dimension(found: Dimension) -> Explanation:
    """Both halves, without the line that states the answer."""
    return Explanation(dimension.both_halves(found))


def of_family(found: FamilyDimension) -> Explanation:
    blocks: list[DocumentBlock] = []
    for title, idea in (("Shattered sets", found._below), ("No larger set", found._above)):
        blocks += [Heading(2, title), *by_idea(idea)] if idea else []
    return Explanation(blocks, () if blocks else ("why the formula holds for every size",))


def of_shattered(concepts: ConceptClass, found: Labellings) -> Explanation:
    return Explanation(dimension.labellings(concepts, found))


def of_unshattered(
    concepts: ConceptClass, points: Sequence[Point], labelling: Labelling
) -> Explanation:
    blocks = dimension.unshattered(concepts, points, labelling)
    return Explanation(blocks, ("why no concept gives this labelling",))


def of_growth(growth: Growth) -> Explanation:
    """Of the last row, without the line that states the answer."""
    return Explanation(counting.solution(growth)[1:])


def of_growth_formula(growth: Growth, formula: Term, size: str) -> Explanation:
    """Of a formula in `size` that fits the rows."""
    return Explanation([], (f"why the formula holds for every {size}",))
