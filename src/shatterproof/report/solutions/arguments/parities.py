"""Parities: linear algebra modulo 2."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import xor
from typing import NamedTuple

from ....kernel.arithmetic.evaluation import holds
from ....kernel.classes.concepts import Concept, Labelling, Point
from ....kernel.terms import Term, number, subterms, variable
from ...documents.blocks import DocumentBlock, say
from .conjunctions import is_bit
from .forms import Form, replaced
from .wording import Construction, Impossibility, Size, Voice, sequence

_Sum = frozenset[frozenset[str]]  # of products of bits, modulo 2
_FEW = 4  # bits, whose truth table is gone through
_REMAINDER = variable("remainder@0")


def _modulo_two(form: Form, formula: Term) -> _Sum | None:
    if formula.op in ("xor", "not"):
        parts = [_modulo_two(form, one) for one in formula.args]
        start: _Sum = frozenset([frozenset()] * (formula.op == "not"))
        known = [one for one in parts if one is not None]
        return reduce(xor, known, start) if len(known) == len(parts) else None
    if len(names := sorted(formula.variables)) <= _FEW:
        found: set[frozenset[str]] = set()
        for bits in product((0, 1), repeat=len(names)):  # a set comes after its subsets
            ones = frozenset(name for name, bit in zip(names, bits, strict=True) if bit)
            value = holds(formula, dict(zip(names, map(number, bits), strict=True)))
            found |= {ones} if value != sum(one <= ones for one in found) % 2 else set()
        return frozenset(found)
    inner = next((x for x in subterms(formula) if x.op == "%" and x.args[1] is number(2)), None)
    outer = None if inner is None else _modulo_two(form, replaced(formula, inner, _REMAINDER))
    if inner is None or outer is None or any(_REMAINDER.name in x and len(x) > 1 for x in outer):
        return None
    if _REMAINDER.name in formula.variables or _REMAINDER.variables not in outer:
        return None
    for monomial, c in form.logic.polynomial(inner.args[0]).items():
        factors = frozenset(form.logic.meaning[x].name for x in monomial)
        if c.denominator != 1 or "" in factors:
            return None
        outer ^= {factors} if c % 2 else set()
    return outer - {_REMAINDER.variables}


class Parities(NamedTuple):
    """A point is kept if its chosen bits, and any constant, have an odd sum."""

    choosers: Sequence[str]  # the parameter that chooses each coordinate
    constant: str | None


@lru_cache(maxsize=32)
def parities(form: Form) -> Parities | None:
    concepts = form.concepts
    if concepts.conditions or not all(map(is_bit, (*concepts.point, *concepts.parameters))):
        return None
    found = _modulo_two(form, form.formula) or frozenset()
    pairs = {
        min(x & form.coordinates): min(x - form.coordinates)
        for x in found
        if len(x & form.coordinates) == len(x - form.coordinates) == 1
    }
    lone = [min(x) for x in found if len(x) == 1 and not x & form.coordinates]
    used = [*pairs.values(), *lone]
    if len(pairs) < form.width or len(lone) > 1 or not len(found) == len(used) == len(set(used)):
        return None
    if len(used) < len(concepts.parameter_names):
        return None
    return Parities([pairs[name] for name in concepts.coordinate_names], lone[0] if lone else None)


def own_bits(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    if not (found := parities(form)):
        return
    origin = found.constant is not None
    places = range(-origin, form.width)
    points = [tuple(number(int(at == k)) for k in range(form.width)) for at in places]
    if size != len(points) or (given and set(given) != set(points)):
        return
    order = [list(given or points).index(point) for point in points]

    def concept(labels: Labelling) -> Concept:
        bits = [labels[at] for at in order]
        first = bits.pop(0) if origin else 0
        chosen = {name: bit ^ first for name, bit in zip(found.choosers, bits, strict=True)}
        return tuple(number(chosen.get(name, first)) for name in form.concepts.parameter_names)

    def tell(size: Size) -> list[DocumentBlock]:
        start = "These are" if given else "Take"
        if origin:
            return [
                say(
                    f"{start} the origin and the {size.derived(-1)} unit vectors. A concept adds "
                    "some chosen bits of the point and a constant, modulo 2. Let the constant give "
                    "the origin its label, and choose bit $j$ exactly if unit vector $j$ is to "
                    "have the other label."
                )
            ]
        return [
            say(
                f"{start} the {size} unit vectors. A point is {form.kept} if an odd number of its "
                f"chosen bits are 1. Unit vector $j$ has a single 1, so it is {form.kept} exactly "
                "if bit $j$ is chosen. Given a labelling, choose the bits of its "
                f"{form.kept} points."
            )
        ]

    yield Construction(given or points, concept, tell, True, not given)


def few_choices(form: Form, size: int) -> Impossibility | None:
    if not parities(form) or size != len(form.concepts.parameter_names) + 1:
        return None

    def tell(size: Size) -> list[DocumentBlock]:
        bits = size.derived(-1)
        return [
            say(
                f"A concept is given by {bits.times('bit')}, so there are at most "
                f"$2^{{{bits.tex}}}$ concepts. But points ${sequence(size)}$ have "
                f"$2^{{{size.tex}}}$ labellings, and each would need a concept of its own."
            )
        ]

    return Impossibility(f"that takes 2^{size} concepts, and there are only 2^{size - 1}", tell)


def obstacle(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    if not (found := parities(form)):
        return None
    basis: list[tuple[int, frozenset[int]]] = []  # sums of points, as bits, and their summands
    for at, point in enumerate(points):
        bits = [*map(int, form.vector(point)), int(found.constant is not None)]
        rest, used = sum(bit << place for place, bit in enumerate(bits)), frozenset([at])
        for vector, summands in basis:
            rest, used = (rest ^ vector, used ^ summands) if rest ^ vector < rest else (rest, used)
        if rest:
            basis.append((rest, used))
        elif sum(labels[one] for one in used) % 2:
            if len(used) == 1:
                sign = voice.sign(form.flipped)
                return f"No bit of {voice.point(at)} is 1, so every concept labels it {sign}."
            even = ", and there is an even number of them" * (found.constant is not None)
            return (
                f"Modulo 2, the points {voice.points(sorted(used))} add up to 0{even}. A parity is "
                f"additive, so it labels an even number of them {voice.sign(not form.flipped)}."
            )
    return None
