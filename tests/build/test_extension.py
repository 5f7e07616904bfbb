"""The Markdown extension works with no engine, and `finish` with any folder of pages."""

import gzip
import json

import markdown

from site_plugins.build import elements
from site_plugins.build.finish import Build
from site_plugins.build.settings import Entry, Settings
from tests.support import sites

FILES = {
    "a.md": "# A\n\n{{ 6 * 7 }} is $x$.\n\n/// widget | demo\n    n: 3\n///\n\n[Try](#demo?n=4)",
    "a.py": """
        @widget
        def demo(n: Annotated[int, Slider("n", 1, 9999)] = 1):
            return sentence("It is #1.", n)
    """,
}


def converted(folder):
    options = {"pgm_explainer": {"docs": str(folder / "docs"), "page": "a.md"}}
    text = (folder / "docs/a.md").read_text()
    return markdown.markdown(text, extensions=[*options], extension_configs=options)


def test_the_extension_leaves_elements_that_describe_themselves(tmp_path):
    sites.write_course(tmp_path, FILES)
    html = converted(tmp_path)
    assert "<p>42 is " in html and '<div id="fig-demo"' in html
    assert list(elements.found_in(html)) == [
        elements.FormulaElement("<math><mi>x</mi></math>"),
        elements.FigureElement("a.md", 5, "demo", "demo", {"n": "3"}),
        elements.LinkElement("a.md", 9, "demo", {"n": "4"}),
    ]


def test_only_a_number_gets_a_minus_sign(tmp_path):
    sites.write_course(tmp_path, FILES | {"a.md": FILES["a.md"] + "\n\n{{ -2:.1f }} {{ 'k-d':s }}"})
    assert "<p>−2.0 k-d</p>" in converted(tmp_path)


def test_finish_makes_a_bare_page_live_and_ships_no_models(tmp_path, new_reader):
    settings = Settings(sites.write_course(tmp_path, FILES), tmp_path / "docs", "Bare")
    site = tmp_path / "site"
    site.mkdir()
    head = '<head><meta charset="utf-8"><link rel="icon" href="data:,"></head>'
    (site / "a.html").write_text(f"<!doctype html>{head}{converted(tmp_path)}")
    with Build(settings) as build:
        build.finish(site, [Entry("a.md", "a.html", "A")])

    [library] = site.glob("pgm/library*.bin")
    assert b"pgm_core/engine" not in gzip.decompress(library.read_bytes())
    assert json.loads(gzip.decompress((site / "pgm/places.bin").read_bytes())) == {"demo": "a.html"}
    with sites.serve(site) as url:
        assert new_reader(url).open("a.html").says("demo", n=4321) == "It is 4,321."
