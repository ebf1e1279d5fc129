"""Gaussian elimination, in exact arithmetic."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

K = TypeVar("K")


def echelon(
    columns: Sequence[Mapping[K, Fraction | int]],
) -> tuple[list[list[Fraction]], tuple[int, ...]]:
    """The nonzero rows of the reduced row echelon form, and the pivots' places."""
    rows: dict[int, list[Fraction]] = {}
    for key in dict.fromkeys(key for column in columns for key in column):
        row = [Fraction(column.get(key, 0)) for column in columns]
        for at, earlier in rows.items():
            row = _cleared(row, at, earlier)
        if (pivot := next((at for at, x in enumerate(row) if x), None)) is not None:
            row = [x / row[pivot] for x in row]
            rows = {at: _cleared(earlier, pivot, row) for at, earlier in rows.items()}
            rows[pivot] = row
    return [rows[at] for at in sorted(rows)], tuple(sorted(rows))


def _cleared(row: list[Fraction], at: int, by: list[Fraction]) -> list[Fraction]:
    if not (times := row[at]):
        return row
    return [x - times * y if y else x for x, y in zip(row, by, strict=True)]
