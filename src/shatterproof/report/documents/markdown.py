"""A document as Markdown, with mathematics between dollar signs."""

import re
from collections.abc import Callable, Sequence

from ...results.errors import printable
from .blocks import (
    Bullet,
    Display,
    Document,
    DocumentBlock,
    Grid,
    Heading,
    Items,
    Paragraph,
    Picture,
    Prose,
)

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "\n": " "}
_IN_MATH = {"allowbreak": "", "_": r"\mathunderscore ", "{": r"\lbrace ", "}": r"\rbrace "}


def escape(text: str) -> str:
    return re.sub(
        r"[][\\`*_#$|~<>&\n]|^[-+=]",
        lambda found: _ENTITIES.get(found[0], "\\" + found[0]),
        printable(text),
    )


def write(document: Document, place: Callable[[Picture], str]) -> str:
    head = [f"# {escape(document.title)}", *[escape(document.subtitle)] * bool(document.subtitle)]
    return "\n\n".join([*head, *(_block(block, place) for block in document.blocks)]) + "\n"


def _math(latex: str) -> str:
    """A dollar sign next to a space does not count as a delimiter. A reader that knows no
    mathematics must find no tag or link, and some take the backslash from a sign."""
    latex = re.sub(r"\\(allowbreak|.)", lambda found: _IN_MATH.get(found[1], found[0]), latex)
    return re.sub(r"<(?=\S)|\](?=[(\[])", r"\g<0> ", latex).strip()


def _inline(text: Prose) -> str:
    def span(kind: str, content: str) -> str:
        if kind == "math":
            return f"${_math(content)}$"
        if kind == "code" and not re.search(r"[`|\n]", content):
            return f"`{printable(content)}`"
        return f"**{escape(content)}**" if kind == "strong" else escape(content)

    return "".join(span(*one) for one in text)


def _block(block: DocumentBlock, place: Callable[[Picture], str]) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * (level + 1)} {escape(text)}"
        case Paragraph(text):
            return _inline(text)
        case Display(latex):
            return f"$$\n{_math(latex)}\n$$"
        case Items(items):
            return _items(items, "")
        case Grid(header, rows):
            lines = [map(_inline, header), [":-:"] * len(header), *(map(_inline, r) for r in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Picture(_, description):
            return f"![{escape(description)}]({place(block)})"


def _items(items: Sequence[Bullet], indent: str) -> str:
    return "\n".join(
        f"{indent}- {_inline(text)}" + (f"\n{_items(below, indent + '  ')}" if below else "")
        for text, below in items
    )
