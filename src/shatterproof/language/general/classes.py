"""A class with a formula, as an expression of the logic."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...kernel.classes.concepts import FormulaClass
from ...kernel.typed.bridge import lift
from ...kernel.typed.expressions import (
    NUMERIC,
    TRUE,
    Expr,
    all_of,
    bind,
    equal,
    every,
    make,
    number,
    parts,
    some,
    substitute,
    variable,
)
from ...kernel.typed.types import REAL, function, set_of
from ...kernel.typed.vocabulary import RANGE, VECTORS

SEQUENCE = function(REAL, REAL)
_LOOPED = 4  # like terms, from which a loop is written for them
_POINT = "point@0"
_INDEX, _SIZE = variable("index@0", REAL), variable("size@0", REAL)


@dataclass(frozen=True, eq=False)
class Described:
    """The sets {x : domain and formula}, for the parameters that meet the conditions."""

    x: Expr  # a number or a vector
    parameters: tuple[Expr, ...]  # numbers and sequences
    conditions: tuple[Expr, ...]
    domain: tuple[Expr, ...]
    formula: Expr
    size: Expr | None = None  # a variable, for any whole number from 1
    value: int | None = None  # of the size, if one member is meant and not the whole family
    names: Mapping[str, Expr] = field(default_factory=dict)  # of that member, written out
    spelt: tuple[str, ...] = ()  # what a family's author called the point and the parameters

    @cached_property
    def concept(self) -> Expr:
        return bind(self.x, all_of([*self.domain, self.formula]))

    @cached_property
    def whole(self) -> Expr:
        """The class, with the size left free."""
        h = variable("concept@0", set_of(self.x.type))
        *outer, last = self.parameters
        body = some(last, equal(h, self.concept), *self.conditions)
        for parameter in reversed(outer):
            body = some(parameter, body)
        return bind(h, body)

    def sized(self, expr: Expr) -> Expr:
        """For the member that is meant."""
        if self.size is None or self.value is None:
            return expr
        return substitute(expr, {self.size: number(self.value)}, {})


def _point(concepts: FormulaClass) -> tuple[Expr, dict[str, Expr]]:
    names = concepts.coordinate_names
    x = variable(_POINT, SEQUENCE if names[1:] else REAL)
    return x, {name: x(number(i)) if names[1:] else x for i, name in enumerate(names, 1)}


def written_out(concepts: FormulaClass) -> Described:
    """As the kernel's `lift_class` has it: the parameters are the entries of one sequence."""
    (x, names), p = _point(concepts), variable("parameters@0", SEQUENCE)
    vector = [VECTORS(number(len(names)), x)] if len(names) > 1 else []
    names |= {name: p(number(i)) for i, name in enumerate(concepts.parameter_names, 1)}
    admissible, domain, formula = (
        lift(one, names) for one in (concepts.admissible, concepts.domain, concepts.formula)
    )
    return Described(x, (p,), (admissible,), (*vector, domain), formula, names=names)


def with_loops(concepts: FormulaClass) -> Described | None:
    """With `w1*x1 + ... + w9*x9` as one sum, and so on. The longest loop ends at the size."""
    x, names = _point(concepts)
    width, parameters = len(names), dict[Expr, None]()
    for name in concepts.parameter_names:
        entry = re.fullmatch(r"(.+?)_?([0-9]+)", name)
        stem = variable(f"p@{name}" if not entry else f"w@{entry[1]}", SEQUENCE if entry else REAL)
        names[name], parameters[stem] = stem(number(int(entry[2]))) if entry else stem, None
    if not parameters or len(set(names.values())) < len(names):
        return None
    # A proof may use only plain names, and the statement shows none of these.
    plain = {p: variable(f"parameter@{at}", p.type) for at, p in enumerate(parameters)}
    names = {name: substitute(value, plain, {}) for name, value in names.items()}
    three = [lift(one, names) for one in (concepts.admissible, concepts.domain, concepts.formula)]
    ends = [last for expr in parts(*three) for _, _, last, _ in _runs(expr)]
    if not ends:
        return None
    admissible, domain, formula = (_looped(one, max(ends)) for one in three)
    vector = [VECTORS(_SIZE if width == max(ends) else number(width), x)] if width > 1 else []
    guards = [tuple(y for y in one if y is not TRUE) for one in ([admissible], [*vector, domain])]
    found = Described(x, tuple(plain.values()), guards[0], guards[1], formula, names=names)
    return replace(found, size=_SIZE, value=max(ends))


def _is_entry(expr: Expr) -> bool:
    return expr.op == "apply" and expr.args[0].op == "variable" and expr.args[1].op == "number"


def _templates(term: Expr) -> Iterator[tuple[Expr, int]]:
    """Functions that give this term at the one index that its entries have."""
    entries = list(filter(_is_entry, parts(term)))
    if len({one.args[1] for one in entries}) > 1:  # the point may stay, as in a[i]*x + b[i]*y
        entries = [one for one in entries if one.args[0].label != _POINT]
    if len(indices := {one.args[1] for one in entries}) != 1:
        return
    (index,) = indices

    def opened(part: Expr, powers: bool) -> Expr:
        if part in entries:
            return part.args[0](_INDEX)
        if part.op not in NUMERIC:
            return part
        args = [opened(arg, powers) for arg in part.args]
        raised = powers and part.op == "^" and args[1] is index
        return make(part.op, *([args[0], _INDEX] if raised else args))

    for template in dict.fromkeys(bind(_INDEX, opened(term, one)) for one in (False, True)):
        yield template, int(index.label.value)


def _runs(expr: Expr) -> Iterator[tuple[Expr, int, int, Sequence[int]]]:
    """A function, a range, and the places of the arguments that are its values there."""
    if expr.op not in ("+", "and", "or") or len(expr.args) < _LOOPED:
        return
    found: dict[Expr, dict[int, int]] = {}
    for at, arg in enumerate(expr.args):
        for template, index in _templates(arg):
            found.setdefault(template, {})[index] = at
    taken: set[int] = set()
    for template, places in sorted(found.items(), key=lambda item: -len(item[1])):
        first, last = min(places), max(places)
        if last - first + 1 == len(places) >= _LOOPED and taken.isdisjoint(places.values()):
            taken.update(places.values())
            yield template, first, last, list(places.values())


def _looped(expr: Expr, size: int) -> Expr:
    if expr.op not in NUMERIC:
        return expr
    args: list[Expr | None] = list(expr.args)
    for f, first, last, places in _runs(expr):
        indices = RANGE(number(first), _SIZE if last == size else number(last))
        for at in places:
            args[at] = None
        args[min(places)] = (
            make("sum over", indices, f)
            if expr.op == "+"
            else (every if expr.op == "and" else some)(_INDEX, f(_INDEX), indices(_INDEX))
        )
    kept = [_looped(arg, size) for arg in args if arg is not None]
    return kept[0] if len(kept) == 1 < len(args) else make(expr.op, *kept)
