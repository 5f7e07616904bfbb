"""Graphs that readers build, held to enumeration with networkx."""

import random
import re
from functools import cache
from itertools import combinations, product

import networkx as nx
import pytest

from pgm_core import DAG, UndirectedGraph
from site_plugins.kit import (
    Answer,
    BuildGraph,
    Unreadable,
    equivalent_to,
    join,
    junction_tree_of,
    minimal_imap_of,
    triangulation_of,
)
from tests.support.widgets import words

NODES = "abcd"


def subsets(items):
    return [it for size in range(len(items) + 1) for it in combinations(items, size)]


DAGS = list(DAG.every(NODES))
UNDIRECTED = [UndirectedGraph(edges, NODES) for edges in subsets(list(combinations(NODES, 2)))]
MODELS = [DAG.parse("a>c b>c c>d"), DAG.parse("a>b a>c b>d c>d"), DAG([("a", "b")], NODES)]
MODELS += [UndirectedGraph.parse("a-b b-c c-d d-a"), DAG.parse("a>b h>b h>c d>c")]


def peer(graph):
    other = nx.DiGraph(list(graph.edges)) if graph.directed else nx.Graph(list(graph.edges))
    other.add_nodes_from(graph.nodes)
    return other


@cache
def independences(graph):
    other = peer(graph)

    def separated(a, b, given):
        if graph.directed:
            return nx.is_d_separator(other, a, b, set(given))
        return not nx.has_path(nx.restricted_view(other, given, []), a, b)

    return {
        (a, b, given)
        for a, b in combinations(NODES, 2)
        for given in subsets([it for it in NODES if it not in (a, b)])
        if separated(a, b, given)
    }


def drawn(question, *edges):
    place = question.nodes.index
    return Answer(picked=[f"{place(a)}>{place(b)}" for a, b in edges])


def said(question, *edges):
    return words(join([question.mark(drawn(question, *edges)).why]))


@pytest.mark.parametrize("graphs", [DAGS, UNDIRECTED], ids=["directed", "undirected"])
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_just_the_minimal_imaps_are_right_and_each_witness_is_true(model, graphs):
    truth, check = independences(model), minimal_imap_of(model)
    imaps = [set(it.edges) for it in graphs if independences(it) <= truth]
    for graph in graphs:
        edges, witness = set(graph.edges), check(graph)
        assert (witness is None) == (edges in imaps and not any(it < edges for it in imaps))
        if witness and edges in imaps:
            assert edges - set(witness.edges) in imaps
        elif witness:
            *ends, given = re.search(r"(\w) ⊥ (\w)(.*), but", words(witness.why)).groups()
            claim = (*sorted(ends), tuple(sorted(re.findall(r"\w", given))))
            assert claim in independences(graph) - truth


def test_an_order_leaves_one_minimal_imap():
    check = minimal_imap_of(MODELS[0], order="dcab")
    [only] = [set(it.edges) for it in DAGS if check(it) is None]
    assert only == {("d", "c"), ("c", "a"), ("c", "b"), ("a", "b")}


@pytest.mark.parametrize("model", [*MODELS[:4], DAG.parse("a>b b>c c>d")], ids=str)
def test_just_the_equivalent_graphs_are_right(model):
    for graph in DAGS + UNDIRECTED:
        is_same = independences(graph) == independences(model)
        assert (equivalent_to(model)(graph) is None) == is_same, graph
    assert equivalent_to(model, different=True)(model)


def test_just_the_minimal_triangulations_are_right():
    ring = UndirectedGraph.parse("a-b b-c c-d d-e e-a")
    chords = [it for it in combinations("abcde", 2) if not ring.adjacent(*it)]
    graphs = {added: ring.with_edges(add=added) for added in subsets(chords)}
    chordal = [set(added) for added, it in graphs.items() if nx.is_chordal(peer(it))]
    for added, graph in graphs.items():
        is_minimal = set(added) in chordal and not any(it < set(added) for it in chordal)
        assert (triangulation_of(ring)(graph) is None) == is_minimal
        assert (triangulation_of(ring, minimal=False)(graph) is None) == (set(added) in chordal)
    assert "must stay" in words(triangulation_of(ring)(ring.with_edges(remove=[("a", "b")])).why)


def test_just_the_junction_trees_are_right():
    clusters = dict(zip(NODES, ["uvw", "vwx", "wy", "wz"], strict=True))
    for graph in UNDIRECTED:
        tree = peer(graph)
        holders = [[it for it in NODES if variable in clusters[it]] for variable in "uvwxyz"]
        is_right = nx.is_tree(tree) and all(nx.is_connected(tree.subgraph(it)) for it in holders)
        assert (junction_tree_of(clusters)(graph) is None) == is_right


def test_each_mistake_is_named():
    question = BuildGraph("?", DAG.parse("a>b b>c"), "A chain.")
    assert said(question, "ab", "bc") == "A chain."
    assert said(question, "ab", "cb") == "c → b points the wrong way."
    assert said(question, "ab", "bc", "ac") == "a → c does not belong."
    assert said(question, "ab") == "An arrow into c is missing."
    assert "cycle" in said(question, "ab", "bc", "ca")
    with pytest.raises(Unreadable):
        question.mark(Answer())


@pytest.mark.parametrize(("kind", "start"), list(product([DAG, UndirectedGraph], ["", "ab cb"])))
def test_touches_add_remove_and_reverse_edges(kind, start):
    start = [tuple(it) for it in start.split()]
    question = BuildGraph("?", kind([("a", "b"), ("b", "c")]), ".", start=start)
    key, sign = (tuple, " → ") if kind is DAG else (lambda it: tuple(sorted(it)), " – ")
    draws, answer, edges = random.Random(0), Answer(), set(map(key, start))
    for _ in range(200):
        a, b = draws.choices("abc", k=2)
        for end in (str("abc".index(it)) for it in (a, b)):
            others = [it for it in answer.picked if it != end]
            answer = question.canonical(Answer(picked=others + [end] * (end not in answer.picked)))
        if a != b:
            edges = (edges - {(b, a)} if kind is DAG else edges) ^ {key((a, b))}
        assert question.in_words(answer) == (", ".join(map(sign.join, sorted(edges))) or "No edges")


def test_a_false_claim_comes_with_the_path_that_refutes_it():
    witness = minimal_imap_of(DAG.parse("a>c b>c"))(DAG.parse("a>c c>b"))
    assert "b ⊥ a | c, but in the original the path b → c ← a is active" in words(witness.why)
