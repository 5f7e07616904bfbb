"""The command that downloads the model or its picture."""

from collections.abc import Iterator

import pgm_core
from site_plugins.kit.actions import download, download_png
from site_plugins.workbench.drawing.scene import scene
from site_plugins.workbench.model import saved
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.words import file_name
from site_plugins.workbench.panels.marking import marks_on_show

_PICTURES = ("svg", "png", "tex")
_GRAPHS = ("dagitty", "dot")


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
