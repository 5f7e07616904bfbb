"""Tells which nodes of a retyped graph are old ones under new names."""

from collections.abc import Mapping

from pgm_core import Graph

from .edits import renamed_roles

_MOST_PAIRS = 10_000


def renames(old: Graph, new: Graph) -> dict[str, str]:
    """The new name of each node that has left the graph and had its edges taken by a newcomer.

    Where several would do, they are paired in the order in which the text mentions them.

    >>> from pgm_core import DAG
    >>> renames(DAG.parse("a>b a>c"), DAG.parse("a>x a>y y>z"))
    {'b': 'x', 'c': 'y'}
    """
    gone, fresh = _only_in(old, new), _only_in(new, old)
    if len(gone) == len(fresh) and is_renamed(
        old, new, in_order := dict(zip(gone, fresh, strict=True))
    ):
        return in_order
    found: dict[str, str] = {}
    if len(gone) * len(fresh) > _MOST_PAIRS:
        return found

    def inherits(heir: str, node: str) -> bool:
        """Whether it has all the node's edges to nodes that are known, and there is one."""
        known = {n: found.get(n, n) for n in old.neighbours(node) if n in found or n not in gone}
        if not known:
            return not old.neighbours(node) and not new.neighbours(heir)
        return all(
            new.has_edge(heir, now) if old.has_edge(node, was) else new.has_edge(now, heir)
            for was, now in known.items()
        )

    for node in gone + gone[::-1]:  # Twice, as matching one node can identify its neighbour.
        if node not in found:
            heirs = [heir for heir in fresh if inherits(heir, node)]
            exact = [h for h in heirs if len(new.neighbours(h)) == len(old.neighbours(node))]
            if heirs:
                found[node] = (exact if len(heirs) > len(gone) - len(found) and exact else heirs)[0]
                fresh.remove(found[node])
    return found


def is_renamed(old: Graph, new: Graph, names: Mapping[str, str]) -> bool:
    """Whether the new names are all that differs."""
    edges = [(names.get(a, a), names.get(b, b)) for a, b in old.edges]
    graph = type(old)(edges, [names.get(node, node) for node in old.nodes])
    return graph.with_roles(**renamed_roles(old.roles, names)._asdict()) == new


def _only_in(graph: Graph, other: Graph) -> list[str]:
    mentioned = dict.fromkeys([*(node for edge in graph.edges for node in edge), *graph.nodes])
    shared = set(other.nodes)
    return [node for node in mentioned if node not in shared]
