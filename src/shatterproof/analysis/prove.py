"""Deciding a statement for all values: a proof, a counterexample, or neither."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..kernel.errors import TooLarge
from ..kernel.printing import show
from ..kernel.reasoning.theorems import Counterexample, Theorem, obligation, show_claim
from ..kernel.terms import Term, all_of, apply
from ..language.formulas.statements import parse_chain, parse_goal, parse_hypotheses
from ..results.base import Json, exact_value
from ..results.certificate import certify, tree
from ..results.evidence import Evidence
from ..results.proofs import ProofResult, Remark
from ..solving.deadline import Deadline, OutOfTime
from ..solving.refutations.literals import plain
from . import problems, stuck
from .counterexamples.sampling import ExactPoint
from .counterexamples.search import CounterexampleSearch
from .definedness import needs
from .lemmas import Lemma, Sequent, entries
from .problems import EFFORTS
from .tactics.automatic import Tactics

ADVICE = "a proof in steps can supply the idea"
NO_VALUES = "no values were found that satisfy the hypotheses, so this may say nothing"


def prove_with_progress(
    goal: str, given: str, chain: bool, deadline: Deadline, progress: Callable[[ProofResult], None]
) -> ProofResult:
    goals = parse_chain(goal, given) if chain else (parse_goal(goal, given),)
    whole = Sequent(parse_hypotheses(given), all_of(goals))
    problems.check_names(whole)
    return decide(whole, deadline, progress, goals if chain else ())


def decide(
    whole: Sequent,
    deadline: Deadline,
    progress: Callable[[ProofResult], None],
    chain: Sequence[Term] = (),
) -> ProofResult:
    """With the links of a `chain`, each gets a result of its own."""
    goals = chain or [whole.goal]
    tactics = Tactics(deadline, eager=True)
    late = f"the search did not finish (its limit was {deadline.seconds:g} s); {ADVICE}"
    results = [undecided(whole.towards(link), late) for link in goals]
    searches: dict[int, CounterexampleSearch] = {}

    def so_far() -> ProofResult:
        return _of_chain(whole, results) if chain else results[0]

    progress(so_far())
    try:
        whole = problems.in_order(whole, tactics)
        inhabited = problems.refuse_contradiction(whole, tactics, 1)
        for term, need in needs(whole):
            if not tactics.plausible(need):
                problems.refuse_undefined(need, term, tactics, 0)
        for effort in EFFORTS:  # every link gets a quick try before any gets a long one
            for at, link in enumerate(goals):
                if results[at].verdict != "undecided":
                    continue
                searches[at] = CounterexampleSearch(whole.towards(link), deadline)
                if (result := _attempt(searches[at], tactics, effort)) is not None:
                    empty = result.verdict == "proved" and not inhabited
                    results[at] = replace(result, reason=NO_VALUES) if empty else result
                    progress(so_far())
    except OutOfTime:
        pass
    except TooLarge as limit:
        reason = f"the search met a limit of the kernel: {limit}"
        results = [
            replace(one, reason=reason) if one.verdict == "undecided" else one for one in results
        ]
    for at, search in searches.items():
        if results[at].verdict == "undecided":
            found = stuck.account(search, tactics.stuck(search.sequent))
            results[at] = replace(results[at], stuck=found)
    return so_far()


def _attempt(search: CounterexampleSearch, tactics: Tactics, effort: int) -> ProofResult | None:
    sequent = search.sequent
    definedness, doubt = prove_defined(sequent, tactics, effort)
    if (values := search.find(effort)) is not None:
        return refuted(sequent, search.simplified(values))
    if not doubt and (lemma := tactics.prove(sequent, effort)):
        return proved(sequent, lemma, definedness, tactics)
    if not effort and (values := search.model()) and search.refutes(values):
        return refuted(sequent, search.simplified(values))
    if effort < EFFORTS[-1]:
        return None
    if not doubt and search.solver_finds_none():
        return _by_solver(sequent, definedness, tactics)
    if not doubt and (near := search.model()):
        if search.refutes(near):
            return refuted(sequent, search.simplified(near))
        doubt = f"Z3 finds that it fails near {problems.roughly(near)}, "
        doubt += "but the kernel cannot confirm that by evaluation"
    return undecided(sequent, doubt or f"no proof and no counterexample was found; {ADVICE}")


def _by_solver(sequent: Sequent, definedness: Sequence[Lemma], tactics: Tactics) -> ProofResult:
    """Z3 gives x/0 a value, so the kernel still has to accept that every term has one."""
    either = sequent.towards(apply("or", sequent.goal, ~sequent.goal))
    proved(either, tactics.join(either.formula, []), definedness, tactics)
    remark = Remark("Z3 finds no counterexample among the reals; there is no proof for the kernel")
    return ProofResult("proved", show_claim(*sequent), Evidence.SOLVER, _remarks=(remark,))


def prove_defined(sequent: Sequent, tactics: Tactics, effort: int) -> tuple[list[Lemma], str]:
    """Lemmas that make every term defined, or else what could not be shown."""
    lemmas = []
    for term, need in needs(sequent):
        attempts = (tactics.prove(need, level) for level in range(effort + 1))
        if not tactics.plausible(need) or not (lemma := next(filter(None, attempts), None)):
            problems.refuse_undefined(need, term, tactics, max(effort, 1))
            wanted = show(plain(need.goal))
            return [], f"{show(term)} was not shown to be defined, which needs {wanted}"
        lemmas.append(lemma)
    return lemmas, ""


def _statement(sequent: Sequent) -> Json:
    return {"hypotheses": [tree(one) for one in sequent.hypotheses], "goal": tree(sequent.goal)}


def proved(
    sequent: Sequent, lemma: Lemma, definedness: Sequence[Lemma], tactics: Tactics
) -> ProofResult:
    whole = tactics.join(obligation(*sequent), [one.at() for one in (*definedness, lemma)])
    certificate = certify("theorem", _statement(sequent), entries(whole), Theorem)
    remarks = lemma.remarks or (
        Remark("by algebra" if sequent.goal.variables else "by evaluation"),
    )
    result = ProofResult("proved", certificate.statement, Evidence.CERTIFIED, certificate)
    return replace(result, _remarks=remarks, _lemma=whole)


def refuted(sequent: Sequent, values: ExactPoint) -> ProofResult:
    certificate = certify("counterexample", _statement(sequent), values, Counterexample)
    exact = {name: exact_value(value) for name, value in values.items()}
    reason = problems.sides(sequent.goal, values)
    return ProofResult(
        "refuted", show_claim(*sequent), Evidence.CERTIFIED, certificate, exact, reason
    )


def undecided(sequent: Sequent, reason: str) -> ProofResult:
    return ProofResult("undecided", show_claim(*sequent), reason=reason)


def _of_chain(whole: Sequent, results: Sequence[ProofResult]) -> ProofResult:
    """The first false link decides."""
    links = tuple(results)
    if wrong := [link for link in links if link.verdict == "refuted"]:
        return replace(wrong[0], statement=show_claim(*whole), reason="", links=links)
    if any(link.verdict == "undecided" for link in links):
        return replace(undecided(whole, ""), links=links)
    lemmas = [link._lemma for link in links if isinstance(link._lemma, Lemma)]
    result = ProofResult("proved", show_claim(*whole), Evidence.SOLVER)
    if len(lemmas) == len(links):
        joiner = Tactics(Deadline())  # what is proved stays proved when the time is up
        result = proved(whole, lemmas[0], lemmas[1:], joiner)
    return replace(result, reason=links[0].reason, links=links, _remarks=())
