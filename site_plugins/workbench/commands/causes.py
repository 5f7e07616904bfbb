"""The commands that intervene, give soft evidence and mark the roles of nodes."""

from pgm_core import ModelError, QueryError
from pgm_core.arguments import Names
from site_plugins.kit.questions.numerals import read_numeral
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.words import abridged

_MARKED = ("exposure", "outcome", "adjusted", "latent")


def choose_topic(bench: Bench, topic: str) -> Bench:
    """Choose a question about causes."""
    return bench._replace(topic=topic, shown=0)


def intervene(bench: Bench, index: int, place: int) -> Bench:
    """Set a node to a state by force or, if it is so set, let it go."""
    node = bench.name(index)
    pair = node, bench.network.states[node][place]
    if not bench.network.graph.directed or bench.network.tables is None:
        raise QueryError("An intervention needs a Bayesian network, with arrows and tables.")
    document = bench.document.without_evidence_on(node)
    if pair in bench.document.interventions:
        return bench.edited(document, f"Stopped setting {node}.")
    document = document._replace(interventions=(*document.interventions, pair))
    return bench.edited(document, f"Set {node} to {pair[1]}.")


def weigh(bench: Bench, index: int, place: int, text: str) -> Bench:
    """Change the likelihood of one state."""
    node = bench.name(index)
    states, weight = bench.network.states[node], read_numeral(text).value
    if not 0 <= weight < 1e300:
        raise ModelError("A likelihood is a finite number, and is not negative.")
    own = {**dict.fromkeys(states, 1.0), **bench.document.likelihoods.get(node, {})}
    own[states[place]] = float(weight)
    if not any(own.values()):
        raise ModelError("At least one state needs a likelihood above 0.")
    document = bench.document.without_evidence_on(node)
    weights = (*document.weights, *((node, state, it) for state, it in own.items()))
    label = f"Changed the soft evidence on {node}."
    return bench.edited(document._replace(weights=weights), label)


def release(bench: Bench, index: int) -> Bench:
    """Take away a node's evidence, of whichever kind."""
    node = bench.name(index)
    return bench.edited(
        bench.document.without_evidence_on(node), f"Removed the evidence on {node}."
    )


def mark(bench: Bench, role: str, index: int | str) -> Bench:
    """Make a node an exposure, an outcome, adjusted or latent, or with "" none of them."""
    node, roles = bench.name(index), bench.network.graph.roles
    changed = {
        name: [other for other in getattr(roles, name) if other != node] + [node] * (name == role)
        for name in _MARKED
    }
    label = f"Marked {node} as {role}." if role else f"Took away the role of {node}."
    return _with_roles(bench, label, **changed)


def mark_next(bench: Bench, index: int) -> Bench:
    """Give a node the first role that is wanting, or take away the one that it has."""
    roles = bench.network.graph.roles
    if any(bench.name(index) in getattr(roles, name) for name in _MARKED):
        return mark(bench, "", index)
    role = "exposure" if not roles.exposure else "adjusted" if roles.outcome else "outcome"
    return mark(bench, role, index)


def adjust(bench: Bench, indices: list[int]) -> Bench:
    """Adjust for just these nodes."""
    nodes = [*map(bench.name, indices)]
    return _with_roles(bench, f"Adjusted for {abridged(nodes) or 'nothing'}.", adjusted=nodes)


def _with_roles(bench: Bench, label: str, **roles: Names) -> Bench:
    network = bench.network._replace(graph=bench.network.graph.with_roles(**roles))
    return bench.edited(bench.document.with_network(network), label)._replace(shown=0)
