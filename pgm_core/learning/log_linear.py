"""Log-linear models: p(x) = exp(Σₖ θₖ fₖ(x)) / Z, with one factor for each feature.

Wainwright and Jordan (2008), "Graphical models, exponential families, and variational inference",
*Foundations and Trends in Machine Learning* 1.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import product
from math import fsum, prod
from operator import mul
from types import MappingProxyType

from pgm_core.arguments import Names, listed_names
from pgm_core.data.dataset import Dataset
from pgm_core.errors import ModelError, TooLarge, UnknownName
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.learning.lbfgs import TrainingStep, finite, training_steps
from pgm_core.learning.moment_matching import aligned
from pgm_core.models.classes import MarkovNetwork
from pgm_core.queries import Evidence
from pgm_core.scopes import States, checked_states

#: The variables that a feature reads, and a function of their states.
Feature = tuple[Names, Callable[..., float]]


class LogLinearModel:
    """Named `features` of some variables, each with a weight. One that is left out is 0.

    >>> faces = {"Face": ["1", "2", "3", "4", "5", "6"]}
    >>> die = LogLinearModel(faces, {"pips": ("Face", int)})
    >>> loaded = die.fit(Dataset({"Face": ["3", "6"]})).model
    >>> round(loaded.weights["pips"], 3), round(loaded.expectations()["pips"], 3)
    (0.371, 4.5)
    """

    def to_markov_network(self) -> MarkovNetwork:
        """The network with a factor exp(θ f) for each feature. Ask it any query."""
        factors = [
            Factor.from_logs(scope, [self.weights[name] * value for value in values])
            for name, (scope, values) in self._tables.items()
        ]
        return MarkovNetwork(factors, self.states)

    def expectations(self, evidence: Evidence | None = None) -> dict[str, float]:
        """Each feature's mean in the model, which is the slope of log Z in its weight."""
        return self._expectations(self.to_markov_network(), evidence)

    def averages(self, data: Dataset) -> dict[str, float]:
        """Each feature's mean in complete data: the sufficient statistics."""
        data = aligned(self.to_markov_network(), data)
        return {
            name: fsum(map(mul, values, data.counts(*scope))) / len(data)
            for name, (scope, values) in self._tables.items()
        }

    def fit_steps(
        self,
        data: Dataset,
        given: Names = (),
        *,
        l2: float = 0.0,
        tolerance: float = 1e-6,
        max_iterations: int = 200,
    ) -> Iterator[TrainingStep[LogLinearModel]]:
        """This model, and then each step up the log-likelihood less ½ l2 Σ θ².

        With `given`, it is the likelihood of the other variables given those, as in logistic
        regression. Each step then needs inference for each distinct input.
        """
        data, inputs = aligned(self.to_markov_network(), data), list(self._scope(given))
        totals = {name: mean * len(data) for name, mean in self.averages(data).items()}
        cases = Counter(zip(*map(data.column, inputs), strict=True) if inputs else [()] * len(data))

        def build(theta: Sequence[float]) -> LogLinearModel:
            return self.with_weights(dict(zip(self.weights, theta, strict=True)))

        def assess(model: LogLinearModel) -> tuple[float, list[float]]:
            network, slopes = model.to_markov_network(), dict(totals)
            log_likelihood = fsum(map(mul, model.weights.values(), totals.values()))
            for case, count in cases.items():
                evidence = dict(zip(inputs, case, strict=True))
                log_likelihood -= count * network.log_partition(evidence)
                for name, mean in model._expectations(network, evidence).items():
                    slopes[name] -= count * mean
            return log_likelihood, list(slopes.values())

        start = list(self.weights.values())
        return training_steps(start, build, assess, len(data), l2, tolerance, max_iterations)

    def fit(
        self,
        data: Dataset,
        given: Names = (),
        *,
        l2: float = 0.0,
        tolerance: float = 1e-6,
        max_iterations: int = 200,
    ) -> TrainingStep[LogLinearModel]:
        """The last of `fit_steps`."""
        steps = self.fit_steps(
            data, given, l2=l2, tolerance=tolerance, max_iterations=max_iterations
        )
        return deque(steps, maxlen=1)[0]

    def with_weights(self, weights: Mapping[str, float]) -> LogLinearModel:
        """The same features, with these weights."""
        model = copy(self)
        model.weights = self._checked(weights)
        return model

    def __init__(
        self,
        states: States,
        features: Mapping[str, Feature],
        weights: Mapping[str, float] | None = None,
    ) -> None:
        self.states = MappingProxyType(checked_states(states))
        if not isinstance(features, Mapping):
            raise ModelError("Name each feature, as in {'pips': ('Face', int)}.")
        self._tables = {name: self._table(name, feature) for name, feature in features.items()}
        self.weights = self._checked({} if weights is None else weights)

    def _expectations(self, network: MarkovNetwork, evidence: Evidence | None) -> dict[str, float]:
        pairs = zip(self._tables.items(), network.factor_marginals(evidence), strict=True)
        return {name: fsum(map(mul, values, chances)) for (name, (_, values)), chances in pairs}

    def _table(self, name: str, feature: Feature) -> tuple[States, tuple[float, ...]]:
        if not isinstance(feature, tuple | list) or len(feature) != 2 or not callable(feature[1]):
            raise ModelError(f"The feature {name!r} must be a pair: (variables, function).")
        scope = self._scope(feature[0])
        if (cells := prod(map(len, scope.values()))) > DEFAULT_LIMIT:
            raise TooLarge(cells, DEFAULT_LIMIT)
        values = (feature[1](*row) for row in product(*scope.values()))
        return scope, tuple(finite(value, f"A value of {name!r}") for value in values)

    def _scope(self, names: Names) -> dict[str, tuple[str, ...]]:
        names = listed_names(names)
        if unknown := [name for name in names if name not in self.states]:
            raise UnknownName(unknown[0], self.states)
        return {name: self.states[name] for name in names}

    def _checked(self, weights: Mapping[str, float]) -> Mapping[str, float]:
        if not isinstance(weights, Mapping):
            raise ModelError("Give the weights by the features' names, as in {'pips': 0.4}.")
        if unknown := [name for name in weights if name not in self._tables]:
            raise UnknownName(unknown[0], self._tables, "feature")
        return MappingProxyType({k: finite(weights.get(k, 0), "A weight") for k in self._tables})
