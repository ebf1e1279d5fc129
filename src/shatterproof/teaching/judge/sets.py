"""Verdicts on "these points are shattered" and "these are not"."""

import math
from dataclasses import replace

from ...kernel.classes.concepts import Concept, ConceptClass, Labelling, Table
from ...kernel.classes.finite import count_points
from ...report.solutions.arguments.choice import obstacle
from ...report.solutions.arguments.conjunctions import as_conjunctions
from ...report.solutions.arguments.wording import PLAIN, Voice
from ...report.solutions.arguments.wording import alternating as alternating
from ...report.solutions.upper import short_argument
from ...results.base import counted, exact_concept, json_points, show_points
from ...results.dimension import Dimension
from ...results.evidence import Evidence
from ...results.marking.feedback import Hint, Part, Sketch, Verdict
from ...results.proofs import show_values
from .searches import LabellingsFound
from .student_points import StudentPoints, listed, signs


def show_concept(concepts: ConceptClass, concept: Concept) -> tuple[str, dict[str, str]]:
    values = exact_concept(concepts, concept)
    text = f"the concept with {show_values(values)}" if values else "the only concept"
    if isinstance(concepts, Table):
        text = f"the concept {values['row']}"
    elif words := as_conjunctions(concepts):
        text = f'the concept "{words.in_words(concept, PLAIN)}"'
    return text, {name: str(value) for name, value in values.items()}


def shattered_example(dimension: Dimension | None, size: int, start: str = "") -> list[Hint]:
    """A subset of a shattered set is shattered."""
    found = dimension._shown.shattered if dimension is not None else None
    if dimension is None or found is None or not 0 < size <= dimension.lower:
        return []
    concepts, points = dimension.concept_class, found.points[:size]
    objects = {"shattered_set": json_points(concepts, points)}
    start = start or f"A shattered set of {counted(size, 'point')} is"
    text = f"{start} {show_points(concepts, points)}."
    return [Hint(3, text, objects, Sketch("A shattered set", points))]


def why_none(dimension: Dimension) -> str:
    """Why no set beyond the upper bound is shattered."""
    said = f"No set of {counted((dimension.upper or 0) + 1, 'point')} is shattered"
    found = short_argument(dimension)
    return f"{said}: {found.gist}." if found else f"{said}."


def _beyond(dimension: Dimension | None, size: int) -> bool:
    return dimension is not None and dimension.upper is not None and size > dimension.upper


def _by_bound(part: Part, dimension: Dimension) -> Part:
    return replace(part, evidence=dimension.evidence, certificate=dimension.certificate)


def _why_not(theirs: StudentPoints, labelling: Labelling) -> str | None:
    names = [theirs.called(at) for at in range(len(theirs.points))]
    return obstacle(theirs.concepts, theirs.points, labelling, Voice(names, typeset=False))


def _missing(theirs: StudentPoints, outcome: LabellingsFound, level: int = 2) -> Hint:
    missing, total = outcome.result.missing, 1 << len(theirs.points)
    text = f"No concept gives {theirs.labelled(missing[0])}"
    text += f", nor {listed(list(map(signs, missing[1:])), 'or')}" if missing[1:] else ""
    if outcome.absent is not None:
        more = len(outcome.absent) - len(missing)
        text = f"{total - len(outcome.absent)} of the {total} labellings occur. {text}"
        text += f", nor {more} more" if more else ""
    text += "."
    if reason := _why_not(theirs, missing[0]):
        text += f" Consider {signs(missing[0])}. {reason}" if missing[1:] else f" {reason}"
    sketch = theirs.sketch(f"No concept gives {signs(missing[0])}", missing[0])
    return Hint(level, text, {"missing": [list(one) for one in missing]}, sketch)


def _undecided(theirs: StudentPoints, name: str, question: str) -> Part:
    text = f"It could not be decided {question}. That says nothing against the answer."
    return theirs.part(name, Verdict.UNDECIDED, None, Hint(1, text))


def _is_shattered(size: int) -> str:
    if not size:
        return "Every class shatters the empty set."
    return f"This set is shattered: each of its {1 << size} labellings has a concept."


def _untried(theirs: StudentPoints, name: str) -> Part:
    return theirs.faulty(name) if theirs.fault else _undecided(theirs, name, "in time")


def shattered_part(
    theirs: StudentPoints,
    outcome: LabellingsFound | None,
    dimension: Dimension | None,
    wanted: float = 0,
) -> Part:
    """`wanted` is the number of points that the answer needs."""
    name, size = "shattered", len(theirs.points)
    if theirs.fault or outcome is None:
        return _untried(theirs, name)
    if outcome.result.shattered:
        text = _is_shattered(size)
        text += f" That shows that the VC dimension is at least {size}."
        if size >= wanted:
            return theirs.part(name, Verdict.CORRECT, outcome, Hint(1, text))
        need = "shattered sets of every size" if wanted == math.inf else "a larger shattered set"
        larger = int(min(wanted, dimension.lower)) if dimension is not None else 0
        better = shattered_example(dimension, larger, "A larger one is") if larger > size else []
        hints = [Hint(1, f"{text} The answer needs {need}."), *better]
        return theirs.part(name, Verdict.INCOMPLETE, outcome, *hints, mistake="too-few")
    if outcome.result.shattered is None and not _beyond(dimension, size):
        return _undecided(theirs, name, "whether this set is shattered")
    hints, mistake = [Hint(1, "This set is not shattered.")], "labelling-missed"
    if outcome.result.missing:
        hints.append(_missing(theirs, outcome))
    absent = outcome.absent or ()
    if absent == ((0,) * size,):
        mistake = "all-negative"
        hints.append(Hint(2, "The labelling with no + needs a concept like any other."))
    elif absent and not any(tuple(1 - bit for bit in one) in absent for one in absent):
        mistake = "sides-swapped"
        hints.append(
            Hint(
                2,
                "Here the inside of a concept is always +. The set would be shattered if inside "
                "and outside could be swapped.",
            )
        )
    if dimension is not None and _beyond(dimension, size):
        hints.append(Hint(3, why_none(dimension), {"upper": dimension.upper}))
    if dimension is not None and size <= dimension.lower:
        enough = max(size, int(min(wanted, dimension.lower)))
        hints += [Hint(3, "That rules out this set only."), *shattered_example(dimension, enough)]
    part = theirs.part(name, Verdict.INCORRECT, outcome, *hints, mistake=mistake)
    return part if outcome.result.missing or dimension is None else _by_bound(part, dimension)


def unshattered_part(
    theirs: StudentPoints, outcome: LabellingsFound | None, dimension: Dimension | None
) -> Part:
    if theirs.fault or outcome is None:
        return _untried(theirs, "not-shattered")
    part = _unshattered(theirs, outcome, dimension, theirs.labels)
    if theirs.labels is None:
        return part
    return replace(part, _reading=f"{part._reading} with labels {signs(theirs.labels)}")


def _unshattered(
    theirs: StudentPoints,
    outcome: LabellingsFound,
    dimension: Dimension | None,
    labels: Labelling | None,
) -> Part:
    name, size, missing = "not-shattered", len(theirs.points), outcome.result.missing
    if labels is not None and (concept := outcome.concept(labels)) is not None:
        text, values = show_concept(theirs.concepts, concept)
        sketch = theirs.sketch(f"A concept that gives {signs(labels)}", labels, concept)
        hints = [
            Hint(1, f"The labelling {signs(labels)} is possible."),
            Hint(2, f"It comes from {text}.", {"concept": values}, sketch),
        ]
        if outcome.result.shattered:
            hints.append(Hint(3, "So is every other: this set is shattered."))
        elif missing:
            other = _missing(theirs, outcome, 3)
            hints.append(replace(other, text=f"The set is indeed not shattered. {other.text}"))
        part = theirs.part(name, Verdict.INCORRECT, outcome, *hints, mistake="labelling-occurs")
        return replace(part, evidence=Evidence.CERTIFIED)
    if labels is not None and labels not in missing:
        return _undecided(theirs, name, f"whether a concept gives {signs(labels)}")
    if missing:
        hints = [Hint(1, "This set is not shattered."), _missing(theirs, outcome)]
        return theirs.part(name, Verdict.CORRECT, outcome, *hints)
    if outcome.result.shattered:
        hints = [Hint(1, _is_shattered(size))]
        if size:
            hints.append(_hardest(theirs, outcome))
        return theirs.part(name, Verdict.INCORRECT, outcome, *hints, mistake="is-shattered")
    if dimension is not None and _beyond(dimension, size):
        return _by_bound(
            theirs.part(name, Verdict.CORRECT, None, Hint(1, why_none(dimension))), dimension
        )
    return _undecided(theirs, name, "whether this set is shattered")


def _hardest(theirs: StudentPoints, outcome: LabellingsFound) -> Hint:
    labels = alternating(len(theirs.points))  # it most often fails, and is most often thought to
    concept = outcome.concept(labels)
    assert concept is not None
    text, values = show_concept(theirs.concepts, concept)
    sketch = theirs.sketch(f"A concept that gives {signs(labels)}", labels, concept)
    return Hint(2, f"For example, {signs(labels)} comes from {text}.", {"concept": values}, sketch)


def as_upper_bound(
    part: Part, theirs: StudentPoints, claimed: float, dimension: Dimension | None
) -> Part:
    """One unshattered set bounds the dimension only if there is no other set of its size."""
    size = len(theirs.points)
    if part.verdict != Verdict.CORRECT:
        return part
    if size == count_points(theirs.concepts) and size <= claimed + 1:
        alone = Hint(
            1,
            f"It is the only set of {counted(size, 'point')}, so the dimension is at most "
            f"{size - 1}.",
        )
        return replace(part, _hints=(*part._hints, alone))
    text = "That rules out this set only."
    if claimed != math.inf:
        text += (
            f" An upper bound of {claimed} needs an argument about every set of "
            f"{counted(int(claimed) + 1, 'point')}."
        )
    hints = [*(replace(hint, level=1) for hint in part._hints), Hint(1, text)]
    if dimension is not None and dimension.upper == claimed:
        hints.append(Hint(3, why_none(dimension), {"upper": dimension.upper}))
    return replace(part, verdict=Verdict.INCOMPLETE, _hints=tuple(hints), mistake="one-set")
