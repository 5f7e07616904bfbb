"""Every engine, on seeded random models, against a sum in 40-digit decimals and NumPy's einsum."""

import itertools
import math
import random
from decimal import Context, Decimal, localcontext

import pytest

import pgm_core
from pgm_core import BayesianNetwork, Factor, ImpossibleEvidence, MarkovNetwork
from pgm_core.graphs.elimination import removals

NUMBERS = {
    "plain": lambda rng: rng.uniform(0.1, 3),
    "zeros": lambda rng: rng.choice([0, 1, 1, 1, 2, 3]),
    "tiny": lambda rng: rng.uniform(1, 9) * 1e-60,
    "huge": lambda rng: rng.uniform(1, 9) * 1e60,
    "wide": lambda rng: 10 ** rng.uniform(-70, 70),
    "extreme": lambda rng: rng.uniform(1, 2) * rng.choice([0, 1e-300, 1e-300, 1, 1e300, 1e300]),
}
SCALES = [*NUMBERS, "mixed", "energies"]
cases = pytest.mark.parametrize(("scale", "seed"), list(itertools.product(SCALES, range(20))))


@pytest.fixture(autouse=True)
def wide_decimals():
    with localcontext(Context(prec=40)):
        yield


def close(expected):
    """Relative, so a posterior of 1e-250 may not be rounded to zero."""
    return pytest.approx(expected, rel=1e-8, abs=1e-300)


def draw_factor(rng, states, scope, scale):
    own = {name: states[name] for name in scope}
    rows = range(math.prod(map(len, own.values())))
    if scale == "mixed":
        scale = rng.choice([*NUMBERS, "energies"])
    if scale == "energies":
        return Factor.from_energies(
            own, [rng.choice([-1000, 0, 1000]) + rng.random() for _ in rows]
        )
    return Factor(own, [NUMBERS[scale](rng) for _ in rows])


def draw_model(shape, scale, seed):
    """A model, some evidence, and the generator to draw more with."""
    rng = random.Random(f"{shape} {scale} {seed}")
    names = rng.sample("abcdef", rng.randint(1, 6))
    states = {name: [str(n) for n in range(rng.choice([1, 2, 2, 3, 3]))] for name in sorted(names)}
    if shape == "loops":
        scopes = [
            rng.sample(names, rng.randint(0, min(3, len(names)))) for _ in range(rng.randint(0, 8))
        ]
    elif shape == "directed":
        scopes = [
            [*rng.sample(names[:n], min(n, rng.randint(0, 3))), v] for n, v in enumerate(names)
        ]
    elif shape == "chain":
        scopes = [*itertools.pairwise(names), names[:1], names[-2:][::-1], []]
    else:
        scopes, placed = [names[:1], names[-1:], []], 1
        while placed < len(names):
            new = names[placed : placed + rng.randint(1, 2)]
            scopes.append([*new, *rng.sample(names[:placed], rng.random() < 0.9)])
            placed += len(new)
    rng.shuffle(scopes)
    factors = [draw_factor(rng, states, scope, scale) for scope in scopes]
    if shape == "directed":
        model = BayesianNetwork(factor.conditional(factor.variables[-1]) for factor in factors)
    else:
        model = MarkovNetwork(factors, states)
    seen = rng.sample(names, rng.randint(0, min(2, len(names))))
    evidence = {name: rng.choice(states[name]) for name in seen}
    for name in names if seed % 2 else ():
        if name not in evidence and rng.random() < 0.6:
            numbers = NUMBERS.get(scale, NUMBERS["plain"])
            likelihood = {state: numbers(rng) for state in reversed(states[name])}
            evidence[name] = rng.choice([likelihood, likelihood, None, math.nan])
    return model, evidence, rng


class Truth:
    """The definition, with none of the library's arithmetic."""

    def __init__(self, model, evidence):
        self.model = model
        tables = [
            {row: Decimal(log).exp() for (row, _), log in zip(f.rows(), f.logs, strict=True)}
            for f in model.factors
        ]
        self.weights = []
        soft = {name: given for name, given in evidence.items() if isinstance(given, dict)}
        hard = {name: given for name, given in evidence.items() if isinstance(given, str)}
        for row in itertools.product(*model.states.values()):
            state = dict(zip(model.variables, row, strict=True))
            if hard.items() <= state.items():
                keys = [tuple(state[name] for name in f.variables) for f in model.factors]
                weight = math.prod(map(dict.get, tables, keys), start=Decimal(1))
                weight *= math.prod(Decimal(soft[name][state[name]]) for name in soft)
                self.weights.append((state, weight))
        self.total = self.mass({})
        self.log_partition = pytest.approx(float(self.total.ln()), abs=1e-8)

    def mass(self, event):
        return sum(weight for state, weight in self.weights if event.items() <= state.items())

    def probability(self, event):
        return float(self.mass(event) / self.total)

    def check_marginals(self, marginals):
        assert tuple(marginals) == self.model.variables
        for name, states in self.model.states.items():
            assert marginals[name] == close({s: self.probability({name: s}) for s in states})

    def check_joint(self, factor):
        events = map(factor.assignment, range(len(factor)))
        assert list(factor.values) == close(list(map(self.probability, events)))

    def check_best(self, chosen, names):
        assert tuple(chosen) == tuple(names)
        masses = {}
        for state, weight in self.weights:
            key = tuple(state[name] for name in names)
            masses[key] = masses.get(key, 0) + weight
        assert float(self.mass(chosen) / max(masses.values())) == close(1)


def all_impossible(*queries):
    for query, *arguments in queries:
        with pytest.raises(ImpossibleEvidence):
            query(*arguments)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("scale", ["plain", "zeros", "wide"])
@pytest.mark.parametrize("shape", ["loops", "directed"])
@pytest.mark.parametrize("tiny", [0, 10**9])
def test_matrix_products_change_no_answer(shape, scale, seed, tiny, monkeypatch):
    pytest.importorskip("numpy")
    monkeypatch.setattr("pgm_core.machine._SMALL", -1)
    monkeypatch.setattr("pgm_core.engine.on_arrays._FEW_CELLS", 0)
    monkeypatch.setattr("pgm_core.engine.on_arrays._TINY_MATRICES", tiny)
    monkeypatch.setattr("pgm_core.engine.passes._DERIVATIVE_CELLS", 0)
    test_exact_engines(shape, scale, seed)


@cases
@pytest.mark.parametrize("options", [{}, {"damping": 0.4}, {"maximize": True}], ids=str)
def test_loopy_sweeps_are_the_same_on_lists_and_arrays(scale, seed, options, monkeypatch):
    pytest.importorskip("numpy")
    model, evidence, _ = draw_model("loops", scale, seed)

    def sweeps(small):
        monkeypatch.setattr("pgm_core.machine._SMALL", small)
        try:
            return list(pgm_core.loopy_steps(model, evidence, sweeps=6, tolerance=-1, **options))
        except ImpossibleEvidence:
            return []

    for ours, theirs in zip(sweeps(-1), sweeps(10**100), strict=True):
        assert ours.change == pytest.approx(theirs.change, abs=1e-8)
        assert ours.marginals == {name: close(own) for name, own in theirs.marginals.items()}


@cases
@pytest.mark.parametrize("shape", ["loops", "directed"])
@pytest.mark.usefixtures("kind_of_table")
def test_exact_engines(shape, scale, seed):
    model, evidence, rng = draw_model(shape, scale, seed)
    truth = Truth(model, evidence)
    free = [name for name in model.variables if not isinstance(evidence.get(name), str)]
    asked = rng.sample(free, rng.randint(0, len(free)))
    order = [name for name in rng.sample(free, len(free)) if name not in asked]
    tree = pgm_core.JunctionTree(model, order)
    if not truth.total:
        all_impossible(
            (model.marginals, evidence),
            (model.factor_marginals, evidence),
            (model.log_partition, evidence),
            (model.most_probable, evidence),
            (model.joint, asked, evidence),
            (model.marginal_map, asked, evidence),
            (tree.calibrate, evidence),
            (pgm_core.enumerate_weights, model, evidence),
            (pgm_core.variable_elimination, model, asked, evidence),
        )
        return
    truth.check_marginals(model.marginals(evidence))
    for factor, marginal in zip(model.factors, model.factor_marginals(evidence), strict=True):
        assert list(marginal.states.items()) == list(factor.states.items())
        truth.check_joint(marginal)
    truth.check_joint(model.joint(asked, evidence))
    truth.check_best(model.most_probable(evidence), model.variables)
    truth.check_best(model.marginal_map(asked, evidence), asked)
    assert model.log_partition(evidence) == truth.log_partition
    event = {name: rng.choice(model.states[name]) for name in model.variables[:2]}
    assert model.probability(event, evidence) == close(truth.probability(event))

    for weights in (
        pgm_core.enumerate_weights(model, evidence),
        pgm_core.variable_elimination(model, asked, evidence, order=order),
    ):
        assert weights.log_total == truth.log_partition
        truth.check_joint(weights.normalize())
    best = pgm_core.variable_elimination(model, (), evidence, maximize=True)
    heaviest = max(weight for _, weight in truth.weights)
    assert best.log_total == pytest.approx(float(heaviest.ln()), abs=1e-8)
    for name in free:
        truth.check_joint(model.joint(name, evidence))

    run = tree.calibrate(evidence, root=rng.choice(tree.tree.nodes))
    truth.check_marginals(run.marginals())
    for clique in tree.cliques:
        assert run.weights(clique).log_total == truth.log_partition
        truth.check_joint(run.belief(clique))
    truth.check_best(tree.calibrate(evidence, maximize=True).most_probable(), model.variables)
    for convert in ("markov_network", "factor_graph", "energy_model", "bayesian_network"):
        truth.check_marginals(getattr(model, f"to_{convert}")().marginals(evidence))


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("scale", ["zeros", "extreme", "mixed"])
@pytest.mark.parametrize("shape", ["loops", "directed"])
@pytest.mark.usefixtures("kind_of_table")
def test_striking_out_impossible_states_changes_no_answer(shape, scale, seed, monkeypatch):
    monkeypatch.setattr("pgm_core.engine.problems._CELLS_TO_NARROW", 0)
    test_exact_engines(shape, scale, seed)


@cases
@pytest.mark.usefixtures("kind_of_table")
def test_propagation_is_exact_on_trees(scale, seed):
    model, evidence, rng = draw_model("tree", scale, seed)
    truth = Truth(model, evidence)
    if not truth.total:
        engines = (pgm_core.sum_product, pgm_core.max_product, pgm_core.loopy_propagation)
        all_impossible(*((engine, model, evidence) for engine in engines))
        return
    graph = model.to_factor_graph().bipartite
    run = pgm_core.sum_product(model, evidence, root=rng.choice(graph.nodes))
    assert len(run.messages) == 2 * len(graph.edges)
    assert run.log_partition == truth.log_partition
    truth.check_marginals(run.marginals())
    best = pgm_core.max_product(model, evidence)
    truth.check_best(best.most_probable(), model.variables)
    for damping in (0, 0.3):
        last = pgm_core.loopy_propagation(model, evidence, damping=damping, tolerance=1e-10)
        assert last.converged
        truth.check_marginals(last.marginals)
    loopy_best = pgm_core.loopy_propagation(model, evidence, maximize=True).marginals
    assert loopy_best == {name: close(belief) for name, belief in best.marginals().items()}


@cases
def test_transfer_matrix_on_chains(scale, seed):
    model, evidence, _ = draw_model("chain", scale, seed)
    truth = Truth(model, evidence)
    if not truth.total:
        all_impossible((pgm_core.transfer_matrix, model, evidence))
        return
    vector = pgm_core.transfer_matrix(model, evidence).vector
    assert vector.log_total == truth.log_partition
    truth.check_joint(vector.normalize())


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.usefixtures("kind_of_table")
def test_wide_models_match_einsum(seed):
    """These are large enough for tables to be paired and for evidence to be cut out."""
    numpy = pytest.importorskip("numpy")
    rng = random.Random(seed)
    names = "abcdefghijkl"
    states = {name: [str(n) for n in range(rng.randint(2, 4))] for name in names}
    scopes = [*names, *(rng.sample(names, rng.randint(2, 4)) for _ in range(14))]
    factors = [draw_factor(rng, states, scope, "plain") for scope in scopes]
    # Scaling one table by e^shift changes nothing but Z, yet forces the use of logarithms.
    shift = rng.choice([0, 1000])
    model = MarkovNetwork([*factors, Factor.from_logs({}, [shift])], states)
    for count in (3, 0, 1):
        evidence = {name: rng.choice(states[name]) for name in rng.sample(names, count)}
        picks = [numpy.eye(len(states[name]))[int(state)] for name, state in evidence.items()]
        formula = ",".join([*map("".join, scopes), *evidence]) + "->" + names
        joint = numpy.einsum(formula, *map(numpy.asarray, factors), *picks, optimize="greedy")
        assert model.log_partition(evidence) == close(math.log(joint.sum()) + shift)
        for name, belief in model.marginals(evidence).items():
            expected = numpy.einsum(f"{names}->{name}", joint) / joint.sum()
            assert list(belief.values()) == close(list(expected))
        best = tuple(map(int, model.most_probable(evidence).values()))
        assert joint[best] == close(joint.max())
        a, b = rng.sample([name for name in names if name not in evidence], 2)
        pair = numpy.einsum(f"{names}->{a}{b}", joint) / joint.sum()
        assert list(model.joint([a, b], evidence)) == close(list(pair.flat))
        assert pair[tuple(map(int, model.marginal_map([a, b], evidence).values()))] == pair.max()


@pytest.mark.parametrize("seed", range(40))
def test_min_fill_keeps_its_scores_right(seed):
    rng = random.Random(seed)
    sizes = {name: rng.randint(1, 4) for name in "abcdefghijkl"}
    edges = {frozenset(pair) for pair in itertools.combinations(sizes, 2) if rng.random() < 0.3}
    left = list(sizes)

    def score(node):
        around = [other for other in left if {node, other} in edges]
        fill = [pair for pair in itertools.combinations(around, 2) if set(pair) not in edges]
        return len(fill), math.prod(sizes[n] for n in [node, *around]), node, around, fill

    for step in removals(sizes, list(edges)):
        _, cells, node, around, fill = min(map(score, left))
        assert step == (node, tuple(around), tuple(fill), cells)
        edges.update(map(frozenset, fill))
        left.remove(node)
    assert not left


@pytest.mark.parametrize("seed", range(40))
def test_junction_trees_join_the_maximal_cliques(seed):
    networkx = pytest.importorskip("networkx")
    rng = random.Random(seed)
    states = dict.fromkeys("abcdefghij", ("0", "1"))
    factors = [draw_factor(rng, states, rng.sample(list(states), 2), "plain") for _ in range(13)]
    built = pgm_core.JunctionTree(
        MarkovNetwork(factors, states), rng.sample(list(states), seed % 10)
    )
    chordal, tree = networkx.Graph(built.triangulated.edges), networkx.Graph(built.tree.edges)
    chordal.add_nodes_from(states)
    assert networkx.is_chordal(chordal)
    assert sorted(built.cliques.values()) == sorted(
        tuple(sorted(clique)) for clique in networkx.find_cliques(chordal)
    )
    assert networkx.is_tree(tree)
    for name in states:
        holders = [label for label, clique in built.cliques.items() if name in clique]
        assert networkx.is_connected(tree.subgraph(holders))
