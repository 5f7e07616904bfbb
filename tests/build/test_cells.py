"""The build finds cells, and reports their mistakes by file and line."""

import pytest

from site_plugins.exports.site import Site
from tests.support import sites

QUOTED = "# Title\n\n````markdown\n```{.python .run}\nquoted\n```\n````\n\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "code", "report"),
    [
        ("", "x = 0\n1 / x", "index.md:11: This cell fails. ZeroDivisionError"),
        ("", "open('mkdocs.yml')", "index.md:10: This cell fails. FileNotFoundError"),
        ("", "x = 0\nimport yaml", "index.md:11: A cell cannot import `yaml`"),
        ("", "x = 0\nx +", "index.md:11: This is not valid Python"),
        (' data-from="nothing"', "1", "index.md:9: This page has no demo 'nothing'"),
        (' data-form="a"', "1", "index.md:9: A cell has no option 'data-form=a'"),
    ],
)
def test_a_mistake_is_reported(tmp_path, options, code, report):
    page = f"{QUOTED}```{{.python .run{options}}}\n{code}\n```\n"
    result = sites.mkdocs(
        sites.write_course(tmp_path, {"index.md": page}, False), tmp_path / "site"
    )
    assert result.returncode and report in result.stderr and "Traceback" not in result.stderr


def test_a_cell_in_a_borrowing_site_is_described_for_exports(tmp_path):
    page = f"{QUOTED}!!! note\n    ```{{.python .run #sums}}\n    import numpy\n    ```\n"
    settings = sites.write_course(
        tmp_path, {"index.md": page}, False, markdown_extensions=["admonition"]
    )
    site = Site.load(sites.build(settings, tmp_path / "site"))
    html = site.read("index.html").decode()
    assert html.count("data-cell=") == 1 and "data-runtime=" in html
    assert site.pages[0].figures == ["sums"]
    needed = {site.prepared[name] for name in ("common", "numpy", "editor.js", "temml")}
    assert {it for it in site.pages[0].required if not it.startswith(("library", "kit-"))} == needed
    possible = {it for it in site.pages[0].assets if not it.startswith(("library", "kit-"))}
    assert possible == needed | {site.prepared["rest"]}
