"""Lays out a factor or a mapping as the rows and cells of a table to fill in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from site_plugins.kit.html import Content, View
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.question import Words
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor

Numbers: TypeAlias = "Factor | Mapping[Any, float] | Mapping[Any, Mapping[Any, float]]"


class Grid(NamedTuple):
    """A table's layout. Each row is its labels and its cells' keys, as in `cells`."""

    header: list[Content]
    rows: list[tuple[list[Content], list[Any]]]
    cells: dict[Any, float]
    names: dict[Any, str]


def grid_of(values: Numbers, heading: Words) -> Grid:
    """The layout of a table of any of the forms that `FillTable` takes."""
    if isinstance(values, Mapping):
        return _of_mapping(values, heading)
    if not hasattr(values, "rows"):
        raise TypeError("Give the table as a factor, {row: number} or {row: {column: number}}.")
    return _of_factor(values, heading)


def _of_factor(factor: Factor, heading: Words) -> Grid:
    grid = Grid([*factor.variables, rich(heading or tr("Value"))], [], {}, {})
    for states, value in factor.rows():
        key = states[0] if len(states) == 1 else states
        pairs = zip(factor.variables, states, strict=True)
        grid.rows.append(([*states], [key]))
        grid.cells[key], grid.names[key] = value, ", ".join(map(" = ".join, pairs))
    return grid


def _of_mapping(values: Mapping[Any, Any], heading: Words) -> Grid:
    columns = list(
        dict.fromkeys(it for row in values.values() if isinstance(row, Mapping) for it in row)
    )
    corner = rich(heading) if heading else ""
    header: list[Content] = (
        [corner, *map(_label, columns)] if columns else ["", corner or tr("Value")]
    )
    grid = Grid(header, [], {}, {})
    for row, entry in values.items():
        name = plain(_label(row))
        if isinstance(entry, Mapping):
            grid.rows.append(([_label(row)], [(row, column) for column in columns]))
            for column, value in entry.items():
                grid.cells[row, column] = value
                grid.names[row, column] = f"{name}, {plain(_label(column))}"
        else:
            grid.rows.append(([_label(row)], [row]))
            grid.cells[row], grid.names[row] = entry, name
    return grid


def _label(key: Any) -> View:
    return rich(key) if isinstance(key, str | View) else rich("#1", key)


def ordered_like(wrong: Numbers, right: Numbers) -> Numbers:
    """A wrong factor with its variables in the order of the right one's."""
    if isinstance(wrong, Mapping) or isinstance(right, Mapping):
        return wrong
    return wrong.reorder(*right.variables)
