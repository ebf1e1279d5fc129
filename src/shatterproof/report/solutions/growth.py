"""Why some points get so many labellings, and why none get more."""

from ...kernel.arithmetic.evaluation import exact
from ...kernel.classes.concepts import ConceptClass
from ...kernel.classes.dimension import sauer
from ...kernel.classes.finite import count_concepts
from ...kernel.classes.labellings import Labellings
from ...kernel.classes.shattering import cover
from ...kernel.errors import Rejected
from ...kernel.reasoning.logic import Logic
from ...kernel.terms import Term, apply, number, product, substitute, total, variable
from ...results.base import counted
from ...results.growth import Growth
from ...results.upper_proofs import ByLifting
from ..documents import notation
from ..documents.blocks import Display, DocumentBlock, say
from .arguments.counts import counts
from .arguments.forms import forms
from .arguments.sines import binary_digits
from .arguments.wording import Count, Size
from .points import joined, shattered, take
from .tables import LEGEND, clearer_concepts, every_picture, one_by_one

_MAX_DRAWN = 16  # labellings, beside a count
_MAX_EXPANDED = 64  # summands, or factors of a binomial coefficient


def best_set(growth: Growth) -> Labellings:
    m = growth.rows[-1].m
    best = max(
        growth.certificate.checked.sets,
        key=lambda one: (len({key[:m] for key in one.realised}), len(one.points)),
    )
    return Labellings(best.points[:m], {key[:m]: one for key, one in best.realised.items()}, ())


def _drawn_well(concepts: ConceptClass, found: Labellings) -> Labellings:
    """Each of the new concepts is evaluated exactly, as the certificate's own are."""
    return Labellings(found.points, clearer_concepts(concepts, found) or found.realised, ())


def _counted_out(count: Count, m: Size, result: Term) -> list[DocumentBlock]:
    sides = dict.fromkeys(map(notation.tex, (count.formula(m.term), result)))
    blocks = joined(count.tell(m), [say("So the number of labellings is at most")])
    return [*blocks, Display(f"{' = '.join(sides)}.")]


def by_counting(growth: Growth) -> list[DocumentBlock]:
    """Both halves at once, if the labellings that can occur are as many as those that do."""
    row, concepts = growth.rows[-1], growth.concept_class
    m = Size.of(row.m)
    count = next((x for x in counts(concepts) if exact(x.formula(m.term)) == row.lower), None)
    if count is None:
        return []
    found = best_set(growth)
    blocks: list[DocumentBlock] = [say(count.attained)] if count.attained else []
    drawn = every_picture(concepts, _drawn_well(concepts, found)) if row.lower <= _MAX_DRAWN else []
    if drawn or not blocks:
        blocks = joined(blocks, take(concepts, found.points, f"All {row.lower} occur at "))
        blocks = joined(blocks, [say(LEGEND), *drawn] if drawn else [])
    return [*_counted_out(count, m, number(row.lower)), *blocks]


def attained(growth: Growth) -> list[DocumentBlock]:
    concepts, found = growth.concept_class, best_set(growth)
    if found.shattered:
        return shattered(concepts, _drawn_well(concepts, found), any_set=True)
    listed = one_by_one(concepts, _drawn_well(concepts, found))
    return listed and joined(take(concepts, found.points), listed)


def no_more(growth: Growth) -> list[DocumentBlock]:
    row, d = growth.rows[-1], growth.dimension.upper
    m, lifting = row.m, growth.certificate._upper
    if row.upper == 2**m:
        return [say(f"There are only $2^{{{m}}} = {row.upper}$ labellings.")]
    if d is not None and row.upper == sauer(m, d):
        start = f"The VC dimension is at most {d}, so by Sauer's lemma their number is at most"
        return [say(start), Display(rf"\sum_{{k=0}}^{{{d}}} \binom{{{m}}}{{k}} = {row.upper}.")]
    if isinstance(lifting, ByLifting) and row.upper == cover(m, n := len(lifting.features)):
        functions = notation.COMMA.join(map(notation.tex, lifting.features))
        start = (
            f"Each concept compares a combination of the {n} functions ${functions}$ with 0. Each "
            "point is a hyperplane in the space of coefficients, and each labelling needs a cell "
            "between them. By Cover's theorem, the number of cells is at most"
        )
        sum_ = rf"2 \sum_{{k=0}}^{{{n - 1}}} \binom{{{m - 1}}}{{k}} = {row.upper}."
        return [say(start), Display(sum_)]
    if row.upper == count_concepts(growth.concept_class):
        return [say(f"The class has only {counted(row.upper, 'concept')}.")]
    return []


def _expanded(term: Term) -> Term:
    """With sums and binomial coefficients written out, where they have a fixed length."""
    if term.op == "sum":
        index, *limits, summand = term.args
        first, last = (None if x.variables else exact(x) for x in limits)
        if not isinstance(first, int) or not isinstance(last, int) or last - first > _MAX_EXPANDED:
            return term
        values = ({index.name: number(k)} for k in range(first, last + 1))
        return total(_expanded(substitute(summand, one)) for one in values)
    args = list(map(_expanded, term.args))
    if term.op == "binomial" and args[1].op == "number" and args[1].value in range(_MAX_EXPANDED):
        return product((args[0] - k) / (k + 1) for k in range(int(args[1].value)))
    return apply(term.op, *args) if args else term


def for_every_size(concepts: ConceptClass, formula: Term, size: str) -> list[DocumentBlock]:
    """Empty unless a count that is attained at every size is the same polynomial."""
    m, logic = Size(variable(size)), Logic()
    if formula is number(2) ** m.term:
        waves = next(filter(None, map(binary_digits, forms(concepts))), [])
        return waves and joined([say("Sets of every size get all their labellings.")], waves)
    for count in (one for one in counts(concepts) if one.attained):
        try:
            if not logic.polynomial(_expanded(count.formula(m.term) - formula)):
                return [*_counted_out(count, m, formula), say(count.attained)]
        except Rejected:
            continue
    return []
