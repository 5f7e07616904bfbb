"""All that Undo restores: a network, what is known and done in it, and what is asked of it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, Self

from pgm_core import BayesianNetwork, Model

from . import edits
from .network import Network
from .packing import pack, unpack

Names = tuple[str, ...]
Pairs = tuple[tuple[str, str], ...]
#: Soft evidence: a node, a state and its likelihood. A state that is not listed has 1.
Weights = tuple[tuple[str, str, float], ...]


class Likelihood(Mapping[str, float]):
    """One node's soft evidence, by state, which can be part of a cache's key."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = dict(weights)

    def __getitem__(self, state: str) -> float:
        return self._weights[state]

    def __iter__(self) -> Iterator[str]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))


#: Evidence of both kinds. `dict` makes it what `pgm_core` takes.
Findings = tuple[tuple[str, str | Likelihood], ...]


class Query(NamedTuple):
    """Whether `xs` is separated from `ys`, given `given`. Commands call each field a role."""

    xs: Names = ()
    ys: Names = ()
    given: Names = ()


class Plan(NamedTuple):
    """The nodes whose posterior is worked out, and those that are eliminated first."""

    asked: Names = ()
    order: Names = ()


class Document(NamedTuple):
    """The network is held `packed`, as links and storage hold it, so documents compare quickly."""

    packed: str = ""
    evidence: Pairs = ()
    query: Query = Query()
    interventions: Pairs = ()
    weights: Weights = ()
    plan: Plan = Plan()

    @property
    def network(self) -> Network:
        """The network, unpacked."""
        return unpack(self.packed)

    @property
    def model(self) -> Model | None:
        """The distribution after the interventions, if there are tables."""
        model = self.network.model
        if self.interventions and isinstance(model, BayesianNetwork):
            return _intervened(model, self.interventions)
        return model

    @property
    def likelihoods(self) -> dict[str, Likelihood]:
        """Each node that has soft evidence, with a number for every state."""
        states, found = self.network.states, dict[str, dict[str, float]]()
        for node, state, weight in self.weights:
            found.setdefault(node, dict.fromkeys(states[node], 1.0))[state] = weight
        return {node: Likelihood(own) for node, own in found.items()}

    @property
    def findings(self) -> Findings:
        """The observations, and then the soft evidence."""
        return (*self.evidence, *self.likelihoods.items())

    def with_network(self, network: Network) -> Self:
        """With a changed network."""
        packed = pack(network)
        return (
            self if packed == (self.packed or pack(self.network)) else self._replace(packed=packed)
        )

    def without_evidence_on(self, node: str) -> Self:
        """With no evidence of either kind on a node, and no intervention."""
        return self._replace(
            evidence=tuple(it for it in self.evidence if it[0] != node),
            interventions=tuple(it for it in self.interventions if it[0] != node),
            weights=tuple(it for it in self.weights if it[0] != node),
        )

    def renamed(self, names: Mapping[str, str]) -> Self:
        """With some nodes under new names, which keep their evidence and their roles."""

        def now(nodes: Names) -> Names:
            return tuple(names.get(node, node) for node in nodes)

        moved = {
            (node, state): (names[node], state)
            for node, states in self.network.states.items()
            if node in names
            for state in states
        }
        renamed = self.with_network(edits.renamed(self.network, names)).with_states_renamed(moved)
        return renamed._replace(query=Query(*map(now, self.query)), plan=Plan(*map(now, self.plan)))

    def with_states_renamed(self, moved: Mapping[tuple[str, str], tuple[str, str]]) -> Self:
        """With the evidence and interventions on some (node, state) pairs moved to others."""
        return self._replace(
            evidence=tuple(moved.get(pair, pair) for pair in self.evidence),
            interventions=tuple(moved.get(pair, pair) for pair in self.interventions),
            weights=tuple((*moved.get((n, s), (n, s)), weight) for n, s, weight in self.weights),
        )

    def cleaned(self) -> Self:
        """Without any mention of what the network lacks, and with one role for each node."""
        _, graph, states, tables = self.network
        known = {} if tables is None else states
        seen = {node: state for node, state in self.evidence if state in known.get(node, ())}
        done = {
            node: state
            for node, state in self.interventions
            if graph.directed and state in known.get(node, ()) and node not in seen
        }
        weights = {
            (node, state): weight
            for node, state, weight in self.weights
            if state in known.get(node, ()) and node not in seen and node not in done
        }
        xs = tuple(node for node in self.query.xs if node in states)
        ys = tuple(node for node in self.query.ys if node in states and node not in xs)
        given = tuple(node for node in self.query.given if node in states and node not in xs + ys)
        return self._replace(
            evidence=tuple(sorted(seen.items())),
            query=Query(xs, ys, given),
            interventions=tuple(sorted(done.items())),
            weights=tuple(sorted((*key, weight) for key, weight in weights.items() if weight != 1)),
            plan=Plan(*(tuple(node for node in nodes if node in states) for nodes in self.plan)),
        )


@lru_cache(maxsize=4)
def _intervened(model: BayesianNetwork, interventions: Pairs) -> BayesianNetwork:
    return model.do(dict(interventions))
