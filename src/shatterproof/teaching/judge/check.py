"""Checking one answer. Everything is read before anything is judged."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from ...dimension.subject import Subject, examine
from ...kernel.classes.concepts import ConceptClass, FormulaClass, Table
from ...language.answers.labels import read_labels
from ...language.answers.quantities import count_readings, dimension_readings
from ...language.sources import ClassSource, read_class_or_family
from ...results.dimension import Dimension
from ...results.errors import InputError
from ...results.family import FamilyText
from ...results.marking.feedback import ALL_HINTS, Feedback, Hint, Part, Verdict, up_to_hint
from ...results.proofs import ProofResult
from ...results.samples import Threshold
from ...results.shattering import Shattering
from ...solving.deadline import DEFAULT_TIMEOUT, Deadline
from . import sets
from .agreement import agreed
from .numbers import dimension_part, growth_part
from .searches import LabellingsFound, bound_until, try_points
from .student_points import StudentPoints, listed, read_student_points

if TYPE_CHECKING:
    from ...language.general.families import Family

_FOR_ADVICE = 5.0  # seconds for a search that can only improve the feedback
_FORMS = (
    "give --vc, --shattered or --not-shattered; or --points, --labels and --concept; "
    "or one of --growth, --counterexample, --example, --truth and --sample-size"
)


@dataclass(frozen=True)
class Answer:
    """What the student says, as typed."""

    vc: str | None = None
    shattered: str | None = None
    not_shattered: str | None = None
    points: str | None = None
    labels: str | None = None
    concept: str | None = None
    given: str | None = None
    counterexample: str | None = None
    example: str | None = None
    truth: str | None = None
    growth: str | None = None
    size: str | None = None
    sample_size: str | None = None
    tolerance: str | None = None

    @property
    def is_of_class(self) -> bool:
        return {self.counterexample, self.example, self.truth, self.sample_size} == {None}

    def __post_init__(self) -> None:
        said = {one.name for one in fields(self) if getattr(self, one.name) is not None}
        of_dimension = said <= {"vc", "shattered", "not_shattered", "labels"}
        if not (
            (of_dimension and said and ("labels" not in said or "not_shattered" in said))
            or said == {"points", "labels", "concept"}
            or said - {"given"} in ({"counterexample"}, {"example"}, {"truth"})
            or said - {"size"} == {"growth"}
            or said - {"tolerance"} == {"sample_size"}
        ):
            options = listed(["--" + name.replace("_", "-") for name in sorted(said)] or [""])
            problem = (
                f"an answer cannot consist of {options}" if said else "there is no answer to check"
            )
            raise InputError(problem, advice=_FORMS)


def check(
    source: ClassSource,
    *,
    vc: int | float | str | None = None,
    shattered: str | Iterable[object] | None = None,
    not_shattered: str | Iterable[object] | None = None,
    points: str | Iterable[object] | None = None,
    labels: str | Iterable[object] | None = None,
    concept: str | Mapping[str, object] | None = None,
    given: str | None = None,
    counterexample: str | Mapping[str, object] | None = None,
    hint: int = ALL_HINTS,
    timeout: float = DEFAULT_TIMEOUT,
    example: str | Mapping[str, object] | None = None,
    truth: bool | str | None = None,
    growth: int | str | None = None,
    size: int | str | None = None,
    sample_size: int | str | None = None,
    tolerance: int | str | None = None,
) -> Feedback:
    """The verdict on an answer about a class; or, with `counterexample`, `example`, `truth` or
    `sample_size`, about a statement.

    >>> check("intervals()", vc=2, shattered=[0, 1]).verdict == "correct"
    True
    >>> check("intervals()", shattered="1, 2, 3", hint=1).feedback
    'This set is not shattered.'

    An answer that cannot be read raises `InputError`.
    """
    typed = [vc, shattered, not_shattered, points, labels, concept, given, counterexample]
    typed += [example, truth, growth, size, sample_size, tolerance]
    if not isinstance(given, str | None):
        raise InputError("given is one string, with commas between the hypotheses")
    answer = Answer(*(None if one is None else _typed(one, "{}") for one in typed))
    return judge(source, answer, Deadline(timeout), hint)


def _typed(value: object, brackets: str = "()") -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} = {_typed(one)}" for name, one in value.items())
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return brackets[0] + ", ".join(map(_typed, value)) + brackets[1]


def check_hint(hint: int) -> None:
    if hint not in range(1, ALL_HINTS + 1):
        raise InputError(f"a hint is 1, 2 or {ALL_HINTS}")


def judge(
    source: ClassSource,
    answer: Answer,
    deadline: Deadline,
    hint: int = ALL_HINTS,
    progress: Callable[[Feedback], None] = lambda _: None,
) -> Feedback:
    check_hint(hint)

    def report(about: ConceptClass | str, *parts: Part) -> Feedback:
        found = Feedback(tuple(up_to_hint(part, hint) for part in parts), about)
        progress(found)
        return found

    if not answer.is_of_class:
        if not isinstance(source, str):
            raise InputError("such an answer is about a statement, given as text")
        if answer.sample_size is not None:
            return _sample_size(source, answer, deadline, report)
        return _about_statement(source, answer, deadline, hint, report)
    concepts = read_class_or_family(source)
    if not isinstance(concepts, FormulaClass | Table):
        return _formula(concepts, answer, deadline, report)
    subject = examine(concepts)
    if answer.concept is not None:
        return report(subject.concepts, _concept(subject, answer, deadline))
    if answer.growth is not None:
        return report(subject.concepts, _growth(subject, answer, deadline))
    readings = _readings(subject, answer)
    latest = {claims: claims.parts(None) for claims in readings}

    def update(claims: _Claims, dimension: Dimension | None = None) -> Feedback:
        latest[claims] = claims.parts(dimension)
        return report(subject.concepts, *map(agreed, zip(*latest.values(), strict=True)))

    found = update(readings[0])
    for done, claims in enumerate(readings):
        share = deadline.share(1 / (len(readings) - done))
        for _ in claims.tried(share):
            update(claims)
        found = update(claims, claims.search(share, hint, partial(update, claims)))
    return found


def _formula(
    family: "Family", answer: Answer, deadline: Deadline, report: Callable[..., Feedback]
) -> Feedback:
    from .families import formula_part
    from .formulas import read_formulas

    if answer.vc is None or answer != Answer(vc=answer.vc):
        advice = f"to check points, write a number for {family.size}"
        raise InputError("an answer about a family is a formula for its dimension", advice=advice)
    claims, about = read_formulas(answer.vc, family.size), FamilyText(family)
    report(about, claims[0].undecided())
    return report(about, formula_part(family, claims, deadline))


def _about_statement(
    goal: str, answer: Answer, deadline: Deadline, hint: int, report: Callable[..., Feedback]
) -> Feedback:
    from ...language.answers.decisions import read_truth
    from .inequalities import read_assertion

    example = answer.example is not None
    assertion = read_assertion(goal, answer.given or "", example, deadline.share(0.5))
    about, typed = assertion.about, answer.example or answer.counterexample or answer.truth or ""
    name = assertion.kind if answer.truth is None else "truth"
    late = (Hint(1, "The time ran out before this was decided."),)
    report(about, Part(name, Verdict.UNDECIDED, None, late, _reading=typed))
    if answer.truth is not None:
        said = read_truth(typed)
        if said.rest:
            values = assertion.truth_part(
                said, ProofResult("undecided", about), deadline.share(0.5)
            )
            if values.verdict == Verdict.CORRECT:
                return report(about, values)
        decided = assertion.search(deadline.share(0.8))
        return report(about, assertion.truth_part(said, decided, deadline))
    found = report(
        about, part := assertion.part(assertion.named(typed) if example else typed, deadline)
    )
    if part.verdict != Verdict.INCORRECT or hint < ALL_HINTS:
        return found
    brief = Deadline(min(_FOR_ADVICE, deadline.share(0.5).seconds))
    return report(about, assertion.with_what_works(part, assertion.search(brief)))


def _sample_size(
    goal: str, answer: Answer, deadline: Deadline, report: Callable[..., Feedback]
) -> Feedback:
    from ...language.answers.sample_sizes import sample_size_readings
    from ...samples.sizes import read_bound
    from ...samples.thresholds import threshold
    from .sample_sizes import read_tolerance, sample_size_part

    bound, slack = read_bound(goal), read_tolerance(answer.tolerance or "")
    claims = sample_size_readings(answer.sample_size or "")

    def update(found: Threshold) -> Feedback:
        parts = [sample_size_part(one, bound, found, slack) for one in claims]
        return report(found.inequality, agreed(parts))

    return update(threshold(bound, deadline, update))


def _growth(subject: Subject, answer: Answer, deadline: Deadline) -> Part:
    from ...dimension.growth import search_growth
    from .formulas import COUNTED, read_formulas

    text, size = answer.growth or "", (answer.size or "m").strip()
    if re.fullmatch("[A-Za-df-z]", size):
        formulas = read_formulas(text, size, growth=True)
        if answer.size is None and not any(
            one.formula.variables for one in formulas if one.formula is not None
        ):
            raise InputError("of how many points is this the count?", advice="add --size N")
        counts = search_growth(subject, COUNTED, deadline)
        return agreed([one.beside_counts(counts) for one in formulas])
    if not re.fullmatch("[0-9]{1,9}", size):
        raise InputError("the size is a number of points, or the letter of a formula")
    values = count_readings(text, int(size))
    counts = search_growth(subject, int(size), deadline)
    return agreed([growth_part(one, counts) for one in values])


def _concept(subject: Subject, answer: Answer, deadline: Deadline) -> Part:
    from .values import concept_part, read_concept

    readings = _labelled(read_student_points(answer.points or "", subject.concepts), answer.labels)
    concept = read_concept(answer.concept or "", subject.concepts)
    brief = Deadline(min(_FOR_ADVICE, deadline.share(1).seconds))
    parts = [
        one.faulty("concept")
        if one.fault or one.labels is None
        else concept_part(subject, one, one.labels, concept, brief)
        for one in readings
    ]
    return agreed(parts)


def _labelled(readings: list[StudentPoints], labels: str | None) -> list[StudentPoints]:
    """The readings that fit labels which were given apart from the points."""
    if labels is None or readings[0].instead:
        return readings
    fitting, errors = [], []
    for one in readings:
        try:
            given = read_labels(labels, len(one.points))
            if one.labels not in (None, given):
                raise InputError("the labels beside the points are not those given as the labels")
            fitting.append(replace(one, labels=given))
        except InputError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    return fitting


def _readings(subject: Subject, answer: Answer) -> "list[_Claims]":
    values = [None] if answer.vc is None else dimension_readings(answer.vc)
    below: Sequence[StudentPoints | None] = [None]
    above: Sequence[StudentPoints | None] = [None]
    if answer.shattered is not None:
        below = read_student_points(answer.shattered, subject.concepts, True)
    if answer.not_shattered is not None:
        above = _labelled(
            read_student_points(answer.not_shattered, subject.concepts, False), answer.labels
        )
    return [_Claims(subject, *claims) for claims in product(values, below, above)]


class _Claims:
    """One reading of a value of the dimension, a shattered set and an unshattered one, or some."""

    def __init__(
        self,
        subject: Subject,
        value: float | None,
        below: StudentPoints | None,
        above: StudentPoints | None,
    ) -> None:
        self.subject, self.value, self.below, self.above = subject, value, below, above
        self.outcomes: list[LabellingsFound | None] = [None, None]

    @property
    def witness(self) -> Shattering | None:
        return self.outcomes[0].result if self.outcomes[0] else None

    def tried(self, deadline: Deadline) -> Iterable[None]:
        waiting = sum(one is not None for one in (self.below, self.above, self.value))
        for at, theirs in enumerate((self.below, self.above)):
            if theirs is not None and not theirs.fault:
                asked = theirs.labels or sets.alternating(len(theirs.points)) if at else None
                share = deadline.share(1 if waiting == 1 else 0.6)
                self.outcomes[at] = try_points(self.subject, theirs.points, share, asked)
                yield None
            waiting -= theirs is not None

    def search(
        self, deadline: Deadline, hint: int, progress: Callable[[Dimension], object]
    ) -> Dimension | None:
        """For the value if one is claimed, and otherwise only if the feedback would gain."""
        value, witness = self.value, self.witness
        own = len(witness.points) if witness is not None and witness.shattered else 0
        if value is not None and own <= value:
            return bound_until(
                self.subject,
                deadline,
                lambda lower, upper: (
                    lower > value
                    or (upper is not None and (upper < value or upper == max(own, lower)))
                ),
                progress,
            )
        undecided = any(one and one.result.shattered is None for one in self.outcomes)
        if undecided or (witness is not None and witness.shattered is False and hint == ALL_HINTS):
            size = max(len(one.result.points) for one in self.outcomes if one)
            brief = deadline if undecided else Deadline(min(_FOR_ADVICE, deadline.share(1).seconds))
            return bound_until(self.subject, brief, lambda lower, _: lower >= size, progress)
        return None

    def parts(self, dimension: Dimension | None) -> list[Part]:
        parts, (below, above) = [], self.outcomes
        if self.value is not None:
            parts.append(dimension_part(self.subject.concepts, self.value, dimension, self.witness))
        if self.below is not None:
            parts.append(sets.shattered_part(self.below, below, dimension, self.value or 0))
        if self.above is not None:
            part = sets.unshattered_part(self.above, above, dimension)
            parts.append(
                part
                if self.value is None
                else sets.as_upper_bound(part, self.above, self.value, dimension)
            )
        return _without_repeats(parts)


def _without_repeats(parts: list[Part]) -> list[Part]:
    """Advice that an earlier part gave is not said or drawn again. The JSON keeps its objects."""
    said: set[str] = set()
    kept = []
    for part in parts:
        hints = tuple(
            replace(hint, text="", sketch=None) if hint.text in said else hint
            for hint in part._hints
        )
        # What is about one part's own points may be worded alike and still differ.
        said |= {one.text for one in hints if one.objects.keys() & {"upper", "shattered_set"}}
        kept.append(replace(part, _hints=hints))
    return kept
