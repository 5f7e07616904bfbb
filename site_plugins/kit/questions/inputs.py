"""The inputs with which a question is answered."""

import copy
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

import pgm_core
from site_plugins.kit.controls import Choice, Nodes
from site_plugins.kit.form import Control, Field, Form, button, current_form
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Answer, Verdict
from site_plugins.kit.text import as_label
from site_plugins.kit.words import tr

T = TypeVar("T")


class Inputs:
    """Makes the inputs of one question, filled in with its `answer`.

    `verdict` is that answer's mark, while it is on show. Once the question is `solved`, the right
    answer may be shown, and the inputs are disabled.
    """

    def __init__(
        self,
        answer: Answer,
        verdict: Verdict | None,
        solved: bool,
        seed: str,
        part: int = 0,
        is_past: bool = False,
    ) -> None:
        self.answer, self.verdict, self.solved = answer, verdict, solved
        self.seed = f"{seed}/{part}"
        # Only the part that is being answered may set the widget's parameters.
        suffix = f"_{part}" if is_past else ""
        self._typed, self._picked = f"typed{suffix}", f"picked{suffix}"
        self._controls: dict[str, Control] = {
            self._typed: Choice(tr("Answer")),
            self._picked: Nodes(tr("Answer"), ordered=True),
        }
        self._form = copy.copy(current_form())
        self._form.figure += f"--{part}" if part else ""
        self._form.controls = self._controls
        self._form.values = {self._typed: answer.typed, self._picked: answer.picked}

    def open(self) -> AbstractContextManager[Form]:
        """The context in which to draw this question's inputs."""
        return self._form.open()

    def text(
        self,
        label: str | View,
        field: int = 0,
        *,
        limit: int = 40,
        bare: bool = False,
        **attributes: object,
    ) -> View:
        """A box for `answer[field]`. Only a screen reader gets the label of a `bare` one."""
        box = Field(self._typed).input(
            "text",
            str(field or ""),
            value=self.answer[field],
            data_field=field,
            maxlength=limit,
            spellcheck="false",
            autocapitalize="off",
            autocomplete="off",
            aria_label=label if bare else None,
            **attributes,
        )
        name = tag("span", as_label(label), class_="pgm-label")
        return box if bare else tag("label", name, box, class_="pgm-control")

    def radio(self, value: str, field: int = 0) -> View:
        """A radio button that puts `value` in `answer[field]`. It needs a label."""
        group = f"{self._typed}.{field}" if field else self._typed
        return tag(
            "input",
            type="radio",
            name=group,
            id=self._form.element_id(group, value),
            value=value,
            checked=self.answer[field] == value,
            data_field=field,
        )

    def checkbox(self, value: str, ordered: bool = False) -> View:
        """A checkbox that puts `value` in `answer.picked`, last if `ordered`. It needs a label."""
        return Nodes("", ordered=ordered).pick(Field(self._picked), value)

    def button(self, label: Content, answer: Answer, key: str) -> View:
        """A button that replaces the answer. Buttons with the same `key` keep the focus."""
        changes = {self._typed: answer.typed, self._picked: answer.picked}
        return button(label, primary=False, key=key, **changes)

    def toggles(self, options: Sequence[str] | Control) -> str:
        """What to give `diagram(toggles=...)`, so that these nodes go in `answer.picked`."""
        control = options if isinstance(options, Control) else Nodes(tr("Answer"), *options)
        self._controls[self._picked] = control
        return self._picked

    def status(self, words: str) -> View:
        """Words that only a screen reader gets, and that it says whenever they change."""
        place = self._form.element_id("status")
        return tag("div", words, id=place, role="status", class_="pgm-spoken")

    def shuffled(self, items: Iterable[T], label: str = "") -> tuple[T, ...]:
        """The items in a random order that stays the same, until practice moves on."""
        return pgm_core.Draws(self.seed, "order", label).shuffled(items)
