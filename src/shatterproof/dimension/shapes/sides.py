"""A concept as an intersection of numbered sides, or as the complement of one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from ...kernel import terms
from ...kernel.classes.concepts import Concept, FormulaClass, Labelling
from ...kernel.errors import Rejected
from ...kernel.typed.expressions import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Expr,
    all_of,
    bind,
    equal,
    make,
    substitute,
    variable,
)
from ...kernel.typed.types import REAL, TRUTH, set_of
from ...kernel.typed.vocabulary import RANGE
from ...library.finite_sets.counting import size_of_any_range
from ...proofs.derivation import Derived, assumed, axiom, closed_over, discharged
from ...proofs.script import Script
from ...proofs.search.rules import specialised
from ...proofs.theorems import Theorem
from ..policy import LARGE_FOR_SIDES
from .clauses import Clause, clauses, parted
from .features import INDEX
from .findings import Example
from .setting import NotShown, Setting

Values = Mapping[Expr, object]
KEPT = variable("kept@0", set_of(REAL))  # the numbers of the points that all the sides keep
_NUMBER = variable("side@0", REAL)


def readings(setting: Setting) -> Iterator[Sides]:
    domain, varying = parted(setting)
    if len(varying) > 1 or (varying and varying[0].ends):
        yield Sides(setting, domain, varying, inside=True)
    elif varying:
        yield Sides(setting, domain, list(clauses(~varying[0].body)), inside=False)


def using(*reasons: object) -> Script:
    (steps := Script()).use(list(reasons))
    return steps


class Sides:
    """The sides are numbered from 1, clause after clause."""

    def __init__(
        self, setting: Setting, domain: Sequence[Expr], listed: Sequence[Clause], inside: bool
    ) -> None:
        self.setting, self.clauses, self.inside = setting, listed, inside
        self.x, self.count = setting.described.x, ZERO
        self.shifts: list[Expr] = []  # from a clause's index to the number of its side
        for one in listed:
            first, last = one.ends or (ONE, ONE)
            self.shifts.append(setting.tidy(make("+", self.count, ONE, make("neg", first))))
            self.count = setting.tidy(make("+", self.shifts[-1], last))
        self.domain, self.numbers = bind(self.x, all_of(domain)), RANGE(ONE, self.count)
        self.sets = [bind(self.x, one.body) for one in listed]

    def is_large(self, dimension: Expr) -> bool:
        setting = self.setting
        return setting.concepts is None or setting.whole_number(dimension) >= LARGE_FOR_SIDES

    def number(self, at: int) -> Expr:
        """Of the side that this clause gives at `INDEX`."""
        index, shift = INDEX if self.clauses[at].ends else ONE, self.shifts[at]
        return index if shift is ZERO else self.setting.tidy(make("+", index, shift))

    def _index(self, at: int, j: Expr) -> Expr:
        return j if self.shifts[at] is ZERO else make("+", j, make("neg", self.shifts[at]))

    def _gives(self, at: int, j: Expr) -> Expr:
        ends = self.clauses[at].ends
        return RANGE(*ends, self._index(at, j)) if ends else equal(j, self.number(at))

    def _placed(self, at: int, j: Expr, term: Expr) -> Expr:
        return substitute(term, {INDEX: self._index(at, j)}, {})

    def _entry(self, column: Sequence[Expr], at: int, j: Expr) -> Expr:
        return self._placed(at, j, column[at])

    def chosen(self, column: Sequence[Expr]) -> Expr:
        """The function of a side's number, from a term in `INDEX` for each clause."""
        *earlier, value = (self._entry(column, at, _NUMBER) for at in range(len(column)))
        for at in reversed(range(len(earlier))):
            value = make("if", self._gives(at, _NUMBER), earlier[at], value)
        return bind(_NUMBER, value)

    def each(
        self,
        claim: Expr,
        columns: Sequence[Sequence[Expr]],
        show: Callable[[Expr, Expr, int, Callable[[Expr], Expr]], Derived],
    ) -> Derived:
        """`claim(j, ...)` for all sides j, with the entries of the columns.

        `show` proves it for a clause. It is given the goal, the side's condition, the clause's
        place, and a function that puts the right index into a term.
        """
        j, by_logic = _NUMBER, self.setting.search.by_logic
        general, facts = [j, *(self.chosen(column)(j) for column in columns)], [self._cover]
        for at, one in enumerate(self.clauses):
            own = [j if one.ends else self.number(at), *(self._entry(x, at, j) for x in columns)]
            given = self._gives(at, j)
            lemma = show(claim(*own), given, at, partial(self._placed, at, j))
            pairs = [x for pair in zip(general, own, strict=True) for x in pair]
            facts += [discharged(lemma, [given]), axiom("congruence", claim, *pairs)]
        return closed_over(by_logic(claim(*general), *facts), [j, self.numbers(j)])

    @cached_property
    def _cover(self) -> Derived:
        somewhere = make("or", *(self._gives(at, _NUMBER) for at in range(len(self.clauses))))
        return self.setting.prove(somewhere, assumed(self.numbers(_NUMBER)))

    @property
    def names(self) -> dict[str, Expr]:
        """As the library's theorems have them."""
        return {"H": self.setting.whole, "X": self.domain, "s": TRUE if self.inside else FALSE}

    @cached_property
    def _has_sides(self) -> Derived:
        setting, x, C = self.setting, self.x, self.chosen(self.sets)
        by_logic, formulas = setting.search.by_logic, [one.formula for one in self.clauses]
        side = variable("set@0", set_of(x.type))

        def holds(goal: Expr, given: Expr, at: int, placed: Callable[[Expr], Expr]) -> Derived:
            loop = specialised(formulas[at], [placed(INDEX)])[0] if self.clauses[at].ends else []
            return by_logic(goal, assumed(formulas[at]), assumed(given), *loop)

        inside = self.each(bind(_NUMBER, bind(side, side(x))), [self.sets], holds)
        facts = [discharged(inside, formulas)]
        for at, one in enumerate(self.clauses):
            j, loop = self.number(at), [INDEX, RANGE(*one.ends, INDEX)] if one.ends else []
            others = [~self._gives(earlier, j) for earlier in range(at)]
            place = all_of([self.numbers(j), self._gives(at, j), *others])
            lemma = by_logic(
                one.body,
                assumed(inside.formula),
                *specialised(inside.formula, [j])[0],
                setting.prove(place, *map(assumed, loop[1:])),
                axiom("congruence", bind(side, side(x)), C(j), self._entry(self.sets, at, j)),
                axiom("congruence", bind(INDEX, one.body), self._index(at, j), INDEX),
            )
            facts.append(discharged(closed_over(lemma, loop), [inside.formula]))
        concept, s = setting.described.concept, self.names["s"]
        spelt = equal(concept(x), all_of([self.domain(x), equal(all_of(formulas), s)]))
        goal = setting.scope(h=concept, I=self.numbers, C=C, **self.names).read(
            "has_sides(h, X, I, C, s)", TRUTH
        )
        meaning = axiom("definition", goal)
        there = by_logic(meaning.formula.args[1].args[0](x), setting.prove(spelt), *facts)
        return by_logic(goal, meaning, closed_over(there, [x]))

    def _each_is(
        self,
        kind: str,
        sets: Sequence[Expr],
        steps: Script,
        facts: Sequence[Derived],
        names: Mapping[str, Expr],
        columns: Mapping[str, Sequence[Expr]],
        local: Sequence[Mapping[str, Expr]] = (),
    ) -> Derived:
        """In the text, C(i) is the side, and so on for the other columns."""
        columns = {"C": sets, **columns}
        entries = {name: variable(f"{name}@0", one[0].type) for name, one in columns.items()}
        constant = {name: bind(_NUMBER, entry) for name, entry in entries.items()}
        claim = self.setting.scope(**{**names, **constant}, i=_NUMBER).read(kind, TRUTH)
        for x in reversed([_NUMBER, *entries.values()]):
            claim = bind(x, claim)

        def show(goal: Expr, given: Expr, at: int, placed: Callable[[Expr], Expr]) -> Derived:
            own = {name: placed(x) for name, x in local[at].items()} if local else {}
            known = (
                [assumed(given), assumed(self.numbers(_NUMBER))] if self.clauses[at].ends else []
            )
            return self.setting.prove(goal, *known, *facts, steps=steps, **own)

        return self.each(claim, list(columns.values()), show)

    def at_most(
        self,
        bound: Expr,
        theorem: Theorem,
        kind: str,
        steps: Script,
        names: Mapping[str, Expr] = {},
        columns: Mapping[str, Sequence[Expr]] = {},
        local: Sequence[Mapping[str, Expr]] = (),
    ) -> Derived:
        """By a theorem on sides of one kind. The steps, with their `local` names, show the kind."""
        setting = self.setting
        kinds = self._each_is(kind, self.sets, steps, (), names, columns, local)
        values = {**self.names, **names, "I": self.numbers}
        values |= {name: self.chosen(column) for name, column in columns.items()}
        h = variable("set@0", set_of(self.x.type))
        claim = bind(h, self._last_hypothesis(theorem, values).args[0](h).args[-1])
        goal = claim(setting.described.concept)
        witness = specialised(~goal, [self.chosen(self.sets)])[0]
        lemma = setting.search.by_logic(goal, self._has_sides, kinds, *witness)
        few = setting.apply(theorem, setting.for_all_concepts(claim, lemma), **values)
        return self._counted(setting.at_most(bound), few, self.count)

    def at_least(
        self,
        bound: Expr,
        theorem: Theorem,
        kind: str,
        parameters: Sequence[Expr],
        free: Mapping[str, Expr],
        names: Mapping[str, Expr],
        example: Callable[[], Example],
        facts: Sequence[Derived] = (),
    ) -> Derived:
        """By a theorem that asks, for all values of the `free` variables, for sides of one kind."""
        setting, values = self.setting, {**self.names, **names}
        if setting.concepts and not _seems_right(setting.concepts, example()):
            raise NotShown("the witness does not fit the class")
        sets = [setting.at(one, parameters) for one in self.sets]
        kinds = self._each_is(kind, sets, Script(), facts, {**names, **free}, {})
        goal = self._last_hypothesis(theorem, values)
        for x in free.values():
            goal = goal.args[0](x)
        given = dict(zip(setting.described.parameters, parameters, strict=True))
        known = setting.instance(self._has_sides, given), setting.has_concept(parameters, *facts)
        concept = setting.at(setting.described.concept, parameters)
        witness = specialised(~goal, [concept, self.chosen(sets)])[0]
        lemma = closed_over(
            setting.search.by_logic(goal, kinds, *known, *witness), [*free.values()]
        )
        many = setting.apply(theorem, lemma, *facts, **values)
        return self._counted(setting.at_least(bound), many, bound)

    def _last_hypothesis(self, theorem: Theorem, values: Mapping[str, Expr]) -> Expr:
        return ~self.setting.cite(theorem, **values).formula.args[-2]

    def _counted(self, goal: Expr, lemma: Derived, last: Expr) -> Derived:
        return self.setting.prove(goal, lemma, self.setting.apply(size_of_any_range, a=ONE, b=last))

    def example(
        self, q: Expr, size: Expr, parameters: Sequence[Expr], free: Callable[[set[int]], Values]
    ) -> Example:
        """The points q(1), q(2), ...; `free` is told which of them the sides must keep."""
        setting = self.setting
        point = setting.evaluate(q)

        def concept(labels: Labelling) -> Concept:
            values = free({j for j, label in enumerate(labels, 1) if label == self.inside})
            return setting.concept([setting.evaluate(one, values) for one in parameters])

        numbers = map(terms.number, range(1, setting.whole_number(size) + 1))
        return Example([setting.point(point(j)) for j in numbers], concept)


def _seems_right(concepts: FormulaClass, example: Example) -> bool:
    """A few labellings are quicker to try than a proof is to fail."""
    numbers = range(len(example.points))
    tries = [tuple(int(j % n == k) for j in numbers) for n, k in ((1, 0), (1, 1), (2, 0), (2, 1))]
    try:
        return all(concepts.labelling(example.concept(x), example.points) == x for x in tries)
    except Rejected:
        return False


def keeping(numbers: set[int]) -> Values:
    return {KEPT: lambda j: j.value in numbers}
