"""Fitting tables, learning a graph and drawing samples, held to counting and enumeration."""

import csv
import io
import random
import re
from collections import Counter
from math import log

import pytest

import pgm_core
from site_plugins.workbench.learning import runs
from tests.bench.inference import unpack
from tests.support.workbench import ByKeyboard, Workbench
from tests.support.workbench_session import Enumeration, Session, drawn


def as_csv(rows, names):
    file = io.StringIO()
    writer = csv.DictWriter(file, names, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().encode()


def collider(count=600, gaps=0.0):
    """Rows of A → C ← B, C → D."""
    choose, rows = random.Random(3), []
    for _ in range(count):
        a, b = choose.random() < 0.3, choose.random() < 0.5
        c = choose.random() < 0.05 + 0.45 * a + 0.45 * b
        d = choose.random() < 0.15 + 0.7 * c
        row = {name: "yes" if it else "no" for name, it in zip("ABCD", (a, b, c, d), strict=True)}
        rows.append({name: it for name, it in row.items() if choose.random() >= gaps})
    return [row for row in rows if row]


def one_round(model, rows, pseudocount=0):
    """Each table's cells after a round of EM by enumeration. With no gaps, that is counting."""
    tallies = {name: Counter() for name in model.variables}
    for seen, repeats in Counter(tuple(row.items()) for row in rows).items():
        posterior = Enumeration(model, dict(seen))
        for row, weight in posterior.rows:
            for name, table in model.tables.items():
                cell = tuple(row[v] for v in table.variables)
                tallies[name][cell] += repeats * weight / posterior.total
    return [
        (tallies[name][cell] + pseudocount)
        / sum(tallies[name][*cell[:-1], state] + pseudocount for state in model.states[name])
        for name, table in sorted(model.tables.items())
        for cell, _ in table.rows()
    ]


def cells(model):
    return [value for _, table in sorted(model.tables.items()) for value in table.values]


def finished(session, task):
    session.do("data", "start", task)
    while "carry-on" in session.reply.effects:
        session.do("data", "proceed")
    return session


@pytest.mark.parametrize(("gaps", "task"), [(0, "fit"), (0.3, "round")])
def test_counting_and_a_round_of_em_are_those_of_enumeration(gaps, task):
    rows = collider(60, gaps)
    session = drawn("A -> C <- B  C -> D").do("tables").do("cell", 0, 0, "0.2").do("observe", 0, 0)
    before, evidence = session.model, session.evidence
    session.open("rows.csv", as_csv(rows, "DCBA")).do("data", "pseudocount", "0.5")
    fitted = finished(session, task).model
    assert cells(fitted) == pytest.approx(one_round(before, rows, 0.5), abs=1e-12)
    score = sum(log(Enumeration(fitted, row).total) for row in rows)
    assert f"log-likelihood −{-score:.2f}" in session.says
    assert session.evidence == evidence
    assert session.do("undo").model == before


def test_a_hidden_node_is_shaken_out_of_uniform_tables():
    session = drawn("H -> a  H -> b").open("x.csv", b"a,b\n" + b"yes,yes\nno,no\n" * 10)
    assert "Hidden, as they have no column: H" in session.says
    model = finished(session, "fit").model
    assert Enumeration(model).chance({"a": "yes", "b": "yes"}) == pytest.approx(0.5, abs=1e-4)


def test_zeros_that_rule_out_a_row_do_not_end_em():
    session = Session().open("x.csv", b"Sprinkler,Rain,Wet\nno,no,yes\nyes,no,yes\nno,yes,no\n")
    assert "softened" in finished(session, "fit").says
    assert session.model.tables["Wet"]["no", "no", "yes"] == pytest.approx(1)


def test_values_become_states_only_where_nothing_is_in_doubt():
    session = drawn("a -> b").do("tables").open("x.csv", b"A,b\nYES,0\nNO,1\nYES,2\n")
    assert finished(session, "fit").model.states == {"a": ("yes", "no"), "b": ("0", "1", "2")}
    before = session.model
    assert "has “maybe”" in session.open("y.csv", b"a,b\nyes,0\nmaybe,1\n").says
    assert finished(session, "fit").model == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        ("a,b\nné,1".encode("cp1252"), "CSV UTF-8"),
        (b"a,b\nYes,1\nyes,2", "Spell them alike"),
        (b"a,b\n1,2\n1,2,3", "line 3"),
        (b"a,a\n1,2", "2 columns are named"),
        (b"a,b\n" + b"1,2\n" * 2_000_001, "the limit is 2,000,000"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_file_that_is_refused_leaves_the_data_on_hand(file, cause):
    says = Session().open("good.csv", b"Rain\nyes\nno").open("bad.csv", file).says
    assert cause in says
    assert not re.search(r"\w=", says)
    assert "2 rows of 1 column" in says


def test_row_labels_and_chosen_columns_are_left_out():
    rows = [row | {"id": f"p{i}"} for i, row in enumerate(collider(30))]
    session = Session().open("x.csv", as_csv(rows, ["id", *"ABCD"]))
    assert "Left out id" in session.says
    assert finished(session.do("data", "omit", 1), "climb").model.nodes == ("A", "C", "D")


def test_a_graph_is_learned_from_just_the_rows_with_no_gap():
    rows = collider(400, 0.1)
    whole = pgm_core.Dataset([row for row in rows if len(row) == 4])
    session = finished(Session().open("x.csv", as_csv(rows, "ABCD")), "climb")
    bic = pgm_core.score(pgm_core.DAG(session.model.edges, "ABCD"), whole).bic
    assert f"the {len(whole)} rows with no gap: BIC −{-bic:.2f}" in session.says
    assert "Every row has a gap" in finished(session.open("y.csv", b"a,b\nx,\n,y"), "pc").says


def test_a_model_with_no_nodes_gives_no_samples():
    session = Session().do("new", "directed").do("tables").do("data", "draw", tab="data")
    assert "Open data to" in session.says


def test_samples_stay_text_in_a_spreadsheet_and_come_back_whole():
    states = {"=SUM(1)": ["+r", "-r", "@é"], "a;b": ["NA", "'=x", "-1"], "Gene": ["Aa", "aa"]}
    model = pgm_core.random_network(pgm_core.DAG([("=SUM(1)", "a;b")], states), states)
    session = Session().open("odd.json", pgm_core.dumps(model, "json").encode())
    text = session.do("data", "draw").do("data", "save").reply.effects["download"]["text"]
    header, *rows = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert {it for row in [header, *rows] for it in row if it[0] in "=+-@"} == {"-1"}
    direct = finished(session, "fit").model
    assert direct != model
    assert finished(session.do("undo").open("back.csv", text.encode()), "fit").model == direct


@pytest.mark.parametrize("example", ["sprinkler", "misconception"])
def test_samples_follow_the_model_and_its_interventions(example):
    session = Session().do("example", example).do("intervene", 1, 0).do("data", "size", "10000")
    text = session.do("data", "draw").do("data", "save").reply.effects["download"]["text"]
    seen = Counter(frozenset(row.items()) for row in csv.DictReader(io.StringIO(text)))
    exact = Enumeration(session.model, None, session.variables["interventions"])
    for row, weight in exact.rows:
        assert seen[frozenset(row.items())] / 1e4 == pytest.approx(weight / exact.total, abs=0.02)


def test_stop_keeps_what_was_found_and_an_edit_is_never_overwritten(monkeypatch):
    monkeypatch.setattr(runs, "SLICE_SECONDS", 0)
    rows = collider(80, 0.3)
    session = drawn("A -> C <- B  C -> D").do("tables").open("x.csv", as_csv(rows, "ABCD"))
    before = session.model
    assert session.do("data", "start", "fit").do("data", "proceed").model == before
    assert cells(session.do("data", "stop").model) == pytest.approx(one_round(before, rows))
    assert "carry-on" not in session.reply.effects
    edited = session.do("data", "start", "fit").do("cell", 0, 0, "0.125").model
    assert session.do("data", "proceed").model == edited
    assert "interrupted" in session.says
    assert session.do("undo").do("undo").model == before

    session.open("whole.csv", as_csv(collider(), "ABCD")).do("data", "start", "pc")
    assert session.do("data", "stop").model == before
    assert "made 2 tests" in session.do("data", "start", "pc").says


@pytest.mark.slow
@pytest.mark.parametrize("hands", [Workbench, ByKeyboard])
def test_a_model_is_learned_from_nothing_and_sampled(reader, tmp_path, hands):
    whole, gappy = collider(), collider(gaps=0.2)
    for name, rows in [("whole", whole), ("gappy", gappy)]:
        (tmp_path / f"{name}.csv").write_bytes(as_csv(rows, "ABCD"))
    bench = hands(reader)
    bench.choose("New", "Directed graph")
    bench.tab("Data")
    bench.pick("Open a CSV file", tmp_path / "whole.csv")
    for method in ("Hill climbing", "PC algorithm"):
        bench.press(method)
        assert sorted(pgm_core.loads(bench.saved("JSON")).edges) == [
            *map(tuple, ["AC", "BC", "CD"])
        ]
    bench.press("Fit by counting")
    counted = pgm_core.loads(bench.saved("JSON"))
    assert cells(counted) == pytest.approx(one_round(counted, whole), abs=1e-12)

    bench.pick("Open", tmp_path / "gappy.csv")
    bench.press("Fit by EM")
    assert "EM converged" in bench.says
    fitted = pgm_core.loads(bench.saved("JSON"))
    assert cells(fitted) == pytest.approx(one_round(fitted, gappy), abs=1e-3)
    assert cells(fitted) != pytest.approx(cells(counted), abs=1e-3)
    bench.reload()
    assert f"{len(gappy)} rows" in bench.says
    bench.press("Undo")
    assert pgm_core.loads(bench.saved("JSON")) == counted

    bench.press("Draw samples")
    with bench.page.expect_download() as download:
        bench.press("Save as CSV")
    samples = [row["D"] for row in csv.DictReader(download.value.path().read_text().splitlines())]
    expected = Enumeration(counted).chance({"D": "yes"})
    assert samples.count("yes") / 1000 == pytest.approx(expected, abs=0.05)


@pytest.mark.slow
def test_a_long_fit_shows_progress_and_stops_by_mouse_and_by_keyboard(reader, tmp_path):
    file = unpack("alarm", tmp_path)
    data = pgm_core.ancestral_sampling(pgm_core.read(file), 1500).with_gaps(0.6)
    (tmp_path / "patients.csv").write_bytes(as_csv(data, data.variables))
    bench = Workbench(reader)
    bench.open(file)
    bench.open(tmp_path / "patients.csv")
    before = bench.reader.state("workbench")["model"]
    stop = bench.figure.locator(".pgm-learning").get_by_role("button", name="Stop")
    for press in (stop.click, lambda: bench.page.keyboard.press("Enter")):
        bench.figure.get_by_role("button", name="Fit by EM").click()
        bench.figure.get_by_text("EM has done").wait_for()
        assert bench.figure.get_by_role("progressbar", name="Learning").is_visible()
        press()
        bench.settle()
        assert "Stopped. EM has done" in bench.says
        assert bench.reader.state("workbench")["model"] != before
        bench.press("Undo")
        assert bench.reader.state("workbench")["model"] == before
