"""The lesson on undirected models recovers what it says it does, in the browser too."""

import itertools
import re

import numpy as np
import pytest
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, logsumexp

from pgm_core import EnergyModel
from tests.support import widgets
from tests.support.figures import assert_matches_cpython


def test_the_built_page(reader):
    reader.open("learn/undirected-learning.md")
    for state in [{}, {"sweeps": 1, "seed": 2**31 - 1}]:
        reader.says("rbm_learns", step=30, **state)
        assert_matches_cpython(reader, "rbm_learns")
    figure = reader.figure("match_the_moments")
    figure.get_by_role("button", name="Set all to zero").click()
    figure.get_by_text("50.0%").first.wait_for()


lesson = widgets.loader("undirected_learning")


STATES = np.array(list(itertools.product((0, 1), repeat=4)))
AGREE = np.equal(STATES, np.roll(STATES, -1, axis=1))


def log_ring(weights):
    scores = AGREE @ np.broadcast_to(weights, 4)
    return scores - logsumexp(scores)


def test_counting_overshoots_and_the_ascent_ends_at_a_negative_weight():
    demos = lesson()
    counts = np.array(demos.VOTES.counts(*"ABCD").values)
    best = minimize(lambda w: -counts @ log_ring(w), np.zeros(4)).x
    assert best[3] < -0.3 and min(demos.AGREED.values()) > 0.5
    assert max(demos.slopes(demos.COUNTED)) < 0 < demos.slopes(list(enumerate([0] * 4)))[3]
    for start in [w for _, w in demos.COUNTED], [0] * 4, [4] * 4, [-2, 4, -2, 4]:
        weights = tuple(enumerate(start))
        for _ in range(60):
            weights = demos.uphill(weights, demos.slopes(weights))
        assert [w for _, w in weights] == pytest.approx(best, abs=0.05)
        assert "The moments match" in widgets.words(demos.match_the_moments(weights=weights))


def test_ipf_does_what_the_prose_says():
    demos = lesson()
    said = [widgets.words(demos.one_marginal_at_a_time(step=step)) for step in (3, 4, 40)]
    assert [len(re.findall("[A-D]{2} matches", text)) for text in said] == [3, 1, 4]
    assert "every marginal matches" in said[2]
    chain = widgets.words(demos.one_marginal_at_a_time(step=40, graph="chain"))
    assert "After 3 updates, every marginal matches" in chain
    given = [{"A": a, "B": "1", "C": "1"} for a in "01"]
    against, along = (demos.learnt_ring().probability({"D": "1"}, it) for it in given)
    assert against > along


@pytest.mark.parametrize(("count", "seed"), [(30, 0), (30, 1), (1000, 0)])
def test_the_peaks_are_scipys(count, seed):
    demos = lesson("pseudo")
    counts = np.array(demos.votes_from(demos.model(1)[0], count, seed).counts(*"ABCD").values)

    def pseudo(w):
        logs = log_ring(w).reshape(2, 2, 2, 2)
        return sum(logs - logsumexp(logs, i, keepdims=True) for i in range(4)).ravel()

    for function, curve in zip((log_ring, pseudo), demos.curves(count, seed), strict=True):
        best = minimize_scalar(lambda w, f=function: -counts @ f(w)).x
        assert float(demos.peak(curve).removeprefix("near ")) == pytest.approx(best, abs=0.065)
        assert count < 1000 or abs(best - 1) < 0.1


def test_the_worked_problem():
    exam = lesson("exam")
    assert exam.CHAIN.probability(dict.fromkeys("ABC", "1")) == pytest.approx(0.28)
    assert exam.slope("1", "1") == pytest.approx(0.35 - 0.31)
    assert exam.UPDATED.factors[0].values == pytest.approx([35 / 31, 15 / 19, 15 / 19, 35 / 31])
    assert exam.UPDATED.probability(exam.ON) == pytest.approx(0.28 * 35 / 31 + 0.07 * 15 / 19)
    assert exam.UPDATED.probability({"B": "1"}, {"A": "1", "C": "0"}) == pytest.approx(7 / 19)


def test_the_triangle_follows_from_what_it_shows():
    for seed in range(60):
        problem = lesson("exam").fit_a_triangle.make(seed)
        size, _, both = widgets.signed_numbers(problem.prompt)
        tables = np.array(widgets.signed_numbers(problem.figure)).reshape(3, 2, 2, 3)[..., 2]
        weights = np.einsum("ab,bc,ac->abc", *tables)
        a, _, c = map(int, widgets.signed_numbers(problem.parts[-1].question.prompt))
        p = weights[1, 1].sum() / weights.sum()
        expected = [weights.sum(), p, both / size - p, tables[0, 1, 1] * both / size / p]
        expected.append(weights[a, 1, c] / weights[a, :, c].sum())
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)
        assert tables[0, 1, 1] != 1 and abs(expected[-1] - 0.5) > 0.01


def test_the_hidden_unit_uses_its_own_bias():
    assert lesson("questions").hidden_unit_chance.make(0).value == pytest.approx(expit(2 + 0.5 - 1))


def test_the_practice_follows_from_what_it_shows():
    questions = lesson("questions")
    for seed in range(60):
        chain = questions.chain_counts_practice.make(seed)
        size, a, b, c = map(int, widgets.signed_numbers(chain.prompt))
        ab, bc = np.array(widgets.signed_numbers(chain.figure)).reshape(2, 2, 2, 3)[..., 2]
        assert chain.value == pytest.approx(ab[a, b] / size * bc[b, c] / bc[b].sum())
        contrast = questions.contrast_practice.make(seed)
        _, *weights, bias = widgets.signed_numbers(contrast.prompt)[:5]
        data, sample = np.reshape(widgets.signed_numbers(contrast.prompt)[5:11], (2, 3))
        terms = [v[0] * expit(v @ weights + bias) for v in (data, sample)]
        assert contrast.value == pytest.approx(terms[0] - terms[1])


def test_the_model_answer_rescales_the_clique():
    rng = np.random.default_rng(0)
    joint, target = rng.dirichlet(np.ones(8)).reshape(2, 2, 2), rng.dirichlet(np.ones(4))
    target = target.reshape(2, 2)
    found = lesson("exam").ipf_update(
        dict(np.ndenumerate(joint)), [0, 2], dict(np.ndenumerate(target))
    )
    assert list(found.values()) == pytest.approx((joint * (target / joint.sum(1))[:, None]).ravel())


@pytest.fixture
def rbm():
    return widgets.load("learn/undirected_learning/rbm.py")


@pytest.fixture
def numbers():
    rng = np.random.default_rng(0)
    return rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2)


VISIBLE = np.array(list(itertools.product((0.0, 1.0), repeat=3)))


def named(letter, bits):
    return {f"{letter}{n}": f"{bit:.0f}" for n, bit in enumerate(bits, 1)}


def exact(numbers):
    return EnergyModel.rbm(*(part.tolist() for part in numbers))


def test_the_array_formulas_agree_with_pgm_core(rbm, numbers):
    machine, model = rbm.Machine(*numbers), exact(numbers)
    for v, log_p in zip(VISIBLE, rbm.log_probabilities(machine, VISIBLE), strict=True):
        assert np.exp(log_p) == pytest.approx(model.probability(named("v", v)))
        given = model.marginals(named("v", v))
        assert machine.hidden_chances(v) == pytest.approx([given[h]["1"] for h in ("h1", "h2")])
        given = model.marginals(named("h", v[:2]))
        expected = [given[unit]["1"] for unit in named("v", v)]
        assert machine.visible_chances(v[:2]) == pytest.approx(expected)


def test_long_chains_make_the_update_the_true_gradient(rbm, numbers):
    machine, count = rbm.Machine(*numbers), 20_000
    data = np.tile(VISIBLE[5], (count, 1))
    samples = rbm.block_gibbs(machine, data, rbm.uniforms((15, count, 5), 0))
    updated = rbm.contrastive_update(machine, data, samples)
    for part, before in enumerate(numbers):
        for index in np.ndindex(before.shape):
            nudged = [own.copy() for own in numbers]
            nudged[part][index] += 1e-6
            high, low = (exact(n).probability(named("v", data[0])) for n in (nudged, numbers))
            step = (updated[part][index] - before[index]) / (rbm.RATE * count)
            # Four standard errors, and the rounding to 256ths.
            assert step == pytest.approx(np.log(high / low) / 1e-6, abs=0.018)


def test_the_machine_learns_in_exact_arithmetic(rbm):
    assert len(np.unique(rbm.PATTERNS, axis=0)) == len(rbm.PATTERNS) == 30
    (share, likelihood), (hasty_share, hasty_likelihood) = (
        rbm.pattern_scores(30, k, 0) for k in (3, 1)
    )
    assert min(share, hasty_share) > 0.75 and likelihood > hasty_likelihood + 1
    for part in rbm.trained(30, 3, 0):
        assert not (part * 2**13 % 1).any()
