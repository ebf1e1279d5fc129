"""Which move and which method come when. Effort is counted in Z3's work and in SAT conflicts."""

from itertools import count

from ..kernel.classes.concepts import FormulaClass, Table
from .linearity import is_linear, is_linear_class, is_past_quadratic, linear_split
from .policy import chooses_subsets, is_ordered
from .search import DimensionSearch
from .tables.tabulated import Tabulated, tabulated
from .upper.chains import by_chains, chain_bound
from .upper.composition import by_composition
from .upper.counting import by_counting
from .upper.lifting import by_lifting
from .upper.refutation import UNLIMITED, Query, relaxed_query
from .upper.replay import by_replay
from .upper.rule_lists import by_rule_list
from .upper.smtlib import as_formula

_QUICK_WORK, _QUICK_CONFLICTS = 500_000, 1000
_PATIENT_WORK, _PATIENT_CONFLICTS = 3_000_000, 5000
_RELAXED_WORK, _EXACT_WORK = 30_000_000, 300_000  # at effort 1
_ROUNDS = 12  # labellings that a query is told of before another method has its turn
_LARGE_FOR_Z3 = 5  # points, from which counting chains is quicker than asking Z3
_LARGE = 9  # points, from which the time may run out before the upper bound is reached


def settle(search: DimensionSearch, engine: str) -> None:
    concepts = search.concepts
    search.use(by_counting)
    if search.bounds.decided is None:
        search.bounds.shatters(search.bounds.best)  # the empty set, to have a result at once
    elif isinstance(concepts, FormulaClass):
        _climb(search)
    if not search.open():
        search.exemplify()
    elif engine == "auto" and (small := tabulated(concepts, search.deadline)):
        _finite(search, small)
    elif isinstance(concepts, FormulaClass) and _small(search, concepts):
        search.exemplify()
    elif isinstance(concepts, Table) or is_linear_class(concepts):
        _linear(search, as_formula(concepts))
    else:
        _nonlinear(search, concepts)
    search.use(by_replay)


def _climb(search: DimensionSearch) -> None:
    """Try the usual sets, for as long as one of them is shattered."""
    while search.open() and (found := search.sets.structured(search.bounds.best)):
        search.bounds.shatters(found)
        if search.bounds.lower == _LARGE:
            search.use(by_composition)


def _finite(search: DimensionSearch, small: Tabulated) -> None:
    concepts, bounds = search.concepts, search.bounds
    search.exhaust(small)
    search.exemplify()
    if isinstance(concepts, FormulaClass) and is_ordered(concepts) and bounds.unproved is not None:
        query = _next_size(search, concepts)
        if search.decide(query, _QUICK_WORK, _ROUNDS) is False:
            search.use(query.by_refutation(_QUICK_CONFLICTS))


def _small(search: DimensionSearch, concepts: FormulaClass) -> bool:
    """Whether a method for small domains settles the dimension."""
    if chooses_subsets(concepts):
        search.choose(concepts)
    if search.open():
        search.use(by_rule_list)
    return not search.open()


def _linear(search: DimensionSearch, formula: FormulaClass) -> None:
    """Z3 decides every size."""
    # Half-spaces on the cube are linear case by case, but the cases are too many.
    query, by_cases = None, formula is search.concepts and not is_linear(formula.formula, ())
    while search.open():
        _climb(search)
        if search.open() and by_cases:
            search.use(by_lifting)
        if search.open() and _LARGE_FOR_Z3 <= search.bounds.lower == chain_bound(formula):
            search.use(by_chains)
        if search.open():
            query = _next_size(search, formula)
            if search.decide(query, _PATIENT_WORK) is None:
                search.use(by_composition)
                if search.decide(query) is None:
                    break
    search.exemplify()
    if not is_ordered(search.concepts):
        search.use(by_replay)
    if query is not None:
        search.use(query.by_refutation())


def _next_size(search: DimensionSearch, formula: FormulaClass) -> Query:
    split = linear_split(formula, points_given=False) or ()
    return Query(formula, search.bounds.lower + 1, search.deadline, split)


def _nonlinear(search: DimensionSearch, concepts: FormulaClass) -> None:
    search.use(by_lifting)
    if search.open() and is_past_quadratic(concepts):
        search.perturb(concepts)
        if not search.open():
            return  # an example of a missing labelling would take far longer than the bounds
    _climb(search)
    if search.open() and search.bounds.decided is not None:
        search.perturb(concepts)
    while search.open():
        _take_turns(search, concepts, search.bounds.lower + 1)
        _climb(search)
    search.exemplify()


def _take_turns(search: DimensionSearch, concepts: FormulaClass, size: int) -> None:
    """No method is complete here, so each gets a turn, with more effort in each round."""
    relaxed = relaxed_query(concepts, size, search.deadline)
    exact = Query(concepts, size, search.deadline, nonlinear=True)
    for effort in (4**n for n in count()):
        if relaxed and search.relax(relaxed, _RELAXED_WORK * effort) is not None:
            relaxed = None
        if search.open(size):
            search.perturb(concepts)
        if search.open(size) and (found := search.sets.bred(concepts, search.bounds.best, effort)):
            search.bounds.shatters(search.sets.tidied(found))
        if search.open(size) and effort == 1:
            _bound_loosely(search, concepts, size)
        work = min(_EXACT_WORK * effort, UNLIMITED)
        if search.open(size) and search.decide(exact, work, _ROUNDS) is False:
            search.exemplify()
            search.use(exact.by_refutation(_QUICK_CONFLICTS))
        if not search.open(size):
            return


def _bound_loosely(search: DimensionSearch, concepts: FormulaClass, size: int) -> None:
    """An upper bound that may not be tight, in case nothing better comes."""
    search.use(by_composition)
    for larger in range(size + 1, min(size + 2, search.bounds.decided or _LARGE, _LARGE) + 1):
        query = relaxed_query(concepts, larger, search.deadline)
        if query is None or search.relax(query, _QUICK_WORK, _PATIENT_CONFLICTS) is not True:
            break
    search.exemplify()
