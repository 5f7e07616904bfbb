"""The lesson on EM: its demos, its claims and its answer keys."""

from itertools import pairwise

import numpy as np
import pytest

from pgm_core import BayesianNetwork, Dataset, Factor, em, em_steps
from tests.support import widgets

lesson = widgets.loader("em")


def test_the_built_page(reader):
    reader.open("learn/em.md")
    prose = " ".join(reader.page.inner_text("article").split())
    assert "guesses to 0.713 and 0.581" in prose and "settled, at 0.797 and 0.520" in prose
    assert "local optimum" in reader.says("hidden_kinds", step=25, kinds=2, start="A")
    assert "highest peak" in reader.says("climb_the_bound", step=20)


def test_the_two_coins_show_the_published_counts():
    text = widgets.words(lesson().two_coins(step=1))
    assert all(it in text for it in ("21.3 heads", "8.6 tails", "11.7 heads", "8.4 tails"))
    assert "0.713 and 0.581" in widgets.words(lesson().two_coins(step=2))
    assert "0.797 and 0.520" in widgets.words(lesson().two_coins(step=20))


def test_each_start_ends_on_the_peak_of_its_own_hill():
    demos, thetas = lesson("bound"), np.arange(1, 1000) / 1000
    curve = sum(np.log(thetas**h * (1 - thetas) ** t / 2 + 0.5**11) for h, t in demos.MORE_RUNS)
    low, valley, high = thetas[1:-1][np.diff(np.sign(np.diff(curve))) != 0]
    assert thetas[curve.argmax()] == high
    for start in (0.05, 0.35, 0.42, 0.52, 0.6, 0.95):
        text = widgets.words(demos.climb_the_bound(step=20, start=((start, demos.RAIL),)))
        peak, verdict = (low, "local optimum") if start < valley else (high, "highest peak")
        assert f"settled at {peak:.2f}" in text and verdict in text
    stuck = demos.climb_the_bound(step=2, start=((float(valley), demos.RAIL),))
    assert "settled" not in widgets.words(stuck)


@pytest.mark.parametrize("kinds", [2, 3])
def test_em_never_falls_and_has_really_settled(kinds):
    cafe = lesson("cafe")
    for start in (*cafe.STARTS, "alike"):
        run = cafe.em_run(kinds, start)
        assert min(np.diff([step.log_likelihood for step in run])) > -1e-9
        limit = em(run[-1].network, cafe.RECEIPTS, tolerance=-np.inf, max_iterations=300)
        assert limit.log_likelihood - run[-1].log_likelihood < 0.5, "That is only a plateau."
    ends = [cafe.final_log_likelihood(kinds, start) for start in cafe.STARTS]
    assert min(np.diff(ends)) > 5 if kinds == 2 else np.ptp(ends) < 0.5


def test_em_recovers_the_customers_after_slowing_down():
    cafe = lesson("cafe")
    tables = cafe.learnt_cafe().tables
    found = np.array([[tables[item][kind, "yes"] for item in cafe.MENU] for kind in "123"])
    for _, tastes in cafe.CUSTOMERS.values():
        assert abs(found - tastes).max(axis=1).min() < 0.12
    gains = np.diff([step.log_likelihood for step in cafe.em_run(3, "A")])
    assert 5 * gains[5] < min(gains[2], max(gains[6:]))


def test_the_ribbons_carry_every_receipt_to_the_next_round():
    cafe = lesson("cafe")
    for now, then in pairwise(cafe.em_run(3, "B")[:4]):
        piles = cafe.piles(now)
        totals = np.sum([pile.shares for pile in piles], axis=0)
        assert totals / 300 == pytest.approx(then.network.tables["Kind"].values)
        assert sum(piles[0].shares) == pytest.approx(list(cafe.RECEIPTS).count(piles[0].order))


def test_a_pseudocount_finds_a_mode_and_can_lower_the_likelihood():
    coin = BayesianNetwork([Factor({"Coin": ("heads", "tails")}, [0.99, 0.01])])
    data = Dataset([{"Coin": "heads"}] * 3 + [{}] * 2, coin.states)
    first, *_, last = em_steps(coin, data, pseudocount=1, tolerance=1e-14)
    thetas = np.arange(1, 1000) / 1000
    peak = thetas[np.argmax(thetas**3 * thetas * (1 - thetas))]
    assert last.network.tables["Coin"]["heads"] == pytest.approx(peak, abs=1e-3)
    assert last.log_likelihood < first.log_likelihood


@pytest.mark.parametrize(
    ("why", "dropped", "filled"),
    [
        ("chance", 0.48, 0.48),
        ("rain", 21 / 70, 0.48),
        ("wet", 12 / 64, 0.4 * 9 / 13 + 0.6 * 3 / 51),
    ],
)
def test_missing_days(why, dropped, filled):
    found = lesson("missing").estimates(why)
    assert list(found.values()) == pytest.approx([0.48, dropped, filled], abs=2e-4)


def test_the_worked_problem():
    before, after = lesson().GAPS
    assert before.counts["B"].values == pytest.approx([1, 1.25, 0.4, 2.35])
    assert after.network.tables["A"]["1"] == pytest.approx(0.55)
    assert after.network.tables["B"].values[1::2] == pytest.approx([1.25 / 2.25, 2.35 / 2.75])
    assert before.log_likelihood == pytest.approx(np.log([0.3, 0.4, 0.1, 0.5, 0.4]).sum())
    assert after.log_likelihood == pytest.approx(np.log([0.47, 0.2, 0.25, 0.55, 0.72]).sum())


def test_the_worked_problem_lists_each_record():
    assert widgets.words(lesson().record_chances(0)) == "0.3, 0.4, 0.1, 0.5 and 0.4"
    assert widgets.words(lesson().record_chances(1)) == "0.47, 0.2, 0.25, 0.55 and 0.72"


def test_a_receipt_is_shared_by_bayes_rule():
    assert lesson("questions").share_a_receipt.make(0).value == pytest.approx(0.36 / 0.48)


def test_the_code_answer_gives_the_published_round():
    assert lesson("exam").em_round(lesson().RUNS, 0.5, 0.6, 0.5)[1:] == pytest.approx(
        (0.713, 0.581), abs=5e-4
    )


def test_an_expected_count_follows_from_the_prompt():
    for seed in range(60):
        question = lesson("questions").expected_count_practice.make(seed)
        prior, *wet, days, rainy, _, gaps = widgets.numbers(question.prompt)
        seen = np.array(wet) if "was wet" in widgets.words(question.prompt) else 1 - np.array(wet)
        joint = seen * [prior, 1 - prior]
        assert question.value == pytest.approx((rainy + gaps * joint[0] / joint.sum()) / days)


def test_the_two_machines_follow_from_the_prompt():
    for seed in range(60):
        problem = lesson("exam").two_machines.make(seed)
        size, *flawed, pi, a, b = widgets.numbers(problem.prompt)
        k, chances = np.array(flawed)[:, None], np.array([a, b])
        joint = [pi, 1 - pi] * chances**k * (1 - chances) ** (size - k)
        q = joint / joint.sum(axis=1, keepdims=True)
        expected = [q[0, 0], q[:, 0].mean(), *((q * k).sum(axis=0) / (size * q.sum(axis=0)))]
        assert [part.question.value for part in problem.parts] == pytest.approx(expected)
