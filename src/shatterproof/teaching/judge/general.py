"""Verdicts on values that are offered for a statement about any class, vector or law."""

from dataclasses import replace

from ...kernel.errors import Rejected
from ...kernel.typed.expressions import Expr, spine
from ...kernel.typed.vocabulary import VECTORS
from ...library import shelf
from ...proofs.failures import shown
from ...proving import statements
from ...proving.counterexamples.offered import Offered, offered
from ...proving.counterexamples.typed_in import read_example
from ...proving.counterexamples.values import variables_of
from ...proving.general import decide
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, Verdict
from ...results.proofs import ProofResult, show_values
from ...solving.deadline import Deadline, OutOfTime
from .assertions import Assertion


class GeneralAssertion(Assertion):
    def __init__(self, goal: str, given: str, example: bool) -> None:
        self.statement = stated = statements.read(goal, given, shelf.so_far().words)
        self.example, self.names = example, [x.label for x in variables_of(stated)]
        both = shown(stated.scope, *stated.hypotheses, stated.goal)
        self.about = ", ".join(both) if example else statements.shown(stated)
        self._opposed = stated._replace(goal=~stated.goal) if example else stated

    def reading(self, text: str, deadline: Deadline) -> str:
        return show_values(read_example(text, self.statement, shelf.so_far(), deadline).shown())

    def search(self, deadline: Deadline) -> ProofResult:
        return decide(self._opposed, deadline, lambda _: None)

    def part(self, text: str, deadline: Deadline) -> Part:
        library = shelf.so_far()
        there = read_example(text, self.statement, library, deadline)
        values = offered(self._opposed, there, library, deadline)
        said = there.shown()
        doubt = Part(self.kind, Verdict.UNDECIDED, None, (), None, None, said, show_values(said))
        try:
            if (found := self._judged(values, doubt)) is not None:
                return found
            reason = "The statement could not be decided at these values."
        except OutOfTime:
            reason = "The time ran out before the values were evaluated."
        except Rejected as error:
            reason = f"Evaluation does not decide this: {error}."
        return replace(doubt, _hints=(Hint(1, reason),))

    def _judged(self, values: Offered, blank: Part) -> Part | None:
        def about(formula: Expr, level: int, start: str, objects: dict[str, str]) -> Hint:
            text = f"{start}: {both}." if (both := values.sides(formula)) else f"{start}."
            return Hint(level, text, objects | {"sides": both})

        scope, hypotheses, goal = self.statement
        certified = replace(blank, evidence=Evidence.CERTIFIED)
        wrong = replace(certified, verdict=Verdict.INCORRECT)
        # The length of a vector was checked when it was read.
        for hypothesis in (x for x in hypotheses if spine(x)[0] is not VECTORS):
            if certificate := values.confirmation(~hypothesis):
                (name,) = shown(scope, hypothesis)
                said = about(hypothesis, 2, f"They break the hypothesis {name}", {"broken": name})
                hints = self._verdict(False), said, *_meaning(hypothesis), self._rule
                return replace(
                    wrong, _hints=hints, mistake="hypothesis-broken", certificate=certificate
                )
        (text,) = shown(scope, goal)
        if certificate := values.confirmation(self._opposed.goal):
            hints = self._verdict(False), about(goal, 2, self._account(text, False, False), {})
            return replace(wrong, _hints=hints, mistake=self._mistake, certificate=certificate)
        if not (certificate := values.refutation()):
            return None
        hints = self._verdict(True), about(goal, 1, self._account(text, True, bool(hypotheses)), {})
        return replace(certified, verdict=Verdict.CORRECT, _hints=hints, certificate=certificate)


def _meaning(hypothesis: Expr) -> list[Hint]:
    """What the library says of the word that the hypothesis is about."""
    head = hypothesis.args[0] if hypothesis.op == "apply" else hypothesis
    word = shelf.WORDS.get(head.label.name) if head.op == "defined" else None
    return [Hint(2, word.doc)] if word else []
