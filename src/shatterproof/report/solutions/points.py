"""Why some points are shattered, and why a labelling has no concept."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from ...kernel.classes.concepts import ConceptClass, FormulaClass, Labelling, Point, Table
from ...kernel.classes.labellings import Labellings
from ...kernel.errors import Rejected
from ..documents import notation
from ..documents.blocks import DocumentBlock, Items, Paragraph, Picture, literal, prose, say
from . import pictures
from .arguments.choice import construction, obstacle
from .arguments.wording import Construction, Size, Voice
from .clearance import clearer
from .deduction import at_points
from .scene import Scene, drawable
from .tables import LEGEND, every_picture, named_points, one_by_one

_ALL_DRAWN = 4  # points, up to which a rule is drawn for every labelling
_MAX_DRAWN = 16  # points
_MAX_COORDINATES = 150  # of all the points that are listed


def take(
    concepts: ConceptClass, points: Sequence[Point], start: str = "Take "
) -> list[DocumentBlock]:
    if sum(map(len, points)) > _MAX_COORDINATES:
        return []
    return [Paragraph((*prose(start), *named_points(concepts, points), *literal(".")))]


def joined(blocks: Sequence[DocumentBlock], then: Sequence[DocumentBlock]) -> list[DocumentBlock]:
    """With no break between the two, if a paragraph would follow a paragraph."""
    if blocks and then and isinstance(blocks[-1], Paragraph) and isinstance(then[0], Paragraph):
        return [
            *blocks[:-1],
            Paragraph((*blocks[-1].text, *literal(" "), *then[0].text)),
            *then[1:],
        ]
    return [*blocks, *then]


def illustration(concepts: ConceptClass, rule: Construction) -> list[DocumentBlock]:
    size = len(rule.points)
    if not isinstance(concepts, FormulaClass) or not drawable(concepts) or size > _MAX_DRAWN:
        return []
    wanted = list(product((0, 1), repeat=size)) if size <= _ALL_DRAWN else [rule.example or ()]
    realised = {labels: found for labels in wanted if (found := rule.concept(labels)) is not None}
    scene = Scene(concepts, rule.points)
    if not rule.free:  # then its boundaries may pass through the points
        realised = {labels: clearer(scene, one, labels) for labels, one in realised.items()}
    if size <= _ALL_DRAWN:
        drawn = every_picture(concepts, Labellings(tuple(rule.points), realised, ()))
        return [say(f"The pictures show all {len(wanted)} labellings. {LEGEND}"), *drawn]
    draw = pictures.unnumbered if rule.described and scene.width == 2 else pictures.single
    figure = draw(scene, *realised.popitem())
    return [say(f"The picture shows one labelling. {LEGEND}"), Picture(figure, "One labelling")]


def by_rule(concepts: ConceptClass, rule: Construction) -> list[DocumentBlock]:
    start = [] if rule.described else take(concepts, rule.points)
    return [*joined(start, rule.tell(Size.of(len(rule.points)))), *illustration(concepts, rule)]


def rule_for(concepts: ConceptClass, points: Sequence[Point], any_set: bool) -> Construction | None:
    """For these points or, with `any_set`, for whichever suit the argument best."""
    own = construction(concepts, len(points)) if any_set else None
    return own or construction(concepts, len(points), tuple(points))


def shattered(concepts: ConceptClass, found: Labellings, any_set: bool) -> list[DocumentBlock]:
    """Empty if there is neither a rule nor a short list."""
    if rule := rule_for(concepts, found.points, any_set):
        return by_rule(concepts, rule)
    listed = one_by_one(concepts, found)
    return listed and joined(take(concepts, found.points), listed)


def missed(
    concepts: ConceptClass, points: Sequence[Point], labelling: Labelling
) -> tuple[list[DocumentBlock], bool]:
    """With whether a reason is given."""
    blocks = take(
        concepts, points, f"No concept gives the labels ${notation.signs(labelling)}$ to "
    )
    voice = Voice([f"p_{{{at + 1}}}" for at in range(len(points))], typeset=True)
    reason: list[DocumentBlock] = []
    if isinstance(concepts, Table):
        reason = [say("No row of the table has these labels in their columns.")]
    elif said := obstacle(concepts, points, labelling, voice):
        reason = [say(said)]
    else:
        with suppress(Rejected):
            if items := at_points(concepts, points, labelling):
                reason = [say("Suppose that one did."), Items(items)]
    blocks = joined(blocks, reason)
    if isinstance(concepts, FormulaClass) and drawable(concepts) and len(points) <= _MAX_DRAWN:
        figure = pictures.single(Scene(concepts, points), labelling)
        described = f"The points, with the impossible labels {pictures.sign_text(labelling)}"
        blocks += [say("In the picture, filled points are $+$ and hollow ones $-$.")]
        blocks += [Picture(figure, described)]
    return blocks, bool(reason)
