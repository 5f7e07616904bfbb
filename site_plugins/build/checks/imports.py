"""Checks that a live widget needs only modules that the browser will have."""

from site_plugins.build.bundles.runtime import Runtime
from site_plugins.build.figures.widgets import WidgetInfo, Widgets
from site_plugins.build.lessons import files
from site_plugins.errors import CourseError


def check(widget: WidgetInfo, widgets: Widgets, runtime: Runtime) -> None:
    """Its file may import anything, so long as the widget itself does not depend on that."""
    if not widget.live:
        return
    pruning = runtime.pruning(widget.module, widgets.sources(widget.module))
    lost = pruning.lost.get(files.located(widgets.lessons.docs, widget.module), {})
    try:
        if widget.name in lost:
            runtime.home_of(lost[widget.name])
    except CourseError as error:
        remedy = "Or write @widget(live=False) above it, and the build will draw its every state."
        if widget.role != "demo":
            remedy = "Or write the values that it needs as plain numbers."
        problem = f"{widget.name} depends on this import. {error.message} {remedy}"
        raise CourseError(problem, error.file, error.line) from None
