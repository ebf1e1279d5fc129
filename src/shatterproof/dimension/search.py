"""The moves of the search for a VC dimension. Each tells `bounds` what it finds."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from ..kernel.classes.concepts import FormulaClass
from ..kernel.classes.labellings import MAX_POINTS
from ..results.dimension import Dimension
from ..results.errors import InputError
from ..solving.deadline import Deadline, OutOfTime
from .bounds import BestBounds
from .labellings.driver import realiser_for
from .labellings.points import fit
from .labellings.realiser import ListingRealiser, labellings_proof, likeliest_to_fail
from .lower.candidates import extended
from .lower.search import ShatteredSetSearch
from .subject import Subject
from .tables.tabulated import Tabulated
from .upper import UpperMethod, UpperTask
from .upper.refutation import UNLIMITED, Query, RelaxedQuery
from .upper.subsets import SubsetQuery

MAX_SHATTERED = 18  # points; a certificate has a concept for each labelling

_MIN_PERTURBED, _MAX_PERTURBED = 5, 14  # points; for fewer, other methods find neater ones
_SETUP = 5.0  # seconds that even the shortest timeout allows for reading and one concept


class DimensionSearch:
    def __init__(
        self, subject: Subject, deadline: Deadline, progress: Callable[[Dimension], None] | None
    ) -> None:
        self.concepts, self.deadline = subject.concepts, deadline
        empty = realiser_for(self.concepts, (), Deadline(_SETUP))
        with suppress(OutOfTime):
            empty.occurs(())
        if not empty.realised:
            problem = "found no rational values of the parameters that satisfy the conditions"
            advice = "solve an equation for one parameter, and write that in"
            raise InputError(problem, advice=advice)
        self.bounds = BestBounds(subject, deadline, empty, progress)
        self.sets = ShatteredSetSearch(self.concepts, deadline)
        self._used: set[UpperMethod] = set()
        self._perturbed = False

    def open(self, size: int = MAX_SHATTERED) -> bool:
        """The bounds differ, and no set of this size is known to be shattered."""
        return self.bounds.lower != self.bounds.decided and self.bounds.lower < size

    def use(self, method: UpperMethod) -> None:
        """A method has one turn."""
        if method not in self._used:
            self._used.add(method)
            if proof := method(UpperTask(self.concepts, self.deadline, self.bounds.unproved)):
                self.bounds.prove(proof)

    def exhaust(self, small: Tabulated) -> None:
        """Go through the sets of a table."""
        from .tables.search import shattered_sets

        for columns in shattered_sets(small.table, self.bounds.search_deadline()):
            points = small.chosen(columns)
            # A domain may list one irrational point in two ways, but then it is never shattered.
            if len(points) > self.bounds.lower and fit(self.concepts, points):
                self.bounds.shatters(ListingRealiser(self.concepts, points, self.deadline))
            if not self.open():
                return
        self.bounds.decide(len(columns))

    def choose(self, concepts: FormulaClass) -> None:
        """Let Z3 go through the subsets of a small domain."""
        query = SubsetQuery(concepts, self.deadline)
        while self.open():
            points = query.shattered(self.bounds.lower + 1)
            if points is False:
                self.bounds.decide(self.bounds.lower)
            elif points and fit(concepts, points) and (found := self.sets.tried(points)):
                self.bounds.shatters(found)
            else:
                return

    def perturb(self, concepts: FormulaClass) -> None:
        """Try points on the boundary of one concept, as many as its parameters can move, once."""
        most = min(self.bounds.decided or _MAX_PERTURBED, _MAX_PERTURBED)
        sizes = range(max(self.bounds.lower + 1, _MIN_PERTURBED), most + 1)
        if sizes and not self._perturbed:
            from .lower.boundary import on_a_boundary

            self._perturbed = True
            if found := on_a_boundary(concepts, sizes, self.deadline):
                self.bounds.shatters(found)

    def decide(self, query: Query, work: int = 0, rounds: int = UNLIMITED) -> bool | None:
        """Whether some points are shattered. Z3 proposes, and each miss is added to the query."""
        for _ in range(rounds):
            answer = query.check(work)
            if answer is False:
                self.bounds.decide(query.size - 1)
                self.bounds.report()
                return False
            if answer is None or not fit(self.concepts, points := query.points()):
                return None
            realiser = realiser_for(self.concepts, points, self.deadline)
            labelling = self.sets.lacking(realiser)
            if labelling is None:
                self.bounds.shatters(self.sets.tidied(realiser))
                return True
            if labelling in query.labellings:
                return None
            query.add(labelling)
        return None

    def relax(self, query: RelaxedQuery, work: int, conflicts: int = UNLIMITED) -> bool | None:
        """The same for a relaxation, of which a no is proved and a yes is only tried."""
        answer = query.search(min(work, UNLIMITED))
        if answer is False:
            self.bounds.decide(query.size - 1)
            self.exemplify()
            self.use(query.by_refutation(conflicts))
        elif answer and query.size == self.bounds.lower + 1:
            points = query.points()
            if fit(self.concepts, points) and (found := self.sets.tried(points)):
                self.bounds.shatters(self.sets.tidied(found))
        return answer

    def exemplify(self) -> None:
        """Some points beyond the upper bound, with a labelling that they certainly miss."""
        bounds, upper = self.bounds, self.bounds.decided
        if upper is None or upper >= MAX_POINTS or bounds.has_example:
            return
        if (points := extended(self.concepts, bounds.best.points, upper + 1)) is None:
            return
        for size in range(bounds.lower + 1, min(upper + 1, bounds.lower + 3) + 1):
            realiser = realiser_for(self.concepts, points[:size], self.deadline)
            lacking = (one for one in likeliest_to_fail(size) if not realiser.occurs(one))
            for labelling in islice(lacking, 8):
                if (proof := realiser.disproof(labelling)) is not None:
                    missing = {labelling + (0,) * (upper + 1 - size): proof}
                    return bounds.exemplified(labellings_proof(points, {}, missing))
