"""The dimension of one class by its shape, with the search for whichever bound is left."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from ...kernel.classes.concepts import Concept, FormulaClass, Labelling
from ...kernel.classes.labellings import Labellings
from ...kernel.classes.shattering import CheckedDimension
from ...kernel.errors import TooLarge
from ...kernel.typed.expressions import number
from ...language.general.classes import with_loops, written_out
from ...proofs.dimensions import what_is_shattered
from ...results.by_theorem import EXAMPLE, Witnesses
from ...results.certificate import certify
from ...results.dimension import Argument, Dimension
from ...solving.deadline import Deadline, OutOfTime
from ..policy import LARGE
from ..subject import Subject
from ..upper import UpperTask
from ..upper.counting import by_counting
from ..upper.lifting import by_lifting
from .findings import Example, Finding, Infinite, Lower, Upper
from .frame import between, certified, findings, first_proved, settled, told
from .setting import NotShown, Setting

_AFTERWARDS = 20.0  # seconds in which bounds that are already shown are joined, however late


def by_shape(
    subject: Subject,
    deadline: Deadline,
    search: Callable[[int | None], Dimension],
    large: int = LARGE,
) -> Dimension:
    """`search` is told of an upper bound that it need not prove."""
    concepts = subject.concepts
    assert isinstance(concepts, FormulaClass)
    for_theorems = deadline.share(0.7)  # the search keeps some time, in case none applies
    with suppress(OutOfTime, TooLarge):
        for described in filter(None, (view(concepts) for view in (with_loops, written_out))):
            setting = Setting(described, for_theorems, concepts)
            found = [one for one in findings(setting) if _is_needed(setting, one, large)]
            with suppress(NotShown):
                if (result := _by_shapes_alone(setting, found)) is not None:
                    return result
        if (result := _with_search(setting, subject, found, search)) is not None:
            return result
    return search(None)


def _is_needed(setting: Setting, finding: Finding, large: int) -> bool:
    bounded = isinstance(finding, Lower | Upper) and setting.whole_number(finding.bound) < large
    return finding.beats_search or not bounded


def _shattered(setting: Setting, example: Example) -> Labellings:
    assert setting.concepts is not None
    witnesses = Witnesses(setting.concepts, *example)
    return Labellings(tuple(example.points), cast("dict[Labelling, Concept]", witnesses), ())


def _by_shapes_alone(setting: Setting, found: list[Finding]) -> Dimension | None:
    if not (both := settled(setting, found)):
        return None
    assert setting.concepts is not None
    value = both.bound and number(setting.whole_number(both.bound))
    below, of_size = both.below, None
    if isinstance(below, Infinite):
        example, of_size = below.example(EXAMPLE), lambda n: _shattered(setting, below.example(n))
    else:
        example = below.example()
    ideas = told(below), told(both.above)
    argument = Argument(setting.concepts, _shattered(setting, example), None, *ideas, of_size)
    return Dimension(certified(setting, value, value, both.lemma), _argument=argument)


def _with_search(
    setting: Setting,
    subject: Subject,
    found: list[Finding],
    search: Callable[[int | None], Dimension],
) -> Dimension | None:
    def size(finding: Lower | Upper) -> int:
        return setting.whole_number(finding.bound)

    below = first_proved(sorted((x for x in found if isinstance(x, Lower)), key=size)[::-1])
    above = first_proved(sorted((x for x in found if isinstance(x, Upper)), key=size))
    if not below and not above:
        return None
    deadline = setting.search.tactics.deadline
    searched = _quick_bound(subject, deadline, size(below[0])) if below else None
    if searched is None:
        searched = search(size(above[0]) if above else None)
    shown = searched._shown
    below = below if below and size(below[0]) > shown.lower else None
    above = above if above and (shown.upper is None or size(above[0]) < shown.upper) else None
    if not below and not above:
        return searched
    lower, upper = (
        size(below[0]) if below else shown.lower,
        size(above[0]) if above else shown.upper,
    )
    last = Setting(setting.described, Deadline(_AFTERWARDS), setting.concepts)
    facts = [what_is_shattered(searched), *(one[1] for one in (below, above) if one)]
    ends = number(lower), None if upper is None else number(upper)
    try:
        facts = [between(last, ends[0], ends[1], *facts)] if ends[1] else facts
        certificate = certified(last, *ends, *facts)
    except (NotShown, OutOfTime, TooLarge):
        return searched
    points = _shattered(setting, below[0].example()) if below else shown.shattered
    example = shown.unshattered
    example = example if example and len(example.points) - 1 == upper else None
    ideas = told(below[0] if below else None), told(above[0] if above else None)
    decided = searched.solver_upper
    decided = decided if decided is not None and (upper is None or decided < upper) else None
    return Dimension(
        replace(certificate, _upper=None if above else searched.certificate._upper),
        decided,
        "" if lower in (upper, decided) else searched.remark.partition(";")[0],
        Argument(subject.concepts, points, example, *ideas),
    )


def _quick_bound(subject: Subject, deadline: Deadline, wanted: int) -> Dimension | None:
    """An upper bound that needs no shattered set to be found first, if it is this one."""
    for method in (by_counting, by_lifting):
        upper = method(UpperTask(subject.concepts, deadline))
        if upper and upper.bound == wanted:
            proof = {"defined": subject.defined, "upper": upper.written()}
            proof |= {"shattered": None, "unshattered": None}
            return Dimension(certify("dimension", subject.tree, proof, CheckedDimension, upper))
    return None
