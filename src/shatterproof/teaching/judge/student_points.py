"""The points that a student offers: reading them, and speaking of them in the student's names."""

import re
from dataclasses import dataclass, replace

from ...dimension.labellings.points import fault_in
from ...kernel.classes.concepts import Concept, ConceptClass, Labelling, Point, Table
from ...language.answers.point_readings import point_readings
from ...language.answers.points import OutsideDomain, PointList
from ...results.base import json_points, show_points
from ...results.certificate import bit_string
from ...results.errors import InputError
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, Sketch, Verdict
from .searches import LabellingsFound

_SPELT_OUT = 10  # points, up to which a labelling is also given in words


@dataclass(frozen=True)
class StudentPoints:
    """A student's points, as they were read."""

    concepts: ConceptClass
    points: tuple[Point, ...]
    names: tuple[str | None, ...]
    fault: tuple[str, str] | None = None  # the mistake and a sentence, if they are not a set
    labels: Labelling | None = None
    instead: str = ""  # what was given, if it is not points of the domain

    def shown(self, at: int) -> str:
        point = show_points(self.concepts, [self.points[at]])
        return f"{self.names[at]} = {point}" if self.names[at] else point

    @property
    def reading(self) -> str:
        listed = ", ".join(map(self.shown, range(len(self.points))))
        return self.instead or listed or "the empty set"

    def called(self, at: int) -> str:
        return self.names[at] or self.shown(at)

    def labelled(self, labelling: Labelling) -> str:
        """The labelling in signs, and in words."""
        sides = [
            [self.called(at) for at, label in enumerate(labelling) if label == bit]
            for bit in (1, 0)
        ]
        if len(labelling) > _SPELT_OUT:
            return signs(labelling)
        if not all(sides):
            return f"{signs(labelling)} (every point {'inside' if sides[0] else 'outside'})"
        return f"{signs(labelling)} ({listed(sides[0])} inside, {listed(sides[1])} outside)"

    def sketch(
        self, title: str, labelling: Labelling | None = None, concept: Concept | None = None
    ) -> Sketch:
        names = tuple(name or f"p{at}" for at, name in enumerate(self.names, 1))
        return Sketch(title, self.points, labelling, concept, names if any(self.names) else ())

    def part(
        self,
        name: str,
        verdict: Verdict,
        outcome: LabellingsFound | None,
        *hints: Hint,
        mistake: str | None = None,
    ) -> Part:
        evidence = outcome.result.evidence if outcome else Evidence.SOLVER
        first = replace(hints[0], sketch=hints[0].sketch or self.sketch("Your points"))
        return Part(
            name,
            verdict,
            None if verdict == Verdict.UNDECIDED else evidence,
            (first, *hints[1:]),
            mistake,
            outcome.result.certificate if outcome and verdict != Verdict.UNDECIDED else None,
            json_points(self.concepts, self.points),
            self.reading,
        )

    def faulty(self, name: str) -> Part:
        assert self.fault
        return self.part(
            name, Verdict.INCORRECT, None, Hint(1, self.fault[1]), mistake=self.fault[0]
        )


def signs(labelling: Labelling) -> str:
    return bit_string(labelling).replace("1", "+").replace("0", "-")


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def read_student_points(
    text: str, concepts: ConceptClass, shattered: bool | None = None, wanted: int | None = None
) -> list[StudentPoints]:
    """The plausible readings of a set that is asked to be `shattered`, and of `wanted` points."""
    try:
        found = point_readings(text, concepts)
    except OutsideDomain as error:
        if not (isinstance(concepts, Table) and _names_points(text, concepts)):
            raise
        fault = ("outside-domain", f"A point is outside the domain: {error.problem}.")
        return [
            StudentPoints(concepts, (), (), fault, instead="points that are not all in the domain")
        ]
    if {found[0].shattered, shattered} == {True, False}:
        asked = "is" if shattered else "is not"
        raise InputError(f"a set that {asked} shattered is asked for, and this says the opposite")

    def is_plausible(one: PointList) -> bool:
        if one.likely or wanted in (None, len(found[0].points)) or (shattered and one.labels):
            return one.likely
        return one.size is not None or len(one.points) == wanted

    return [_student_points(one, concepts) for one in found if is_plausible(one)]


def _student_points(found: PointList, concepts: ConceptClass) -> StudentPoints:
    if found.size is not None:
        fault = ("too-few", "The question asks for the points, not for their number.")
        return StudentPoints(concepts, (), (), fault, instead=f"the number of points, {found.size}")
    theirs = StudentPoints(concepts, found.points, found.names, labels=found.labels)
    return replace(theirs, fault=_fault(theirs))


def _names_points(text: str, table: Table) -> bool:
    """Every word is built like a column's name. Prose or a slip of case is not a wrong answer."""

    def shape(word: str) -> str:
        return re.sub(r"\d+", "0", re.sub(r"\b[^\W\d](?![^\W\d])", "x", word))

    shapes, folded = set(map(shape, table.points)), {name.lower() for name in table.points}
    typed = re.split(r"""[][\s,;&(){}'"$\\]+|\.\.|\.\s*\Z|^\s*\w+\s*=(?=\s*\{)""", text)
    words = [word for word in typed if word not in (*table.points, "and", "")]
    return bool(words) and all(
        shape(word) in shapes and word.lower() not in folded for word in words
    )


def _fault(theirs: StudentPoints) -> tuple[str, str] | None:
    if (fault := fault_in(theirs.concepts, theirs.points)) is None:
        return None
    if fault.again is None:
        return "outside-domain", f"The point {theirs.shown(fault.at)} is outside the domain."
    first, second = theirs.names[fault.at], theirs.names[fault.again]
    pair = f"Points {fault.at + 1} and {fault.again + 1}"
    if first and second and first != second:
        pair = f"{first} and {second}"
    shown = show_points(theirs.concepts, [theirs.points[fault.at]])
    sentence = f"{pair} are the same point, {shown}. The points of a set are distinct."
    return "repeated-point", sentence
