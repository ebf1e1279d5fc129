"""Which marks and feedback in the table are a person's, and what they were given for."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ....results.marking.feedback import Verdict
from ....results.marking.grades import Mark
from ...sheets.sheet import Question, show_variant
from .cells import could_be, number_in
from .columns import EARLIER, detail
from .reading import Line, MarksFile
from .records import UNKNOWN, Bases, Basis, Entry, feedback_fingerprint

_OPEN = ("", Verdict.UNREADABLE, Verdict.UNDECIDED)


@dataclass(frozen=True)
class Edit:
    basis: Basis
    marks: Fraction | None
    feedback: str
    answer: str  # as the table showed it

    @property
    def empty(self) -> bool:
        return self.marks is None and not self.feedback


def recorded_edits(line: Line, name: str, entry: Entry) -> Iterator[Edit]:
    """The latest first. One may be empty."""
    marks, feedback = line.marks(name), line.text(detail(name, "feedback"))
    yield Edit(
        entry.basis,
        None if marks == entry.marks else marks,
        "" if feedback_fingerprint(feedback) == entry.feedback else feedback,
        line.text(detail(name, "answer")),
    )
    if entry.earlier:
        earlier, answer, feedback = (line.text(detail(name, one)) for one in EARLIER)
        yield Edit(entry.earlier, number_in(earlier), feedback, answer)


def _verdict(line: Line, question: Question) -> str:
    """Empty if the cell says anything else."""
    text = line.text(detail(question.id, "verdict")).lower()
    return text if text in list(Verdict) else ""


class Unrecorded:
    """For rows with no record, as in the first release's tables: their other cells must tell."""

    def __init__(self, file: MarksFile, bases: Bases) -> None:
        self.file, self.bases = file, bases

    def edit(self, line: Line, question: Question, student: str, now: Mark) -> Edit:
        answer, variant, feedback = (
            line.text(detail(question.id, one)) for one in ("answer", "variant", "feedback")
        )
        verdict, shown = (
            _verdict(line, question),
            detail(question.id, "answer") in self.file.headers,
        )
        same_answer = not shown or could_be(answer, now.answer)
        same_verdict = verdict in ("", now.verdict)
        same_question = (
            question.id not in self._rescaled
            and variant in ("", show_variant(self.bases.sheet.variant(question, student)))
            and (same_verdict or not same_answer or verdict in _OPEN or now.verdict in _OPEN)
        )
        by_verdict: dict[str, Fraction] = {Verdict.CORRECT: question.marks}
        by_verdict |= dict.fromkeys((Verdict.INCORRECT, Verdict.BLANK), Fraction())
        automatic = now.marks if same_answer and same_verdict else by_verdict.get(verdict)
        marks = None if line.marks(question.id) == automatic else line.marks(question.id)
        feedback = "" if could_be(feedback, now.feedback) else feedback
        if verdict and marks is None:  # the feedback may be the program's, for another --hint
            same_question = False
        basis = self.bases.of(question, student, now.answer)
        basis = Basis(
            basis.question if same_question else UNKNOWN, basis.answer if same_answer else UNKNOWN
        )
        return Edit(basis, marks, feedback, answer)

    @cached_property
    def _rescaled(self) -> set[str]:
        """Questions that were worth other marks: no correct answer has those of today."""
        questions, found = self.bases.sheet.questions, set()
        for question in questions:
            lines = [
                x for x in self.file.students.values() if _verdict(x, question) == Verdict.CORRECT
            ]
            # Where the total still adds up, nobody has taken marks off.
            untouched = any(line.adds_up(one.id for one in questions) for line in lines)
            if untouched and all(line.marks(question.id) != question.marks for line in lines):
                found.add(question.id)
        return found
