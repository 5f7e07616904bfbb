"""Finds the widget and the state that each element of a page stands for."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path

from site_plugins import bundled
from site_plugins.build.elements import CellElement, Element, FigureElement, LinkElement
from site_plugins.build.figures.course import Cell, Course, Figure
from site_plugins.build.figures.widgets import State, WidgetInfo, Widgets
from site_plugins.build.lessons import files
from site_plugins.errors import CourseError, nearest


def place(course: Course, found: Iterable[Element], widgets: Widgets) -> None:
    """Add one page's figures to the course, and then its links and cells, which name them."""
    files_of = cache(partial(files.files_of, course.docs))
    for element in sorted(found, key=lambda it: not isinstance(it, FigureElement)):
        if isinstance(element, FigureElement):
            paths = files_of(element.page, element.reference.rpartition(".")[0])
            widget = _widget(course.docs, element, paths, widgets)
            figure = _add_figure(course, element, widget, widgets)
            figure.borrowed = widget.module not in files_of(element.page, "")
        elif isinstance(element, LinkElement):
            _demo(course, element, element.target).linked.append(linked(course, element, widgets))
        elif isinstance(element, CellElement):
            _add_cell(course, element)


def linked(course: Course, link: LinkElement, widgets: Widgets) -> State:
    """The state that a link in the prose sets."""
    figure = _demo(course, link, link.target)
    file = course.docs / link.page
    return widgets.state(figure.widget, figure.start, link.values, file, link.line)


def _widget(docs: Path, element: FigureElement, paths: list[str], widgets: Widgets) -> WidgetInfo:
    """The widget that an element names, from the first of the modules `paths` that has it."""
    file, (owner, _, name) = docs / element.page, element.reference.rpartition(".")
    if not paths:
        expected = f"{owner}.py" if owner else file.with_suffix(".py").name
        problem = f"{element.reference!r} needs the file {expected} beside this page."
        raise CourseError(problem + _bundled_like(owner, name), file, element.line)
    for path in paths:
        if widget := widgets.contents(path).widgets.get(name):
            return widget
    modules = [widgets.contents(path) for path in paths]
    remedy = nearest(name, [known for module in modules for known in module.widgets])
    if any(name in module.functions for module in modules):
        remedy = "Put @widget or @question above it."
    if files.is_bundled(paths[0]):
        problem = f"The bundled lesson {owner} has no demo or question {name!r}. {remedy}"
        raise CourseError(
            f"{problem} `pgm-explainer lessons {owner}` lists them.", file, element.line
        )
    raise CourseError(f"{paths[0]} has no widget {name!r}. {remedy}", file, element.line)


def _bundled_like(owner: str, name: str) -> str:
    """A sentence that suggests the bundled lessons whose names are like `owner`, if any are."""
    lessons = [page.removesuffix(".md") for page in bundled.pages()]
    by_stem = {it.rpartition("/")[2]: it for it in lessons}
    near = get_close_matches(owner.rpartition("/")[2], by_stem, cutoff=0.7)
    references = " or ".join(f"{by_stem[it]}.{name}" for it in near)
    return f" For a bundled lesson's, write {references}." if near else ""


def _add_figure(
    course: Course, element: FigureElement, widget: WidgetInfo, widgets: Widgets
) -> Figure:
    file, line, values = course.docs / element.page, element.line, dict(element.options)
    topic = values.pop("topic") if str(values.get("topic")).endswith(".md") else ""
    key = str(values.pop("id", "")) or widget.name
    start = widgets.state(widget, {}, values, file, line)
    figure = Figure(element.id, widget, element.page, line, start, key=key)
    _check_apart_from_bundled(course, figure)
    if other := course.figures.get(element.id):
        problem = f"The id {element.id!r} is already used at {other.page}:{other.line}."
        remedy = "Rename one of the functions, or give this block an `id:`."
        raise CourseError(f"{problem} {remedy}", file, line)
    course.figures[element.id] = figure
    figure.topic = topic and course.translated(topic)
    if element.quiz:
        quiz = course.quizzes.setdefault(element.quiz, [])
        quiz.append(figure)
        if (quiz[0].page, quiz[0].line) != (figure.page, line):
            problem = f"Another quiz is called {element.quiz!r}, at {quiz[0].page}:{quiz[0].line}."
            raise CourseError(f"{problem} Rename one of them.", file, line)
    return figure


def _check_apart_from_bundled(course: Course, figure: Figure) -> None:
    """A teacher cannot rename ours, and to rename either unasked would misplace stored answers."""
    is_bundled = files.is_bundled(figure.widget.module)
    for other in course.figures.values():
        if other.id != figure.id and other.key != figure.key:
            continue
        if files.is_bundled(other.widget.module) == is_bundled:
            continue
        own, ours = (other, figure) if is_bundled else (figure, other)
        if own.id == ours.id or (own.is_question and ours.is_question):
            name = own.id if own.id == ours.id else own.key
            raise CourseError(
                f"The bundled {ours.role} on {ours.page} is called {name!r} too. Give this block "
                f"the option `id: my_{name}`. If students have answered yours already, instead "
                "copy that lesson with `pgm-explainer copy`, and rename the function there.",
                course.docs / own.page,
                own.line,
            )


def _add_cell(course: Course, element: CellElement) -> None:
    source = _demo(course, element, element.source) if element.source else None
    file, sharing = course.docs / element.page, course.outline[element.page].cells
    if sharing not in ("", "shared"):
        raise CourseError(f"The front matter has `cells: {sharing}`. Write `cells: shared`.", file)
    cell = Cell(element, file, source, bool(sharing))
    if source and not source.widget.provides:
        name = source.widget.name
        raise cell.mistake(f"{name} gives a cell no variables. Put @provides above it.")
    if source and not source.widget.live:
        raise cell.mistake(f"A cell cannot start from {source.widget.name}, which has live=False.")
    course.cells.append(cell)


def _demo(course: Course, asker: LinkElement | CellElement, name: str) -> Figure:
    figures = {figure.id: figure for figure in course.on_page(asker.page)}
    if name not in figures:
        problem = f"This page has no demo {name!r}. {nearest(name, figures)}"
        raise CourseError(problem, course.docs / asker.page, asker.line)
    return figures[name]
