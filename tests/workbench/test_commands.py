"""The workbench's logic, through the commands that its page sends."""

import random
import re
from itertools import combinations, product

import pytest

import pgm_core
from site_plugins.workbench.model import answers
from tests.support import widgets
from tests.support.workbench_session import Session, drawn, packed

CASES = widgets.ROOT / "tests/core/cases"


def test_a_version_1_model_opens_whole():
    nodes = [["A", 0, 0, ["y", "n"]], ["B", 5, 200, ["lo", "hi"]]]
    tables = [[[0], [0.2, 0.8]], [[0, 1], [0.9, 0.1, 0.3, 0.7]]]
    text = packed({"name": "Two", "directed": True, "nodes": nodes, "tables": tables})
    session = Session(model=text, evidence="B:lo")
    assert "probability 0.42" in session.says
    assert (session.model.name, session.model.graph.positions["B"]) == ("Two", (5, 200))


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("3.abc", "from this version"),
        ("1.eJw", "cut short or damaged"),
        (packed(b" " * 20_000_000), "cut short or damaged"),
        (packed(b"[" * 50_000), "must be"),
        (packed({"nodes": [[1, 2]]}), "damaged"),
        (packed({"nodes": [0] * 5000}), "5,000 nodes"),
        (
            packed(
                {"name": "x", "directed": True, "nodes": [["a", 0, 0, ["y", "n"]]]}
                | {"tables": [[[0], [0.5, 0.6]]]}
            ),
            "sums to 1.1",
        ),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_with_its_cause(model, cause):
    reply = Session(model=model).reply
    assert cause in reply.notice
    assert not reply.effects["keep"]["edited"]


def test_a_bad_file_gives_its_line_and_leaves_the_model():
    session = Session().do("observe", 3, 0).open("bad.bif", (CASES / "sum_0.9.bif").read_bytes())
    assert re.search(r"bad.bif was not opened: line \d+: .* sums to 0.9", session.says)
    assert session.model == pgm_core.examples.sprinkler()
    assert session.reply.state["evidence"] == "Wet:yes"


@pytest.mark.parametrize("suffix", ["bif", "xmlbif", "json", "uai", "dagitty", "dot"])
def test_what_is_saved_opens_again(suffix):
    session = Session().do("example", "student")
    model = session.model
    again = session.open(f"again.{suffix}", session.saved(suffix).encode()).model
    if suffix == "uai":
        assert [f.values for f in again.factors] == [f.values for f in model.factors]
    else:
        assert again == (model.graph if suffix in ("dagitty", "dot") else model)


def test_every_sample_file_opens_as_the_library_reads_it_or_gives_its_error():
    files = sorted((widgets.ROOT / "tests/core/formats/cases").iterdir())
    assert files
    for file in (file for file in files if file.suffix != ".evid"):
        session = Session().open(file.name, file.read_bytes())
        try:
            expected = pgm_core.read(file)
        except pgm_core.PGMError:
            assert f"{file.name} was not opened" in session.says
        else:
            assert session.model == expected, file.name


def test_saving_says_that_a_model_file_lacks_the_evidence():
    session = Session()
    assert "evidence is not in it" not in session.do("save", "bif").says
    assert "evidence is not in it" in session.do("observe", 0, 0).do("save", "bif").says


def test_an_evidence_file_applies_to_the_model_on_show():
    session = Session().open("m.uai", (CASES / "markov.uai").read_bytes())
    assert session.open("m.uai.evid", b"1 1 0").reply.state["evidence"] == "1:0"
    assert "no variable '9'" in session.open("m.uai.evid", b"1 9 0").says


def test_only_an_edit_replaces_what_is_kept():
    def edited(*command):
        return Session().do("move", 0, 5, 5).do(*command).reply.effects["keep"]["edited"]

    assert all(edited(*command) for command in [("undo",), ("observe", 0, 0), ("add",)])
    others = [("example", "asia"), ("new", "directed"), ("type", "x -> y"), ()]
    assert not any(edited(*command) for command in others)
    again = Session().do("example", "asia").do("observe", 0, 0).do("example", "asia")
    assert not again.reply.effects["keep"]["edited"]


def test_a_row_typed_from_left_to_right_comes_out_as_typed():
    session = drawn("a").do("add-state", 0).do("tables", selected="a")
    session.do("cell", 0, 0, "20%").do("cell", 0, 1, "1/2")
    assert session.model.tables["a"].values == (0.2, 0.5, 0.3)
    for typed, cause in [("1.5", "lies from 0 to 1"), ("x", "could not be read")]:
        assert cause in session.do("cell", 0, 0, typed).says
    assert session.do("cell", 0, 2, "0.65").model.tables["a"].values == (0.1, 0.25, 0.65)


def test_edges_keep_what_they_can_of_a_table():
    session = Session().do("join", 0, 3)
    assert session.model.marginals()["Wet"]["yes"] == pytest.approx(0.6471)
    assert "cycle" in session.do("join", 3, 0).do("undo").do("join", 3, 1).do("join", 3, 0).says
    table = Session().do("cut", 2, 3).model.tables["Wet"]
    assert table.values == pytest.approx((0.945, 0.055, 0.45, 0.55))


def test_half_typed_text_loses_no_table_and_is_one_step_to_undo():
    session = Session()
    whole = "Sprinkler <- Cloudy -> Rain -> Wet <- Sprinkler"
    for text in ["Sprinkler <- Clo", "Sprinkler <- Cloudy ->", "", whole, whole + " Wet -> Slip"]:
        session.do("type", text)
    assert session.model.marginals()["Wet"]["yes"] == pytest.approx(0.6471)
    assert session.do("undo").model == pgm_core.examples.sprinkler()
    assert "Slip" in session.do("redo").model.variables


@pytest.mark.parametrize("kind", ["directed", "undirected"])
def test_an_empty_model_answers_every_question(kind):
    for tables in (False, True):
        session = Session().do("new", kind)
        if tables:
            session.do("tables")
        for question in session.widget.controls["question"].options:
            assert "pgm-sentence" in session.do("ask", question, tab="structure").reply.html
        for tab in session.widget.controls["tab"].options:
            assert "Add node" in session.do("tidy", tab=tab, explained="on").says


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("blanket", "Given Tuberculosis, Cancer, Bronchitis, XRay, Dyspnoea, Either is"),
        ("independences", "separated: 20"),
        ("cliques", "6 maximal cliques"),
        ("moral", "Tuberculosis – Cancer, Bronchitis – Either"),
        ("triangulation", "1 fill edge"),
        ("factors", "8 factors , the factor graph has a loop"),
        ("equivalence", "6 DAGs . They share 5 arrows"),
        ("parameters", "18 free parameters . One table over all its nodes would have 255"),
    ],
)
def test_the_chest_clinic_has_its_published_structure(question, answer):
    session = Session().do("example", "asia")
    assert answer in session.do("ask", question, tab="structure", selected="Either").says


def test_a_path_comes_with_its_reason():
    session = Session().do("example", "asia").do("test", [0], [1], [6], tab="structure")
    assert "not d-separated given XRay" in session.says
    assert "The collider Either has an observed descendant, XRay." in session.says
    assert "the empty set" in session.says


def test_z_and_the_explanation_match_enumeration():
    session = Session().do("example", "misconception").do(explained="on")
    model = session.model
    rows = [dict(zip(model.states, row, strict=True)) for row in product(*model.states.values())]
    assert sum(map(model.weight, rows)) == 7_201_840
    assert "7,201,840 Z" in session.says
    assert f"probability {max(map(model.weight, rows)) / 7_201_840:.4f}" in session.says


def test_impossible_evidence_names_only_what_is_to_blame():
    session = Session(evidence="Cloudy:yes,Rain:no,Sprinkler:no,Wet:yes")
    assert "P(Wet | Sprinkler, Rain) is zero for Rain = no, Sprinkler = no, Wet" in session.says
    session = drawn("a -> b -> c  d").do("tables")
    for table in (1, 2):
        session.do("cell", table, 0, "1")
    assert (
        "to have a = yes, c = no meets"
        in session.do(evidence="a:yes,c:no,d:no", tab="numbers").says
    )


def test_a_model_too_large_is_refused_and_then_estimated():
    names = [f"v{i}" for i in range(26)]
    bit = ["0", "1"]
    pairs = [pgm_core.Factor({a: bit, b: bit}, [1, 1, 1, 1]) for a, b in combinations(names, 2)]
    session = Session().open("k.uai", pgm_core.dumps(pgm_core.MarkovNetwork(pairs), "uai").encode())
    assert "too large for exact inference" in session.says
    assert "limit=" not in session.says
    assert re.search(r"0\.\d+ ± 0\.0\d+", session.do("estimate", selected="0").says)
    assert "These are estimates" in session.says
    assert "1 maximal clique" in session.do("ask", "cliques", tab="structure").says


def test_editing_a_model_that_is_too_large_for_bars_needs_no_inference():
    session = drawn(" -> ".join(f"v{i}" for i in range(251))).do("tables")
    answers.posteriors.cache_clear()
    session.do("cell", 0, 0, "0.125", tab="edit", selected="v0")
    assert not answers.posteriors.cache_info().misses
    assert "yes 0.1250" in session.do(tab="numbers").says


def test_a_table_that_would_be_enormous_is_refused():
    session = drawn("{" + " ".join(f"p{i}" for i in range(200)) + "} -> c")
    assert "the limit is 1,000,000" in session.do("tables").says
    assert "too large for this question" in session.do("ask", "moral", tab="structure").says


def test_edges_among_crowded_nodes_are_not_routed():
    choose = random.Random(0)
    nodes = [[f"v{i}", choose.randrange(900), choose.randrange(900), ["a"]] for i in range(130)]
    edges = [[i, (i * 7 + 1) % 130] for i in range(130)]
    text = packed({"name": "Crowd", "directed": False, "nodes": nodes, "edges": edges})
    assert not re.search(r' d="[^"]*Q', Session(model=text).reply.html)
