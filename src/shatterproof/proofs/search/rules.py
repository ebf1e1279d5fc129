"""What holds for all values: a theorem, or a fact that starts with `all`. Each yields instances."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...kernel.typed import types
from ...kernel.typed.expressions import Expr, make, substitute, variable
from ...kernel.typed.types import Type, sides
from ..derivation import Citable, Derived, axiom, cited, instance, split
from .matching import Match, head_of, holes, triggers


class Item(NamedTuple):
    """A formula, and lemmas that give it by logic. They are sought only if it is needed."""

    formula: Expr
    lemmas: Callable[[], Sequence[Derived] | None]


def item(lemma: Derived) -> Item:
    return Item(lemma.formula, lambda: [lemma])


@dataclass(frozen=True, eq=False)
class InferenceRule:
    holes: tuple[Expr, ...]
    triggers: list[list[Expr]]
    at: Callable[[Match], tuple[Item, Expr]]  # the instance, and the part of it that is new
    local: bool

    @cached_property
    def heads(self) -> list[Hashable]:
        return [head_of(pattern) for trigger in self.triggers for pattern in trigger]

    @cached_property
    def guesses(self) -> bool:
        """Whether values are tried that no pattern gives."""
        filled = [{name for x in trigger for name in holes(x)} for trigger in self.triggers]
        return self.local or any(x.label not in some for some in filled for x in self.holes)


def from_theorem(
    theorem: Citable,
    values: Mapping[Expr, Expr],
    domains: Mapping[str, Type],
    on: Sequence[Sequence[Expr]] = (),
) -> InferenceRule:
    """The variables and the domains that have no value yet become holes."""
    formula = theorem.formula
    kinds = {x: domains.get(x, f"?{x}") for x in formula.domains if isinstance(x, str)}
    xs = [variable(*x) for x in sorted(formula.variables, key=str)]
    given = {
        x: values.get(x) or variable(f"?{x.label}", types.substitute(x.type, kinds)) for x in xs
    }
    pattern = substitute(formula, given, kinds)
    denied, conclusion = split(pattern)
    atoms = [[~x if x.op == "not" else x for x in trigger] for trigger in on]
    chosen = [[substitute(x, given, kinds) for x in trigger] for trigger in atoms]

    def at(found: Match) -> tuple[Item, Expr]:
        filled = {name: types.POINTS for name in kinds.values() if str(name)[0] == "?"}
        known = {str(name): type for name, type in filled.items()} | found.domains
        lemma = instance(
            cited(theorem),
            {x: found.values.get(value, value) for x, value in given.items()},
            {name: types.substitute(type, known) for name, type in kinds.items()},
        )
        return item(lemma), lemma.formula

    open_ = tuple(value for x, value in given.items() if x not in values)
    return InferenceRule(
        open_, chosen or triggers(denied, conclusion, freely=False), at, local=False
    )


def _inner(body: Expr) -> tuple[Sequence[Expr], Expr] | None:
    """The denied guards and the quantifier, of `not guard or all(...)`."""
    denied, last = split(body)
    return (denied, last) if last.op == "all" else None


def specialised(claim: Expr, values: Sequence[Expr]) -> tuple[list[Derived], Expr]:
    """The axioms that take nested quantifiers to these values, and the result."""
    lemmas, guards = [], list[Expr]()
    for value in values:
        found = _inner(claim)
        assert found is not None
        guards += found[0]
        lemmas.append(axiom("specialisation", found[1].args[0], value))
        claim = found[1].args[0](value)
    return lemmas, make("or", *guards, claim) if guards else claim


@lru_cache(maxsize=5_000)
def from_fact(claim: Expr) -> InferenceRule:
    xs, body, guards = list[Expr](), claim, list[Expr]()
    while found := _inner(body):
        guards += found[0]
        xs.append(variable(f"?{len(xs)}", sides(found[1].args[0].type)[0]))
        body = found[1].args[0](xs[-1])

    def at(found: Match) -> tuple[Item, Expr]:
        lemmas, result = specialised(claim, [found.values[x] for x in xs])
        return Item(make("or", ~claim, result), lambda: lemmas), result

    return InferenceRule(tuple(xs), triggers(guards, body, freely=True), at, local=True)
