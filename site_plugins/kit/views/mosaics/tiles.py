"""A mosaic's tiles as HTML, styled by `mosaic.css`."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from site_plugins.kit.form import Field
from site_plugins.kit.html import Content, Tone, View, classes, known_tone, tag
from site_plugins.kit.numbers import percent
from site_plugins.kit.text import note
from site_plugins.kit.views.mosaics.layout import LEFT, TOP, Box, Cell, Layout, States, grouped
from site_plugins.kit.views.tables import table
from site_plugins.kit.words import tr


class Tiles:
    """Each row of the factor is a coloured piece. Over the pieces lie the tiles, which hold the
    numbers: one for each state of the variables that are not `merged`.
    """

    def __init__(
        self,
        states: Mapping[str, Sequence[str]],
        cells: Sequence[Cell],
        merged: Collection[str],
        stretched: bool,
        written: Callable[[float], str],
        parts: Sequence[str | None],
    ) -> None:
        self._states, self._variables = states, list(states)
        self._stretched, self._parts = stretched, parts
        self._kept = kept = [i for i, name in enumerate(states) if name not in merged]
        order = kept + [i for i in range(len(states)) if i not in kept]
        self._layout, self._whole = Layout(cells, order, self._area), self._area(cells)
        self._sides = [self._layout.named_along(side, kept) for side in (TOP, LEFT)]
        self._tiles = grouped(cells, kept)
        self._texts = {key: written(self._amount(some)) for key, some in self._tiles.items()}
        self._is_distribution = stretched or math.isclose(math.fsum([it.value for it in cells]), 1)
        # The states of the last variable to cut run from strong to pale.
        last = states[self._variables[kept[-1]]] if kept else ()
        self._shades = {state: 1 - i / max(len(last) - 1, 1) for i, state in enumerate(last)}

    def piece(self, cell: Cell, tone: Tone | None, is_strong: bool) -> View:
        """The colour of one row, which is paler for later states unless it `is_strong`."""
        shade = self._shades[cell.states[self._kept[-1]]] if self._kept and not is_strong else 1
        return tag(
            "div",
            class_=classes("piece", known_tone(tone), cell.struck and "out"),
            style=f"{_placed(self._layout.box_of(cell))};--shade:{shade:.2f}",
            data_part=self._parts[cell.row],
        )

    def board(self, pieces: Sequence[View], field: Field | None) -> View:
        """The pieces, under the tiles. With a `field`, each tile selects its row."""
        subjects = ", ".join(self._states.get("", self._variables))
        summary = tr("Mosaic of #1. Its numbers follow.", subjects)
        return tag(
            "div",
            tag("div", pieces),
            tag("div", [self._tile(key, some, field) for key, some in self._tiles.items()]),
            None if self._whole else note(tr("Nothing is left: the total is zero.")),
            class_="pgm-board",
            role="group" if field else "img",
            aria_label=field.control.label if field else summary,
        )

    def side(self, side: int) -> View:
        """The name and the states of the variable along the top or the left."""
        kind, content = "top-side" if side == TOP else "left-side", None
        if (variable := self._sides[side]) is not None:
            labels = [
                tag(
                    "span",
                    tag("span", state),
                    style=f"--from:{_length(start)};--size:{_length(size)};text-align:{align}",
                    data_glide=f"{kind} {state}",
                )
                for state, start, size, align in self._layout.labels(variable)
            ]
            content = tag("b", self._variables[variable]), tag("div", labels)
        return tag("div", content, class_=classes(kind), aria_hidden="true")

    def key(self, tone: Tone | None, tones: Mapping[Any, Tone]) -> View | None:
        """What the shades mean."""
        if len(self._kept) < 2:
            return None
        variable, swatches = self._variables[self._kept[-1]], []
        for state, shade in self._shades.items():
            own = classes(tones.get(f"{variable}={state}"))
            swatches.append(tag("span", tag("i", class_=own, style=f"--shade:{shade:.2f}"), state))
        kinds = classes("shades", tone)
        return tag("p", tag("b", variable), swatches, class_=kinds, aria_hidden="true")

    def listing(self) -> View:
        """The tiles as a table."""
        shown = [self._variables[i] for i in self._kept]
        return table(
            [*shown, tr("Probability") if self._is_distribution else tr("Value")],
            [[*key, text] for key, text in self._texts.items()],
            struck=[i for i, some in enumerate(self._tiles.values()) if not _unstruck(some)],
            numeric=[len(shown)],
        )

    def _tile(self, key: States, cells: Sequence[Cell], field: Field | None) -> Content:
        box, text, is_out = self._layout.boxes[key], self._texts[key], not _unstruck(cells)
        facts = [(i, self._variables[i], state) for i, state in zip(self._kept, key, strict=True)]
        event = ", ".join([f"{x} = {it}" if x else it for _, x, it in facts]) or tr("Total")
        reading = text
        if not self._is_distribution:
            reading += f" ({percent(self._area(_unstruck(cells) or cells) / (self._whole or 1))})"
        words = f"{event}: {tr('#1, struck out', reading) if is_out else reading}"
        inner = [
            tag("small", tag("span", name), f"\u00a0=\u00a0{state}")
            for i, name, state in facts
            if i not in self._sides
        ]
        is_seen, is_merged = box[2] * box[3] > 0, len(cells) > 1
        tile = tag(
            "div",
            tag("span", inner, tag("b", text), aria_hidden="true"),
            field.pick(cells[0].row, words) if field and is_seen else None,
            class_=classes("tile", is_out and "out", not is_seen and "void"),
            style=f"{_placed(box)};--letters:{len(text)};--lines:{len(inner) + 1}",
            tabindex=None if field else -1,
            data_part=None if is_merged else self._parts[cells[0].row],
            data_glide=event if is_merged else None,
        )
        return tile, tag("p", words, class_="pgm-readout", aria_hidden="true")

    def _area(self, cells: Sequence[Cell]) -> float:
        return math.fsum([it.weight for it in cells if not (self._stretched and it.struck)])

    def _amount(self, cells: Sequence[Cell]) -> float:
        if self._stretched:
            return self._area(cells) / self._whole if self._whole else 0.0
        return math.fsum([cell.value for cell in _unstruck(cells) or cells])


def _unstruck(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if not cell.struck]


def _placed(box: Box) -> str:
    left, top, width, height = map(_length, box)
    return f"left:{left};top:{top};width:{width};height:{height}"


@lru_cache(maxsize=1024)
def _length(share: float) -> str:
    # The first rounding hides last-bit differences between machines.
    return f"{float(f'{100 * share:.10g}'):z.5g}%"
