"""Sum-product and max-product: each node of a tree tells each neighbour what the rest have said.

    μ(i → j) = Σ ψᵢ ∏ μ(k → i), over the neighbours k other than j and the variables that j lacks

On a factor graph, ψ is a factor's table or a variable's evidence (Kschischang, Frey and Loeliger
2001). On a junction tree, it is a clique's table (Shafer and Shenoy 1990).
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial, reduce
from itertools import accumulate
from math import inf
from typing import NamedTuple, TypeVar

from pgm_core.arguments import require
from pgm_core.errors import QueryError
from pgm_core.factor import DEFAULT_LIMIT, Factor
from pgm_core.graphs.adjacency import Edge
from pgm_core.graphs.classes import UndirectedGraph
from pgm_core.inference.backtracking import BacktrackStep, backtrack, best_row
from pgm_core.inference.derivation import Term, derive
from pgm_core.inference.schedule import Parents, towards_root
from pgm_core.models.classes import Model
from pgm_core.progress import counted
from pgm_core.queries import Evidence, Findings, Marginals, as_marginals, findings

K = TypeVar("K")


def send(own: Factor, heard: Iterable[Factor], shared: Container[str], maximize: bool) -> Sent:
    """ψ ∏ μ, and the message that is left once all but the `shared` variables are summed out."""
    product = reduce(Factor.times, heard, own)
    others = [x for x in own.variables if x not in shared]
    return Sent(product, product.max_out(*others) if maximize else product.sum_out(*others))


def pass_messages(
    tree: UndirectedGraph, psi: Mapping[str, Factor], parents: Parents, maximize: bool
) -> dict[Edge, Sent]:
    """Send one message each way along every edge: in to the root, and then back out."""
    mu: dict[Edge, Sent] = {}
    for i, j in counted(reversed(parents.items()), "messages in", len(parents)):
        if j is not None:
            heard = [mu[k, i].table for k in tree.neighbours(i) if k != j]
            mu[i, j] = send(psi[i], heard, psi[j].variables, maximize)
    for i in counted(parents, "messages out", len(parents)):
        everything = {k: mu[k, i].table for k in tree.neighbours(i)}
        for j, product in all_but_each(psi[i], everything).items():
            if j != parents[i]:
                mu[i, j] = send(product, [], psi[j].variables, maximize)
    return mu


def all_but_each(own: Factor, heard: Mapping[K, Factor]) -> dict[K, Factor]:
    """For each of `heard`, the product of `own` and the others.

    Running products from both ends take linear time, and never divide by a zero.
    """
    senders, messages = list(heard), list(heard.values())
    times = Factor.times if len(own) <= DEFAULT_LIMIT else partial(Factor.times, limit=len(own))
    products = list(accumulate(messages[:-1], Factor.times, initial=own))
    for place, after in enumerate(accumulate(messages[:0:-1], times), 2):
        products[-place] = products[-place].times(after)
    return dict(zip(senders, products, strict=False))


class Sent(NamedTuple):
    """A message's `table`, and the `product` that it was summed from."""

    product: Factor
    table: Factor


def sum_product(
    model: Model,
    evidence: Evidence | None = None,
    *,
    root: str | None = None,
    maximize: bool = False,
) -> Propagation:
    """Send a message each way along every edge of a factor graph that has no loop.

    The nodes are those of `model.to_factor_graph().bipartite`. A variable's own factor is
    its evidence, or else all ones. With `maximize`, this is max-product.

    >>> from pgm_core import Factor, FactorGraph
    >>> net = FactorGraph({"f": Factor({"A": ["0", "1"], "B": ["0", "1"]}, [1, 3, 5, 7])})
    >>> run = sum_product(net)
    >>> for message in run.messages:
    ...     print(message.sender, "to", message.receiver, message.table.values)
    B to f (1.0, 1.0)
    f to A (4.0, 12.0)
    A to f (1.0, 1.0)
    f to B (6.0, 10.0)
    >>> run.marginals()["A"]
    {'0': 0.25, '1': 0.75}
    """
    require(model, Model)
    found = findings(model.states, evidence)
    graph = model.to_factor_graph()
    own = {name: found.on(name, states) for name, states in model.states.items()}
    potentials = {**own, **graph.named_factors}
    homes = {name: name for name in own}
    return Propagation(graph.bipartite, potentials, homes, root, maximize, found)


def max_product(
    model: Model, evidence: Evidence | None = None, *, root: str | None = None
) -> Propagation:
    """`sum_product` with maxima for sums, whose result has a `most_probable()` state.

    >>> from pgm_core import Factor, FactorGraph
    >>> net = FactorGraph([Factor({"A": ["0", "1"], "B": ["0", "1"]}, [5, 0, 3, 3])])
    >>> max_product(net).most_probable()
    {'A': '0', 'B': '0'}
    """
    return sum_product(model, evidence, root=root, maximize=True)


class Message(NamedTuple):
    """What `sender` tells `receiver`: `table`, which is not normalized.

    The factors `used` are the sender's own and then the messages from its other neighbours,
    `heard_from`. `table` is their `product`, less the variables that the receiver lacks.
    `inward` is true on the way to the root, and false on the way back.
    """

    sender: str
    receiver: str
    table: Factor
    heard_from: tuple[str, ...]
    used: tuple[Factor, ...]
    product: Factor
    inward: bool

    def derivation(self, row: int) -> tuple[Term, ...]:
        """The terms whose sum, or maximum, is row number `row` of `table`."""
        return derive(self.used, self.product, self.table.assignment(row))

    def pointer(self, row: int) -> dict[str, str]:
        """Max-product's back-pointer: the states that gave row number `row` its maximum."""
        return best_row(self.product.condition(self.table.assignment(row)))


class Propagation:
    """A finished run of message passing. Its steps are its `messages`, in the order sent."""

    __slots__ = (
        "_homes",
        "_maximize",
        "_messages",
        "_parents",
        "_potentials",
        "_sent",
        "_tree",
        "_turns",
    )

    def __init__(
        self,
        tree: UndirectedGraph,
        potentials: Mapping[str, Factor],
        homes: Mapping[str, str],
        root: str | None,
        maximize: bool,
        evidence: Findings,
    ) -> None:
        self._tree, self._potentials, self._maximize = tree, potentials, maximize
        self._homes = homes
        self._messages: tuple[Message, ...] | None = None
        self._parents = towards_root(tree, root)
        self._sent = pass_messages(tree, potentials, self._parents, maximize)
        self._turns = {link: turn for turn, link in enumerate(self._sent)}
        if self.log_partition == -inf:
            raise evidence.impossible()

    @property
    def messages(self) -> tuple[Message, ...]:
        """Every message: from the leaves in to the root, and then back out."""
        if self._messages is None:  # Each lists all that its sender heard, which a hub makes long.
            by_link = {(m.sender, m.receiver): m for i in self._parents for m in self._sent_by(i)}
            self._messages = tuple(by_link[link] for link in self._sent)
        return self._messages

    @property
    def log_partition(self) -> float:
        """log Z or, when maximizing, the log weight of the most probable state."""
        roots = [self.weights(node) for node, parent in self._parents.items() if parent is None]
        return sum((max(root.logs) if self._maximize else root.log_total for root in roots), 0.0)

    def weights(self, node: str, after: int | None = None) -> Factor:
        """A node's own factor times what it has heard, after that many messages or after all."""
        links = [(other, node) for other in self._tree.neighbours(node)]
        heard = [
            self._sent[link].table for link in links if after is None or self._turns[link] < after
        ]
        return reduce(Factor.times, heard, self._potentials[node])

    def belief(self, node: str, after: int | None = None) -> Factor:
        """`weights`, normalized. It is exact once the node has heard from every neighbour."""
        return self.weights(node, after).normalize()

    def marginals(self, after: int | None = None) -> Marginals:
        """Each variable's belief; when maximizing, its max-marginal scaled to sum to 1."""
        weights = {home: self.weights(home, after) for home in set(self._homes.values())}
        sent = {x: send(weights[home], [], [x], self._maximize) for x, home in self._homes.items()}
        return as_marginals({x: own.table for x, own in sent.items()})

    def backtrack(self) -> tuple[BacktrackStep, ...]:
        """The choices that make the most probable state, from the root outward."""
        if not self._maximize:
            raise QueryError("Sums cannot give the most probable state: pass maximize=True.")
        products = (
            (i, self.weights(i) if j is None else self._sent[i, j].product)
            for i, j in self._parents.items()
        )
        return tuple(backtrack(products))

    def most_probable(self) -> dict[str, str]:
        """The likeliest joint state, which `backtrack` chooses."""
        chosen = {x: state for step in self.backtrack() for x, state in step.chosen.items()}
        return {name: chosen[name] for name in self._homes}

    def _sent_by(self, i: str) -> Iterator[Message]:
        around = self._tree.neighbours(i)
        known = (self._potentials[i], *(self._sent[k, i].table for k in around))
        for n, j in enumerate(around):
            product, table = self._sent[i, j]
            others, used = around[:n] + around[n + 1 :], known[: n + 1] + known[n + 2 :]
            yield Message(i, j, table, others, used, product, self._parents[i] == j)
