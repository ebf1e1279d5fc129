"""The keys of questions about a statement: whether it holds, where, and from which size on."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ....language.answers.decisions import Decision, read_truth
from ....language.answers.sample_sizes import sample_size_readings
from ....results.evidence import Evidence
from ....results.marking.feedback import Hint, Part, Verdict
from ....results.proofs import ProofResult
from ....results.samples import Threshold
from ....solving.deadline import Deadline
from ...judge.inequalities import read_assertion
from ...judge.sample_sizes import read_tolerance, sample_size_part, show_size
from ..sheet import Ask, blaming, written_in
from .base import Key, MarkedPart, all_or_nothing


class ValuesKey(Key):
    """For a counterexample or an example."""

    def read(self) -> None:
        given, example = written_in(self.question.given, self.variant), self.question.ask
        with self._searching() as deadline:
            self.assertion = read_assertion(
                str(self.source), given, example == Ask.EXAMPLE, deadline
            )

    def _own_values(self) -> str:
        return self.answer and self._named(self.answer)

    def _named(self, values: str) -> str:
        """A counterexample has always needed its names, and its marks must not change."""
        return values if self.question.ask == Ask.COUNTEREXAMPLE else self.assertion.named(values)

    @cached_property
    def decided(self) -> ProofResult:
        """The instructor's own values, if they are right, save the search."""
        if values := self._own_values():
            part = self.assertion.part(values, Deadline(self._timeout))
            if part.verdict == Verdict.CORRECT and isinstance(part.read_as, dict):
                found = part.evidence, part.certificate, part.read_as, part.as_json()["sides"]
                return ProofResult("refuted", self.assertion.about, *found)
        with self._searching() as deadline:
            return self.assertion.search(deadline)

    def unsettled(self) -> str | None:
        kind = self.assertion.kind
        cause = "nothing satisfies the goal" if self.assertion.example else "the statement is true"
        return {
            "refuted": None,
            "proved": f"{cause}, so there is no {kind}",
            "undecided": f"no {kind} was found; give one as the answer",
        }[self.decided.verdict]

    def _readings(self, answer: str) -> Sequence[object]:
        return [self._named(answer)]

    def _shown(self, values: str) -> str:
        return self.assertion.reading(values, Deadline(self._timeout))

    def _judge(self, values: str, deadline: Deadline) -> MarkedPart:
        part = self.assertion.part(values, deadline)
        return all_or_nothing(self.assertion.with_what_works(part, self.decided))


class TruthKey(ValuesKey):
    def _own_values(self) -> str:
        values = read_truth(self.answer).rest if self.answer else ""
        return values and self._named(values)

    def unsettled(self) -> str | None:
        is_open = self.decided.verdict == "undecided"
        return "the statement was neither proved nor refuted" if is_open else None

    @property
    def checked(self) -> str:
        return "only by a search that found no proof and no counterexample"

    def _is_wrong(self, own: Part) -> bool:
        return super()._is_wrong(own) and own.mistake != "no-counterexample"

    def _readings(self, answer: str) -> Sequence[Decision]:
        return [read_truth(answer)]

    def _shown(self, said: Decision) -> str:  # type: ignore[override]
        values = f", with {super()._shown(self._named(said.rest))}" if said.rest else ""
        return f"{said.yes}".lower() + values

    def _judge(self, said: Decision, deadline: Deadline) -> MarkedPart:  # type: ignore[override]
        return _or_half(self.assertion.truth_part(said, self.decided, deadline))

    def _by_answer(
        self, said: Decision, own: Decision, doubt: Part, deadline: Deadline
    ) -> MarkedPart:
        taken = ProofResult("proved" if own.yes else "refuted", "", Evidence.CITED)
        return _or_half(self.assertion.truth_part(said, taken, deadline))

    def judge(self, answer: str, deadline: Deadline) -> MarkedPart:
        part, share = super().judge(answer, deadline)
        if self.relied_on and self.relied_on[0].yes and part.certificate:
            # Others have been marked against that answer, so a person must hear of this.
            news = Hint(1, "That refutes the answer of the sheet, which must be corrected.")
            return MarkedPart(replace(part, _hints=(*part._hints, news)), None)
        return MarkedPart(part, share)


def _or_half(part: Part) -> MarkedPart:
    incomplete = part.verdict == Verdict.INCOMPLETE
    return MarkedPart(part, Fraction(1, 2)) if incomplete else all_or_nothing(part)


class SampleSizeKey(Key):
    def read(self) -> None:
        from ....samples.sizes import read_bound

        self.bound = read_bound(str(self.source))
        (name,) = self.bound.variables
        self.letter = (
            "N" if name == "n" and re.search(r"\bN\b", str(self.source)) else name
        )  # as it was typed
        with blaming("tolerance"):
            self.tolerance = read_tolerance(self.question.tolerance)

    @cached_property
    def found(self) -> Threshold:
        from ....samples.thresholds import threshold

        with self._searching() as deadline:
            return threshold(self.bound, deadline)

    def unsettled(self) -> str | None:
        start = "no size is large enough" if self.found.certificate else "the size is not settled"
        return None if self.found.m is not None else f"{start}: {self.found.reason}"

    @property
    def checked(self) -> str:
        return "not at all" if self.tolerance.amount else "only at that size and the one before"

    def _readings(self, answer: str) -> Sequence[Fraction]:
        return sample_size_readings(answer)

    def _shown(self, claimed: Fraction) -> str:
        return show_size(claimed)

    def _agrees(self, claimed: Fraction, own: Fraction) -> bool | None:
        near = self.tolerance.allows(claimed, math.ceil(own))
        return None if not near and math.ceil(claimed) == math.ceil(own) else near

    def _judge(self, claimed: Fraction, deadline: Deadline) -> MarkedPart:
        return all_or_nothing(sample_size_part(claimed, self.bound, self.found, self.tolerance))
