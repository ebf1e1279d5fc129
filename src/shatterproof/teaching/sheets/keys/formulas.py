"""The keys of questions for a formula: the dimension of a family, or a growth function."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ....dimension.growth import search_growth
from ....dimension.subject import examine
from ....dimension.vc import search_dimension
from ....kernel.classes.concepts import ConceptClass
from ....kernel.terms import Term
from ....language.formulas.statements import parse_term
from ....language.sources import read_class
from ....results.dimension import Dimension
from ....results.evidence import Evidence
from ....results.family import FamilyDimension
from ....results.growth import Growth
from ....results.marking.feedback import Part
from ....solving.deadline import Deadline
from ...judge.formulas import COUNTED, FormulaClaim, read_formulas, settled_rows
from .base import Key, MarkedPart, all_or_nothing
from .classes import ClassKey

if TYPE_CHECKING:
    from ....language.general.families import Family


class FormulaKey(Key):
    size: str  # its letter

    @property
    @abstractmethod
    def fits(self) -> int:
        """The size up to which the values are known."""

    @property
    def checked(self) -> str:
        return f"only for {self.size} up to {self.fits}" if self.fits else "only against bounds"

    def _readings(self, answer: str) -> Sequence[FormulaClaim]:
        return read_formulas(answer, self.size, growth=bool(self.question.letter))

    def _shown(self, claim: FormulaClaim) -> str:
        return claim.shown

    def _by_answer(
        self, claim: FormulaClaim, own: FormulaClaim, doubt: Part, deadline: Deadline
    ) -> MarkedPart:
        evidence = Evidence.INSTANCES if self.fits else Evidence.CITED
        return all_or_nothing(claim.beside(own.formula, None, evidence, deadline))


class FamilyKey(FormulaKey):
    family: "Family"

    def read(self) -> None:
        self.size = self.family.size
        self.members: list[Dimension] = []  # from size 1, where no theorem applies

    @cached_property
    def found(self) -> FamilyDimension:
        from ....dimension.shapes.families import family_dimension  # which loads the library

        def search(concepts: ConceptClass, deadline: Deadline) -> Dimension:
            self.members.append(search_dimension(concepts, deadline))
            return self.members[-1]

        self.members = []  # an interrupted search starts again
        with self._searching() as deadline:
            return family_dimension(self.family, deadline, search, lambda _: None)

    @cached_property
    def by_theorem(self) -> Term | None:
        """None for an infinite dimension."""
        text = self.found.formula or "inf"
        return None if text == "inf" else parse_term(text, f"{self.size} in N")

    @property
    def fits(self) -> int:
        return sum(one.status != "bounds" for one in self.members[: len(self.found.values)])

    def unsettled(self) -> str | None:
        if self.found.certificate:
            return None
        values = "; ".join(f"{self.size} = {one.size}: {one}" for one in self.found.values)
        return f"no theorem gives the VC dimension, so the question needs an answer ({values})"

    def _judge(self, claim: FormulaClaim, deadline: Deadline) -> MarkedPart:
        if certificate := self.found.certificate:
            return all_or_nothing(
                claim.beside(self.by_theorem, certificate, Evidence.CERTIFIED, deadline)
            )
        return all_or_nothing(claim.beside_members(enumerate(self.members, 1)))


class GrowthFormulaKey(FormulaKey, ClassKey):
    def read(self) -> None:
        self.subject, self.size = examine(read_class(self.source)), self.question.letter

    @cached_property
    def growth(self) -> Growth:
        with self._searching() as deadline:
            return search_growth(self.subject, COUNTED, deadline)

    @property
    def fits(self) -> int:
        return settled_rows(self.growth)

    def unsettled(self) -> str:
        values = ", ".join(str(row.lower) for row in self.growth.rows[: self.fits])
        return (
            f"a growth function is only computed, so the question needs an answer ({values}, ...)"
        )

    def _judge(self, claim: FormulaClaim, deadline: Deadline) -> MarkedPart:
        return all_or_nothing(claim.beside_counts(self.growth))
