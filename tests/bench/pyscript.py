"""The peer for starting: a PyScript page with one slider, on the same Pyodide as ours."""

import shutil
import subprocess

from site_plugins import wheels
from site_plugins.prepare import node
from site_plugins.prepare.python import NUMPY

PYSCRIPT = "@pyscript/core@0.7.31"
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module" src="core/core.js"></script>
<input id="n" type="range" min="0" max="9" value="2"><p id="out">4</p>
<script type="py" config='{{"interpreter":"./pyodide/pyodide.mjs"}}'>
from pyscript import document, when
{square}

@when("input", "#n")
def show(event):
    document.getElementById("out").innerText = str(square(int(event.target.value)))
</script>"""
# Pyodide's own loader, as PyScript's `packages` would first download micropip.
WITH_NUMPY = """
import pyodide_js
await pyodide_js.loadPackage("./{wheel}")
from numpy import square
"""

PROBE = """
window.measured = new Promise(done => {
    const poll = setInterval(() => {
        const slider = document.getElementById("n")
        if (!slider) return
        slider.value = 3
        slider.dispatchEvent(new Event("input"))
        if (document.getElementById("out")?.textContent !== "9") return
        clearInterval(poll)
        done({ touch: performance.now(), live: performance.now() })
    }, 5)
})"""


def write_site(folder):
    """A folder with `index.html`, and `numpy.html`, which uses the wheel that we ship."""
    npm = [shutil.which("npm"), "install", "--prefix", folder, "--ignore-scripts", PYSCRIPT]
    subprocess.run(npm, check=True, capture_output=True)
    shutil.copytree(folder / "node_modules/@pyscript/core/dist", folder / "core")
    shutil.copytree(node.MODULES / "pyodide", folder / "pyodide")
    [wheel] = wheels.download([NUMPY], folder)
    (folder / "index.html").write_text(PAGE.format(square="square = lambda n: n**2"))
    (folder / "numpy.html").write_text(PAGE.format(square=WITH_NUMPY.format(wheel=wheel.name)))
    return folder
