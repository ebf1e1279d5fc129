"""Checking a script: each step changes the goal, or adds to what is known."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..kernel.typed.axioms import exception
from ..kernel.typed.expressions import (
    ONE,
    ZERO,
    Expr,
    all_of,
    bind,
    every,
    implies,
    make,
    some,
    spine,
    substitute,
)
from ..kernel.typed.types import REAL, TRUTH, Type, sides
from ..kernel.typed.vocabulary import adjoined, empty, natural
from ..language.general.statements import Scope
from ..results.base import WrittenTerm
from ..results.errors import InputError
from .citations import ShownFact, citing, fact_at
from .derivation import Derived, assumed, axiom, closed_over, discharged, implication
from .failures import Failure, shown
from .script import Script
from .search import linear
from .search.normal_forms import NormalForms
from .search.rules import specialised
from .search.step import ROUNDS, Means, StepSearch
from .theorems import Library, Word
from .uncited import by_theorems


class StepError(InputError):
    """An error that already names its step."""


@dataclass
class Checking:
    """What all the parts of one proof share. After a failure it goes on, to find the others."""

    search: StepSearch
    failures: list[Failure] = field(default_factory=list)
    steps: dict[Script, ShownFact] = field(default_factory=dict)
    place: str = ""  # of the search that is running
    most_effort: int = len(ROUNDS) - 1
    library: Library | None = None  # to look through where a step cites too little


@dataclass
class ProofBlock:
    checking: Checking
    scope: Scope
    means: Means
    goal: Expr
    within: str = ""
    hypothesis: ShownFact | None = None  # of the nearest induction
    _count: int = 0
    _result: Derived | None = None
    _closers: list[Callable[[Derived], Derived]] = field(default_factory=list)

    def run(self, script: Script) -> Derived:
        try:
            self.use(script._by)
            for self._count, step in enumerate(script._steps, 1):
                getattr(self, step.kind)(*step.arguments)
        except InputError as error:
            if isinstance(error, StepError):
                raise
            problem = (
                f"in {self._place(f'step {self._count}' if self._count else '')}, {error.problem}"
            )
            raise StepError(problem, error.text, error.span, error.advice) from None
        last = "the conclusion" if script._steps or not self.within else ""
        lemma = self._result or self.prove(self.goal, last)
        for closer in reversed(self._closers):
            lemma = closer(lemma)
        return lemma

    def _place(self, name: str) -> str:
        return " of ".join(filter(None, [name, self.within]))

    def prove(self, goal: Expr, name: str, *cited: Derived) -> Derived:
        self.checking.place = place = self._place(name)
        means = self.means.citing(*cited)
        search, library = self.checking.search, self.checking.library
        for effort in range(self.checking.most_effort + 1):
            lemma = search.attempt(goal, means, effort)
            if not lemma and library:
                lemma = next(filter(None, by_theorems(goal, means, library, search, effort)), None)
            if lemma:
                return lemma
        return self._failed(goal, place, means)

    def _failed(self, goal: Expr, place: str, means: Means) -> Derived:
        facts = dict.fromkeys(x.formula for x in (*means.facts, *means.cited))
        self.checking.failures.append(Failure(place, goal, list(facts), self.scope))
        return Derived(goal, ["unproved"])

    def _inner(
        self, name: str, goal: Expr, context: Sequence[Expr], scope: Scope | None = None
    ) -> ProofBlock:
        means = self.means.knowing(*[assumed(x) for x in context if x.op != "variable"])
        return ProofBlock(
            self.checking, scope or self.scope, means, goal, self._place(name), self.hypothesis
        )

    def _know(self, *lemmas: Derived) -> None:
        self.means = self.means.knowing(*lemmas)

    def _by_logic(self, goal: Expr, *premises: Derived) -> Derived:
        return self.checking.search.by_logic(goal, *premises)

    def _named(self, name: str, type: Type) -> Expr:
        if not name:
            return self.checking.search.fresh(type)
        self.scope = self.scope.declaring(name, type)
        return self.scope.names[name]

    def use(self, reasons: Sequence[object]) -> None:
        for reason in reasons:
            self.means = citing(
                self.means, reason, self.scope, self.checking.steps, self.checking.search
            )

    def let(self, head: str, body: str) -> None:
        name, _, meaning = self.scope.function(head, body)
        self.scope = self.scope.declaring(name, meaning.type).naming({name: meaning})

    def have(self, script: Script, claim: str, given: str) -> None:
        scope, context = self.scope.given(given)
        inner = self._inner(f"step {self._count}", scope.read(claim, TRUTH), context, scope)
        self._know(lemma := closed_over(inner.run(script), context))
        self.checking.steps[script] = ShownFact(lemma, [x for x in context if x.op == "variable"])

    def chain(self, texts: Sequence[str], scripts: Sequence[Script]) -> None:
        links = self.scope.links(" ".join(texts))
        first = len(links) - len(scripts) + 1  # so many links are in the first text
        if first < 0 or (first and len(self.scope.links(texts[0])) != first):
            raise InputError("each later text of a chain is one link", advice='write "<= B"')
        for at, (link, script) in enumerate(
            zip(links, [scripts[0]] * first + list(scripts[1:]), strict=True), 1
        ):
            self._know(self._inner(f"link {at} of step {self._count}", link, []).run(script))

    def unfold(self, word: object) -> None:
        goal, head = self.goal, spine(self.goal)[0]
        if not isinstance(word, Word) or head.label != word.expr.label:
            raise InputError(f"the goal is not of that word: {shown(self.scope, goal)[0]}")
        meaning = axiom("definition", goal)
        self.goal = meaning.formula.args[1]
        self._closers.append(lambda lemma: self._by_logic(goal, lemma, meaning))

    def fix(self, names: Sequence[str]) -> None:
        for name in names:
            if self.goal.op != "all":
                raise InputError(
                    f"the goal has no variable to call {name}: {shown(self.scope, self.goal)[0]}"
                )
            x = self._named(name, sides(self.goal.args[0].type)[0])
            guards, self.goal = implication(self.goal.args[0](x))
            self._suppose([x, *guards])

    def _suppose(self, context: Sequence[Expr]) -> None:
        self._know(*[assumed(x) for x in context if x.op != "variable"])
        self._closers.append(lambda lemma: closed_over(lemma, context))

    def assume(self, text: str) -> None:
        hypotheses, outer = self.scope.each(text, TRUTH), replace(self)
        guards, rest = implication(self.goal)
        stated = [part for x in guards for part in (x.args if x.op == "and" else [x])]
        if guards and all(x in guards or x in stated for x in hypotheses):
            self.goal = rest
            self._suppose(guards)
            return
        self._closers.append(
            lambda lemma: outer.prove(outer.goal, "the case that is not assumed", lemma)
        )
        self._suppose(hypotheses)

    def witness(self, texts: Sequence[str]) -> None:
        goal, values, denial = self.goal, list[Expr](), ~self.goal
        needs: list[Expr] = []
        for text in texts:
            if denial.op != "all":
                raise InputError(
                    f"the goal asks for no value such as {text}: {shown(self.scope, goal)[0]}"
                )
            values.append(self.scope.read(text, sides(denial.args[0].type)[0]))
            guards, denial = implication(denial.args[0](values[-1]))
            needs += guards
        known = [
            self.prove(need, f"the condition on the value in step {self._count}") for need in needs
        ]
        self._know(*known)
        self.goal, axioms = ~denial, specialised(~goal, values)[0]
        self._closers.append(lambda lemma: self._by_logic(goal, lemma, *known, *axioms))

    def obtain(self, script: Script, text: str) -> None:
        scope, context = self.scope.given(text)
        xs, facts = ([x for x in context if (x.op == "variable") == kind] for kind in (True, False))
        if not xs:
            raise InputError("obtain needs a name that is new", advice="write x in Points")
        claims = [all_of(facts)]
        for x in reversed(xs):
            claims.append(some(x, claims[-1]))
        inner = self._inner(f"step {self._count}", claims[-1], [])
        named = [x.args[1] for x in facts if x.op == "==" and [x.args[0]] == xs]
        values = [x for x in named if xs[0].variables.isdisjoint(x.variables)]  # in `c == b - a`
        inner.means = replace(inner.means, hints=(*inner.means.hints, *values))
        exists = inner.run(script)

        def close(lemma: Derived) -> Derived:
            lemma = self._by_logic(lemma.formula, discharged(lemma, facts), assumed(claims[0]))
            for x, claim, outer in zip(
                reversed(xs), claims, [*map(assumed, claims[1:-1]), exists], strict=False
            ):
                each, denial = closed_over(lemma, [x, claim]), bind(x, ~claim)
                there = axiom("specialisation", each.formula.args[0], exception(denial))
                lemma = self._by_logic(
                    lemma.formula, each, there, axiom("exception", denial), outer
                )
            return lemma

        self.scope = scope
        self._know(*map(assumed, facts))
        self._closers.append(close)

    def cases(self, texts: Sequence[str], scripts: Sequence[Script]) -> None:
        conditions = [self.scope.each(text, TRUTH) for text in texts]
        lemmas = [self.prove(make("or", *map(all_of, conditions)), "the list of cases")]
        for text, condition, script in zip(texts, conditions, scripts, strict=True):
            lemmas.append(
                discharged(self._inner(f"case {text}", self.goal, condition).run(script), condition)
            )
        self._result = self._by_logic(self.goal, *lemmas)

    def induction(
        self, name: str, adding: str, others: Sequence[str], base: Script, step: Script
    ) -> None:
        v, *xs = map(self._variable, [name, *others])
        if v.type != REAL and sides(v.type)[1:] != (TRUTH,):
            raise InputError(f"{name} is neither a number nor a set")
        guard = natural(v) if v.type == REAL else make("finite", v)
        premises = [self.prove(guard, f"that {shown(self.scope, guard)[0]}, for the induction")]
        names = {(x.label, x.type) for x in (v, *xs)}

        def stays(lemma: Derived) -> bool:
            return all(names.isdisjoint(x.variables) for x in (lemma.formula, *lemma.assumptions))

        moved = [x for x in self.means.facts if x.entry[0] == "assumption" and not stays(x)]
        moved = [x for x in moved if x.formula is not guard]
        claim = implies([x.formula for x in moved], self.goal)
        for x in reversed(xs):
            claim = every(x, claim)
        self.means = replace(
            self.means,
            facts=tuple(filter(stays, self.means.facts)),
            cited=tuple(x for x in self.means.cited if not x.assumptions or stays(x)),
        )

        def case(
            name: str, script: Script, value: Expr, context: list[Expr], scope: Scope
        ) -> Derived:
            *given, goal = (
                substitute(x, {v: value}, {}) for x in (*[x.formula for x in moved], self.goal)
            )
            inner = self._inner(name, goal, [*context, *given], scope)
            inner.hypothesis = ShownFact(assumed(claim), xs) if context else self.hypothesis
            return closed_over(closed_over(inner.run(script), [*xs, *given]), context)

        start = ZERO if v.type == REAL else empty(sides(v.type)[0])
        at_start = {name: substitute(x, {v: start}, {}) for name, x in self.scope.names.items()}
        premises.append(case("the base", base, start, [], self.scope.naming(at_start)))
        context, following = [v, guard, claim], make("+", v, ONE) if v.type == REAL else v
        if v.type != REAL:
            x = self._named(adding, sides(v.type)[0])
            context, following = [*context, x, ~v(x)], adjoined(v, x)
        premises.append(case("the induction step", step, following, context, self.scope))
        premises.append(
            axiom("induction" if v.type == REAL else "finite-induction", bind(v, claim), v)
        )
        self._result = self._by_logic(self.goal, *premises, *specialised(claim, xs)[0], *moved)

    def _variable(self, name: str) -> Expr:
        if name not in self.scope.names or self.scope.names[name].op != "variable":
            raise InputError(f"{name} is not a variable here")
        return self.scope.names[name]

    def induction_hypothesis(self, texts: Mapping[str, WrittenTerm]) -> None:
        if self.hypothesis is None:
            raise InputError("only the step of an induction has an induction hypothesis")
        self._know(fact_at(self.hypothesis, texts, self.scope, self.checking.search))

    def termwise(self, script: Script, name: str, constants: Sequence[str]) -> None:
        search = self.checking.search
        found = linear.relations(self.goal, NormalForms(), list(map(self.scope.read, constants)))
        if not found:
            problem = "the goal is no linear relation between sums or expectations, by <=, >= or =="
            raise InputError(problem, advice="write a constant c in a sum over A as c*card(A)")
        x = self._named(name, sides(linear.operands(found[0].first)[1].type)[0])
        inside, there = search.at_point(found[0], x)
        lemma = self._inner("the relation at a point", there, [inside]).run(script)
        self._result = search.from_points(self.goal, found[0], x, lemma, self.means)
        place = self._place("that the sets are finite or the law is one, for the whole relation")
        self._result = self._result or self._failed(self.goal, place, self.means)
