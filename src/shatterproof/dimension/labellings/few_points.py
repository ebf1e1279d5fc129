"""The labellings of a few rational points, for a formula that is linear in real parameters.

Such a problem is solved in less time than Z3 takes to start, and a class's answers are thousands.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from ...kernel.classes.concepts import FormulaClass, Labelling, Point
from ...kernel.errors import Rejected
from ...kernel.reasoning.logic import TRUE, Logic
from ...kernel.terms import Number, Term, bits, number, subterms
from ...solving.deadline import Deadline
from .elimination import Exhausted, Inequality, System, whole
from .realiser import Realiser
from .solving import SolvingRealiser, disproof_of

_MOST_POINTS = 6
_MOST_BITS = 128  # of a coordinate
_MOST_PARTS = 200  # of the formula
_WORK = 20_000  # inequalities for all the labellings, after which Z3 takes over


class _Summand(NamedTuple):
    coefficient: int
    coordinates: tuple[int, ...]  # its factors, by their places in the point
    unknown: int  # the place of its parameter from 1, or 0 if it has none


class _Comparison(NamedTuple):
    summands: tuple[_Summand, ...]
    strict: bool


class _Joined(NamedTuple):
    every: bool  # and, as against or
    parts: tuple["_Form", ...]


# A formula without negations. Writing a point in turns its comparisons into inequalities.
_Form: TypeAlias = _Joined | _Comparison | Inequality


class _NotLinear(Exception):
    pass


@lru_cache(maxsize=256)
def _forms(concepts: FormulaClass) -> tuple[_Form, ...] | None:
    """That the parameters are admissible, that a point is outside, and that it is inside."""
    logic = Logic()
    parameters, coordinates = concepts.parameter_names, concepts.coordinate_names

    def summand(monomial: Sequence[int], coefficient: Number) -> _Summand:
        factors = [logic.meaning[x] for x in monomial]
        unknowns = [parameters.index(x.name) + 1 for x in factors if x.name in parameters]
        if len(unknowns) > 1 or any(x.op != "variable" for x in factors):
            raise _NotLinear
        places = [coordinates.index(x.name) for x in factors if x.name in coordinates]
        return _Summand(int(coefficient), tuple(places), sum(unknowns))

    def form(literal: int) -> _Form:
        sign = 1 if literal > 0 else -1
        if (p := logic.positive.get(abs(literal))) is not None:
            return _Comparison(tuple(summand(m, sign * c) for m, c in p.items()), literal > 0)
        if abs(literal) != TRUE and abs(literal) not in logic.conjuncts:
            raise _NotLinear
        parts = logic.conjuncts.get(abs(literal), ())
        return _Joined(literal > 0, tuple(form(sign * part) for part in parts))

    formulas = concepts.admissible, ~concepts.formula, concepts.formula
    # Written without negations, each xor doubles what is inside it.
    if sum(x.size << _branchings(x) for x in formulas[::2]) <= _MOST_PARTS:
        with suppress(_NotLinear, Rejected):
            return tuple(form(logic.literal(one)) for one in formulas)
    return None


def _branchings(formula: Term) -> int:
    return sum(part.op in ("xor", "if") for part in subterms(formula))


def _at(form: _Form, point: Sequence[Number], unknowns: int) -> _Form:
    if isinstance(form, _Joined):
        return _Joined(form.every, tuple([_at(part, point, unknowns) for part in form.parts]))
    assert isinstance(form, _Comparison)
    row: list[Number] = [0] * (unknowns + 1)
    for coefficient, places, unknown in form.summands:
        row[unknown] += math.prod([point[at] for at in places], start=coefficient)
    return Inequality(tuple(whole(row)), form.strict)


def _holds(form: _Form, values: list[int]) -> bool:
    if isinstance(form, Inequality):
        return form.holds(values)
    assert isinstance(form, _Joined)
    return (all if form.every else any)(_holds(part, values) for part in form.parts)


def _satisfy(system: System, forms: list[_Form]) -> bool:
    """Adds what is certain, and then tries the cases of the first choice."""
    choices: list[_Joined] = []
    for form in forms:  # which grows meanwhile
        if isinstance(form, Inequality):
            if not system.add(form):
                return False
        elif isinstance(form, _Joined) and form.every:
            forms += form.parts
        elif isinstance(form, _Joined):
            choices.append(form)
    if not choices:
        return True
    length = len(system)
    for case in choices[0].parts:
        if _satisfy(system, [case, *choices[1:]]):
            return True
        system.undo(length)
    return False


def few_points_realiser(
    concepts: FormulaClass, points: Sequence[Point], deadline: Deadline
) -> Realiser | None:
    rational = all(
        x.op == "number" and bits(x.value) <= _MOST_BITS for point in points for x in point
    )
    forms = _forms(concepts) if rational and len(points) <= _MOST_POINTS else None
    return _EliminatingRealiser(concepts, forms, points, deadline) if forms else None


class _EliminatingRealiser(Realiser):
    def __init__(
        self,
        concepts: FormulaClass,
        forms: Sequence[_Form],
        points: Sequence[Point],
        deadline: Deadline,
    ) -> None:
        super().__init__(points, deadline)
        self.concepts, unknowns = concepts, len(concepts.parameter_names)
        self._system = System(unknowns, _WORK)
        self._admissible = _at(forms[0], (), unknowns)
        self._labels = [
            [_at(form, [x.value for x in point], unknowns) for form in forms[1:]]
            for point in points
        ]
        self._prefixes: set[Labelling] = set()

    def occurs(self, prefix: Labelling) -> bool | None:
        if prefix in self._prefixes:
            return True
        self.deadline.check()
        labels = [pair[bit] for pair, bit in zip(self._labels, prefix, strict=False)]
        self._system.undo(0)
        try:
            # The shorter prefixes are known to occur, so the last point is the likeliest to fail.
            if not _satisfy(self._system, [self._admissible, *reversed(labels)]):
                return False
        except Exhausted:
            answer = self._solver.occurs(prefix)
            self.realised = self._solver.realised | self.realised
            return answer
        values = self._system.solution()
        scaled = whole([1, *values])
        rest = [int(_holds(inside, scaled)) for _, inside in self._labels[len(prefix) :]]
        labelling = (*prefix, *rest)
        self.realised[labelling] = tuple(map(number, values))
        self._prefixes.update(labelling[:length] for length in range(len(labelling) + 1))
        return True

    def disproof(self, prefix: Labelling) -> object | None:
        return disproof_of(self, self.concepts, prefix)

    @cached_property
    def _solver(self) -> SolvingRealiser:
        return SolvingRealiser(self.concepts, self.points, self.deadline)
