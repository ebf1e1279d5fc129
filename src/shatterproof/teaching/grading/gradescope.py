"""One student's marks as Gradescope's results.json."""

import json

from ...results.base import Json, counted
from ...results.errors import InputError, printable
from ...results.marking.feedback import Verdict
from ...results.marking.grades import Grades, Mark, plain_number


def gradescope_json(grades: Grades, hinted: bool) -> str:
    """Full feedback gives answers away, so it waits for the due date; a hint is shown at once."""
    if len(grades.students) != 1:
        problem = f"results.json is about one student, and the answers have {len(grades.students)}"
        raise InputError(problem, advice="leave out --gradescope, or keep one student's rows")
    (student,) = grades.students
    tests = [
        _test(name, mark, plain_number(grades.out_of[name]), hinted)
        for name, mark in student.answers.items()
    ]
    waiting = (
        f"{counted(len(student.review), 'answer')} could not be marked automatically: "
        f"{', '.join(student.review)}."
    )
    results = {
        "score": plain_number(student.total),
        "output": waiting if student.review else "Every answer was marked.",
        "output_format": "text",
        "tests": tests,
    }
    return json.dumps(results, indent=2) + "\n"


def _test(name: str, mark: Mark, out_of: float, hinted: bool) -> Json:
    lines = [f"Answer: {mark.answer[:2000]}"]
    if mark.read_as:
        lines.append(f"Read as: {mark.read_as}")
    at_once = hinted or mark.verdict in (Verdict.UNREADABLE, Verdict.BLANK)
    passed = float(mark.marks or 0) == out_of if mark.by_hand else mark.verdict == Verdict.CORRECT
    return {
        "name": f"{name} (awaits review)" if mark.marks is None else name,
        "name_format": "text",
        "score": 0 if mark.marks is None else plain_number(mark.marks),
        "max_score": out_of,
        "status": "passed" if passed else "failed",
        "output": printable("\n".join([*lines, mark.feedback])),
        "output_format": "text",
        "tags": [mark.verdict, "review"] if mark.marks is None else [mark.verdict],
        "visibility": "visible" if at_once else "after_due_date",
    }
