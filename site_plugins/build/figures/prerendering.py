"""Draws every state of a widget that is not live, into files that the page fetches as it goes."""

import math
import zlib
from concurrent.futures import Future
from typing import NamedTuple

from site_plugins import assets
from site_plugins.build import progress
from site_plugins.build.figures import state_space
from site_plugins.build.figures.course import Figure
from site_plugins.build.figures.state_space import MOST_STATES, Axes
from site_plugins.build.figures.touching import touches
from site_plugins.build.figures.widgets import State, WidgetInfo, Widgets, draw
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.workers import Workers
from site_plugins.errors import CourseError
from site_plugins.kit.widget import Reply

MOST_BYTES = 10_000_000
_FILE_BYTES = 60_000
# Each job imports the lesson's packages afresh, so it should draw a good many states.
_JOB_STATES = 64


class Drawn(NamedTuple):
    """Some files of states, the fingerprint of the first view, and the axes that they call for."""

    files: list[assets.Asset]
    first_view: str
    axes: Axes


class Prerendering:
    """One figure's jobs, which start at once. `first` is the reply to its first state."""

    def __init__(self, figure: Figure, first: Reply, widgets: Widgets, workers: Workers) -> None:
        self.figure, self._workers = figure, workers
        self._ranges = widgets.call(figure.widget, state_space.ranges)
        self._axes = {name: [*it.values] for name, it in self._ranges.items()}
        for state in [figure.start, *figure.linked, first.state, *touches(first)]:
            state_space.extend(self._axes, state)
        self._state_bytes = len(zlib.compress(first.html.encode()))
        self._per_file = max(1, _FILE_BYTES // self._state_bytes)
        self._jobs = self._start()

    def finish(self) -> Drawn:
        """Wait for them, and set the figure's `states`."""
        files: list[assets.Asset] = []
        axes = {name: [*values] for name, values in self._axes.items()}
        for job in progress.counted(f"Drawing the states of {self.figure.id}", self._jobs):
            drawn = job.result()
            files += drawn.files
            for name, values in drawn.axes.items():
                for text in values:
                    state_space.extend(axes, {name: text})
            # Later states may be heavier than the first.
            if (size := sum(len(it.data) for it in files)) > MOST_BYTES:
                done = min(len(files) * self._per_file, math.prod(map(len, self._axes.values())))
                self._check_size(size // done + 1)
        if axes != self._axes:  # A view offered values that its control does not declare.
            self._axes = axes
            self._jobs = self._start()
            return self.finish()
        names = [it.name for it in files]
        self.figure.states = {"axes": [*axes.items()], "perFile": self._per_file, "files": names}
        return Drawn(files, drawn.first_view, axes)

    def _start(self) -> list[Future[Drawn]]:
        count, figure = self._check_size(self._state_bytes), self.figure
        firsts = range(0, count, self._per_file)
        share = max(1, _JOB_STATES // self._per_file)
        what = figure.widget, figure.element_id, figure.start, self._axes
        return [
            self._workers.submit(figure.widget.module, _draw_files, *what, firsts[n : n + share])
            for n in range(0, len(firsts), share)
        ]

    def _check_size(self, state_bytes: int) -> int:
        """The number of states, if that is not too many."""
        offered = {
            name: it._replace(size=max(it.size, len(self._axes[name])))
            for name, it in self._ranges.items()
        }
        count, widget = math.prod(it.size for it in offered.values()), self.figure.widget
        most = max(1, min(MOST_STATES, MOST_BYTES // state_bytes))
        if count <= most:
            return count
        sizes = " × ".join(f"{it.size:,} of `{name}`" for name, it in offered.items())
        limit = f"{most:,}"
        if most < MOST_STATES:
            limit += f", since each takes {state_bytes / 1e3:.0f} kB of {MOST_BYTES / 1e6:g} MB"
        raise CourseError(
            f"{widget.name} has live=False and {count:,} states ({sizes}), but the limit is "
            f"{limit}. {state_space.coarser(offered, self.figure.start, most)}",
            widget.file,
            widget.line,
        )


def _draw_files(
    lessons: Lessons, widget: WidgetInfo, element_id: str, start: State, axes: Axes, firsts: range
) -> Drawn:
    """A worker's job. Each of `firsts` is the number of the first state in a file."""
    first_view = assets.fingerprint(draw(lessons, widget, element_id, start, start).html.encode())
    files, offered = [], {name: [*values] for name, values in axes.items()}
    for first in firsts:
        states = state_space.states(axes, first, first + firsts.step)
        replies = [draw(lessons, widget, element_id, state, start) for state in states]
        for state in (it for reply in replies for it in [reply.state, *touches(reply)]):
            state_space.extend(offered, state)
        files.append(assets.compressed_json("states", [it._asdict() for it in replies]))
    return Drawn(files, first_view, offered)
