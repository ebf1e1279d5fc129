"""The classes and statements that the page offers before anything is typed."""

from ...language.formulas.catalog import CATALOG, Entry
from ...results.base import Json
from .browser.playground import describe

# Those that can be drawn, in the order of a course.
_DRAWN = {
    "rays()": "Rays",
    "intervals()": "Intervals",
    "intervals(2)": "Unions of two intervals",
    "polynomials(3)": "Signs of cubic polynomials",
    "halfspaces(2)": "Half-planes",
    "boxes(2)": "Rectangles",
    "cubes(2)": "Squares",
    "balls(2)": "Discs",
    "polygons(3)": "Triangles",
    "orthants(2)": "Quadrants",
    "stumps(2)": "Decision stumps",
    "network(2, 2)": "Networks of two hidden units",
}


def class_menu() -> list[Json]:
    """Each is described now, so that the page can show it while Python loads."""
    others = [_in_space(entry) for entry in CATALOG.values()]
    titles = _DRAWN | {source: title for source, title in others if source}
    return [{"source": x, "title": title, **describe(x)} for x, title in titles.items()]


def _in_space(entry: Entry) -> tuple[str, str]:
    """The entry on three coordinates or bits, if it has a dimension; else no source."""
    first, *rest = [one.name for one in entry.arguments] or [""]
    if first not in ("d", "n"):
        return "", ""
    source = f"{entry.name}({', '.join(['3', *['2'] * len(rest)])})"
    where = "in space" if first == "d" else "on 3 bits"
    return source, f"{entry.name.replace('_', ' ').capitalize()} {where}"
