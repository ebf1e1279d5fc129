"""An author's own words. Mathematics passes through, and everything else stays text."""

import re
from collections.abc import Collection, Iterator, Mapping

from . import symbols
from .blocks import Display, DocumentBlock, Inline, Paragraph, literal
from .varied import words_with
from .vetting import NotMathematics, vetted

# As in "$5, or $6", a dollar sign before a digit closes nothing.
_PIECE = re.compile(
    r"\\(?P<sign>[$%&#])"
    r"|\$\$(?P<display>(?:\\.|[^\\])+?)\$\$|\\\[(?P<bracketed>.+?)\\\]"
    r"|\$(?P<inline>(?:\\.|[^\\$])+)\$(?!\d)|\\\((?P<round>.+?)\\\)",
    re.DOTALL,
)
_BLANK_LINE = r"\n\s*\n"
_ITEM = r"\n[ \t]*(?=(?:\([a-z]{1,4}\)|[a-z\d]\)|•) )"
_NAME = r"[^\W\d]\w*"
_SWALLOWED = {"\b": "b", "\f": "f", "\t": "t", "\r": "r", "\n": "n"}
_COMMANDS = {*symbols.LETTERS, *symbols.OPERATORS, *symbols.CLOSING, "text", "tilde", "right"}
# A line may well start with e, i or u.
_COMMANDS = (_COMMANDS | {"tfrac"}) - {"ne", "ni", "nu"}


def plain_paragraphs(text: str) -> list[DocumentBlock]:
    parts = (" ".join(part.split()) for part in re.split(_BLANK_LINE, text))
    return [Paragraph(literal(part)) for part in parts if part]


def authored(text: str, values: Mapping[str, tuple[str, str]]) -> list[DocumentBlock]:
    """`values` has, for each name that varies, its value as it was typed and as LaTeX."""
    blocks: list[DocumentBlock] = []
    for paragraph in re.split(f"{_BLANK_LINE}|{_ITEM}", text):
        line: list[Inline] = []
        for piece in (*_pieces(paragraph, values), None):
            if isinstance(piece, Inline):
                line.append(piece)
                continue
            blocks += [Paragraph(trimmed)] if (trimmed := _trimmed(line)) else []
            blocks += [piece] if piece else []
            line = []
    return blocks


def _pieces(text: str, values: Mapping[str, tuple[str, str]]) -> Iterator[Inline | Display]:
    def words(part: str) -> Inline:
        filled = re.sub(rf"\{{({_NAME})\}}", lambda x: values.get(x[1], x)[0], part)
        return Inline("text", re.sub(r"\s+", " ", filled))

    at, latex = 0, {name: value[1] for name, value in values.items()}
    for found in _PIECE.finditer(text):
        yield words(text[at : found.start()])
        at, kind = found.end(), found.lastgroup or ""
        try:
            formula = "" if kind == "sign" else vetted(found[kind], latex)
        except NotMathematics:
            yield words(found[0])
            continue
        if not formula:
            yield words(found["sign"] or "")
        else:
            yield Inline("math", formula) if kind in ("inline", "round") else Display(formula)
    yield words(text[at:])


def _trimmed(line: list[Inline]) -> tuple[Inline, ...]:
    for at, strip in ((0, str.lstrip), (-1, str.rstrip)) if line else ():
        line[at] = line[at]._replace(content=strip(line[at].content))
    return tuple(piece for piece in line if piece.content)


def _formulas(text: str) -> Iterator[str]:
    for paragraph in re.split(_BLANK_LINE, text):
        for found in _PIECE.finditer(paragraph):
            yield from [found[found.lastgroup or 0]] * (found.lastgroup != "sign")


def surprises(text: str, varied: Collection[str] = ()) -> Iterator[str]:
    """What is not printed as its author may expect."""
    if commands := re.findall(r"\\[A-Za-z]+", _PIECE.sub("", text)):
        yield f"outside mathematics, {', '.join(dict.fromkeys(commands))} is printed as typed"
    for formula in _formulas(text):
        for name, word in words_with(formula, varied):
            yield f"{word} is taken for a word, in which {name} does not vary"
        try:
            vetted(formula)
        except NotMathematics as cause:
            yield f"${' '.join(formula.split())[:60]}$ is printed as text, because {cause}"


def names_in(text: str) -> set[str]:
    """Those that a value could replace."""
    inside = " ".join(_formulas(text)).replace("varepsilon", "eps").replace("epsilon", "eps")
    letters = re.findall(r"[A-Za-z]", re.sub(r"\\[A-Za-z]+", " ", inside))
    return {*letters, *re.findall(_NAME, inside), *re.findall(rf"\{{({_NAME})\}}", text)}


def swallowed_command(text: str) -> str | None:
    r"""A command such as \frac whose start has become a control character."""
    for formula in _formulas(text):
        for character, rest in re.findall(r"([\b\f\t\r\n])([a-z]+)", formula):
            word = _SWALLOWED[character] + rest
            if character in "\b\f" or word in _COMMANDS:
                return f"\\{word}"
    return None
