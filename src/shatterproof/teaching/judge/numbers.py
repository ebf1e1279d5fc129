"""Verdicts on a number: a VC dimension, or a value of the growth function."""

import math

from ...kernel import Checked
from ...kernel.classes.concepts import ConceptClass, FormulaClass, Point
from ...results.base import counted, json_points, show_points
from ...results.certificate import Certificate
from ...results.dimension import Dimension
from ...results.evidence import Evidence
from ...results.growth import Growth
from ...results.marking.feedback import Hint, Part, Verdict
from ...results.shattering import Shattering
from .sets import shattered_example, why_none


def dimension_part(
    concepts: ConceptClass,
    claimed: float,
    dimension: Dimension | None,
    witness: Shattering | None = None,
) -> Part:
    """`witness` is the student's own shattered set, which counts as much as the search's."""
    shown = "infinite" if claimed == math.inf else str(claimed)

    def part(
        verdict: Verdict,
        evidence: Evidence | None,
        certificate: Certificate[Checked] | None,
        *hints: Hint,
        mistake: str | None = None,
    ) -> Part:
        read_as = "inf" if claimed == math.inf else claimed
        return Part("vc", verdict, evidence, hints, mistake, certificate, read_as, shown)

    own = len(witness.points) if witness is not None and witness.shattered else 0
    lower, upper = (0, None) if dimension is None else (dimension.lower, dimension.upper)
    lower, upper = max(lower, own), None if upper is None or upper < own else upper
    wrong = Hint(1, f"The VC dimension is not {shown}.")
    if dimension is not None and dimension.status == "infinite":
        certified = Evidence.CERTIFIED, dimension.certificate
        if claimed == math.inf:
            return part(Verdict.CORRECT, *certified, Hint(1, "The VC dimension is infinite."))
        hints, mistake = _diagnosis(concepts, claimed, "larger", None)
        hints += [Hint(3, "It is infinite."), *shattered_example(dimension, dimension.lower)]
        return part(Verdict.INCORRECT, *certified, wrong, *hints, mistake=mistake)
    if claimed < lower:
        hints, mistake = _diagnosis(concepts, claimed, "larger", lower if lower == upper else None)
        if witness is not None and claimed < own:
            hints.append(Hint(2, f"Your own shattered set has {counted(own, 'point')}."))
            return part(
                Verdict.INCORRECT,
                Evidence.CERTIFIED,
                witness.certificate,
                wrong,
                *hints,
                mistake=mistake,
            )
        assert dimension is not None
        hints += shattered_example(dimension, int(claimed) + 1)
        return part(
            Verdict.INCORRECT,
            Evidence.CERTIFIED,
            dimension.certificate,
            wrong,
            *hints,
            mistake=mistake,
        )
    if dimension is not None and upper is not None and claimed > upper:
        hints, mistake = _diagnosis(concepts, claimed, "smaller", lower if lower == upper else None)
        proved = dimension._shown.upper
        evidence = (
            Evidence.CERTIFIED if proved is not None and proved < claimed else Evidence.SOLVER
        )
        hints.append(Hint(3, why_none(dimension), {"upper": upper}))
        return part(
            Verdict.INCORRECT, evidence, dimension.certificate, wrong, *hints, mistake=mistake
        )
    if dimension is not None and lower == upper:
        return part(
            Verdict.CORRECT,
            dimension.evidence,
            dimension.certificate,
            Hint(1, f"The VC dimension is {shown}."),
        )
    above = "no upper bound was found" if upper is None else f"at most {upper}"
    bounds = Hint(2, f"It is at least {lower}, and {above}.", {"lower": lower, "upper": upper})
    return part(
        Verdict.UNDECIDED,
        None,
        None,
        Hint(1, "The VC dimension could not be settled."),
        bounds,
    )


def _diagnosis(
    concepts: ConceptClass, claimed: float, direction: str, value: int | None
) -> tuple[list[Hint], str]:
    if claimed == math.inf:
        text = (
            "It is finite. A class with infinitely many concepts can still have a finite dimension."
        )
        return [
            Hint(2, text if direction == "smaller" and _is_infinite(concepts) else "It is finite.")
        ], "not-infinite"
    hints = [Hint(2, f"It is {direction}.")]
    if value is not None and claimed == value + 1:
        text = f"{claimed} is the break point: the least size at which no set is shattered."
        return [*hints, Hint(3, text)], "break-point"
    if isinstance(concepts, FormulaClass) and claimed == len(concepts.parameter_names):
        text = (
            f"The class has {counted(int(claimed), 'parameter')}, but counting parameters does "
            "not give the dimension."
        )
        return [*hints, Hint(2, text)], "parameters-counted"
    if direction == "larger":
        text = (
            "A set that is not shattered rules out that set only, and a shattered one gives only "
            "a lower bound."
        )
        return [*hints, Hint(2, text)], "too-low"
    return [
        *hints,
        Hint(2, "To be shattered, a set needs a concept for every one of its labellings."),
    ], "too-high"


def _is_infinite(concepts: ConceptClass) -> bool:
    return isinstance(concepts, FormulaClass) and any(
        one.count() is None for one in concepts.parameters
    )


def _has_all_negative(growth: Growth, points: tuple[Point, ...]) -> bool:
    size = len(points)
    sets = (one for one in growth.certificate.checked.sets if one.points[:size] == points)
    return any(not any(labelling[:size]) for one in sets for labelling in one.realised)


def growth_part(claimed: int, growth: Growth) -> Part:
    row, concepts = growth.rows[-1], growth.concept_class
    subject = f"The most labellings that {counted(row.m, 'point')} can get"

    def part(
        verdict: Verdict, evidence: Evidence | None, *hints: Hint, mistake: str | None = None
    ) -> Part:
        return Part(
            "growth",
            verdict,
            evidence,
            hints,
            mistake,
            growth.certificate if evidence else None,
            claimed,
            str(claimed),
        )

    if row.lower == claimed == row.upper:
        return part(Verdict.CORRECT, row.evidence, Hint(1, f"{subject} is {claimed}."))
    if row.lower <= claimed <= row.upper:
        return part(
            Verdict.UNDECIDED,
            None,
            Hint(1, "This value could not be settled."),
            Hint(2, f"It is from {row.lower} to {row.upper}."),
        )
    wrong = Hint(1, f"{subject} is not {claimed}.")
    if claimed < row.lower:
        points = growth.attaining(row.m)
        forgot = ""
        if claimed == row.lower - 1 and _has_all_negative(growth, points):
            forgot = " Did you count the labelling with no +?"
        text = f"The points {show_points(concepts, points)} get {row.lower}."
        hints = [
            Hint(2, f"It is larger.{forgot}"),
            Hint(3, text, {"points": json_points(concepts, points)}),
        ]
        return part(Verdict.INCORRECT, Evidence.CERTIFIED, wrong, *hints, mistake="too-low")
    mistake, why = "too-high", ""
    if claimed == 2**row.m:
        mistake, why = (
            "all-labellings",
            f" All {claimed} labellings would occur only on a shattered set.",
        )
    elif claimed == row.sauer:
        mistake, why = (
            "sauer-bound",
            " Sauer's lemma gives an upper bound, which this class does not attain.",
        )
    hints = [
        Hint(2, f"It is smaller.{why}"),
        Hint(3, f"No set of that size gets more than {row.upper}."),
    ]
    return part(Verdict.INCORRECT, row.evidence, wrong, *hints, mistake=mistake)
