"""Questions about independence: separation and its paths, separators, blankets."""

from collections.abc import Iterable
from itertools import combinations, islice, pairwise
from math import comb

from pgm_core import DAG, Graph, Independence
from site_plugins.kit import Tone, View, items, note, panel, rich, sentence, tag
from site_plugins.kit.actions import command_button
from site_plugins.kit.views.working.separation import (
    ACTIVE,
    INDEPENDENT,
    X_TONE,
    Y_TONE,
    conclusion,
    end_tones,
    explained_path,
)
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import MOST_EDGES, check_limit
from site_plugins.workbench.model.words import abridged

from .pieces import Answer, choices, labelled, node_menu, removable

_ROLES: dict[str, tuple[str, Tone]] = {
    "xs": ("Is", X_TONE),
    "ys": ("separated from", Y_TONE),
    "given": ("given", "grey"),
}


def most_listed(graph: Graph) -> int:
    """How many entries a list may have, when each takes a search of the graph."""
    return max(2, min(40, 8000 // (1 + len(graph.nodes) + len(graph.edges))))


def check_moral_size(graph: Graph) -> None:
    """Refuse a graph whose moral graph could be enormous."""
    if isinstance(graph, DAG):
        pairs = sum(comb(len(graph.parents(node)), 2) for node in graph.nodes)
        check_limit(pairs, 2 * MOST_EDGES, "pairs of parents")


def roles_note(graph: Graph) -> View | None:
    """What the graph's roles do to the answers."""
    roles = graph.roles
    said = [
        "No separator uses a latent node." if roles.latent else "",
        "Selected nodes always count as given." if roles.selected else "",
        "Dashed arrows could point either way: this is one DAG of its class."
        * bool(roles.unoriented),
    ]
    return note("#1", " ".join(filter(None, said))) if any(said) else None


def separation(bench: Bench) -> Answer:
    """Whether two sets are separated, with the paths between them and the sets that would do."""
    graph, (xs, ys, given) = bench.network.graph, bench.query
    tones = end_tones(xs, ys)
    given += tuple(node for node in graph.roles.selected if node not in xs + ys + given)
    if not xs or not ys:
        ask = "Select a second node." if xs else "Select two nodes, and then any that are given."
        return Answer([_roles(bench), sentence(ask)], Marks(tones, given))
    most, witness = most_listed(graph), graph.active_path(xs, ys, given)
    found = list(islice(graph.paths(xs, ys), most + 1))
    listed = dict.fromkeys([*([witness] if witness else []), *found[:most]])
    paths = sorted((graph.explain_path(p, given) for p in listed), key=lambda p: not p.active)
    verdict = conclusion(graph, xs, ys, given, witness, joined=bool(paths))
    shown = min(bench.shown, len(paths) - 1)
    marks = Marks(tones, given)
    if paths:
        marks = marks._replace(
            band=list(pairwise(paths[shown].nodes)),
            band_tone=ACTIVE if paths[shown].active else INDEPENDENT,
            crossed=[junction.node for junction in paths[shown].junctions if not junction.open],
        )
    title = f"The first {len(paths)} paths" if len(found) > most else "Paths"
    listing = panel(title, choices([explained_path(graph, path) for path in paths], shown))
    return Answer([_roles(bench), verdict, listing if paths else None, _separators(bench)], marks)


def blanket(bench: Bench) -> Answer:
    """The Markov blanket of the selected node."""
    graph, node = bench.network.graph, bench.node
    if node is None:
        return Answer([sentence("Select a node.")])
    members = graph.markov_blanket(node)
    said = "**#2** has an empty blanket: it is independent of every other node."
    if members:
        said = "Given #1, **#2** is independent of every other node."
    words = [sentence(said, abridged(members, 40), node, tone=INDEPENDENT)]
    if isinstance(graph, DAG):
        kinds = {
            "Parents": graph.parents(node),
            "Children": graph.children(node),
            "Other parents of its children": graph.co_parents(node),
        }
        words.append(
            items(*[rich("**#1:** #2", k, abridged(v, 40) or "none") for k, v in kinds.items()])
        )
    return Answer(words, Marks({node: "blue"}, members))


def independences(bench: Bench) -> Answer:
    """Each pair with a minimal separator, and the local Markov property."""
    graph, most = bench.network.graph, most_listed(bench.network.graph)
    check_moral_size(graph)
    apart = comb(len(graph.nodes), 2) - len(graph.edges)
    if not apart:
        return Answer([sentence("Every two nodes are joined, so no independence is implied.")])
    hidden = {*graph.roles.latent, *graph.roles.selected}
    nodes = [node for node in graph.nodes if node not in hidden]
    pairs = (pair for pair in combinations(nodes, 2) if not graph.adjacent(*pair))
    tried = list(islice(pairs, most + 1))
    statements = [
        Independence((a,), (b,), separator)
        for a, b in tried[:most]
        if (separator := graph.minimal_separator(a, b)) is not None
    ]
    local = list(islice(graph.local_independences(), most + 1))
    shield = "parents" if graph.directed else "neighbours"
    said = "Pairs of nodes that can be separated: **#1**. Select one to see why."
    if hidden:  # Then two nodes that no edge joins may still be inseparable.
        apart = len(statements)
        count = "at least #1" if len(tried) > most else "#1"
        said = f"Pairs of measured nodes that can be separated: **{count}**."
    return Answer(
        [
            sentence(said, apart, tone=INDEPENDENT),
            panel(
                "Each pair, given a minimal separator"
                + f" (the first {most})" * (len(tried) > most),
                _statements(graph, statements),
            ),
            panel(
                f"Each node, given its {shield}" + f" (the first {most})" * (len(local) > most),
                _statements(graph, local[:most]),
            ),
        ]
    )


def _roles(bench: Bench) -> View:
    nodes = bench.network.graph.nodes
    index = {node: i for i, node in enumerate(nodes)}
    clear = command_button("Clear", "test", [], [], [], class_="pgm-tool")
    rows = [
        labelled(
            words,
            [removable(node, "role", "", index[node]) for node in getattr(bench.query, role)],
            node_menu(bench, f"Add to “{words}”", nodes, "role", role),
            clear if role == "xs" and any(bench.query) else None,
            tone=tone,
        )
        for role, (words, tone) in _ROLES.items()
    ]
    return tag("div", rows, class_="pgm-roles")


def _separators(bench: Bench) -> View:
    graph, most = bench.network.graph, min(12, most_listed(bench.network.graph))
    check_moral_size(graph)
    found = list(islice(graph.minimal_separators(bench.query.xs, bench.query.ys), most + 1))
    title = f"The first {most} minimal separators" if len(found) > most else "Minimal separators"
    if not found:
        joined = any(graph.adjacent(x, y) for x in bench.query.xs for y in bench.query.ys)
        if joined:
            return panel(title, note("None: nothing separates nodes that an edge joins."))
        return panel(title, note("None: latent or selected nodes keep a path active."))
    buttons = [
        _trying(
            graph,
            f"{{{abridged(given)}}}" if given else "the empty set",
            bench.query.xs,
            bench.query.ys,
            given,
        )
        for given in found[:most]
    ]
    return panel(title, tag("div", buttons, class_="pgm-entries"))


def _statements(graph: Graph, statements: Iterable[Independence]) -> View:
    buttons = [
        _trying(
            graph,
            f"{abridged(xs)} ⊥ {abridged(ys, 6)}{' | ' * bool(given)}{abridged(given)}",
            xs,
            ys,
            given,
        )
        for xs, ys, given in statements
    ]
    return tag("div", buttons, class_="pgm-entries")


def _trying(graph: Graph, words: str, *groups: tuple[str, ...]) -> View:
    indices = [[graph.nodes.index(node) for node in group] for group in groups]
    return command_button(words, "test", *indices, class_="pgm-entry")
