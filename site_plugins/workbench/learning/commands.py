"""The commands of the Data panel."""

import base64
from collections.abc import Callable
from typing import Any

from pgm_core import DAG, BayesianNetwork, PGMError, ancestral_sampling
from site_plugins.kit import plural
from site_plugins.kit.actions import download, focus
from site_plugins.workbench.model import layout
from site_plugins.workbench.model.bench import Bench, Notice
from site_plugins.workbench.model.network import (
    MOST_CELLS,
    build,
    check_limit,
    valid_title,
)
from site_plugins.workbench.model.words import abridged, file_name, file_stem

from . import csv_files, packing, runs
from .stages import Stage


def open_data(bench: Bench, filename: str, content: str) -> Bench:
    """Take a CSV file as the data on hand."""
    try:
        data, many = csv_files.read(base64.b64decode(content), bench.network.states)
        packed = packing.pack(data)
    except PGMError as error:
        return bench.refusing(f"{filename} was not opened: {error}")
    said = f"Opened {filename}."
    if many:
        said += f" Left out {abridged(many, 5)}, with too many different values to be states."
    source = file_stem(filename)
    return _with(bench, data=packed, source=source, omitted=0)._replace(tab="data").saying(said)


def draw(bench: Bench) -> Bench:
    """Take fresh samples of the model, after any interventions, as the data on hand."""
    if (model := bench.model) is None or not model.variables:
        return bench
    count, seed = bench.learning.size, bench.learning.seed + 1
    check_limit(count * len(model.variables), csv_files.MOST_VALUES, "values")
    data = ancestral_sampling(model.to_bayesian_network(limit=MOST_CELLS), count, seed=seed)
    source = f"{bench.network.name} samples"
    after = _with(bench, data=packing.pack(data), source=source, omitted=0, seed=seed)
    return after.saying(f"Drew {plural(count, 'sample')}, with seed {seed}.")


def save(bench: Bench) -> Bench:
    """Download the columns that are in use."""
    filename = file_name(bench.learning.source, "csv")
    download(filename, csv_files.written(runs.data_in_use(bench.learning)))
    return bench.saying(f"Saved {filename}.")


def omit(bench: Bench, place: int) -> Bench:
    """Leave a column out, or put it back."""
    after = _with(bench, omitted=bench.learning.omitted ^ 1 << place)
    return (
        after
        if runs.data_in_use(after.learning).variables
        else bench.refusing("One column must stay.")
    )


def start(bench: Bench, task: str) -> Bench:
    """Begin to learn. A small task is over at once."""
    if not bench.learning.data:
        return bench
    bench = _with(bench, task=task)
    runs.begin(bench)
    after = proceed(bench)
    if after.learning.task:
        focus("stop")
    return after


def proceed(bench: Bench) -> Bench:
    """Do another slice of the task."""
    idle = _with(bench, task="")
    if not bench.learning.task:
        return bench
    if (run := runs.current(bench)) is None:
        return idle.saying("Learning was interrupted, and has changed nothing.")
    try:
        return _with_result(idle, run.stage) if run.advance() else bench
    except PGMError as error:
        return idle.refusing(str(error))


def stop(bench: Bench) -> Bench:
    """End the task, and take what it has found so far."""
    idle, run = _with(bench, task=""), runs.current(bench)
    if not bench.learning.task:
        return bench
    focus("start", bench.learning.task)
    if run is None or run.stage.found is None:
        return idle.saying("Stopped, with the model as it was. Start again to carry on from here.")
    try:
        return _with_result(idle, run.stage._replace(words=f"Stopped. {run.stage.words}"))
    except PGMError as error:
        return idle.refusing(str(error))


def _with_result(bench: Bench, stage: Stage) -> Bench:
    if isinstance(stage.found, DAG):
        return _with_graph(bench, stage.found, stage.words)
    assert stage.found is not None
    return _with_tables(bench, stage.found, stage.words)


def _with_tables(bench: Bench, fitted: BayesianNetwork, words: str) -> Bench:
    """One step to undo, in which the nodes, and each table's parents, keep their order."""
    before = bench.network
    scopes = [table.variables for table in before.tables or ()] or before.graph.scopes()
    tables = [fitted.tables[scope[-1]].reorder(*scope) for scope in scopes]
    states = {node: fitted.states[node] for node in before.states}
    network = before.rebuilt(before.name, states, tables)
    if before.tables is None or states != before.states:
        network, bench = layout.fitted(network, shrink=False), bench.refitted()
    after = bench.edited(bench.document.with_network(network), "Fitted the tables.")
    is_loss = before.tables and after.document != bench.document
    return after._replace(notice=Notice(words, "loss" if is_loss else "done"))


def _with_graph(bench: Bench, graph: DAG, words: str) -> Bench:
    """Another model. If the one before has the same nodes, they keep their places."""
    before, states = bench.network, dict(runs.data_in_use(bench.learning).states)
    name = valid_title(f"Learned from {bench.learning.source}")
    is_alike = states.keys() == before.states.keys()
    places = before.graph.positions if is_alike else {}
    network = build(name, True, states, graph.edges, None, places, graph.roles)
    if is_alike and before.graph.edges:
        old, new = ({*map(frozenset, it.edges)} for it in (before.graph, graph))
        change = f" It lacks {len(old - new)} of the earlier edges, and adds {len(new - old)}."
        words += " It joins the same pairs as the earlier graph." if old == new else change
    words += " A dashed arrow could point either way." * bool(graph.roles.unoriented)
    after = bench.opened(network if is_alike else layout.tidied(network), "Learned a graph.")
    return after.saying(words)


def _with(bench: Bench, **changes: Any) -> Bench:
    return bench._replace(learning=bench.learning._replace(**changes))


COMMANDS: dict[str, Callable[..., Bench]] = {
    "open": open_data,
    "size": lambda bench, text: _with(bench, size=int(text)),
    "pseudocount": lambda bench, text: _with(bench, pseudocount=float(text)),
    "draw": draw,
    "save": save,
    "omit": omit,
    "start": start,
    "proceed": proceed,
    "stop": stop,
}
