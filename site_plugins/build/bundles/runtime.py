"""The browser's Python as one site ships it: the prepared parts, the library and the packages."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from site_plugins import assets, prepare
from site_plugins.assets import Asset
from site_plugins.build.bundles.bytecode import bytecode
from site_plugins.build.bundles.kit_modules import KitModules
from site_plugins.build.bundles.packages import Packages
from site_plugins.build.bundles.pruning import Pruning
from site_plugins.build.cache import Cache
from site_plugins.build.lessons.files import path_of, root_of
from site_plugins.build.lessons.imports import Import, package_of
from site_plugins.build.lessons.preamble import macros_of
from site_plugins.build.lessons.sources import Sources
from site_plugins.build.notebooks.modules import bytes_of
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError
from site_plugins.kit import display
from site_plugins.prepare.python import (
    APPLICATIONS,
    LIBRARY,
    ON_DEMAND,
    library_sources,
    sources_of,
)

# These import, or exist in name, but cannot work without threads, processes or sockets.
_CANNOT_WORK = frozenset(
    {"concurrent", "multiprocessing", "socket", "subprocess", "threading", "requests"}
)

# Our own modules and packages that most pages never import.
_LATER = [
    "pgm_core.engine.arc_consistency",
    "pgm_core.engine.on_arrays",
    "pgm_core.graphs.adjustment",
    "pgm_core.graphs.extension",
    "pgm_core.graphs.imap",
    "pgm_core.models.noisy_gates",
    "site_plugins.runtime.cells",
]
# These packages of pgm_core are large, and a lesson needs few of them, so each has its own bundle.
_APART = [
    "data",
    "formats",
    "gaussians",
    "inference",
    "learning",
    "sampling",
    "sequences",
    "variational",
]
# And those that a course on another subject never does.
_MODELS = ["pgm_core.engine", "pgm_core.graphs", "pgm_core.models"]


class Runtime:
    """`files` maps plain names, such as `page.js`, to the prepared files' published names."""

    def __init__(self, settings: Settings, cache: Cache) -> None:
        self._docs, self._cache = settings.docs, cache
        manifest = prepare.manifest()
        self._prepared_bytecode = prepare.stamp_of("bytecode")
        self.files: dict[str, str] = manifest["files"]
        self.made: dict[str, Asset] = {}
        modules: dict[str, list[str]] = manifest["modules"]
        self.elsewhere = {self.files[part]: modules[part] for part in ("common", "rest")}
        self.elsewhere[self.files["temml"]] = ["temml"]
        stdlib = [self.files["common"], self.files["rest"]]
        self._packages = Packages(settings, stdlib, self.files["numpy"], cache)
        self.files["numpy"] = self._packages.numpy
        self.elsewhere |= self._packages.modules
        self.packages = [
            it for it in map(self.add, self._packages.made) if it != self.files["numpy"]
        ]
        self._homes: dict[str, str] = {
            name: home for home, names in self.elsewhere.items() for name in names
        }
        self._always = {*modules["core"], *modules["builtin"], "os", "os.path", "collections.abc"}
        self._prunings: dict[str, Pruning] = {}
        self._kit = cache.recall(["kit"], KitModules)
        self.kit_bundles = {
            module: self._own_bundle(f"kit-{module.rpartition('.')[2]}", self._kit.source(module))
            for module in self._kit.later
        }

    def pack_library(self, imports: Collection[str], has_cells: bool) -> None:
        """Bundle our own code, for lessons with these `imports`. Call it before `settings`.

        Python starts with graphs and models only in a course that imports `pgm_core`.
        """
        uses_core = any(package_of(name, ["pgm_core"]) for name in imports)
        groups = {
            "library-later": _LATER if uses_core else [*_MODELS, *_LATER],
            **{f"library-later-{name}": [f"pgm_core.{name}"] for name in _APART},
        }
        apart = {path for module in self.kit_bundles for path in self._kit.source(module)}
        first = {path: file for path, file in library_sources().items() if path not in apart}
        homes = {}
        for stem, deferred in groups.items():
            stems = [f"{assets.SITE_PACKAGES}/{name.replace('.', '/')}" for name in deferred]
            starts = tuple(start + ending for start in stems for ending in ("/", ".py"))
            later = {path: first.pop(path) for path in list(first) if path.startswith(starts)}
            if uses_core or has_cells or self.packages:
                homes[self._own_bundle(stem, later)] = deferred
        self.later_library = list(homes)
        elsewhere = self.elsewhere | homes
        for part in ON_DEMAND:
            if any(package_of(name, [part]) for name in imports):
                elsewhere[self._application_bundle(part)] = [part]
        for module in self.kit_bundles:
            for needed in self._kit.reached([module]) & self.kit_bundles.keys():
                elsewhere.setdefault(self.kit_bundles[needed], []).append(module)
        elsewhere = dict(sorted(elsewhere.items()))
        library = self._own_bundle(
            "library", first, elsewhere=elsewhere, macros=macros_of(self._docs)
        )
        self.first_bundles = [self.files["core"], library]
        started = map(self.asset, [self.files["wasm"], *self.first_bundles])
        self._first_bytes = sum(len(asset.data) for asset in started)

    def add(self, asset: Asset) -> str:
        """Publish an asset that this build made, and return its name."""
        self.made[asset.name] = asset
        return asset.name

    def settings(self) -> dict[str, object]:
        """What the page's script needs in order to start Python."""
        return {
            "worker": self.files["worker.js"],
            "editor": self.files["editor.js"],
            "script": self.files["pyodide.js"],
            "packedScript": self.files["pyodide"],
            "wasm": self.files["wasm"],
            "bundles": self.first_bundles,
            "fonts": [self.files[f"font-{name}"] for name in ("text", "italic", "maths")],
            "bytes": self._first_bytes,
        }

    def asset(self, name: str) -> Asset:
        """An asset that was prepared, or that this build made."""
        prepared = prepare.PREPARED / assets.FOLDER / name
        return self.made.get(name) or Asset(name, prepared.read_bytes())

    def pruning(self, module: str, sources: Sources) -> Pruning:
        """A lesson's Python without whatever needs a module that the browser will not have."""

        def is_missing(wanted: Import) -> bool:
            try:
                self.home_of(wanted)
            except CourseError:
                return True
            return False

        if module not in self._prunings:
            missing = filter(is_missing, sources.imports)
            self._prunings[module] = Pruning(sources, missing, root_of(self._docs, module))
        return self._prunings[module]

    def bundles_for(
        self, own: Iterable[str], imports: Iterable[Import], at_once: bool
    ) -> list[str]:
        """The bundles that a lesson needs `at_once`, or else all that it may ever need.

        `own` names those of our modules that it uses without importing them.
        """
        wanted = [it for it in imports if it.eager or not at_once]
        named = [*own, *(name for it in wanted for name in self._kit.named_by(it))]
        if any(self.home_of(it) in self.packages for it in wanted):
            named += [it for it in self.kit_bundles if package_of(it, [display.__name__])]
        parts = self._kit.reached(named, at_once) & self.kit_bundles.keys()
        homes = {self.home_of(it) for it in wanted} | {self.kit_bundles[it] for it in parts}
        standard = self._kit.standard_imports(parts, at_once) - self._always
        homes |= {self._homes.get(name) for name in standard}
        return sorted(self.with_packages(filter(None, homes), at_once))

    def with_packages(self, bundles: Iterable[str], at_once: bool) -> set[str]:
        """Some bundles, and the packages that they need `at_once`, or else may ever import."""
        return self._packages.reached(bundles, at_once)

    def home_of(self, wanted: Import) -> str | None:
        """The bundle that an import needs, if Python does not start with it."""
        name, top = wanted.module, wanted.module.partition(".")[0]
        if top in _CANNOT_WORK:
            problem = f"`{top}` cannot work in the browser, which has no threads or sockets."
            raise CourseError(f"{problem} Do without it.", wanted.file, wanted.line)
        if name in self._always or package_of(name, LIBRARY):
            return None
        if application := package_of(name, ON_DEMAND + APPLICATIONS):
            return self._application_bundle(application)
        if home := self._homes.get(name) or self._homes.get(top):
            return home
        if top in self._always:
            return None
        raise CourseError(
            f"The browser will not have the module `{top}`. If it is yours, put it beside this "
            "file. If it is a package, list it under the plugin's `packages` in mkdocs.yml.",
            wanted.file,
            wanted.line,
        )

    def _application_bundle(self, package: str) -> str:
        """An application without its parts that come on demand, or one of those."""
        if package not in self._homes:
            apart = {} if package in ON_DEMAND else sources_of(*ON_DEMAND)
            own = {path: file for path, file in sources_of(package).items() if path not in apart}
            stem = "-".join(package.split(".")[1:])
            self._homes[package] = self._own_bundle(stem, own)
        return self._homes[package]

    def lesson_bundle(
        self,
        code: Sequence[Path],
        data: Sequence[Path],
        formulas: Mapping[str, str],
        pruned: Mapping[Path, str],
    ) -> str:
        """Publish a lesson's modules, formulas and data as one bundle, with some files `pruned`."""

        def placed(files: Sequence[Path]) -> dict[str, bytes]:
            return {
                f"/course/{path_of(self._docs, it)}": (
                    pruned[it].encode() if it in pruned else bytes_of(it)
                )
                for it in files
            }

        def work() -> Asset:
            files = placed(code)
            for path, pyc in bytecode(files).items():
                source = PurePosixPath(path)
                files[f"{source.parent}/__pycache__/{source.stem}.cpython-314.pyc"] = pyc
            archive = assets.archive(files | placed(data), formulas=formulas)
            return assets.compressed("lesson", archive)

        key = ["lesson", code, data, formulas, pruned, self._prepared_bytecode]
        return self.add(self._cache.recall(key, work, lambda: [*code, *data]))

    def publish(self, site: Path, with_python: bool) -> None:
        """Write the assets into the built site."""
        for name in [*self.files.values(), *self.made]:
            is_python = name.endswith(".bin") or name == self.files["pyodide.js"]
            if with_python or not is_python or name.startswith("states."):
                self.asset(name).write(site / assets.FOLDER)

    def _own_bundle(self, stem: str, files: Mapping[str, Path], **notes: object) -> str:
        """Publish some of our modules, as bytecode wherever there is some."""

        def work() -> Asset:
            sources = {path: file.read_bytes() for path, file in files.items()}
            for path, pyc in bytecode(sources).items():
                sources[path + "c"] = pyc
                del sources[path]
            return assets.compressed(stem, assets.archive(sources, **notes))

        return self.add(self._cache.recall([stem, [*files], notes, self._prepared_bytecode], work))
