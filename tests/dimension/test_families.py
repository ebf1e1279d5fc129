"""Classes with a free size."""

import pytest

from shatterproof import (
    InputError,
    Proof,
    Undecided,
    check,
    concept_class,
    has_dimension,
    vc_dimension,
    verify,
)
from shatterproof.language.general.families import read_family
from shatterproof.language.sources import read_class_or_family

LEVELS = "{x in {0,1}^n : sum(x[i] for i in 1..n) == j} for j in 0..n"


@pytest.mark.parametrize(
    ("text", "formula", "first"),
    [
        ("halfspaces(k + 1)", "k + 2", 3),
        ("complement(parities(n))", "n", 1),
        ("{p in R^m : 0 > sum(p_j*u_j for j in 1..m)}", "m", 1),
        ("{x in R^d : sum((c[i] - x[i])^2 for i in 1..d) < t} for t > 0", "d + 1", 2),
        ("{x in R^d : dot(w, x) < b}", "d + 1", 2),
        ("{t in R : sum(a[i]*t^i for i in 0..n) < 0}", "n + 1", 2),
    ],
)
def test_a_theorem_gives_the_formula(text, formula, first):
    result = vc_dimension(text, timeout=300)
    assert (result.status, result.formula, result.evidence) == ("formula", formula, "certified")
    assert vc_dimension(read_family(text).member(1)) == first == result.values[0].lower
    assert verify(result.certificate, about=text)
    assert not verify(result.certificate, about="balls(n)")
    assert not verify(result.certificate, about="halfspaces(2)")


def test_without_a_theorem_a_formula_is_a_guess():
    result = vc_dimension(LEVELS, timeout=300)
    assert (result.formula, result.evidence, result.certificate) == ("1", "instances", None)
    assert result.as_json()["values"][2] == {"size": 3, "lower": 1, "upper": 1}
    assert "guess" in str(result)
    with pytest.raises(Undecided):
        bool(result)


@pytest.mark.parametrize(
    ("text", "answer", "verdict", "size"),
    [
        ("halfspaces(d)", "VC = 2(d + 1) - d - 1", "correct", None),
        ("halfspaces(d)", "2d", "incorrect", 2),
        ("halfspaces(d)", "min(d + 1, 500)", "incorrect", 500),
        ("halfspaces(d)", "inf", "incorrect", 1),
        (LEVELS, "1", "undecided", None),
        (LEVELS, "n", "incorrect", 2),
    ],
)
def test_a_formula_is_correct_only_by_a_theorem(text, answer, verdict, size):
    feedback = check(text, vc=answer, timeout=300)
    assert feedback.verdict == verdict
    found = feedback.as_json()
    assert found["class"] == text
    assert found["parts"][0].get("size") == size or found["parts"][0]["size"] > size > 200


@pytest.mark.parametrize(
    "text",
    ["{x in R : sum(x^i for i in 1..n) > a} for n in 1..3", "{x in R : x > r} for r in 0..m"],
)
def test_what_is_a_class_stays_one(text):
    assert read_class_or_family(text) == concept_class(text)


@pytest.mark.parametrize(
    ("text", "answer", "problem"),
    [
        ("network(a, b)", {"vc": "1"}, "one size"),
        ("{x in R^d : x[d + 1] > a}", {"vc": "1"}, "at d = 1, the entries of x"),
        ("halfspaces(d)", {"vc": "n + 1"}, "n has no meaning"),
        ("halfspaces(d)", {"shattered": "0, 1"}, "a formula for its dimension"),
        ("halfspace(d)", {"vc": "1"}, "not a class of the catalog"),
    ],
)
def test_mistakes_are_named(text, answer, problem):
    with pytest.raises(InputError, match=problem):
        check(text, **answer)


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("{x in R : a_1*x + sum(a_i*x^i for i in 2..n) > 0}", 1),
        ("{x in R^d : sum(a_i*x_i for i in 1..d) > a_0}", 1),
        ("{x in R^d : sum(a_i*x_i for i in 1..d) > a_0} for a in R^d", 2),
        ("{x in R^d : sum(a[i]*x[i] for i in 1..d) > c_0 + a_1}", 2),
        ("{x in R^d : sum(a[i]*x[i] for i in 1..d) > a_d}", None),
        ("{x in R^d : norm(x - c) <= c_1}", 1),
        ("{x in R^d : dot(w, x) > w_d}", None),
        ("{x in R^d : sum(w_{ij}*x[i] for i in 1..d, j in 1..d) > 0}", None),
    ],
)
def test_numbered_names_mean_what_they_do_in_a_member(text, parameters):
    described = read_family(text).described
    assert (described and len(described.parameters)) == parameters


def test_a_claim_may_state_a_formula():
    holds = has_dimension("parities(n)", "2*n - n", timeout=300)
    assert (holds.verdict, holds.evidence) == ("holds", "certified")
    assert has_dimension("parities(n)", "n + 1", timeout=300).verdict == "refuted"
    assert has_dimension(LEVELS, "1", timeout=300).verdict == "unchecked"
    assert has_dimension("intervals()", "inf").verdict == "refuted"


def test_a_proof_can_cite_a_formula():
    concepts = "{{x in R : sum(a[i]*x^i for i in 0..4) > 0} for a in Functions(R, R)}"
    proof = Proof(f"vc({concepts}) == 5")
    proof.use(vc_dimension("{x in R : sum(a[i]*x^i for i in 0..n) > 0}", timeout=300), n=4)
    proof.have(f"finite_vc({concepts})")
    assert proof.qed().verdict == "proved"
