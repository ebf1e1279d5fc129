"""A family, and a statement about any class or law, as a sheet prints them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...kernel.errors import Rejected
from ...kernel.printing import NOT
from ...kernel.terms import COMPARISONS
from ...kernel.typed.expressions import (
    NUMERIC,
    ONE,
    ZERO,
    Expr,
    equal,
    every,
    make,
    parts,
    spine,
    substitute,
    variable,
)
from ...kernel.typed.types import REAL
from ...kernel.typed.vocabulary import RANGE, VECTORS
from ...language.general.families import Family
from ...library import shelf
from ...proofs.theorems import Statement
from ...proving.counterexamples.offered import offered
from ...proving.counterexamples.typed_in import read_example
from ...report.documents import logic, notation
from ...report.documents.blocks import Display, DocumentBlock, Paragraph, code, literal, prose, say
from ...report.solutions.explanations import Explanation
from ...report.solutions.families import in_words
from ...report.solutions.statement import CLASS, definition, is_printed
from ...results.errors import InputError
from ...solving.deadline import Deadline, OutOfTime
from ..judge.assertions import Assertion
from ..judge.general import GeneralAssertion
from ..judge.student_points import listed

_KNOWN = {"range", "vectors", "vc", "finite_vc", "E", "draws", "samples", "shatters"}
_GRANTED = {
    "Classes": ("is a nonempty class", "are nonempty classes"),
    "finite_vc": ("has finite VC dimension", "have finite VC dimension"),
}
_EXAMPLE = 2  # the size of a member that stands for its family


class Typeset(NamedTuple):
    variables: str
    hypotheses: str
    goals: Sequence[str]
    remarks: list[DocumentBlock]


def family_definition(family: Family) -> list[DocumentBlock]:
    start = rf"For each whole number ${notation.name(family.size)} \ge 1$, let {CLASS} be the class"
    if words := in_words(family):
        return [say(f"{start} of {words}")]
    if (described := family.described) is None:
        member, size = family.member(_EXAMPLE), f"${notation.name(family.size)} = {_EXAMPLE}$"
        typed = Paragraph((*prose(f"{start} "), *code(str(family)), *literal(".")))
        return [
            typed,
            *[say(f"For example, take {size}."), *definition(member)] * is_printed(member),
        ]
    xs = described.x, *described.parameters
    named = {x: variable(name, x.type) for x, name in zip(xs, described.spelt, strict=True)}

    def renamed(exprs: Sequence[Expr]) -> list[Expr]:
        return [substitute(one, named, {}) for one in exprs]

    domain, conditions = renamed(described.domain), renamed(described.conditions)
    (formula,), x = renamed([described.formula]), named[described.x]
    setter = logic.Typesetter(formula, *domain, *conditions)
    inside = _ranges(domain, setter) or rf"{setter.show(x)} \in \mathbb{{R}}"
    parameters = [named[one] for one in described.parameters]
    names = listed(
        [f"${notation.name(one.label)}{'_i' * (one.type != REAL)}$" for one in parameters]
    )
    ranges = f" with ${_ranges(conditions, setter)}$" if conditions else ""
    return [
        say(f"{start} of all sets"),
        Display(notation.braces(f"{inside} :{logic.BREAK}{setter.show(formula)}")),
        say(
            f"for all {'real ' * (not conditions)}{names}{ranges}. Points inside a set are "
            "labelled $+$, and points outside it $-$."
        ),
    ]


def _ranges(formulas: Sequence[Expr], setter: logic.Typesetter) -> str:
    """A vector whose entries are all 0 or 1 is said to be in the cube."""
    flat = [x for one in formulas for x in (one.args if one.op == "and" else [one])]
    shown = {one: setter.show(one, NOT) for one in flat}
    for one in flat:
        head, args = spine(one)
        if head is VECTORS:
            (n, x), i = args, variable("index@0", REAL)
            bit = make("or", equal(x(i), ZERO), equal(x(i), ONE))
            if shown.pop(every(i, bit, RANGE(ONE, n, i)), None):
                shown[one] = rf"{setter.show(x)} \in {notation.braces('0, 1')}^{{{setter.show(n)}}}"
    return notation.COMMA.join(shown.values())


def typeset(statement: Statement) -> Typeset:
    """What every course takes for granted goes into a remark, with the meaning of each word."""
    others, said = [], {name: list[str]() for name in _GRANTED}
    for one in statement.hypotheses:
        head, args = spine(one)
        if head.op == "defined" and head.label.name in said and args[0].op == "variable":
            said[head.label.name].append(f"${notation.name(args[0].label)}$")
        else:
            others.append(one)
    sentence = logic.statement(others, statement.goal, statement.scope.spelt)
    granted = [r"$\mathcal{X}$ is any domain"] * (r"\mathcal{X}" in sentence.variables)
    for name, names in said.items():
        granted += [f"{listed(sorted(names))} {_GRANTED[name][len(names) > 1]}"] if names else []
    remark = prose(f"Here {'; '.join(granted)}. " if granted else "")
    used = (x for one in (*others, statement.goal) for x in parts(one) if x.op == "defined")
    for name in dict.fromkeys(x.label.name for x in used if x.label.name not in _KNOWN):
        doc = shelf.WORDS[name].doc.partition("\n\n")[0]
        word = name.replace("_", r"\_")
        remark += (
            *prose(rf"The meaning of $\mathrm{{{word}}}$: "),
            *literal(f"{doc[0].lower()}{doc[1:]} "),
        )
    return Typeset(*sentence, [Paragraph(remark, aside=True)] if remark else [])


def evaluated(assertion: Assertion, values: str) -> Explanation:
    """The value of each quantity of the goal, at values that have been checked."""
    assert isinstance(assertion, GeneralAssertion)
    statement, library, deadline = assertion.statement, shelf.so_far(), Deadline()
    setter, found = logic.Typesetter(statement.goal, spelt=statement.scope.spelt), []
    with suppress(Rejected, InputError, OutOfTime):
        there = read_example(values, statement, library, deadline)
        value = offered(statement, there, library, deadline).value
        quantities = dict.fromkeys(_quantities(statement.goal))
        found = [f"${setter.show(one)} = {notation.tex(value(one))}$" for one in quantities]
    if not found:
        return Explanation([], (f"why the {assertion.kind} is one",))
    ending = "as was asked" if assertion.example else "so the claim fails"
    return Explanation([say(f"Here {listed(found)}, {ending}.")])


def _quantities(expr: Expr) -> Iterator[Expr]:
    """Its largest parts that are numbers and no arithmetic."""
    if expr.op in (*NUMERIC, *COMPARISONS, "and", "or", "not"):
        for arg in expr.args:
            yield from _quantities(arg)
    elif expr.type == REAL and expr.op not in ("number", "variable"):
        yield expr
