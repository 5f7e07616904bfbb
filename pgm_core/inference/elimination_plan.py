"""The order of an elimination and its cost, which follow from the graph alone."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from pgm_core.arguments import Names, is_missing, listed_names, require, whole_number
from pgm_core.errors import QueryError
from pgm_core.graphs.classes import Graph
from pgm_core.graphs.elimination import Removal, removals
from pgm_core.models.classes import Model
from pgm_core.queries import Evidence, asked_for, findings


class EliminationPlan(NamedTuple):
    """What an elimination order costs, from the graph alone. `removals` are its steps."""

    removals: tuple[Removal, ...]

    @property
    def order(self) -> tuple[str, ...]:
        """The variables, as they are eliminated."""
        return tuple(step.node for step in self.removals)

    @property
    def fill(self) -> tuple[tuple[str, str], ...]:
        """Every edge that is added."""
        return tuple(edge for step in self.removals for edge in step.fill)

    @property
    def cost(self) -> int:
        """The cells of all the products."""
        return sum(step.cells for step in self.removals)

    @property
    def largest(self) -> int:
        """The cells of the largest product."""
        return max((step.cells for step in self.removals), default=0)

    @property
    def width(self) -> int:
        """The most neighbours that a variable has when it goes: the order's induced width."""
        return max((len(step.neighbours) for step in self.removals), default=0)


def elimination_plan(
    model: Model | Graph,
    keep: Names = (),
    evidence: Evidence | None = None,
    *,
    order: Sequence[str] = (),
    states: int = 2,
) -> EliminationPlan:
    """Plan to eliminate all but `keep`: those in `order` first, and then by min-fill.

    A bare graph will do, and then each node has `states` states.

    >>> from pgm_core import UndirectedGraph
    >>> star = UndirectedGraph.parse("hub-a hub-b hub-c")
    >>> elimination_plan(star).cost, elimination_plan(star, order=["hub"]).cost
    (14, 30)
    """
    if isinstance(model, Model):
        seen: Collection[str] = findings(model.states, evidence).seen
        sizes = {name: len(own) for name, own in model.states.items()}
        scopes = [factor.variables for factor in model.factors]
    else:
        require(model, Graph)
        seen = model.in_order(evidence or ())
        if isinstance(evidence, Mapping):
            seen = [n for n, e in evidence.items() if not (is_missing(e) or isinstance(e, Mapping))]
        sizes = dict.fromkeys(model.nodes, whole_number(states, "The number of states", 1))
        scopes = list(model.scopes() if model.directed else model.edges)
    return EliminationPlan(tuple(planned_removals(sizes, scopes, keep, seen, order)))


def planned_removals(
    sizes: dict[str, int],
    scopes: Sequence[tuple[str, ...]],
    keep: Names,
    evidence: Collection[str],
    order: Sequence[str],
) -> Iterator[Removal]:
    """The steps for all but the kept and observed variables, having checked the `order`."""
    kept = asked_for(sizes, keep, evidence)
    if isinstance(order, Mapping | set | frozenset):
        raise QueryError("An elimination order is a list of variables.")
    order = listed_names(order)
    for name in order:
        if name in kept or name in evidence:
            raise QueryError(f"{name!r} is kept or observed, so it cannot be eliminated.")
    free = {name: size for name, size in sizes.items() if name not in evidence}
    scopes = [tuple(name for name in scope if name in free) for scope in scopes]
    return islice(removals(free, scopes, order, last=kept), len(free) - len(kept))
