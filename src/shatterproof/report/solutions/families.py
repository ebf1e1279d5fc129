"""The argument for every member of a family: the one that its first members have in common."""

from collections.abc import Callable, Mapping

from ...kernel.arithmetic.evaluation import exact
from ...kernel.classes.concepts import FormulaClass
from ...kernel.terms import Term, number, substitute, variable
from ...language.formulas.statements import parse_term
from ...language.general.families import Family
from ...results.errors import InputError
from ...results.family import FamilyDimension
from ..documents.blocks import DocumentBlock, say
from .arguments.choice import construction, impossibility
from .arguments.conjunctions import as_conjunctions
from .arguments.wording import Size, Telling
from .points import joined

SIZES = range(2, 6)  # a member of size 1 often has a simpler argument than the rest


def _shared(
    members: Mapping[FormulaClass, int],
    size: Size,
    argue: Callable[[FormulaClass, int], Telling | None],
) -> list[DocumentBlock]:
    found = [argue(concepts, value) for concepts, value in members.items()]
    first, *others = [tell(size) if tell else [] for tell in found]
    return first if all(one == first for one in others) else []


def _shattering(concepts: FormulaClass, size: int) -> Telling | None:
    rule = construction(concepts, size)
    if not rule or not rule.free:
        return None
    if rule.described:
        return rule.tell
    if not rule.anywhere:
        return None
    return lambda size: joined([say(f"Take any {size} points.")], rule.tell(size))


def _no_more(concepts: FormulaClass, size: int) -> Telling | None:
    found = impossibility(concepts, size + 1)
    return found and found.tell


def both_halves(found: FamilyDimension) -> tuple[list[DocumentBlock], list[DocumentBlock]]:
    """Why so many points are shattered and why no more are. A half may be empty."""
    if found.status != "formula" or found.formula is None:
        return [], []
    formula, family = parse_term(found.formula), Family(found.family, found.size)
    if not formula.variables:
        return [], []

    def value(formula: Term, size: int) -> int:
        return int(exact(substitute(formula, {found.size: number(size)})) or 0)

    try:
        members = {family.member(size): value(formula, size) for size in SIZES}
    except InputError:
        return [], []
    size = Size(formula)
    return _shared(members, size, _shattering), _shared(members, size.derived(1), _no_more)


def in_words(family: Family) -> str | None:
    """To follow "the class of", if its members are conjunctions, which no formula shows well."""
    try:
        members = {size: as_conjunctions(family.member(size)) for size in SIZES}
    except InputError:
        return None
    first, *others = (
        one.description(Size(variable(family.size))) if one and one.form.width == size else None
        for size, one in members.items()
    )
    return first if all(one == first for one in others) else None
