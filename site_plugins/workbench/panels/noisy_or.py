"""The fields that fill a node's table as a noisy-OR."""

from site_plugins.kit import Content, note, table
from site_plugins.kit.actions import command_button, identity
from site_plugins.workbench.model import noisy_or
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field
from site_plugins.workbench.model.words import editable_number

from .pieces import field, line


def noisy_or_editor(bench: Bench, index: int) -> Content:
    """A button and, once that is pressed, a number for each cause. Most nodes get neither."""
    _, graph, _, tables = bench.network
    if not (graph.directed and tables and noisy_or.applies_to(own := tables[index])):
        return None
    toggle = line(command_button("Noisy-OR", "gate", pressed=bench.as_noisy_or))
    if not bench.as_noisy_or:
        return toggle
    *causes, effect = (
        f"{node} = {noisy_or.present(states)}" for node, states in own.states.items()
    )

    def entry(place: int, label: str, chance: float) -> Content:
        key, then = Field("noisy", (index, place)), identity("noisy", index, place + 1)
        return field(
            bench, label, editable_number(chance), key, inputmode="decimal", data_then=then
        )

    pairs = zip([*causes, "Leak"], noisy_or.chances(own), strict=True)
    rows: list[list[Content]] = [[pair[0], entry(place, *pair)] for place, pair in enumerate(pairs)]
    other = "The table above is not a noisy-OR. Changing one of these numbers replaces it."
    return [
        toggle,
        note("The chance that each cause alone gives #1. The leak is for all others.", effect),
        table(["Cause", "Chance"], rows),
        None if noisy_or.is_noisy_or(own) else note(other),
    ]
