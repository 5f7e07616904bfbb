"""The fields that fill a node's table as a noisy-OR."""

from site_plugins.kit import Content, note, table
from site_plugins.kit.actions import command_button, identity
from site_plugins.workbench.model import gates
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field
from site_plugins.workbench.model.words import in_field

from .pieces import field, line


def noisy_or_editor(bench: Bench, index: int) -> Content:
    """A button and, once that is pressed, a number for each cause. Most nodes get neither."""
    _, graph, _, tables = bench.network
    if not (graph.directed and tables and gates.suits(own := tables[index])):
        return None
    toggle = line(command_button("Noisy-OR", "gate", pressed=bench.gate))
    if not bench.gate:
        return toggle
    *causes, effect = (f"{node} = {gates.present(states)}" for node, states in own.states.items())

    def entry(place: int, label: str, chance: float) -> Content:
        key, then = Field("noisy", (index, place)), identity("noisy", index, place + 1)
        return field(bench, label, in_field(chance), key, inputmode="decimal", data_then=then)

    pairs = zip([*causes, "Leak"], gates.chances(own), strict=True)
    rows: list[list[Content]] = [[pair[0], entry(place, *pair)] for place, pair in enumerate(pairs)]
    other = "The table above is not a noisy-OR. Changing one of these numbers replaces it."
    return [
        toggle,
        note("The chance that each cause alone gives #1. The leak is for all others.", effect),
        table(["Cause", "Chance"], rows),
        None if gates.is_gate(own) else note(other),
    ]
