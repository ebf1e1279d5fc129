"""From an export to the file that a gradebook imports. All students are invented."""

import csv
import io
import json
from pathlib import Path

import pytest

from shatterproof import InputError, grade
from shatterproof.cli.app import run

SHEET = """format = 2
title = "Week 1"

[[question]]
class = "intervals()"
ask = "dimension"
marks = 1.5
{}

[[question]]
ask = "text"
text = "Why?"
{}
"""
MOODLE = """Surname,First name,ID number,Email address,State,Grade/2.50,Response 1,Response 2
X,A,007,a@example.org,Finished,-,2,-
X,B,,b@example.org,Finished,-,3,So.
X,C,9,,Finished,-,2,-
Overall average,,,,,2.00,,
"""
CANVAS = """name,id,sis_id,section,section_id,attempt,11: Dimension?,1.5,12: Why?,1.0,score
A X,71,007,Tuesday,5,1,2,0,,0,0
B X,72,,Friday,6,1,3,0,So.,0,0
"""
GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (301),Week 10 (302)
    Points Possible,,,,,2.5,4
"X, B",72,71,b@example.org,Friday,,
"X, A",71,007,a@example.org,Tuesday,,
"""
HEADER = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
POINTS = ["Points Possible", "", "", "", "", "2.5"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.toml").write_text(SHEET.format("", ""))


def graded(answers, options):
    Path("a.csv").write_text(answers, "utf-8")
    return run(["grade", "sheet.toml", "a.csv", *options.split()])


def rows(name="out.csv"):
    return list(csv.reader(io.StringIO(Path(name).read_text("utf-8-sig"))))


def test_moodle_gets_only_rows_and_columns_that_it_can_match(capsys):
    assert graded(MOODLE, "--from moodle --to moodle -o out.csv") == 0
    assert rows() == [["Email address", "Week 1"], ["a@example.org", "1.5"], ["b@example.org", ""]]
    said = capsys.readouterr().out
    assert "(line 4) names no student" in said
    assert "1 total left empty" in said


def test_moodle_gets_addresses_from_the_class_list():
    Path("list.csv").write_text("Name,Username,Email address\nB,b,b@example.org\nA,a,a@example.org")
    assert graded("student,q1,q2\nA,2,\n", "--students list.csv --to moodle -o out.csv") == 0
    assert rows() == [["Email address", "Username", "Week 1"], ["a@example.org", "a", "1.5"]]
    assert graded("student,q1,q2\n=c,3,\n", "--students list.csv --to moodle -o out.csv") == 0
    assert rows() == [["Student", "Week 1"], ["'=c", "0"]]


@pytest.mark.parametrize("options", ["", "--id name"])
def test_canvas_gets_its_own_ids_back(options):
    assert graded(CANVAS, f"--from canvas --to canvas -o out.csv {options}") == 0
    assert rows() == [
        [*HEADER, "Week 1"],
        POINTS,
        ["A X", "71", "007", "", "Tuesday", "1.5"],
        ["B X", "72", "", "", "Friday", ""],
    ]


@pytest.mark.parametrize(
    ("a", "b"), [("71", "72"), ("007", "71"), ("A@example.org", "b@example.org")]
)
def test_canvas_gets_ids_and_the_assignment_from_its_gradebook(a, b):
    Path("list.csv").write_text(GRADEBOOK)
    answers = f"student,q1,q2\n{a},2,\n{b},3,\n"
    assert graded(answers, "--students list.csv --to canvas -o out.csv") == 0
    assert rows() == [
        [*HEADER, "Week 1 (301)"],
        POINTS,
        ["X, A", "71", "007", "a@example.org", "Tuesday", "1.5"],
        ["X, B", "72", "71", "b@example.org", "Friday", "0"],
    ]


def test_a_number_from_elsewhere_is_not_given_as_canvas_id(capsys):
    Path("list.csv").write_text(GRADEBOOK)
    answers = "id,q1,q2\n72,2,\n73,2,\n74,2,\n"
    assert graded(answers, "--students list.csv --to canvas -o out.csv") == 0
    assert rows()[2] == ["72", "", "72", "72", "", "1.5"]
    assert "Canvas's own id is not known for 3 students" in capsys.readouterr().out


def test_marks_by_hand_reach_the_gradebook_and_are_never_overwritten():
    answers, expected = "student,q1,q2\na,2,So.\n", [["Student", "Week 1"], ["a", "2.25"]]
    assert graded(answers, "-o marks.csv") == 0
    table = Path("marks.csv")
    table.write_bytes(typed := table.read_bytes().replace(b"q2,1.5,,", b"q2,1.5,0.75,"))
    assert graded(answers, "--marks marks.csv --to moodle -o out.csv") == 0
    assert (rows(), table.read_bytes()) == (expected, typed)
    assert graded(answers, "--marks marks.csv --gradescope marks.csv") == 2
    assert graded(answers, "--to moodle") == 2
    assert graded(answers, "--to moodle -o marks.csv --gradescope results.json") == 0
    assert rows("marks-moodle.csv") == expected
    assert rows("marks.csv")[1][:5] == ["a", "2.25", "", "1.5", "0.75"]
    assert json.loads(Path("results.json").read_text())["score"] == 2.25


def found(header, first="Dim", second="Why", **options):
    Path("sheet.toml").write_text(SHEET.format(f'column = "{first}"', f'column = "{second}"'))
    Path("a.csv").write_text(f"{header}\na@example.org,2,3,4,5\n")
    (student,) = grade("sheet.toml", "a.csv", **options).students
    return [mark.answer for mark in student.answers.values()]


def test_the_sheet_says_how_headers_start():
    assert found("mail,Why so?,Why so? [Score],Dimension,x") == ["4", "2"]
    assert found("mail,12: <p>why</p>,1.0,11: Dim of it,1.0") == ["4", "2"]
    assert found("mail,10. Why,2,1. Dim,x", "1", "10") == ["4", "2"]
    assert found("mail,Why,Dim,x,y", columns={"Q1": "y"}) == ["5", "2"]
    assert found("mail,q2,q1,x,y") == ["3", "2"]


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("mail,Why,Size,x,y", "no header that starts with 'Dim', for question q1"),
        ("mail,Why,Dim of A,Dim of B,y", "2 columns for question q1"),
    ],
)
def test_a_start_that_fits_no_header_or_two(header, said):
    with pytest.raises(InputError, match=said):
        found(header)
