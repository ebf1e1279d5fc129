import json
import math
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shatterproof import InputError, Undecided, check, verify
from shatterproof.cli.app import run
from shatterproof.dimension.subject import examine
from shatterproof.language.sources import read_class
from shatterproof.report.drawing.marks import Label
from shatterproof.report.solutions.sketches import figure_of
from shatterproof.solving.deadline import Deadline
from shatterproof.teaching.judge import check as checking
from shatterproof.teaching.judge.numbers import dimension_part
from shatterproof.teaching.judge.searches import try_points

SEEDED = settings(derandomize=True, deadline=None, max_examples=40)
FALSE_LEMMA = {"source": "x >= a*log(x)", "given": "a > 0, x > 0, x >= a*log(a)"}


def traces(sets, points):
    return {tuple(int(point in one) for point in points) for one in sets}


def agrees_with_brute_force(source, sets, domain, points, labels, claimed):
    size = len(points)
    occurring, labels = traces(sets, points), tuple(labels[:size])
    shattered = len(occurring) == 2**size
    dimension = max(
        k
        for k in range(len(domain) + 1)
        for some in combinations(domain, k)
        if len(traces(sets, some)) == 2**k
    )

    def word(true):
        return "correct" if true else "incorrect"

    found = check(source, shattered=points, hint=2)
    assert found.verdict == word(shattered)
    assert occurring.isdisjoint(map(tuple, found.parts[0].as_json().get("missing", ())))
    assert shattered or f"{len(occurring)} of the {2**size}" in found.feedback
    assert check(source, not_shattered=points).verdict == word(not shattered)
    assert check(source, not_shattered=points, labels=labels).verdict == word(
        labels not in occurring
    )
    both = "incomplete" if size < claimed else "correct"
    expected = both if shattered and claimed == dimension else "incorrect"
    assert check(source, vc=claimed, shattered=points).verdict == expected


POINTS = st.lists(st.integers(0, 5), min_size=1, max_size=4, unique=True)
LABELS = st.lists(st.integers(0, 1), min_size=4, max_size=4)


@SEEDED
@given(st.lists(st.sets(st.integers(0, 5)), max_size=24), POINTS, LABELS, st.integers(0, 4))
def test_verdicts_on_tables_agree_with_brute_force(sets, points, labels, claimed):
    sets = [*sets, set(range(6))]
    agrees_with_brute_force(sets, sets, range(6), points, labels, claimed)


FORMULAS = {
    "a <= x <= b": lambda x, a, b: a <= x <= b,
    "(x + a) % (b + 1) == 0": lambda x, a, b: (x + a) % (b + 1) == 0,
    "x < a or x == b": lambda x, a, b: x < a or x == b,
    "(x >= a) xor (x*x > 3*b)": lambda x, a, b: (x >= a) != (x * x > 3 * b),
}


@SEEDED
@given(st.sampled_from(list(FORMULAS)), POINTS, LABELS, st.integers(1, 3))
def test_verdicts_on_formulas_agree_with_brute_force(formula, points, labels, claimed):
    sets = [
        {x for x in range(6) if FORMULAS[formula](x, a, b)} for a, b in product(range(6), repeat=2)
    ]
    source = f"{{x in 0..5 : {formula}}} for a, b in 0..5"
    agrees_with_brute_force(source, sets, range(6), points, labels, claimed)


QUARTERS = st.integers(-12, 12).map(lambda n: Fraction(n, 4))
PLANE = st.lists(st.tuples(QUARTERS, QUARTERS), min_size=1, max_size=4, unique=True)
NUMBERS = [
    str,
    lambda x: str(float(x)),
    lambda x: str(x).replace("-", "−"),
    lambda x: f"{'-' * (x < 0)}\\frac{{{abs(x.numerator)}}}{{{x.denominator}}}",
    lambda x: f"{x * 100}e-2",
]


@SEEDED
@given(
    PLANE,
    st.sampled_from(NUMBERS),
    st.sampled_from(["({x}, {y})", "[{x},{y}]", "({x}; {y})", "P_{n} = ({x}, {y})"]),
    st.sampled_from([", ", " ", " and ", "\r\n", "，"]),
    st.sampled_from(["%s", "{%s}", "$\\{%s\\}$", "%s."]),
)
def test_however_points_are_written_the_reading_and_verdict_are_the_same(
    points, number, point, between, around
):
    written = [point.format(x=number(x), y=number(y), n=n) for n, (x, y) in enumerate(points)]
    found = check("boxes(2)", shattered=around % between.join(written), hint=1)
    assert found.as_json()["read_as"] == [[str(x), str(y)] for x, y in points]

    def in_box(p, others):  # of the others
        return all(min(c) <= x <= max(c) for x, c in zip(p, zip(*others, strict=True), strict=True))

    hidden = any(in_box(p, [q for q in points if q != p]) for p in points if len(points) > 1)
    assert found.verdict == ("incorrect" if hidden else "correct")


@pytest.mark.parametrize(
    ("source", "answer", "verdict", "mistake", "said"),
    [
        ("balls(2)", {"vc": 2}, "incorrect", "too-low", "A shattered set of 3 points is"),
        ("intervals()", {"vc": 3}, "incorrect", "break-point", "3 is the break point"),
        ("intervals()", {"vc": math.inf}, "incorrect", "not-infinite", "no concept gives + - +"),
        ("a <= x <= a + 1 or x >= a + 2", {"vc": 1}, "incorrect", "parameters-counted", "1 param"),
        (
            "intervals()",
            {"vc": 2, "not_shattered": "1, 2, 3"},
            "incomplete",
            "one-set",
            "rules out this set only",
        ),
        (
            "boxes(2)",
            {"vc": 4, "shattered": "(0,0), (0,1), (1,0), (1,1)"},
            "incorrect",
            "labelling-missed",
            "10 of the 16 labellings occur",
        ),
        (
            "halfspaces(2)",
            {"shattered": "(0,0), (1,1), (0,1), (1,0)"},
            "incorrect",
            "labelling-missed",
            "14 of the 16",
        ),
        ("x <= t or x >= t + 1", {"shattered": "0, 5"}, "incorrect", "all-negative", "no +"),
        ("intervals()", {"shattered": "1, 2, 3"}, "incorrect", "sides-swapped", "swapped"),
        ("intervals()", {"shattered": "A=1/2, B=0.5"}, "incorrect", "repeated-point", "A and B"),
        ("intervals() on N", {"shattered": "-1, 2"}, "incorrect", "outside-domain", "point -1"),
        ([{"a"}, {"b"}], {"shattered": "a, z"}, "incorrect", "outside-domain", "'z'"),
        ("intervals()", {"vc": 2, "shattered": "7"}, "incomplete", "too-few", "at least 1"),
        ("intervals()", {"not_shattered": "1, 2"}, "incorrect", "is-shattered", "concept with"),
        (
            "intervals()",
            {"not_shattered": "1, 2, 3", "labels": "-+-"},
            "incorrect",
            "labelling-occurs",
            "No concept gives +-+",
        ),
        (
            "x >= a",
            {"points": [0, 2], "labels": [1, 0], "concept": {"a": 1}},
            "incorrect",
            "sides-swapped",
            "No concept of the class does",
        ),
        (
            "balls(2)",
            {"points": "(0,0)", "labels": "+", "concept": "c=(0,0), r=-1"},
            "incorrect",
            "not-a-concept",
            "r >= 0",
        ),
    ],
)
def test_each_confusion_is_named(source, answer, verdict, mistake, said):
    found = check(source, **answer)
    assert (found.verdict, found.parts[-1].mistake) == (verdict, mistake)
    assert said in found.feedback


def test_the_objects_in_the_feedback_are_right():
    blamed = check("intervals()", not_shattered="1, 2, 3", labels="-+-").parts[0].as_json()
    assert 1 < Fraction(blamed["concept"]["a"]) <= 2 <= Fraction(blamed["concept"]["b"]) < 3
    better = check("boxes(2)", shattered="(0,0), (1,1), (2,2)").parts[0].as_json()["shattered_set"]
    assert len(better) == 3
    assert check("boxes(2)", shattered=better)


def test_the_only_set_of_its_size_is_an_upper_bound():
    assert check("intervals() on 1..3", vc=2, not_shattered="1, 2, 3").verdict == "correct"
    assert check("intervals() on 1..4", vc=2, not_shattered="1, 2, 3").verdict == "incomplete"
    assert check("intervals() on 1..4", vc=2, not_shattered="1..4").verdict == "incomplete"


@pytest.mark.parametrize(
    ("values", "verdict", "said"),
    [
        ("a=3, x=4", "correct", "about 4.15888"),
        ("a=3, x=40", "incorrect", "One counterexample is"),
        ("a=3, x=2", "incorrect", "break the hypothesis x >= a*log(a)"),
        ("a=-3, x=-2", "incorrect", "break the hypothesis a > 0"),
    ],
)
def test_counterexamples(values, verdict, said):
    found = check(**FALSE_LEMMA, counterexample=values)
    assert found.verdict == verdict
    assert said in found.feedback
    assert (found.evidence == "certified") == (found.certificate is not None) == bool(found)


def test_hints_come_in_steps_in_the_json_too():
    first, second, third = (
        json.dumps(check("boxes(2)", shattered="(0,0), (1,1), (2,2)", hint=level).as_json())
        for level in (1, 2, 3)
    )
    assert [("+-+" in one, "missing" in one) for one in (first, second)] == [(0, 0), (1, 1)]
    assert ["shattered_set" in one for one in (first, second, third)] == [False, False, True]


def test_a_witness_outranks_a_search_that_found_nothing(monkeypatch):
    monkeypatch.setattr(checking, "bound_until", lambda *_: None)
    assert check("intervals(2)", vc=3, shattered="1..4").verdict == "incorrect"
    found = check("intervals(2)", vc=4, shattered="1..4")
    assert [part.verdict for part in found.parts] == ["undecided", "correct"]
    assert found.evidence is None
    with pytest.raises(Undecided):
        bool(found)


def test_a_witness_closes_the_gap_that_a_search_left():
    from shatterproof.dimension.search import DimensionSearch
    from shatterproof.results.upper_proofs import ByDomain

    subject = examine(read_class("intervals() on 1..2"))
    bounds = DimensionSearch(subject, Deadline(), None).bounds
    bounds.prove(ByDomain(2))
    points = checking.read_student_points("1, 2", subject.concepts)[0].points
    witness = try_points(subject, points, Deadline()).result
    assert dimension_part(subject.concepts, 2, bounds.result()).verdict == "undecided"
    assert dimension_part(subject.concepts, 2, bounds.result(), witness).verdict == "correct"


def test_running_out_of_time_is_never_a_verdict(timeout_after):
    timeout = timeout_after(200)
    assert check("intervals(30)", shattered="1..40", timeout=timeout).verdict == "undecided"
    assert check("network(6, 6)", vc="inf", timeout=timeout).verdict == "undecided"


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("intervals()", {}),
        ("intervals()", {"vc": 2, "labels": "+"}),
        ("intervals()", {"points": "1", "labels": "+"}),
        ("intervals()", {"vc": 1, "shattered": "x_1 < x_2"}),
        ("intervals()", {"not_shattered": "1, 1", "labels": "+"}),
        ("intervals()", {"vc": 2, "hint": 4}),
        ([{"a"}, {"b"}], {"shattered": "I do not know"}),
        ([{"a"}, {"b"}], {"shattered": "a -> b"}),
        ([{"a"}, {"b"}], {"shattered": "n = 1: a"}),
        ([{1}, {2}], {"shattered": "1. 2"}),
    ],
)
def test_what_cannot_be_read_is_not_incorrect(source, answer):
    with pytest.raises(InputError):
        check(source, **answer)


def test_the_command_writes_a_certificate_and_a_figure(tmp_path, capsys):
    proof, figure = tmp_path / "proof.json", tmp_path / "figure.png"
    answer = ["--not-shattered", "-1,0,1", "--labels", "-+-", "-o", proof, "--figure", figure]
    assert run(["check", "intervals()", *map(str, answer), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["read_as"] == [["-1"], ["0"], ["1"]]
    assert "no concept gives + - +" in verify(proof).statement
    assert figure.read_bytes().startswith(b"\x89PNG")


def test_the_example_is_as_large_as_the_answer_needs():
    part = check("boxes(2)", vc=4, shattered="(0,0), (1,1), (2,2)").parts[1]
    example = part.as_json()["shattered_set"]
    assert len(example) == 4
    assert check("boxes(2)", shattered=example)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ({"vc": 3, "shattered": "1, 2, 3"}, "No set of 3 points"),
        ({"vc": 2, "shattered": "1, 2, 3", "not_shattered": "1, 2, 3"}, "No set of 3 points"),
    ],
)
def test_advice_is_given_once(answer, advice):
    found = check("intervals()", **answer)
    assert found.feedback.count(advice) == str(found).count(advice) == 1


def test_an_example_is_given_once():
    found = check("boxes(2)", vc=2, shattered="(0,0), (1,1), (2,2)")
    assert found.feedback.count("A shattered set of 3 points is") == 1


def test_feedback_uses_the_questions_words():
    found = check("2^m <= m", given="m in N", counterexample="m = 1/2")
    assert "the hypothesis that m is an integer" in found.feedback
    found = check({"none": set(), "all": {"p"}}, not_shattered="p")
    assert "comes from the concept all." in found.feedback


def test_the_figure_of_a_shattered_set_has_every_labelling():
    def titles(**more):
        figure = figure_of(check("halfspaces(2)", shattered="(0,0), (1,0), (0,1)", **more))
        return {mark.text for mark in figure.marks if isinstance(mark, Label)}

    every = {" ".join(signs) for signs in product("+−", repeat=3)}
    assert titles() == titles(vc=3) == every
    assert not titles(vc=4, hint=1) & every
