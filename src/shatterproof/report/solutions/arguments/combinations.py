"""Weights with which some vectors add up to another, in exact arithmetic."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from ....kernel.terms import Number
from ....solving.elimination import echelon

K = TypeVar("K")


def combinations_for(
    columns: Sequence[Mapping[K, Number]], targets: Sequence[Mapping[K, Number]]
) -> list[list[Fraction]] | None:
    """For each target, the weights of the columns. None if some target has none."""
    rows, pivots = echelon([*columns, *targets])
    if pivots and pivots[-1] >= len(columns):
        return None
    by_column = dict(zip(pivots, rows, strict=True))
    return [
        [by_column[at][place] if at in by_column else Fraction(0) for at in range(len(columns))]
        for place in range(len(columns), len(columns) + len(targets))
    ]


def nonnegative_combination(
    columns: Sequence[Mapping[K, Number]], target: Mapping[K, Number]
) -> list[Fraction] | None:
    """Weights of at least 0 on independent columns, by the simplex method with Bland's rule."""
    keys = dict.fromkeys(key for column in (*columns, target) for key in column)
    rows = [[Fraction(column.get(key, 0)) for column in (*columns, target)] for key in keys]
    rows = [row if row[-1] >= 0 else [-x for x in row] for row in rows]
    basis = [len(columns) + at for at in range(len(rows))]  # at first, an error for each equation
    rows.append([sum((row[at] for row in rows), Fraction(0)) for at in range(len(columns) + 1)])
    while rows[-1][-1]:
        column = next((at for at in range(len(columns)) if rows[-1][at] > 0), None)
        if column is None:
            return None
        limiting = (at for at in range(len(basis)) if rows[at][column] > 0)
        leaving = min(limiting, key=lambda at: (rows[at][-1] / rows[at][column], basis[at]))
        lead = [x / rows[leaving][column] for x in rows[leaving]]
        rows = [[x - row[column] * y for x, y in zip(row, lead, strict=True)] for row in rows]
        rows[leaving], basis[leaving] = lead, column
    weights = {column: row[-1] for column, row in zip(basis, rows, strict=False)}
    return [weights.get(at, Fraction(0)) for at in range(len(columns))]
