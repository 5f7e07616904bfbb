"""The packages that a course lists in `mkdocs.yml`, as bundles for the browser."""

import re
import sys
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from site_plugins import assets, atomic, wheels
from site_plugins.build.bundles.resolution import NUMPY, Package, resolve
from site_plugins.build.cache import Cache
from site_plugins.build.settings import Settings

_IMPORT = re.compile(rb"""^[ \t]*(?:import|from) +(\w+)|import\w*\(\s*["'](\w+)""", re.MULTILINE)
_TRIED = re.compile(rb"^try:.*\n(?:[ \t].*\n|\r?\n)+", re.MULTILINE)


class _Contents(NamedTuple):
    """The top-level modules that a package holds, may import, and `tries` as it is imported."""

    modules: list[str]
    imports: set[str]
    tries: set[str]


class Packages:
    """A bundle for each package. `stdlib` and `numpy` name the bundles that were prepared.

    `modules` gives each bundle's top-level modules. A bundle's notes name those that it needs, so
    that no import is cut short half way by a download.
    """

    def __init__(self, settings: Settings, stdlib: Sequence[str], numpy: str, cache: Cache) -> None:
        self._stdlib, self._cache = stdlib, cache
        self._packages = {it.name: it for it in resolve(settings)}
        self._contents = {
            name: cache.recall(["contents", it.file], partial(_contents, it), [it.file].copy)
            for name, it in self._packages.items()
        }
        self._contents.setdefault(NUMPY, _Contents([NUMPY], set(), set()))
        self._bundles = {} if NUMPY in self._packages else {NUMPY: numpy}
        self._needs: dict[str, list[str]] = {}
        self.made: list[assets.Asset] = []
        for name in sorted(self._packages):
            self._bundle(name, ())
        self.numpy = self._bundles[NUMPY]
        self.modules = {bundle: self._contents[it].modules for it, bundle in self._bundles.items()}
        self._may_need = {
            self._bundles[name]: [self._bundles[it] for it in self._wanted(name, at_once=False)]
            for name in self._packages
        }

    def reached(self, bundles: Iterable[str], at_once: bool) -> set[str]:
        """These bundles, with those that they need `at_once`, or else may ever need."""
        edges: Mapping[str, list[str]] = self._needs if at_once else self._may_need
        found = [*bundles]
        for bundle in found:  # The list grows as it is read.
            found += [it for it in edges.get(bundle, ()) if it not in found]
        return {*found}

    def _wanted(self, name: str, at_once: bool) -> list[str]:
        """Compiled code imports what it declares. Python shows in its source whether it does."""
        package, own = self._packages[name], self._contents[name]

        def is_wanted(other: str) -> bool:
            modules = self._contents[other].modules
            if other not in package.depends:
                return not (own.tries if at_once else own.imports).isdisjoint(modules)
            is_used = not (modules and own.imports.isdisjoint(modules))
            return is_used or not (at_once and wheels.is_pure(package.file.name))

        return sorted(filter(is_wanted, self._contents.keys() - {name}))

    def _bundle(self, name: str, waiting: tuple[str, ...]) -> str:
        """A bundle's name depends on its needs, so the last link of a circle is left to Python."""
        if name not in self._bundles:
            package = self._packages[name]
            others = [it for it in self._wanted(name, at_once=True) if it not in waiting]
            needs = [self._bundle(it, (*waiting, name)) for it in others]
            # NumPy imports only the common part of the standard library.
            stdlib = self._stdlib[:1] if name == NUMPY else self._stdlib
            work = partial(_packed, package, [*stdlib, *needs])
            asset = self._cache.recall(["package", *work.args], work, [package.file].copy)
            self.made.append(asset)
            self._bundles[name], self._needs[asset.name] = asset.name, needs
        return self._bundles[name]


def make_importable(settings: Settings) -> None:
    """The build calls the widgets too. It can use a pure-Python wheel without installing it."""
    for wheel in (it.file for it in resolve(settings) if wheels.is_pure(it.file.name)):
        folder = settings.cache / assets.fingerprint(wheel.read_bytes()) / "site-packages"
        if not folder.exists():
            with zipfile.ZipFile(wheel) as files, atomic.new_folder(folder) as unpacked:
                files.extractall(unpacked)
        if str(folder) not in sys.path:
            sys.path.append(str(folder))


def _files(package: Package) -> dict[str, bytes]:
    return (wheels.unpack_library if package.is_library else wheels.unpack)(package.file)


def _packed(package: Package, needs: Sequence[str]) -> assets.Asset:
    return assets.compressed(
        f"package-{package.name}", assets.archive(_files(package), needs=needs)
    )


def _contents(package: Package) -> _Contents:
    def imported(texts: Iterable[bytes]) -> set[str]:
        return {b"".join(it).decode() for text in texts for it in _IMPORT.findall(text)}

    files = _files(package)
    sources = [data for path, data in files.items() if path.endswith(".py")]
    tried = (block for source in sources for block in _TRIED.findall(source))
    return _Contents(wheels.importable(files), imported(sources), imported(tried))
