"""Points, sets, classes, functions and vectors, written out as people type them.

A point is its name, a set a `frozenset`, a pair or a vector a tuple, and a function a `dict`.
"""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ...kernel.terms import Term, number
from ...kernel.typed.types import POINTS, REAL, TRUTH, Type, function, set_of, sides
from ...results.errors import InputError
from ..formulas.classes import parse_class
from ..formulas.syntax import check_brackets, reading
from ..limits import MAX_ANSWER_NESTING
from .grammar import parse, plain
from .numerals import Numbers, items_of
from .side_remarks import without_list_marks
from .values import meant

_EMPTY = re.compile(r"[∅Øø⌀]|\\(emptyset|varnothing)|(?i:(the )?empty( ?set)?)")
_GAP = r"[,;\n&]|\\\\|\band\b"
_ARROW = r"[:=↦→]|\|?->|\\(?:mapsto|to|rightarrow)\b"
_NAME = re.compile(
    r"(?<![\w\\])(?P<name>\\?[^\W\d]\w*?)"
    r"(_?(?P<index>\d+)|_?[(\[{](?P<argument>[^][(){}=]*)[])}])?\s*:?=(?!=)"
)
_POINT = re.compile(r"[-+]?[\w.'/\\]+(_\{\w+\})?|\([^(){}]*\)")
_ANY_SET = set_of(POINTS)


class _Piece(NamedTuple):
    whole: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.whole[self.start : self.end]

    def error(self, problem: str, advice: str = "") -> InputError:
        return InputError(problem, "", (self.start, self.end), advice)

    def part(self, start: int, end: int) -> "_Piece":
        text = self.whole[start:end]
        start += len(text) - len(text.lstrip())
        return _Piece(self.whole, start, start + len(text.strip()))

    def outside(self, pattern: str | re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that start outside all brackets."""
        depth, at = 0, self.start
        for found in re.compile(pattern).finditer(self.whole, self.start, self.end):
            passed, at = self.whole[at : found.start()], found.start()
            depth += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
            if not depth:
                yield found

    def split(self, pattern: str) -> list["_Piece"]:
        ends = [self.start, *[at for x in self.outside(pattern) for at in x.span()], self.end]
        pieces = (self.part(*ends[at : at + 2]) for at in range(0, len(ends), 2))
        return [piece for piece in pieces if piece.text]

    def inside(self) -> "_Piece | None":
        """If one pair of brackets is round all of it."""
        if self.text[:1] in tuple("([{") and len(list(self.outside(r"\S"))) == 1:
            return self.part(self.start + 1, self.end - 1)
        return None


def _whole(text: str) -> _Piece:
    cleaned = plain(text)
    check_brackets(cleaned, MAX_ANSWER_NESTING)
    return _Piece(cleaned, 0, 0).part(0, len(cleaned))


def read_sets(text: str) -> list[frozenset[str]]:
    """The concepts of a class such as `{∅, {a}, {a, b}}`, in their order."""
    with reading(text):
        return [_value(one, _ANY_SET, Numbers()) for one in _members(_whole(text))]


def read_objects(text: str, types: Mapping[str, Type]) -> dict[str, Any]:
    """The values that are given, by name. A class may also be a formula, or from the catalog."""
    example = f"name each value, as in {next(iter(types), 'a')} = ..."
    with reading(text):
        whole, numbers = _whole(without_list_marks(plain(text))), Numbers()
        whole = whole.inside() or whole
        starts = list(whole.outside(_NAME))
        if not starts or whole.part(whole.start, starts[0].start()).text.strip(",;"):
            raise [*whole.split(_GAP), whole][0].error("this value has no name", example)
        values, entries, ends = dict[str, Any](), dict[str, dict[Any, Any]](), [whole.end]
        ends[:0] = [found.start() for found in starts[1:]]
        pieces = [_trimmed(whole.part(x.end(), end)) for x, end in zip(starts, ends, strict=True)]
        for at, found in enumerate(starts):
            head = whole.part(*found.span())
            piece = next((one for one in pieces[at:] if one.text), None)  # H = G = {...}
            if piece is None or (piece is not pieces[at] and found.end() + 2 < ends[at]):
                raise head.error("a value is missing after this")
            if name := meant(re.sub(r"[\s\\{}]|:?=", "", found[0]), list(types)):
                if name in values:
                    raise head.error(f"{name} is given twice")
                values[name] = _value(piece, types[name], numbers)
                continue
            name, group = (
                meant(found["name"], list(types)),
                "index" if found["index"] else "argument",
            )
            if not name or not found[group] or not sides(types[name]):
                raise head.error("there is no such variable", f"give {', '.join(types)}")
            argument = whole.part(*found.span(group))
            _enter(entries.setdefault(name, {}), argument, piece, types[name], numbers)
        for name, table in entries.items():
            if name in values:
                raise InputError(f"{name} is given twice")
            values[name] = _function(table, types[name], whole)
        return values


def _trimmed(piece: _Piece) -> _Piece:
    """Without what joins it to the next value."""
    words = {"and", "with", "where", ",", ";", "&", "\\"}
    for found in reversed(list(re.finditer(r"\w+|\S", piece.text))):
        if found[0].lower() not in words:
            return piece.part(piece.start, piece.start + found.end())
    return piece.part(piece.start, piece.start)


def _members(piece: _Piece) -> list[_Piece]:
    if _EMPTY.fullmatch(piece.text):
        return []
    if (inner := piece.inside()) is None or piece.text[0] == "(":
        raise piece.error("a set is expected here", "write it in braces, as {1, 2}, or {} or ∅")
    return inner.split(_GAP)


def _value(piece: _Piece, type: Type, numbers: Numbers) -> Any:
    if type == REAL:
        return _number(piece, numbers)
    if type == TRUTH:
        if piece.text.lower() not in ("true", "false", "1", "0"):
            raise piece.error("true or false is expected here")
        return piece.text.lower() in ("true", "1")
    if not isinstance(type, tuple):
        return _point(piece)
    if type[0] == "->" and type[2] == TRUTH:
        if sides(type[1])[1:] == (TRUTH,) and _is_formula(piece.text):
            return _formula_class(piece)
        return frozenset(_value(one, type[1], numbers) for one in _members(piece))
    items = (piece.inside() or piece).split(_GAP)
    if type[0] == "*":
        if len(items) != 2:
            raise piece.error("a pair is expected here", "write (1, 2)")
        return tuple(_value(one, kind, numbers) for one, kind in zip(items, type[1:], strict=True))
    table: dict[Any, Any] = {}
    halves = [item.split(_ARROW) for item in items]
    for at, (item, both) in enumerate(zip(items, halves, strict=True), 1):
        if len(both) != len(halves[0]) or len(both) not in (1, 2):
            raise item.error("a point and its value are expected", "write {1: 1/2, 2: 1/2}")
        argument = both[0] if both[1:] else _Piece(str(at), 0, len(str(at)))
        _enter(table, argument, both[-1], type, numbers)
    return _function(table, type, piece)


def _enter(table: dict[Any, Any], x: _Piece, value: _Piece, type: Type, numbers: Numbers) -> None:
    domain, kind = sides(type)
    if isinstance(key := _value(x, domain, numbers), dict):
        raise x.error("a function of functions cannot be written out")
    if key in table:
        raise x.error(f"{x.text} is given two values")
    table[key] = _value(value, kind, numbers)


def _function(table: dict[Any, Any], type: Type, piece: _Piece) -> Any:
    if sides(type)[1] == TRUTH:
        return frozenset(x for x, kept in table.items() if kept)
    if sides(type)[0] != REAL:
        return table
    if type != function(REAL, REAL) or set(table) != {number(k + 1) for k in range(len(table))}:
        raise piece.error("a vector is expected, with entries from 1 on", "write (3, 4)")
    return tuple(table[number(k + 1)] for k in range(len(table)))


def _point(piece: _Piece) -> str:
    if _EMPTY.fullmatch(piece.text) or not _POINT.fullmatch(piece.text) or ".." in piece.text:
        advice = "name each point, as in {1, 2} or {a, b}, with commas between them"
        raise piece.error("a point is expected here", advice)
    name = re.sub(r"[\s\\{}]", "", piece.text)
    if re.fullmatch(r"[-+]?(\d{1,30}/0*[1-9]\d{0,30}|\d{0,30}\.\d{1,30}|\d{1,30}\.?)", name):
        return str(Fraction(name))  # 0.5 and 1/2 are one point
    return re.sub(r"(?<=[^\W\d_])_(?=\d+\Z)", "", name)  # and so are x_1 and x1


def _number(piece: _Piece, numbers: Numbers) -> Term:
    text = re.sub(r"\s*\\?%\Z", "", piece.text)
    items = items_of(parse(" " * piece.start + text))
    if len(items) != 1:
        raise piece.error("one number is expected here")
    value = numbers.value(items[0].node)
    if text == piece.text:
        return value
    return number(Fraction(value.value, 100)) if value.op == "number" else value / 100


def _is_formula(text: str) -> bool:
    return bool(re.search(r"[:|]|\\mid|\A\W*[^\W\d]\w+\s*\(", text))


def _formula_class(piece: _Piece) -> Any:
    try:
        return parse_class(piece.text)
    except InputError as error:
        low, high = error.span if error.span and error.text == piece.text else (0, len(piece.text))
        span = piece.start + low, piece.start + high
        raise InputError(error.problem, "", span, error.advice) from None
