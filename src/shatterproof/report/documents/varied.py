"""Where, in an author's formula, a name that varies stands for its value."""

import re
from collections.abc import Collection, Iterator

MARK = "\0"
_PART = re.compile(
    r"(?P<lettering>\\(?:text\w*|math[a-z]+|operatorname\*?|boldsymbol|bm|mbox|begin|end)"
    r"\s*(?:\{[^{}]*\}|\\?\w))|(?P<differential>\\[,; ]\s*d[A-Za-z](?![A-Za-z]))"
    r"|\\?[A-Za-z]+|\\.|[^\W\d_]"
)
_WORD = 3  # letters in a row, from which they are no product


def _name(part: str) -> str:
    return "eps" if part.endswith(("epsilon", "ε")) else part.removeprefix("\\")


def marked(formula: str, names: Collection[str]) -> str:
    """With `MARK` on both sides of each such name.

    A name stays if it is the index of a sum, has a subscript or a prime, is part of a word, or is
    the left side of `k = k`.
    """
    free = [x for x in names if not re.search(rf"_\s*\{{\s*{x}\s*(=|\\in)", formula)]

    def replaced(found: re.Match[str]) -> str:
        part, after = found[0], formula[found.end() :]
        whole = _name(part) in free
        if found.lastgroup or not (whole or (part.isalpha() and len(part) < _WORD)):
            return part
        *pieces, last = [part] if whole else list(part)
        again = re.match(r"\s*=\s*\{?(\\?[^\W\d_]+)", after)
        stays = re.match(r"\s*[_']", after) or (again and _name(again[1]) == _name(last))
        return "".join(map(mark, pieces)) + (last if stays else mark(last))

    def mark(piece: str) -> str:
        return f"{MARK}{_name(piece)}{MARK}" if _name(piece) in free else piece

    return _PART.sub(replaced, formula) if free else formula


def words_with(formula: str, names: Collection[str]) -> Iterator[tuple[str, str]]:
    """A name and a run of letters that holds it, which may have been meant as a product."""
    runs = (x[0] for x in _PART.finditer(formula) if x[0].isalpha() and len(x[0]) >= _WORD)
    return ((name, run) for run in runs for name in names if name in run and run not in names)
