"""Prepares the scripts and styles, and gathers the licences of what they contain."""

import json
import tempfile
from pathlib import Path
from typing import Any

from site_plugins import assets
from site_plugins.prepare import PREPARED, WEB, keep, node, pyodide_patches


def scripts() -> dict[str, Any]:
    """The page's script and styles, and the workers."""
    worker = _bundle("src/python/worker.js", "esm")
    faces = json.loads((PREPARED / "fonts.json").read_text(encoding="utf-8"))["font_faces"]
    made = {
        "worker.js": worker,
        "page.js": _bundle("src/main.js", "iife", WORKER_SOURCE=worker),
        "service-worker.js": _bundle("src/offline/service-worker/index.js", "iife"),
        "disk-search.js": _bundle("src/theme/disk-search.js", "iife"),
        "scorm.js": _bundle("src/scorm/shell.js", "iife"),
        "scorm.css": _bundle("styles/scorm.css", "esm"),
        "editor.js": _bundle("src/cell/editor.js", "iife"),
        "commands.js": _bundle("src/editor/index.js", "iife"),
        "points.js": _bundle("src/points/index.js", "iife"),
        "temml.js": _bundle("src/python/temml.js", "esm"),
        "figures.css": faces + _bundle("styles/figures.css", "esm"),
        "course.css": _bundle("styles/course.css", "esm"),
    }
    sheets = (
        "commands.css",
        "editing.css",
        "learning.css",
        "notebook.css",
        "paper.css",
        "points.css",
        "workbench.css",
        "working.css",
    )
    inlined = {name: _bundle(f"styles/{name}", "esm") for name in sheets}
    published = {name: assets.named(name, text.encode()) for name, text in made.items()}
    script = {"source": made["temml.js"], "file": published["temml.js"].name}
    temml = assets.archive({}, scripts={"temml": script})
    files = keep(published | {"temml": assets.compressed("temml", temml)})
    return files | {"inlined": inlined}


def pyodide() -> dict[str, Any]:
    """Pyodide's JavaScript as one module: a `.js` file, and compressed for a worker with no URL."""
    package = node.MODULES / "pyodide"
    info = json.loads((package / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    with tempfile.TemporaryDirectory(dir=node.MODULES) as scratch:
        patches = {"pyodide.mjs": pyodide_patches.loader, "pyodide.asm.mjs": pyodide_patches.glue}
        for name, patch in patches.items():
            patched = patch((package / name).read_text(encoding="utf-8"))
            Path(scratch, name).write_text(patched, encoding="utf-8")
        Path(scratch, "entry.js").write_text(
            'export { loadPyodide } from "./pyodide.mjs";'
            'export { default as createPyodideModule } from "./pyodide.asm.mjs";'
            f"export const lockFileContents = {json.dumps({'info': info, 'packages': {}})};"
        )
        script = _bundle(f"{scratch}/entry.js", "esm").encode()
    made = {
        "pyodide.js": assets.named("pyodide.js", script),
        "pyodide": assets.compressed("pyodide", script),
        "licences": assets.Asset("licences.txt", _licences().encode()),
    }
    return keep(made)


def _bundle(entry: str, kind: str, **constants: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch, "job.json")
        job.write_text(json.dumps({"entry": entry, "format": kind, "constants": constants}))
        return node.run("node", "tools/bundle.js", str(job))


def _licences() -> str:
    packages = json.loads((WEB / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    notices = [
        "This folder holds pgm-explainer (MIT) and the software below.\n\n"
        "Pyodide is bundled without its event loop and package installer, and with the edits in\n"
        "pgm-explainer's site_plugins/prepare/pyodide_patches.py. Its source, and the\n"
        "Mozilla Public License 2.0 that covers it, are at https://github.com/pyodide/pyodide.\n"
        "It contains CPython, under the PSF License: https://docs.python.org/3/license.html.\n"
        "NumPy's licences are inside its bundle, in numpy-*.dist-info/licenses."
    ]
    for path, package in packages.items():
        if path and not package.get("dev") and "esbuild" not in path:
            texts = [file.read_text(encoding="utf-8") for file in (WEB / path).glob("LICEN[SC]E*")]
            name = path.rpartition("node_modules/")[2]
            notices.append(
                "\n\n".join([f"{name} {package['version']}: {package.get('license')}", *texts])
            )
    return f"\n\n{'=' * 78}\n".join(notices) + "\n"
