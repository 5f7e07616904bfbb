"""Lays out one question for print, to be answered or with its solution."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, TypeAlias

from site_plugins.exports.page_questions import PageQuestion
from site_plugins.kit.html import Content, View, tag, to_html
from site_plugins.kit.questions.answers import Answer
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question
from site_plugins.kit.text import rich

# Gives the question for a seed, in the context in which its author's code may run.
Asker: TypeAlias = Callable[[PageQuestion, int], AbstractContextManager[Question]]


class Pieces(NamedTuple):
    """A question or a part, as HTML: its `prompt`, what goes under that, and its `solution`."""

    prompt: str = ""
    paper: str = ""
    solution: str = ""


class Printed(NamedTuple):
    """The question that a page's figure asks for one seed. Only a `Multipart` has `parts`."""

    source: PageQuestion
    seed: int
    whole: Pieces
    parts: Sequence[Pieces] = ()


def printed(ask: Asker, source: PageQuestion, seed: int) -> Printed:
    """Make the question for one seed."""
    with ask(source, seed) as question:
        parts = [part.question for part in question.parts]
        if parts[0] is question:
            return Printed(source, seed, _pieces(question))
        stem = Pieces(*map(to_html, (rich(question.prompt), question.figure, question.worked)))
        return Printed(source, seed, stem, [_pieces(part) for part in parts])


def unanswered(question: Printed) -> Content:
    """The question with room for its answer."""
    return _laid_out(question, lambda it: (_prompt(it), View(it.paper)))


def answered(question: Printed) -> Content:
    """The whole question, and its solution."""
    return _laid_out(question, lambda it: (_prompt(it), View(it.paper), _solution(it)))


def answered_briefly(question: Printed) -> Content:
    """The prompt and the solution, with no figure and no options."""
    return _laid_out(question, lambda it: (_prompt(it), _solution(it)))


def _pieces(question: Question) -> Pieces:
    solution: Content = tag("div", question.solution()), question.worked
    return Pieces(rich(question.prompt).html, to_html(_paper(question)), to_html(solution))


def _paper(question: Question) -> Content:
    """An author's own kind with no `paper` prints its inputs, which may hold what it asks about."""
    kind = type(question)
    if kind.paper is not Question.paper or kind.draw.__module__.startswith("site_plugins."):
        return question.paper()
    inputs = Inputs(Answer(), None, False, "paper")
    with inputs.open():
        return question.figure, tag("fieldset", question.draw(inputs), disabled=True)


def _laid_out(question: Printed, show: Callable[[Pieces], Content]) -> Content:
    whole = question.whole
    if not question.parts:
        return show(whole)
    parts = [tag("li", show(part)) for part in question.parts]
    return (
        show(whole._replace(solution="")),
        tag("ol", parts, type="a", class_="pgm-lettered"),
        show(Pieces(solution=whole.solution)),
    )


def _prompt(pieces: Pieces) -> View | None:
    return tag("p", View(pieces.prompt), class_="pgm-prompt") if pieces.prompt else None


def _solution(pieces: Pieces) -> View | None:
    return tag("div", View(pieces.solution), class_="pgm-answer") if pieces.solution else None
