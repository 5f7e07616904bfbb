"""Questions about independence: separation and its paths, separators, blankets."""

from collections.abc import Iterable
from itertools import combinations, islice
from math import comb

from pgm_core import DAG, Graph, Independence
from site_plugins.kit import Tone, View, items, note, panel, rich, sentence
from site_plugins.kit.actions import command_button
from site_plugins.kit.views.working.separation import (
    INDEPENDENT,
    X_TONE,
    Y_TONE,
    conclusion,
    end_tones,
    explained_path,
)
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.document import Names
from site_plugins.workbench.model.words import abridged

from .paths import MOST_SETS, check_moral_size, listed_paths, most_listed, with_path
from .pieces import (
    Answer,
    choices,
    entry_list,
    form_rows,
    labelled,
    node_menu,
    removable,
    set_name,
)

_ROLES: dict[str, tuple[str, Tone]] = {
    "xs": ("Is", X_TONE),
    "ys": ("separated from", Y_TONE),
    "given": ("given", "grey"),
}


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
    """Whether two sets are separated, with the paths between them and their separators."""
    graph, (xs, ys, given) = bench.network.graph, bench.query
    tones = end_tones(xs, ys)
    given += tuple(node for node in graph.roles.selected if node not in xs + ys + given)
    if not xs or not ys:
        ask = "Select a second node." if xs else "Select two nodes, and then any that are given."
        return Answer([_roles(bench), sentence(ask)], Marks(tones, given))
    witness = graph.active_path(xs, ys, given)
    heading, paths = listed_paths(graph, xs, ys, given, witness)
    paths.sort(key=lambda path: not path.active)
    verdict = conclusion(graph, xs, ys, given, witness, joined=bool(paths))
    marks, listing = Marks(tones, given), None
    if paths:
        shown = min(bench.shown, len(paths) - 1)
        marks = with_path(marks, paths[shown])
        listing = panel(heading, choices([explained_path(graph, path) for path in paths], shown))
    return Answer([_roles(bench), verdict, listing, _separators(bench)], marks)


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
    nearest = "parents" if graph.directed else "neighbours"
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
                f"Each node, given its {nearest}" + f" (the first {most})" * (len(local) > most),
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
    return form_rows(rows)


def _separators(bench: Bench) -> View:
    graph, most = bench.network.graph, min(MOST_SETS, most_listed(bench.network.graph))
    check_moral_size(graph)
    found = list(islice(graph.minimal_separators(bench.query.xs, bench.query.ys), most + 1))
    title = f"The first {most} minimal separators" if len(found) > most else "Minimal separators"
    if not found:
        joined = any(graph.adjacent(x, y) for x in bench.query.xs for y in bench.query.ys)
        if joined:
            return panel(title, note("None: nothing separates nodes that an edge joins."))
        return panel(title, note("None: latent or selected nodes keep a path active."))
    xs, ys, _ = bench.query
    return panel(
        title, entry_list([_query_button(graph, set_name(it), xs, ys, it) for it in found[:most]])
    )


def _statements(graph: Graph, statements: Iterable[Independence]) -> View:
    def written(xs: Names, ys: Names, given: Names) -> str:
        return f"{abridged(xs)} ⊥ {abridged(ys, 6)}" + (f" | {abridged(given)}" if given else "")

    return entry_list([_query_button(graph, written(*it), *it) for it in statements])


def _query_button(graph: Graph, words: str, *groups: Names) -> View:
    """A button that makes these the nodes of the question about separation."""
    indices = [[graph.nodes.index(node) for node in group] for group in groups]
    return command_button(words, "test", *indices, class_="pgm-entry")
