"""The lesson on directed models counts and multiplies rightly, and refuses every cycle."""

import re
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest

from pgm_core import DAG
from tests.support import widgets
from tests.support.printed import printed_network


def test_the_built_page_gives_the_published_counts(reader):
    reader.open("learn/directed.md")
    demo = "arrows_and_parameters"

    def draw(*ends):
        for node in ends:
            reader.figure(demo).get_by_role("checkbox", name=node, exact=True).click()
            reader.settle()
        return reader.says(demo)

    assert "needs 7 parameters" in reader.says(demo)
    assert "refused. It would close the cycle d → a → b → c → d" in draw("d", "a")
    assert "needs 9 parameters" in draw("a", "d")
    assert "needs 7 parameters" in draw("a", "d")
    assert "nothing saved: 15 parameters" in draw("a", "d", "a", "c", "b", "d")
    said = reader.says("tables_on_a_graph")
    assert "26 cells, 13 of them free. The joint table has 64 cells" in said
    assert f"probability of {0.2 * 0.4 * 0.7 * 0.25 * 0.9 * 0.6:.5f}" in said
    prose = " ".join(reader.page.locator("article").inner_text().split())
    assert "0.25 × 0.28 × 0.9 × 0.9 × 0.9 = 0.05103" in prose
    stuck = np.outer([0.9, 0.1], [0.9, 0.1]) * [[0.02, 0.95], [0.9, 1]]
    assert f"0.091 / 0.1927 = {stuck[1].sum() / stuck.sum():.4f}" in prose
    assert f"0.01 / 0.0955 = {stuck[1, 1] / stuck[:, 1].sum():.4f}" in prose
    assert "1 + 2 + 1 + 2 + 4 = 10" in prose


def test_an_arrow_is_refused_just_when_it_closes_a_cycle():
    lesson = widgets.load("learn/directed/drawing.py")
    for graph, arrow in product(list(DAG.every(list("abcd")))[::5], permutations("abcd", 2)):
        wanted = nx.DiGraph([*graph.edges, arrow])
        kept, cycle = lesson.without_cycles([*graph.edges, arrow])
        if nx.is_directed_acyclic_graph(wanted):
            assert (set(kept.edges), cycle) == (set(wanted.edges), ())
        else:
            assert (kept, cycle[0]) == (graph, arrow)
            assert set(cycle) <= set(wanted.edges)
            assert nx.is_eulerian(nx.DiGraph(cycle))


def test_the_storm_agrees_with_numpy():
    lesson = widgets.load("learn/directed/demos.py")
    assert DAG.parse("1>2 1>3 2>4 3>5 2>6 5>6") == lesson.STORM.graph
    joint = np.einsum("a,ab,ac,bd,ce,bef->abcdef", *map(np.asarray, lesson.STORM.factors))
    flooded_and_late = joint[:, :, 1, :, :, 1].sum(axis=(0, 1, 2))
    assert lesson.chance_of("5", "36") == pytest.approx(flooded_and_late[1] / sum(flooded_and_late))
    assert lesson.chance_of("5", "1234") == pytest.approx(lesson.chance_of("5", "3"))


def test_the_screened_off_nodes_are_all_that_are_separated():
    question = widgets.load("learn/directed/questions.py").screened_off_by_parents.make(0)
    graph = nx.DiGraph(question.graph.edges)
    separated = {n for n in question.offered if nx.is_d_separator(graph, "x", n, "b")}
    assert set(question.nodes) == separated


def test_practice_marks_the_network_that_it_shows():
    practice = widgets.load("learn/directed/questions.py").parameter_count_practice
    for seed in range(60):
        question = practice.make(seed)
        sizes = {n: int(k) for n, k in re.findall(r"(\w): (\d)", widgets.words(question.figure))}
        arrows = re.findall(r"(\w): \d to (\w):", question.figure.html)
        tables = [np.ones([*(sizes[a] for a, b in arrows if b == n), sizes[n]]) for n in sizes]
        assert question.value == sum(table[..., 1:].size for table in tables)


def test_only_news_of_a_descendant_moves_a_bar():
    lesson = widgets.load("learn/directed/demos.py")
    graph = nx.DiGraph(lesson.STORM.graph.edges)
    for node, other in permutations(graph, 2):
        parents = "".join(graph.predecessors(node))
        before, after = (lesson.chance_of(node, parents + it) for it in ("", other))
        assert (abs(after - before) > 0.001) == (other in nx.descendants(graph, node))


def test_the_blocks_and_the_dotted_blocks_make_the_full_table():
    lesson = widgets.load("learn/directed/drawing.py")
    for graph in list(DAG.every(list("abcd")))[::25]:
        html = lesson.cpt_rows(graph).html
        assert html.count("pgm-solid") == sum(2 ** len(graph.parents(it)) for it in graph.nodes)
        assert html.count("pgm-solid") + html.count("pgm-dotted") == 15


def test_plates_unroll_to_the_right_sizes():
    lesson = widgets.load("learn/directed/plates.py")
    for n in 2, 3, 4:
        sizes = {"single": (1 + 2 * n, 2 * n), "nested": (1 + 3 * n, 3 * n)}
        for plates, (nodes, edges) in (sizes | {"crossed": (2 + 3 * n, 4 * n)}).items():
            words = widgets.words(lesson.unroll_the_plates(plates=plates, days=n))
            assert f"{nodes} nodes and {edges} edges, but still only 3 CPTs" in words
    assert lesson.edges_under_plates.make(0).value == 2 * 5 * 3


def test_the_exam_problem_marks_the_tables_that_it_shows():
    practice = widgets.load("learn/directed/exam.py").network_by_hand
    for seed in range(40):
        question = practice.make(seed)
        draw, count, entry, given = (part.question for part in question.parts)
        parents, joint = printed_network(question.figure)
        assert set(draw.example.edges) == {(a, b) for b in parents for a in parents[b]}
        k = int(re.search(r"\d", widgets.words(count.prompt))[0])
        assert count.value == sum((k - 1) * k ** len(it) for it in parents.values())
        assert entry.value == pytest.approx(joint[*re.findall(r"\d", widgets.words(entry.prompt))])
        *known, (query, _) = re.findall(r"(\w) = (\d)", widgets.words(given.prompt))
        zero, one = (joint[*((dict(known) | {query: b})[it] for it in parents)] for b in "01")
        assert given.value == pytest.approx(one / (zero + one))


def test_the_model_answer_to_the_code_question_multiplies():
    solution = widgets.load("learn/directed/exam.py").joint_probability
    parents = {"a": [], "b": [], "c": ["b", "a"]}
    cpts = {"a": {(): 0.2}, "b": {(): 0.7}, "c": {(1, 0): 0.6, (0, 1): 0.1}}
    assert solution(parents, cpts, {"a": 0, "b": 1, "c": 0}) == pytest.approx(0.8 * 0.7 * 0.4)
