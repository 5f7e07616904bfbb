"""The lesson on Gaussians: its demos, its claims and its answer keys."""

import re

import numpy as np
import pytest

from pgm_core import Gaussian, KalmanFilter
from tests.support import widgets

lesson = widgets.loader("gaussian")


def numbers(view):
    text = re.sub(r"[−-] ?", "-", widgets.words(view))
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text)]


def test_the_built_page_and_a_drawn_path(reader):
    page = reader.open("learn/gaussian.md").page
    assert "0.6180" in page.text_content("article")
    assert "to 0.618." in reader.says("predict_and_update", step=12, noise=1)
    pad = reader.figure("chase_the_pen").locator("[data-points]")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    lit = reader.figure("chase_the_pen").locator("[data-lit]")
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.6 * box["height"])
    assert lit.count(), "The pen starts on the filter's track."
    page.mouse.down()
    page.mouse.move(box["x"] + 0.62 * box["width"], box["y"] + 0.6 * box["height"], steps=10)
    assert not lit.count(), "A lit part would dim the rest for the whole drag."
    page.mouse.up()
    reader.settle()
    assert "No signal" in reader.says("chase_the_pen")


@pytest.mark.parametrize(("seen", "rho"), [(15, 0.8), (5, 0.8), (19, -0.5), (15, 0)])
def test_the_slice(seen, rho):
    text = widgets.words(lesson().slice_the_gaussian(reading=((seen, -3),), rho=rho))
    assert f"expect {8 + rho * 4 / 3 * (seen - 12):.1f}" in text
    assert f"deviation of {4 * (1 - rho**2) ** 0.5:.1f}" in text


def test_the_springs_are_the_graph_and_observing_leaves_the_precision():
    demos = lesson()
    graph = demos.UndirectedGraph(demos.CHAIN)
    beads = demos.beads(graph)
    assert beads.graph == graph and np.min(beads.covariance) > 0.05
    rest = np.delete(np.delete(beads.precision, 2, 0), 2, 1)
    assert np.allclose(beads.condition({"3": 1}).precision, rest)
    assert "independent" in widgets.words(demos.beads_on_springs(held=("3",)))
    assert "Yet their" in widgets.words(
        demos.beads_on_springs(springs=(*demos.CHAIN, ("2", "4")), held=("3",))
    )


def test_the_filter_beats_its_sensor_unless_its_model_is_wrong():
    chase, errors, variances = lesson("chase"), {}, {}
    for kicks in chase.FILTERS:
        sensor, errors[kicks] = numbers(chase.chase_the_pen(kicks=kicks))[-2:]
        readings, beliefs = chase.filter_run(chase.ROUTE, kicks)
        variances[kicks] = [east.variance("place") for east, _ in beliefs]
    assert errors["medium"] < 0.85 * sensor < errors["large"] < sensor < errors["small"]
    assert variances["small"][-1] < variances["medium"][-1]
    dark = [t for t, reading in enumerate(readings) if reading is None]
    assert np.all(np.diff(variances["medium"][dark[0] - 1 : dark[-1] + 1]) > 0)
    assert variances["medium"][dark[-1] + 1] / 0.8 > 0.9  # The gain, on coming out.
    assert np.exp(-(chase.RADIUS**2) / 2) == pytest.approx(0.05, abs=1e-4)


def test_an_earlier_trip_through_the_tunnel_leaves_no_circle():
    seen = [(0, 0)] * 20
    assert min(lesson("chase").circled_steps([None] * 6 + seen + [None] * 3)) > 6
    assert lesson("chase").circled_steps([None] * 6 + seen)[:6] == [*range(6)]


@pytest.mark.parametrize("path", [(), ((24, 3),), ((1, 1),) * 120, ((24, 3),) * 120])
def test_any_path_can_be_drawn(path):
    assert "filter" in widgets.words(lesson("chase").chase_the_pen(path=path))


def test_one_reading_moves_the_filter_after_it_and_the_smoother_everywhere():
    walk = lesson("walk")
    old = [y for _, y in walk.LOG]
    new = [*old[:4], 6, *old[5:]]
    for run, first in ((walk.SLOW.filter, 4), (walk.SLOW.smooth, 0)):
        pairs = list(zip(run(old), run(new), strict=True))
        assert [t for t, (a, b) in enumerate(pairs) if a.mean != b.mean] == [*range(first, 10)]
        assert all(a.covariance == b.covariance for a, b in pairs)


def test_the_mixture_opens_on_shared_points_and_survives_any():
    clusters = lesson("clusters")
    cloud = clusters.CLOUD
    assert any(max(q) < 0.9 for q in clusters.fitted(cloud, 3, 8).responsibilities(cloud))
    assert clusters.fitted(cloud, 1, 1).components == (Gaussian.fit(cloud, ridge=0.01),)
    for points in (((0, 0),), ((10, 6.5),) * 9, ((1, 1), (2, 2), (3, 3))):
        assert "log-likelihood" in widgets.words(clusters.fit_a_mixture(points=points, count=4))


def test_the_worked_problem():
    exam, covariance = lesson("exam"), [[4, 4, 4], [4, 6, 6], [4, 6, 8]]
    precision = [[0.75, -0.5, 0], [-0.5, 1, -0.5], [0, -0.5, 0.5]]
    assert np.allclose(exam.THREE.covariance, covariance)
    assert np.allclose(np.linalg.inv(covariance), precision)
    found = [(*it.mean, *it.covariance[0]) for it in (exam.STEP.filtered, exam.HINDSIGHT)]
    assert np.allclose(found, [(13, 1.5), (12, 2)])


def test_the_practice_follows_from_its_prompt():
    for seed in range(60):
        problem = lesson("questions").conditioning_practice.make(seed)
        a, b, *entries, seen = numbers(problem.prompt)
        own, cross = np.linalg.inv(np.reshape(entries, (2, 2)))[0]
        wanted = 1 / own if "variance of" in widgets.words(problem.prompt) else None
        assert problem.value == pytest.approx(wanted or a - cross / own * (seen - b))


def test_the_filter_by_hand_follows_from_its_prompt():
    for seed in range(60):
        problem = lesson("exam").filter_by_hand.make(seed)
        _, mean, variance, _, a, *_, q, r, _, y = numbers(problem.prompt)
        precision = [[1 / variance + a * a / q, -a / q], [-a / q, 1 / q + 1 / r]]
        posterior = np.linalg.inv(precision)
        back, now = posterior @ [mean / variance, y / r]
        expected = [a * a * variance + q, posterior[1, 1] / r, now, posterior[1, 1], back]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)


def test_the_code_answer_is_the_filter():
    exam, readings = lesson("exam"), [1, -2, 0.5]
    beliefs = exam.KalmanFilter(Gaussian(4, 1), 1, 0.5, 1, 3).filter(readings)
    expected = [(*it.mean, *it.covariance[0]) for it in beliefs]
    assert np.allclose(exam.kalman(readings, 4, 1, 0.5, 3), expected)


def test_the_fixed_keys():
    questions = lesson("questions")
    loadings = np.linalg.inv(np.eye(3) - [[0, 0, 0], [3, 0, 0], [1, -1, 0]])
    mean, covariance = loadings @ [1, 0, 5], loadings @ np.diag([2, 1, 4]) @ loadings.T
    cells = questions.moments_of_a_child.make(0).grid.cells.values()
    assert [*cells] == pytest.approx(np.c_[mean, np.diag(covariance), covariance[0]][1:].ravel())


def test_what_moves_the_gain():
    def gain(readings=(), q=1, r=1):
        settled = KalmanFilter(Gaussian(0, 1), 1, 1, 1, 1).filter([0] * 30 + [*readings])[-1]
        (step,) = KalmanFilter(settled, 1, q, 1, r).steps([0])
        return step.gain[0][0]

    assert gain(r=2) < gain() < min(gain(q=2), gain([None] * 3))
    assert gain([50]) == pytest.approx(gain())
