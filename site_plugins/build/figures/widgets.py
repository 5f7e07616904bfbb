"""Asks a course's widgets about themselves. The answers are plain data, which a cache can keep."""

import io
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from site_plugins import kit
from site_plugins.build.cache import Cache, Result
from site_plugins.build.lessons.auditing import build_only
from site_plugins.build.lessons.modules import Lessons
from site_plugins.build.lessons.sources import Sources
from site_plugins.build.lessons.syntax import excerpt
from site_plugins.errors import CourseError, nearest
from site_plugins.kit.controls import defaults
from site_plugins.kit.form import Control
from site_plugins.kit.text import rich
from site_plugins.kit.widget import Reply, Widget
from site_plugins.runtime import loading

State = dict[str, str]


class Parameter(NamedTuple):
    """What the page needs to know of a control."""

    kind: str
    shared: bool
    own_work: bool
    lasting: bool
    assets: tuple[str, ...]


class WidgetInfo(NamedTuple):
    """The widget called `name` in `module`.

    `origin` identifies it, under whatever names it is imported. `file` and `line` locate its
    function, and `code` is the source of that and of the definitions that it uses. `heading` and
    `hint` are HTML. `uses` names the kit's modules that `@widget` imported for it.
    """

    module: str
    name: str
    origin: str
    role: str
    title: str
    heading: str
    hint: str
    parameters: dict[str, Parameter]
    provides: bool
    file: Path
    line: int
    code: str
    live: bool
    uses: tuple[str, ...]

    @property
    def is_question(self) -> bool:
        """Whether it is a question, a prediction or practice."""
        return self.role in ("question", "prediction", "practice")


class Contents(NamedTuple):
    """A module's widgets by name, and the names of its other functions."""

    widgets: dict[str, WidgetInfo]
    functions: list[str]


class Widgets:
    """A module is imported only when the cache lacks an answer."""

    def __init__(self, lessons: Lessons, cache: Cache) -> None:
        self.lessons, self.cache = lessons, cache
        self._sources: dict[str, Sources] = {}
        self._contents: dict[str, Contents] = {}

    def sources(self, path: str) -> Sources:
        """What a module's text says that it needs."""
        if path not in self._sources:
            found = self._recall(path, ["sources"], lambda: self.lessons.scan(path))
            self._sources[path] = self.lessons.sources[path] = found
        return self._sources[path]

    def contents(self, path: str) -> Contents:
        """What a module defines or imports."""

        def work() -> Contents:
            with self.lessons.running(path, "importing it", self.lessons.docs / path, None) as code:
                widgets = {key: it for key, it in vars(code).items() if isinstance(it, Widget)}
                captions = {
                    it: (rich(it.title).html, rich(it.hint).html) for it in widgets.values()
                }
            origins = _origins({*self.lessons.scan(path).modules})
            facts = {
                key: _facts(path, key, it, origins.get(it, ""), *captions[it])
                for key, it in widgets.items()
            }
            return Contents(facts, [key for key, it in vars(code).items() if callable(it)])

        if path not in self._contents:
            self._contents[path] = self._recall(path, ["contents"], work)
        return self._contents[path]

    def state(
        self,
        widget: WidgetInfo,
        start: State,
        values: Mapping[str, Any],
        file: Path,
        line: int | None,
    ) -> State:
        """`start` with an author's `values`, and whatever choosing them would also set."""
        for name in values:
            if name not in widget.parameters:
                remedy = nearest(name, widget.parameters)
                raise CourseError(f"{widget.name} has no option {name!r}. {remedy}", file, line)

        def work() -> State:
            with self.lessons.running(widget.module, "reading its options", file, line) as code:
                try:
                    return _state(getattr(code, widget.name), start, values)
                except ValueError as error:
                    raise CourseError(str(error), file, line) from None

        return self._recall(widget.module, ["state", widget.name, start, values], work)

    def reply(
        self,
        widget: WidgetInfo,
        element_id: str,
        state: State,
        start: State,
        is_repeat: bool = False,
    ) -> tuple[Reply, set[Path]]:
        """What the browser's Python would reply, and the files that it may have read to do so."""

        def work() -> tuple[Reply, set[Path]]:
            # An author's print is wanted once.
            with redirect_stdout(io.StringIO() if is_repeat else sys.stdout):
                reply = draw(self.lessons, widget, element_id, state, start)
            return reply, self.lessons.opened(widget.module)

        key = ["reply", widget.name, element_id, state, start, is_repeat]
        return self._recall(widget.module, key, work)

    def call(self, widget: WidgetInfo, function: Callable[[Lessons, WidgetInfo], Result]) -> Result:
        """Call a function that runs the widget."""
        key = [function.__module__, function.__name__, widget.name]
        return self._recall(widget.module, key, lambda: function(self.lessons, widget))

    def _recall(self, path: str, key: Sequence[object], work: Callable[[], Result]) -> Result:
        key = [path, self.lessons.languages.of(path), *key]
        return self.cache.recall(key, work, lambda: self.lessons.inputs(path))


def draw(
    lessons: Lessons, widget: WidgetInfo, element_id: str, state: State, start: State
) -> Reply:
    """Call a widget."""
    changed = {name: value for name, value in state.items() if value != start[name]}
    doing = f"drawing {widget.name}" + (f" with {changed}" if changed else "")
    running = lessons.running(widget.module, doing, widget.file, widget.line)
    with running as code, build_only(not widget.live):
        reply: Reply = getattr(code, widget.name).reply(element_id, state, start)
    return reply


def _state(widget: Widget, start: State, values: Mapping[str, Any]) -> State:
    given = widget.checked(values)
    presets: dict[str, Any] = {}
    for name, value in given.items():
        presets |= getattr(widget.controls[name], "sets", {}).get(value, {})
    return widget.texts(widget.checked(start) | widget.checked(presets) | given)


def _facts(
    path: str, name: str, widget: Widget, origin: str, heading: str, hint: str
) -> WidgetInfo:
    code = widget.source.__code__
    file = Path(code.co_filename)
    return WidgetInfo(
        path,
        name,
        origin or f"{widget.source.__module__}.{widget.name}",
        getattr(widget, "role", "demo"),
        widget.title,
        heading,
        hint,
        {key: _parameter(control) for key, control in widget.controls.items()},
        hasattr(widget, "provides"),
        file,
        code.co_firstlineno,
        excerpt(file, widget.source.__name__),
        widget.live,
        (defaults.__name__,) if widget.infers_controls else (),
    )


def _origins(files: Collection[Path]) -> dict[Widget, str]:
    """Each widget's first name in the module that made it, which finished loading first."""
    origins: dict[Widget, str] = {}
    for module in (name for file, name in loading.loaded().items() if file in files):
        for name, value in vars(sys.modules[module]).items():
            if isinstance(value, Widget):
                origins.setdefault(value, f"{module}.{name}")
    return origins


def _parameter(control: Control) -> Parameter:
    # The page knows the kit's classes, whatever an author has called a subclass of one.
    bases = type(control).__mro__
    kind = next(it.__name__ for it in bases if it.__module__.startswith(f"{kit.__name__}."))
    return Parameter(kind, control.shared, control.own_work, control.lasting, control.assets)
