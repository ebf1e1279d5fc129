"""A sheet as the page shows it, typeset now so that it can be read while Python loads."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ...report.documents.blocks import DocumentBlock
from ...report.documents.html import block_html
from ...results.base import Json
from ...solving.deadline import DEFAULT_TIMEOUT
from ..sheets import pages
from ..sheets.keys import Key, Keys
from ..sheets.keys.formulas import FamilyKey, GrowthFormulaKey
from ..sheets.keys.points import GivenPointsKey
from ..sheets.sheet import Ask, Sheet, identity
from .browser.answers import board_for
from .browser.board import board_of, placed
from .browser.handout import handout, read_handout

# A button's words, and how it starts the answer.
_CHOICES = {
    Ask.IS_SHATTERED: (("Yes", "yes"), ("No", "no")),
    Ask.TRUE_OR_FALSE: (("True", "true"), ("False", "false: ")),
}
_SMALL_SIZES = (
    "checked on small sizes only, which can show that it is wrong but not that it is right."
)


def shown_sheet(sheet: Sheet, feedback: bool, report: Callable[[str, int, int], None]) -> Json:
    """The questions are read from the handout, so none can show what the page is not given."""
    public, keys, questions = handout(sheet), Keys(DEFAULT_TIMEOUT), list[Json]()
    for own, bare in zip(sheet.questions, read_handout(public).questions, strict=True):
        report("questions", len(questions), len(sheet.questions))
        question = replace(bare, text=own.text, mathematics=own.mathematics, marks=own.marks)
        questions.append(_shown([keys.key(question, one) for one in question.variants()], feedback))
    ids = {identity(one.id) for one in sheet.questions}
    headers = ("student", *(f"student {n}" for n in range(1, len(ids) + 1)))
    return {
        "title": sheet.title,
        "html": _html(pages.paragraphs(sheet.text, sheet.mathematics)),
        "feedback": feedback,
        "studentColumn": next(one for one in headers if one not in ids),
        "questions": questions,
        "handout": public,
    }


def _shown(keys: list[Key], feedback: bool) -> Json:
    question = keys[0].question
    return {
        "id": question.id,
        "heading": pages.heading(question).text,
        "prose": question.ask == Ask.TEXT,
        "size": question.size,
        "choices": _CHOICES.get(question.ask, ()),
        "note": _note(keys[0]) if feedback else "",
        "varies": bool(question.vary),
        "variants": list(map(_variant, keys)),
    }


def _variant(key: Key) -> Json:
    found = {"html": _html(pages.question_blocks(key)), "board": board_for(key)}
    if isinstance(key, GivenPointsKey) and board_of(key.subject.concepts) and key.given.points:
        return found | {"given": placed(key.subject.concepts, key.given.points)}
    return found


def _note(key: Key) -> str:
    if isinstance(key, GrowthFormulaKey):
        return f"Here a formula is {_SMALL_SIZES}"
    if isinstance(key, FamilyKey):
        return f"Unless a theorem gives the dimension, a formula is {_SMALL_SIZES}"
    return "A person marks this answer." if key.question.ask == Ask.TEXT else ""


def _html(blocks: Iterable[DocumentBlock]) -> str:
    return "".join(map(block_html, blocks))
