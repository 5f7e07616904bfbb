"""What a widget prints and shows while it runs."""

import io
from typing import Any


class Transcript(io.StringIO):
    """A standard output. `shown` holds each figure with how much was printed before it."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[tuple[int, Any]] = []

    def show(self, figure: Any) -> None:
        """Take note of a figure."""
        self.shown.append((len(self.getvalue()), figure))

    def in_order(self) -> list[Any]:
        """The text and the figures, by turns."""
        text, start, things = self.getvalue(), 0, []
        for end, figure in self.shown:
            things += [text[start:end], figure]
            start = end
        return [*things, text[start:]]
