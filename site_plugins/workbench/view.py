"""The whole workbench: tools above, the canvas, and a panel beside it."""

from typing import Any

from pgm_core.formats.limits import MAX_BYTES
from site_plugins.kit import Content, View, control, sentence, tag
from site_plugins.kit.actions import command_button, file_input, identity, menu, preload
from site_plugins.kit.html import classes
from site_plugins.kit.shelf import Shelved

from .drawing.canvas import drawing
from .drawing.scene import scene
from .model import answers, layout
from .model.bench import Bench
from .model.opening import EXAMPLES
from .panels.edit import edit_panel
from .panels.marking import marking_panel
from .panels.models import models_panel
from .panels.numbers import caveat, numbers_panel
from .panels.pieces import line
from .panels.text import text_panel

TABS = {
    "edit": "Edit",
    "text": "Text",
    "data": "Data",
    "file": "Models",
    "structure": "Structure",
    "numbers": "Numbers",
    "working": "Working",
    "causes": "Causes",
}
_FORMATS = {
    "bif": "BIF",
    "xmlbif": "XMLBIF",
    "json": "JSON",
    "uai": "UAI",
    "dagitty": "dagitty",
    "dot": "DOT",
    "svg": "SVG",
    "png": "PNG",
    "tex": "TikZ",
}
_PANELS = {"edit": edit_panel, "numbers": numbers_panel, "text": text_panel}


def view(bench: Bench, shelf: Shelved) -> View:
    """The toolbar, the canvas, the open panel and the message."""
    marks, sheet = None, None
    content: Content
    if found := marking_panel(bench):
        content, marks = found
    elif bench.tab == "working":
        from .working.panel import working_panel

        content, sheet = working_panel(bench)
    elif bench.tab == "data":
        from .learning.panel import data_panel

        content = data_panel(bench)
    else:
        content = models_panel(shelf) if bench.tab == "file" else _PANELS[bench.tab](bench)
    # In a model that is too large for bars, only two panels need inference.
    has_posteriors = layout.has_cards(bench.network) or bench.tab in ("numbers", "causes")
    model = bench.model if has_posteriors and marks is None else None
    if model is not None and answers.posteriors(model, bench.findings, bench.estimated).heavy:
        preload("numpy")
    return tag(
        "div",
        _tools(bench),
        drawing(bench, scene(bench, marks)),
        tag(
            "div",
            control("tab"),
            tag("div", content, class_="pgm-column pgm-sheet", id=identity("panel", bench.tab)),
            class_="pgm-side",
        ),
        sheet,
        tag("div", _message(bench), class_="pgm-message"),
        tag("p", shelf.problem, class_="pgm-note pgm-unkept") if shelf.problem else None,
        class_=classes("bench", bench.joining and "joining"),
        lang="en",
    )


def _tools(bench: Bench) -> View:
    _, graph, _, tables = bench.network

    def tool(label: str, command: str, keys: str, enabled: object = True, **more: Any) -> View:
        hint = f"{label} ({keys.split()[0].replace('Control', 'Ctrl')})"
        return command_button(label, command, keys=keys, enabled=bool(enabled), title=hint, **more)

    needs = {"bif": tables and graph.directed, "xmlbif": tables and graph.directed, "uai": tables}
    formats = {suffix: name for suffix, name in _FORMATS.items() if needs.get(suffix, True)}
    by_name = dict(sorted(enumerate(graph.nodes), key=lambda pair: pair[1].casefold()))
    return tag(
        "div",
        line(
            tool("Add node", "add", "N"),
            tool("Join", "connect", "J", bench.node, pressed=bench.joining),
            tool("Delete", "delete", "Delete Backspace", bench.selected, within=identity("canvas")),
            tool("Undo", "undo", "Control+Z Meta+Z", bench.history.past),
            tool("Redo", "redo", "Control+Y Control+Shift+Z Meta+Shift+Z", bench.history.future),
            tool("Tidy", "tidy", "T", graph.nodes),
            menu("Find a node", by_name, "find", prompt="Find"),
            command_button("Deselect", "select", keys="Escape", hidden=True),
        ),
        line(
            menu("New", {"directed": "Directed graph", "undirected": "Undirected graph"}, "new"),
            menu("Examples", EXAMPLES, "example"),
            file_input("Open", "open", limit=MAX_BYTES),
            menu("Save as", formats, "save"),
        ),
        class_="pgm-tools",
    )


def _message(bench: Bench) -> Content:
    if bench.learning.task:
        from .learning.panel import progress

        return progress(bench)
    if bench.joining:
        return sentence("Select the node to join **#1** to.", bench.node)
    if bench.notice:
        text, kind = bench.notice
        if kind == "loss":
            undo = command_button("Undo", "undo", removes=True, aria_label="Undo this change")
            return sentence("#1", text, tone="orange"), undo
        return sentence("#1", text, tone="red" if kind == "refusal" else "grey")
    if bench.mistakes:
        field, text, _ = bench.mistakes[-1]
        said = "“#1” was not accepted for #2, which is unchanged."
        return sentence(said, text[:40], field.place(bench.network), tone="red")
    if not bench.network.graph.nodes and bench.tab != "data":
        return sentence("Double-click the canvas or press **Add node** to begin.")
    words = "" if bench.tab in ("structure", "numbers") else caveat(bench)
    return sentence("#1", words, tone="orange") if words else None
