"""Files that came with format 2 of sheets open in every release. Never regenerate them."""

import json
from pathlib import Path

import pytest

from shatterproof import grade, verify

FOLDER = Path(__file__).parent / "fixtures" / "format-2"
STATEMENTS = json.loads((FOLDER / "statements.txt").read_text("utf-8"))


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_certificate_proves_what_it_did(name):
    assert verify(FOLDER / name).statement == STATEMENTS[name]


def test_an_infinite_dimension_is_still_about_its_class():
    assert verify(FOLDER / "infinite.json", about="{x in R : sin(w*x) > 0}")


def test_a_sheet_gives_the_same_variants_and_marks():
    students = grade(FOLDER / "sheet.toml", FOLDER / "answers.csv", timeout=300).students
    assert [one.answers["q1"].variant for one in students] == ["w = 3", "w = 3", "w = 1", "w = 1"]
    assert [[answer.marks for answer in one.answers.values()] for one in students] == [
        [1, 1, 1, 2, 1, 1, None],
        [1, 0, 0, 1, 0, 1, 0],
        [0, None, 1, 0, 1, 0, None],
        [1, 1, 0, 1, 0, 1, 0],
    ]
