"""Why no larger set is shattered: by the formula's shape, or else by the certificate's rule."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, product
from math import comb, prod

from ...kernel.classes.concepts import ConceptClass, FormulaClass, Labelling, Point, Table
from ...kernel.classes.dimension import parts_of, sauer
from ...kernel.classes.finite import all_labellings, all_points, count_concepts, count_points
from ...kernel.errors import Rejected
from ...kernel.terms import number
from ...results.base import counted, exact_point
from ...results.dimension import Dimension
from ...results.upper_proofs import ByChains, ByComposition, ByLifting, ByRefutation
from ..documents import notation
from ..documents.blocks import (
    Bullet,
    Display,
    DocumentBlock,
    Grid,
    Items,
    Paragraph,
    Prose,
    literal,
    prose,
    say,
)
from .arguments import dependence
from .arguments.choice import impossibility
from .arguments.wording import Impossibility, Size, sequence
from .deduction import of_sorted_points

_MAX_CASES = 4  # of a formula, in each of which a reader can see the combination
_MAX_SETS = 21  # that are gone through in a table
_MAX_LABELLINGS = 8  # that a deduction starts from


def sentence(clause: str) -> Paragraph:
    return Paragraph(literal(f"{clause[0].upper()}{clause[1:]}."))


def _plainly(gist: str) -> Impossibility:
    return Impossibility(gist, lambda _: [sentence(gist)])


def short_argument(result: Dimension) -> Impossibility | None:
    """One that takes no time to find, and has a gist."""
    assert result.upper is not None
    concepts, size, proof = result.concept_class, result.upper + 1, result._proof
    if (points := count_points(concepts)) is not None and points < size:
        return _plainly(f"the domain has only {counted(points, 'point')}")
    if found := impossibility(concepts, size):
        return found
    if (have := count_concepts(concepts)) is not None and have < 2**size:
        return _plainly(
            f"each of their {2**size} labellings would need a concept of its own, and the class "
            f"has {'only' if isinstance(concepts, Table) else 'at most'} {counted(have, 'concept')}"
        )
    if isinstance(proof, ByChains):
        chains, positives = len(proof.labellings) - 1, sum(proof.labellings[0])
        return _plainly(
            f"the concepts form {chains} chains, in each of which any two are nested. On {size} "
            f"points, a chain picks out at most one subset of size {positives}, and there are "
            f"{comb(size, positives)} such subsets"
        )
    if isinstance(proof, ByLifting) and isinstance(concepts, FormulaClass):
        return dependence.of_proof(concepts, proof) if len(proof.cases) <= _MAX_CASES else None
    return _plainly(result._above.sentence) if result._above else None


def upper_argument(result: Dimension) -> list[DocumentBlock]:
    """Empty if there is none that a reader could follow."""
    assert result.upper is not None
    concepts, size, proof = result.concept_class, result.upper + 1, result._proof
    if found := short_argument(result):
        return found.tell(Size.of(size))
    if 0 < comb(count_points(concepts) or 0, size) <= _MAX_SETS and count_concepts(concepts):
        with suppress(Rejected):
            return _set_by_set(concepts, size)
    if isinstance(concepts, FormulaClass) and isinstance(proof, ByComposition):
        return _composition(concepts, proof)
    if isinstance(concepts, FormulaClass) and isinstance(proof, ByRefutation):
        return _refutation(concepts, proof)
    return []


def _set_by_set(concepts: ConceptClass, size: int) -> list[DocumentBlock]:
    def shown(points: Sequence[Point]) -> Prose:
        if isinstance(concepts, Table):
            return literal(", ".join(str(exact_point(concepts, one)[0]) for one in points))
        return prose(f"${', '.join(map(notation.point, points))}$")

    if isinstance(concepts, Table):
        domain: list[Point] = [(number(at),) for at in range(len(concepts.points))]
    else:
        domain = all_points(concepts)
    rows = []
    for points in combinations(dict.fromkeys(domain), size):
        occur = all_labellings(concepts, points)
        missing = next(one for one in product((1, 0), repeat=size) if one not in occur)
        rows.append([shown(points), prose(f"${notation.signs(missing)}$")])
    start = f"Here is every set of {counted(size, 'point')}, with labels that no concept gives it."
    return [say(start), Grid([literal("points"), literal("missing")], rows)]


def _refutation(concepts: FormulaClass, proof: ByRefutation) -> list[DocumentBlock]:
    labellings = proof.labellings
    if not 0 < len(labellings) <= _MAX_LABELLINGS or not (
        items := of_sorted_points(concepts, proof)
    ):
        return []
    blocks: list[DocumentBlock] = [say(_setting(concepts, proof.size, labellings))]
    if labellings[1:]:
        listed = [rf"\text{{({at})}}\ {notation.signs(x)}" for at, x in enumerate(labellings, 1)]
        blocks.append(Display(r",\ \ \ \allowbreak\ ".join(listed)))
    return [*blocks, Items(items), say("This contradiction shows that they are not shattered.")]


def _setting(concepts: FormulaClass, size: int, labellings: Sequence[Labelling]) -> str:
    names = concepts.coordinate_names
    if size > 1 and len(names) == 1 and names[0].isalpha():
        start = f"Sort the points: ${sequence(Size.of(size), ' < ', notation.name(names[0]))}$."
    else:
        marks = [notation.name(f"{name}_i" if name.isalpha() else f"{name}@i") for name in names]
        order = f"Number the points from 1 to {size} in lexicographic order."
        start = f"{order if size > 1 else 'Take any point.'} Point $i$ is ${notation.row(marks)}$."
    if len(labellings) == 1:
        return f"{start} Suppose that a concept gives the labels ${notation.signs(labellings[0])}$."
    return (
        f"{start} Suppose that each of the following labellings has a concept. A raised number on "
        "a parameter says which of these concepts it belongs to."
    )


def _composition(concepts: FormulaClass, proof: ByComposition) -> list[DocumentBlock]:
    size, bounds = proof.size, {formula: part.bound for formula, part in proof.parts.items()}
    used = parts_of(concepts, concepts.formula, list(bounds))
    lines = [
        f"The sets where ${notation.tex(part)}$ have VC dimension at most {bound}, and give at "
        f"most {sauer(size, bound)} labellings."
        for part, bound in bounds.items()
        if part in used
    ]
    if switches := len(used - bounds.keys()):
        lines.append(
            f"The formula also has {counted(switches, 'condition')} on the parameters alone, each "
            "true or false."
        )
    total = prod(sauer(size, bounds[part]) if part in bounds else 2 for part in used)
    return [
        say(
            f"The labels that a concept gives to {size} points follow from those that the parts "
            "of its formula give. Sauer's lemma limits each part:"
        ),
        Items([Bullet(prose(line)) for line in lines]),
        say(f"Together they give at most {total} labellings, which is less than $2^{{{size}}}$."),
    ]
