"""Published models, against the answers that pgmpy and NumPy compute for them."""

from functools import cache
from itertools import product

import pytest

import pgm_core
from pgm_core import DAG, EnergyModel, UndirectedGraph, examples

np = pytest.importorskip("numpy")
pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning:pgmpy")


@pytest.fixture(scope="module")
def peer(bnlearn_text):
    """Gives pgmpy's own reading of a network."""
    from pgmpy.readwrite import BIFReader

    return cache(lambda name: BIFReader(string=bnlearn_text(name)).get_model())


def assert_answers_alike(ours, theirs, evidence, names=None):
    """`names` maps their variables to ours, where the two differ."""
    from pgmpy.inference import VariableElimination

    names = names or {name: name for name in theirs.nodes}
    found = ours.marginals({names[name]: state for name, state in evidence.items()})
    engine = VariableElimination(theirs)
    for name in sorted(set(names) - set(evidence))[:: 1 + len(names) // 40]:
        answer = engine.query([name], evidence, show_progress=False)
        expected = dict(zip(answer.state_names[name], answer.values, strict=True))
        assert found[names[name]] == pytest.approx(expected, abs=1e-6), name


def three_leaves(network):
    case = pgm_core.ancestral_sampling(network, 1, seed=1)[0]
    leaves = [name for name in network.variables if not network.graph.children(name)]
    return {name: case[name] for name in leaves[:3]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["asia", "cancer", "survey", "sachs", "child", "alarm", "insurance", "hepar2", "andes"]
)
@pytest.mark.usefixtures("kind_of_table")
def test_posteriors(bnlearn, peer, name):
    assert set(bnlearn(name).graph.edges) == set(peer(name).edges)
    assert_answers_alike(bnlearn(name), peer(name), three_leaves(bnlearn(name)))


@pytest.mark.parametrize("writer", ["BIF", "XMLBIF", "NET", "XDSL"])
def test_files_that_pgmpy_writes(bnlearn, peer, writer, tmp_path):
    from pgmpy import readwrite

    getattr(readwrite, f"{writer}Writer")(peer("alarm")).write(str(tmp_path / "alarm"))
    network = pgm_core.read(tmp_path / "alarm")
    assert_answers_alike(network, peer("alarm"), three_leaves(bnlearn("alarm")))


def test_the_built_in_chest_clinic_is_the_published_one(peer):
    theirs = ["asia", "smoke", "tub", "lung", "bronc", "either", "xray", "dysp"]
    names = dict(zip(theirs, examples.asia().variables, strict=True))
    assert_answers_alike(examples.asia(), peer("asia"), {"xray": "no", "dysp": "yes"}, names)


def test_the_examples_of_dagitty(pgmpy_examples):
    paths = sorted(pgmpy_examples.glob("*.txt"))
    assert len(paths) == 12
    for path in paths:
        text, graph = path.read_text("utf-8"), pgm_core.read(path)
        assert isinstance(graph, DAG)
        assert len(graph.edges) == text.count("->") + text.count("<-"), path
        assert len(graph.positions) == len(graph.nodes), path


def test_a_uai_grid_with_evidence_against_a_transfer_matrix():
    side, random = 10, np.random.default_rng(0)
    grid = UndirectedGraph.grid(side, side)
    across, down = random.uniform(-9, 9, (2, side, side))
    couplings = {
        (a, b): (across if int(b) - int(a) == 1 else down).flat[int(a) - 1] for a, b in grid.edges
    }
    model = pgm_core.loads(pgm_core.dumps(EnergyModel.ising(grid, couplings), "uai"))
    evidence = pgm_core.loads_evidence("1  0 1")

    rows = np.array(list(product((-1, 1), repeat=side)))
    logs = np.where(rows[:, 0] == 1, 0, -np.inf)
    for y in range(side):
        if y:
            logs = np.logaddexp.reduce(logs[:, None] + (rows * down[y - 1]) @ rows.T, axis=0)
        logs = logs + (rows[:, :-1] * rows[:, 1:]) @ across[y, :-1]
    log_z = np.logaddexp.reduce(logs)
    assert model.log_partition(evidence) == pytest.approx(log_z, rel=1e-12)
    marginals = model.marginals(evidence)
    last_row = [marginals[str(side * (side - 1) + x)]["1"] for x in range(side)]
    assert last_row == pytest.approx(np.exp(logs - log_z) @ (rows == 1))


def test_a_thousand_variables_are_answered_alike_by_two_engines(bnlearn):
    munin = bnlearn("munin2")
    evidence = three_leaves(munin)
    name = munin.graph.parents(next(iter(evidence)))[0]
    belief = munin.marginals(evidence)[name]
    assert tuple(belief.values()) == pytest.approx(munin.joint(name, evidence).values)


@pytest.mark.parametrize("name", ["barley", "diabetes", "munin4", "link"])
def test_the_largest_networks_obey_bayes_rule(bnlearn, name):
    """A posterior comes from the way back, and a probability from two other plans' way forward."""
    network = bnlearn(name)
    evidence = three_leaves(network)
    marginals = network.marginals(evidence)
    for variable in network.variables[:: len(network.variables) // 3]:
        state, chance = max(marginals[variable].items(), key=lambda item: item[1])
        assert network.probability({variable: state}, evidence) == pytest.approx(chance)


def test_a_large_network_answers_questions_that_few_variables_bear_on(bnlearn):
    link = bnlearn("link")
    root = next(name for name in link.variables if not link.graph.parents(name))
    assert link.joint(root).values == pytest.approx(link.tables[root].values)


@pytest.mark.parametrize(("name", "cells"), [("alarm", 144), ("insurance", 28_800)])
def test_triangulations_are_small(bnlearn, name, cells):
    assert pgm_core.elimination_plan(bnlearn(name)).largest <= cells


def test_soft_evidence_is_pgmpys_virtual_evidence(bnlearn, peer):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination

    likelihood = {"LOW": 0.7, "NORMAL": 0.1, "HIGH": 0.4}
    numbers = [[number] for number in likelihood.values()]
    virtual = TabularCPD("BP", 3, numbers, state_names={"BP": list(likelihood)})
    found = bnlearn("alarm").marginals({"BP": likelihood, "CVP": "HIGH"})
    for name in ("HYPOVOLEMIA", "TPR", "HRBP"):
        engine = VariableElimination(peer("alarm").copy())
        answer = engine.query([name], {"CVP": "HIGH"}, [virtual], show_progress=False)
        assert list(found[name].values()) == pytest.approx(answer.values, abs=1e-6)
