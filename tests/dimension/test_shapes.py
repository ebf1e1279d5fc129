"""Dimensions by theorems: the frame, and the linear shapes."""

import random
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from shatterproof import concept_class, vc_dimension, verify
from shatterproof.dimension.shapes import frame
from shatterproof.dimension.shapes.families import for_all_sizes
from shatterproof.dimension.shapes.findings import Example, Lower, Upper
from shatterproof.dimension.shapes.setting import Setting
from shatterproof.dimension.upper import UpperTask
from shatterproof.dimension.upper.lifting import by_lifting
from shatterproof.kernel.typed.bridge import lift_class
from shatterproof.kernel.typed.expressions import FALSE, number, variable
from shatterproof.kernel.typed.theorems import General
from shatterproof.kernel.typed.types import POINTS, set_of
from shatterproof.language.general.classes import with_loops, written_out
from shatterproof.language.general.families import read_family
from shatterproof.language.general.statements import Scope
from shatterproof.library import shelf
from shatterproof.library.geometry.linear import radon
from shatterproof.proofs.dimensions import what_is_shattered
from shatterproof.report.documents.formats import document_files
from shatterproof.report.solutions.dimension import report
from shatterproof.results import by_theorem
from shatterproof.solving.deadline import Deadline


def test_results_speak_of_the_librarys_own_definitions():
    H = variable("H", set_of(set_of(POINTS)))
    read = Scope(shelf.so_far().words, {"H": H}).read
    assert by_theorem.vc(H) is read("vc(H)")
    assert by_theorem.finite_vc(H) is read("finite_vc(H)")
    assert by_theorem.at_most(H, number(3)) is read("all(card(S) <= 3 for S in shattered(H))")
    assert by_theorem.at_least(H, number(3)) is read("any(card(S) == 3 for S in shattered(H))")


@pytest.mark.parametrize("text", ["intervals()", "balls(3)", "parities(2)", "stumps(2)"])
def test_a_class_is_written_out_as_the_kernel_does(text):
    assert written_out(concept_class(text)).whole is lift_class(concept_class(text))


@pytest.mark.parametrize(
    ("text", "value"),
    [("halfspaces(100)", 101), ("polynomials(20)", 21), ("parities(30)", 30)],
)
def test_large_members_have_one_witness_for_all_labellings(text, value):
    result = vc_dimension(text, timeout=120)
    assert (result.status, result.value, result.evidence) == ("exact", value, "certified")
    assert len(set(result.shattered)) == value
    chance = random.Random(0)
    for labels in [(0,) * value, (1,) * value, tuple(chance.choices((0, 1), k=value))]:
        # The kernel evaluates the concept before it is given out.
        assert tuple(result.witnesses[labels]) == result.concept_class.parameter_names
    assert (0, 1) not in result.witnesses
    checked = verify(result.certificate, about=text).as_json()
    assert (checked["lower"], checked["upper"]) == (value, value)
    assert not verify(result.certificate, about="halfspaces(99)")


def only(kind):
    """The linear shape, with one of its bounds, on a class that is written out."""

    def shape(setting):
        described, concepts = setting.described, setting.concepts
        if described.size is not None:
            return
        # The kernel's rule stands in for a theorem, so that the frame must join two proofs.
        found = vc_dimension(concepts, engine="z3")
        fact = what_is_shattered(found)
        bound, shown = number(found.value), found.certificate.checked.shattered
        said = {"idea": "by a theorem", "theorem": radon, "bound": bound, "beats_search": True}
        if kind is Upper:
            yield Upper(prove=lambda: setting.prove(setting.at_most(bound), fact), **said)
        else:
            example = Example(shown.points, shown.realised.__getitem__)
            yield Lower(
                prove=lambda: setting.prove(setting.at_least(bound), fact),
                example=lambda: example,
                **said,
            )

    return shape


@pytest.mark.parametrize("kind", [Upper, Lower])
@pytest.mark.parametrize(("text", "value"), [("halfspaces(2)", 3), ("intervals()", 2)])
def test_one_bound_by_a_shape_and_the_other_by_the_search(monkeypatch, kind, text, value):
    monkeypatch.setattr(frame, "SHAPES", [only(kind)])
    monkeypatch.setattr("shatterproof.dimension.vc.tries_theorems", lambda _: True)
    result = vc_dimension(text, timeout=120)
    assert (result.value, result.evidence, result.remark) == (value, "certified", "")
    assert verify(result.certificate, about=text).as_json()["upper"] == value
    assert len(dict(result.witnesses)) == 2**value
    assert ("by a theorem" in str(result)) == (result.certificate.data["kind"] == "general")
    assert result.certificate.data["kind"] == "general" or (kind, text) == (Lower, "intervals()")


@st.composite
def comparisons(draw):
    """Spellings of the linear shapes in R^4 and on the line, and classes that just miss them."""
    term = draw(st.sampled_from(["w[i]*x[i]", "x[i]*w[i]/2", "-3*x[i]*w[i]", "(x[i] - w[i])^2"]))
    left, point = f"sum({term} for i in 1..4)", "x in R^4"
    if draw(st.booleans()):
        left, point = f"sum(w[i]*x^i for i in {draw(st.integers(0, 1))}..4)", "x in R"
    right = draw(st.sampled_from(["0", "1", "b", "b^2", "w[1]", "2*b + 1"]))
    sides = draw(st.permutations([left, right]))
    return f"{{{point} : {f' {draw(st.sampled_from(RELATIONS))} '.join(sides)}}}"


RELATIONS = ["<", "<=", ">", ">="]


def bounds_by_theorems(text):
    concepts = concept_class(text)
    setting = Setting(with_loops(concepts), Deadline(300), concepts)
    proved = [one for one in frame.findings(setting) if frame.first_proved([one])]
    return setting, proved


@settings(max_examples=6, deadline=None, derandomize=True)
@given(comparisons())
@example("{x in R^4 : sum(w[i]*x[i] for i in 1..4) > 0}")  # a missing constant
@example("{x in R^4 : sum(w[i]*x[i] for i in 1..4) > w[1]}")  # a shared parameter
def test_theorems_agree_with_the_search(text):
    setting, proved = bounds_by_theorems(text)
    concepts = setting.concepts
    lifted = by_lifting(UpperTask(concepts, Deadline(300)))
    assert proved
    for one in proved:
        bound = setting.whole_number(one.bound)
        if isinstance(one, Upper):
            assert lifted.bound <= bound
        else:
            points, concept = one.example()
            assert lifted.bound == bound == len(points)
            for labels in product((0, 1), repeat=bound):
                assert concepts.labelling(concept(labels), points) == labels


@pytest.mark.parametrize(
    ("test", "rest", "kinds"),
    [
        ("% 2 == 1", "", {Lower, Upper}),
        ("% 3 == 0", "", {Lower, Upper}),
        ("% 2 == 1", ", s[1] == s[2]", {Upper}),
        ("% 2 < 2", "", {Upper}),
    ],
)
def test_the_theorems_on_parities_agree_with_the_table(test, rest, kinds):
    bits = "{0,1}^4"
    text = f"{{x in {bits} : sum(s[i]*x[i] for i in 1..4) {test}}} for s in {bits}{rest}"
    value, (setting, proved) = vc_dimension(text).value, bounds_by_theorems(text)
    assert set(map(type, proved)) == kinds
    for one in proved:
        bound = setting.whole_number(one.bound)
        assert bound >= value if isinstance(one, Upper) else bound <= value


@pytest.mark.parametrize(
    "text",
    [
        "{x in R^d : sum(w[i]*x[i] for i in 1..d) + w[1] >= 0}",  # a shared parameter
        "{x in R^d : sum(w[i]^2*x[i] for i in 1..d) >= b}",
        "{x in R^d : sum(w*x[i] for i in 1..d) >= b}",
        "{x in R : sum(a[i]*x^i for i in 1..d) >= 0} for a in [0, 1]^d",
    ],
)
def test_near_misses_get_no_formula_by_a_theorem(text):
    assert for_all_sizes(read_family(text), Deadline(300)) is None


def test_a_certificate_that_defines_vc_otherwise_shows_no_dimension():
    words = {"vc": Scope({}).define("vc(H in Sets(Sets))", "7")}
    goal = Scope(words).read("vc({{x in R : x >= a} for a in R}) == 7")
    assert by_theorem.claim_of(General("", (), goal, None)) is None
    true = by_theorem.DimensionClaim(goal.args[0].args[1], number(7), number(7)).goal
    assert by_theorem.claim_of(General("", (), true, None)).numbers() == (7, 7)
    assert by_theorem.claim_of(General("", (FALSE,), true, None)) is None


def test_a_report_tells_the_idea_and_the_theorem(tmp_path):
    result = vc_dimension("balls(10)", timeout=120)
    assert result.witnesses[(0,) * 11] != result.witnesses[(1,) * 11]
    text = "".join(document_files(report(result), tmp_path / "a.md").values())
    assert "unit vectors" in text
    assert "Dudley" in text
    assert "shattered(H)" in text


def test_small_classes_keep_to_the_search():
    assert vc_dimension("halfspaces(4)").certificate.data["kind"] == "dimension"


@pytest.mark.parametrize(
    ("bounds", "read"),
    [((), (5, None)), ((3,), (3, None)), ((3, 3), (3, 3)), ((3, 8), (3, 8)), ((0, 0), (0, 0))],
)
def test_each_form_of_statement_is_read_back(bounds, read):
    claim = by_theorem.DimensionClaim(lift_class(concept_class("boxes(2)")), *map(number, bounds))
    assert by_theorem.claim_of(General("", (), claim.goal, None)) == claim
    assert claim.numbers() == read
    assert by_theorem.claim_of(General("", (), ~claim.goal, None)) is None
