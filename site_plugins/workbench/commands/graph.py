"""The commands that change nodes and edges."""

from pgm_core import ModelError
from site_plugins.kit.actions import focus
from site_plugins.kit.canvas import reveal
from site_plugins.workbench.model import edits, layout
from site_plugins.workbench.model.bench import Bench


def add(bench: Bench, *at: float) -> Bench:
    """Add a node, at a point if one is given."""
    return grow(bench, None, *at)


def grow(bench: Bench, parent: int | None, *at: float) -> Bench:
    """Add a node, with an edge from `parent`."""
    joined_to = None if parent is None else bench.name(parent)
    network = edits.with_node(bench.network, (at[0], at[1]) if at else None, joined_to)
    *older, node = network.graph.nodes
    after = bench.edited(bench.document.with_network(network), f"Added {node}.")
    focus("rename", len(older))
    if not at:
        reveal(len(older))
    after = after.saying(f"Added {node}. Type its name.")
    return after._replace(selected=(node,), tab="edit", joining=False)


def move(bench: Bench, index: int, dx: float, dy: float, run: str = "") -> Bench:
    """Move a node to the end of a drag."""
    node = bench.name(index)
    x, y = bench.network.graph.positions[node]
    network = bench.network.moved({node: (x + dx, y + dy)})
    return bench.edited(bench.document.with_network(network), f"Moved {node}.", run)


def nudge(bench: Bench, index: int, dx: float, dy: float) -> Bench:
    """Move a node by an arrow key."""
    return move(bench, index, dx, dy, f"nudging {index}")


def tidy(bench: Bench) -> Bench:
    """Place every node automatically."""
    document = bench.document.with_network(layout.tidied(bench.network))
    return bench.edited(document, "Tidied the drawing.").refitted()


def start_joining(bench: Bench, *index: int) -> Bench:
    """Have the next node that is selected joined to this one, or call that off."""
    chosen = (bench.name(index[0]),) if index else bench.selected
    return bench._replace(selected=chosen, joining=not bench.joining or chosen != bench.selected)


def join(bench: Bench, tail: int | str, head: int | str) -> Bench:
    """Add an edge, or reverse the one that runs the other way."""
    a, b = bench.name(tail), bench.name(head)
    graph = bench.network.graph
    if graph.has_edge(a, b):
        raise ModelError(f"{a} and {b} are already joined.")
    network = edits.with_edges(bench.network, add=[(a, b)], remove=[(b, a)])
    verb = "Reversed the arrow, which now runs from" if graph.adjacent(a, b) else "Joined"
    after = bench.restructured(bench.document.with_network(network), f"{verb} {a} to {b}.")
    return after._replace(joining=False)


def add_parent(bench: Bench, head: int, tail: str) -> Bench:
    """`join`, from a menu of parents."""
    return join(bench, tail, head)


def cut(bench: Bench, tail: int, head: int) -> Bench:
    """Remove an edge."""
    a, b = bench.name(tail), bench.name(head)
    document = bench.document.with_network(edits.with_edges(bench.network, remove=[(a, b)]))
    return bench.restructured(document, f"Removed the edge between {a} and {b}.")


def delete(bench: Bench) -> Bench:
    """Remove the selected node or edge."""
    focus("canvas")
    if bench.node:
        document = bench.document.with_network(edits.without_node(bench.network, bench.node))
        return bench.restructured(document, f"Deleted {bench.node}.")
    ends = map(bench.network.graph.nodes.index, bench.selected)
    return cut(bench, *ends) if bench.selected else bench


def retitle(bench: Bench, text: str) -> Bench:
    """Rename the model."""
    network = bench.network.rebuilt(text.strip(), bench.network.states, bench.network.tables)
    return bench.edited(bench.document.with_network(network), f"Named the model {network.name}.")


def rename(bench: Bench, index: int, text: str) -> Bench:
    """Rename a node."""
    old, new = bench.name(index), text.strip()
    after = bench.edited(bench.document.renamed({old: new}), f"Renamed {old} to {new}.")
    return after._replace(selected=tuple(new if node == old else node for node in bench.selected))
