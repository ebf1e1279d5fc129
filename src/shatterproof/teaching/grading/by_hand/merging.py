"""This run's marks, with those that a person gave for the same answer to the same question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ....results.base import counted
from ....results.marking.grades import Grades, Mark, Student, plain_number
from ...sheets.sheet import Question, Sheet, identity
from .columns import BY_HAND, DETAILS, EARLIER, FIRST, RECORD, Column, detail, marks_column, own
from .edits import Edit, Unrecorded, recorded_edits
from .reading import STUDENT, Line, MarksFile, refuse
from .records import Bases

_NAMED = 5  # in a note


@dataclass
class Merged:
    """The grades, and what their table must keep of the one before it."""

    grades: Grades
    bases: Bases
    file: MarksFile | None = None  # only if a person has worked in it
    # These two go by the student's id and the question's.
    applied: dict[tuple[str, str], Edit] = field(default_factory=dict)
    set_aside: dict[tuple[str, str], Edit] = field(default_factory=dict)


def merge(grades: Grades, sheet: Sheet, file: MarksFile | None) -> Merged:
    merged = Merged(grades, Bases(sheet))
    if file is None:
        return merged
    unrecorded, students, faults = Unrecorded(file, merged.bases), [], []
    for student in grades.students:
        answers, line = dict(student.answers), file.students.get(identity(student.id))
        for question in sheet.questions:
            if line is None:
                break
            now = answers[question.id]
            if entry := line.record and line.record.entries.get(question.id):
                edits = list(recorded_edits(line, question.id, entry))
            else:
                edits = [unrecorded.edit(line, question, student.id, now)]
            answers[question.id] = mark = _edited(merged, student.id, question, now, edits)
            if mark.by_hand and not entry:
                faults.append(file.fault(line, marks_column(question.id), question.marks))
        students.append(Student(student.id, answers))
    refuse(faults)
    if merged.applied or merged.set_aside or _has_other_work(file, sheet):
        merged.file = file
        notes = (*grades.notes, *_notes(merged, file))
        merged.grades = replace(grades, students=tuple(students), notes=notes)
    return merged


def _edited(
    merged: Merged, student: str, question: Question, now: Mark, edits: Sequence[Edit]
) -> Mark:
    if not (edits := [one for one in edits if not one.empty]):
        return now
    basis, cell = merged.bases.of(question, student, now.answer), (student, question.id)
    fitting = next((one for one in edits if one.basis == basis), None)
    stale = [one for one in edits if one.basis != basis]
    # Only a later mark replaces one that was set aside. Feedback alone does not.
    if stale and (stale[0] is edits[0] or edits[0].marks is None):
        marked = next((one for one in stale if one.marks is not None), stale[0])
        feedback = stale[0].feedback or marked.feedback
        merged.set_aside[cell] = earlier = replace(marked, feedback=feedback)
        if earlier.marks is not None and earlier.basis.answer == basis.answer:
            # A person disagreed about this very answer, and may still.
            now = replace(now, marks=None)
    if fitting is None:
        return now
    merged.applied[cell] = fitting
    now = replace(now, feedback=fitting.feedback or now.feedback)
    return now if fitting.marks is None else replace(now, marks=fitting.marks, by_hand=True)


def columns_of(questions: Sequence[str]) -> set[Column]:
    details = {detail(name, one) for name in questions for one in (*DETAILS, *EARLIER)}
    return {*map(own, (*FIRST, BY_HAND, RECORD)), *map(marks_column, questions), *details}


def _has_other_work(file: MarksFile, sheet: Sheet) -> bool:
    """A table that nobody has typed in is simply replaced, whatever sheet and class it was for."""
    lines = [*file.students.values(), *file.others]
    recorded = {name for line in lines if line.record for name in line.record.entries}
    ours = columns_of([*recorded, *(question.id for question in sheet.questions)])
    return (
        bool(file.above or file.headers.keys() - ours)
        or any(line.record is None for line in file.others)
        or any(map(_is_edited, lines))
    )


def _is_edited(line: Line) -> bool:
    entries = line.record.entries.items() if line.record else ()
    return any(not one.empty for pair in entries for one in recorded_edits(line, *pair))


def _notes(merged: Merged, file: MarksFile) -> list[str]:
    notes, name = [], file.path.name
    marks = [cell for cell, edit in merged.applied.items() if edit.marks is not None]
    if marks:
        notes.append(f"kept {counted(len(marks), 'mark')} by hand from {name}")
    if unchecked := [cell for cell in marks if not file.students[identity(cell[0])].record]:
        cells = _some([", ".join(cell) for cell in unchecked])
        notes.append(f"{name} has no record of what these were given for, so check them: {cells}")
    stale = [
        f"{student}, {question}, {plain_number(edit.marks)}"
        for (student, question), edit in merged.set_aside.items()
        if edit.marks is not None
    ]
    if stale:
        notes.append(
            f"not counted, as the answer or the question has changed since it was marked by hand: "
            f"{_some(stale)}. To keep such a mark, copy it back from its column '{EARLIER[0]}'"
        )
    if words := [", ".join(cell) for cell, one in merged.set_aside.items() if one.marks is None]:
        notes.append(f"feedback that may no longer fit is under '{EARLIER[2]}': {_some(words)}")
    rows = [one.record.student if one.record else one.text(STUDENT) for one in file.others]
    if rows := list(filter(None, rows)):
        notes.append(f"rows of {name} that are not counted, as they have no answers: {_some(rows)}")
    recorded = (q for line in file.students.values() if line.record for q in line.record.entries)
    if gone := [one for one in dict.fromkeys(recorded) if one not in merged.grades.out_of]:
        notes.append(f"columns of {name} that are not counted, as the sheet has no {_some(gone)}")
    return notes


def _some(items: Sequence[str]) -> str:
    more = f"; and {len(items) - _NAMED} more" if len(items) > _NAMED else ""
    return "; ".join(" ".join(one.split())[:80] for one in items[:_NAMED]) + more
