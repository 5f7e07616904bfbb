"""Fills one page's elements with what was drawn for them."""

import json
from collections.abc import Sequence

from site_plugins import markup, theme
from site_plugins.build import elements
from site_plugins.build.cells.cell_html import is_runnable
from site_plugins.build.elements import (
    DownloadElement,
    Element,
    FormulaElement,
    LinkElement,
    MistakeElement,
)
from site_plugins.build.figures.course import Course, Figure
from site_plugins.build.figures.placing import linked
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.pages.download_blocks import download_block
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError
from site_plugins.kit.html import escape
from site_plugins.kit.language import speaking


class FilledPage:
    """The HTML file at `path`, with the `figures` and `cells` that it turned out to show.

    They may be another page's, as in a blog's index or a page for printing.
    """

    def __init__(
        self, path: str, html: str, courses: Sequence[Course], settings: Settings, widgets: Widgets
    ) -> None:
        self.path, self.root = path, markup.root_from(path)
        language = theme.language(html)
        self._courses = sorted(courses, key=lambda course: course.language != language)
        self._settings, self._widgets = settings, widgets
        self.course = self._courses[0]
        self.figures: list[Figure] = []
        self.cells: list[str] = []
        with speaking(self.course.languages.usual):
            self.html = elements.filled(html, self._fill)

    @property
    def runs_code(self) -> bool:
        """Whether a reader can run code of their own, in a cell or a code question."""
        return bool(self.cells) or any(figure.runs_code for figure in self.figures)

    @property
    def uses_python(self) -> bool:
        """Whether it has a cell, or a figure whose states the build has not all drawn."""
        return bool(self.cells) or any(figure.widget.live for figure in self.figures)

    def _fill(self, element: Element) -> str:
        assert not isinstance(element, MistakeElement)
        if isinstance(element, FormulaElement):
            return element.mathml
        if isinstance(element, DownloadElement):
            return download_block(element.block, self.course, self._settings, self.root)
        course = next((it for it in self._courses if element.page in it.outline), self.course)
        if isinstance(element, LinkElement):
            state = linked(course, element, self._widgets)
            spec = {"id": element.target, "state": state, "named": list(element.values)}
            return f'data-try="{escape(json.dumps(spec, separators=(",", ":")))}"'
        anchor = elements.anchor_of(element)
        if (element.page, anchor) not in course.parts:
            raise CourseError(
                f"The figure {element.id!r} in {self.path} cannot be filled, because it is on no "
                "page of its own in this site.",
                course.docs / element.page,
                element.line,
            )
        html = course.parts[element.page, anchor]
        if is_runnable(html):
            self.cells.append(anchor)
        # A reader's standing comes along with the question that it follows.
        self.figures += [it for it in course.on_page(element.page) if it.html in html]
        return html
