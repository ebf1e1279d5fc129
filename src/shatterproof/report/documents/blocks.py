"""What a document is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ..drawing.marks import Drawing
from ..drawing.pdf import pdf
from ..drawing.svg import svg


class Inline(NamedTuple):
    kind: Literal["text", "math", "strong", "code"]
    content: str


Prose: TypeAlias = tuple[Inline, ...]


def prose(text: str) -> Prose:
    """Our own words, with mathematics between dollar signs. Users' text goes through `literal`."""
    parts = enumerate(text.split("$"))
    return tuple(Inline("math" if at % 2 else "text", part) for at, part in parts if part)


def literal(text: str) -> Prose:
    return (Inline("text", text),)


def strong(text: str) -> Prose:
    return (Inline("strong", text),)


def code(text: str) -> Prose:
    return (Inline("code", text),)


@dataclass(frozen=True)
class Heading:
    level: Literal[1, 2]
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: Prose
    aside: bool = False  # in smaller type


@dataclass(frozen=True)
class Display:
    latex: str


class Bullet(NamedTuple):
    text: Prose
    below: Sequence["Bullet"] = ()


@dataclass(frozen=True)
class Items:
    items: Sequence[Bullet]


@dataclass(frozen=True)
class Grid:
    header: Sequence[Prose]
    rows: Sequence[Sequence[Prose]]


@dataclass(frozen=True, eq=False)
class Picture:
    figure: Drawing
    description: str  # for a reader who cannot see it

    @cached_property
    def svg(self) -> bytes:
        return svg(self.figure)

    @cached_property
    def pdf(self) -> bytes:
        return pdf(self.figure)


DocumentBlock: TypeAlias = Heading | Paragraph | Display | Items | Grid | Picture


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str = ""
    blocks: Sequence[DocumentBlock] = field(default=())


def say(text: str) -> Paragraph:
    return Paragraph(prose(text))


def bullets(*texts: str) -> Items:
    return Items([Bullet(prose(text)) for text in texts])
