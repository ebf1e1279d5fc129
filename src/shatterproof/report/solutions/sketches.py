"""The picture of a verdict: the student's points, and the objects that the feedback names."""

from ...kernel.classes.concepts import FormulaClass
from ...kernel.classes.labellings import Labellings
from ...kernel.classes.shattering import CheckedLabellings
from ...results.marking.feedback import Feedback, SidesSketch, Sketch
from ..drawing.marks import Drawing
from . import pictures
from .scene import Scene, drawable
from .tables import by_size, clearer_concepts

_GRID = 6  # points, up to which a shattered set is drawn once for each labelling


def _shattered(feedback: Feedback) -> Labellings | None:
    """The student's set with its concepts, if it is shattered and the hints allow them."""
    for part in feedback.parts:
        checked = part.certificate.checked if part.certificate else None
        if part.name == "shattered" and isinstance(checked, CheckedLabellings):
            found = checked.found
            return found if found.shattered and len(found.points) <= _GRID else None
    return None


def figure_of(feedback: Feedback) -> Drawing | None:
    """None if there is nothing to draw."""
    concepts, panels = feedback.about, []
    for part in feedback.parts:
        found = [hint.sketch for hint in part._hints if hint.sketch is not None]
        for sides in (one for one in found if isinstance(one, SidesSketch)):
            return pictures.both_sides(*sides)
        sketches = [one for one in found if isinstance(one, Sketch) and one.points]
        labelled = [one.points for one in sketches if one.labelling is not None]
        panels += [
            one for one in sketches if one.labelling is not None or one.points not in labelled
        ]
    if not (panels and isinstance(concepts, FormulaClass) and drawable(concepts)):
        return None
    if len(panels) == 1 and panels[0].labelling is None and (found_all := _shattered(feedback)):
        realised = clearer_concepts(concepts, found_all) or found_all.realised
        return pictures.grid(Scene(concepts, found_all.points), by_size(realised))
    return pictures.side_by_side(
        [
            (one.title, Scene(concepts, one.points), one.labelling, one.concept, one.names)
            for one in panels
        ]
    )
