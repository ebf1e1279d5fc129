"""The verdict on a student's answer, part by part, and what to learn from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from textwrap import fill
from typing import NamedTuple

from ...kernel import Checked
from ...kernel.classes.concepts import Concept, ConceptClass, Labelling, Point
from ...kernel.terms import Term
from ..base import Json, Result
from ..certificate import Certificate
from ..errors import Undecided
from ..evidence import Evidence, weakest

ALL_HINTS = 3


class Verdict(StrEnum):
    """Worst first. Only `grade` gives the first two."""

    UNREADABLE = "unreadable"
    BLANK = "blank"
    INCORRECT = "incorrect"
    UNDECIDED = "undecided"
    INCOMPLETE = "incomplete"
    CORRECT = "correct"


# What each kind of mistake is called in JSON, and in a summary.
MISTAKES = {
    "too-low": "the value is too low",
    "too-high": "the value is too high",
    "break-point": "one too many: the break point, not the dimension",
    "parameters-counted": "the number of parameters, not the dimension",
    "not-infinite": "a finite dimension is called infinite",
    "all-labellings": "every labelling is counted",
    "sauer-bound": "Sauer's bound, which this class does not attain",
    "labelling-missed": "the set misses a labelling",
    "all-negative": "the all-negative labelling is forgotten",
    "sides-swapped": "the set would be shattered if inside and outside could be swapped",
    "too-few": "too few points",
    "too-many": "too many points",
    "repeated-point": "a point is repeated",
    "outside-domain": "a point is outside the domain",
    "is-shattered": "the set is shattered after all",
    "labelling-occurs": "a possible labelling is called impossible",
    "one-set": "one unshattered set is taken for an upper bound",
    "other-labels": "the concept gives other labels",
    "not-a-concept": "the parameters break a condition of the class",
    "hypothesis-broken": "the values break a hypothesis",
    "goal-holds": "the inequality holds at the values",
    "goal-fails": "the example lacks the property",
    "wrong-truth": "true and false are confused",
    "no-counterexample": "false, with no counterexample",
}


class Sketch(NamedTuple):
    """What a picture of points would show."""

    title: str
    points: tuple[Point, ...]
    labelling: Labelling | None = None
    concept: Concept | None = None
    names: tuple[str, ...] = ()


class SidesSketch(NamedTuple):
    """What a picture of an inequality would show."""

    comparison: Term
    values: Mapping[str, Term]
    hypotheses: tuple[Term, ...]  # the picture keeps to the values that satisfy these


@dataclass(frozen=True)
class Hint:
    level: int  # 1: the verdict, 2: what goes wrong, 3: what would work
    text: str
    objects: Json = field(default_factory=dict)  # the same for a program
    sketch: Sketch | SidesSketch | None = None


@dataclass(frozen=True)
class Part:
    name: str
    verdict: Verdict
    evidence: Evidence | None
    _hints: tuple[Hint, ...]
    mistake: str | None = None
    certificate: Certificate[Checked] | None = None
    read_as: object = None  # for JSON
    _reading: str = ""

    @property
    def feedback(self) -> str:
        return " ".join(hint.text for hint in self._hints if hint.text)

    def as_json(self) -> Json:
        found = {"name": self.name, "verdict": self.verdict, "evidence": self.evidence}
        objects = {key: value for hint in self._hints for key, value in hint.objects.items()}
        rest = {"read_as": self.read_as, "feedback": self.feedback, "mistake": self.mistake}
        return found | rest | objects


def up_to_hint(part: Part, level: int) -> Part:
    if part.verdict == Verdict.CORRECT or level >= ALL_HINTS:
        return part
    hints = tuple(hint for hint in part._hints if hint.level <= level)
    return replace(
        part, _hints=hints, mistake=part.mistake if level > 1 else None, certificate=None
    )


@dataclass(frozen=True, repr=False)
class Feedback(Result):
    parts: tuple[Part, ...]
    about: ConceptClass | str  # the class, or the inequality

    @property
    def verdict(self) -> Verdict:
        return min((part.verdict for part in self.parts), key=list(Verdict).index)

    @property
    def evidence(self) -> Evidence | None:
        if self.verdict == Verdict.UNDECIDED:
            return None
        return weakest(part.evidence for part in self.parts if part.evidence)

    @property
    def feedback(self) -> str:
        return " ".join(part.feedback for part in self.parts)

    @property
    def certificate(self) -> Certificate[Checked] | None:
        """Of the first part that decides the verdict and has one."""
        deciding = (part.certificate for part in self.parts if part.verdict == self.verdict)
        return next(filter(None, deciding), None)

    def __bool__(self) -> bool:
        if self.verdict == Verdict.UNDECIDED:
            raise Undecided(self.feedback)
        return self.verdict == Verdict.CORRECT

    @property
    def _subject(self) -> str:
        return "statement" if type(self.about) is str else "class"  # a family's text is a subtype

    def as_json(self) -> Json:
        readings = [part.read_as for part in self.parts]
        return {
            "verdict": self.verdict,
            "evidence": self.evidence,
            "read_as": next((one for one in readings if isinstance(one, list)), readings[0]),
            "feedback": self.feedback,
            "parts": [part.as_json() for part in self.parts],
            self._subject: str(self.about),
        }

    def __str__(self) -> str:
        lines = [f"{self.verdict} ({self.evidence})" if self.evidence else str(self.verdict)]
        for part in self.parts:
            verdict = f" is {part.verdict};" if len(self.parts) > 1 else ""
            lines.append(f"  {part.name}{verdict} read as {part._reading}")
            lines += [_indented(hint.text) for hint in part._hints if hint.text]
        return "\n".join([*lines, f"  {self._subject}: {self.about}"])


def _indented(text: str) -> str:
    return fill(text, 100, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)
