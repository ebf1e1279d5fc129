"""Points as the page's board has them: exact text, and floats that only place them."""

from collections.abc import Iterable

from ....kernel.classes.concepts import ConceptClass, FormulaClass, Point, Range
from ....results.base import Json, json_points
from ....solving.constants import rounded
from ....solving.floats import to_float


def board_of(concepts: ConceptClass) -> Json | None:
    """None unless the domain is a part of the line or of the plane. `whole` is for each axis."""
    if not isinstance(concepts, FormulaClass) or len(concepts.coordinate_names) > 2:
        return None
    ranges = [one.domain for one in concepts.point if isinstance(one.domain, Range)]
    if len(ranges) < len(concepts.point):
        return None
    entire = all(one == Range() for one in ranges)
    return {"width": len(ranges), "whole": [one.whole for one in ranges], "entire": entire}


def placed(concepts: ConceptClass, points: Iterable[Point]) -> list[Json]:
    points = list(points)
    return [
        {"exact": exact, "at": [to_float(rounded(x).value) for x in point]}
        for point, exact in zip(points, json_points(concepts, points), strict=True)
    ]
