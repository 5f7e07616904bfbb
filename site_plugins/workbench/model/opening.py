"""Networks from files, examples and typed text."""

import pgm_core
from pgm_core import BayesianNetwork, Graph, Model

from . import layout
from .network import YES_NO, Network, build, valid_title

EXAMPLES = {
    "sprinkler": "Sprinkler",
    "burglary": "Burglar alarm",
    "asia": "Chest clinic",
    "student": "Student",
    "misconception": "Misconception (undirected)",
    "m_bias": "M-bias (a graph alone)",
}
_M_BIAS = """dag {
  U [pos="0,0"] V [pos="2,0"] M [pos="1,1"] X [pos="0,2"] Y [pos="2,2"]
  X <- U -> M <- V -> Y <- X
}"""


def example(key: str) -> Network:
    """One of `EXAMPLES`."""
    if key == "m_bias":
        return network_from(pgm_core.loads(_M_BIAS), "M-bias")
    model = getattr(pgm_core.examples, key)()
    return network_from(model, model.name)


def empty(directed: bool) -> Network:
    """A network with no nodes."""
    return build("Untitled", directed, {}, (), None, {})


def network_from(found: Model | Graph, name: str) -> Network:
    """What `pgm_core` has read, laid out for the canvas."""
    name = valid_title(name)
    if isinstance(found, Graph):
        graph, states, tables = found, dict.fromkeys(found.nodes, YES_NO), None
        network = build(name, graph.directed, states, graph.edges, tables, {}, graph.roles)
    else:
        graph = found.graph
        directed = isinstance(found, BayesianNetwork)
        network = build(name, directed, dict(found.states), (), found.factors, {})
    # The file's own units may be fractions of a pixel, so they are scaled before any rounding.
    return layout.fitted(network._replace(graph=network.graph.with_positions(graph.positions)))
