"""A formula in one size, beside the values at some sizes or beside the formula that is right."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ...analysis.lemmas import Sequent
from ...analysis.prove import decide
from ...kernel import Checked, terms
from ...kernel.arithmetic.evaluation import exact, holds
from ...kernel.classes.dimension import sauer
from ...kernel.classes.finite import count_concepts, count_points
from ...kernel.errors import Rejected
from ...kernel.printing import show
from ...kernel.terms import Term
from ...language.answers.quantities import formula_readings
from ...results.certificate import Certificate
from ...results.dimension import Dimension
from ...results.errors import InputError
from ...results.evidence import Evidence, weakest
from ...results.growth import Growth
from ...results.marking.feedback import Hint, Part, Verdict
from ...solving.deadline import Deadline

COUNTED = 8  # points, up to which a growth function is computed to check a formula
_COMPARED = range(1, 61)  # sizes, before a search for one at which two formulas differ


class FormulaClaim:
    """That a dimension or a growth function is this term in the size or, with None, infinite."""

    def __init__(self, size: str, formula: Term | None, growth: bool) -> None:
        self.size, self.formula, self.growth = size, formula, growth
        self.shown = "infinite" if formula is None else show(formula)
        self._quantity = "growth function" if growth else "VC dimension"

    def part(
        self,
        verdict: Verdict,
        certificate: Certificate[Checked] | None,
        *hints: Hint,
        mistake: str | None = None,
        evidence: Evidence = Evidence.CERTIFIED,
    ) -> Part:
        known = None if verdict == Verdict.UNDECIDED else evidence
        name, read_as = "growth" if self.growth else "vc", self.shown.replace("infinite", "inf")
        return Part(name, verdict, known, hints, mistake, certificate, read_as, self.shown)

    def undecided(self, *hints: Hint, fits: int = 0) -> Part:
        said = f"No theorem settles this formula for every {self.size}."
        said += f" It fits the sizes up to {fits}, which is no proof." if fits else ""
        return self.part(Verdict.UNDECIDED, None, Hint(1, said), *hints)

    def refuted(
        self,
        size: int,
        bounds: tuple[float, float],
        certificate: Certificate[Checked] | None,
        *hints: Hint,
        evidence: Evidence = Evidence.CERTIFIED,
    ) -> Part | None:
        """If the formula is outside the bounds that hold at this size."""
        (lower, upper), place = bounds, f"{self.size} = {size}"
        if self.formula is None:
            low, high, gives = False, upper < math.inf, ""
        else:
            claimed = _at(self.formula, size)
            try:
                low = lower == math.inf or holds(claimed < int(lower))
                high = upper < math.inf and holds(claimed > int(upper))
            except Rejected:
                return None
            value = whole_value(self.formula, size)
            gives = f" the formula gives {show(claimed) if value is None else value}, but"
        if not (low or high):
            return None
        mistake, true = (
            ("too-low", f"at least {lower}") if low else ("too-high", f"at most {upper}")
        )
        true = true if lower < upper else "infinite" if lower == math.inf else str(lower)
        relied_on = evidence in (Evidence.INSTANCES, Evidence.CITED)
        known = "the sheet's answer" if relied_on else f"the {self._quantity.removeprefix('VC ')}"
        return self.part(
            Verdict.INCORRECT,
            certificate,
            Hint(1, f"The {self._quantity} is not {self.shown} for every {self.size}."),
            Hint(2, f"It fails at {place}.", {"size": size}),
            Hint(3, f"At {place}{gives} {known} is {true}."),
            *hints,
            mistake="not-infinite" if self.formula is None else mistake,
            evidence=evidence,
        )

    def beside(
        self,
        true: Term | None,
        certificate: Certificate[Checked] | None,
        evidence: Evidence,
        deadline: Deadline,
    ) -> Part:
        """Right if it is proved equal to the true formula for every size from 1."""
        answer = Hint(3, f"It is {'infinite' if true is None else show(true)}.")
        right = Hint(1, f"The {self._quantity} is {self.shown} for every {self.size} from 1.")
        correct = self.part(Verdict.CORRECT, certificate, right, evidence=evidence)
        if true is self.formula:
            return correct

        def wrong_at(size: int) -> Part | None:
            if (value := math.inf if true is None else whole_value(true, size)) is None:
                return None
            return self.refuted(size, (value, value), certificate, answer, evidence=evidence)

        if wrong := next(filter(None, map(wrong_at, _COMPARED)), None):
            return wrong
        unclear = Hint(1, f"It could not be decided whether this is right for every {self.size}.")
        doubt = self.part(Verdict.UNDECIDED, None, unclear, answer)
        if true is None or self.formula is None:
            return doubt
        n = terms.variable(self.size.lower())  # N names a domain
        goal = terms.substitute(terms.equal(true, self.formula), {self.size: n})
        same = Sequent((terms.integer(n), n >= 1), goal)
        try:
            found = decide(same, deadline, lambda _: None)
        except InputError as error:
            return replace(doubt, _hints=(unclear, Hint(1, f"{error.problem}."), answer))
        if found.verdict == "proved" and found.evidence:
            return replace(correct, evidence=weakest([evidence, found.evidence]))
        return (found.counterexample and wrong_at(int(found.counterexample[n.name]))) or doubt

    def beside_members(self, members: Iterable[tuple[int, Dimension]]) -> Part:
        fits = 0
        for size, one in members:
            lower = math.inf if one.status == "infinite" else one.lower
            for upper, known in ((one._shown.upper, Evidence.CERTIFIED), (one.upper, one.evidence)):
                bounds = lower, math.inf if upper is None else upper
                if wrong := self.refuted(size, bounds, one.certificate, evidence=known):
                    return wrong
            fits += one.status != "bounds"
        return self.undecided(fits=fits)

    def beside_counts(self, growth: Growth) -> Part:
        """Counting can refute a formula, and never prove it."""
        for row in growth.rows:
            if wrong := self.refuted(row.m, (row.lower, row.upper), growth.certificate):
                return (
                    wrong if wrong.mistake == "too-low" else replace(wrong, evidence=row.evidence)
                )
        d, points = growth.dimension, count_points(growth.concept_class)
        for m in _COMPARED[len(growth.rows) :]:  # where only the dimension bounds the count
            size = min(m, points or m)
            lower = max(growth.rows[-1].lower, 2 ** min(m, d.lower))
            upper = sauer(size, size if d.upper is None else d.upper)
            upper = min(upper, count_concepts(growth.concept_class) or upper)
            # Sauer's lemma is applied here, and not by the kernel.
            if wrong := self.refuted(m, (lower, upper), d.certificate, evidence=Evidence.SOLVER):
                return wrong
        return self.undecided(fits=settled_rows(growth))


def settled_rows(growth: Growth) -> int:
    return next((row.m - 1 for row in growth.rows if row.lower < row.upper), len(growth.rows))


def _at(formula: Term, size: int) -> Term:
    return terms.substitute(formula, dict.fromkeys(formula.variables, terms.number(size)))


def whole_value(formula: Term, size: int) -> int | None:
    with suppress(Rejected):
        value = exact(_at(formula, size))
        return int(value) if value is not None and value.denominator == 1 else None
    return None


def read_formulas(text: str, size: str, growth: bool = False) -> list[FormulaClaim]:
    return [FormulaClaim(size, one, growth) for one in formula_readings(text, size, growth)]
