"""A course with notebooks in it, under each engine."""

import base64
import json

import pytest
from lxml import html

from site_plugins import project
from site_plugins.engines import configuration
from site_plugins.errors import CourseError
from tests.support import sites
from tests.support.notebooks import PNG, code, notebook, printed, text

LECTURE = notebook(
    text("---\ntitle: Means\n---\n# The mean\n\n1. Load the zebrafish."),
    code(
        """
        %matplotlib inline
        import numpy as np
        from helper import double
        x = np.loadtxt("data/x.txt")
        np.savetxt("written.txt", x)
        print(double(x.mean()))
        """,
        outputs=printed("stale"),
    ),
    text(
        "2. See ![a dot](attachment:my%20dot.png), [below](#The-spread) and [R](../r.ipynb).",
        attachments={"my dot.png": {"image/png": PNG}},
    ),
    code("1 / 0", "raises-exception"),
    code("secret = 'hunter2'", "remove-cell"),
    text("# The spread\n\nIt is {{ x.std():.1f }}."),
    code(
        """
        from IPython.display import Markdown
        import matplotlib.pyplot as plt
        display(Markdown("**Bold** $x^2$ #1"))
        np.log(0)
        plt.xlabel("$%d$" % 3)
        plt.hist(x)
        """
    ),
    code(
        """
        from site_plugins.kit import Choose, question, sentence, widget
        @widget(live=False)
        def scaled(k=(1, 3)):
            return sentence("Total #1.", k * x.sum())
        scaled
        """
    ),
    code("x = x * 100"),
    code("!slow", "skip-execution", outputs=printed("\x1b[1m1%\r100%\x1b[0m")),
)
R = notebook(
    text("# In R"),
    code("x <- 1 %in% 2", outputs=[{"output_type": "display_data", "data": {"image/png": PNG}}]),
    metadata={"kernelspec": {"name": "ir"}},
)
BROKEN = b"{"
FILES = {
    "index.md": "# Home\n\n[Go](week%201/Lecture%201.2.ipynb#The-spread), `[a](r.ipynb)`,\n"
    "[mine](index.ipynb), [yours](offered.ipynb).",
    "week 1/Lecture 1.2.ipynb": LECTURE,
    "week 1/data/x.txt": "1\n3\n",
    "week 1/helper.py": b"def double(x):\n    return 2 * x\n",
    "r.ipynb": R,
    **dict.fromkeys(["index.ipynb", "offered.ipynb", "private.ipynb"], BROKEN),
    "week 1/.ipynb_checkpoints/Lecture 1.2-checkpoint.ipynb": BROKEN,
}


@pytest.fixture(scope="module", params=project.ENGINES)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    nav = ["index.md", {"Week 1": ["week 1/Lecture 1.2.ipynb", {"R": "r.ipynb"}]}]
    settings = sites.write_course(
        folder, FILES, nav=nav, exclude_docs="private.ipynb\n!offered.ipynb"
    )
    before = sites.contents(folder / "docs")
    site = sites.build(settings, folder / "site", request.param)
    assert sites.contents(folder / "docs") == before
    return site


def article(site, path):
    return html.fromstring((site / path).read_text(encoding="utf-8")).xpath("//article")[0]


@pytest.mark.slow
def test_a_notebook_is_a_page_among_the_others(built):
    home = article(built, "index.html")
    links = ["week%201/Lecture%201.2.html#the-spread", "index.ipynb", "offered.ipynb"]
    assert home.xpath(".//a/@href") == links and "[a](r.ipynb)" in home.text_content()
    assert "Means" in [it.strip() for it in home.xpath("//nav//a//text()")]
    assert sorted(it.name for it in built.rglob("*.ipynb")) == ["index.ipynb", "offered.ipynb"]
    assert "zebrafish" in next(built.rglob("search*.json")).read_text(encoding="utf-8")

    page = article(built, "week 1/Lecture 1.2.html")
    assert [it.tag for it in page.xpath(".//h1 | .//h2")] == ["h1", "h2"]
    assert page.xpath(".//ol/@start") == ["2"]
    assert page.xpath(".//ol//a/@href") == ["#the-spread", "../r.html"]
    picture = page.xpath(".//img/@src")[0].replace("%20", " ")
    assert (built / "week 1" / picture).read_bytes() == base64.b64decode(PNG)


def test_outputs_are_computed_and_cells_are_live_while_they_can_be(built):
    page = article(built, "week 1/Lecture 1.2.html")
    outputs = {it.get("id"): it.find_class("pgm-output") for it in page.find_class("pgm-runnable")}
    said = {name: "".join(it.text_content() for it in found) for name, found in outputs.items()}
    assert said["code-2"] == "4.0\n" and "ZeroDivisionError" in said["code-4"]
    assert said["code-10"] == "100%"
    assert said["code-7"].split("\n")[:2] == [
        "Bold x2 #1RuntimeWarning: divide by zero encountered in log",
        "",
    ]
    assert outputs["code-7"][0].xpath(".//svg") and "array" not in said["code-7"]
    assert page.xpath(".//*[@data-cell]/@id") == ["code-2", "code-4"]
    assert not any(it in html.tostring(page).decode() for it in ("stale", "hunter2", "%matplotlib"))
    # The demo sees x as it was there, and the prose sees it as it ends.
    assert "Total 8." in page.text_content() and "It is 100.0." in page.text_content()
    assert json.loads((built / "demos.json").read_text())[0]["id"] == "scaled"


def test_another_kernel_shows_what_was_saved(built):
    page = article(built, "r.html")
    assert "x <- 1 %in% 2" in page.text_content() and PNG in page.xpath(".//img/@src")[0]
    assert not page.xpath(".//*[@data-cell]")


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def build(files):
        sites.write_course(tmp_path, files)
        project.build(tmp_path / "site", "mkdocs")
        return article(tmp_path / "site", "index.html").text_content()

    return build


DEMO = "from site_plugins.kit import *\n@widget\ndef demo(n=(0, 2)):\n    return note('#1', {})"


@pytest.mark.parametrize(
    ("cells", "report"),
    [
        (
            [code("%matplotlib inline\ndef f():\n    1 / 0"), code("f()")],
            r"cell 2, line 3: This cell fails. ZeroDiv.*raises-exception.*part of cell 3",
        ),
        ([code("y"), code("y = 1")], "cell 2, line 1: .*NameError.*Restart and Run All"),
        ([code("1"), text("Good $x$.\n\n- bad $x + \\oops$")], "cell 3, line 3: The formula"),
        ([code("1"), code(DEMO.format("1 / n"))], "cell 3, line 4: ZeroDivisionError while draw"),
        (
            [code("import ipywidgets"), code("\n".join(["1", "ipywidgets.interact(abs, x=1)"]))],
            r"cell 3, line 2: ipywidgets needs.*def abs_demo\(x=1\)",
        ),
    ],
)
def test_a_mistake_names_the_cell_and_the_line(course, cells, report):
    with pytest.raises(CourseError, match=f"(?s)^docs/index.ipynb, {report}"):
        course({"index.ipynb": notebook(text("# Title"), *cells)})


def test_a_rebuild_runs_the_cells_only_if_code_or_data_has_changed(course, tmp_path):
    def files(words, factor):
        cells = code("import time\nk = int(open('k.txt').read())\ntime.time_ns()")
        return {"index.ipynb": notebook(text(words), cells, code(DEMO.format(f"k * {factor}")))}

    first = course({"k.txt": "7", **files("Before", 100)})
    assert "700" in first
    assert course(files("After", 100)) == first.replace("Before", "After")
    assert "800" in course({"k.txt": "8"})
    assert "1,600" in course(files("After", 200))


def test_a_code_question_finds_its_source_and_hides_it(course):
    asking = """
        from site_plugins.kit import Case, Code, question
        def double(n):
            return n + n
        @question
        def doubling():
            def starter(n):
                return 0
            return Code("Double it.", double, starter, [Case(1), Case(2)], "Add it to itself.")
    """
    page = course({"index.ipynb": notebook(code(asking))})
    assert "def double(n):" in page and "n + n" not in page


def test_a_page_is_exported_by_its_notebooks_name(tmp_path):
    file = sites.write_course(tmp_path, {"index.md": "# Home", "a.ipynb": notebook(code("6 * 7"))})
    settings = configuration.settings_of(file, "export")
    with project.built_for_export(settings, "mkdocs", "docs/a.ipynb") as site:
        assert b">42\n<" in site.read("a.html")


def test_shared_cells_are_checked_in_order(course):
    cells = "```{.python .run}\nx = 0\n```\n\n```{.python .run}\n\n1 / x\n```\n"
    with pytest.raises(CourseError, match=r"index.md:7: This cell fails. NameError"):
        course({"index.md": cells})
    with pytest.raises(CourseError, match=r"index.md:10: This cell fails. ZeroDivisionError"):
        course({"index.md": f"---\ncells: shared\n---\n{cells}"})
