"""Which of our own modules an import leads to, so that a page fetches only those."""

import sys
from collections.abc import Iterable
from pathlib import Path

import pgm_core
from site_plugins import assets, kit
from site_plugins.build.lessons.imports import Import, imports_of
from site_plugins.prepare.python import sources_of
from site_plugins.runtime import session


class ImportGraph:
    """The imports among the modules of the kit and `pgm_core`.

    `later` lists the kit's modules that Python does not start with.
    """

    def __init__(self) -> None:
        files = {
            module_at(path): file
            for path, file in sources_of(kit.__name__, pgm_core.__name__).items()
        }
        self._imports = {name: imports_of(file) for name, file in files.items()}
        self._next = {
            (name, at_once): [it for one in self._of(name, at_once) for it in self.named_by(one)]
            for name in files
            for at_once in (True, False)
        }
        starting = [name for it in imports_of(Path(session.__file__)) for name in self.named_by(it)]
        first = self.reached(starting)
        # Without its `__init__.py`, a folder would import as an empty package.
        self.later = [
            name
            for name, file in files.items()
            if name.startswith(kit.__name__) and name not in first and file.stem != "__init__"
        ]

    def named_by(self, wanted: Import) -> list[str]:
        """The modules that an import names. Both packages load a name's module on first use."""
        named = [wanted.module, *(f"{wanted.module}.{name}" for name in wanted.names)]
        if wanted.module == kit.__name__:
            taken = wanted.names
            named += [home for name, home in kit.HOMES.items() if name in taken or "*" in taken]
        elif wanted.module == pgm_core.__name__:
            values = [getattr(pgm_core, name, None) for name in wanted.names]
            named += [getattr(value, "__module__", "") for value in values]
        return [name for name in named if name in self._imports]

    def reached(self, modules: Iterable[str], at_once: bool = True) -> set[str]:
        """These, with what importing them imports. Unless `at_once`, also what calling them may."""
        found, waiting = set(), list(modules)
        while waiting:
            if (module := waiting.pop()) in self._imports and module not in found:
                found.add(module)
                waiting.append(module.rpartition(".")[0])
                waiting += self._next[module, at_once]
        return found

    def standard_imports(self, modules: Iterable[str], at_once: bool) -> set[str]:
        """What these modules import from the standard library."""
        names = {it.module for module in modules for it in self._of(module, at_once)}
        return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names}

    def _of(self, module: str, at_once: bool) -> list[Import]:
        return [it for it in self._imports[module] if it.eager or not at_once]


def module_at(path: str) -> str:
    """The name of one of our modules, given its path in the browser."""
    stem = path.removeprefix(f"{assets.SITE_PACKAGES}/").removesuffix(".py")
    return stem.removesuffix("/__init__").replace("/", ".")
