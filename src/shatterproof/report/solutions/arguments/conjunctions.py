"""Conjunctions of literals on the Boolean cube, however their parameters encode them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....kernel.arithmetic.evaluation import holds
from ....kernel.classes.concepts import (
    Concept,
    ConceptClass,
    Declaration,
    Labelling,
    Point,
    assignments,
    count,
)
from ....kernel.errors import Rejected
from ....kernel.terms import ONE, ZERO, Term, all_of, number, variable
from ...documents.blocks import DocumentBlock, say
from .forms import Form, forms
from .wording import TYPESET, Construction, Impossibility, Size, Voice, sequence

_MAX_VALUES = 64  # of the parameters of one coordinate
_Admitted = tuple[int, ...]  # the values of a coordinate that a concept admits
_FREE = (0, 1)


def is_bit(declaration: Declaration) -> bool:
    return declaration.count() == 2 and set(declaration.elements()) == {(ZERO,), (ONE,)}


def _conjuncts(formula: Term) -> Iterator[Term]:
    if formula.op == "and":
        for part in formula.args:
            yield from _conjuncts(part)
    elif formula.op == "not" and formula.args[0].op == "or":
        for part in formula.args[0].args:
            yield from _conjuncts(~part)
    else:
        yield formula


class Conjunctions(NamedTuple):
    """Each coordinate is left free or held at one of `values`, whatever the others do."""

    form: Form
    values: tuple[int, ...]
    choices: Sequence[Mapping[_Admitted, Mapping[str, Term]]]  # the parameters, by coordinate
    others: Mapping[str, Term]  # the remaining parameters, at which the concept is not empty
    empty: bool  # the empty set is a concept

    def concept(self, admitted: Sequence[_Admitted]) -> Concept:
        chosen = dict(self.others)
        for options, one in zip(self.choices, admitted, strict=True):
            chosen |= options[one]
        return tuple(chosen[name] for name in self.form.concepts.parameter_names)

    def in_words(self, concept: Concept, voice: Voice) -> str:
        """The concept itself, also where the form is its complement."""
        concepts, flipped = self.form.concepts, self.form.flipped
        parameters = dict(zip(concepts.parameter_names, concept, strict=True))
        parts = list(_conjuncts(self.form.formula))
        literals = []
        for name in [*concepts.coordinate_names, ""]:
            own = all_of(x for x in parts if x.variables & self.form.coordinates == {name} - {""})
            admitted = [bit for bit in _FREE if holds(own, parameters | {name: number(bit)})]
            if not admitted:
                return "always true" if flipped else "always false"
            if len(admitted) == 1:
                literals.append("not " * (admitted[0] == flipped) + voice.term(variable(name)))
        nothing = "always false" if flipped else "always true"
        return (" or " if flipped else " and ").join(literals) or nothing

    def description(self, size: Size) -> str:
        """To follow "Let H be the class of"."""
        flipped, names = self.form.flipped, self.form.concepts.coordinate_names
        signs = tuple(sorted(value != flipped for value in self.values))
        kind = {(False, True): "literals", (True,): "variables", (False,): "negated variables"}
        word, none, both = (
            ("disjunction", "false", "true") if flipped else ("conjunction", "true", "false")
        )
        said = rf"all {word}s of {kind[signs]} on $\lbrace 0, 1 \rbrace ^{{{size.tex}}}$. "
        if len(signs) > 1:
            x = TYPESET.term(variable(names[0]))
            said += f"A literal is a variable, such as {x}, or its negation. "
        return (
            f"{said}A point is labelled $+$ if it makes the {word} true. The empty {word} is "
            f"always {none}, and the function that is always {both} is "
            f"{'also' if self.empty else 'not'} in the class."
        )


@lru_cache(maxsize=32)
def conjunctions(form: Form) -> Conjunctions | None:
    concepts = form.concepts
    if form.fixed or not all(map(is_bit, concepts.point)) or count(concepts.parameters) is None:
        return None
    if form.width < 2:
        return None  # a single bit is as plain in any encoding
    parts = list(_conjuncts(form.formula))
    # Names that occur together, in a part, a condition or a declaration, form a group.
    groups: list[frozenset[str]] = []
    links = [frozenset(one.names) for one in (*concepts.point, *concepts.parameters)]
    conditions = list(_conjuncts(all_of(concepts.conditions)))
    for names in [*links, *(one.variables for one in (*parts, *conditions))]:
        joined = names.union(*(group for group in groups if group & names))
        groups = [*(group for group in groups if not group & names and group != joined), joined]
    choices, others, empty = {}, dict[str, Term](), False
    for group in groups:
        declared = [one for one in concepts.parameters if one.names[0] in group]
        name, *more = group & form.coordinates or [""]
        if more or (count(declared) or 0) > _MAX_VALUES:
            return None
        own, allowed = (all_of(x for x in xs if x.variables <= group) for xs in (parts, conditions))
        options: dict[_Admitted, Mapping[str, Term]] = {}
        for values in (one for one in assignments(declared) if holds(allowed, one)):
            admitted = tuple(bit for bit in _FREE if holds(own, values | {name: number(bit)}))
            options.setdefault(admitted, values)
        if _FREE not in options:
            return None
        empty |= () in options
        others |= options[_FREE]
        choices[name] = options
    by_coordinate = [choices[name] for name in concepts.coordinate_names]
    held, *different = {tuple(x for x in _FREE if (x,) in one) for one in by_coordinate}
    if different or not held:
        return None
    return Conjunctions(form, held, by_coordinate, others, empty)


def as_conjunctions(concepts: ConceptClass) -> Conjunctions | None:
    """Of the class, or of its complements if it is one of disjunctions."""
    with suppress(Rejected):  # a part may have no value where an earlier part is false
        return next(filter(None, map(conjunctions, forms(concepts))), None)
    return None


def own_literals(form: Form, size: int, given: Sequence[Point] | None) -> Iterator[Construction]:
    """Each point alone breaks some literal."""
    if not (found := conjunctions(form)) or size > form.width:
        return
    usual = found.values[-1]
    points = given or [
        tuple(number(usual ^ (at == k)) for k in range(form.width)) for at in range(size)
    ]
    owned: dict[int, tuple[int, int]] = {}
    columns = list(zip(*map(form.vector, points), strict=True))
    for value, (axis, column) in product(found.values[::-1], enumerate(columns)):
        if column.count(1 - value) == 1:
            owned.setdefault(column.index(1 - value), (axis, value))
    if len(owned) < size:
        return

    def concept(labels: Labelling) -> Concept:
        held = dict(owned[at] for at, bit in enumerate(labels) if not bit)
        return found.concept([(held[k],) if k in held else _FREE for k in range(form.width)])

    def tell(size: Size) -> list[DocumentBlock]:
        # For a disjunction, speak of the literals that it is made of.
        word, alone, needed = (
            ("disjunction", "true", "$+$") if form.flipped else ("conjunction", "false", "$-$")
        )
        if given:
            names, voice = form.concepts.coordinate_names, TYPESET
            each = [
                "not " * (value == form.flipped) + voice.term(variable(names[axis]))
                for axis, value in map(owned.__getitem__, range(len(points)))
            ]
            start = (
                f"Each point has a literal that is {alone} there only: in order, {', '.join(each)}."
            )
        else:
            start = (
                f"Take the points ${sequence(size)}$, where $p_{{j}}$ has a {1 - usual} in place "
                f"$j$ and {usual} everywhere else. Then "
                f"{'the negation of ' * (usual == form.flipped)}variable $j$ is a literal that is "
                f"{alone} at $p_{{j}}$ only."
            )
        return [
            say(
                f"{start} Given a labelling, take the {word} of the literals of the {needed} "
                f"points. It is {alone} at exactly those points."
            )
        ]

    yield Construction(points, concept, tell, True, not given)


def few_literals(form: Form, size: int) -> Impossibility | None:
    found = conjunctions(form)
    if not found or size != form.width + 1 or size < 3:
        return None
    word, alone, other = (
        ("disjunction", "true", "false") if form.flipped else ("conjunction", "false", "true")
    )

    def tell(size: Size) -> list[DocumentBlock]:
        end = f"These two literals cannot be the same, since each is {alone} at a different point."
        if len(found.values) > 1:
            third = "" if size.value else rf" (there is one if ${size.derived(-1).tex} \ge 2$)"
            end += f" Nor can they be opposite, since both are {other} at any third point{third}."
        else:
            end += " But the class has only one literal for each variable."
        return [
            say(
                f"Suppose that {size} points are shattered. Then each of them is the only "
                f"{form.cut} point of some {word}, which must have a literal that is {alone} at "
                f"that point and {other} at all the others. That makes {size} literals on "
                f"{size.derived(-1)} variables, so two are on the same variable. {end}"
            )
        ]

    gist = (
        f"each point would need a literal that is {alone} there only, and no two of those can be "
        "on the same variable"
    )
    return Impossibility(gist, tell)


def obstacle(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    if not (found := conjunctions(form)):
        return None
    vectors, kept = list(map(form.vector, points)), [at for at, bit in enumerate(labels) if bit]
    shared = [
        (axis, value)
        for axis in range(form.width)
        for value in found.values
        if all(vectors[at][axis] == value for at in kept)
    ]
    word, truth = ("disjunction", "false") if form.flipped else ("conjunction", "true")
    for at in (at for at, bit in enumerate(labels) if not bit and kept):
        if all(vectors[at][axis] == value for axis, value in shared):
            which = "literal" if len(found.values) > 1 else "literal of the class"
            return (
                f"Every {which} that is {truth} at {'all of ' * (len(kept) > 2)}"
                f"{'both ' * (len(kept) == 2)}{voice.points(kept)} is {truth} at {voice.point(at)} "
                f"too, so the same goes for a {word}."
            )
    return None
