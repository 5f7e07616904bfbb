"""The lesson on blankets and Markov properties gives the textbook's sets and verdicts."""

import re
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from pgm_core import DAG, UndirectedGraph
from tests.support import widgets


def test_the_built_page_gives_the_published_blankets_and_statements(reader):
    reader.open("learn/markov.md")
    assert "blanket of 8 is {3, 7, 9, 13}" in reader.says("markov_blankets", edges="lines")
    arrows = reader.says("markov_blankets", edges="arrows")
    assert "blanket of 8 is {3, 4, 7, 9, 12, 13}" in arrows
    assert "Co-parents 4 and 12" in arrows
    for state, words in [
        ({"kind": "global"}, "{1, 2} is independent of {6, 7} given {3, 4, 5}"),
        ({"kind": "local"}, "1 is independent of the rest given {2, 3}"),
        ({"kind": "pairwise"}, "1 is independent of 7 given the rest"),
        ({"kind": "pairwise", "pair": "1,2"}, "makes no promise"),
        ({"seen": "3,4"}, "The path 2 – 5 – 6 is active"),
        ({"graph": "grid", "seen": "3,6,7"}, "{1, 2} is independent of {15, 20} given {3, 6, 7}"),
        ({"graph": "grid", "kind": "local"}, "1 is independent of the rest given {2, 6}"),
        ({"graph": "grid", "kind": "pairwise", "pair": "1,20"}, "of 20 given the rest"),
    ]:
        assert words in reader.says("three_properties", **state)
    assert "pairwise Markov for this graph, but not globally" in reader.says("positivity_matters")
    assert "all three fail" in reader.says("positivity_matters", mixed=0.001)
    assert "All three hold" in reader.says("positivity_matters", lines="a:b,b:c")


@pytest.mark.parametrize("mixed", [0, 0.001, 0.5, 1])
def test_the_properties_disagree_only_where_states_are_impossible(mixed):
    lesson = widgets.load("learn/markov/positivity.py")
    for graph in UndirectedGraph.every("abc"):
        broken = lesson.false_claims(lesson.copies("abc", mixed), graph)
        lines = len(graph.edges)
        expected = [True, lines > 1, lines > 1] if mixed == 0 else [mixed == 1 or lines == 3] * 3
        assert [not broken[name] for name in ("Pairwise", "Local", "Global")] == expected


def test_the_questions_have_the_answers_worked_on_paper():
    questions = widgets.load("learn/markov/questions.py")
    assert questions.restore_the_pixel.make(0).value == pytest.approx(8 / 10)
    assert set(questions.blanket_with_relatives.make(0).nodes) == set("bde")
    assert [option.right for option in questions.four_copies.make(0).options] == [False, True, True]


def test_practice_blankets_agree_with_networkx():
    practice = widgets.load("learn/markov/questions.py").blanket_practice
    kinds = set()
    for seed in range(60):
        question = practice.make(seed)
        graph = question.graph
        (node,) = set(graph.nodes) - set(question.offered)
        lines = nx.moral_graph(nx.DiGraph(graph.edges)) if graph.directed else nx.Graph(graph.edges)
        assert set(question.nodes) == set(lines[node])
        kinds.add(graph.directed)
    assert kinds == {True, False}


def test_the_graph_of_seven_nodes_has_the_published_cliques():
    edges = widgets.load("learn/markov/demos.py").SEVEN.edges
    cliques = "123", "235", "245", "356", "4567"
    assert set(edges) == {pair for clique in cliques for pair in combinations(clique, 2)}


def test_influence_covers_the_blanket_and_goes_no_further():
    demos = widgets.load("learn/markov/demos.py")
    moral = nx.moral_graph(nx.DiGraph(demos.ARROWS.edges))
    for node in moral:
        rounds = demos.influence_rounds(demos.ARROWS, (node,), tuple(moral[node]))
        assert {receiver for dots in rounds for _, receiver in dots} == set(moral[node])


def test_only_composition_and_with_zeros_intersection_can_be_broken():
    axioms, broken = widgets.load("learn/markov/axioms.py"), set()
    for tied, levels in product([False, True], product([0.2, 0.5, 0.8], repeat=4)):
        model = axioms.three_bits(list(levels), tied)
        for rule, claims in axioms.RULES.items():
            *premises, conclusion = (model.independent(*claim) for claim in claims)
            if all(premises) and not conclusion:
                broken.add((rule, tied))
    assert broken == {("Composition", False), ("Intersection", True)}
    assert "Broken" in widgets.words(axioms.break_a_rule.reply("fig", {}))


def test_the_worked_problem():
    square = widgets.load("learn/markov/demos.py").square()
    for states, chance in {"101": 3 / 5, "111": 3 / 5, "10": 15 / 19, "11": 12 / 17}.items():
        seen = dict(zip("bcd", states, strict=False))
        assert square.marginals(seen)["a"]["1"] == pytest.approx(chance)


def test_the_full_conditional_follows_from_what_is_shown():
    for seed in range(60):
        problem = widgets.load("learn/markov/exam.py").given_the_rest.make(seed)
        blanket, full, partial = (part.question for part in problem.parts)
        graph = nx.DiGraph(re.findall(r"\b([p-v]) to ([p-v])\b", full.figure.html))
        *seen, (x, _) = re.findall(r"([p-v]) = ([01])", widgets.words(full.prompt))
        seen = {node: int(state) for node, state in seen}
        (parent,), (child,) = graph.pred[x], graph.succ[x]
        (mate,) = set(graph.pred[child]) - {x}
        shown = np.array(re.findall(r"0\.\d+", widgets.words(full.figure)), float)
        prior, likelihood = shown[seen[parent]], shown[2:].reshape(2, 2)[:, seen[mate]]
        joint = [1 - prior, prior] * (likelihood if seen[child] else 1 - likelihood)
        assert set(blanket.nodes) == set(nx.moral_graph(graph)[x])
        assert [full.value, partial.value] == pytest.approx([joint[1] / joint.sum(), prior])


def test_the_model_answer_agrees_with_networkx():
    blanket = widgets.load("learn/markov/exam.py").markov_blanket
    for seed in range(30):
        dag = DAG.random("abcdef", 7, seed)
        moral, parents = (
            nx.moral_graph(nx.DiGraph(dag.edges)),
            {n: dag.parents(n) for n in dag.nodes},
        )
        assert all(blanket(parents, node) == set(moral[node]) for node in moral)
