"""Finding a lifting: the formula as one comparison of a combination of features with 0."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from ...kernel.arithmetic.polynomials import Monomial, Polynomial, add, multiply, scale
from ...kernel.classes import encodings
from ...kernel.classes.concepts import FormulaClass, count, names_of
from ...kernel.classes.dimension import INEQUALITIES, lifted_form, not_lifted
from ...kernel.reasoning.logic import FALSE, TRUE, Logic
from ...kernel.terms import ONE, Term, apply, substitute
from ...results.upper_proofs import ByLifting, LiftedCase
from ...solving.deadline import Deadline
from ...solving.elimination import echelon
from ...solving.refutations.literals import equation_of
from ...solving.refutations.prover import Prover
from ...solving.refutations.relaxation import term_of
from ..identities import angle_sums, squared
from ..linearity import few_valued
from . import UpperTask

_MAX_CASES = 64
_CONFLICTS = 500

Column: TypeAlias = dict[tuple[int, Monomial], Fraction]  # by case and monomial in the parameters
Matrix: TypeAlias = dict[Monomial, Column]  # by monomial in the point


def by_lifting(task: UpperTask, affine: bool = False) -> ByLifting | None:
    """With `affine`, one that Cover's count applies to: inequalities, and 1 among the features."""
    if not isinstance(concepts := task.concepts, FormulaClass):
        return None
    finite = [
        d for d in few_valued(concepts.parameters) if concepts.formula.variables & set(d.names)
    ]
    splits = [(), names_of(finite)] if 1 < (count(finite) or 0) <= _MAX_CASES else [()]
    found = [_Lifter(concepts, split, task.deadline).lift(affine) for split in splits]
    return min(filter(None, found), key=lambda lifted: lifted.bound, default=None)


class _Lifter:
    def __init__(self, concepts: FormulaClass, split: Sequence[str], deadline: Deadline) -> None:
        self.concepts, self.split, self.deadline = concepts, split, deadline
        self.logic, self.cases = Logic(), encodings.cases(concepts, split)
        self.products: list[tuple[Term, Term]] = []  # whose signs the proof will need

    def lift(self, affine: bool) -> ByLifting | None:
        comparisons = [self.comparison(substitute(self.concepts.formula, c)) for c in self.cases]
        relations = [one[1] for one in comparisons if one]
        matrix = self.matrix([one[0] for one in comparisons if one])
        if None in comparisons or not matrix:
            return None
        affine = affine or len(set(relations)) > 1
        if affine and not set(relations) <= INEQUALITIES:
            return None
        lead = None if affine else self.positive_column(matrix)
        # The positive coefficient has to come first, and the constant reads best last.
        matrix = {m: matrix[m] for m in sorted(matrix, key=lambda m: (m != lead, not m))}
        features, columns = self.factorised(matrix)
        if affine and ONE not in features:
            features, columns = self.factorised({m: column for m, column in matrix.items() if m})
            features, columns = [*features, ONE], [*columns, matrix.get((), {})]
        if lead is not None and not self.always_positive(columns[0]):
            features[0] = term_of(self.logic, scale(self.logic.polynomial(features[0]), -1))
            columns[0] = {key: -c for key, c in columns[0].items()}
        branches = [
            self.branch(at, features, columns, relation, lead is not None)
            for at, relation in enumerate(relations)
        ]
        cases, pinned = tuple(filter(None, branches)), lead is not None
        if len(cases) < len(branches):
            return None
        return ByLifting(len(features) - pinned, tuple(features), pinned, tuple(self.split), cases)

    def comparison(self, formula: Term) -> tuple[Polynomial, str] | None:
        logic = self.logic
        literal = logic.literal(formula)
        if literal in (TRUE, FALSE):
            return {}, ">=" if literal == TRUE else ">"
        if abs(literal) in logic.positive:
            p = self.squared(logic.positive[abs(literal)])
            return (p, ">") if literal > 0 else (scale(p, -1), ">=")
        if side := equation_of(logic, literal):
            return side, "==" if literal > 0 else "!="
        return None

    def squared(self, p: Polynomial) -> Polynomial:
        """With the same sign, and no root around both the point and a parameter."""
        coordinates = set(self.concepts.coordinate_names)
        names = {m: {name for x in m for name in self.logic.meaning[x].variables} for m in p}
        moving = [m for m in p if names[m] & coordinates]
        if len(moving) == 1 and names[moving[0]] - coordinates:
            p, products = squared(self.logic, p, moving[0])
            self.products += products
        return p

    def phases(self, formula: Term) -> list[tuple[Term, Term, Term]]:
        coordinates = self.concepts.coordinate_names
        return list(angle_sums(lambda part: part.variables.isdisjoint(coordinates), formula))

    def expanded(self, x: int) -> Polynomial:
        term = self.logic.meaning[x]
        for _, u, v in [found for found in self.phases(term) if found[0] is term]:
            sin_u, cos_u, sin_v, cos_v = (apply(f, w) for w in (u, v) for f in ("sin", "cos"))
            sine, cosine = sin_u * cos_v + cos_u * sin_v, cos_u * cos_v - sin_u * sin_v
            return self.logic.polynomial(sine if term.op == "sin" else cosine)
        return {(x,): 1}

    def matrix(self, polynomials: list[Polynomial]) -> Matrix | None:
        """None if some part, such as sin(w*x), depends on both the point and the parameters."""
        meaning, coordinates = self.logic.meaning, set(self.concepts.coordinate_names)
        matrix: Matrix = {}
        for case, p in enumerate(polynomials):
            p = add(*[scale(multiply(*map(self.expanded, m)), c) for m, c in p.items()])
            for monomial, c in p.items():
                moving = tuple(x for x in monomial if meaning[x].variables & coordinates)
                if any(meaning[x].variables - coordinates for x in moving):
                    return None
                rest = tuple(x for x in monomial if x not in moving)
                matrix.setdefault(moving, {})[case, rest] = Fraction(c)
        return matrix

    def coefficient(self, column: Column, case: int) -> Term:
        return term_of(self.logic, {m: c for (at, m), c in column.items() if at == case})

    def always_positive(self, column: Column, sign: int = 1) -> bool:
        for at, case in enumerate(self.cases):
            prover = Prover(self.deadline)
            prover.given(substitute(self.concepts.admissible, case))
            prover.given(self.coefficient(column, at) * sign <= 0)
            if prover.refute(_CONFLICTS // 5) is None:
                return False
        return True

    def positive_column(self, matrix: Matrix) -> Monomial | None:
        """A monomial whose coefficient never changes sign or vanishes."""
        order = sorted(matrix, key=lambda m: len(matrix[m]))
        return next((m for m in order for s in (1, -1) if self.always_positive(matrix[m], s)), None)

    def factorised(self, matrix: Matrix) -> tuple[list[Term], list[Column]]:
        """As few features as the rank allows. Their coefficients are the pivot columns."""
        monomials = list(matrix)
        rows, pivots = echelon(list(matrix.values()))
        combinations = [{m: c for m, c in zip(monomials, row, strict=True) if c} for row in rows]
        features = [term_of(self.logic, dict(one)) for one in combinations]
        return features, [matrix[monomials[at]] for at in pivots]

    def branch(
        self, at: int, features: list[Term], columns: list[Column], relation: str, pinned: bool
    ) -> LiftedCase | None:
        formula, case = self.concepts.formula, self.cases[at]
        coefficients = tuple(self.coefficient(column, at) for column in columns)
        claim = lifted_form(formula, tuple(features), coefficients, relation, pinned)
        prover = Prover(self.deadline)
        prover.given(*not_lifted(self.concepts, case, claim))
        for _, angle, phase in self.phases(substitute(formula, case)):
            prover.axiom("angle-sum", angle, phase)
        for p, q in self.products:
            prover.signs_of_product(p, q)
        steps = prover.refute(_CONFLICTS)
        return None if steps is None else LiftedCase(coefficients, relation, steps)
