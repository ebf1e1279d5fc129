"""Answers as students type them, marked. The answers are invented and model-labelled."""

from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from shatterproof import InputError, check
from shatterproof.language.answers.point_readings import point_readings
from shatterproof.language.formulas.classes import parse_class
from shatterproof.solving.deadline import Deadline
from shatterproof.teaching.sheets import keys
from shatterproof.teaching.sheets.sheet import read_sheet

QUESTIONS = {
    "line": ("intervals()", "shattered-set", None),
    "gap": ("{x in R : a <= x <= a + 1 or x >= a + 2}", "shattered-set", None),
    "three": ("intervals()", "unshattered-set", 3),
    "any": ("intervals()", "unshattered-set", None),
    "plane": ("halfspaces(2)", "shattered-set", None),
    "four": ("halfspaces(2)", "unshattered-set", 4),
    "boxes": ("boxes(2)", "shattered-set", None),
    "space": ("halfspaces(3)", "shattered-set", None),
    "bits": ("parities(3)", "shattered-set", None),
    "growth": ("intervals()", "growth", 4),
    "vc": ("halfspaces(2)", "dimension", None),
}
REVIEW = None
# For each question, the answers that earn each share of its marks.
MARKED = {
    "line": {
        1: [
            *["0,1", "0,5", "1, 10", "Take the points 1 and 2", "{1, 2} is shattered", "e.g. 3, 7"],
            *["- 1\n- 2", "* 1\n* 2", "1. 10\n2. 20", "a) 0 b) 1", "(1) 4\n(2) 9", "• 3 • 4"],
            *["-1\n-2", "1.5\n2.5", "1. 0.5\n2. 1.5", "i. 3\nii. 5", "S = {0, 1} can be shattered"],
        ],
        Fraction(1, 2): ["{2}", "x = 2", "0.5"],
        0: ["1,2,3", "1,3,5", "0,1,2", "1, 2, 10", "1 2 10", "1, 1", "1. 4\n2. 5\n3. 6"],
        REVIEW: ["2", "VC = 2", "0, 1,5", "0,1,5", "0,5,1,5", "{1, 2} is not shattered"],
    },
    "gap": {
        1: ["0, 1, 1.5", "0; 1; 1,5"],
        0: ["0, 1, 1, 5"],
        REVIEW: ["0,1,1,5", "0, 1, 1,5", "0 1 1,5"],
    },
    "three": {
        1: [
            *["{1, 2, 3} with +-+", "1, 2, 3 101", "1, 2, 3; 1, 0, 1", "1 2 3 + - +", "1,5,10"],
            *["1,2,3\n+,-,+", "points: 2, 3, 4 labels: 1, 0, 1", "x = 1, 2, 3; y = 1, 0, 1"],
            *["{1,2,3} labelled (+1, -1, +1)", "{1,2,3} cannot be labelled +-+", "1+, 2-, 3+"],
            *["1, 2, 3 is not shattered because +-+ is impossible", "1:+, 2:-, 3:+", "1+ 2- 3+"],
            *["1 -> 1, 2 -> 0, 3 -> 1", "(1,+), (2,-), (3,+)", "1 (+), 2 (-), 3 (+)", "+1, -2, +3"],
            *["(1,+1), (2,-1), (3,+1)", "positive: 1, 3; negative: 2", "+: 1, 3 -: 2", "1 10 100"],
            *["2, 3 and 10"],
            *["1 and 3 positive, 2 negative", "1 in, 2 out, 3 in", "- 1: +\n- 2: -\n- 3: +"],
            *[
                r"$\{1,2,3\}$ with labels $(+,-,+)$.",
                "3, 1, 2 with ++-",
                "{0,1,2}: True, False, True",
            ],
            *["1:1, 2:0, 3:1", "[1,2,3] [1,0,1]", "x1=1, x2=2, x3=3 with labels 1,0,1", "-1, 0, 1"],
        ],
        0: ["{1, 2} with +-", "1, 2, 3, 4", "3", "1, 1, 2 with +-+"],
        REVIEW: ["1 2 3 101", "1,2,3,1,0,1", "1, 2, 3, 101", "{1,2,3} with -+-", "1,2,3 with +-"],
    },
    "any": {1: ["1 2 3 101", "1, 2, 10", "1, 10, 100, 1000"], REVIEW: ["1 2 3 110", "1,2,3,1,0,1"]},
    "plane": {
        1: [
            *["* (0,0)\n\n* (1,0)\n\n* (0,1)", "- (0,0)\n- (1,0)\n- (0,1)", "0, e1, e2"],
            *["1. (0,0)\n2. (1,0)\n3. (0,1)", "1) (0,0) 2) (1,0) 3) (0,1)", "e1, e_2, -e1"],
            *["• A(0,0)\n• B(1,0)\n• C(0,1)", "1. 0, 0\n2. 1, 0\n3. 0, 1", "O, e₁ and e₂"],
            *["Points:\n- (0,0)\n- (1,0)\n- (0,1)", "the origin and the standard basis vectors"],
            *["(1,0),(cos(2pi/3),sin(2pi/3)),(cos(4pi/3),sin(4pi/3))", "0°, 120°, 240°"],
            "(cos 0°, sin 0°), (cos 120°, sin 120°), (cos 240°, sin 240°)",
            r"$(\cos\frac{2\pi k}{3}, \sin\frac{2\pi k}{3})$ for $k = 0, 1, 2$",
            r"(\cos 72^\circ, \sin 72^\circ), (\cos 288^\circ, \sin 288^\circ), (-1, 0)",
            "(cos t, sin t), t = 0, 90°, 225°",
            "{(cos(2kπ/3), sin(2kπ/3)) : k = 0..2}",
            "points on the unit circle at angles 0, 2pi/3 and 4pi/3",
            "(cos(90), sin(90)), (cos(210), sin(210)), (cos(330), sin(330))",
        ],
        Fraction(2, 3): ["e1, e2", "- (0,0)\n- (1,0)"],
        0: [
            "(2, 0), (0, 0) and (1, 0)",
            "0, e1, 2e1",
            "e1, 0, -e1",
            "0°, 180°, 360°",
            "(0,0), (cos(pi), sin(pi)), (1,0)",
        ],
        REVIEW: [
            "e1, e2, e3",
            "(cos 1/3, sin 1/3), (0,0), (1,0)",
            "(0,0), (1,0), (cos(180), sin(180))",
        ],
    },
    "four": {
        1: [
            "(0,0), (1,1), (0,1), (1,0) with labels + + - -",
            "(0,0)+, (1,1)+, (0,1)-, (1,0)-",
            "((0,0),1), ((1,1),1), ((0,1),0), ((1,0),0)",
            "(0,0): +1\n(1,1): +1\n(0,1): -1\n(1,0): -1",
            "(0,0) 1, (1,1) 1, (0,1) 0, (1,0) 0",
            "+(0,0), +(1,1), -(0,1), -(1,0)",
            "(0,0,+), (1,1,+), (0,1,-), (1,0,-)",
            "positive: (0,0), (1,1)\nnegative: (0,1), (1,0)",
            "1. (0,0) +\n2. (1,1) +\n3. (0,1) -\n4. (1,0) -",
            "(0,0), (1,1), (0,1), (1,0) 1100",
            "A=(0,0) +, B=(1,1) +, C=(0,1) -, D=(1,0) -",
            "0, e1, e2, e1+e2 with +--+",
        ],
        REVIEW: ["(0,0), (1,1), (0,1), (1,0) with +-+-", "(0,0,1), (1,1,1), (0,1,0), (1,0,0)"],
    },
    "boxes": {
        1: ["±e1, ±e2", "e1, -e1, e2, -e2", "0°, 90°, 180°, 270°"],
        0: ["0, e1, e2, e1 + e2"],
    },
    "space": {
        1: ["0, e1, e2, e3", r"$\{\mathbf{0}, \mathbf{e}_1, \ldots, \mathbf{e}_3\}$"],
        Fraction(3, 4): ["e1, e_2, -e3", "e_{1} e_{2} e_{3}"],
    },
    "bits": {1: ["e1, e2, e3", "- 100\n- 010\n- 001"], 0: ["100, 010, 001, 101"]},
    "growth": {
        1: [
            *["C(5,2)+1 = 11", r"$\binom{5}{2}+1$", "5 choose 2 + 1", "1 + (5 choose 2) = 11"],
            *["5C2+1", r"{5 \choose 2} + 1 = 10 + 1 = 11", "m_H(4) = C(5,2) + 1 = 11", "1+4+6=11"],
            *["C(4,0)+C(4,1)+C(4,2) = 1+4+6 = 11 labellings", "2^4 - 5 = 16-5 = 11", "C_5^2 + 1"],
            *["n(n+1)/2 + 1 = 11", r"\binom{m+1}{2}+1 = 11", r"\sum_{i=0}^{2}\binom{4}{i} = 11"],
            *[r"\frac{4 \cdot 5}{2} + 1 = 11", "4x5/2+1 = 11", "11 = 1 + binomial(5, 2)"],
        ],
        0: ["C(5,2)", "C(5,2) = 10", "2^4 = 16", "2^4 = 15", "C(4,2) + 1 = 7"],
        REVIEW: ["C(5,2) = 11", "C(5,2)+1 = 12", "C(5,2) = 10 + 1 = 11", "4 + 1 choose 2", "11 ="],
    },
    "vc": {
        1: ["2 + 1 = 3", "VC(H) = 2+1 = 3", "log2(8) = 3"],
        0: ["2*2 = 4"],
        REVIEW: ["2 + 1 = 4", "2 + 2 = 3", "k - 1 = 3"],
    },
}


@pytest.fixture(scope="module")
def key_of(tmp_path_factory):
    @cache
    def key(name):
        source, ask, size = QUESTIONS[name]
        path = tmp_path_factory.mktemp("sheet") / "sheet.toml"
        sized = f"size = {size}\n" if size else ""
        path.write_text(f'[[question]]\nclass = "{source}"\nask = "{ask}"\n{sized}')
        (question,) = read_sheet(path).questions
        return keys.Keys(300).key(question, next(iter(question.variants())))

    return key


@pytest.mark.parametrize(
    ("name", "share", "answer"),
    [
        (name, share, answer)
        for name, shares in MARKED.items()
        for share, answers in shares.items()
        for answer in answers
    ],
)
def test_marks(key_of, name, share, answer):
    try:
        part, earned = key_of(name).judge(answer, Deadline(300))
    except InputError:
        assert share is REVIEW
    else:
        assert earned == share, part._reading


@pytest.mark.parametrize(("source", "dimension"), [("intervals()", 1), ("boxes(2)", 2)])
def test_a_plain_list_has_one_likely_reading(source, dimension):
    """Even if it ends in zeros and ones, which could be labels."""
    concepts, draw = parse_class(source), Random(0)
    every = list(product([-1, 0, 1, 2, 5, 10, 11][: 7 if dimension == 1 else 4], repeat=dimension))
    for _ in range(300):
        points = [", ".join(map(str, one)) for one in draw.sample(every, draw.randint(2, 5))]
        *first, last = points if dimension == 1 else [f"({one})" for one in points]
        between = draw.choice([", ", " ", "; ", "\n"])
        text = between.join(first) + draw.choice([between, " and "]) + last
        readings = point_readings(text, concepts)
        assert [len(one.points) for one in readings if one.likely] == [len(points)], text


def test_a_review_names_both_readings(key_of):
    feedback = key_of("three").judge("1 2 3 101", Deadline(300)).part.feedback
    assert "Read as 1, 2, 3, 101, it is incorrect." in feedback
    assert "Read as 1, 2, 3 with labels +-+, it is correct." in feedback


@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        ({"shattered": "0, 1,5"}, ["incorrect", "correct"]),
        ({"not_shattered": "1 2 3 110"}, ["correct", "incorrect"]),
        ({"vc": "1 + 1 = 3"}, ["incorrect", "correct"]),
    ],
)
def test_check_leaves_a_disagreement_undecided(answer, verdicts):
    found = check("intervals()", **answer, hint=1)
    assert (found.verdict, found.certificate) == ("undecided", None)
    assert [one["verdict"] for one in found.parts[0].as_json()["readings"]] == verdicts


def test_check_reads_labels_with_the_points_or_apart():
    assert check("intervals()", not_shattered="{1,2,3} with -+-").verdict == "incorrect"
    assert check("intervals()", not_shattered="1 2 3 110", labels="+-+-").verdict == "correct"
    with pytest.raises(InputError, match="not those given"):
        check("intervals()", not_shattered="{1,2,3} with -+-", labels="+-+")


def test_a_table_is_read_with_bullets_and_labels():
    table = [set(), {"a"}, {"b"}, {"a", "b"}, {"c"}]
    assert check(table, shattered="- a\n- b").verdict == "correct"
    assert check(table, not_shattered="{a, c} with ++").verdict == "correct"
    assert check(table, not_shattered="a: +, c: -").verdict == "incorrect"
    numbered = [set(), {1}, {2}, {3}, {1, 2}, {110}]
    assert check(numbered, not_shattered="1 2 3 110").verdict == "undecided"


def test_a_questions_searches_share_its_time(tmp_path, monkeypatch):
    """On a clock that moves only when a search uses up all that it was given."""
    now, tried, search, attempt = [0.0], [], keys.dimensions.bound_until, keys.points.try_points
    monkeypatch.setattr("shatterproof.solving.deadline.time.monotonic", lambda: now[0])

    def slow_search(subject, deadline, enough):
        found = search(subject, deadline, enough)
        now[0] += deadline.remaining()
        return found

    def slow_attempt(subject, points, deadline, asked):
        tried.append(points)
        trial = attempt(subject, points, deadline, asked)
        now[0] += deadline.remaining()
        return trial

    monkeypatch.setattr(keys.dimensions, "bound_until", slow_search)
    monkeypatch.setattr(keys.points, "try_points", slow_attempt)
    path = tmp_path / "sheet.toml"
    path.write_text('[[question]]\nclass = "intervals()"\nask = "unshattered-set"\nsize = 2\n')
    (question,) = read_sheet(path).questions
    assert "no set" in keys.Keys(100).key(question, next(iter(question.variants()))).problem()
    assert (now[0], len(tried)) == (100, 1)
