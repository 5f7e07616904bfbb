"""Work that an earlier build did, kept for as long as the files that it read are unchanged."""

import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from site_plugins import atomic
from site_plugins.assets import fingerprint
from site_plugins.build.notebooks import modules
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError
from site_plugins.prepare import PACKAGE

Result = TypeVar("Result")


class Cache:
    """One file of results. A key is plain data, and names all but the files that a result needs."""

    def __init__(self, settings: Settings, name: str) -> None:
        self._file = settings.cache / f"{name}.pickle"
        self._began = settings.began
        self._fingerprints: dict[str, str] = {}
        self._stamp = _stamp(settings)
        self._earlier: dict[str, tuple[dict[str, str], bytes]] = {}
        self._used: dict[str, tuple[dict[str, str], bytes]] = {}
        with suppress(OSError, EOFError, pickle.PickleError), self._file.open("rb") as file:
            if pickle.load(file) == self._stamp:
                self._earlier = pickle.load(file)

    def get(self, key: object) -> Any:
        """The result, or `None` if there is none or one of its files has changed."""
        name = fingerprint(repr(key).encode())
        kept = self._used.get(name) or self._earlier.get(name)
        if kept is None or any(self._fingerprint(file) != it for file, it in kept[0].items()):
            return None
        self._used[name] = kept
        return pickle.loads(kept[1])

    def put(self, key: object, result: object, inputs: Iterable[Path]) -> bool:
        """Keep a result, if possible. An input may be a folder, or a file that is missing."""
        files = {str(file): self._fingerprint(str(file)) for file in inputs}
        # A file that was saved during the build may have been read either before or after.
        if any(self._has_changed(Path(file)) for file, mark in files.items() if mark):
            return False
        self._used[fingerprint(repr(key).encode())] = files, pickle.dumps(result)
        return True

    def inputs(self, key: object) -> list[Path]:
        """The files of a result that `get` has given."""
        return [Path(file) for file in self._used[fingerprint(repr(key).encode())][0]]

    def recall(
        self, key: object, work: Callable[[], Result], inputs: Callable[[], Iterable[Path]] = list
    ) -> Result:
        """The result of `work`, done now if need be. Then `inputs` says what it read."""
        result: Result | None = self.get(key)
        if result is None:
            result = work()
            self.put(key, result, inputs())
        return result

    def save(self, is_whole: bool) -> None:
        """Write the file. After a build of the whole course, what that did not use is dropped."""
        kept = self._used if is_whole else self._earlier | self._used
        if kept == self._earlier:
            return
        with suppress(OSError):  # A course in a read-only folder is merely slower to build.
            atomic.write(self._file, pickle.dumps(self._stamp) + pickle.dumps(kept))
            self._file.with_name(".gitignore").write_text("*\n")

    def _has_changed(self, file: Path) -> bool:
        """Whether a file that this build found has been saved or removed since it began."""
        try:
            return (modules.notebook_of(file) or file).stat().st_mtime >= self._began
        except OSError:
            return True

    def _fingerprint(self, name: str) -> str:
        if name not in self._fingerprints:
            path, data = Path(name), None
            with suppress(OSError, CourseError):  # A notebook may be broken, and now excluded.
                listing = path.is_dir() and repr(sorted(path.iterdir())).encode()
                data = listing or modules.bytes_of(path)
            self._fingerprints[name] = "" if data is None else fingerprint(data)
        return self._fingerprints[name]


def _stamp(settings: Settings) -> str:
    """What every result depends on: our own code, Python, and the versions of its packages."""
    folders = [it for it in PACKAGE.iterdir() if it.name not in ("web", "prepared", "course")]
    code = [*PACKAGE.glob("*.py")]
    code += [file for it in [*folders, PACKAGE.with_name("pgm_core")] for file in it.rglob("*.py")]
    installed = sorted({it.name for entry in sys.path for it in Path(entry).glob("*.dist-info")})
    wheels = [settings.file.parent / it for it in settings.packages if it.endswith(".whl")]
    contents = b"".join(file.read_bytes() for file in sorted(code + wheels) if file.is_file())
    return fingerprint(repr([sys.version, installed, settings.docs]).encode() + contents)
