"""Checks that each cell runs, in a worker where it cannot disturb the build."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future

from site_plugins import kit
from site_plugins.build.cells.running import Failure, run_cell
from site_plugins.build.figures.course import Cell
from site_plugins.build.figures.widgets import State, WidgetInfo
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.runtime.cells.request import provided
from site_plugins.runtime.cells.running import Script

_Step = tuple[str, tuple[WidgetInfo, State] | None]
Trial = tuple[list[Cell], Future[list[Failure]]]


def start(cells: Iterable[Cell], workers: Workers) -> list[Trial]:
    """Have them run. Those that share variables run in one job, in order."""
    groups: dict[object, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(cell.element.page if cell.is_shared else id(cell), []).append(cell)
    trials = []
    for group in groups.values():
        steps = [*map(_step, group)]
        module = next((it.source.widget.module for it in group if it.source), kit.__name__)
        trials.append((group, workers.submit(module, _first_failure, steps)))
    return trials


def _step(cell: Cell) -> _Step:
    return cell.element.code, (cell.source.widget, cell.source.start) if cell.source else None


def check(trials: Iterable[Trial]) -> None:
    """Wait for them, and report the first that failed."""
    for cells, job in trials:
        try:
            failures = job.result()
        except CourseError as error:
            raise cells[0].mistake(f"This cell fails. {error.message}") from None
        for failure in failures:
            raise cells[failure.step].mistake(failure.problem, failure.line)


def _first_failure(lessons: Lessons, steps: Sequence[_Step]) -> list[Failure]:
    """A list, since the cache takes `None` for no result."""
    script = Script({})
    for index, (code, source) in enumerate(steps):
        if source:
            widget, state = source
            with lessons.running(widget.module, "making its variables", widget.file, widget.line):
                script.names.update(provided(widget.module, widget.name, state))
        if failure := run_cell(script, code, index, []):
            return [failure]
    return []
