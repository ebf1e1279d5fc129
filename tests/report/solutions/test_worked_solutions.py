import math
import re
import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from shatterproof import check, growth, shatters, vc_dimension, verify
from shatterproof.analysis.counterexamples.sampling import conjuncts
from shatterproof.analysis.problems import parse
from shatterproof.cli.app import run
from shatterproof.dimension.search import DimensionSearch
from shatterproof.dimension.subject import examine
from shatterproof.dimension.upper.composition import by_composition
from shatterproof.dimension.vc import search_dimension
from shatterproof.language.formulas.classes import parse_class
from shatterproof.language.formulas.statements import parse_term
from shatterproof.language.general.families import Family
from shatterproof.report.documents import html, markdown, notation
from shatterproof.report.documents.blocks import Document
from shatterproof.report.documents.formats import document_files
from shatterproof.report.solutions.dimension import presentable, report
from shatterproof.report.solutions.explanations import (
    of_dimension,
    of_family,
    of_growth,
    of_growth_formula,
    of_shattered,
    of_unshattered,
)
from shatterproof.report.solutions.families import in_words
from shatterproof.report.solutions.growth import for_every_size
from shatterproof.report.solutions.pictures import curves_near
from shatterproof.report.solutions.scene import Scene
from shatterproof.report.solutions.statement import definition
from shatterproof.report.solutions.tables import clearer_concepts, one_by_one
from shatterproof.report.solutions.upper import upper_argument
from shatterproof.results.family import FamilyDimension
from shatterproof.solving.deadline import Deadline
from shatterproof.teaching.judge.sets import why_none
from tests.dimension.counted import Checks


def text(blocks):
    document = Document("", blocks=blocks)
    assert "\\" not in html.write(document)
    return markdown.write(document, lambda _: "")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("intervals()", "contains the one between them"),
        ("abs(x - a) <= 1", "contains the one between them"),
        ("intervals(2)", "$3$ points are $+$"),
        ("signed(intervals())", "These labels change $3$ times"),
        ("boxes(2)", "at most $4$ points, so one of the $5$ is left over"),
        ("x^2 + y^2 <= r^2", "the greatest $x^{2} + y^{2}$"),
        ("cubes(2)", "another of the same length"),
        ("polygons(2)", "corners of a convex polygon"),
        ("halfspaces(2)", "Radon"),
        ("balls(2)", "$f_{1} - f_{2}$ is affine"),
        ("polynomials(3)", "have $3$ roots"),
        ("a*x + b*y >= 1", r"If $S = 0$, the terms with $\lambda_{j} < 0$ are positive"),
        ("a*x + b*y == 0", "if $f$ is 0 at all the other points"),
        ("x == a", "at most one point"),
        ("a <= x <= a + 1 or x >= a + 2", "cannot hold together"),
        ("either(rays(), complement(rays()))", "Suppose that $j = 2$"),
        ("parities(3)", "at most $2^{3}$ concepts"),
        ("intervals() on 1..2", "only 2 points"),
    ],
)
def test_the_upper_bound_is_argued(source, said):
    assert said in text(upper_argument(vc_dimension(source)))


STUDENTS = [
    "intervals(4)",
    "polygons(3)",
    "halfspaces(15)",
    "signed(balls(2))",
    "signed(boxes(2))",
    "a <= x <= a + 1 or x >= a + 2",
    "a*x^2 + b*y^2 + c*x*y + d*x + e*y + f <= 0",
    "conjunctions(5)",
    "decision_lists(3)",
    "cos(w*x) > 0",
]


@cache
def solved(source):
    return presentable(vc_dimension(source))


@pytest.mark.parametrize("source", STUDENTS)
def test_a_solution_does_not_speak_of_the_machinery(source):
    said = text(of_dimension(solved(source)).blocks) + why_none(solved("signed(boxes(2))"))
    said += why_none(solved(source)) if solved(source).upper else ""
    assert not re.search("(?i)kernel|certif|feature|solver|search|json|arithmetic lemma", said)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("source", STUDENTS[1:6:2] + STUDENTS[-2:-1])
def test_a_solution_fits_on_two_pages(source, tmp_path):
    for path, content in document_files(report(solved(source)), tmp_path / "r.tex").items():
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "r.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert re.search(rb"\([12] pages?,", log)
    assert not re.search(b"Overfull|Rerun|pdfTeX warning", log)


@pytest.mark.parametrize(
    ("source", "gaps"),
    [
        ("polygons(3)", ()),
        ("signed(boxes(2))", ("why no 6 points are shattered",)),
        ("hamming_balls(6)", ("why 7 points are shattered", "why no 8 points are shattered")),
    ],
)
def test_a_half_with_no_argument_is_named(source, gaps):
    assert of_dimension(solved(source)).gaps == gaps


def test_the_function_is_not_named_like_a_coefficient():
    said = text(of_dimension(solved(STUDENTS[6])).blocks)
    assert "g(p_{j})" in said
    assert "f(p_{j})" not in said


def test_conjunctions_are_not_shown_in_their_encoding():
    found = shatters("conjunctions(3)", [(0, 0, 0), (1, 1, 0)]).certificate.checked
    said = text([*definition(found.concepts), *one_by_one(found.concepts, found.found)])
    assert "always false" in said
    assert not re.search(r"s_|\$z", said)
    assert "literals on $\\lbrace 0, 1 \\rbrace ^{n}$" in in_words(Family("conjunctions(n)", "n"))
    assert in_words(Family("parities(n)", "n")) is None


def test_a_small_table_is_gone_through_set_by_set():
    sets = [set(one) for one in ("", "a", "b", "c", "d", "ab", "bc", "cd")]
    said = text(upper_argument(vc_dimension(dict(zip("ABCDEFGH", sets, strict=True)))))
    rows = re.findall(r"^\| (\w), (\w), (\w) \| \$(.*)\$ \|$", said, re.MULTILINE)
    assert len(rows) == 4
    for *points, signs in rows:
        inside = {p for p, x in zip(points, re.findall("[-+]", signs), strict=True) if x == "+"}
        assert all(one & set(points) != inside for one in sets)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("halfspaces(d)", ["p_{d}$", "any $d + 2$ points of $\\mathbb{R}^{d}$"]),
        ("intervals(k)", ["at most $k$ runs", "$k + 1$ points are $+$"]),
        ("polygons(k)", ["$2 k + 1$ points on a circle", "only $k$ half-planes"]),
    ],
)
def test_a_family_is_argued_for_every_size(source, said):
    found = of_family(vc_dimension(source))
    assert not found.gaps
    assert all(one in text(found.blocks) for one in said)


def test_a_family_with_no_theorem_says_what_was_checked():
    guess = FamilyDimension("conjunctions(n)", "n", (), "n", ("n >= 2",))
    assert "checked for $n$ from 2 to 5" in text(of_family(guess).blocks)
    assert len(of_family(replace(guess, formula="n + 1")).gaps) == 2
    assert len(of_family(replace(guess, family="hamming_balls(n)")).gaps) == 2


@pytest.mark.parametrize(
    ("source", "points", "said", "gaps"),
    [
        ("halfspaces(2)", [(0, 0), (1, 1), (2, 2)], "on the segment from $p_{1}$ to $p_{3}$", 0),
        ("a <= x <= a + 1", [0, 3], "$3 \\le a + 1$ ($p_{2}$ is $+$) and $a \\le 0$", 0),
        ("hamming_balls(3)", [(0, 0, 0), (1, 1, 0), (0, 1, 1), (1, 0, 1)], "No concept gives", 1),
    ],
)
def test_an_unshattered_set_gets_a_reason_or_a_gap(source, points, said, gaps):
    result = shatters(source, points)
    places = result.certificate.checked.found.points
    found = of_unshattered(result.concept_class, places, result.missing[0])
    assert said in text(found.blocks)
    assert len(found.gaps) == gaps


def test_given_points_are_the_ones_that_are_argued_for():
    found = shatters("polygons(2)", [(k, k * k) for k in range(5)]).certificate.checked
    said = text(of_shattered(found.concepts, found.found).blocks)
    assert "(4, 16)" in said
    assert "corners of a convex polygon" in said


@pytest.mark.parametrize(
    ("source", "m", "said"),
    [
        ("halfspaces(2)", 4, r"2 (1 + 3 + \binom{3}{2}) = 14."),
        ("intervals()", 4, r"\binom{5}{2} + 1 = 11."),
        ("intervals()", 2, "only $2^{2} = 4$ labellings"),
        ("balls(2)", 4, r"\sum_{k=0}^{3} \binom{4}{k} = 15."),
    ],
)
def test_a_growth_value_is_counted(source, m, said):
    found = of_growth(growth(source, m))
    assert said in text(found.blocks).replace(r"\left", "").replace(r"\right", "")
    assert not found.gaps


@pytest.mark.parametrize(
    ("source", "formula", "argued"),
    [
        ("intervals()", "m*(m + 1)/2 + 1", True),
        ("intervals()", "sum(binomial(m, i) for i in 0..2)", True),
        ("intervals()", "m*(m + 1)/2 + 1 + binomial(m, 9)", False),
        ("intervals() on 1..9", "m*(m + 1)/2 + 1", False),
        ("halfspaces(2)", "m^2 - m + 2", True),
        ("sin(w*x) >= 0", "2^m", True),
        ("halfspaces(3)", "2^m", False),
    ],
)
def test_a_growth_formula_is_argued_only_if_the_count_yields_it(source, formula, argued):
    assert bool(for_every_size(parse_class(source), parse_term(formula, "m in N"), "m")) == argued


def test_a_growth_formula_with_no_count_is_a_gap():
    formula = parse_term("sum(binomial(m, i) for i in 0..3)", "m in N")
    found = of_growth_formula(growth("balls(2)", 2), formula, "m")
    assert found.gaps == ("why the formula holds for every m",)


def test_feedback_gives_the_reason_in_the_students_names():
    found = check("halfspaces(2)", shattered="A=(0,0), B=(1,1), C=(2,2)")
    assert "it also contains B, which lies on the segment from A to C" in found.feedback
    assert "segment" not in check("halfspaces(2)", shattered="(0,0), (1,1), (2,2)", hint=1).feedback
    assert "Radon" in check("halfspaces(2)", vc=4).feedback


def test_a_composition_is_counted_out():
    subject = examine(parse_class("intersection(balls(2), halfspaces(2))"))
    search = DimensionSearch(subject, Deadline(), None)
    search.use(by_composition)
    size = search.bounds.result().upper + 1
    each = sum(math.comb(size, k) for k in range(4))
    said = text(upper_argument(search.bounds.result()))
    assert said.count(f"VC dimension at most 3, and give at most {each} labellings") == 2
    assert f"at most {each**2} labellings, which is less than $2^{{{size}}}$" in said


@pytest.mark.parametrize(
    ("source", "boundary"),
    [
        ("balls(2)", ["inside"]),
        ("complement(balls(2))", ["outside"]),
        ("a <= x < b", []),
        ("signed(rays())", []),
        ("floor(x) <= a", []),
        ("rays() on Z", []),
    ],
)
def test_the_boundary_is_described_only_where_it_is_uniform(source, boundary):
    assert (
        re.findall(r"boundary counts as (\w+)", text(definition(parse_class(source)))) == boundary
    )


def test_the_concepts_of_a_key_keep_clear_of_the_points():
    found = shatters("intervals()", [0, 1]).certificate.checked
    for labelling, (a, b) in clearer_concepts(found.concepts, found.found).items():
        assert labelling == tuple(a.value <= x <= b.value for x in (0, 1))
        assert min(abs(x - end.value) for x in (0, 1) for end in (a, b)) >= Fraction(1, 5)


@pytest.mark.parametrize("source", ["signed(balls(2))", "stumps(2)", "intervals(2)"])
def test_what_is_shaded_is_what_the_kernel_finds_inside(source):
    found = presentable(vc_dimension(source)).certificate.checked
    scene = Scene(found.concepts, found.shattered.points)
    for labelling, concept in found.shattered.realised.items():
        assert tuple(scene.depth(concept, list(scene.at.T)) > 0) == labelling


def test_a_report_and_its_certificate_have_the_same_concepts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["vc", "x >= a", "--report", "my rays.md", "-o", "proof.json"]) == 0
    written, found = Path("my rays.md").read_text("utf-8"), verify("proof.json").checked.shattered
    for (label,), (a,) in found.realised.items():
        assert f"| ${{{'-+'[label]}}}$ | ${notation.tex(a)}$ |" in written
    assert [Path(name).exists() for name in re.findall(r"\]\((.*)\)", written)] == [True]
    assert run(["vc", "x >= a", "--report", "rays.pdf"]) == 2


def test_a_report_on_an_undecided_class_says_so():
    result = search_dimension("intervals(30)", Checks(0))
    assert "The VC dimension is undecided" in text(report(result).blocks)


def test_both_sides_are_drawn_at_the_integers_that_the_hypotheses_allow():
    hypotheses, goal = parse("sum(binomial(m, k) for k in 0..2) <= m^2", "m in N, m >= 1")
    rows = curves_near(goal, {"m": 1.0}, "m", list(conjuncts(hypotheses))).tolist()
    assert [row for row in rows if not math.isnan(row[1])] == [[1, 2, 1], [2, 4, 4], [3, 7, 9]]
