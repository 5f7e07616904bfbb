"""A lesson's link opens its model in the workbench."""

import pytest

from tests.support import sites
from tests.support.workbench import Workbench

PYTHON = """
from pgm_core import DAG, examples

def alarm():
    return examples.burglary()

calls = {"JohnCalls": "yes", "MaryCalls": "yes"}
"""
LESSON = """
# A lesson

Open [the alarm](<workbench:alarm(), calls>) or [a graph](workbench:DAG.parse("a>b")), written
`[so](workbench:model)`.
"""
WORKBENCH = {
    "workbench.md": "/// widget | workbench\n///",
    "workbench.py": "from site_plugins.workbench import workbench",
}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["mkdocs", "zensical"])
def test_a_link_brings_the_model_and_its_evidence(tmp_path, new_reader, engine):
    files = {"index.md": "# Home", "week/one.md": LESSON, "week/one.py": PYTHON} | WORKBENCH
    settings = sites.write_course(tmp_path, files, validation={"anchors": "warn"})
    with sites.serve(sites.build(settings, tmp_path / "site", engine)) as url:
        reader = new_reader(url)
        bench = Workbench(reader)
        page = reader.open("week/one.md").page
        assert page.locator("article code").inner_text() == "[so](workbench:model)"

        def follow(words):
            page.get_by_role("link", name=words).click()
            page.locator("#fig-workbench[data-state]").wait_for()
            bench.settle()

        follow("the alarm")
        assert bench.posterior("Burglary", "yes") == pytest.approx(0.2842, abs=5e-5)
        page.go_back()
        follow("a graph")
        assert bench.names == ["a", "b"]


@pytest.mark.parametrize(
    "address, complaint",
    [("calls", "not dict"), ('alarm(), {"Alarm": "loud"}', "'loud'"), ("alram()", "alram")],
)
def test_a_bad_link_stops_the_build_at_its_line(tmp_path, address, complaint):
    files = {"index.md": f"# Home\n\n[Open](<workbench:{address}>)", "index.py": PYTHON}
    result = sites.mkdocs(sites.write_course(tmp_path, files), tmp_path / "site")
    assert result.returncode
    assert "index.md:3" in result.stderr and complaint in result.stderr
