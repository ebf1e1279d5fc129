"""Each argument against the search, which knows nothing of them, and against near misses."""

import random
from itertools import product

import pytest

from shatterproof import growth, shatters, vc_dimension
from shatterproof.kernel.arithmetic.evaluation import exact
from shatterproof.kernel.classes.finite import all_labellings, all_points
from shatterproof.kernel.terms import number
from shatterproof.language.formulas.classes import parse_class
from shatterproof.language.formulas.statements import parse_constant
from shatterproof.report.documents import markdown
from shatterproof.report.documents.blocks import Document
from shatterproof.report.solutions.arguments.choice import construction, impossibility, obstacle
from shatterproof.report.solutions.arguments.conjunctions import as_conjunctions
from shatterproof.report.solutions.arguments.counts import counts
from shatterproof.report.solutions.arguments.forms import forms
from shatterproof.report.solutions.arguments.sines import binary_digits
from shatterproof.report.solutions.arguments.wording import PLAIN, Size, Voice

BITS = "{{x in {{0,1}}^3 : {}}} for a in {{0,1}}^3, b in {{0,1}}^3"
LITERALS = BITS.format("all((x[i] or not a[i]) and not (x[i] and b[i]) for i in 1..3)")
MONOTONE = "{x in {0,1}^3 : all(x[i] >= a[i] for i in 1..3)} for a in {0,1}^3"
AFFINE = "{x in {0,1}^3 : (sum(a[i]*x[i] for i in 1..3) + b) % 2 == 0} for a in {0,1}^3, b in {0,1}"


def told(argument, size):
    return markdown.write(Document("", blocks=argument.tell(Size.of(size))), lambda _: "")


@pytest.mark.parametrize(
    ("source", "size", "said"),
    [
        ("intervals(3)", 6, "at most $3$ runs"),
        ("{t in R : u < t < v or w <= t < z} for u < v, v < w, w < z", 4, "at most $2$ runs"),
        ("{n in 1..9 : a <= n < b or c < n <= d} for a, b, c, d in 0..10", 4, "at most $2$ runs"),
        ("abs(x - a) <= r or abs(x - b) <= s", 4, "at most $2$ runs"),
        ("complement(intervals(2))", 4, "the $-$ points of a labelling fall into runs"),
        ("signed(intervals(2))", 5, "one of the two signs has at most $2$ runs"),
        ("{(x, y) in R^2 : a^2 <= x^2 + y^2 <= b^2}", 2, "$x^{2} + y^{2}$ lies in an interval"),
        ("boxes(2)", 4, "$p_{1}$ alone has the least $x_{1}$"),
        ("{(x, y) in [0,1]^2 : a < x < b and c < y < d} for a < b, c < d", 4, "limit of its own"),
        ("boxes(4)", 8, "one unit from the origin"),
        ("polygons(3)", 7, "$7$ points on a circle"),
        ("complement(polygons(2))", 5, "the $+$ points of a labelling fall into runs"),
        ("halfspaces(5)", 6, "the origin $p_{0}$ and the unit vectors"),
        ("{x in R^4 : sum(w[i]*x[i] for i in 1..4) < 0}", 4, "any linear function"),
        ("signed(halfspaces(3))", 4, "The concepts with $s = 0$ suffice"),
        ("polynomials(4)", 5, "Lagrange"),
        ("balls(4)", 5, "$3$ from each $+$ unit vector, $4$ from the origin and $7$ from each"),
        ("{(x, y) in R^2 : sqrt((x - a)^2 + (y - b)^2) > r} for r > 0", 3, "each $-$ unit"),
        ("conjunctions(2)", 2, "has a 0 in place $j$"),
        (LITERALS, 3, "take the conjunction"),
        (f"complement({MONOTONE})", 3, "the negation of variable $j$"),
        ("parities(5)", 5, "choose the bits of its $+$ points"),
        ("complement(parities(5))", 5, "choose the bits of its $-$ points"),
        (AFFINE, 4, "the constant give the origin its label"),
    ],
)
def test_a_rule_gives_every_labelling(source, size, said):
    concepts = parse_class(source)
    rule = construction(concepts, size)
    assert said in told(rule, size)
    for labels in product((0, 1), repeat=size):
        assert concepts.labelling(rule.concept(labels), rule.points) == labels


DIMENSIONS = [
    "intervals(2)",
    "signed(intervals(2))",
    "signed(rays())",
    "a <= x <= b or b <= x <= c",
    "a <= x <= b or c <= x <= d for b - a == d - c",
    "a <= x <= b or c <= x <= d for a <= c, c <= b",
    "a <= x <= a + 1 or x >= a + 2",
    "abs(x - a) >= 1",
    "x != a and x != b and x != c",
    "x == a or b*x == c",
    "{n in 1..4 : a < n < b} for a, b in 1..4",
    "boxes(2)",
    "cubes(2)",
    "a <= x <= a + r and b <= y <= b + s",
    "a <= x <= a + 1 and b < y < b + 1",
    "-a <= x <= a and c <= y <= d",
    "x <= a and y <= b for a + b == 0",
    "a*x >= 1 and b*y >= 1",
    "abs(x - a) + abs(y - b) <= r",
    "polygons(1)",
    "polygons(2)",
    "a*x + b*y >= 0",
    "a*x + b*y + c >= 0 for a >= 0, b >= 0",
    "a*x + a*y + c >= 0",
    "polynomials(3)",
    "x^3 + a*x + b >= 0",
    "a*x^4 + b*x^2 + c > 0",
    "balls(2)",
    "signed(balls(2))",
    "(x - a)^2 + (y - a)^2 <= r^2",
    "network(1, 2)",
    "conjunctions(1)",
    "conjunctions(3)",
    "signed(conjunctions(3))",
    "{x in {0,1}^3 : all(x[i] >= a[i] for i in 1..3)} for a in {0,1}^3, a[1] + a[2] <= 1",
    "{x in {0,1}^3 : (a*x[1] + a*x[2] + b*x[3]) % 2 == 1} for a, b in {0,1}",
    "{x in {0,1}^3 : sum(a[i]*x[i] for i in 1..3) % 3 == 1} for a in {0,1}^3",
    "signed(parities(3))",
]


@pytest.mark.parametrize("source", DIMENSIONS)
def test_no_argument_contradicts_the_dimension(source):
    result = vc_dimension(source)
    concepts, value = result.concept_class, result.value
    assert not any(impossibility(concepts, size) for size in range(1, value + 1))
    assert not any(construction(concepts, size) for size in (value + 1, value + 2))
    for size in range(2, value + 1):
        for labels in (
            product((0, 1), repeat=size) if (rule := construction(concepts, size)) else ()
        ):
            assert concepts.labelling(rule.concept(labels), rule.points) == labels


def test_equal_sides_must_be_equally_closed():
    assert impossibility(parse_class("a <= x <= a + r and b <= y <= b + r"), 4)
    assert not impossibility(parse_class("a <= x <= a + r and b < y < b + r"), 4)


def random_points(concepts, size, rng):
    values = range(2) if "{0, 1}^" in str(concepts) else range(-3, 4)
    return rng.sample(list(product(values, repeat=len(concepts.coordinate_names))), size)


@pytest.mark.parametrize(
    ("source", "size", "complete"),
    [
        ("intervals(2)", 6, True),
        ("x < a or x > b", 4, True),
        ("signed(intervals())", 5, True),
        ("{(x, y) in R^2 : a <= x^2 + y^2 <= b}", 4, True),
        ("boxes(2)", 5, True),
        ("complement(orthants(2))", 4, True),
        ("halfspaces(2)", 5, True),
        ("halfspaces(3)", 5, True),
        ("signed(halfspaces(2))", 4, True),
        ("a*x + b*y > 0", 3, True),
        ("a*x + b*y >= 1", 4, True),
        ("a*x + b*y == c", 4, True),
        ("a*x + b*y != 1", 3, True),
        ("polynomials(2)", 5, True),
        ("balls(2)", 4, True),
        ("conjunctions(3)", 4, True),
        (f"complement({MONOTONE})", 4, False),
        ("parities(3)", 4, True),
        (AFFINE, 5, True),
        ("polygons(2)", 5, False),
        ("cubes(2)", 4, False),
        ("signed(boxes(2))", 6, False),
    ],
)
def test_a_reason_is_given_only_for_a_labelling_that_is_missing(source, size, complete):
    concepts, rng, seen = parse_class(source), random.Random(1), set()
    voice = Voice([f"P{at}" for at in range(size)], typeset=False)
    for _ in range(4):
        found = shatters(concepts, random_points(concepts, size, rng))
        points = found.certificate.checked.found.points
        every = product((0, 1), repeat=size)
        explained = {labels for labels in every if obstacle(concepts, points, labels, voice)}
        assert explained == set(found.missing) if complete else explained <= set(found.missing)
        seen |= explained
    assert seen


@pytest.mark.parametrize(
    ("source", "points", "labels", "said"),
    [
        ("intervals()", [3, 1, 2], (1, 1, 0), "contains B and A, it also contains C"),
        ("intervals(2)", [1, 2, 3, 4, 5], (1, 0, 1, 0, 1), "3 separate runs of +"),
        ("signed(rays())", [1, 2, 3], (0, 1, 0), "change 2 times"),
        ("boxes(2)", [(0, 0), (2, 3), (1, 1)], (1, 1, 0), "C, which lies in their bounding box"),
        ("orthants(2)", [(0, 2), (2, 0), (1, 1)], (1, 1, 0), "x1 is no larger than at B"),
        ("halfspaces(2)", [(0, 0), (1, 1), (2, 2)], (0, 1, 0), "on the segment from A to C"),
        ("balls(2)", [(0, 0), (3, 0), (0, 3), (1, 1)], (1, 1, 1, 0), "triangle of A, B and C"),
        ("halfspaces(2)", [(0, 0), (1, 1), (1, 0), (0, 1)], (1, 1, 0, 0), "these two meet"),
        ("balls(2)", [(0, 0), (1, 1), (1, 0), (0, 1)], (1, 1, 0, 0), "f(A) + f(B) = f(C) + f(D)"),
        ("a*x + b*y >= 0", [(1, 2), (2, 4)], (1, 0), "2 f(A) = f(B)"),
        ("a*x + f*y >= 1", [(1, 2), (2, 4)], (1, 0), "2 g(A) + 1 = g(B)"),
        ("parities(2)", [(0, 1), (1, 0), (1, 1)], (1, 1, 1), "A, B and C add up to 0"),
        ("conjunctions(2)", [(0, 1), (1, 0), (1, 1)], (1, 1, 0), "both A and B is true at C"),
        (
            "polygons(2)",
            [(k, k * k) for k in range(6)],
            (1, 0, 1, 0, 1, 0),
            "3 separate runs of -",
        ),
    ],
)
def test_a_reason_names_the_right_points(source, points, labels, said):
    exactly = [tuple(map(number, p if isinstance(p, tuple) else [p])) for p in points]
    assert said in obstacle(parse_class(source), exactly, labels, Voice("ABCDEF", typeset=False))


@pytest.mark.parametrize(
    ("source", "for_every_size"),
    [
        ("rays()", True),
        ("x^2 + y^2 <= r^2", True),
        ("intervals()", True),
        ("{x in [0,1] : a < x < b} for a < b, a in [0,1], b in [0,1]", True),
        ("x < a or x > b", True),
        ("intervals(2)", True),
        ("{(x, y) in R^2 : a^2 <= x^2 + y^2 <= b^2}", True),
        ("signed(rays())", True),
        ("signed(intervals())", True),
        ("polynomials(2)", True),
        ("halfspaces(2)", True),
        ("intervals() on 1..3", False),
        ("a <= x <= b for a <= 0, b >= 0", False),
        ("a <= x <= b for a, b in 0..2", False),
        ("x >= a for a in {0, 1}", False),
    ],
)
def test_a_count_is_the_growth_function_if_it_claims_to_be(source, for_every_size):
    found = growth(source, 5)
    count = next(counts(found.concept_class))
    values, true = ([exact(count.formula(number(row.m))) for row in found.rows], found.rows)
    assert bool(count.attained) == for_every_size
    assert all(row.lower <= value for row, value in zip(true, values, strict=True))
    assert (values == [row.lower for row in true]) == for_every_size


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("conjunctions(3)", "conjunctions of literals"),
        (LITERALS, "always false is also in the class"),
        (MONOTONE, "always false is not in the class"),
        ("complement(conjunctions(3))", "disjunctions of literals"),
        (f"complement({MONOTONE})", "disjunctions of negated variables"),
    ],
)
def test_conjunctions_are_put_into_words_that_mean_the_same(source, said):
    concepts = parse_class(source)
    words, points = as_conjunctions(concepts), all_points(concepts)
    assert said in words.description(Size.of(3))
    constants = {"always true": "True", "always false": "False"}
    seen = set()
    for parts in product(*(one.elements() for one in concepts.parameters)):
        concept = sum(parts, ())
        text = words.in_words(concept, PLAIN)
        values = [{f"x{at}": x.value for at, x in enumerate(point, 1)} for point in points]
        labels = tuple(int(bool(eval(constants.get(text, text), one))) for one in values)
        assert labels == concepts.labelling(concept, points)
        seen.add(text)
    assert len(seen) == len(all_labellings(concepts, points))


@pytest.mark.parametrize(
    "source",
    [
        "{x in {0,1}^3 : all(x[i] == a[i] for i in 1..3)} for a in {0,1}^3",
        "{x in {0,1}^3 : all(x[i] >= a for i in 1..3)} for a in {0,1}",
        "{x in {0,1}^3 : all(x[i] >= a[i] for i in 1..2)} for a in {0,1}^2",
        MONOTONE + ", a[1] + a[2] + a[3] <= 2",
        "{x in (0..2)^3 : all(x[i] >= a[i] for i in 1..3)} for a in {0,1}^3",
    ],
)
def test_some_conjunctions_are_not_all(source):
    assert as_conjunctions(parse_class(source)) is None


@pytest.mark.parametrize(
    ("source", "rate", "negative"),
    [
        ("sin(w*x) >= 0", 1, 0),
        ("{t in [0,1] : sin(3*t*u) > 0} for u > 0", 3, 0),
        ("sin(w*x) < 0", 1, 1),
        ("ceil(sin(w*x)/2) == 1", 1, 0),
        ("sin(w*x) >= 1/2", None, None),
        ("cos(w*x) >= 0", None, None),
        ("sin(w*x + 1) >= 0", None, None),
        ("sin(w*x^2) >= 0", None, None),
        ("ceil(sin(w*x)) == 0", None, None),
        ("sin(w*x) >= 0 for w < 0", None, None),
        ("sin(w*x) >= 0 for w in Z", None, None),
        ("{x in Z : sin(w*x) >= 0}", None, None),
        ("{x in [1,2] : sin(w*x) >= 0}", None, None),
    ],
)
def test_the_binary_digits_of_a_frequency_set_the_labels(source, rate, negative):
    concepts = parse_class(source)
    argued = [at for at, form in enumerate(forms(concepts)) if binary_digits(form)]
    assert argued == ([] if rate is None else [negative])
    points = [(number(2) ** -j,) for j in range(1, 5)]
    for bits in product((0, 1), repeat=4) if rate else ():
        turns = 1 + sum(bit << i for i, bit in enumerate(bits, 1))
        concept = (parse_constant(f"pi*{turns}/{rate}"),)
        assert concepts.labelling(concept, points) == tuple(int(x == negative) for x in bits)
