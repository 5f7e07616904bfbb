"""The jobs in which workers draw the likeliest states of live figures, and pack them."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from site_plugins import assets
from site_plugins.build.figures.course import Figure
from site_plugins.build.figures.stored_answers import StoredAnswers
from site_plugins.build.figures.widgets import State, WidgetInfo, draw
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.workers import Workers


class Explored(NamedTuple):
    """The fingerprint of a figure's first view, its stored answers, and the files that it read."""

    first_view: str
    answers: assets.Asset | None
    opened: set[Path]


class Job(NamedTuple):
    """Some figures of one page, and what a worker will find for each."""

    figures: list[Figure]
    future: Future[list[Explored]]


def start(figures: Iterable[Figure], workers: Workers) -> list[Job]:
    """A demo is a job of its own. Questions are quick, so a module's on one page share one."""
    groups: dict[object, list[Figure]] = {}
    for it in (it for it in figures if it.widget.live):
        groups.setdefault((it.page, it.widget.module) if it.is_question else it, []).append(it)
    jobs = []
    for group in groups.values():
        wanted = [(it.widget, it.element_id, it.start, it.linked) for it in group]
        jobs.append(Job(group, workers.submit(group[0].widget.module, _explore_each, wanted)))
    return jobs


def _explore_each(
    lessons: Lessons, figures: Sequence[tuple[WidgetInfo, str, State, list[State]]]
) -> list[Explored]:
    return [_explore(lessons, *figure) for figure in figures]


def _explore(
    lessons: Lessons, widget: WidgetInfo, element_id: str, start: State, linked: list[State]
) -> Explored:
    drawn = partial(draw, lessons, widget, element_id, start=start)
    first, answers = drawn(start), None
    if widget.parameters:
        stored = StoredAnswers(drawn, start, first)
        if widget.is_question:
            stored.explore_question(linked)
        else:
            stored.explore_demo(linked)
        packed = {key: reply._asdict() for key, reply in stored.replies.items()}
        answers = assets.compressed_json("answers", packed)
    return Explored(assets.fingerprint(first.html.encode()), answers, lessons.opened(widget.module))
