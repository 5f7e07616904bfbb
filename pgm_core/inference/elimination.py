"""Variable elimination: sum out one variable at a time (Zhang and Poole 1994).

    Σₓ ∏ φ = (∏ of the φ without x) · τ, where τ = Σₓ (∏ of the φ with x)

Only the factors that mention x are multiplied, so no table is larger than it must be.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from math import inf, prod
from typing import NamedTuple

from pgm_core.arguments import Names, require
from pgm_core.buckets import Buckets
from pgm_core.factor import DEFAULT_LIMIT, Factor, indicator, multiply
from pgm_core.graphs.elimination import within_limit
from pgm_core.inference.derivation import Term, derive
from pgm_core.inference.elimination_plan import planned_removals
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Evidence, asked_for, findings


def eliminate(
    model: Model, factors: Buckets, order: Sequence[str], maximize: bool, limit: int
) -> Iterator[tuple[tuple[Factor, ...], Factor, Factor]]:
    """Replace the factors that mention each variable by their τ. What remains is the answer."""
    for x in counted(order, "variable elimination", len(order)):
        used = factors.take(x) or (_ones(model, [x]),)
        product = multiply(used, limit)
        tau = product.max_out(x) if maximize else product.sum_out(x)
        factors.put(tau)
        yield used, product, tau


class EliminationStep(NamedTuple):
    """The factors `used` make `product`, and removing `variable` from that leaves `result`.

    `remaining` is the factors that are left, `result` among them. `fill` is the edges that
    this step adds, and `cost` counts the cells of the products so far. The last step has no
    variable: it multiplies what remains into the answer, and adds nothing to `cost`.
    """

    variable: str | None
    used: tuple[Factor, ...]
    product: Factor
    result: Factor
    remaining: tuple[Factor, ...]
    fill: tuple[tuple[str, str], ...]
    cost: int

    def derivation(self, row: int) -> tuple[Term, ...]:
        """The terms whose sum, or maximum, is row number `row` of `result`."""
        return derive(self.used, self.product, self.result.assignment(row))


def elimination_steps(
    model: Model,
    keep: Names = (),
    evidence: Evidence | None = None,
    *,
    order: Sequence[str] = (),
    maximize: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> Iterator[EliminationStep]:
    """Sum (or maximize) out all but `keep`: those in `order` first, and then by min-fill.

    >>> from pgm_core import MarkovNetwork
    >>> net = MarkovNetwork([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 2, 3, 4])])
    >>> step, answer = elimination_steps(net, keep="B")
    >>> step.variable, step.result.values, [term.value for term in step.derivation(0)]
    ('A', (4.0, 6.0), [1.0, 3.0])
    """
    return _Elimination(model, keep, evidence, order, maximize, limit).steps()


def variable_elimination(
    model: Model,
    keep: Names = (),
    evidence: Evidence | None = None,
    *,
    order: Sequence[str] = (),
    maximize: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> Factor:
    """The last result of `elimination_steps`: weights over `keep`, whose total is Z.

    >>> from pgm_core.examples import sprinkler
    >>> weights = variable_elimination(sprinkler(), "Rain", {"Wet": "yes"})
    >>> round(weights.total, 4), round(weights.normalize()["yes"], 4)
    (0.6471, 0.7079)
    """
    return _Elimination(model, keep, evidence, order, maximize, limit).answer()


class _Elimination:
    """One run of `eliminate`, checked and planned before any number is touched."""

    def __init__(
        self,
        model: Model,
        keep: Names,
        evidence: Evidence | None,
        order: Sequence[str],
        maximize: bool,
        limit: int,
    ) -> None:
        require(model, Model)
        self.evidence, self.limit = findings(model.states, evidence), limit
        self.model, self.keep = model, asked_for(model.states, keep, self.evidence.seen)
        sizes = {name: len(own) for name, own in model.states.items()}
        scopes = [factor.variables for factor in model.factors]
        planned = planned_removals(sizes, scopes, self.keep, self.evidence.seen, order)
        self.plan = within_limit(planned, limit, prod(sizes[name] for name in self.keep))
        order = [step.node for step in self.plan]
        self.factors = Buckets(self.evidence.applied_to(model.factors), order)
        self.run = eliminate(model, self.factors, order, maximize, limit)

    def steps(self) -> Iterator[EliminationStep]:
        """Each step, with a list of all the factors that it leaves."""
        cost = 0
        for (x, _, fill, cells), (used, product, tau) in zip(self.plan, self.run, strict=True):
            cost += cells
            yield EliminationStep(x, used, product, tau, self.factors.remaining, fill, cost)
        answer = self.answer()
        yield EliminationStep(None, self.factors.remaining, answer, answer, (answer,), (), cost)

    def answer(self) -> Factor:
        """Finish the run, and multiply what remains."""
        deque(self.run, maxlen=0)
        answer = multiply([_ones(self.model, self.keep), *self.factors.remaining], self.limit)
        if answer.log_total == -inf:
            raise self.evidence.impossible()
        return answer


def _ones(model: Model, variables: Iterable[str]) -> Factor:
    """A variable that no factor mentions still has its states."""
    return indicator({name: model.states[name] for name in variables})
