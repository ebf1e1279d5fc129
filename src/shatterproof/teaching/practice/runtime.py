"""Pyodide and the wheels that the page runs: pinned by hash, fetched once, and cached."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from ...results import files
from ...results.errors import InputError

PYODIDE = "314.0.8"
PYTHON = "3.14"  # Pyodide's
PLATFORM = "pyemscripten_2026_0_wasm32"
REGISTRY = "https://registry.npmjs.org"

# Each file's SHA-256.
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
WHEELS = {
    f"z3_solver-5.3.3.0-py3-none-{PLATFORM}.whl": (
        "9381d9516345f53b21a8f4df243c5d608e9625aac658c3fb3975457bad260f60"
    ),
    "lark-1.3.1-py3-none-any.whl": (
        "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12"
    ),
    f"numpy-2.6.0rc1-cp314-cp314-{PLATFORM}.whl": (
        "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
    ),
    "sympy-1.14.0-py3-none-any.whl": (
        "e091cc3e99d2141a0ba2847328f5479b05d94a6635cb96148ccb3f34671bd8f5"
    ),
    "mpmath-1.3.0-py3-none-any.whl": (
        "a0b2b9fe80bbcd81a6647ff13108738cfb482d481d826cc0e02f5b35e5c88d2c"
    ),
}

_LIMIT = 50_000_000  # bytes of one file
_SILENCE = 60  # seconds that a host may take to go on
_PIP_SECONDS = 900


def fetch(folder: Path | None, report: Callable[[str, int, int], None]) -> dict[str, bytes]:
    """Every pinned file: from the user's folder, or else the cache, or else its registry."""
    pins = PYODIDE_FILES | WHEELS
    given = {} if folder is None else _given(folder)
    found = _intact(cache_folder(), pins) | given

    def keep(fetched: Mapping[str, bytes], origin: str) -> None:
        _check(fetched, origin)
        found.update(fetched)
        with suppress(InputError):  # without a cache, the next run only fetches again
            files.write_together({cache_folder() / x: fetched[x] for x in fetched}, (), {})

    if not found.keys() >= PYODIDE_FILES.keys():
        report("files of the runtime", len(found), len(pins))
        keep(_from_npm(), "the npm registry")
    for name in WHEELS:
        if name not in found:
            report("files of the runtime", len(found), len(pins))
            keep({name: _from_pip(name)}, "pip's index")
    return found


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache"), "shatterproof", "runtime")  # noqa: PTH111


def _is_pinned(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == (PYODIDE_FILES | WHEELS)[name]


def _check(fetched: Mapping[str, bytes], origin: str) -> None:
    for name, data in fetched.items():
        if not _is_pinned(name, data):
            raise InputError(
                f"{name} from {origin} is not the pinned file: its SHA-256 differs",
                advice=f"it is damaged, or of another version; the page needs Pyodide {PYODIDE}",
            )


def _intact(folder: Path, pins: Mapping[str, str]) -> dict[str, bytes]:
    found = {}
    for name in pins:
        with suppress(InputError):
            if _is_pinned(name, data := files.read_bytes(folder / name, _LIMIT)):
                found[name] = data
    return found


def _given(folder: Path) -> dict[str, bytes]:
    """Pyodide's files, or npm's archive of them, and whichever wheels lie beside them."""
    archive = folder / f"pyodide-{PYODIDE}.tgz"
    with files.explained(f"cannot read the folder {folder}"):
        present = {path.name for path in folder.iterdir()}
    names = [name for name in PYODIDE_FILES | WHEELS if name in present]
    found = {name: files.read_bytes(folder / name, _LIMIT) for name in names}
    if archive.name in present:
        found |= _unpacked(files.read_bytes(archive, _LIMIT), str(archive))
    if lacking := [name for name in PYODIDE_FILES if name not in found]:
        advice = f"run `npm pack pyodide@{PYODIDE}` there, or name the folder of that release"
        raise InputError(f"{folder} has no {lacking[0]}", advice=advice)
    _check(found, str(folder))
    return found


def _unpacked(archive: bytes, origin: str) -> dict[str, bytes]:
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            members = {name: tar.extractfile(f"package/{name}") for name in PYODIDE_FILES}
            return {name: one.read(_LIMIT) if one else b"" for name, one in members.items()}
    except (tarfile.TarError, KeyError, EOFError, OSError):
        advice = f"fetch it again with `npm pack pyodide@{PYODIDE}`, and use --runtime"
        raise InputError(f"{origin} is not an archive of Pyodide", advice=advice) from None


def _registry() -> str:
    """npm's own setting, so that an institution's mirror is used."""
    setting = os.environ.get("npm_config_registry")  # noqa: SIM112, as npm spells it
    setting = setting or os.environ.get("NPM_CONFIG_REGISTRY")
    if not setting and (npm := shutil.which("npm")):
        with suppress(OSError, subprocess.SubprocessError):
            asked = [npm, "config", "get", "registry"]
            setting = subprocess.run(asked, capture_output=True, text=True, timeout=30).stdout
    setting = (setting or "").strip().rstrip("/")
    return setting if setting.startswith(("https://", "http://")) else REGISTRY


def _from_npm() -> dict[str, bytes]:
    address = f"{_registry()}/pyodide/-/pyodide-{PYODIDE}.tgz"
    try:
        with urllib.request.urlopen(address, timeout=_SILENCE) as response:
            return _unpacked(response.read(_LIMIT), "what the npm registry sent")
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(
            f"cannot fetch Pyodide from the npm registry: {getattr(error, 'reason', error)}",
            advice=f"check the connection and run this again; or run `npm pack pyodide@{PYODIDE}` "
            "in a folder, on any machine, and name that folder with --runtime",
        ) from None


def _from_pip(wheel: str) -> bytes:
    name, version = wheel.split("-")[:2]
    arguments = ["download", f"{name}=={version}", "--no-deps", "--only-binary=:all:"]
    arguments += ["--platform", PLATFORM, "--python-version", PYTHON]
    with tempfile.TemporaryDirectory() as folder:
        # -P, so that a file in the user's folder is not taken for pip.
        command = [sys.executable, "-P", "-m", "pip", *arguments, "--no-input", "--dest", folder]
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, errors="replace", timeout=_PIP_SECONDS
            )
            if (path := Path(folder, wheel)).is_file():
                return path.read_bytes()
            reason = done.stderr.strip().rpartition("\n")[2] or "it gave another file"
        except (OSError, subprocess.SubprocessError) as error:
            reason = "it took too long" if not isinstance(error, OSError) else str(error)
    raise InputError(
        f"pip cannot fetch {wheel}: {reason.removeprefix('ERROR: ')}",
        advice="check the connection and run this again; or put that file beside Pyodide in the "
        f"folder of --runtime. Any machine can get it with `pip {' '.join(arguments)}`",
    )
