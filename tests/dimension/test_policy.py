import pytest

from shatterproof import concept_class
from shatterproof.dimension.policy import tries_theorems, within_steps
from shatterproof.kernel.errors import TooLarge
from shatterproof.solving.deadline import OutOfTime
from tests.dimension.counted import Checks


class Late(Checks):
    def remaining(self):
        return 0.0


def needing(steps):
    def work(limit):
        if limit < steps:
            raise TooLarge("too many steps")
        return steps

    return work


@pytest.mark.parametrize("budget", [Checks, Late])
def test_the_time_left_does_not_change_what_is_too_large(budget):
    assert within_steps(needing(10**7), budget(100)) == 10**7
    with pytest.raises(TooLarge):
        within_steps(needing(10**7 + 1), budget(100))


def test_a_lack_of_time_ends_the_search():
    with pytest.raises(OutOfTime):
        within_steps(needing(10**7), Late(0))


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("intervals({})", 4),
        ("{{x in R : any(abs(x - c[i]) < r[i] for i in 1..{})}}", 4),
        ("boxes({})", 4),
        ("orthants({})", 8),
        ("polygons({})", 3),
        ("halfspaces({})", 9),
        ("parities({})", 10),
    ],
)
def test_the_library_is_loaded_from_the_first_size_that_uses_it(text, last):
    assert not tries_theorems(concept_class(text.format(last)))
    assert tries_theorems(concept_class(text.format(last + 1)))
