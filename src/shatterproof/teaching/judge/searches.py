"""The searches behind a verdict: on a student's points, and for the dimension."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import product

from ...dimension.labellings.driver import LabellingSearch
from ...dimension.labellings.witnesses import tidied
from ...dimension.subject import Subject
from ...dimension.vc import search_dimension
from ...kernel.classes.concepts import Concept, ConceptClass, FormulaClass, Labelling, Point
from ...kernel.errors import TooLarge
from ...results.dimension import Dimension
from ...results.shattering import Shattering
from ...solving.deadline import Deadline, OutOfTime

NAMED = 4  # missing labellings that are proved missing, and named
_COUNTED = 6  # points, up to which the search goes on after the first missing labelling
_AFTERWARDS = 3.0  # seconds for better feedback, once the verdict is certain
# Whether feedback may be drawn. Placing a concept well for a picture costs more than the verdict.
DRAWN = ContextVar("drawn", default=True)


@dataclass(frozen=True)
class LabellingsFound:
    result: Shattering
    absent: tuple[Labelling, ...] | None = None  # all that are missing, if every one was decided

    def concept(self, labelling: Labelling) -> Concept | None:
        """One to show: with round numbers, and in a picture clear of the points."""
        checked = self.result.certificate.checked
        concept = checked.found.realised.get(labelling)
        if concept is None:
            return None
        return _clear(checked.concepts, checked.found.points, concept, labelling)


def try_points(
    subject: Subject,
    points: Sequence[Point],
    deadline: Deadline,
    asked: Labelling | None = None,
    *,
    only: bool = False,
) -> LabellingsFound:
    """Which labellings distinct points of the domain get. `asked` is decided first, or `only`."""
    size, concept = len(points), None
    search = LabellingSearch(subject, points, deadline, NAMED if size <= _COUNTED else 1)
    with suppress(OutOfTime, TooLarge):
        if asked is not None:
            concept = search.ask(asked)
        if not search.missing and not only:
            for _ in search.absences(one_is_enough=True):
                if size > _COUNTED:
                    break
    shown = {} if asked is None or concept is None else {asked: concept}
    result = search.result(search.complete and (size <= _COUNTED or not search.missing), shown)
    if not result.complete or size > _COUNTED:
        return LabellingsFound(result)
    realised = result.certificate.checked.found.realised
    return LabellingsFound(
        result, tuple(one for one in product((1, 0), repeat=size) if one not in realised)
    )


def _clear(
    concepts: ConceptClass, points: Sequence[Point], concept: Concept, labels: Labelling
) -> Concept:
    if not isinstance(concepts, FormulaClass) or len(concepts.coordinate_names) > 2 or not points:
        return concept
    if not DRAWN.get():
        return tidied(concepts, concept, points, labels)
    from ...report.solutions.clearance import clearer
    from ...report.solutions.scene import Scene

    return clearer(Scene(concepts, points), concept, labels)


def bound_until(
    subject: Subject,
    deadline: Deadline,
    enough: Callable[[int, int | None], bool],
    progress: Callable[[Dimension], object] | None = None,
) -> Dimension:
    """Search for the dimension, and stop soon after the certified bounds are `enough`."""
    own = Deadline(max(0.01, deadline.remaining()))

    def watch(found: Dimension) -> None:
        if enough(found.lower, found._shown.upper):
            own.shorten(_AFTERWARDS)
        if progress:
            progress(found)

    return search_dimension(subject, own, progress=watch)
