"""Controls that select several things: nodes, edges or any other names."""

from collections.abc import Sequence
from typing import Any

from site_plugins.kit.controls.markup import chip, group
from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View
from site_plugins.kit.words import tr

_ESCAPES = (("%", "%25"), (",", "%2C"), (":", "%3A"))


class Nodes(Control):
    """Some of the names in `options`, as a tuple; with no options, any names.

    The tuple follows the order of `options`, or if `ordered` the order of selection.
    Selecting puts the parameters in `resets` back to their defaults.
    """

    def __init__(
        self, label: str, *options: Any, ordered: bool = False, resets: Sequence[str] = ()
    ) -> None:
        super().__init__(label)
        self.options, self.ordered, self.resets = options, ordered, resets

    def format(self, value: Any) -> str:
        tokens = map(self._token, [value] if isinstance(value, str) else value)
        return ",".join(tokens if self.ordered else sorted(tokens))

    def parse(self, text: str, default: Any) -> Any:
        chosen = [self._option(token) for token in dict.fromkeys(text.split(",")) if token]
        if not self.options:
            return tuple(chosen)
        if not all(option in self.options for option in chosen):
            # The page holds text, but an option may be a number, as a node of networkx often is.
            by_token = {self._token(option): option for option in self.options}
            chosen = [by_token.get(self._token(option)) for option in chosen]
        if None in chosen:
            raise ValueError(tr("some of #1", ", ".join(map(self._caption, self.options))))
        return tuple(chosen if self.ordered else sorted(chosen, key=self.options.index))

    def pick(self, field: Field, option: Any, **attributes: object) -> View:
        token, form = self._token(option), field.form
        return field.input(
            "checkbox",
            token,
            value=token,
            checked=option in field.value,
            data_member="ordered" if self.ordered else "sorted",
            data_set=form.changes({name: form.defaults[name] for name in self.resets}),
            **attributes,
        )

    def draw(self, field: Field) -> View:
        chips = [chip(self.pick(field, option), self._caption(option)) for option in self.options]
        return group(self.label, chips, "choice")

    def _token(self, option: Any) -> str:
        token = str(option)
        for plain, escaped in _ESCAPES:
            token = token.replace(plain, escaped)
        return token

    def _option(self, token: str) -> Any:
        for plain, escaped in reversed(_ESCAPES):
            token = token.replace(escaped, plain)
        return token

    def _caption(self, option: Any) -> str:
        return str(option)


class Edges(Nodes):
    """Some of the pairs in `options`, as a tuple of pairs."""

    def _token(self, option: Any) -> str:
        a, b = option
        return f"{super()._token(a)}:{super()._token(b)}"

    def _option(self, token: str) -> Any:
        a, colon, b = token.partition(":")
        if not colon:
            raise ValueError(tr("pairs of names"))
        return super()._option(a), super()._option(b)

    def _caption(self, option: Any) -> str:
        return "–".join(map(str, option))
