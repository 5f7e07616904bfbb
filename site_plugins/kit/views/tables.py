"""Tables, whose rows can be selected and whose numbers can be edited."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from site_plugins.kit.controls import Cells
from site_plugins.kit.form import Field
from site_plugins.kit.html import Content, Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import number
from site_plugins.kit.parts import Names, part_names
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor


def table(
    header: Sequence[Content],
    rows: Iterable[Sequence[Content]],
    *,
    title: str | View | None = None,
    selects: str | None = None,
    tones: Mapping[int, Tone] | None = None,
    struck: Collection[int] = (),
    footer: Sequence[Content] | None = None,
    numeric: Collection[int] = (),
    names: Mapping[int | tuple[int, int], Names] | None = None,
) -> View:
    """A table of text, numbers or views.

    Args:
        header: The columns' names.
        rows: The cells, row by row.
        title: A caption.
        selects: A whole-number parameter that selecting a row sets to its index.
        tones: A colour for some rows, by index.
        struck: The rows to strike out.
        footer: A last row, such as the totals.
        numeric: Columns to align as numbers, besides those that hold any.
        names: Part names for some rows, by index, and some cells, by (row, column).
    """
    body = [list(map(_native, cells)) for cells in rows]
    if odd := [line for line in body if len(line) != len(header)]:
        raise ValueError(f"A row has {len(odd[0])} cells, but the header has {len(header)}.")
    right = {i for line in body for i, cell in enumerate(line) if isinstance(cell, (int, float))}
    right.update(numeric)
    field = Field(selects) if selects else None
    parts = {place: part_names(name) for place, name in (names or {}).items()}

    def cells(element: str, values: Sequence[Content], index: int = -1) -> list[View]:
        return [
            tag(
                "td" if element == "td" or value in ("", None) else element,
                number(value) if isinstance(value, (int, float)) else value,
                class_=classes(i in right and "numeric"),
                data_part=parts.get((index, i)),
            )
            for i, value in enumerate(values)
        ]

    def selector(index: int) -> View | None:
        if field is None:
            return None
        words = ", ".join(str(cell) for cell in body[index] if isinstance(cell, str | int))
        radio = field.pick(index, words or tr("Row #1", index + 1))
        return tag("td", radio, class_="pgm-selector")

    gap = tag("td") if field else None
    lines = [
        tag(
            "tr",
            selector(index),
            cells("td", values, index),
            class_=classes(
                tone := known_tone((tones or {}).get(index)),
                tone and "lit",
                index in struck and "struck",
            ),
            data_part=parts.get(index),
        )
        for index, values in enumerate(body)
    ]
    whole = tag(
        "table",
        tag("caption", rich(title)) if title else None,
        tag("thead", tag("tr", gap, cells("th", header))),
        tag("tbody", lines),
        tag("tfoot", tag("tr", gap, cells("td", list(map(_native, footer))))) if footer else None,
        class_="pgm-table",
    )
    return tag("div", whole, class_="pgm-scroll")


def factor_table(
    factor: Factor,
    heading: str | View | None = None,
    *,
    title: str | View | None = None,
    edits: str | None = None,
    selects: str | None = None,
    tones: Mapping[int, Tone] | None = None,
    struck: Collection[int] = (),
    total: bool = False,
    meter: bool = False,
    written: Callable[[float], str] = number,
    names: Mapping[int | tuple[int, int], Names] | None = None,
) -> View:
    """A factor, one row for each joint state.

    Args:
        factor: The factor.
        heading: The name of the column of values; by default, "Value".
        title: A caption.
        edits: The `Cells` parameter that the values are inputs for.
        selects: A whole-number parameter that selecting a row sets to its index.
        tones: A colour for some rows, by index.
        struck: The rows to strike out.
        total: Whether to add up the values.
        meter: Whether to draw each value as a bar too.
        written: The function that formats a value, such as `percent`.
        names: Part names for some rows, by index, and some cells, by (row, column).
    """
    field = Field(edits) if edits else None
    if field and not isinstance(field.control, Cells):
        raise TypeError(f"A table can edit only a Cells parameter, and {edits!r} is not one.")
    if field and len(field.value) != len(factor):
        raise ValueError(f"{edits!r} holds {len(field.value)} numbers for {len(factor)} rows.")

    shares = shares_of_largest(factor.logs) if meter else []

    def value_cell(index: int, states: Sequence[str], value: float) -> Content:
        if field and isinstance(field.control, Cells):
            where = ", ".join(map(" = ".join, zip(factor.variables, states, strict=True)))
            return field.control.cell(field, index, tr("Value for #1", where))
        if meter:
            return tag(
                "span", written(value), class_="pgm-meter", style=f"--share:{shares[index]:.1%}"
            )
        return written(value)

    width = len(factor.variables)
    return table(
        [*factor.variables, rich(tr("Value") if heading is None else heading)],
        [
            [*states, value_cell(i, states, value)]
            for i, (states, value) in enumerate(factor.rows())
        ],
        title=title,
        selects=selects,
        tones=tones,
        struck=struck,
        footer=[*[tr("Total"), *[""] * width][:width], written(factor.total)] if total else None,
        numeric=[width],
        names=names,
    )


def shares_of_largest(logs: Sequence[float]) -> list[float]:
    """Each weight over the largest, from logarithms, since weights may be beyond a float."""
    peak = max(logs, default=0)
    return [math.exp(log - peak) if log > -math.inf else 0.0 for log in logs]


def _native(cell: Any) -> Any:
    """Most of NumPy's numbers are not Python's."""
    return cell.item() if type(cell) is not str and getattr(cell, "shape", None) == () else cell
