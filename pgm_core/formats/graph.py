"""From the nodes and edges in a file to a checked graph, for every format."""

from itertools import pairwise

from pgm_core.errors import CycleError, ModelError
from pgm_core.formats.fields import ErrorAt, Position, read_name, shown
from pgm_core.formats.limits import MAX_EDGES, MAX_VARIABLES
from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.classes import DAG, Graph, UndirectedGraph
from pgm_core.graphs.roles import NODE_ROLES


class GraphBuilder:
    """Takes nodes, and edges of the kinds `->`, `<-`, `--` and `<->`, in any order."""

    def __init__(self, error_at: ErrorAt) -> None:
        self.nodes: dict[str, None] = {}
        self.positions: dict[str, Position] = {}
        self.roles: dict[str, list[str]] = {role: [] for role in NODE_ROLES}
        self._error_at = error_at
        self._edges: dict[Edge, int] = {}
        self._lines: dict[Edge, None] = {}
        self._confounded: dict[frozenset[str], tuple[str, str, Position | None, int]] = {}
        self._edges_left = MAX_EDGES

    @property
    def has_arrows(self) -> bool:
        return bool(self._confounded) or len(self._edges) > len(self._lines)

    @property
    def has_lines(self) -> bool:
        return bool(self._lines)

    def add_node(self, name: str, at: int) -> str:
        if name not in self.nodes:
            self.nodes[read_name(name, at, self._error_at)] = None
            if len(self.nodes) > MAX_VARIABLES:
                cause = f"the graph has more than the limit of {MAX_VARIABLES:,} nodes"
                raise self._error_at(cause, at)
        return name

    def spend(self, edges: int, at: int) -> None:
        """Count edges against the limit before they are made."""
        self._edges_left -= edges
        if self._edges_left < 0:
            raise self._error_at(f"the graph has more than the limit of {MAX_EDGES:,} edges", at)

    def add_edge(self, a: str, kind: str, b: str, at: int, bend: Position | None = None) -> None:
        """`bend` is where the hidden cause of a `<->` goes."""
        if a == b:
            raise self._error_at(
                f"the edge {shown(a)} {kind} {shown(b)} makes a cycle of one node", at
            )
        if kind == "<->":
            self._confounded.setdefault(frozenset((a, b)), (a, b, bend, at))
            return
        edge = (b, a) if kind == "<-" else (a, b)
        if edge not in self._edges and edge[::-1] not in self._edges:
            if kind == "--":
                self._lines[edge] = None
        elif (kind == "--") != (edge in self._lines or edge[::-1] in self._lines):
            cause = f"{shown(a)} and {shown(b)} have both an arrow and an undirected edge"
            raise self._error_at(cause, at)
        elif kind == "--":
            return
        self._edges.setdefault(edge, at)

    def build(self, directed: bool) -> Graph:
        """In a directed graph, any lines are oriented, to give one DAG of those that it allows."""
        for ends in self._confounded.values():
            self._add_hidden_cause(*ends)
        graph = (
            self._dag() if directed else UndirectedGraph(self._edges, self.nodes, self.positions)
        )
        return graph.with_roles(**self.roles) if any(self.roles.values()) else graph

    def _dag(self) -> DAG:
        try:
            dag = DAG([e for e in self._edges if e not in self._lines], self.nodes, self.positions)
        except CycleError as error:
            at = max(self._edges[step] for step in pairwise([*error.cycle, error.cycle[0]]))
            raise self._error_at(str(error), at) from None
        if not self._lines:
            return dag
        from pgm_core.graphs.extension import oriented_lines

        try:
            turned = dict(zip(self._lines, oriented_lines(dag, list(self._lines)), strict=True))
        except ModelError as error:
            raise self._error_at(
                str(error), max(self._edges[line] for line in self._lines)
            ) from None
        member = DAG([turned.get(edge, edge) for edge in self._edges], self.nodes, self.positions)
        return member.with_roles(unoriented=turned.values())

    def _add_hidden_cause(self, a: str, b: str, position: Position | None, at: int) -> None:
        name = f"U_{a[:30]}_{b[:30]}"
        while name in self.nodes:
            name += f"_{len(self.nodes)}"
        self.roles["latent"].append(self.add_node(name, at))
        self._edges[name, a] = self._edges[name, b] = at
        if position is None and a in self.positions and b in self.positions:
            # Off to one side, clear of any edge that joins the two directly.
            (ax, ay), (bx, by) = self.positions[a], self.positions[b]
            position = (ax / 2 + bx / 2 + (by / 4 - ay / 4), ay / 2 + by / 2 - (bx / 4 - ax / 4))
        if position is not None:
            self.positions[name] = position


def roles_by_node(graph: Graph) -> dict[str, list[str]]:
    """Each node's roles, to write beside it."""
    found: dict[str, list[str]] = {node: [] for node in graph.nodes}
    for role, nodes in graph.roles.of_nodes().items():
        for node in nodes:
            found[node].append(role)
    return found


def written_as_lines(graph: Graph) -> set[Edge]:
    """The unoriented arrows, less any that an edit has since put in an immorality."""
    if not isinstance(graph, DAG):
        return set()
    return {
        (a, b)
        for a, b in graph.roles.unoriented
        if all(other == a or graph.adjacent(a, other) for other in graph.parents(b))
    }


def attributed_roles(attributes: dict[str, str]) -> list[str]:
    """The roles of a node in DOT or GML: `latent=true` and the like, or DoWhy's `observed="no"`."""
    roles = [role for role in NODE_ROLES if attributes.get(role, "0").lower() in ("true", "1", "")]
    return roles + ["latent"] * (attributes.get("observed") == "no")
