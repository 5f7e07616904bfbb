"""The lesson on hidden Markov models: its demos, its claims and its answer keys."""

import re
from itertools import pairwise, product

import numpy as np
import pytest

from tests.support import widgets

lesson = widgets.loader("hmm")


def paths(first, stays, emits, seen):
    """The joint table of a two-state HMM, with an axis for each step. Symbol 0 is `emits`'."""
    moves = np.array([[stays[0], 1 - stays[0]], [1 - stays[1], stays[1]]])
    fits = np.array([emits, 1 - np.array(emits)])
    joint = np.zeros([2] * len(seen))
    for z in product((0, 1), repeat=len(seen)):
        joint[z] = [first, 1 - first][z[0]] * np.prod([moves[it] for it in pairwise(z)])
        joint[z] *= fits[seen, z].prod()
    return joint


def test_the_built_page(reader):
    reader.open("learn/hmm.md")
    prose = " ".join(reader.page.inner_text("article").split())
    for words in ("0.5 to 0.8182", "sharpens it to 0.8834", "from 0.8182 to 0.8834", "0.0343037"):
        assert words in prose
    assert "is rain, rain, dry, rain, rain" in prose and "give worn, worn, worn" in prose
    assert "found itself" in reader.says("lost_robot", step=14)


def test_the_robots_belief_matches_matrix_products():
    maze = lesson("maze")
    cells = np.array(list(maze.CELLS))
    near = abs(cells[:, None] - cells).sum(axis=2) == 1
    sides = [(0, -1), (1, 0), (0, 1), (-1, 0)]
    walls = np.array([[tuple(cell + side) not in maze.CELLS for side in sides] for cell in cells])
    for route in ("", "SSE", "WWxx"):
        path, moves = maze.walk(route)
        assert maze.walk(moves)[0] == path and (route != "SSE" or moves.startswith(route))
        belief = np.ones(len(cells))
        for t, reading in enumerate(maze.sensor_readings(path, 0.1)[:8]):
            belief = belief * np.where(walls == [it == "1" for it in reading], 0.9, 0.1).prod(1)
            share = belief[list(maze.CELLS).index(path[t])] / belief.sum()
            said = widgets.words(lesson("robot").lost_robot(step=2 * t, route=route))
            assert f"has {share:.1%}" in said
            belief = belief @ (near / near.sum(axis=1, keepdims=True))


def test_the_robot_with_perfect_and_with_useless_sensors():
    maze = lesson("maze")
    assert "torn between" in widgets.words(lesson("robot").lost_robot(step=0, error=0))
    belief = maze.robot(0.5).filter(["0000"] * 21)[-1]
    exits = [len(maze.exits(cell)) for cell in maze.CELLS]
    assert np.corrcoef(list(belief.values()), exits)[0, 1] > 0.7


def test_the_particles_track_degenerate_and_get_lost():
    robot = lesson("robot")
    here, exact = robot.CELLS[robot.TOUR[12]], robot.belief_after(robot.READINGS, 0.1)
    assert robot.particle_run(200, True).upto(12)[12].belief[here] == pytest.approx(
        exact[here], abs=0.1
    )
    assert robot.particle_run(200, False).upto(12)[12].effective_size < 3
    assert robot.particle_run(10, True).upto(12)[12].belief[here] == 0


def test_hindsight():
    demos = lesson()
    assert "day 1. It moves the chance of rain from 0.82 to 0.88" in widgets.words(
        demos.hindsight(days="yy-----")
    )
    assert "change nothing" in widgets.words(demos.hindsight(stay=0.5))
    assert demos.weather(0.95).smooth(demos.WEEK)[2]["rain"] > 0.5


def test_the_trellis_ends_on_the_best_path_for_every_week():
    for seen in product((0, 1), repeat=5):
        joint = paths(0.5, [0.7, 0.7], [0.9, 0.2], seen)
        days = tuple(str(t + 1) for t in range(5) if not seen[t])
        said = widgets.words(lesson().viterbi_trellis(step=9, umbrellas=days))
        shown = float(re.search(r"posterior is (0\.\d+)", said)[1])
        assert shown == pytest.approx(joint.max() / joint.sum(), abs=6e-4)


def test_baum_welch_finds_the_spells_under_either_name():
    demos = lesson("baum_welch")
    rough, backwards, alike = (
        demos.baum_welch_run(guess).upto(20)[-1].model for guess in demos.GUESSES
    )
    assert min(rough.transitions[z][z] for z in rough.states) > 0.85
    found = [max(belief, key=belief.get) for belief in rough.smooth(demos.DIARY)]
    assert np.mean(np.array(found) == demos.TRUTH) > 0.8
    assert backwards.emissions["rain"]["yes"] == pytest.approx(rough.emissions["dry"]["yes"])
    assert alike.emissions["rain"]["yes"] == pytest.approx(alike.emissions["dry"]["yes"])


def test_the_worked_problem():
    joint, working = paths(0.8, [0.7, 0.9], [0.2, 0.7], [0, 1, 0]), lesson().WORKING
    assert working.alpha[2] == pytest.approx(joint.sum(axis=(0, 1)))
    assert working.delta[2] == pytest.approx(joint.max(axis=(0, 1)))
    assert working.delta[1] == pytest.approx([0.0896, 0.0378])
    assert working.alpha[1][1] * working.beta[1][1] == pytest.approx(joint[:, 1].sum())
    assert joint[:, 0].sum() > joint[:, 1].sum() and joint.argmax() == 7


def test_the_fixed_keys():
    questions = lesson("questions")
    assert questions.forecast_the_rain.make(0).value == pytest.approx(0.5 - 0.4**2 * (0.5 - 1 / 9))
    assert questions.expected_transitions.make(0).value == pytest.approx(1 / 1.8)
    assert questions.copies_of_a_particle.make(0).value == pytest.approx(20 / 3)
    tables = [0.5, 0.5], [[0.7, 0.3], [0.3, 0.7]], [[0.9, 0.1], [0.2, 0.8]]
    assert lesson("exam").forward(*tables, [0, 0])[0] == pytest.approx(0.8834, abs=5e-5)


def test_a_filtering_step_follows_from_the_prompt():
    for seed in range(60):
        question = lesson("questions").filtering_practice.make(seed)
        before, stays, starts, *late = widgets.numbers(question.prompt)
        jam = before * stays + (1 - before) * starts
        joint = paths(jam, [1, 1], late, [int("is on time" in widgets.words(question.prompt))])
        assert question.value == pytest.approx(joint[0] / joint.sum())


def test_the_cat_follows_from_the_prompt():
    for seed in range(60):
        problem = lesson("exam").sleeping_cat.make(seed)
        first, *rest = widgets.numbers(problem.prompt)
        reports = re.findall("moving|still", widgets.words(problem.prompt))[-3:]
        seen = [int(it == "still") for it in reports]
        one, two, joint = (paths(first, rest[:2], rest[2:], seen[:n]) for n in (1, 2, 3))
        table, *others = (part.question for part in problem.parts)
        assert [*table.grid.cells.values()] == pytest.approx(np.c_[one, two.sum(axis=0)].ravel())
        total = joint.sum()
        expected = total, joint[:, 0].sum() / total, joint.max(), joint[:, 0, 1].sum() / total
        assert [it.value for it in others] == pytest.approx(expected)
