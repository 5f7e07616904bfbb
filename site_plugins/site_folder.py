"""Puts a finished build into the folder that the user named, touching only what a build wrote.

A site is made elsewhere and moved in once it is whole, so a build that fails changes nothing. A
hidden record lists the files of the last build, and only those are ever replaced or removed.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from site_plugins import atomic
from site_plugins.assets import FOLDER, fingerprint
from site_plugins.errors import CourseError

RECORD = ".pgm-explainer.json"
_INCOMING = ".pgm-explainer-incoming"

# The fingerprint of each file, by its path. A file with no fingerprint is never removed.
Listing = dict[str, str]


@contextmanager
def replacing(site: Path, docs: Path) -> Iterator[Path]:
    """An empty folder to build in, whose files go into `site` if the block succeeds."""
    site, docs = site.resolve(), docs.resolve()
    if site.is_relative_to(docs) or docs.is_relative_to(site):
        problem = f"The site cannot go here, since this folder and {docs.name} overlap."
        raise CourseError(f"{problem} Choose a folder beside {docs.name}.", site)
    with tempfile.TemporaryDirectory(prefix="pgm-explainer-") as built:
        yield Path(built)
        install(Path(built), site)


def install(built: Path, site: Path) -> None:
    """Move a whole build into `site`. Two builds take turns."""
    new = _listing(built)
    lock = Path(tempfile.gettempdir(), f"pgm-explainer-{fingerprint(bytes(site.resolve()))}.lock")
    with FileLock(lock):
        old = _recorded(site)
        stale = [path for path in old if path not in new and _is_as_built(site, path, old[path])]
        # Where case is ignored, a file whose name has changed case seems to be there already.
        going = {path.casefold() for path in stale}
        changed = [
            path
            for path in new
            if path.casefold() in going or _fingerprint(site / path) != new[path]
        ]
        for path in changed:
            _check_no_file_is_lost(site, path, old, going)

        # Whatever may be slow, or fill the disk, is done before the first file is replaced.
        incoming = site / _INCOMING
        shutil.rmtree(incoming, ignore_errors=True)
        incoming.mkdir(parents=True)
        try:
            # A page never names a file that has yet to arrive.
            changed.sort(key=lambda path: (path == "sw.js", path.endswith(".html")))
            for number, path in enumerate(changed):
                shutil.move(built / path, incoming / str(number))
            _write_record(site, old | new)
            in_the_way = {it for it in stale if any(_overlap(it, path) for path in changed)}
            _remove(site, in_the_way)
            for number, path in enumerate(changed):
                (site / path).parent.mkdir(parents=True, exist_ok=True)
                (incoming / str(number)).replace(site / path)
            _remove(site, {*stale} - in_the_way)
            _write_record(site, new)
        finally:
            shutil.rmtree(incoming)


def record(site: Path) -> None:
    """Take note of a site that MkDocs has emptied and written in place."""
    _write_record(site, {path: it for path, it in _listing(site).items() if path[0] != "."})


def _listing(folder: Path) -> Listing:
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.name != RECORD)
    return {file.relative_to(folder).as_posix(): _fingerprint(file) for file in files}


def _fingerprint(file: Path) -> str:
    return fingerprint(file.read_bytes()) if file.is_file() else ""


def _is_as_built(site: Path, path: str, expected: str) -> bool:
    inside = (site / path).resolve().is_relative_to(site.resolve())
    return inside and bool(expected) and _fingerprint(site / path) == expected


def _overlap(one: str, other: str) -> bool:
    """Whether one path is a folder of the other, or the same file where case is ignored."""
    one, other = one.casefold() + "/", other.casefold() + "/"
    return one.startswith(other) or other.startswith(one)


def _check_no_file_is_lost(site: Path, path: str, old: Listing, going: set[str]) -> None:
    target = site / path
    within = [it for it in target.rglob("*") if not it.is_dir()] if target.is_dir() else []
    above = [site / it for it in Path(path).parents if (site / it).is_file()]
    for file in [*above, *within, *[target] * (target.is_file() and path not in old)]:
        if file.relative_to(site).as_posix().casefold() not in going:
            raise CourseError(
                "The site needs this name, but no earlier build wrote the file, so nothing was "
                "changed. Move it away, or build into another folder.",
                file,
            )


def _remove(site: Path, paths: set[str]) -> None:
    """Delete files, with the folders that they leave empty."""
    for path in paths:
        (site / path).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(path).parents[:-1]:
                (site / folder).rmdir()


def _write_record(site: Path, files: Listing) -> None:
    atomic.write(site / RECORD, json.dumps({"version": 1, "files": files}, indent=1).encode())


def _recorded(site: Path) -> Listing:
    with suppress(OSError, ValueError, KeyError):
        return dict(json.loads((site / RECORD).read_bytes())["files"])
    with suppress(OSError, ValueError, KeyError):
        return _inferred(site)
    return {}


_GENERATED = re.compile(
    rf"{FOLDER}/[\w-]+\.[0-9a-f]{{12}}\.[\w.]+|downloads/[\w-]+-(offline|scorm)\.zip"
    r"|assets/(javascripts|stylesheets)/.*\.min\.(js|css)(\.map)?"
)


def _inferred(site: Path) -> Listing:
    """The files of a site with no record, as its own description and service worker list them."""
    pages = json.loads((site / FOLDER / "site.json").read_bytes())["pages"]
    last = site / "sw.js" if (site / "sw.js").exists() else site / "demos.json"
    found = {}
    for path, mark in _listing(site).items():
        if path[0] != "." and (site / path).stat().st_mtime <= last.stat().st_mtime + 2:
            is_embed = path.startswith("embed/") and b'"pgm-embed"' in (site / path).read_bytes()
            is_page = any(page["path"] == path for page in pages)
            found[path] = mark if is_embed or is_page or _GENERATED.fullmatch(path) else ""
    if last.name == "sw.js":
        listed = json.loads(last.read_bytes().partition(b";\n")[0].partition(b"=")[2])["files"]
        found |= {path: mark for path, (mark, _) in listed.items()}
    return found
