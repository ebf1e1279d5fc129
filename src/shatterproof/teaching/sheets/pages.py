"""What a question says to the student."""

import re
from fractions import Fraction

from ...kernel.classes.concepts import Table
from ...kernel.printing import ATOM
from ...kernel.terms import Term, apply, number, subterms, variable
from ...language.formulas.statements import parse_constant
from ...report.documents import notation
from ...report.documents.authored import authored, plain_paragraphs
from ...report.documents.blocks import (
    Display,
    DocumentBlock,
    Heading,
    Paragraph,
    Prose,
    code,
    literal,
    prose,
    say,
)
from ...report.solutions.dimension import named_points
from ...report.solutions.statement import CLASS, definition
from ...results.base import counted
from ...results.marking.grades import plain_number
from ..judge.inequalities import Inequality
from .keys import Key
from .keys.classes import ClassKey
from .keys.formulas import FamilyKey, FormulaKey
from .keys.points import GivenPointsKey
from .keys.statements import SampleSizeKey, ValuesKey
from .sheet import Ask, Question, Variant, show_variant

_NUMBERS = "Numbers may be decimals or fractions, and are read exactly."


def _name(question: Question) -> str:
    return "Question " + re.sub(r"(?i)^(question|q)[ _-]?(?=\d)", "", question.id)


def title(key: Key) -> str:
    return _name(key.question) + (f" with {show_variant(key.variant)}" if key.variant else "")


def heading(question: Question, name: str = "") -> Heading:
    marks = counted(plain_number(question.marks), "mark")
    return Heading(1, f"{name or _name(question)} ({marks})")


def paragraphs(text: str, mathematics: bool = False, variant: Variant = ()) -> list[DocumentBlock]:
    """An instructor's own words."""
    if not mathematics:
        return plain_paragraphs(text)
    return authored(text, {name: (value, _typeset(value)) for name, value in variant})


def _typeset(value: str) -> str:
    return value if re.fullmatch(r"-?[0-9.]+", value) else notation.tex(parse_constant(value))


def as_typed(term: Term, key: Key) -> str:
    """In LaTeX, with decimals where the question has decimals."""
    typed = re.findall(r"(?<![\w.])\d*\.\d+(?![\w.])", f"{key.source} {key.question.given}")
    decimals = {number(Fraction(one)): notation.already_set(one, ATOM) for one in typed}

    def rewritten(part: Term) -> Term:
        if part.op == "variable" and isinstance(key, SampleSizeKey):
            return variable(key.letter)
        if part.args:
            return apply(part.op, *map(rewritten, part.args))
        return decimals.get(part, part) if part.op != "number" or part.value % 1 else part

    return notation.tex(rewritten(term))


def question_blocks(key: Key, for_student: bool = True) -> list[DocumentBlock]:
    """These are made from the question alone. No search is consulted, so none can show through."""
    question = key.question
    text = paragraphs(question.text, question.mathematics, key.variant)
    if question.ask == Ask.TEXT:
        return text
    first, *rest = _statement(key)
    rest += [Paragraph(_form(key), aside=True)] * for_student
    brief = text[0] if len(text) == 1 and len(question.text) < 100 else None
    if isinstance(brief, Paragraph) and isinstance(first, Paragraph):
        return [Paragraph((*brief.text, *literal(" "), *first.text)), *rest]
    return [*text, first, *rest]


def _statement(key: Key) -> list[DocumentBlock]:
    shown = key.question.show_class
    if isinstance(key, ValuesKey):
        return _claim(key) if shown else [say(_of_claim(key.question.ask))]
    if isinstance(key, SampleSizeKey):
        size = f"${notation.name(key.letter)}$"
        asked = f"What is the least whole number {size} from which on the bound always holds?"
        bound = (
            say("The sample size is to satisfy the bound"),
            Display(f"{as_typed(key.bound, key)}."),
        )
        return [*bound * shown, say(asked)]
    task = Paragraph(_task(key, CLASS if shown else "this class"))
    if isinstance(key, FamilyKey):
        from .general import family_definition

        return [*family_definition(key.family), task] if shown else [task]
    assert isinstance(key, ClassKey)
    return [*definition(key.subject.concepts), task] if shown else [task]


def _of_claim(ask: Ask) -> str:
    return {
        Ask.COUNTEREXAMPLE: "Give values that show that the claim is false.",
        Ask.TRUE_OR_FALSE: "Is the claim true or false? If it is false, give a counterexample.",
        Ask.EXAMPLE: "Give an example.",
    }[ask]


def _claim(key: ValuesKey) -> list[DocumentBlock]:
    assertion, remarks = key.assertion, list[DocumentBlock]()
    if isinstance(assertion, Inequality):
        hypotheses, goal = assertion.problem
        real = "real " * all(term.op != "integer" for term in subterms(*hypotheses))
        names = ", ".join(map(notation.name, assertion.names))
        given = notation.COMMA.join(as_typed(one, key) for one in hypotheses)
        goals = [as_typed(goal, key)]
    else:
        from ..judge.general import GeneralAssertion
        from .general import typeset

        assert isinstance(assertion, GeneralAssertion)
        real, (names, given, (*goals,), remarks) = "", typeset(assertion.statement)
    scope = f"{real}${names}$" + (f" with ${given}$" if given else "")
    lines = [*(Display(rf"{one}\ \text{{and}}") for one in goals[:-1]), Display(f"{goals[-1]}.")]
    if assertion.example:
        return [say(f"Give an example of {scope} such that"), *lines, *remarks]
    start = f"Someone claims that for all {scope}," if names else "Someone claims that"
    return [say(start), *lines, *remarks, say(_of_claim(key.question.ask))]


def _task(key: Key, it: str) -> Prose:
    question = key.question
    size = question.letter or question.size
    points = f"of {counted(question.size, 'point')} " if question.size else ""
    match question.ask:
        case Ask.DIMENSION if isinstance(key, FamilyKey):
            size = notation.name(key.size)
            return prose(f"What is the VC dimension of {it}, as a formula in ${size}$?")
        case Ask.DIMENSION:
            return prose(f"What is the VC dimension of {it}?")
        case Ask.SHATTERED:
            return prose(f"Give a {'set' if points else 'largest set'} {points}that {it} shatters.")
        case Ask.UNSHATTERED:
            return prose(f"Give a set {points}that {it} does not shatter.")
        case Ask.IS_SHATTERED:
            assert isinstance(key, GivenPointsKey)
            given = named_points(key.subject.concepts, key.given.points)
            return (*prose(f"Does {it} shatter the points "), *given, *literal("?"))
    symbol = rf" $\Pi_{{\mathcal{{H}}}}({size})$" * question.show_class
    return prose(
        f"What is the greatest number of different labellings that {it} gives to a set "
        f"{points.strip() or f'of ${size}$ points'}? This is the growth function{symbol}."
    )


def _written(text: str) -> Prose:
    """With what stands between backticks as code."""
    parts = enumerate(text.split("`"))
    return tuple(x for at, part in parts if part for x in (code if at % 2 else literal)(part))


def _form(key: Key) -> Prose:
    """In symbols: an example with numbers might be an answer."""
    ask = key.question.ask
    if isinstance(key, ValuesKey):
        values = f"`{', '.join(f'{name} = ...' for name in key.assertion.names)}`"
        if ask == Ask.TRUE_OR_FALSE:
            values = f"`true`, or `false: {values[1:]}" if key.assertion.names else "true or false"
        rest = f". {_NUMBERS}" if isinstance(key.assertion, Inequality) else _objects(key)
        return _written(f"Write {values}{rest}")
    if isinstance(key, FormulaKey):
        n, infinite = key.size, ", or `inf`" * (ask == Ask.DIMENSION)
        parts = f"with powers as `{n}^p` and binomial coefficients as `C({n}, j)`"
        return _written(f"Write a formula that holds for every {n} from 1, {parts}{infinite}.")
    if isinstance(key, SampleSizeKey):
        within = f" It may be off by {key.tolerance}." if key.tolerance.amount else ""
        return literal(f"Write a whole number.{within}")
    if ask in (Ask.DIMENSION, Ask.GROWTH):
        return _written(f"Write a whole number{', or `inf`' * (ask == Ask.DIMENSION)}.")
    if ask == Ask.IS_SHATTERED:
        return _written(
            "Write `yes` or `no`. After a no you may name a labelling that fails, as a `+` or a "
            "`-` for each point in turn."
        )
    assert isinstance(key, ClassKey)
    concepts = key.subject.concepts
    if isinstance(concepts, Table):
        return literal("Write the names of the points, with commas between them.")
    names = concepts.coordinate_names
    shape = ", ".join(names if len(names) < 5 else [names[0], "...", names[-1]])
    each = f", each as `({shape})`" if len(names) > 1 else ""
    return _written(f"Write the points with commas between them{each}. {_NUMBERS}")


def _objects(key: ValuesKey) -> str:
    """How to write the kinds of object that the statement declares."""
    kinds = {
        "Classes": "a class as `{{}, {a}, {a, b}}`",
        "Sets": "a set as `{a, b}`",
        r"R\s*\^|ℝ\s*\^|mathbb": "a vector as `(3, 4)`",
        "Laws|Functions": "a law or a function as `{a: 1/2, b: 1/2}`",
    }
    used = [form for word, form in kinds.items() if re.search(word, key.question.given)]
    return f", with {' and '.join(used or kinds.values())}."
