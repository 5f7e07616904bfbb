"""The link that opens a model in the workbench."""

from collections.abc import Mapping
from urllib.parse import urlencode

from pgm_core import Graph, Model
from site_plugins.kit import Edges

from .model.opening import network_from
from .model.packing import pack


def fragment(title: str, model: Model | Graph, evidence: Mapping[str, str] | None = None) -> str:
    """What follows the `#`. The `title` names a model that has no name of its own."""
    if not isinstance(model, Model | Graph):
        raise TypeError(f"The workbench opens a model or a graph, not {type(model).__name__}.")
    if evidence and isinstance(model, Graph):
        raise TypeError("A graph has no numbers, so it takes no evidence.")
    if evidence and isinstance(model, Model):
        model.marginals(evidence)  # This refuses evidence that is misspelt or impossible.
    network = network_from(model, getattr(model, "name", "") or title)
    observed = tuple(sorted((name, str(state)) for name, state in (evidence or {}).items()))
    state = {"model": pack(network), "evidence": Edges("Evidence").format(observed)}
    return f"workbench/1?{urlencode(state)}"
