"""The quick paths of learning, on lists and on NumPy, against enumeration and other libraries."""

from math import inf, log

import pytest

from pgm_core import (
    DAG,
    BayesianNetwork,
    Dataset,
    Draws,
    Factor,
    ImpossibleEvidence,
    Stopped,
    Watch,
    ancestral_sampling,
    chow_liu,
    em,
    em_steps,
    hill_climb,
    hill_climb_steps,
    log_likelihood,
    multiply,
    random_network,
    score,
)
from pgm_core.examples import asia

BIT = ("0", "1")


def use_numpy(monkeypatch, wanted):
    if wanted:
        pytest.importorskip("numpy")
        monkeypatch.setattr("pgm_core.learning.expected_counts._BATCHED_CELLS", inf)
    for module, small in [("expected_counts", "_SMALL_STEP"), ("scores", "_SMALL_SEARCH")]:
        monkeypatch.setattr(f"pgm_core.learning.{module}.{small}", 0)
        monkeypatch.setattr(f"pgm_core.learning.{module}.use_numpy", lambda _: wanted)


@pytest.fixture(params=["lists", "numpy"])
def numbers(request, monkeypatch):
    use_numpy(monkeypatch, request.param == "numpy")


@pytest.fixture(params=["listing", "junction tree", "numpy", "small batches"])
def e_step(request, monkeypatch):
    use_numpy(monkeypatch, request.param in ("numpy", "small batches"))
    if request.param == "junction tree":
        monkeypatch.setattr("pgm_core.learning.expected_counts._FEW_COMPLETIONS", 1)
    if request.param == "small batches":
        monkeypatch.setattr("pgm_core.learning.batched_counts._BATCH_CELLS", 150)


def uneven_network(nodes, edges, seed, sizes=(1, 2, 2, 3, 4)):
    """Variables of several sizes, and tables with zeros."""
    graph, draws = DAG.random(nodes, edges, seed, connected=False), Draws(seed)
    states = {name: list(map(str, range(draws.choice(sizes)))) for name in graph.nodes}
    tables = random_network(graph, states, seed).factors
    sharp = [Factor(t.states, [p**3 * (draws.uniform() > 0.15) for p in t]) for t in tables]
    return BayesianNetwork(table.conditional(table.variables[-1]) for table in sharp)


@pytest.mark.parametrize("seed", range(8))
def test_expected_counts_match_enumeration(e_step, seed):
    network = uneven_network(7, 3 + seed, seed)
    whole = ancestral_sampling(network, 30, seed=seed).without("3")
    gappy = whole.with_gaps(0.4, seed)
    # Some columns are complete, and the states are not in the network's order.
    columns = {n: (gappy if int(n) % 3 else whole).column(n) for n in reversed(whole.variables)}
    data = Dataset(columns, {name: network.states[name][::-1] for name in columns})
    joint = multiply(network.factors)
    weights, likelihood = [0.0] * len(joint), 0
    for row in data:
        total = joint.condition(row).total
        likelihood += log(total)
        for cell in joint.matching(row):
            weights[cell] += joint.values[cell] / total
    step = next(em_steps(network, data))
    assert step.log_likelihood == pytest.approx(likelihood, abs=1e-9)
    for name, counts in step.counts.items():
        others = set(joint.variables) - set(counts.variables)
        expected = Factor(joint.states, weights).sum_out(*others).reorder(*counts.variables)
        assert counts.variables == network.tables[name].variables
        assert counts.values == pytest.approx(expected.values, abs=1e-9)


def test_no_row_underflows(e_step):
    rare = [[0.01, 0.99, 0.02, 0.98]] * 201 + [[0.02, 0.98, 0.01, 0.99]] * 200
    children = [Factor({"H": BIT, f"c{n}": BIT}, table) for n, table in enumerate(rare)]
    network = BayesianNetwork([Factor({"H": BIT}, [0.5, 0.5]), *children])
    step = next(em_steps(network, Dataset([{f"c{n}": "0" for n in range(401)}])))
    assert step.log_likelihood / log(10) == pytest.approx(-741.6179096)
    assert step.counts["H"].values == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("hidden", [["Either"], ["Either", "XRay"], []])
def test_the_impossible_row_is_named(e_step, hidden):
    tables = {
        **asia().tables,
        "Dyspnoea": Factor({"Either": ["yes", "no"], "Dyspnoea": ["yes", "no"]}, [1, 0, 0, 1]),
    }
    network = BayesianNetwork(tables.values())
    rows = list(ancestral_sampling(network, 20))
    rows[13] |= {"Cancer": "yes", "Dyspnoea": "no"}
    data = Dataset(rows).without(*hidden)
    assert log_likelihood(network, data) == -inf
    with pytest.raises(ImpossibleEvidence) as refusal:
        em(network, data)
    assert str(data[13]) in str(refusal.value)


def test_a_variable_with_hundreds_of_states(e_step):
    network = random_network(DAG.parse("a>b>c"), {"b": list(map(str, range(300)))})
    data = ancestral_sampling(network, 12).with_gaps(0.3)
    expected = sum(network.log_partition(row) for row in data)
    assert log_likelihood(network, data) == pytest.approx(expected)
    assert log_likelihood(network, data[:0]) == 0


def test_the_likelihood_on_a_published_network(numbers, bnlearn):
    alarm = bnlearn("alarm")
    data = ancestral_sampling(alarm, 60).with_gaps(0.4)
    assert log_likelihood(alarm, data) == pytest.approx(sum(map(alarm.log_partition, data)))


@pytest.mark.parametrize("sizes", [(1, 2, 3), (2, 9), (2, 2, 300)])
def test_every_move_has_its_true_gain(numbers, sizes):
    data = ancestral_sampling(uneven_network(5, 4, 3, sizes), 130)
    for step in hill_climb_steps(data, DAG.random(5, 5, seed=1)):
        assert step.score == score(step.graph, data)
        for move in step.options:
            gain = score(move.apply(step.graph), data).bic - step.score.bic
            assert move.gain == pytest.approx(gain, rel=1e-12, abs=1e-6)


@pytest.mark.parametrize("rows", [1, 64, 255, 256])
@pytest.mark.parametrize("limit", ["_BATCH_CELLS", "_CACHED_CELLS"])
def test_gains_are_true_in_small_batches(monkeypatch, limit, rows):
    use_numpy(monkeypatch, True)
    monkeypatch.setattr(f"pgm_core.learning.batched_entropies.{limit}", 60)
    data = ancestral_sampling(uneven_network(5, 4, 3, (1, 2, 3)), rows)
    for step in hill_climb_steps(data):
        for move in step.options:
            gain = score(move.apply(step.graph), data).bic - step.score.bic
            assert move.gain == pytest.approx(gain, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_lists_and_numpy_find_the_same_graphs(monkeypatch, seed):
    data, found = ancestral_sampling(uneven_network(12, 18, seed), 500), []
    for wanted in (False, True):
        use_numpy(monkeypatch, wanted)
        found.append((hill_climb(data).edges, chow_liu(data).edges))
    assert found[0] == found[1]


def test_tabu_search_ends_on_a_local_optimum_and_often_a_higher_one():
    rises = []
    for seed in range(6):
        data = ancestral_sampling(uneven_network(8, 12, seed, (2, 3)), 800)
        *_, greedy = hill_climb_steps(data)
        assert hill_climb(data, patience=0).edges == greedy.graph.edges
        (only,) = hill_climb_steps(data, hill_climb(data))
        rises.append(only.score.bic - greedy.score.bic)
    assert min(rises) >= 0
    assert max(rises) > 1


@pytest.mark.filterwarnings("ignore")
def test_bic_matches_pgmpy(bnlearn):
    scores = pytest.importorskip("pgmpy.structure_score")
    data = ancestral_sampling(bnlearn("sachs"), 500)
    graph, peer = hill_climb(data), scores.BIC(data.to_pandas())
    expected = sum(peer.local_score(node, graph.parents(node)) for node in graph.nodes)
    assert score(graph, data).bic == pytest.approx(expected)


@pytest.mark.parametrize(
    ("task", "run"),
    [
        ("EM", lambda data: em(asia(), data.with_gaps(0.2))),
        ("filling gaps", lambda data: log_likelihood(asia(), data.with_gaps(0.2))),
        ("hill climbing", hill_climb),
        ("tabu search", hill_climb),
        ("scoring pairs", chow_liu),
    ],
)
def test_long_runs_can_be_stopped(numbers, task, run):
    data = ancestral_sampling(asia(), 100)
    with Watch(stop=lambda progress: progress.task == task), pytest.raises(Stopped):
        run(data)
