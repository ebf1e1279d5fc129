"""The Python behind the page, with no browser."""

import base64
import json
import subprocess
import sys
from array import array
from fractions import Fraction
from itertools import product

import pytest

from shatterproof import check, shatters
from shatterproof.solving.deadline import Deadline, OutOfTime
from shatterproof.teaching.practice.browser import playground
from shatterproof.teaching.practice.browser.handout import handout
from shatterproof.teaching.practice.browser.on_demand import PartNeeded
from shatterproof.teaching.practice.browser.requests import Requests
from shatterproof.teaching.sheets.keys import Keys, formulas
from shatterproof.teaching.sheets.sheet import read_sheet


def asker(sheet=None):
    requests = Requests(json.dumps(sheet and handout(sheet)))
    return lambda ask, **arguments: json.loads(requests.reply(json.dumps({"ask": ask} | arguments)))


def surveyed(ask, source, points):
    found = ask("survey", source=source, points=points, fresh=True)["value"]
    while "tried" in found:
        found = ask("survey", source=source, points=points, fresh=False)["value"]
    return found


def split(points):
    return [one.split(",") for one in points.split(";")]


def bits(labellings):
    return {"".join(map(str, one)) for one in labellings}


@pytest.mark.parametrize(
    ("source", "points"),
    [
        ("intervals()", "1;2;3"),
        ("intervals()", "1;5"),
        ("balls(2)", "0,0;2,0;1,1/2;1,3"),
        ("conjunctions(2)", "0,0;0,1;1,1"),
        ("{{}, {1}, {1, 2}}", "1;2"),
    ],
)
def test_each_labelling_and_the_survey_agree_with_shatters(source, points):
    ask, points = asker(), split(points)
    native, found = shatters(source, points), surveyed(asker(), source, points)
    assert (found["shattered"], found["evidence"]) == (native.shattered, "certified")
    assert set(found["missing"]) == bits(native.missing)
    assert set(found["realised"]) == bits(native.witnesses)
    for labels in sorted(bits(product((0, 1), repeat=len(points)))):
        one = ask("labelling", source=source, points=points, labels=labels)["value"]
        assert (one["occurs"], one["evidence"]) == (labels in found["realised"], "certified")


def test_a_concept_is_kept_during_a_drag_only_while_it_gives_the_labelling():
    ask, concepts = asker(), []
    for x in ("4", "9/2", "1/2", "-1"):
        about = {"source": "intervals()", "points": [["0"], ["1"], [x]], "labels": "110"}
        concepts.append(ask("labelling", **about)["value"]["concept"])
        if concepts[-1]:
            assert check("intervals()", points=[0, 1, x], labels="110", concept=concepts[-1])
    assert concepts[0] == concepts[1]
    assert [bool(one) for one in concepts] == [True, True, False, True]


def test_a_picture_is_of_the_concept_that_it_names():
    ask, about = asker(), {"source": "intervals()", "points": [["0"], ["2"]], "labels": "10"}
    assert ask("picture", **about, window=[[-9, 9]], settled=True) == {"value": {}}
    ask("labelling", **about)
    found = ask("picture", **about, window=[[-9, 9]], settled=True)["value"]
    a, b = (float(Fraction(found["concept"][name])) for name in "ab")
    depths = array("f", base64.b64decode(found["region"]["depths"]))
    places = [-9 + 18 * at / (len(depths) - 1) for at in range(len(depths))]
    assert a < 0 < b < 2
    assert [depth > 0 for depth in depths] == [a <= x <= b for x in places]


def test_a_search_that_runs_out_of_time_is_undecided(monkeypatch):
    def late(*_):
        raise OutOfTime

    monkeypatch.setattr(playground.LabellingSearch, "walk", property(late))
    ask, points = asker(), split("1;2;3")
    found = ask("labelling", source="intervals()", points=points, labels="101")["value"]
    assert (found["occurs"], found["evidence"]) == (None, None)
    found = surveyed(ask, "intervals()", points)
    assert (found["shattered"], found["missing"], found["evidence"]) == (None, [], None)


def test_many_points_end_at_the_first_missing_labelling():
    found = surveyed(asker(), "intervals(4)", [[str(x)] for x in range(10)])
    assert (found["shattered"], found["missing"]) == (False, ["1010101010"])


@pytest.mark.parametrize(
    ("source", "points", "said"),
    [
        ("intervals(k)", "1", "write a number for k"),
        ("intervals()", "1/2;0.5", "are the same point"),
        ("{x in N : x >= a}", "-1", "outside the domain"),
        ("boxes(2)", "1;2", "coordinates"),
        ("rays()", ";".join(map(str, range(11))), "at most 10 points"),
    ],
)
def test_bad_input_is_explained(source, points, said):
    assert said in asker()("labelling", source=source, points=split(points), labels="1")["error"]


def test_a_handout_keeps_the_variants_and_the_verdicts_of_a_sheet(tmp_path):
    (tmp_path / "table.csv").write_text("concept,p,q\nh1,0,1\nh2,1,1\n")
    (path := tmp_path / "sheet.toml").write_text(
        'seed = 5\n[[question]]\nclass = "table.csv"\nask = "shattered-set"\n[[question]]\n'
        'class = "{x in R : a <= x <= a + w - v}"\nask = "shattered-set"\n'
        "vary = { w = [2, 4], v = [0, 1] }"
    )
    sheet, keys, seen = read_sheet(path), Keys(30), set()
    ask = asker(sheet)
    for student, (at, answer) in product("abcdef", [(0, "p"), (0, "q"), (1, "0, 5/2"), (1, "0")]):
        variant = ask("variants", student=student)["value"]["variants"][at]
        found = ask("judge", at=at, variant=variant, answer=answer)["value"]
        key = keys.key(sheet.questions[at], sheet.variant(sheet.questions[at], student))
        part = key.judge(answer, Deadline()).part
        assert (found["verdict"], found["reading"]) == (part.verdict, key.reading(answer))
        assert " ".join(hint["text"] for hint in found["hints"]) == part.feedback
        seen.add((answer, found["verdict"]))
    assert {("0, 5/2", "correct"), ("0, 5/2", "incorrect")} <= seen


def test_a_key_that_waited_for_a_download_starts_again(tmp_path, monkeypatch):
    """Its list of dimensions would otherwise begin twice, and a right formula be called wrong."""
    (path := tmp_path / "sheet.toml").write_text(
        'format = 2\n[[question]]\nask = "dimension"\n'
        'class = "{x in R : any(x == a + i for i in 1..n)}"'
    )
    ask, search, calls = asker(read_sheet(path)), formulas.search_dimension, []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise PartNeeded("numpy")
        return search(*arguments)

    monkeypatch.setattr(formulas, "search_dimension", interrupted)
    assert ask("judge", at=0, variant=0, answer="min(n, 2)") == {"needs": "numpy"}
    assert ask("judge", at=0, variant=0, answer="min(n, 2)")["value"]["verdict"] == "undecided"


def test_the_first_verdict_needs_no_part_that_comes_later():
    script = """
import sys
from shatterproof.teaching.practice.browser.on_demand import PARTS
from shatterproof.teaching.practice.browser.requests import Requests
about = '"source": "boxes(2)", "points": [["-3", "1"], ["-1", "3"], ["3", "-2"], ["1", "-1"]]'
for labels in ("1101", "1110"):
    request = '{"ask": "labelling", %s, "labels": "%s"}' % (about, labels)
    assert "certified" in Requests().reply(request)
print(sorted({*PARTS, "matplotlib", "networkx", "typer"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
