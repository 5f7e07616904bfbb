"""The fields that fill a node's table as a noisy-OR."""

from site_plugins.kit import Content, note, table
from site_plugins.kit.actions import command_button
from site_plugins.workbench.model import noisy_or
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field

from .pieces import line, number_field


def noisy_or_editor(bench: Bench, index: int) -> Content:
    """A button and, once that is pressed, a number for each cause. Most nodes get neither."""
    _, graph, _, tables = bench.network
    if not (graph.directed and tables and noisy_or.applies_to(own := tables[index])):
        return None
    toggle = line(command_button("Noisy-OR", "gate", pressed=bench.as_noisy_or))
    if not bench.as_noisy_or:
        return toggle
    *causes, effect = (f"{node} = {noisy_or.present(own.states[node])}" for node in own.variables)

    def entry(place: int, label: str, chance: float) -> Content:
        return number_field(bench, label, chance, Field("noisy", (index, place)))

    pairs = zip([*causes, "Leak"], noisy_or.chances(own), strict=True)
    rows: list[list[Content]] = [[pair[0], entry(place, *pair)] for place, pair in enumerate(pairs)]
    other = "The table above is not a noisy-OR. Changing one of these numbers replaces it."
    return [
        toggle,
        note("The chance that each cause alone gives #1. The leak is for all others.", effect),
        table(["Cause", "Chance"], rows),
        None if noisy_or.is_noisy_or(own) else note(other),
    ]
