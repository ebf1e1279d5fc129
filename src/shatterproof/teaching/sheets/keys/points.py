"""The keys of questions about sets of points."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

from ....dimension.lower.candidates import PATTERNS, extended, placed
from ....kernel.classes.concepts import FormulaClass, Labelling, Point
from ....kernel.classes.finite import count_points
from ....language.answers.decisions import labelling_named, read_whether_shattered
from ....results.base import counted
from ....results.errors import InputError
from ....results.marking.feedback import Hint, Verdict
from ....solving.deadline import Deadline
from ...judge import sets
from ...judge.searches import LabellingsFound, try_points
from ...judge.student_points import StudentPoints, read_student_points, signs
from ..sheet import blaming
from .base import MarkedPart, all_or_nothing
from .classes import ClassKey


class _PointsKey(ClassKey):
    def _shown(self, theirs: StudentPoints) -> str:
        return theirs.reading + (f" with labels {signs(theirs.labels)}" if theirs.labels else "")

    @cached_property
    def offered(self) -> LabellingsFound | None:
        """The instructor's own points, if they are right."""
        if self.own is None or self.own.verdict != Verdict.CORRECT:
            return None
        theirs = self._readings(self.answer)[0]
        asked = theirs.labels or sets.alternating(len(theirs.points))
        return try_points(self.subject, theirs.points, Deadline(self._timeout), asked)


class ShatteredKey(_PointsKey):
    def problem(self) -> str | None:
        return None if self.question.size and self.offered else super().problem()

    def unsettled(self) -> str | None:
        size, found = self.question.size, self.dimension
        if found.status == "infinite":
            return "no shattered set is largest: the VC dimension is infinite" if not size else None
        if size is None or (size > found.lower and (found.upper is None or size <= found.upper)):
            return super().unsettled()
        if size > found.lower:
            return (
                f"no set of {counted(size, 'point')} is shattered: the VC dimension is at most "
                f"{found.upper}"
            )
        return None

    def reading(self, answer: str) -> str:
        readings = read_student_points(answer, self.subject.concepts, True, self.question.size)
        return "; or as ".join(map(self._shown, readings))

    def _readings(self, answer: str) -> Sequence[StudentPoints]:
        wanted = self.question.size or self.dimension.lower
        return read_student_points(answer, self.subject.concepts, True, wanted)

    def _judge(self, theirs: StudentPoints, deadline: Deadline) -> MarkedPart:
        found = self.dimension
        outcome = None if theirs.fault else try_points(self.subject, theirs.points, deadline)
        size, wanted = len(theirs.points), self.question.size or found.lower
        part = sets.shattered_part(theirs, outcome, found, wanted)
        certain = self.question.size is not None or found.upper == max(size, found.lower)
        if part.verdict == Verdict.CORRECT and not certain:
            doubt = Hint(1, "It could not be decided whether a larger set is shattered.")
            part = replace(
                part, verdict=Verdict.UNDECIDED, evidence=None, _hints=(*part._hints, doubt)
            )
        elif part.verdict == Verdict.CORRECT and self.question.size is None:
            part = replace(part, evidence=found.evidence)  # "largest" rests on the upper bound
        if part.verdict != Verdict.INCOMPLETE:
            return all_or_nothing(part)
        # The share must not depend on how far a search got.
        settled = certain and not self.unsettled()
        return MarkedPart(part, Fraction(size, wanted) if settled else None)


class UnshatteredKey(_PointsKey):
    _for_dimension = 0.5

    @cached_property
    def example(self) -> LabellingsFound | None:
        if self.offered and self.offered.result.missing:
            return self.offered
        size = self.question.size or self.dimension.lower + 1
        with self._searching() as deadline:
            for points in filter(None, self._candidates(size)):
                if not deadline.remaining():
                    break
                outcome = try_points(self.subject, points, deadline, sets.alternating(size))
                if outcome.result.missing:
                    return outcome
        return None

    def _candidates(self, size: int) -> Iterator[Sequence[Point] | None]:
        concepts, known = self.subject.concepts, self.dimension._shown.unshattered
        if known and size >= len(known.points):
            yield extended(concepts, known.points, size)
        if isinstance(concepts, FormulaClass):
            yield from (placed(concepts, pattern, size) for pattern in (_row, *PATTERNS))
        yield extended(concepts, (), size)
        pool = extended(concepts, (), min(count_points(concepts) or 12, 64)) or []
        yield from islice(combinations(pool, size), 300)

    def unsettled(self) -> str | None:
        of_size = f" of {counted(self.question.size, 'point')}" if self.question.size else ""
        return None if self.example else f"no set{of_size} was found that is not shattered"

    def _readings(self, answer: str) -> Sequence[StudentPoints]:
        return read_student_points(answer, self.subject.concepts, False, self.question.size)

    def _judge(self, theirs: StudentPoints, deadline: Deadline) -> MarkedPart:
        wanted, size = self.question.size, len(theirs.points)
        if wanted and size > wanted and not theirs.fault:
            text = f"The question asks for {counted(wanted, 'point')}, and this set has {size}."
            return all_or_nothing(
                theirs.part(
                    "not-shattered", Verdict.INCORRECT, None, Hint(1, text), mistake="too-many"
                )
            )
        asked = theirs.labels or sets.alternating(size)
        outcome = None if theirs.fault else try_points(self.subject, theirs.points, deadline, asked)
        part = sets.unshattered_part(theirs, outcome, self.dimension)
        if outcome and part.mistake == "labelling-occurs" and not outcome.result.shattered:
            return MarkedPart(part, None)  # only the set was asked for, and it may be right
        if part.verdict != Verdict.CORRECT or not wanted or size == wanted:
            return all_or_nothing(part)
        short = (
            Hint(1, f"But the question asks for {wanted} points."),
            Hint(3, "Add any: a set stays unshattered as it grows."),
        )
        part = replace(
            part, verdict=Verdict.INCOMPLETE, mistake="too-few", _hints=(*part._hints, *short)
        )
        return MarkedPart(part, Fraction(size, wanted))


def _row(size: int, dimension: int) -> list[list[int]]:
    return [[at] * dimension for at in range(size)]


class _Said(NamedTuple):
    shattered: bool
    failing: Labelling | None = None


class GivenPointsKey(ClassKey):
    given: StudentPoints

    def read(self) -> None:
        super().read()
        with blaming("points"):
            text = self._as_typed(self.question.points)
            self.given = read_student_points(text, self.subject.concepts)[0]
            if self.given.fault or self.given.labels:
                said = self.given.fault[1] if self.given.fault else "They take no labels."
                raise InputError(said[0].lower() + said[1:-1])

    @cached_property
    def outcome(self) -> LabellingsFound:
        with self._searching() as deadline:
            points = self.given.points
            return try_points(self.subject, points, deadline, sets.alternating(len(points)))

    def unsettled(self) -> str | None:
        is_open = self.outcome.result.shattered is None
        return "it is not settled whether the points are shattered" if is_open else None

    @property
    def checked(self) -> str:
        return "only by a search that decided nothing"

    def _readings(self, answer: str) -> Sequence[_Said]:
        yes, rest = read_whether_shattered(answer)
        return [_Said(yes, self._labelling(rest) if rest else None)]

    def _labelling(self, text: str) -> Labelling | None:
        """Labels beside the points count in their own order, and others in the question's."""
        with suppress(InputError):
            for one in read_student_points(text, self.subject.concepts):
                if one.labels and not one.fault and set(one.points) == set(self.given.points):
                    return tuple(one.labels[one.points.index(x)] for x in self.given.points)
        return labelling_named(text, len(self.given.points))

    def _shown(self, said: _Said) -> str:
        failing = f", because of {signs(said.failing)}" if said.failing else ""
        return "yes" if said.shattered else f"no{failing}"

    def _agrees(self, said: _Said, own: _Said) -> bool | None:
        unchecked = said.failing not in (None, own.failing) and not own.shattered
        return None if unchecked else said.shattered == own.shattered

    def _judge(self, said: _Said, deadline: Deadline) -> MarkedPart:
        outcome, theirs = self.outcome, replace(self.given, labels=said.failing)
        if said.failing and said.failing not in outcome.result.missing:
            outcome = try_points(self.subject, theirs.points, deadline, said.failing)
        judge = sets.shattered_part if said.shattered else sets.unshattered_part
        part = replace(judge(theirs, outcome, None), _reading=self._shown(said))
        if part.mistake == "labelling-occurs" and not outcome.result.shattered:
            return MarkedPart(part, None)  # a plain no would have been right
        return all_or_nothing(part)
