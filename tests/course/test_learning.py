"""The lesson on learning tables: its demos, its claims and its answer keys."""

import re
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest

from tests.support import widgets

GRID = (np.arange(20_000) + 0.5) / 20_000


lesson = widgets.loader("learning")


def counts_in(figure):
    header, *rows = (widgets.words(row).split() for row in figure.html.split("</tr>"))
    return header, {row[0]: [int(n) for n in row[1:]] for row in rows if row}


def test_the_built_page(reader):
    reader.open("learn/learning.md")
    assert "with probability 0.7954" in " ".join(reader.page.inner_text("article").split())
    assert "4 of 4 1.00" in reader.says("learn_by_counting", days=20)
    assert "0.83" in reader.says("learn_by_counting", days=20, pseudocount=1)
    figure = reader.figure("likelihood_of_a_diary")
    figure.scroll_into_view_if_needed()
    handle = figure.locator("[data-points] i").bounding_box()
    x, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    reader.page.mouse.move(x, y + 5)
    frame = figure.locator(".pgm-frame").last.bounding_box()
    reader.page.mouse.down()
    reader.page.mouse.move(frame["x"] + 0.7 * frame["width"], y, steps=3)
    reader.page.mouse.up()
    figure.get_by_text("No guess does better", exact=True).wait_for(timeout=10_000)
    figure = reader.figure("weigh_the_evidence")
    figure.get_by_role("button", name="Outlook overcast").click()
    figure.get_by_text("certain", exact=True).wait_for()


@pytest.mark.parametrize("dry", [0, 3, 10])
def test_the_best_guess_is_the_peak_of_the_likelihood(dry):
    days, thetas = lesson().DAYS[:dry], np.arange(0, 101, 5) / 100
    best = thetas[np.argmax(thetas ** (10 - dry) * (1 - thetas) ** dry)]
    for theta in thetas.tolist():
        text = widgets.words(lesson().likelihood_of_a_diary(guess=((theta, 0),), dry=days))
        assert ("No guess does better" in text) == (theta == best)


def test_a_row_with_no_days_has_no_estimate():
    view = lesson("counting").learn_by_counting(days=3, chosen=0)
    assert "It has no estimate" in widgets.words(view)


def test_the_data_outweigh_a_pseudocount():
    counting = lesson("counting")
    few, many = (counting.learnt(0, days, 20)["no", "yes", "yes"] for days in (30, 2000))
    assert few < 0.6 and many == pytest.approx(0.9, abs=0.04)
    assert 0 in lesson().learnt_garden(30).tables["Wet"].condition({"Sprinkler": "yes"}).values


@pytest.mark.parametrize(("mode", "height"), list(product([0, 0.25, 0.5, 1], [1.6, 3, 6])))
def test_the_prior_peaks_under_the_hand(mode, height):
    a, b = lesson().prior_with_peak(mode, height).alphas.values()
    curve = GRID ** (a - 1) * (1 - GRID) ** (b - 1)
    assert GRID[curve.argmax()] == pytest.approx(mode, abs=0.02)
    assert curve.max() / curve.mean() == pytest.approx(height, abs=0.06)


def test_a_flat_prior():
    def says(days):
        return widgets.words(lesson().prior_to_posterior(days=days, peak=((0.3, 1),)))

    assert "mean is 0.80 , and its mode is 1.00" in says(3)
    assert "it is flat" in says(0)


def test_the_evidence_is_weighed_as_a_hand_count_weighs_it():
    tennis = lesson("tennis")
    days, states = list(tennis.DAYS), tennis.DAYS.states
    choices = list(product(*((*states[name], "unknown") for name in tennis.TODAY)))
    for values, added in product(choices[::5], (0, 1)):
        scores = []
        for play in ("yes", "no"):
            own = [day for day in days if day["Play"] == play]
            terms = (
                (sum(day[name] == value for day in own) + added)
                / (len(own) + added * len(states[name]))
                for name, value in zip(tennis.TODAY, values, strict=True)
                if value != "unknown"
            )
            scores.append((len(own) + added) * prod(terms))
        day = dict(zip(map(str.lower, tennis.TODAY), values, strict=True))
        text = widgets.words(tennis.weigh_the_evidence(**day, smoothed=bool(added)))
        if scores[1]:
            shown = float(re.search(r"probability is ([\d.]+\d)", text)[1])
            assert shown == pytest.approx(scores[0] / sum(scores), abs=5.1e-4)
        else:
            assert "certain" in text
    assert not any(tennis.TODAY.items() <= day.items() for day in days)
    awful = dict(zip(tennis.TODAY, ("overcast", "hot", "high", "strong"), strict=True))
    assert 0.5 < tennis.classifier(1).marginals(awful)["Play"]["yes"] < 0.6


def test_the_fixed_questions():
    questions = lesson("questions")
    assert questions.smooth_three_states.make(0).value == pytest.approx(1 / 10)
    assert questions.mode_of_a_posterior.make(0).value == pytest.approx(5 / 7)
    assert questions.counted_twice.make(0).value == pytest.approx(5 / 21)


def test_the_worked_problem():
    found = lesson().SENSORS
    assert (found.fault, found.error) == (Fraction(1, 4), Fraction(1, 8))
    assert found.network.marginals({"A": "1", "B": "1"})["F"]["1"] == pytest.approx(49 / 52)
    assert dict(found.posterior.alphas) == {"wrong": 5, "right": 25}
    posterior = GRID**4 * (1 - GRID) ** 24
    assert found.both_wrong == pytest.approx(np.average(GRID**2, weights=posterior))


def test_an_estimate_follows_from_the_table_on_the_page():
    for seed in range(60):
        question = lesson("questions").estimate_practice.make(seed)
        prompt = widgets.words(question.prompt)
        way, weather = re.search(r"\( (\w+) \W+ (\w+) \)", prompt).groups()
        added = int("".join(re.findall(r"pseudocount of (\d)", prompt)) or 0)
        header, rows = counts_in(question.figure)
        counts = [n + added for n in rows[weather]]
        assert question.value == pytest.approx(counts[header[2:].index(way)] / sum(counts))


def test_the_spam_filter_follows_from_the_table_on_the_page():
    for seed in range(100):
        problem = lesson("exam").spam_filter.make(seed)
        mode, both, cpts, spam = (part.question for part in problem.parts)
        _, rows = counts_in(problem.figure)
        a, b = map(int, re.findall(r"\d+", widgets.words(mode.prompt))[:2])
        n, _, k = rows["spam"]
        posterior = GRID ** (a + k - 1) * (1 - GRID) ** (b + n - k - 1)
        assert mode.value == pytest.approx(GRID[posterior.argmax()], abs=1e-4)
        assert both.value == pytest.approx(np.average(GRID**2, weights=posterior))
        mean = np.average(GRID, weights=posterior)
        assert list(mode.mistakes)[-1] == pytest.approx(mean)
        assert all(mode.value != pytest.approx(slip, rel=0.05) for slip in (mean, k / n))
        assert both.value != pytest.approx(mean**2, rel=0.05)
        smooth = {c: [(k + 1) / (n + 2) for k in words] for c, (n, *words) in rows.items()}
        cells = [blank.value for blank in cpts.blanks.values()]
        assert cells == pytest.approx(smooth["spam"] + smooth["ham"])
        scores = [(rows[c][0] + 1) * prize * (1 - agenda) for c, (prize, agenda) in smooth.items()]
        assert spam.value == pytest.approx(scores[0] / sum(scores))
