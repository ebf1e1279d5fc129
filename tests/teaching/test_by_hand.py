"""The table of marks, as an instructor fills it in and a spreadsheet saves it."""

import csv
import io
import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from shatterproof import grade
from shatterproof.cli.app import run
from shatterproof.teaching.grading import workers
from shatterproof.teaching.grading.marks import mark_answer

FIXTURES = Path(__file__).parents[1] / "fixtures/format-2/marks"
SHEET = """format = 2
title = "Week 1"

[[question]]
class = "intervals()"
ask = "dimension"
marks = 2

[[question]]
ask = "text"
text = "Why?"
marks = 3
"""
ANSWERS = "student,q1,q2\n007,2,Because.\nb,3,Él sabe: 日本\nc,see my drawing,\n"
TABLE, RECORD = Path("marks.csv"), "record (do not edit)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.toml").write_text(SHEET, "utf-8")
    Path("a.csv").write_text(ANSWERS, "utf-8")


@pytest.fixture
def again(capsys):
    def again(*options, code=0):
        capsys.readouterr()
        before = TABLE.read_bytes() if TABLE.exists() else None
        assert run(["grade", "sheet.toml", "a.csv", "-o", str(TABLE), "--json", *options]) == code
        assert not code or TABLE.read_bytes() == before
        return json.loads(capsys.readouterr().out)

    again()
    return again


def table(path=TABLE):
    rows = csv.DictReader(io.StringIO(path.read_text("utf-8-sig"), newline=""))
    return {row["student"]: row for row in rows}


def save(rows, encoding="utf-8", without=(), **dialect):
    headers = [one for one in dict.fromkeys(x for row in rows for x in row) if one not in without]
    with TABLE.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, headers, extrasaction="ignore", **dialect)
        writer.writeheader()
        writer.writerows(rows)


def fill(cells, **options):
    rows = table()
    for (student, header), text in cells.items():
        rows[student][header] = text
    save(rows.values(), **options)


def change(name, old, new):
    text = Path(name).read_text("utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), "utf-8")


def marks(found):
    return {x["id"]: [mark["marks"] for mark in x["answers"].values()] for x in found["students"]}


def by_hand(found):
    answers = ((x["id"], *pair) for x in found["students"] for pair in x["answers"].items())
    return {(student, name) for student, name, mark in answers if mark["by_hand"]}


FILLED = {("007", "q2"): "2.5", ("b", "q1"): "1", ("b", "q2"): "0", ("c", "q1"): "0.5"}
KEPT = {"007": [2, 2.5], "b": [1, 0], "c": [0.5, 0]}


def test_marks_by_hand_are_kept_and_added_up_run_after_run(again):
    assert marks(again()) == {"007": [2, None], "b": [0, None], "c": [None, 0]}
    fill(FILLED)
    found, second = again(), TABLE.read_bytes()
    assert (marks(found), by_hand(found), found["review"]) == (KEPT, set(FILLED), [])
    assert [(x["total"], x["review"], x["by hand"]) for x in table().values()] == [
        ("4.5", "", "q2"),
        ("1", "", "q1, q2"),
        ("0.5", "", "q1"),
    ]
    assert table()["b"]["q1 verdict"] == "incorrect"
    assert (again(), TABLE.read_bytes()) == (found, second)
    grades = grade("sheet.toml", "a.csv", marks=TABLE)
    assert grades.as_json() == found
    assert (grades.students[0].total, "2.5*" in str(grades)) == (Fraction(9, 2), True)


def test_an_emptied_cell_gets_the_automatic_mark_again(again):
    fill(FILLED)
    again()
    fill({("b", "q1"): "", ("007", "q1"): "", ("007", "q2"): " "})
    assert marks(again()) == KEPT | {"007": [2, None], "b": [0, 0]}


@pytest.mark.parametrize("without", [(), (RECORD, "by hand")], ids=["recorded", "unrecorded"])
@pytest.mark.parametrize("delimiter", ";\t,")
def test_the_table_as_a_spreadsheet_saves_it(again, delimiter, without):
    fill({cell: text.replace(".", ",") for cell, text in FILLED.items()})
    rows = table()
    rows["007"] |= {"student": "7", "q1": "2,00"}
    rows["b"]["q2 answer"] = "?l sabe: ??"
    save(list(rows.values())[::-1], "ascii", without, delimiter=delimiter)
    found = again()
    assert (marks(found), by_hand(found)) == (KEPT, set(FILLED))
    assert list(table()) == ["007", "b", "c"]


def test_long_ids_that_a_spreadsheet_rounds_to_one_number(again):
    Path("a.csv").write_text("student,q1,q2\n202600000011,2,x\n202600000012,2,y\n")
    again()
    rows = [row | {"student": "2,026E+11", "q2": at} for at, row in enumerate(table().values())]
    save(rows, without=[RECORD])
    assert "could be '202600000011' or '202600000012'" in again(code=2)["error"]
    save(rows)
    assert marks(again()) == {"202600000011": [2, 0], "202600000012": [2, 1]}


def test_own_columns_rows_and_feedback_stay(again):
    rows = [{"student": None, "late": "-1"} | row for row in table().values()]
    rows[1] |= {"q1 feedback": "-- Хорошо,\nbut count again", "late": "=A1"}
    save([*rows, {"student": "Average", "q1": "0.666667"}])
    for _ in range(2):
        found = again()
        assert found["students"][1]["answers"]["q1"]["feedback"] == "-- Хорошо,\nbut count again"
        assert list(table()["b"])[:3] == ["student", "late", "total"]
        assert [row["late"] for row in table().values()] == ["-1", "'=A1", "-1", ""]
        assert (table()["Average"]["q1"], by_hand(found)) == ("0.666667", set())


def test_feedback_that_nobody_edited_follows_the_hint(again):
    fill(FILLED, encoding="ascii")
    again("--hint", "1")
    assert table()["b"]["q1 feedback"] == "The VC dimension is not 3."


@pytest.mark.parametrize("without", [(), (RECORD,)], ids=["recorded", "unrecorded"])
def test_a_mark_for_another_answer_is_set_aside(again, without):
    fill(FILLED | {("007", "q2 feedback"): "Thin."}, without=without)
    change("a.csv", "Because.", "By Radon.")
    change("a.csv", "see my drawing", "2")
    for _ in range(2):
        found = again()
        assert marks(found) == KEPT | {"007": [2, None], "c": [2, 0]}
        assert "007, q2, 2.5; c, q1, 0.5" in found["notes"][-1]
        earlier = [table()["007"][f"q2 earlier {one}"] for one in ("mark", "answer", "feedback")]
        assert earlier == ["2.5", "Because.", "Thin."]
    fill({("007", "q2"): "3"})
    assert marks(again())["007"] == [2, 3]
    assert "q2 earlier mark" not in table()["007"]


def test_a_mark_that_was_set_aside_is_checked_too(again):
    fill(FILLED)
    change("a.csv", "Because.", "By Radon.")
    again()
    fill({("007", "q2 earlier mark"): "25"})
    assert "column q2 earlier mark of '007': '25' is not from 0 to 3" in again(code=2)["error"]


def test_a_mark_comes_back_with_its_answer(again):
    fill(FILLED)
    change("a.csv", "Because.", "By Radon.")
    again()
    fill({("007", "q2 feedback"): "Which lemma?"})
    again()
    change("a.csv", "By Radon.", "Because.")
    assert marks(again()) == KEPT
    assert table()["007"]["q2 earlier feedback"] == "Which lemma?"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("intervals()", "halfspaces(1)", {"b": [None, 0], "c": [None, 0]}),
        ("marks = 2", "marks = 0.75", {"007": [0.75, 2.5], "b": [None, 0], "c": [None, 0]}),
        ("Why?", "Why not?", {"007": [2, None], "b": [1, None]}),
        ("marks = 3", 'marks = 3\nsolution = "So."', {}),
    ],
)
def test_a_mark_for_another_question_awaits_a_person(again, old, new, expected):
    fill(FILLED)
    change("sheet.toml", old, new)
    assert marks(again()) == marks(again()) == KEPT | expected
    change("sheet.toml", new, old)
    assert marks(again()) == KEPT


def test_without_a_record_marks_on_another_scale_are_not_taken_for_a_persons(again):
    fill({}, without=[RECORD])
    change("sheet.toml", "marks = 2", "marks = 4")
    assert marks(again())["007"] == [None, None]
    fill({}, without=["q1 earlier mark"])
    assert marks(again())["007"] == [4, None]


def test_without_a_record_other_feedback_is_neither_given_nor_lost(again):
    full = table()["b"]["q1 feedback"]
    fill({}, without=[RECORD])
    assert "b, q1" in again("--hint", "1")["notes"][-1]
    row = table()["b"]
    assert (row["q1"], row["q1 feedback"]) == ("0", "The VC dimension is not 3.")
    assert row["q1 earlier feedback"] == full


def test_a_question_that_leaves_the_sheet_keeps_its_marks(again):
    fill(FILLED)
    change("sheet.toml", SHEET, SHEET.rpartition("[[")[0])
    assert "the sheet has no q2" in again()["notes"][-1]
    assert (table()["007"]["total"], table()["007"]["q2"]) == ("2", "2.5")
    Path("sheet.toml").write_text(SHEET)
    assert marks(again()) == KEPT


def test_late_students_alone_and_then_with_the_others(again):
    fill(FILLED)
    Path("a.csv").write_text("student,q1,q2\nd,2,Late.\n")
    found = again()
    assert marks(found) == {"d": [2, None]}
    assert "no answers: 007; b; c" in found["notes"][-1]
    fill({("d", "q2"): "1"})
    Path("a.csv").write_text(ANSWERS + "d,2,Late.\n", "utf-8")
    assert marks(again()) == KEPT | {"d": [2, 1]}


def test_a_table_that_nobody_typed_in_is_replaced(again):
    Path("a.csv").write_text("student,q1\nd,2\n")
    change("sheet.toml", SHEET, SHEET.rpartition("[[")[0])
    assert again()["notes"] == []
    assert (list(table()), "q2" in table()["d"]) == (["d"], False)


@pytest.mark.parametrize("without", [(), (RECORD,)], ids=["recorded", "unrecorded"])
@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("3.5", "is not from 0 to 3"),
        ("-1", "is not from 0 to 3"),
        ("1e99", "is not from 0 to 3"),
        ("2o", "is not a number"),
        ("01. Mai", "is not a number"),
        ("nan", "is not a number"),
        ("1/2", "is not a number"),
        ("0.333", "has over two decimals"),
    ],
)
def test_a_bad_mark_is_named_and_nothing_is_written(again, typed, why, without):
    fill({("b", "q2"): typed}, without=without)
    assert f"marks.csv, line 3, column q2 of 'b': '{typed}' {why}" in again(code=2)["error"]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({("b", "total"): "4"}, "column total of 'b': '4' is not the sum"),
        ({("b", "student"): "c", ("c", "student"): "b"}, "written for 'b', not 'c'"),
        ({("b", RECORD): "id=b"}, "line 3: the cell under"),
        ({("b", "student"): "c", ("b", RECORD): ""}, "lines 3 and 4: both are for 'c'"),
        ({("b", "Q2"): "1"}, "two columns of marks for q2"),
    ],
)
def test_a_table_whose_marks_could_be_misread_is_refused(again, cells, said):
    fill(cells)
    assert said in again(code=2)["error"]


def test_a_total_that_the_instructor_added_up_is_accepted(again):
    fill({("b", "q2"): "3", ("b", "total"): "3"})
    assert marks(again())["b"] == [0, 3]


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        (lambda text: text.encode("utf-16"), "UTF-8"),
        (lambda text: text.encode("cp1252", "replace"), "UTF-8"),
        (lambda text: text.replace("student", "name", 1).encode(), "cannot find the table"),
        (lambda text: text.replace(",q2,", ",essay,", 1).encode(), "no column of marks for q2"),
        (lambda text: text.replace("b,0,q2,0,", "b,0,q2,0,1,5").encode(), "line 3"),
    ],
)
def test_a_table_that_cannot_be_read_is_not_overwritten(again, saved, said):
    TABLE.write_bytes(saved(TABLE.read_text("utf-8-sig")))
    assert said in again(code=2)["error"]


def test_questions_with_the_names_of_other_columns(again):
    TABLE.unlink()
    change("sheet.toml", 'ask = "text"', 'ask = "text"\nid = "total"')
    change("a.csv", "q2", "total")
    again()
    change(TABLE, "b,0,total,0,,", "b,0,total,0,3,")
    assert marks(again())["b"] == marks(again())["b"] == [0, 3]


def test_a_workbook_is_read_and_never_replaced(again, capsys):
    from openpyxl import Workbook

    rows = table()
    rows["007"] |= {"student": 7, "q2": 2.5}
    book = Workbook()
    for row in (rows["b"].keys(), *(one.values() for one in rows.values())):
        book.active.append(list(row))
    book.save("marks.xlsx")
    assert "table of marks too" in again("--marks", "marks.xlsx", code=2)["error"]
    assert run(["grade", "sheet.toml", "a.csv", "-o", "marks.xlsx"]) == 2
    assert "--marks marks.xlsx" in capsys.readouterr().err
    TABLE.unlink()
    assert marks(again("--marks", "marks.xlsx"))["007"] == [2, 2.5]


def test_an_interruption_leaves_the_table_and_carries_its_marks(again, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    fill(FILLED)
    monkeypatch.setattr(workers, "mark_answer", interrupt)
    assert marks(again(code=130)) == {"007": [None, 2.5], "b": [1, 0], "c": [0.5, None]}
    monkeypatch.setattr(workers, "mark_answer", mark_answer)
    Path("marks-partial-1.csv").replace(TABLE)
    assert marks(again()) == KEPT


def test_a_mark_that_is_saved_during_the_run_is_kept(again, monkeypatch):
    def saving(*arguments):
        fill(FILLED)
        return mark_answer(*arguments)

    monkeypatch.setattr(workers, "mark_answer", saving)
    assert marks(again()) == KEPT


@pytest.mark.parametrize("name", ["first-release.csv", "recorded.csv"])
def test_stored_tables_keep_their_marks(again, name):
    shutil.copytree(FIXTURES, Path(), dirs_exist_ok=True)
    shutil.copy("answers.csv", "a.csv")
    shutil.copy(name, TABLE)
    found = again()
    assert marks(found) == {"007": [1, 0.5], "s2": [0.25, 2], "s3": [0.5, 1]}
    assert by_hand(found) == {("007", "q2"), ("s2", "q1"), ("s3", "q1")}
    assert table()["s2"]["q1 feedback"] == "Nearly."


def test_prose_is_counted_and_not_listed():
    kinds = ["Plain.", "<p>So <b>it</b> is.</p>", '<p><img src="a.png"></p>', "<p>&nbsp;</p>"]
    with Path("a.csv").open("w", newline="") as file:
        rows = [[f"s{at}", "why?", kinds[at % 4]] for at in range(300)]
        csv.writer(file).writerows([["student", "q1", "q2"], *rows])
    grades = grade("sheet.toml", "a.csv")
    first = [one.answers["q2"] for one in grades.students[:4]]
    assert [(one.marks, one.read_as) for one in first] == [
        (None, None),
        (None, "So it is."),
        (None, None),
        (0, None),
    ]
    assert (first[2].answer, first[2].feedback) == (kinds[2], first[0].feedback)
    below = str(grades).partition("to mark:\n")[2].splitlines()
    assert (below[0], below[-1]) == (
        "  q2: 225 answers",
        "  and 280 more in q1, which -o FILE lists",
    )
    assert len(below) < 50
