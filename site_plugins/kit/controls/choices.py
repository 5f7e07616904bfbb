"""Controls that take one of a few values."""

from collections.abc import Mapping, Sequence
from typing import Any

from site_plugins.kit.controls.markup import chip, group, one_of
from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View, tag
from site_plugins.kit.text import as_label


class Toggle(Control):
    """A switch, for a `bool`."""

    def format(self, value: Any) -> str:
        return {True: "on", False: "off"}.get(value, str(value))

    def parse(self, text: str, default: Any) -> Any:
        return one_of(text, {"on": True, "off": False})

    def draw(self, field: Field) -> View:
        switch = field.input("checkbox", role="switch", checked=field.value)
        return tag(
            "label", switch, tag("span", as_label(self.label)), class_="pgm-control pgm-toggle"
        )


class Choice(Control):
    """One of some strings, given one by one or as a mapping from each to its label.

    Choosing puts the parameters in `resets` back to their defaults, and then applies the values
    that `sets` holds for that option. With no options, any text is accepted, for a view to offer.
    """

    def __init__(
        self,
        label: str,
        *options: str | Mapping[str, str],
        resets: Sequence[str] = (),
        sets: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        super().__init__(label)
        if options and isinstance(options[0], int | float):
            raise TypeError('A Choice is among strings, such as "1". For numbers, use a Scale.')
        self.options: Mapping[str, str] | Sequence[str] = (
            options[0] if options and not isinstance(options[0], str) else tuple(map(str, options))
        )
        self.resets, self.sets = resets, sets or {}

    def parse(self, text: str, default: Any) -> Any:
        return one_of(text, {option: option for option in self.options}) if self.options else text

    def pick(self, field: Field, option: Any, **attributes: object) -> View:
        also = {name: field.form.defaults[name] for name in self.resets}
        changes = field.form.changes({**also, **self.sets.get(option, {})})
        return super().pick(field, option, data_set=changes, **attributes)

    def draw(self, field: Field) -> View:
        labels = self.options if isinstance(self.options, Mapping) else {}
        chips = [
            chip(self.pick(field, option), as_label(labels[option]) if labels else option)
            for option in self.options
        ]
        return group(self.label, chips, "choice")
