"""Sampling at sizes where it runs on NumPy, or must choose its method with care."""

import pytest

import pgm_core
from pgm_core import DAG, EnergyModel, Factor, MarkovNetwork, UndirectedGraph, Watch

pytest.importorskip("numpy")


def many_states():
    states = {"a": list(map(str, range(300))), "b": ["0", "1"], "alone": ["0", "1", "2"]}
    return MarkovNetwork([Factor({n: states[n] for n in "ab"}, range(1, 601))], states)


MODELS = {
    "a grid": lambda: EnergyModel.ising(UndirectedGraph.grid(5, 4), 0.4, 0.1),
    "blocks": pgm_core.examples.asia,
    "mixed sizes": lambda: pgm_core.random_network(DAG.random(12, 20, 1), {"3": list("xyz")}),
    "huge energies": lambda: EnergyModel.ising(UndirectedGraph.chain(4), 0.3, {"2": 2000}),
    "many states": many_states,
}


@pytest.mark.parametrize("sweeps", [0, 30])
@pytest.mark.parametrize("name", MODELS)
def test_gibbs_makes_the_same_chains_on_lists_and_arrays(name, sweeps, monkeypatch):
    model = MODELS[name]()
    last = model.variables[-1]
    for evidence in ({}, {last: model.states[last][1]}):
        monkeypatch.setattr("pgm_core.machine._SMALL", 10**100)
        expected = pgm_core.gibbs_sampling(model, sweeps, evidence, seed=3, chains=3)
        monkeypatch.setattr("pgm_core.machine._SMALL", -1)
        monkeypatch.setattr("pgm_core.sampling.gibbs._PARALLEL_UPDATES", 0)
        assert pgm_core.gibbs_sampling(model, sweeps, evidence, seed=3, chains=3) == expected


def test_approximate_does_not_dwell_on_a_guide_that_cannot_work():
    grid = EnergyModel.ising(UndirectedGraph.grid(50, 50), coupling=0.25, field=0.1)
    started = []
    with Watch(lambda progress: progress.done or started.append(progress.task)):
        estimate = pgm_core.approximate(grid, effort=0.6)
    assert estimate.method == "Gibbs sampling"
    assert started.count("importance sampling") == 1
    # So far above the critical temperature, loopy propagation is close.
    ours, theirs = (
        sum(own["+1"] for own in run.marginals.values()) / 2500
        for run in (estimate, pgm_core.loopy_propagation(grid))
    )
    assert ours == pytest.approx(theirs, abs=0.015)
