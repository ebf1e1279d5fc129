"""When to list the concepts of a class, when to ask a solver, and when to look for a theorem.

Each choice compares a count with a constant, so it is the same on every machine.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..kernel.classes.concepts import ConceptClass, FormulaClass, Range, Table
from ..kernel.classes.finite import count_concepts, count_points
from ..kernel.errors import TooLarge
from ..kernel.terms import COMPARISONS, subterms
from ..solving.deadline import Deadline
from .linearity import is_linear_class, oscillates

T = TypeVar("T")
_STEPS = 10_000_000  # of the kernel, to make a table or to replay one
_STEPS_A_SECOND = 1_000_000  # roughly
_SHORT = 8  # values of one declaration; over so few, a solver only goes through the cases
_LISTED = 4096  # values of one declaration, points of a table, or concepts of a linear class
_CELLS = 30_000_000  # concepts times points
_ORDERED_CELLS = 100_000  # past these, Z3 is quicker on a linear class over ranges
_EVALUATED = 20_000  # points, or concepts
_CHOSEN = 16  # points
_REPLAYED = 50_000  # points
_MANY_NAMES = 9  # coordinates and parameters

LARGE = 11  # points, from which a concept for each labelling costs more than a theorem
LARGE_FOR_SIDES = 9  # points, from which the search is slow on intervals, boxes and polygons


def tries_theorems(concepts: ConceptClass) -> bool:
    """Some shape might give a large bound. Other classes need not wait for the library to load."""
    if not isinstance(concepts, FormulaClass):
        return False
    if oscillates(concepts) and count_points(concepts) is None:
        return True
    parameters = concepts.parameter_names
    if len(concepts.coordinate_names + parameters) < _MANY_NAMES:
        return False
    sides = sum(
        2 if any(arg.op == "abs" for arg in part.args) else 1
        for part in subterms(concepts.formula)
        if part.op in COMPARISONS and not part.variables.isdisjoint(parameters)
    )
    # A side accounts for one point, and k sides that can turn for 2k + 1.
    points = sides if is_linear_class(concepts) else 2 * sides + 1
    return len(parameters) >= LARGE or points >= LARGE_FOR_SIDES


def is_ordered(concepts: ConceptClass) -> bool:
    """A linear class over ranges, for which a proof about sorted points is likely to be short."""
    if isinstance(concepts, Table) or not is_linear_class(concepts):
        return False
    ranges = [one.count() for one in concepts.point if isinstance(one.domain, Range)]
    return any(not size or size > _SHORT for size in ranges)


def lists_on_points(concepts: FormulaClass, tabulated: bool) -> bool:
    """To find the labellings of a few given points. Z3 may fail to find what a table has shown."""
    if tabulated:
        return True
    size = count_concepts(concepts)
    longest = max([one.count() or 0 for one in concepts.parameters], default=0)
    if size is None or longest > _LISTED:
        return False
    return size <= _LISTED or longest <= _SHORT or not is_linear_class(concepts)


def lists_on_domain(concepts: FormulaClass, if_possible: bool = False) -> bool:
    """To search the whole class as a table. With `if_possible`, even where Z3 is quicker."""
    width, height = count_points(concepts), count_concepts(concepts)
    if width is None or height is None or width > _LISTED:
        return False
    return width * height <= (_CELLS if if_possible or not is_ordered(concepts) else _ORDERED_CELLS)


def chooses_subsets(concepts: FormulaClass) -> bool:
    """To have Z3 choose points by Booleans. The concepts must be few enough for a replay."""
    width, height = count_points(concepts), count_concepts(concepts)
    return width is not None and width <= _CHOSEN and height is not None and height <= _EVALUATED


def lists_for_replay(concepts: ConceptClass) -> bool:
    """To have the kernel go through the sets of the domain."""
    return (count_points(concepts) or 0) <= _REPLAYED


def lists_for_definedness(concepts: FormulaClass) -> bool:
    """To show that the formula has a value everywhere, where no proof of that was found."""
    sizes = count_points(concepts), count_concepts(concepts)
    return all(size is not None and size <= _EVALUATED for size in sizes)


def within_steps(work: Callable[[int], T], deadline: Deadline) -> T:
    """What the kernel's work gives with the full limit on its steps, unless the time runs out.

    The kernel has no clock, so it first gets only the steps that the remaining time should allow.
    """
    limit = int((deadline.remaining() + 0.5) * _STEPS_A_SECOND)
    while limit < _STEPS:
        with suppress(TooLarge):
            return work(limit)
        deadline.check()
        limit *= 2
    return work(_STEPS)
