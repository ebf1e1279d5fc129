import csv
import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from shatterproof import InputError, verify
from shatterproof.cli.app import run
from shatterproof.teaching.sheets.sheet import read_sheet, written_in

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = ["../../up", "\\input{/dev/null}%$&#_^~", "<img src=x onerror=document.title=1>", "李 É"]
BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), ""
)
RAYS = '[[question]]\nclass = "rays()"\nask = "dimension"\n'


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercise")
    (folder / "ids.txt").write_text("\n".join(["s1", "s4", *HOSTILE]), "utf-8")
    arguments = [EXAMPLES / "sheet.toml", "-o", folder / "out", "--students", folder / "ids.txt"]
    assert run(["exercise", *map(str, arguments)]) == 0
    return folder / "out"


def copy_for(out, student, suffix):
    with (out / "key/students.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(row for row in csv.DictReader(file) if row["student"] == student)
    return out / "questions" / (row["file"] + suffix)


def test_every_certificate_verifies_and_is_named_in_the_key(out):
    key, paths = (out / "key/key.md").read_text("utf-8"), list(out.glob("key/certificates/*"))
    assert len(paths) == 9
    for path in paths:
        assert f"`certificates/{path.name}` proves: `{verify(path).statement}`" in key


def test_each_student_has_their_variant_and_no_answer(out):
    first, other = (copy_for(out, one, ".md").read_text("utf-8") for one in ("s1", "s4"))
    assert ("t + 2" in first, "t + 1" in first, "t + 1" in other) == (True, False, True)
    rectangles = first[first.index("## Question 1") : first.index("## Question 3")]
    assert "4" not in rectangles
    assert not re.search(r"certificate|figure|\(-?\d+, -?\d+\)|\b11\b", first)


def test_an_id_never_becomes_a_path(out):
    names = [path.name for path in (out / "questions").iterdir()]
    assert len(names) == 18
    assert all(re.fullmatch(r"student-[0-9a-f]{12}\.(tex|md|html)", name) for name in names)
    assert sorted(path.name for path in out.parent.iterdir()) == ["ids.txt", "out"]


def pdflatex(path):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True)
    log = done.stdout.decode("latin-1")
    assert done.returncode == 0, log[-1500:]
    assert "Overfull" not in log


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_alone_and_as_input(out, tmp_path):
    shutil.copytree(out, tmp_path / "out")
    pdflatex(tmp_path / "out/key/key.tex")
    pdflatex(copy_for(tmp_path / "out", HOSTILE[1], ".tex"))
    questions = copy_for(out, "s1", ".tex").relative_to(out)
    lines = [
        r"\documentclass{article}\usepackage{amsmath,amssymb,booktabs,graphicx}",
        rf"\begin{{document}}\input{{out/{questions}}}",
        r"\typeout{went on}\end{document}",
    ]
    (tmp_path / "main.tex").write_text("\n".join(lines))
    pdflatex(tmp_path / "main.tex")
    assert "went on" in (tmp_path / "main.log").read_text("latin-1")


PROBE = """<script>addEventListener("load", () => {
  const all = (what) => [...document.querySelectorAll(what)];
  const top = (element) => element.getBoundingClientRect().top;
  document.body.innerHTML = "<pre>" + JSON.stringify({
    title: document.title,
    images: all("img").map((image) => image.naturalWidth > 0),
    fractions: all("mfrac").map((one) => top(one.children[0]) < top(one.children[1])),
    fetched: all("[src]:not([src^='data:']), [href]").length,
    overflows: document.documentElement.scrollWidth > innerWidth,
    text: document.body.innerText,
  }).replaceAll("&", "&amp;").replaceAll("<", "&lt;") + "</pre>";
})</script>"""


@pytest.mark.skipif(not BROWSER, reason="no Chromium is installed")
def test_the_html_key_in_a_browser(out, tmp_path):
    """Alone in a folder and in a narrow window, it shows its pictures and sets its mathematics."""
    page = tmp_path / "key.html"
    page.write_text((out / "key/key.html").read_text("utf-8") + PROBE, "utf-8")
    flags = [
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--window-size=500,900",
    ]
    command = [
        BROWSER,
        *flags,
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        page.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search(r"<pre>(.*)</pre>", dom)[1]))
    assert (seen["title"], seen["fetched"], seen["overflows"]) == (
        "Sheet 3: VC dimension",
        0,
        False,
    )
    assert set(seen["images"]) == set(seen["fractions"]) == {True}
    assert all(text in seen["text"] for text in ["The VC dimension is 4.", *HOSTILE])


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ('class = "network(6, 6)"\nask = "dimension"', "not settled"),
        ('class = "rays()"\nask = "shattered-set"\nsize = 2', "no set of 2 points is shattered"),
        ('class = "rays()"\nask = "unshattered-set"\nsize = 1', "no set of 1 point was found"),
        ('goal = "x^2 >= 0"\nask = "counterexample"', "the statement is true"),
    ],
)
def test_a_question_with_no_settled_answer_stops_everything(
    tmp_path, capsys, timeout_after, question, said
):
    (tmp_path / "s.toml").write_text(f"{RAYS}[[question]]\n{question}")
    timeout = str(timeout_after(200)) if said == "not settled" else "30"
    arguments = [str(tmp_path / "s.toml"), "-o", str(tmp_path / "out"), "--timeout", timeout]
    assert run(["exercise", *arguments, "--json"]) == 3
    assert said in json.loads(capsys.readouterr().out)["problems"][-1]
    assert not (tmp_path / "out").exists()


def test_an_input_inside_the_folder_is_not_overwritten(tmp_path):
    (tmp_path / "key").mkdir()
    (tmp_path / "s.toml").write_text(RAYS)
    (ids := tmp_path / "key/students.csv").write_text("student\na\n")
    assert (
        run(["exercise", str(tmp_path / "s.toml"), "-o", str(tmp_path), "--students", str(ids)])
        == 2
    )
    assert ids.read_text() == "student\na\n"
    assert not (tmp_path / "questions").exists()


def test_a_table_beside_the_sheet_and_a_size_that_gives_the_answer_away(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("name,a,b_1\nh&1,0,0\nh2,0,1\nh3,1,1\n")
    question = '[[question]]\nclass = "t.csv"\nask = '
    (tmp_path / "s.toml").write_text(f'{question}"dimension"\n{question}"shattered-set"\nsize = 1')
    assert run(["exercise", str(tmp_path / "s.toml"), "-o", str(tmp_path / "out")]) == 0
    assert "the size in question q2 is the answer to question q1" in capsys.readouterr().out
    assert "h\\&1 & $-$ & $-$" in (tmp_path / "out/questions/questions.tex").read_text()


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("format = 3\n" + RAYS, "reads formats 1 and 2"),
        ('title = "x"', "there is no question"),
        ("title = x", "not TOML"),
        (RAYS + "mark = 2", "did you mean marks"),
        (RAYS + "marks = -1", "marks is from 0"),
        (RAYS + "marks = nan", "marks is from 0"),
        (RAYS + "size = 2", "not size"),
        (RAYS + "vary = { w = [1] }", "does not use"),
        (RAYS + RAYS + 'id = "Q1"', "an earlier question"),
        (RAYS.replace("dimension", "growth"), "size is missing"),
        (RAYS.replace("dimension", "prove"), "ask must be one of"),
        (RAYS.replace("rays()", "x >= a + w") + 'vary = { w = ["1) or (x"] }', "a value of w"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_cause(tmp_path, sheet, said):
    (tmp_path / "s.toml").write_text(sheet)
    with pytest.raises(InputError, match=said):
        read_sheet(tmp_path / "s.toml")


def test_a_value_replaces_whole_names_only():
    written = written_in("2w + w1 + w² - 1e3*e + ww", (("w", "-1"), ("e", "2")))
    assert written == "2(-1) + w1 + (-1)² - 1e3*(2) + ww"
