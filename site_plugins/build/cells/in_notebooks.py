"""A notebook's code cells in its page: live where the browser can run them, and else as text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from site_plugins.build import progress
from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.cells import cell_html, outputs
from site_plugins.build.cells.outputs import CellRun
from site_plugins.build.figures.course import Course
from site_plugins.build.figures.highlighting import highlighted
from site_plugins.build.figures.widgets import Widgets
from site_plugins.build.lessons.imports import Import
from site_plugins.build.notebooks import modules, reading
from site_plugins.build.notebooks.reading import Cell, Notebook
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.kit.html import View
from site_plugins.publishing import Exclusions
from site_plugins.runtime.cells.request import Step


@contextmanager
def running_notebooks(
    course: Course,
    pages: Iterable[str],
    widgets: Widgets,
    workers: Workers,
    runtime: Runtime,
    hidden: Exclusions,
) -> Iterator[None]:
    """Run the notebooks among `pages` during the block, and add their cells to the course."""
    found = {page: reading.of_page(course.docs / page) for page in pages}
    started = [_Cells(page, it, widgets, workers) for page, it in found.items() if it]
    try:
        yield
    except CourseError:
        for cells in started:  # A cell's mistake would otherwise be put down to a demo below it.
            cells.results()
        raise
    for cells in progress.counted("Running notebooks", started):
        cells.finish(course, runtime, hidden)


class _Cells:
    """Has the notebook run at once, from the top, in a worker."""

    def __init__(self, page: str, notebook: Notebook, widgets: Widgets, workers: Workers) -> None:
        self.page, self.notebook = page, notebook
        self.file = notebook.file.with_name(modules.name_of(notebook))
        module = Path(page).with_name(self.file.name).as_posix()
        self.sources, names = widgets.sources(module), {it.name for it in modules.placed(notebook)}
        self.shown = {it.id: modules.shown_code(it, notebook, names) for it in notebook.running}
        self.steps = {it.id: self._step(it) for it in notebook.running}
        steps = [*self.steps.values()]
        self.job = workers.submit(module, outputs.run, module, steps) if steps else None

    def _step(self, cell: Cell) -> Step:
        step = Step(code=self.shown[cell.id] or cell.code)
        if "raises-exception" in cell.tags:
            step["raises"] = True
        return step

    def results(self) -> dict[str, CellRun]:
        """Wait for each cell's run, by its id. The first that failed is reported."""
        running = self.notebook.running
        results: list[CellRun] = self.job.result() if self.job else []
        if results and (failure := results[-1].failure):
            cell = running[failure.step]
            problem = failure.problem
            if cell is not (caller := running[len(results) - 1]):
                problem += f" This ran as part of cell {caller.number}."
            raise CourseError(problem, self.notebook.file, cell.line_of(failure.line), cell.number)
        return {cell.id: result for cell, result in zip(running, results, strict=True)}

    def finish(self, course: Course, runtime: Runtime, hidden: Exclusions) -> None:
        """Put each cell's HTML among the course's parts."""
        ran = self.results()
        needs = self._needs(ran, course.docs, runtime, hidden)
        folder, unseen = Path(self.page).parent.as_posix(), list[Step]()
        for cell in (it for it in self.notebook.cells if it.kind == "code"):
            code = self.shown.get(cell.id, cell.source.strip() if self._is_saved(cell) else "")
            output = ran[cell.id].html if cell.runs else outputs.saved(cell.outputs)
            is_bare = "remove-output" in cell.tags or (cell.runs and not code)
            if {"remove-input", "remove-cell"} & cell.tags:
                code = ""
            listing = View(highlighted(code, self.notebook.language)) if code else None
            shown = None if is_bare else View(output)
            if listing and cell.id in needs and not {"hide-input", "remove-output"} & cell.tags:
                spec = {"needs": needs[cell.id], "shared": True, "folder": folder, "unseen": unseen}
                spec |= {"raises": True} if "raises" in self.steps[cell.id] else {}
                html, unseen = cell_html.runnable(self.page, cell.id, spec, listing, shown), []
            else:
                html = cell_html.fixed(cell.id, listing, shown, "hide-input" in cell.tags)
                unseen += [self.steps[cell.id]] if cell.runs else []
            course.parts[self.page, cell.id] = html

    def _is_saved(self, cell: Cell) -> bool:
        return self.notebook.language != "python" or "skip-execution" in cell.tags

    def _needs(
        self, ran: dict[str, CellRun], docs: Path, runtime: Runtime, hidden: Exclusions
    ) -> dict[str, list[str]]:
        """The bundles of each cell that can be live. Running one runs all those above it."""
        found: dict[str, set[str]] = {}
        homes, files = {runtime.files["common"]}, set[Path]()
        for cell in self.notebook.running:
            result = ran[cell.id]
            named = {it for it in self.sources.data if it.name in cell.code}
            read = {it for it in result.read if it.is_file()} | named
            # What its author took off the page must not reach the reader in order to be run.
            is_private = {"remove-cell", "remove-input"} & cell.tags
            if is_private or result.needs_the_build or any(it in hidden for it in read):
                break
            try:
                homes |= {runtime.home_of(it) or "" for it in self._imports(cell, result)}
            except CourseError:
                break
            found[cell.id], files = homes - {""}, files | read
        code = sorted(it for it in files if it.suffix == ".py")
        own = [runtime.lesson_bundle(code, sorted(files - {*code}), {}, {})] if files else []
        return {cell: sorted([*bundles, *own]) for cell, bundles in found.items()}

    def _imports(self, cell: Cell, result: CellRun) -> list[Import]:
        """Its own, those of the author's modules that it loaded, and one that pandas may make."""

        def is_its(wanted: Import) -> bool:
            if wanted.file != self.file:
                return wanted.file in result.read
            return modules.place_of(self.file, wanted.line)[0] is cell

        plotting = [Import("matplotlib", self.file, 0, True)] if result.plots else []
        return [*filter(is_its, self.sources.imports), *plotting]
