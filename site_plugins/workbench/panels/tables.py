"""The tables in the Edit panel, with a field for each number."""

from collections.abc import Iterable
from itertools import islice, product

from pgm_core import Factor
from site_plugins.kit import Content, View, panel, rich, table, tag
from site_plugins.kit.actions import menu
from site_plugins.kit.views.graph_svg import text_width
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field
from site_plugins.workbench.model.words import editable_number, table_name

from .pieces import number_field

_CELLS_SHOWN = 200
_TABLES_SHOWN = 8


def table_editors(bench: Bench) -> Content:
    """The tables of the selection, a part at a time if they are long."""
    directed, chosen = bench.network.graph.directed, set(bench.selected)
    found = [
        (index, factor)
        for index, factor in enumerate(bench.network.tables or ())
        if chosen.issubset(factor.variables[-1:] if directed else factor.variables)
    ]
    pages = [
        (index, factor, start)
        for index, factor in found
        for start in range(0, len(factor) // _width(factor), _rows_shown(factor))
    ]
    if len(pages) == len(found) <= _TABLES_SHOWN:
        return [_table(bench, *page) for page in pages]
    shown = min(bench.shown, len(pages) - 1)
    titles = [f"{table_name(f.variables, directed)}, from row {start + 1}" for _, f, start in pages]
    chooser = menu("Part of the tables", dict(enumerate(titles)), "show", chosen=shown)
    return [chooser, _table(bench, *pages[shown])]


def _width(factor: Factor) -> int:
    return len(factor.states[factor.variables[-1]])


def _rows_shown(factor: Factor) -> int:
    return max(1, _CELLS_SHOWN // _width(factor))


def _table(bench: Bench, index: int, factor: Factor, start: int) -> View:
    directed = bench.network.graph.directed
    *before, last = factor.variables
    states = factor.states
    rows = islice(
        enumerate(product(*(states[v] for v in before))), start, start + _rows_shown(factor)
    )

    def cell(row: int, given: tuple[str, ...], column: int) -> View:
        place = row * _width(factor) + column
        context = ", ".join(map(" = ".join, zip(before, given, strict=True)))
        event = f"{last} = {states[last][column]}"
        if context:
            event += f" | {context}" if directed else f", {context}"
        # Enter passes over the last cell of a conditional row, which follows from the others.
        step = 2 if directed and column == _width(factor) - 2 else 1
        label, key = f"{'P' if directed else 'φ'}({event})", Field("cell", (index, place))
        return number_field(bench, label, factor.values[place], key, step)

    widths = [round(max(text_width(word, 14) for word in (v, *states[v]))) + 8 for v in before]

    def pinned(words: Iterable[str]) -> list[Content]:
        """The parents share one cell, which stays in view, and wraps if they would fill it."""
        pairs = zip(words, widths, strict=True)
        own = [tag("span", word, " ", style=f"width:{width}px") for word, width in pairs]
        return [tag("div", own, class_="pgm-given")] if own else []

    body: list[list[Content]] = [
        [*pinned(given), *[cell(row, given, i) for i in range(_width(factor))]]
        for row, given in rows
    ]
    columns: list[Content] = [[tag("small", f"{last} = "), state] for state in states[last]]
    shown = factor.values[start * _width(factor) : (start + len(body)) * _width(factor)]
    digits = max(len(editable_number(value)) for value in shown)
    sizes = f"--digits:{digits};--parents:{sum(widths)}px;--widest:{max(widths, default=0)}px"
    whole = tag("div", table([*pinned(before), *columns], body), class_="pgm-cells", style=sizes)
    return panel(rich("#1", table_name(factor.variables, directed)), whole)
