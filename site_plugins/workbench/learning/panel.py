"""The Data panel, and the progress of what it has started."""

from pgm_core import Dataset, PGMError
from pgm_core.formats.limits import MAX_BYTES
from site_plugins.kit import Content, View, note, panel, plural, sentence, table, tag
from site_plugins.kit.actions import carry_on, command_button, file_input, identity, menu
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.words import abridged
from site_plugins.workbench.panels.pieces import line

from . import packing, runs
from .matching import match

_SIZES = {size: f"{size:,} rows" for size in (10, 100, 1_000, 10_000, 100_000)}
_PSEUDOCOUNTS = {it: f"Pseudocount {it:g}" for it in (0, 0.1, 0.5, 1, 2, 5, 10)}
_ROWS_SHOWN, _COLUMNS_SHOWN = 10, 30


def data_panel(bench: Bench) -> Content:
    """Where data come from and, once there are some, what can be learned from them."""
    opener = file_input("Open a CSV file", "data", "open", limit=MAX_BYTES)
    if not bench.learning.data:
        said = "Open data to **fit the tables** or **learn a graph**."
        form = "The first row names the nodes, and an empty cell is a gap."
        return [sentence(said), line(opener), note(form), _sampling(bench)]
    data = runs.data_in_use(bench.learning)
    size = plural(len(data), "row"), plural(len(data.variables), "column")
    gaps = sum(map(data.missing, data.variables))
    held = plural(gaps, "gap") if gaps else "no gaps"
    return [
        sentence("**#1**: #2 of #3, with #4.", bench.learning.source, *size, held),
        line(opener, command_button("Save as CSV", "data", "save")),
        _contents(bench, data),
        panel("Fit the tables", _fitting(bench, data)),
        panel(
            "Learn a graph",
            line(_starter("Hill climbing", "climb"), _starter("PC algorithm", "pc")),
            note("Only the rows with no gap are used, which can bias it.") if gaps else None,
        ),
        _sampling(bench),
    ]


def progress(bench: Bench) -> View:
    """How far the task has come, with Stop. Drawing this asks for the next slice."""
    carry_on("data", "proceed")
    run = runs.current(bench)
    return tag(
        "div",
        tag("span", run.stage.words.partition(". ")[0] if run else "Starting."),
        tag("progress", value=run and run.share, aria_label="Learning"),
        command_button("Stop", "data", "stop", id=identity("stop")),
        class_="pgm-learning",
    )


def _starter(label: str, task: str) -> View:
    return command_button(label, "data", "start", task, id=identity("start", task))


def _fitting(bench: Bench, data: Dataset) -> Content:
    try:
        found = match(bench.network, data)
    except PGMError as error:
        return note("#1", str(error))
    used = set(found.columns.values())
    spare = [name for name in data.variables if name not in used]
    remarks = {
        "Hidden, as they have no column: #1.": found.hidden,
        "Not used, as they have no node: #1.": spare,
        "These will take the data's values as their states: #1.": found.relabelled,
    }
    buttons = [_starter("Fit by counting", "fit")]
    if found.has_gaps(data):
        buttons = [_starter("Fit by EM", "fit"), _starter("One round", "round")]
    prior = menu(
        "Pseudocount", _PSEUDOCOUNTS, "data", "pseudocount", chosen=bench.learning.pseudocount
    )
    return [
        line(buttons, prior),
        [note(words, abridged(names, 5)) for words, names in remarks.items() if names],
    ]


def _contents(bench: Bench, data: Dataset) -> Content:
    whole, omitted = packing.unpack(bench.learning.data), bench.learning.omitted
    columns: list[list[Content]] = [
        [
            command_button(name, "data", "omit", i, pressed=not omitted >> i & 1),
            abridged(own, 4),
            whole.missing(name),
        ]
        for i, (name, own) in enumerate(whole.states.items())
    ]
    names = data.variables[:_COLUMNS_SHOWN]
    rows = [[row.get(name, "") for name in names] for row in data[:_ROWS_SHOWN]]
    hint = note("Select a column to leave it out, or to put it back.")
    parts = {
        "Columns": [hint, table(["Column", "Values", "Gaps"], columns)],
        "First rows": [table(names, rows)],
    }
    boxes = [
        tag("details", tag("summary", title), content, id=identity("data", place))
        for place, (title, content) in enumerate(parts.items())
    ]
    return tag("div", boxes, class_="pgm-contents")


def _sampling(bench: Bench) -> Content:
    if bench.model is None or not bench.network.states:
        return None
    size = menu("Number of samples", _SIZES, "data", "size", chosen=bench.learning.size)
    return panel(
        "Sample the model",
        line(command_button("Draw samples", "data", "draw", id=identity("draw")), size),
        note("They follow the interventions.") if bench.document.interventions else None,
        note("They take no account of the evidence.") if bench.findings else None,
    )
