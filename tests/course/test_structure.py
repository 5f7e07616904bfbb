"""The lesson on learning the graph: its demos, its claims and its answer keys."""

import re
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from pgm_core import DAG, Dataset, Draws, hill_climb, pc, score
from tests.support import widgets

TRUE_ARROWS = "Cloudy:Sprinkler,Cloudy:Rain,Sprinkler:Wet,Rain:Wet"


lesson = widgets.loader("structure")


def information(table):
    p = np.asarray(table) / np.sum(table)
    return stats.entropy(p.ravel(), np.outer(p.sum(1), p.sum(0)).ravel())


def test_the_built_page(reader):
    reader.open("learn/structure.md")
    assert "There are 543 DAGs" in reader.page.inner_text("article")
    assert "exactly the true graph's edges" in reader.says("best_tree", step=10)
    truth = reader.says("climb_the_score", arrows=TRUE_ARROWS)
    assert "ties with 2 equivalent graphs" in truth
    turned = reader.says("climb_the_score", arrows=TRUE_ARROWS, ends="Rain,Cloudy")
    assert "Rain:Cloudy" in reader.state("climb_the_score")["arrows"] and turned == truth
    assert "form a cycle" in reader.says("climb_the_score", arrows=TRUE_ARROWS, ends="Wet,Cloudy")
    assert "the true CPDAG" in reader.says("pc_algorithm", step=31)
    reader.page.get_by_label("Reverse the arrow between Difficulty and Grade").click()
    reader.figure("equivalence_class").get_by_text("5 graphs").first.wait_for()


def test_the_tree_skips_grade_and_sat_and_then_is_whole():
    demo = lesson("tree").best_tree
    assert "Grade and SAT are already connected through Intelligence" in widgets.words(demo())
    assert "exactly the true graph's edges" in widgets.words(demo(step=5))


def test_only_the_real_arrow_pays():
    demo = lesson().price_of_an_arrow
    assert "keeps only A → B" in widgets.words(demo())
    assert "keeps neither" in widgets.words(demo(agreement=0.5))


def test_hill_climbing_depends_on_its_start():
    demos = lesson()
    for start, verdict in [("Cloudy>Rain>Wet", "an equivalent one"), ("Wet>Rain", "local optimum")]:
        graph = hill_climb(demos.diary(1000), DAG.parse(start), patience=0)
        assert verdict in widgets.words(demos.climb_the_score(arrows=graph.edges))


def test_parity_defeats_both_methods():
    data = Dataset([[*row] for row in ["000", "011", "101", "110"] * 250], names=[*"ABC"])
    best = max(DAG.every("ABC"), key=lambda graph: score(graph, data).bic)
    assert best.immoralities() and not hill_climb(data, patience=0).edges
    assert pc(data)[1:] == ((), ())


def test_every_orientation_has_the_class_that_networkx_finds():
    demos = lesson("equivalence")
    edges = demos.TRUTH.edges
    choices = [turned for size in range(5) for turned in combinations(edges, size)]
    graphs = [nx.DiGraph([e[::-1] if e in turned else e for e in edges]) for turned in choices]
    marks = [{(b, frozenset((a, c))) for a, b, c in nx.dag.v_structures(g)} for g in graphs]
    for turned, mark in zip(choices, marks, strict=True):
        assert f"has {marks.count(mark)} graph" in widgets.words(
            demos.equivalence_class(turned=turned)
        )


def test_the_pc_demo_does_what_the_prose_says():
    demos = lesson("pc")
    for step, words in [
        (1, "Difficulty and Intelligence are independent, so"),
        (22, "Grade and SAT are independent given Intelligence"),
        (30, "Grade is a collider"),
        (31, "Rule 1 gives Grade → Letter"),
    ]:
        assert words in widgets.words(demos.pc_algorithm(step=step))
    few, many = (demos.pc_run(source, 0)[-1].graph for source in ("100", "1000"))
    few_pairs, many_pairs, true = (
        set(map(frozenset, edges))
        for edges in (few.arrows + few.lines, many.arrows + many.lines, demos.TRUTH.edges)
    )
    assert few_pairs == true and ("Letter", "Grade") in few.arrows
    assert len(many_pairs - true) == 1


def test_the_worked_problem():
    exam, counts = lesson("exam"), np.array([18, 2, 12, 8, 8, 12, 2, 18]).reshape(2, 2, 2)
    ab, ac, bc = (information(counts.sum(axis)) for axis in (2, 1, 0))
    both = information(counts.reshape(4, 2))
    assert [exam.information(*pair) for pair in ("AB", "AC", "BC")] == pytest.approx([ab, ac, bc])
    assert ac == pytest.approx(0.75 * np.log(1.5) + 0.25 * np.log(0.5))
    assert [exam.gain("A>C>B"), exam.gain("A>C<B")] == pytest.approx([80 * (ac + bc), 80 * both])
    assert exam.statistic("A", "C", "B") == pytest.approx(160 * (both - bc))
    assert exam.statistic("B", "C", "A") == pytest.approx(160 * (both - ac))
    assert pc(exam.WORKED).arrows == (("A", "C"), ("B", "C"))
    extra = 80 * (both - ac - bc)
    assert extra < np.log(80) / 2 and 10 * extra > np.log(800) / 2


def test_the_tree_problem_follows_from_what_it_shows():
    exam = lesson("exam")
    for seed in range(40):
        problem = exam.learn_a_tree.make(seed)
        first, tree, *rest = (part.question for part in problem.parts)
        [count] = widgets.numbers(problem.prompt)
        cells = np.array(widgets.numbers(first.figure)[2:]).reshape(2, 3)[:, 1:]
        assert cells.sum() == count and first.value == pytest.approx(information(cells))
        pairs = zip(combinations("ABCD", 2), widgets.numbers(tree.prompt), strict=True)
        best = nx.maximum_spanning_tree(nx.Graph((*p, {"weight": w}) for p, w in pairs))
        assert {*map(frozenset, tree.example.edges)} == {*map(frozenset, best.edges)}
        weights = [w for *_, w in best.edges(data="weight")]
        log_n = np.log(count)
        expected = [count * sum(weights) - 1.5 * log_n, 2 * count * min(weights), log_n / count]
        assert [question.value for question in rest] == pytest.approx(expected)


def test_the_price_of_a_second_parent():
    for seed in range(60):
        question = lesson("questions").bic_practice.make(seed)
        a, b, c, count = widgets.numbers(question.prompt)
        assert question.value == pytest.approx(a * (b - 1) * (c - 1) / 2 * np.log(count))


def test_the_separating_sets_are_true_and_name_every_missing_edge():
    for seed in range(60):
        question = lesson("questions").pc_practice.make(seed)
        graph = nx.DiGraph(question.example.edges)
        text = widgets.words(question.figure)
        cuts = re.findall(r"([A-E]) – ([A-E]) ?(nothing|[A-E](?:, [A-E])*)", text)
        assert len(cuts) + len(graph.edges) == 10
        for a, b, given in cuts:
            assert nx.is_d_separator(graph, a, b, set(re.findall("[A-E]", given)))


def test_the_model_answer_is_a_maximum_spanning_tree():
    for seed, size in product(range(10), (2, 6)):
        draws = Draws(seed)
        weights = {pair: draws.uniform() for pair in combinations("ABCDEF"[:size], 2)}
        best = nx.maximum_spanning_tree(nx.Graph((*p, {"weight": w}) for p, w in weights.items()))
        assert lesson("exam").best_edges(weights) == {tuple(sorted(e)) for e in best.edges}
