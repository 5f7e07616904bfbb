"""The lesson on junction trees agrees with enumeration, networkx and the published chest clinic."""

import re
from itertools import combinations, permutations, product
from math import prod

import networkx as nx
import pytest

from pgm_core import Draws, Factor, UndirectedGraph, multiply
from pgm_core.inference.schedule import towards_root
from pgm_core.inference.sum_product import pass_messages
from tests.support import widgets


def load(name):
    return widgets.load(f"learn/junction_trees/{name}.py")


def total(model, event=()):
    states = (dict(zip(model.variables, it, strict=True)) for it in product(*model.states.values()))
    agreeing = (state for state in states if dict(event).items() <= state.items())
    return sum(prod(f[state] for f in model.factors) for state in agreeing)


def induced(edges, order):
    left, whole = nx.Graph(list(edges)), nx.Graph(list(edges))
    for node in order:
        fill = list(combinations(left[node], 2))
        left.add_edges_from(fill)
        whole.add_edges_from(fill)
        left.remove_node(node)
    return whole


def sets(groups):
    return set(map(frozenset, groups))


def test_the_chest_clinic_gives_the_published_probabilities():
    def says(**state):
        return widgets.words(load("demos").junction_tree_stages(**state))

    assert "dyspnoea 0.4360" in says(stage="calibrated")
    assert "lung cancer 0.6460" in says(stage="calibrated", seen=("Smoker", "XRay"))
    assert "T–L and E–B" in says(stage="moral")
    assert "agree on 0.646" in widgets.words(load("demos").cliques_agree(sent=10))
    assert load("clinic").chance_of("L", "ASX") < load("clinic").chance_of("L", "SX")


def test_the_links_stop_at_the_messages_that_they_name():
    clinic = load("clinic")
    sent = clinic.calibrated().messages
    for turn, sender, scope in (2, "AT", "T"), (3, "SLB", "LB"), (7, "LBE", "BE"):
        message = sent[turn - 1]
        assert (clinic.CLIQUES[message.sender], "".join(message.table.variables)) == (sender, scope)
        for row, value in enumerate(message.table):
            assert value == pytest.approx(total(clinic.NETWORK, message.table.assignment(row)))
    assert (clinic.CLIQUES[sent[3].sender], [*sent[3].table]) == ("BED", pytest.approx([1] * 4))
    assert clinic.calibrated("SX").messages[0].table.values == (0.98, 0.05)


@pytest.mark.parametrize("seen", ["", "SX", "AED"])
def test_every_belief_is_a_marginal_and_they_rebuild_the_joint(seen):
    clinic, evidence = load("clinic"), dict.fromkeys(seen, "yes")
    run = clinic.calibrated(seen)
    weights = [run.weights(it).condition({"L": "yes"}).total for it in clinic.cliques_with("L")]
    assert weights == pytest.approx([total(clinic.NETWORK, evidence | {"L": "yes"})] * 3)
    state = dict.fromkeys(clinic.NETWORK.variables, "yes")
    above = prod(run.weights(it)[state] for it in clinic.CLIQUES)
    below = prod(message.table[state] for message in run.messages)
    assert above / below == pytest.approx(total(clinic.NETWORK, state))


def test_each_tree_on_the_cliques_shows_what_its_messages_would_give():
    demo, clinic = load("intersection"), load("clinic")
    homes = list(zip(clinic.NETWORK.factors, clinic.CLINIC.homes, strict=True))
    psi = {
        label: multiply(
            [Factor({x: ("yes", "no")}, [1, 1]) for x in label]
            + [factor for factor, home in homes if home == name]
        )
        for name, label in clinic.CLIQUES.items()
    }
    trees = [it for it in combinations(combinations(demo.PLACES, 2), 3) if len(nx.Graph(it)) == 4]
    assert len(trees) == 16
    for links in trees:
        tree = UndirectedGraph([*links, *demo.SMALL])
        sent = pass_messages(tree, psi, towards_root(tree, None), False)
        belief = multiply([psi["BED"], *(sent[k, "BED"].table for k in tree.neighbours("BED"))])
        words = widgets.words(demo.running_intersection(links=links))
        assert f"This tree {belief.sum_out('B', 'E').normalize()['yes']:.4f}" in words
        heaviest = sum(len({*a} & {*b}) for a, b in links) == 6
        assert ("not a junction tree" not in words) == heaviest


def test_the_clusters_and_the_model_answer_give_the_maximal_cliques():
    demo, exam = load("clusters"), load("exam")
    for order in [*list(permutations("abcdef"))[::24], tuple("cdabef")]:
        cliques = sets(nx.find_cliques(induced(demo.LADDER.edges, order)))
        shown = re.search(r"are left: (.*)\. The", widgets.words(demo.order_to_tree(order=order)))
        assert sets(re.split(", | and ", shown[1])) == cliques
        found = exam.maximal_cliques(list(map("".join, demo.LADDER.edges)), order)
        assert (sets(found), len(found)) == (cliques, len(cliques))
    assert len(cliques) == 2


def test_the_worked_problem():
    exam = load("exam")
    first, second, *_ = exam.SOLVED.messages
    assert (first.table.variables, first.table.values) == (("b", "e"), (7, 8, 8, 13))
    assert (second.table.variables, second.table.values) == (("c", "e"), (22, 29, 23, 34))
    for state in "01":
        given = exam.SOLVED.weights("C3").condition({"d": state})
        assert (given.variables, given.total) == (("c", "e"), total(exam.RING, {"d": state}))
    assert exam.SOLVED.marginals()["a"]["1"] == pytest.approx(3 / 4)


def test_each_part_of_the_exam_problem_agrees_with_enumeration_and_networkx():
    exam = load("exam")
    for seed in range(60):
        model, order = exam.drawn_ring(Draws(seed, "build and calibrate"))
        chords, tree, table, z, marginal = (
            it.question for it in exam.build_and_calibrate.make(seed).parts
        )
        whole = induced(exam.LOOP.edges, order)
        assert sets(chords.example.edges) == sets(whole.edges)
        assert sets(tree.example.nodes) == sets(nx.find_cliques(whole))
        assert [len({*a} & {*b}) for a, b in tree.example.edges] == [2, 2]
        own, ends = [f for f in model.factors if order[0] in f.variables], table.grid.header[:2]
        for states, value in table.grid.cells.items():
            at = dict(zip(ends, states, strict=True))
            assert value == sum(prod(f[at | {order[0]: s}] for f in own) for s in "01")
        assert z.value == total(model)
        assert marginal.value == pytest.approx(total(model, {order[0]: "1"}) / total(model))


def test_practice_is_answered_from_the_tables_that_the_reader_sees():
    questions = load("questions")
    assert questions.size_of_the_tree.make(0).value == 5 * 27
    for seed in range(60):
        question = questions.calibrated_practice.make(seed)
        a, b, c = re.findall(r"= (\d)", widgets.words(question.prompt))
        left, right = (
            {(x, y): int(value) for x, y, value in re.findall(r"([01]) ([01]) (\d+)", half)}
            for half in widgets.words(question.figure).split("β")[1:]
        )
        shared = left["0", b] + left["1", b]
        assert question.value == pytest.approx(
            left[a, b] * right[b, c] / shared / sum(left.values())
        )


def test_the_code_prints_the_probability_of_dyspnoea(capsys):
    page = (widgets.DOCS / "learn/junction-trees.md").read_text(encoding="utf-8")
    exec(re.search(r"```\{\.python \.run\}\n(.*?)```", page, re.DOTALL)[1], {})
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(0.4360, abs=5e-5)
