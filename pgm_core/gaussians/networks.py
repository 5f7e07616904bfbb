"""Bayesian networks in which each node is a linear function of its parents, plus noise.

Shachter and Kenley (1989), "Gaussian influence diagrams", *Management Science* 35.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from pgm_core.arguments import require
from pgm_core.errors import ModelError, QueryError, UnknownName
from pgm_core.gaussians import matrices as m
from pgm_core.gaussians.inputs import as_vector
from pgm_core.gaussians.multivariate import Gaussian, gaussian
from pgm_core.graphs.classes import DAG

Equation = tuple[float, Mapping[str, float], float]


class LinearGaussianNetwork:
    """Each node has an equation (b, weights, σ²), which says x = b + Σ weight × parent + N(0, σ²).

    >>> chain = LinearGaussianNetwork({"a": (1, {}, 4), "b": (0, {"a": 0.5}, 1)})
    >>> chain.joint()
    Gaussian({'a': 1.0, 'b': 0.5}, ((4.0, 2.0), (2.0, 2.0)))
    >>> chain.do({"a": 6}).joint()
    Gaussian({'b': 3.0}, ((1.0,),))
    """

    __slots__ = ("_equations", "_graph")

    def joint_steps(self) -> Iterator[Gaussian]:
        """The joint of the first node, of the first two, and so on, with parents first."""
        return (gaussian(*moments) for moments in self._moments())

    def _moments(self) -> Iterator[tuple[tuple[str, ...], m.Vector, m.Matrix]]:
        names: tuple[str, ...] = ()
        mean: m.Vector = ()
        covariance: m.Matrix = ()
        for name in self.graph.topological_order():
            intercept, weights, variance = self._equations[name]
            w = tuple(weights.get(earlier, 0.0) for earlier in names)
            cross = m.apply(covariance, w)
            rows = [(*row, c) for row, c in zip(covariance, cross, strict=True)]
            covariance = (*rows, (*cross, variance + m.dot(w, cross)))
            names, mean = (*names, name), (*mean, intercept + m.dot(w, mean))
            yield names, mean, covariance

    def joint(self) -> Gaussian:
        """The Gaussian over all the nodes, in the order of their equations."""
        *_, moments = self._moments()
        return gaussian(*moments).marginal(*self._equations)

    def do(self, intervention: Mapping[str, float]) -> LinearGaussianNetwork:
        """The network of the other nodes, once these are set by force and so are constants."""
        if not isinstance(intervention, Mapping):
            raise QueryError("An intervention maps variables to numbers, such as {'x': 1}.")
        self.graph.in_order(intervention)
        if len(intervention) == len(self._equations):
            raise QueryError("Every variable is set, so none is left.")
        forced = {x: as_vector(it, repr(x), 1, QueryError)[0] for x, it in intervention.items()}
        return LinearGaussianNetwork(
            {
                name: (
                    intercept + sum(w * forced[x] for x, w in weights.items() if x in forced),
                    {x: w for x, w in weights.items() if x not in forced},
                    variance,
                )
                for name, (intercept, weights, variance) in self._equations.items()
                if name not in forced
            }
        )

    @classmethod
    def fit(cls, graph: DAG, joint: Gaussian) -> LinearGaussianNetwork:
        """Regress each node on its parents, which gives the network nearest in KL to `joint`.

        With `Gaussian.fit(points)` as the joint, that is maximum likelihood.
        """
        require(graph, DAG)
        require(joint, Gaussian)
        equations = {}
        for name in graph.nodes:
            parents = graph.parents(name)
            family = joint.marginal(*parents, name)
            *row, precision = family.precision[-1]
            weights = [-entry / precision for entry in row]
            intercept = family.mean[-1] - m.dot(weights, family.mean)
            equations[name] = intercept, dict(zip(parents, weights, strict=True)), 1 / precision
        return cls(equations)

    def __init__(self, equations: Mapping[str, Equation]) -> None:
        if not isinstance(equations, Mapping) or not equations:
            raise ModelError("Give each node an equation, as in {'y': (0, {'x': 2}, 1)}.")
        self._equations = {name: _checked(name, it, equations) for name, it in equations.items()}
        arrows = [(x, name) for name, (_, weights, _) in self._equations.items() for x in weights]
        self._graph = DAG(arrows, equations)

    @property
    def graph(self) -> DAG:
        """An arrow to each node from each variable in its weights."""
        return self._graph

    @property
    def equations(self) -> Mapping[str, Equation]:
        """Each node's intercept, its parents' weights, and the variance of its noise."""
        return {x: (b, MappingProxyType(w), v) for x, (b, w, v) in self._equations.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LinearGaussianNetwork):
            return NotImplemented
        return self._equations == other._equations

    def __hash__(self) -> int:
        return hash(self.graph)

    def __repr__(self) -> str:
        return f"LinearGaussianNetwork({self._equations})"


def _checked(name: str, equation: Equation, known: Iterable[str]) -> Equation:
    match equation:
        case (intercept, Mapping() as weights, variance):
            numbers = [intercept, variance, *weights.values()]
        case _:
            raise ModelError(
                f"The equation of {name!r} must be (intercept, {{parent: weight}}, variance)."
            )
    b, noise, *slopes = as_vector(numbers, f"The equation of {name!r}")
    if noise <= 0:
        raise ModelError(f"The variance of {name!r} must be above 0, or the joint is singular.")
    for parent in weights:
        if parent not in known:
            raise UnknownName(parent, known)
    return b, dict(zip(weights, slopes, strict=True)), noise
