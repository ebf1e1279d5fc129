"""The plausible readings of a set of points. Which of them was meant is not decided here."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

from ...kernel.classes.concepts import ConceptClass, Table
from ...results.errors import InputError
from ..formulas.syntax import reading
from . import shorthand
from .grammar import plain
from .labelled import labelled_readings
from .points import PointList, read_list
from .side_remarks import closing_remark, without_list_marks, without_opening

_SHORT = 1000  # characters, up to which other readings than the literal one are looked for
_PACKED = 12  # numbers, up to which each comma between them may be a decimal point
_TIGHT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_SIZE = re.compile(r"(?i)\s*((?:vc|d)[^=]*=)?\s*([1-9][0-9]{0,2})\s*")
_USUAL_DECIMALS = ("5", "25", "75")


def point_readings(text: str, concepts: ConceptClass) -> list[PointList]:
    """At least one, the most literal first. Points may repeat, or lie outside the domain."""
    with reading(text):
        found, errors = list[PointList](), list[InputError]()
        as_list = cache(lambda part: read_list(part, concepts))  # most readings are of one text
        try:
            found.append(as_list(text))
        except InputError as error:
            errors.append(error)
        if len(text) <= _SHORT:
            others = list(_other_readings(plain(text), concepts, as_list, errors))
            if found and isinstance(concepts, Table):  # a column may have any word for its name
                others = [one for one in others if one.labels]
            # A dash and a space are more often a bullet than a minus sign.
            found = others + found if text.lstrip().startswith("- ") else found + others
        found.sort(key=lambda one: not one.likely)
        if not found or not found[0].likely:
            raise errors[-1]
    distinct = {(found[0].points, found[0].labels): found[0]}
    for one in found[1:]:
        if len(set(one.points)) == len(one.points):
            distinct.setdefault((one.points, one.labels), one)
    readings = list(distinct.values())
    if size := _SIZE.fullmatch(plain(text)):
        readings.append(PointList((), (), size=int(size[2]), likely=bool(size[1])))
    return readings


def read_points(text: str, concepts: ConceptClass) -> PointList:
    """The most literal reading, for a command that shows it and gives no marks."""
    return point_readings(text, concepts)[0]


def _other_readings(
    text: str, concepts: ConceptClass, as_list: Callable[[str], PointList], errors: list[InputError]
) -> Iterator[PointList]:
    dimension = 1 if isinstance(concepts, Table) else len(concepts.coordinate_names)
    text = without_opening(text)
    shorter, remark = closing_remark(text)
    text = text if remark.shattered is None else shorter

    def spelt_out(part: str) -> str:
        part = shorthand.bracketed_angles(part)
        if dimension == 2:
            part = shorthand.on_the_circle(part)
        return (
            shorthand.unit_vectors(shorthand.for_each(part), dimension) if dimension > 1 else part
        )

    def read(part: str) -> PointList:
        return as_list(spelt_out(part))

    for body in dict.fromkeys((without_list_marks(text), text)):
        found: list[PointList] = []
        try:
            found.append(read(body))
        except InputError as error:
            if errors and body != text and body == spelt_out(body):
                errors.append(error)  # it says more than a complaint about a bullet
        if found and re.search("sin|cos", spelt_out(body)):
            found.append(read_list(spelt_out(body), concepts, degrees=True))
        repeats = any(len(set(one.points)) < len(one.points) for one in found)
        if found and dimension == 1 and not isinstance(concepts, Table):
            for other, likely in _decimal_commas(body, repeats):
                with suppress(InputError):
                    found.append(replace(read(other), likely=likely))
        for one in labelled_readings(body, read, dimension):
            found.append(replace(one, likely=one.likely or (repeats and len(one.points) > 2)))
        for one in found:
            said = {one.shattered, remark.shattered} - {None}
            if len(said) < 2:
                yield replace(one, shattered=next(iter(said), None))


def _decimal_commas(text: str, repeats: bool) -> Iterator[tuple[str, bool]]:
    """The text with some commas as decimal points, and whether anything in it suggests that."""
    if ";" in text or not _TIGHT_COMMA.search(text):
        return
    if re.search(r",\s|\d\s+-?\d|\d +and ", text):  # 0, 1,5
        yield _TIGHT_COMMA.sub(".", text), not re.search(r"\d,\d+,\d", text)
    packed = re.fullmatch(r"[\s{(\[]*(-?\d{1,9}(?:,-?\d{1,9})+)[\s})\]]*", text)
    if not packed or len(parts := packed[1].split(",")) > _PACKED:
        return
    steps = {int(b) - int(a) for a, b in pairwise(parts)}
    if len(steps) == 1 and len(parts) > 2:  # 1,3,5
        return
    # A list that goes up is more likely just that, but 3,14 may well be one number.
    ordered = (min(steps) > 0 or max(steps) < 0) if len(parts) > 2 else steps <= {0, 1}
    places = [
        at
        for at, part in enumerate(parts)
        if at and (part in _USUAL_DECIMALS or (not ordered and re.fullmatch(r"\d*[1-9]", part)))
    ]
    for count in range(1, len(parts) // 2 + 1):
        for chosen in combinations(places, count):
            if all(b - a > 1 for a, b in pairwise(chosen)):
                marked = (("." if at in chosen else ", ") + part for at, part in enumerate(parts))
                usual = all(parts[at] in _USUAL_DECIMALS for at in chosen)
                yield "".join(marked)[2:], (repeats and usual) or "-0" in parts
