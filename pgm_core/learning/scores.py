"""How well a graph suits complete data. Everything here is made of entropies, in nats.

Schwarz (1978), "Estimating the dimension of a model"; Koller and Friedman (2009), section 18.3.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from math import fsum, log, prod
from typing import TYPE_CHECKING, NamedTuple

from pgm_core.arguments import require
from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError
from pgm_core.graphs.classes import DAG
from pgm_core.learning.parameters import require_complete
from pgm_core.machine import use_numpy

if TYPE_CHECKING:
    from pgm_core.learning.batched_entropies import Entropies

# A smaller search, such as a lesson's, stays in plain Python even where NumPy is loaded.
_SMALL_SEARCH = 30_000

# Some parents, and their child.
_Family = tuple[tuple[str, ...], str]


class Score(NamedTuple):
    """The best log-likelihood that a graph allows, and the price of its free parameters."""

    log_likelihood: float
    parameters: int
    penalty: float

    @property
    def bic(self) -> float:
        """The Bayesian information criterion. Higher is better."""
        return self.log_likelihood - self.penalty


class Scorer:
    """Scores on one data set. It remembers entropies, since a search asks for each many times."""

    def __init__(self, data: Dataset, names: Iterable[str]) -> None:
        if not data:
            raise QueryError("There are no rows to learn from.")
        self._data, self._names = data, tuple(names)
        require_complete(data, self._names)
        self._place = {name: place for place, name in enumerate(self._names)}
        self._sizes = [float(len(data.states[name])) for name in self._names]
        self._entropies: dict[frozenset[str], float] = {}
        self._gains: dict[_Family, list[float]] = {}
        self._joined: dict[_Family, list[float]] = {}

    def entropy(self, *names: str) -> float:
        """The entropy of these variables' joint frequencies."""
        if (key := frozenset(names)) not in self._entropies:
            rows = len(self._data)
            counts = self._data.tally(names).values()
            self._entropies[key] = fsum([count * log(rows / count) for count in counts]) / rows
        return self._entropies[key]

    def information(self, a: str, b: str) -> float:
        """The mutual information, H(a) + H(b) − H(a, b)."""
        return max(0.0, self.entropy(a) + self.entropy(b) - self.entropy(a, b))

    def score(self, scopes: Iterable[tuple[str, ...]]) -> Score:
        """Each family adds −N·H(child | parents), and each parameter costs ½ log N."""
        states, rows = self._data.states, len(self._data)
        terms: list[float] = []
        parameters = 0
        for *parents, child in scopes:
            terms += self.entropy(*parents), -self.entropy(*parents, child)
            parameters += (len(states[child]) - 1) * prod(len(states[p]) for p in parents)
        return Score(rows * fsum(terms), parameters, parameters * log(rows) / 2)

    def given_each(self, parents: tuple[str, ...], child: str) -> list[float]:
        """H(child | parents, x) for each variable x."""
        if self._batched and (entropies := self._batched.given_each(parents, child)):
            return entropies
        return [self._given(tuple(dict.fromkeys([*parents, x])), child) for x in self._names]

    def gains(self, parents: tuple[str, ...], child: str) -> list[float]:
        """For each variable, the BIC's gain if it joins these parents, or leaves them."""
        if (parents, child) not in self._gains:
            rows, sizes = float(len(self._data)), self._sizes
            places = [self._place[p] for p in parents]
            free = (sizes[self._place[child]] - 1) * prod([sizes[place] for place in places])
            penalty = free * log(rows) / 2
            joined = self._joined[parents, child] = self.given_each(parents, child)
            now = joined[places[0]] if parents else self._given((), child)
            pairs = zip(joined, sizes, strict=True)
            gains = [rows * (now - entropy) - penalty * (size - 1.0) for entropy, size in pairs]
            for x, place in zip(parents, places, strict=True):
                others = tuple([p for p in parents if p != x])
                if known := self._gains.get((others, child)):
                    gains[place] = -known[place]
                else:
                    loss = rows * (self._given(others, child) - now)
                    gains[place] = penalty * (1 - 1 / sizes[place]) - loss
            self._gains[parents, child] = gains
        return self._gains[parents, child]

    def _given(self, parents: tuple[str, ...], child: str) -> float:
        """H(child | parents), which may be known from when the last parent was a candidate."""
        if not parents and self._batched:
            return self._batched.alone(child)
        if parents and (joined := self._joined.get((parents[:-1], child))):
            return joined[self._place[parents[-1]]]
        return 0 if child in parents else self.entropy(*parents, child) - self.entropy(*parents)

    @cached_property
    def _batched(self) -> Entropies | None:
        work = len(self._names) ** 2 * (300 + len(self._data) // 30)
        if work < _SMALL_SEARCH or not use_numpy(work):
            return None
        from pgm_core.learning.batched_entropies import Entropies

        return Entropies(self._data, self._names)


def score(graph: DAG, data: Dataset) -> Score:
    """The BIC of `graph`, with its two parts. Markov equivalent graphs tie exactly.

    >>> data = Dataset([{"a": "0", "b": "0"}, {"a": "1", "b": "1"}] * 10)
    >>> [round(score(DAG.parse(text), data).bic, 2) for text in ("a b", "a>b", "b>a")]
    [-30.72, -18.36, -18.36]
    """
    require(graph, DAG)
    return Scorer(data, graph.nodes).score(graph.scopes())


def mutual_information(data: Dataset, a: str, b: str) -> float:
    """How much `a` tells of `b` in the data, in nats.

    >>> data = Dataset([{"a": "0", "b": "0"}, {"a": "1", "b": "1"}])
    >>> round(mutual_information(data, "a", "b"), 4)
    0.6931
    """
    return Scorer(data, (a, b)).information(a, b)
