"""A goal under hypotheses, for which values are offered: against it, or as an example of it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from ...language.answers.decisions import Decision
from ...results.marking.feedback import Hint, Part, Verdict
from ...results.proofs import ProofResult, show_values
from ...solving.deadline import Deadline


class Assertion(ABC):
    """An example is a counterexample to the opposite goal, and is found and checked as one."""

    example: bool
    about: str  # as the kernel prints it
    names: Sequence[str]

    @abstractmethod
    def reading(self, text: str, deadline: Deadline) -> str:
        """Raises `InputError` if the values cannot be read."""

    @abstractmethod
    def part(self, text: str, deadline: Deadline) -> Part: ...

    @abstractmethod
    def search(self, deadline: Deadline) -> ProofResult:
        """It is `refuted` if there are values of the kind that is wanted."""

    def named(self, text: str) -> str:
        """The value of the only unknown needs no name."""
        unnamed = len(self.names) == 1 and not re.match(r"[^{]*=", text)
        return f"{self.names[0]} = {text}" if unnamed else text

    @property
    def kind(self) -> str:
        return "example" if self.example else "counterexample"

    @property
    def _one(self) -> str:
        return "an example" if self.example else "a counterexample"

    @property
    def _rule(self) -> Hint:
        return Hint(2, f"{self._one.capitalize()} satisfies every hypothesis.")

    @property
    def _mistake(self) -> str:
        return "goal-fails" if self.example else "goal-holds"

    def _verdict(self, right: bool) -> Hint:
        return Hint(1, f"These values are {'' if right else 'not '}{self._one}.")

    def _account(self, goal: str, right: bool, hypotheses: bool) -> str:
        state = "holds" if right == self.example else "fails"
        if right and hypotheses:
            return f"The hypotheses hold there, and {goal} {state}"
        return f"{goal} {state}{'' if right else ' there'}"

    def with_what_works(self, part: Part, decided: ProofResult) -> Part:
        """Add values that work to the feedback on wrong ones, or say that there are none."""
        if part.verdict != Verdict.INCORRECT or decided.verdict == "undecided":
            return part
        none = "There is none." if self.example else "There is none: the statement is true."
        hints = self._found(decided) if decided.counterexample else [Hint(3, none)]
        return replace(part, _hints=(*part._hints, *hints))

    def _found(self, decided: ProofResult) -> list[Hint]:
        values = {name: str(value) for name, value in (decided.counterexample or {}).items()}
        text = f"One {self.kind} is {show_values(values)}."
        return [Hint(3, text, {self.kind: values})] if values else []

    def truth_part(self, said: Decision, decided: ProofResult, deadline: Deadline) -> Part:
        """False earns its full due only with a counterexample, and that needs no `decided`."""
        word = str(said.yes).lower()
        known = decided.evidence, (), None, decided.certificate, word, word
        part, found = Part("truth", Verdict.CORRECT, *known), self._found(decided)
        is_true, is_false = Hint(1, "The statement is true."), Hint(1, "The statement is false.")
        if said.rest and not (decided.verdict == "proved" and decided.certificate):
            values = self.part(self.named(said.rest), deadline)
            part = replace(part, _reading=f"false, with {values._reading}")
            if values.verdict != Verdict.INCORRECT:
                return replace(values, name=part.name, read_as=word, _reading=part._reading)
            if decided.verdict == "refuted":
                hints = is_false, *values._hints, *found
                return replace(
                    part, verdict=Verdict.INCOMPLETE, _hints=hints, mistake=values.mistake
                )
        if decided.verdict == "undecided":
            doubt = Hint(1, "Neither a proof nor a counterexample was found.")
            return replace(part, verdict=Verdict.UNDECIDED, _hints=(doubt,))
        if said.yes != (decided.verdict == "proved"):
            hints = (is_false, *found) if said.yes else (is_true,)
            return replace(part, verdict=Verdict.INCORRECT, _hints=hints, mistake="wrong-truth")
        if said.yes or not self.names:
            return replace(part, _hints=(is_true if said.yes else is_false,))
        hints = is_false, Hint(1, "The answer needs a counterexample."), *found
        return replace(part, verdict=Verdict.INCOMPLETE, _hints=hints, mistake="no-counterexample")
