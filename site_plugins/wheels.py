"""Python packages for the browser: fetching wheels with pip, and reading them."""

import re
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from email import message_from_bytes
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from site_plugins.assets import SITE_PACKAGES
from site_plugins.errors import CourseError

PLATFORM = "pyemscripten_2026_0_wasm32"
_NEVER_RUN = re.compile(r"/tests/|\.(pyi|pxd|pyx|h|c|cpp|a|f90|f)$|-info/RECORD$")
# Pyodide has the dynamic linker look here, and in site-packages.
_LIBRARIES = "/usr/lib"
_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "python_version": "3.14"}


class Requirements(NamedTuple):
    """The packages that a wheel needs in the browser, and the others that it mentions."""

    required: set[str]
    optional: set[str]


def download(
    requirements: Sequence[str], folder: Path, constraints: Path | None = None
) -> list[Path]:
    """Fetch the browser's wheels for `requirements`, and for all that they depend on."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += ["--platform", PLATFORM, "--python-version", "3.14", "--dest", str(folder)]
    command += ["--constraint", str(constraints)] if constraints else []
    result = subprocess.run([*command, *requirements], capture_output=True, text=True, check=False)
    if result.returncode:
        errors = [it for it in result.stderr.splitlines() if it.startswith("ERROR: Cannot install")]
        reason = errors[0] if errors else result.stderr.strip().rpartition("\n")[2]
        raise CourseError(
            f"No WebAssembly wheel could be fetched for {', '.join(requirements)} ({reason}). "
            f"The browser needs a pure-Python wheel or one for {PLATFORM}. Check the name and the "
            "network, or make a wheel with `pyodide build` and list that file under `packages`."
        )
    return sorted(folder.glob("*.whl"))


def unpack(wheel: Path) -> dict[str, bytes]:
    """A wheel's files at their places in the browser, less its tests and headers."""
    with zipfile.ZipFile(wheel) as files:
        names = {name for name in files.namelist() if not name.endswith("/")}
        kept = {name for name in names if not _NEVER_RUN.search(name)}
        # lazy_loader, as in scikit-image, reads a module's stub file to learn what it holds.
        stubs = [name for name in names if name.endswith(".pyi") and name[:-1] in kept]
        kept.update(name for name in stubs if b"attach_stub" in files.read(name[:-1]))
        return {_installed(name): files.read(name) for name in kept}


def unpack_library(archive: Path) -> dict[str, bytes]:
    """The files of one of Pyodide's shared libraries, at their places in the browser."""
    with zipfile.ZipFile(archive) as files:
        names = [name for name in files.namelist() if not name.endswith("/")]
        return {f"{_LIBRARIES}/{name}": files.read(name) for name in names}


def name_of(wheel: Path) -> str:
    """The package's name, in its normal form."""
    return canonicalize_name(wheel.name.partition("-")[0])


def is_pure(file_name: str) -> bool:
    """Whether it names a wheel with no compiled code."""
    return file_name.endswith("-none-any.whl")


def requirements(wheel: Path) -> Requirements:
    """What a wheel's metadata says."""
    with zipfile.ZipFile(wheel) as files:
        found = [it for it in files.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", it)]
        metadata = message_from_bytes(files.read(found[0]) if found else b"")
    required: set[str] = set()
    optional: set[str] = set()
    for line in metadata.get_all("Requires-Dist", []):
        with suppress(InvalidRequirement):
            wanted = Requirement(line)
            applies = not wanted.marker or wanted.marker.evaluate(_BROWSER | {"extra": ""})
            (required if applies else optional).add(canonicalize_name(wanted.name))
    return Requirements(required, optional - required)


def _installed(name: str) -> str:
    if found := re.fullmatch(r"[^/]+\.data/(purelib|platlib|data)/(.+)", name):
        return f"/{found[2]}" if found[1] == "data" else f"{SITE_PACKAGES}/{found[2]}"
    return f"{SITE_PACKAGES}/{name}"


def importable(files: dict[str, bytes]) -> list[str]:
    """The top-level modules among unpacked files."""
    inner = [path.removeprefix(SITE_PACKAGES + "/") for path in files]
    tops = {re.split(r"[/.]", path)[0] for path in inner if path.endswith((".py", ".so"))}
    return sorted(top for top in tops if top.isidentifier())
