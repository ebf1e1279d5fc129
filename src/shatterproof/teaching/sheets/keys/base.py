"""What is known about one variant of a question, and the marks that an answer to it earns."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from ....language.answers.shorthand import substituted
from ....results.evidence import Evidence
from ....results.marking.feedback import Hint, Part, Verdict
from ....solving.deadline import Deadline
from ...judge.agreement import agreed
from ..sheet import Question, Variant, blaming, show_variant, written_in
from .dimensions import Dimensions


class MarkedPart(NamedTuple):
    part: Part
    share: Fraction | None  # of the marks; None if a person has to decide


def all_or_nothing(part: Part) -> MarkedPart:
    undecided = part.verdict == Verdict.UNDECIDED
    return MarkedPart(part, None if undecided else Fraction(part.verdict == Verdict.CORRECT))


class Key(ABC):
    """Nothing here changes with the answers that it has seen, so their order cannot matter.

    The instructor's own `answer` is judged like any other. Only where that decides nothing is it
    relied on, and then only for the answers that nothing else decides.
    """

    def __init__(
        self, question: Question, variant: Variant, timeout: float, dimensions: Dimensions
    ) -> None:
        self.question, self.variant, self._dimensions = question, variant, dimensions
        source = question.source
        self.source = written_in(source, variant) if isinstance(source, str) else source
        self.answer = self._as_typed(question.answer)
        self._timeout = self._seconds = timeout  # those that are left for this question's searches

    def _as_typed(self, text: str) -> str:
        for name, value in self.variant:
            text = substituted(text, rf"{re.escape(name)}(?! *=)", value)
        return text

    @property
    def place(self) -> str:
        values = f" with {show_variant(self.variant)}" if self.variant else ""
        return f"question {self.question.id}{values}"

    @contextmanager
    def _searching(self, share: float = 1) -> Iterator[Deadline]:
        """All of a question's searches draw on its one time limit, whenever they run."""
        deadline = Deadline(max(1e-3, self._seconds * share))
        yield deadline
        self._seconds -= deadline.seconds - deadline.remaining()

    # What each kind of question supplies

    @abstractmethod
    def read(self) -> None:
        """Raises `InputError` if the question cannot be read."""

    @abstractmethod
    def unsettled(self) -> str | None:
        """Do the search. Why the question has no answer, or none that is settled."""

    @abstractmethod
    def _readings(self, answer: str) -> Sequence[Any]:
        """Raises `InputError` if the answer cannot be read."""

    @abstractmethod
    def _judge(self, reading: Any, deadline: Deadline) -> MarkedPart: ...

    def _shown(self, reading: Any) -> str:
        return str(reading)

    @property
    def checked(self) -> str:
        """How far an answer that is relied on was checked. Empty if this kind relies on none."""
        return ""

    def _agrees(self, reading: Any, own: Any) -> bool | None:
        return bool(reading == own)

    def _by_answer(self, reading: Any, own: Any, doubt: Part, deadline: Deadline) -> MarkedPart:
        if (same := self._agrees(reading, own)) is None:
            return MarkedPart(doubt, None)
        hints = [Hint(1, f"This is {'' if same else 'not '}the answer of the sheet.")]
        hints += [Hint(3, f"That is {self._shown(own)}.")] * (not same)
        verdict = Verdict.CORRECT if same else Verdict.INCORRECT
        part = replace(doubt, verdict=verdict, evidence=Evidence.CITED, _hints=tuple(hints))
        return all_or_nothing(part)

    # What all kinds share

    def reading(self, answer: str) -> str:
        """How an answer is read. It takes no search, so it gives nothing away."""
        return "; or as ".join(dict.fromkeys(map(self._shown, self._readings(answer))))

    @cached_property
    def own(self) -> Part | None:
        """The verdict on the instructor's answer."""
        if not self.answer:
            return None
        with blaming(f"{self.place}: its answer"):
            readings = self._readings(self.answer)
            return self._by_every_reading(readings, self._judge, Deadline(self._timeout)).part

    @cached_property
    def relied_on(self) -> Sequence[Any]:
        """The one reading of the instructor's answer, if it is neither proved nor refuted."""
        if self.own is None or self.own.verdict != Verdict.UNDECIDED or not self.unsettled():
            return ()
        readings = self._readings(self.answer)
        return readings if self.checked and len(readings) == 1 else ()

    def _is_wrong(self, own: Part) -> bool:
        return own.verdict not in (Verdict.CORRECT, Verdict.UNDECIDED)

    def problem(self) -> str | None:
        """Do the search. Why the question cannot be handed out."""
        if self.own is not None and self._is_wrong(self.own):
            return f"its answer, {self.own._reading}, is wrong. {self.own.feedback}"
        return None if self.relied_on else self.unsettled()

    def judge(self, answer: str, deadline: Deadline) -> MarkedPart:
        """Raises `InputError` if the answer cannot be read."""

        def marked(reading: Any, deadline: Deadline) -> MarkedPart:
            found = self._judge(reading, deadline.share(0.5) if self.relied_on else deadline)
            if self.relied_on and found.part.verdict == Verdict.UNDECIDED:
                return self._by_answer(reading, self.relied_on[0], found.part, deadline)
            return found

        return self._by_every_reading(self._readings(answer), marked, deadline)

    def _by_every_reading(
        self,
        readings: Sequence[Any],
        judge: Callable[[Any, Deadline], MarkedPart],
        deadline: Deadline,
    ) -> MarkedPart:
        each = [
            judge(one, deadline.share(1 / (len(readings) - done)))
            for done, one in enumerate(readings)
        ]
        shares = [
            Fraction()
            if part.verdict == Verdict.INCOMPLETE and not self.question.partial
            else share
            for part, share in each
        ]
        part = agreed([one.part for one in each], shares)
        return MarkedPart(part, shares[0] if len(set(shares)) == 1 else None)


class TextKey(Key):
    """Prose is never marked."""

    def read(self) -> None:
        pass

    def unsettled(self) -> None:
        return None

    def _readings(self, answer: str) -> Sequence[str]:
        return ["prose, which a person marks"]

    def _judge(self, reading: str, deadline: Deadline) -> MarkedPart:
        hints = (Hint(1, "A person marks this answer."),)
        return all_or_nothing(Part("text", Verdict.UNDECIDED, None, hints))
