"""The ball reaches the nodes that networkx finds connected."""

import pytest

from pgm_core import DAG, Draws, QueryError, UndirectedGraph, bayes_ball


@pytest.mark.parametrize("kind", [DAG, UndirectedGraph])
def test_the_ball_reaches_just_the_nodes_that_are_not_separated(kind):
    nx = pytest.importorskip("networkx")
    for seed in range(150):
        graph, draws = kind.random("abcdefg", 6 + seed % 5, seed), Draws(seed)
        start, *others = draws.shuffled(graph.nodes)
        given, free = set(others[: seed % 4]), others[seed % 4 :]
        passes = [it for passes in bayes_ball(graph, start, given) for it in passes]
        if graph.directed:
            peer = nx.DiGraph(graph.edges)
            joined = {it for it in free if not nx.is_d_separator(peer, start, it, given)}
        else:
            joined = nx.descendants(nx.Graph(graph.edges).subgraph([start, *free]), start)
        assert {receiver for _, receiver in passes} & set(free) == joined
        assert len(set(passes)) == len(passes)


def test_a_hub_passes_back_to_every_sender():
    leaves = list("abcde")
    inward, outward = [(it, "hub") for it in leaves], [("hub", it) for it in leaves]
    for graph, given in [(DAG(outward), ()), (DAG(inward), "hub"), (UndirectedGraph(inward), ())]:
        first, second = bayes_ball(graph, leaves, given)
        assert (list(first), sorted(second)) == (inward, outward)


def test_the_start_may_not_be_observed():
    with pytest.raises(QueryError, match="two roles"):
        next(bayes_ball(DAG.parse("a>b"), "a", "a"))
