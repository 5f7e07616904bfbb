"""Questions that are answered by picking options."""

import copy
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from site_plugins.kit.html import Content, View, classes, join, tag
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import as_label, note, rich
from site_plugins.kit.words import tr

_ABOUT_THE_OTHERS = re.compile(r"(none|all|both|neither) of the(se| above)\b", re.IGNORECASE)


class Option(NamedTuple):
    """A possible answer, and why it is right or wrong. `right` and `wrong` make one."""

    label: Words
    why: Words
    right: bool
    last: bool = False


def right(label: Words, why: Words, *, last: bool = False) -> Option:
    """A right answer, and why it is. If `last`, shuffling leaves it at the end."""
    return Option(label, why, True, last)


def wrong(label: Words, why: Words, *, last: bool = False) -> Option:
    """A wrong answer, and what someone who gives it has missed. `last` is as for `right`."""
    return Option(label, why, False, last)


def option_line(selector: View, label: Words, is_right: bool | None = None) -> View:
    """A radio button or a checkbox with its words, and with its mark once that is revealed."""
    mark = None if is_right is None else tr("right answer") if is_right else tr("wrong answer")
    kind = classes("option", is_right and "correct")
    words = tag("span", as_label(label), class_="pgm-scroll")
    return tag("label", selector, words, class_=kind, data_mark=mark)


class Choose(Question):
    """Pick the one right option. Make each with `right` or `wrong`.

    With `shuffle`, they are shown in a random order.
    """

    def __init__(
        self,
        prompt: Words,
        *options: Option,
        shuffle: bool = False,
        figure: View | None = None,
        worked: View | None = None,
    ) -> None:
        super().__init__(prompt, figure, worked)
        if not all(isinstance(option, Option) for option in options):
            raise TypeError('Write each option as right("Label", "Why") or wrong("Label", "Why").')
        self.options, self.shuffle = options, shuffle
        rights = len(self._rights())
        if rights == 0:
            raise ValueError("This question has no right answer. Make one option right(...).")
        if rights > 1 and not isinstance(self, ChooseAll):
            raise ValueError(f"This question has {rights} right answers. Use ChooseAll for that.")

    def draw(self, inputs: Inputs) -> Content:
        places = range(len(self.options))
        lines = [
            option_line(
                self._selector(inputs, str(i)), it.label, it.right if inputs.solved else None
            )
            for i, it in self._shown(inputs.shuffled(places) if self.shuffle else places)
        ]
        return tag("div", self._instruction(), lines, class_="pgm-options")

    def mark(self, answer: Answer) -> Verdict:
        for index, option in enumerate(self.options):
            if answer[0] == str(index):
                return Verdict(option.right, rich(option.why))
        raise Unreadable(tr("Choose an answer first."))

    def right_answer(self) -> Answer:
        return Answer(*self._rights())

    def in_words(self, answer: Answer) -> str:
        chosen = (answer[0], *answer.picked)
        return "; ".join(plain(it.label) for i, it in enumerate(self.options) if str(i) in chosen)

    def solution(self) -> Content:
        reasons = [
            (tag("strong", rich(o.label)), " – ", rich(o.why)) for o in self.options if o.right
        ]
        return join(reasons, [" ", tag("br")])

    def paper(self) -> Content:
        places = range(len(self.options))
        shown = self._shown(self._shuffled_for_paper(places) if self.shuffle else places)
        lines = [tag("li", rich(option.label)) for _, option in shown]
        return self.figure, self._instruction(), tag("ul", lines, class_="pgm-boxes")

    def guessing(self) -> Guessing:
        labels = sorted(rich(it.label).html for it in self.options if it.right)
        # An option that stays last is in the same place however the others are shuffled.
        is_placed = not self.shuffle or all(_stays_last(it) for it in self.options if it.right)
        place = ",".join(self._rights()) if is_placed else ""
        return Guessing(1 / self._possible_answers(), "|".join(labels), place)

    def shuffled(self) -> Self:
        moved = copy.copy(self)
        moved.shuffle = True
        return moved

    def _shown(self, order: Iterable[int]) -> list[tuple[int, Option]]:
        numbered = [(index, self.options[index]) for index in order]
        return sorted(numbered, key=lambda pair: self.shuffle and _stays_last(pair[1]))

    def _rights(self) -> list[str]:
        return [str(index) for index, option in enumerate(self.options) if option.right]

    def _possible_answers(self) -> int:
        return len(self.options)

    def _selector(self, inputs: Inputs, value: str) -> View:
        return inputs.radio(value)

    def _instruction(self) -> View | None:
        return None


class ChooseAll(Choose):
    """Pick every right option and no other. It takes the same arguments as `Choose`."""

    def mark(self, answer: Answer) -> Verdict:
        if not answer.picked:
            raise Unreadable(tr("Select at least one answer first."))
        # A wrong pick is explained first: naming what was left out gives part of the answer away.
        for index, option in sorted(enumerate(self.options), key=lambda pair: pair[1].right):
            if option.right != (str(index) in answer.picked):
                lead = tr("You left out “#1”.") if option.right else tr("“#1” does not belong.")
                return Verdict(0, (rich(lead, rich(option.label)), " ", rich(option.why)))
        return Verdict(1, self.solution())

    def right_answer(self) -> Answer:
        return Answer(picked=self._rights())

    def _possible_answers(self) -> int:
        return (1 << len(self.options)) - 1

    def _selector(self, inputs: Inputs, value: str) -> View:
        return inputs.checkbox(value)

    def _instruction(self) -> View | None:
        return note(tr("Select all that apply."))


def _stays_last(option: Option) -> bool:
    return option.last or bool(_ABOUT_THE_OTHERS.match(plain(option.label)))
