"""The graph language of dagitty (Textor and others, 2016)."""

from pgm_core.formats.fields import write_position
from pgm_core.formats.graph import roles_by_node, written_as_lines
from pgm_core.formats.recognition import is_model_code
from pgm_core.formats.statements import Attributes, GraphReader, quoted
from pgm_core.formats.tokens import END
from pgm_core.graphs.classes import Graph

_KINDS = ("dag", "graph", "digraph", "pdag", "mag", "pag")
_FLAGS = {
    **dict.fromkeys(("exposure", "source", "e"), "exposure"),
    **dict.fromkeys(("outcome", "target", "o"), "outcome"),
    **dict.fromkeys(("adjusted", "a"), "adjusted"),
    **dict.fromkeys(("latent", "unobserved", "l", "u"), "latent"),
    **dict.fromkeys(("selected", "s"), "selected"),
}


class _Reader(GraphReader):
    kind = ""

    def read(self) -> Graph:
        tokens = self.tokens
        if len(tokens.items) > 2 and tokens.peek().lower() == "strict":
            tokens.at += tokens.items[1].lower() in _KINDS
        kind, *rest = tokens.items[tokens.at : tokens.at + 3]
        # Without the wrapper, "dag" may be a node: dag -> { a b }
        if kind.lower() in _KINDS and "{" in rest and rest[0][0] not in "<-;,":
            self.kind = tokens.take("a kind of graph").lower()
            if self.kind in ("mag", "pag"):
                raise tokens.error_at(
                    f"the arrows of a {self.kind} may hide common causes; to take them as "
                    f"direct causes, change {self.kind} to dag",
                    tokens.at - 1,
                )
            if tokens.peek() != "{":
                self.identifier()
            tokens.expect("{")
        self.statements("}" if self.kind else END, {})
        return self.graph(self.kind != "graph" if self.kind else not self.builder.has_lines)

    def node(self) -> str:
        token = self.tokens.peek()
        if token[:1] in ("-", "<") and token not in ("->", "--", "<-", "<->"):
            raise self.unexpected_symbol()  # or x-1 would be the two nodes x and -1
        return super().node()

    def meaning(self, arrow: str, attributes: Attributes, at: int) -> str:
        is_line = arrow == "--"
        if not self.kind and (self.builder.has_arrows if is_line else self.builder.has_lines):
            raise self.tokens.error_at("only a pdag { } can mix directed and undirected edges", at)
        if self.kind not in ("", "pdag") and is_line != (self.kind == "graph"):
            raise self.tokens.error_at(
                f"{self.kind} {{ }} cannot hold the edge {arrow}; write dag {{ a -> b }} for a "
                "directed graph, graph { a -- b } for an undirected one, or pdag { } for both",
                at,
            )
        return arrow

    def roles(self, attributes: Attributes) -> list[str]:
        flags = [key.lower() for key, value in attributes.items() if value not in ("0", "false")]
        return [_FLAGS[flag] for flag in flags if flag in _FLAGS]


def read(text: str) -> Graph:
    """Read a graph. Each `a <-> b` becomes a hidden common cause, the latent node `U_a_b`.

    >>> read("x <- z -> y  x <-> y").nodes
    ('x', 'z', 'y', 'U_x_y')
    """
    if is_model_code(text):
        from pgm_core.formats import dagitty_v1

        return dagitty_v1.read(text)
    return _Reader(text).read()


def write(graph: Graph) -> str:
    """Write every node, so that their order is kept, and then every edge.

    >>> print(write(read('graph { a -- "b c" }')), end="")
    graph {
      a
      "b c"
      a -- "b c"
    }
    """
    names = {node: quoted(node, "[A-Za-z0-9_.]+") for node in graph.nodes}
    unoriented = written_as_lines(graph)
    lines = ["pdag {" if unoriented else "dag {" if graph.directed else "graph {"]
    for node, flags in roles_by_node(graph).items():
        if position := graph.positions.get(node):
            flags.append(f'pos="{write_position(position, ",")}"')
        lines.append(f"  {names[node]} [{','.join(flags)}]" if flags else f"  {names[node]}")
    for a, b in graph.edges:
        arrow = "->" if graph.directed and (a, b) not in unoriented else "--"
        lines.append(f"  {names[a]} {arrow} {names[b]}")
    return "\n".join([*lines, "}", ""])
