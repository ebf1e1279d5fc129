"""The verdict on the parameters of a concept that is to give a labelling."""

from dataclasses import replace

from ...dimension.labellings.realiser import labellings_proof
from ...dimension.subject import Subject
from ...kernel.arithmetic.evaluation import holds
from ...kernel.classes.concepts import Concept, ConceptClass, FormulaClass, Labelling, Table
from ...kernel.classes.shattering import CheckedLabellings
from ...kernel.errors import Rejected
from ...kernel.printing import show, show_tuple
from ...kernel.terms import number
from ...language.answers.values import read_values
from ...results.certificate import certify
from ...results.errors import InputError
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, Verdict
from ...solving.deadline import Deadline
from .searches import try_points
from .sets import show_concept
from .student_points import StudentPoints, listed, signs


def read_concept(text: str, concepts: ConceptClass) -> Concept:
    if not isinstance(concepts, Table):
        return tuple(read_values(text, concepts.parameter_names).values())
    name = text.strip() if text.strip() in concepts.names else text.rpartition("=")[2].strip()
    if concepts.names.count(name) != 1:
        problem = "a concept of a table is the name of exactly one of its rows"
        raise InputError(problem, text, (0, len(text)), f"write a name such as {concepts.names[0]}")
    return (number(concepts.names.index(name)),)


def concept_part(
    subject: Subject, theirs: StudentPoints, labels: Labelling, concept: Concept, deadline: Deadline
) -> Part:
    concepts = subject.concepts
    text, values = show_concept(concepts, concept)

    def part(verdict: Verdict, *hints: Hint, mistake: str | None = None) -> Part:
        found = theirs.part("concept", verdict, None, *hints, mistake=mistake)
        return replace(found, _reading=f"{text}, on {found._reading} with labels {signs(labels)}")

    try:
        if isinstance(concepts, FormulaClass) and (broken := _inadmissible(concepts, concept)):
            hints = (
                Hint(1, "These values give no concept of the class."),
                Hint(2, f"It needs {broken}."),
            )
            return part(Verdict.INCORRECT, *hints, mistake="not-a-concept")
        given = concepts.labelling(concept, theirs.points)
    except Rejected as error:
        return part(Verdict.UNDECIDED, Hint(1, f"Evaluation does not decide the labels: {error}."))
    sketch = theirs.sketch(f"Your concept gives {signs(given)}", given, concept)
    objects = {"concept": values, "gives": list(given)}
    if given == labels:
        found = part(
            Verdict.CORRECT,
            Hint(1, f"This concept gives {theirs.labelled(labels)}.", objects, sketch),
        )
    else:
        wrong = [
            f"{theirs.called(at)} is {'inside' if bit else 'outside'}"
            for at, bit in enumerate(given)
            if bit != labels[at]
        ]
        swapped = len(wrong) == len(labels) > 1
        why = (
            "That is the opposite labelling: here the inside of a concept is +." if swapped else ""
        )
        said = f"It gives {signs(given)}: {listed(wrong)}. {why}".strip()
        hints = (
            Hint(1, f"This concept does not give {signs(labels)}."),
            Hint(2, said, objects, sketch),
        )
        better = _better_concept(subject, theirs, labels, deadline)
        found = part(
            Verdict.INCORRECT,
            *hints,
            *better,
            mistake="sides-swapped" if swapped else "other-labels",
        )
    shown = labellings_proof(theirs.points, {given: concept}, {})
    proof = {"defined": subject.defined, "labellings": shown}
    certificate = certify("labellings", subject.tree, proof, CheckedLabellings)
    return replace(found, evidence=Evidence.CERTIFIED, certificate=certificate)


def _inadmissible(concepts: FormulaClass, concept: Concept) -> str:
    values = dict(zip(concepts.parameter_names, concept, strict=True))
    for one in concepts.parameters:
        if not holds(one.formula, values):
            return f"{show_tuple(one.names)} in {one.show_domain()}"
    return next((show(one) for one in concepts.conditions if not holds(one, values)), "")


def _better_concept(
    subject: Subject, theirs: StudentPoints, labels: Labelling, deadline: Deadline
) -> list[Hint]:
    outcome = try_points(subject, theirs.points, deadline, labels, only=True)
    if (concept := outcome.concept(labels)) is not None:
        text, values = show_concept(subject.concepts, concept)
        sketch = theirs.sketch(f"A concept that gives {signs(labels)}", labels, concept)
        return [Hint(3, f"One that does is {text}.", {"better_concept": values}, sketch)]
    missing = {"missing": [list(labels)]}
    return [Hint(3, "No concept of the class does.", missing)] if outcome.result.missing else []
