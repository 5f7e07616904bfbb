"""The commands that open and save a model."""

import base64
from collections.abc import Iterator

import pgm_core
from pgm_core import PGMError, UnknownName
from site_plugins.kit import plural
from site_plugins.kit.actions import download, download_png
from site_plugins.workbench.drawing.scene import scene
from site_plugins.workbench.model import opening, saved
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import Network
from site_plugins.workbench.model.words import file_name
from site_plugins.workbench.panels.marking import marks_on_show

_PICTURES = ("svg", "png", "tex")
_GRAPHS = ("dagitty", "dot")
_OPENING = "opening"  # A model and its evidence are one step to undo.


def open_file(bench: Bench, filename: str, content: str) -> Bench:
    """Open a model, or data or a UAI evidence file for the model that is showing."""
    if filename.lower().endswith((".csv", ".tsv")):
        return use_data(bench, "open", filename, content)
    data = base64.b64decode(content)
    try:
        if filename.lower().endswith(".evid"):
            return _with_evidence(bench, pgm_core.loads_evidence(data), filename)
        found = pgm_core.loads(data, filename=filename)
        network = opening.network_from(found, filename.rpartition(".")[0] or filename)
        after = opened(bench, network, filename)
        label = after.notice.text if after.notice else ""
        return after.edited(saved.restored(after.document, data), label, _OPENING)
    except PGMError as error:
        return bench.refusing(f"{filename} was not opened: {error}")


def use_data(bench: Bench, command: str, *arguments: object) -> Bench:
    """Carry out one of the Data panel's commands, which most visits never fetch."""
    from site_plugins.workbench.learning.commands import COMMANDS

    return COMMANDS[command](bench, *arguments)


def open_example(bench: Bench, key: str) -> Bench:
    """Start from an example."""
    return opened(bench, opening.example(key), opening.EXAMPLES[key])


def open_empty(bench: Bench, kind: str) -> Bench:
    """Start from nothing."""
    after = bench.opened(opening.empty(kind == "directed"), "Began another model.")
    return after._replace(tab="text" if bench.tab == "text" else "edit", notice=None)


def opened(bench: Bench, network: Network, source: str) -> Bench:
    """With a network that came from `source`, and a panel that has something to say about it."""
    size = plural(len(network.graph.nodes), "node"), plural(len(network.graph.edges), "edge")
    after = bench.opened(network, f"Opened {source}: {size[0]} and {size[1]}.", _OPENING)
    _ = after.network  # What could not be read back must not replace what is showing.
    if bench.tab in ("file", "numbers"):
        return after._replace(tab="structure" if network.tables is None else "numbers")
    return after


def save(bench: Bench, suffix: str) -> Bench:
    """Download the model, or its picture as it is now showing."""
    if suffix in _PICTURES:
        # Imported here, since most visits never need it.
        from site_plugins.workbench.export import svg, tikz

        text = (tikz.tikz if suffix == "tex" else svg.svg)(scene(bench, marks_on_show(bench)))
    else:
        network = bench.network
        text = pgm_core.dumps(
            network.graph if suffix in _GRAPHS else network.model_or_graph, suffix
        )
    if suffix == "json":
        text = saved.with_evidence(text, bench.document)
    filename = file_name(bench.network.name, suffix)
    (download_png if suffix == "png" else download)(filename, text)
    return bench.saying(" ".join([f"Saved {filename}.", *_left_out(bench, suffix)]))


def _left_out(bench: Bench, suffix: str) -> Iterator[str]:
    if suffix in _PICTURES or bench.network.tables is None:
        return
    if suffix in _GRAPHS:
        yield "It holds the graph alone."
    elif roles := bench.network.graph.roles.of_nodes():
        yield f"The nodes' roles ({', '.join(roles)}) are not in it."
    if suffix == "uai":
        yield "UAI keeps no names or positions."
    if suffix == "json":
        return
    if bench.findings:
        yield "The evidence is not in it: only JSON can keep that."
    if bench.document.interventions:
        yield "The interventions are not in it: only JSON can keep them."


def _with_evidence(bench: Bench, evidence: dict[str, str], filename: str) -> Bench:
    states = bench.network.states
    for node, state in evidence.items():
        if node not in states:
            raise UnknownName(node, states)
        if state not in states[node]:
            raise UnknownName(state, states[node], "state", node)
    label = f"Observed {plural(len(evidence), 'node')} from {filename}."
    document = bench.document._replace(evidence=tuple(evidence.items()))
    return bench.edited(document, label).saying(label)
