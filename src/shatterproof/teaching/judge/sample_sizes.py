"""The verdict on a number of examples, against the least from which on a bound holds."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...analysis.problems import sides
from ...kernel.errors import Rejected
from ...kernel.reasoning.theorems import true_at
from ...kernel.terms import Term, number
from ...results.errors import InputError
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, Verdict
from ...results.samples import Threshold


@dataclass(frozen=True)
class Tolerance:
    """To either side of the least size."""

    amount: Fraction = Fraction()
    relative: bool = False

    def allows(self, claimed: Fraction, least: int) -> bool:
        return abs(claimed - least) <= self.amount * (least if self.relative else 1)

    def __str__(self) -> str:
        return f"{float(self.amount * 100):g}%" if self.relative else str(self.amount)


def read_tolerance(text: str) -> Tolerance:
    if found := re.fullmatch(r"±? *([0-9]{1,2}([.,][0-9]{1,9})?) *%", text.strip()):
        return Tolerance(Fraction(found[1].replace(",", ".")) / 100, relative=True)
    if found := re.fullmatch(r"±? *([0-9]{1,18})|", text.strip()):
        return Tolerance(Fraction(found[1] or 0))
    problem = "a tolerance is a whole number of examples, or a share under 100%"
    raise InputError(problem, text, (0, len(text)), 'write 5, or "2%"')


def show_size(size: Fraction) -> str:
    return (
        str(size) if size.denominator == 1 else f"{Decimal(size.numerator) / size.denominator:.12g}"
    )


def holds_at(bound: Term, size: int) -> bool | None:
    with suppress(Rejected):
        return true_at(bound, dict.fromkeys(bound.variables, number(size)))
    return None


def state_at(bound: Term, size: int) -> str:
    """Whether the bound holds there, in a sentence; or nothing, if that is not known."""
    (name,), true = bound.variables, holds_at(bound, size)
    if true is None:
        return ""
    both = sides(bound, {name: number(size)})
    return f"At {name} = {size:,} the bound {'holds' if true else 'fails'}: {both}."


def sample_size_part(claimed: Fraction, bound: Term, found: Threshold, slack: Tolerance) -> Part:
    least, whole, shown = found.m, math.ceil(claimed), show_size(claimed)

    def part(verdict: Verdict, *hints: Hint, mistake: str | None = None) -> Part:
        undecided = verdict == Verdict.UNDECIDED
        evidence = None if undecided else found.evidence or Evidence.SOLVER
        certificate = None if undecided else found.certificate
        read_as = whole if whole == claimed else shown
        return Part("sample-size", verdict, evidence, hints, mistake, certificate, read_as, shown)

    wrong = Hint(1, f"The least size is not {shown}.")
    if found.status == "never":
        return part(Verdict.INCORRECT, wrong, Hint(3, "No size is large enough."))
    answer = [Hint(3, f"It is {least:,}.", {"m": least})] if least is not None else []
    if least is not None and slack.allows(claimed, least):
        near = f", and {shown} is within {slack} of that" if claimed != least else ""
        return part(Verdict.CORRECT, Hint(1, f"The least size is {least:,}{near}."))
    if whole == least:
        return part(Verdict.UNDECIDED, Hint(1, "A sample size is a whole number."), *answer)
    if least is not None:
        low, high = claimed < least, claimed > least
    elif not slack.amount:  # two values can rule a number out
        low, high = holds_at(bound, whole) is False, bool(whole and holds_at(bound, whole - 1))
    else:
        low = high = False
    if low:
        why = state_at(bound, whole if holds_at(bound, whole) is False else (least or 1) - 1)
        why += " Round up, not down." * (whole + 1 == least)
        return part(
            Verdict.INCORRECT, wrong, Hint(2, f"It is larger. {why}"), *answer, mistake="too-low"
        )
    if high:
        why = "That many are enough, but so are fewer." if answer else state_at(bound, whole - 1)
        return part(Verdict.INCORRECT, wrong, Hint(2, why), *answer, mistake="too-high")
    return part(Verdict.UNDECIDED, Hint(1, "The least size could not be settled."))
