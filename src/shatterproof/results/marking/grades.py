"""The marks of a class."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from ..base import Json, Result, aligned, counted
from ..errors import printable
from ..evidence import Evidence
from .feedback import MISTAKES, Verdict

_COMMONEST = 10
_LISTED = 20  # answers to one question, of those to review
_SHOWN = 60  # characters of a student's text, in the terminal


def plain_number(marks: Fraction) -> int | float:
    """Marks have at most two decimals, which a float prints exactly."""
    return int(marks) if marks.denominator == 1 else float(marks)


@dataclass(frozen=True)
class Mark:
    answer: str  # as it was typed
    verdict: Verdict
    marks: Fraction | None  # None until a person has looked
    feedback: str
    read_as: str | None = None
    evidence: Evidence | None = None
    mistake: str | None = None
    variant: str | None = None
    by_hand: bool = False  # a person gave the marks; the verdict is still the program's

    def as_json(self) -> Json:
        return vars(self) | {"marks": None if self.marks is None else plain_number(self.marks)}


@dataclass(frozen=True)
class Student:
    id: str
    answers: Mapping[str, Mark]

    @property
    def total(self) -> Fraction:
        """Without the answers that await review."""
        return sum((mark.marks or Fraction() for mark in self.answers.values()), Fraction())

    @property
    def review(self) -> tuple[str, ...]:
        return tuple(name for name, mark in self.answers.items() if mark.marks is None)


def shown_total(student: Student) -> str:
    total = plain_number(student.total)
    return f"{total}+?" if student.review else str(total)


@dataclass(frozen=True, repr=False)
class Grades(Result):
    title: str
    out_of: Mapping[str, Fraction]  # for each question
    students: tuple[Student, ...]
    notes: tuple[str, ...] = ()  # for the instructor
    _prose: tuple[str, ...] = ()  # the questions that only a person can mark

    @property
    def review(self) -> tuple[tuple[str, str], ...]:
        """The student and the question of each answer that a person has to mark."""
        return tuple((one.id, name) for one in self.students for name in one.review)

    @property
    def mistakes(self) -> tuple[tuple[str, str, int], ...]:
        """A question, a kind of mistake and how many made it, the commonest first."""
        made = Counter(
            (name, mark.mistake)
            for one in self.students
            for name, mark in one.answers.items()
            if mark.mistake
        )
        place = list(self.out_of).index
        order = sorted(made, key=lambda key: (-made[key], place(key[0]), key[1]))
        return tuple((*key, made[key]) for key in order)

    def as_json(self) -> Json:
        students = [
            {
                "id": one.id,
                "total": plain_number(one.total),
                "answers": {name: mark.as_json() for name, mark in one.answers.items()},
            }
            for one in self.students
        ]
        return {
            "title": self.title,
            "out_of": plain_number(sum(self.out_of.values(), Fraction())),
            "students": students,
            "review": [{"student": student, "question": name} for student, name in self.review],
            "mistakes": [
                {"question": q, "mistake": kind, "count": n} for q, kind, n in self.mistakes
            ],
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        full = plain_number(sum(self.out_of.values(), Fraction()))
        table = [["student", *self.out_of, "total"]]
        for one in self.students:
            table.append([_short(one.id), *map(_shown, one.answers.values()), shown_total(one)])
        lines = [f"{self.title}: {counted(len(self.students), 'student')}, out of {full}"]
        lines += [f"  {line}" for line in aligned(table, right=slice(1, None))]
        if any(mark.by_hand for one in self.students for mark in one.answers.values()):
            lines.append("  * by hand")
        lines += self._waiting()
        if self.mistakes:
            lines.append("commonest mistakes:")
        lines += [f"  {n} in {q}: {MISTAKES[kind]}" for q, kind, n in self.mistakes[:_COMMONEST]]
        return "\n".join([*lines, *(f"note: {note}" for note in self.notes)])

    def _waiting(self) -> list[str]:
        """Prose is counted, since every student's awaits a person and none is a surprise."""
        counts, listed = Counter[str](), []
        for one in self.students:
            for name in one.review:
                counts[name] += 1
                if name not in self._prose and counts[name] <= _LISTED:
                    mark = one.answers[name]
                    listed.append(f"  {_short(one.id)}, {name}: {_short(mark.answer)}")
                    listed.append(f"    {_short(mark.feedback, 4 * _SHOWN)}")
        listed += [
            f"  and {n - _LISTED} more in {name}, which -o FILE lists"
            for name, n in counts.items()
            if n > _LISTED and name not in self._prose
        ]
        prose = [f"  {q}: {counted(counts[q], 'answer')}" for q in self._prose if counts[q]]
        return ["to mark:"] * bool(prose) + prose + ["to review:"] * bool(listed) + listed


def _shown(mark: Mark) -> str:
    return "?" if mark.marks is None else f"{plain_number(mark.marks)}{'*' * mark.by_hand}"


def _short(text: str, limit: int = _SHOWN) -> str:
    """On one line, so that a student's text cannot pass for a row of the table."""
    line = " ".join(text.split())
    return printable(line if len(line) <= limit else line[:limit] + "...")
