"""The kinds of graph. They share a module because each converts to the others.

Their methods call the algorithms in the modules beside this one, which import none of them.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple, Self

from pgm_core.arguments import Names, require
from pgm_core.errors import ModelError
from pgm_core.graphs import moral
from pgm_core.graphs.adjacency import Edge, Positions
from pgm_core.graphs.bipartite import factor_edges
from pgm_core.graphs.directed import DirectedAdjacency
from pgm_core.graphs.moral import Immorality
from pgm_core.graphs.queries import GraphQueries

# These algorithms load when a method first needs them, which keeps a page's start short.
if TYPE_CHECKING:
    from pgm_core.graphs.cliques import Clique, CliqueVerdict
    from pgm_core.graphs.equivalence import Differences, EssentialGraph
    from pgm_core.graphs.independence import Comparison

CLIQUE_LIMIT = 10_000


class Graph(GraphQueries):
    """An immutable graph on named nodes: a `DAG` or an `UndirectedGraph`.

    The nodes are ordered: those in `nodes` first, then the rest as the edges mention them.
    Results list nodes in that order. Wherever a method takes several nodes, a bare string
    means that one node. Two graphs are equal if they have the same nodes, edges and `roles`.
    """

    __slots__ = ()

    @abstractmethod
    def skeleton(self) -> UndirectedGraph:
        """The same edges without arrowheads."""

    @abstractmethod
    def immoralities(self) -> tuple[Immorality, ...]:
        """Each a → c ← b in which no edge joins a and b."""

    @abstractmethod
    def moralize(self) -> UndirectedGraph:
        """The sparsest undirected graph that claims no independence beyond this graph's."""

    @abstractmethod
    def scopes(self) -> tuple[tuple[str, ...], ...]:
        """The variables of each term in the factorization that the graph stands for."""

    def factor_graph(self) -> BipartiteGraph:
        """The graph with one factor node for each of `scopes()`."""
        bipartite = BipartiteGraph.of(self.scopes(), self._nodes, self._positions)
        return bipartite._replace(graph=bipartite.graph._inherit(self._roles))

    @abstractmethod
    def markov_blanket(self, node: str) -> tuple[str, ...]:
        """The smallest set of nodes that separates `node` from all the others."""

    def compare(
        self, other: Graph, max_given: int | None = None, *, limit: int = 100_000
    ) -> Comparison:
        """Which of this graph's `independences` `other` keeps and loses, and which it invents.

        >>> collider = DAG.parse("a>c b>c")
        >>> print(*collider.compare(collider.moralize()).lost)
        a ⊥ b
        """
        from pgm_core.graphs.independence import compare

        require(other, Graph)
        return compare(self, other, max_given, limit)

    def differences(self, other: Graph) -> Differences:
        """The adjacencies and immoralities of this graph that `other` lacks."""
        from pgm_core.graphs.equivalence import differences

        require(other, Graph)
        return differences(self, other)

    def markov_equivalent(self, other: Graph) -> bool:
        """Whether the graphs, of either kind, imply the same independences, `roles` aside.

        If they do not, `differences` says why, one way round or the other.

        >>> chain = DAG.parse("a>b>c")
        >>> [chain.markov_equivalent(DAG.parse(text)) for text in ("a<b>c", "a>b<c")]
        [True, False]
        """
        from pgm_core.graphs.equivalence import equivalent

        require(other, Graph)
        return equivalent(self, other)

    def minimal_imap(self, order: Iterable[str]) -> DAG:
        """The sparsest DAG with this order that claims no independence beyond this graph's.

        Latent nodes that `order` leaves out are summed out, and selected ones conditioned on.

        >>> print(DAG.parse("a>c b>c").minimal_imap(["c", "a", "b"]))
        c>a a>b c>b
        """
        from pgm_core.graphs.imap import imap_edges

        nodes = dict.fromkeys(order := tuple(order))
        edges = imap_edges(self, order)
        positions = {node: at for node, at in self._positions.items() if node in nodes}
        return DAG(edges, nodes, positions)

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)


class DAG(DirectedAdjacency, Graph):
    """A directed acyclic graph. Arrows that form a cycle raise a `CycleError` that shows it.

    >>> graph = DAG([("rain", "wet"), ("sprinkler", "wet")])
    >>> graph.parents("wet")
    ('rain', 'sprinkler')
    >>> graph == DAG.parse("rain>wet<sprinkler")
    True
    """

    __slots__ = ()

    def markov_blanket(self, node: str) -> tuple[str, ...]:
        """The parents, children and co-parents of `node` (Pearl 1988).

        >>> DAG.parse("a>c b>c c>d").markov_blanket("a")
        ('c', 'b')
        """
        return self.in_order(self.neighbours(node) + self.co_parents(node))

    def scopes(self) -> tuple[tuple[str, ...], ...]:
        """Each node's family: its parents, and then itself."""
        return tuple((*parents, node) for node, parents in self._parents.items())

    def skeleton(self) -> UndirectedGraph:
        """The same edges without arrowheads."""
        return UndirectedGraph(self._edges, self._nodes, self._positions)._inherit(self._roles)

    def immoralities(self) -> tuple[Immorality, ...]:
        """Each a → c ← b in which no edge joins a and b.

        >>> print(*DAG.parse("a>c b>c c>d b>d").immoralities())
        a → c ← b
        """
        return moral.immoralities(self)

    def moral_edges(self) -> tuple[Edge, ...]:
        """The edges that `moralize` adds."""
        return moral.moral_edges(self)

    def moralize(self) -> UndirectedGraph:
        """Join every two parents of a child, and drop the arrowheads.

        >>> print(DAG.parse("a>c b>c").moralize())
        a-c b-c a-b
        """
        edges = self._edges + self.moral_edges()
        return UndirectedGraph(edges, self._nodes, self._positions)._inherit(self._roles)

    def essential_graph(self) -> EssentialGraph:
        """The arrows that all equivalent DAGs share, and the edges that can point either way.

        >>> essential = DAG.parse("z>a a>c b>c").essential_graph()
        >>> essential.arrows, essential.lines
        ((('a', 'c'), ('b', 'c')), (('a', 'z'),))
        """
        from pgm_core.graphs.equivalence import essential_graph

        return essential_graph(self)

    def equivalent_graphs(self) -> Iterator[DAG]:
        """This DAG and then each one equivalent to it, found when it is asked for.

        >>> print(*DAG.parse("a>b>c").equivalent_graphs(), sep="; ")
        a>b b>c; b>c b>a; b>a c>b
        """
        from pgm_core.graphs.equivalence import equivalent_graphs

        return equivalent_graphs(self)

    def adjustment_sets(
        self,
        exposure: Names | None = None,
        outcome: Names | None = None,
        *,
        include: Names | None = None,
        exclude: Names = (),
    ) -> Iterator[tuple[str, ...]]:
        """Each minimal set Z for which P(outcome | do(exposure)) = Σ P(outcome | exposure, z) P(z).

        The `roles` supply what is not given, and `include` is then the adjusted nodes. No set
        uses a latent node. With selected nodes, the sum must be right on the selected data alone.
        Each set is found when it is asked for: `()` means that no adjustment is needed, and
        no set at all that none would do.

        >>> list(DAG.parse("x<a>b>y x>m>y").adjustment_sets("x", "y"))
        [('a',), ('b',)]
        """
        from pgm_core.graphs.adjustment import adjustment_sets

        return adjustment_sets(self, exposure, outcome, include, exclude)

    def is_adjustment_set(
        self, nodes: Names, exposure: Names | None = None, outcome: Names | None = None
    ) -> bool:
        """Whether adjusting for just `nodes` gives the total effect. See `adjustment_sets`."""
        from pgm_core.graphs.adjustment import is_adjustment_set

        return is_adjustment_set(self, nodes, exposure, outcome)

    def is_front_door_set(
        self, nodes: Names, exposure: Names | None = None, outcome: Names | None = None
    ) -> bool:
        """Whether `nodes` meet the front-door criterion, so that `front_door_adjustment` is right.

        They must cut every directed path from exposure to outcome; no back-door path from the
        exposure to them may be active; and the exposure must block theirs to the outcome.

        >>> DAG.parse("x>m>y x<u>y").is_front_door_set("m", "x", "y")
        True
        """
        from pgm_core.graphs.adjustment import is_front_door_set

        return is_front_door_set(self, nodes, exposure, outcome)


class UndirectedGraph(Graph):
    """A graph whose edges have no direction. No edge joins a node to itself.

    >>> graph = UndirectedGraph.parse("a-s s-b")
    >>> graph.separated("a", "b", given="s")
    True
    """

    __slots__ = ()
    directed = False

    def markov_blanket(self, node: str) -> tuple[str, ...]:
        """The neighbours of `node`."""
        return self.neighbours(node)

    def scopes(self) -> tuple[Clique, ...]:
        """The maximal cliques: one factor for each is enough."""
        return self.maximal_cliques()

    def skeleton(self) -> Self:
        """The graph itself."""
        return self

    def moralize(self) -> Self:
        """The graph itself."""
        return self

    def immoralities(self) -> tuple[Immorality, ...]:
        """There are none without arrows."""
        return ()

    def is_clique(self, nodes: Names) -> bool:
        """Whether every two of `nodes` are neighbours."""
        from pgm_core.graphs.cliques import missing_edges

        return not any(missing_edges(self, nodes))

    def explain_clique(self, nodes: Names) -> CliqueVerdict:
        """Whether `nodes` are a clique, a maximal one and a maximum one, with the reasons.

        >>> verdict = UndirectedGraph.parse("a-b-c-a c-d").explain_clique(["a", "b"])
        >>> verdict.clique, verdict.maximal, verdict.extensions
        (True, False, ('c',))
        """
        from pgm_core.graphs.cliques import explain_clique

        return explain_clique(self, nodes, CLIQUE_LIMIT)

    def cliques(self) -> Iterator[Clique]:
        """Every non-empty clique, smallest first, each found when it is asked for.

        >>> list(UndirectedGraph.parse("a-b c").cliques())
        [('a',), ('b',), ('c',), ('a', 'b')]
        """
        from pgm_core.graphs.cliques import all_cliques

        return all_cliques(self)

    def maximal_cliques(self, *, limit: int = CLIQUE_LIMIT) -> tuple[Clique, ...]:
        """The cliques to which no node can be added. More than `limit` is an error.

        >>> UndirectedGraph.parse("a-b-c-a c-d").maximal_cliques()
        (('a', 'b', 'c'), ('c', 'd'))
        """
        from pgm_core.graphs.cliques import maximal_cliques

        return maximal_cliques(self, limit)

    def maximum_cliques(self, *, limit: int = CLIQUE_LIMIT) -> tuple[Clique, ...]:
        """The largest of the `maximal_cliques`."""
        cliques = self.maximal_cliques(limit=limit)
        size = max(map(len, cliques), default=0)
        return tuple(clique for clique in cliques if len(clique) == size)

    def is_chordal(self) -> bool:
        """Whether every cycle of four or more nodes has a chord. See `chordless_cycle`."""
        return self.safe_order() is not None

    def chordless_cycle(self) -> tuple[str, ...] | None:
        """A cycle of four or more nodes with no chord, or None if the graph is chordal.

        >>> UndirectedGraph.parse("a-b-c-d-a").chordless_cycle()
        ('d', 'a', 'b', 'c')
        """
        from pgm_core.graphs.chordal import chordless_cycle

        return chordless_cycle(self)

    def safe_order(self) -> tuple[str, ...] | None:
        """An order in which each node's earlier neighbours are a clique; None if not chordal.

        Backwards, it is a perfect elimination order: one that needs no fill edges.

        >>> UndirectedGraph.parse("a-b-c-d-a a-c").safe_order()
        ('a', 'b', 'c', 'd')
        """
        from pgm_core.graphs.chordal import first_unsafe, maximum_cardinality_order

        order = maximum_cardinality_order(self)
        return order if first_unsafe(self, order) is None else None

    def is_safe_order(self, order: Sequence[str]) -> bool:
        """Whether `orient(order)` keeps the independences. If not, its immoralities say why."""
        from pgm_core.graphs.chordal import first_unsafe, whole_order

        return first_unsafe(self, whole_order(self, order)) is None

    def orient(self, order: Sequence[str] | None = None) -> DAG:
        """Point each edge from earlier to later in `order`, which by default is a safe one.

        >>> print(UndirectedGraph.parse("a-b-c").orient(["b", "a", "c"]))
        b>a b>c
        """
        from pgm_core.graphs.chordal import oriented_edges

        return DAG(oriented_edges(self, order), self._nodes, self._positions)._inherit(self._roles)

    def fill_edges(self, order: Sequence[str] | None = None) -> tuple[Edge, ...]:
        """The edges that `triangulate` adds, in the order that it adds them."""
        from pgm_core.graphs.chordal import fill_edges

        return fill_edges(self, order)

    def triangulate(self, order: Sequence[str] | None = None) -> Self:
        """Make the graph chordal, by eliminating its nodes in `order` (by default, min-fill).

        >>> print(UndirectedGraph.parse("a-b-c-d-a").triangulate(["b", "a", "c", "d"]))
        a-b b-c c-d d-a a-c
        """
        return self.with_edges(add=self.fill_edges(order))

    def _local_markov_sets(self, node: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.neighbours(node), tuple(other for other in self._nodes if other != node)

    def _finish(self) -> None:
        for a, b in self._edges:
            if a == b:
                raise ModelError(f"A line cannot join {a!r} to itself.")


class BipartiteGraph(NamedTuple):
    """A `graph` whose nodes are the `variables` (circles) and the `factors` (squares).

    A factor's scope is its neighbours.

    >>> pairs = BipartiteGraph.of([("a", "b"), ("b", "c"), ("a", "c")])
    >>> pairs.factors, pairs.graph.neighbours("f2")
    (('f1', 'f2', 'f3'), ('b', 'c'))
    >>> pairs.markov_graph() == BipartiteGraph.of([("a", "b", "c")]).markov_graph()
    True
    """

    graph: UndirectedGraph
    variables: tuple[str, ...]
    factors: tuple[str, ...]

    @classmethod
    def of(
        cls,
        scopes: Iterable[Iterable[str]] | Mapping[str, Iterable[str]],
        variables: Iterable[str] = (),
        positions: Positions | None = None,
    ) -> BipartiteGraph:
        """One factor for each scope. Unless a mapping names them, they are f1, f2, and so on."""
        edges, names, factors = factor_edges(scopes, variables)
        return cls(UndirectedGraph(edges, [*names, *factors], positions), names, factors)

    def markov_graph(self) -> UndirectedGraph:
        """Join the variables that share a factor. This forgets which factors there were."""
        edges = [pair for f in self.factors for pair in combinations(self.graph.neighbours(f), 2)]
        return self.graph.subgraph(self.variables).with_edges(add=edges)

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)
