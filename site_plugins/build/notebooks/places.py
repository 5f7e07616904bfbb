"""Turns a line of a notebook's page or module into the cell and the line that its author sees."""

from collections.abc import Iterator
from contextlib import contextmanager

from site_plugins.build.notebooks import modules, reading
from site_plugins.build.notebooks.reading import Cell, Notebook
from site_plugins.errors import CourseError


def text_of(notebook: Notebook) -> str:
    """What stands for the page's file when a mistake in its Markdown is looked for."""
    return "\n".join(text for _, _, text in _lines(notebook))


def _lines(notebook: Notebook) -> Iterator[tuple[Cell, int | None, str]]:
    placed = modules.placed(notebook)
    for cell in notebook.cells:
        if cell.kind == "markdown" and "remove-cell" not in cell.tags:
            yield from ((cell, *line) for line in enumerate(cell.source.split("\n"), 1))
        yield from ((cell, None, it.block) for it in placed if it.cell.number == cell.number)


@contextmanager
def reporting_by_cell() -> Iterator[None]:
    """Give each mistake that the block finds in a notebook its cell and line."""
    try:
        yield
    except CourseError as error:
        raise _moved(error) from None


def _moved(error: CourseError) -> CourseError:
    cell: Cell | None = None
    if error.file and (file := modules.notebook_of(error.file)):
        notebook, (cell, line) = reading.read(file), modules.place_of(error.file, error.line)
    elif error.file and (found := reading.of_page(error.file)):
        notebook, lines, line = found, list(_lines(found)), None
        if error.line and error.line <= len(lines):
            cell, line, _ = lines[error.line - 1]
    else:
        return error
    message = error.message.replace(modules.name_of(notebook), notebook.file.name)
    return CourseError(message, notebook.file, line, cell.number if cell else None)
