"""What a drawing is made of. Lengths are in points, from the lower left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

Place: TypeAlias = tuple[float, float]

INCH = 72
SUBSCRIPT, DROP = 0.7, 0.2  # the size of a subscript and how far it sinks, as shares of the text's
# The widths of Helvetica, in ems. Digits and most letters take 0.556.
_WIDTHS = (
    dict.fromkeys(" .,ft/:;", 0.278) | dict.fromkeys("ijl", 0.222) | dict.fromkeys("+−=", 0.584)
)
_WIDTHS |= dict.fromkeys("r()-*", 0.333) | dict.fromkeys("cksvxyz", 0.5) | dict.fromkeys("mw", 0.8)


class Stroke(NamedTuple):
    places: Sequence[Place]
    colour: str
    width: float
    dashed: bool = False


class Region(NamedTuple):
    """The places that an odd number of the loops go round."""

    loops: Sequence[Sequence[Place]]
    colour: str


class Disc(NamedTuple):
    centre: Place
    radius: float
    fill: str
    edge: str


class Label(NamedTuple):
    at: Place  # on the baseline
    text: str
    size: float
    anchor: float = 0.5  # the share of the text that lies to the left of `at`
    italic: bool = False
    subscript: str = ""

    @property
    def width(self) -> float:
        main, lower = (sum(_WIDTHS.get(c, 0.556) for c in x) for x in (self.text, self.subscript))
        return self.size * (main + SUBSCRIPT * lower)


Mark: TypeAlias = Stroke | Region | Disc | Label


@dataclass(frozen=True)
class Drawing:
    """Later marks cover earlier ones."""

    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)


def short(*numbers: float) -> str:
    """To a hundredth of a point, which no printer resolves."""
    return " ".join(f"{x:.2f}".rstrip("0").rstrip(".") for x in numbers)
