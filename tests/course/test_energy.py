"""The lesson on energy agrees with sums done in NumPy."""

import re
from itertools import product

import numpy as np
import pytest

from tests.support import widgets
from tests.support.printed import printed_numbers, printed_rows


def boltzmann(energies, temperature=1):
    weights = np.exp(-np.array(energies) / temperature)
    return weights / weights.sum()


def drag_the_third_hollow_to_the_bottom(reader):
    figure, mouse = reader.figure("energy_to_probability"), reader.page.mouse
    figure.scroll_into_view_if_needed()
    box = figure.locator("[data-part~=state2][data-part~=energy]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] - 10
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y + 200, steps=8)
    mouse.up()


def test_the_built_page_turns_energies_into_probabilities(reader):
    reader.open("learn/energy.md")
    shares = "State 1 {:.3f} State 2 {:.3f} State 3 {:.3f} State 4 {:.3f}".format
    assert shares(*boltzmann([0, 1, -1, 1], 2)) in reader.says("energy_to_probability", e3=-1, t=2)
    lifted = reader.says("energy_to_probability", e1=2, e2=3, e3=4, e4=3)
    assert shares(*boltzmann([0, 1, 2, 1])) in lifted
    drag_the_third_hollow_to_the_bottom(reader)
    assert shares(*boltzmann([2, 3, -3, 3])) in reader.says("energy_to_probability")
    reader.page.keyboard.press("ArrowUp")
    assert shares(*boltzmann([2, 3, -2.8, 3])) in reader.says("energy_to_probability")
    reader.figure("energy_to_probability").get_by_role("button", name="Reset").click()
    assert shares(*boltzmann([0, 1, 2, 1])) in reader.says("energy_to_probability")
    for node in ("b=0", "f=0"):
        reader.figure("product_of_experts").get_by_label(node, exact=True).check()
        reader.settle()
    assert "energy −2 and probability 0.206. It pleases" in reader.says("product_of_experts")
    assert "free energy is lower: −3.838" in reader.says("free_energy", on="v3")


def test_the_experts_want_what_their_labels_say():
    model = widgets.load("learn/energy/demos.py").experts_model()
    states = list(product([0, 1], repeat=6))
    energies = [
        2 * (a != b) + (b == c) + 3 * (a == d == 0) + (b != e) - 2 * (e == f == 1)
        for a, b, c, d, e, f in states
    ]
    assert model.joint(list("abcdef")).values == pytest.approx(boltzmann(energies))
    assert energies.count(min(energies)) == 2
    assert len(model.graph.maximal_cliques()) == 5


def test_free_energies_agree_with_enumeration():
    lesson = widgets.load("learn/energy/demos.py")
    v, h = (np.array(list(product([0, 1], repeat=n))) for n in (3, 4))
    energy = -(v @ lesson.B)[:, None] - h @ lesson.C - v @ lesson.W @ h.T
    free = -np.log(np.exp(-energy).sum(axis=1))
    patterns = [f"{i:03b}" for i in range(8)]
    for pattern, row, f, chance in zip(patterns, energy, free, boltzmann(free), strict=True):
        energies, *numbers = lesson.hidden_energies(pattern)
        assert [*energies, *numbers] == pytest.approx([*sorted(row), f, chance])
        biases = np.array([*map(int, pattern)]) @ lesson.B
        assert -biases - np.logaddexp(0, lesson.inputs(pattern)).sum() == pytest.approx(f)
        assert -4.5 < f < row.min() <= f + np.log(16) and row.max() < 6, "All of it is in view."


@pytest.mark.parametrize("seed", range(30))
def test_practice_agrees_with_the_energies_that_it_prints(seed):
    question = widgets.load("learn/energy/questions.py").energy_practice.make(seed)
    temperature, state = re.findall(r"\d+(?:\.\d+)?", widgets.words(question.prompt))
    energies = [float(e.replace("−", "-")) for _, e in printed_rows(question.figure.html)]
    assert question.value == pytest.approx(boltzmann(energies, float(temperature))[int(state) - 1])


@pytest.mark.parametrize("temperature", [0.1, 1, 100])
def test_the_marble_spends_its_time_as_the_bars_say(temperature):
    tray = widgets.load("learn/energy/tray.py")
    visits = tray.journey(tray.START, temperature, tray.HOPS)
    shares = np.bincount(visits, minlength=4) / len(visits)
    assert shares == pytest.approx(boltzmann(tray.START, temperature), abs=0.05)


@pytest.mark.parametrize("energies", [(0, 1, 2, 1), (-3, 4, 4, -3), (4, -3, -3, 4)])
def test_the_marble_flies_from_hollow_to_hollow_above_the_ground(energies):
    tray = widgets.load("learn/energy/tray.py")
    for visits in product(range(4), repeat=2):
        xs, ys = np.array(tray.flight(energies, visits)).T
        assert (xs[[0, -1]] - 1).tolist() == pytest.approx(visits)
        assert (ys[[0, -1]] - tray.MARBLE).tolist() == pytest.approx([energies[i] for i in visits])
        between = (np.interp(np.arange(0, 40, 0.1), range(41), it) for it in (xs, ys))
        assert all(y > tray.ground_at(energies, x) for x, y in zip(*between, strict=True))


def test_the_tray_follows_a_link_or_a_drag():
    demo = widgets.load("learn/energy/tray.py").energy_to_probability
    linked = widgets.words(demo(e3=-1))
    assert f"{boltzmann([0, 1, -1, 1])[2]:.3f}" in linked
    assert widgets.words(demo(ground=((1, 0), (2, 1), (3, -1.02), (4, 1)))) == linked


def rbm_weights(w, b, c):
    """A row for each visible state, and a column for each hidden one."""
    v, h = (np.array(list(product([0, 1], repeat=len(biases)))) for biases in (b, c))
    return np.exp((v @ b)[:, None] + h @ c + v @ w @ h.T)


def test_the_worked_problem():
    exam = widgets.load("learn/energy/exam.py")
    weights = rbm_weights(np.log([[3], [3], [0.5]]), [0, 0, 0], np.log([0.25]))
    assert weights.sum(axis=0) == pytest.approx([8, 6])
    assert [exam.weight_of(h1=0), exam.weight_of(h1=1)] == pytest.approx([8, 6])
    assert weights[0b110] == pytest.approx([1, 9 / 4]) and weights.argmax() == 0b1101
    assert exam.weight_of(v1=1, v2=1, v3=0) == pytest.approx(3.25)
    assert exam.weight_of(v1=1) == pytest.approx(8 / 2 + 6 * 3 / 4)
    assert exam.weight_of(v1=1, v2=1) == pytest.approx(8 / 4 + 6 * 9 / 16)


def test_the_problem_in_parts_and_the_model_answer_agree_with_enumeration():
    exam = widgets.load("learn/energy/exam.py")
    for seed in range(60):
        problem = exam.a_small_rbm.make(seed)
        b, c, *w, v = np.reshape(printed_numbers(problem.prompt), (5, 2))
        weights, index = rbm_weights(np.array(w), b, c), int(2 * v[0] + v[1])
        row, free = weights[index], -np.log(weights.sum(axis=1))
        on = (row[0b01] + row[0b11]) / row.sum()
        expected = [-np.log(row[0b10]), on, free[index], row.sum() / weights.sum()]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)
        given = printed_numbers(problem.parts[3].question.prompt)
        assert given == pytest.approx(np.delete(free, index), abs=1e-4)
        assert exam.rbm_free_energy(v, w, b, c) == pytest.approx(free[index])
    assert exam.rbm_free_energy([1], [[1000, -1000]], [0], [0, 0]) == -1000
