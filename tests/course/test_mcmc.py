"""The lesson on MCMC agrees with linear algebra and with enumeration, in the browser too."""

import itertools
import math
import re

import numpy as np
import pytest

from pgm_core import EnergyModel, UndirectedGraph
from tests.support import widgets
from tests.support.figures import assert_matches_cpython


def test_the_built_page(reader):
    reader.open("learn/mcmc.md")
    assert "mix slowly" in reader.says("gibbs_mixing")
    assert "mix well" in reader.says("gibbs_mixing", coupling=0.3)
    assert "are stuck" in reader.says("gibbs_mixing", coupling=1.5)
    assert f"{math.exp(4 * 1.5):.0f} times less" in reader.page.locator("article").inner_text()
    reader.says("shape_a_density", step=2000, seed=12345)
    assert_matches_cpython(reader, "shape_a_density")
    for state in [{}, {"noise": 0.45, "coupling": 0.4, "strokes": "1.3.3.60.40,0.22.30"}]:
        reader.says("clean_an_image", sweep=100, **state)
        assert_matches_cpython(reader, "clean_an_image")


def matrix(chain):
    return np.array([list(row.values()) for row in chain.transitions.values()])


def test_the_three_docks():
    lesson = widgets.load("learn/mcmc/docks.py")
    settled = np.linalg.matrix_power(matrix(lesson.TOWNS["downhill"]), 200)
    assert settled == pytest.approx(np.tile([1, 6, 10], (3, 1)) / 17)
    for start in lesson.DOCKS:
        text = widgets.words(lesson.three_docks(day=15, start=start))
        assert text.count("0.06, 0.35 and 0.59") == 2
    assert "periodic" in widgets.words(lesson.three_docks(rule="rota"))
    assert "reducible" in widgets.words(lesson.three_docks(rule="flood"))


def test_refusing_trips_balances_the_flows():
    lesson = widgets.load("learn/mcmc/docks.py")
    for weight, reject in itertools.product(range(1, 9), (False, True)):
        view = lesson.balance_the_flows(weight=weight, reject=reject)
        flows = np.array([2, weight, 2])[:, None] / (4 + weight) * matrix(lesson.RING)
        flows = np.minimum(flows, flows.T) if reject else flows
        shown = re.findall(r"[A-Z]\w+ to [A-Z]\w+ ([\d.]+\d)", view.html)
        assert [*map(float, shown)] == pytest.approx(flows[~np.eye(3, dtype=bool)], abs=0.0051)
        text = widgets.words(view)
        assert ("not stationary" in text) == (weight != 2 and not reject)
        assert ("no detailed balance" in text) == (weight == 2 and not reject)


def test_the_walk_samples_the_shape_unless_its_jumps_are_wrong():
    lesson = widgets.load("learn/mcmc/demos.py")
    heights = np.array([y for _, y in lesson.HILLS])
    exact = (heights[1:] + heights[:-1]) / (heights[1:] + heights[:-1]).sum()

    def outcome(reach, shape=lesson.HILLS):
        steps = lesson.metropolis_run(shape, reach, 0).upto(lesson.LAST_STEP)
        shares = np.histogram([step.state for step in steps], range(11))[0] / len(steps)
        return np.mean([step.accepted for step in steps]), shares

    misplaced = {reach: abs(outcome(reach)[1] - exact).sum() / 2 for reach in (0.1, 3)}
    assert misplaced[3] < 0.08 < 0.4 < misplaced[0.1]
    assert outcome(0.1)[0] > 0.95
    assert outcome(30)[0] < 0.15
    gap = tuple((x, 0 if x in (5, 6) else y) for x, y in lesson.HILLS)
    assert not outcome(0.3, gap)[1][5:].any()
    assert outcome(3, gap)[1][6:].sum() > 0.25
    flat = tuple((x, 0) for x, _ in lesson.HILLS)
    assert "nowhere to start" in widgets.words(lesson.shape_a_density(shape=flat))


def test_r_hat_is_the_formula_on_the_page():
    chains = widgets.load("learn/mcmc/gibbs.py").spin_chains(0.7, 0)
    spins = np.array([[run.codes(name) for run in chains.runs] for name in "123456789"])
    pieces = spins[:, :, 24:].reshape(9, 8, 48)
    within, between = pieces.var(2).mean(1), pieces.mean(2).var(1, ddof=1)
    assert chains.r_hat == pytest.approx(np.sqrt((within + between) / within).max())


def test_the_worked_problem():
    exam = widgets.load("learn/mcmc/exam.py")
    assert matrix(exam.CHAIN) == pytest.approx(np.array([[0, 1, 0], [0.5, 0, 0.5], [0, 0.2, 0.8]]))
    assert list(exam.PI.values()) == pytest.approx([1 / 8, 2 / 8, 5 / 8])
    assert (exam.PROPOSAL.period, exam.CHAIN.period) == (2, 1)
    assert np.linalg.matrix_power(matrix(exam.CARELESS), 300)[0] == pytest.approx([0.1, 0.4, 0.5])


def test_a_stationary_share_follows_from_the_matrix_on_the_page():
    practice = widgets.load("learn/mcmc/questions.py").stationary_practice
    for seed in range(80):
        question = practice.make(seed)
        t = np.reshape(widgets.numbers(question.figure), (3, 3))
        asked = "abc".index(re.search(r"spend in ([abc])", widgets.words(question.prompt))[1])
        assert question.value == pytest.approx(np.linalg.matrix_power(t, 999)[0, asked])


def test_each_part_of_the_problem_follows_from_its_figure():
    practice = widgets.load("learn/mcmc/exam.py").two_samplers_problem
    for seed in range(60):
        problem = practice.make(seed)
        redraw, sweep, move, lopsided = (part.question for part in problem.parts)
        ab, bc = (
            np.reshape(widgets.numbers(body)[2::3], (2, 2))
            for body in re.findall(r"<tbody.*?</tbody>", problem.figure.html)
        )
        p = ab[:, :, None] * bc
        a, b, c, a2, b2, c2 = map(int, widgets.numbers(sweep.prompt))
        given = [p / p.sum(axis, keepdims=True) for axis in range(3)]
        ratio, offered = p[a, 1 - b, c] / p[a, b, c], widgets.numbers(lopsided.prompt)[1]
        assert redraw.value == pytest.approx(given[1][a, 1, c])
        assert sweep.value == pytest.approx(
            given[0][a2, b, c] * given[1][a2, b2, c] * given[2][a2, b2, c2]
        )
        stale = given[0][a2, b, c] * given[1][a, b2, c] * given[2][a, b, c2]
        assert list(sweep.mistakes) == pytest.approx([stale])
        assert ratio < 0.95
        assert widgets.numbers(move.prompt) == [a, b, c, a, 1 - b, c]
        assert move.value == pytest.approx(min(1, ratio) / 3)
        assert lopsided.value == pytest.approx(min(1, ratio * (1 - offered) / offered))


def test_each_gibbs_table_normalizes_its_own_product():
    lesson = widgets.load("learn/mcmc/gibbs.py")
    for step in range(21):
        text = widgets.words(lesson.gibbs_update(step=step))
        rows = re.search(r"Product ([\d. ]+) Normalized ([\d. ]+)", text).groups()
        product, normalized = (np.array(row.split(), float) for row in rows)
        assert normalized == pytest.approx(product / product.sum(), abs=0.002)


@pytest.fixture
def image():
    return widgets.load("learn/mcmc/image.py")


NOISY = np.array([[1.0, -1, 1], [1, 1, -1]])


def small_model(image):
    grid, field = UndirectedGraph.grid(2, 3), image.evidence_field(NOISY, 0.2)
    return EnergyModel.ising(grid, 0.5, dict(zip(grid.nodes, field.flat, strict=True))), field


def test_the_array_update_is_the_conditional_of_pgm_core(image):
    model, field = small_model(image)
    for spins in itertools.product((-1.0, 1.0), repeat=6):
        chances = image.chance_of_black(np.reshape(spins, (2, 3)), field, 0.5)
        state = {name: f"{spin:+.0f}" for name, spin in zip(model.variables, spins, strict=True)}
        for name, chance in zip(model.variables, chances.flat, strict=True):
            black, white = (model.weight(state | {name: spin}) for spin in ("+1", "-1"))
            assert chance == pytest.approx(black / (black + white))
    assert image.chance_of_black(NOISY, field, 0) == pytest.approx(np.where(NOISY > 0, 0.8, 0.2))


def test_chessboard_sweeps_sample_the_joint_distribution(image):
    model, field = small_model(image)
    spins, states = NOISY, []
    for chance in image.uniforms((8000, 2, 3), 7):
        spins = image.gibbs_sweep(spins, field, 0.5, chance)
        states.append(spins.ravel() > 0)
    # Neighbours' joint, which updating every pixel at once would get wrong. The bound is over
    # four standard errors if a quarter of the sweeps count.
    shares = np.bincount([2 * state[1] + state[2] for state in states]) / len(states)
    assert shares == pytest.approx(model.joint(["2", "3"]).values, abs=0.045)


def test_the_picture_is_cleaned_as_the_lesson_says(image):
    original, noisy = image.pictures((), 0.2)
    votes = {j: image.sample_after(100, image.Setting((), 0.2, j))[1] for j in (0, 0.8, 2)}
    wrong = {j: np.mean(np.sign(own) != original) for j, own in votes.items()}
    assert wrong[0.8] < 0.04 < wrong[2] < wrong[0] == np.mean(noisy != original)
    assert np.mean(votes[0.8][5:16, 22] > 0) < 0.5  # The aerial.
    door = {
        j: np.mean(image.sample_after(100, image.Setting((), 0.2, j))[0][43:57, 13:20])
        for j in votes
    }
    assert door[0.8] < 0 < 0.9 < door[2]


def test_playing_costs_one_sweep_a_frame_and_bounded_memory(image):
    image.sample_after.cache_clear()
    for coupling, sweep in itertools.product((0.5, 0.6), range(101)):
        image.clean_an_image(sweep=sweep, coupling=coupling)
    assert image.sample_after.cache_info().misses == 202
    assert image.sample_after.cache_info().currsize == 101
