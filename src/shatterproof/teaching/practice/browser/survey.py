"""All labellings of a set, a few at a time, so that the page can ask other things in between."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ....dimension.labellings.driver import LabellingSearch
from ....dimension.labellings.realiser import likeliest_to_fail
from ....dimension.shatter import MAX_MISSING
from ....dimension.subject import Subject
from ....kernel.classes.concepts import Point
from ....kernel.errors import TooLarge
from ....results.shattering import Shattering
from ....solving.deadline import DEFAULT_TIMEOUT, Deadline, OutOfTime

_TURN = 0.1  # seconds, after which the page gets a word in


class Survey:
    """Where the labellings are too many to show, it ends at the first that is missing."""

    def __init__(self, subject: Subject, points: Sequence[Point]) -> None:
        self.subject, self.points = subject, tuple(points)
        self.tried = 0
        self.result: Shattering | None = None
        self._steps = self._search()

    def advance(self) -> None:
        turn = Deadline(_TURN)
        for _ in self._steps:
            if not turn.remaining():
                return

    def _search(self) -> Iterator[None]:
        size, hard = len(self.points), []
        search = LabellingSearch(self.subject, self.points, Deadline(DEFAULT_TIMEOUT), MAX_MISSING)
        listed = 1 << size <= MAX_MISSING
        with suppress(OutOfTime, TooLarge):
            # The easy ones first, or one that is hard would take the time of all the others.
            for labelling in dict.fromkeys(likeliest_to_fail(size)):
                search.walk.realiser.deadline.check()
                occurs = search.walk.realiser.occurs(labelling)
                if occurs is None:
                    hard.append(labelling)
                elif not occurs:
                    search.ask(labelling)
                if search.missing and not listed:
                    break
                self.tried += occurs is not None
                yield None
            for labelling in hard if listed or not search.missing else ():
                search.ask(labelling)
                self.tried += 1
                yield None
        self.result = search.result(witnesses=listed or not search.missing)
