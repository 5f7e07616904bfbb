"""A course's Python files, imported into this process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from site_plugins import bundled
from site_plugins.build.lessons import files, notebook_loading, sources
from site_plugins.build.lessons.auditing import noting_opened
from site_plugins.build.lessons.preamble import macros_of
from site_plugins.build.lessons.running import authors_code
from site_plugins.build.lessons.sources import Sources
from site_plugins.kit import text
from site_plugins.runtime import loading
from site_plugins.runtime.languages import Languages


class Lessons:
    """A module is named by its path from `docs`, or by its name if it is one of the kit's.

    A process has one set of modules, so making a `Lessons` forgets the last one's.
    """

    _current: "Lessons | None" = None

    def __init__(self, docs: Path) -> None:
        self.docs = docs
        self.sources: dict[str, Sources] = {}
        self.languages = Languages()
        self._opened: dict[str, set[Path]] = {}
        loading.mount(str(docs), str(bundled.DOCS))
        notebook_loading.install()
        text.use_macros(macros_of(docs))
        Lessons._current = self

    @classmethod
    def of(cls, docs: Path) -> "Lessons":
        """The modules that this build has imported already, if it has."""
        return cls._current if cls._current and cls._current.docs == docs else cls(docs)

    def scan(self, path: str) -> Sources:
        """What the module's text says that it needs."""
        if path not in self.sources:
            file, root = files.located(self.docs, path), files.root_of(self.docs, path)
            self.sources[path] = sources.scan(file, root) if path.endswith(".py") else Sources()
        return self.sources[path]

    @contextmanager
    def running(self, path: str, doing: str, file: Path, line: int | None) -> Iterator[ModuleType]:
        """The module, to be called. A mistake with no line is put down to `file` and `line`."""
        self.scan(path)  # It finds the mistakes that running would not.
        opened = self._opened.setdefault(path, set())
        root = files.root_of(self.docs, path)
        with self.languages.speaking_for(path):
            with authors_code(root, opened, "importing it", files.located(self.docs, path), None):
                module = loading.load_any(path)
            with authors_code(root, opened, doing, file, line):
                yield module

    @contextmanager
    def watching(self, path: str) -> Iterator[set[Path]]:
        """Note the files that the block reads, as `running` would for the module at `path`."""
        self.scan(path)
        opened = self._opened.setdefault(path, set())
        with self.languages.speaking_for(path), noting_opened(self.docs, opened):
            yield opened

    def opened(self, path: str) -> set[Path]:
        """The files and folders that the module may have read, even through a shared helper."""
        own = {*self.scan(path).modules}
        return {
            file
            for other, files_read in self._opened.items()
            if files_read and not own.isdisjoint(self.sources[other].modules)
            for file in files_read
        }

    def inputs(self, path: str) -> set[Path]:
        """Every file on which what the module has done so far may depend."""
        return {*self.scan(path).looked_for, *self.opened(path)}
