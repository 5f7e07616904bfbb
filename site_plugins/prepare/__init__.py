"""Makes `site_plugins/prepared/` from npm packages while the *package* is built.

A wheel carries the result, so building a site needs neither Node nor a network. In a checkout,
each part is made again when its inputs change.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from site_plugins.assets import FOLDER, Asset, fingerprint

PACKAGE = Path(__file__).parent.parent
PREPARED = PACKAGE / "prepared"
WEB = PACKAGE / "web"


def manifest() -> dict[str, Any]:
    """What has been prepared: `files` maps each plain name to its file in `prepared/pgm/`."""
    if (WEB / "package.json").exists():
        prepare(bytecode=False)
    found: dict[str, Any] = {"files": {}}
    for record in sorted(PREPARED.glob("*.json")):
        part = json.loads(record.read_text(encoding="utf-8"))
        found |= part | {"files": found["files"] | part.get("files", {})}
    return found


def stamp_of(part: str) -> str:
    """A name for a prepared part that changes whenever it does, or nothing if it is not there."""
    record = PREPARED / f"{part}.json"
    return str(json.loads(record.read_text(encoding="utf-8"))["stamp"]) if record.exists() else ""


def inlined(name: str) -> str:
    """A prepared text that goes inside the figures which need it, and is not published."""
    return str(_browser()["inlined"][name])


def published(name: str) -> str:
    """The file in the asset folder that holds a prepared script, such as `points.js`."""
    return str(_browser()["files"][name])


def _browser() -> Any:
    return json.loads((PREPARED / "browser.json").read_text(encoding="utf-8"))


def prepare(bytecode: bool = True) -> None:
    """Bring `prepared/` up to date. Stale bytecode is never used, so it may be left for later."""
    from filelock import FileLock

    from site_plugins.prepare import browser, fonts, lock, node, python

    PREPARED.mkdir(exist_ok=True)
    pins = [WEB / "package-lock.json"]
    sources = [*pins, *WEB.glob("src/**/*.js"), *WEB.glob("styles/*.css")]
    with FileLock(WEB / ".preparing"):
        node.install()
        here = Path(__file__).parent
        helpers = [here / "in_pyodide.py", here / "pyodide_stubs.py"]
        _refresh("python", python.runtime, [*pins, *helpers, here / "shuffling.py"])
        _refresh("distribution", lock.distribution, pins)
        _refresh("fonts", fonts.fonts, pins)
        _refresh("pyodide", browser.pyodide, [*pins, here / "pyodide_patches.py"])
        _refresh("browser", browser.scripts, [*sources, PREPARED / "fonts.json"])
        if bytecode:
            _refresh("bytecode", python.bytecode, [*pins, *helpers, *python.own_sources().values()])
            _sweep()


def keep(made: dict[str, Asset]) -> dict[str, Any]:
    """Write assets into `prepared/`, and give the record of their files by their plain names."""
    (PREPARED / FOLDER).mkdir(exist_ok=True)
    for asset in made.values():
        (PREPARED / FOLDER / asset.name).write_bytes(asset.data)
    return {"files": {name: asset.name for name, asset in made.items()}}


def _refresh(part: str, make: Callable[[], dict[str, Any]], inputs: list[Path]) -> None:
    record = PREPARED / f"{part}.json"
    files = sorted({*inputs, Path(make.__code__.co_filename)})
    stamp = fingerprint(b"".join(file.read_bytes() for file in files))
    if stamp_of(part) != stamp:
        record.write_text(json.dumps(make() | {"stamp": stamp}, indent=1), encoding="utf-8")


def _sweep() -> None:
    """Delete the files of earlier runs."""
    records = "".join(record.read_text(encoding="utf-8") for record in PREPARED.glob("*.json"))
    for file in (PREPARED / FOLDER).iterdir():
        if file.name not in records:
            file.unlink()
