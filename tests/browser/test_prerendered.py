"""Demos with `live=False`, whose every state the build drew with the real packages."""

import zipfile

import pytest
from scipy import stats

from tests.support import sites

pytestmark = pytest.mark.slow

PYTHON = r"""
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import sympy
from scipy import stats

@widget(live=False)
def density(a: Annotated[int, Slider("a", 1, 8)] = 2, shade: bool = True):
    figure, axes = plt.subplots()
    x = np.linspace(0, 1, 50)
    axes.plot(x, stats.beta(a, 3).pdf(x))
    if shade:
        axes.fill_between(x, stats.beta(a, 3).pdf(x), alpha=0.3)
    axes.set_title(f"Median {stats.beta(a, 3).median():.3f}, {len(axes.collections)} shaded")
    return figure

@widget
def double(n: int = 3, word=["cats", "dogs"]):
    return sentence("#1 #2", 2 * n, word)

@question
def half():
    return Numeric("What is half of 8?", 4, "Twice 4 is 8.")
"""
PAGES = {
    "a.md": """
        # Drawn ahead

        /// widget | density
        ///

        [Try five](#density?a=5). The tail is {{ stats.norm.sf(1.96):.3f }}, and
        {{ sympy.Symbol("x") ** 2 }} is not $y = {{ sympy.Rational(1, 3) }}$.

        {{ pd.DataFrame({"name": ["*a*", "<b>"]}) }}
    """,
    "a.py": PYTHON,
    "b.md": """
        # Live

        /// widget | a.double
            id: double
        ///

        /// question | a.half
            id: half
        ///
    """,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prerendered")
    sites.build(sites.write_course(folder, PAGES), folder / "site")
    return folder


def shows(reader, a, shaded):
    reader.settle()
    name = f"Median {stats.beta(a, 3).median():.3f}, {shaded} shaded"
    return reader.figure("density").get_by_role("img").get_attribute("aria-label") == name


def work(reader, path):
    workers = []
    reader.page.on("worker", lambda worker: workers.append(worker))
    figure = reader.open(path).figure("density")
    assert shows(reader, 2, 1)
    figure.get_by_role("slider").press("End")
    figure.get_by_role("switch", name="Shade").click()
    assert shows(reader, 8, 0)
    figure.get_by_role("button", name="Reset").click()
    assert shows(reader, 2, 1)
    assert all("/search." in worker.url for worker in workers)


def test_controls_links_and_prose_work_with_no_python(course, new_reader):
    with sites.serve(course / "site") as url:
        reader = new_reader(url)
        page, figure = reader.page, reader.figure("density")
        page.route("**/states.*", lambda route: route.abort())
        reader.open("a.md")
        page.get_by_text("Try five").click()
        figure.get_by_text("could not be loaded").wait_for()
        page.unroute("**/states.*")
        reader.problems.clear()
        figure.get_by_role("button", name="Try again").click()
        assert shows(reader, 5, 1)
        assert len(reader.spec("density")["states"]["files"]) > 1

        reader.open("a.md#density/1?a=99&shade=off")
        figure.get_by_text("“a” has no such value").wait_for()
        assert shows(reader, 2, 0)
        article = page.locator("article")
        assert "The tail is 0.025" in article.inner_text()
        assert article.locator("p math msup").count() == article.locator("p mfrac").count() == 1
        assert article.locator(".pgm-table td").all_inner_texts()[-4:] == ["0", "*a*", "1", "<b>"]

        work(new_reader(url), "a.md")
        (course / "site/host.html").write_text(
            '<link rel="icon" href="data:,"><iframe src="embed/density.html" height="700"></iframe>'
        )
        frame = reader.open("host.html").page.frame_locator("iframe")
        frame.get_by_role("switch").click()
        frame.get_by_role("img", name="0 shaded").wait_for()
        assert not [it for it in reader.requests if "wasm" in it or "/worker." in it]


def test_it_works_from_a_folder_and_as_one_file(course, new_reader):
    (offline,) = (course / "site").rglob("*-offline.zip")
    zipfile.ZipFile(offline).extractall(course / "unzipped")
    page = next(it for it in (course / "unzipped").rglob("a.html"))
    work(new_reader(), page.as_uri())

    result = sites.run(course, "export", "page", "a.md", "-o", "one.html")
    assert result.returncode == 0, result.stderr
    assert (course / "one.html").stat().st_size < 1_500_000
    work(new_reader(), (course / "one.html").as_uri())


def test_live_figures_in_the_same_file_still_work(course, new_reader):
    with sites.serve(course / "site") as url:
        reader = new_reader(url).open("b.md")
        assert reader.says("double", n=9, word="dogs") == "18 dogs"
        assert reader.figure("half").get_attribute("data-status") == "live"
