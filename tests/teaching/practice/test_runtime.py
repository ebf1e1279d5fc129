"""Fetching the runtime, from a registry and an index of the test's own."""

import hashlib
import io
import os
import tarfile
import threading
import zipfile

import pytest

from shatterproof.cli.app import run
from shatterproof.results.errors import InputError
from shatterproof.teaching.practice import runtime
from shatterproof.teaching.practice.server import open_server

ARCHIVE = f"pyodide-{runtime.PYODIDE}.tgz"
WHEEL = "tiny-1.0-py3-none-any.whl"
PYODIDE = {"pyodide.mjs": b"loader", "python_stdlib.zip": b"library"}


def packed(contents):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, data in contents.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def wheel():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            archive.writestr(zipfile.ZipInfo(f"tiny-1.0.dist-info/{name}"), text)
    return buffer.getvalue()


def pins(contents):
    return {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}


def fetch(folder=None):
    return runtime.fetch(folder, lambda *_: None)


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """Gives the paths of the archive and of the wheel that they serve."""
    (registry := tmp_path / "registry/pyodide/-").mkdir(parents=True)
    (index := tmp_path / "index").mkdir()
    (registry / ARCHIVE).write_bytes(packed(PYODIDE))
    (index / WHEEL).write_bytes(wheel())
    monkeypatch.setattr(runtime, "PYODIDE_FILES", pins(PYODIDE))
    monkeypatch.setattr(runtime, "WHEELS", pins({WHEEL: wheel()}))
    with open_server(tmp_path / "registry", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for name, value in {
            "XDG_CACHE_HOME": tmp_path / "cache",
            "npm_config_registry": server.address,
            "no_proxy": "127.0.0.1",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": 1,
            "PIP_FIND_LINKS": index,
        }.items():
            monkeypatch.setenv(name, str(value))
        yield registry / ARCHIVE, index / WHEEL
        server.shutdown()


def test_it_is_fetched_once_and_again_only_if_the_cache_is_damaged(origin):
    archive, own = origin
    everything = PYODIDE | {WHEEL: wheel()}
    assert fetch() == everything
    own.unlink()
    (runtime.cache_folder() / "pyodide.mjs").write_bytes(b"damaged")
    assert fetch() == everything
    archive.unlink()
    assert fetch() == everything


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (packed(PYODIDE | {"pyodide.mjs": b"other"}), "pyodide.mjs .* is not the pinned file"),
        (packed({"pyodide.mjs": b"loader"}), "is not an archive of Pyodide"),
        (packed(PYODIDE)[:60], "is not an archive of Pyodide"),
        (b"<html>Sign in to this network</html>", "is not an archive of Pyodide"),
    ],
    ids=["other", "lacking", "cut", "page"],
)
def test_what_is_not_pinned_is_refused_and_not_cached(origin, sent, said):
    origin[0].write_bytes(sent)
    with pytest.raises(InputError, match=said):
        fetch()
    assert not runtime.cache_folder().exists()


def test_a_wheel_with_another_hash_is_refused(origin):
    with zipfile.ZipFile(origin[1], "a") as archive:
        archive.writestr("tiny.py", "")
    with pytest.raises(InputError, match="pip's index is not the pinned file"):
        fetch()


@pytest.mark.parametrize(("gone", "advice"), [(0, "npm pack pyodide@"), (1, "pip download tiny==")])
def test_a_failed_fetch_says_what_to_do_and_writes_nothing(origin, tmp_path, capsys, gone, advice):
    origin[gone].unlink()
    assert run(["practice", "-o", str(tmp_path / "site")]) == 2
    assert advice in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "contents", [PYODIDE, {ARCHIVE: packed(PYODIDE)}], ids=["files", "archive"]
)
def test_a_folder_needs_no_network(origin, tmp_path, contents):
    for path in origin:
        path.unlink()
    (folder := tmp_path / "given").mkdir()
    with pytest.raises(InputError, match=r"has no pyodide\.mjs"):
        fetch(folder)
    for name, data in (contents | {WHEEL: wheel()}).items():
        (folder / name).write_bytes(data)
    assert fetch(folder) == PYODIDE | {WHEEL: wheel()}
    (folder / WHEEL).write_bytes(b"other")
    with pytest.raises(InputError, match="is not the pinned file"):
        fetch(folder)


def test_a_cache_that_cannot_be_written_does_no_harm(origin, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert fetch().keys() == {*PYODIDE, WHEEL}


def test_a_port_that_is_taken_is_passed_over(tmp_path):
    with open_server(tmp_path, 0) as first, open_server(tmp_path, first.server_port) as second:
        assert second.server_port != first.server_port
        assert second.server_address[0] == "127.0.0.1"
