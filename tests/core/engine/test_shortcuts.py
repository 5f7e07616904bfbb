"""Each of the engine's shortcuts, forced on middling models, against the textbook junction tree."""

import math
import random
from contextlib import suppress

import pytest

import pgm_core
from pgm_core import DAG, BayesianNetwork, Factor, ImpossibleEvidence

EAGER = {
    "orders._CELLS_A_TRY": 1,
    "exact._CELLS_A_FACTOR": 1,
    "problems._CELLS_TO_NARROW": 0,
    "passes._LARGEST_FLOAT_LOG": 40,
    "passes._DERIVATIVE_CELLS": 8,
}


def draw_case(seed):
    rng = random.Random(seed)
    graph = DAG.random(16, rng.randint(15, 30), seed)
    states = {name: list("wxyz"[: rng.choice([1, 2, 2, 2, 3, 4])]) for name in graph.nodes}
    zeros, tables = rng.choice([0, 0.2, 0.5]), []
    for family in graph.scopes():
        scope = {name: states[name] for name in family}
        cells = range(math.prod(map(len, scope.values())))
        table = Factor(scope, [(rng.random() > zeros) * rng.random() ** 3 for _ in cells])
        tables.append(table.conditional(family[-1]))
    network = BayesianNetwork(tables)
    sample = pgm_core.ancestral_sampling(network, 1, seed=seed)[0]
    *seen, soft = rng.sample(graph.nodes, rng.randint(1, 4))
    evidence = {name: sample[name] for name in seen}
    evidence[soft] = {state: rng.choice([0, 0.3, 1, 5]) for state in states[soft]}
    asked = rng.sample([name for name in graph.nodes if name not in seen], 3)
    return network.to_markov_network() if seed % 3 == 0 else network, evidence, asked


@pytest.mark.usefixtures("kind_of_table")
@pytest.mark.parametrize("seed", range(30))
def test_shortcuts_change_no_answer(seed, monkeypatch):
    for number, (name, value) in enumerate(EAGER.items()):
        if (seed + 1) >> number & 1:
            monkeypatch.setattr(f"pgm_core.engine.{name}", value)
    model, evidence, asked = draw_case(seed)
    tree = pgm_core.JunctionTree(model)
    try:
        run = tree.calibrate(evidence)
    except ImpossibleEvidence:
        with pytest.raises(ImpossibleEvidence):
            model.marginals(evidence)
        return
    # Other states of the same variables come first, in case their plan is wrongly kept.
    other = {n: model.states[n][0] for n, given in evidence.items() if isinstance(given, str)}
    with suppress(ImpossibleEvidence):
        model.marginals(evidence | other)
    beliefs = {name: pytest.approx(own, abs=1e-12) for name, own in run.marginals().items()}
    assert model.marginals(evidence) == beliefs
    assert model.log_partition(evidence) == pytest.approx(run.log_partition, abs=1e-9)
    for name in asked:
        assert (
            dict(zip(model.states[name], model.joint(name, evidence), strict=True)) == beliefs[name]
        )
    joint = pgm_core.variable_elimination(model, asked, evidence).normalize()
    assert model.joint(asked, evidence).values == pytest.approx(joint.values, abs=1e-12)
    assert joint[model.marginal_map(asked, evidence)] == pytest.approx(max(joint))
    best = model.most_probable(evidence)
    soft = [math.log(given[best[n]]) for n, given in evidence.items() if isinstance(given, dict)]
    heaviest = tree.calibrate(evidence, maximize=True).log_partition
    assert model.log_weight(best) + sum(soft) == pytest.approx(heaviest, abs=1e-9)
