"""The code that several lessons share."""

import pytest

from site_plugins.kit.language import Language, speaking
from tests.support import widgets


def test_lazy_steps_are_computed_once_and_only_when_asked_for():
    made = []

    def squares():
        for n in range(5):
            made.append(n)
            yield n * n

    steps = widgets.load("learn/common/lazy_steps.py").LazySteps(squares)
    assert (steps.upto(2), steps.upto(1), made) == ([0, 1, 4], [0, 1], [0, 1, 2])
    assert (steps.upto(9), made) == ([0, 1, 4, 9, 16], [0, 1, 2, 3, 4])


def test_lazy_steps_start_again_after_an_interruption():
    interruptions = [KeyboardInterrupt]

    def counting():
        yield 0
        if interruptions:
            raise interruptions.pop()
        yield 1

    steps = widgets.load("learn/common/lazy_steps.py").LazySteps(counting)
    with pytest.raises(KeyboardInterrupt):
        steps.upto(1)
    assert steps.upto(1) == [0, 1]


@pytest.mark.parametrize("group", [".", "\u202f"])
def test_a_verdict_reads_the_same_number_where_decimals_have_commas(group):
    rounding, die = map(widgets.load, ("learn/common/rounding.py", "learn/features/demos.py"))
    with speaking(Language("xx", decimal=",", group=group)):
        assert rounding.as_shown(-1234.125, 2) == -1234.13
        assert "That matches" in widgets.words(die.tilt_the_die(theta=0.37))
