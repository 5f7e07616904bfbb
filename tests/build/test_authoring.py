"""Courses as authors really keep them, built and then worked in a browser."""

import gzip
import json
import zipfile

import pytest

from tests.support import sites

WINDOWS_LESSON = '''\
from pathlib import Path
from typing import Annotated
import statistics

import pgm_core
import tiny
from site_plugins.kit import *
from outils import salut

HERE = Path(__file__).parent


@widget
def café(
    state: Annotated[str, Choice("Wet", "yes", "no")] = "yes",
    n: Annotated[int, Number("n", 0, 10**6, 1)] = 1,
) -> View:
    """Un café."""
    model = pgm_core.read(HERE / "mon réseau.bif")
    rain = model.marginals({"Wet": state})["Rain"]["yes"]
    return sentence("#1 #2 #3 #4", salut(), rain, statistics.mean([n, 3]), tiny.ANSWER)
'''
WINDOWS_PAGE = """\
# Première leçon

It costs $5 or $6, and $x^2$ is {{ 1234 * 2 }} or {{ 1 / 3:.1% }}, but `{{ this }}` is code.

/// widget | café
    state: no
///

```markdown
/// widget | only_an_example
///
```
"""


def as_windows_saves(text):
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def bundled_files(site):
    for bundle in (site / "pgm").glob("lesson.*.bin"):
        data = gzip.decompress(bundle.read_bytes())
        index = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
        yield from (path for path, _ in index["files"] if not path.endswith(".pyc"))


@pytest.fixture(scope="module")
def windows_site(tmp_path_factory):
    import pgm_core

    folder = tmp_path_factory.mktemp("mon cours é")
    wheel = folder / "tiny-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr("tiny/__init__.py", "ANSWER = 42")
        files.writestr("tiny-1.0.dist-info/METADATA", "Name: tiny\nVersion: 1.0")
    files = {
        "index.md": "# Home",
        "week 1.2/première leçon.md": as_windows_saves(WINDOWS_PAGE),
        "week 1.2/première leçon.py": as_windows_saves(WINDOWS_LESSON),
        "week 1.2/outils.py": as_windows_saves("def salut():\n    return 'Ça va'\n"),
        "week 1.2/statistics.py": "raise SystemExit('This must not hide the standard library.')",
        "week 1.2/mon réseau.bif": pgm_core.dumps(pgm_core.examples.sprinkler(), "bif"),
        "week 1.2/answers.csv": "private",
        "week 1.2/.env": "KEY=secret",
    }
    plugins = ["search", {"pgm-explainer": {"course": True, "packages": [wheel.name]}}]
    return sites.build(sites.write_course(folder, files, plugins=plugins), folder / "site")


@pytest.mark.slow
def test_windows_files_with_siblings_data_and_a_wheel_work(windows_site, new_reader):
    with sites.serve(windows_site) as url:
        reader = new_reader(url).open("week 1.2/première leçon.md")
        assert reader.says("café") == "Ça va 0.119 2 42"
        assert reader.says("café", state="yes", n=997) == "Ça va 0.708 500 42"
        prose = reader.page.locator("article > p").first
        assert prose.locator("math").count() == 1
        assert "It costs $5 or $6" in prose.inner_text()
        assert "is 2,468 or 33.3%, but {{ this }} is code" in prose.inner_text()


def test_only_what_is_used_is_bundled(windows_site):
    names = {path.rpartition("/")[2] for path in bundled_files(windows_site)}
    assert names == {"première leçon.py", "outils.py", "mon réseau.bif"}
    assert not [*windows_site.rglob(".env"), *windows_site.rglob("*.py")]
    assert not list(windows_site.parent.glob("docs/**/__pycache__"))


def test_a_lesson_may_keep_its_python_in_a_folder(tmp_path, new_reader):
    demo = '@widget\ndef {}(n: Annotated[int, Number("n", 0, 999, 1)] = 2):\n    return {}\n'.format
    files = {
        "learn/week-1.md": "{{ words.IS }} it\n\n/// widget | a\n///\n\n/// widget | b\n///",
        "learn/week_1/demos.py": "from . import words\n" + demo("a", "sentence(words.IS)"),
        "learn/week_1/words.py": "IS = 'Is'",
        "learn/week_1/more.py": "from .. import shared\n" + demo("b", "shared.twice(n)"),
        "learn/week_1/questions.py": "@question\ndef q():\n    return Numeric('One?', 1, 'Yes.')",
        "learn/shared.py": "def twice(n):\n    return sentence('#1', 2 * n)",
        "index.md": "/// question | learn/week_1.q\n///",
        # A folder of pages is not the Python of the page that shares its name.
        "learn.md": "{{ left alone }}",
    }
    site = sites.build(sites.write_course(tmp_path, files), tmp_path / "site")
    assert "Is it" in (site / "learn/week-1.html").read_text()
    assert "{{ left alone }}" in (site / "learn.html").read_text()
    assert 'data-question="index-q"' in (site / "index.html").read_text()
    with sites.serve(site) as url:
        assert new_reader(url).open("learn/week-1.md").says("b", n=400) == "800"


EXISTING_SITE = {
    "index.md": "# Prices\n\nFrom $a$ to {{ b }}. See [the demo](guide/demo.md).",
    "api.md": "# API\n\n::: pgm_core.log_sum_exp",
    "guide/demo.md": "# Demo\n\n/// widget | double\n///",
    "guide/demo.py": """
        @widget
        def double(n: Annotated[int, Number("n", 0, 999, 1)] = 2) -> View:
            return sentence("Twice is #1", 2 * n)
    """,
}


@pytest.mark.parametrize(
    "features", [pytest.param([], marks=pytest.mark.slow), ["navigation.instant"]]
)
def test_it_drops_into_an_existing_site(tmp_path, new_reader, features):
    theme = {"name": "material", "font": False, "features": features}
    with sites.serve(tmp_path / "with") as url:
        for name, extra in (("without", []), ("with", ["pgm-explainer"])):
            plugins = ["search", "mkdocstrings", *extra]
            settings = sites.write_course(
                tmp_path, EXISTING_SITE, theme=theme, plugins=plugins, site_url=url
            )
            sites.build(settings, tmp_path / name)
        for page in ("index.html", "api/index.html", "404.html"):
            assert (tmp_path / "with" / page).read_text() == (
                tmp_path / "without" / page
            ).read_text()

        reader = new_reader(url).open("")
        reader.page.wait_for_load_state("networkidle")
        reader.page.get_by_role("link", name="the demo").click()
        reader.wait_for_python()
        assert reader.says("double", n=400) == "Twice is 800"
    assert (
        json.loads((tmp_path / "with/demos.json").read_text())[0]["page"] == "guide/demo/index.html"
    )
