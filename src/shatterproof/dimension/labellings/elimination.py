"""Systems of a few linear inequalities, by Fourier and Motzkin's elimination, in integers."""

import math
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

from ...kernel.terms import Number

_End: TypeAlias = tuple[Number, bool]  # of an interval, and whether it is left out


class Exhausted(Exception):
    """Elimination can square the number of inequalities at each unknown, and here it does."""


class Inequality(NamedTuple):
    """row[0] + row[1]*u1 + row[2]*u2 + ... is positive, or with `strict` False not negative."""

    row: tuple[int, ...]
    strict: bool

    def holds(self, values: list[int]) -> bool:
        """The values are 1, u1, u2, ... times any positive number."""
        return bool(sum(map(mul, self.row, values)) >= self.strict)


class System:
    """Inequalities come and go. Each is combined at once with those that oppose it."""

    def __init__(self, unknowns: int, work: int) -> None:
        self._work = work  # inequalities that may still be added or derived
        # For each unknown, those in which it is the last: the upper bounds, and the lower.
        self._bounds = [(list[Inequality](), list[Inequality]()) for _ in range(unknowns + 1)]
        self._trail: list[list[Inequality]] = []

    def __len__(self) -> int:
        return len(self._trail)

    def undo(self, length: int) -> None:
        while len(self._trail) > length:
            self._trail.pop().pop()

    def add(self, new: Inequality) -> bool:
        """Whether there is still a solution. If not, `undo` must come next."""
        self._work -= 1
        if self._work < 0:
            raise Exhausted
        row, last = new.row, len(new.row) - 1
        while last and not row[last]:
            last -= 1
        if not last:
            return row[0] >= new.strict
        same, opposite = self._bounds[last][row[last] > 0], self._bounds[last][row[last] < 0]
        same.append(new)
        self._trail.append(same)
        for other, strict in opposite:
            p, q = abs(other[last]), abs(row[last])
            combined = tuple([p * row[at] + q * other[at] for at in range(last)])
            if not self.add(Inequality(combined, new.strict or strict)):
                return False
        return True

    def solution(self) -> list[Number]:
        """Each unknown in turn gets a simple value among those that the earlier ones leave it."""
        values: list[Number] = []
        scaled = [1]  # 1 and the values, times their common denominator
        for at, sides in enumerate(self._bounds[1:], 1):
            above, below = (
                [
                    (_quotient(-sum(map(mul, row, scaled)), row[at] * scaled[0]), strict)
                    for row, strict in side
                ]
                for side in sides
            )
            high = min(above, key=lambda end: (end[0], not end[1]), default=None)
            values.append(value := _simple(max(below, default=None), high))
            scaled = [x * value.denominator for x in scaled] + [value.numerator * scaled[0]]
        return values


def whole(values: list[Number]) -> list[int]:
    """The least positive multiple in which there is no fraction."""
    common = math.lcm(*[x.denominator for x in values])
    return [x.numerator * (common // x.denominator) for x in values]


def _quotient(numerator: int, denominator: int) -> Number:
    quotient, rest = divmod(numerator, denominator)
    return Fraction(numerator, denominator) if rest else quotient


def _simple(low: _End | None, high: _End | None) -> Number:
    """The integer nearest to 0 if there is one, else a half, a quarter, and so on."""
    if low and high and low[0] == high[0]:
        return low[0]
    scale = 1
    while True:
        first = _least(low[0].numerator * scale, low[0].denominator, low[1]) if low else None
        last = -_least(-high[0].numerator * scale, high[0].denominator, high[1]) if high else None
        if first is None or last is None or first <= last:
            nearest = max(0, first or 0)
            return _quotient(nearest if last is None else min(nearest, last), scale)
        scale *= 2 if scale < 64 else scale


def _least(numerator: int, denominator: int, strict: bool) -> int:
    return numerator // denominator + 1 if strict else -(-numerator // denominator)
