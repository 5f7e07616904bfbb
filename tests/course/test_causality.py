"""The lesson on causes: its demos, its claims and its answer keys."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from tests.support import widgets

lesson = widgets.loader("causality")


def test_the_built_page_and_a_drag_that_undoes_the_paradox(reader):
    page = reader.open("learn/causality.md").page
    prose = " ".join(page.inner_text("article").split())
    assert all(it in prose for it in ("cured 78.0%", "cured 82.6%", "0.8325", "0.7789"))
    assert "Reversed" in reader.says("simpsons_paradox")
    pad = reader.figure("simpsons_paradox").locator("[data-points]")
    pad.scroll_into_view_if_needed()
    box = pad.locator("i").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 0.4 * pad.bounding_box()["width"], y, steps=8)
    reader.settle()
    assert "No paradox" in reader.says("simpsons_paradox")
    page.mouse.up()
    reader.settle()
    # The hand went straight across, and the handle has climbed its line.
    assert pad.locator("i").first.bounding_box()["y"] < box["y"] - 40


def test_seeing_and_doing_give_the_published_rates():
    demos = lesson()
    rates = {"open": (81 / 87, 192 / 263, 263), "keyhole": (234 / 270, 55 / 80, 80)}
    for surgery, (small, large, count) in rates.items():
        for verb, share in (("see", count / 350), ("do", 343 / 700)):
            rate = f"{small + share * (large - small):.1%}"
            assert rate in widgets.words(demos.see_or_do(verb=verb, surgery=surgery))
            mix = demos.AS_IT_WAS if verb == "see" else demos.BY_A_COIN
            drawn = mix[list(rates).index(surgery)]
            assert f"{drawn[1]:.1%}" == rate
    for share in np.linspace(0, 1, 11):
        (_, first), (_, second) = demos.on_the_lines(share, share)
        assert first > second


def test_just_one_choice_of_controls_is_right():
    controls, names = lesson("controls"), "UVZBXMYC"
    weights, noise = np.zeros((8, 8)), np.zeros(8)
    for name, (_, parents, noise[names.index(name)]) in controls.WORLD.equations.items():
        for parent, weight in parents.items():
            weights[names.index(name), names.index(parent)] = weight
    loadings = np.linalg.inv(np.eye(8) - weights) * np.sqrt(noise)
    for chosen in (it for size in range(5) for it in combinations("ZBMC", size)):
        design = loadings[[names.index(name) for name in ("X", *chosen)]].T
        slope = np.linalg.lstsq(design, loadings[names.index("Y")])[0][0]
        assert controls.estimate(chosen) == pytest.approx(slope, abs=1e-9)
        said = widgets.words(controls.choose_the_controls(adjusted=chosen))
        assert (abs(slope - 1) < 0.05) == (chosen == ("Z",)) == ("is right" in said)
        assert ("confounds" in said) == ("Z" not in chosen)


@pytest.mark.parametrize("pull", [-0.8, -0.6, 0, 0.6, 0.8])
def test_the_front_door_is_right_until_the_gene_reaches_tar(pull):
    demo = lesson("front_door")
    found = demo.risks(demo.smoking(pull))
    assert found["Front door"] == pytest.approx([0.38, 0.56]) == found["Truth"]
    assert np.diff(found["As seen"]) == pytest.approx([0.18 + pull / 2])
    leaky = demo.risks(demo.smoking(pull, leak=True))
    assert abs(np.diff(leaky["Front door"]) - np.diff(leaky["Truth"])) > 0.01


def test_the_worked_problem():
    exam = lesson("exam")
    assert [exam.passes(X=1, Z=z) for z in (0, 1)] == pytest.approx([0.4, 0.8])
    assert (exam.passes(X=1), exam.THROUGH) == pytest.approx((0.72, 0.6))
    cells = [exam.passes(M=m, X=x) for m in (0, 1) for x in (0, 1)]
    assert cells == pytest.approx([0.18, 0.42, 0.58, 0.82])


def test_the_practice_follows_from_its_table():
    for seed in range(60):
        problem = lesson("questions").adjustment_practice.make(seed)
        well, size = np.reshape(widgets.numbers(problem.figure), (2, 2, 2)).transpose(2, 0, 1)
        rates = size.sum(axis=1) / size.sum() @ (well / size)
        assert problem.value == pytest.approx(rates[int("nobody" in widgets.words(problem.prompt))])


def test_the_front_door_by_hand_follows_from_its_table():
    for seed in range(60):
        problem = lesson("exam").front_door_by_hand.make(seed)
        share = widgets.numbers(problem.prompt)[-1]
        m, *y = np.reshape([n for n in widgets.numbers(problem.figure) if 0 < n < 1], (3, 2))
        m, y = np.array([1 - m, m]), np.array(y)
        forced = y @ [1 - share, share]
        without, done = forced @ m
        expected = [m[:, 1] @ y[:, 1], forced[1], done, done - without]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)


def test_the_code_answer_adjusts_the_stones():
    cells = [(z, x, y) for z in (0, 1) for x in (1, 0) for y in (1, 0)]
    counts = [81, 6, 234, 36, 192, 71, 55, 25]
    records = [cell for cell, count in zip(cells, counts, strict=True) for _ in range(count)]
    assert [round(lesson("exam").adjusted(records, x), 4) for x in (1, 0)] == [0.8325, 0.7789]


def test_the_forced_sprinkler():
    assert lesson("questions").force_the_sprinkler.make(0).value == pytest.approx(0.3 + 0.7 * 0.6)


def test_only_one_set_closes_the_back_doors():
    graph = nx.DiGraph(map(tuple, ["AX", "AC", "BC", "BY", "CX", "CY", "XM", "MY", "XD"]))
    allowed = set("ACMD") - nx.descendants(graph, "X")
    graph.remove_edges_from([*graph.out_edges("X")])
    sets = [set(it) for size in range(3) for it in combinations(allowed, size)]
    (only,) = [it for it in sets if nx.is_d_separator(graph, "X", "Y", it)]
    assert set(lesson("questions").close_the_back_doors.make(0).nodes) == only
