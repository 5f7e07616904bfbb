"""What we write, we and others read."""

import random
from pathlib import Path

import pytest

import pgm_core
from pgm_core import BayesianNetwork, Factor, FormatError, MarkovNetwork, dumps, examples, loads

CASES = Path(__file__).parents[1] / "cases"
NAMED = ["bif", "xmlbif", "dagitty", "dot"]
NETWORKS = [examples.sprinkler, examples.asia, examples.burglary, examples.student]


def network_named(name):
    parent = {name: (name, "other")}
    tables = [Factor(parent, [0.25, 0.75]), Factor(parent | {"child": ("x",)}, [1, 1])]
    return BayesianNetwork(tables, positions={name: (1.5, -2)})


def assert_round_trip(network, format):
    back = loads(dumps(network, format).encode())
    if format in ("bif", "xmlbif"):
        assert (back.factors, back.name) == (network.factors, network.name)
        back = back.graph
    assert (back.nodes, back.edges) == (network.graph.nodes, network.graph.edges)
    assert back.positions == network.graph.positions


@pytest.mark.parametrize("format", NAMED)
@pytest.mark.parametrize("example", NETWORKS)
def test_examples_round_trip_with_positions(example, format):
    network = example()
    assert set(network.graph.positions) == set(network.variables)
    assert_round_trip(network, format)


@pytest.mark.parametrize("format", NAMED)
def test_awkward_names_round_trip(format):
    names = [
        '<img src=x onerror="a">',
        "a_b & 50%",
        "table",
        "a, b",
        "/* x",
        "//",
        "]]>",
        "雨",
        "|",
    ]
    for name in [*names, "a\\b", "a  b", ",", "&amp;", "<smile >", "'", "#", "a\u00a0b"]:
        assert_round_trip(network_named(name), format)


@pytest.mark.parametrize("format", NAMED)
def test_any_name_round_trips_or_is_refused(format):
    rng = random.Random(2)
    kept = 0
    for _ in range(400):
        name = "".join(
            rng.choices('a1 \\\\""\n\0<>&;,{}()/*-.\ud800\ufffd\x85', k=rng.randint(1, 4))
        )
        try:
            dumps(network_named(name), format)
        except FormatError as error:
            assert "the name" in error.cause
        else:
            assert_round_trip(network_named(name), format)
            kept += 1
    assert kept > 150


def test_uai_is_written_in_its_published_order():
    written = dumps(pgm_core.read(CASES / "rows.bif"), "uai")
    assert written.split() == (CASES / "bayes.uai").read_text().split()
    back = loads(dumps(examples.misconception(), "uai"))
    assert back.factors[3].variables == ("3", "0")
    assert back.log_partition() == pytest.approx(examples.misconception().log_partition())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("format", "reader"), [("bif", "BIFReader"), ("xmlbif", "XMLBIFReader")])
def test_pgmpy_reads_what_we_write(format, reader, tmp_path):
    readwrite = pytest.importorskip("pgmpy.readwrite")
    inference = pytest.importorskip("pgmpy.inference")
    others = [pgm_core.read(CASES / name) for name in ("rows.bif", "odd_states.bif", "bayes.uai")]
    for network in [*others, *(example() for example in NETWORKS)]:
        path = tmp_path / f"model.{format}"
        pgm_core.write(network, path)
        engine = inference.VariableElimination(getattr(readwrite, reader)(str(path)).get_model())
        *asked, seen = network.variables
        evidence = {seen: network.states[seen][0]}
        for name in asked:
            theirs = engine.query([name], evidence, show_progress=False)
            posterior = dict(zip(theirs.state_names[name], theirs.values, strict=True))
            assert dict(network.marginals(evidence)[name]) == pytest.approx(posterior)


@pytest.mark.parametrize(
    ("model", "name", "cause"),
    [
        (examples.misconception(), "a.bif", "only Bayesian networks"),
        (MarkovNetwork([Factor.from_logs({"a": ["0"]}, [-5000])]), "a.uai", "too small"),
        (examples.asia().graph, "a.uai", "needs tables"),
        (examples.asia(), "a.net", "cannot write the format"),
        (examples.asia(), "a", "cannot write the format"),
        (network_named("a\nb"), "a.xmlbif", "line break"),
    ],
)
def test_a_refused_write_leaves_the_old_file(model, name, cause, tmp_path):
    path = tmp_path / name
    path.write_text("old")
    with pytest.raises(FormatError, match=cause):
        pgm_core.write(model, path)
    assert path.read_text() == "old"


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.BIF"
    pgm_core.write(examples.asia(), path)
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match=r"a\.BIF"):
        pgm_core.write(examples.student(), path)
    assert pgm_core.read(path).name == "Chest clinic"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("format", ["bif", "xmlbif", "json", "uai"])
def test_a_table_may_be_longer_than_any_name(format):
    graph = pgm_core.DAG.complete(8)
    network = pgm_core.random_network(graph)
    back = loads(dumps(network, format))
    assert [table.values for table in back.factors] == [table.values for table in network.factors]
