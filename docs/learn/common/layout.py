"""Keeping the nodes still between pictures of related graphs."""

from pgm_core import Graph
from site_plugins.kit import geometry


def places(graph: Graph) -> dict[str, tuple[float, float]]:
    """Where `diagram` would put the nodes, so that they stay there when edges are added."""
    centres = geometry.place(dict.fromkeys(graph.nodes, (20, 20)), graph.edges, graph.directed)
    return {node: (x / 80, y / 80) for node, (x, y) in centres.items()}
