"""The worked solution of "what is the VC dimension?", with its answer and its evidence."""

from dataclasses import replace

from ... import kernel
from ...kernel.classes.shattering import CheckedDimension
from ...results.by_theorem import Idea
from ...results.certificate import Certificate, bit_string, tree
from ...results.dimension import Dimension
from ...results.family import FamilyDimension
from ..documents.blocks import Document, DocumentBlock, Grid, Paragraph, code, literal, strong
from .explanations import of_dimension, of_family
from .points import rule_for
from .statement import definition
from .tables import clearer_concepts as clearer_concepts
from .tables import named_points as named_points

_TITLE = "VC dimension: a worked solution"


def presentable(result: Dimension) -> Dimension:
    """The same result with concepts that draw well. The kernel checks the certificate again."""
    found, concepts = result._shown.shattered, result.concept_class
    if found is None or result._argument or rule_for(concepts, found.points, any_set=True):
        return result
    if not (tidy := clearer_concepts(concepts, found)):
        return result
    realised = {bit_string(key): list(map(tree, concept)) for key, concept in tidy.items()}
    proof = result.certificate.data["proof"]
    proof = proof | {"shattered": proof["shattered"] | {"realised": realised}}
    data = result.certificate.data | {"proof": proof}
    checked = kernel.check(data)
    assert isinstance(checked, CheckedDimension)
    return replace(result, certificate=replace(result.certificate, data=data, checked=checked))


def report(result: Dimension) -> Document:
    blocks = [*definition(result.concept_class), answer(result), *of_dimension(result).blocks]
    if result.solver_upper is not None:
        blocks.append(_aside(f"The certificate does not cover the upper bound: {result._reason}."))
    elif result._proof and not result._above:
        blocks.append(_aside(f"The upper bound is certified as follows: {result._reason}."))
    blocks += [_theorem(one) for one in (result._below, result._above) if one]
    return Document(_TITLE, blocks=[*blocks, evidence(result.certificate)])


def family_report(result: FamilyDimension) -> Document:
    blocks: list[DocumentBlock] = [
        Paragraph((*literal("The family is "), *code(result.family), *literal("."))),
        Paragraph(strong(f"{result._headline()}.")),
    ]
    if result.values:
        rows = [[literal(str(one.size)), literal(str(one))] for one in result.values]
        blocks.append(Grid([literal(result.size), literal("VC dimension")], rows))
    blocks += of_family(result).blocks
    blocks += [_theorem(one) for one in (result._below, result._above) if one]
    blocks += [evidence(result.certificate)] if result.certificate else []
    return Document(_TITLE, blocks=blocks)


def _aside(text: str) -> Paragraph:
    return Paragraph(literal(text), aside=True)


def _theorem(idea: Idea) -> Paragraph:
    said = f"The certificate uses this theorem. {idea.theorem} In the logic it reads: "
    return Paragraph((*literal(said), *code(idea.statement)), aside=True)


def evidence(certificate: Certificate[kernel.Checked], name: str = "") -> Paragraph:
    start = (
        (*literal("The certificate "), *code(name), *literal(" proves: "))
        if name
        else literal("The kernel has checked: ")
    )
    statement = certificate.statement
    return Paragraph(
        (
            *start,
            *code(
                statement if len(statement) < 600 else statement[:300] + " ... " + statement[-200:]
            ),
        ),
        aside=True,
    )


def answer(result: Dimension) -> Paragraph:
    if result.status == "infinite":
        return Paragraph(strong("The VC dimension is infinite."))
    if result.status == "exact":
        return Paragraph(strong(f"The VC dimension is {result.lower}."))
    above = "no upper bound is known" if result.upper is None else f"at most {result.upper}"
    return Paragraph(
        strong(f"The VC dimension is undecided: it is at least {result.lower}, and {above}.")
    )
