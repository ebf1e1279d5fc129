import random

import pytest
import sympy

from shatterproof.solving.elimination import echelon


@pytest.mark.parametrize("seed", range(20))
def test_the_rows_and_pivots_are_sympys(seed):
    rng = random.Random(seed)
    height, width = rng.randint(1, 5), rng.randint(1, 5)
    matrix = [rng.choices([0, 0, 0, 1, -2, 3], k=width) for _ in range(height)]
    matrix.append([x - y for x, y in zip(matrix[0], matrix[-1], strict=True)])
    reduced, pivots = sympy.Matrix(matrix).rref()
    columns = [dict(enumerate(column)) for column in zip(*matrix, strict=True)]
    assert echelon(columns) == (reduced.tolist()[: len(pivots)], pivots)
