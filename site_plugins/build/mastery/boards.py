"""The figures that show a reader's mastery, and the buttons that export, import and clear it."""

import json
from collections.abc import Collection

from site_plugins.build.elements import MasteryElement
from site_plugins.build.figures.course import Course, Figure
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.mastery import topics
from site_plugins.build.mastery.guessing import Surveys
from site_plugins.build.mastery.topics import Listing
from site_plugins.kit.html import View, tag
from site_plugins.kit.progress import board
from site_plugins.kit.progress.rule import Topic
from site_plugins.kit.words import tr

# The pages that each `mastery` block lists.
Listings = dict[Figure, list[Listing]]
_STANDING = "mastery--0"


def add(course: Course, element: MasteryElement, widgets: Widgets) -> Listings:
    """Add the figure of a `mastery` block to the course."""
    figure = _add(course, widgets, "mastery", element.id, element.page, element.line)
    return {figure: [Listing(course.translated(page), *rest) for page, *rest in element.listings]}


def assign_topics(
    course: Course, pages: Collection[str], listings: Listings, surveys: Surveys, widgets: Widgets
) -> None:
    """Give each board its topics. A lesson with no board gets the reader's standing in its own."""
    for figure, listed in listings.items():
        if figure.page in pages:
            figure.start["topics"] = topics.as_json(course, listed, figure.page, surveys)
    for page in pages:
        if _scored(course, page) and not any(it.page == page for it in course.boards):
            own_topic = topics.as_json(course, [Listing(page)], page, surveys)
            topic = Topic(*json.loads(own_topic)[0])
            blank = dict.fromkeys([*topic.questions, *topic.practice], "")
            marks = json.dumps(blank, ensure_ascii=False, separators=(",", ":"))
            standing = _add(course, widgets, "lesson", _STANDING, page, None)
            standing.start.update(topics=own_topic, marks=marks)


def insert(course: Course, page: str) -> None:
    """Put a page's drawn boards in it. Its own standing follows the last scored question."""
    for figure in (it for it in course.boards if it.page == page):
        is_standing = figure.id == _STANDING
        kind = "pgm-own-mastery" if is_standing else "pgm-mastery"
        html = tag("section", View(figure.html), _tools(only_export=is_standing), class_=kind).html
        if is_standing:
            course.parts[page, _scored(course, page)[-1].element_id] += html
        else:
            course.parts[page, figure.element_id] = html


def _add(
    course: Course, widgets: Widgets, name: str, identity: str, page: str, line: int | None
) -> Figure:
    widget = widgets.contents(board.__name__).widgets[name]
    course.boards.append(Figure(identity, widget, page, line, getattr(board, name).texts({})))
    return course.boards[-1]


def _scored(course: Course, page: str) -> list[Figure]:
    own = [it for it in course.on_page(page) if it.topic == page]
    return [it for it in own if it.role in ("question", "practice")]


def _tools(only_export: bool) -> View:
    """Says where progress is kept, and offers Export, Import and Clear."""

    def tool(label: str, action: str, hidden: bool = False) -> View:
        return tag(
            "button", label, type="button", class_="pgm-tool", data_progress=action, hidden=hidden
        )

    others = (
        tool(tr("Import"), "import"),
        tool(tr("Clear"), "ask"),
        tool(tr("Yes, clear it"), "clear", hidden=True),
        tool(tr("Keep it"), "keep", hidden=True),
    )
    chooser = tag("input", type="file", accept=".json,application/json", hidden=True)
    return tag(
        "div",
        tag("span", tr("Your progress is kept in this browser."), role="status"),
        tag("span", tool(tr("Export"), "export"), None if only_export else others),
        None if only_export else chooser,
        class_="pgm-keeping",
        data_search_exclude=True,
    )
