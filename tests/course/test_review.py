"""The review's questions are marked rightly, and its quiz feeds mastery."""

import math
import re
from itertools import combinations, product

import networkx as nx
import pytest

from tests.support import widgets
from tests.support.quizzes import answer, expect
from tests.support.review import as_networkx, factors, questions, rows, stated


def chain_cost(question):
    days, kinds = widgets.signed_numbers(question.prompt)
    return kinds - 1 + (days - 1) * kinds * (kinds - 1)


def product_and_sum(question):
    (f, g), (a, c) = factors(question), widgets.signed_numbers(question.prompt)
    return sum(f[a, b] * g[b, c] for b in (0, 1))


def partition_function(question):
    f, g = factors(question)
    return sum(f[a, b] * g[b, c] for a, b, c in product((0, 1), repeat=3))


def boltzmann(question):
    weights = [math.exp(-energy) for energy in widgets.signed_numbers(question.prompt)]
    return weights["ABC".index(widgets.words(question.prompt)[-2])] / sum(weights)


def factor_message(question):
    (f, m), (b,) = factors(question), widgets.signed_numbers(question.prompt)
    return (max if "max-" in question.prompt.html else sum)(f[a, b] * m[a,] for a in (0, 1))


def belief(question):
    zero, one = (math.prod(row[1:]) for row in rows(question)[0])
    return one / (zero + one)


def gibbs_update(question):
    (f, g), (a, c, _) = factors(question), widgets.signed_numbers(question.prompt)
    return f[a, 1] * g[1, c] / sum(f[a, b] * g[b, c] for b in (0, 1))


def smoothing(question):
    *counts, extra = widgets.signed_numbers(question.prompt)
    asked = ["tea?", "coffee?", "juice?"].index(widgets.words(question.prompt).split()[-1])
    return (counts[asked] + extra) / (sum(counts) + 3 * extra)


def expected_count(question):
    prior, if_one, if_zero, count = (
        n for n in widgets.signed_numbers(question.prompt) if n not in (0, 1)
    )
    return count * prior * if_one / (prior * if_one + (1 - prior) * if_zero)


def entries(question):
    """What each node's table gives for the state that the prompt describes."""
    state = stated(question)
    heads = re.findall(r"<thead>(.*?)<math", question.figure.html)
    for node, head, table in zip("abc", heads, factors(question), strict=True):
        one = table[tuple(state[parent] for parent in widgets.words(head).split())]
        yield node, one if state[node] else 1 - one


def joint_state(question):
    return math.prod(chance for _, chance in entries(question))


def sample_weight(question):
    drawn = re.search(r"draws (\w)", widgets.words(question.prompt))[1]
    return math.prod(chance for node, chance in entries(question) if node != drawn)


@pytest.mark.parametrize(
    "solve",
    [
        *(chain_cost, joint_state, product_and_sum, partition_function, boltzmann),
        *(factor_message, belief, sample_weight, gibbs_update, smoothing, expected_count),
    ],
)
def test_the_answer_follows_from_what_the_reader_is_shown(solve):
    for question in questions(f"review_{solve.__name__}"):
        assert question.value == pytest.approx(solve(question))


def test_selections_agree_with_networkx():
    for question in questions("review_blanket"):
        (centre,) = question.drawing["tones"]
        assert set(question.nodes) == set(nx.moral_graph(as_networkx(question.graph))[centre])
    for question in questions("review_grow_clique"):
        cliques = map(set, nx.find_cliques(as_networkx(question.graph)))
        pair = set(question.drawing["tones"])
        assert [clique - pair for clique in cliques if pair < clique] == [set(question.nodes)]
    for question in questions("review_separated_nodes"):
        graph, (start,) = as_networkx(question.graph), question.drawing["tones"]
        seen = set(question.drawing["observed"])
        cut_off = {n for n in question.offered if nx.is_d_separator(graph, start, n, seen)}
        assert set(question.nodes) == cut_off
    for question in questions("review_free_eliminations"):
        graph = as_networkx(question.graph)
        free = {n for n in graph if all(graph.has_edge(*e) for e in combinations(graph[n], 2))}
        assert set(question.nodes) == free


def test_each_quiz_has_two_questions_from_each_lesson_of_its_part():
    parts = (widgets.DOCS / "index.md").read_text(encoding="utf-8").split('    "Part ')[1:]
    quizzes = (widgets.DOCS / "learn/review.md").read_text(encoding="utf-8").split("/// quiz")[1:]
    assert len(parts) == 3
    for part, quiz in zip(parts, quizzes, strict=True):
        lessons = re.findall(r"learn/(\S+):", part)
        assert sorted(re.findall(r"review_\w+: (\S+)", quiz)) == sorted(lessons * 2)


def test_the_quiz_is_scored_and_its_mastery_is_there_after_a_reload(reader):
    page = reader.open("learn/review.md").page
    quiz = page.locator("#quiz-review_part_three")
    names = [it.get_attribute("data-question") for it in quiz.locator("figure").all()]
    for name in names:
        answer(reader, name, rightly=name not in ("review_hindsight", "review_best_path"))
    expect(quiz.locator(".pgm-score")).to_have_text("Score: 10 out of 12.")
    board = page.locator(".pgm-mastery")
    before = board.locator("[data-output]").inner_text()

    reader.open("learn/review.md").settle()
    assert board.locator("[data-output]").inner_text() == before
    assert {reader.state(name)["stage"] for name in names} == {"checked"}
    standings = board.locator(".pgm-standing").all_inner_texts()
    assert sum(bool(re.match(r"[1-9]\d*%", text)) for text in standings) == 5
    weak = board.locator(".pgm-topic.pgm-orange")
    expect(weak.locator("a").first).to_have_attribute("href", "hmm.html")
    expect(weak.get_by_role("link", name="Practise")).to_be_visible()
