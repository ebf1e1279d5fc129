"""The list of shapes, and the way from their bounds to a certificate."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from ...kernel.errors import TooLarge
from ...kernel.typed.definedness import conditions
from ...kernel.typed.expressions import Expr, all_of, implies, number
from ...kernel.typed.printing import Printer
from ...kernel.typed.theorems import General
from ...library.geometry.linear import dimension_is_between
from ...proofs.blocks import StepError
from ...proofs.derivation import Derived, Tables, discharged, instance, sections, write
from ...proofs.search.step import Means
from ...results.by_theorem import DimensionClaim, Idea
from ...results.certificate import Certificate, certify
from .boxes import boxes
from .findings import Finding, Infinite, Lower, Shape, Upper
from .intervals import intervals
from .leaves import leaves
from .linear import linear
from .parity import parity
from .polygons import polygons
from .setting import NotShown, Setting
from .waves import waves

SHAPES: Sequence[Shape] = (linear, parity, boxes, intervals, polygons, waves, leaves)

F = TypeVar("F", bound=Finding)


class Settled(NamedTuple):
    """A dimension that the shapes alone have shown. The bound is None if it is infinite."""

    bound: Expr | None
    lemma: Derived
    below: Lower | Infinite
    above: Upper | None


def findings(setting: Setting) -> list[Finding]:
    try:
        return [one for shape in SHAPES for one in shape(setting)]
    except TooLarge:
        return []


def first_proved(options: Iterable[F]) -> tuple[F, Derived] | None:
    for finding in options:
        try:
            return finding, finding.prove()
        except (NotShown, StepError, TooLarge):
            continue
    return None


def settled(setting: Setting, found: Sequence[Finding]) -> Settled | None:
    if endless := first_proved(one for one in found if isinstance(one, Infinite)):
        return Settled(None, endless[1], endless[0], None)
    lowers = [one for one in found if isinstance(one, Lower)]
    for upper in (one for one in found if isinstance(one, Upper)):
        equal = [one for one in lowers if not setting.forms.difference(one.bound, upper.bound)]
        if (below := first_proved(equal)) and (above := first_proved([upper])):
            both = between(setting, below[0].bound, upper.bound, below[1], above[1])
            return Settled(upper.bound, both, below[0], upper)
    return None


def between(setting: Setting, lower: Expr, upper: Expr, *facts: Derived) -> Derived:
    """The dimension is finite and between the bounds, given `at_least` and `at_most`."""
    return setting.apply(dimension_is_between, *facts, H=setting.whole, m=lower, n=upper)


def certified(
    setting: Setting, lower: Expr | None, upper: Expr | None, *facts: Derived
) -> Certificate[General]:
    """Of `Claim(H, lower, upper)`, which follows from the facts: for all sizes, or for a member."""
    described, search, hypotheses = setting.described, setting.search, setting.hypotheses
    known = [discharged(one, hypotheses) for one in facts]
    if described.size is not None and described.value is not None:
        known = [instance(one, {described.size: number(described.value)}, {}) for one in known]
        hypotheses = ()
    claim = DimensionClaim(described.sized(setting.whole), lower, upper)
    statement = implies(hypotheses, claim.goal)
    needs, lemmas = conditions(statement), list[Derived]()
    for goal in (statement, implies(hypotheses, claim.in_full), *needs):
        if not (lemma := search.prove(goal, Means(cited=tuple(known)))):
            raise NotShown(Printer(goal).show(goal))
        lemmas.append(lemma)
    tables = Tables()
    stated = {"hypotheses": tables.encode(hypotheses), "goal": tables.encode(claim.goal)}
    stated["names"] = {}
    proof = sections(write(*lemmas[:2], search.by_logic(all_of(needs), *lemmas[2:])))
    return certify("general", {"expressions": tables.expressions, **stated}, proof, General)


def told(finding: Finding | None) -> Idea | None:
    if finding is None:
        return None
    _, hypotheses, goal = finding.theorem.statement
    words = " ".join((finding.theorem.steps.__doc__ or "").split())
    statement = Printer(*hypotheses, goal).claim(hypotheses, goal)
    return Idea(finding.idea, words, statement, finding.theorem.name)
