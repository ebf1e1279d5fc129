"""The dimension of a family: a formula by a theorem, or else values and a guess."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from ...kernel import terms
from ...kernel.arithmetic.evaluation import exact
from ...kernel.classes.concepts import ConceptClass
from ...kernel.errors import Rejected, TooLarge
from ...kernel.printing import show
from ...kernel.terms import Term
from ...kernel.typed.bridge import Flattening
from ...kernel.typed.expressions import Expr
from ...language.general.families import Family
from ...results.dimension import Dimension
from ...results.errors import InputError
from ...results.family import AtSize, FamilyDimension
from ...solving.deadline import Deadline, OutOfTime
from ...solving.elimination import echelon
from .frame import Settled, certified, findings, settled, told
from .setting import NotShown, Setting

_SHOWN = range(1, 5)  # sizes, beside a theorem
_SEARCHED = range(1, 7)
_SPARE = 2  # values that a guess must fit besides those that determine it

Search = Callable[[ConceptClass, Deadline], Dimension]


def family_dimension(
    family: Family, deadline: Deadline, search: Search, progress: Callable[[FamilyDimension], None]
) -> FamilyDimension:
    progress(result := FamilyDimension(str(family), family.size, ()))
    with suppress(OutOfTime, TooLarge, NotShown):
        if found := for_all_sizes(family, deadline.share(0.6)):
            return _by_theorem(family, *found)
    values: list[AtSize] = []
    for size, one in small_members(family, deadline, search):
        values.append(AtSize(size, one.lower, one.upper))
        formula, first = _guess(terms.variable(family.size), values)
        conditions = (f"{family.size} >= {first}",) if formula else ()
        progress(
            result := FamilyDimension(str(family), family.size, (*values,), formula, conditions)
        )
    return result


def for_all_sizes(family: Family, deadline: Deadline) -> tuple[Setting, Settled] | None:
    if family.described is None:
        return None
    setting = Setting(family.described, deadline)
    both = settled(setting, findings(setting))
    return (setting, both) if both else None


def small_members(
    family: Family, deadline: Deadline, search: Search
) -> Iterator[tuple[int, Dimension]]:
    """Up to the first that is not settled in its share of the time."""
    for size in _SEARCHED:
        try:
            found = search(family.member(size), deadline.share(0.4))
        except InputError:
            if size == 1:
                raise
            return
        yield size, found
        if found.status == "bounds":
            return


def as_term(formula: Expr) -> Term:
    """A formula in the size, whose name it keeps."""
    flat = Flattening()
    term = flat(formula)
    return terms.substitute(term, {key: terms.variable(x.label) for key, x in flat.atoms.items()})


def value_at(formula: Term, size: int) -> Fraction | int | None:
    """None if it has none, or none that is rational."""
    with suppress(Rejected):
        return exact(
            terms.substitute(formula, dict.fromkeys(formula.variables, terms.number(size)))
        )
    return None


def _by_theorem(family: Family, setting: Setting, both: Settled) -> FamilyDimension:
    bound = both.bound and setting.tidy(both.bound)
    certificate = certified(setting, bound, bound, both.lemma)
    numbers = [(size, int(value_at(as_term(bound), size) or 0)) for size in _SHOWN] if bound else []
    return FamilyDimension(
        str(family),
        family.size,
        tuple(AtSize(size, value, value) for size, value in numbers),
        show(as_term(bound)) if bound else "inf",
        (f"{family.size} >= 1",),
        certificate,
        told(both.below),
        told(both.above),
    )


def _guess(n: Term, values: Sequence[AtSize]) -> tuple[str | None, int]:
    """The simplest formula that fits the values from some size on, and that size."""
    known = [one for one in values if one.lower == one.upper]
    halved, bits = (terms.apply("floor", one) for one in (n / 2, terms.apply("log2", n)))
    bases = [
        [],
        [n],
        [n**2, n],
        [terms.number(2) ** n],
        [halved],
        [bits],
        [terms.apply("ceil", n / 2)],
    ]
    for skipped in range(3):
        for basis in bases:
            rest, parts = known[skipped:], [*basis, terms.ONE]
            enough = len(rest) >= len(parts) + _SPARE + bool(skipped)
            if enough and (weights := _fitted(parts, rest)) and _agrees(parts, weights, values[-1]):
                return show(_combined(weights, parts)), rest[0].size
    return None, 1


def _fitted(parts: Sequence[Term], values: Sequence[AtSize]) -> list[Fraction] | None:
    """Weights with which the parts add up to every value, by elimination."""
    columns = [{one.size: value_at(part, one.size) or 0 for one in values} for part in parts]
    columns.append({one.size: one.lower for one in values})
    rows, pivots = echelon(columns)
    return [row[-1] for row in rows] if pivots == (*range(len(parts)),) else None


def _agrees(parts: Sequence[Term], weights: Sequence[Fraction], last: AtSize) -> bool:
    """With the bounds of a size that was not settled."""
    value = value_at(_combined(weights, parts), last.size) or 0
    return last.lower <= value and (last.upper is None or value <= last.upper)


def _combined(weights: Sequence[Fraction], parts: Sequence[Term]) -> Term:
    def times(c: Fraction, part: Term) -> Term:
        return terms.number(c) if part is terms.ONE else part if c == 1 else terms.number(c) * part

    pairs = [(c, part) for c, part in zip(weights, parts, strict=True) if c]
    return terms.total(times(c, part) if c > 0 else -times(-c, part) for c, part in pairs)
