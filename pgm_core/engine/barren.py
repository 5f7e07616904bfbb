"""What a query on a Bayesian network can leave out. Table number v is that of variable v.

A posterior depends only on the ancestors of its variable and of the evidence. The other variables
are *barren*: their tables sum to 1, children first (Shachter 1986).
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from math import fsum
from operator import mul

from pgm_core.engine.plans import Scope
from pgm_core.tables import Cells


def ancestral_set(families: Sequence[Scope], variables: Iterable[int]) -> set[int]:
    """These variables and their ancestors."""
    found = set(variables)
    frontier = list(found)
    for v in frontier:
        for parent in families[v]:
            if parent not in found:
                found.add(parent)
                frontier.append(parent)
    return found


def with_dependent_parents(
    families: Sequence[Scope],
    parents_first: Iterable[int],
    evidence: Collection[int],
    observed: Container[int],
) -> list[int]:
    """The barren variables whose parents may depend on each other, given the `evidence`.

    The posterior of any other follows from its parents' by `predicted`, and needs no tree.

    >>> with_dependent_parents([(0,), (0, 1), (0, 2), (1, 2, 3), (3, 4)], range(5), [], [])
    [3]
    """
    informed = ancestral_set(families, evidence)
    # A bit stands for each source of chance. The evidence's ancestors count as one.
    sources, found = [0] * len(families), []
    for v in parents_first:
        if v in informed:
            sources[v] = int(v not in observed)
            continue
        own, shared = 0, 0
        for parent in families[v]:
            shared |= own & sources[parent]
            own |= sources[parent]
        sources[v] = own or 2 << v
        if shared:
            found.append(v)
    return found


def predicted(family: Scope, table: Sequence[float], posteriors: Mapping[int, Cells]) -> Cells:
    """The posterior of a barren child whose parents are independent.

    >>> predicted((0, 1), [1, 0, 0.5, 0.5], {0: [0.5, 0.5]})
    [0.75, 0.25]
    """
    rows = posteriors[family[0]] if len(family) > 1 else [1.0]
    for parent in family[1:-1]:
        rows = [p * q for p in rows for q in posteriors[parent]]
    size = len(table) // len(rows)
    weights = [fsum(map(mul, rows, table[state::size])) for state in range(size)]
    total = fsum(weights)
    return [weight / total for weight in weights]
