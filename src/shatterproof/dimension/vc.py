"""The VC dimension of a class."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..kernel.classes.concepts import FormulaClass, Table
from ..kernel.errors import TooLarge
from ..language.sources import ClassSource, read_class, read_class_or_family
from ..results.dimension import Dimension
from ..results.errors import InputError
from ..results.family import FamilyDimension
from ..solving.deadline import DEFAULT_TIMEOUT, Deadline, OutOfTime
from .labellings.realiser import Realiser
from .linearity import oscillates
from .policy import tries_theorems
from .search import DimensionSearch
from .strategy import settle
from .subject import Subject, examine

ENGINES = ("auto", "z3")


def vc_dimension(
    source: ClassSource, *, timeout: float = DEFAULT_TIMEOUT, engine: str = "auto"
) -> Dimension | FamilyDimension:
    """The size of the largest set that a class shatters, or the bounds reached in time.

    >>> vc_dimension("{x in R : a <= x <= b}").value
    2

    Text with a free size is a family, and its result has a `formula`.

    >>> vc_dimension("halfspaces(d)").formula
    'd + 1'

    With `engine="z3"` a finite class is not tabulated, and no theorem is used.
    """
    return dimension_or_formula(source, Deadline(timeout), engine)


def dimension_or_formula(
    source: ClassSource,
    deadline: Deadline,
    engine: str = "auto",
    progress: Callable[[Dimension | FamilyDimension], None] | None = None,
) -> Dimension | FamilyDimension:
    _check_engine(engine)
    concepts = read_class_or_family(source)
    if isinstance(concepts, FormulaClass | Table):
        return search_dimension(concepts, deadline, engine, progress)
    from .shapes.families import family_dimension

    search = partial(search_dimension, engine=engine)
    return family_dimension(concepts, deadline, search, progress or (lambda _: None))


def _check_engine(engine: str) -> None:
    if engine not in ENGINES:
        raise InputError(f"the engine must be {' or '.join(ENGINES)}")


def search_dimension(
    source: ClassSource | Subject,
    deadline: Deadline,
    engine: str = "auto",
    progress: Callable[[Dimension], None] | None = None,
) -> Dimension:
    _check_engine(engine)
    subject = source if isinstance(source, Subject) else examine(read_class(source))

    def search(granted: int | None = None) -> Dimension:
        return bound_dimension(subject, deadline, engine, progress, granted)[0]

    if engine == "auto" and tries_theorems(subject.concepts):
        from .shapes.members import by_shape

        return by_shape(subject, deadline, search)
    return search()


def bound_dimension(
    subject: Subject,
    deadline: Deadline,
    engine: str = "auto",
    progress: Callable[[Dimension], None] | None = None,
    granted: int | None = None,
) -> tuple[Dimension, Realiser]:
    """With the labellings of the largest shattered set, for a search that goes on from there."""
    search, cause = DimensionSearch(subject, deadline, progress), "the search can go no further"
    if granted is not None:
        search.bounds.grant(granted)
    try:
        settle(search, engine)
    except OutOfTime:
        cause = "the time ran out"
    except TooLarge as limit:
        cause = f"the search stopped at a limit: {limit}"
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(str(search.bounds.result()))
        raise
    result = search.bounds.result()
    if result.upper is None and oscillates(subject.concepts):
        cause += "; the dimension may be infinite"
    return replace(result, remark="" if result.status == "exact" else cause), search.bounds.best
