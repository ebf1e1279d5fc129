"""The least m from which on an inequality in m always holds."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ..analysis import problems
from ..analysis.lemmas import Lemma, Sequent, entries, joined
from ..analysis.polynomials.facts import Reason, axiom
from ..analysis.prove import prove_defined, refuted
from ..analysis.tactics.automatic import Tactics
from ..kernel.arithmetic.evaluation import holds
from ..kernel.errors import Rejected, TooLarge, Undefined
from ..kernel.printing import show
from ..kernel.reasoning.definedness import defined
from ..kernel.reasoning.theorems import Theorem, obligation, true_at
from ..kernel.terms import (
    Term,
    all_of,
    apply,
    implies,
    integer,
    number,
    substitute,
    subterms,
    variable,
)
from ..results.certificate import Certificate, certify, tree
from ..results.samples import Threshold
from ..solving.deadline import Deadline, OutOfTime
from ..solving.refutations.literals import plain
from .envelopes import LOWER, UPPER, Bound, Envelopes, Line, evaluated, ordered

STARTS = [10**power for power in (0, 1, 2, 4, 6, 9, 13, 20, 40, 100)]
MOST_POINTS = 300  # that are checked one by one, before the ray takes over


def threshold(
    inequality: Term, deadline: Deadline, progress: Callable[[Threshold], object] = lambda _: None
) -> Threshold:
    """For an inequality with one variable."""
    search = _Search(inequality, deadline)
    late = f"the search did not finish (its limit was {deadline.seconds:g} s)"
    latest = Threshold("undecided", show(inequality), search.m.name, reason=late)
    progress(latest)
    try:
        for found in search.results(latest):
            progress(latest := found)
    except OutOfTime:
        pass
    except Rejected as limit:
        latest = replace(latest, reason=f"the kernel cannot evaluate or check it: {limit}")
    return latest


class _Search:
    def __init__(self, inequality: Term, deadline: Deadline) -> None:
        (name,) = inequality.variables
        self.goal, self.m, self.deadline = inequality, variable(name), deadline
        self.natural = all_of([integer(self.m), self.m >= 0])

    def results(self, undecided: Threshold) -> Iterator[Threshold]:
        """Each is better than the one before."""
        for start in STARTS:
            if self._ray(opposite := plain(~self.goal), start):
                start = self._earliest(opposite, start)
                proof = self._certified(opposite, start, [self._ray_lemma(opposite, start)])
                reason = f"it fails for every {self.m.name} from {start:,} on"
                yield replace(undecided, status="never", reason=reason, certificate=proof)
                return
            if self._ray(self.goal, start):
                start = self._earliest(self.goal, start)
                least = start
                while least > max(0, start - MOST_POINTS) and self._holds(least - 1):
                    least -= 1
                if least == 0 or not self._holds(least - 1):
                    points = map(self._point_lemma, range(least, start))
                    lemmas = [self._ray_lemma(self.goal, start), *points]
                    yield self._found(undecided, least, lemmas)
                    return
                break
        yield from self._by_general_search(undecided)

    def _by_general_search(self, undecided: Threshold) -> Iterator[Threshold]:
        """Values suggest the threshold, and the search for any inequality tries to prove it."""
        failing, holding = -1, None
        for value in (*range(64), *(int(64 * 1.5**step) for step in range(100))):
            self.deadline.check()
            try:
                if not self._holds(value):
                    failing, holding = value, None
                elif holding is None:
                    holding = value
            except Rejected:
                break
        if holding is None:
            yield replace(undecided, reason=f"it fails at {self.m.name} = {failing:,}")
            return
        least = _first(self._holds, failing, holding)
        guess = f"it seems to hold from {self.m.name} = {least:,} on, but no proof was found"
        yield replace(undecided, reason=guess)
        sequent, tactics = Sequent(self._from(least), self.goal), Tactics(self.deadline)
        for effort in problems.EFFORTS if tactics.plausible(sequent) else ():
            lemmas, doubt = prove_defined(sequent, tactics, effort)
            if not doubt and (lemma := tactics.prove(sequent, effort)):
                yield self._found(undecided, least, [*lemmas, lemma])
                return

    def _from(self, start: int) -> tuple[Term, ...]:
        return self.natural, self.m >= start

    def _at(self, value: int) -> Mapping[str, Term]:
        return {self.m.name: number(value)}

    def _holds(self, value: int) -> bool:
        self.deadline.check()
        try:
            return true_at(self.goal, self._at(value))
        except Undefined:
            return False

    def _earliest(self, goal: Term, start: int) -> int:
        """The first start of a ray: mostly where the goal turns true, which is quick to find."""
        low = max([0, *(earlier for earlier in STARTS if earlier < start)])
        with suppress(Rejected):
            turn = _first(lambda value: self._holds(value) == (goal is self.goal), low, start)
            if turn > low + 1 and self._ray(goal, turn):
                return turn
        return _first(lambda value: self._ray(goal, value) is not None, low, start)

    def _ray(self, goal: Term, start: int) -> tuple[Bound, Bound] | None:
        """Why the goal is defined and true from the start on, and the axes that this rests on."""
        self.deadline.check()
        lines = Envelopes(self.m, start)
        small, large = goal.args if "<" in goal.op else goal.args[::-1]
        if (gap := lines.value(large - small, LOWER)) and gap.line.positive:
            premises, reasons = [gap], []
        elif (low := lines.log(small, UPPER)) and (high := lines.log(large, LOWER)):
            if not high.line.plus(low.line.times(-1)).positive:
                return None
            premises, reasons = [low, high], [ordered(small, large)]
        else:
            return None
        for part in subterms(goal):
            if part.op in ("/", "log", "log2", "sqrt", "^") and not _whole_power(part):
                argument = part.args[part.op == "/"]
                if not argument.variables:
                    reasons += [_plainly(argument > 0), _plainly(argument < 0)]
                elif positive := lines.log(argument, LOWER):
                    premises.append(positive)
                else:
                    return None
        return Bound(Line(0), _with_needs(goal), premises, reasons), lines.axes

    def _ray_lemma(self, goal: Term, start: int) -> Lemma:
        ray = self._ray(goal, start)
        assert ray is not None
        whole, axes = ray
        lemmas: dict[Bound, Lemma] = {}

        def lemma(bound: Bound) -> Lemma:
            if bound not in lemmas:
                premises = () if bound is axes else (axes, *bound.premises)
                formula = implies(all_of(self._from(start)), bound.formula)
                lemmas[bound] = self._joined(formula, list(map(lemma, premises)), *bound.reasons)
            return lemmas[bound]

        return lemma(whole)

    def _point_lemma(self, value: int) -> Lemma:
        """No integer lies between this value and the next."""
        claim, m = _with_needs(self.goal), self.m
        formula = implies(all_of([integer(m), m >= value, m < value + 1]), claim)
        same = axiom("congruence", m, claim, number(value), m)
        there = _plainly(substitute(claim, self._at(value)))
        return self._joined(formula, [], axiom("integer-gap", m - value), same, there)

    def _joined(self, formula: Term, lemmas: Sequence[Lemma], *reasons: Reason) -> Lemma:
        lemma = joined(formula, [one.at() for one in lemmas], self.deadline, Reason(reasons))
        if lemma is None:
            raise Rejected("the steps of the proof do not join")
        return lemma

    def _certified(
        self, goal: Term, start: int, lemmas: Sequence[Lemma], *reasons: Reason
    ) -> Certificate[Theorem]:
        hypotheses = self._from(start)
        whole = self._joined(obligation(hypotheses, goal), lemmas, *reasons)
        statement = {"hypotheses": list(map(tree, hypotheses)), "goal": tree(goal)}
        return certify("theorem", statement, entries(whole), Theorem)

    def _found(self, undecided: Threshold, least: int, lemmas: Sequence[Lemma]) -> Threshold:
        """One theorem says both: it holds from `least` on, and fails just before."""
        values, place = self._at(least - 1), f"at {self.m.name} = {least - 1:,}"
        proof, reason = None, ""
        try:
            if least:
                true_at(self.goal, values)
                failure = refuted(Sequent(self._from(least - 1), self.goal), dict(values))
                reason = f"{place} it fails: {failure.reason}"
                fails = apply("not", substitute(self.goal, values))
                with suppress(TooLarge):  # a number can be too long for a proof, yet be evaluated
                    both = all_of([self.goal, fails])
                    proof = self._certified(both, least, lemmas, _plainly(_with_needs(fails)))
        except Undefined as error:
            reason = f"{place} it has no value: {error}"
        proof = proof or self._certified(self.goal, least, lemmas)
        return replace(undecided, status="found", m=least, reason=reason, certificate=proof)


def _first(true: Callable[[int], bool], low: int, high: int) -> int:
    """By bisection between `low`, where it is taken to be false, and `high`, where it is true."""
    while high - low > 1:
        middle = math.isqrt(low * high) if high > 4 * low > 0 else (low + high) // 2
        low, high = (low, middle) if true(middle) else (middle, high)
    return high


def _whole_power(term: Term) -> bool:
    exponent = term.args[-1]
    whole = exponent.op == "number" and exponent.value.denominator == 1
    return term.op == "^" and whole and exponent.value >= 0


def _with_needs(formula: Term) -> Term:
    """The formula has a value, and is true."""
    return all_of([defined(formula, formula.variables), formula])


def _plainly(formula: Term) -> Reason:
    """For a true closed formula. Where its two sides are equal, normal forms may have to tell."""
    with suppress(Rejected):
        if holds(formula):
            return evaluated(formula)
    return Reason(list(map(_plainly, formula.args)) if formula.op == "and" else ())
