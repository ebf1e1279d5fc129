"""A document as one HTML file that needs no script and no network."""

import base64
import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files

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
from .mathml import mathml


def write(document: Document) -> str:
    style = files(__package__).joinpath("document.css").read_text("utf-8")
    title, subtitle = _text(document.title), _text(document.subtitle)
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>",
        f"<h1>{title}</h1>" + (f'\n<p class="subtitle">{subtitle}</p>' if subtitle else ""),
        *map(block_html, document.blocks),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _text(text: str) -> str:
    return escape(printable(text))


def _inline(text: Prose) -> str:
    wrap = {"text": "{}", "strong": "<strong>{}</strong>", "code": "<code>{}</code>"}
    html = "".join(
        mathml(content) if kind == "math" else wrap[kind].format(_text(content))
        for kind, content in text
    )
    # A browser would break the line between a formula and its punctuation.
    return re.sub(r"</math>([.,:;?)]+)", r"<mtext>\1</mtext></math>", html)


def block_html(block: DocumentBlock) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level + 1}>{_text(text)}</h{level + 1}>"
        case Paragraph(text, aside):
            return ('<p class="aside">' if aside else "<p>") + _inline(text) + "</p>"
        case Display(latex):
            return f'<div class="display">{mathml(latex, display=True)}</div>'
        case Items(items):
            return _items(items)
        case Grid(header, rows):
            head, body = _row(header, "th"), "\n".join(_row(cells, "td") for cells in rows)
            table = f"<table><thead>{head}</thead><tbody>\n{body}\n</tbody></table>"
            return f'<div class="grid">{table}</div>'
        case Picture(_, description):
            source = "data:image/svg+xml;base64," + base64.b64encode(block.svg).decode()
            return f'<figure><img alt="{_text(description)}" src="{source}"></figure>'


def _row(cells: Sequence[Prose], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _items(items: Sequence[Bullet]) -> str:
    lines = [f"<li>{_inline(text)}{_items(below) if below else ''}</li>" for text, below in items]
    return "\n".join(["<ul>", *lines, "</ul>"])
