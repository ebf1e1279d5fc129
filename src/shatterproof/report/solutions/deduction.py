"""A small refutation, retold as deductions and cases.

The arithmetic is the certificate's own: each `identity` step names comparisons that cannot all
hold. This only puts those steps in an order that a reader can follow.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...kernel.classes import encodings
from ...kernel.classes.concepts import FormulaClass, Labelling, Point
from ...kernel.reasoning.logic import FALSE, TRUE, Logic
from ...kernel.terms import Term, apply, substitute, variable
from ...results.upper_proofs import ByRefutation
from ...solving.deadline import Deadline, OutOfTime
from ...solving.refutations.literals import equation_of
from ...solving.refutations.prover import Prover
from ..documents import notation
from ..documents.blocks import Bullet, prose

MAX_LINES = 16
_MAX_PARTS, _CONFLICTS = 400, 60  # of the formulas at given points, and in refuting them
_MAX_LEMMAS, _MAX_DEPTH, _MAX_TRIES = 60, 3, 400


class Justification(NamedTuple):
    kind: str  # "given", "part", "lemma", "left" (the only alternative that is left) or "case"
    premises: tuple[int, ...] = ()
    origin: str = ""  # where a given fact comes from


class Told(NamedTuple):
    lines: list[tuple[int, Justification]]  # the last derives FALSE, unless there are cases
    split: int = 0
    cases: Sequence[tuple[int, "Told"]] = ()
    used: frozenset[int] = frozenset()

    @property
    def length(self) -> int:
        return len(self.lines) + sum(1 + case.length for _, case in self.cases)


Derived = dict[int, Justification]  # true literals, in the order in which they were found


class Deduction:
    def __init__(
        self,
        facts: Iterable[tuple[Term, str]],
        steps: Sequence[Sequence[Any]],
        names: Mapping[str, Term],
    ) -> None:
        """Each fact comes with its origin in words, or with none. `names` are those to print."""
        self.logic, self.tries, self.names = Logic(), 0, names
        self.given: Derived = {TRUE: Justification("given")}
        for fact, origin in facts:
            self.given.setdefault(self.logic.literal(fact), Justification("given", (), origin))
        self.lemmas = [
            tuple(map(self.logic.literal, step[1])) for step in steps if step[0] == "identity"
        ]

    def items(self) -> list[Bullet] | None:
        """None if it is too long, or needs more than these lemmas."""
        for depth in range(_MAX_DEPTH + 1) if len(self.lemmas) <= _MAX_LEMMAS else ():
            told = self.refute(dict(self.given), 0, depth)
            if told and told.length <= MAX_LINES:
                self.origins: dict[int, str] = {}
                for literal, reason in self.given.items():
                    self.origins |= dict.fromkeys(self.parts(literal), reason.origin)
                return self.tell(told)
        return None

    def parts(self, literal: int) -> Iterator[int]:
        """The literal, and all that it asserts as a conjunction."""
        yield literal
        for part in self.logic.conjuncts.get(literal, ()):
            yield from self.parts(part)

    def options(self, literal: int) -> list[int]:
        """What a disjunction offers."""
        return [
            option
            for part in self.logic.conjuncts.get(-literal, ())
            for option in self.options(-part) or [-part]
        ]

    def against(self, literal: int, known: Derived) -> tuple[int, ...] | None:
        """Known literals that make this one false."""
        if -literal in known:
            return (-literal,)
        if literal in self.logic.conjuncts:
            found = (self.against(part, known) for part in self.logic.conjuncts[literal])
            return next(filter(None, found), None)
        each = [self.against(option, known) for option in self.options(literal)]
        return sum(filter(None, each), ()) if each and all(each) else None

    def consequences(self, known: Derived) -> Iterator[tuple[int, Justification]]:
        for literal in known:
            if -literal in known:
                yield FALSE, Justification("lemma", (literal, -literal))
            for part in self.logic.conjuncts.get(literal, ()):
                yield part, Justification("part", (literal,))
        for literal in known:
            blocked = {option: self.against(option, known) for option in self.options(literal)}
            left = [option for option, why in blocked.items() if not why]
            if blocked and len(left) < 2:
                premises = (literal, *sum(filter(None, blocked.values()), ()))
                yield (
                    left[0] if left else FALSE,
                    Justification("left", tuple(dict.fromkeys(premises))),
                )
        for missing in (0, 1):
            for lemma in self.lemmas:
                unknown = [literal for literal in lemma if literal not in known]
                if len(unknown) == missing:
                    premises = tuple(literal for literal in lemma if literal in known)
                    yield -unknown[0] if unknown else FALSE, Justification("lemma", premises)

    def refute(self, known: Derived, start: int, depth: int) -> Told | None:
        """The literals from position `start` on are this case's own."""
        self.tries += 1
        while FALSE not in known:
            new = next((pair for pair in self.consequences(known) if pair[0] not in known), None)
            if new is None:
                break
            known[new[0]] = new[1]
        if FALSE in known:
            return self.trimmed(known, start, {FALSE})
        best = None
        for literal in list(known) if depth else ():
            options = self.options(literal)
            if not options or any(one in known for one in options) or self.tries > _MAX_TRIES:
                continue
            cases = []
            for option in options:
                case = self.refute(known | {option: Justification("case")}, len(known), depth - 1)
                if case is None:
                    break
                cases.append((option, case))
            else:
                needed = {literal}.union(*(case.used for _, case in cases))
                told = self.trimmed(known, start, needed)._replace(split=literal, cases=cases)
                best = told if best is None or told.length < best.length else best
        return best

    def trimmed(self, known: Derived, start: int, needed: set[int]) -> Told:
        lines = []
        for literal, reason in reversed(list(known.items())[start:]):
            if literal in needed:
                needed.update(reason.premises)
                if reason.kind in ("lemma", "left"):
                    lines.append((literal, reason))
        return Told(lines[::-1], used=frozenset(needed & set(list(known)[:start])))

    def is_equation(self, literal: int) -> bool:
        return equation_of(self.logic, literal) is not None

    def show(self, literal: int) -> str:
        parts = self.logic.conjuncts.get(abs(literal), ())
        if self.is_equation(literal):
            sides = self.logic.meaning[-parts[1]].args
            equation = substitute(apply("==" if literal > 0 else "!=", *sides), self.names)
            return f"${notation.tex(equation)}$"
        if parts:
            word, sign = (" and ", 1) if literal > 0 else (" or ", -1)
            return word.join(self.nested(sign * part, literal) for part in parts)
        formula = substitute(self.logic.meaning[abs(literal)], self.names)
        if formula.op != ">":
            return f"${notation.tex(formula if literal > 0 else ~formula)}$"
        left, right = formula.args
        return f"${notation.tex(right < left if literal > 0 else left <= right)}$"

    def nested(self, literal: int, within: int) -> str:
        compound = abs(literal) in self.logic.conjuncts and not self.is_equation(literal)
        return (
            f"({self.show(literal)})" if compound and literal * within < 0 else self.show(literal)
        )

    def cited(self, literals: Sequence[int]) -> str:
        *others, last = [
            self.show(one) + (f" ({self.origins[one]})" if self.origins.get(one) else "")
            for one in literals
        ]
        return f"{', '.join(others)} and {last}" if others else last

    def since(self, disjunction: int) -> str:
        origin = self.origins.get(disjunction)
        return (f"Since {origin}, " if origin else "We have ") + self.show(disjunction)

    def tell(self, told: Told) -> list[Bullet]:
        texts = []
        for literal, (kind, premises, _) in told.lines:
            if kind == "left":
                end = (
                    "that is impossible"
                    if literal == FALSE
                    else f"that leaves {self.show(literal)}"
                )
                texts.append(f"{self.since(premises[0])}. As {self.cited(premises[1:])}, {end}.")
            elif literal == FALSE:
                texts.append(f"Now {self.cited(premises)} cannot hold together.")
            else:
                source = f"From {self.cited(premises)}, we get" if premises else "Always,"
                texts.append(f"{source} {self.show(literal)}.")
        items = [Bullet(prose(text)) for text in texts]
        if told.cases:
            items.append(Bullet(prose(f"{self.since(told.split)}.")))
            items += [
                Bullet(prose(f"Suppose that {self.show(one)}."), self.tell(case))
                for one, case in told.cases
            ]
        return items


def of_sorted_points(concepts: FormulaClass, proof: ByRefutation) -> list[Bullet] | None:
    points, names = encodings.free_points(concepts, proof.size), {}
    member = encodings.membership(concepts, proof.split)
    for at, point in enumerate(points, 1):
        for name, term in zip(concepts.coordinate_names, point, strict=True):
            names[term.name] = variable(f"{name}_{at}" if name.isalpha() else f"{name}@{at}")
    facts = [(fact, "") for fact in encodings.sorted_in_domain(concepts, points)]
    for place, labelling in enumerate(proof.labellings, 1):
        own = encodings.own_parameters(concepts, labelling)
        copy = f"@{place}" if len(proof.labellings) > 1 else ""
        names |= {term.name: variable(name + copy) for name, term in own.items()}
        where = f" in labelling {place}" if copy else ""
        origins = [f"point {at} is ${'-+'[bit]}${where}" for at, bit in enumerate(labelling, 1)]
        said = encodings.realised(concepts, member, points, labelling, own)
        facts += zip(said, ["", *origins], strict=True)
    return Deduction(facts, proof.steps, names).items()


def at_points(
    concepts: FormulaClass, points: Sequence[Point], labelling: Labelling
) -> list[Bullet] | None:
    """Why no parameters give the labelling, if a few comparisons show it."""
    if concepts.formula.size * len(points) > _MAX_PARTS:
        return None
    said = encodings.realised(concepts, concepts.formula, points, labelling, {})
    origins = [f"$p_{{{at}}}$ is ${'-+'[bit]}$" for at, bit in enumerate(labelling, 1)]
    prover = Prover(Deadline())
    prover.given(*said)
    try:
        steps = prover.refute(_CONFLICTS)
    except OutOfTime:
        return None
    facts = zip(said, ["", *origins], strict=True)
    return Deduction(facts, steps, {}).items() if steps else None
