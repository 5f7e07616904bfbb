"""To and from the objects of networkx and pgmpy. Each is imported only when it is needed."""

from collections.abc import Hashable, Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from pgm_core.errors import ModelError, QueryError
from pgm_core.factor import Factor
from pgm_core.formats.graph import roles_by_node
from pgm_core.formats.network import fits_floats
from pgm_core.graphs.classes import DAG, Graph, UndirectedGraph
from pgm_core.graphs.roles import NODE_ROLES
from pgm_core.models.classes import BayesianNetwork, FactorGraph, MarkovNetwork, Model

# pgmpy accepts a row whose sum is this close to 1.
_ROUNDING = 0.01 + 2e-5
_PGMPY_ROLES = {"exposure": "exposures", "outcome": "outcomes", "latent": "latents"}


def to_networkx(graph: Graph | Model) -> Any:
    """A graph, or a model's graph, as a networkx `DiGraph` or `Graph`.

    A node's position is its attribute `pos`, with y upward as networkx draws it. Each of the
    `Roles` is an attribute that is True.
    """
    if isinstance(graph, Model):
        graph = graph.graph
    _require(isinstance(graph, Graph), "a graph or a model of pgm_core", graph)
    networkx = _library("networkx")
    copy = networkx.DiGraph() if graph.directed else networkx.Graph()
    copy.add_nodes_from(
        (node, dict.fromkeys(it, True)) for node, it in roles_by_node(graph).items()
    )
    copy.add_nodes_from((node, {"pos": (x, 0.0 - y)}) for node, (x, y) in graph.positions.items())
    copy.add_edges_from(graph.edges)
    copy.add_edges_from(graph.roles.unoriented, unoriented=True)
    return copy


def from_networkx(graph: Any) -> Graph:
    """A `DAG` or an `UndirectedGraph`, whose names are the nodes as text. See `to_networkx`."""
    _require(hasattr(graph, "is_directed"), "a networkx graph", graph)
    names = _as_text(graph.nodes, "nodes")
    nodes = [(names[node], data) for node, data in graph.nodes(data=True)]
    edges = [((names[a], names[b]), data) for a, b, data in graph.edges(data=True)]
    places = [(name, data.get("pos", "")) for name, data in nodes]
    positions = {name: (at[0], 0.0 - at[1]) for name, at in places if _is_point(at)}
    roles: dict[str, Any] = {
        role: [name for name, data in nodes if data.get(role) in (True, "true")]
        for role in NODE_ROLES
    }
    roles["unoriented"] = [edge for edge, data in edges if data.get("unoriented")]
    kind = DAG if graph.is_directed() else UndirectedGraph
    return kind([edge for edge, _ in edges], names.values(), positions).with_roles(**roles)


def to_pgmpy(model: Model | Graph) -> Any:
    """A pgmpy `DiscreteBayesianNetwork`, `DiscreteMarkovNetwork`, `DAG` or `UndirectedGraph`.

    Any undirected model gives a Markov network. A DAG keeps its exposure, outcome and latent nodes.
    """
    _require(isinstance(model, Model | Graph), "a model or a graph of pgm_core", model)
    if isinstance(model, Graph):
        return _pgmpy_graph(model)
    models, discrete = _library("pgmpy.models"), _library("pgmpy.factors.discrete")
    directed = isinstance(model, BayesianNetwork)
    copy = models.DiscreteBayesianNetwork() if directed else models.DiscreteMarkovNetwork()
    copy.name = model.name
    copy.add_nodes_from(model.variables)
    copy.add_edges_from(model.graph.edges)
    covered = {name for factor in model.factors for name in factor.variables}
    lone = [Factor({v: own}, [1] * len(own)) for v, own in model.states.items() if v not in covered]
    for factor in (*model.factors, *lone):
        if not fits_floats(factor):
            raise ModelError(f"The factor over {factor.variables} is beyond the range of a float.")
        names, sizes = list(factor.variables), list(map(len, factor.states.values()))
        states = {name: list(own) for name, own in factor.states.items()}
        if directed:
            rows = [factor.values[state :: sizes[-1]] for state in range(sizes[-1])]
            copy.add_cpds(
                discrete.TabularCPD(names[-1], sizes[-1], rows, names[:-1], sizes[:-1], states)
            )
        else:
            copy.add_factors(discrete.DiscreteFactor(names, sizes, factor.values, states))
    return copy


def from_pgmpy(model: Any) -> Model | Graph:
    """A model from pgmpy's discrete Bayesian network, Markov network or factor graph.

    One that has no tables gives a graph. Variables and states become text, and a row that
    is within 0.01 of summing to 1 is renormalized.
    """
    base, models = _library("pgmpy.base"), _library("pgmpy.models")
    known = isinstance(model, base.DAG | base.UndirectedGraph)
    _require(known and not isinstance(model, models.DynamicBayesianNetwork), "a pgmpy model", model)
    if tables := getattr(model, "cpds", None):
        names = _as_text(model.nodes, "variables")
        by_child = {table.variable: _conditional(table) for table in tables}
        for node, name in names.items():
            parents = {names[parent] for parent in model.predecessors(node)}
            if node not in by_child or set(by_child[node].variables[:-1]) != parents:
                raise ModelError(f"{name!r} needs a table over its parents in the graph.")
        return BayesianNetwork([by_child[node] for node in names], model.name)
    if tables := getattr(model, "factors", None):
        _as_text({name for table in tables for name in table.variables}, "variables")
        factors = list(map(_factor, tables))
        if isinstance(model, models.FactorGraph):
            return FactorGraph(factors, name=model.name)
        states = {name: own for factor in factors for name, own in factor.states.items()}
        if not isinstance(model, models.ClusterGraph):
            if bare := [node for node in model.nodes if str(node) not in states]:
                raise ModelError(f"{bare[0]!r} is in no factor, so its states are not known.")
            states = {str(node): states[str(node)] for node in model.nodes}
        return MarkovNetwork(factors, states, model.name)
    roles = {role: list(map(str, getattr(model, it, ()))) for role, it in _PGMPY_ROLES.items()}
    return from_networkx(model).with_roles(**roles)


def _pgmpy_graph(graph: Graph) -> Any:
    if graph.roles.selected or graph.roles.unoriented:
        raise ModelError(
            "pgmpy would take no account of selected nodes or unoriented arrows. To drop them, "
            "use with_roles(selected=(), unoriented=())."
        )
    base = _library("pgmpy.base")
    copy = base.DAG() if graph.directed else base.UndirectedGraph()
    copy.add_nodes_from(graph.nodes)
    copy.add_edges_from(graph.edges)
    for role, nodes in graph.roles.of_nodes().items():
        if graph.directed and role in _PGMPY_ROLES:
            setattr(copy, _PGMPY_ROLES[role], set(nodes))
    return copy


def _factor(table: Any) -> Factor:
    _require(hasattr(table, "state_names"), "a discrete table", table)
    states = {
        str(name): list(_as_text(table.state_names[name], f"states of {name!r}").values())
        for name in table.variables
    }
    return Factor(states, table.values.reshape(-1).tolist())


def _conditional(table: Any) -> Factor:
    """pgmpy puts the child first."""
    factor = _factor(table)
    child, *parents = factor.variables
    error = max(abs(total - 1) for total in factor.sum_out(child))
    return (
        factor.conditional(child) if 1e-12 < error <= _ROUNDING else factor.reorder(*parents, child)
    )


def _as_text(things: Iterable[Hashable], what: str) -> dict[Hashable, str]:
    owners: dict[str, Hashable] = {}
    for thing in things:
        if (other := owners.setdefault(str(thing), thing)) is not thing:
            raise ModelError(f"The {what} {other!r} and {thing!r} would have the same name.")
    return {thing: name for name, thing in owners.items()}


def _is_point(value: Any) -> bool:
    return not isinstance(value, str) and hasattr(value, "__len__") and len(value) == 2


def _require(holds: bool, wanted: str, value: object) -> None:
    if not holds:
        raise QueryError(f"Expected {wanted}, not a {type(value).__name__}.")


def _library(module: str) -> ModuleType:
    package = module.partition(".")[0]
    try:
        import_module(package)
    except ModuleNotFoundError as error:
        error.add_note(f"Install it with: pip install {package}")
        raise
    return import_module(module)
