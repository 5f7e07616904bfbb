"""The lesson on VAEs: its training script, its demos, its claims and its answer keys."""

import re
from itertools import chain

import numpy as np
import pytest
from scipy import optimize, special, stats

from site_plugins.kit import Stroke, painted
from tests.support import widgets
from tools import train_vae

NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(40)


lesson = widgets.loader("vae")


def expectation(f, mean, deviation):
    return WEIGHTS @ f(mean + deviation * NODES) / WEIGHTS.sum()


def divergence(mean, deviation):
    return expectation(
        lambda z: stats.norm.logpdf(z, mean, deviation) - stats.norm.logpdf(z), mean, deviation
    )


def stored(name):
    trained = lesson("network").TRAINED
    return [np.array(layer).T / trained["unit"] for layer in trained[name]]


@pytest.mark.parametrize("beta", [0, 1, 4])
def test_the_gradients_are_those_of_finite_differences(beta):
    rng = np.random.default_rng(beta)
    encoder, decoder = (
        [layer.astype(float) for layer in train_vae.random_network(sizes, rng)]
        for sizes in ((6, 3, 5, 4), (2, 4, 3, 6))
    )
    given = encoder, decoder, rng.integers(2, size=(5, 6)), rng.normal(size=(5, 2)), beta
    gradients = train_vae.elbo_pass(*given).gradients
    for layer, gradient in zip(encoder + decoder, gradients, strict=True):
        for place in np.ndindex(layer.shape):
            ends = []
            for nudge in (1e-6, -2e-6):
                layer[place] += nudge
                reconstruction, kl, _ = train_vae.elbo_pass(*given)
                ends.append(reconstruction - beta * kl)
            layer[place] += 1e-6
            assert gradient[place] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-6)


def test_a_short_training_is_repeatable_and_beats_having_no_code():
    rng = np.random.default_rng(0)
    data = train_vae.faces(rng.uniform(-1, 1, (400, 2)), rng)
    first, second = (train_vae.train(data, 1, steps=400) for _ in range(2))
    assert all(map(np.array_equal, chain(*first), chain(*second)))
    reconstruction, kl, _ = train_vae.elbo_pass(*first, data, rng.normal(size=(400, 2)), 1)
    assert reconstruction - kl > 5 - stats.bernoulli(data.mean(axis=0)).entropy().sum()


def test_the_lesson_runs_the_networks_that_were_trained():
    network, demos = lesson("network"), lesson()
    for face, listed in list(zip(network.FACES, demos.codes(1), strict=True))[::8]:
        q, x = network.encode(face), np.array([face])
        assert q.mean == pytest.approx(listed.mean, abs=0.006)
        at_mean = train_vae.elbo_pass(stored("encoder"), stored("decoder"), x, np.zeros((1, 2)), 1)
        assert network.log_likelihood(face, q.mean) == pytest.approx(at_mean.reconstruction)
        assert q.kl(network.PRIOR) == pytest.approx(at_mean.kl)
        chances = network.decode(q.mean)
        assert stats.bernoulli(chances).logpmf(face).sum() == pytest.approx(at_mean.reconstruction)


def test_the_elbo_is_a_little_below_the_likelihood():
    grid = np.linspace(-4, 4, 81)
    zs = np.array(np.meshgrid(grid, grid)).reshape(2, -1).T
    logits, x = train_vae.forward(stored("decoder"), zs)[-1], np.array(lesson("network").FACES)
    joint = x @ logits.T - np.logaddexp(0, logits).sum(axis=1) + stats.norm.logpdf(zs).sum(axis=1)
    likelihood = special.logsumexp(joint, axis=1).mean() + np.log(0.1**2)
    reconstruction, kl = lesson().terms(1)
    assert 0 < likelihood - (reconstruction - kl) < 1.5


def test_the_plane_runs_from_frown_through_straight_to_smile():
    demos = lesson()
    for z, mouth in (((0, 1.6), "frown"), ((0, 0), "straight"), ((0, -1.6), "smile")):
        assert mouth in demos.nearest_face(z)
    means = np.array([q.mean for q in demos.codes(1)])
    mood, turn = np.transpose(demos.CAUSES)
    assert np.corrcoef(means[:, 1], mood)[0, 1] < -0.9
    assert abs(np.corrcoef(means[:, 0], turn)[0, 1]) > 0.9
    assert stats.chi2(2).cdf(2.448**2) == pytest.approx(0.95, abs=1e-4)


def test_a_drawn_smile_is_understood_and_a_moustache_lowers_the_elbo():
    demos = lesson()
    for points, mouth in (
        (((7, 14), (10, 18), (13, 18), (16, 14)), "smile"),
        (((7, 18), (10, 14), (13, 14), (16, 18)), "frown"),
    ):
        picture = painted(demos.rows(demos.STARTS["blank"]), [Stroke(1, points)], 1)
        assert mouth in demos.nearest_face(demos.encode(list(chain(*picture))).mean)
    moustache = (Stroke(1, ((7, 12), (17, 12))),)
    plain, hairy = (
        widgets.signed_numbers(demos.round_trip(ink=ink))[-1] for ink in ((), moustache)
    )
    assert hairy < plain - 20


def test_each_weight_does_what_its_verdict_says():
    demos = lesson()
    runs = {beta: np.array(run["codes"]) for beta, run in demos.TRAINED["runs"].items()}
    assert list(map(int, runs)) == list(demos.VERDICTS) == list(train_vae.BETAS)
    assert np.exp(runs["0"][:, 2:]).max() < 0.01
    assert runs["1"][:, :2].std(axis=0) == pytest.approx([1, 1], abs=0.25)
    mood, turn = np.transpose(demos.CAUSES)
    assert abs(runs["12"][:, [1, 3]]).max() < 0.1
    kept = runs["12"][:, 0]
    assert abs(np.corrcoef(kept, mood)[0, 1]) < 0.2 and abs(np.corrcoef(kept, turn)[0, 1]) > 0.9
    assert abs(runs["40"]).max() < 0.05
    assert (np.diff([demos.terms(beta) for beta in demos.VERDICTS], axis=0) < 0).all()


def test_each_count_gets_its_best_gaussian_and_the_rule_can_come_close():
    demo = lesson("amortization")
    for x in demo.COUNTS:
        mean, variance = demo.best_gaussian(x)
        fit = expectation(
            lambda z, x=x: stats.poisson.logpmf(x, np.exp(z + 1)), mean, variance**0.5
        )
        assert demo.poisson_elbo(x, mean, variance) == pytest.approx(
            fit - divergence(mean, variance**0.5)
        )
        found = optimize.minimize(
            lambda it, x=x: -demo.poisson_elbo(x, it[0], np.exp(it[1])), [1, -1]
        )
        assert (found.x[0], np.exp(found.x[1])) == pytest.approx((mean, variance), abs=1e-3)
    assert "Bend it" in widgets.words(demo.be_the_encoder())
    assert "That is close" in widgets.words(
        demo.be_the_encoder(knots=((0, -0.9), (6, 0.7), (20, 2)))
    )


def test_both_estimators_are_unbiased_and_narrowing_q_parts_them():
    demo = lesson("reparameterization")
    assert stats.norm.ppf(np.arange(0.5, 25) / 25) == pytest.approx(demo.NOISE, abs=0.001)
    for mean in (-1, 0, 2, 3):
        paths, scores = demo.estimates(mean, 0.6)
        assert [np.mean(paths), np.mean(scores)] == pytest.approx(
            [2 - mean] * 2, rel=0.06, abs=1e-9
        )
    (paths, scores), (narrow_paths, narrow_scores) = (
        np.std(demo.estimates(-0.5, deviation), axis=1) for deviation in (0.6, 0.3)
    )
    assert narrow_paths < paths < scores < narrow_scores


def test_the_cell_learns_the_posterior(capsys):
    page = (widgets.DOCS / "learn/vae.md").read_text(encoding="utf-8")
    exec(re.search(r"\.run}\n(.*?)```", page, re.S)[1], {})
    mean, variance = re.search(r"mean (\S+), variance (\S+)", capsys.readouterr().out).groups()
    assert (float(mean), float(variance)) == pytest.approx((1.2, 0.2), abs=0.03)


def test_the_worked_problem():
    worked, kl = lesson("exam").WORKED, divergence(1, 0.5)
    exact = expectation(lambda z: stats.norm.logpdf(3, 2 * z), 1, 0.5) - kl
    expected = kl, stats.norm.logpdf(3, 1.6), exact, stats.norm.logpdf(3, 0, 5**0.5)
    assert worked[:4] == pytest.approx(expected)
    slope = optimize.approx_fprime([0.8], lambda z: stats.norm.logpdf(3, 2 * z[0]))
    assert [worked.slope] == pytest.approx(slope, abs=1e-5)
    assert (*worked.posterior.mean, worked.posterior.variance("z")) == pytest.approx((1.2, 0.2))


def test_the_code_answer():
    exam = lesson("exam")
    fit = stats.bernoulli(exam.decode([1, -1.1])).logpmf([1, 0, 1]).sum()
    found = exam.estimate_elbo([1, 0, 1], [0.5, -1], [0.5, 0.2], [1, -0.5])
    assert found == pytest.approx(fit - divergence(0.5, 0.5) - divergence(-1, 0.2))


def test_a_kl_term_follows_from_the_prompt():
    for seed in range(40):
        question = lesson("questions").kl_term_practice.make(seed)
        means, deviations = np.reshape(widgets.signed_numbers(question.prompt), (2, 2))
        assert question.value == pytest.approx(sum(map(divergence, means, deviations)))


def test_the_one_pixel_follows_from_the_prompt():
    for seed in range(40):
        problem = lesson("exam").one_pixel.make(seed)
        *_, weight, _, mean, deviation, noise = widgets.signed_numbers(problem.prompt)

        def bound(it, weight=weight, noise=noise):
            return special.log_expit(weight * (it[0] + it[1] * noise)) - divergence(*it)

        at = np.array([mean, deviation])
        expected = [divergence(*at), bound(at), *optimize.approx_fprime(at, bound)]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected, abs=1e-5)
        assert min(map(abs, expected)) > 0.15  # No key is a small difference of rounded terms.
