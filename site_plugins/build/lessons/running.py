"""Runs an author's code at build time, and reports its mistakes by file and line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from site_plugins import kit
from site_plugins.build.lessons import watchdog
from site_plugins.build.lessons.auditing import noting_opened
from site_plugins.errors import CourseError


@contextmanager
def authors_code(
    docs: Path, opened: set[Path], doing: str, blame: Path, line: int | None
) -> Iterator[None]:
    """Note in `opened` the course's files that the code reads, and explain its exceptions.

    An exception that has no line in the course is put down to `blame` and `line`.
    """
    try:
        with noting_opened(docs, opened), watchdog.time_limit(watchdog.LIMIT_SECONDS):
            yield
    except watchdog.Overdue as error:
        problem = (
            f"Python was still here after {watchdog.LIMIT_SECONDS} seconds of {doing}. "
            "Look for a loop that never ends, or give the controls a smaller range."
        )
        raise CourseError(problem, *_place(error, docs) or (blame, line)) from None
    except CourseError as error:
        if error.file:
            raise
        raise CourseError(error.message, *_place(error, docs) or (blame, line)) from None
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__} while {doing}: {error}{_remedy(error, docs)}"
        raise CourseError(problem, *_place(error, docs) or (blame, line)) from None


def _remedy(error: BaseException, docs: Path) -> str:
    if isinstance(error, ModuleNotFoundError):
        return (
            ". If it is yours, put it beside this file. If it is a package, install it here with "
            "pip, since the build runs the widgets too."
        )
    if isinstance(error, FileNotFoundError):
        return " (name a file beside this one as Path(__file__).parent / NAME)."
    if isinstance(error, UnicodeDecodeError):
        return '. Save the data as UTF-8, and open it with encoding="utf-8-sig".'
    if isinstance(error, NameError) and error.name in ("Annotated", *kit.HOMES):
        home = "typing" if error.name == "Annotated" else kit.__name__
        return f". Add `from {home} import {error.name}`."
    if isinstance(error, AttributeError | ImportError):
        name = error.name if isinstance(error, ImportError) else getattr(error.obj, "__name__", "")
        place = _place(error, docs)
        if place and name in sys.stdlib_module_names and place[0].with_stem(name).is_file():
            return f". That is Python's own {name}. For yours, write `from . import {name}`."
    return ""


def _place(error: BaseException, docs: Path) -> tuple[Path, int | None] | None:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(docs)]
    return (Path(own[-1].filename), own[-1].lineno) if own else None
