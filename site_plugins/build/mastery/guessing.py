"""Measures how often each question can be guessed, which sets how much practice mastery takes."""

import io
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from site_plugins.build.figures.course import Figure
from site_plugins.build.figures.widgets import State, WidgetInfo, Widgets
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.workers import Workers
from site_plugins.kit.controls import Toggle
from site_plugins.kit.progress.luck import HIGHEST_CHANCE
from site_plugins.kit.questions.answers import Guessing, Unreadable
from site_plugins.kit.questions.attempt import checked_verdict
from site_plugins.kit.questions.question import Question
from site_plugins.kit.questions.seeds import READER_SEEDS, TRIES

# The step is prime, so that a practice which uses `seed % 10` shows every remainder.
_SEEDS = READER_SEEDS[::199]
# The first sample is enough where no answer is common, or where balancing makes the chance a half.
_FIRST_SAMPLE = 40
# Shares of the sample that have the commonest answer.
_COMMON, _LOPSIDED, _NEARLY_ALWAYS = 0.2, 0.5, 0.85


class _Survey(NamedTuple):
    """A question's `guessing`, over its seeds if it is practice, and what `balanced` needs."""

    guessing: Guessing
    usual: str = ""
    shuffled: bool = False
    parts: int = 1


class Surveys:
    """Each question is surveyed once, when that is first needed."""

    def __init__(self, widgets: Widgets) -> None:
        self._widgets = widgets
        self._results: dict[str, Callable[[], _Survey]] = {}

    def start(self, figures: Iterable[Figure], workers: Workers) -> None:
        """Have the workers survey the practice among these, which takes many calls."""
        for widget in (it.widget for it in figures if it.role == "practice"):
            if widget.origin not in self._results:
                self._results[widget.origin] = workers.submit(widget.module, _survey, widget).result

    def _of(self, figure: Figure) -> _Survey:
        here = cache(partial(self._widgets.call, figure.widget, _survey))
        return self._results.setdefault(figure.widget.origin, here)()

    def state_of(self, figure: Figure, topic: Sequence[Figure]) -> State:
        """The part of a question's state that the build measures, given its `topic`'s questions."""
        _, usual, shuffled, parts = self._of(figure)
        state = {"part_count": str(parts)} if parts > 1 else {}
        if figure.role == "prediction":
            return state
        chance = str(self.chance_of(figure, topic))
        return state | {"chance": chance, "usual": usual, "shuffled": Toggle("").format(shuffled)}

    def chance_of(self, figure: Figure, topic: Sequence[Figure]) -> float:
        """The probability that the best guesser's answer is right."""
        own = self._of(figure).guessing
        if figure.role == "question" and own.place:
            # Always picking the first option, or always "Yes", is sure to be right for some.
            fixed = [self._of(it).guessing for it in topic if it.role == "question"]
            choices = sorted((it for it in fixed if it.place), key=lambda it: -it.chance)
            place, by_place = _commonest(it.place for it in choices)
            answer, by_answer = _commonest(it.answer for it in choices)
            fits_habit = own.answer == answer if by_answer > by_place else own.place == place
            if fits_habit:
                return 1
        return round(own.chance, 3)


def _survey(lessons: Lessons, widget: WidgetInfo) -> _Survey:
    part_counts = []

    def ask(seed: int) -> Guessing:
        doing = f"drawing {widget.name}" + (f" with seed {seed}" if seed else "")
        with lessons.running(widget.module, doing, widget.file, widget.line) as code:
            question: Question = getattr(code, widget.name).question(seed)
            part_counts.append(len(question.parts))
            if seed < _SEEDS[_FIRST_SAMPLE]:
                _check_right_answer(question)
            return question.guessing()

    with redirect_stdout(io.StringIO()):
        first = ask(0)  # Every reader meets it, so it is checked in a practice too.
        survey = _of_practice(ask) if widget.role == "practice" else _Survey(first)
    return survey._replace(parts=max(part_counts))


def _check_right_answer(question: Question) -> None:
    for part, _, _ in question.parts:
        part.verify()
        answer = part.right_answer()
        try:
            outcome = "" if checked_verdict(part, answer).right else "is not marked right"
        except Unreadable as problem:
            outcome = f"cannot be read ({problem})"
        if outcome:
            raise ValueError(
                f"The right answer to this {type(part).__name__}, “{part.in_words(answer)}”, "
                f"{outcome}. Correct the answer or the way that it is marked."
            )


def _of_practice(ask: Callable[[int], Guessing]) -> _Survey:
    """The best of three guessers: one picks at random, one by answer and one by place."""
    asked = [ask(seed) for seed in _SEEDS[:_FIRST_SAMPLE]]
    by_answer = _commonest(it.answer for it in asked)[1]
    if by_answer > _COMMON and not _LOPSIDED <= by_answer < _NEARLY_ALWAYS:
        asked += [ask(seed) for seed in _SEEDS[_FIRST_SAMPLE:]]
    at_random = fmean(it.chance for it in asked)
    answer, by_answer = _commonest(it.answer for it in asked)
    if by_answer == 1:
        # With only one answer there is nothing to tell knowing it from guessing it.
        return _Survey(Guessing(min(at_random, HIGHEST_CHANCE)))
    usual = answer if by_answer >= _LOPSIDED else ""
    if usual:
        by_answer = (1 + by_answer**TRIES) / 2
    # Where each answer has a place of its own, picking by place is picking by answer.
    pairs = {(it.answer, it.place) for it in asked}
    is_tied = len(pairs) == len({place for _, place in pairs})
    by_place = 0 if is_tied else _commonest(it.place for it in asked)[1]
    shuffled = by_place >= _LOPSIDED
    chance = max(at_random, by_answer, 0 if shuffled else by_place)
    return _Survey(Guessing(min(chance, HIGHEST_CHANCE)), usual, shuffled)


def _commonest(texts: Iterable[str]) -> tuple[str, float]:
    """The commonest text that is not empty, and its share of them all."""
    counts = Counter(texts)
    total = counts.total()
    del counts[""]
    commonest, count = (counts.most_common(1) or [("", 0)])[0]
    return commonest, count / total
