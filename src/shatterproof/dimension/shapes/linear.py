"""One comparison that is linear in some features of the point: half-spaces, balls, polynomials.

It takes the features from loops. For a formula that is written out, the search has `lifting`.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

from ...kernel import terms
from ...kernel.classes.concepts import Concept, Labelling
from ...kernel.typed.expressions import (
    ONE,
    ZERO,
    Expr,
    abstraction,
    all_of,
    bind,
    equal,
    every,
    make,
    number,
    parts,
    some,
    spine,
    substitute,
    variable,
)
from ...kernel.typed.printing import Printer
from ...kernel.typed.types import REAL
from ...language.general.classes import SEQUENCE
from ...library.finite_sets.counting import size_of_any_range, sum_without_first
from ...library.finite_sets.sums import term_is_at_most_sum
from ...library.geometry import linear as theorems
from ...proofs.derivation import Derived, assumed, axiom, closed_over
from ...proofs.script import Axiom, Script
from ...proofs.search.normal_forms import collected, total
from .features import INDEX, Block, Combination, combination
from .findings import Example, Finding, Lower, Upper
from .setting import Setting, replaced, table

_C = variable("weights@0", SEQUENCE)  # the weights that are wanted of the features


def linear(setting: Setting) -> Iterator[Finding]:
    if not (found := combination(setting)) or not found.blocks:
        return
    counts = [make("+", one.last, make("neg", one.first), ONE) for one in found.blocks]
    bound = setting.tidy(total([*counts, number(len(found.singles))]))
    counted = setting.whole_number(bound) if setting.concepts else Printer(bound).show(bound)
    yield Upper(
        bound=bound,
        idea=f"each concept compares a combination of {counted} functions of the point with a "
        "fixed one; at more points than that their values are linearly dependent, and the "
        "signs in that relation show a labelling that fails (Radon)",
        theorem=theorems.linear_classes_shatter_few,
        prove=partial(_few_are_shattered, setting, found, bound),
    )
    if len(found.blocks) == 1:
        yield from _unit_vectors(setting, found, bound)
        yield from _whole_numbers(setting, found, bound)


def _few_are_shattered(setting: Setting, found: Combination, bound: Expr) -> Derived:
    described, x = setting.described, setting.described.x
    together = reduce(partial(make, "pair"), described.parameters)
    y, taken = variable("together@0", together.type), list[Expr]()
    rest = y
    for _ in described.parameters[1:]:
        rest, taken = make("first", rest), [make("second", rest), *taken]

    def of_y(expr: Expr) -> Expr:
        return bind(y, setting.at(expr, [rest, *taken]))

    known = setting.apply(theorems.no_features, F=of_y(bind(x, ZERO)))
    for one in found.blocks:
        f, c = bind(x, bind(INDEX, one.feature)), of_y(bind(INDEX, one.weight))
        F, n = spine(known.formula)[1]
        known = setting.apply(theorems.more_features, known, F=F, n=n, I=one.indices, c=c, f=f)
    for feature, weight in found.singles.items():
        F, n = spine(known.formula)[1]
        values = {"F": F, "n": n, "c": of_y(weight), "g": bind(x, feature)}
        known = setting.apply(theorems.one_more_feature, known, **values)
    F, n = spine(known.formula)[1]
    domain, h = all_of(described.domain), variable("concept@1", described.concept.type)
    inside = make("and", domain, found.holds_at(make("+", found.offset, F(y, x))))
    claim = bind(h, some(y, every(x, equal(h(x), inside))))
    (steps := Script()).witness("parameters")
    meaning = closed_over(found.meaning(setting), [x])
    each = setting.prove(claim(described.concept), meaning, steps=steps, parameters=together)
    few = setting.apply(
        theorems.linear_classes_shatter_few,
        known,
        setting.for_all_concepts(claim, each),
        F=F,
        n=n,
        H=setting.whole,
        X=bind(x, domain),
        g=bind(x, found.offset),
        s=found.side,
    )
    sizes = [setting.apply(size_of_any_range, a=one.first, b=one.last) for one in found.blocks]
    return setting.prove(setting.at_most(bound), few, *sizes)


class _Solution(NamedTuple):
    """Parameters that give the features the weights `_C`."""

    values: Sequence[Expr]
    squares: Sequence[Expr]  # of the parameters that are roots
    slope: Fraction  # of the block's weight in its parameter


def _solved(setting: Setting, found: Combination, wanted: Mapping[Expr, Expr]) -> _Solution | None:
    """Each weight needs a parameter of its own, in which it is linear or a square."""
    (block,), parameters = found.blocks, setting.described.parameters
    values = {p: ZERO if p.type == REAL else abstraction(REAL, ZERO) for p in parameters}
    if any(p.type != value.type for p, value in values.items()):
        return None
    taken, squares, slopes = set[Expr](), list[Expr](), list[Fraction]()
    singles = [(found.singles[feature], target) for feature, target in wanted.items()]
    for weight, target in [(block.weight, _C(INDEX)), *singles]:
        p = dict(setting.forms.expanded(weight))
        for factors in p:
            u = min(factors, key=lambda x: x.depth, default=ONE)
            stem, index = (u.args[0], u.args[1]) if u.op == "apply" else (u, None)
            rest = collected({other: k for other, k in p.items() if other != factors})
            squared = [] if weight is block.weight else [u, make("abs", u)]
            shapes = [u, *(make("*", u, other) for other in squared)]
            free = stem in parameters and u not in taken and u not in parts(rest)
            if free and index is not None and stem(INDEX) in taken:
                free = _is_outside(setting, index, block)
            if free and any(factors in setting.forms.expanded(one) for one in shapes):
                break
        else:
            return None
        rest, c = substitute(rest, values, {}), p[factors]
        value = make("*", number(1 / Fraction(c)), make("+", target, make("neg", rest)))
        if factors[1:]:
            squares.append(value)
            value = make("sqrt", value)
        if index is not None:
            here = block.indices(INDEX) if index is INDEX else equal(INDEX, index)
            value = bind(INDEX, make("if", here, value, values[stem](INDEX)))
        values[stem] = value
        taken.add(u)
        slopes.append(Fraction(c))
    return _Solution(list(values.values()), squares, slopes[0])


def _is_outside(setting: Setting, index: Expr, block: Block) -> bool:
    """Plainly so, as 0 and d + 1 are outside 1..d."""
    gaps = setting.forms.difference(block.first, index), setting.forms.difference(index, block.last)
    return any(gap.keys() == {()} and gap[()] > 0 for gap in gaps)


def _any_weights(
    setting: Setting,
    found: Combination,
    solution: _Solution,
    value: Expr,
    conditions: Sequence[Expr],
    facts: Sequence[Derived],
) -> Derived:
    """For all weights that meet the conditions, some concept is given by the sign of the value."""
    described, values, (block,) = setting.described, solution.values, found.blocks
    x, domain = described.x, all_of(described.domain)
    given = dict(zip(described.parameters, values, strict=True))
    meaning = setting.instance(found.meaning(setting), given)
    weight = setting.at(block.weight, values)
    point = (by_terms := Script()).termwise("i")
    point.have("w(i) == c[i]")
    point.use(Axiom("congruence", ["u -> u*f(i)", "w(i)", "c[i]"]))
    names = {"w": bind(INDEX, weight), "f": bind(INDEX, block.feature), "c": _C}
    same = setting.prove(equal(block.sum(weight), block.sum(_C(INDEX))), steps=by_terms, **names)
    whole = setting.prove(equal(setting.at(found.value, values), value), same, *facts)
    concept, h = (
        setting.at(described.concept, values),
        variable("concept@1", described.concept.type),
    )
    agrees = setting.search.by_logic(
        equal(concept(x), found.holds_at(value)), meaning, whole, assumed(domain)
    )
    (steps := Script()).witness("concept")
    exists = setting.prove(
        some(h, every(x, equal(h(x), found.holds_at(value)), domain), setting.whole(h)),
        closed_over(agrees, [x, domain]),
        setting.has_concept(values, *facts),
        steps=steps,
        concept=concept,
    )
    return closed_over(exists, [_C, *conditions])


def _concept(setting: Setting, solution: _Solution, weights: Mapping[int, terms.Term]) -> Concept:
    given = {_C: lambda index: weights.get(int(index.value), terms.ZERO)}
    return setting.concept([setting.evaluate(value, given) for value in solution.values])


def _outgrows(
    setting: Setting, squares: Expr, slope: Fraction, scale: Fraction, large: Expr
) -> Derived:
    """The sum of the squares of the parameters exceeds the constant, by its first term alone."""
    u, term = setting.search.fresh(REAL), squares.args[1](ONE)
    choice = next(part for part in parts(term) if part.op == "if")
    chosen = setting.prove(equal(choice, choice.args[1]))
    same = axiom("congruence", bind(u, replaced(term, choice, u)), choice, choice.args[1])
    first = setting.apply(term_is_at_most_sum, A=squares.args[0], f=squares.args[1], y=ONE)
    goal = make(">", squares, make("*", number(scale / slope**2), make("abs", _C(ZERO))))
    return setting.search.by_logic(goal, chosen, same, first, assumed(large))


def _unit_vectors(setting: Setting, found: Combination, bound: Expr) -> Iterator[Lower]:
    """The features are the coordinates, and perhaps 1."""
    (block,), x = found.blocks, setting.described.x
    if x.type == REAL or block.feature is not x(INDEX) or block.first is not ONE:
        return
    wanted = dict.fromkeys(found.singles, _C(ZERO))
    if wanted.keys() - {ONE} or not (solution := _solved(setting, found, wanted)):
        return
    first, g = number(1 - len(wanted)), bind(x, found.offset)
    constant = found.singles.get(ONE, ZERO)
    square = make("*", block.weight, block.weight)
    sums = [
        part
        for part in parts(constant)
        if part.op == "sum over" and not part.loose and part.args[0] is block.indices
        if setting.forms.expanded(part.args[1](INDEX)).keys()
        == setting.forms.expanded(square).keys()
    ]
    # A radius is the root of a sum of squares less the constant, so the weights must outgrow it.
    monomials = setting.forms.expanded(constant)
    factors = [abs(Fraction(c)) for key, c in monomials.items() if {*key} & {*sums}]
    scale = solution.slope**2 / min(factors) if factors else Fraction(0)

    def prove() -> Derived:
        names = {"c": _C, "x": x, "g": g, "m": first, "n": block.last, "k": number(scale)}
        scope = setting.scope(**names)
        value = scope.read("g(x) + (c[0] if m == 0 else 0) + sum(c[i]*x[i] for i in 1..n)")
        large = scope.read("c[1]^2 > k*abs(c[0])")
        facts = list[Derived]()
        for part in sums:
            total_of_squares = setting.at(part, solution.values)
            facts.append(_outgrows(setting, total_of_squares, solution.slope, scale, large))
        facts += [setting.prove(make(">", one, ZERO), *facts) for one in solution.squares]
        del names["c"], names["x"]
        some_set = setting.apply(
            theorems.affine_functions_shatter,
            _any_weights(setting, found, solution, value, [large], facts),
            H=setting.whole,
            X=bind(x, all_of(setting.described.domain)),
            s=found.side,
            **names,
        )
        return setting.prove(setting.at_least(bound), some_set)

    def example() -> Example:
        indices = range(setting.whole_number(first), setting.whole_number(block.last) + 1)
        units, offset = [table({j: 1} if j else {}) for j in indices], setting.evaluate(g)

        def concept(labels: Labelling) -> Concept:
            weights: dict[int, terms.Term] = {}
            for j, unit, label in zip(indices, units, labels, strict=True):
                start = terms.apply("abs", weights.get(0, terms.ZERO)) * (1 + scale)
                size = terms.apply("abs", offset(unit)) + start + 1
                weights[j] = size if label == found.positive else -size
            return _concept(setting, solution, weights)

        return Example(list(map(setting.point, units)), concept)

    yield Lower(
        bound=bound,
        idea="at the unit vectors the weights of the coordinates decide the labels one by one"
        + (", and the constant decides that of the origin" if wanted else ""),
        theorem=theorems.affine_functions_shatter,
        prove=prove,
        example=example,
    )


def _whole_numbers(setting: Setting, found: Combination, bound: Expr) -> Iterator[Lower]:
    """The features are all the powers of the point up to the last."""
    (block,), x = found.blocks, setting.described.x
    if x.type != REAL or block.feature is not make("^", x, INDEX) or block.first.op != "number":
        return
    lowest = [ONE, x, make("*", x, x)][: int(block.first.label.value)]
    wanted = {power: _C(number(k)) for k, power in enumerate(lowest)}
    if number(len(lowest)) is not block.first or wanted.keys() != found.singles.keys():
        return
    if not (solution := _solved(setting, found, wanted)) or solution.squares:
        return
    g = bind(x, found.offset)

    def prove() -> Derived:
        whole = Block(ZERO, *block[1:]).sum(_C(INDEX))
        facts, summand = list[Derived](), whole.args[1]
        for k in range(len(lowest)):
            facts.append(setting.apply(sum_without_first, f=summand, a=number(k), b=block.last))
            later = Block(make("+", number(k), ONE), *block[1:]), Block(number(k + 1), *block[1:])
            facts.append(setting.prove(equal(*(one.sum(_C(INDEX)) for one in later))))
        some_set = setting.apply(
            theorems.polynomials_shatter,
            _any_weights(setting, found, solution, make("+", found.offset, whole), [], facts),
            n=block.last,
            H=setting.whole,
            X=bind(x, all_of(setting.described.domain)),
            g=g,
            s=found.side,
        )
        return setting.prove(setting.at_least(bound), some_set)

    def example() -> Example:
        points = list(map(terms.number, range(setting.whole_number(block.last) + 1)))
        size = setting.evaluate(bind(x, make("+", make("floor", make("abs", g(x))), ONE)))

        def concept(labels: Labelling) -> Concept:
            sizes = [int(size(point).value) for point in points]
            values = [
                n if bit == found.positive else -n for n, bit in zip(sizes, labels, strict=True)
            ]
            return _concept(setting, solution, dict(enumerate(map(terms.number, _through(values)))))

        return Example(list(map(setting.point, points)), concept)

    yield Lower(
        bound=bound,
        idea="a polynomial of this degree takes any values at so many whole numbers from 0",
        theorem=theorems.polynomials_shatter,
        prove=prove,
        example=example,
    )


def _through(values: Sequence[int]) -> list[Fraction]:
    """The coefficients of the polynomial with these values at 0, 1, ..., by Newton's formula."""
    differences, row = list[int](), list(values)
    while row:
        differences.append(row[0])
        row = [b - a for a, b in pairwise(row)]
    coefficients: list[Fraction] = []
    for k in reversed(range(len(values))):  # times (x - k)/(k + 1), plus the k-th difference
        pairs = zip([Fraction(0), *coefficients], [*coefficients, Fraction(0)], strict=True)
        coefficients = [Fraction(up - k * same, k + 1) for up, same in pairs]
        coefficients[0] += differences[k]
    return coefficients
