"""The files of the site, and writing them as a whole."""

import gzip
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from ...kernel.reader import MAX_BYTES
from ...results import files
from ...results.base import Json, Result
from ...results.errors import InputError
from ...solving.deadline import DEFAULT_TIMEOUT
from ..sheets.folder import fill
from ..sheets.sheet import read_sheet
from . import runtime
from .archives import FIRST, python_archives
from .browser.playground import MAX_POINTS
from .menu import class_menu
from .notices import licences
from .questions import shown_sheet

RECORD = Path(".written")
_RUNTIME = "runtime"  # the folder of what only Python needs


@dataclass(frozen=True, repr=False)
class Site(Result):
    folder: Path
    files: tuple[Path, ...]
    notes: tuple[str, ...]
    address: str | None = None  # where it is being served

    def as_json(self) -> Json:
        written = list(map(str, self.files))
        return {"files": written, "notes": list(self.notes), "address": self.address}

    def __str__(self) -> str:
        then = "copy the folder to any web host, or add --serve to try it on this machine"
        if self.address:
            then = f"serving it at {self.address} until you press Ctrl-C"
        notes = (f"note: {note}" for note in self.notes)
        return "\n".join([f"wrote the site to {self.folder}", *notes, then])


def write_site(
    folder: Path,
    sheet: Path | None = None,
    feedback: bool = True,
    pyodide: Path | None = None,
    report: Callable[[str, int, int], None] = lambda *_: None,
) -> Site:
    """Everything is read and fetched before anything is written."""
    if not (sheet or feedback):
        raise InputError("--no-feedback is for a sheet", advice="name one, or leave the option out")
    questions = read_sheet(sheet) if sheet else None
    _check_folder(folder, questions.files if questions else ())
    shown: Json = {"classes": class_menu()} if feedback else {}
    if questions:
        shown["sheet"] = shown_sheet(questions, feedback, report)
    contents = site_files(runtime.fetch(pyodide, report), shown)
    paths = {folder / name: data for name, data in contents.items()}
    notes = fill(folder, paths, RECORD)
    if questions:
        notes.append("the site holds no key, but a determined student can compute what it can")
    return Site(folder, (*paths, folder / RECORD), tuple(notes))


def _check_folder(folder: Path, private: Sequence[Path]) -> None:
    """A host serves the whole folder, so the sheet and its key must not lie in it."""
    with files.explained(f"cannot use the folder {folder}"):
        if folder.exists() and not folder.is_dir():
            raise ValueError("a file has that name")
        inside = [path for path in private if files.real(path).is_relative_to(files.real(folder))]
        inside += [path.parent for path in folder.glob("**/key/key.*")]
    if inside:
        problem = f"{folder} holds {inside[0]}, which students could then download"
        raise InputError(problem, advice="choose a folder of its own for the site")


def site_files(fetched: Mapping[str, bytes], shown: Json) -> dict[str, bytes]:
    """`shown` is what the page offers. It goes into site.json, beside the runtime's addresses."""
    wheels = {name: data for name, data in fetched.items() if name.endswith(".whl")}
    contents = {
        one.name: one.read_bytes()
        for one in sorted(resources.files(__package__).joinpath("static").iterdir(), key=str)
        if one.name.endswith((".html", ".css", ".js", ".svg"))
    }

    def add(stem: str, suffix: str, data: bytes) -> Json:
        """Under a name that changes with the content, so that no browser keeps a stale one."""
        name = f"{_RUNTIME}/{stem}-{hashlib.sha256(data).hexdigest()[:10]}{suffix}"
        contents[name] = data
        return {"url": name, "bytes": len(data)}

    # A plain host compresses nothing, and may not know the endings .mjs and .wasm.
    loaded = {
        "loader": add("pyodide", ".js", fetched["pyodide.mjs"]),
        "module": add("pyodide-asm", ".js", fetched["pyodide.asm.mjs"]),
        "wasm": add("pyodide-wasm", ".bin", gzip.compress(fetched["pyodide.asm.wasm"], 6, mtime=0)),
        "stdlib": add("python", ".zip", fetched["python_stdlib.zip"]),
    }
    parts = {name: add(name, ".zip", data) for name, data in python_archives(wheels).items()}
    loaded["core"] = parts.pop(FIRST)
    lock = {"info": json.loads(fetched["pyodide-lock.json"])["info"], "packages": {}}
    limits = {"points": MAX_POINTS, "certificate": MAX_BYTES, "seconds": DEFAULT_TIMEOUT}
    manifest = {"runtime": {"first": loaded, "parts": parts, "lock": lock}, "limits": limits}
    contents["site.json"] = json.dumps(manifest | shown).encode()
    contents["licences.txt"] = licences(wheels).encode()
    return contents
