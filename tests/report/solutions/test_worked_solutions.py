import math
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from shatterproof import growth, vc_dimension, verify
from shatterproof.analysis.counterexamples.sampling import conjuncts
from shatterproof.analysis.problems import parse
from shatterproof.cli.app import run
from shatterproof.dimension.search import DimensionSearch
from shatterproof.dimension.subject import examine
from shatterproof.dimension.upper.composition import by_composition
from shatterproof.dimension.vc import search_dimension
from shatterproof.language.formulas.classes import parse_class
from shatterproof.report.documents import html, markdown, notation
from shatterproof.report.documents.blocks import Document
from shatterproof.report.solutions import growth as counting
from shatterproof.report.solutions.dimension import presentable, report
from shatterproof.report.solutions.pictures import curves_near
from shatterproof.report.solutions.scene import Scene
from shatterproof.report.solutions.shapes import classical_argument
from shatterproof.report.solutions.statement import definition
from shatterproof.report.solutions.upper import upper_argument
from shatterproof.solving.deadline import Deadline
from tests.dimension.counted import Checks


def text(blocks):
    document = Document("", blocks=blocks)
    assert "\\" not in html.write(document)
    return markdown.write(document, lambda _: "")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("intervals()", "contains every point between them"),
        ("abs(x - a) <= 1", "contains every point between them"),
        ("intervals(2)", "3 separate runs"),
        ("signed(intervals())", "These labels change 3 times"),
        ("boxes(2)", "at most 4 points, so some point $q$ is left over"),
        ("x^2 + y^2 <= r^2", "the greatest $x^{2} + y^{2}$"),
        ("cubes(2)", "another of the same length"),
        ("polygons(2)", "corners of a convex polygon"),
        ("halfspaces(2)", "Radon"),
        ("balls(2)", r"If $S = 0$, the terms with $\lambda_{j} < 0$ are positive"),
        ("a*x + b*y == 0", "if $f$ is 0 at all the other points"),
        ("x == a", r"$a \le x_{1}$ (point 1 is $+$), $x_{1} < x_{2}$ and $x_{2} \le a$"),
        ("a <= x <= a + 1 or x >= a + 2", "cannot hold together"),
        ("either(rays(), complement(rays()))", "Suppose that $j = 2$"),
        ("parities(3)", "at most 8 concepts. To shatter 4 points takes $2^{4} = 16$"),
        ("intervals() on 1..2", "only 2 points"),
    ],
)
def test_the_upper_bound_is_argued(source, said):
    assert said in text(upper_argument(vc_dimension(source)))


@pytest.mark.parametrize(
    "source",
    [
        "intervals(2)",
        "signed(intervals(2))",
        "boxes(2)",
        "polygons(1)",
        "polynomials(3)",
        "a <= x <= a + 1 or x >= a + 2",
        "abs(x - a) >= 1",
        "x != a and x != b and x != c",
        "a <= x <= a + r and b <= y <= b + s",
        "a <= x <= a + 1 and b < y < b + 1",
        "a*x >= 1 and b*y >= 1",
    ],
)
def test_no_classical_argument_applies_where_a_set_is_shattered(source):
    result = vc_dimension(source)
    for size in range(1, result.lower + 1):
        assert classical_argument(result.concept_class, size, ()) is None


@pytest.mark.parametrize(
    ("source", "m", "said"),
    [
        ("halfspaces(2)", 4, r"2 \sum_{k=0}^{2} \binom{3}{k} = 14."),
        ("intervals()", 3, r"\sum_{k=0}^{2} \binom{3}{k} = 7."),
        ("intervals()", 2, "only $2^{2} = 4$ labellings"),
    ],
)
def test_a_growth_bound_names_its_source(source, m, said):
    assert said in text(counting.solution(growth(source, m))[-2:])


def test_a_composition_is_counted_out():
    subject = examine(parse_class("intersection(balls(2), halfspaces(2))"))
    search = DimensionSearch(subject, Deadline(), None)
    search.use(by_composition)
    size = search.bounds.result().upper + 1
    each = sum(math.comb(size, k) for k in range(4))
    said = text(upper_argument(search.bounds.result()))
    assert said.count(f"VC dimension at most 3, and give at most {each} labellings") == 2
    assert f"at most {each**2} labellings, which is less than $2^{{{size}}}$" in said


def test_equal_sides_must_be_equally_closed():
    assert classical_argument(parse_class("a <= x <= a + r and b <= y <= b + r"), 4, ())
    assert not classical_argument(parse_class("a <= x <= a + r and b < y < b + r"), 4, ())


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
    result = presentable(vc_dimension("intervals()"))
    points = [x for (x,) in result.shattered]
    for labelling, concept in result.witnesses.items():
        assert labelling == tuple(concept["a"] <= x <= concept["b"] for x in points)
        assert min(abs(x - end) for x in points for end in concept.values()) >= Fraction(1, 5)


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
    assert [Path(name).exists() for name in re.findall(r"\]\((.*)\)", written)] == [True, True]
    assert run(["vc", "x >= a", "--report", "rays.pdf"]) == 2


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_a_long_report_breaks_into_pages(tmp_path):
    assert run(["vc", "intervals(3)", "--report", str(tmp_path / "r.tex")]) == 0
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "r.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert not re.search(b"Overfull|Rerun", log)


def test_a_report_on_an_undecided_class_says_so():
    result = search_dimension("intervals(30)", Checks(0))
    assert "The VC dimension is undecided" in text(report(result).blocks)


def test_both_sides_are_drawn_at_the_integers_that_the_hypotheses_allow():
    hypotheses, goal = parse("sum(binomial(m, k) for k in 0..2) <= m^2", "m in N, m >= 1")
    rows = curves_near(goal, {"m": 1.0}, "m", list(conjuncts(hypotheses))).tolist()
    assert [row for row in rows if not math.isnan(row[1])] == [[1, 2, 1], [2, 4, 4], [3, 7, 9]]
