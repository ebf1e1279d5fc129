"""The outline of the set where a sampled function is positive, by marching squares."""

import numpy as np

from ...solving.floats import Array
from .marks import Place

_Node = tuple[int, int]  # a row and a column
_STRAIGHT = 1e-3  # twice the area of a corner that is not worth drawing, in square points


def loops(xs: Array, ys: Array, values: Array) -> list[list[Place]]:
    """Each has the set on its left, so holes wind the other way. The frame closes what it cuts."""
    padded = np.pad(values, 1, constant_values=-1)
    columns, rows = (np.pad(axis, 1, mode="edge").tolist() for axis in (xs, ys))
    inside, value = padded > 0, padded.item
    corners = inside[:-1, :-1].astype(int) + inside[1:, :-1] + inside[:-1, 1:] + inside[1:, 1:]
    # A crossing is an edge of the grid: its end in the set, then its end outside.
    following: dict[tuple[_Node, _Node], tuple[_Node, _Node]] = {}
    for i, j in np.argwhere(corners % 4).tolist():
        cell = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)]
        held = [value(node) > 0 for node in cell]
        for at in range(4):
            if held[at - 1] and not held[at]:
                back = next(k for k in range(at, at + 4) if held[k % 4])
                following[cell[at - 1], cell[at]] = cell[back % 4], cell[(back - 1) % 4]

    def place(start: _Node, end: _Node) -> Place:
        share = value(start) / (value(start) - value(end))
        x, y, u, v = columns[start[1]], rows[start[0]], columns[end[1]], rows[end[0]]
        return x + share * (u - x), y + share * (v - y)

    found = []
    while following:
        crossing, loop = next(iter(following)), []
        while crossing in following:
            loop.append(place(*crossing))
            crossing = following.pop(crossing)
        found.append(_thinned(loop))
    return found


def _thinned(loop: list[Place]) -> list[Place]:
    distinct = [one for at, one in enumerate(loop) if one != loop[at - 1]] or loop[:1]
    kept = distinct[:1]
    for (x, y), (u, v) in zip(distinct[1:], [*distinct[2:], distinct[0]], strict=False):
        a, b = kept[-1]
        if abs((x - a) * (v - b) - (y - b) * (u - a)) > _STRAIGHT:
            kept.append((x, y))
    return kept


def off_the_frame(loop: list[Place], xs: Array, ys: Array) -> list[list[Place]]:
    """The stretches of a loop that do not run along the frame."""
    stretches, edges = [loop[:1]], [(float(one[0]), float(one[-1])) for one in (xs, ys)]
    for start, end in zip(loop, [*loop[1:], loop[0]], strict=True):
        if any(start[k] == end[k] and end[k] in edges[k] for k in (0, 1)):
            stretches.append([])
        stretches[-1].append(end)
    return [one for one in stretches if one[1:]]
