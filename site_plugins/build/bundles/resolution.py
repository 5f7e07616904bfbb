"""Finds the files for `packages`: the author's wheels, Pyodide's distribution, and then pip."""

import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from site_plugins import assets, atomic, wheels
from site_plugins.build.bundles.distribution import Distribution, Locked
from site_plugins.build.settings import Settings
from site_plugins.errors import CourseError, nearest

NUMPY = "numpy"


class Package(NamedTuple):
    """A wheel or a shared library's zip file, with the names of the packages that it declares."""

    name: str
    file: Path
    depends: tuple[str, ...]
    is_library: bool = False


def resolve(settings: Settings) -> list[Package]:
    """Every package that the course needs.

    NumPy is among them only if one of the distribution's needs it, which is then the NumPy that
    they were tested with. Otherwise the browser has the one that comes with this package.
    """
    project = settings.file.parent
    files = [_wheel_file(project / it) for it in settings.packages if it.endswith(".whl")]
    wanted = [_requirement(it, settings) for it in settings.packages if not it.endswith(".whl")]
    wanted = [it for it in wanted if it.name != NUMPY]
    locked: dict[Locked, Path] = {}
    if wanted:
        distribution = Distribution(settings)
        # The distribution's builds are the only ones of most compiled packages. A pure one comes
        # from pip, as any version will run, unless the author has chosen a mirror.
        offered = {
            name: entry
            for name, entry in distribution.packages.items()
            if (entry.is_compiled or distribution.is_mirror) and name != NUMPY
            if all(_fits(entry, it) for it in wanted if it.name == name)
        }
        names = [it.name for it in wanted if it.name in offered]
        if rest := [it for it in wanted if it.name not in offered or it.extras]:
            for file in _from_pip(rest, offered.values(), distribution, settings):
                if (name := wheels.name_of(file)) in offered:
                    names.append(name)
                elif name not in map(wheels.name_of, files):
                    files.append(file)
        locked = distribution.with_dependencies(names, {*map(wheels.name_of, files)} - {NUMPY})
    packages = [
        Package(wheels.name_of(it), it, tuple(sorted(wheels.requirements(it).required)))
        for it in files
        if wheels.name_of(it) != NUMPY
    ]
    return packages + [Package(it.name, at, it.depends, it.is_library) for it, at in locked.items()]


def _requirement(text: str, settings: Settings) -> Requirement:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        problem = f"{text!r} under `packages` is neither a package's name nor a .whl file."
        raise CourseError(f"{problem} Write them as [scipy, pandas].", settings.file) from None
    requirement.name = canonicalize_name(requirement.name)
    return requirement


def _fits(entry: Locked, wanted: Requirement) -> bool:
    return not wanted.url and (not wanted.specifier or entry.version in wanted.specifier)


def _wheel_file(file: Path) -> Path:
    if not file.is_file():
        raise CourseError("This wheel is listed under `packages`, but is not there.", file)
    if not (wheels.is_pure(file.name) or file.stem.endswith(wheels.PLATFORM)):
        raise CourseError(
            f"This wheel is not for the browser: its name must end in -none-any.whl or "
            f"{wheels.PLATFORM}.whl. Make one with `pyodide build`.",
            file,
        )
    if not zipfile.is_zipfile(file):
        raise CourseError("This wheel is damaged. Download it or build it again.", file)
    return file


def _from_pip(
    wanted: Sequence[Requirement],
    offered: Iterable[Locked],
    distribution: Distribution,
    settings: Settings,
) -> list[Path]:
    """pip is shown an empty wheel for each package on offer, so seaborn can depend on pandas."""
    texts = sorted(map(str, wanted))
    versions = {it.name: it.version for it in offered if it.file_name.endswith(".whl")}
    folder = settings.cache / assets.fingerprint(repr([wheels.PLATFORM, texts, versions]).encode())
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch, atomic.new_folder(folder) as unfinished:
            constraints = Path(scratch, "constraints.txt")
            empty = {it: _empty_wheel(Path(scratch), it, versions[it]) for it in versions}
            constraints.write_text("".join(f"{it} @ {at.as_uri()}\n" for it, at in empty.items()))
            try:
                wheels.download(texts, unfinished, constraints)
            except CourseError as error:
                hints = "".join(_hint(it, error.message, distribution) for it in wanted)
                raise distribution.mistake(error.message + hints) from None
    return sorted(folder.glob("*.whl"))


def _empty_wheel(folder: Path, name: str, version: str) -> Path:
    stem = f"{name.replace('-', '_')}-{version.replace('-', '_')}"
    file = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", metadata)
        wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    return file


def _hint(wanted: Requirement, failure: str, distribution: Distribution) -> str:
    """What the distribution has that is like a requirement for which pip failed."""
    if wanted.name not in failure.partition("(")[2]:
        return ""
    if (entry := distribution.packages.get(wanted.name)) is None:
        guess = nearest(wanted.name, distribution.packages)
        guess = f" {guess}" if guess.endswith("?") else ""
        return f" Pyodide's distribution has no {wanted.name!r} either.{guess}"
    if not _fits(entry, wanted):
        return f" Pyodide's distribution has {entry.name} {entry.version}: leave the version out."
    return f" To take {entry.name} from Pyodide, set `distribution: {distribution.address}`."
