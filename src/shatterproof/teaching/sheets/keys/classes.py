"""The keys of questions for a number that belongs to a class."""

import math
from collections.abc import Sequence
from functools import cached_property

from ....dimension.growth import search_growth
from ....dimension.subject import Subject, examine
from ....language.answers.quantities import count_readings, dimension_readings
from ....language.sources import read_class
from ....results.dimension import Dimension
from ....results.growth import Growth
from ....solving.deadline import Deadline
from ...judge.numbers import dimension_part, growth_part
from .base import Key, MarkedPart, all_or_nothing


class ClassKey(Key):
    subject: Subject
    _for_dimension = 1.0  # of the question's time

    def read(self) -> None:
        self.subject = examine(read_class(self.source))

    @cached_property
    def dimension(self) -> Dimension:
        with self._searching(self._for_dimension) as deadline:
            return self._dimensions.of(self.subject, self.question.size, deadline)

    @property
    def _bounds(self) -> str:
        found = self.dimension
        above = "no upper bound was found" if found.upper is None else f"at most {found.upper}"
        return f"it is at least {found.lower}, and {above}"

    def unsettled(self) -> str | None:
        is_open = self.dimension.status == "bounds"
        return f"the VC dimension is not settled: {self._bounds}" if is_open else None


class DimensionKey(ClassKey):
    @property
    def checked(self) -> str:
        return f"only against bounds: {self._bounds}"

    def _readings(self, answer: str) -> Sequence[float]:
        return dimension_readings(answer)

    def _shown(self, claimed: float) -> str:
        return "infinite" if claimed == math.inf else str(claimed)

    def _judge(self, claimed: float, deadline: Deadline) -> MarkedPart:
        return all_or_nothing(dimension_part(self.subject.concepts, claimed, self.dimension))


class GrowthKey(ClassKey):
    @cached_property
    def growth(self) -> Growth:
        with self._searching() as deadline:
            return search_growth(self.subject, self.question.size or 1, deadline)

    @property
    def _bounds(self) -> str:
        return f"it is from {self.growth.rows[-1].lower} to {self.growth.rows[-1].upper}"

    @property
    def checked(self) -> str:
        return f"only against bounds: {self._bounds}"

    def unsettled(self) -> str | None:
        row = self.growth.rows[-1]
        text = f"the growth function is not settled at {row.m}: {self._bounds}"
        return None if row.lower == row.upper else text

    def _readings(self, answer: str) -> Sequence[int]:
        return count_readings(answer, self.question.size or 1)

    def _judge(self, claimed: int, deadline: Deadline) -> MarkedPart:
        return all_or_nothing(growth_part(claimed, self.growth))
