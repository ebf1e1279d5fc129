"""The licences of everything that the site holds, as one text."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata, resources

from .runtime import PYODIDE, PYTHON

# Neither Pyodide's archive nor Z3's wheel has a licence file, so we carry theirs.
_CARRIED = {
    f"Pyodide {PYODIDE}, unchanged. Its source is at github.com/pyodide/pyodide": "MPL-2.0.txt",
    f"Python {PYTHON}, as part of Pyodide": "Python.txt",
    "Z3; and Emscripten and musl, as parts of Pyodide": "MIT.txt",
}


def licences(wheels: Mapping[str, bytes]) -> str:
    rule = "=" * 80
    sections = [f"{rule}\n{title}\n{rule}\n\n{text.strip()}" for title, text in _texts(wheels)]
    return "\n\n\n".join(["This site holds the following software.", *sections]) + "\n"


def _texts(wheels: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    ours = metadata.distribution("shatterproof")
    yield f"Shatterproof {ours.version}", ours.read_text("licenses/LICENSE") or "MIT licence"
    for title, name in _CARRIED.items():
        yield title, resources.files(__package__).joinpath("licences", name).read_text("utf-8")
    for wheel, data in sorted(wheels.items()):
        package = " ".join(wheel.split("-")[:2])
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                inner = name.partition(".dist-info/")[2].removeprefix("licenses/")
                if "LICENSE" in inner or "COPYING" in inner:
                    yield f"{package}: {inner}", archive.read(name).decode(errors="replace")
