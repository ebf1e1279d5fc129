"""The dimensions that the questions of a sheet have needed so far."""

import math

from ....dimension.subject import Subject
from ....results.dimension import Dimension
from ....solving.deadline import Deadline
from ...judge.searches import bound_until


class Dimensions:
    def __init__(self) -> None:
        self._found: dict[tuple[object, int | None, float], Dimension] = {}

    def of(self, subject: Subject, enough: int | None, deadline: Deadline) -> Dimension:
        """With `enough`, a hard search ends soon after it has shattered that many points."""
        own = (subject.concepts, enough, deadline.seconds)
        for (concepts, size, seconds), found in self._found.items():
            settles = found.status != "bounds" or (size in (None, enough) and seconds >= own[2])
            if concepts == subject.concepts and settles:
                return found
        self._found[own] = bound_until(
            subject, deadline, lambda lower, _: lower >= (enough or math.inf)
        )
        return self._found[own]
