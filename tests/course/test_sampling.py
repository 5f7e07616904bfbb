"""The lesson on sampling agrees with sums over every state."""

import itertools
import math
import re

import numpy as np
import pytest

from pgm_core import likelihood_weighting
from tests.support import widgets


def test_the_built_page(reader):
    reader.open("learn/sampling.md")
    assert "exact probability is 0.647" in reader.says("many_samples", count=10_000)
    assert "exact answer, 0.632" in reader.says("rare_evidence", seen="Storm,Power cut")
    assert "worth about 1,000" in reader.says("rare_evidence", seen="Storm")
    text = " ".join(reader.page.locator("article").inner_text().split())
    assert "its mean is 0.547, against a posterior of 0.632" in text
    for anchor in ("rare-evidence", "gibbs-sampling", "mixing", "cleaning-an-image"):
        assert reader.page.locator(f"#{anchor}").count() == 1


def test_weighting_finds_the_posterior_of_bayes_rule():
    lesson = widgets.load("learn/sampling/demos.py")
    estimate = likelihood_weighting(lesson.POWER, 10_000, lesson.STORM_AND_CUT).estimate()
    error = estimate.marginals["Worn"]["yes"] - 0.3 * 0.8 / (0.3 * 0.8 + 0.7 * 0.2)
    assert abs(error) < 4 * estimate.errors["Worn"]["yes"] < 0.03
    assert lesson.weight_if_worn("yes") == pytest.approx(0.01 * 0.8)


def test_equal_weights_that_missed_the_cause_are_not_trusted():
    def says(node, count):
        lesson = widgets.load("learn/sampling/demos.py")
        return widgets.words(lesson.rare_evidence(seen=(node,), count=count))

    assert "seem worth 100, but none has a power cut" in says("Alarm", 100)
    assert "those with a power cut weigh" in says("Alarm", 1000)
    assert "those with a storm weigh" in says("Power cut", 1000)


def test_likelihood_weighting_is_biased_but_consistent():
    mean = widgets.load("learn/sampling/demos.py").mean_estimate
    expected = 0
    for worn in itertools.product((0, 1), repeat=5):
        weights = np.where(worn, 0.8, 0.2)
        expected += np.where(worn, 0.3, 0.7).prod() * (weights @ worn) / weights.sum()
    assert (mean(1), mean(5)) == pytest.approx((0.3, expected))
    assert round(expected, 3) == 0.547
    bias = {n: 0.24 / 0.38 - mean(n) for n in (100, 200)}
    assert bias[100] / bias[200] == pytest.approx(2, rel=0.02)


def test_the_table_of_eight_mornings_gives_its_estimate():
    lesson = widgets.load("learn/sampling/demos.py")
    for method, seed in itertools.product(lesson.METHODS, range(12)):
        text = widgets.words(lesson.eight_mornings(method=method, seed=seed))
        rows = re.findall(r"([\d.]+) (yes|no) (yes|no) (yes|no) (yes|no)", text)
        weights = []
        for _, cloudy, sprinkler, rain, wet in rows:
            chance = (0.1 if cloudy == "yes" else 0.5) * (0.99 if rain == "yes" else 0.9)
            weights.append(chance if method == "weighting" else int(sprinkler == wet == "yes"))
        assert len(rows) == 8
        assert [float(row[0]) for row in rows] == pytest.approx(weights)
        if any(weights):
            share = np.average([row[3] == "yes" for row in rows], weights=weights)
            shown = float(re.search(r"estimate of ([\d.]+)", text)[1])
            assert shown == pytest.approx(share, abs=0.0051)
        else:
            assert "no estimate" in text


def test_what_the_prose_says_of_proposals():
    lesson = widgets.load("learn/sampling/importance.py")

    def says(proposal, seed=0):
        return widgets.words(lesson.shape_a_proposal(proposal=proposal, seed=seed))

    assert all("Every sample weighs 40" in says(lesson.MATCHED, seed) for seed in range(3))
    runs = [lesson.importance_samples([y for _, y in lesson.STARVED], seed) for seed in range(12)]
    missed = [run for run in runs if not run.data.counts("x")["4"]]
    found = [run for run in runs if run.data.counts("x")["4"]]
    assert min(r.effective_size for r in missed) > max(r.effective_size for r in found)
    gap = says(lesson.handles([1, 1, 1, 0, 1, 1, 1, 1]))
    assert "never draws 4" in gap
    assert "heading for 26" in gap
    assert "nothing can be drawn" in says(lesson.handles([0] * 8))


def test_estimates_of_z_are_right_on_average_and_usually_low():
    ratios = widgets.load("learn/sampling/importance.py").estimates_over_z
    short = [ratio for seed in range(10) for ratio in ratios(4, seed)]
    variance = ((math.cosh(2) / math.cosh(1) ** 2) ** 3 - 1) / 30
    assert np.mean(short) == pytest.approx(1, abs=0.06)
    assert np.var(short) == pytest.approx(variance, rel=0.25)
    assert np.median(ratios(24, 0)) < np.median(ratios(16, 0)) < 0.2


def test_the_worked_problem():
    exam = widgets.load("learn/sampling/exam.py")
    assert exam.WEIGHTS == [0.2, 0.9, 0.2, 0.2, 0.9]
    found = exam.P_JAM, exam.P_LATE, exam.P_FROST, exam.FROSTY, exam.SQUARES, exam.SECOND
    assert found == pytest.approx((0.18, 0.326, 0.11 / 0.326, 1.1, 1.74, 0.09))


def tables_in(figure):
    """Each table's header and rows, as lists of words."""
    return [
        [widgets.words(row).split() for row in table.split("</tr>")[:-1]]
        for table in re.findall(r"<table.*?</table>", figure.html)
    ]


def chance(table, sample):
    header, *rows = table
    parents, node = header[: header.index("p")], header[header.index("p") + 2]
    (one,) = [float(row[-1]) for row in rows if row[:-1] == [sample[p] for p in parents]]
    return one if sample[node] == "1" else 1 - one


def test_each_part_of_the_problem_follows_from_its_figure():
    practice = widgets.load("learn/sampling/exam.py").weighting_problem
    for seed in range(60):
        problem = practice.make(seed)
        kept, weighed, estimate, worth, other = (part.question for part in problem.parts)
        (_, *rows), *cpts = tables_in(problem.figure)
        samples = [dict(zip("abc", row[1:], strict=True)) for row in rows]

        def joint(x, cpts=cpts):
            return math.prod(chance(cpt, x) for cpt in cpts)

        states = [samples[0] | {"a": a, "b": b} for a in "01" for b in "01"]
        w = np.array([chance(cpts[2], x) for x in samples])
        ones = map(float, re.findall(r"0\.\d+", widgets.words(other.prompt)))
        q = [one if samples[0][n] == "1" else 1 - one for n, one in zip("ab", ones, strict=True)]
        assert kept.value == pytest.approx(sum(map(joint, states)))
        assert list(weighed.grid.cells.values()) == pytest.approx(w)
        assert estimate.value == pytest.approx(w @ [x["a"] == "1" for x in samples] / w.sum())
        assert worth.value == pytest.approx(w.sum() ** 2 / (w @ w))
        assert other.value == pytest.approx(joint(samples[0]) / math.prod(q))


def test_a_weight_follows_from_the_tables_on_the_page():
    practice = widgets.load("learn/sampling/questions.py").sample_weight_practice
    for seed in range(40):
        question = practice.make(seed)
        sample = dict(re.findall(r">([a-d]) = ([01])<", question.figure.html))
        observed = re.search(r"held (\w) and (\w)", widgets.words(question.prompt)).groups()
        cpts = dict(zip("abcd", tables_in(question.figure), strict=True))
        assert question.value == pytest.approx(math.prod(chance(cpts[n], sample) for n in observed))
