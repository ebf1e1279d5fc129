"""A concept as a grid of depths, whose outline the page draws. No verdict rests on it."""

import base64
from collections.abc import Sequence

import numpy as np

from ....kernel.classes.concepts import Concept, FormulaClass, Labelling, Point
from ....report.solutions.clearance import clearer
from ....report.solutions.scene import Scene, is_continuous
from ....results.base import Json

_DEEP = 1e9  # so that a depth fits 32 bits


def well_drawn(
    concepts: FormulaClass, points: Sequence[Point], concept: Concept, labelling: Labelling
) -> Concept:
    """A solver's concept passes through the points. This one keeps clear of them if it can."""
    return clearer(Scene(concepts, points), concept, labelling)


def region(
    concepts: FormulaClass, concept: Concept, window: Sequence[Sequence[float]], samples: int
) -> Json:
    """`window` has the two ends of each axis. A depth is positive inside the concept."""
    count = samples if len(window) == 2 else 6 * samples
    axes = [np.linspace(low, high, count) for low, high in window]
    # A point with whole coordinates colours the cell round it.
    axes = [
        x if is_continuous(one) else x.round() for one, x in zip(concepts.point, axes, strict=True)
    ]
    scene = Scene(concepts, ())
    scene.radius = (window[0][1] - window[0][0]) / 2
    depths = scene.depth(concept, np.meshgrid(*axes)).clip(-_DEEP, _DEEP).astype("<f4")
    return {
        "window": window,
        "columns": count,
        "depths": base64.b64encode(depths.tobytes()).decode(),
    }


def region_round(concepts: FormulaClass, points: Sequence[Point], concept: Concept) -> Json:
    scene = Scene(concepts, points)
    window = [[float(x - scene.radius), float(x + scene.radius)] for x in scene.centre]
    return region(concepts, concept, window, 120)
