"""A student's answers to a sheet: how each is read, and the verdict that `grade` would give."""

from contextlib import suppress

from ....language.answers.point_readings import read_points
from ....results.base import Json
from ....results.errors import InputError
from ....solving.deadline import DEFAULT_TIMEOUT, Deadline
from ...sheets.keys import ClassKey, Key, Keys
from ...sheets.sheet import Ask
from .board import board_of, placed
from .feedback import feedback
from .handout import read_handout


def board_for(key: Key) -> Json | None:
    """If the answer is a set of points that can be drawn."""
    if isinstance(key, ClassKey) and key.question.ask in (Ask.SHATTERED, Ask.UNSHATTERED):
        return board_of(key.subject.concepts)
    return None


class Answers:
    """A question is named by its place on the sheet, and a variant by its place in their list."""

    def __init__(self, handout: Json) -> None:
        self._sheet = read_handout(handout)
        self._keys: dict[tuple[int, int], Key] = {}

    def _key(self, at: int, variant: int) -> Key:
        if (at, variant) not in self._keys:
            question = self._sheet.questions[at]
            key = Keys(DEFAULT_TIMEOUT).key(question, question.variants()[variant])
            self._keys[at, variant] = key
        return self._keys[at, variant]

    def variants(self, student: str) -> Json:
        sheet = self._sheet
        own = [one.variants().index(sheet.variant(one, student)) for one in sheet.questions]
        return {"variants": own}

    def reading(self, at: int, variant: int, answer: str) -> Json:
        key = self._key(at, variant)
        found: Json = {"reading": key.reading(answer)}
        if isinstance(key, ClassKey) and board_for(key):
            concepts = key.subject.concepts
            with suppress(InputError):
                found["points"] = placed(concepts, read_points(answer, concepts).points)
        return found

    def judge(self, at: int, variant: int, answer: str) -> Json:
        key = self._key(at, variant)
        key.reading(answer)  # what cannot be read needs no search
        # A key that is interrupted, as for a download, may hold half a search, and is not kept.
        del self._keys[at, variant]
        key.unsettled()  # as in `grade`, the key's search takes none of the answer's time
        part = key.judge(answer, Deadline(DEFAULT_TIMEOUT)).part
        self._keys[at, variant] = key
        return feedback(part, key.subject.concepts if isinstance(key, ClassKey) else None)
