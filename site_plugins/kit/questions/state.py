"""Where a reader is in a question, which is asked one part after another."""

import json
from contextlib import suppress

from site_plugins.kit.form import button, current_form
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.numbers import number, percent
from site_plugins.kit.questions.answers import Answer
from site_plugins.kit.questions.attempt import Attempt, Role, as_block
from site_plugins.kit.questions.question import Question
from site_plugins.kit.text import rich, sentence
from site_plugins.kit.views.arrange import column, panel, toolbar
from site_plugins.kit.words import tr, trn

_BLANK = {"typed": "", "picked": (), "stage": "open", "marked": "", "hints": 0}


class QuestionState:
    """A question with the `earlier` parts' answers, as JSON, and the `answer` to the present part.

    `part` is the present part, and `attempt` the last of the `attempts` so far.
    """

    def __init__(
        self, question: Question, role: Role, earlier: str, answer: Answer, stage: str
    ) -> None:
        self.question, self.role, self.parts = question, role, question.parts
        self.is_multipart = self.parts[0].question is not question
        self.attempts = [
            Attempt(part.question, given, "shown", role)
            for part, given in zip(self.parts[:-1], _unpacked(earlier), strict=False)
        ]
        self.part = self.parts[len(self.attempts)]
        asked = self.part.question
        self.attempt = Attempt(asked, asked.canonical(answer), stage, role)
        self.attempts.append(self.attempt)
        self.is_over = self.attempt.solved and len(self.attempts) == len(self.parts)

    @property
    def score(self) -> float:
        """The share of the whole mark that the answers on show earn."""
        earned = [
            part.weight * it.verdict.score
            for part, it in zip(self.parts, self.attempts, strict=False)
            if it.verdict
        ]
        return sum(earned) / sum(part.weight for part in self.parts)

    def report(self) -> dict[str, object] | None:
        """What to record, unless there is no mark or the reader is in the middle of an answer."""
        if not self.attempt.verdict and (self.attempt.answer or len(self.attempts) == 1):
            return None
        if len(self.parts) == 1:
            return self.attempt.report() | {"score": self.score}
        ahead = [it.question for it in self.parts[len(self.attempts) :]]
        attempts = self.attempts + [Attempt(it, Answer(), "open", self.role) for it in ahead]
        parts = [
            it.report() | {"weight": part.weight}
            for part, it in zip(self.parts, attempts, strict=True)
        ]
        words = {
            side: " ".join(f"({chr(97 + i)}) {it[side]}" for i, it in enumerate(parts))
            for side in ("answer", "solution")
        }
        return {"score": self.score, **words, "parts": parts}

    def view(self, name: str, seed: int, hints: int) -> View:
        """The question so far, with this many of the present part's hints."""
        shuffle_seed, buttons = f"{name}/{seed}", toolbar(self._buttons(seed, hints))
        if not self.is_multipart:
            return column(self.attempt.view(shuffle_seed), self.attempt.feedback(), buttons)
        stem = tag("p", rich(self.question.prompt), class_="pgm-prompt")
        parts = [self._part(index, shuffle_seed, hints) for index in range(len(self.attempts))]
        end = self._end() if self.is_over else None
        return column(stem, as_block(self.question.figure), parts, end, buttons)

    def _part(self, index: int, shuffle_seed: str, hints: int) -> View:
        attempt, part = self.attempts[index], self.parts[index]
        is_past = attempt is not self.attempt
        title = tr("Part #1 of #2", index + 1, len(self.parts))
        if any(it.weight != 1 for it in self.parts):
            worth = number(part.weight)
            title += " · " + trn(1 if part.weight == 1 else 2, "#1 mark", "#1 marks", worth)
        heading = tag(
            "p",
            title,
            class_="pgm-heading",
            id=current_form().element_id("part", str(index)),
            tabindex=-1,
            data_focus=index > 0 and not is_past,
        )
        shown = [] if attempt.solved else part.hints[:hints]
        return tag(
            "div",
            heading if len(self.parts) > 1 else None,
            attempt.view(shuffle_seed, index, is_past),
            [sentence(tr("**Hint.** #1"), rich(hint), tone="purple") for hint in shown],
            attempt.feedback(is_past),
            class_="pgm-column pgm-subquestion",
        )

    def _end(self) -> Content:
        total, worked = None, self.question.worked
        # Where a part may be tried again, the answers on show need not be those that counted.
        if self.role == "practice" and len(self.parts) > 1:
            words = tr("You earned #1 of the marks."), percent(self.score, 0)
            total = sentence(*words, tone="green" if self.score == 1 else "grey")
        return total, panel(tr("Worked solution"), as_block(worked)) if worked else None

    def _buttons(self, seed: int, hints: int) -> Content:
        if self.is_over and self.role != "practice":
            return None
        if self.is_over:
            label, changes = tr("Another question"), {"seed": seed + 1, "earlier": ""}
            return button(label, primary=True, key="go", **changes, **_BLANK)
        if self.attempt.solved:
            earlier = _packed([it.answer for it in self.attempts])
            return button(tr("Next part"), primary=True, key="go", earlier=earlier, **_BLANK)
        label = tr("Commit, then see") if self.role == "prediction" else tr("Check")
        buttons = [button(label, primary=True, key="go", stage="checked", marked="")]
        if hints < len(self.part.hints):
            buttons.append(button(tr("Another hint") if hints else tr("Hint"), hints=hints + 1))
        if self.attempt.stage == "checked":
            buttons.append(button(tr("Show the answer"), stage="shown"))
        elif len(self.parts) > 1:
            buttons.append(button(tr("Skip this part"), stage="shown", marked=""))
        return buttons


def _packed(answers: list[Answer]) -> str:
    entries = [[it.typed, *it.picked] for it in answers]
    return json.dumps(entries, separators=(",", ":"), ensure_ascii=False)


def _unpacked(text: str) -> list[Answer]:
    with suppress(ValueError, TypeError):
        return [Answer(typed, picked=map(str, picked)) for typed, *picked in json.loads(text)]
    return []
