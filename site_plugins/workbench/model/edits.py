"""Changes to a network's graph, which keep as much of its tables as they can."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from pgm_core import Factor, Graph, ModelError, Roles
from site_plugins.graph_layout import Point

from . import layout
from .network import MOST_CELLS, YES_NO, Edge, Network, States, build, check_limit, ones


def reshaped(
    network: Network,
    states: States,
    edges: Iterable[Edge],
    positions: Mapping[str, Point] | None = None,
    roles: Roles | None = None,
) -> Network:
    """With these nodes and edges.

    A table that gains a variable repeats across it, and one that loses a variable averages over it.
    """
    name, before, _, old = network
    at = {**before.positions, **(positions or {})}
    bare = build(name, before.directed, states, edges, None, at)
    tables = None if old is None else _refitted(old, before, bare)
    roles = before.roles if roles is None else roles
    return layout.completed(
        build(name, before.directed, states, bare.graph.edges, tables, at, roles)
    )


def with_node(network: Network, at: Point | None, joined_to: str | None = None) -> Network:
    """With a new last node, called by the first free letter."""
    letters = (chr(65 + i % 26) + str(i // 26 or "") for i in count())
    node = next(name for name in letters if name not in network.states)
    edges = [*network.graph.edges, *([(joined_to, node)] if joined_to else [])]
    positions = {node: at or (0, 0)} if at or not network.states else {}
    return reshaped(network, {**network.states, node: YES_NO}, edges, positions)


def without_node(network: Network, node: str) -> Network:
    """Without a node and its edges."""
    states = {name: own for name, own in network.states.items() if name != node}
    return reshaped(network, states, [edge for edge in network.graph.edges if node not in edge])


def with_edges(network: Network, add: Iterable[Edge] = (), remove: Iterable[Edge] = ()) -> Network:
    """With some edges removed, and then some added."""
    return reshaped(network, network.states, network.graph.with_edges(add, remove).edges)


def renamed(network: Network, names: Mapping[str, str]) -> Network:
    """With some nodes under other names."""
    name, graph, states, tables = network
    for old, new in names.items():
        if new != old and new in states:
            raise ModelError(f"There is already a node called {new}.")

    def now(node: str) -> str:
        return names.get(node, node)

    bare = build(
        name,
        graph.directed,
        {now(node): own for node, own in states.items()},
        [(now(a), now(b)) for a, b in graph.edges],
        None,
        {now(node): at for node, at in graph.positions.items()},
        renamed_roles(graph.roles, names),
    )
    if tables is None:
        return bare
    factors = [Factor({now(v): states[v] for v in t.variables}, t.values) for t in tables]
    return bare._replace(tables=tuple(factors))


def renamed_roles(roles: Roles, names: Mapping[str, str]) -> Roles:
    """The roles of the same nodes, some of which have other names."""

    def now(nodes: Iterable[str]) -> tuple[str, ...]:
        return tuple(names.get(node, node) for node in nodes)

    arrows = tuple((a, b) for a, b in map(now, roles.unoriented))
    return Roles(
        **{role: now(nodes) for role, nodes in roles.of_nodes().items()}, unoriented=arrows
    )


def _refitted(tables: tuple[Factor, ...], before: Graph, wanted: Network) -> list[Factor]:
    graph, states = wanted.graph, wanted.states
    if graph.directed:
        old = dict(zip(before.nodes, tables, strict=True))
        refitted, cells = [], 0
        for *parents, node in graph.scopes():
            table = old[node] if node in old else ones(states, [node]).normalize()
            if {*table.variables} != {*parents, node}:
                order = [name for name in table.variables[:-1] if name in parents]
                scope = [*dict.fromkeys([*order, *parents]), node]
                table = (ones(states, scope) * averaged(table, scope)).reorder(*scope)
            refitted.append(table)
            check_limit(cells := cells + len(table), MOST_CELLS, "or more table cells")
        return refitted
    kept = []
    for table in tables:
        clique: list[str] = []
        for node in table.variables:
            if node in states and all(graph.adjacent(node, other) for other in clique):
                clique.append(node)
        if len(clique) > 1 or len(clique) == len(table.variables):
            kept.append(averaged(table, clique))
    covered = {(a, b) for table in kept for a in table.variables for b in table.variables}
    return kept + [ones(states, edge) for edge in graph.edges if edge not in covered]


def averaged(table: Factor, scope: Sequence[str]) -> Factor:
    """The mean of a table over its variables outside `scope`."""
    gone = [name for name in table.variables if name not in scope]
    if not gone:
        return table
    sums = table.sum_out(*gone)
    return Factor(sums.states, [value * len(sums) / len(table) for value in sums.values])
