"""Which questions are the same question, and which topic each counts towards."""

import json
import posixpath
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from site_plugins.build.figures.course import Course, Figure
from site_plugins.build.mastery.guessing import Surveys
from site_plugins.errors import CourseError
from site_plugins.kit.progress.rule import UNSCORED, Topic


class Listing(NamedTuple):
    """A page that a `mastery` block lists, with a few words `about` it and the heading above it."""

    page: str
    about: str = ""
    part: str = ""


def _homes(course: Course) -> dict[str, Figure]:
    """Each question's home by its id: its figure in its own lesson, or else its first figure."""
    by_widget: dict[str, Figure] = {}
    for figure in sorted(_questions(course), key=lambda figure: figure.borrowed):
        home = by_widget.setdefault(figure.widget.origin, figure)
        home.topic = home.topic or figure.topic
    found: dict[str, Figure] = {}
    for figure in by_widget.values():
        if (other := found.setdefault(figure.key, figure)) is not figure:
            raise CourseError(
                f"Another question is called {figure.key!r}, at {other.page}:{other.line}, and "
                "their answers would be stored as one. Rename one of the functions.",
                course.docs / figure.page,
                figure.line,
            )
    return found


def assign(course: Course, figures: Iterable[Figure], surveys: Surveys) -> None:
    """Give each question its topic, and put its id and its chance of a guess in its state."""
    members = _members(course)
    own = {home.widget.origin: home for group in members.values() for home in group}
    for figure in figures:
        if home := own.get(figure.widget.origin):
            figure.topic = _topic(course, home)
            found = surveys.state_of(home, members[figure.topic])
            for state in (figure.start, *figure.linked):
                state.update(found, key=home.key)


def as_json(course: Course, listings: Sequence[Listing], reader_at: str, surveys: Surveys) -> str:
    """The `topics` of a mastery figure on the page `reader_at`. No listings means every topic."""
    folder = posixpath.dirname(course.outline[reader_at].path) or "."

    def link(page: str) -> str:
        return quote(posixpath.relpath(course.outline[page].path, folder))

    def link_to(home: Figure) -> str:
        return f"{'' if home.page == reader_at else link(home.page)}#{home.element_id}"

    def chances(asked: list[Figure], page: str) -> dict[str, float]:
        return {home.key: surveys.chance_of(home, members[page]) for home in asked}

    members, topics = _members(course), []
    every = [Listing(page, part=entry.section) for page, entry in course.outline.items()]
    for page, about, part in listings or every:
        questions = [home for home in members.get(page, []) if home.role == "question"]
        practice = [home for home in members.get(page, []) if home.role == "practice"]
        practice.sort(key=lambda home: home.page != page)
        if questions or practice:
            topics.append(
                Topic(
                    course.outline[page].plain_title,
                    link(page),
                    chances(questions, page),
                    chances(practice, page),
                    link_to(practice[0]) if practice else "",
                    about,
                    part,
                )
            )
    return json.dumps(topics, ensure_ascii=False, separators=(",", ":"))


def _members(course: Course) -> dict[str, list[Figure]]:
    """The homes of each topic's questions, by the topic's page."""
    members: dict[str, list[Figure]] = {}
    for home in _homes(course).values():
        members.setdefault(_topic(course, home), []).append(home)
    return members


def _questions(course: Course) -> list[Figure]:
    return [figure for figure in course.figures.values() if figure.is_question]


def _topic(course: Course, home: Figure) -> str:
    page = home.topic if home.topic in (UNSCORED, *course.outline) else home.page
    return page if page == UNSCORED or course.outline[page].is_scored else UNSCORED
