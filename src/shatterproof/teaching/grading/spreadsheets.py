"""The rows of a CSV file or a workbook under their header, whatever stands above it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...language.data.cells import quoted
from ...language.data.delimited import Row, lines_of, possible_headers, rows, separator_of
from ...results import files
from ...results.errors import InputError
from .markup import text_of
from .workbooks import read_workbook

MAX_BYTES = 100_000_000
WORKBOOKS = (".xlsx", ".xlsm")
_TOP = 30  # rows of a workbook, among which the header is
# Markdown's fences and rules, and Excel's line that names the separator.
_DECORATION = re.compile(r"```\w*|(:?-{3,}:? ?)+|sep=.?")
_ITEM_NUMBER = re.compile(r"\A\d+: ")


@dataclass(frozen=True)
class Spreadsheet:
    path: Path
    header: list[str]
    rows: list[Row]  # with the cells as they were typed

    @property
    def first(self) -> int:
        """The first column that has a header."""
        return next((at for at, cell in enumerate(self.header) if cell), 0)

    def named(self, name: str) -> list[int]:
        return [at for at, cell in enumerate(self.header) if folded(cell) == folded(name)]

    def matching(self, pattern: re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(self.header) if pattern.fullmatch(folded(cell))]

    def find(self, name: str) -> list[int]:
        """By its number from 1, by its header, or by the start of its header."""
        if re.fullmatch(r"[0-9]{1,6}", name) and 0 < int(name) <= len(self.header):
            return [int(name) - 1]
        start = re.compile(re.escape(folded(name)) + r"(?!\w).*")
        return self.named(name) or (self.matching(start) if name.strip() else [])

    def starting(self, start: str) -> list[int]:
        """By the start of the header alone, or of what follows Canvas's number for a question."""
        start = folded(start)
        words = [folded(text_of(_ITEM_NUMBER.sub("", cell)) or "") for cell in self.header]
        pairs = list(enumerate(zip(map(folded, self.header), words, strict=True)))
        for rest in (r"\Z", r"(?!\w)", r"(?<!\d)"):  # the closest fit first; Q1 is not Q10
            fits = re.compile(re.escape(start) + rest).match
            if found := [at for at, texts in pairs if any(map(fits, texts))]:
                scores = self.header[found[0]] + " ["  # Google repeats a question for its score
                return [at for at in found if not self.header[at].startswith(scores)]
        return []

    def column(self, name: str, purpose: str) -> int:
        found = self.find(name)
        if len(found) == 1:
            return found[0]
        many = f"{len(found)} columns" if found else "no column"
        advice = f"name it by its number; {self.listing()}"
        raise InputError(f"{self.path} has {many} {quoted(name)} for {purpose}", advice=advice)

    def cells(self, at: int) -> list[str]:
        """Those of a column that are not empty."""
        return [cell for row in self.rows if (cell := row.cell(at).strip())]

    def mostly(self, at: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(at)
        return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells) > 0

    def listing(self) -> str:
        shown = [
            f"{at} {quoted(' '.join(cell.split()))}" for at, cell in enumerate(self.header[:40], 1)
        ]
        if len(self.header) > 40:
            shown.append("...")
        return "the columns are " + ", ".join(shown)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def under(header: Row, everything: Sequence[Row], path: Path) -> Spreadsheet:
    """Exports that were pasted together repeat the header, and it is left out."""
    below = [row for row in everything if row.line > header.line and row.cells != header.cells]
    return Spreadsheet(path, [cell.strip() for cell in header.cells], below)


def read_rows(path: Path, fits: Callable[[Row], bool]) -> tuple[list[Row], Row | None]:
    """All rows, and the header: the first that `fits`. What stands below it has no say."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise InputError(f"cannot read {path}", advice="save it as .xlsx or as CSV")
    everything, line = (
        _workbook(path, fits) if path.suffix.lower() in WORKBOOKS else _text(path, fits)
    )
    if not everything:
        raise InputError(f"{path} is empty")
    return everything, next((row for row in everything if row.line == line), None)


def _text(path: Path, fits: Callable[[Row], bool]) -> tuple[list[Row], int | None]:
    text = files.read_text(path, MAX_BYTES)
    found = ((separator, row.line) for separator, row in possible_headers(text) if fits(row))
    separator, line = next(found, None) or (separator_of(lines_of(text)) or ",", None)
    return _undecorated(rows(text, separator, path, strip=False)), line


def _undecorated(found: Iterable[Row]) -> list[Row]:
    return [row for row in found if not _DECORATION.fullmatch(" ".join(row.cells).strip())]


def _workbook(path: Path, fits: Callable[[Row], bool]) -> tuple[list[Row], int | None]:
    sheets = {name: found for name, found in read_workbook(path, MAX_BYTES).items() if found}
    headers = {name: _header_line(found, fits) for name, found in sheets.items()}
    chosen = [name for name, line in headers.items() if line] or list(sheets)
    if len(chosen) > 1:
        problem = f"cannot tell which sheet of {path} to read: {', '.join(map(quoted, chosen[:9]))}"
        raise InputError(problem, advice="save the right one alone, with its header")
    return (sheets[chosen[0]], headers[chosen[0]]) if chosen else ([], None)


def _header_line(found: Sequence[Row], fits: Callable[[Row], bool]) -> int | None:
    """Not below a row that is as full, for there the table has begun."""
    fullest = 0
    for row in found[:_TOP]:
        if fits(row) and not fullest >= len(row.filled()) >= 3:
            return row.line
        fullest = max(fullest, len(row.filled()))
    return None
