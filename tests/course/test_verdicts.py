"""A demo's verdict follows from the numbers that the reader sees beside it, ties included."""

import re
from itertools import product

import pytest

from pgm_core import DAG, hill_climb
from tests.support import widgets


def figures(text):
    """The numbers in some text, as written."""
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?|∞", text)
    return [float(n.replace("−", "-").replace(",", "").replace("∞", "inf")) for n in found]


def after(words, text):
    return figures(text.split(words, 1)[1])


@pytest.mark.parametrize("count", [10, 30])
def test_hill_climbing(count):
    lesson = widgets.load("learn/structure/demos.py")
    starts = list(DAG.every(lesson.GARDEN_AT))[::6]
    for graph in {
        *starts,
        *(hill_climb(lesson.diary(count), g, patience=0) for g in starts),
    }:
        text = widgets.words(lesson.climb_the_score(arrows=graph.edges, count=count))
        ours, truth = after("BIC", text)[:2]
        assert "outscores" not in text or ours > truth
        assert "local optimum" not in text or ours < truth
        assert "cannot tell" not in text or ours == truth
        assert "gains 0.0" not in text


@pytest.mark.parametrize(("kinds", "start"), list(product("23", "ABC")))
def test_em(kinds, start):
    lesson = widgets.load("learn/em/cafe.py")
    ends = {name: round(lesson.final_log_likelihood(int(kinds), name), 1) for name in lesson.STARTS}
    for step in range(1, lesson.ROUNDS + 1):
        text = widgets.words(lesson.hidden_kinds(step=step, kinds=kinds, start=start))
        if "settled at" in text:
            now = after("settled at", text)[0]
            assert now == ends[start], "It is still rising."
            assert ("as high as any" in text) == (now == max(ends.values()))
        assert "by 0.00" not in text


def test_mixing():
    lesson = widgets.load("learn/mcmc/gibbs.py")
    r_hats = {"mix well": [], "mix slowly": [], "are stuck": []}
    for coupling, seed in product([0.3, 0.4, 0.5, 0.7, 1.2], range(8)):
        text = widgets.words(lesson.gibbs_mixing(coupling=coupling, seed=seed))
        (verdict,) = [words for words in r_hats if words in text]
        r_hats[verdict].append(round(lesson.spin_chains(coupling, seed).r_hat, 2))
    assert max(r_hats["mix well"]) <= 1.1 < min(r_hats["mix slowly"])
    assert r_hats["are stuck"]


def test_a_random_number_is_shown_on_its_side_of_the_chance():
    lesson = widgets.load("learn/sampling/demos.py")
    near = [
        (seed, step)
        for seed in range(1500)
        for step, done in enumerate(lesson.ancestral_steps(lesson.GARDEN, seed=seed), 1)
        if abs(done.uniform - done.probabilities["yes"]) < 0.0005
    ]
    assert near
    for seed, step in near:
        text = widgets.words(lesson.one_sample(step=step, seed=seed))
        chance, uniform = after("the chance of", text)[:2]
        assert ("not below" in text) == (uniform >= chance)


def test_loopy_beliefs():
    lesson = widgets.load("learn/messages/loopy.py")
    for graph, coupling, damping in product(lesson.CIRCLES, [-0.4, 0.2, 0.3, 0.6], [0, 0.8]):
        text = widgets.words(lesson.loopy_beliefs(graph=graph, coupling=coupling, damping=damping))
        if "to a belief of" in text:
            belief = after("to a belief of", text)[0]
            error = round(abs(belief - round(lesson.exact_marginal(graph, coupling), 3)), 3)
            assert "that is the exact answer" not in text or error == 0
            assert ("wrong" in text) == (error >= 0.02)


def test_states_that_tie_for_the_lowest_energy():
    lesson = widgets.load("learn/energy/tray.py")
    assert "States 1 and 4 tie" in widgets.words(lesson.energy_to_probability(e4=0))


def test_a_sum_of_rounded_weights_is_not_called_exact():
    lesson = widgets.load("learn/energy/tray.py")
    assert "≈ 2.5" in widgets.words(lesson.energy_to_probability(e4=0))
    assert "= 4" in widgets.words(lesson.energy_to_probability(e2=0, e3=0, e4=0))


def test_the_samplers_in_the_cell_draw_equally_many_samples(monkeypatch):
    import pgm_core

    drawn = []

    def counting(sampler):
        def counted(*arguments, **options):
            run = sampler(*arguments, **options)
            drawn.append(len(run.data))
            return run

        return counted

    for name in ("rejection_sampling", "likelihood_weighting", "importance_sampling"):
        monkeypatch.setattr(pgm_core, name, counting(getattr(pgm_core, name)))
    page = (widgets.DOCS / "learn/sampling.md").read_text("utf-8")
    exec(re.search(r"(?s)```\{\.python \.run\}\n(.*?)```", page)[1], {})
    assert drawn == [2000] * 3
