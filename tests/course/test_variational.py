"""The lesson on variational inference: its demos, its claims and its answer keys."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from pgm_core import EnergyModel, Factor, MarkovNetwork, UndirectedGraph, elbo, mean_field_steps
from tests.support import widgets

lesson = widgets.loader("variational")


def test_the_divergences_on_the_trail_are_the_integrals():
    demos, xs = lesson(), np.linspace(-18, 18, 3601)
    p = 0.6 * stats.norm(-2, 0.6).pdf(xs) + 0.4 * stats.norm(2, 0.6).pdf(xs)
    for mean, height in [(-1.2, 0.36), (0, 0.2), (3, 0.14), (-3, 0.8)]:
        log_q = stats.norm(mean, 1 / (height * np.sqrt(2 * np.pi))).logpdf(xs)
        reverse = integrate.simpson(np.exp(log_q) * (log_q - np.log(p)), x=xs)
        forward = integrate.simpson(p * (np.log(p) - log_q), x=xs)
        assert demos.reverse_kl((mean, height)) == pytest.approx(reverse, abs=0.005)
        assert demos.forward_kl((mean, height)) == pytest.approx(forward, abs=0.005)


def test_one_direction_takes_a_farm_and_the_other_matches_moments():
    demos = lesson()
    for farm, share in ((-2, 0.6), (2, 0.4)):
        best = demos.local_minimum(demos.reverse_kl, (farm, 0.66))
        assert demos.reverse_kl(best) == pytest.approx(-np.log(share), abs=0.005)
    wide = optimize.minimize(lambda it: demos.reverse_kl(tuple(it)), (0, 0.2), method="Nelder-Mead")
    assert wide.fun > -np.log(0.6) - 0.005
    height = 1 / np.sqrt(2 * np.pi * (4.36 - 0.4**2))
    assert demos.local_minimum(demos.forward_kl, (-0.4, 0.2)) == pytest.approx(
        (-0.4, height), abs=0.006
    )


def test_mean_field_collapses_only_on_the_diagonal():
    collapse = lesson("collapse")
    _, steps = collapse.mean_field_run(((6, 6), (14, 14)))
    bounds = [step.elbo for step in steps]
    assert min(np.diff(bounds)) > -1e-12 and bounds[-1] == pytest.approx(np.log(0.55), abs=0.005)
    assert "almost certainly is not" in widgets.words(collapse.lose_a_mode(step=0))
    assert "collapsed" in widgets.words(collapse.lose_a_mode(step=8))
    for farms in (((5, 10), (15, 10)), ((9, 9), (11, 11))):
        assert "covers both" in widgets.words(collapse.lose_a_mode(step=8, farms=farms))


def test_the_dots_are_spread_as_q_is():
    collapse, chances = lesson("collapse"), [0.2, 0, 0.5, 0.3]
    for levels in (collapse.ACROSS, collapse.UP):
        cells = np.round(collapse.quantiles(chances, levels)).astype(int)
        assert np.bincount(cells) / len(cells) == pytest.approx(chances, abs=0.005)


def test_the_landscape_is_the_elbo_and_its_verdicts_hold():
    demos = lesson()
    for i, j in product(range(0, len(demos.MEANS), 6), repeat=2):
        means = zip("ab", (demos.MEANS[i], demos.MEANS[j]), strict=True)
        q = {x: {"-1": 1 - m, "+1": 1 + m} for x, m in means}
        assert demos.elbo_surface(1.4)[j][i] == pytest.approx(elbo(demos.magnets(1.4), q))
    for coupling in (0.5, 1, 1.1, 1.2, 2):
        text = widgets.words(demos.climb_the_elbo(coupling=coupling, start=((-1, -1),)))
        assert ("local optimum" in text) == (coupling > 1.1)
    assert "local optimum" in widgets.words(
        demos.climb_the_elbo(coupling=1.4, start=((0.6, -0.3),))
    )


@pytest.mark.parametrize("rho", [-0.6, 0, 0.85, 0.95])
def test_the_gaussian_gets_one_minus_rho_squared(rho):
    text = widgets.words(lesson().too_sure(rho=rho, step=30))
    assert f"gives it {1 - rho**2:.2f}" in text
    assert f"mean is {2.2 * np.hypot(rho**29, rho**30):.2f} from" in text


def test_the_rivals_fail_in_the_order_that_the_prose_says():
    rivals = lesson("rivals")
    weak, middle, strong = (rivals.errors(rivals.beliefs(j)) for j in (0.1, 0.5, 1.2))
    assert max(weak[:2]) < 0.01 < weak[2]
    assert middle[0] > 0.3 and middle[1] < 0.05
    assert min(strong) > 0.2
    assert min(rivals.beliefs(1.2)["Loopy"]) > 0.9


def test_the_worked_problem():
    exam = lesson("exam")
    a, b = 2 / 3, 4 / (4 + 2 ** (1 / 3))
    terms = [a * b * np.log(8), (1 - a) * (1 - b) * np.log(2), *stats.bernoulli([a, b]).entropy()]
    assert terms == pytest.approx(exam.TERMS)
    assert [exam.SWEEP[2].marginals[x]["0"] for x in "AB"] == pytest.approx([a, b])
    assert [exam.SWEEP[0].elbo, exam.SWEEP[2].elbo] == pytest.approx([np.log(8), sum(terms)])
    hard = MarkovNetwork([Factor(exam.TABLE.states, [8, 0, 0, 2])])
    for state, weight in (("0", 8), ("1", 2)):
        *_, last = mean_field_steps(hard, start=dict.fromkeys("AB", state))
        assert last.elbo == pytest.approx(np.log(weight))


def test_the_code_answer_is_a_sweep_of_mean_field():
    model = EnergyModel.ising(UndirectedGraph.parse("a-b-c"), 0.8, {"a": 0.3, "c": -0.6})
    *_, last = mean_field_steps(model, sweeps=1)
    means = lesson("exam").sweep([[0, 0.8, 0], [0.8, 0, 0.8], [0, 0.8, 0]], [0.3, 0, -0.6], [0] * 3)
    assert means == pytest.approx([2 * last.marginals[x]["+1"] - 1 for x in "abc"])


def test_the_variance_question():
    assert lesson("questions").mean_field_variance.make(0).value == pytest.approx(4 - 3 * 3 / 9)


def test_a_divergence_follows_from_the_prompt():
    for seed in range(60):
        question = lesson("questions").divergence_practice.make(seed)
        weights, q = np.reshape(widgets.numbers(question.prompt)[:6], (2, 3))
        bound = q @ np.log(weights) + stats.entropy(q)
        asks_bound = "ELBO" in widgets.words(question.prompt)
        assert question.value == pytest.approx(bound if asks_bound else stats.entropy(q, weights))


def test_the_two_spins_follow_from_the_prompt():
    spins = np.array([-1, 1])
    for seed in range(60):
        problem = lesson("exam").two_spins.make(seed)
        given = re.search(
            r"exp\D*(\d[.\d]*)\D+1\D+2\D+(0\.\d).*?(0\.\d)", widgets.words(problem.prompt)
        )
        j, h, up = map(float, given.groups())
        logs = j * np.outer(spins, spins) + h * spins[:, None]
        first = np.exp(logs @ [1 - up, up])
        first /= first.sum()
        second = np.exp(first @ logs)
        second /= second.sum()
        q = np.outer(first, second).ravel()
        bound = q @ logs.ravel() + stats.entropy(q)
        expected = [first @ spins, second @ spins, bound, stats.entropy(q, np.exp(logs).ravel())]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)
