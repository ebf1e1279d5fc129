"""Parameters at which some functions of them take chosen values."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ....kernel.arithmetic.evaluation import folded
from ....kernel.arithmetic.polynomials import Monomial, Polynomial
from ....kernel.classes.concepts import Concept, Range
from ....kernel.terms import ZERO, Number, Term, apply, number
from .combinations import combinations_for
from .forms import Form


class Dial(NamedTuple):
    """A parameter, or its square, as a combination of the wanted values."""

    name: str
    squared: bool
    weights: Sequence[Fraction]
    constant: Fraction


class Dials(NamedTuple):
    form: Form
    dials: Sequence[Dial]

    def concept(self, values: Sequence[Number]) -> Concept | None:
        """It may break a condition of the class. None if a square would be negative."""
        chosen = dict(self.form.fixed)
        for name, squared, weights, constant in self.dials:
            value = constant + sum(c * x for c, x in zip(weights, values, strict=True) if c)
            if squared and value < 0:
                return None
            chosen[name] = folded(apply("sqrt", value)) if squared else number(value)
        others = {
            name: _ordinary(one.domain, at)
            for one in self.form.concepts.parameters
            for at, name in enumerate(one.names)
        }
        return tuple((others | chosen).values())

    @property
    def free(self) -> bool:
        """Any values at all can be had."""
        limited = self.form.concepts.admissible.variables
        return not any(one.squared or one.name in limited for one in self.dials)


def _ordinary(domain: Range | Sequence[Sequence[Term]], at: int) -> Term:
    if not isinstance(domain, Range):
        return domain[0][at]
    return ZERO if domain.low is None else domain.low


def dials(form: Form, functions: Sequence[Polynomial]) -> Dials | None:
    """If they are independent, and linear in parameters or in their squares."""
    columns: dict[Monomial, dict[int, Number]] = {}
    for at, p in enumerate(functions):
        for monomial in filter(None, p):
            columns.setdefault(monomial, {})[at] = p[monomial]
    names = [form.logic.meaning[m[0]].name if m in (m[:1], m[:1] * 2) else "" for m in columns]
    if not all(names) or len(set(names)) < len(names):
        return None
    units = [{at: 1} for at in range(len(functions))]
    if not (solutions := combinations_for(list(columns.values()), units)):
        return None
    found = []
    for name, monomial, *weights in zip(names, columns, *solutions, strict=True):
        constant = -sum(c * p.get((), 0) for c, p in zip(weights, functions, strict=True) if c)
        found.append(Dial(name, len(monomial) == 2, weights, Fraction(constant)))
    return Dials(form, found)
