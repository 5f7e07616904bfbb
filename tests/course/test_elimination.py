"""The lesson on variable elimination agrees with enumeration and with networkx."""

import re
from itertools import combinations, permutations, product
from math import prod

import networkx as nx
import pytest

from pgm_core import Draws, multiply
from tests.support import widgets

PAIRS = ["ab", "ac", "ad", "ae", "df", "ef"]


def cost_of(edges, order, states=2):
    graph, cost = nx.Graph(list(edges)), 0
    for node in order:
        cost += states ** (graph.degree(node) + 1)
        graph.add_edges_from(list(combinations(graph[node], 2)))
        graph.remove_node(node)
    return cost


def weights_of_f():
    weights = [0, 0]
    for values in product((0, 1), repeat=6):
        state = dict(zip("abcdef", values, strict=True))
        weights[state["f"]] += prod([[3, 1], [1, 2]][state[x]][state[y]] for x, y in PAIRS)
    return weights


def chance(network, event):
    states = (
        dict(zip(network.variables, it, strict=True)) for it in product(*network.states.values())
    )
    return sum(prod(t[x] for t in network.factors) for x in states if event.items() <= x.items())


def test_the_demos_show_costs_and_derivations():
    lesson, width = (widgets.load(f"learn/elimination/{it}.py") for it in ("demos", "width"))
    hub_first = widgets.words(lesson.elimination_order(order=("a",), numbers=True))
    assert "32 cells" in hub_first
    assert "= 82" in hub_first
    assert "= 17" in widgets.words(lesson.elimination_order(order=("a",), entry=15))
    assert "width 1 " in widgets.words(width.width_and_cost(shape="star", side=6))
    assert "width 35 " in widgets.words(width.width_and_cost(shape="star", side=6, order="top"))
    assert lesson.COMMUTE.most_probable() == {"Weather": "dry", "Travel": "bike"}
    assert lesson.COMMUTE.marginal_map("Weather") == {"Weather": "wet"}


def test_burglary_given_both_calls():
    demo = widgets.load("learn/elimination/evidence.py")
    assert "burglary is 0.2842" in widgets.words(demo.burglar_alarm(step=3))
    for calls in (), ("J",), ("M",), ("J", "M"):
        seen = dict.fromkeys(calls, "yes")
        posterior = chance(demo.ALARM, seen | {"B": "yes"}) / chance(demo.ALARM, seen)
        assert f"is {posterior:.4f}" in widgets.words(demo.burglar_alarm(step=5, calls=calls))
    assert demo.alarm_run(("J",)).steps[0].result.values == pytest.approx((1, 1))


@pytest.mark.parametrize(("query", "seen"), [("L", "B"), ("L", "X"), ("S", ""), ("T", "XD")])
def test_pruning_keeps_the_enumerated_posterior(query, seen):
    demo, evidence = widgets.load("learn/elimination/evidence.py"), dict.fromkeys(seen, "yes")
    posterior = chance(demo.CLINIC, evidence | {query: "yes"}) / chance(demo.CLINIC, evidence)
    words = widgets.words(demo.barren_nodes(query=query, seen=tuple(seen)))
    assert f"Whole {posterior:.4f} Pruned {posterior:.4f}" in words


def test_the_worked_problem():
    exam = widgets.load("learn/elimination/exam.py")
    weights = [chance(exam.DIAMOND, {"A": a, "D": "1"}) for a in "01"]
    assert exam.SOLVED[0].result.variables == ("A", "C")
    assert exam.SOLVED[0].result.values == pytest.approx((0.2, 0.5, 0.45, 0.75))
    assert exam.SOLVED[2].result.values == pytest.approx(weights)
    assert {*map("".join, exam.diamond_plan("C").removals[0].fill)} == {"AD", "AE", "BE", "DE"}
    assert (exam.diamond_plan("C").width, exam.diamond_plan("EFABCD").width) == (4, 2)
    assert not exam.diamond_plan("EFABCD").fill


def test_each_part_of_the_exam_problem_agrees_with_enumeration():
    exam = widgets.load("learn/elimination/exam.py")
    for seed in range(60):
        network, query, evidence, _ = exam.drawn_query(Draws(seed, "posterior by elimination"))
        prune, tau, total, posterior = (
            it.question for it in exam.posterior_by_elimination.make(seed).parts
        )
        graph, named = nx.DiGraph(list(network.graph.edges)), {query, *evidence}
        needed = named.union(*(nx.ancestors(graph, it) for it in named))
        assert set(prune.nodes) == set(graph) - needed
        (hidden,) = needed - named
        used = [network.tables[it] for it in needed if hidden in network.tables[it].variables]
        for state, value in tau.grid.cells.items():
            terms = [prod(t[evidence | {query: state, hidden: h}] for t in used) for h in "01"]
            assert value == pytest.approx(sum(terms))
        assert total.value == pytest.approx(chance(network, evidence))
        assert posterior.value * total.value == pytest.approx(
            chance(network, evidence | {query: "1"})
        )


def test_the_model_answer_to_the_code_question_eliminates():
    exam, lesson = (widgets.load(f"learn/elimination/{it}.py") for it in ("exam", "demos"))
    assert [*multiply(exam.eliminate([*lesson.RUMOUR.factors], "bcade")).values] == weights_of_f()


def test_every_order_gives_the_enumerated_answer_at_its_own_cost():
    lesson = widgets.load("learn/elimination/demos.py")
    no, yes = weights_of_f()
    for order in permutations("abcde"):
        words = widgets.words(lesson.elimination_order(order=order))
        assert f"Z = {no + yes:,}" in words
        assert f"= {yes / (no + yes):.3f}" in words
        assert f"Yours cost {cost_of(PAIRS, order)} cells" in words


@pytest.mark.parametrize("side", range(2, 9))
def test_trees_have_width_one_and_grids_their_side(side):
    lesson = widgets.load("learn/elimination/width.py")
    for shape in ("chain", "tree", "star"):
        assert nx.is_tree(nx.Graph(list(lesson.shaped(shape, side).edges)))
        plan = lesson.plan_for(shape, side)
        assert (plan.width, plan.cost) == (1, 4 * side * side - 2)
    assert lesson.plan_for("grid", side, "top").width == side
    plan = lesson.plan_for("grid", side)
    assert plan.cost == cost_of(lesson.shaped("grid", side).edges, plan.order)


def test_growing_the_grid_moves_no_node_and_keeps_the_slider():
    lesson = widgets.load("learn/elimination/width.py")
    small, large = (lesson.shaped("grid", side).positions for side in (4, 5))
    assert small.items() <= large.items()
    grown = lesson.width_and_cost.reply("fig", {"side": "6"})
    assert 'name="side"' in lesson.width_and_cost.reply("fig", grown.state | {"side": "5"}).html
    assert 'name="side"' not in lesson.width_and_cost().html


def test_the_questions_have_the_answers_worked_on_paper():
    questions = widgets.load("learn/elimination/questions.py")
    assert questions.one_elimination_step.make(0).value == 2 * 1 + 5 * 6
    assert set(questions.scope_after_fill.make(0).nodes) == {"r", "s", "u"}


def test_practice_is_marked_for_the_graph_that_the_reader_sees():
    questions = widgets.load("learn/elimination/questions.py")
    for seed in range(100):
        question = questions.elimination_cost_practice.make(seed)
        asked = re.search(r"has (\d) .* out (\w), (\w) and (\w),", widgets.words(question.prompt))
        states, *order = asked.groups()
        edges = re.findall(r"\b(\w) with (\w)\b", question.figure.html)
        assert question.value == cost_of(edges, order, int(states))


def test_the_code_prints_the_marginal(capsys):
    page = (widgets.DOCS / "learn/elimination.md").read_text(encoding="utf-8")
    exec(re.search(r"```\{\.python \.run\}\n(.*?)```", page, re.DOTALL)[1], {})
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(0.2842, abs=5e-5)
