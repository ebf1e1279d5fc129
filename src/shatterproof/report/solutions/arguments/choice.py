"""The list of arguments, and the first whose premises hold."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

from ....kernel.classes.concepts import Concept, ConceptClass, Labelling, Point
from ....kernel.errors import Rejected
from ....kernel.terms import variable
from ...documents.blocks import DocumentBlock, say
from . import boxes, conjunctions, convex, dependence, line, linear, parities
from .forms import Form, cases, forms
from .wording import TYPESET, Construction, Impossibility, Size, Voice, alternating, listed

_CONSTRUCTIONS = (
    line.runs,
    conjunctions.own_literals,
    parities.own_bits,
    boxes.own_sides,
    convex.chords,
    linear.balls,
    linear.any_values,
)
_IMPOSSIBILITIES: Sequence[Callable[[Form, int], Impossibility | None]] = (
    conjunctions.few_literals,
    parities.few_choices,
    line.few_points,
    line.few_runs,
    boxes.extreme_points,
    line.few_changes,
    boxes.equal_sides,
    convex.radon,
    convex.few_corners,
    linear.few_roots,
    dependence.few_functions,
)
_OBSTACLES: Sequence[Callable[[Form, Sequence[Point], Labelling, Voice], str | None]] = (
    conjunctions.obstacle,
    parities.obstacle,
    line.obstacle,
    line.too_many_changes,
    boxes.obstacle,
    linear.too_many_roots,
    convex.in_a_hull,
    convex.hulls_meet,
    convex.too_many_arcs,
    dependence.obstacle,
    dependence.vanishing,
)
_ALL_TRIED = 9  # points, up to which a rule is tried on every labelling if conditions may forbid it
_MAX_COORDINATES = 400  # of the points, up to which a labelling is explained


def _oriented(form: Form, labels: Labelling) -> Labelling:
    return tuple(bit ^ form.flipped for bit in labels)


def _works(form: Form, found: Construction) -> bool:
    size, concepts = len(found.points), form.concepts
    if not (found.free or size <= _ALL_TRIED) or not all(map(concepts.contains, found.points)):
        return False
    tried = [(0,) * size, (1,) * size, alternating(size, 0), alternating(size)]
    for labels in tried if found.free else [*tried, *product((0, 1), repeat=size)]:
        concept = found.concept(labels)
        if concept is None or concepts.labelling(concept, found.points) != _oriented(form, labels):
            return False
    return True


def _case(form: Form, voice: Voice) -> str:
    return listed(
        [voice.math(f"{voice.raw(variable(x))} = {voice.raw(v)}") for x, v in form.fixed.items()]
    )


def _for_the_class(form: Form, found: Construction) -> Construction:
    """With labels as the class gives them."""

    def concept(labels: Labelling) -> Concept | None:
        return found.concept(_oriented(form, labels))

    def tell(size: Size) -> list[DocumentBlock]:
        if not form.fixed or found.signed:
            return found.tell(size)
        return [say(f"The concepts with {_case(form, TYPESET)} suffice."), *found.tell(size)]

    example = _oriented(form, found.example or alternating(len(found.points)))
    return found._replace(concept=concept, tell=tell, example=example)


def _all_forms(concepts: ConceptClass) -> Iterator[Form]:
    yield from forms(concepts)
    yield from (pair[flipped] for flipped in (0, 1) for pair in cases(concepts))


@lru_cache(maxsize=32)
def construction(
    concepts: ConceptClass, size: int, points: tuple[Point, ...] | None = None
) -> Construction | None:
    """Why these points are shattered or, without them, some that suit the argument."""
    for make, form in product(_CONSTRUCTIONS, _all_forms(concepts)) if size > 1 else ():
        with suppress(Rejected):
            for found in make(form, size, points):
                with suppress(Rejected):
                    if _works(form, found):
                        return _for_the_class(form, found)
    return None


@lru_cache(maxsize=32)
def impossibility(concepts: ConceptClass, size: int) -> Impossibility | None:
    """Why no set of this size is shattered."""
    for argue, form in product(_IMPOSSIBILITIES, forms(concepts)):
        with suppress(Rejected):
            if found := argue(form, size):
                return found
    return None


def _obstacle(
    pair: Sequence[Form], points: Sequence[Point], labels: Labelling, voice: Voice
) -> str | None:
    for argue, form in product(_OBSTACLES, pair):
        with suppress(Rejected):
            if found := argue(form, points, _oriented(form, labels), voice):
                return found
    return None


def obstacle(
    concepts: ConceptClass, points: Sequence[Point], labels: Labelling, voice: Voice
) -> str | None:
    """Why no concept gives the points these labels. It needs no search."""
    if sum(map(len, points)) > _MAX_COORDINATES:
        return None
    if found := _obstacle(forms(concepts), points, labels, voice):
        return found
    each = {
        _case(pair[0], voice): _obstacle(pair, points, labels, voice) for pair in cases(concepts)
    }
    if not each or not all(each.values()):
        return None
    if len(set(each.values())) == 1:
        return each.popitem()[1]
    return " ".join(f"Suppose that {case}. {reason}" for case, reason in each.items())
