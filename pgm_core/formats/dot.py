"""DOT, the graph language of Graphviz (Gansner and North, 2000)."""

from itertools import pairwise

from pgm_core.formats.fields import write_position
from pgm_core.formats.graph import attributed_roles, roles_by_node, written_as_lines
from pgm_core.formats.statements import LEXICON, Attributes, GraphReader, quoted
from pgm_core.formats.tokens import Tokens
from pgm_core.graphs.classes import Graph

_DEFAULTS = ("node", "edge", "graph")
_DIRECTIONS = ("forward", "back", "both", "none")
# The attributes that decide whether an edge is drawn, and with which arrowheads.
_LOOKS = ("dir", "arrowhead", "arrowtail", "style")


class _Reader(GraphReader):
    y_direction = -1
    kind = ""
    is_class = False  # of DAGs, even if none of its edges has a direction

    def read(self) -> Graph:
        tokens = self.tokens
        tokens.at += tokens.peek().lower() == "strict"
        self.kind = tokens.peek().lower()
        if self.kind not in ("graph", "digraph"):
            raise tokens.unexpected("'graph' or 'digraph'")
        self._open_braces()
        self.statements("}", {})
        if self.builder.has_arrows or self.builder.has_lines:
            return self.graph(self.builder.has_arrows or self.is_class)
        return self.graph(self.kind == "digraph")

    def setting(self, defaults: Attributes) -> bool:
        tokens = self.tokens
        target = tokens.peek().lower()
        if target not in _DEFAULTS:
            return super().setting(defaults)
        tokens.at += 1
        if tokens.peek() != "[":
            raise tokens.unexpected(f"'[' after the keyword {target!r} (quote it to name a node)")
        attributes = self.attributes()
        if target == "edge":
            defaults.update({key: attributes[key] for key in _LOOKS if key in attributes})
        return True

    def operand(self, defaults: Attributes) -> list[str]:
        if self.tokens.peek().lower() != "subgraph":
            return super().operand(defaults)
        self._open_braces()
        return self.statements("}", defaults)

    def node(self) -> str:
        name = super().node()
        while self.tokens.accept(":"):  # a port, or a compass point
            self.identifier()
        return name

    def meaning(self, arrow: str, attributes: Attributes, at: int) -> str | None:
        proper = "->" if self.kind == "digraph" else "--"
        if arrow != proper:
            raise self.tokens.error_at(
                f"edges in a {self.kind} are written {proper}, not {arrow}", at
            )
        if "invis" in attributes.get("style", ""):
            return None
        self.is_class |= "unoriented" in attributes
        if (direction := attributes.get("dir")) not in _DIRECTIONS:
            direction = "forward" if arrow == "->" else "none"
        head, tail = attributes.get("arrowhead"), attributes.get("arrowtail")
        if direction == "both" and "odot" in (head, tail):
            raise self.tokens.error_at(
                "this edge ends in a circle, as in a PAG; a DAG has none", at
            )
        forward = direction in ("forward", "both") and head != "none"
        back = direction in ("back", "both") and tail != "none"
        return "<->" if forward and back else "->" if forward else "<-" if back else "--"

    def roles(self, attributes: Attributes) -> list[str]:
        return attributed_roles(attributes)

    def _open_braces(self) -> None:
        """Pass over a keyword, an optional name and the opening brace."""
        self.tokens.at += 1
        if self.tokens.peek() != "{":
            self.identifier()
        self.tokens.expect("{")


def read(text: str) -> Graph:
    """Read a graph as Graphviz draws it, so an edge with `dir=back` points backward.

    >>> read("digraph { a:east -> { b c } [color=red] }").edges
    (('a', 'b'), ('a', 'c'))
    """
    return _Reader(text).read()


def has_own_syntax(text: str) -> bool:
    """Tell whether a text that opens with `graph {` uses anything that dagitty lacks."""
    return any(
        token.lower() in ("subgraph", ":")
        or (token in (*_LOOKS, "observed") and following == "=")
        or (token.lower() in _DEFAULTS and following == "[")
        or (token == "=" and following.endswith('!"'))
        for token, following in pairwise(Tokens(text, LEXICON).items)
    )


def write(graph: Graph) -> str:
    """Write DOT. `neato -n` draws the nodes at their positions."""
    names = {node: quoted(node, "[A-Za-z_][A-Za-z0-9_]*|[0-9]+") for node in graph.nodes}
    kind, arrow = ("digraph", "->") if graph.directed else ("graph", "--")
    lines = [kind + " G {"]  # with a name, it cannot be taken for dagitty
    for node, roles in roles_by_node(graph).items():
        attributes = [f"{role}=true" for role in roles]
        if node in graph.positions:
            x, y = graph.positions[node]
            attributes.append(f'pos="{write_position((x, -y), ",")}!"')
        listed = f" [{', '.join(attributes)}]" if attributes else ""
        lines.append(f"  {names[node]}{listed};")
    looks = dict.fromkeys(written_as_lines(graph), " [dir=none, unoriented=true]")
    lines += [f"  {names[a]} {arrow} {names[b]}{looks.get((a, b), '')};" for a, b in graph.edges]
    return "\n".join([*lines, "}", ""])
