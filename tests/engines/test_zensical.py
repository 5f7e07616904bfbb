"""A course that Zensical built. `pytest --engine zensical` runs any other test on one."""

import json
import subprocess
import sys

import pytest
from filelock import FileLock

from site_plugins.exports import one_file, scorm
from site_plugins.exports.site import Site
from tests.support import delivery, quizzes, sites, widgets
from tests.support.accessibility import assert_accessible
from tests.support.cells import Cell
from tests.support.figures import work_each_figure

LESSON = "learn/why-graphs.md"
FILES = quizzes.COURSE | delivery.COURSE | {"index.md": quizzes.COURSE["index.md"]}
FILES |= {
    "learn/cubes.md": FILES["learn/cubes.md"] + "\n```{.python .run}\nprint(6 * 7)\n```\n",
    **dict.fromkeys(["grades.csv", "draft.md", "index.md~", "notes/.env", "helper.py"], "#"),
}
NAV = ["index.md", {"Week 1": ["sums.md", {"Letters": "more/words.md"}]}, "learn/cubes.md"]


def write(folder):
    private = {"exclude_docs": "grades.csv", "draft_docs": "draft.md"}
    return sites.write_course(folder, FILES, nav=NAV, **private)


@pytest.fixture(scope="module")
def small(shared_folder):
    folder = shared_folder / "zensical"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "site").exists():
            sites.build(write(folder), folder / "site", "zensical")
    return folder / "site"


@pytest.fixture
def student(new_reader, small):
    with sites.serve(small) as url:
        reader = new_reader(url)
        yield reader
        reader.page.close()


def search(page, words):
    """Zensical's dialog is in a shadow root, and is there only once its index has loaded."""
    result = page.locator("ol a[href]", has_text=words).first
    while not page.get_by_placeholder("Search").is_visible():
        page.locator(".md-search__button").click()
        page.wait_for_timeout(200)
    page.get_by_placeholder("Search").fill(words)
    return result


def test_it_has_the_pages_figures_and_files_that_mkdocs_gives(small):
    other = sites.build(small.parent / "mkdocs.yml", small.parent / "mkdocs", "mkdocs")
    ours, theirs = ({it.source: it for it in Site.load(site).pages} for site in (small, other))
    assert ours == theirs and list(ours)[:4] == list(theirs)[:4]
    for source in ours:
        assert widgets.specs(small, source) == widgets.specs(other, source)
    sources = sites.contents(small.parent / "docs").keys()
    published = [sources & sites.contents(site).keys() for site in (small, other)]
    assert published[0] == published[1] and [it.name for it in published[0]] == ["dot.svg"]
    assert {it.name for it in small.parent.iterdir()} == {
        ".cache", "docs", "mkdocs", "mkdocs.yml", "site"
    }  # fmt: skip


@pytest.mark.slow
def test_a_lesson_of_the_course_passes_the_generic_tests(new_reader, tmp_path):
    site = sites.build_pages([LESSON], tmp_path / "site", "zensical")
    with sites.serve(site) as url:
        reader = new_reader(url)
        work_each_figure(reader.open(LESSON), site, LESSON)
        assert Cell(reader).run() and Cell(reader).outcome == "done"
        reader.page.close()
        # Its theme keeps room for a scroll bar, except where that floats, as on a phone.
        phone = new_reader(url, is_mobile=True)
        assert_accessible(phone.open(LESSON).page, LESSON)
        phone.page.close()


@pytest.mark.slow
def test_answers_reach_the_map_and_the_search_leads_to_a_live_lesson(student):
    page = student.open("sums.md").page
    quizzes.choose(page, "even", "Yes")
    quizzes.master(page, "add")
    page.get_by_role("link", name="Home").first.click()
    page.locator(".pgm-mastery").get_by_text("Mastered").first.wait_for()
    search(page, "hexahedron").click()
    page.wait_for_url("**/learn/cubes.html*")
    student.figure("cube").wait_for()
    assert "74088" in student.says("cube", n=42)
    assert Cell(student).run() == "42"


@pytest.mark.slow
def test_an_embed_is_marked(student):
    page = student.open("embed/quiz/mixed.html", live=False).page
    page.locator("body").click(position={"x": 1, "y": 1})
    quizzes.choose(page, "vowel", "Yes")
    assert "Right." in student.figure("vowel").inner_text()


@pytest.mark.slow
def test_the_folder_and_one_file_work_from_disk(new_reader, small, tmp_path):
    [archive] = small.glob("downloads/*-offline.zip")
    reader = new_reader(delivery.unzipped(archive, tmp_path), offline=True)
    search(reader.open("index.html").page, "hexahedron").click()
    reader.page.wait_for_url("**/learn/cubes.html*")
    reader.wait_for_python()
    assert "74088" in reader.says("cube", n=42)

    site = Site.load(small)
    one_file.write(site, site.chosen(["learn/cubes.md"])[0], tmp_path / "cubes.html")
    reader = new_reader(offline=True).open((tmp_path / "cubes.html").as_uri())
    assert "74088" in reader.says("cube", n=42)


def test_a_package_of_one_lesson_has_no_trace_of_the_others(small, tmp_path):
    site = Site.load(small)
    scorm.write(site, site.chosen(["sums.md"]), tmp_path / "sums.zip")
    delivery.unzipped(tmp_path / "sums.zip", tmp_path)
    index = json.loads((tmp_path / delivery.AWKWARD / "search.json").read_bytes())
    assert {item["location"].partition("#")[0] for item in index["items"]} == {"sums.html"}
    assert "cubes.html" not in (tmp_path / delivery.AWKWARD / "sums.html").read_text("utf-8")


@pytest.mark.slow
def test_prose_follows_its_python_and_a_mistake_is_named(tmp_path):
    files = {"index.md": "It is {{ WORD }} in {{ config.site_name }}.", "index.py": "WORD = 'one'"}
    plugins = ["macros", {"pgm-explainer": {"course": True}}]
    emoji = "markdown_extensions:\n- pymdownx.emoji:\n    emoji_generator: !!python/name:{}\n"
    for word in ("one", "two"):
        files["index.py"] = f"WORD = {word!r}"
        settings = sites.write_course(tmp_path, files, plugins=plugins)
        settings.write_text(settings.read_text() + emoji.format("material.extensions.emoji.to_svg"))
        site = sites.build(settings, tmp_path / "site", "zensical")
        assert f"It is {word} in Test." in (site / "index.html").read_text(encoding="utf-8")
    sites.write_course(tmp_path, {"index.md": "# A\n\n/// widgit | a\n///"})
    result = sites.run(tmp_path, "build", "--engine", "zensical")
    assert (result.returncode, "index.md:3: There is no block" in result.stderr) == (1, True)


@pytest.mark.parametrize("flags", [[], ["--copy"]])
def test_zensical_alone_refuses_a_course(tmp_path, flags):
    assert sites.run(tmp_path, "new", ".", *flags).returncode == 0
    command = [sys.executable, "-m", "zensical", "build"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode and "pgm-explainer build --engine zensical" in result.stderr
