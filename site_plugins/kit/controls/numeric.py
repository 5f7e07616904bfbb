"""Controls whose values are numbers."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from site_plugins.kit.controls.markup import group, labelled, one_of
from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View, classes, tag
from site_plugins.kit.language import current
from site_plugins.kit.numbers import fixed, localised, number
from site_plugins.kit.text import as_label
from site_plugins.kit.words import later, tr, trn

_DRAW_AGAIN = later("Draw again")


class Number(Control):
    """A number to type. It is an `int` if `low` and `step` both are; with no step, any `float`."""

    def __init__(self, label: str, low: float, high: float, step: float | None = None) -> None:
        super().__init__(label)
        self.low, self.high, self.step = low, high, step

    def format(self, value: Any) -> str:
        return f"{value:z.15g}"

    def parse(self, text: str, default: Any) -> Any:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high:
            # Translators: This completes "“Size” must be …".
            raise ValueError(tr("a number from #1 to #2", *self._limits()))
        if self.step is None:
            return value
        steps = (value - self.low) / self.step
        if not math.isclose(steps, round(steps), rel_tol=0, abs_tol=1e-6):
            raise ValueError(tr("a number from #1 to #2 in steps of #3", *self._limits()))
        return round(value) if isinstance(self.step + self.low, int) else value

    def nearest(self, value: Any) -> Any:
        return min(max(value, self.low), self.high)

    def draw(self, field: Field) -> View:
        return labelled(
            self.label, "number", self._input(field, "number", field.value, required=True)
        )

    def _limits(self) -> list[str]:
        return [localised(Number.format(self, it)) for it in (self.low, self.high, self.step or 0)]

    def _input(self, field: Field, kind: str, value: float, key: str = "", **more: object) -> View:
        text = Number.format(self, value)
        # A native number box would follow the browser's language: see `decimal-comma.js`.
        if kind == "number" and current().decimal == ",":
            more |= {"data_decimal_comma": True, "role": "spinbutton", "aria_valuenow": text}
            more["inputmode"] = "decimal" if self.low >= 0 else None  # That keypad has no minus.
            kind, text = "text", localised(text)
        return field.input(
            kind,
            key,
            min=self.format(self.low),
            max=self.format(self.high),
            step=self.format(self.step) if self.step else "any",
            value=text,
            **more,
        )


class Slider(Number):
    """A number to drag, from `low` to `high`. It is an `int` if `low` and `step` both are."""

    def __init__(self, label: str, low: float, high: float, step: float = 1) -> None:
        super().__init__(label, low, high, step)

    def draw(self, field: Field) -> View:
        decimals = max(_decimals(self.low), _decimals(self.step or 0))
        shown = _reading(fixed(field.value, decimals))
        return labelled(self.label, "slider", self._input(field, "range", field.value), shown)


class Scale(Control):
    """A slider over listed numbers, such as 10, 100 and 1,000."""

    def __init__(self, label: str, *values: float) -> None:
        super().__init__(label)
        if any(isinstance(value, Iterable) for value in values):
            raise TypeError('A Scale takes numbers one by one, as in Scale("Size", 10, 100).')
        self.values = values

    def format(self, value: Any) -> str:
        return f"{value:z.15g}"

    def parse(self, text: str, default: Any) -> Any:
        return one_of(text, {self.format(value): value for value in self.values})

    def nearest(self, value: Any) -> Any:
        return min(self.values, key=lambda listed: abs(listed - value))

    def draw(self, field: Field) -> View:
        slider = field.input(
            "range",
            min=0,
            max=len(self.values) - 1,
            value=self.values.index(field.value),
            data_values=",".join(map(self.format, self.values)),
            aria_valuetext=number(field.value),
        )
        return labelled(self.label, "slider", slider, _reading(number(field.value)))


class Stepper(Number):
    """A step from 0 to `last`, with Back, Play and Next. Play waits `seconds` between steps."""

    def __init__(self, label: str, last: int, seconds: float = 0.9) -> None:
        super().__init__(label, 0, last, 1)
        self.seconds = seconds

    @property
    def last(self) -> int:
        """The last step."""
        return int(self.high)

    @last.setter
    def last(self, step: int) -> None:
        self.high = step

    def nearest(self, value: Any) -> Any:
        return value  # A step past the end stays at the end when the steps grow in number.

    def draw(self, field: Field) -> View:
        step = min(field.value, self.last)
        slider = self._input(field, "range", step)

        def key(action: str, label: str, spent: bool, **attributes: object) -> View:
            return tag(
                "button",
                type="button",
                id=field.form.element_id(field.name, action),
                class_=classes("button", "icon", action.lower()),
                aria_label=label,
                aria_disabled=spent and "true",
                **attributes,
            )

        return tag(
            "div",
            key("Back", tr("Back"), step == 0, data_nudge=-1),
            key("Play", tr("Play"), self.last == 0, data_play=self.seconds),
            key("Next", tr("Next"), step == self.last, data_nudge=1),
            labelled(self.label, "slider", slider, _reading(f"{step} / {self.last}")),
            class_="pgm-stepper",
        )


class Seed(Number):
    """The seed of a random choice, with a button that moves on to the next."""

    def __init__(self, label: str = _DRAW_AGAIN) -> None:
        super().__init__(label, 0, 2**31 - 1, 1)

    def draw(self, field: Field) -> View:
        return tag(
            "button",
            as_label(tr(_DRAW_AGAIN) if self.label == _DRAW_AGAIN else self.label),
            type="button",
            id=field.form.element_id(field.name),
            class_="pgm-button",
            data_set=field.form.changes({field.name: (field.value + 1) % 2**31}),
        )


class Cells(Number):
    """The numbers of a table, as a tuple as long as the default. `factor_table` can edit them."""

    def __init__(
        self, label: str, low: float = 0, high: float = 1e6, step: float | None = None
    ) -> None:
        super().__init__(label, low, high, step)

    def format(self, value: Any) -> str:
        cells = value if isinstance(value, Sequence) else [value]
        return ",".join([Number.format(self, cell) for cell in cells])

    def parse(self, text: str, default: Any) -> Any:
        cells = text.split(",")
        if len(cells) != len(default):
            raise ValueError(trn(len(default), "#1 number", "#1 numbers", len(default)))
        return tuple([Number.parse(self, cell, None) for cell in cells])

    def nearest(self, value: Any) -> Any:
        return tuple([Number.nearest(self, cell) for cell in value])

    def cell(self, field: Field, index: int, label: str) -> View:
        """The input for one of the numbers."""
        value, key = field.value[index], str(index)
        return self._input(
            field, "number", value, key, data_index=index, aria_label=label, required=True
        )

    def draw(self, field: Field) -> View:
        cells = [self.cell(field, i, tr("Entry #1", i + 1)) for i in range(len(field.value))]
        return group(self.label, cells, "cells")


def _decimals(value: float) -> int:
    return len(f"{value:.10f}".rstrip("0").partition(".")[2])


def _reading(text: str) -> View:
    return tag("span", text, class_="pgm-reading", aria_hidden="true")
