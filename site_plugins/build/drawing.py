"""Draws a course's figures, boards and cells, and bundles their Python.

This process draws what the pages show, while the workers explore other states and try the cells.
"""

from collections.abc import Collection, Iterable
from pathlib import Path

from site_plugins.assets import fingerprint
from site_plugins.build import progress
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.cells.cell_html import cell_html
from site_plugins.build.checks import cells, determinism
from site_plugins.build.figures import exploring
from site_plugins.build.figures.course import Course, Figure
from site_plugins.build.figures.figure_html import figure_html
from site_plugins.build.figures.highlighting import highlighted
from site_plugins.build.figures.prerendering import Prerendering
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.lessons.files import root_of
from site_plugins.build.lessons.sources import uses_name
from site_plugins.build.mastery import boards, topics
from site_plugins.build.mastery.guessing import Surveys
from site_plugins.build.settings import Settings
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.kit.html import View
from site_plugins.kit.widget import Reply


class Drawing:
    """Fills in `course.parts` for some of its `pages`."""

    def __init__(
        self,
        course: Course,
        pages: Collection[str],
        settings: Settings,
        widgets: Widgets,
        workers: Workers,
        runtime: Runtime,
    ) -> None:
        self.course, self.pages, self.settings = course, pages, settings
        self.widgets, self.workers, self.runtime = widgets, workers, runtime
        self.exclusions = settings.exclusions
        self.jobs: list[exploring.Job] = []
        self.replies: dict[Figure, Reply] = {}
        self.opened: dict[Figure, set[Path]] = {}

    def draw(self, listings: boards.Listings) -> None:
        """Do it all. Each job starts as soon as the states that it needs are known."""
        course, is_thorough = self.course, not self.settings.is_preview
        figures = [it for it in course.figures.values() if it.page in self.pages]
        own_cells = [cell for cell in course.cells if cell.element.page in self.pages]
        for cell in own_cells:
            html = cell_html(cell, self.runtime, self._highlighted(cell.element.code))
            course.parts[cell.element.page, cell.element.id] = html

        surveys = Surveys(self.widgets)
        if is_thorough:
            has_map = any(board.page in self.pages for board in listings)
            surveys.start(course.figures.values() if has_map else figures, self.workers)
        self._explore(it for it in figures if is_thorough and not it.is_question)
        trials = cells.start(own_cells if is_thorough else (), self.workers)
        self._first_views(it for it in figures if not it.is_question)
        prerenderings = [
            Prerendering(it, self.replies[it], self.widgets, self.workers)
            for it in figures
            if not it.widget.live
        ]
        topics.assign(course, progress.counted("Trying questions", figures), surveys)
        self._explore(it for it in figures if is_thorough and it.is_question)
        self._first_views(it for it in figures if it.is_question)
        # Where files are opened by computed names, only drawing other states finds the rest.
        self._explore(it for it in figures if not is_thorough and self._opens_unnamed(it))
        boards.assign_topics(course, self.pages, listings, surveys, self.widgets)
        self._first_views(it for it in course.boards if it.page in self.pages)

        stage = progress.Progress("Drawing figures", len(self.jobs))
        for page in self.pages:
            for job in (it for it in self.jobs if it.figures[0].page == page):
                self._collect(job)
                stage.step()
            for prerendering in (it for it in prerenderings if it.figure.page == page):
                self._collect_states(prerendering)
            self._finish_page(page)
        cells.check(trials)

    def _explore(self, figures: Iterable[Figure]) -> None:
        self.jobs += exploring.start(figures, self.workers)

    def _first_views(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            widget, name, start = figure.widget, figure.element_id, figure.start
            reply, opened = self.widgets.reply(widget, name, start, start)
            if self.settings.is_preview:
                again, _ = self.widgets.reply(widget, name, start, start, is_repeat=True)
                determinism.check(figure, reply.html, fingerprint(again.html.encode()))
                for state in figure.linked:
                    opened |= self.widgets.reply(widget, name, state, start)[1]
            self.replies[figure], self.opened[figure] = reply, opened

    def _opens_unnamed(self, figure: Figure) -> bool:
        named = self.widgets.sources(figure.widget.module).data
        return any(file not in named or file in self.exclusions for file in self.opened[figure])

    def _collect(self, job: exploring.Job) -> None:
        for figure, explored in zip(job.figures, job.future.result(), strict=True):
            determinism.check(figure, self.replies[figure].html, explored.first_view)
            self.opened[figure] = explored.opened
            figure.answers = explored.answers and self.runtime.add(explored.answers)

    def _collect_states(self, prerendering: Prerendering) -> None:
        figure, drawn = prerendering.figure, prerendering.finish()
        determinism.check(figure, self.replies[figure].html, drawn.first_view)
        for file in drawn.files:
            self.runtime.add(file)

    def _finish_page(self, page: str) -> None:
        course = self.course
        figures = course.on_page(page)
        self._name_bundles([figure for figure in figures if figure.widget.live])
        shows_source = self.course.outline[page].shows_source
        for figure in figures:
            is_open = shows_source and figure.role != "progress"
            source = (
                self._highlighted(figure.widget.code) if figure.role == "demo" or is_open else None
            )
            spoken = course.languages.of(figure.widget.module).code
            figure.language = "" if spoken == course.languages.usual.code else spoken
            figure.html = figure_html(figure, self.replies[figure], source, is_open)
            self.course.parts[page, figure.element_id] = figure.html
        boards.insert(self.course, page)

    def _name_bundles(self, figures: list[Figure]) -> None:
        bundle = self._bundle(figures) if figures else ""
        for module in dict.fromkeys(figure.widget.module for figure in figures):
            sources = self.widgets.sources(module)
            imports = self.runtime.pruning(module, sources).imports
            siblings = self.widgets.contents(module).widgets.values()
            own = {module, *(name for it in siblings for name in it.uses)}
            needs = [bundle, *self.runtime.bundles_for(own, imports, at_once=True)]
            may_need = self.runtime.bundles_for(own, imports, at_once=False)
            has_code_question = uses_name(sources, "Code")
            for figure in (it for it in figures if it.widget.module == module):
                figure.needs, figure.may_need = needs, may_need
                figure.runs_code = figure.is_question and has_code_question

    def _bundle(self, figures: list[Figure]) -> str:
        code: set[Path] = set()
        data: set[Path] = set()
        formulas: dict[str, str] = {}
        pruned: dict[Path, str] = {}
        for figure in figures:
            sources = self.widgets.sources(figure.widget.module)
            pruned |= self.runtime.pruning(figure.widget.module, sources).texts()
            # What runs only in the build may have read files from outside the course.
            root = root_of(self.course.docs, figure.widget.module)
            opened = {it for it in self.opened[figure] if it.is_file() and it.is_relative_to(root)}
            for file in sorted({*sources.modules, *opened}):
                if file in self.exclusions:
                    lesson = self.course.docs / figure.widget.module
                    raise CourseError(self.exclusions.refusal(file), lesson)
            code.update(sources.modules)
            data.update(opened, [file for file in sources.data if file not in self.exclusions])
            formulas |= sources.formulas
        return self.runtime.lesson_bundle(sorted(code), sorted(data), formulas, pruned)

    def _highlighted(self, code: str) -> View:
        return View(self.widgets.cache.recall(["highlighted", code], lambda: highlighted(code)))
