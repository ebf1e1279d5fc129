"""Lemmas of the typed logic, each with the rule that gives it, and their sections in certificates.

Nothing here checks anything: the kernel does, when a section is written.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..analysis.lemmas import Lemma, entries
from ..kernel.typed.axioms import AXIOMS
from ..kernel.typed.bridge import lift
from ..kernel.typed.expressions import Expr, every, implies, substitute
from ..kernel.typed.types import Type, sides
from ..results.base import Json
from ..results.certificate import Encoded, TermTable
from ..solving.refutations.steps import in_order


class Citable(Protocol):
    """A formula that is true for all values, with a section that proves it."""

    @property
    def formula(self) -> Expr: ...

    def written(self) -> Written: ...


@dataclass(frozen=True, eq=False)
class Written:
    section: Json
    cites: tuple[Citable, ...]


class Earlier(NamedTuple):
    """A result that is already proved, as something to cite."""

    formula: Expr
    proof: Written

    def written(self) -> Written:
        return self.proof


@dataclass(frozen=True, eq=False, repr=False)
class Derived:
    formula: Expr
    entry: Sequence[object]  # as the kernel reads it, but with lemmas and expressions as they are
    assumptions: frozenset[Expr] = frozenset()
    cited: Citable | None = None

    def premises(self) -> Iterator[Derived]:
        for part in self.entry:
            yield from (
                x for x in (part if isinstance(part, list) else [part]) if isinstance(x, Derived)
            )


def assumed(formula: Expr) -> Derived:
    return Derived(formula, ["assumption", formula], frozenset([formula]))


def cited(theorem: Citable) -> Derived:
    return Derived(theorem.formula, ["citation", theorem.formula], cited=theorem)


def axiom(name: str, *args: Expr) -> Derived:
    return Derived(AXIOMS[name](*args), ["axiom", name, list(args)])


def evaluated(formula: Expr) -> Derived:
    return Derived(formula, ["evaluation", formula])


def of_numbers(lemma: Lemma) -> Derived:
    return Derived(lift(lemma.formula, {}), ["numbers", entries(lemma)])


def split(formula: Expr) -> tuple[list[Expr], Expr]:
    """An implication is an `or`: its hypotheses as they stand there, denied, and its conclusion."""
    *denied, last = formula.args if formula.op == "or" and formula.args else [formula]
    return denied, last


def implication(formula: Expr) -> tuple[list[Expr], Expr]:
    """Its hypotheses, if it has any, and its conclusion."""
    denied, last = split(formula)
    return [~x for x in denied], last


def discharged(lemma: Derived, hypotheses: Sequence[Expr]) -> Derived:
    if not hypotheses:
        return lemma
    left = lemma.assumptions.difference(hypotheses)
    return Derived(implies(hypotheses, lemma.formula), ["discharge", lemma, list(hypotheses)], left)


def generalised(lemma: Derived, x: Expr) -> Derived:
    return Derived(every(x, lemma.formula), ["generalisation", lemma, x], lemma.assumptions)


def closed_over(lemma: Derived, context: Sequence[Expr]) -> Derived:
    """For all the variables of the context, if its formulas hold."""
    waiting: list[Expr] = []
    for item in reversed(context):
        if item.op == "variable":
            lemma, waiting = generalised(discharged(lemma, waiting), item), []
        else:
            waiting.insert(0, item)
    return discharged(lemma, waiting)


def instance(lemma: Derived, values: Mapping[Expr, Expr], domains: Mapping[str, Type]) -> Derived:
    formula = substitute(lemma.formula, values, domains)
    pairs = [[x, value] for x, value in values.items()]
    return (
        lemma
        if formula is lemma.formula
        else Derived(formula, ["instance", lemma, pairs, dict(domains)])
    )


def following(formula: Expr, premises: Sequence[Derived], proof: Lemma) -> Derived:
    """The proof shows the flattened implication."""
    assumptions = frozenset[Expr]().union(*[one.assumptions for one in premises])
    return Derived(formula, ["consequence", formula, list(premises), entries(proof)], assumptions)


class Tables(TermTable):
    """Each expression is written once, and referred to by its place."""

    def __init__(self) -> None:
        super().__init__()
        self.expressions: list[object] = []
        self.places: dict[Expr | Derived, int] = {}

    def encode(self, value: object) -> object:
        if isinstance(value, Expr) and value not in self.places:
            self.expressions.append(self._entry(value))
            self.places[value] = len(self.expressions) - 1
        return self.places[value] if isinstance(value, Expr | Derived) else super().encode(value)

    def _entry(self, expr: Expr) -> object:
        data: Sequence[object] = expr.args
        if expr.op == "lambda":
            data = [sides(expr.type)[0], *expr.args]
        elif expr.op == "number":
            data = [str(expr.label.value)]
        elif expr.op == "defined":
            data = [*expr.label, expr.type]
        elif expr.label is not None:
            data = [expr.label, expr.type]
        return [expr.op, *map(self.encode, data)]


def write(*wanted: Derived) -> Written:
    tables, lemmas, cites = Tables(), list[object](), dict[Citable, None]()
    first: dict[tuple[Expr, frozenset[Expr]], int] = {}
    for lemma in list(in_order(Derived(wanted[0].formula, list(wanted)), Derived.premises))[:-1]:
        key = lemma.formula, lemma.assumptions
        if key not in first:
            first[key] = len(lemmas)
            lemmas.append(tables.encode(lemma.entry))
            cites |= {lemma.cited: None} if lemma.cited else {}
        tables.places[lemma] = first[key]
    section = {"expressions": tables.expressions, "terms": tables.entries, "lemmas": lemmas}
    return Written(section, tuple(cites))


def sections(last: Written) -> list[Json]:
    """The section, after all that it rests on."""
    return [
        Encoded(one.section) for one in in_order(last, lambda one: [x.written() for x in one.cites])
    ]
