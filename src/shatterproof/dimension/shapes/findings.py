"""What a shape says about a class. Nothing here is trusted: the kernel checks each proof."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ...kernel.classes.concepts import Concept, Labelling, Point
from ...kernel.typed.expressions import Expr
from ...proofs.derivation import Derived
from ...proofs.theorems import Theorem
from .setting import Setting


class Example(NamedTuple):
    """A shattered set of one class, and the way to a concept for any labelling of it."""

    points: Sequence[Point]
    concept: Callable[[Labelling], Concept]


@dataclass(frozen=True, kw_only=True)
class Finding:
    idea: str  # a clause in lower case, for people; it should hold for every size
    theorem: Theorem  # the one that a reader should be shown
    prove: Callable[[], Derived]  # it may assume the setting's hypotheses, or raise `NotShown`
    beats_search: bool = False  # if not, a bound below `policy.LARGE` is left to the search


@dataclass(frozen=True, kw_only=True)
class Upper(Finding):
    """It proves `setting.at_most(bound)`."""

    bound: Expr  # a number, or a term in the size


@dataclass(frozen=True, kw_only=True)
class Lower(Finding):
    """It proves `setting.at_least(bound)`."""

    bound: Expr
    example: Callable[[], Example]  # never asked of a family


@dataclass(frozen=True, kw_only=True)
class Infinite(Finding):
    """It proves `not finite_vc(H)`."""

    example: Callable[[int], Example]  # of so many points


class Shape(Protocol):
    def __call__(self, setting: Setting, /) -> Iterable[Finding]:
        """Nothing, if the formula does not have this shape."""
