"""What all models have in common: a product of factors, and the questions to ask of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from math import exp, expm1, fsum, prod
from operator import sub
from types import MappingProxyType

from pgm_core.arguments import Names, check_evidence
from pgm_core.engine.exact import Engine
from pgm_core.errors import ImpossibleEvidence, QueryError
from pgm_core.factor import Factor, check_scale, merged_states, multiply
from pgm_core.graphs.classes import DAG, Graph
from pgm_core.queries import ByVariable, Evidence, Marginals, asked_for, findings, observed_indices
from pgm_core.scopes import Assignment, States


class FactorProduct(ABC):
    """The factors of a `Model`, and its queries, which `pgm_core.engine` answers."""

    __slots__ = ("_factors", "_graph", "_kept_engine", "_name", "_states")
    _graph: Graph

    def __init__(self, factors: Iterable[Factor], states: States | None, name: str) -> None:
        self._factors = tuple(factors)
        self._states = ByVariable(merged_states(self._factors, states))
        check_scale(self._spread, "The largest energies of the factors add up to")
        self._name = name
        self._kept_engine: Engine | None = None

    @property
    def name(self) -> str:
        """The model's title. It may be empty, and is not part of equality."""
        return self._name

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, in order."""
        return tuple(self._states)

    @property
    def states(self) -> Mapping[str, tuple[str, ...]]:
        """The states of each variable."""
        return MappingProxyType(self._states)

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The tables whose product is the model."""
        return self._factors

    @property
    def graph(self) -> Graph:
        """The graph over the variables, with their positions."""
        return self._graph

    @property
    def cells(self) -> int:
        """How many numbers the factors hold."""
        return sum(map(len, self._factors))

    @property
    def joint_cells(self) -> int:
        """How many numbers one table over all the variables would hold."""
        return prod(map(len, self._states.values()))

    @property
    @abstractmethod
    def free_parameters(self) -> int:
        """How many numbers it takes to pick out one distribution with this structure."""

    def weight(self, assignment: Assignment) -> float:
        """The product of the factors at a state of all the variables, before dividing by Z."""
        self._require_complete(assignment)
        return multiply(factor.condition(assignment) for factor in self._factors).total

    def log_weight(self, assignment: Assignment) -> float:
        """The logarithm of `weight`, right at any scale."""
        self._require_complete(assignment)
        return fsum(factor.logs[factor.index(assignment)] for factor in self._factors)

    def marginals(self, evidence: Evidence | None = None, *, limit: int | None = None) -> Marginals:
        """The posterior of every variable, from one pass along a junction tree and one back.

        >>> from pgm_core.examples import sprinkler
        >>> round(sprinkler().marginals({"Wet": {"yes": 0.8, "no": 0.2}})["Rain"]["yes"], 3)
        0.637
        """
        return self._engine().marginals(findings(self._states, evidence), limit)

    def log_partition(self, evidence: Evidence | None = None, *, limit: int | None = None) -> float:
        """log Z over the states that agree with `evidence`: log P(evidence), if directed."""
        return self._engine().log_partition(findings(self._states, evidence), limit)

    def probability(
        self, event: Assignment, evidence: Evidence | None = None, *, limit: int | None = None
    ) -> float:
        """P(event | evidence), where the event gives the states of any of the variables."""
        check_evidence(event)
        wanted, found = observed_indices(self._states, event), findings(self._states, evidence)
        given = self._engine().log_partition(found, limit)
        if any(found.observed.get(name, place) != place for name, place in wanted.items()):
            return 0.0
        both = found._replace(observed=found.observed | wanted)
        try:
            return min(1.0, exp(self._engine().log_partition(both, limit) - given))
        except ImpossibleEvidence:
            return 0.0

    def joint(
        self, variables: Names, evidence: Evidence | None = None, *, limit: int | None = None
    ) -> Factor:
        """The posterior of `variables` together, by variable elimination.

        >>> from pgm_core.examples import misconception
        >>> [round(p, 3) for p in misconception().joint(["A", "B"])]
        [0.125, 0.694, 0.139, 0.042]
        """
        found = findings(self._states, evidence)
        return self._engine().joint(asked_for(self._states, variables, found.seen), found, limit)

    def factor_marginals(
        self, evidence: Evidence | None = None, *, limit: int | None = None
    ) -> tuple[Factor, ...]:
        """For each of the `factors`, the posterior of its variables together, in the same layout.

        One pass along a junction tree and one back give them all. Learning needs these numbers.

        >>> from pgm_core.examples import misconception
        >>> [round(p, 3) for p in misconception().factor_marginals()[0]]
        [0.125, 0.694, 0.139, 0.042]
        """
        return tuple(self._engine().factor_marginals(findings(self._states, evidence), limit))

    def most_probable(
        self, evidence: Evidence | None = None, *, limit: int | None = None
    ) -> dict[str, str]:
        """A likeliest state of all the variables, the observed ones included."""
        found = findings(self._states, evidence)
        free = [name for name in self._states if name not in found.seen]
        best = self._engine().best_states(free, found, limit) | found.seen
        return {name: best[name] for name in self._states}

    def marginal_map(
        self, variables: Names, evidence: Evidence | None = None, *, limit: int | None = None
    ) -> dict[str, str]:
        """A likeliest state of `variables` once the others are summed out.

        It need not be part of the most probable state of all the variables:

        >>> from pgm_core import MarkovNetwork
        >>> net = MarkovNetwork([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [5, 0, 3, 3])])
        >>> net.marginal_map("A"), net.most_probable()
        ({'A': '1'}, {'A': '0', 'B': '0'})
        """
        found = findings(self._states, evidence)
        asked = asked_for(self._states, variables, found.seen)
        return self._engine().best_states(asked, found, limit)

    def dependence(
        self, xs: Names, ys: Names, given: Names | Evidence = (), *, limit: int | None = None
    ) -> float:
        """The largest gap between P(x, y | z) and P(x | z) P(y | z), over all possible states.

        `given` is some variables, each of whose states is tried, or a mapping that fixes one.
        """
        joint, product = self._joint_and_product(xs, ys, given, limit)
        return float(max(map(abs, map(sub, joint.values, product.values))))

    def independent(
        self,
        xs: Names,
        ys: Names,
        given: Names | Evidence = (),
        *,
        tolerance: float = 1e-9,
        limit: int | None = None,
    ) -> bool:
        """Whether the numbers make `xs` independent of `ys`, whatever the graph says.

        P(x, y | z) and P(x | z) P(y | z) may differ by `tolerance` times the larger of them, so
        a dependence counts however rare the states that show it.

        >>> from pgm_core import MarkovNetwork
        >>> net = MarkovNetwork([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 2, 3, 6])])
        >>> net.independent("A", "B"), net.graph.separated("A", "B")
        (True, False)
        """
        joint, product = self._joint_and_product(xs, ys, given, limit)
        logs = zip(joint.logs, product.logs, strict=True)
        relative_gap = -expm1(-max([abs(a - b) for a, b in logs if a != b], default=0.0))
        rounding = 1e-15 * self._spread
        return relative_gap <= tolerance + rounding

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FactorProduct) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        title = f" {self._name!r}" if self._name else ""
        counts = f"{len(self._states)} variables, {len(self._factors)} factors"
        return f"<{type(self).__name__}{title}: {counts}>"

    @property
    def _spread(self) -> float:
        """A bound on |log weight| for every possible state."""
        return sum([factor.spread for factor in self._factors])

    def _identity(self) -> tuple[object, ...]:
        return type(self), tuple(self._states.items()), self._factors

    def _engine(self) -> Engine:
        if self._kept_engine is None:
            parents_first = self._graph.topological_order() if isinstance(self._graph, DAG) else ()
            self._kept_engine = Engine(self._states, self._factors, parents_first)
        return self._kept_engine

    def _require_complete(self, assignment: Assignment) -> None:
        observed = observed_indices(self._states, assignment)
        if missing := [name for name in self._states if name not in observed]:
            raise QueryError(f"Give a state for every variable, including {missing[0]!r}.")

    def _joint_and_product(
        self, xs: Names, ys: Names, given: Names | Evidence, limit: int | None
    ) -> tuple[Factor, Factor]:
        """P(x, y | z) and P(x | z) P(y | z), row for row."""
        context = given if isinstance(given, Mapping) else {}
        zs = () if context else asked_for(self._states, given)
        xs, ys = asked_for(self._states, xs, zs), asked_for(self._states, ys, zs)
        if shared := [name for name in xs if name in ys]:
            raise QueryError(f"{shared[0]!r} is on both sides of the question.")
        joint = self.joint((*zs, *xs, *ys), context, limit=limit).conditional(*xs, *ys)
        return joint, joint.sum_out(*ys).times(joint.sum_out(*xs), len(joint))
