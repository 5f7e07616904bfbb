"""The lesson on message passing agrees with enumeration."""

import re
from itertools import product
from math import atanh, prod, tanh

import pytest

from pgm_core import Draws
from tests.support import widgets

FARM = {
    (a, b, c): (4, 1)[a] * (3, 5)[b] * (2, 3)[c] * 3 ** ((a == b) + (b == c))
    for a, b, c in product((0, 1), repeat=3)
}


def blight(field):
    return sum(weight for state, weight in FARM.items() if state[field]) / sum(FARM.values())


def weights(model):
    states = (dict(zip(model.variables, it, strict=True)) for it in product(*model.states.values()))
    return [(state, prod(factor[state] for factor in model.factors)) for state in states]


def total(model, **event):
    return sum(weight for state, weight in weights(model) if event.items() <= state.items())


def test_the_loopy_links_show_what_the_prose_says():
    def says(**state):
        return widgets.words(widgets.load("learn/messages/loopy.py").loopy_beliefs(**state))

    assert "close" in says(coupling=0.2)
    assert "wrong" in says(coupling=1)
    assert "wrong" in says(coupling=1, damping=0.5)
    assert "swings" in says(coupling=-1)
    assert "close" in says(coupling=-1, damping=0.5)
    first = (1 + tanh(1) * tanh(0.1)) / 2
    assert says(coupling=1, sweep=1).count(f"{first:.2f}") >= 6


def test_damping_cures_the_oscillation_but_not_the_echo():
    def says(trouble, damping):
        demo = widgets.load("learn/messages/loopy.py").damped_beliefs
        return widgets.words(demo(trouble=trouble, damping=damping))

    assert "swings" in says("swings", 0)
    assert "close" in says("swings", 0.5)
    ends = {re.search(r"belief of (\d\.\d+)", says("echoes", it))[1] for it in (0, 0.5)}
    assert len(ends) == 1
    assert "wrong" in says("echoes", 0.5)


@pytest.mark.parametrize("coupling", [-1, 0, 0.3, 1.5])
def test_loopy_beliefs_are_exact_on_the_computation_tree(coupling):
    demo, message = widgets.load("learn/messages/unrolled.py"), 0
    for depth in range(4):
        belief = (1 + tanh(0.1 + 3 * message)) / 2
        words = widgets.words(demo.computation_tree(depth=depth, coupling=coupling))
        assert f"Loopy belief {belief:.3f} Exact, this tree {belief:.3f}" in words
        message = atanh(tanh(coupling) * tanh(0.1 + 2 * message))


@pytest.mark.parametrize("tied", [False, True])
def test_backtracking_ends_at_a_best_planting(tied):
    demo = widgets.load("learn/messages/planting.py")
    found = weights(demo.planting(tied))
    best = max(weight for _, weight in found)
    words = widgets.words(demo.backtracking(step=7, tied=tied))
    crops = re.search(r"MPE is (\w+), (\w+), (\w+) and (\w+)", words).groups()
    assert (dict(zip("abcd", crops, strict=True)), best) in found
    assert f"with weight {best:,.0f}" in words
    assert sum(weight == best for _, weight in found) == 1 + tied
    assert ("wheat, wheat, wheat and wheat" in words) == tied


def test_the_worked_problem():
    exam = widgets.load("learn/messages/exam.py")
    assert exam.arithmetic(exam.sent("h", "z", exam.SOLVED), 0).endswith("= 23")
    for name in "zw":
        assert [*exam.SOLVED.weights(name)] == [total(exam.TREE, **{name: s}) for s in "01"]
    state, weight = max(weights(exam.TREE), key=lambda it: it[1])
    assert (exam.SOLVED_MAX.most_probable(), max(exam.SOLVED_MAX.weights("z"))) == (state, weight)
    assert exam.sent("h", "z", exam.SOLVED_MAX).pointer(1) == {"x": "1", "y": "0"}
    assert [*exam.message(dict(exam.TREE.named_factors), "k", "w")] == [*exam.SOLVED.weights("w")]


def test_each_part_of_the_exam_problem_agrees_with_enumeration():
    exam = widgets.load("learn/messages/exam.py")
    for seed in range(60):
        model = exam.drawn_chain(Draws(seed, "both passes"))
        table, z, marginal, weight, ones = (it.question for it in exam.both_passes.make(seed).parts)
        u, f = (model.named_factors[name] for name in "uf")
        assert table.grid.cells == {y: sum(u[x] * f[x, y] for x in "01") for y in "01"}
        assert z.value == total(model)
        assert marginal.value == pytest.approx(total(model, x="1") / total(model))
        echo = [u[x] * sum(f[x, y] * total(model, y=y) for y in "01") for x in "01"]
        assert marginal.value != pytest.approx(echo[1] / sum(echo), rel=0.05)
        (best,) = (state for state, it in weights(model) if it >= weight.value)
        assert total(model, **best) == weight.value
        assert set(ones.nodes) == {x for x in best if best[x] == "1"}


@pytest.mark.parametrize("root", "abc")
def test_beliefs_are_marginals_and_the_best_state_is_not_made_of_their_modes(root):
    lesson = widgets.load("learn/messages/demos.py")
    words = widgets.words(lesson.sum_product_messages(step=14, root=root))
    for field, name in enumerate("abc"):
        assert f"{blight(field):.3f} for {name}" in words
    assert max(FARM, key=FARM.get) == (0, 0, 0)
    assert min(blight(1), blight(2)) > 0.5
    best = widgets.words(lesson.sum_product_messages(step=14, root=root, maximize=True))
    assert "a = 0, b = 0 and c = 0" in best


def test_the_links_stop_at_the_messages_that_they_name():
    lesson = widgets.load("learn/messages/demos.py")
    assert lesson.messages.informed(
        lesson.FIELDS.bipartite, lesson.sum_product_run().messages[:7]
    ) == ["b"]
    assert "from v and g, so it can tell f" in widgets.words(lesson.sum_product_messages(step=9))


@pytest.mark.parametrize("coupling", [-1, 0.2, 1])
def test_loopy_beliefs_follow_the_cavity_recursion(coupling):
    lesson = widgets.load("learn/messages/loopy.py")
    message = 0
    for belief in lesson.loopy_history("all", coupling):
        message = atanh(tanh(coupling) * tanh(0.1 + 2 * message))
        assert belief == pytest.approx((1 + tanh(0.1 + 3 * message)) / 2)
    assert lesson.loopy_history("tree", coupling)[-1] == pytest.approx(
        lesson.exact_marginal("tree", coupling)
    )


def test_the_questions_have_the_answers_worked_on_paper():
    questions = widgets.load("learn/messages/questions.py")
    assert questions.belief_with_own_factor.make(0).value == pytest.approx(4 / (6 + 4))
    assert set(questions.what_a_message_uses.make(0).nodes) == {"p", "q", "t"}


def test_practice_messages_are_sums_or_maxima_of_products():
    questions = widgets.load("learn/messages/questions.py")
    for seed in range(100):
        question = questions.message_practice.make(seed)
        factors = questions.practice_factors(Draws(seed, "message"))
        kind, y = re.search(r"(sum|max)-product.*= (\d)", widgets.words(question.prompt)).groups()
        terms = [prod(factors[name][{"x": x, "y": y}] for name in "guf") for x in "01"]
        assert question.value == (sum(terms) if kind == "sum" else max(terms))


def test_the_code_prints_the_marginal(capsys):
    page = (widgets.DOCS / "learn/messages.md").read_text(encoding="utf-8")
    exec(re.search(r"```\{\.python \.run\}\n(.*?)```", page, re.DOTALL)[1], {})
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(blight(1), abs=1e-4)
