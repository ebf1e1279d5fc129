"""Marking a class's answers to a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from ...results.errors import InputError
from ...results.marking.feedback import ALL_HINTS
from ...results.marking.grades import Grades, Mark, Student, shown_total
from ...solving.deadline import DEFAULT_TIMEOUT
from ..judge.check import check_hint
from ..sheets.keys import Keys
from ..sheets.sheet import Ask, Sheet, identity, read_sheet, show_variant
from .by_hand.merging import Merged, merge
from .by_hand.reading import MarksFile, read_marks_file
from .chronology import Chronology
from .class_lists import ClassList, has_column, read_class_list
from .marks import for_review
from .markup import text_of
from .profiles import Profiles, joined, read_profiles
from .responses import Attempt, Layout, read_responses
from .workers import Task, mark_all

ATTEMPTS = ("first", "last", "best")
_INTERRUPTED = "interrupted: the answers that were not reached are left for review"


def grade(
    sheet: str | PathLike[str],
    answers: str | PathLike[str],
    *,
    export: str | None = None,
    id_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    attempt: str | None = None,
    order_column: str | None = None,
    students: str | PathLike[str] | None = None,
    marks: str | PathLike[str] | None = None,
    hint: int = ALL_HINTS,
    timeout: float = DEFAULT_TIMEOUT,
) -> Grades:
    """Mark the answers in a CSV file or a workbook. What is not decided is left for review.

    `export` is "moodle", "canvas", "google" or "microsoft". `columns` maps a question to a column.
    `attempt` is "first", "last" or "best". `students` is the list that the variants were made for.
    `marks` is a table that the command's `-o` wrote, with marks by hand; it is only read.
    `timeout` is for each question's key, and for each answer.
    """
    layout = Layout(export, id_column, columns or {}, order_column)
    roster = None if students is None else Path(students)
    questions = read_sheet(Path(sheet))
    marker = Marker(questions, Path(answers), layout, attempt, roster, hint, timeout)
    by_hand = None if marks is None else marker.read_marks(Path(marks))
    marker.run()
    return marker.result(by_hand).grades


class Marker:
    """Reads a class's answers, and keeps each mark as it is made."""

    def __init__(
        self,
        sheet: Sheet,
        answers: Path,
        layout: Layout,
        rule: str | None,
        students: Path | None,
        hint: int,
        timeout: float,
    ) -> None:
        check_hint(hint)
        if rule not in (None, *ATTEMPTS):
            raise InputError(f"the attempt must be one of {', '.join(ATTEMPTS)}")
        self.sheet, self.rule, self.hint = sheet, rule, hint
        self.responses = read_responses(answers, sheet, layout)
        if rule in ("first", "last") and not self.responses.ordered:
            advice = "name a column of attempt numbers or times with --order"
            raise InputError(
                f"nothing in {answers} says which attempt is the {rule}", advice=advice
            )
        self.attempts: dict[str, list[Attempt]] = {}
        for one in self.responses.attempts:
            self.attempts.setdefault(identity(one.student), []).append(one)
        self.notes = [*self.columns_read(), *self.responses.warnings]
        self.listed = self.read_roster(students, layout.student)
        self.roster = set(map(identity, self.listed.students)) if self.listed else None
        self.keys = Keys(timeout)
        self.marked: dict[Task, Mark] = {}
        self.unmarked: dict[Task, None] = {}  # in the order of the rows
        self.prepared = self.finished = False

    def run(
        self, report: Callable[[str, int, int], None] = lambda *_: None, jobs: int | None = 1
    ) -> None:
        """`report` is told what is being counted, how many are done and how many there are.

        `jobs` is the number of processes, or None for as many as help.
        """
        self.prepare(report)
        for attempts in self.attempts.values():
            self.choose(attempts)  # to learn which answers count
        tasks, marked = list(self.unmarked), self.marked

        def counted() -> None:
            report("answers", len(marked), len(tasks))

        mark_all(tasks, self.hint, self.keys.timeout, jobs, marked, counted)
        self.finished = True

    def result(self, by_hand: MarksFile | None) -> Merged:
        """After an interruption, the answers that were not reached are left for review."""
        students = tuple(map(self.choose, self.attempts.values()))
        out_of = {question.id: question.marks for question in self.sheet.questions}
        prose = tuple(one.id for one in self.sheet.questions if one.ask == Ask.TEXT)
        notes = (*self.notes, *(() if self.finished else (_INTERRUPTED,)))
        return merge(Grades(self.sheet.title, out_of, students, notes, prose), self.sheet, by_hand)

    def prepare(self, report: Callable[[str, int, int], None]) -> None:
        """Every key is read, then searched, in the sheet's order and before any answer."""
        keys = []
        for question in self.sheet.questions:
            used = {self.sheet.variant(question, student) for student in self.attempts}
            keys += [self.keys.key(question, one) for one in question.variants() if one in used]
        keys = list(dict.fromkeys(keys))
        for done, key in enumerate(keys):
            report("keys", done, len(keys))
            if problem := key.problem():
                self.notes.append(f"{key.place}: {problem}")
        self.prepared = True

    def columns_read(self) -> list[str]:
        read = [
            f"{name} from '{header[:60]}'"
            for name, header in self.responses.columns.items()
            if identity(header) != identity(name)
        ]
        if not read and self.responses.student_first:
            return []
        return [", ".join([f"read the student from '{self.responses.student_column}'", *read])]

    def read_roster(self, path: Path | None, column: str | None) -> ClassList | None:
        if path is None:
            if self.sheet.varies:
                self.notes.append(
                    f"variants follow from the ids under '{self.responses.student_column}'; "
                    "--students checks that the sheets were made for these ids"
                )
            return None
        if column and not has_column(path, column):
            column = None
        listed = read_class_list(path, column)
        self.notes.append(listed.note)
        if column and self.sheet.varies:
            self.notes.append(
                "the variants are right only if exercise took the same column for ids"
            )
        if absent := [one for one in listed.students if identity(one) not in self.attempts]:
            self.notes.append(f"no answers from {', '.join(sorted(absent, key=identity))}")
        return listed

    def read_marks(self, path: Path) -> MarksFile:
        students = [attempts[0].student for attempts in self.attempts.values()]
        return read_marks_file(path, self.sheet, students)

    def profiles(self) -> Profiles:
        own, listed = self.responses.profiles, self.listed
        return joined(own, read_profiles(listed.table, listed.who)) if listed else own

    @cached_property
    def chronology(self) -> Chronology:
        return Chronology(one.when for one in self.responses.attempts)

    def choose(self, attempts: list[Attempt]) -> Student:
        rule, spelling = self.rule, min(one.student for one in attempts)
        attempts = [replace(one, student=spelling) for one in attempts]
        if len(attempts) > 1 and rule in ("first", "last"):
            times = [one.when for one in attempts]
            possible = self.chronology.extreme(times, min if rule == "first" else max)
            attempts = [attempts[at] for at in possible]
        different = sorted({(one.answers, one.doubt): one for one in attempts}.items())
        attempts = [one for _, one in different]
        if len(attempts) == 1:
            return self.student(attempts[0])
        if rule == "best":
            return self.best([self.student(one) for one in attempts])
        why = "There are several attempts: choose with --attempt."
        if rule:
            why = f"It is not clear which attempt is the {rule}."
        answers = {}
        for at, question in enumerate(self.sheet.questions):
            typed = sorted({one.answers[at] for one in attempts})
            doubt = why if len(typed) > 1 else max(one.doubt for one in attempts)
            answers[question.id] = self.mark(at, attempts[0].student, "\n".join(typed), doubt)
        return Student(attempts[0].student, answers)

    def best(self, attempts: list[Student]) -> Student:
        """The attempt that could earn most, so that one which awaits review is not passed over."""
        full = {question.id: question.marks for question in self.sheet.questions}
        best = max(
            attempts, key=lambda one: (one.total + sum(full[q] for q in one.review), one.total)
        )
        others = [one for one in attempts if one is not best]
        totals = f"The other attempts total {', '.join(map(shown_total, others))}."
        more = {
            name: replace(mark, feedback=f"{mark.feedback} {totals}")
            for name, mark in best.answers.items()
            if name in best.review
        }
        return Student(best.id, {**best.answers, **more})

    def student(self, attempt: Attempt) -> Student:
        marks = (
            self.mark(at, attempt.student, answer, attempt.doubt)
            for at, answer in enumerate(attempt.answers)
        )
        return Student(attempt.student, dict(zip(self.responses.columns, marks, strict=True)))

    def mark(self, at: int, student: str, answer: str, doubt: str) -> Mark:
        question = self.sheet.questions[at]
        if question.vary and self.roster is not None and identity(student) not in self.roster:
            doubt = doubt or "This id is not in the list of students, so its variant is not known."
        text = text_of(answer)
        if text is None and question.ask == Ask.TEXT:  # a person reads it in any case
            text = answer
        if doubt or text is None:
            doubt = doubt or "The answer has a picture or formatting that cannot be read."
            return for_review(answer, doubt)
        unreached = for_review(answer, "Marking was interrupted before this.")
        if not self.prepared:
            return unreached
        task = Task(self.keys.key(question, self.sheet.variant(question, student)), text)
        if (mark := self.marked.get(task)) is None:
            self.unmarked[task] = None
            return unreached
        if question.ask == Ask.TEXT:  # without its HTML, for the person who reads it
            mark = replace(mark, read_as=text if text and text != answer else None)
        return replace(mark, answer=answer, variant=show_variant(task.key.variant) or None)
