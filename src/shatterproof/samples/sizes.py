"""How many examples a learner needs for an error of epsilon with probability 1 - delta."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from ..kernel.arithmetic.enclosures import enclose
from ..kernel.arithmetic.evaluation import evaluate, exact
from ..kernel.classes.concepts import Table
from ..kernel.printing import show
from ..kernel.terms import Term, number, substitute
from ..language.formulas.statements import parse_constant, parse_goal, parse_term
from ..language.latex import is_latex
from ..results.base import exact_value
from ..results.dimension import Dimension
from ..results.errors import InputError
from ..results.evidence import Evidence
from ..results.samples import SampleBound, SampleSizes, Threshold
from ..solving.deadline import DEFAULT_TIMEOUT, Deadline
from .bounds import BY_DIMENSION, BY_SIZE, Formula
from .least_size import DIGITS, Inputs, about, applies, error_with, examples, plainly

if TYPE_CHECKING:
    from ..language.sources import ClassSource

Constant: TypeAlias = str | int | float | Fraction

MAX_SIZE = "10^1000000"
SMALL, LARGE = f"10^-{DIGITS}", f"10^{DIGITS}"


@overload
def sample_size(
    *,
    vc: Constant | None = None,
    size: Constant | None = None,
    concept_class: "ClassSource | None" = None,
    epsilon: Constant | None = None,
    samples: Constant | None = None,
    delta: Constant,
    timeout: float = DEFAULT_TIMEOUT,
) -> SampleSizes: ...


@overload
def sample_size(
    *,
    bound: str,
    vc: Constant | None = None,
    size: Constant | None = None,
    epsilon: Constant | None = None,
    delta: Constant | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Threshold: ...


def sample_size(
    *,
    vc: Constant | None = None,
    size: Constant | None = None,
    concept_class: "ClassSource | None" = None,
    epsilon: Constant | None = None,
    samples: Constant | None = None,
    delta: Constant | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    bound: str | None = None,
) -> SampleSizes | Threshold:
    """Bounds on the number of examples, for a VC dimension, a number of hypotheses or a class.

    With `samples` in place of `epsilon`, each bound is solved for the error. With `bound`, an
    inequality of your own is solved for the least size from which on it holds.

    >>> sample_size(size=1000, epsilon="5%", delta=0.01).bounds[0].m
    231
    >>> sample_size(bound="2*exp(-2*0.05^2*m) <= 0.03").m
    840
    """
    deadline = Deadline(timeout)
    if bound is not None:
        from .thresholds import threshold

        others = concept_class is not None or samples is not None
        return threshold(read_bound(bound, vc, size, epsilon, delta, others), deadline)
    question = ask(vc, size, concept_class is not None, epsilon, samples, delta)
    if concept_class is None:
        return question.answer()
    from ..dimension.vc import search_dimension

    return question.answer(search_dimension(concept_class, deadline))


def ask(
    vc: Constant | None,
    size: Constant | None,
    of_class: bool,
    epsilon: Constant | None,
    samples: Constant | None,
    delta: Constant | None,
) -> "SizeQuery":
    if delta is None:
        raise InputError("delta is needed", advice="give --delta, or an inequality with --bound")
    if [vc is not None, size is not None, of_class].count(True) != 1:
        raise InputError(
            "exactly one of a VC dimension, a size and a class is needed",
            advice="give --vc, --size or --class",
        )
    if (epsilon is None) == (samples is None):
        raise InputError(
            "exactly one of epsilon and samples is needed", advice="give --epsilon or --samples"
        )
    return SizeQuery(
        None if vc is None else _read("the VC dimension", vc, "0", LARGE),
        None if size is None else _read("the size", size, "1", MAX_SIZE),
        None if epsilon is None else _read("epsilon", epsilon, SMALL),
        None if samples is None else _read("the number of samples", samples, "1", LARGE),
        _read("delta", delta, SMALL),
    )


def read_bound(
    text: str,
    vc: Constant | None = None,
    size: Constant | None = None,
    epsilon: Constant | None = None,
    delta: Constant | None = None,
    others: bool = False,
) -> Term:
    """An inequality in one unknown, once the given values stand for d, H, eps and delta."""
    if others:
        raise InputError("--bound goes only with --vc, --size, --epsilon, --delta and -o")
    if isinstance(text, str) and not is_latex(text) and not re.search(r"\bn\b", text):
        text = re.sub(r"\bN\b", "n", text)  # many courses call the size N
    inequality = parse_goal(text)
    if inequality.op not in ("<", "<=", ">", ">="):
        advice = "write one such as 2*exp(-2*0.05^2*m) <= 0.03"
        raise InputError("one inequality is expected", text, (0, len(text)), advice)
    given: list[tuple[str, tuple[str, ...], Constant | None, str, str | None]] = [
        ("the VC dimension", ("d", "d_VC", "d_vc"), vc, "0", LARGE),
        ("the size", ("H",), size, "1", MAX_SIZE),
        ("epsilon", ("eps", "epsilon", "ε"), epsilon, SMALL, None),
        ("delta", ("delta", "δ"), delta, SMALL, None),
    ]
    for what, names, value, least, most in given:
        if value is not None:
            if inequality.variables.isdisjoint(names):
                raise InputError(f"{what} is given, but the bound has no {names[0]}")
            inequality = substitute(
                inequality, dict.fromkeys(names, _read(what, value, least, most))
            )
    if len(inequality.variables) != 1:
        found = ", ".join(sorted(inequality.variables)) or "none"
        advice = "write numbers for the others; samples also takes --vc, --size, --epsilon, --delta"
        problem = f"a bound has one unknown, and this has {found}"
        raise InputError(problem, text, (0, len(text)), advice if inequality.variables else "")
    return inequality


def _read(what: str, value: Constant, least: str, most: str | None = None) -> Term:
    """A whole number up to `most` or, with no `most`, a probability below 1."""
    text = str(value).strip()
    if most and re.fullmatch(r"[1-9]\d{0,2}([,_ ]\d{3})+", text):  # as the answers print it
        text = re.sub(r"\D", "", text)
    if text.lower() in ("inf", "infinite", "infinity", "∞"):
        advice = "no number of examples suffices for a class of infinite VC dimension"
        raise InputError(f"{what} must be finite", advice=advice if least == "0" else "")
    try:
        term = parse_constant(text, percent=most is None)
    except InputError as error:
        raise InputError(f"{what}: {error.problem}", error.text, error.span, error.advice) from None
    if most is None:
        valid = plainly(term > 0) and plainly(term < 1)
        wanted = "over 0 and under 1, such as 0.05 or 5%"
    else:
        valid, wanted = (
            plainly(term >= parse_term(least)) and _is_whole(term),
            f"a whole number from {least}",
        )
    if not valid:
        raise InputError(f"{what} must be {wanted}, and is {str(value)[:60]}")
    if plainly(term < parse_term(least)) or (most and plainly(term > parse_term(most))):
        raise InputError(f"{what} is past the limit of {most or least}")
    return (
        number(rational)
        if (rational := exact(term)) is not None and plainly(term < 10**1000)
        else term
    )


def _is_whole(term: Term) -> bool:
    """2^(2^18) is too long to evaluate exactly, but is made of whole numbers."""
    if term.op in ("+", "*", "^") and all(
        _is_whole(arg) and plainly(arg >= 0) for arg in term.args
    ):
        return True
    return (value := exact(term)) is not None and value.denominator == 1


@dataclass(frozen=True)
class SizeQuery:
    vc: Term | None
    size: Term | None
    epsilon: Term | None
    samples: Term | None
    delta: Term

    def formulas(self, dimension: Dimension | None) -> list[tuple[Formula, Inputs | None]]:
        """Each bound with its values other than eps; None if the dimension has no upper bound."""
        size = self.size
        if dimension is not None and isinstance(dimension.concept_class, Table):
            size = number(len(set(dimension.concept_class.concepts)))
        found: list[tuple[Formula, Inputs | None]] = []
        if size is not None:
            found += [(formula, {"H": size, "delta": self.delta}) for formula in BY_SIZE]
        for formula in BY_DIMENSION if self.size is None else ():
            d = self.vc
            if dimension is not None:
                known = dimension.upper if formula.kind == "sufficient" else dimension.lower
                d = None if known is None else number(known)
            if formula.name not in [one.name for one, _ in found]:
                found.append((formula, None if d is None else {"d": d, "delta": self.delta}))
        return found

    def answer(self, dimension: Dimension | None = None, *, certify: bool = True) -> SampleSizes:
        """Unless `certify`, which takes seconds, every bound is only cited."""
        bounds, omitted = [], []
        for formula, values in self.formulas(dimension):
            unbounded = "as the dimension has no upper bound"
            found = self._bound(formula, values, certify) if values else unbounded
            if isinstance(found, str):
                omitted.append((formula.name, found))
            else:
                bounds.append(found)
        unknown: Literal["m", "epsilon"] = "m" if self.samples is None else "epsilon"
        return SampleSizes(tuple(bounds), tuple(omitted), self._text(dimension), unknown, dimension)

    def _bound(self, formula: Formula, values: Inputs, certify: bool) -> SampleBound | str:
        if self.epsilon is not None:
            values = {**values, "eps": self.epsilon}
            if (m := examples(formula, values)) is None:
                return f"which needs {formula.conditions}"
        else:
            assert self.samples is not None
            m = int(self.samples.value)
            if not applies(formula, {**values, "eps": number(Fraction(1, 10**DIGITS))}):
                return f"which needs {formula.conditions}"
            if (error := error_with(formula, values, m)) is None:
                return "which says nothing of this many examples"
            values = {**values, "eps": number(error)}
        name, setting, kind, size, source, conditions, theorem = formula
        epsilon = exact_value(values["eps"])
        bound = SampleBound(
            name, setting, kind, m, epsilon, f"m >= {size}", conditions, source, Evidence.CITED
        )
        if not (certify and theorem):
            return bound
        from .guarantees import guarantee

        # The theorem of a necessary bound speaks of a number that is too few.
        count = m - 1 if kind == "necessary" and self.samples is None else m
        numbers = {"n" if x == "H" else x: value for x, value in values.items()}
        if (certificate := guarantee(theorem, **numbers, m=number(count))) is None:
            return bound
        return replace(bound, evidence=Evidence.CERTIFIED, certificate=certificate)

    def __str__(self) -> str:
        given = {
            "d": self.vc,
            "H": self.size,
            "eps": self.epsilon,
            "m": self.samples,
            "delta": self.delta,
        }
        return ", ".join(f"{x} = {show(value)}" for x, value in given.items() if value is not None)

    def _text(self, dimension: Dimension | None) -> str:
        text = f"examples for an error of at most eps with probability 1 - delta, where {self}"
        if plainly(self.delta * 2 > 1):
            text += "\nnote: delta is the chance of failure; a confidence of 95% is a delta of 5%"
        if dimension is None:
            return text
        table = dimension.concept_class
        count = f"; H = {len(set(table.concepts))}" if isinstance(table, Table) else ""
        return f"{text}\nclass: {table}\nd: {dimension._headline()}{count}"

    @property
    def rough_epsilon(self) -> float | None:
        return None if self.epsilon is None else float(enclose(evaluate(self.epsilon), 30).low)

    def curves(
        self, dimension: Dimension | None
    ) -> list[tuple[Formula, list[tuple[Fraction, int]]]]:
        """Each bound against epsilon, from a tenth of the one asked for, or from 1/200."""
        least = min((self.rough_epsilon or 1) / 10, 1 / 200)
        errors = [Fraction(f"{least ** (1 - i / 80):.3g}") for i in range(80)]
        curves = []
        for formula, values in self.formulas(dimension):
            sizes = [(x, about(formula, {**values, "eps": number(x)})) for x in errors if values]
            curves.append((formula, [(x, m) for x, m in sizes if m]))
        return [(formula, points) for formula, points in curves if points]
