"""What a cell said before a spreadsheet opened and saved it."""

import re
from decimal import Decimal
from fractions import Fraction

from ....results.errors import printable
from ...sheets.sheet import identity

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}[.,]?\d{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d{1,2})?")


def text_in(cell: str) -> str:
    """Without the mark that keeps it from being run as a formula."""
    return re.sub(r"\A'(?=\s*[-=+@＝＋－＠])", "", cell.strip()).strip()


def number_in(cell: str) -> Fraction | None:
    """With a decimal point or comma."""
    text = cell.strip().removeprefix("'")
    return Fraction(Decimal(text.replace(",", "."))) if _NUMBER.fullmatch(text) else None


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def could_be(cell: str, written: str) -> bool:
    """A number loses its zeros, a long one its last digits, and a rare letter becomes a ?."""
    now, before = (" ".join(text.split()) for text in (text_in(cell), text_in(printable(written))))
    if len(now) == len(before) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in zip(now, before, strict=True)
    ):
        return True
    value, original = number_in(now), number_in(before)
    if value is None or original is None:
        return False
    exponent = int(Decimal(now.removeprefix("'").replace(",", ".")).as_tuple().exponent)
    lost = max(exponent, len(str(int(value))) - 15)  # a spreadsheet keeps 15 digits
    return value == original or (lost > 0 and abs(value - original) < 10**lost)


def could_name(cell: str, student: str) -> bool:
    return could_be(identity(cell), identity(student)) or could_be(cell, student)
