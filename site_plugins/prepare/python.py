"""Prepares the browser's Python: the interpreter, its library, NumPy and our own bytecode."""

import json
import re
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from site_plugins import assets, wheels
from site_plugins.prepare import PACKAGE, PREPARED, keep, node
from site_plugins.prepare.pyodide_stubs import STUBS
from site_plugins.prepare.shuffling import shuffled

NUMPY = "numpy==2.6.0"
# What `import numpy` and `numpy.random` run. Compiling it in the browser would take a second.
_NUMPY_AT_ONCE = re.compile(
    r"/numpy/((_core|_typing|_utils|lib|linalg|matrixlib|random)/)?\w+\.py$"
)
LIBRARY = ("pgm_core", "site_plugins.graph_layout", "site_plugins.kit", "site_plugins.runtime")
# Each of these is shipped only with a course that imports it.
APPLICATIONS = ("site_plugins.workbench",)
# Packages of theirs that are fetched, with all that they need, only when they are imported.
ON_DEMAND = (
    "site_plugins.workbench.learning",
    "site_plugins.workbench.working",
)


def sources_of(*packages: str) -> dict[str, Path]:
    """The files of some of our packages, by their paths in the browser."""
    root = PACKAGE.parent
    files = [file for name in packages for file in root.joinpath(*name.split(".")).rglob("*.py")]
    return {
        f"{assets.SITE_PACKAGES}/{file.relative_to(root).as_posix()}": file
        for file in sorted(files)
    }


def library_sources() -> dict[str, Path]:
    """The files that every course may import, by their paths in the browser."""
    package = {f"{assets.SITE_PACKAGES}/{PACKAGE.name}/__init__.py": PACKAGE / "__init__.py"}
    return package | sources_of(*LIBRARY)


def own_sources() -> dict[str, Path]:
    """The files of the library, the applications and the course, by their paths in the browser."""
    docs = PACKAGE.parent / "docs"
    course = {f"/course/{file.relative_to(docs).as_posix()}": file for file in docs.rglob("*.py")}
    return library_sources() | sources_of(*APPLICATIONS) | course


def runtime() -> dict[str, Any]:
    """The interpreter and what it can import, with the bundle that holds each module."""
    with tempfile.TemporaryDirectory() as scratch:
        _write_library(Path(scratch, "stdlib.zip"))
        _in_pyodide(scratch, "stdlib", "/host")
        parts = {part: _library_part(Path(scratch, part)) for part in ("core", "common", "rest")}
        builtin = Path(scratch, "builtin.txt").read_text().split()
        numpy = wheels.unpack(wheels.download([NUMPY], Path(scratch, "wheels"))[0])

    at_once = {path: it for path, it in numpy.items() if _NUMPY_AT_ONCE.search(path)}
    for path, pyc in _compiled(at_once).items():
        numpy[path + "c"] = pyc
        del numpy[path]
    wasm = (node.MODULES / "pyodide" / "pyodide.asm.wasm").read_bytes()
    made = {"wasm": _compressed_best("wasm", shuffled(wasm))}
    for part in ("core", "common"):
        made[part] = _compressed_best(f"stdlib-{part}", assets.archive(parts[part]))
    # The rest holds submodules of `html` and `xml`, which alone would import as empty packages.
    needs = [made["common"].name]
    made["rest"] = _compressed_best("stdlib-rest", assets.archive(parts["rest"], needs=needs))
    made["numpy"] = _compressed_best("package-numpy", assets.archive(numpy, needs=needs))
    modules = {part: _modules(files) for part, files in parts.items()}
    return keep(made) | {"modules": modules | {"builtin": builtin, "numpy": ["numpy"]}}


def bytecode() -> dict[str, Any]:
    """Compile our own code, which the site then ships for as long as its source is unchanged."""
    sources = {path: file.read_bytes() for path, file in own_sources().items()}
    made = {assets.bytecode_key(it, sources[it]): pyc for it, pyc in _compiled(sources).items()}
    store = PREPARED / "bytecode"
    store.mkdir(exist_ok=True)
    for stale in store.iterdir():
        if stale.name not in made:
            stale.unlink()
    for key, pyc in made.items():
        (store / key).write_bytes(pyc)
    return {}


def _compiled(sources: dict[str, bytes]) -> dict[str, bytes]:
    """The `.pyc` of each source that is valid Python, by its path in the browser."""
    with tempfile.TemporaryDirectory() as scratch:
        jobs = {str(number): path for number, path in enumerate(sources)}
        for name, path in jobs.items():
            Path(scratch, name).write_bytes(sources[path])
        Path(scratch, "jobs.json").write_text(json.dumps(jobs))
        _in_pyodide(scratch, "compile", "/host/jobs.json")
        return {jobs[file.stem]: file.read_bytes() for file in Path(scratch).glob("*.pyc")}


def _compressed_best(stem: str, data: bytes) -> assets.Asset:
    """Like `assets.compressed`, but slower and 4% smaller, which is worth it once."""
    import deflate

    return assets.named(f"{stem}.bin", bytes(deflate.gzip_compress(data, 12)))


def _write_library(target: Path) -> None:
    stock = node.MODULES / "pyodide" / "python_stdlib.zip"
    with zipfile.ZipFile(stock) as library, zipfile.ZipFile(target, "w") as copy:
        for name in library.namelist():
            copy.writestr(name, STUBS.get(name, library.read(name)))


def _in_pyodide(folder: str, *arguments: str) -> None:
    script = Path(__file__).with_name("in_pyodide.py")
    node.run("node", "tools/run-python.js", folder, str(script), *arguments)


def _library_part(folder: Path) -> dict[str, bytes]:
    return {
        f"{assets.LIBRARY}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


def _modules(files: dict[str, bytes]) -> list[str]:
    stems = [path[len(assets.LIBRARY) + 1 : -4] for path in files if path.endswith(".pyc")]
    return sorted(stem.removesuffix("/__init__").replace("/", ".") for stem in stems)
