"""Running `exercise` into a folder that is not empty."""

import shutil
import sys
from pathlib import Path

import pytest

from shatterproof.cli.app import run

FALSE = '[[question]]\nid = "{}"\nask = "counterexample"\ngoal = "x > {}"\n'
FIRST = '[[question]]\nid = "a"\nask = "dimension"\nclass = "rays()"\n' + FALSE.format("b", 1)
SECOND = FALSE.format("c", 2)


@pytest.fixture
def exercise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ids.txt").write_text("s1\ns2\n")

    def write(sheet, *more, out="out"):
        Path("sheet.toml").write_text(sheet)
        return run(["exercise", "sheet.toml", "-o", out, *more])

    return write


def snapshot(folder="out"):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize("recorded", [True, False], ids=["with a record", "as by version 0.1"])
def test_the_older_sheet_goes_and_the_users_files_stay(exercise, recorded, capsys):
    assert exercise(FIRST, "--students", "ids.txt") == 0
    assert "key/key-figure-1.pdf" in snapshot()
    if not recorded:
        Path("out/key/.written").unlink()
        shutil.rmtree("out/solutions")
    names = ["notes.txt", "questions/questions.pdf", "questions/student-1.md", "key/key.tex~"]
    mine = dict.fromkeys(names, b"mine")
    mine["key/certificates/mine.json"] = Path("out/key/certificates/a.json").read_bytes()
    for name, content in mine.items():
        Path("out", name).write_bytes(content)
    assert exercise(SECOND) == 0
    assert "left alone: key/certificates/mine.json" in capsys.readouterr().out
    assert exercise(SECOND, out="fresh") == 0
    assert snapshot() == snapshot("fresh") | mine


def test_an_edited_file_is_never_lost(exercise, capsys):
    exercise(FALSE.format("b", 1))
    for name in ("questions/questions.tex", "key/certificates/b.json"):
        Path("out", name).write_text("edited")
    assert exercise(SECOND) == exercise(SECOND) == 0
    edited = {name for name, content in snapshot().items() if content == b"edited"}
    assert edited == {"questions/questions.kept-1.tex", "key/certificates/b.json"}
    assert capsys.readouterr().out.count("is kept as questions.kept-1.tex") == 1


def test_files_with_our_names_in_a_folder_that_we_never_wrote_are_kept(exercise):
    Path("out/key").mkdir(parents=True)
    for name in ("key.md", "students.csv", "key-figure-9.pdf"):
        Path("out/key", name).write_text("mine")
    assert exercise(SECOND) == 0
    mine = {name for name, content in snapshot("out/key").items() if content == b"mine"}
    assert mine == {"key.kept-1.md", "students.csv", "key-figure-9.pdf"}


def fill_the_disk(path):
    if not Path("/dev/full").exists():
        pytest.skip("there is no /dev/full")
    path.symlink_to("/dev/full")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (Path.mkdir, "it is a folder"),
        (lambda path: path.touch(0o444), "read-only"),
        (lambda path: path.symlink_to(path.name), "symbolic links"),
        (fill_the_disk, "No space left"),
    ],
)
def test_if_the_last_file_cannot_be_written_none_is(exercise, spoil, reason, capsys):
    exercise(FALSE.format("b", 1))
    spoil(Path("out/key/certificates/c.json"))
    before = snapshot()
    assert exercise(SECOND) == 2
    assert reason in capsys.readouterr().err and snapshot() == before


def test_a_terminal_is_shown_the_progress(exercise, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    exercise(FALSE.format("b", 1) + SECOND, "--students", "ids.txt")
    shown = capsys.readouterr().err
    assert "1 of 2 answers found" in shown and "1 of 2 students' copies" in shown
