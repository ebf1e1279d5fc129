"""A dimension that rests on a theorem: what its certificate states, and how it is told."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from ..kernel.classes.concepts import Concept, FormulaClass, Labelling, Point
from ..kernel.statements import Checked
from ..kernel.typed.expressions import (
    ONE,
    Definition,
    Expr,
    all_of,
    bind,
    defined,
    equal,
    every,
    make,
    parts,
    some,
    variable,
)
from ..kernel.typed.theorems import General
from ..kernel.typed.types import POINTS, REAL, TRUTH, function, set_of, sides
from ..kernel.typed.vocabulary import SHATTERS, card, natural

EXAMPLE = 5  # points that are shown for an infinite dimension

# The library's own definitions, which a test compares. A certificate may define vc as it likes.
_H, _S, _T = variable("H", set_of(set_of(POINTS))), *(variable(x, set_of(POINTS)) for x in "ST")
_SHATTERED = Definition(
    "shattered", 1, bind(_H, bind(_S, all_of([make("finite", _S), SHATTERS(_H, _S)])))
)
_sets = defined(_SHATTERED, _SHATTERED.body.type)(_H)
_VC = Definition("vc", 1, bind(_H, make("max over", _sets, bind(_S, card(_S)))))
_largest = every(_T, make("<=", card(_T), card(_S)), _sets(_T))
_FINITE_VC = Definition("finite_vc", 1, bind(_H, some(_S, _largest, _sets(_S))))


def any_size(size: Expr) -> tuple[Expr, ...]:
    """All that a statement about a family may assume."""
    return natural(size), make(">=", size, ONE)


def vc(concepts: Expr) -> Expr:
    return defined(_VC, function(concepts.type, REAL))(concepts)


def finite_vc(concepts: Expr) -> Expr:
    return defined(_FINITE_VC, function(concepts.type, TRUTH))(concepts)


def _some_shattered(concepts: Expr) -> tuple[Expr, Expr]:
    points = variable("set@0", sides(concepts.type)[0])
    return points, defined(_SHATTERED, function(concepts.type, concepts.type))(concepts, points)


def at_most(concepts: Expr, bound: Expr) -> Expr:
    """`all(card(S) <= bound for S in shattered(H))`."""
    points, shattered = _some_shattered(concepts)
    return every(points, make("<=", card(points), bound), shattered)


def at_least(concepts: Expr, bound: Expr) -> Expr:
    """`any(card(S) == bound for S in shattered(H))`."""
    points, shattered = _some_shattered(concepts)
    return some(points, equal(card(points), bound), shattered)


class DimensionClaim(NamedTuple):
    """Bounds on the dimension of a class. With neither of them, it is infinite."""

    concepts: Expr
    lower: Expr | None = None
    upper: Expr | None = None

    @property
    def goal(self) -> Expr:
        concepts, lower, upper = self
        if lower is None:
            return ~finite_vc(concepts)
        if upper is None:
            return at_least(concepts, lower)
        between = [make("<=", lower, vc(concepts)), make("<=", vc(concepts), upper)]
        return equal(vc(concepts), lower) if lower is upper else all_of(between)

    @property
    def in_full(self) -> Expr:
        """What the certificate's proof shows too, for later proofs that cite it."""
        return self.goal if self.upper is None else all_of([finite_vc(self.concepts), self.goal])

    def numbers(self) -> tuple[int, int | None] | None:
        """The bounds, if they are plain integers."""
        given = [one for one in (self.lower, self.upper) if one is not None]
        if any(one.op != "number" or one.label.value.denominator != 1 for one in given):
            return None
        lower, upper = (int(one.label.value) if one else None for one in (self.lower, self.upper))
        return EXAMPLE if lower is None else lower, upper


def claim_of(checked: Checked) -> DimensionClaim | None:
    """What a statement says of a dimension, if it has one of the forms of `Claim.goal`."""
    if not isinstance(checked, General) or checked.values is not None:
        return None
    goal, free = checked.goal, [variable(*x) for x in checked.goal.variables]
    if any(x.type != REAL for x in free) or checked.hypotheses != sum(map(any_size, free), ()):
        return None
    heads = ((part, part.args[0]) for part in parts(goal) if part.op == "apply")
    words = _VC, _FINITE_VC, _SHATTERED
    use = next((part for part, head in heads if head.op == "defined" and head.label in words), None)
    if use is None or use.loose:
        return None
    concepts = use.args[1]
    options = [DimensionClaim(concepts)]
    comparisons = (part for part in parts(goal) if part.op in ("==", "<="))
    ends = [x for one in comparisons for x in one.args if x.type == REAL and not x.loose]
    for lower in ends[:2]:
        options += [
            DimensionClaim(concepts, lower, upper) for upper in (None, lower, *_last_bound(goal))
        ]
    return next((one for one in options if one.goal is goal), None)


def _last_bound(goal: Expr) -> Sequence[Expr]:
    last = goal.args[-1] if goal.op == "and" and goal.args else goal
    return last.args[1:] if last.op == "<=" else ()


class Idea(NamedTuple):
    """Why a bound holds: a sentence about this class, and the theorem behind it."""

    sentence: str
    theorem: str  # in words
    statement: str  # as the kernel prints it
    name: str  # of the theorem


@dataclass(frozen=True, eq=False)
class Witnesses(Mapping[Labelling, Concept]):
    """A concept for each labelling, made when it is asked for and checked by the kernel then."""

    concepts: FormulaClass
    points: Sequence[Point]
    make: Callable[[Labelling], Concept]

    def __getitem__(self, labels: Labelling) -> Concept:
        if not isinstance(labels, tuple) or len(labels) != len(self.points) or {*labels} - {0, 1}:
            raise KeyError(labels)
        concept = self.make(labels)
        assert self.concepts.labelling(concept, self.points) == labels, "a witness is wrong"
        return concept

    def __iter__(self) -> Iterator[Labelling]:
        return product((0, 1), repeat=len(self.points))

    def __len__(self) -> int:
        return 1 << len(self.points)

    def __bool__(self) -> bool:
        return True
