"""Pyodide's distribution of packages, or a mirror of it: its lock, and files checked against it."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from http.client import HTTPException
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen

from packaging.utils import canonicalize_name

from site_plugins import assets, atomic, prepare, wheels
from site_plugins.build.progress import log
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError

LOCK = "pyodide-lock.json"
_STALL_SECONDS = 30


class Locked(NamedTuple):
    """One entry of a lock. A shared library is a zip file, and a package is a wheel."""

    name: str
    version: str
    file_name: str
    sha256: str
    depends: tuple[str, ...]
    is_library: bool

    @property
    def is_compiled(self) -> bool:
        """Whether it is anything but a pure-Python wheel."""
        return not wheels.is_pure(self.file_name)


class Distribution:
    """A mirror has a lock of its own. Pyodide's comes with this package, so it cannot change."""

    def __init__(self, settings: Settings) -> None:
        self._blame, self.is_mirror = settings.file, bool(settings.distribution)
        self._cache = settings.cache / "distribution"
        own = prepare.manifest()["distribution"]
        address = settings.distribution or own["address"]
        if "://" not in address:
            address = (settings.file.parent / address).resolve().as_uri()
        self.address = address.removesuffix(LOCK).rstrip("/") + "/"
        self._kept_lock = self._cache / f"{assets.fingerprint(self.address.encode())}.json"
        self.packages = self._mirrored() if self.is_mirror else _entries(own["lock"])

    def with_dependencies(self, names: Iterable[str], given: Iterable[str]) -> dict[Locked, Path]:
        """The files of these packages and all that they need, other than those `given` already."""
        files: dict[Locked, Path] = {}
        queue, seen = [(name, "") for name in names], set(given)
        for name, parent in queue:  # The list grows as it is read.
            if name in seen:
                continue
            seen.add(name)
            if (entry := self.packages.get(name)) is None:
                problem = f"{parent} depends on {name}, which {self.address}{LOCK} does not list."
                raise self.mistake(f"{problem} Add it to that lock.")
            files[entry] = self._file(entry)
            # The lock has networkx need Matplotlib, which is a dozen megabytes that it can lack.
            extras = set() if entry.is_compiled else wheels.requirements(files[entry]).optional
            queue += [(it, name) for it in entry.depends if it not in extras]
        return files

    def mistake(self, message: str) -> CourseError:
        """The next build reads a mirror's lock again, as correcting this may change it."""
        self._kept_lock.unlink(missing_ok=True)
        return CourseError(message, self._blame)

    def _mirrored(self) -> dict[str, Locked]:
        is_kept = self._kept_lock.exists()
        data = self._kept_lock.read_bytes() if is_kept else self._download(LOCK)
        try:
            lock = json.loads(data)
            abi, entries = lock["info"]["abi_version"], _entries(lock)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise self.mistake(
                f"{self.address}{LOCK} is not a lock of Pyodide's. Set `distribution` to the "
                "folder that holds the lock and the wheels."
            ) from None
        if f"pyemscripten_{abi}_wasm32" != wheels.PLATFORM:
            raise self.mistake(
                f"The packages at {self.address} are for another Pyodide: their ABI is {abi}, and "
                f"the browser needs {wheels.PLATFORM}. Mirror a release that has that ABI."
            )
        if not (is_kept or self.address.startswith("file:")):
            atomic.write(self._kept_lock, data)
        return entries

    def _file(self, entry: Locked) -> Path:
        file = self._cache / assets.fingerprint(entry.sha256.encode()) / Path(entry.file_name).name
        if not (file.exists() and _sha256(file.read_bytes()) == entry.sha256):
            log.info("Downloading %s %s for the browser", entry.name, entry.version)
            data = self._download(entry.file_name)
            if _sha256(data) != entry.sha256:
                raise self.mistake(
                    f"{entry.file_name} from {self.address} is not the file that the lock names: "
                    f"its SHA-256 is {_sha256(data)}, not {entry.sha256}. It was not used. Build "
                    "again. If that does not help, a proxy or the mirror has changed it, so set "
                    "`distribution` to an intact copy."
                )
            atomic.write(file, data)
        return file

    def _download(self, name: str) -> bytes:
        url = urljoin(self.address, name)
        try:
            request = Request(url, headers={"User-Agent": "pgm-explainer"})
            with urlopen(request, timeout=_STALL_SECONDS) as response:
                return bytes(response.read())
        except (OSError, HTTPException, ValueError) as error:
            reason = error if isinstance(error, HTTPError) else getattr(error, "reason", error)
            raise self.mistake(
                f"{url} could not be fetched ({reason}). Check the network, or set `distribution` "
                "to a mirror or a folder that holds Pyodide's packages. A widget with live=False "
                "needs no entry under `packages`, and so no download."
            ) from None


def _entries(lock: Mapping[str, Any]) -> dict[str, Locked]:
    entries = [
        Locked(
            canonicalize_name(it["name"]),
            it["version"],
            it["file_name"],
            it["sha256"].lower(),
            tuple(map(canonicalize_name, it["depends"])),
            it.get("install_dir") == "dynlib",
        )
        for it in lock["packages"].values()
    ]
    return {it.name: it for it in entries}


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
