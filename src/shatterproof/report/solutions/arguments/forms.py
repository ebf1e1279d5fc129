"""A class's formula in normal form, in which an argument looks for its premises."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from ....kernel.arithmetic.evaluation import evaluate, exact
from ....kernel.arithmetic.polynomials import Monomial, Polynomial, add, primitive, scale
from ....kernel.classes.concepts import ConceptClass, FormulaClass, Point, Range, assignments, count
from ....kernel.errors import Inconclusive
from ....kernel.reasoning.logic import TRUE, Logic
from ....kernel.terms import COMPARISONS, ZERO, Term, apply, substitute, subterms, total, variable
from ....solving.refutations.literals import conjuncts_of
from ....solving.refutations.relaxation import term_of

_MAX_FORMULA = 20_000  # parts
_MAX_CASES = 4
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MAX_ABS = 3  # in one sum; each doubles the inequalities


class Side(NamedTuple):
    """An inequality: the polynomial is positive or, unless it is strict, 0."""

    polynomial: Polynomial
    strict: bool


class Limit(NamedTuple):
    """A function of the point is at most one of the parameters, or strictly less."""

    quantity: Polynomial
    limit: Polynomial
    strict: bool


class Form:
    """The concepts, or their complements, with some parameters fixed."""

    def __init__(self, concepts: FormulaClass, fixed: Mapping[str, Term], flipped: bool) -> None:
        self.concepts, self.fixed, self.flipped, self.logic = concepts, fixed, flipped, Logic()
        self.coordinates = frozenset(concepts.coordinate_names)
        self.width = len(self.coordinates)
        formula = substitute(concepts.formula, fixed)
        self.formula = ~formula if flipped else formula
        self.subject = "The complement of a concept" if flipped else "A concept"
        self.keeps = "misses" if flipped else "contains"  # what a concept does to a kept point
        self.kept, self.cut = ("$-$", "$+$") if flipped else ("$+$", "$-$")

    @cached_property
    def root(self) -> int:
        return self.logic.literal(self._unfolded(self.formula))

    def _unfolded(self, formula: Term) -> Term:
        """A bound on |u|, a maximum or a root, as bounds on what is inside."""
        op, args = formula.op, formula.args
        if op in ("and", "or", "not", "xor", "if"):
            return apply(op, *map(self._unfolded, args))
        if op not in _MIRRORED:
            return formula
        for (left, right), less in ((args, op), (args[::-1], _MIRRORED[op])):
            if left.op == "sqrt" and left.variables & self.coordinates and self._is_length(right):
                return apply(less, left.args[0], right**2)
            summands = list(_summands(left))
            bent = [
                x for x in summands if x.op in ("abs", "max") and x.variables & self.coordinates
            ]
            if 0 < len(bent) <= _MAX_ABS:
                first = bent[0]
                summands.remove(first)
                options = (*first.args, -first.args[0]) if first.op == "abs" else first.args
                parts = (self._unfolded(apply(less, total([u, *summands]), right)) for u in options)
                return apply("and" if "<" in less else "or", *parts)
        return formula

    def _is_length(self, term: Term) -> bool:
        known = set(conjuncts_of(self.logic, self.logic.literal(self.concepts.admissible)))
        return not {TRUE, *known}.isdisjoint(map(self.logic.literal, (term >= 0, term > 0)))

    def moves(self, literal: int) -> bool:
        """A literal or an indeterminate speaks of the point."""
        return not self.logic.meaning[abs(literal)].variables.isdisjoint(self.coordinates)

    def atoms(self, literal: int) -> Iterator[int]:
        """The comparisons that speak of the point."""
        if abs(literal) in self.logic.conjuncts:
            for part in self.logic.conjuncts[abs(literal)]:
                yield from self.atoms(part)
        elif self.moves(literal):
            yield abs(literal)

    def alternatives(self) -> list[int]:
        return [-one for one in dict.fromkeys(conjuncts_of(self.logic, -self.root))]

    def pieces(self, literal: int) -> int:
        """If its comparisons are convex, a formula is a union of at most this many convex sets."""
        parts = self.logic.conjuncts.get(abs(literal), ())
        if literal > 0:
            return prod(map(self.pieces, parts))
        return sum(self.pieces(-part) for part in parts) or 1

    def side(self, literal: int) -> Side | None:
        p = self.logic.positive.get(abs(literal))
        return None if p is None else Side(p if literal > 0 else scale(p, -1), literal > 0)

    def sides(self, literal: int | None = None) -> list[Side]:
        """A formula as a conjunction of inequalities about the point. Empty if it is not one."""
        parts = dict.fromkeys(conjuncts_of(self.logic, self.root if literal is None else literal))
        found = [side for part in parts if self.moves(part) and (side := self.side(part))]
        return found if len(found) == len(parts) else []

    def weights(self, p: Polynomial) -> dict[Monomial, Polynomial]:
        """The coefficient of each monomial in the point. Empty if a part is like sin(w x)."""
        found: dict[Monomial, Polynomial] = {}
        for monomial, c in p.items():
            moving = tuple(filter(self.moves, monomial))
            if any(self.logic.meaning[x].variables - self.coordinates for x in moving):
                return {}
            found.setdefault(moving, {})[tuple(x for x in monomial if x not in moving)] = c
        return found

    @cached_property
    def axes(self) -> list[Monomial]:
        """The coordinates."""
        point = (self.logic.polynomial(x) for x in map(variable, self.concepts.coordinate_names))
        return [next(iter(one)) for one in point]

    def is_affine(self, p: Polynomial) -> bool:
        weights = self.weights(p)
        return bool(weights) and weights.keys() <= {(), *self.axes}

    def limit(self, side: Side) -> Limit | None:
        weights = self.weights(side.polynomial)
        quantity = {m: -weight.get((), 0) for m, weight in weights.items() if m}
        if not quantity or any(weights[m].keys() != {()} for m in quantity):
            return None
        first = next(iter(quantity))
        unit = Fraction(primitive(quantity)[first]) / quantity[first]
        return Limit(primitive(quantity), scale(weights.get((), {}), unit), side.strict)

    def limits(self, literal: int | None = None) -> list[Limit]:
        """A formula as a conjunction of limits. Empty if it is not one."""
        found = list(map(self.limit, self.sides(literal)))
        return list(filter(None, found)) if all(found) else []

    def term(self, p: Polynomial) -> Term:
        """With the parameters before the coordinates, as coefficients are written."""
        return term_of(self.logic, {tuple(sorted(m, key=self.moves)): c for m, c in p.items()})

    def as_written(self, p: Polynomial) -> Term:
        """The difference of the sides of one of the formula's comparisons, if it is p."""
        for part in (one for one in subterms(self.formula) if one.op in COMPARISONS):
            for left, right in (part.args, part.args[::-1]):
                difference = left if right is ZERO else left - right
                if left is not ZERO and self.logic.polynomial(difference) == p:
                    return difference
        return self.term(p)

    def value(self, p: Polynomial, point: Point) -> Fraction:
        """Of a function of the point. Raises `Inconclusive` unless it is rational."""
        found = evaluate(self.term(p), self.concepts.at(point))
        if not isinstance(found, int | Fraction):
            raise Inconclusive("a value may be irrational")
        return Fraction(found)

    def vector(self, point: Point) -> list[Fraction]:
        return [self.value({axis: 1}, point) for axis in self.axes]

    def at(self, p: Polynomial, point: Point) -> Polynomial:
        """At the point, as a polynomial in the parameters. It must have `weights`."""
        weights = self.weights(p).items()
        return add(*(scale(weight, self.value({m: 1}, point)) for m, weight in weights))

    @cached_property
    def is_whole_space(self) -> bool:
        return all(one.domain == Range() for one in self.concepts.point)

    def window(self) -> tuple[Fraction, Fraction] | None:
        """The ends of the range that all the coordinates share, if it is a bounded one of reals."""
        domain, *others = {one.domain for one in self.concepts.point}
        if others or not isinstance(domain, Range) or domain.whole:
            return None
        low, high = (None if end is None else exact(end) for end in (domain.low, domain.high))
        return None if low is None or high is None else (Fraction(low), Fraction(high))


def _summands(term: Term) -> Iterator[Term]:
    if term.op != "+":
        yield term
    for part in term.args if term.op == "+" else ():
        yield from _summands(part)


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    return apply(term.op, *(replaced(x, old, new) for x in term.args)) if term.args else term


@lru_cache(maxsize=32)
def forms(concepts: ConceptClass) -> Sequence[Form]:
    """The concepts, then their complements."""
    if not isinstance(concepts, FormulaClass) or concepts.formula.size > _MAX_FORMULA:
        return ()
    return Form(concepts, {}, False), Form(concepts, {}, True)


@lru_cache(maxsize=32)
def cases(concepts: ConceptClass) -> Sequence[tuple[Form, Form]]:
    """The same for each value of a few finite parameters, such as the sign of a signed class."""
    if not isinstance(concepts, FormulaClass) or not forms(concepts):
        return ()
    finite = [one for one in concepts.parameters if one.count()]
    if not 1 < (count(finite) or 0) <= _MAX_CASES or len(finite) == len(concepts.parameters):
        return ()
    return [(Form(concepts, x, False), Form(concepts, x, True)) for x in assignments(finite)]
