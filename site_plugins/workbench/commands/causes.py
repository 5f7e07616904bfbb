"""The commands that choose a question about causes, and mark the roles of nodes for it."""

from pgm_core.arguments import Names
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.words import abridged

_MARKED = ("exposure", "outcome", "adjusted", "latent")


def choose_topic(bench: Bench, topic: str) -> Bench:
    """Choose a question about causes."""
    return bench._replace(topic=topic, shown=0)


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
    """Make a node the exposure, else the outcome, else adjusted; or take away its role."""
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
