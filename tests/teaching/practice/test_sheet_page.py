"""A sheet in Chromium, beside the marks of `grade`."""

import csv
import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from shatterproof.cli.app import run
from shatterproof.teaching.sheets.sheet import read_sheet

pytestmark = pytest.mark.browser

TITLES = {"correct": "Correct", "incorrect": "Not correct", "incomplete": "Incomplete"}
PROSE = 'Two lines, "quoted",\nwith 2^d ≤ |H|'


def question(page, number):
    return page.locator(".question").nth(number - 1)


def judged(page, number, answer):
    question(page, number).get_by_label("Your answer").fill(answer)
    question(page, number).get_by_role("button", name="Check").click()
    found = question(page, number).locator(".judged[aria-busy=false] .verdict")
    expect(found).to_be_visible()
    return found


def downloaded(page, folder):
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.fixture
def sheet(page):
    page.click("#sheet-tab")
    page.fill("#student", "s1")
    return page


def test_the_verdicts_are_those_that_grade_gives_the_downloaded_files(
    sheet, sites, documented, monkeypatch, capsys
):
    with (sites / "examples/homework-answers.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))[3:5]
    shown = {}
    for student, *answers in rows:
        sheet.fill("#student", student)
        # The fourth takes a long search, and the seventh needs the instructor's answer.
        for number in (1, 2, 3, 5, 6, 8, 9, 10, 11):
            found = judged(sheet, number, answers[number - 1])
            shown[student, f"q{number}"] = found.locator("strong").inner_text()
        question(sheet, 12).get_by_label("Your answer").fill(PROSE)
        assert downloaded(sheet, sites).name == f"answers-{student}.csv"
    monkeypatch.chdir(sites)
    subprocess.run(*documented("awk"), shell=True, check=True)
    capsys.readouterr()
    run([*shlex.split(*documented("shatterproof grade"))[1:], "--json"])
    students = json.loads(capsys.readouterr().out)["students"]
    marks = {(one["id"], name): x for one in students for name, x in one["answers"].items()}
    assert shown == {key: TITLES[marks[key]["verdict"]] for key in shown}
    assert set(shown.values()) == set(TITLES.values())
    assert marks["s2", "q12"]["answer"] == PROSE


def test_each_student_sees_their_variant(sheet, sites):
    homework = read_sheet(sites / "examples/homework.toml")
    widths = {x: homework.variant(homework.questions[1], x)[0][1] for x in "ABCDEFGH"}
    assert len(set(widths.values())) == 2
    for student, width in widths.items():
        sheet.fill("#student", student)
        expect(question(sheet, 2)).to_contain_text(f"within {width} metres")
    sheet.fill("#student", "")
    expect(question(sheet, 2)).to_contain_text("Type your id")


def test_hints_come_one_at_a_time(sheet):
    found = judged(sheet, 5, "2k + 1")
    expect(found).not_to_contain_text("k = 1")
    found.get_by_role("button", name="hint").click()
    expect(found).to_contain_text("k = 1")
    expect(found).not_to_contain_text("It is 2*k")
    found.get_by_role("button", name="hint").click()
    expect(found).to_contain_text("It is 2*k")
    expect(found.get_by_role("button")).to_have_count(0)
    question(sheet, 5).get_by_label("Your answer").fill("2k")
    expect(found).to_have_count(0)  # a verdict never stands beside another answer


def test_a_formula_with_no_theorem_is_not_called_correct(sheet):
    expect(question(sheet, 7)).to_contain_text("small sizes only")
    expect(judged(sheet, 7, "m(m+1)/2 + 1").locator("strong")).to_have_text("Undecided")
    expect(judged(sheet, 7, "2^m").locator("strong")).to_have_text("Not correct")


def test_the_board_and_the_typed_answer_follow_each_other(sheet):
    third = question(sheet, 3)
    field = third.get_by_label("Your answer")
    field.fill("[0 0; 0.5 1]")
    expect(third.locator(".reading")).to_have_text("Read as (0, 0), (1/2, 1)")
    third.get_by_role("button", name="Point B at").press("ArrowUp")
    expect(field).to_have_value("(0, 0), (1/2, 3/2)")
    field.fill("<b id=injected>(1, 2")
    expect(third.locator(".problem")).to_contain_text("cannot be read")
    expect(third.locator(".editor")).to_have_attribute("inert", "")
    expect(sheet.locator("#injected")).to_have_count(0)


def test_with_no_feedback_work_is_read_kept_and_downloaded(fresh, host, tmp_path):
    page = fresh(viewport={"width": 360, "height": 740})
    page.goto(f"{host}hand-in/#tab=playground")
    question(page, 1).get_by_role("button", name="Yes").click()
    question(page, 12).get_by_label("Your answer").fill(PROSE)
    page.click("#download")
    expect(page.locator("#download-note")).to_contain_text("Type your id first")
    page.fill("#student", "../Zoë, 2")
    page.reload()
    expect(question(page, 1).locator(".reading")).to_have_text("Read as yes")
    question(page, 1).get_by_label("Your answer").press("Enter")
    expect(page.get_by_role("button", name="Check")).to_have_count(0)
    expect(page.get_by_role("tab")).to_have_count(0)
    expect(page.locator("#answered")).to_contain_text("2 of 12")
    expect(page.locator("#sheet")).to_contain_text("a determined student")
    with downloaded(page, tmp_path).open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["student"], row["q1"].strip(), row["q2"], row["q12"]) == (
        "../Zoë, 2",
        "yes",
        "",
        PROSE,
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_sheets_words_stay_text(fresh, host, sites):
    words = "<b id=injected>x</b></script><img src=y>"
    (path := sites / "markup.toml").write_text(
        f"format = 2\ntitle = '{words}'\ntext = '{words} $a < \\text{{<i>}}$'\n"
        f"[[question]]\nid = '{words}'\nask = 'text'\ntext = '{words}'"
    )
    assert run(["practice", str(path), "-o", str(sites / "markup"), "--no-feedback"]) == 0
    page = fresh()
    page.route("**/runtime/*", lambda route: route.abort())
    page.goto(f"{host}markup/")
    expect(page.locator(".question")).to_be_visible()
    assert page.inner_text("#sheet").count(words) == 4
    expect(page.locator("main :is(b, i, img, script)")).to_have_count(0)


def test_the_first_download_is_under_15_megabytes(sites):
    later = json.loads((sites / "playground/site.json").read_text())["runtime"]["parts"].values()
    everything = sum(x.stat().st_size for x in (sites / "playground").rglob("*") if x.is_file())
    assert everything - sum(part["bytes"] for part in later) < 15_000_000
    licences = (sites / "playground/licences.txt").read_text("utf-8")
    for name in ("Shatterproof", "Pyodide", "Python", "Z3", "lark", "numpy", "sympy", "mpmath"):
        assert re.search(f"=\n{name}", licences)


def test_serve_listens_on_the_loopback_address_until_ctrl_c(sites, documented):
    (line,) = [one for one in documented("shatterproof practice") if "--serve" in one]
    program = Path(sys.executable).with_name("shatterproof")
    command = [program, *shlex.split(line)[1:], "--json"]

    def heed_ctrl_c():  # which a shell tells its background jobs to ignore
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, cwd=sites, stdout=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as one:
        try:
            address = json.loads(one.stdout.readline())["address"]
            assert address.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(address + "main.js") as response:
                assert response.headers["Content-Type"] == "text/javascript"
        finally:
            one.send_signal(signal.SIGINT)
    assert one.returncode == 0
