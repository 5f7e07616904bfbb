"""Mistakes that a user can fix, which are reported with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class CourseError(Exception):
    """What is wrong and how to fix it, with the file and the line where they are known.

    In a notebook, the line is one of a `cell`.
    """

    def __init__(
        self,
        message: str,
        file: Path | None = None,
        line: int | None = None,
        cell: int | None = None,
    ) -> None:
        self.message, self.file, self.line, self.cell = message, file, line, cell
        if file and file.is_relative_to(Path.cwd()):
            file = file.relative_to(Path.cwd())
        place = f"{file}:{line}: " if file and line else f"{file}: " if file else ""
        if cell:
            place = f"{file}, cell {cell}, line {line}: " if line else f"{file}, cell {cell}: "
        super().__init__(place + message)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.message, self.file, self.line, self.cell)


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests what a mistyped name meant."""
    names = list(known)
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"There is: {', '.join(names)}." if names else "There are none."


def missing_file(path: Path) -> str:
    """What to say of a path that means nothing in the browser."""
    return (
        f"The browser will not have the file {path}. Keep it in the docs folder, and open it "
        f'as Path(__file__).parent / "{path.name}".'
    )


def read_text(file: Path) -> str:
    """An author's text file, saved with or without a byte-order mark."""
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise CourseError("This file is not UTF-8. Save it as UTF-8.", file, line) from None
