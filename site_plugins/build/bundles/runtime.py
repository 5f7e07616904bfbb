"""The browser's Python as one site ships it: the prepared parts, the library and the packages."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath

from site_plugins import assets, prepare
from site_plugins.assets import Asset
from site_plugins.build.bundles.bytecode import bytecode
from site_plugins.build.bundles.library import Library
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
from site_plugins.prepare.python import APPLICATIONS, LIBRARY, ON_DEMAND

# These import, or exist in name, but cannot work without threads, processes or sockets.
_CANNOT_WORK = frozenset(
    {"concurrent", "multiprocessing", "socket", "subprocess", "threading", "requests"}
)


class Runtime:
    """`files` maps plain names, such as `page.js`, to the prepared files' published names."""

    def __init__(self, settings: Settings, cache: Cache) -> None:
        self._docs, self._cache = settings.docs, cache
        manifest = prepare.manifest()
        self._prepared_bytecode = prepare.stamp_of("bytecode")
        self.files: dict[str, str] = manifest["files"]
        self.library = Library(cache)
        self.made = ChainMap[str, Asset]({}, self.library.made)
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

    def pack_library(self, imports: Collection[str], has_cells: bool) -> None:
        """Bundle our own code, for lessons with these `imports`. Call it before `settings`."""
        runs_any_code = has_cells or bool(self.packages)
        macros = macros_of(self._docs)
        library = self.library.first_bundle(imports, runs_any_code, self.elsewhere, macros)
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
        named = [*own, *(name for it in wanted for name in self.library.graph.named_by(it))]
        homes = {self.home_of(it) for it in wanted}
        if not homes.isdisjoint(self.packages):
            named += [it for it in self.library.kit_parts if package_of(it, [display.__name__])]
        parts, standard = self.library.needed_by(named, at_once)
        homes |= parts | {self._homes.get(name) for name in standard - self._always}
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
            return self.library.application(application)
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
        unpacked = [self.files[name] for name in assets.UNPACKED_SCRIPTS]
        for name in [*self.files.values(), *self.made]:
            is_python = name.endswith(".bin") or name in unpacked
            if with_python or not is_python or name.startswith("states."):
                self.asset(name).write(site / assets.FOLDER)
