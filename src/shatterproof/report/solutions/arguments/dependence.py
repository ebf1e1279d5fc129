"""A linear dependence between a function's values at the points, which forbids a labelling."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ....kernel.arithmetic.polynomials import Monomial, Polynomial, add, primitive, scale
from ....kernel.classes.concepts import FormulaClass, Labelling, Point
from ....kernel.classes.dimension import INEQUALITIES
from ....kernel.terms import ONE, Number, Term, number, product, total, variable
from ....results.upper_proofs import ByLifting
from ....solving.refutations.literals import equation_of
from ...documents import notation
from ...documents.blocks import Display, DocumentBlock, say
from .combinations import combinations_for, nonnegative_combination
from .forms import Form
from .linear import only_side
from .wording import Impossibility, Size, Voice, sequence, unused

_RELATIONS = {">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_WRITTEN_OUT = 10  # functions
_GIST = (
    "a concept is given by a combination of a few fixed functions, whose values at so many points "
    "are linearly dependent, so the labels of some points force that of another"
)


class Combination(NamedTuple):
    """Each concept compares a combination of the functions with 0."""

    concepts: FormulaClass
    functions: Sequence[Term]
    coefficients: Sequence[Term] | None  # None if they differ from case to case
    pinned: bool  # the first coefficient is always positive
    relations: Sequence[str]


def of_proof(concepts: FormulaClass, proof: ByLifting) -> Impossibility:
    coefficients = proof.cases[0].coefficients if len(proof.cases) == 1 else None
    relations = sorted({case.relation for case in proof.cases})
    found = Combination(concepts, proof.features, coefficients, proof.pinned, relations)
    return Impossibility(_GIST, lambda size: _dependent(found, size))


def few_functions(form: Form, size: int) -> Impossibility | None:
    if not (side := only_side(form)):
        return None
    weights = form.weights(side.polynomial)
    fixed = {m: weight[()] for m, weight in weights.items() if weight.keys() == {()}}
    pairs = [(form.term(fixed), ONE)] * bool(fixed)
    pairs += [(form.term({m: 1}), form.term(w)) for m, w in weights.items() if m not in fixed]
    if len(weights) - len(fixed) != size - 1:
        return None
    functions, coefficients = zip(*pairs, strict=True)
    relation = ">" if side.strict else ">="
    found = Combination(form.concepts, functions, coefficients, bool(fixed), [relation])
    return Impossibility(_GIST, lambda size: _dependent(found, size))


def _summand(coefficient: Term, function: Term) -> Term:
    if ONE in (coefficient, function):
        return function if coefficient is ONE else coefficient
    factors = [x for one in (coefficient, function) for x in (one.args if one.op == "*" else [one])]
    return -function if coefficient is -ONE else product(factors)


def _dependent(found: Combination, size: Size) -> list[DocumentBlock]:
    concepts, functions, coefficients, pinned, relations = found
    f, k, s = (unused(concepts, letters) for letters in ("fgh", "kcK", "ST"))
    tests = " or ".join(f"${f} {_RELATIONS[relation]} 0$" for relation in relations)
    factor = "" if coefficients and coefficients[0] is ONE else f"{k} "
    others, many = sorted(functions[pinned:], key=lambda one: one is ONE), size.derived(-1)
    blocks: list[DocumentBlock] = []
    if size.value and len(functions) <= _WRITTEN_OUT:
        lead, ordered = f"${notation.tex(functions[0])}$", [*functions[:pinned], *others]
        named = [variable(f"{k}_{ordered.index(one) + 1}") for one in functions]
        pairs = sorted(
            zip(coefficients or named, functions, strict=True), key=lambda x: x[1] is ONE
        )
        blocks += [
            say(f"A concept is the set where {tests}, for a function"),
            Display(f"{f} = {notation.tex(total(_summand(*pair) for pair in pairs))}."),
        ]
        vector = notation.COMMA.join(map(notation.tex, others))
        said = [] if coefficients else ["The coefficients depend only on the parameters."]
        assigned = rf"To a point $p$ assign the vector $\varphi(p) = ({vector})$."
    else:
        lead, plus = "the first term", "a multiple of " * bool(factor) + "one fixed term plus "
        said = [
            f"A concept is the set where {tests}, where ${f}$ is {plus * pinned}a linear "
            f"combination of {many} fixed functions of the point."
        ]
        assigned = rf"To a point $p$ assign the vector $\varphi(p)$ of their {many} values."
    if pinned and factor:
        said.append(f"The coefficient of {lead}, call it ${k}$, is always positive.")
    if others:
        said.append(
            rf"{assigned} Any {size} vectors in $\mathbb{{R}}^{{{many.tex}}}$ are linearly "
            rf"dependent, so for any points ${sequence(size)}$ there are numbers $\lambda_{{j}}$, "
            r"not all 0, with $\sum_{j} \lambda_{j} \varphi(p_{j}) = 0$. Then, for every concept,"
        )
    else:
        said.append(r"For any point $p_{1}$, any $\lambda_{1} \ne 0$ and every concept,")
    where = (
        rf"where ${s}$ is the sum of $\lambda_{{j}}$ times the value of {lead} at $p_{{j}}$, which "
        "does not depend on the concept. "
    )
    return [
        *blocks,
        say(" ".join(said)),
        Display(
            rf"\sum_{{j}} \lambda_{{j}} {f}(p_{{j}}) = " + (f"{factor}{s}," if pinned else "0.")
        ),
        say(where * pinned + _conclusion(relations, pinned, f, s)),
    ]


def _conclusion(relations: Sequence[str], pinned: bool, f: str, s: str) -> str:
    if not set(relations) <= INEQUALITIES:
        zero, other = ("+", "-") if relations == ["=="] else ("-", "+")
        follows = (
            rf"pick an $i$ with $\lambda_{{i}} \ne 0$: if ${f}$ is 0 at all the other points, it "
            f"is 0 at $p_{{i}}$ too. So no concept labels $p_{{i}}$ with ${other}$ and the others "
            f"with ${zero}$."
        )
        if not pinned:
            return f"Now {follows}"
        return (
            rf"If ${s} \ne 0$, then ${f}$ is not 0 at every point, so no concept labels them all "
            f"${zero}$. If ${s} = 0$, {follows}"
        )
    strict = ">" if relations == [">"] else "<"  # the side on which f is certainly not 0
    label = (
        r"Label $p_{j}$ with $+$ if $\lambda_{j} > 0$, and with $-$ otherwise. A concept with "
        rf"these labels would make every term $\lambda_{{j}} {f}(p_{{j}})$ at least 0"
    )
    turned = r"Changing the sign of every $\lambda_{j}$ if need be,"
    if pinned:
        return (
            rf"{turned} we have either ${s} < 0$, or ${s} = 0$ and some $\lambda_{{j}} {strict} "
            rf"0$. {label}, which rules out ${s} < 0$. If ${s} = 0$, the terms with $\lambda_{{j}} "
            f"{strict} 0$ are positive, yet the sum is 0. So no concept gives this labelling."
        )
    start, positive = rf"{turned} some $\lambda_{{j}} {strict} 0$.", rf"$\lambda_{{j}} {strict} 0$"
    if len(relations) > 1:  # then 1 is among the functions
        start = r"One of the functions is 1, so the $\lambda_{j}$ add up to 0 and have both signs."
        positive = "one of the signs"
    return (
        f"{start} {label}, and those with {positive} positive. Yet the sum is 0, so no concept "
        "gives this labelling."
    )


def _identity(form: Form, weights: dict[Monomial, Number], voice: Voice) -> str:
    """The weight of a point is under its place, and the constant under the empty key. Those
    that are positive go to the left."""
    f, sides = unused(form.concepts, "fgh"), (list[str](), list[str]())
    for key, c in sorted(weights.items(), key=lambda one: (not one[0], one[0])):
        part = voice.raw(number(max(c, -c)))
        if key:
            name = voice.names[key[0]]
            part = f"{part} " * (abs(c) != 1) + (f"{f}{name}" if name[0] == "(" else f"{f}({name})")
        sides[c < 0].append(part)
    return voice.math(" = ".join(" + ".join(side) or "0" for side in sides))


def _whatever(form: Form, function: Term, relation: str, voice: Voice) -> str:
    f = unused(form.concepts, "fgh")
    test = voice.math(f"{f} {_RELATIONS[relation] if voice.typeset else relation} 0")
    shown = f", with {voice.math(f'{f} = {voice.raw(function)}')}" * (function.size < 80)
    return f"A concept is the set where {test}{shown}. Whatever the parameters are,"


def obstacle(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    if not (side := only_side(form)):
        return None
    # Terms that the labels make at least 0, and the number 1. The weights of those that are
    # certainly positive add up to 1, under a key that no monomial has.
    terms = [
        scale(form.at(side.polynomial, p), 2 * x - 1) for p, x in zip(points, labels, strict=True)
    ]
    columns: list[Polynomial] = [
        one | {(0,): int(x == side.strict)} for one, x in zip(terms, labels, strict=True)
    ]
    columns.append({(): 1, (0,): 1})
    target: Polynomial = {(0,): 1}
    if not (found := nonnegative_combination(columns, target)):
        return None
    signed: Polynomial = {(at,): c * (2 * labels[at] - 1) for at, c in enumerate(found[:-1]) if c}
    weights = primitive(add(signed, {(): found[-1]}))
    positive = () in weights or side.strict
    start = _whatever(form, form.as_written(side.polynomial), ">" if side.strict else ">=", voice)
    left, right = ("positive", "at most 0") if positive else ("at least 0", "negative")
    return (
        f"{start} {_identity(form, weights, voice)}. These labels would make the left side {left} "
        f"and the right side {right}."
    )


def vanishing(form: Form, points: Sequence[Point], labels: Labelling, voice: Voice) -> str | None:
    p = equation_of(form.logic, form.root) if form.root > 0 else None
    if not p or not form.weights(p):
        return None
    kept = [at for at, bit in enumerate(labels) if bit]
    columns = [form.at(p, points[at]) for at in kept]
    targets: dict[Monomial, Polynomial] = {
        (at,): form.at(p, points[at]) for at, bit in enumerate(labels) if not bit
    }
    targets[()] = {(): 1}
    for key, target in targets.items():
        if (found := combinations_for(columns, [target])) is None:
            continue
        weights = primitive(
            add({(at,): -c for at, c in zip(kept, found[0], strict=True)}, {key: Fraction(1)})
        )
        start = _whatever(form, form.as_written(p), "!=" if form.flipped else "==", voice)
        start += f" {_identity(form, weights, voice)}."
        if len(weights) == 1:
            return start
        used = voice.points([at for at in kept if (at,) in weights])
        if not key:
            return f"{start} So it is not 0 at all of {used}."
        return f"{start} So if it is 0 at {used}, it is 0 at {voice.point(key[0])} too."
    return None
