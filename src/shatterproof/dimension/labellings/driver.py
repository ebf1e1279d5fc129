"""Going through the labellings of fixed points, up to a certificate of what was found."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product

from ...kernel.classes.concepts import Concept, ConceptClass, Labelling, Point, Table
from ...kernel.classes.shattering import CheckedLabellings
from ...kernel.errors import Inconclusive, TooLarge
from ...results.certificate import certify
from ...results.shattering import Shattering
from ...solving.deadline import Deadline
from ..policy import lists_on_points
from ..subject import Subject
from .few_points import few_points_realiser
from .realiser import ListingRealiser, Realiser, labellings_proof
from .solving import SolvingRealiser

_EFFORTS = (1, 8, 64)
_SHARE = 0.7  # of the time goes to the search, and the rest to the kernel


def realiser_for(
    concepts: ConceptClass,
    points: Sequence[Point],
    deadline: Deadline,
    tabulated: bool = False,
    *,
    alone: bool = False,
) -> Realiser:
    """`alone` says that no search about other points shares the deadline's Z3, or builds on it."""
    deadline.check()
    if isinstance(concepts, Table):
        return ListingRealiser(concepts, points, deadline)
    if lists_on_points(concepts, tabulated):
        with suppress(TooLarge, Inconclusive):
            return ListingRealiser(concepts, points, deadline)
    quick = few_points_realiser(concepts, points, deadline) if alone else None
    return quick or SolvingRealiser(concepts, points, deadline)


class PrefixWalk:
    """Goes through the labellings by ever longer prefixes, so that a missing one cuts off many."""

    def __init__(self, realiser: Realiser) -> None:
        self.realiser = realiser
        self.open: deque[Labelling] = deque([()])  # prefixes still to be decided or extended

    def decide(self) -> Iterator[Labelling]:
        """Yields each prefix that is found to be absent. What cannot be decided stays open."""
        undecided = 0
        while undecided < len(self.open):
            self.realiser.deadline.check()
            prefix = self.open[undecided]
            answer = self.realiser.occurs(prefix)
            if answer is None:
                undecided += 1
                continue
            del self.open[undecided]
            if not answer:
                yield prefix
            elif len(prefix) < len(self.realiser.points):
                self.open += [(*prefix, 1), (*prefix, 0)]

    def finish(self) -> None:
        deque(self.decide(), maxlen=0)


class LabellingSearch:
    """The points are distinct and in the domain. Up to `named` missing labellings are proved so.

    `ask` and `absences` may raise `OutOfTime`, and `result` then gives what was found until then.
    """

    def __init__(
        self, subject: Subject, points: Sequence[Point], deadline: Deadline, named: int
    ) -> None:
        self.subject, self.points, self._named = subject, tuple(points), named
        self.missing: dict[Labelling, object] = {}  # each with its proof, or None
        self._deadline = deadline.share(_SHARE)
        self._walk: PrefixWalk | None = None

    @property
    def walk(self) -> PrefixWalk:
        if self._walk is None:
            realiser = realiser_for(self.subject.concepts, self.points, self._deadline, alone=True)
            self._walk = PrefixWalk(realiser)
        return self._walk

    @property
    def complete(self) -> bool:
        """Every labelling is decided."""
        return self._walk is not None and not self._walk.open

    def ask(self, labelling: Labelling) -> Concept | None:
        """A concept for this one labelling. If there is none, it joins `missing`."""
        realiser = self.walk.realiser
        for effort in _EFFORTS:
            realiser.effort = effort
            answer = realiser.occurs(labelling)
            if answer is False:
                self._name(labelling)
            if answer is not None:
                break
        return realiser.realised.get(labelling)

    def absences(self, *, one_is_enough: bool = False) -> Iterator[Labelling]:
        """Goes through all labellings, and yields each absent prefix once it is in `missing`.

        What stays open is tried again with more effort, unless one missing labelling is enough.
        """
        for effort in _EFFORTS:
            self.walk.realiser.effort = effort
            for prefix in self.walk.decide():
                self._name(prefix)
                yield prefix
            if one_is_enough and self.missing:
                return

    def result(
        self, witnesses: bool = True, also: Mapping[Labelling, Concept] | None = None
    ) -> Shattering:
        """With the concepts that were found if `witnesses`, and in any case with those `also`."""
        realised = self._walk.realiser.witnesses() if witnesses and self._walk else {}
        proved = {key: proof for key, proof in self.missing.items() if proof is not None}
        found = labellings_proof(self.points, {**realised, **(also or {})}, proved)
        proof = {"defined": self.subject.defined, "labellings": found}
        certificate = certify("labellings", self.subject.tree, proof, CheckedLabellings)
        unproved = tuple(labelling for labelling in self.missing if labelling not in proved)
        return Shattering(certificate, unproved, witnesses and self.complete)

    def _name(self, prefix: Labelling) -> None:
        rests = product((1, 0), repeat=len(self.points) - len(prefix))
        labellings = [prefix + rest for rest in islice(rests, self._named - len(self.missing))]
        if labellings:
            self.missing |= dict.fromkeys(labellings)  # in case the proof outlasts the time
            self.missing |= dict.fromkeys(labellings, self.walk.realiser.disproof(prefix))
