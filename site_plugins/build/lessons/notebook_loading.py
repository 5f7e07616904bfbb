"""Imports the modules that are made from notebooks, and gives a notebook's code a folder."""

import linecache
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, NoReturn

from site_plugins.build.lessons.auditing import unwatched, working_in_copy
from site_plugins.build.notebooks import modules
from site_plugins.runtime import loading


@contextmanager
def beside_a_copy(file: Path, docs: Path) -> Iterator[Path]:
    """Work in the folder of `file`, in a copy of `docs`, so that what is written there is lost."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        copy, skipped = Path(name).resolve() / "docs", shutil.ignore_patterns(".*", "*.md")
        with unwatched():
            shutil.copytree(docs, copy, ignore=skipped, ignore_dangling_symlinks=True)
        folder = copy / file.parent.relative_to(docs)
        try:
            with chdir(folder), working_in_copy(copy):
                yield folder
        finally:
            with unwatched():
                shutil.rmtree(copy, ignore_errors=True)


def install() -> None:
    """Let `loading.load` find them."""
    if _Finder not in sys.meta_path:
        sys.meta_path.append(_Finder)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if not (path and name.startswith(f"{loading.PACKAGE}.")):
            return None
        file = Path(next(iter(path)), f"{name.rpartition('.')[2]}.py")
        if not modules.notebook_of(file):
            return None
        return spec_from_file_location(name, file, loader=_Loader(name, str(file)))


class _Loader(loading.Loader):
    def get_data(self, path: str) -> bytes:
        linecache.cache.pop(path, None)  # It cannot tell that the notebook has changed.
        with unwatched():
            return modules.bytes_of(Path(path))

    def path_stats(self, path: str) -> NoReturn:
        raise OSError  # So there is no bytecode to look for.

    def folder(self) -> Any:
        return beside_a_copy(Path(self.path), Path(sys.modules[loading.PACKAGE].__path__[0]))
