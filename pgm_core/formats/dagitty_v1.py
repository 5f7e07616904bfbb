"""dagitty's first "model code": a list of nodes, a blank line, and then each node's children.

A node's line is its name, its status and perhaps `@x,y`. Names are encoded as in an address.
"""

import re
from collections.abc import Iterator

from pgm_core.errors import FormatError
from pgm_core.formats.fields import Position, read_position, shown
from pgm_core.formats.graph import GraphBuilder
from pgm_core.graphs.classes import Graph

_STATUS = {"E": "exposure", "O": "outcome", "A": "adjusted", "U": "latent"}
_MOST_WORDS = 20  # in a name that is written with its spaces

Line = tuple[int, list[str]]


def read(text: str) -> Graph:
    r"""Read model code. Two nodes that are each other's children have a hidden common cause.

    >>> read("Rain E\nPath O\n\nRain Path")
    DAG.parse('Rain>Path').with_roles(exposure=('Rain',), outcome=('Path',))
    """
    lines = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    first = next(index for index, (_, words) in enumerate(lines) if words)
    gap = next((number for number, words in lines[first:] if not words), len(lines))
    graph = GraphBuilder(FormatError)
    for number, words in lines[first:gap]:
        if words:
            _read_node(graph, words, number)
    arrows: dict[tuple[str, str], tuple[int, Position | None]] = {}
    for parent, child, number, bend in _arrows(graph, [line for line in lines[gap:] if line[1]]):
        graph.spend(1, number)
        arrows[parent, child] = number, bend
    for (a, b), (number, bend) in arrows.items():
        back = arrows.get((b, a))
        graph.add_edge(
            a, "<->" if back and a != b else "->", b, number, bend or (back[1] if back else None)
        )
    return graph.build(directed=True)


def _read_node(graph: GraphBuilder, words: list[str], number: int) -> None:
    position = _position(words.pop(), number) if words[-1].startswith("@") else None
    status = words.pop() if len(words) > 1 else "1"
    if not re.fullmatch("[0-9EOAU]+", status):
        cause = f"expected a node's status (1, E, O, A or U), but found {shown(status)}"
        raise FormatError(f"{cause}; a blank line must follow the nodes", number)
    if (name := _decoded(" ".join(words))) in graph.nodes:
        raise FormatError(f"the node {shown(name)} is declared twice", number)
    graph.add_node(name, number)
    for letter in status.strip("0123456789"):
        if letter in _STATUS:
            graph.roles[_STATUS[letter]].append(name)
    if position:
        graph.positions[name] = position


def _arrows(
    graph: GraphBuilder, lines: list[Line]
) -> Iterator[tuple[str, str, int, Position | None]]:
    nodes = list(graph.nodes)
    if len(lines) == len(nodes) and all(
        len(words) == len(nodes) and set(words) <= {"0", "1"} for _, words in lines
    ):
        for parent, (number, words) in zip(nodes, lines, strict=True):
            cells = zip(nodes, words, strict=True)
            yield from ((parent, child, number, None) for child, cell in cells if cell == "1")
        return
    for number, words in lines:
        words.reverse()
        parent = _take_node(graph, words, number)
        while words:
            child = _take_node(graph, words, number)
            bend = _position(words.pop(), number) if words and words[-1][0] == "@" else None
            yield parent, child, number, bend


def _take_node(graph: GraphBuilder, stack: list[str], number: int) -> str:
    """The fewest words that name a node."""
    taken: list[str] = []
    while stack and len(taken) < _MOST_WORDS:
        taken.append(_decoded(stack.pop()))
        if (name := " ".join(taken)) in graph.nodes:
            return name
    raise FormatError(f"{shown(taken[0])} is not among the nodes above the blank line", number)


def _position(word: str, number: int) -> Position:
    if (position := read_position(word[1:].split(","))) is None:
        raise FormatError(f"expected a position such as @1.5,2, but found {shown(word)}", number)
    return position


def _decoded(name: str) -> str:
    if "%" not in name:
        return name
    from urllib.parse import unquote

    return unquote(name)
