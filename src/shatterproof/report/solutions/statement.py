"""A class as a question states it: its definition and its conventions."""

from collections.abc import Iterator

from ...kernel.classes.concepts import ConceptClass, FormulaClass, Range, Table
from ...kernel.terms import COMPARISONS, ZERO, Term, subterms
from ...results.base import counted
from ..documents import notation
from ..documents.blocks import Display, DocumentBlock, Grid, Paragraph, literal, prose, say
from .arguments.conjunctions import as_conjunctions
from .arguments.wording import Size

MAX_TABLE = (64, 14)  # the concepts and points of a table that is printed
_MAX_FORMULA = 1500  # parts of a formula that is printed
CLASS = r"$\mathcal{H}$"


def is_printed(concepts: ConceptClass) -> bool:
    if isinstance(concepts, FormulaClass):
        return concepts.formula.size <= _MAX_FORMULA
    return len(concepts.concepts) <= MAX_TABLE[0] and len(concepts.points) <= MAX_TABLE[1]


def definition(concepts: ConceptClass) -> list[DocumentBlock]:
    if isinstance(concepts, Table):
        return _table(concepts)
    if words := as_conjunctions(concepts):
        described = words.description(Size.of(len(concepts.coordinate_names)))
        return [say(f"Let {CLASS} be the class of {described}")]
    if not is_printed(concepts):
        size = counted(len(concepts.parameter_names), "parameter")
        return [
            say(
                f"The class {CLASS} on ${notation.space(concepts)}$ has {size}, and a formula too "
                "long to print."
            )
        ]
    if not concepts.parameters:
        return [say(f"Let {CLASS} consist of the one set"), Display(notation.concept(concepts))]
    return [
        say(f"Let {CLASS} be the class of all sets"),
        Display(notation.concept(concepts)),
        Paragraph(prose(f"with ${notation.parameters(concepts)}$. {_conventions(concepts)}")),
    ]


def _table(table: Table) -> list[DocumentBlock]:
    size = f"{counted(len(table.concepts), 'concept')} on {counted(len(table.points), 'point')}"
    if not is_printed(table):
        return [say(f"The class {CLASS} is a table of {size}.")]
    rows = [
        [literal(name), *(prose("$+$" if at in row else "$-$") for at in range(len(table.points)))]
        for name, row in zip(table.names, table.concepts, strict=True)
    ]
    start = say(f"The class {CLASS} has {size}. Each row gives the labels of one concept.")
    return [start, Grid([(), *map(literal, table.points)], rows)]


def _conventions(concepts: FormulaClass) -> str:
    said = ["Points inside a set are labelled $+$, and points outside it $-$."]
    ranges = [one.domain for one in concepts.point if isinstance(one.domain, Range)]
    if not all(one.whole for one in ranges):
        closed = set(_boundaries(concepts.formula, frozenset(concepts.coordinate_names), True))
        if len(closed) == 1:
            said.append(f"The boundary counts as {'inside' if True in closed else 'outside'}.")
    domains = [one.domain for one in (*concepts.point, *concepts.parameters)]
    if Range(ZERO, None, whole=True) in domains:
        said.append(r"$\mathbb{N}$ includes 0.")
    if any(term.op == "%" for term in subterms(concepts.formula)):
        said.append(r"For $m > 0$, the remainder $u \bmod m$ is at least 0 and below $m$.")
    return " ".join(said)


def _boundaries(formula: Term, coordinates: frozenset[str], positive: bool) -> Iterator[bool]:
    """For each comparison of the point, whether it lets the boundary in. Both, if that varies."""
    if formula.variables.isdisjoint(coordinates):
        return
    if formula.op in ("and", "or", "not"):
        for arg in formula.args:
            yield from _boundaries(arg, coordinates, positive != (formula.op == "not"))
    elif formula.op in COMPARISONS[:4] and not any(map(_jumps, subterms(formula))):
        yield ("=" in formula.op) == positive
    else:
        yield from (True, False)


def _jumps(term: Term) -> bool:
    return term.op in ("if", "floor", "ceil", "%", "//", "/")
