"""A graph of any library with its nodes as text, and a diagram's options in the same terms."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from site_plugins.kit.html import View
from site_plugins.kit.numbers import number
from site_plugins.kit.views import graph_svg
from site_plugins.kit.words import tr

Edge: TypeAlias = tuple[str, str]
Label: TypeAlias = str | View
Plates: TypeAlias = Mapping[Any, Collection[Any]] | Sequence[tuple[Label, Collection[Any]]]


class Drawable(Protocol):
    """What `diagram` needs of a graph. The graphs of `pgm_core` have it."""

    @property
    def nodes(self) -> Sequence[str]: ...
    @property
    def edges(self) -> Sequence[Edge]: ...
    @property
    def directed(self) -> bool: ...


class NetworkxGraph(Protocol):
    """A `Graph` or a `DiGraph` of networkx."""

    @property
    def nodes(self) -> Iterable[Any]: ...
    @property
    def edges(self) -> Iterable[Any]: ...
    def is_directed(self) -> bool: ...
    def is_multigraph(self) -> bool: ...


def node_name(node: object) -> str:
    """The text that stands for a node of any type.

    >>> node_name(3), node_name((0, "a")), node_name(frozenset("ba"))
    ('3', '(0, a)', '{a, b}')
    """
    if type(node) is str:
        return node
    if isinstance(node, tuple):
        return f"({', '.join(map(node_name, node))})"
    if isinstance(node, frozenset):
        return "{" + ", ".join(sorted(map(node_name, node))) + "}"
    return str(node)


class NamedGraph:
    """A graph whose nodes are text, which also reads the options that speak of them."""

    def __init__(self, graph: Drawable | NetworkxGraph) -> None:
        if hasattr(graph, "is_multigraph") and graph.is_multigraph():
            raise TypeError(
                "A diagram has one edge from a node to another, so it cannot draw a multigraph. "
                "Merge its edges with nx.Graph(graph) or nx.DiGraph(graph)."
            )
        self.is_networkx = hasattr(graph, "is_multigraph")
        self.directed: bool = graph.is_directed() if self.is_networkx else graph.directed  # type: ignore[union-attr]
        self.nodes: dict[str, object] = {}
        for node in graph.nodes:
            if (other := self.nodes.setdefault(node_name(node), node)) != node:
                raise ValueError(f"The nodes {other!r} and {node!r} look alike. Rename one.")
        self.edges = list(map(pair_of, graph.edges))

    def key(self, edge: Sequence[object]) -> Edge:
        """The same for both ways of giving an undirected edge."""
        a, b = pair_of(edge)
        return (a, b) if self.directed or a < b else (b, a)

    def item(self, item: object) -> str | Edge:
        """A node or else an edge. A node may itself be a pair, as in a grid."""
        name = node_name(item)
        return self.key(item) if isinstance(item, tuple) and name not in self.nodes else name

    def by_node(self, mapping: Mapping[Any, Any] | None) -> dict[str, Any]:
        """A mapping by the names of its nodes."""
        return {node_name(node): value for node, value in (mapping or {}).items()}

    def nodes_in(self, nodes: Collection[object]) -> set[str]:
        """A string is one node if there is such a node, and otherwise a node in each letter."""
        return (
            {nodes} if isinstance(nodes, str) and nodes in self.nodes else {*map(node_name, nodes)}
        )

    def plates(self, plates: Plates) -> list[tuple[Label, tuple[str, ...]]]:
        """Each plate's label, and its nodes in the graph's order."""
        groups = []
        for label, members in plates.items() if isinstance(plates, Mapping) else plates:
            inside = self.nodes_in(members)
            if not inside or not inside <= self.nodes.keys():
                raise ValueError(
                    f"A plate needs a list of the graph's nodes, not {members!r}. "
                    f"The graph has: {', '.join(self.nodes)}."
                )
            ordered = tuple(node for node in self.nodes if node in inside)
            groups.append((graph_svg.typeset(as_words(label)), ordered))
        return groups


def pair_of(edge: Sequence[object]) -> Edge:
    """The names of an edge's ends."""
    a, b = edge[0], edge[1]
    return (a, b) if type(a) is str and type(b) is str else (node_name(a), node_name(b))


def by_pair(mapping: Mapping[Any, Any]) -> dict[Edge, Any]:
    """A mapping by (sender, receiver), whatever the direction of their edge."""
    if odd := [pair for pair in mapping if not isinstance(pair, tuple) or len(pair) != 2]:
        raise ValueError(f"A token goes from a sender to a receiver, but {odd[0]!r} is no pair.")
    return {pair_of(pair): value for pair, value in mapping.items()}


def as_words(label: object) -> Any:
    """Attributes of a networkx graph, such as weights, are often numbers."""
    if isinstance(label, View) or label is None:
        return label or ""
    return number(label) if isinstance(label, float) else str(label)


def edge_words(edge: Edge, spoken: Mapping[str, str], directed: bool) -> str:
    """An edge, as it is read aloud."""
    a, b = spoken[edge[0]], spoken[edge[1]]
    # Translators: an arrow and a plain edge, between two nodes.
    return tr("#1 to #2", a, b) if directed else tr("#1 with #2", a, b)


def describe(graph: NamedGraph, spoken: Mapping[str, str], observed: Collection[str]) -> str:
    """A graph, as it is read aloud."""
    nodes = ", ".join(spoken.values()) or tr("no nodes")
    edges = ", ".join([edge_words(edge, spoken, graph.directed) for edge in graph.edges])
    shaded = ", ".join([name for node, name in spoken.items() if node in observed])
    if graph.directed:
        words = [tr("Directed graph of #1.", nodes), edges and tr("Arrows: #1.", edges)]
    else:
        words = [tr("Undirected graph of #1.", nodes), edges and tr("Edges: #1.", edges)]
    return " ".join(filter(None, [*words, shaded and tr("Observed: #1.", shaded)]))
