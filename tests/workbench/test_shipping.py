"""A course ships the workbench only if it imports it."""

import gzip

import pytest

from tests.support import sites
from tests.support.workbench import Workbench

DEMO = """
@widget
def demo(n: Annotated[int, Slider("n", 1, 3)] = 1):
    return sentence("It is #1.", n)
"""


def contents(site):
    files = [file for file in site.rglob("*") if file.is_file() and "wasm" not in file.name]
    return b"".join(
        gzip.decompress(file.read_bytes()) if file.suffix == ".bin" else file.read_bytes()
        for file in files
    )


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [False, True])
def test_its_python_and_styles_go_only_where_it_is_imported(tmp_path, new_reader, wanted):
    files = {"index.md": "/// widget | demo\n///", "index.py": DEMO}
    if wanted:
        files["workbench.md"] = "/// widget | workbench\n///"
        files["workbench.py"] = "from site_plugins.workbench import workbench"
    site = sites.build(sites.write_course(tmp_path, files), tmp_path / "site")
    shipped = contents(site)
    for trace in (b"Most probable explanation", b".pgm-bench", b"--pinned"):
        assert (trace in shipped) == wanted
    assert "pgm-bench" not in (site / "index.html").read_text(encoding="utf-8")
    if wanted:
        with sites.serve(site) as url:
            bench = Workbench(new_reader(url))
            bench.observe("Wet", "yes")
            assert bench.posterior("Rain", "yes") == pytest.approx(0.7079, abs=5e-5)
