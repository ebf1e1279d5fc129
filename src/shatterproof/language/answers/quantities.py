"""A dimension or a count as typed, with its name before it and the working that leads to it."""

import math
import re

from ...kernel.terms import Term, substitute, variable
from ...results.errors import InputError
from ..formulas.statements import parse_term
from ..formulas.syntax import reading
from ..operators import FUNCTIONS
from . import shorthand
from .grammar import NotNumeric, parse, plain
from .numerals import Numbers, items_of

# What may stand before the value: `VC(H) =`, `d_{VC} =`, `m_H(3) =` or `the VC dimension is`.
_LEAD = re.compile(
    r"=|([^\W\d]|\\)([\w\s{}\\(),]|-(?=d)|=(?= *\d+\))){0,60}[=:]"
    r"|vc\w*\([^()=]*\) *=|(the |it )?(vc[- ]?)?(dim|dimension|answer)?( of \w+)? ?is\b",
    re.IGNORECASE,
)
# Words that may name each quantity. Another name, such as `break point`, may be of another one.
_NEUTRAL = r"the|so|my|final|it|its|is|answer|ans|q|question|h|c|f|math\w+|text\w*|operatorname"
_DIMENSION = re.compile(rf"{_NEUTRAL}|v|d|d?vcd?|(vc)?dim\w*?", re.IGNORECASE)
_GROWTH = re.compile(
    rf"{_NEUTRAL}|[msgπτδ]h?|pi|tau|delta|growth|function|number|max\w*|label?lings|dichotomies",
    re.IGNORECASE,
)
_LABELLINGS = "label?lings?|dichotom(y|ies)"
_HEDGE = re.compile(r"[<>≤≥≠]|\\[lgn]eq?\b|\b(not|least|most|bound|or|than|maybe)\b", re.IGNORECASE)
_INFINITE = re.compile(
    r"\+?\s*(∞|\\infty|inf|infty|infinite( (vc[- ]?)?dim\w*)?|infinity|unbounded|oo)", re.IGNORECASE
)
_SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ARITHMETIC = re.compile(rf"\\?({'|'.join(FUNCTIONS)}|binom|[dt]?frac)\b")


def dimension_readings(text: str) -> list[float]:
    """The VC dimension that is claimed, which may be infinite; then any other in its working."""
    with reading(text):
        value = _value_of("the VC dimension", _DIMENSION, "points?", text)
        return [math.inf] if _INFINITE.fullmatch(value.strip()) else [*_working(value, text)]


def formula_readings(text: str, size: str, growth: bool = False) -> list[Term | None]:
    """The formula in this size that is claimed for a dimension or a growth function, or None for
    infinite; then any other before it."""
    with reading(text):
        every = rf"(?i)[\s,;$]*for (all |every |any |each )?\$?{size}( *(>=|≥|\\geq?) *1)?[\s$.]*\Z"
        named = (
            ("the growth function", _GROWTH, _LABELLINGS)
            if growth
            else ("the VC dimension", _DIMENSION, "points?")
        )
        if unclear := re.search(r"[-+] *[0-9]+ ?C ?[0-9]|[^\W\d_]!\s*\Z", text):
            advice = "write C(n + 1, 2) for a binomial coefficient, and no exclamation mark"
            raise InputError("this can be read in two ways", "", unclear.span(), advice)
        value = _value_of(*named, re.sub(every, "", text))
        if _INFINITE.fullmatch(value.strip()) and not growth:
            return [None]
        letter = size.lower() if size in ("N", "Z", "R") else size  # these are domains
        steps = [_spelt_out(step, letter) for step in reversed(value.split("="))]
        # In this subject a bare log is as often to base 2.
        steps += [re.sub(r"\\?log(?![\w^])", "log2", step) for step in steps if "\\" not in step]
        steps += [re.sub(r"\\log(?![_^])", r"\\log_2 ", step) for step in steps]
        try:
            read = [parse_term(step, f"{letter} in N") for step in dict.fromkeys(steps)]
        except InputError as error:
            raise InputError(error.problem, "", (0, len(text)), error.advice) from None
        formulas = [substitute(one, {letter: variable(size)}) for one in read]
        for name in sorted({name for one in formulas for name in one.variables} - {size}):
            problem = f"{name} has no meaning here"
            raise InputError(problem, "", (0, len(text)), f"write a formula in {size}")
        return list(dict.fromkeys(formulas))


def _spelt_out(formula: str, size: str) -> str:
    """The size is the only name and no function, so what stands beside it is a factor."""
    letter = rf"(?<![A-Za-z\\_]){size}(?![A-Za-z_])"
    if len(size) == 1 and size not in "cC":
        formula = re.sub(rf"(?<![A-Za-z\\_]){size.swapcase()}(?![A-Za-z_])", size, formula)
    formula = (
        re.sub(rf"(?<=[\d)]) *x *(?={size}\b|[\d(])", "*", formula) if size != "x" else formula
    )
    # As 1/(2*m), 1/2 m would be no whole number.
    formula = re.sub(
        rf"(?<![\w.^/])([0-9]+/[0-9]+) *(?={size}\b|{size}[²³])",
        r"(\1)*",
        formula.replace("½", "1/2 "),
    )
    operand = rf"{size}|[0-9]+|\([^()]*\)"
    formula = re.sub(rf"(?<![\w^/)])({operand}) ?C ?([0-9]+)", r"\\binom{\1}{\2}", formula)
    formula = re.sub(r"\(([^()]*) choose ([^()]*)\)", r"\\binom{\1}{\2}", formula)

    def times(found: re.Match[str]) -> str:
        # After 1/m or 2^m, the next factor may or may not belong to it.
        unclear = re.search(rf"(/|\^|\*\*) *({operand})!?\Z", formula[: found.end()].rstrip())
        return found[0] + "*" * (not unclear)

    return re.sub(rf"(?:{letter}|[)!²³]) *(?=\()|[)!] *(?={size}\b)", times, formula)


def count_readings(text: str, m: int) -> list[int]:
    """The value that is claimed for a growth function at m; then any other in its working."""
    with reading(text):
        quantity = f"the number of labellings of {m} points"
        value = _value_of(quantity, _GROWTH, _LABELLINGS, text)
        name = shorthand.binomials(plain(text))[: len(value) - len(value.lstrip())]
        for at in re.finditer(r"[(,]\s*(?:\w\s*=\s*)?([0-9]{1,9})\s*\)(?=\s*[=:])", name):
            if int(at[1]) != m:
                raise InputError(f"the question is about {m} points", "", at.span(1))
        working, equals, last = value.rpartition("=")
        return _working(shorthand.substituted(working, "[mnN]", str(m)) + equals + last, text)


def _value_of(quantity: str, words: re.Pattern[str], unit: str, text: str) -> str:
    """The text without the name of the quantity before it, and its unit after it."""
    cleaned = plain(text)
    if hedge := _HEDGE.search(cleaned):
        raise InputError("this is not one definite value", "", hedge.span(), "give one number")
    cleaned = re.sub(rf"(?i)(?<=\w)\s+({unit})\s*\Z", "", cleaned)
    cleaned = shorthand.binomials(cleaned)
    lead = _LEAD.match(cleaned, len(cleaned) - len(cleaned.lstrip()))
    if not lead or _ARITHMETIC.match(lead[0]):
        return cleaned
    # The class goes by any name, in parentheses or after "of".
    name = re.sub(r"(?is)\(.*\)|\bof\b(?!.*(param|point|input|space)).*", " ", lead[0])
    if not all(map(words.fullmatch, re.findall(r"[^\W\d_]+", name))):
        problem = f"cannot tell whether this names {quantity}"
        raise InputError(problem, "", lead.span(), "give just the number")
    return " " * lead.end() + cleaned[lead.end() :]


def _working(chain: str, typed: str) -> list[int]:
    """The values along a chain of equalities, from the last. A true chain has only one."""
    steps, numbers = plain(chain).split("="), Numbers(differences="=" in chain)
    if len(steps) > 1:  # nothing here is a list or a date, so every sign is an operator
        steps = [re.sub(r"(?<=[\d)}]) *([-+])", r" \1 ", step) for step in steps]
    steps = [re.sub(r"(?<=[\d)])( *)x(?= *[\d(])", r"\1*", step) for step in steps]
    try:
        return list(dict.fromkeys(_natural(step, numbers) for step in reversed(steps)))
    except InputError as error:
        as_typed = len(steps) == 1 and plain(typed).endswith(steps[0].lstrip())
        span = error.span if as_typed else (0, len(typed))
        raise InputError(error.problem, "", span, error.advice) from None


def _natural(text: str, numbers: Numbers) -> int:
    if text.strip().lower() in _SPELLED:
        return _SPELLED.index(text.strip().lower())
    try:
        tree = parse(text)
    except NotNumeric as error:
        raise InputError(error.problem, "", error.span, "give one whole number") from None
    items = items_of(tree)
    if len(items) != 1:
        raise tree.error("one number is expected", "write it without commas or spaces")
    value = numbers.whole(items[0].node)
    if value < 0:
        raise tree.error("this cannot be negative")
    return value
