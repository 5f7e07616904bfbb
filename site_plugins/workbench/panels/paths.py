"""What the questions about separation and adjustment share: lists of paths, and their limits."""

from itertools import islice, pairwise
from math import comb

from pgm_core import DAG, Graph, PathVerdict
from site_plugins.kit import Tone
from site_plugins.kit.views.working.separation import ACTIVE, INDEPENDENT
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model.document import Names
from site_plugins.workbench.model.network import MOST_EDGES, check_limit

MOST_SETS = 12


def most_listed(graph: Graph) -> int:
    """How many entries a list may have, when each takes a search of the graph."""
    return max(2, min(40, 8000 // (1 + len(graph.nodes) + len(graph.edges))))


def check_moral_size(graph: Graph) -> None:
    """Refuse a graph whose moral graph could be enormous."""
    if isinstance(graph, DAG):
        pairs = sum(comb(len(graph.parents(node)), 2) for node in graph.nodes)
        check_limit(pairs, 2 * MOST_EDGES, "pairs of parents")


def listed_paths(
    graph: Graph, xs: Names, ys: Names, given: Names, witness: Names | None
) -> tuple[str, list[PathVerdict]]:
    """A heading, and the first paths from `xs` to `ys`. The `witness` is always among them."""
    most = most_listed(graph)
    found = list(islice(graph.paths(xs, ys), most + 1))
    listed = dict.fromkeys([*([witness] if witness else []), *found[:most]])
    heading = f"The first {len(listed)} paths" if len(found) > most else "Paths"
    return heading, [graph.explain_path(path, given) for path in listed]


def with_path(marks: Marks, path: PathVerdict, active_tone: Tone = ACTIVE) -> Marks:
    """With a band along a path, and a cross on each node that blocks it."""
    return marks._replace(
        band=list(pairwise(path.nodes)),
        band_tone=active_tone if path.active else INDEPENDENT,
        crossed=[junction.node for junction in path.junctions if not junction.open],
    )
