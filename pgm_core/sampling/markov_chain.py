"""A Markov chain on a few states, given by its transition matrix T.

One step takes a distribution π to π′(y) = Σₓ π(x) T(x → y), and π is stationary if π′ = π.

Koller and Friedman (2009), *Probabilistic Graphical Models*, section 12.3.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Mapping
from math import fsum, gcd, inf, isclose
from types import MappingProxyType

from pgm_core.arguments import is_distribution, whole_number
from pgm_core.draws import Draws, thresholds
from pgm_core.errors import ModelError, QueryError, UnknownName
from pgm_core.queries import Distribution, plain_rows

Weights = Mapping[str, float]


class MarkovChain:
    """`transitions[x][y]` is the probability of a step from x to y. One that is left out is 0.

    Wherever a method takes a distribution, weights in proportion to it will do.

    >>> sky = MarkovChain({"sun": {"sun": 0.75, "rain": 0.25}, "rain": {"sun": 0.5, "rain": 0.5}})
    >>> sky.after({"rain": 1}, 2)
    {'sun': 0.625, 'rain': 0.375}
    >>> round(sky.stationary()["sun"], 3), sky.in_detailed_balance({"sun": 2, "rain": 1})
    (0.667, True)
    """

    def __init__(self, transitions: Mapping[str, Weights]) -> None:
        if not isinstance(transitions, Mapping) or not transitions:
            raise ModelError("Give each state its row, as in {'a': {'b': 1}, 'b': {'a': 1}}.")
        self._states, rows = dict.fromkeys(transitions), {}
        for x, row in transitions.items():
            if not isinstance(row, Mapping):
                raise ModelError(f"The row of {x!r} must map each next state to its probability.")
            if unknown := [y for y in row if y not in transitions]:
                raise ModelError(f"{x!r} leads to {unknown[0]!r}, which has no row of its own.")
            if not is_distribution(row.values()):
                raise ModelError(f"The row of {x!r} must hold probabilities that add up to 1.")
            rows[x] = MappingProxyType(self._normalized(row))
        self._rows = MappingProxyType(rows)
        # The steps that can happen, out of each state and into it.
        self._out_of = {x: {y: p for y, p in row.items() if p} for x, row in rows.items()}
        self._into = {y: {x: row[y] for x, row in rows.items() if row[y]} for y in rows}

    @property
    def states(self) -> tuple[str, ...]:
        """The states, in the order of the rows."""
        return tuple(self._states)

    @property
    def transitions(self) -> Mapping[str, Weights]:
        """The matrix, with its zeros."""
        return self._rows

    def flows(self, distribution: Weights) -> dict[tuple[str, str], float]:
        """π(x) T(x → y) for each (x, y): the probability that one step carries from x to y."""
        pi = self._normalized(distribution)
        return {(x, y): pi[x] * chance for x in pi for y, chance in self._rows[x].items()}

    def after(self, start: Weights, steps: int = 1) -> Distribution:
        """The distribution after some steps from the distribution `start`."""
        pi = self._normalized(start)
        for _ in range(whole_number(steps, "The number of steps")):
            pi = Distribution(
                (y, fsum([pi[x] * chance for x, chance in self._into[y].items()])) for y in pi
            )
        return pi

    def is_stationary(self, distribution: Weights) -> bool:
        """Whether a step leaves this distribution as it is, to nine figures."""
        before, after = self._normalized(distribution), self.after(distribution)
        return all(isclose(before[x], after[x]) for x in self._states)

    def in_detailed_balance(self, distribution: Weights) -> bool:
        """Whether each flow equals the one back, to nine figures. If so, it is stationary."""
        flows = self.flows(distribution)
        return all(isclose(flow, flows[y, x]) for (x, y), flow in flows.items())

    def stationary(self) -> Distribution:
        """The one stationary distribution. It is an error if there are several.

        States are eliminated one at a time, by rerouting the steps that pass through them.
        Nothing is subtracted, so tiny probabilities keep their precision.
        """
        size = len(self._states)
        sink = next((y for y in self._states if len(_distances(y, self._into)) == size), None)
        if sink is None:
            raise QueryError(
                "No state can be reached from all the others, so there are many stationary "
                "distributions. Use after() to see where one start leads."
            )
        reached = _distances(sink, self._out_of)
        closed = [y for y in self._states if y in reached]
        t = [[self._rows[x][y] for y in closed] for x in closed]
        for k in range(len(closed) - 1, 0, -1):
            leaving = fsum(t[k][:k])
            for row in t[:k]:
                row[k] = through = row[k] / leaving
                if through:
                    row[:k] = [p + through * q for p, q in zip(row[:k], t[k], strict=False)]
        weights = [1.0]
        for k in range(1, len(closed)):
            weights.append(fsum(weight * t[i][k] for i, weight in enumerate(weights)))
        return self._normalized(dict(zip(closed, weights, strict=True)))

    @property
    def irreducible(self) -> bool:
        """Whether every state can be reached from every other."""
        searches = (_distances(self.states[0], steps) for steps in (self._out_of, self._into))
        return all(len(reached) == len(self._states) for reached in searches)

    @property
    def period(self) -> int:
        """The greatest common divisor of an irreducible chain's round trips: 1 if aperiodic."""
        if not self.irreducible:
            raise QueryError("This chain is not irreducible, so its states' periods may differ.")
        far = _distances(self.states[0], self._out_of)
        return gcd(*(far[x] + 1 - far[y] for x in far for y in self._out_of[x]))

    def metropolized(self, target: Weights) -> MarkovChain:
        """The Metropolis–Hastings chain for `target`, with this chain as its proposal.

        >>> swap = MarkovChain({"a": {"b": 1}, "b": {"a": 1}})
        >>> dict(swap.metropolized({"a": 4, "b": 1}).transitions["a"])
        {'a': 0.75, 'b': 0.25}
        """
        flows, rows = self.flows(target), {}
        for x, proposed in self._rows.items():
            moves = {
                y: chance * (flows[y, x] / flows[x, y] if flows[y, x] < flows[x, y] else 1)
                for y, chance in proposed.items()
            }
            rejected = fsum(proposed[y] - moves[y] for y in moves)
            rows[x] = moves | {x: moves[x] + rejected}
        return MarkovChain(rows)

    def walk(self, start: str, *, seed: int | str = 0) -> Iterator[str]:
        """One run of the chain, from `start` and without end."""
        if start not in self._rows:
            raise UnknownName(start, self._states, "state")
        cuts = {x: thresholds(row.values()) for x, row in self._rows.items()}
        states, state, draws = self.states, start, Draws(seed, "walk")
        while True:
            yield state
            state = states[bisect(cuts[state], draws.uniform())]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MarkovChain) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(frozenset((x, *step) for x, row in self._rows.items() for step in row.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return MarkovChain, (plain_rows(self._rows),)

    def __repr__(self) -> str:
        return f"MarkovChain({plain_rows(self._rows)})"

    def _normalized(self, weights: Weights) -> Distribution:
        if not isinstance(weights, Mapping):
            raise QueryError(f"Give each state a weight, as in {{{self.states[0]!r}: 1}}.")
        if unknown := [x for x in weights if x not in self._states]:
            raise UnknownName(unknown[0], self._states, "state")
        if not all(0 <= w < inf for w in weights.values()) or not any(weights.values()):
            raise QueryError("Weights must be finite and not negative, and one must be above 0.")
        total = fsum(weights.values())
        return Distribution((x, weights.get(x, 0) / total) for x in self._states)


def _distances(start: str, steps: Mapping[str, Weights]) -> dict[str, int]:
    """The fewest `steps` to each state that they can reach."""
    far, queue = {start: 0}, [start]
    for x in queue:
        for y in steps[x]:
            if y not in far:
                far[y] = far[x] + 1
                queue.append(y)
    return far
