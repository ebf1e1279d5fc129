"""Verdicts on a formula for the dimension of a family. Only a theorem makes one correct."""

from contextlib import suppress
from dataclasses import replace
from itertools import tee

from ...dimension.shapes.families import as_term, for_all_sizes, small_members
from ...dimension.shapes.frame import Settled, certified
from ...dimension.shapes.setting import NotShown, Setting
from ...dimension.vc import search_dimension
from ...kernel.errors import TooLarge
from ...kernel.typed.bridge import lift
from ...kernel.typed.expressions import equal
from ...language.general.families import Family
from ...results.evidence import Evidence
from ...results.marking.feedback import Part, Verdict
from ...solving.deadline import Deadline, OutOfTime
from .agreement import agreed
from .formulas import FormulaClaim


def formula_part(family: Family, claims: list[FormulaClaim], deadline: Deadline) -> Part:
    with suppress(OutOfTime, TooLarge, NotShown):
        if found := for_all_sizes(family, deadline.share(0.7)):
            return agreed([_by_theorem(claim, *found, deadline) for claim in claims])
    members = tee(small_members(family, deadline, search_dimension), len(claims))
    return agreed(list(map(FormulaClaim.beside_members, claims, members)))


def _by_theorem(claim: FormulaClaim, setting: Setting, both: Settled, deadline: Deadline) -> Part:
    """The certificate of a right answer states the student's own formula, where that can be."""
    bound = both.bound and setting.tidy(both.bound)
    certificate = certified(setting, bound, bound, both.lemma)
    true = as_term(bound) if bound else None
    part = claim.beside(true, certificate, Evidence.CERTIFIED, deadline.share(0.5))
    if part.verdict == Verdict.CORRECT and bound and claim.formula not in (true, None):
        theirs = lift(claim.formula, {})
        with suppress(NotShown, OutOfTime, TooLarge):
            same = setting.prove(equal(bound, theirs))
            return replace(part, certificate=certified(setting, theirs, theirs, both.lemma, same))
    return part
