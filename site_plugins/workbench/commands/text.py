"""The command that follows the Text panel.

Typing is compared with the network as it was before the typing began, so a half-typed name loses
no table. A finished renaming loses nothing, so it is an undo step of its own, and later
typing is compared with that.
"""

import pgm_core
from pgm_core import Graph, PGMError
from site_plugins.workbench.model import edits, opening
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import YES_NO
from site_plugins.workbench.model.renames import is_renamed, renames
from site_plugins.workbench.model.words import abridged

from .opening import opened

LONGEST_TEXT = 1_000_000
_TYPING = "typing"


def retype(bench: Bench, text: str) -> Bench:
    """Follow dagitty text, or open the model file that has been pasted in its place."""
    if len(text) > LONGEST_TEXT:
        return bench.refusing("That is too long to edit here. Open it as a file.")
    base = bench.with_history(bench.history.withdrawn()) if bench.history.run == _TYPING else bench
    try:
        blank = type(base.network.graph)()
        found = pgm_core.loads(text, filename="typed.dagitty") if text.strip() else blank
        if not isinstance(found, Graph):
            return opened(base, opening.network_from(found, found.name), "the text")
        return _with_graph(base, found).refitted()._replace(draft=text)
    except PGMError as error:
        return bench._replace(draft=text).refusing(str(error))


def _with_graph(bench: Bench, graph: Graph) -> Bench:
    network = bench.network
    old = network.graph
    related = not network.states.keys().isdisjoint(graph.nodes) or len(old.nodes) < 2
    if graph.directed != old.directed or not related:
        fresh = opening.network_from(graph, network.name if related else "Untitled")
        return bench.opened(fresh, "Began another model.", _TYPING)._replace(notice=None)

    names = renames(old, graph)
    document = bench.document.renamed(names) if names else bench.document
    selected = tuple(names.get(node, node) for node in bench.selected)
    if names and is_renamed(old, graph, names) and not graph.positions:
        label = (
            f"Renamed {'a node' if len(names) == 1 else 'nodes'} to {abridged([*names.values()])}."
        )
        run = f"renaming {sorted(map(old.nodes.index, names))}"
        return bench.edited(document, label, run).saying(label)._replace(selected=selected)

    changed = document.network
    placed = opening.network_from(graph, network.name).graph.positions if graph.positions else {}
    if placed or graph != changed.graph:
        states = {node: changed.states.get(node, YES_NO) for node in graph.nodes}
        changed = edits.reshaped(changed, states, graph.edges, placed, graph.roles)
    after = bench.restructured(
        document.with_network(changed), "Edited the text.", _TYPING, document
    )
    return after._replace(selected=selected)
