"""The solution of a question: its answer, then the instructor's argument or ours."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from ...analysis.problems import sides
from ...kernel import Checked
from ...kernel.arithmetic.enclosures import enclose
from ...kernel.arithmetic.evaluation import evaluate
from ...kernel.classes.concepts import FormulaClass
from ...kernel.classes.labellings import Labellings
from ...kernel.classes.shattering import CheckedLabellings
from ...kernel.reasoning.theorems import Counterexample
from ...kernel.terms import COMPARISONS, number
from ...report.documents import markdown, notation
from ...report.documents.blocks import (
    Display,
    Document,
    DocumentBlock,
    Grid,
    Paragraph,
    Picture,
    Prose,
    code,
    literal,
    prose,
    say,
    strong,
)
from ...report.solutions import dimension as worked
from ...report.solutions import explanations
from ...report.solutions.explanations import Explanation
from ...report.solutions.pictures import both_sides
from ...results.base import counted
from ...results.certificate import Certificate, bit_string, certify
from ...results.evidence import Evidence
from ...results.proofs import show_values
from ...samples.isolation import isolated
from ..judge.inequalities import Inequality
from ..judge.sample_sizes import holds_at
from . import pages
from .keys import Key
from .keys.classes import ClassKey, DimensionKey, GrowthKey
from .keys.formulas import FamilyKey, GrowthFormulaKey
from .keys.points import GivenPointsKey, ShatteredKey, UnshatteredKey
from .keys.statements import SampleSizeKey, TruthKey, ValuesKey
from .sheet import Ask

_ONE_OF = "One of the correct answers:"


class Solution(NamedTuple):
    answer: Prose
    argument: list[DocumentBlock]
    gaps: tuple[str, ...]  # what the argument lacks
    certificates: Mapping[str, Certificate[Checked]]  # by what tells their files apart
    evidence: Evidence


class _Found(NamedTuple):
    answer: Prose
    explain: Callable[[], Explanation]  # which takes time, and may not be needed
    certificate: Certificate[Checked] | None
    evidence: Evidence = Evidence.CERTIFIED


def _unexplained(what: str) -> Callable[[], Explanation]:
    return lambda: Explanation([], (what,))


def solution(key: Key, told_under: str | None = None) -> Solution:
    """Of a key that has no `problem`. `told_under` is an earlier question on its `topic`."""
    question, found = key.question, _found(key)
    certificates = {"": found.certificate} if found.certificate else {}
    if isinstance(key, FamilyKey) and not certificates:
        members = enumerate(key.members, 1)
        certificates = {f".size-{size}": one.certificate for size, one in members}
    told = Solution(found.answer, [], (), certificates, found.evidence)
    if told_under:
        return told._replace(answer=(*found.answer, *literal(f" See {told_under}.")))
    if question.solution.strip():
        own = pages.paragraphs(question.solution, question.mathematics, key.variant)
        return told._replace(argument=own)
    blocks, gaps = found.explain()
    if not question.show_class and _shows_parameters(key, blocks):
        drawn = any(isinstance(one, Picture) for one in blocks)
        blocks = [one for one in blocks if not (drawn and isinstance(one, Grid))]
        if _shows_parameters(key, blocks):
            blocks, gaps = [], ("the answer without the formula that is hidden",)
    return told._replace(argument=blocks, gaps=gaps)


def topic(key: Key) -> object:
    """The dimension and a largest shattered set have one argument, which is told once."""
    question = key.question
    own = question.size or question.solution.strip() or key.relied_on or not question.show_class
    return key.subject.concepts if isinstance(key, DimensionKey | ShatteredKey) and not own else key


def _shows_parameters(key: Key, blocks: list[DocumentBlock]) -> bool:
    if isinstance(key, FamilyKey):
        concepts = key.family.member(1)
    elif isinstance(key, ClassKey) and isinstance(key.subject.concepts, FormulaClass):
        concepts = key.subject.concepts
    else:
        return False
    text = markdown.write(Document("", blocks=blocks), lambda _: "")
    formulas = " ".join(re.sub(r"(?<!\\)\$+", "$", text).split("$")[1::2])
    letters = re.findall(r"\\?[A-Za-z]+", re.sub(r"\\(text|mathrm)\{[^{}]*\}", " ", formulas))
    stems = {notation.name(re.split(r"[_\d]", one)[0]).strip() for one in concepts.parameter_names}
    return not stems.isdisjoint(letters)


def _found(key: Key) -> _Found:
    match key:
        case FamilyKey() | GrowthFormulaKey():
            return _formula(key)
        case DimensionKey() | ShatteredKey() if not key.question.size:
            return _dimension(key)
        case ShatteredKey():
            return _shattered(key)
        case UnshatteredKey():
            assert key.example is not None
            return _labellings(key, strong(_ONE_OF), key.example.result.certificate)
        case GivenPointsKey():
            return _given_points(key)
        case GrowthKey():
            return _growth(key)
        case ValuesKey():
            return _statement(key)
        case SampleSizeKey():
            return _sample_size(key)
    return _Found((), _unexplained("the answer"), None)


def _dimension(key: DimensionKey | ShatteredKey) -> _Found:
    if key.relied_on:
        answer = strong(f"The VC dimension is {key.reading(key.answer)}.")
        return _Found(answer, _unexplained("the dimension"), key.dimension.certificate)
    found = key.dimension
    answer = worked.answer(found).text
    if isinstance(key, ShatteredKey):
        answer = strong(f"Any shattered set of {counted(found.lower, 'point')} is correct.")
        if key.offered:
            own = key.offered.result.certificate.checked.found.points
            points = worked.named_points(key.subject.concepts, own)
            answer += (*literal(" For example, "), *points, *literal("."))
    return _Found(
        answer,
        lambda: explanations.of_dimension(worked.presentable(found)),
        found.certificate,
        found.evidence,
    )


def _formula(key: FamilyKey | GrowthFormulaKey) -> _Found:
    size = key.size
    if key.relied_on:
        formula = key.relied_on[0].formula
    else:
        assert isinstance(key, FamilyKey)
        formula = key.by_theorem
    value = strong("infinite") if formula is None else prose(f"${notation.tex(formula)}$")
    quantity = "VC dimension" if isinstance(key, FamilyKey) else "growth function"
    every = prose(rf" for every ${notation.name(size)} \ge 1$.")
    answer = (*strong(f"The {quantity} is"), *literal(" "), *value, *every)
    if isinstance(key, FamilyKey):
        family = key.found
        return _Found(answer, lambda: explanations.of_family(family), family.certificate)
    growth = key.growth
    return _Found(
        answer, lambda: explanations.of_growth_formula(growth, formula, size), growth.certificate
    )


def _growth(key: GrowthKey) -> _Found:
    growth, value = key.growth, key.relied_on[0] if key.relied_on else key.growth.rows[-1].lower
    explain = _unexplained("the count") if key.relied_on else lambda: explanations.of_growth(growth)
    return _Found(
        strong(f"The greatest number is {value}."),
        explain,
        growth.certificate,
        growth.rows[-1].evidence,
    )


def _labellings(
    key: ClassKey, answer: Prose, certificate: Certificate[CheckedLabellings]
) -> _Found:
    concepts, found = key.subject.concepts, certificate.checked.found
    if key.question.ask != Ask.IS_SHATTERED:
        answer += (*literal(" "), *worked.named_points(concepts, found.points), *literal("."))

    def explain() -> Explanation:
        if found.missing:
            return explanations.of_unshattered(concepts, found.points, found.missing[0])
        return explanations.of_shattered(concepts, found)

    return _Found(answer, explain, certificate)


def _given_points(key: GivenPointsKey) -> _Found:
    result = key.outcome.result
    shattered = key.relied_on[0].shattered if key.relied_on else result.shattered
    answer = strong("Yes, they are shattered." if shattered else "No, they are not shattered.")
    if key.relied_on or not (shattered or result.certificate.checked.found.missing):
        return _Found(answer, _unexplained("the answer"), None, result.evidence or Evidence.CITED)
    return _labellings(key, answer, result.certificate)


def _shattered(key: ShatteredKey) -> _Found:
    """The instructor's points or the first of the largest set, with a certificate of their own."""
    if key.offered:
        return _labellings(key, strong(_ONE_OF), key.offered.result.certificate)
    size, subject = key.question.size or 0, key.subject
    larger = key.dimension._shattered_set(size)
    assert larger is not None
    rest = (0,) * (len(larger.points) - size)
    realised = {labels: larger.realised[labels + rest] for labels in product((0, 1), repeat=size)}
    found = Labellings(larger.points[:size], realised, ())
    realised = worked.clearer_concepts(subject.concepts, found) or realised
    labellings = {
        "points": found.points,
        "realised": {bit_string(k): c for k, c in realised.items()},
        "missing": {},
    }
    proof = {"defined": subject.defined, "labellings": labellings}
    certificate = certify("labellings", subject.tree, proof, CheckedLabellings)
    return _labellings(key, strong(_ONE_OF), certificate)


def _statement(key: ValuesKey) -> _Found:
    result, start = key.decided, _ONE_OF
    if isinstance(key, TruthKey):
        true = key.relied_on[0].yes if key.relied_on else result.verdict == "proved"
        start = f"The claim is {str(true).lower()}."
        if result.verdict != "refuted":
            return _Found(
                strong(start),
                _unexplained(f"why {start[:-1].lower()}"),
                result.certificate,
                result.evidence or Evidence.CITED,
            )
        start += " A counterexample:" * bool(result.counterexample)
    certificate, assertion = result.certificate, key.assertion
    assert certificate is not None
    if isinstance(assertion, Inequality) and isinstance(certificate.checked, Counterexample):
        values = certificate.checked.values
        pairs = (f"{notation.name(x)} = {notation.tex(v)}" for x, v in values.items())
        at = prose(f" ${notation.COMMA.join(pairs)}$." if values else "")
        blocks = list(_evaluated(assertion, certificate.checked))
        return _Found((*strong(start), *at), lambda: Explanation(blocks), certificate)
    from .general import evaluated

    typed = show_values(result.counterexample or {})
    answer = (
        (*strong(start), *literal(" "), *code(typed), *literal(".")) if typed else strong(start)
    )
    return _Found(answer, lambda: evaluated(assertion, typed), certificate)


def _evaluated(assertion: Inequality, there: Counterexample) -> Iterator[DocumentBlock]:
    (hypotheses, goal), values = assertion.problem, there.values
    rows = [
        [
            prose(f"${notation.tex(one)}$"),
            literal(sides(one, values) if one.op in COMPARISONS else ""),
            literal("fails" if one is goal and not assertion.example else "holds"),
        ]
        for one in (*hypotheses, goal)
    ]
    yield Grid([literal("statement"), literal("at these values"), ()], rows)
    if goal.op in COMPARISONS and goal.variables:
        description = f"Both sides of the claim near the {assertion.kind}"
        yield Picture(both_sides(goal, values, hypotheses), description)


def _sample_size(key: SampleSizeKey) -> _Found:
    least = key.found.m
    answer = strong(f"The least size is {key.reading(key.answer) if least is None else least}.")
    if least is None:
        return _Found(answer, _unexplained("the size"), None)
    return _Found(answer, lambda: Explanation([*_solved(key, least)]), key.found.certificate)


def _solved(key: SampleSizeKey, least: int) -> Iterator[DocumentBlock]:
    bound = key.bound
    (name,), steps = bound.variables, isolated(bound)
    m = notation.name(key.letter)
    if steps and least > 1:
        yield say(f"Solve the bound for ${m}$. It says the same as each of")
        yield from (Display(f"{pages.as_typed(step, key)},") for step in steps[:-1])
        value = f"{float(enclose(evaluate(steps[-1].args[1]), 30).low):.2f}"
        yield Display(rf"{pages.as_typed(steps[-1], key)} \approx {value}.")
        yield say(f"The least whole number that satisfies this is {least}.")
        return
    yield say(f"Evaluate both sides for growing ${m}$, to find where the bound starts to hold.")
    for size in (x for x in (least - 1, least) if x >= 0 and holds_at(bound, x) is not None):
        start = f"At ${m} = {size}$ it {'holds' if size == least else 'fails'}: "
        yield Paragraph((*prose(start), *literal(f"{sides(bound, {name: number(size)})}.")))
    yield say(f"It holds for every larger ${m}$ too.")
