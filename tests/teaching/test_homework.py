"""The example homework, which has a question of every kind."""

import json
import re
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

from shatterproof import verify
from shatterproof.cli.app import run
from shatterproof.teaching.sheets.sheet import Ask, read_sheet

SHEET = Path(__file__).parents[2] / "examples" / "homework.toml"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    assert run(["exercise", str(SHEET), "-o", str(folder), "--timeout", "600"]) == 0
    return folder


def test_every_kind_is_there_with_a_certificate_and_an_argument(out):
    questions = read_sheet(SHEET).questions
    assert {one.ask for one in questions} == set(Ask)
    key = (out / "key/key.md").read_text("utf-8")
    assert "needs a solution" not in key
    assert key.count("was checked only for m up to 8") == 1
    paths = list(out.glob("key/certificates/*"))
    marked = {one.id for one in questions if one.ask != Ask.TEXT}
    assert {path.name.partition(".")[0] for path in paths} == marked
    assert all(verify(path).valid for path in paths)


@pytest.mark.parametrize("suffix", [".tex", ".md", ".html"])
def test_students_read_no_jargon_and_questions_give_nothing_away(out, suffix):
    solutions = (out / f"solutions/solutions{suffix}").read_text("utf-8")
    words = re.sub(r'src="data:[^"]*"', "", solutions)
    assert not re.search(r"(?i)kernel|certif|json|features|solver|search|lemmas|z3", words)
    questions = (out / f"questions/questions{suffix}").read_text("utf-8")
    for secret in ("Slide it to the left", "we take logarithms", "450"):
        assert secret in solutions and secret not in questions


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("name", ["questions", "solutions", "key"])
def test_it_compiles_and_no_question_takes_over_two_pages(out, tmp_path, name):
    shutil.copytree(out / name, tmp_path, dirs_exist_ok=True)
    source = (tmp_path / f"{name}.tex").read_text("utf-8")
    apart = source.replace(r"\subsection*{", r"\clearpage\typeout{starts \thepage}\subsection*{")
    apart = apart.replace(
        "\n\\shatterproofend", r"\clearpage\typeout{starts \thepage}\end{document}"
    )
    (tmp_path / "apart.tex").write_text(apart, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "apart.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="latin-1")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-1500:]
    starts = list(map(int, re.findall(r"starts (\d+)", done.stdout)))
    assert len(starts) > 12
    assert max(b - a for a, b in pairwise(starts)) <= 2


def test_the_invented_answers_get_their_marks(capsys):
    answers = SHEET.with_name("homework-answers.csv")
    assert run(["grade", str(SHEET), str(answers), "--timeout", "600", "--json"]) == 0
    students = json.loads(capsys.readouterr().out)["students"]
    assert [[mark["marks"] for mark in one["answers"].values()] for one in students] == [
        [1, 2, 1, 3, 2, 2, 2, 2, 2, 1, 2, None],
        [0] * 12,
        [1, 1, 1, 3, 2, 2, 2, 1, 2, 1, 2, None],
        [1, 2, 1, 3, None, 2, 0, 1, 0, 0, 2, None],
    ]
