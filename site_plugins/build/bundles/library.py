"""Splits our own Python into the bundle that Python starts with, and parts that come on demand."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from site_plugins import assets, kit, prepare
from site_plugins.assets import Asset
from site_plugins.build.bundles.bytecode import bytecode
from site_plugins.build.bundles.import_graph import ImportGraph, module_at
from site_plugins.build.cache import Cache
from site_plugins.build.lessons.imports import package_of
from site_plugins.prepare.python import ON_DEMAND, library_sources, sources_of

# Modules that most pages never import share one bundle.
_RARELY_USED = [
    "pgm_core.engine.arc_consistency",
    "pgm_core.engine.on_arrays",
    "pgm_core.graphs.adjustment",
    "pgm_core.graphs.extension",
    "pgm_core.graphs.imap",
    "pgm_core.models.noisy_gates",
]
# In that bundle, it would bring parts of folders that a course without `pgm_core` has not fetched.
_CELLS = "site_plugins.runtime.cells"
# These packages of pgm_core are large, and a lesson needs few of them, so each has its own bundle.
_CORE_PACKAGES = [
    "data",
    "formats",
    "gaussians",
    "inference",
    "learning",
    "sampling",
    "sequences",
    "variational",
]
# Python starts with these only in a course that imports `pgm_core`.
_MODELS = ["pgm_core.engine", "pgm_core.graphs", "pgm_core.models"]
# The modules in each of these folders of the kit are used together, and a request costs more time
# than a few kilobytes do. Any other module of the kit is a bundle of its own.
_KIT_FOLDERS = [
    f"{kit.__name__}.{name}" for name in ("questions.algebra", "views.mosaics", "views.plots")
]


class Library:
    """`kit_parts` and `core_parts` give the bundle of each module or package that comes on demand.

    `made` holds every bundle, by its name.
    """

    def __init__(self, cache: Cache) -> None:
        self._cache, self._prepared_bytecode = cache, prepare.stamp_of("bytecode")
        self._left = library_sources()
        self._applications: dict[str, str] = {}
        self.made: dict[str, Asset] = {}
        self.graph = cache.recall(["import graph"], ImportGraph)

        groups: dict[str, list[str]] = {}
        for module in self.graph.later:
            groups.setdefault(package_of(module, _KIT_FOLDERS) or module, []).append(module)
        self.kit_parts: dict[str, str] = {}
        for name, modules in groups.items():
            self.kit_parts |= self._set_aside(f"kit-{name.rpartition('.')[2]}", modules)
        self.core_parts = self._set_aside("library-later", _RARELY_USED)
        self.core_parts |= self._set_aside("library-later-cells", [_CELLS])
        for name in _CORE_PACKAGES:
            self.core_parts |= self._set_aside(f"library-later-{name}", [f"pgm_core.{name}"])

    def needed_by(self, modules: Iterable[str], at_once: bool) -> tuple[set[str], set[str]]:
        """The bundles that some of our modules need, and what those take from the standard library.

        A model's methods can reach nearly all of `pgm_core`, so its parts count only `at_once`.
        """
        homes = {}
        for module in self.graph.reached(modules, at_once):
            if module in self.kit_parts:
                homes[module] = self.kit_parts[module]
            elif at_once and (part := package_of(module, self.core_parts)):
                homes[module] = self.core_parts[part]
        return {*homes.values()}, self.graph.standard_imports(homes, at_once)

    def application(self, package: str) -> str:
        """The bundle of an application less its parts that come on demand, or of such a part."""
        if package not in self._applications:
            apart = {} if package in ON_DEMAND else sources_of(*ON_DEMAND)
            own = {path: file for path, file in sources_of(package).items() if path not in apart}
            self._applications[package] = self._bundle("-".join(package.split(".")[1:]), own)
        return self._applications[package]

    def first_bundle(
        self,
        imports: Collection[str],
        runs_any_code: bool,
        elsewhere: Mapping[str, list[str]],
        macros: str,
    ) -> str:
        """Bundle all that is left, for a course with these `imports`.

        Its notes say which bundle holds each other module: ours, and those `elsewhere`.
        """
        if not any(package_of(name, ["pgm_core"]) for name in imports):
            self.core_parts |= self._set_aside("library-later-models", _MODELS)
            if not runs_any_code:
                for bundle in {*self.core_parts.values()}:
                    del self.made[bundle]
                self.core_parts = {}
        needs = {name: {bundle} for name, bundle in self.core_parts.items()}
        for part in ON_DEMAND:
            if any(package_of(name, [part]) for name in imports):
                needs[part] = {self.application(part)}
        for module in self.kit_parts:
            reached = self.graph.reached([module]) & self.kit_parts.keys()
            needs[module] = {self.kit_parts[it] for it in reached}
        homes = dict(elsewhere)
        for name, bundles in needs.items():
            for bundle in bundles:
                homes.setdefault(bundle, []).append(name)
        homes = dict(sorted(homes.items()))
        return self._bundle("library", self._left, elsewhere=homes, macros=macros)

    def _set_aside(self, stem: str, names: list[str]) -> dict[str, str]:
        """Take some modules or packages out of the first bundle, and give each one's new bundle."""
        paths = [path for path in self._left if package_of(module_at(path), names)]
        bundle = self._bundle(stem, {path: self._left.pop(path) for path in paths})
        return dict.fromkeys(names, bundle)

    def _bundle(self, stem: str, files: Mapping[str, Path], **notes: object) -> str:
        """Bundle some of our modules, as bytecode wherever there is some."""

        def work() -> Asset:
            sources = {path: file.read_bytes() for path, file in files.items()}
            for path, pyc in bytecode(sources).items():
                sources[path + "c"] = pyc
                del sources[path]
            return assets.compressed(stem, assets.archive(sources, **notes))

        asset = self._cache.recall([stem, [*files], notes, self._prepared_bytecode], work)
        self.made[asset.name] = asset
        return asset.name
