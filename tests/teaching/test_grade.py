import csv
import io
import json
import random
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from shatterproof import InputError, grade
from shatterproof.cli.app import run
from shatterproof.solving import runner
from shatterproof.teaching.sheets import keys
from shatterproof.teaching.sheets.sheet import read_sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEET = """
[[question]]
class = "intervals()"
ask = "dimension"

[[question]]
class = "intervals()"
ask = "shattered-set"
marks = 3
"""


@pytest.fixture
def graded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def graded(answers, sheet=SHEET, **options):
        Path("sheet.toml").write_text(sheet, "utf-8")
        Path("a.csv").write_bytes(answers.encode())
        return grade("sheet.toml", "a.csv", **options)

    return graded


def marks(grades):
    return {one.id: [mark.marks for mark in one.answers.values()] for one in grades.students}


def test_the_example_sheet():
    grades = grade(EXAMPLES / "sheet.toml", EXAMPLES / "answers.csv")
    assert marks(grades) == {
        "s1": [1, 2, 1, 2, 2, 1, 1],
        "s2": [1, 0, 0, 0, 2, 0, 0],
        "s3": [0, Fraction(3, 2), 1, 0, 0, 0, 0],
        "s4": [1, 2, 0, 2, 0, 1, 0],
        "s5": [0, None, 0, 0, 0, 1, 1],
        "s6": [1, 0, 1, 2, 1, 1, 1],
    }
    assert grades.review == (("s5", "q2"),)
    assert grades.mistakes[:2] == (("q2", "labelling-missed", 2), ("q4", "break-point", 2))


def test_partial_credit_is_the_share_of_the_points(graded):
    answers = "student,q1,q2\na,2,{5}\nb,2,{}\nc,,1 2 3\n"
    assert marks(graded(answers)) == {"a": [1, 1.5], "b": [1, 0], "c": [0, 0]}
    assert marks(graded(answers, SHEET + "partial = false"))["a"] == [1, 0]


def test_the_size_of_an_unshattered_set(graded):
    sheet = '[[question]]\nclass = "intervals()"\nask = "unshattered-set"\nsize = 4\n'
    found = graded("student,q1\na,1..4\nb,1..3\nc,1..5\nd,1 2\ne,1 1 2 3\n", sheet)
    assert marks(found) == {"a": [1], "b": [0.75], "c": [0], "d": [0], "e": [0]}


def test_the_order_of_the_rows_changes_nothing(graded):
    generator = random.Random(1)
    sheet = SHEET.replace("intervals()", "halfspaces(2)")
    rows = [
        f's{at % 15},{at % 4},"{[divmod(generator.randrange(9), 3) for _ in range(at % 3 + 2)]}"'
        for at in range(20)
    ]
    for attempt in (None, "best"):
        results = []
        for _ in range(2):
            generator.shuffle(rows)
            found = graded("\n".join(["student,q1,q2", *rows]), sheet, attempt=attempt).as_json()
            results.append(({one["id"]: one for one in found["students"]}, found["mistakes"]))
        assert results[0] == results[1]


@pytest.mark.parametrize(
    "answers",
    [
        '\ufeffSheet 3;;\r\n;;\r\nStudent; Q2;Q1 \r\n"a";0,1;2\r\n;;\r\n',
        "student\tq1\tq2\na\t2\t0, 1\n",
        "q2,q1,student\n0 1,2,a\n,2,Total\n",
        'sep=,\nWeek 3, autumn\nwho,note,q1,q2\na,late,2,"0\n1"',
        ',q1,q2\na,2,"0, 1"\n,q1,q2\n',
        '"",student,q1,q2\n1,a,2.0,0 1\n',
    ],
)
def test_a_file_as_people_save_it(graded, answers):
    assert marks(graded(answers)) == {"a": [1, 3]}


def test_a_doubtful_row_goes_to_review_and_the_rest_is_marked(graded):
    found = graded(f"student,q1,q2\na,2,0,1\n,2,0 1\nb,2,0 1\nb,2,0 2\nc,2,{'7' * 200_000}\n")
    assert marks(found) == {
        "a": [None, None],
        "(line 3)": [None, None],
        "b": [1, None],
        "c": [1, None],
    }
    assert found.students[3].answers["q2"].answer == "7" * 200_000


MOODLE = """Surname,First name,Email address,State,Started on,Grade/4.00,Response 1,Response 2
X,A,a@example.org,Finished,9 March 2026  1:05 PM,-,2,"0, 1"
X,A,a@example.org,Finished,9 March 2026  11:05 AM,-,3,-
X,A,a@example.org,In progress,10 March 2026  9:00 AM,-,-,-
Overall average,,,,,2.00,,
"""
CANVAS = """name,id,sis_id,attempt,"101: <p>The
dimension?</p>",1.0,102: A set,1.0,score
A X,a@example.org,77,10,2,0,"0, 1",0,0
A X,a@example.org,77,9,3,0,,0,0
"""
GOOGLE = """Zeitstempel,E-Mail-Adresse,Welche Dimension?,Welche Menge?
13.03.2026 09:00:00,a@example.org,2,"0, 1"
12.03.2026 19:00:00,a@example.org,3,
"""


@pytest.mark.parametrize(
    ("export", "answers"), [("moodle", MOODLE), ("canvas", CANVAS), ("google", GOOGLE)]
)
def test_exports_and_their_attempts(graded, export, answers):
    for attempt, expected in {
        None: [None, None],
        "first": [0, 0],
        "last": [1, 3],
        "best": [1, 3],
    }.items():
        assert marks(graded(answers, export=export, attempt=attempt)) == {"a@example.org": expected}


def test_columns_by_header_start_or_number(graded):
    found = graded(CANVAS, id_column="sis_id", columns={"q1": "101", "Q2": "7"}, attempt="last")
    assert marks(found) == {"77": [1, 3]}


@pytest.mark.parametrize(
    ("early", "late", "last"),
    [
        ("01/02/2026 10:00", "02/01/2026 10:00", None),
        ("01/02/2026 10:00", "01/03/2026 09:00", 1),
        ("2026/10/25 2:30:00 AM GMT+2", "2026/10/25 2:10:00 AM GMT+1", 1),
        ("2026-03-01T09:00:00Z", "2026-03-01T10:00:00Z", 1),
        ("1", "1", None),
        ("soon", "later", None),
    ],
)
def test_times_that_leave_the_order_open_are_not_guessed(graded, early, late, last):
    answers = f"student,when,q1,q2\na,{late},2,\na,{early},3,\n"
    assert marks(graded(answers, attempt="last", order_column="when"))["a"] == [last, 0]


@pytest.mark.parametrize(
    ("answers", "options", "said"),
    [
        ("student,q1\na,2\n", {}, "no column for question q2"),
        ("student,q1,q1,q2\na,2,3,1\n", {}, "2 columns for question q1"),
        ('student,q1,q2\na,2,"0, 1\nb,2,3\n', {}, "line 2: a quotation mark"),
        ("student,q1,q2\na,2,1\n", {"attempt": "last"}, "--order"),
        ("q1,q2\n2,1\n", {}, "a column of their own"),
        (MOODLE, {}, "--from moodle"),
        (CANVAS, {"columns": {"q1": "1.0"}}, "2 columns '1.0'"),
        ("\n", {}, "empty"),
    ],
)
def test_a_file_that_cannot_be_mapped_is_refused(graded, answers, options, said):
    with pytest.raises(InputError, match=said):
        graded(answers, **options)


def test_each_student_is_marked_on_their_own_variant(graded, tmp_path):
    sheet = '[[question]]\nclass = "intervals(k)"\nask = "dimension"\nvary = { k = [1, 2] }\n'
    answers = "student,q1\n" + "".join(f"s{at},4\n" for at in range(12))
    found = {one.id: one.answers["q1"] for one in graded(answers, sheet).students}
    assert {(mark.variant, mark.marks) for mark in found.values()} == {("k = 1", 0), ("k = 2", 1)}
    read = read_sheet(tmp_path / "sheet.toml")
    assert read.variant(read.questions[0], " S3") == (("k", found["s3"].variant[-1]),)
    (tmp_path / "ids.txt").write_text("s0\nabsent\n")
    checked = graded(answers, sheet, students="ids.txt")
    assert [one.id for one in checked.students if not one.review] == ["s0"]
    assert checked.notes == ("read 2 students from ids.txt", "no answers from absent")


def test_an_unsettled_key_gives_no_mark_that_a_faster_machine_would_change(graded, timeout_after):
    sheet = SHEET.replace("intervals()", "{x in R : exp(a*x) + exp(b*x) > c*x^3 + d}")
    found = graded("student,q1,q2\na,60,1\nb,0,1 1\n", sheet, timeout=timeout_after(200))
    assert marks(found) == {"a": [None, None], "b": [0, 0]}
    assert "not settled" in found.notes[0]


def test_a_slow_answer_goes_to_review(graded, monkeypatch):
    """On a clock that moves only while an answer is being judged that never ends."""
    used, judge = [0.0], keys.ValuesKey.judge

    def endless(key, answer, deadline):
        while answer == "m=20000":
            used[0] += 1
        return judge(key, answer, deadline)

    monkeypatch.setattr(keys.ValuesKey, "judge", endless)
    monkeypatch.setattr(runner.time, "process_time", lambda: used[0])
    sheet = (
        '[[question]]\nask = "counterexample"\ngiven = "m in N"\n'
        'goal = "sum(binomial(m, k) for k in 0..m) <= m"\n'
    )
    assert marks(graded("student,q1\na,m=20000\nb,m=1\n", sheet)) == {"a": [None], "b": [1]}


def test_a_crash_on_one_answer_goes_to_review(graded, monkeypatch):
    monkeypatch.setattr(keys.points, "try_points", lambda *_: 1 / 0)
    assert marks(graded("student,q1,q2\na,2,0 1\n")) == {"a": [1, None]}


@pytest.mark.parametrize("earlier", [False, True])
def test_an_interruption_keeps_the_marks_so_far(graded, monkeypatch, capsys, earlier):
    graded("student,q1,q2\na,2,\nb,2,0 1\nc,3,\n")
    if earlier:
        Path("out.csv").write_text("all marks")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(keys.points, "try_points", interrupt)
    assert run(["grade", "sheet.toml", "a.csv", "-o", "out.csv", "--json"]) == 130
    assert len(json.loads(capsys.readouterr().out)["review"]) == 2
    text = Path("out-partial-1.csv" if earlier else "out.csv").read_text("utf-8-sig")
    assert [row[:3] for row in csv.reader(io.StringIO(text))][1:] == [
        ["a", "1", ""],
        ["b", "1", "q2"],
        ["c", "0", "q1"],
    ]
    assert not earlier or Path("out.csv").read_text() == "all marks"


def test_students_text_stays_text(graded, capsys):
    graded("student,q1,q2\n=1+1,+-+,@SUM(A1)\n\x1b[2J,\t=2,-1\n")
    assert run(["grade", "sheet.toml", "a.csv", "-o", "out.csv"]) == 0
    assert "\x1b" not in capsys.readouterr().out
    rows = list(csv.reader(io.StringIO(Path("out.csv").read_text("utf-8-sig"))))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]
    assert {"'=1+1", "'+-+", "'@SUM(A1)"} <= set(rows[1])


@pytest.mark.parametrize("target", ["a.csv", "./sheet.toml"])
def test_an_input_is_never_overwritten(graded, target):
    graded("student,q1,q2\na,2,0 1\n")
    before = Path(target).read_bytes()
    assert run(["grade", "sheet.toml", "a.csv", "-o", target]) == 2
    assert Path(target).read_bytes() == before


@pytest.mark.parametrize(
    ("submitted", "score", "tests"),
    [
        ("Name: s\nQ1: 2\nQuestion 2: 0,\n 1\n", 4, [("passed", "after_due_date")] * 2),
        ("1: 3\nq2: <b>x</b>", 0, [("failed", "after_due_date"), ("failed", "visible")]),
        ("four", 0, []),
    ],
)
def test_the_gradescope_autograder(tmp_path, submitted, score, tests):
    shutil.copytree(EXAMPLES / "gradescope", tmp_path / "source")
    for folder in ("submission", "results"):
        (tmp_path / folder).mkdir()
    (tmp_path / "source/sheet.toml").write_text(SHEET)
    (tmp_path / "submission/answers.txt").write_text(submitted)
    (tmp_path / "submission_metadata.json").write_text('{"users": [{"email": "s@example.org"}]}')
    subprocess.run([sys.executable, "source/run_autograder"], cwd=tmp_path, check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    found = results.get("tests", [])
    assert (results["score"], [(one["status"], one["visibility"]) for one in found]) == (
        score,
        tests,
    )
    assert {one["output_format"] for one in [results, *found]} == {"text"}


def test_an_answer_that_is_correct_with_decimal_commas_goes_to_review(graded):
    grades = graded('id,q1,q2\na,2,"0, 1,5"\nb,2,"0,1,5"\nc,2,"0, 1, 2,5"\nd,2,"0,5"\n')
    assert marks(grades) == {"a": [1, None], "b": [1, None], "c": [1, 0], "d": [1, 3]}
    assert "Read as 0, 3/2, it is correct" in grades.students[0].answers["q2"].feedback


def test_a_wrong_largest_set_is_shown_a_largest_one(graded):
    sheet = '[[question]]\nclass = "boxes(2)"\nask = "shattered-set"'
    mark = graded('id,q1\na,"(0,0), (1,1), (2,2)"', sheet).students[0].answers["q1"]
    assert "A shattered set of 4 points is" in mark.feedback


@pytest.mark.parametrize(
    ("source", "answer", "asked"),
    [("rays()", 2, True), ("{x in 1..3 : x >= a} for a in 1..2", 1, False)],
)
def test_the_empty_labelling_is_suggested_only_if_it_occurs(graded, source, answer, asked):
    sheet = f'[[question]]\nclass = "{source}"\nask = "growth"\nsize = 2'
    mark = graded(f"id,q1\na,{answer}", sheet).students[0].answers["q1"]
    assert mark.marks == 0
    assert ("no +" in mark.feedback) == asked


@pytest.mark.parametrize(("old", "new"), [("\n", "\r"), ("\n", "\r\n"), (" ", "\xa0")])
def test_a_sheet_as_other_programs_save_it(tmp_path, old, new):
    (tmp_path / "clean.toml").write_bytes(SHEET.encode())
    (tmp_path / "other.toml").write_bytes(SHEET.replace(old, new).encode())
    clean, other = (read_sheet(tmp_path / name) for name in ("clean.toml", "other.toml"))
    assert other.questions == clean.questions
