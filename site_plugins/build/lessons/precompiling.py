"""Compiles a course's modules once in a worker, for all the jobs that it forks."""

import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType
from typing import Any

from site_plugins.runtime import loading

_compiled: dict[str, CodeType] = {}


def add(files: Iterable[Path]) -> None:
    """A file that cannot be compiled is left for its import to report."""
    for file in (it for it in files if str(it) not in _compiled):
        with suppress(OSError, SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            _compiled[str(file)] = compile(file.read_bytes(), str(file), "exec", dont_inherit=True)


def install() -> None:
    """Have imports use them. Call it once the course is mounted."""
    sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{loading.PACKAGE}.") else None
        if not (spec and spec.origin in _compiled):
            return None
        spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(loading.Loader):
    def get_code(self, fullname: str | None) -> CodeType:
        return _compiled[self.path]
