"""One step of a proof: a goal from the facts at hand, by each method in turn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from math import inf
from typing import Protocol

from ...analysis.tactics.automatic import Tactics
from ...kernel.errors import TooLarge
from ...kernel.typed import types
from ...kernel.typed.expressions import Definition, Expr, defined, implies, variable
from ...kernel.typed.types import TRUTH, Type, sides
from ...solving.deadline import Deadline
from ..derivation import Derived, assumed, closed_over, discharged, implication
from . import linear
from .ground import Ground, certified, consequence, substitutions
from .instances import Candidate, Instances
from .normal_forms import NormalForms
from .numbers import analytic_lemma
from .rules import InferenceRule, Item, item

# For each effort, the instances that each round may add.
ROUNDS = ((40, 60, 80), (60, 80, 120, 160, 200, 200, 200, 200))
MAX_SUBSTITUTIONS = 60
MAX_ITEMS = 2_500
FEW_PRODUCTS = 40  # with more, Z3 may take seconds and heed no limit
MAX_NESTING = 4  # of sums and expectations


class Background(Protocol):
    """What every step may use without citing it."""

    @property
    def words(self) -> Mapping[str, Expr]: ...

    def routine(self, words: Set[str]) -> Sequence[InferenceRule]: ...

    def unfolds(self, definition: Definition) -> bool: ...

    def look_up(self, statement: tuple[str, str], values: Mapping[str, Expr]) -> Derived | None: ...


@dataclass(frozen=True)
class Means:
    """What a step may use."""

    facts: tuple[Derived, ...] = ()  # in the order in which they became known
    cited: tuple[Derived, ...] = ()
    rules: tuple[InferenceRule, ...] = ()
    unfold: tuple[Definition, ...] = ()
    hints: tuple[Expr, ...] = ()  # values to try for quantified variables

    def knowing(self, *facts: Derived) -> Means:
        return replace(self, facts=(*self.facts, *facts))

    def citing(self, *facts: Derived) -> Means:
        return replace(self, cited=(*self.cited, *facts))


class StepSearch:
    def __init__(self, background: Background, deadline: Deadline) -> None:
        self.background, self.tactics = background, Tactics(deadline)
        self._names = count(1)

    def fresh(self, type: Type) -> Expr:
        return variable(f"v@{next(self._names)}", type)

    def prove(self, goal: Expr, means: Means, most_effort: int = len(ROUNDS) - 1) -> Derived | None:
        attempts = (self.attempt(goal, means, effort) for effort in range(most_effort + 1))
        return next(filter(None, attempts), None)

    def by_logic(self, goal: Expr, *premises: Derived) -> Derived:
        """For a goal that plainly follows."""
        lemma = consequence(goal, premises, self.tactics)
        assert lemma is not None, "proved steps do not join"
        return lemma

    def attempt(self, goal: Expr, means: Means, effort: int, nesting: int = 0) -> Derived | None:
        if known := next((x for x in (*means.cited, *means.facts) if x.formula is goal), None):
            return known
        inner, xs, context = goal, list[Expr](), list[Expr]()
        while inner.op == "all" or (inner.op == "or" and len(inner.args) > 1):
            if inner.op == "all":
                xs.append(self.fresh(sides(inner.args[0].type)[0]))
                inner = inner.args[0](xs[-1])
            else:
                hypotheses, inner = implication(inner)
                context += hypotheses
        if inner is not goal:
            given = map(assumed, context)
            lemma = self.attempt(inner, means.citing(*given), effort, nesting)
            return lemma and _closed(lemma, goal, xs)
        try:
            return next(filter(None, self._attempts(goal, means, effort, nesting)), None)
        except TooLarge:
            return None

    def glance(self, goal: Expr, means: Means) -> Derived | None:
        """By a few instances alone, which fails quickly."""
        with suppress(TooLarge):
            return next(filter(None, _Saturation(self, goal, means).rounds(0, FEW_PRODUCTS)), None)
        return None

    def _attempts(
        self, goal: Expr, means: Means, effort: int, nesting: int
    ) -> Iterator[Derived | None]:
        state = _Saturation(self, goal, means)
        yield from state.rounds(effort)
        if halves := goal.args if goal.op == "and" else linear.both_signs(goal):
            parts: list[Derived] = []
            for part in halves:
                if not (lemma := self.attempt(part, means.citing(*parts), effort, nesting)):
                    break
                parts.append(lemma)
            else:
                yield self.by_logic(goal, *parts)
            if goal.op == "and":
                return
        for relation in linear.relations(goal, state.forms)[:2] if nesting < MAX_NESTING else ():
            x = self.fresh(sides(linear.operands(relation.first)[1].type)[0])
            inside, there = self.at_point(relation, x)
            if lemma := self.attempt(there, means.citing(assumed(inside)), effort, nesting + 1):
                yield self.from_points(goal, relation, x, lemma, means)
        yield state.by_analysis(effort)

    def at_point(self, relation: linear.Relation, x: Expr) -> tuple[Expr, Expr]:
        def support(law: Expr) -> Expr:
            word = self.background.words["support"].label
            return defined(word, types.function(law.type, x.type, TRUTH))(law)

        return relation.at(x, support)

    def from_points(
        self, goal: Expr, relation: linear.Relation, x: Expr, there: Derived, means: Means
    ) -> Derived | None:
        """The goal, given the relation at x."""
        lemmas = relation.lemmas(x, self.background.look_up)
        if lemmas is None:
            return None
        # The last lemma asks for the same at each point, in other words.
        inside, wanted = self.at_point(relation, x)[0], ~lemmas[-1].formula.args[-2]
        everywhere = closed_over(self.by_logic(wanted.args[0](x).args[-1], there), [x, inside])
        quiet = replace(means, cited=(*lemmas, everywhere), facts=(*means.facts, *means.cited))
        state = _Saturation(self, goal, quiet, expand=False)
        for round, most in enumerate(ROUNDS[-1][:4], 1):
            if lemma := state.closed(nonlinear=round > 1):
                return lemma
            state.grow(round, most)
        return None


def _closed(lemma: Derived, goal: Expr, xs: list[Expr]) -> Derived:
    """The goal, from what is inside its quantifiers and implications at these variables."""
    if goal.op == "all":
        return closed_over(_closed(lemma, goal.args[0](xs[0]), xs[1:]), xs[:1])
    hypotheses, conclusion = implication(goal)
    return discharged(_closed(lemma, conclusion, xs), hypotheses) if hypotheses else lemma


class _Saturation:
    def __init__(self, search: StepSearch, goal: Expr, means: Means, expand: bool = True) -> None:
        self.search, self.goal, self.expand = search, goal, expand
        self.forms = NormalForms()
        self.ground = Ground(search.tactics.deadline, self.forms)
        self.known = known = Instances(
            search.background.routine,
            lambda word: word in means.unfold or search.background.unfolds(word),
            means.hints,
            search.tactics.deadline,
        )
        known.rules = dict.fromkeys(means.rules, 0)
        known.scan(goal, False, 0)
        known.offer_bounds(goal)
        for hint in means.hints:
            known.note(hint, 0)
        for lemma in means.cited:
            known.add(item(lemma), 0)
        for distance, lemma in enumerate(reversed(means.facts)):
            known.add(item(lemma), 1 + (distance > 5 and lemma.entry[0] != "assumption"))
            known.offer_constants(lemma.formula)
        known.settle(1, ROUNDS[0][0])
        self._substituted, self._most_products = False, inf
        self._tried: set[tuple[int, bool]] = set()

    def rounds(self, effort: int, most_products: float = inf) -> Iterator[Derived | None]:
        self._most_products = most_products
        for round, most in enumerate(ROUNDS[effort], 1):
            if round > 1 or not effort:  # a lesser effort has seen the first
                yield self.closed(nonlinear=round in (1, 4))
            if not self.grow(round, most):
                break
        yield self.closed(nonlinear=True)

    def grow(self, round: int, most: int) -> bool:
        more = self._expansions() if self.expand else ()
        return len(self.known.items) < MAX_ITEMS and self.known.grow(round + 1, most, more)

    def _expansions(self) -> Iterator[Candidate]:
        for atom, age in list(self.known.ages.items()):
            if age <= 1 and not atom.loose and linear.operands(atom):
                yield Candidate(age + 2, 0, ("expansion", atom), partial(self._expand, atom))

    def _expand(self, atom: Expr, age: int) -> None:
        if not (found := linear.expansion(atom, self.forms)):
            return
        (formula, relation), search, space = found, self.search, linear.operands(atom)[0]
        x = search.fresh(sides(space.type)[0])
        if (needed := relation.lemmas(x, search.background.look_up)) is None:
            return
        guard = ~needed[0].formula.args[0]  # the set is finite, or the law is one

        def lemmas() -> list[Derived] | None:
            there = search.by_logic(search.at_point(relation, x)[1])
            lemma = search.from_points(formula, relation, x, there, Means((assumed(guard),)))
            return None if lemma is None else [discharged(lemma, [guard])]

        self.known.add(Item(implies([guard], formula), lemmas), age - 1)

    def closed(self, nonlinear: bool) -> Derived | None:
        lemma = self._closed(products=False)
        if nonlinear and not lemma:
            if not self._substituted:  # once, since each brings new products
                for one in islice(substitutions(self.ground.encoding), MAX_SUBSTITUTIONS):
                    self.known.items.setdefault(one.formula, item(one))
                    self._substituted = True
            lemma = self._closed(products=False) or self._closed(products=True)
        return lemma

    def _closed(self, products: bool) -> Derived | None:
        items = self.known.items
        too_many = products and len(self.ground.encoding.monomials) > self._most_products
        if too_many or (len(items), products) in self._tried:
            return None
        self._tried.add((len(items), products))
        if (core := self.ground.core([~self.goal, *items], products)) is None:
            return None
        found = [items[formula].lemmas() for formula in core if formula in items]
        lemmas = [lemma for some in found for lemma in some or ()]
        return certified(self.goal, lemmas, self.forms, self.search.tactics, products)

    def by_analysis(self, effort: int) -> Derived | None:
        formulas = list(self.known.items)
        lemma = analytic_lemma(self.goal, self.ground, formulas, self.search.tactics, effort)
        if lemma is None:
            return None
        self.known.items[lemma.formula] = item(lemma)
        return self.closed(nonlinear=False)
