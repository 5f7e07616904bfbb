"""GML, the Graph Modelling Language (Himsolt, 1997), as networkx, igraph and DoWhy use it."""

from typing import NamedTuple

from pgm_core.formats.fields import read_position, shown
from pgm_core.formats.graph import GraphBuilder, attributed_roles
from pgm_core.formats.tokens import END, Lexicon, Tokens
from pgm_core.graphs.classes import Graph

_LEXICON = Lexicon(r"#[^\n]*", r'[^\s\[\]"#]+|"[^"]*"', '"')


class _List(NamedTuple):
    """What a pair of square brackets holds: plain values, and further lists."""

    key: str
    values: dict[str, str]
    lists: list["_List"]
    at: int

    def all(self, key: str) -> list["_List"]:
        return [inner for inner in self.lists if inner.key == key]


def read(text: str) -> Graph:
    """Read a graph. A node is named by its `label`, or else by its `name` or its `id`.

    >>> print(read('graph [directed 1 node [id 0 label "a"] node [id 1] edge [source 0 target 1]]'))
    a>1
    """
    tokens = Tokens(text, _LEXICON)
    graphs = _read_list(tokens, "", 0).all("graph")
    if len(graphs) != 1:
        raise tokens.error_at(f"a GML file needs one graph [ ], but has {len(graphs)}", 0)
    (body,) = graphs
    if (directed := body.values.get("directed", "0")) not in ("0", "1"):
        raise tokens.error_at(f"'directed' is 0 or 1, not {shown(directed)}", body.at)
    graph = GraphBuilder(tokens.error_at)
    names: dict[str, str] = {}
    for node in body.all("node"):
        key = node.values.get("id", "")
        name = node.values.get("label") or node.values.get("name") or key
        if key in names or name in graph.nodes:
            repeated = f"id {shown(key)}" if key in names else f"name {shown(name)}"
            raise tokens.error_at(f"two nodes have the {repeated}", node.at)
        names[key] = graph.add_node(name, node.at)
        for role in attributed_roles(node.values):
            graph.roles[role].append(name)
        for look in node.all("graphics"):
            if place := read_position([look.values.get(axis, "") for axis in "xy"]):
                graph.positions[name] = place
    for edge in body.all("edge"):
        source, target = edge.values.get("source", ""), edge.values.get("target", "")
        for end in source, target:
            if end not in names:
                raise tokens.error_at(
                    f"an edge ends at {shown(end)}, which is no node's id", edge.at
                )
        graph.spend(1, edge.at)
        graph.add_edge(names[source], "->" if directed == "1" else "--", names[target], edge.at)
    return graph.build(directed == "1")


def _read_list(tokens: Tokens, key: str, depth: int) -> _List:
    found = _List(key, {}, [], tokens.at)
    tokens.check_depth(depth, "brackets", tokens.at)
    while not (tokens.accept("]") if depth else tokens.peek() == END):
        if not tokens.peek()[:1].isidentifier():
            raise tokens.unexpected("a key or ']'")
        key = tokens.take("a key").lower()
        if tokens.accept("["):
            found.lists.append(_read_list(tokens, key, depth + 1))
        elif tokens.peek() == "]":
            raise tokens.unexpected(f"the value of {shown(key)}")
        else:
            found.values[key] = _decoded(tokens.take(f"the value of {shown(key)}").strip('"'))
    return found


def _decoded(value: str) -> str:
    if "&" not in value:
        return value
    from html import unescape

    return unescape(value)
