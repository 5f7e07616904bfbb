"""Markov chains and Metropolis–Hastings, against NumPy, networkx and closed forms."""

import math
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest

from pgm_core import (
    MarkovChain,
    ModelError,
    QueryError,
    TooLarge,
    UnknownName,
    effective_sample_size,
    examples,
    metropolis_hastings,
)


def random_chain(seed, density=0.4):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 7)
    t = rng.random((size, size)) * (rng.random((size, size)) < density)
    t[np.arange(size), rng.integers(size, size=size)] += 0.1
    t /= t.sum(1, keepdims=True)
    names = "abcdef"[:size]
    rows = (dict(zip(names, row, strict=True)) for row in t.tolist())
    return MarkovChain(dict(zip(names, rows, strict=True))), t


def test_against_linear_algebra_and_networkx():
    nx = pytest.importorskip("networkx")
    kinds = set()
    for seed in range(300):
        chain, t = random_chain(seed, 0.25)
        graph = nx.DiGraph(t)
        assert [*chain.after({"a": 1}, 5).values()] == pytest.approx(
            np.linalg.matrix_power(t, 5)[0]
        )
        assert chain.irreducible == nx.is_strongly_connected(graph)
        if chain.irreducible:
            assert (chain.period == 1) == nx.is_aperiodic(graph)
            assert chain.period == math.gcd(*map(len, nx.simple_cycles(graph)))
            kinds.add(chain.period)
        if nx.number_attracting_components(graph) > 1:
            kinds.add("many")
            with pytest.raises(QueryError, match="many stationary"):
                chain.stationary()
            continue
        pi = np.array([*chain.stationary().values()])
        assert (pi @ t, pi.sum()) == (pytest.approx(pi), pytest.approx(1))
        assert chain.is_stationary(chain.stationary())
        flows = pi[:, None] * t
        assert chain.in_detailed_balance(chain.stationary()) == np.allclose(flows, flows.T)
    assert kinds >= {1, 2, "many"}


def test_a_tiny_stationary_probability_keeps_its_figures():
    chain = MarkovChain({"a": {"a": 1, "b": 1e-30}, "b": {"a": 0.5, "b": 0.5}})
    assert chain.stationary()["b"] == pytest.approx(2e-30, abs=0)


def moves(states, names):
    counts = Counter(pairwise(states))
    table = np.array([[counts[x, y] for y in names] for x in names])
    return table / table.sum(1, keepdims=True)


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_runs_follow_the_matrix_and_the_corrected_one_balances(seed):
    proposal, q = random_chain(seed, 1)
    names, p = proposal.states, np.arange(len(q)) + 2.0
    assert moves(islice(proposal.walk("a"), 12_000), names) == pytest.approx(q, abs=0.05)
    t = q * np.minimum(1, p * q.T / (p[:, None] * q))
    t += np.diag(1 - t.sum(1))
    target = dict(zip(names, p, strict=True))
    chain = proposal.metropolized(target)
    assert np.array([[*row.values()] for row in chain.transitions.values()]) == pytest.approx(t)
    assert chain.in_detailed_balance(target)
    cuts = dict(zip(names, q.cumsum(1), strict=True))
    run = metropolis_hastings(
        lambda x: math.log(target[x]),
        "a",
        lambda x, draws: names[cuts[x].searchsorted(draws.uniform())],
        12_000,
        log_proposal=lambda x, y: math.log(proposal.transitions[x][y]),
    )
    assert moves(run, names) == pytest.approx(t, abs=0.05)


def test_a_lopsided_proposal_on_a_gamma_density():
    xs = metropolis_hastings(
        lambda x: 2 * math.log(x) - x,
        1.0,
        lambda x, draws: x * math.exp(3 * (draws.uniform() - 0.5)),
        20_000,
        log_proposal=lambda x, y: -math.log(y),
    )
    assert (np.mean(xs), np.var(xs)) == pytest.approx((3, 3), rel=0.06)


def test_a_model_is_a_density():
    def flip(x, draws):
        name = draws.choice(["Cloudy", "Sprinkler", "Rain"])
        return x | {name: "no" if x[name] == "yes" else "yes"}

    garden = examples.sprinkler()
    xs = metropolis_hastings(garden.log_weight, dict.fromkeys(garden.variables, "yes"), flip, 8000)
    assert np.mean([x["Rain"] == "yes" for x in xs]) == pytest.approx(0.7079, abs=0.06)


@pytest.mark.parametrize("stay", [0.5, 0.8, 0.95])
def test_the_effective_size_of_a_sticky_coin(stay):
    coin = MarkovChain({"0": {"0": stay, "1": 1 - stay}, "1": {"0": 1 - stay, "1": stay}})
    values, rho = map(int, islice(coin.walk("0"), 20_000)), 2 * stay - 1
    assert effective_sample_size(values) == pytest.approx(20_000 * (1 - rho) / (1 + rho), rel=0.2)
    assert effective_sample_size([3, 3, 3]) == 1


@pytest.mark.parametrize("count", [2048, 2501])
def test_the_effective_size_of_a_run_that_needs_hundreds_of_lags(count):
    values = np.linspace(0, 9, count) + np.random.default_rng(count).normal(size=count)
    centred = values - values.mean()
    rho = np.correlate(centred, centred, "full")[count - 1 :] / (centred @ centred)
    pairs = rho[:2000].reshape(-1, 2).sum(axis=1)
    stop = np.argmax(pairs <= 0)
    assert stop > 300
    assert effective_sample_size(values) == pytest.approx(count / (2 * pairs[:stop].sum() - 1))


STAY = MarkovChain({"a": {"a": 1}, "b": {"b": 1}})


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: MarkovChain([[1]]), ModelError, "its row"),
        (lambda: MarkovChain({"a": [1]}), ModelError, "must map"),
        (lambda: MarkovChain({"a": {"b": 1}}), ModelError, "no row"),
        (lambda: MarkovChain({"a": {"a": 0.9}}), ModelError, "add up to 1"),
        (lambda: MarkovChain({"a": {"a": math.nan}}), ModelError, "add up to 1"),
        (lambda: STAY.after("a"), QueryError, "a weight"),
        (lambda: STAY.after({"c": 1}), UnknownName, "c"),
        (lambda: STAY.after({"a": 0}), QueryError, "above 0"),
        (lambda: STAY.period, QueryError, "not irreducible"),
        (lambda: next(STAY.walk("c")), UnknownName, "c"),
        (lambda: metropolis_hastings(lambda x: -math.inf, 0, max, 1), QueryError, "Start at"),
        (lambda: metropolis_hastings(float, 0, lambda *_: "nan", 1), QueryError, "log ratio"),
        (lambda: metropolis_hastings(float, 0, max, 10**9), TooLarge, "sampled values"),
        (lambda: effective_sample_size([]), QueryError, "at least one"),
    ],
)
def test_mistakes_are_explained(call, error, words):
    with pytest.raises(error, match=words):
        call()
