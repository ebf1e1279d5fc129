"""A number of examples as typed: `840`, `m ≥ 840`, `about 453,000` or `4.5 × 10^5`."""

import math
import re
from fractions import Fraction

from ...kernel.arithmetic.enclosures import Enclosure
from ...kernel.arithmetic.evaluation import evaluate
from ...results.errors import InputError
from ..formulas.syntax import reading
from .grammar import NotNumeric, parse, plain
from .numerals import Numbers, items_of

_ROUGHLY = r"≈|~|\\approx|\\sim|about|approx\w*\.?|roughly|around"
_LEAD = re.compile(
    r"(?i)\s*(?:(?:the |we |you |i )?(?:answer|need|sample size|size)(?: is|:)?\s*)?(?:[mn]\s*)?"
    rf"(?:(?P<strict>>(?!=)|\\gt\b|more than)|>=|≥|⩾|\\geq?(?:slant)?|at least|=|{_ROUGHLY})?"
)
_UNIT = re.compile(
    r"(?i)\s*(training |data )?(examples?|samples?|points?|draws?)?( or more)?"
    r"( are needed| suffice| ?\(?rounded up\)?)?\s*\Z"
)
_STEP = rf"-+>|=>|→|,? (?:so|hence|thus|therefore)\b(?: [mnN] *=)?|=|{_ROUGHLY}"
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'_\s]+)\d{3}(\1\d{3})*")


def sample_size_readings(text: str) -> list[Fraction]:
    """The most literal first. Of a chain of equalities, the end is the answer."""
    with reading(text):
        cleaned = plain(text.replace("{,}", ","))
        lead = _LEAD.match(cleaned)
        assert lead is not None
        chain = _UNIT.sub("", cleaned[lead.end() :], count=1)
        if re.search(r"[<>!]=|[<≤≥≠]|(?<![-=])>|\\[lgn]eq?\b", chain):
            raise InputError("this is not one definite size", "", (0, len(text)), "give one number")
        *working, last = (step.strip() for step in re.split(_STEP, chain))
        try:
            values = _values(last)
        except InputError as error:
            advice = "give one number" if isinstance(error, NotNumeric) else error.advice
            raise InputError(error.problem, "", (0, len(text)), advice) from None
        # A whole number before a rounding may be the answer too. By m > 840, many mean 840.
        whole = [one for one in working if one.isdigit() or _GROUPED.fullmatch(one)]
        values += [_values(one)[0] for one in whole if "." not in one]
        after = [Fraction(math.floor(one) + 1) for one in values] if lead["strict"] else []
        return list(dict.fromkeys(after + values))


def _values(text: str) -> list[Fraction]:
    if grouped := _GROUPED.fullmatch(text):
        decimal = [Fraction(text)] if grouped[1] == "." and not grouped[2] else []
        return [Fraction(re.sub(r"\D", "", text)), *decimal]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+\.\d+", text):
        text = text.replace(",", "")
    text = re.sub(r"(?<=\d) ?k\Z", "*1000", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d) *x *(?=10)", "*", text), count=1)
    items = items_of(tree := parse(text))
    if len(items) != 1:
        raise tree.error("one number is expected")
    value = evaluate(Numbers(differences=True).value(items[0].node))
    return [Fraction(value.low if isinstance(value, Enclosure) else value)]
