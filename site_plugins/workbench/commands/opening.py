"""The commands that open a model or data."""

import base64

import pgm_core
from pgm_core import PGMError, UnknownName
from site_plugins.kit import plural
from site_plugins.workbench.model import opening, saved
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import Network
from site_plugins.workbench.model.words import file_stem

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
        network = opening.network_from(found, file_stem(filename))
        after = opened(bench, network, filename)
        label = after.notice.text if after.notice else ""
        return after.edited(saved.restored(after.document, data), label, _OPENING)
    except PGMError as error:
        return bench.refusing(f"{filename} was not opened: {error}")


def use_data(bench: Bench, command: str, *arguments: object) -> Bench:
    """Carry out a command of the Data panel, whose code is fetched on first use."""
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
