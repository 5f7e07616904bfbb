"""Hidden Markov models: a Markov chain that is seen only through the symbols that it emits."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum
from operator import add
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from pgm_core.arguments import is_distribution, is_missing, whole_number
from pgm_core.draws import Draws, thresholds
from pgm_core.errors import ModelError, UnknownName
from pgm_core.factor import Factor
from pgm_core.queries import Distribution, plain_rows
from pgm_core.sampling.markov_chain import MarkovChain, Weights
from pgm_core.scopes import Values, checked_states
from pgm_core.sequences.log_matrix import Logs
from pgm_core.sequences.trellis import Trellis, normalized, require_sequence
from pgm_core.tables import log_sum_exp, to_logs

if TYPE_CHECKING:
    from pgm_core.models.classes import BayesianNetwork

Observations = Iterable[str | None]


class HiddenMarkovModel:
    """`p(z, x) = start[z₁] ∏ transitions[zₜ₋₁][zₜ] ∏ emissions[zₜ][xₜ]`. What is left out is 0.

    `start` is the distribution of the state that emits the first symbol. An observation of None
    is a step at which nothing was seen. Observations that no path explains raise
    `ImpossibleEvidence`, except in `log_likelihood`.

    The model keeps `start`, `transitions` and `emissions`, and lists its `states` and `symbols`.
    `chain` is the transitions as a `MarkovChain`.

    >>> weather = HiddenMarkovModel(
    ...     start={"rain": 0.5, "dry": 0.5},
    ...     transitions={"rain": {"rain": 0.7, "dry": 0.3}, "dry": {"rain": 0.3, "dry": 0.7}},
    ...     emissions={"rain": {"yes": 0.9, "no": 0.1}, "dry": {"yes": 0.2, "no": 0.8}},
    ... )
    >>> [round(belief["rain"], 4) for belief in weather.filter(["yes", "yes"])]
    [0.8182, 0.8834]
    >>> weather.viterbi(["yes", "yes", "no", "yes", "yes"])
    ['rain', 'rain', 'dry', 'rain', 'rain']
    """

    def trellis(self, observations: Observations) -> Trellis:
        """The paths of states, each weighed by its joint probability with the observations."""
        nodes = list(self.log_emissions(observations))
        if nodes:
            nodes[0] = list(map(add, to_logs(self.start.values()), nodes[0]))
        return Trellis(self.states, nodes, self._edges)

    def filter(self, observations: Observations) -> list[Distribution]:
        """p(zₜ | x₁ … xₜ) at each step. To predict, end the observations with None."""
        return [normalized(self.states, alpha) for alpha in self.trellis(observations).forward()]

    def filter_steps(self, observations: Observations) -> Iterator[FilterStep]:
        """Each step's belief before and after its observation."""
        predicted = Distribution(self.start)
        for alpha in self.trellis(observations).forward():
            belief = normalized(self.states, alpha)
            yield FilterStep(predicted, belief, log_sum_exp(alpha))
            predicted = self.chain.after(belief)

    def smooth(self, observations: Observations) -> list[Distribution]:
        """p(zₜ | all the observations) at each step, by the forward-backward algorithm."""
        return self.trellis(observations).marginals()

    def viterbi(self, observations: Observations) -> list[str]:
        """The most probable sequence of states."""
        return self.trellis(observations).best_path()

    def log_likelihood(self, observations: Observations) -> float:
        """log p(observations), which is -inf if they are impossible."""
        return self.trellis(observations).log_partition

    def log_emissions(self, observations: Observations) -> Iterator[Logs]:
        """For each observation, its log-probability in each state."""
        require_sequence(observations, "the observations")
        if isinstance(observations, str) and observations in self._columns:
            observations = [observations]
        for seen in observations:
            if isinstance(seen, str) and seen in self._columns:
                yield self._columns[seen]
            elif is_missing(seen):
                yield (0.0,) * len(self.states)
            else:
                raise UnknownName(seen, self.symbols, "symbol")

    def sample(self, length: int, *, seed: int | str = 0) -> tuple[list[str], list[str]]:
        """A sequence of states, and the symbols that they emit."""
        draws = Draws(seed, "emissions")
        first = self.states[bisect(thresholds(self.start.values()), draws.uniform())]
        walk = self.chain.walk(first, seed=seed)
        states = [next(walk) for _ in range(whole_number(length, "The length"))]
        cuts = {z: thresholds(row.values()) for z, row in self.emissions.items()}
        return states, [self.symbols[bisect(cuts[z], draws.uniform())] for z in states]

    def to_bayesian_network(self, length: int) -> BayesianNetwork:
        """The model unrolled, with states Z1, Z2, … and observations X1, X2, …."""
        from pgm_core.models.classes import BayesianNetwork

        moves = [list(row.values()) for row in self.transitions.values()]
        emits = [list(row.values()) for row in self.emissions.values()]
        tables = [Factor({"Z1": self.states}, self.start.values())]
        for t in range(1, whole_number(length, "The length", 1) + 1):
            if t > 1:
                tables.append(Factor({f"Z{t - 1}": self.states, f"Z{t}": self.states}, moves))
            tables.append(Factor({f"Z{t}": self.states, f"X{t}": self.symbols}, emits))
        return BayesianNetwork(tables, "HMM")

    @classmethod
    def from_matrices(
        cls,
        start: Values,
        transitions: Values,
        emissions: Values,
        *,
        states: Sequence[str],
        symbols: Sequence[str],
    ) -> HiddenMarkovModel:
        """The model from lists or arrays, in which each matrix has a row for each state."""

        def rows(columns: Sequence[str], values: Values) -> dict[str, dict[str, float]]:
            cells = iter(Factor({"state": states, "column": columns}, values))
            return {z: {column: next(cells) for column in columns} for z in states}

        first = dict(zip(states, Factor({"state": states}, start), strict=True))
        return cls(first, rows(states, transitions), rows(symbols, emissions))

    def __init__(
        self,
        start: Weights,
        transitions: MarkovChain | Mapping[str, Weights],
        emissions: Mapping[str, Weights],
    ) -> None:
        if not all(isinstance(table, Mapping) for table in (start, emissions)):
            raise ModelError("Give the tables as dicts by state, or use from_matrices.")
        if not isinstance(transitions, MarkovChain):
            transitions = MarkovChain(transitions)
        self.chain = transitions
        self.states = checked_states({"state": self.chain.states})["state"]
        if unknown := [z for z in (*start, *emissions) if z not in self.states]:
            raise UnknownName(unknown[0], self.states, "state")
        if silent := [z for z in self.states if not isinstance(emissions.get(z), Mapping)]:
            raise ModelError(f"{silent[0]!r} needs emissions: a probability for each symbol.")
        symbols = list({x: None for row in emissions.values() for x in row})
        self.symbols = checked_states({"symbol": symbols})["symbol"]
        self.start = _row(start, self.states, "The start")
        self.transitions = self.chain.transitions
        self.emissions: Mapping[str, Weights] = MappingProxyType(
            {z: _row(emissions[z], self.symbols, f"The emissions of {z!r}") for z in self.states}
        )
        self._edges = [to_logs(row.values()) for row in self.transitions.values()]
        self._columns = {
            x: tuple(to_logs(row[x] for row in self.emissions.values())) for x in self.symbols
        }

    def __reduce__(self) -> tuple[object, ...]:
        return HiddenMarkovModel, self._tables()

    def __repr__(self) -> str:
        return f"HiddenMarkovModel{self._tables()}"

    def _tables(self) -> tuple[object, ...]:
        return dict(self.start), plain_rows(self.transitions), plain_rows(self.emissions)


class FilterStep(NamedTuple):
    """The state's distribution as `predicted`, and the `belief` once its symbol is seen.

    `log_likelihood` is log p(x₁ … xₜ).
    """

    predicted: Distribution
    belief: Distribution
    log_likelihood: float


def _row(chances: Weights, names: Sequence[str], what: str) -> Weights:
    if not is_distribution(chances.values()):
        raise ModelError(f"{what} must hold probabilities that add up to 1.")
    total = fsum(chances.values())
    return MappingProxyType(Distribution((name, chances.get(name, 0) / total) for name in names))
