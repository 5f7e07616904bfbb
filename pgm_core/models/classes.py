"""The kinds of model. They share a module because each converts to the others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import fsum, inf, prod
from types import MappingProxyType
from typing import Self

from pgm_core.errors import ImpossibleEvidence, ModelError, QueryError
from pgm_core.factor import DEFAULT_LIMIT, Factor, indicator, merged_states
from pgm_core.graphs.adjacency import Edge, Positions
from pgm_core.graphs.bipartite import factor_names
from pgm_core.graphs.classes import DAG, BipartiteGraph, Graph, UndirectedGraph
from pgm_core.models.conditional_tables import conditionals, tables_by_child
from pgm_core.models.energies import SPINS, ising_terms, rbm_terms
from pgm_core.models.product import FactorProduct
from pgm_core.queries import Evidence
from pgm_core.scopes import Assignment, States


class Model(FactorProduct):
    """An immutable distribution that is proportional to a product of factors.

    Queries neither overflow nor underflow. Evidence maps a variable to its state, to a likelihood
    by state, or to None, and raises `ImpossibleEvidence` if its probability is zero. A query whose
    tables would have more than `limit` cells in all raises `TooLarge` before any is computed. The
    default is what fits in half of the machine's memory.

    >>> net = MarkovNetwork([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 3, 5, 7])])
    >>> net.marginals({"A": "0"})["B"]
    {'0': 0.25, '1': 0.75}
    >>> net.most_probable()
    {'A': '1', 'B': '1'}
    """

    __slots__ = ()

    def to_markov_network(self) -> MarkovNetwork:
        """The same factors as a Markov network. A Bayesian network's graph is moralized."""
        return MarkovNetwork(self._factors, self._states, self._name, self._graph.positions)

    def to_factor_graph(self) -> FactorGraph:
        """The same factors as a factor graph."""
        return FactorGraph(self._factors, self._states, self._name, self._graph.positions)

    def to_energy_model(self) -> EnergyModel:
        """The same distribution, with -log of each factor as a term of the energy."""
        return EnergyModel(self._factors, self._states, self._name, self._graph.positions)

    def to_bayesian_network(self, *, limit: int = DEFAULT_LIMIT) -> BayesianNetwork:
        """The same distribution on a DAG, which is a triangulation of the graph, oriented.

        >>> from pgm_core.examples import misconception
        >>> misconception().to_bayesian_network().graph.parents("A")
        ('B', 'D')
        """
        tables = conditionals(self._states, self._factors, limit)
        return BayesianNetwork(
            map(tables.__getitem__, self._states), self._name, self._graph.positions
        )

    def minimal_imap(self, order: Iterable[str], *, limit: int = DEFAULT_LIMIT) -> DAG:
        """A DAG with this order that can hold the distribution, and has no arrow to spare.

        It is `graph.minimal_imap(order)`, less the arrows that the numbers make needless.

        >>> from pgm_core.examples import burglary
        >>> model = burglary()
        >>> [len(model.minimal_imap(model.variables[::step]).edges) for step in (1, -1)]
        [4, 6]
        """
        imap = self._graph.minimal_imap(order)
        needless = []
        for child in imap.nodes:
            parents = list(imap.parents(child))
            for parent in imap.parents(child):
                others = [other for other in parents if other != parent]
                if self.independent(child, parent, others, limit=limit):
                    needless.append((parent, child))
                    parents = others
        return imap.with_edges(remove=needless)

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)


class BayesianNetwork(Model):
    """A product of conditional tables, one for each variable given its parents (Pearl 1988).

    The last variable of each table is the child, so each run of numbers sums to 1.

    >>> rain = Factor({"Rain": ["yes", "no"]}, [0.2, 0.8])
    >>> wet = Factor({"Rain": ["yes", "no"], "Wet": ["yes", "no"]}, [0.9, 0.1, 0.15, 0.85])
    >>> net = BayesianNetwork([rain, wet])
    >>> net.graph.edges, net.free_parameters
    ((('Rain', 'Wet'),), 3)
    """

    __slots__ = ("_tables",)
    _graph: DAG

    def __init__(
        self, tables: Iterable[Factor], name: str = "", positions: Positions | None = None
    ) -> None:
        factors = tuple(tables)
        states = merged_states(factors)
        self._tables = tables_by_child(factors, states)
        super().__init__(factors, {child: states[child] for child in self._tables}, name)
        arrows = [(parent, t.variables[-1]) for t in factors for parent in t.variables[:-1]]
        self._graph = DAG(arrows, self._tables, positions)

    @property
    def graph(self) -> DAG:
        """The arrows from parents to children."""
        return self._graph

    @property
    def tables(self) -> Mapping[str, Factor]:
        """Each variable's table, over its parents and then itself."""
        return MappingProxyType(self._tables)

    @property
    def free_parameters(self) -> int:
        """How many numbers can be chosen freely: the last of each row follows from the rest."""
        return sum(len(t) - len(t) // len(self._states[v]) for v, t in self._tables.items())

    def do(self, intervention: Assignment) -> BayesianNetwork:
        """The network in which these variables are set by force, and so have no parents.

        Unlike evidence, an intervention says nothing about a variable's causes (Pearl 2000).

        >>> from pgm_core.examples import sprinkler
        >>> round(sprinkler().do({"Sprinkler": "yes"}).probability({"Cloudy": "yes"}), 4)
        0.5
        """
        if not isinstance(intervention, Mapping) or not all(
            isinstance(state, str) for state in intervention.values()
        ):
            raise QueryError("An intervention gives variables one state each: {'Rain': 'yes'}.")
        tables = dict(self._tables)
        for name, state in intervention.items():
            tables[name] = indicator({name: self._states[name]}, {name: state})
        return BayesianNetwork(tables.values(), self._name, self._graph.positions)

    def to_bayesian_network(self, *, limit: int = DEFAULT_LIMIT) -> BayesianNetwork:
        """This network itself."""
        return self


class MarkovNetwork(Model):
    """A normalized product of factors, whose graph joins variables that share one (Besag 1974).

    `states` fixes the order of the variables, and may add some that no factor mentions.

    >>> bit = ["0", "1"]
    >>> net = MarkovNetwork([Factor({"A": bit, "B": bit}, [1, 2, 3, 4])])
    >>> net.graph.edges
    (('A', 'B'),)
    """

    __slots__ = ()
    _graph: UndirectedGraph

    def __init__(
        self,
        factors: Iterable[Factor],
        states: States | None = None,
        name: str = "",
        positions: Positions | None = None,
    ) -> None:
        super().__init__(factors, states, name)
        lines = (pair for factor in self._factors for pair in combinations(factor.variables, 2))
        self._graph = UndirectedGraph(lines, self._states, positions)

    @property
    def graph(self) -> UndirectedGraph:
        """The undirected edges between variables that share a factor."""
        return self._graph

    @property
    def free_parameters(self) -> int:
        """The dimension of the family of positive distributions with factors on these scopes.

        Each set of variables that lies within a scope adds ∏(states - 1), once. That is fewer
        than `cells`, since overlapping factors can trade weight without changing the product.
        """
        groups: set[tuple[str, ...]] = set()
        for factor in self._factors:
            scope = sorted(name for name in factor.variables if len(self._states[name]) > 1)
            for size in range(1, len(scope) + 1):
                groups.update(combinations(scope, size))
        return sum(prod(len(self._states[name]) - 1 for name in group) for group in groups)


class FactorGraph(MarkovNetwork):
    """A Markov network whose factors are nodes too (Kschischang, Frey and Loeliger 2001).

    Give a mapping to name the factors; otherwise they are f1, f2 and so on. `positions` may
    place factors as well as variables.

    >>> bit = ["0", "1"]
    >>> FactorGraph({"f": Factor({"A": bit, "B": bit}, [1, 2, 3, 4])}).bipartite.edges
    (('f', 'A'), ('f', 'B'))
    """

    __slots__ = ("_bipartite", "_named")

    def __init__(
        self,
        factors: Iterable[Factor] | Mapping[str, Factor],
        states: States | None = None,
        name: str = "",
        positions: Positions | None = None,
    ) -> None:
        if isinstance(factors, Mapping):
            self._named: dict[str, Factor] = dict(factors)
        else:
            listed = tuple(factors)
            labels = factor_names(len(listed), merged_states(listed, states))
            self._named = dict(zip(labels, listed, strict=True))
        places = {node: at for node, at in (positions or {}).items() if node not in self._named}
        super().__init__(self._named.values(), states, name, places)
        scopes = {label: factor.variables for label, factor in self._named.items()}
        self._bipartite = BipartiteGraph.of(scopes, self._states, positions).graph

    @property
    def named_factors(self) -> Mapping[str, Factor]:
        """The factors, by the names of their nodes."""
        return MappingProxyType(self._named)

    @property
    def bipartite(self) -> UndirectedGraph:
        """The graph that joins each factor to its variables; `graph` has variables only."""
        return self._bipartite

    def to_factor_graph(self) -> FactorGraph:
        """This factor graph itself."""
        return self

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), tuple(self._named)


class EnergyModel(MarkovNetwork):
    """A Markov network whose energy is a sum of terms (LeCun and others 2006).

    Make each term with `Factor.from_energies`. Its factor in the model is exp(-E / T).

    >>> levels = Factor.from_energies({"x": ["low", "high"]}, [-1000, -999])
    >>> model = EnergyModel([levels])
    >>> model.energy({"x": "high"}), round(model.marginals()["x"]["low"], 3)
    (-999.0, 0.731)
    >>> round(model.at_temperature(10).marginals()["x"]["low"], 3)
    0.525
    """

    __slots__ = ("_temperature", "_terms")

    def __init__(
        self,
        terms: Iterable[Factor],
        states: States | None = None,
        name: str = "",
        positions: Positions | None = None,
        *,
        temperature: float = 1.0,
    ) -> None:
        if not 0 < temperature < inf:
            raise ModelError(f"A temperature must be positive and finite, unlike {temperature}.")
        self._terms = factors = tuple(terms)
        self._temperature = float(temperature)
        states = merged_states(factors, states)
        if temperature != 1:
            factors = tuple(
                Factor.from_logs(term.states, [cell / temperature for cell in term.logs])
                for term in factors
            )
        super().__init__(factors, states, name, positions)

    @classmethod
    def ising(
        cls,
        graph: Graph,
        coupling: float | Mapping[Edge, float] = 1.0,
        field: float | Mapping[str, float] = 0.0,
    ) -> Self:
        """Spins "-1" and "+1" on a graph, with E = -Σ J sᵢ sⱼ - Σ h sᵢ (Ising 1925).

        The coupling J and the field h are each one number, or a mapping from edges or nodes
        in which those left out have 0. There is a term for each edge and each non-zero field.

        >>> pair = EnergyModel.ising(UndirectedGraph.parse("a-b"), coupling=2, field={"a": 0.5})
        >>> pair.energy_terms({"a": "+1", "b": "-1"})
        (2.0, -0.5)
        """
        terms = ising_terms(graph, coupling, field)
        return cls(terms, dict.fromkeys(graph.nodes, SPINS), "Ising", graph.positions)

    @classmethod
    def rbm(
        cls,
        weights: Sequence[Sequence[float]],
        visible_bias: Sequence[float],
        hidden_bias: Sequence[float],
    ) -> Self:
        """A restricted Boltzmann machine, E = -bᵀv - cᵀh - vᵀWh (Smolensky 1986).

        The units are v1, v2, … and h1, h2, …, with states "0" and "1". `weights` has a row
        for each visible unit. The terms are the biases b, the biases c, and then W by rows.

        >>> machine = EnergyModel.rbm([[2.0], [-1.0]], [0.0, 0.0], [-1.0])
        >>> round(machine.free_energy({"v1": "1", "v2": "0"}), 4)  # -log(1 + e)
        -1.3133
        """
        return cls(rbm_terms(weights, visible_bias, hidden_bias), name="RBM")

    @property
    def terms(self) -> tuple[Factor, ...]:
        """The terms as they were given; their `energies` do not depend on the temperature."""
        return self._terms

    @property
    def temperature(self) -> float:
        """T: high flattens the distribution, and low leaves only the lowest energies."""
        return self._temperature

    def at_temperature(self, temperature: float) -> Self:
        """The same energies at another temperature."""
        positions = self._graph.positions
        return type(self)(self._terms, self._states, self._name, positions, temperature=temperature)

    def energy_terms(self, assignment: Assignment) -> tuple[float, ...]:
        """Each term's energy at a state of all the variables."""
        self._require_complete(assignment)
        return tuple(0.0 - term.logs[term.index(assignment)] for term in self._terms)

    def energy(self, assignment: Assignment) -> float:
        """E: the sum of the `energy_terms`."""
        return fsum(self.energy_terms(assignment))

    def free_energy(self, visible: Evidence | None = None, *, limit: int | None = None) -> float:
        """F(v) = -T log Σₕ exp(-E(v, h) / T), where h is the variables not in `visible`.

        Like the energy, it is infinite for a forbidden state.
        """
        try:
            return -self._temperature * self.log_partition(visible, limit=limit)
        except ImpossibleEvidence:
            return inf

    def to_energy_model(self) -> EnergyModel:
        """This model itself."""
        return self

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self._temperature
