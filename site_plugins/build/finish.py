"""One build: it begins before an engine runs, and turns the engine's folder into a course."""

import atexit
import gc
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Self

from site_plugins import theme
from site_plugins.build import elements, languages, progress
from site_plugins.build.bundles.packages import make_importable
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.cache import Cache
from site_plugins.build.cells.in_notebooks import running_notebooks
from site_plugins.build.checks import imports as import_checks
from site_plugins.build.checks import pages as page_checks
from site_plugins.build.drawing import Drawing
from site_plugins.build.elements import Element, MasteryElement
from site_plugins.build.figures.course import Course
from site_plugins.build.figures.placing import place
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.head_start import HeadStart
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.mastery import boards
from site_plugins.build.notebooks.places import reporting_by_cell
from site_plugins.build.pages.writing import write_site
from site_plugins.build.settings import Entry, Settings
from site_plugins.build.worker_process import GC_THRESHOLD
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.exports.site import Site
from site_plugins.kit.language import speaking


class Build:
    """Enter it before the engine runs, so that prose is computed by the lessons as they are now.

    If `only` names a page's Markdown file, the other pages are read for what it needs to know of
    them, and are left unfinished.
    """

    def __init__(self, settings: Settings, only: str = "") -> None:
        self.settings, self.only = settings, only
        _collect_less()
        make_importable(settings)
        self._lessons, self._cache = Lessons(settings.docs), Cache(settings, "figures")
        self._workers = Workers(self._lessons, self._cache)
        self._head_start = HeadStart(Widgets(self._lessons, self._cache), self._workers, only)
        self._is_whole = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._workers.close()
        self._cache.save(self._is_whole)

    def converted(self, page: str, html: str, language: str) -> None:
        """An engine may call this with each page's content, so that slow work starts early."""
        if not self.settings.is_preview:
            self._head_start.on_page(page, html, language)

    @reporting_by_cell()
    def finish(self, site_dir: Path, outline: Sequence[Entry]) -> Site:
        """Draw, check and bundle what the pages describe, and write the result into `site_dir`.

        `outline` lists the pages in the order of the navigation.
        """
        settings, only = self.settings, self.only
        if only and not any(entry.source == only for entry in outline):
            raise CourseError("This page is not part of the site.", settings.docs / only)
        pages = _read(site_dir, outline)
        found = {path: list(elements.found_in(html)) for path, html in pages.items()}
        page_checks.report_mistakes(element for on_page in found.values() for element in on_page)
        courses = _courses(settings, [it for it in outline if it.path in pages], pages)

        self._workers.use_every_core()
        widgets, runtime = Widgets(self._lessons, self._cache), Runtime(settings, self._cache)
        for course in courses:
            self._draw(course, found, widgets, runtime)
        if only:
            path = next(entry.path for entry in outline if entry.source == only)
            pages = {path: pages[path]}
        site = write_site(site_dir, pages, courses, settings, widgets, runtime)
        self._is_whole = not only and not settings.is_preview
        return site

    def _draw(
        self, course: Course, found: dict[str, list[Element]], widgets: Widgets, runtime: Runtime
    ) -> None:
        settings, workers = self.settings, self._workers
        languages.choose(course, runtime)
        self._lessons.languages = course.languages
        wanted = [page for page in course.outline if self.only in ("", page)]
        with (
            speaking(course.languages.usual),
            running_notebooks(course, wanted, widgets, workers, runtime, settings.exclusions),
        ):
            listings = _place_all(course, found, widgets, runtime)
            Drawing(course, wanted, settings, widgets, workers, runtime).draw(listings)


@cache  # A preview makes many builds in one process.
def _collect_less() -> None:
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # Python would otherwise collect for seconds as it exits.


def _read(site_dir: Path, outline: Iterable[Entry]) -> dict[str, str]:
    """The pages of the outline, and any other into which a plugin has copied an element."""
    listed = [entry.path for entry in outline if (site_dir / entry.path).is_file()]
    pages = {path: (site_dir / path).read_bytes() for path in listed}
    for file in sorted(site_dir.rglob("*.html")):
        path = file.relative_to(site_dir).as_posix()
        if path not in pages and f" {elements.ATTRIBUTE}=".encode() in (html := file.read_bytes()):
            pages[path] = html
    return {path: html.decode() for path, html in pages.items()}


def _courses(settings: Settings, outline: Iterable[Entry], pages: dict[str, str]) -> list[Course]:
    courses: dict[str, Course] = {}
    for entry in outline:
        language = theme.language(pages[entry.path])
        course = courses.setdefault(language, Course(settings.docs, language, bool(courses)))
        course.outline[entry.source] = entry
    return list(courses.values())


def _place_all(
    course: Course, found: dict[str, list[Element]], widgets: Widgets, runtime: Runtime
) -> boards.Listings:
    listings: boards.Listings = {}
    for entry in progress.counted("Importing lessons", course.outline.values()):
        page_checks.check_none_lost(entry, found[entry.path], course.docs)
        own = [it for it in found[entry.path] if getattr(it, "page", None) == entry.source]
        # A page's own text may be in it twice, as when its template also shows an excerpt.
        place(course, {elements.describe(it): it for it in own}.values(), widgets)
        for figure in course.on_page(entry.source):
            import_checks.check(figure.widget, widgets, runtime)
        for element in own:
            if isinstance(element, MasteryElement):
                listings |= boards.add(course, element, widgets)
    return listings
