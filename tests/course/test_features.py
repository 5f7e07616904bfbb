"""The lesson on features: its demos, its claims and its answer keys."""

import re
from itertools import pairwise, product

import numpy as np
import pytest

from tests.support import widgets

lesson = widgets.loader("features")


def test_the_mean_is_the_slope_of_log_z():
    demos, pips = lesson(), np.arange(1, 7)
    for theta in (-1, 0, 0.37, 1):
        mean = np.average(pips, weights=np.exp(theta * pips))
        assert (demos.log_z(theta + 1e-5) - demos.log_z(theta)) / 1e-5 == pytest.approx(mean, 1e-4)
        said = widgets.words(demos.tilt_the_die(theta=theta))
        assert f"mean is {mean:.2f}" in said and ("matches" in said) == (theta == 0.37)
    assert round(demos.loaded_die().weights["pips"], 2) == 0.37


def test_only_a_second_feature_tells_the_records_apart():
    demos = lesson()
    records = [tuple(count for _, count in rolls) for rolls in demos.ROLLS.values()]
    assert [np.average(range(1, 7), weights=it) for it in records] == [4.5, 4.5]
    for features, alike in (("pips", True), ("spread", False)):
        a, b = (demos.face_chances(demos.fitted_die(features, counts)[0]) for counts in records)
        assert np.allclose(a, b) == alike


@pytest.mark.parametrize("features", ["pips", "spread", "even"])
def test_the_moments_match_even_on_the_boundary(features):
    for counts in ((0, 0, 0, 0, 0, 9), (0, 0, 1, 0, 0, 0), (20, 0, 0, 0, 0, 1), (1, 2, 3, 4, 0, 6)):
        die, averages = lesson().fitted_die(features, counts)
        assert die.expectations() == pytest.approx(averages, abs=1e-3)


@pytest.mark.parametrize("copies", range(1, 6))
def test_only_naive_bayes_counts_an_echo(copies):
    said, odds = widgets.words(lesson("spam").echoing_clue(copies=copies)), 3**copies / 4
    assert f"42.9% are spam. Naive Bayes says {odds / (1 + odds):.1%}" in said
    assert "regression says 42.9%" in said


def test_each_word_opens_misread_and_mended():
    reading = lesson("reading")
    for word, blots in reading.SPILLS.items():
        assert f"mends it to {word}" in widgets.words(reading.mend_the_word(word=word, blots=blots))
        assert f"reads {word} . The CRF agrees" in widgets.words(
            reading.mend_the_word(word=word, blots=())
        )
    assert "reads TNOSE" in widgets.words(reading.mend_the_word(neighbours=False))


def test_the_stored_weights_are_those_that_training_reaches():
    training = lesson("training")
    assert not set(training.WORDS) & set(training.HELD_OUT) and len(training.HELD_OUT) == 10
    for name, data in training.examples().items():
        assert training.reader(name).fit(data, l2=training.L2, max_iterations=0).gap < 1e-3
    assert training.accuracy("chain") > training.accuracy("alone")


def test_the_worked_problem():
    bark = lesson().BARK
    assert bark.to_markov_network().joint(["Dogs", "Bark"]).values == pytest.approx(
        np.array([3, 6, 1, 1]) / 11
    )
    assert [*bark.expectations().values()] == pytest.approx([9 / 11, 6 / 11, 9 / 11])


def test_the_fixed_keys():
    assert lesson("questions").bayes_as_a_weight.make(0).value == pytest.approx(np.log(6))
    assert lesson("exam").gradient([0.371049], [[x] for x in range(1, 7)], [2, 5]) == pytest.approx(
        [0], abs=1e-5
    )


def test_a_slope_follows_from_the_prompt():
    for seed in range(100):
        question = lesson("questions").feature_gradient_practice.make(seed)
        base, *rest = widgets.numbers(question.prompt)
        values, counts = np.reshape(rest, (2, -1))
        slope = np.average(values, weights=counts) - np.average(values, weights=base**values)
        assert question.value == pytest.approx(slope) and abs(slope) > 0.05


def test_the_three_words_follow_from_the_prompt():
    for seed in range(100):
        problem = lesson("exam").tag_three_words.make(seed)
        capital, small, same = widgets.numbers(problem.prompt)
        text = widgets.words(problem.prompt)
        words = re.findall("capitalized|small", text)[-3:]
        truth = tuple(re.findall(r"\b[NO]\b", text)[-3:])
        gains = {("capitalized", "N"): capital, ("small", "O"): small}
        equal = {y: sum(a == b for a, b in pairwise(y)) for y in product("NO", repeat=3)}
        weight = {
            y: same**n * np.prod([gains.get(it, 1) for it in zip(words, y, strict=True)])
            for y, n in equal.items()
        }
        z = sum(weight.values())
        middle = sum(w for y, w in weight.items() if y[1] == "N") / z
        slope = equal[truth] - sum(w * equal[y] for y, w in weight.items()) / z
        keys = [part.question.value for part in problem.parts]
        assert keys == pytest.approx([z, weight[truth] / z, middle, slope])
