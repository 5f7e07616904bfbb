"""Controls whose value is any text."""

from typing import Any

from site_plugins.kit.controls.markup import labelled
from site_plugins.kit.form import Control, Field
from site_plugins.kit.html import View
from site_plugins.kit.words import tr


class Text(Control):
    """A line of text, of at most `limit` characters."""

    def __init__(self, label: str, limit: int = 200) -> None:
        super().__init__(label)
        self.limit = limit

    def parse(self, text: str, default: Any) -> Any:
        if len(text) > self.limit:
            raise ValueError(tr("at most #1 characters", self.limit))
        return text

    def draw(self, field: Field) -> View:
        return labelled(
            self.label, "text", field.input("text", value=field.value, maxlength=self.limit)
        )


class Hidden(Text):
    """Text that only buttons and `settle` change."""

    def draw(self, field: Field) -> View:
        return View("")
