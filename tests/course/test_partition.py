"""The lesson on the partition function agrees with the closed forms."""

import math
from itertools import pairwise, product

import numpy as np
import pytest

from site_plugins.kit import Answer
from tests.support import widgets
from tests.support.printed import printed_factors, printed_numbers


def test_the_built_page_gives_the_closed_forms(reader):
    reader.open("learn/partition.md")
    assert "Both ways give Z = 524,288" in reader.says("two_ways_to_z", n=10, w=3)
    reader.figure("weigh_the_magnets").get_by_role("button", name="Flip x4").click()
    assert "0000 weighs 27. All sixteen weigh Z = 128" in reader.says("weigh_the_magnets")
    prose = " ".join(reader.page.inner_text("article").split())
    assert "from 128 to 250" in prose and f"from {9 / 128:.3f} to {16 / 250:.3f}" in prose
    long_chain = reader.says("two_ways_to_z", n=30, w=1)
    assert "counted but not run" in long_chain
    assert f"Z = {2**30:,}" in long_chain
    assert f"{math.sqrt(math.pi / 2):.3f}" in reader.says("does_z_exist", beta=2)
    for state in ({"beta": 0}, {"beta": -0.5}, {"curve": "square"}):
        assert "diverges" in reader.says("does_z_exist", **state)
    assert "diverges" in reader.says("domain_matters", domain="reals")
    b = np.array([0.5, 0, -0.5])
    for domain, chances in ("bits", 1 / (1 + np.exp(-b))), ("one-hot", np.exp(b) / sum(np.exp(b))):
        expected = "x1 {:.3f} x2 {:.3f} x3 {:.3f}".format(*chances)
        assert expected in reader.says("domain_matters", domain=domain)


@pytest.mark.parametrize(("n", "w"), list(product([2, 5, 12, 100], [0, 0.5, 5])))
def test_the_chain_follows_its_formula(n, w):
    lesson = widgets.load("learn/partition/demos.py")
    assert lesson.chain_z(n, w) == pytest.approx(2 * (1 + w) ** (n - 1))


def test_the_bell_has_the_area_that_quadrature_finds():
    x = np.linspace(-40, 40, 8001)
    lesson = widgets.load("learn/partition/demos.py")
    assert lesson.bell_z(0.1) == pytest.approx(np.trapezoid(np.exp(-0.1 * x**2), x))


def test_the_prediction_quotes_fair_times():
    years = widgets.load("learn/partition/demos.py").years_to_list
    assert years(100) == pytest.approx(2**100 / 1e9 / 31_557_600)
    assert 1e12 < years(100) < 1e15


@pytest.mark.parametrize("seed", range(30))
def test_practice_agrees_with_the_tables_that_it_prints(seed):
    question = widgets.load("learn/partition/questions.py").small_z_practice.make(seed)
    first, second = printed_factors(question.figure)
    agreeing = [first[a] * second[b] for a, b in product(first, second) if a & b]
    assert question.value == sum(agreeing)


def listed(matrix, n):
    """The weight of each state of a chain of bits."""
    return {x: math.prod(matrix[a][b] for a, b in pairwise(x)) for x in product((0, 1), repeat=n)}


def test_the_pictures_show_every_weight_and_every_total():
    text = widgets.words(widgets.load("learn/partition/magnets.py").two_ways_to_z(n=4, w=2))
    assert " ".join(map(str, listed([[2, 1], [1, 2]], 4).values())) in text
    assert "1 3 9 27 1 3 9 27" in text


@pytest.mark.parametrize("reach", [0, 1.5, 6])
def test_the_shaded_area_is_the_integral(reach):
    demo = widgets.load("learn/partition/demos.py").does_z_exist
    x = np.linspace(-reach, reach, 20001)
    for state, curve in [
        ({"beta": 2}, np.exp(-2 * x**2)),
        ({"beta": -0.1}, np.exp(0.1 * x**2)),
        ({"curve": "square"}, x**2),
    ]:
        text = widgets.words(demo(edge=((reach, 0),), **state))
        assert f"the area is {np.trapezoid(curve, x):.3g} " in text


def test_the_slope_of_log_z_counts_the_pairs_that_agree():
    weights = listed([[3, 1], [1, 3]], 5)
    agreeing = [sum(a == b for a, b in pairwise(x)) for x in weights]
    assert np.average(agreeing, weights=list(weights.values())) == pytest.approx(4 * 3 / (1 + 3))


def test_the_worked_problem():
    exam, matrix = widgets.load("learn/partition/exam.py"), np.array([[2, 1], [1, 3]])
    assert exam.transfer_totals(exam.CHAIN) == [[1, 1], [3, 4], [10, 15]]
    assert exam.transfer_totals(exam.CHAIN, {"x1": "1"})[1:] == [[1, 3], [5, 10]]
    assert np.linalg.matrix_power(matrix, 3).tolist() == exam.CUBED == [[15, 20], [20, 35]]
    assert math.exp(exam.RING.log_partition()) == pytest.approx(50)
    weights = listed(matrix, 3)
    assert sum(weights.values()) == 25
    assert sum(w * (a * b + b * c) for (a, b, c), w in weights.items()) == 24


def test_the_problem_in_parts_agrees_with_enumeration():
    for seed in range(60):
        problem = widgets.load("learn/partition/exam.py").chain_and_ring.make(seed)
        matrix = np.reshape(printed_numbers(problem.prompt)[:4], (2, 2))
        totals, z, posterior, ring = (part.question for part in problem.parts)
        spin, weights = printed_numbers(posterior.prompt)[0], listed(matrix, 4)
        expected = [matrix.sum(axis=0), (matrix @ matrix).sum(axis=0)]
        assert list(totals.grid.cells.values()) == np.ravel(expected).tolist()
        assert z.value == sum(weights.values())
        ends_up = {x: w for x, w in weights.items() if x[3]}
        share = sum(w for x, w in ends_up.items() if x[0] == spin) / sum(ends_up.values())
        assert posterior.value == pytest.approx(share)
        prior = sum(w for x, w in weights.items() if x[0] == spin) / z.value
        assert not posterior.mark(Answer(f"{prior:.2f}")).right, "The evidence must matter."
        assert ring.value == sum(w for x, w in weights.items() if x[0] == x[3])


def test_the_model_answer_agrees_with_enumeration():
    rng = np.random.default_rng(0)
    matrices = [rng.random(shape) for shape in [(2, 3), (3, 4), (4, 2)]]
    found = widgets.load("learn/partition/exam.py").partition_function(matrices)
    assert found == pytest.approx(np.einsum("ab,bc,cd->", *matrices))
