"""Verdicts on values that are offered for a statement about numbers."""

from collections.abc import Mapping
from dataclasses import replace

from ...analysis.counterexamples.sampling import conjuncts
from ...analysis.lemmas import Sequent
from ...analysis.problems import evaluate_at, read_problem, sides
from ...analysis.prove import decide, refuted
from ...kernel.errors import Rejected, Undefined
from ...kernel.printing import show
from ...kernel.reasoning.theorems import show_claim, show_hypotheses, true_at
from ...kernel.terms import COMPARISONS, Term
from ...language.answers.values import read_values
from ...proving.kinds import is_general
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, SidesSketch, Verdict
from ...results.proofs import ProofResult, show_values
from ...solving.deadline import Deadline
from .assertions import Assertion


def read_assertion(goal: str, given: str, example: bool, deadline: Deadline) -> Assertion:
    if is_general(goal, given):
        from .general import GeneralAssertion  # only such a statement loads the library

        return GeneralAssertion(goal, given, example)
    return Inequality(read_problem(goal, given, timeout=deadline.seconds), example)


class Inequality(Assertion):
    def __init__(self, problem: Sequent, example: bool) -> None:
        self.problem, self.example = problem, example
        self.names = sorted(problem.formula.variables)
        both = [*problem.hypotheses, problem.goal]
        self.about = show_hypotheses(both) if example else show_claim(*problem)
        self._opposed = problem.towards(~problem.goal) if example else problem

    def reading(self, text: str, deadline: Deadline) -> str:
        return show_values(_shown(read_values(text, self.names)))

    def search(self, deadline: Deadline) -> ProofResult:
        return decide(self._opposed, deadline, lambda _: None)

    def part(self, text: str, deadline: Deadline) -> Part:
        problem, values = self.problem, read_values(text, self.names)
        shown, outcome = _shown(values), evaluate_at(problem, values)

        def part(verdict: Verdict, *hints: Hint, mistake: str | None = None) -> Part:
            evidence = None if verdict == Verdict.UNDECIDED else Evidence.SOLVER
            read = shown, show_values(shown)
            return Part(self.kind, verdict, evidence, hints, mistake, None, *read)

        def about(formula: Term, level: int, start: str, objects: dict[str, str]) -> Hint:
            drawn = formula.op in COMPARISONS and formula.variables
            text = f"{start}: {both}." if (both := sides(formula, values)) else f"{start}."
            sketch = SidesSketch(formula, values, problem.hypotheses) if drawn else None
            return Hint(level, text, objects | {"sides": both}, sketch)

        broken = outcome.broken if outcome.broken is not None else _broken(problem, values)
        if broken is not None:
            name = f"{show(broken.args[0])} in Z" if broken.op == "integer" else show(broken)
            # `m in N` arrives as two hypotheses, and the question never said `m in Z`.
            words = f"that {show(broken.args[0])} is an integer" if broken.op == "integer" else name
            said = about(broken, 2, f"They break the hypothesis {words}", {"broken": name})
            hints = self._verdict(False), said, self._rule
            return part(Verdict.INCORRECT, *hints, mistake="hypothesis-broken")
        if outcome.holds is None:
            doubt = Hint(1, f"Evaluation does not decide this: {outcome.explanation}.")
            return part(Verdict.UNDECIDED, doubt)
        right = outcome.holds == self.example
        account = self._account(show(problem.goal), right, bool(problem.hypotheses))
        told = self._verdict(right), about(problem.goal, 1 if right else 2, account, {})
        if not right:
            return part(Verdict.INCORRECT, *told, mistake=self._mistake)
        certificate = refuted(self._opposed, values).certificate
        found = part(Verdict.CORRECT, *told)
        return replace(found, evidence=Evidence.CERTIFIED, certificate=certificate)


def _shown(values: Mapping[str, Term]) -> dict[str, str]:
    return {name: show(value) for name, value in values.items()}


def _broken(problem: Sequent, values: Mapping[str, Term]) -> Term | None:
    """A false hypothesis decides, even behind one that has no value or cannot be evaluated."""
    for hypothesis in conjuncts(problem.hypotheses):
        try:
            if not true_at(hypothesis, values):
                return hypothesis
        except Undefined:
            return hypothesis
        except Rejected:
            continue
    return None
