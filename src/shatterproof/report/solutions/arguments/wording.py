"""What the arguments give, and the phrases that they share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from ....kernel.arithmetic.evaluation import exact
from ....kernel.classes.concepts import Concept, FormulaClass, Labelling, Point
from ....kernel.printing import show
from ....kernel.reasoning.logic import Logic
from ....kernel.terms import Term, number
from ....solving.refutations.relaxation import term_of
from ...documents import notation
from ...documents.blocks import DocumentBlock


class Size(NamedTuple):
    """A number of points: a plain number, or a term in the size of a family."""

    term: Term

    @staticmethod
    def of(value: int) -> "Size":
        return Size(number(value))

    @property
    def value(self) -> int | None:
        return None if self.term.variables else int(exact(self.term) or 0)

    def derived(self, plus: int = 0, over: int = 1) -> "Size":
        logic = Logic()
        p = logic.polynomial((self.term + plus) / over)
        return Size(term_of(logic, dict(sorted(p.items(), key=lambda one: -len(one[0])))))

    @property
    def tex(self) -> str:
        return notation.tex(self.term)

    def __str__(self) -> str:
        return f"${self.tex}$"

    def times(self, noun: str) -> str:
        return f"one {noun}" if self.value == 1 else f"{self} {noun}s"


Telling: TypeAlias = Callable[[Size], list[DocumentBlock]]


class Construction(NamedTuple):
    """Points, and a rule for a concept that keeps just those that are marked 1."""

    points: Sequence[Point]
    concept: Callable[[Labelling], Concept | None]
    tell: Telling
    free: bool  # no condition can forbid what the rule asks for, whatever the labelling
    described: bool = False  # the telling says which the points are
    example: Labelling | None = None  # the one to draw
    anywhere: bool = False  # any points of the domain would do
    signed: bool = False  # it uses the complements too, which another case of the class has


class Impossibility(NamedTuple):
    """Why no set of some size is shattered."""

    gist: str  # one sentence of plain text, in lower case, for feedback
    tell: Telling


class Count(NamedTuple):
    """The labellings that any points can get, counted."""

    formula: Callable[[Term], Term]  # of the number of points
    tell: Telling  # why there are no more
    attained: str = ""  # why some points get them all, if that is so for every number of points


class Voice(NamedTuple):
    """How points and terms are written: in a document, or in feedback."""

    names: Sequence[str]
    typeset: bool

    def math(self, text: str) -> str:
        return f"${text}$" if self.typeset else text

    def raw(self, term: Term) -> str:
        return notation.tex(term) if self.typeset else show(term)

    def term(self, term: Term) -> str:
        return self.math(self.raw(term))

    def point(self, at: int) -> str:
        return self.math(self.names[at])

    def points(self, places: Sequence[int]) -> str:
        return listed([self.point(at) for at in places])

    def sign(self, bit: int) -> str:
        return self.math("-+"[bit])


TYPESET, PLAIN = Voice((), True), Voice((), False)


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]


def sequence(size: Size, separator: str = ", ", letter: str = "p") -> str:
    """p_1, ..., p_n, in LaTeX."""
    if size.value is not None and size.value <= (3 if separator == ", " else 5):
        return separator.join(f"{letter}_{{{at + 1}}}" for at in range(size.value))
    dots = r"\ldots " if separator == ", " else r"\cdots "
    return separator.join([f"{letter}_{{1}}", dots, f"{letter}_{{{size.tex}}}"])


def unused(concepts: FormulaClass, letters: str) -> str:
    """The first of the letters with which no name in the class starts."""
    taken = {name[0] for name in concepts.coordinate_names + concepts.parameter_names}
    return next(one for one in f"{letters}ABCDEFGJKLMNOPQTUVWXYZξζηθ" if one not in taken)


def alternating(size: int, first: int = 1) -> Labelling:
    return tuple((at + first) % 2 for at in range(size))
