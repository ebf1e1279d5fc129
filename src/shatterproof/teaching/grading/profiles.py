"""What else an export or a class list says of each student, by which a gradebook knows them."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import TypeAlias

from ..sheets.sheet import identity
from .identities import ADDRESS, address_column, is_canvas
from .spreadsheets import Spreadsheet

# For each student's `identity`, the cells under the headers that the gradebooks use.
Profiles: TypeAlias = Mapping[str, Mapping[str, str]]

EMAIL = "Email address"
_HEADERS = {
    "Student": re.compile(r"student|(full )?name"),
    "SIS User ID": re.compile(r"sis[ _]?(user[ _]?)?id"),
    "SIS Login ID": re.compile(r"(sis[ _])?login[ _]id"),
    "Section": re.compile(r"section( ?names)?"),
    "ID number": re.compile(r"id[- ]?(number|nummer)|número de id"),
    "Username": re.compile(r"user ?name|(benutzer|anmelde)name|nombre de usuario"),
}
_JOINING = ("ID", "SIS User ID", "SIS Login ID", EMAIL, "ID number", "Username", "Student")


def read_profiles(
    table: Spreadsheet, who: int, answers: Collection[int] = (), canvas: bool = False
) -> Profiles:
    found = {header: table.matching(words) for header, words in _HEADERS.items()}
    # Any other system's number would give the marks to whoever has it in Canvas.
    if canvas or is_canvas(table):
        found |= {"ID": table.named("id") or [1], "Student": found["Student"] or [0]}
    if (address := address_column(table, answers)) is not None:
        found[EMAIL] = [address]
    columns = {header: at[0] for header, at in found.items() if at and at[0] not in answers}
    profiles: dict[str, dict[str, str]] = {}
    for row in table.rows:
        cells = {header: row.cell(at).strip() for header, at in columns.items()}
        if not ADDRESS.fullmatch(cells.get(EMAIL, "")):
            cells[EMAIL] = ""
        if student := identity(row.cell(who)):
            profiles.setdefault(student, {}).update(filter(lambda cell: cell[1], cells.items()))
    return profiles


def joined(own: Profiles, listed: Profiles) -> Profiles:
    """With what the list adds. It may know the students by any of its ids, or by their addresses.

    One column serves for all, as one student's number may be another's in a second column.
    """
    indexes = [listed, *(_by(header, listed) for header in _JOINING)]
    addresses = {student: identity(one.get(EMAIL, "")) for student, one in own.items()}
    spellings = [{student: student for student in own}, addresses]
    matches = [
        {student: index[key] for student, key in keys.items() if key in index}
        for keys in spellings
        for index in indexes
    ]
    best = max(matches, key=len)
    if 2 * len(best) < len(own):  # a few numbers can agree by chance
        return own
    # A table of answers heads any id with "student", so the list has the better name.
    names = {key: {"Student": one["Student"]} for key, one in best.items() if "Student" in one}
    return {key: {**best.get(key, {}), **one, **names.get(key, {})} for key, one in own.items()}


def _by(header: str, listed: Profiles) -> Profiles:
    pairs = [(identity(one[header]), one) for one in listed.values() if header in one]
    counts = Counter(key for key, _ in pairs)
    return {key: one for key, one in pairs if counts[key] == 1}
