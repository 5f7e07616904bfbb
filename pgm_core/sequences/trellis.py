"""Sum-product and max-product on a chain: the forward-backward and Viterbi algorithms.

Everything is held in logarithms, so no sequence is too long. A state may fall behind by a factor
of 10^1000 and still come back, which rescaling each step would not allow.

Rabiner (1989), "A tutorial on hidden Markov models and selected applications in speech
recognition", *Proceedings of the IEEE* 77.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import exp, fsum, inf
from operator import add
from typing import TYPE_CHECKING, NamedTuple

from pgm_core.draws import Draws, thresholds
from pgm_core.errors import ImpossibleEvidence, ModelError, QueryError
from pgm_core.factor import Factor
from pgm_core.progress import counted
from pgm_core.queries import Distribution
from pgm_core.scopes import checked_states
from pgm_core.sequences.log_matrix import LogMatrix, Logs
from pgm_core.tables import log_normalize, log_sum_exp

if TYPE_CHECKING:
    from pgm_core.models.classes import MarkovNetwork


class Trellis:
    """A distribution over paths, which take one of the `states` at each step.

    A path's log-weight is the sum of its `nodes[t][j]` and its `edges[i][j]`, where -inf forbids.
    Steps count from 0. An HMM gives a trellis for each sequence, and so does a CRF.

    >>> trellis = Trellis(["a", "b"], nodes=[[2, 0], [0, 0.5]], edges=[[1, 0], [0, 1]])
    >>> trellis.best_path(), round(trellis.marginals()[1]["a"], 3)
    (['a', 'a'], 0.559)
    """

    def forward(self) -> Iterator[Logs]:
        """log α at each step: the total weight of the paths that end in each state.

        αₜ(j) = nodeₜ(j) Σᵢ αₜ₋₁(i) edge(i, j)
        """
        arriving = [0.0] * len(self.states)
        for t, node in enumerate(counted(self.nodes, "the forward pass", len(self.nodes))):
            alpha = _possible(tuple(map(add, arriving, node)), t)
            yield alpha
            arriving = self._into.times(alpha)

    def backward(self) -> Iterator[Logs]:
        """log β, from the last step to the first: the total weight of the ways to go on.

        βₜ(i) = Σⱼ edge(i, j) nodeₜ₊₁(j) βₜ₊₁(j)
        """
        beta = [0.0] * len(self.states)
        for node in counted(reversed(self.nodes), "the backward pass", len(self.nodes)):
            yield tuple(beta)
            beta = self._out_of.times(list(map(add, beta, node)))

    @property
    def log_partition(self) -> float:
        """The logarithm of the total weight of all paths, which is -inf if there are none."""
        try:
            return log_sum_exp(self._alphas[-1]) if self.nodes else 0.0
        except ImpossibleEvidence:
            return -inf

    def marginals(self) -> list[Distribution]:
        """The distribution of the state at each step, which is in proportion to α β."""
        both = zip(self._alphas, self._betas, strict=True)
        return [normalized(self.states, list(map(add, alpha, beta))) for alpha, beta in both]

    def pair_marginals(self) -> Iterator[dict[tuple[str, str], float]]:
        """For each step but the last, the probability of each allowed edge to the next."""
        allowed = [(i, j, w) for i, edges in enumerate(self._out_of.rows) for j, w in edges]
        pairs = [(self.states[i], self.states[j]) for i, j, _ in allowed]
        for alpha, node, beta in zip(self._alphas, self.nodes[1:], self._betas[1:], strict=False):
            logs = log_normalize([alpha[i] + w + node[j] + beta[j] for i, j, w in allowed])
            yield dict(zip(pairs, map(exp, logs), strict=True))

    def edge_counts(self) -> dict[tuple[str, str], float]:
        """How often a path is expected to take each allowed edge: the sum of `pair_marginals`."""
        alphas, betas = self._alphas[:-1], self._betas
        # log Z at each step, so that rounding along a long sequence cancels.
        totals = [log_sum_exp(map(add, *both)) for both in zip(alphas, betas, strict=False)]
        counts = {}
        states = range(len(self.states))
        later = list(zip(self.nodes[1:], betas[1:], strict=True))
        after = [[node[j] + beta[j] for node, beta in later] for j in states]
        for i, edges in enumerate(self._out_of.rows):
            before = [alpha[i] - total for alpha, total in zip(alphas, totals, strict=True)]
            for j, w in edges:
                shares = [exp(log + w) for log in map(add, before, after[j])]
                counts[self.states[i], self.states[j]] = fsum(shares)
        return counts

    def viterbi_steps(self) -> Iterator[ViterbiStep]:
        """The forward pass with max in place of sum. A tie goes to the earlier state."""
        best: list[tuple[float, int | None]] = [(0.0, None)] * len(self.states)
        for t, node in enumerate(counted(self.nodes, "the Viterbi pass", len(self.nodes))):
            arriving, pointers = zip(*best, strict=True)
            delta = _possible(tuple(map(add, arriving, node)), t)
            yield ViterbiStep(delta, pointers)
            best = [_best_edge(delta, edges) for edges in self._into.rows]

    def best_path(self) -> list[str]:
        """The path of greatest weight, found by following the back-pointers from the best end."""
        steps, path = list(self.viterbi_steps()), []
        state = steps[-1].logs.index(max(steps[-1].logs)) if steps else None
        while state is not None:
            path.append(self.states[state])
            state = steps.pop().pointers[state]
        return path[::-1]

    def sample_path(self, *, seed: int | str = 0) -> list[str]:
        """A path drawn by its weight: forward filtering, then backward sampling."""
        draws, path, onward = Draws(seed, "path"), [], [0.0] * len(self.states)
        for alpha in reversed(self._alphas):
            chances = normalized(self.states, list(map(add, alpha, onward)))
            state = bisect(thresholds(chances.values()), draws.uniform())
            path.append(self.states[state])
            onward = [row[state] for row in self.edges]
        return path[::-1]

    def to_markov_network(self) -> MarkovNetwork:
        """The same distribution over Y1, Y2 and so on, for `sum_product` and the other engines."""
        from pgm_core.models.classes import MarkovNetwork

        scopes = [{f"Y{t + 1}": self.states} for t in range(len(self.nodes))]
        own = map(Factor.from_logs, scopes, self.nodes)
        links = (Factor.from_logs(a | b, self.edges) for a, b in pairwise(scopes))
        return MarkovNetwork([*own, *links])

    def __init__(self, states: Sequence[str], nodes: Iterable[Logs], edges: Iterable[Logs]) -> None:
        self.states = checked_states({"state": states})["state"]
        size = len(self.states)
        self.nodes, self.edges = _rows(nodes, size, "nodes"), _rows(edges, size, "edges")
        if len(self.edges) != size:
            raise ModelError(f"{size} states need {size} rows of edges, not {len(self.edges)}.")
        self._out_of = LogMatrix(self.edges)
        self._into = LogMatrix(zip(*self.edges, strict=True))

    @cached_property
    def _alphas(self) -> list[Logs]:
        return list(self.forward())

    @cached_property
    def _betas(self) -> list[Logs]:
        return list(self.backward())[::-1]


class ViterbiStep(NamedTuple):
    """For each state in order, log δ (`logs`) and its back-pointer (`pointers`).

    δ is the weight of the best path to the state. A pointer is the index of the state before, or
    None at the first step or if none leads here.
    """

    logs: Logs
    pointers: tuple[int | None, ...]


def normalized(states: Sequence[str], logs: Logs) -> Distribution:
    """The distribution in proportion to these log-weights."""
    peak = max(logs)
    total = fsum(weights := [exp(log - peak) for log in logs])
    return Distribution(zip(states, [weight / total for weight in weights], strict=True))


def require_sequence(items: object, what: str) -> None:
    """Refuse what cannot be a sequence."""
    if isinstance(items, dict | set | frozenset) or not isinstance(items, Iterable):
        raise QueryError(f"List {what} in order; {type(items).__name__} will not do.")


def _best_edge(delta: Logs, edges: list[tuple[int, float]]) -> tuple[float, int | None]:
    best, pointer = -inf, None
    for i, w in edges:
        if (score := delta[i] + w) > best:
            best, pointer = score, i
    return best, pointer


def _possible(logs: Logs, t: int) -> Logs:
    if max(logs) == -inf:
        raise ImpossibleEvidence(
            f"The observation at index {t} is impossible: no path of states explains it together "
            "with those before it."
        )
    return logs


def _rows(rows: Iterable[Logs], size: int, what: str) -> tuple[Logs, ...]:
    try:
        checked = tuple(map(tuple, rows))
        if all(len(row) == size and sum(row) < inf for row in checked):
            return checked
    except TypeError:
        pass
    raise ModelError(f"Each row of {what} needs {size} log-weights, and none may be inf or nan.")
