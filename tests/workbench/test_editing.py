"""Noisy-OR, ties, saved evidence and pictures, wide tables, and targets for a finger."""

import json
import random
from io import BytesIO
from itertools import product
from math import isclose, prod

import pytest

import pgm_core
from site_plugins.workbench.model.document import Likelihood
from site_plugins.workbench.model.ties import best_states
from tests.support.workbench import ByKeyboard, Workbench
from tests.support.workbench_session import Enumeration, Session, drawn

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def best_rows(model, evidence):
    rows = Enumeration(model, evidence).rows
    top = max(weight for _, weight in rows)
    return [row for row, weight in rows if isclose(weight, top, rel_tol=1e-12)]


@pytest.mark.parametrize("seed", range(40))
def test_the_ties_are_those_of_enumeration(seed):
    choose = random.Random(seed)
    states = {name: ["x", "y", "z"][: choose.choice([2, 3])] for name in "abcde"}
    scopes = [{name: states[name] for name in pair} for pair in ["ab", "bc", "cd", "da", "ce"]]
    tables = [
        pgm_core.Factor(it, choose.choices([0.1, 0.3, 0.9], k=prod(map(len, it.values()))))
        for it in scopes
    ]
    model = pgm_core.MarkovNetwork(tables)
    soft = Likelihood({state: choose.choice([1, 3]) for state in states["b"]})
    evidence = (("a", "x"), ("b", soft))[: seed % 3]
    found, expected = best_states(model, evidence, 999), best_rows(model, dict(evidence))
    assert len(found) == len(expected)
    assert all(row in found for row in expected)


def test_a_near_tie_is_not_one_and_many_ties_are_cut_short():
    session = drawn("a b c").do("tables").do(tab="numbers", explained="on")
    assert "At least 7 explanations tie" in session.says
    for table in range(3):
        assert "tie" in session.says
        session.do("cell", table, 0, "0.5000000001")
    assert "explanations tie" not in session.says


def test_a_noisy_or_follows_the_states_that_mean_present():
    session = drawn("a -> c <- b").do("tables")
    a, c = map(session.model.variables.index, "ac")
    session.do("state", a, 0, "False").do("state", a, 1, "True").do("select", c).do("gate")
    for place, text in enumerate(["0.9", "60%", "1/10"]):
        session.do("noisy", c, place, text)
    table = session.model.tables["c"]
    for first, second in product(["False", "True"], ["yes", "no"]):
        spared = 0.9 * 0.1 ** (first == "True") * 0.4 ** (second == "yes")
        assert table[first, second, "no"] == pytest.approx(spared, abs=1e-14)
    assert "not a noisy-OR" not in session.says
    assert "from 0 to 1" in session.do("noisy", c, 0, "2").says
    assert session.model.tables["c"] == table
    assert "not a noisy-OR" in session.do("cell", c, 4, "0.5").says


def test_json_keeps_every_kind_of_evidence():
    session = Session().do("observe", 3, 0).do("intervene", 1, 1).do("weigh", 0, 0, "0.25")
    text = session.saved("json")
    assert "not in it" not in session.says
    assert pgm_core.loads(text) == session.model
    again = drawn("x").open("kept.json", text.encode())
    for part in ("model", "evidence", "interventions"):
        assert again.variables[part] == session.variables[part]
    assert again.do("undo").model.nodes == ("x",)
    content = json.loads(text)
    for fault in [{"version": 2}, {"evidence": {"Wet": "damp"}}, {"likelihoods": 3}]:
        faulty = content | {"workbench": content["workbench"] | fault}
        assert "does not fit" in again.open("kept.json", json.dumps(faulty).encode()).says
        assert again.model.nodes == ("x",)


@pytest.mark.slow
@pytest.mark.parametrize("hands", [Workbench, ByKeyboard])
def test_a_noisy_or_with_a_tie_is_made_from_nothing_and_saved(reader, tmp_path, hands):
    from matplotlib.image import imread

    bench = hands(reader)
    bench.choose("New", "Directed graph")
    bench.type_graph("Flu -> Fever <- Cold")
    bench.tab("Edit")
    bench.press("Add tables")
    bench.select("Fever")
    assert not bench.figure.get_by_role("textbox", name="Leak").count()
    bench.press("Noisy-OR")
    for number in ("1", "1", "0.1"):
        bench.page.keyboard.type(number)
        bench.keys("Enter")
    bench.observe("Fever", "yes")
    bench.tab("Numbers")
    bench.use(bench.figure.get_by_role("switch", name="Most probable explanation"))
    text = bench.saved("JSON")
    model = pgm_core.loads(text)
    assert model.tables["Fever"].values[::2] == (1, 1, 1, 0.1)
    assert f"{len(best_rows(model, {'Fever': 'yes'}))} explanations tie" in bench.says

    with bench.page.expect_download() as download:
        bench.choose("Save as", "PNG")
    pixels = imread(BytesIO(download.value.path().read_bytes()))
    assert download.value.suggested_filename == "Untitled.png"
    assert f'width="{pixels.shape[1] // 3}" height="{pixels.shape[0] // 3}"' in bench.saved("SVG")
    assert pixels[0, 0].tolist() == [1, 1, 1, 1]
    assert 0.02 < (pixels[..., 0] < 0.5).mean() < 0.5

    bench.choose("New", "Directed graph")
    (tmp_path / "fever.json").write_text(text)
    bench.open(tmp_path / "fever.json")
    expected = Enumeration(model, {"Fever": "yes"}).chance({"Flu": "yes"})
    assert bench.posterior("Flu", "yes") == pytest.approx(expected, abs=1e-6)


SEEN = """it => {
    const { x, y, width, height } = it.getBoundingClientRect()
    const at = dx => document.elementFromPoint(x + dx, y + height / 2)
    return it.contains(at(4)) && it.contains(at(width - 4))
}"""
SMALL = """figure => [...figure.querySelectorAll(".pgm-bench :is(button, input, select)")]
    .filter(it => it.checkVisibility({ visibilityProperty: true }))
    .filter(it => getComputedStyle(it).pointerEvents !== "none")
    .map(it => [it, (it.closest("label") ?? it).getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 24)
    .map(([it]) => it.outerHTML)"""


def test_on_a_phone_fields_are_in_view_and_targets_are_large(new_reader, site_url, tmp_path):
    bench = Workbench(new_reader(site_url, **PHONE))
    bench.node("Wet").tap()
    bench.settle()
    state = bench.figure.locator(".pgm-state").first
    assert state.evaluate(SEEN)
    state.tap()
    bench.settle()
    assert bench.posterior("Rain", "yes") == pytest.approx(0.7079, abs=5e-5)
    for tab in ("Numbers", "Structure", "Causes", "Models", "Edit"):
        bench.tab(tab)
        assert not bench.figure.evaluate(SMALL), tab
    bench.page.evaluate("scrollTo(0, 0)")
    bench.figure.get_by_role("button", name="Add node").tap()
    bench.settle()
    assert bench.figure.get_by_role("textbox", name="Name", exact=True).evaluate(SEEN)

    states = {"Temperature": ["freezing", "mild"], "Day": ["weekday", "weekend"]}
    states["Sales"] = [f"level{i}" for i in range(9)]
    model = pgm_core.random_network(pgm_core.DAG.parse("Temperature>Sales Day>Sales"), states)
    pgm_core.write(model, tmp_path / "wide.json")
    bench.open(tmp_path / "wide.json")
    bench.select("Sales")
    cells = bench.figure.locator("td input")
    cells.nth(6).tap()
    assert cells.nth(6).evaluate(SEEN)
    bench.page.keyboard.type("0.000123456789")
    bench.keys("Enter")
    assert cells.nth(6).input_value() == "0.000123456789"
    assert cells.evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")
    assert bench.figure.locator(".pgm-cells > .pgm-scroll").evaluate("it => it.scrollLeft") > 300
    assert bench.figure.locator("td .pgm-given").first.evaluate(SEEN)
    assert bench.page.evaluate("document.documentElement.scrollWidth") == 360
