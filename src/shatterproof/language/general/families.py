"""A class with a size that is left free, such as `intervals(k)`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...kernel.classes.concepts import FormulaClass
from ...kernel.typed.expressions import ONE, Expr, all_of, every, number, variable
from ...kernel.typed.types import REAL, Type, function, set_of
from ...kernel.typed.vocabulary import RANGE, VECTORS
from ...results.errors import InputError
from ..formulas.catalog import CATALOG
from ..formulas.classes import only_class
from ..formulas.conditions import Member, as_member, split_list
from ..formulas.names import checked
from ..formulas.syntax import SUPERSCRIPTS, Node, parse, reading
from .binders import GeneralReader
from .classes import SEQUENCE, Described

_INDEXED = ("indexed", "subscript")
_TRIED = (1, 2, 3)  # sizes at which the text must be a class


@dataclass(frozen=True)
class Family:
    """A class for each whole number from 1."""

    text: str
    size: str

    def __str__(self) -> str:
        return " ".join(self.text.split())

    def member(self, size: int) -> FormulaClass:
        with reading(self.text):
            items = parse(self.text)
            for node in list(_values(items)):
                if node.word == self.size:
                    node.kind, node.words = "number", [str(size)]
            return only_class(items)

    @cached_property
    def described(self) -> Described | None:
        """None if it uses something that only a class of one size can, such as a bit as a truth."""
        size = variable(self.size, REAL)
        try:
            with reading(self.text):
                found = _described(parse(self.text), {self.size: size})
        except InputError:
            return None
        return found and replace(found, size=size)


def read_family(text: str) -> Family | None:
    """For text that is no class as it stands. None if it has no size either."""
    with reading(text):
        sizes = {node.word: node for node in _sizes(parse(text))}
        if len(sizes) > 1:
            problem = f"a family has one size, and this has {' and '.join(sorted(sizes))}"
            raise next(iter(sizes.values())).error(problem, "write numbers for all but one")
        for name, node in sizes.items():
            if checked(name, node) == "e":
                raise node.error("e is Euler's number in a formula", "choose another name")
    if not sizes:
        return None
    family = Family(text, *sizes)
    for size in _TRIED:
        try:
            family.member(size)
        except InputError as error:
            problem = f"at {family.size} = {size}, {error.problem}"
            raise InputError(problem, error.text, error.span, error.advice) from None
    return family


def _walk(items: Sequence[Node]) -> Iterator[Node]:
    return (node for item in items for node in item.walk())


def _is_keyword(node: Node) -> bool:
    return node.kind == "chain" and node.words == ["="]


def _arguments(items: Sequence[Node]) -> list[Node]:
    calls = (node for node in _walk(items) if node.kind == "call" and node.word in CATALOG)
    return [part for call in calls for part in call.parts]


def _values(items: Sequence[Node]) -> Iterator[Node]:
    """The names, except the first k of `intervals(k=k)`."""
    keywords = {node.parts[0] for node in _arguments(items) if _is_keyword(node)}
    return (node for node in _walk(items) if node.kind == "name" and node not in keywords)


def _sizes(items: Sequence[Node]) -> Iterator[Node]:
    """The free names in arguments of the catalog, in exponents of domains and in loops' limits."""
    places, declared = _arguments(items), {"pi", "π"}
    for node in _walk(items):
        if member := as_member(node):
            declared.update(name.word for name in member.names)
        if node.kind in ("member", "on"):
            places += [one.parts[1] for one in node.parts[1].walk() if _is_product(one)]
        if node.kind == "call" and node.parts and node.parts[0].kind == "for":
            loops = [one for one in node.walk() if one.kind == "member"]
            places += [one.parts[1] for one in loops if one.parts[1].bare().kind == "range"]
    declared.update(item.word for item in items[1:] if item.kind == "name")
    declared.update(x.parts[1].word for x in items if x.kind == "for" and x.parts[1].kind == "name")
    inside = set(_walk(places))
    return (node for node in _values(items) if node in inside and node.word not in declared)


def _is_product(node: Node) -> bool:
    """A power of a domain, and not of a number."""
    base = node.parts[0].bare() if node.kind == "power" else node
    named = base.kind == "name" and base.word in ("R", "Z", "N")
    return base is not node and (named or base.kind in ("set", "range", "interval"))


def _described(items: Sequence[Node], sizes: dict[str, Expr]) -> Described | None:
    head, rest = items[0].bare(), list(items[1:])
    if (last := items[-1].bare()).kind == "on":
        whole = _described([*items[:-1], last.parts[0]], sizes)
        reader = GeneralReader(sizes, (), {})
        return whole and replace(whole, domain=tuple(_inside(whole.x, last.parts[1], reader)))
    if head.kind == "for":
        head, rest = head.parts[0].bare(), [head.parts[1], *rest]
    if head.kind == "builder":
        return _built(head, rest, sizes)
    if head.kind == "call" and head.word == "complement":
        inner = _described(head.parts, sizes)
        return inner and replace(inner, formula=~inner.formula)
    entry = CATALOG.get(head.word) if head.kind == "call" else None
    if entry is None or entry.sample or len(entry.arguments) != 1:
        return None
    (argument,) = (node.parts[1] if _is_keyword(node) else node for node in head.parts)
    value = GeneralReader(sizes, (), {}).number(argument).build()
    return _described(parse(entry.write("size")), {"size": value})


def _built(builder: Node, rest: Sequence[Node], sizes: dict[str, Expr]) -> Described | None:
    point, entries = as_member(builder.parts[0]), split_list(rest)
    members = [entry for entry in entries if isinstance(entry, Member)]
    if point is None or any(one.subject.kind != "name" for one in members):
        return None
    if any(node.word == "e" for node in _values([builder, *rest])):
        return None  # a parameter in a class, but Euler's number in a statement
    x = variable("point@0", _type(point))
    names = dict(sizes)
    for at, name in enumerate(point.names, 1):
        names[name.word] = x(number(at)) if point.names[1:] else x
    declared = {one.subject.word: _type(one) for one in [*members, point] if not one.names[1:]}
    types = _free([builder, *rest], dict.fromkeys(names, REAL) | declared)
    types |= {name: type for name, type in declared.items() if name not in names}
    names |= {name: variable(f"parameter@{at}", types[name]) for at, name in enumerate(types)}
    reader = GeneralReader(names, (), {})
    for one in [point, *members]:
        if not one.names[1:] and _type(one) == SEQUENCE:
            reader.lengths[reader.names[one.subject.word]] = reader.exponent(one.domain.bare())
    formula, domain = reader.truth(builder.parts[1]).build(), _inside(x, point.domain, reader)
    conditions = [
        condition
        for one in entries
        for condition in (
            _inside(names[one.subject.word], one.domain, reader)
            if isinstance(one, Member)
            else [reader.truth(one).build()]
        )
    ]
    parameters = tuple(names[name] for name in types)
    guards = (all_of(conditions),) if conditions else ()
    spelt = (point.names[0].word, *types)
    described = Described(x, parameters, guards, tuple(domain), formula, spelt=spelt)
    return described if parameters else None


def _type(member: Member) -> Type:
    return SEQUENCE if member.domain.bare().kind in ("power", "raised") else REAL


def _free(items: Sequence[Node], declared: Mapping[str, Type]) -> dict[str, Type]:
    """The parameters that nothing declares. One that is used as a[i] or a_i is a sequence.

    Raises `InputError` for a name that a statement and a class might read differently.
    """
    nodes = list(_walk(items))
    counters = {x.word for node in nodes if (one := as_member(node)) for x in one.names}
    counters -= declared.keys()
    found: dict[str, Type] = {}
    for node in nodes:
        if node.kind == "indexed" and node.parts[0].kind == "name":
            found.setdefault(node.parts[0].word, function(*[REAL] * len(node.parts)))
        elif node.kind == "subscript":
            found.setdefault(node.word[:-1], function(*[REAL] * (len(node.parts) + 1)))
        elif node.kind == "call" and node.word in ("dot", "norm"):
            found |= {one.word: SEQUENCE for one in _walk(node.parts) if one.kind == "name"}
        elif node.kind == "name" and node.word.partition("_")[2] in counters:
            found.setdefault(node.word.partition("_")[0], SEQUENCE)
    vectors = {name for name, type in {**found, **declared}.items() if type == SEQUENCE}
    indices = [node.parts[node.kind == "indexed" :] for node in nodes if node.kind in _INDEXED]
    in_index = {node for some in indices for node in _walk(some)}
    known = {*found, *declared, *counters, "R", "Z", "N", "pi", "π"}
    for node in (node for node in nodes if node.kind == "name" and node.word not in known):
        stem, index = re.split("[_0-9]", node.word)[0], node.word.partition("_")[2]
        is_entry = stem in vectors and index.isdigit() and (stem not in declared or index == "1")
        if index in counters or is_entry:
            continue
        if node in in_index or (stem in vectors and index != "0"):
            raise node.error("what this is may depend on the size")
        found[node.word] = REAL
    return {name: type for name, type in found.items() if name not in declared}


def _inside(x: Expr, domain: Node, reader: GeneralReader) -> list[Expr]:
    domain = domain.bare()
    if domain.kind == "power":
        length = reader.number(domain.parts[1]).build()
    elif domain.kind == "raised":
        length = number(int(domain.word.translate(SUPERSCRIPTS)))
    else:
        members = reader.domain(domain)[1]
        return [reader.fitted(members, set_of(x.type), domain).build()(x)] if members else []
    i = variable("index@0", REAL)
    each = _inside(x(i), domain.parts[0], reader)
    return [VECTORS(length, x), *(every(i, one, RANGE(ONE, length, i)) for one in each)]
