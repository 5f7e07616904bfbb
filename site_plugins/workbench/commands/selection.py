"""The commands that select a node or an edge. In some panels, that puts a node in the question."""

from site_plugins.kit.actions import bring_into_view
from site_plugins.kit.canvas import reveal
from site_plugins.workbench.model.bench import Bench

from .causes import mark_next
from .graph import join
from .structure import give_role
from .working import plan


def select(bench: Bench, *indices: int) -> Bench:
    """Select a node, an edge by its ends, or nothing."""
    chosen = tuple(map(bench.name, indices))
    if bench.joining and bench.node and len(chosen) == 1 and chosen != bench.selected:
        return join(bench, bench.network.graph.nodes.index(bench.node), indices[0])
    after = bench._replace(selected=chosen, joining=False, shown=0 if chosen else bench.shown)
    if len(chosen) == 1 and (asked := _put_in_question(after._replace(selected=()), indices[0])):
        return asked
    bring_into_view("posterior")
    is_edge = len(chosen) == 2
    if (chosen and bench.tab == "file") or (is_edge and bench.tab != "text"):
        return after._replace(tab="edit")
    return after


def _put_in_question(bench: Bench, index: int) -> Bench | None:
    """Add a node to the open panel's question or take it out, if that question takes nodes."""
    if bench.tab == "structure" and bench.question == "separation":
        xs, ys, given = bench.query
        role = "given" if xs and ys else "ys" if xs else "xs"
        return give_role(bench, "" if bench.name(index) in xs + ys + given else role, index)
    if bench.tab == "working" and bench.model is not None:
        return plan(bench, "asked", index)
    if bench.tab == "causes" and bench.chosen_topic == "adjusting" and bench.network.graph.directed:
        return mark_next(bench, index)
    return None


def find(bench: Bench, index: str) -> Bench:
    """Select a node from a list, and bring it into view."""
    reveal(int(index))
    if bench.joining:
        return select(bench, int(index))
    return bench._replace(selected=(bench.name(index),))
