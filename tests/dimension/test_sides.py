"""Intervals, boxes and polygons by their theorems."""

import random
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from shatterproof import concept_class, vc_dimension, verify
from shatterproof.dimension.shapes import frame
from shatterproof.dimension.shapes.families import for_all_sizes
from shatterproof.dimension.shapes.findings import Lower
from shatterproof.dimension.shapes.setting import Setting
from shatterproof.language.general.classes import written_out
from shatterproof.language.general.families import read_family
from shatterproof.solving.deadline import Deadline


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("intervals(k)", "2*k"),
        ("{t in R : all(abs(t - c[i]) > r[i] for i in 0..n)}", "2*n + 2"),
        (
            "{x in [0, 1] : any(a[i] < x <= b[i] for i in 1..k)} for a in [0, 1]^k",
            "2*k",
        ),
        ("orthants(d)", "d"),
        ("{x in R^d : all(0 <= x[i] < a[i] for i in 1..d)}", "d"),
        ("{x in Z^d : all(a[i] <= x[i] <= b[i] for i in 1..d)} for a in Z^d, b in Z^d", "2*d"),
        ("polygons(k)", "2*k + 1"),
    ],
)
def test_families_have_their_published_formulas(text, formula):
    setting = Setting(read_family(text).described, Deadline(300))
    both = frame.settled(setting, frame.findings(setting))
    size = {read_family(text).size: setting.described.size}
    assert not setting.forms.difference(both.bound, setting.scope(**size).read(formula))


@pytest.mark.parametrize(
    ("text", "value"), [("intervals(30)", 60), ("boxes(7)", 14), ("polygons(5)", 11)]
)
def test_large_members_are_certified_and_give_any_labelling(text, value):
    result = vc_dimension(text, timeout=300)
    assert (result.value, result.evidence) == (value, "certified")
    assert verify(result.certificate, about=text)
    rng = random.Random(0)
    for _ in range(20):
        labels = tuple(rng.randint(0, 1) for _ in range(value))
        # The kernel evaluates the concept before it is given out.
        assert tuple(result.witnesses[labels]) == result.concept_class.parameter_names


@st.composite
def written_classes(draw):
    """Small classes of each shape, some of them with a parameter that two sides share."""
    names = iter(draw(st.sampled_from(["abcdfg", "gfdcba", "abcafg", "abbdfg"])))

    def below(left, right):
        spellings = ["{} < {}", "{} <= {}", "{1} > {0}", "not {} > {}", "2*({}) - 1 <= 2*({})"]
        return draw(st.sampled_from(spellings)).format(left, right)

    def interval(x):
        return f"({below(next(names), x)} and {below(x, next(names))})"

    def half_plane():
        return below(f"{next(names)}*x + {next(names)}*y", next(names))

    shape = draw(st.sampled_from(["intervals", "boxes", "polygons"]))
    if shape == "intervals":
        point, formula = "x in R", f"{interval('x')} or {interval('x')}"
    elif shape == "boxes":
        point, formula = "(x, y) in R^2", f"{interval('x')} and {interval('y')}"
    else:
        names = iter("abcdfg")  # the search need not end on sides that share a parameter
        point, formula = "(x, y) in R^2", f"{half_plane()} and {half_plane()}"
    return f"{{{point} : {'not ' * draw(st.booleans())}({formula})}}"


@settings(max_examples=5, deadline=None, derandomize=True)
@given(written_classes())
@example("{x in R : a < x < b or b < x < c}")  # a shared parameter
def test_theorems_agree_with_the_search(text):
    concepts, searched = concept_class(text), vc_dimension(text, timeout=300)
    assert searched.certificate.data["kind"] == "dimension"
    setting = Setting(written_out(concepts), Deadline(300), concepts)
    proved = [one for one in frame.findings(setting) if frame.first_proved([one])]
    assert proved
    for one in proved:
        bound = setting.whole_number(one.bound)
        assert searched.lower <= bound
        if isinstance(one, Lower):
            points, concept = one.example()
            assert len(points) == bound <= (searched.upper or bound)
            for labels in product((0, 1), repeat=bound):
                assert concepts.labelling(concept(labels), points) == labels


@pytest.mark.parametrize(
    "text",
    [
        "cubes(d)",
        "{x in R : any(a[i] <= x <= a[i] + 1 for i in 1..k)}",
        "{x in R : any(a <= x <= b[i] for i in 1..k)}",
        "{x in 1..10 : any(a[i] <= x <= b[i] for i in 1..k)}",
        "{x in {0,1}^d : all(a[i] <= x[i] <= b[i] for i in 1..d)}",
        "{x in R^d : all(abs(x[i]) <= a[i] for i in 1..d)}",
        "{x in R^d : all(x[i] <= a for i in 1..d)}",
        "{(x, y) in R^2 : all(a[i]*x + b[i]*y >= 0 for i in 1..k)}",
        "{(x, y) in R^2 : all(a*x + b*y + c[i] >= 0 for i in 1..k)}",
    ],
)
def test_near_misses_get_no_formula_by_a_theorem(text):
    assert for_all_sizes(read_family(text), Deadline(300)) is None
