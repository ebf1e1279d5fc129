"""The labellings of fixed points, for a class whose concepts cannot be listed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ...kernel.classes import encodings
from ...kernel.classes.concepts import Concept, FormulaClass, Labelling, Point, names_of
from ...kernel.classes.finite import tabulate
from ...kernel.errors import Inconclusive, Rejected, TooLarge
from ...kernel.terms import Term, all_of, equal, substitute, variable
from ...solving.constants import rounded
from ...solving.deadline import Deadline
from ...solving.refutations.prover import Prover
from ...solving.refutations.relaxation import Relaxation
from ...solving.smt.gateway import Smt
from ..identities import add_identities
from ..linearity import few_valued, is_linear, linear_split
from .multiple_angles import add_multiple_angles, multiples_of
from .realiser import Realiser
from .witnesses import Rationals, concept_near, gives, tidied

if TYPE_CHECKING:
    from .swarm import Swarm

_WORK = 300_000  # for Z3 on one nonlinear labelling, at effort 1
_CONFLICTS = 3000
_GENERATIONS = 20
_TIDY_UP_TO = {True: 32, False: 128}  # concepts; those of a linear problem are nearly tidy


def disproof_of(realiser: Realiser, concepts: FormulaClass, prefix: Labelling) -> object | None:
    points = realiser.points[: len(prefix)]
    split = linear_split(concepts, points_given=True) or ()
    facts = encodings.realised(concepts, encodings.membership(concepts, split), points, prefix, {})
    prover = Prover(realiser.deadline)
    prover.given(*facts)
    add_identities(prover, *facts)
    add_multiple_angles(prover, *facts)
    if (steps := prover.refute(_CONFLICTS * realiser.effort)) is not None:
        return {"split": split, "steps": steps}
    try:
        found = tabulate(concepts, realiser.points)
    except (TooLarge, Inconclusive):
        return None
    return None if any(one[: len(prefix)] == prefix for one in found) else "replay"


class SolvingRealiser(Realiser):
    """Where the formula is linear in the parameters, each labelling is one linear problem.

    Otherwise the linear relaxation rules labellings out, and suggests values for the others.
    """

    def __init__(self, concepts: FormulaClass, points: Sequence[Point], deadline: Deadline) -> None:
        super().__init__(points, deadline)
        self.concepts = concepts
        self._prefixes: set[Labelling] = set()
        self._absent: set[Labelling] = set()
        self._labels = [substitute(concepts.formula, concepts.at(point)) for point in points]
        finite = names_of(few_valued(concepts.parameters))
        self._linear = is_linear(all_of([concepts.admissible, *self._labels]), finite)
        self._relaxation = Relaxation()
        self._relaxed = self._solver(self._labels, relax=not self._linear)
        irrational = any(x.op != "number" for point in points for x in point)
        self._algebraic = irrational or bool(multiples_of(self._relaxation.logic, self._labels))
        self._bred = 0

    def occurs(self, prefix: Labelling) -> bool | None:
        if prefix in self._prefixes:
            return True
        if prefix in self._absent or self._relaxed.check(prefix, self._work) is False:
            self._absent.add(prefix)
            return False
        for values in self._attempts(prefix):
            if self._learn(values, prefix):
                return True
        # The relaxation does not know that sqrt(2)^2 is 2, nor the angle sums. The prover does.
        if self._algebraic and prefix not in self._absent and self.disproof(prefix) is not None:
            self._absent.add(prefix)
        return False if prefix in self._absent else None

    def inherit(self, other: Realiser) -> None:
        """Half the labellings come free from a set that lacks only the last point."""
        if other.points == self.points[:-1] and isinstance(other, SolvingRealiser):
            self._absent |= other._absent
            for labelling, concept in other.realised.items():
                self.deadline.check()
                with suppress(Rejected):
                    last = self.concepts.labelling(concept, self.points[-1:])
                    self._record(labelling + last, concept)

    def disproof(self, prefix: Labelling) -> object | None:
        return disproof_of(self, self.concepts, prefix)

    def witnesses(self) -> dict[Labelling, Concept]:
        if len(self.realised) <= _TIDY_UP_TO[self._linear]:
            for labelling, concept in self.realised.items():
                self.realised[labelling] = tidied(self.concepts, concept, self.points, labelling)
        return super().witnesses()

    @property
    def _work(self) -> int:
        return 0 if self._linear else _WORK * self.effort

    def _solver(self, labels: list[Term], relax: bool, nonlinear: bool = False) -> "_Labeller":
        solver = Smt(self.deadline, self.concepts.parameters, nonlinear)
        admissible = self.concepts.admissible
        if relax:
            admissible, labels = self._relaxation(admissible), list(map(self._relaxation, labels))
            solver.add(*self._relaxation.squares)
        solver.add(admissible)
        return _Labeller(solver, labels, self.concepts.parameter_names)

    @cached_property
    def _exact(self) -> "_Labeller":
        return self._solver(self._labels, relax=False, nonlinear=True)

    @cached_property
    def _approximate(self) -> "_Labeller":
        """The relaxation at rational points close to the true ones."""
        at = [self.concepts.at(tuple(map(rounded, point))) for point in self.points]
        labels = [substitute(self.concepts.formula, place) for place in at]
        return self._relaxed if labels == self._labels else self._solver(labels, relax=True)

    @cached_property
    def _swarm(self) -> "Swarm":
        from .swarm import Swarm

        swarm = Swarm(self.concepts, self.points)
        self.hints = swarm.hints() | self.hints
        return swarm

    def _attempts(self, prefix: Labelling) -> Iterator[Rationals]:
        """Values that may give the labelling, the cheapest first."""
        if self._linear:
            yield from self._relaxed.model()
            return
        if self._approximate is not self._relaxed:
            self._approximate.check(prefix, self._work)
        suggested = self._approximate.model()
        yield from suggested
        swarm = self._swarm
        yield from self._hinted(prefix)
        if self._exact.solver.exact:
            for values in suggested:
                # A radius occurs only squared, so the relaxation says nothing about it.
                linear = all_of(self._approximate.labels).variables
                pairs = zip(self.concepts.parameter_names, values, strict=True)
                kept = [equal(variable(name), value) for name, value in pairs if name in linear]
                if 0 < len(kept) < len(values) and self._exact.check(prefix, self._work, kept):
                    yield from self._exact.model()
            if self._exact.check(prefix, self._work) is False:
                self._absent.add(prefix)
                return
            yield from self._exact.model()
        while self._bred < _GENERATIONS * self.effort:
            self.deadline.check()
            self._bred += 1
            swarm.breed()
            self.hints = swarm.hints(eldest=False) | self.hints
            yield from self._hinted(prefix)

    def _hinted(self, prefix: Labelling) -> Iterator[Rationals]:
        full = len(prefix) == len(self.points)
        for key in (
            [prefix] if full else [key for key in self.hints if key[: len(prefix)] == prefix]
        ):
            if key in self.hints:
                yield self.hints.pop(key)

    def _learn(self, values: Rationals, prefix: Labelling) -> bool:
        try:
            concept, labelling = concept_near(self.concepts, values), prefix
            if not (self._linear and self._relaxed.solver.exact) and not gives(
                self.concepts, concept, self.points, prefix
            ):
                return False
            if len(prefix) < len(self.points):
                labelling += self.concepts.labelling(concept, self.points[len(prefix) :])
        except Rejected:
            return False
        self._record(labelling, concept)
        return True

    def _record(self, labelling: Labelling, concept: Concept) -> None:
        self.realised.setdefault(labelling, concept)
        self._prefixes.update(labelling[:length] for length in range(len(labelling) + 1))


class _Labeller:
    """A solver, and what it takes for each point's label."""

    def __init__(self, solver: Smt, labels: list[Term], names: Sequence[str]) -> None:
        self.solver, self.labels, self._names = solver, labels, names
        self._signed = [(~label, label) for label in labels]
        self._answer: bool | None = None

    def check(self, prefix: Labelling, work: int, also: Sequence[Term] = ()) -> bool | None:
        signed = [pair[bit] for pair, bit in zip(self._signed, prefix, strict=False)]
        self._answer = self.solver.check([*signed, *also], work)
        return self._answer

    def model(self) -> list[list[Fraction]]:
        """The parameters that the last check found, if it found any."""
        return [self.solver.values(self._names)] if self._answer else []
