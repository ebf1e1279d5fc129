"""A class, points and labels: which concept gives them, and whether the points are shattered."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ....dimension.labellings.driver import LabellingSearch
from ....dimension.labellings.witnesses import gives
from ....dimension.lower.candidates import extended
from ....dimension.shatter import given_points
from ....dimension.subject import Subject, examine
from ....kernel.classes.concepts import Concept, FormulaClass, Labelling, Point, Table
from ....kernel.errors import TooLarge
from ....language.answers.point_readings import read_points
from ....language.sources import read_class_or_family
from ....report.documents.html import block_html
from ....report.solutions.statement import definition
from ....results.base import Json, exact_concept
from ....results.certificate import bit_string
from ....results.errors import InputError
from ....solving.deadline import Deadline, OutOfTime
from .board import board_of, placed
from .survey import Survey

MAX_POINTS = 10
_SECONDS = 10  # for one labelling

ExactPoints = Sequence[Sequence[str]]
Window = Sequence[Sequence[float]]


@lru_cache(maxsize=16)
def _subject(source: str) -> Subject:
    concepts = read_class_or_family(source)
    if not isinstance(concepts, FormulaClass | Table):
        advice = f"write a number for {concepts.size}"
        raise InputError("this is a family of classes, and the playground takes one", advice=advice)
    return examine(concepts)


def describe(source: str) -> Json:
    """The class typeset, its board if it has one, and a few points of its domain."""
    concepts = _subject(source).concepts
    some: list[Point] = next(filter(None, (extended(concepts, (), size) for size in (3, 2, 1))), [])
    html = "".join(map(block_html, definition(concepts)))
    return {"html": html, "board": board_of(concepts), "start": placed(concepts, some)}


def typed_points(source: str, text: str) -> Json:
    concepts = _subject(source).concepts
    found = read_points(text, concepts)
    _check_size(len(found.points))
    labels = None if found.labels is None else bit_string(found.labels)
    return {"points": placed(concepts, found.points), "labels": labels}


def _check_size(size: int) -> None:
    if size > MAX_POINTS:
        raise InputError(f"the playground takes at most {MAX_POINTS} points")


def _read(source: str, points: ExactPoints) -> tuple[Subject, tuple[Point, ...]]:
    _check_size(len(points))
    return _subject(source), _points(source, tuple(map(tuple, points)))


@lru_cache(maxsize=4)
def _points(source: str, exact: ExactPoints) -> tuple[Point, ...]:
    points = given_points(_subject(source).concepts, exact)
    if len(points) != len(exact):
        raise InputError("the points do not have the coordinates of this class's domain")
    return points


def _labelling(labels: str) -> Labelling:
    return tuple(int(bit == "1") for bit in labels)


class Playground:
    """It remembers the last concept, so that the picture stays still while that one will do."""

    def __init__(self) -> None:
        self._last: tuple[FormulaClass, Concept] | None = None
        self._tidy = False  # whether the last concept was chosen for its picture
        self._survey: Survey | None = None

    def _kept(self, subject: Subject, points: Sequence[Point], wanted: Labelling) -> Concept | None:
        if self._last is None or self._last[0] != subject.concepts:
            return None
        return self._last[1] if gives(*self._last, points, wanted) else None

    def labelling(self, source: str, points: ExactPoints, labels: str) -> Json:
        """`occurs` is None if the search settles nothing. The rest is read from the certificate."""
        (subject, read), wanted = _read(source, points), _labelling(labels)
        search = LabellingSearch(subject, read, Deadline(_SECONDS), named=1)
        if (concept := self._kept(subject, read, wanted)) is None:
            with suppress(OutOfTime, TooLarge):
                if search.ask(wanted) is not None:
                    concept = search.walk.realiser.witnesses()[wanted]
            if concept is not None and isinstance(subject.concepts, FormulaClass):
                self._last, self._tidy = (subject.concepts, concept), False
        result = search.result(False, None if concept is None else {wanted: concept})
        values = result.witnesses.get(wanted)
        occurs = True if values is not None else False if wanted in result.missing else None
        return {
            "occurs": occurs,
            "evidence": None if occurs is None else result.evidence,
            "concept": {name: str(value) for name, value in (values or {}).items()},
            "points": placed(subject.concepts, read),
        }

    def picture(
        self, source: str, points: ExactPoints, labels: str, window: Window, settled: bool
    ) -> Json:
        """Of the last concept, or a clearer one for the same labelling. Empty if it fails now."""
        from .regions import region, well_drawn

        (subject, read), wanted = _read(source, points), _labelling(labels)
        concepts, concept = subject.concepts, self._kept(subject, read, wanted)
        if concept is None or not isinstance(concepts, FormulaClass):
            return {}
        if settled or not self._tidy:
            concept = well_drawn(concepts, read, concept, wanted)
            self._last, self._tidy = (concepts, concept), True
        values = {name: str(value) for name, value in exact_concept(concepts, concept).items()}
        return {"concept": values, "region": region(concepts, concept, window, 200)}

    def survey(self, source: str, points: ExactPoints, fresh: bool) -> Json:
        """One turn of the search. It says how many were `tried`, and in the end the verdict."""
        subject, read = _read(source, points)
        survey, self._survey = self._survey, None  # one that raises cannot go on
        if fresh or survey is None or (survey.subject, survey.points) != (subject, read):
            survey = Survey(subject, read)
        survey.advance()
        self._survey = survey
        if (result := survey.result) is None:
            return {"tried": survey.tried}
        return {
            "shattered": result.shattered,
            "evidence": None if result.shattered is None else result.evidence,
            "realised": list(map(bit_string, result.witnesses)),
            "missing": list(map(bit_string, result.missing)),
            "certificate": result.certificate.text(),
        }

    def thumbnail(self, labels: str, window: Window) -> Json:
        """A small picture of a concept that the last survey found."""
        from .regions import region, well_drawn

        if self._survey is None or self._survey.result is None:
            return {}
        checked, wanted = self._survey.result.certificate.checked, _labelling(labels)
        concept = checked.found.realised.get(wanted)
        if concept is None or not isinstance(checked.concepts, FormulaClass):
            return {}
        concept = well_drawn(checked.concepts, checked.found.points, concept, wanted)
        return {"region": region(checked.concepts, concept, window, 48)}
