"""An audit hook that notes the files which an author's code reads, and stops what a browser lacks.

The cache depends on those files, and a lesson's bundle holds them.
"""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from site_plugins.errors import CourseError, missing_file
from site_plugins.runtime.cells.running import is_cell

# What the browser lacks, by the audit event that asks for it.
_UNSUPPORTED = {
    "builtins.input": "terminal for input(). Give the widget a parameter with a control",
    **dict.fromkeys(
        ["os.system", "os.fork", "os.posix_spawn", "subprocess.Popen"],
        "other programs to run. Do the work in Python",
    ),
    **dict.fromkeys(
        ["socket.getaddrinfo", "socket.connect"],
        "sockets. Download the data once, and keep it beside this file",
    ),
}

# Modules that look for fonts, processors and time zones when they first need to.
_PROBES = {"font_manager", "joblib", "threadpoolctl", "_tzpath"}

_READS = {"open", "os.listdir", "os.scandir"}

_opened: ContextVar[tuple[Path, set[Path]] | None] = ContextVar("opened", default=None)
_is_build_only: ContextVar[bool] = ContextVar("is_build_only", default=False)
_reads: ContextVar[list[Path] | None] = ContextVar("reads", default=None)
_unsupported: ContextVar[list[str] | None] = ContextVar("unsupported", default=None)
_copy: ContextVar[Path | None] = ContextVar("copy", default=None)

Value = TypeVar("Value")


def build_only(applies: bool = True) -> AbstractContextManager[object]:
    """The block will never run in a browser, so it may use other programs and any file."""
    return _holding(_is_build_only, applies)


def noting_reads(reads: list[Path]) -> AbstractContextManager[object]:
    """Add to `reads` each file that the block opens, other than those of installed packages."""
    return _holding(_reads, reads)


def noting_unsupported(unsupported: list[str]) -> AbstractContextManager[object]:
    """Add to `unsupported` whatever `build_only` code uses that a browser lacks."""
    return _holding(_unsupported, unsupported)


def noting_opened(docs: Path, opened: set[Path]) -> AbstractContextManager[object]:
    """Note in `opened` the course's files that an author's code reads in the block."""
    return _holding(_opened, (docs, opened))


def working_in_copy(copy: Path) -> AbstractContextManager[object]:
    """In the block, a file in this copy of the docs folder counts as its original."""
    return _holding(_copy, copy)


def unwatched() -> AbstractContextManager[object]:
    """The block is our own work, though an author's code led to it."""
    return _holding(_opened, None)


@contextmanager
def _holding(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _refuse(event: str) -> None:
    watch = _opened.get()
    is_allowed = _is_build_only.get() and event != "builtins.input"
    if watch and _is_authors_doing(watch[0]):
        if not is_allowed:
            raise CourseError(f"Python in the browser has no {_UNSUPPORTED[event]}.")
        _note_unsupported(event)


def _note_unsupported(what: str) -> None:
    if (unsupported := _unsupported.get()) is not None:
        unsupported.append(what)


def _is_authors_doing(docs: Path) -> bool:
    """A package may probe the machine as it is imported, and cope in the browser."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        file = Path(frame.f_code.co_filename)
        if file.is_relative_to(docs) or is_cell(file.name):
            return True
        if frame.f_code.co_name == "<module>" or _PROBES.intersection(file.with_suffix("").parts):
            break
    return False


def _watch(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _UNSUPPORTED:
        _refuse(event)
    elif event in _READS and isinstance(arguments[0], str | os.PathLike):
        if event == "open" and (reads := _reads.get()) is not None:
            name = os.path.abspath(arguments[0])  # noqa: PTH100
            if not name.startswith(_system_folders()) and "__pycache__" not in name:
                reads.append(Path(name))
        if (watch := _opened.get()) and not _is_importing():
            _note(Path(arguments[0]), event == "open", *watch)


def _note(given: Path, is_file: bool, docs: Path, opened: set[Path]) -> None:
    file = Path(os.path.normpath(given))
    if copy := _copy.get():
        given = file = Path(os.path.abspath(given))  # noqa: PTH100
    if copy and file.is_relative_to(copy):
        opened.add(docs / file.relative_to(copy))
    elif given.is_absolute() and file.is_relative_to(docs):
        opened.add(file)
    elif is_file and not f"{file}{os.sep}".startswith(_system_folders()):
        if _is_build_only.get() and given.is_absolute():
            opened.add(file)
            if _is_authors_doing(docs):
                _note_unsupported(str(file))
        elif _is_authors_doing(docs):
            raise CourseError(missing_file(given))


def _is_importing() -> bool:
    """Whether the file is being opened by Python's import system or for a traceback."""
    caller = sys._getframe(2).f_code.co_filename
    return caller.startswith(("<frozen importlib", "<frozen zipimport")) or caller.endswith(
        ("linecache.py", "tokenize.py")
    )


def _system_folders() -> tuple[str, ...]:
    packages = [entry for entry in sys.path if "-packages" in entry]
    return tuple(
        it + os.sep for it in [sys.prefix, sys.base_prefix, *packages, "/dev", "/proc", "/sys"]
    )


sys.addaudithook(_watch)
