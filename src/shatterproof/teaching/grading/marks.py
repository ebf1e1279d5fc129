"""The mark for one answer. Whatever the answer does, there is one, if only "to review"."""

import math
from contextvars import copy_context
from fractions import Fraction

from ...kernel.errors import Rejected
from ...results.errors import InputError
from ...results.marking.feedback import Verdict, up_to_hint
from ...results.marking.grades import Mark
from ...solving.deadline import Deadline, OutOfTime
from ...solving.runner import Overrun, run
from ..judge.searches import DRAWN
from ..sheets.keys import Key, MarkedPart
from .responses import is_blank


def for_review(answer: str, reason: str) -> Mark:
    return Mark(answer, Verdict.UNDECIDED, None, reason)


def _judged(key: Key, answer: str, timeout: float) -> MarkedPart:
    DRAWN.set(False)
    return key.judge(answer, Deadline(timeout))


def mark_answer(key: Key, answer: str, hint: int, timeout: float) -> Mark:
    if is_blank(answer):
        return Mark(answer, Verdict.BLANK, Fraction(), "No answer.")
    try:
        part, share = run(lambda: copy_context().run(_judged, key, answer, timeout), timeout)
    except InputError as error:
        stop = "" if error.advice.endswith("?") else "."
        advice = f" {error.advice[0].upper()}{error.advice[1:]}{stop}" if error.advice else ""
        said = f"This cannot be read: {error.problem}.{advice}"
        return Mark(answer, Verdict.UNREADABLE, None, said)
    except (OutOfTime, Overrun):
        return for_review(answer, "The time ran out before this was decided.")
    except Rejected as error:
        return for_review(answer, f"This could not be checked: {error}.")
    except Exception as error:
        cause = f"internal error, {type(error).__name__}: {error}"
        return for_review(answer, f"This could not be checked: {cause}.")
    marks = None if share is None else Fraction(math.floor(key.question.marks * share * 100), 100)
    said = up_to_hint(part, hint).feedback
    return Mark(answer, part.verdict, marks, said, part._reading, part.evidence, part.mistake)
