"""A folder that a command fills. It changes as a whole, and loses only what we wrote there."""

import hashlib
import json
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from ...results import files
from ...results.errors import InputError

RECORD = Path("key", ".written")  # JSON, from the name of each file that we wrote to its SHA-256
_LIMIT = 200_000_000  # bytes of a record or a key
_SHOWN = 6  # names in a note
_FIRST_NAMES = re.compile(
    r"(questions/(questions|student-[0-9a-f]{12})|key/key)(\.(tex|md|html)|-figure-\d+\.(pdf|svg))"
)


def fill(folder: Path, contents: Mapping[Path, str | bytes], listing: Path = RECORD) -> list[str]:
    """Put the contents in place of an earlier sheet. Gives notes on the files that it kept."""
    data = {path: x.encode() if isinstance(x, str) else x for path, x in contents.items()}
    record = {_name(folder, path): hashlib.sha256(x).hexdigest() for path, x in data.items()}
    with files.explained(f"cannot read the folder {folder}"):
        inner = {path.parent for path in data if path.parent.is_dir()}
        present = sorted(x for one in inner for x in one.iterdir() if x.is_file())
        ours = _ours(folder, present, folder / listing)
    others = [path for path in present if path not in ours and not path.name.startswith(".")]
    displaced = [x for x in others if x in data and _digest(x) != record[_name(folder, x)]]
    set_aside = {path: _free_name(files.real(path)) for path in displaced}
    stale = [path for path in ours if path not in data and not path.is_symlink()]
    files.write_together({folder / listing: json.dumps(record, indent=0), **data}, stale, set_aside)
    notes = [
        f"{path} was yours or had been edited, and is kept as {kept.name}"
        for path, kept in set_aside.items()
    ]
    if left := [_name(folder, path) for path in others if path not in data]:
        more = f" and {len(left) - _SHOWN} more" if len(left) > _SHOWN else ""
        notes.append(f"not of this sheet, and left alone: {', '.join(left[:_SHOWN])}{more}")
    return notes


def _ours(folder: Path, present: list[Path], listing: Path) -> set[Path]:
    """The files that are as an earlier run left them."""
    if listing not in present:
        return _of_first_release(folder, present)
    try:
        record = dict(json.loads(files.read_bytes(listing, _LIMIT)))
    except (json.JSONDecodeError, UnicodeDecodeError, TypeError):
        problem = f"{listing}, the list of the files written earlier, is damaged"
        raise InputError(problem, advice="delete it, or choose another folder") from None
    listed = {path: record[name] for path in present if (name := _name(folder, path)) in record}
    return {path for path, digest in listed.items() if _digest(path) == digest}


def _of_first_release(folder: Path, present: list[Path]) -> set[Path]:
    """Version 0.1 kept no record. Its key names its certificates, and its other names are fixed."""
    keys = [path for path in present if re.fullmatch(r"key/key\.(md|html)", _name(folder, path))]
    key = b"".join(files.read_bytes(path, _LIMIT) for path in keys)
    if b"Key: not for students" not in key:
        return set()
    cited = re.findall(rb"(?:`|<code>)(certificates/[\w.-]+)[`<]", key)
    named = {folder / "key" / name.decode() for name in cited}
    if (students := folder / "key/students.csv") in present:
        header = files.read_bytes(students, _LIMIT)
        named |= {students} if header.startswith("\ufeffstudent,file".encode()) else set()
    return {x for x in present if x in named or _FIRST_NAMES.fullmatch(_name(folder, x))}


def _name(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def _digest(path: Path) -> str:
    with files.explained(f"cannot read {path}"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
    return next(name for name in names if not (name.exists() or name.is_symlink()))
