"""What the command writes, with empty files in place of the runtime."""

import io
import json
import re
import zipfile

import pytest

from shatterproof.cli.app import run
from shatterproof.language.formulas.catalog import CATALOG
from shatterproof.teaching.practice import runtime

SHEET = """\
format = 2  # PRIVATE-comment
[[question]]
class = "class.vc"
ask = "dimension"
answer = "2 (PRIVATE)"
solution = "PRIVATE-solution"
[[question]]
class = "table.csv"
ask = "shattered-set"
column = "PRIVATE-column"
[[question]]
goal = "x^2 >= x  # PRIVATE-goal"
given = "x > 0  # PRIVATE-given"
ask = "counterexample"
answer = "x = 1/7777"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    fetched = dict.fromkeys(runtime.PYODIDE_FILES, b'{"info": {}}')
    monkeypatch.setattr(runtime, "fetch", lambda *_: fetched)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.toml").write_text(SHEET)
    (tmp_path / "class.vc").write_text("# PRIVATE: dimension 2\n{x in R : a <= x <= b}\n")
    (tmp_path / "table.csv").write_text("concept,p,q\nh1,0,1\nh2,1,1\n")
    return tmp_path


def contents(site):
    found = {}
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        found[path.relative_to(site).as_posix()] = data = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                found |= {f"{path.name}/{name}": archive.read(name) for name in archive.namelist()}
    return found


@pytest.mark.parametrize("options", [[], ["--no-feedback"]])
def test_the_site_holds_nothing_private(folder, options, capsys):
    assert run(["practice", "sheet.toml", "-o", "site", *options]) == 0
    assert "determined student" in capsys.readouterr().out
    written = contents(folder / "site")
    secret = re.compile(rb"PRIVATE|1/7777|" + re.escape(bytes(folder)))
    assert [name for name, data in written.items() if secret.search(data)] == []
    site = json.loads(written["site.json"])
    assert len(site["sheet"]["questions"]) == 3
    assert site["sheet"]["feedback"] == ("classes" in site) == (not options)


def test_the_playground_offers_the_whole_catalog_and_has_all_that_it_names(folder, capsys):
    assert run(["practice", "-o", "site", "--json"]) == 0
    assert all((folder / one).is_file() for one in json.loads(capsys.readouterr().out)["files"])
    written = contents(folder / "site")
    classes = json.loads(written["site.json"])["classes"]
    assert {one["source"].partition("(")[0] for one in classes} == set(CATALOG)
    pages = b"".join(
        data for name, data in written.items() if re.fullmatch(r"\w+\.(js|html)", name)
    )
    named = re.findall(r'(?:from "\./|src="|href=")([^"]+)"', pages.decode())
    assert len(named) > 20
    assert set(named) <= written.keys()
    assert not re.search(rb"innerHTML|insertAdjacentHTML|\beval\(", pages)


def test_writing_again_replaces_only_what_was_ours(folder, capsys):
    (site := folder / "site").mkdir()
    (site / "notes.txt").write_text("mine")
    (site / "index.html").write_text("my own page")
    assert run(["practice", "sheet.toml", "-o", "site"]) == 0
    assert "kept as index.kept-1.html" in capsys.readouterr().out
    first = contents(site)
    runtime.fetch()["pyodide.mjs"] = b"a newer loader"
    assert run(["practice", "-o", "site"]) == 0
    second = contents(site)
    assert (second["notes.txt"], second["index.kept-1.html"]) == (b"mine", b"my own page")
    assert [len(first.keys() - second.keys()), len(second.keys() - first.keys())] == [1, 1]
    assert "sheet" not in json.loads(second["site.json"])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("sheet.toml -o .", "holds sheet.toml, which students could then download"),
        ("-o out", "holds out/key, which students could then download"),
        ("-o sheet.toml", "a file has that name"),
        ("-o site --no-feedback", "is for a sheet"),
        ("absent.toml -o site", "cannot read absent.toml"),
        ("bad.toml -o site", "question q1: "),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(folder, capsys, arguments, said):
    (folder / "out/key").mkdir(parents=True)
    (folder / "out/key/key.html").write_text("")
    (folder / "bad.toml").write_text('[[question]]\nclass = "{x in R : "\nask = "dimension"')
    before = contents(folder)
    assert run(["practice", *arguments.split()]) == 2
    assert said in capsys.readouterr().err
    assert contents(folder) == before
