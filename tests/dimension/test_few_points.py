import random
from fractions import Fraction
from itertools import product

import pytest

from shatterproof import concept_class
from shatterproof.dimension.labellings import few_points
from shatterproof.dimension.labellings.driver import PrefixWalk
from shatterproof.dimension.labellings.solving import SolvingRealiser
from shatterproof.kernel.terms import apply, number
from shatterproof.solving.deadline import Deadline

CLASSES = [
    "intervals(2)",
    "boxes(2)",
    "halfspaces(3)",
    "{x in R : x <= t or x >= t + 1/2}",
    "{x in R : a < x < b} for b - a <= 1, a != 0",
    "{x in R : (x > a) xor (x >= b)} for a in [0, 1]",
    "{x in R : a*x^2 + b*x + c > 0}",
    "{(x, y) in R^2 : a*x + b == y}",
    "{(x, y) in R^2 : y >= a*x/3 + b or x > 1}",
]


def some_points(concepts, generator):
    """From a small grid, so that many lie on one line or one boundary."""
    values = [Fraction(n, 2) for n in range(-3, 5)]
    grid = list(product(map(number, values), repeat=len(concepts.coordinate_names)))
    return generator.sample(grid, generator.randint(0, 5))


def labellings(realiser):
    PrefixWalk(realiser).finish()
    for labelling, concept in realiser.realised.items():
        assert realiser.concepts.labelling(concept, realiser.points) == labelling
    return set(realiser.realised)


@pytest.mark.parametrize("work", [few_points._WORK, 25], ids=["alone", "handing over"])
@pytest.mark.parametrize("source", CLASSES)
def test_elimination_finds_the_labellings_that_z3_does(source, work, monkeypatch):
    monkeypatch.setattr(few_points, "_WORK", work)
    concepts, generator, deadline = concept_class(source), random.Random(source), Deadline(600)
    for _ in range(15):
        points = some_points(concepts, generator)
        ours = few_points.few_points_realiser(concepts, points, deadline)
        assert labellings(ours) == labellings(SolvingRealiser(concepts, points, deadline))


def test_a_concept_is_found_between_points_that_are_very_close():
    points = [(number(Fraction(1, 3) + Fraction(n, 10**30)),) for n in range(3)]
    realiser = few_points.few_points_realiser(concept_class("a < x < b"), points, Deadline(600))
    assert set(product((0, 1), repeat=3)) - labellings(realiser) == {(1, 0, 1)}


@pytest.mark.parametrize(
    ("source", "x"),
    [
        ("{x in R : a*b*x > 1}", number(1)),
        ("{x in R : abs(x - a) <= 1}", number(1)),
        ("{x in R : a <= x} for a in Z", number(1)),
        ("{x in R : a <= pi*x}", number(1)),
        ("{x in R : a <= x}", apply("sqrt", 2)),
    ],
)
def test_what_is_not_linear_over_the_rationals_is_left_to_z3(source, x):
    assert few_points.few_points_realiser(concept_class(source), [(x,)], Deadline()) is None
