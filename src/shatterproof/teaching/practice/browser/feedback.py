"""A verdict and its hints, for a page that gives them one at a time."""

from ....kernel.classes.concepts import ConceptClass, FormulaClass
from ....results.base import Json
from ....results.certificate import bit_string
from ....results.marking.feedback import Hint, Part, Sketch
from .board import board_of, placed


def feedback(part: Part, concepts: ConceptClass | None = None) -> Json:
    hints = [
        {"level": hint.level, "text": hint.text, "sketch": _sketch(hint, concepts)}
        for hint in part._hints
        if hint.text
    ]
    reading = part._reading
    return {"verdict": part.verdict, "evidence": part.evidence, "reading": reading, "hints": hints}


def _sketch(hint: Hint, concepts: ConceptClass | None) -> Json | None:
    """The first hint's picture would only repeat the student's own points."""
    sketch = hint.sketch
    if hint.level == 1 or not isinstance(sketch, Sketch) or not sketch.points:
        return None
    if not isinstance(concepts, FormulaClass) or board_of(concepts) is None:
        return None
    labels = None if sketch.labelling is None else bit_string(sketch.labelling)
    found = {"title": sketch.title, "points": placed(concepts, sketch.points), "labels": labels}
    if sketch.concept is None:
        return found
    from .regions import region_round

    return found | {"region": region_round(concepts, sketch.points, sketch.concept)}
