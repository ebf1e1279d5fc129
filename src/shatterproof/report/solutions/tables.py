"""A few labellings, each with a concept: in a short table, and drawn."""

from collections.abc import Mapping, Sequence

from ...kernel.classes.concepts import Concept, ConceptClass, FormulaClass, Labelling, Point, Table
from ...kernel.classes.labellings import Labellings
from ...results.base import exact_concept, exact_point
from ..documents import notation
from ..documents.blocks import DocumentBlock, Grid, Picture, Prose, literal, prose, say
from . import pictures
from .arguments.conjunctions import as_conjunctions
from .arguments.wording import TYPESET
from .clearance import clearer
from .scene import Scene, drawable

_MAX_SHOWN = 32  # labellings; more would take over a page, and nobody would go through them
_MAX_COLUMNS = 12  # parameters
_MAX_CELLS = 16 * 14  # of a table, with the labels counted as two
LEGEND = "Filled points are $+$, hollow ones $-$, and the concept is shaded."


def is_drawn(concepts: ConceptClass, found: Labellings) -> bool:
    return drawable(concepts) and bool(found.points) and len(found.realised) <= _MAX_SHOWN


def clearer_concepts(concepts: ConceptClass, found: Labellings) -> dict[Labelling, Concept] | None:
    if not is_drawn(concepts, found):
        return None
    assert isinstance(concepts, FormulaClass)
    scene = Scene(concepts, found.points)
    return {key: clearer(scene, concept, key) for key, concept in found.realised.items()}


def named_points(concepts: ConceptClass, points: Sequence[Point]) -> Prose:
    parts: Prose = ()
    for at, point in enumerate(points, 1):
        parts += literal(", " if at < len(points) else " and ") if at > 1 else ()
        if isinstance(concepts, Table):
            parts += prose(f"$p_{{{at}}} =$ ") + literal(str(exact_point(concepts, point)[0]))
        else:
            shown = notation.point(point)
            parts += prose(
                f"$p_{{{at}}} = {shown.replace(', ', notation.COMMA) if len(point) > 8 else shown}$"
            )
    return parts


def by_size(realised: Mapping[Labelling, Concept]) -> dict[Labelling, Concept]:
    """By the number of points inside, as one would go through them by hand."""
    order = sorted(realised, key=lambda key: (sum(key), [-bit for bit in key]))
    return {key: realised[key] for key in order}


def every_picture(concepts: ConceptClass, found: Labellings) -> list[DocumentBlock]:
    if not is_drawn(concepts, found):
        return []
    assert isinstance(concepts, FormulaClass)
    figure = pictures.grid(Scene(concepts, found.points), by_size(found.realised))
    return [Picture(figure, f"A concept for each of {len(found.realised)} labellings")]


def one_by_one(concepts: ConceptClass, found: Labellings) -> list[DocumentBlock]:
    """Empty if there are too many labellings for that."""
    count = len(found.realised)
    table = [_table(concepts, by_size(found.realised))] if _is_listed(concepts, count) else []
    drawn = every_picture(concepts, found)
    which = f"each of the {count} labellings" if found.shattered else f"{count} labellings"
    said = f"Here is a concept for {which}. {LEGEND if drawn else ''}".strip()
    return [say(said), *table, *drawn] if table or drawn else []


def _is_listed(concepts: ConceptClass, count: int) -> bool:
    named = isinstance(concepts, Table) or as_conjunctions(concepts)
    columns = 1 if named or isinstance(concepts, Table) else len(concepts.parameter_names)
    fits = columns <= _MAX_COLUMNS and count * (columns + 2) <= _MAX_CELLS
    return fits and count <= (_MAX_SHOWN // 2 if drawable(concepts) else _MAX_SHOWN)


def _table(concepts: ConceptClass, realised: Mapping[Labelling, Concept]) -> Grid:
    words = as_conjunctions(concepts)

    def cells(concept: Concept) -> list[Prose]:
        if isinstance(concepts, Table):
            return [literal(str(exact_concept(concepts, concept)["row"]))]
        if words:
            return [prose(words.in_words(concept, TYPESET))]
        return [prose(f"${notation.tex(value)}$") for value in concept]

    columns = [literal("concept")]
    if isinstance(concepts, FormulaClass) and not words:
        columns = [prose(f"${notation.name(name)}$") for name in concepts.parameter_names]
    rows = [[prose(f"${notation.signs(key)}$"), *cells(one)] for key, one in realised.items()]
    header = [literal("labels"), *columns]
    if len(rows) >= 4 and len(columns) <= 5:  # two halves side by side
        half = (len(rows) + 1) // 2
        blank: list[Prose] = [()] * len(header)
        pairs = zip(rows[:half], [*rows[half:], blank], strict=False)
        return Grid([*header, (), *header], [[*left, (), *right] for left, right in pairs])
    return Grid(header, rows)
