"""The form of the widget being drawn, through which views place and read its controls."""

from __future__ import annotations

import copy
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Self

from site_plugins.kit.html import Content, Tone, View, classes, tag

_current: ContextVar[Form] = ContextVar("form")
_UNFIT_FOR_ID = re.compile(r"[^A-Za-z0-9_-]")
_compact_json = json.JSONEncoder(separators=(",", ":")).encode


class Control:
    """What every control does.

    `shared` says whether a link may carry its value. A link leaves the reader's `own_work` alone
    unless it names it, and Reset leaves a `lasting` value alone. `assets` names the prepared styles
    and scripts that only a figure with this control needs.
    """

    shared = True
    own_work = False
    lasting = False
    assets: tuple[str, ...] = ()

    def __init__(self, label: str) -> None:
        self.label = label

    def format(self, value: Any) -> str:
        """The value as the page and links hold it."""
        return str(value)

    def parse(self, text: str, default: Any) -> Any:
        """The value that `text` stands for. A `ValueError` says what it must be instead."""
        raise NotImplementedError

    def draw(self, field: Field) -> View:
        """The control with its label."""
        raise NotImplementedError

    def nearest(self, value: Any) -> Any:
        """The value that the control shows for `value`, which may be beyond its range."""
        return value

    def pick(self, field: Field, option: Any, **attributes: object) -> View:
        """A bare input that selects one option, for a diagram or a table to position."""
        text = self.format(option)
        return field.input("radio", text, value=text, checked=option == field.value, **attributes)

    def replace(self, **changes: Any) -> Self:
        """A copy with other settings."""
        changed = copy.copy(self)
        for name, value in changes.items():
            getattr(self, name)  # A misspelt setting is an error.
            setattr(changed, name, value)
        return changed


class Form:
    """One call's parameters, and what the call has done with them."""

    def __init__(
        self,
        figure: str,
        controls: Mapping[str, Control],
        defaults: Mapping[str, Any],
        values: Mapping[str, Any],
    ) -> None:
        self.figure = figure
        self.controls = controls
        self.defaults = defaults
        self.values = dict(values)
        self.placed: set[str] = set()
        # The controls that were drawn with other settings than their parameters declare.
        self.altered: dict[str, Control] = {}
        self.effects: dict[str, object] = {}
        self._ids: dict[str, int] = {}

    @contextmanager
    def open(self) -> Iterator[Form]:
        """Make this the form that views refer to."""
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def control(self, name: str) -> Control:
        """The control of the parameter called `name`."""
        if name not in self.controls:
            raise ValueError(
                f"This widget has no parameter {name!r}. It has: {', '.join(self.controls)}."
            )
        return self.controls[name]

    def texts(self, values: Mapping[str, Any]) -> dict[str, str]:
        """Values as the page holds them."""
        return {name: self.control(name).format(value) for name, value in values.items()}

    def changes(self, values: Mapping[str, Any]) -> str | None:
        """The `data-set` attribute of an element that sets these parameters."""
        return _compact_json(self.texts(values)) if values else None

    def element_id(self, *parts: str) -> str:
        """An id that is the same in each redrawing, which is what keeps focus on an element."""
        key = _UNFIT_FOR_ID.sub(lambda odd: f"_{ord(odd[0]):x}", "-".join(parts))
        repeat = self._ids[key] = self._ids.get(key, -1) + 1
        return f"{self.figure}--{key}{f'--{repeat}' if repeat else ''}"


class Field:
    """A parameter, as a view draws it. Asking for it means that the view places its control."""

    def __init__(self, name: str) -> None:
        self.form = current_form()
        self.name = name
        self.control = self.form.control(name)
        self.value = self.form.values[name]
        self.form.placed.add(name)

    def input(self, kind: str, key: str = "", **attributes: object) -> View:
        """A native input that sets this parameter."""
        identity = self.form.element_id(self.name, key)
        return tag("input", type=kind, name=self.name, id=identity, **attributes)

    def pick(self, option: Any, label: str | None = None, **attributes: object) -> View:
        """The checkbox or radio button that selects `option`."""
        return self.control.pick(self, option, aria_label=label, **attributes)


def current_form() -> Form:
    """The form of the widget that is running."""
    form = _current.get(None)
    if form is None:
        raise RuntimeError("A view with controls can be made only while its widget runs.")
    return form


def element_id_or(fallback: str, *parts: str) -> str:
    """An id from the running widget's form; in a cell or in the prose, the `fallback`."""
    form = _current.get(None)
    return form.element_id(*parts) if form else fallback


def control(name: str, tone: Tone | None = None, **changes: Any) -> View:
    """Draw a parameter's control here, not above the figure.

    `changes` alter its settings for this drawing only, as in `control("step", last=len(steps))`.
    The parameter then accepts the values that the altered control offers. `tone` colours it.
    """
    field = Field(name)
    drawn = field.control
    if changes:
        drawn = field.form.altered[name] = drawn.replace(**changes)
        field.value = drawn.nearest(field.value)
    view = drawn.draw(field)
    return tag("div", view, class_=classes("toned", tone)) if tone else view


def hide(*names: str) -> None:
    """Leave out these parameters' controls, in a state where they have no effect."""
    for name in names:
        Field(name)


def button(label: Content, /, *, primary: bool = False, key: str = "", **values: Any) -> View:
    """A button that sets parameters, as in `button("Observe c", seen=("c",))`.

    A `primary` button stands out. Buttons with the same `key` in successive drawings are the same
    button, and keep focus.
    """
    form = current_form()
    return tag(
        "button",
        label,
        type="button",
        id=form.element_id("button", key or "-".join(values)),
        class_=classes("button", primary and "primary"),
        data_set=form.changes(values),
    )


def settle(**values: Any) -> None:
    """Replace part of the state, as when a choice is refused. Call it before drawing."""
    form = current_form()
    form.values.update(values)


def emit(name: str, detail: object) -> None:
    """Have the figure dispatch the event `pgm:<name>` when this view is shown."""
    current_form().effects[name] = detail
