"""What each use of the library loads, and the paths that copied courses import."""

import subprocess
import sys
from pathlib import Path

import pytest

import pgm_core

pytestmark = pytest.mark.skipif(sys.platform == "emscripten", reason="it needs a fresh process")


@pytest.mark.parametrize(
    ("use", "packages"),
    [
        ("pass", set()),
        ("pgm.Draws(1).below(3)", set()),
        ("pgm.Factor({'a': ['0']}, [1]).normalize()", set()),
        ("pgm.DAG.parse('a>b<c').moralize().triangulate()", {"graphs"}),
        ("pgm.examples.asia().joint('XRay')", {"graphs", "engine", "models"}),
        ("pgm.HiddenMarkovModel, pgm.particle_filter", {"sequences", "sampling"}),
    ],
)
def test_a_use_loads_only_its_own_packages(use, packages):
    script = f"import sys, pgm_core as pgm; {use}; print(*sys.modules)"
    root = Path(pgm_core.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    paths = [name.split(".") for name in loaded]
    assert {path[1] for path in paths if path[0] == "pgm_core" and len(path) > 2} == packages


def test_the_modules_that_a_copied_course_imports():
    from pgm_core.examples import asia
    from pgm_core.formats.limits import MAX_BYTES
    from pgm_core.graphs.elimination import removals

    assert [step.node for step in removals({"a": 2, "b": 2}, [("a", "b")])] == ["a", "b"]
    assert len(asia().variables) == 8
    assert MAX_BYTES == 20_000_000


@pytest.mark.parametrize(("side", "imported"), [(6, False), (45, True)])
@pytest.mark.parametrize("installed", [True, False])
def test_only_large_work_imports_numpy_and_none_needs_it(side, imported, installed):
    script = f"""
import sys, pgm_core as pgm
{"" if installed else "sys.modules['numpy'] = None"}
grid = pgm.EnergyModel.ising(pgm.UndirectedGraph.grid({side}, min({side}, 10)), 0.2)
print(round(grid.marginals()["1"]["+1"], 9), sys.modules.get("numpy") is not None)
"""
    root = Path(pgm_core.__file__).parents[1]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.split() == ["0.5", str(imported and installed)]
