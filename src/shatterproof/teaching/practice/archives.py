"""The Python that the page downloads, packed so that the first verdict needs little of it."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import shatterproof

from .browser.on_demand import PARTS

FIRST = "core"  # the part that every verdict needs

# Tests, headers, type stubs, tools for compiling, and the second copy of Z3's library.
_UNUSED = re.compile(
    r"/(tests|include|benchmarks|_pyinstaller|__pyinstaller|f2py|_examples)/|\.(dist-info|data)/"
    r"|\.(pyi|pxd|a|so\.[\d.]+)$|^isympy"
)
_NOT_IN_A_BROWSER = re.compile(r"shatterproof/(cli|registry|teaching/practice/(static|licences))/")
_OUR_SUFFIXES = (".py", ".gz", ".css", ".lark", ".json")
_EPOCH = (1980, 1, 1, 0, 0, 0)  # so that the same files give the same archive


def python_archives(wheels: Mapping[str, bytes]) -> dict[str, bytes]:
    """A zip file for `FIRST` and for each of `PARTS`."""
    parts: dict[str, dict[str, bytes]] = {name: {} for name in (FIRST, *PARTS.values())}
    for name, data in _ours():
        parts[_part(name)][name] = data
    for wheel in wheels.values():
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            for name in archive.namelist():
                if not (_UNUSED.search(name) or name.endswith("/")):
                    parts[_part(name)][name] = archive.read(name)
    return {name: _zipped(members) for name, members in parts.items()}


def _ours() -> Iterator[tuple[str, bytes]]:
    root = Path(shatterproof.__file__).parent
    for path in root.rglob("*"):
        name = f"shatterproof/{path.relative_to(root).as_posix()}"
        if path.suffix in _OUR_SUFFIXES and not _NOT_IN_A_BROWSER.match(name):
            yield name, path.read_bytes()


def _part(name: str) -> str:
    owners = (part for x, part in PARTS.items() if name.startswith(x.replace(".", "/") + "/"))
    return next(owners, FIRST)


def _zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(members):
            archive.writestr(zipfile.ZipInfo(name, _EPOCH), members[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
