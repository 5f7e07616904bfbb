"""Inference by brute force: write out the weight of every joint state.

Russell and Norvig, *Artificial Intelligence: A Modern Approach*, "Inference by enumeration".
"""

from __future__ import annotations

from math import inf, prod
from typing import NamedTuple

from pgm_core.arguments import require
from pgm_core.errors import TooLarge
from pgm_core.factor import DEFAULT_LIMIT, Factor, indicator, multiply
from pgm_core.graphs.elimination import REMEDIES
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Evidence, Findings, findings
from pgm_core.scopes import States


class Work(NamedTuple):
    """The `multiplications` and `additions` that enumeration takes to find Z."""

    multiplications: int
    additions: int

    @property
    def operations(self) -> int:
        """The multiplications plus the additions."""
        return self.multiplications + self.additions


def enumerate_weights(
    model: Model, evidence: Evidence | None = None, *, limit: int = DEFAULT_LIMIT
) -> Factor:
    """The weight of each joint state of the unobserved variables. Their total is Z.

    >>> from pgm_core import MarkovNetwork
    >>> f = Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 2, 3, 4])
    >>> enumerate_weights(MarkovNetwork([f, f])).total
    30.0
    """
    found, states = _unobserved(model, evidence)
    if (terms := prod(map(len, states.values()))) > limit:
        raise TooLarge(terms, limit, remedy=REMEDIES)
    factors = [indicator(states), *found.applied_to(model.factors)]
    weights = multiply(counted(factors, "enumeration", len(factors)), limit)
    if weights.log_total == -inf:
        raise found.impossible()
    return weights


def enumeration_work(model: Model, evidence: Evidence | None = None) -> Work:
    """What enumeration takes, counted but not run: a product for each state, then their sum.

    >>> from pgm_core.examples import sprinkler
    >>> enumeration_work(sprinkler())
    Work(multiplications=48, additions=15)
    """
    found, states = _unobserved(model, evidence)
    terms, factors = prod(map(len, states.values())), len(model.factors) + len(found.likelihoods)
    return Work(terms * max(factors - 1, 0), terms - 1)


def _unobserved(model: Model, evidence: Evidence | None) -> tuple[Findings, States]:
    require(model, Model)
    found = findings(model.states, evidence)
    return found, {name: own for name, own in model.states.items() if name not in found.seen}
