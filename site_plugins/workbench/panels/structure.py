"""The Structure panel: its questions, and those that derive another graph."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, islice

from pgm_core import DAG, BipartiteGraph, TooLarge, UndirectedGraph
from pgm_core.graphs.elimination import removals
from site_plugins.kit import items, note, panel, plural, rich, row, sentence, stat
from site_plugins.kit.actions import menu
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model import table_edits
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import MOST_EDGES, Edge, check_limit
from site_plugins.workbench.model.words import abridged, edge_names, table_name

from . import separation
from .paths import check_moral_size, most_listed
from .pieces import Answer, choices

_MOST_CLIQUES = 2000
_LISTED = 100


def structure_panel(bench: Bench) -> Answer:
    """The answer to the question that is chosen."""
    titles = {key: title for key, (title, _) in QUESTIONS.items()}
    chooser = menu("Question", titles, "ask", chosen=bench.question)
    try:
        words, marks = QUESTIONS[bench.question][1](bench)
    except TooLarge as error:
        refusal = sentence(
            "The graph is too large for this question. #1", str(error), tone="orange"
        )
        return Answer([chooser, refusal])
    return Answer([chooser, separation.roles_note(bench.network.graph), *words], marks)


def _moralized(bench: Bench) -> UndirectedGraph:
    check_moral_size(bench.network.graph)
    return bench.network.graph.moralize()


def _edge_list(edges: Iterable[Edge]) -> str:
    return abridged(edge_names(edges), 30)


def _cliques(bench: Bench) -> Answer:
    graph = _moralized(bench)
    cliques = sorted(graph.maximal_cliques(limit=_MOST_CLIQUES), key=len, reverse=True)
    if not cliques:
        return Answer([sentence("There are no nodes, and so no cliques.")])
    shown = min(bench.shown, len(cliques) - 1)
    words = [
        sentence(
            "The #1 has **#2**. The largest has #3.",
            "moral graph" if bench.network.graph.directed else "graph",
            plural(len(cliques), "maximal clique"),
            plural(len(cliques[0]), "node"),
        ),
        choices([abridged(clique) for clique in cliques[:_LISTED]], shown),
        note("These are the #1 largest.", _LISTED) if len(cliques) > _LISTED else None,
    ]
    band = list(combinations(cliques[shown], 2))
    marks = Marks(dict.fromkeys(cliques[shown], "green"), band=band, lines=graph.edges)
    return Answer(words, marks._replace(redrawn=bench.network.graph.directed))


def _moral(bench: Bench) -> Answer:
    graph = bench.network.graph
    if not isinstance(graph, DAG):
        return Answer([sentence("An undirected graph is its own moral graph.")])
    check_moral_size(graph)
    added = graph.moral_edges()
    said = "Moralizing drops the arrowheads, and adds **#1** between parents of one child."
    words = [sentence(said, plural(len(added), "edge")), note("#1", _edge_list(added))]
    return Answer(words, Marks(lines=graph.edges, added=added, redrawn=True))


def _triangulation(bench: Bench) -> Answer:
    graph = _moralized(bench)
    sizes = {node: len(states) for node, states in bench.network.states.items()}
    steps, fill = [], list[Edge]()
    for step in removals(sizes, graph.edges):
        steps.append(step)
        fill += step.fill
        check_limit(len(fill), MOST_EDGES, "or more fill edges")
    name = "moral graph" if bench.network.graph.directed else "graph"
    words = [
        sentence("Min-fill makes the #1 chordal with **#2**.", name, plural(len(fill), "fill edge"))
        if fill
        else sentence("The #1 is **already chordal**.", name),
        note("#1", _edge_list(fill)),
        row(
            stat("nodes in the largest clique", max([len(s.neighbours) + 1 for s in steps] or [0])),
            stat("cells in the largest table", max([step.cells for step in steps] or [0])),
        ),
        panel("Elimination order", note("#1", abridged([step.node for step in steps], _LISTED))),
    ]
    return Answer(words, Marks(lines=graph.edges, added=fill, redrawn=True))


def _scopes(bench: Bench) -> list[tuple[str, ...]]:
    _, graph, _, tables = bench.network
    if tables is not None:
        return [table.variables for table in tables]
    if isinstance(graph, UndirectedGraph):
        return list(graph.maximal_cliques(limit=_MOST_CLIQUES))
    return list(graph.scopes())


def _factor_graph(bench: Bench) -> Answer:
    graph, scopes = bench.network.graph, _scopes(bench)
    check_limit(sum(map(len, scopes)), 2 * MOST_EDGES, "edges")
    whole = BipartiteGraph.of(scopes, graph.nodes)
    factors = dict(zip(whole.factors, scopes, strict=True))
    shape = "has no loop, so sum-product is exact" if whole.graph.is_forest() else "has a loop"
    shown = min(bench.shown, len(scopes) - 1)
    band = [(factor, node) for factor in whole.factors[shown:][:1] for node in factors[factor]]
    words = [
        sentence("With **#1**, the factor graph #2.", plural(len(scopes), "factor"), shape),
        choices([table_name(scope, graph.directed) for scope in scopes[:_LISTED]], shown),
        note("These are the first #1.", _LISTED) if len(scopes) > _LISTED else None,
    ]
    return Answer(words, Marks(band=band, lines=whole.graph.edges, factors=factors, redrawn=True))


@lru_cache(maxsize=2)
def _equivalent_graphs(graph: DAG, _edges: Sequence[Edge], most: int) -> list[DAG]:
    """The edges are in the cache's key because their order, which `==` ignores, sets the list's."""
    return list(islice(graph.equivalent_graphs(), most))


def _equivalence(bench: Bench) -> Answer:
    graph = bench.network.graph
    if not isinstance(graph, DAG):
        if cycle := _moralized(bench).chordless_cycle():
            said = "**No DAG** implies the same independences: the cycle through #1 has no chord."
            band = list(zip(cycle, cycle[1:] + cycle[:1], strict=True))
            return Answer([sentence(said, abridged(cycle))], Marks(band=band, band_tone="orange"))
        said = "The graph is chordal, so **this DAG** implies the same independences."
        return Answer(
            [sentence(said)], Marks(arrows=_moralized(bench).orient().edges, redrawn=True)
        )
    check_moral_size(graph)
    most = 5 * most_listed(graph)
    members = _equivalent_graphs(graph, graph.edges, most + 1)
    size = f"more than {most} DAGs" if len(members) > most else plural(len(members), "DAG")
    _, arrows, lines = graph.essential_graph()
    listed = members[:20] if lines else []
    shown = min(bench.shown, len(listed))
    turned = [[f"{a} → {b}" for a, b in dag.edges if not graph.has_edge(a, b)] for dag in listed]
    entries = ["What they all share", *[f"With {abridged(t)}" if t else "As drawn" for t in turned]]
    immoralities = [str(immorality) for immorality in graph.immoralities()]
    said = "The equivalence class has **#1**. They share #2, and #3 can point either way."
    words = [
        sentence(said, size, plural(len(arrows), "arrow"), plural(len(lines), "edge")),
        choices(entries, shown) if listed else None,
        note("These are the first #1.", len(listed)) if len(members) > len(listed) > 0 else None,
        panel("Immoralities", note("#1", abridged(immoralities, 30) or "None.")),
    ]
    if shown:
        return Answer(words, Marks(arrows=listed[shown - 1].edges, redrawn=True))
    return Answer(words, Marks(arrows=arrows, lines=lines, redrawn=True))


def _parameters(bench: Bench) -> Answer:
    network = bench.network
    if network.tables is None:
        _scopes(bench)  # Refuses a graph with too many cliques.
    model = network.model or table_edits.with_tables(network).model
    assert model is not None
    directed = network.graph.directed
    sizes = [
        rich("#1: #2", table_name(t.variables, directed), plural(len(t), "cell"))
        for t in model.factors[:_LISTED]
    ]
    return Answer(
        [
            sentence(
                "The model has **#1**. One table over all its nodes would have #2.",
                plural(model.free_parameters, "free parameter"),
                model.joint_cells - 1,
            ),
            note("This counts each node's states, which are two unless you have changed them.")
            if network.tables is None
            else None,
            panel(
                f"{plural(model.cells, 'cell')} in {plural(len(model.factors), 'table')}",
                items(*sizes),
            ),
        ]
    )


QUESTIONS: dict[str, tuple[str, Callable[[Bench], Answer]]] = {
    "separation": ("Separation, paths and separators", separation.separation),
    "blanket": ("Markov blanket", separation.blanket),
    "independences": ("Implied independences", separation.independences),
    "cliques": ("Cliques", _cliques),
    "moral": ("Moral graph", _moral),
    "triangulation": ("Triangulation", _triangulation),
    "factors": ("Factor graph", _factor_graph),
    "equivalence": ("Equivalence class", _equivalence),
    "parameters": ("Parameter count", _parameters),
}
