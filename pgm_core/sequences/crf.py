"""Linear-chain conditional random fields: log-linear models of labels, given their inputs.

Lafferty, McCallum and Pereira (2001), "Conditional random fields", *ICML*.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import fsum
from types import MappingProxyType

from pgm_core.errors import ModelError, QueryError, UnknownName
from pgm_core.learning.lbfgs import TrainingStep, finite, training_steps
from pgm_core.queries import Distribution, plain_rows
from pgm_core.scopes import checked_states
from pgm_core.sequences.trellis import Trellis, require_sequence

#: For each position, its features' values by name, or just the names of those that are 1.
Inputs = Iterable[Mapping[str, float] | Iterable[str]]
Example = tuple[Inputs, Sequence[str]]
Table = Mapping[str, Mapping[str, float]]
Slopes = dict[str, dict[str, float]]


class LinearChainCRF:
    """`p(y | x) ∝ exp(Σₜ Σₖ weights[k][yₜ] xₜ[k] + Σₜ transitions[yₜ₋₁][yₜ])`.

    A weight that is left out is 0, as are those of a feature that training never met. On sequences
    of length one, this is multinomial logistic regression.

    >>> examples = [([["the"], ["dog"]], "DN"), ([["dogs"], ["bark"]], "NV")]
    >>> crf = LinearChainCRF(["D", "N", "V"]).fit(examples).model
    >>> crf.predict([["the"], ["fox"], ["yawns"]])
    ['D', 'N', 'V']
    """

    def trellis(self, inputs: Inputs) -> Trellis:
        """The sequences of labels, each with its score for a log-weight."""
        nodes = []
        for features in _features(inputs):
            known = [(self.weights[k], value) for k, value in features.items() if k in self.weights]
            nodes.append([sum([row[y] * value for row, value in known]) for y in self.labels])
        return Trellis(self.labels, nodes, [[*row.values()] for row in self.transitions.values()])

    def predict(self, inputs: Inputs) -> list[str]:
        """The most probable sequence of labels, by the Viterbi algorithm."""
        return self.trellis(inputs).best_path()

    def marginals(self, inputs: Inputs) -> list[Distribution]:
        """The distribution of each label, by the forward-backward algorithm."""
        return self.trellis(inputs).marginals()

    def log_probability(self, inputs: Inputs, labels: Sequence[str]) -> float:
        """log p(labels | inputs): their score, less log Z(inputs)."""
        [(features, labels)] = self._checked([(inputs, labels)])
        return self._log_probability(self.trellis(features), labels)

    def gradient(self, examples: Iterable[Example]) -> tuple[float, Slopes, Slopes]:
        """The log-likelihood of some (inputs, labels), and its slopes in the two tables.

        Each slope is a feature's total in the data, less its expected total given the inputs.
        """
        total = 0.0
        own: Slopes = defaultdict(lambda: dict.fromkeys(self.labels, 0.0))
        moves = {y: dict.fromkeys(self.labels, 0.0) for y in self.labels}
        for features, labels in self._checked(examples):
            trellis = self.trellis(features)
            total += self._log_probability(trellis, labels)
            for x, truth, belief in zip(features, labels, trellis.marginals(), strict=True):
                for k, value in x.items():
                    row = own[k]
                    row[truth] += value
                    for y, chance in belief.items():
                        row[y] -= value * chance
            for y, then in pairwise(labels):
                moves[y][then] += 1
            for (y, then), count in trellis.edge_counts().items():
                moves[y][then] -= count
        return total, dict(own), moves

    def fit_steps(
        self,
        examples: Iterable[Example],
        *,
        l2: float = 1.0,
        tolerance: float = 1e-5,
        max_iterations: int = 200,
    ) -> Iterator[TrainingStep[LinearChainCRF]]:
        """This model, and then each step up the log-likelihood less ½ l2 Σ weight²."""
        data = self._checked(examples)
        names = list(dict.fromkeys([*self.weights, *(k for xs, _ in data for x in xs for k in x)]))

        def flat(own: Table, moves: Table) -> list[float]:
            rows = [*(own.get(k, {}) for k in names), *moves.values()]
            return [row.get(y, 0.0) for row in rows for y in self.labels]

        def build(theta: Sequence[float]) -> LinearChainCRF:
            cells = iter(theta)
            own = {k: {y: next(cells) for y in self.labels} for k in names}
            moves = {a: {b: next(cells) for b in self.labels} for a in self.labels}
            return LinearChainCRF(self.labels, own, moves)

        def assess(model: LinearChainCRF) -> tuple[float, list[float]]:
            total, own, moves = model.gradient(data)
            return total, flat(own, moves)

        start = flat(self.weights, self.transitions)
        return training_steps(start, build, assess, len(data), l2, tolerance, max_iterations)

    def fit(
        self,
        examples: Iterable[Example],
        *,
        l2: float = 1.0,
        tolerance: float = 1e-5,
        max_iterations: int = 200,
    ) -> TrainingStep[LinearChainCRF]:
        """The last of `fit_steps`."""
        steps = self.fit_steps(examples, l2=l2, tolerance=tolerance, max_iterations=max_iterations)
        return deque(steps, maxlen=1)[0]

    def __init__(
        self, labels: Sequence[str], weights: Table | None = None, transitions: Table | None = None
    ) -> None:
        self.labels = checked_states({"label": labels})["label"]
        self.weights, moves = self._table(weights), self._table(transitions)
        self._known(moves)
        self.transitions = self._table({y: moves.get(y, {}) for y in self.labels})

    def __reduce__(self) -> tuple[object, ...]:
        return LinearChainCRF, (self.labels, plain_rows(self.weights), plain_rows(self.transitions))

    def _log_probability(self, trellis: Trellis, labels: Sequence[str]) -> float:
        path = list(map(self.labels.index, labels))
        own = fsum(node[y] for node, y in zip(trellis.nodes, path, strict=True))
        return own + fsum(trellis.edges[a][b] for a, b in pairwise(path)) - trellis.log_partition

    def _table(self, table: Table | None) -> Table:
        table, rows = {} if table is None else table, {}
        if not isinstance(table, Mapping) or not all(
            isinstance(r, Mapping) for r in table.values()
        ):
            raise ModelError("Give a weight for each label, as in {'capital': {'Name': 2}}.")
        for name, row in table.items():
            self._known(row)
            weights = {y: finite(row.get(y, 0), "A weight") for y in self.labels}
            rows[name] = MappingProxyType(weights)
        return MappingProxyType(rows)

    def _known(self, labels: Iterable[str]) -> None:
        if unknown := [y for y in labels if y not in self.labels]:
            raise UnknownName(unknown[0], self.labels, "label")

    def _checked(
        self, examples: Iterable[Example]
    ) -> list[tuple[list[dict[str, float]], list[str]]]:
        require_sequence(examples, "the examples")
        data: list[tuple[list[dict[str, float]], list[str]]] = []
        for example in examples:
            if not isinstance(example, tuple | list) or len(example) != 2:
                raise QueryError("Each example is a pair: (inputs, labels).")
            require_sequence(example[1], "the labels")
            features, labels = _features(example[0]), list(example[1])
            self._known(labels)
            if len(features) != len(labels):
                raise QueryError(
                    f"Example {len(data)} has {len(features)} inputs, but {len(labels)} labels."
                )
            data.append((features, labels))
        return data


def _features(inputs: Inputs) -> list[dict[str, float]]:
    require_sequence(inputs, "the inputs")
    positions = []
    for x in inputs:
        if isinstance(x, Mapping):
            positions.append({k: finite(value, "A feature's value") for k, value in x.items()})
            continue
        names = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else None
        if names is None or not all(isinstance(name, str) for name in names):
            raise QueryError(
                f"Give named features at each step, as ['the'] or {{'length': 3}}, unlike {x!r}."
            )
        # A set has no order of its own, and the order of a sum can change its last digit.
        positions.append({name: float(names.count(name)) for name in sorted(names)})
    return positions
