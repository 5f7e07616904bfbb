"""The common MkDocs plugins work beside ours, and one that loses a figure stops the build."""

import json

import pytest

from tests.support import sites, widgets

PAGE = """\
# Squares

A side of 4 gives {{ area(4) }}, or $4^2$. Try [five](#square?n=5).

/// widget | square
///

/// question | three
///
"""
PYTHON = '''
def area(n):
    return n * n

@widget
def square(n: Annotated[int, Slider("Side", 1, 9999)] = 2):
    """A square's area."""
    return sentence("Its area is **#1**.", area(n))

@question
def three():
    return Numeric("What is the area when the side is 3?", 9, "Three times three.")
'''
LESSON = {"index.md": "# Home", "lesson.md": PAGE, "lesson.py": PYTHON}
OURS, MINIFY = "pgm-explainer", {"minify": {"minify_html": True}}


def languages(structure):
    both = [{"locale": "en", "name": "English", "default": True}, {"locale": "de", "name": "De"}]
    return {"i18n": {"docs_structure": structure, "languages": both}}


IN_FOLDERS = {f"{code}/{name}": text for code in ("en", "de") for name, text in LESSON.items()}
IN_FOLDERS["de/lesson.py"] = PYTHON.replace("Its area is", "Die Fläche ist")
POST = {
    "index.md": "# Home",
    "blog/index.md": "# Blog",
    "blog/posts/squares.md": f"---\ndate: 2026-03-01\n---\n{PAGE}",
    "blog/posts/squares.py": PYTHON,
}
# The plugins, the files, and the pages that show the lesson. The last is worked in a browser.
SITES = {
    "minify first": ([MINIFY, OURS], LESSON, ["lesson/"]),
    "minify last": ([OURS, MINIFY], LESSON, ["lesson/"]),
    "i18n by folder": ([languages("folder"), OURS], IN_FOLDERS, ["lesson/", "de/lesson/"]),
    "i18n by suffix": (
        [languages("suffix"), OURS],
        LESSON | {"lesson.de.md": PAGE.replace("Squares", "Quadrate")},
        ["lesson/", "de/lesson/"],
    ),
    "macros": (
        ["macros", OURS],
        LESSON | {"lesson.md": PAGE + "\nFrom {{ config.site_name }}."},
        ["lesson/"],
    ),
    "blog": (["blog", OURS], POST, ["blog/2026/03/01/squares/", "blog/archive/2026/", "blog/"]),
    "print page": ([OURS, "print-site"], LESSON, ["lesson/", "print_page/"]),
}


def build(folder, plugins, files, **settings):
    theme = {"name": "material", "font": False}
    plugins = ["search", *plugins]
    return sites.write_course(folder, files, plugins=plugins, theme=theme, **settings)


@pytest.mark.slow
@pytest.mark.parametrize("name", SITES)
def test_a_site_works(name, tmp_path, new_reader):
    plugins, files, pages = SITES[name]
    site = sites.build(build(tmp_path, plugins, files), tmp_path / "site", "mkdocs")
    for page in pages:
        html = (site / page / "index.html").read_text(encoding="utf-8")
        assert "A side of 4 gives 16" in html and "<msup>" in html and "data-pgm" not in html
        assert html.count('data-widget="square"') == html.count('data-question="three"') == 1
        assert ("From Test." in html) == (name == "macros")
    for demo in json.loads((site / "demos.json").read_text()):
        assert 'data-widget="square"' in (site / demo["embed"]).read_text(encoding="utf-8")

    with sites.serve(site) as url:
        reader = new_reader(url).open(pages[-1])
        lead = "Die Fläche ist" if name == "i18n by folder" else "Its area is"
        area = "810.000" if name.startswith("i18n") else "810,000"  # The last page is German.
        assert reader.says("square", n=900) == f"{lead} {area}."
        reader.page.get_by_role("link", name="five").click()
        reader.figure("square").get_by_text(f"{lead} 25.").first.wait_for()
        reader.page.close()
    # With several languages, the theme looks for a sitemap under each page.
    reader.problems[:] = [it for it in reader.problems if "sitemap.xml" not in it]


@pytest.mark.slow
def test_each_language_has_its_own_embeds_and_map(tmp_path):
    files = IN_FOLDERS | {"en/index.md": "/// mastery\n    All: [lesson.md]\n///"}
    del files["de/index.md"]
    plugins = [languages("folder"), {OURS: {"course": True}}]
    site = sites.build(build(tmp_path, plugins, files), tmp_path / "site", "mkdocs")
    assert "Die Fläche" in (site / "embed/de/square.html").read_text(encoding="utf-8")
    assert 'data-embeds="embed/de/"' in (site / "de/lesson.html").read_text(encoding="utf-8")
    for home in ("index.md", "de/index.md"):
        [topic] = json.loads(widgets.specs(site, home)[0]["start"]["topics"])
        assert topic[1] == "lesson.html" and list(topic[2]) == ["three"]


@pytest.mark.parametrize(
    ("change", "report"),
    [
        ('re.sub("<div id=.fig-three.*?</div>", "", output)', "'three' cannot be filled"),
        ("""output.replace('"kind"', "kind")""", "cannot be filled, because a plugin has damaged"),
    ],
)
def test_a_figure_that_cannot_be_filled_stops_the_build(tmp_path, change, report):
    hook = f"import re\ndef on_post_page(output, **_):\n    return {change}"
    (tmp_path / "hook.py").write_text(hook)
    result = sites.mkdocs(build(tmp_path, [OURS], LESSON, hooks=["hook.py"]), tmp_path / "site")
    assert (result.returncode, report in result.stderr) == (1, True)
