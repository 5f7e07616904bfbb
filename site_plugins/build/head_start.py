"""Sets the workers to each page as soon as the engine has converted it, while it does the rest.

`finish` asks for the same jobs later, and is given those that have begun. So nothing here can
change the site: it only makes it ready sooner.
"""

from site_plugins.build import elements
from site_plugins.build.elements import FigureElement, LinkElement, MasteryElement
from site_plugins.build.figures import exploring
from site_plugins.build.figures.course import Course
from site_plugins.build.figures.placing import place
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.lessons.auditing import noting_reads
from site_plugins.build.mastery.guessing import Surveys
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.runtime.languages import Languages
from site_plugins.translation.languages import language


class HeadStart:
    """If `only` names a page, the others matter only when it has a mastery map."""

    def __init__(self, widgets: Widgets, workers: Workers, only: str) -> None:
        self._widgets, self._workers, self._only = widgets, workers, only
        self._has_map = self._has_failed = False

    def on_page(self, page: str, html: str, language_code: str) -> None:
        """Start the jobs that need no other page: exploring demos, and surveying practice."""
        found = list(elements.found_in(html))
        is_wanted = self._only in ("", page)
        self._has_map |= is_wanted and any(isinstance(it, MasteryElement) for it in found)
        if self._has_failed or not (is_wanted or self._has_map):
            return
        lessons = self._widgets.lessons
        course = Course(lessons.docs, language_code, is_translation=False)
        own = [it for it in found if isinstance(it, FigureElement | LinkElement)]
        try:
            with noting_reads([]):  # The page's text does not depend on what this reads.
                lessons.languages = Languages(language(language_code, lessons.docs))
                place(course, own, self._widgets)
                figures = course.figures.values()
                Surveys(self._widgets).start(figures, self._workers)
                if is_wanted:
                    exploring.start((it for it in figures if not it.is_question), self._workers)
        except CourseError:
            self._has_failed = True  # `finish` reports it, in its turn.
