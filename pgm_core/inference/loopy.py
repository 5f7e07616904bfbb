"""Loopy belief propagation: sum-product run as if there were no loops, until it settles.

    μ(x → f) = ψₓ ∏ μ(g → x), over the other factors g of x
    μ(f → x) = Σ f ∏ μ(y → f), over the other variables y of f

A sweep sends all the messages of the second kind, and then all of the first.
Murphy, Weiss and Jordan (1999) found that it is often close, and sometimes oscillates.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import expm1, inf
from typing import TYPE_CHECKING, NamedTuple

from pgm_core.arguments import require, whole_number
from pgm_core.errors import ImpossibleEvidence, QueryError
from pgm_core.factor import Factor, geometric_mean, indicator
from pgm_core.inference.sum_product import all_but_each, send
from pgm_core.machine import use_numpy
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Evidence, Marginals, as_marginals, findings
from pgm_core.scopes import States
from pgm_core.tables import LARGEST_LOG

if TYPE_CHECKING:
    from pgm_core.inference.loopy_arrays import ArrayMessages

_USUAL_SWEEPS = 30
#: For each variable, a message on its edge to each of its factors, by the factor's number.
Messages = dict[str, dict[int, Factor]]


def to_factors(psi: Mapping[str, Factor], heard: Messages) -> Messages:
    """Every μ(x → f), from what the variables have `heard`."""
    return {x: all_but_each(psi[x], heard[x]) for x in psi}


def to_variables(
    factors: Sequence[Factor], heard: Messages, maximize: bool
) -> Iterator[tuple[int, str, Factor]]:
    """Every μ(f → x), from what the factors have `heard`."""
    for f, factor in enumerate(factors):
        for x in factor.variables:
            others = [heard[y][f] for y in factor.variables if y != x]
            yield f, x, send(factor, others, [x], maximize).table


def belief(own: Factor, heard: Mapping[int, Factor], told: Mapping[int, Factor]) -> Factor:
    """ψₓ ∏ μ(f → x) over all the factors of x: on any one edge, the two messages' product."""
    for f in heard:
        return heard[f].times(told[f])
    return own


class LoopySweep(NamedTuple):
    """The approximate `marginals` after `sweep` updates of every message.

    `change` is the largest relative change, from 0 to 1, in any entry of a message in this
    sweep. It is measured before damping, so that heavy damping does not look like convergence.
    `converged` beliefs are exact on a tree, and may be far out on other graphs.
    """

    sweep: int
    marginals: Marginals
    change: float
    converged: bool


def loopy_steps(
    model: Model,
    evidence: Evidence | None = None,
    *,
    damping: float = 0.0,
    sweeps: int = 200,
    tolerance: float = 1e-8,
    maximize: bool = False,
) -> Iterator[LoopySweep]:
    """Update all messages at once, until none changes by `tolerance` or `sweeps` run out.

    A damped message is old^damping × new^(1 - damping). Evidence is found to be impossible
    only if the messages rule out every state of some variable, which loops can hide.

    >>> from pgm_core import EnergyModel, UndirectedGraph
    >>> loop = EnergyModel.ising(UndirectedGraph.parse("a-b-c-a"), coupling=1, field=0.1)
    >>> *_, last = loopy_steps(loop)
    >>> last.converged, round(last.marginals["a"]["+1"], 2), round(loop.marginals()["a"]["+1"], 2)
    (True, 0.8, 0.64)
    """
    run = _sweeps(model, evidence, damping, sweeps, tolerance, maximize, every=True)
    return (sweep for sweep, _ in run)


def loopy_messages(
    model: Model,
    evidence: Evidence | None = None,
    *,
    damping: float = 0.0,
    sweeps: int = 200,
    tolerance: float = 1e-8,
    maximize: bool = False,
) -> Iterator[tuple[LoopySweep, dict[tuple[str, str], Factor]]]:
    """Each of the `loopy_steps`, with its normalized messages by (factor, variable).

    Factors have their names in `model.to_factor_graph()`. One with fewer than two unobserved
    variables always says the same, and is left out.

    >>> from pgm_core import FactorGraph
    >>> net = FactorGraph({"f": Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 3, 5, 7])})
    >>> _, messages = next(loopy_messages(net))
    >>> messages["f", "A"].values
    (0.25, 0.75)
    """
    require(model, Model)
    seen = findings(model.states, evidence).seen
    named = model.to_factor_graph().named_factors
    names = [f for f, it in named.items() if sum(x not in seen for x in it.variables) > 1]
    run = _sweeps(model, evidence, damping, sweeps, tolerance, maximize, True, on_arrays=False)
    for sweep, messages in run:
        assert isinstance(messages, _FactorMessages)
        yield sweep, {(names[f], x): mu for x, it in messages.heard.items() for f, mu in it.items()}


def loopy_propagation(
    model: Model,
    evidence: Evidence | None = None,
    *,
    damping: float = 0.0,
    sweeps: int = 200,
    tolerance: float = 1e-8,
    maximize: bool = False,
) -> LoopySweep:
    """The last of the `loopy_steps`. Look at its `converged` before its `marginals`.

    >>> from pgm_core.examples import burglary
    >>> last = loopy_propagation(burglary(), {"JohnCalls": "yes", "MaryCalls": "yes"})
    >>> last.converged, round(last.marginals["Burglary"]["yes"], 3)
    (True, 0.284)
    """
    return next(_sweeps(model, evidence, damping, sweeps, tolerance, maximize, every=False))[0]


def _sweeps(
    model: Model,
    evidence: Evidence | None,
    damping: float,
    sweeps: int,
    tolerance: float,
    maximize: bool,
    every: bool,
    on_arrays: bool = True,
) -> Iterator[tuple[LoopySweep, _FactorMessages | ArrayMessages]]:
    """The result of `every` sweep, or only of the last, with the messages as they then stand."""
    if not 0 <= damping < 1:
        raise QueryError("Damping must be from 0 up to but not 1.")
    require(model, Model)
    found = findings(model.states, evidence)
    sweeps = whole_number(sweeps, "The number of sweeps", 1)
    observed = [found.on(x, model.states[x]) for x in found.seen]
    factors = [*observed, *found.applied_to(model.factors)]
    kind: type[_FactorMessages | ArrayMessages] = _FactorMessages
    work = sum([len(f) * len(f.variables) for f in model.factors])
    if on_arrays and use_numpy(work, _USUAL_SWEEPS):
        from pgm_core.inference import loopy_arrays

        kind = loopy_arrays.ArrayMessages
    try:
        messages = kind(model.states, factors, maximize)
        for number in counted(range(1, sweeps + 1), "loopy propagation", sweeps):
            change = 0.0 - expm1(-messages.sweep(damping))
            converged = change <= tolerance
            if every or converged or number == sweeps:
                yield LoopySweep(number, messages.marginals(), change, converged), messages
            if converged:
                return
    except ImpossibleEvidence:
        raise found.impossible() from None


class _FactorMessages:
    """The latest messages that the variables have heard from the factors, and told them."""

    def __init__(self, states: States, factors: Sequence[Factor], maximize: bool) -> None:
        self.maximize = maximize
        # ψ is what never changes: a variable's evidence, and its factors with no other variable.
        self.psi = {x: indicator({x: own}) for x, own in states.items()}
        self.factors: list[Factor] = []
        self.heard: Messages = {x: {} for x in states}
        even = {x: ones.normalize() for x, ones in self.psi.items()}
        for factor in map(_normalized, factors):
            if len(factor.variables) == 1:
                self.psi[factor.variables[0]] *= factor
            elif factor.variables:
                for x in factor.variables:
                    self.heard[x][len(self.factors)] = even[x]
                self.factors.append(factor)
        self.told = to_factors(self.psi, self.heard)

    def sweep(self, damping: float) -> float:
        """Update every message, and return the largest change in a logarithm before damping."""
        largest = 0.0
        for f, x, message in to_variables(self.factors, self.told, self.maximize):
            old, new = self.heard[x][f], _normalized(message)
            for a, b in zip(old.logs, new.logs):  # noqa: B905 (the hottest loop)
                if a != b and abs(a - b) > largest:
                    largest = abs(a - b)
            self.heard[x][f] = geometric_mean(old, new, damping) if damping else new
        self.told = to_factors(self.psi, self.heard)
        return largest

    def marginals(self) -> Marginals:
        return as_marginals({x: belief(self.psi[x], self.heard[x], self.told[x]) for x in self.psi})


def _normalized(message: Factor) -> Factor:
    message = message.normalize()
    # Around loops of hard constraints a log can double in each sweep. It must not reach -inf,
    # which would claim that a state is impossible.
    if 0.0 in message.values and message.spread > LARGEST_LOG:
        logs = [max(log, -LARGEST_LOG) if log > -inf else log for log in message.logs]
        return Factor.from_logs(message.states, logs)
    return message
