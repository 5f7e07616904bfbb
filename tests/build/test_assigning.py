"""A teacher's own course that includes the bundled one's lessons, demos and questions by name."""

import json
import re

import pytest

from site_plugins import assigning, bundled, markup, project
from site_plugins.engines import configuration
from site_plugins.errors import CourseError
from tests.support import sites

LESSON = "learn/energy.md"
OWN = {
    "index.md": """
        # Ours and yours

        Read [the lesson](learn/energy.md).

        /// question | learn/why-graphs.{question}
        ///

        /// mastery
        ///
        """,
    # These have the names of ours.
    "learn/energy.py": "raise RuntimeError('Not the Python of the bundled lesson')",
    "learn/factors.md": "# My own factors",
}


def a_question_of(page):
    return next(it for it in assigning.blocks_of(page) if it.kind == "question").line.split(".")[-1]


def specs(html):
    figures = markup.find(html, "<figure [^>]*data-spec")
    return {it["id"]: it for it in (json.loads(markup.attribute(f, "data-spec")) for f in figures)}


@pytest.mark.parametrize("engine", ["mkdocs", pytest.param("zensical", marks=pytest.mark.slow)])
def test_a_course_includes_our_pages_and_nothing_dangles(tmp_path, engine):
    question = a_question_of("learn/why-graphs.md")
    files = OWN | {"index.md": OWN["index.md"].format(question=question)}
    nav = ["index.md", {"Week 1": [LESSON, "learn/factors.md"]}, "glossary.md"]
    settings = sites.write_course(tmp_path, files, nav=nav, validation={"anchors": "warn"})
    before = sites.contents(tmp_path / "docs")
    site = sites.build(settings, tmp_path / "site", engine)
    assert sites.contents(tmp_path / "docs") == before

    pages = {it: (site / it).read_text() for it in ("learn/energy.html", "glossary.html")}
    for path, html in pages.items():
        for link in markup.find(html, r"<a\s"):
            address = markup.attribute(link, "href")
            if target := markup.target(address, path):
                anchor = address.partition("#")[2]
                assert not anchor or f'id="{anchor}"' in (site / target).read_text(), link
                assert (site / target).exists(), link
    lesson = pages["learn/energy.html"]
    left_out = re.search(r"\[([\w ]+)\]\(partition\.md", (bundled.DOCS / LESSON).read_text())[1]
    assert left_out in lesson and "partition.html" not in lesson and 'href="factors.html"' in lesson
    assert 'class="admonition tip"' in lesson and 'class="lead"' in lesson and "{{" not in lesson
    assert 'href="learn/energy.html#free-energy"' in pages["glossary.html"]
    assert "My own factors" in (site / "learn/factors.html").read_text()

    topics = json.loads(specs((site / "index.html").read_text())["mastery--1"]["start"]["topics"])
    assert [it[0] for it in topics] == ["Ours and yours", "Energy-based models"]
    assert question in topics[0][2] and "huge_energies" in topics[1][2]
    assert (site / "embed/free_energy.html").exists() and not list(site.rglob("*.py"))
    search = site / ("search.json" if engine == "zensical" else "search/search_index.json")
    assert "learn/energy.html#free-energy" in search.read_text()


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("learn/seperation.md", "'learn/separation.md'"),
        ("separation.md", "'learn/separation.md'"),
        ("learn/energy", "'learn/energy.md'"),
        ("learn/why_graphs.md", "'learn/why-graphs.md'"),
    ],
)
def test_a_misspelt_lesson_names_the_near_ones(tmp_path, name, meant):
    settings = sites.write_course(tmp_path, {"index.md": "# Home"}, nav=["index.md", name])
    with pytest.raises(CourseError, match=rf"mkdocs.yml:3: .*Did you mean {meant}"):
        configuration.settings_of(settings, "hosting")


def test_only_what_the_teacher_lacks_is_assigned(tmp_path):
    files = dict.fromkeys(["glossary.de.md", "en/notation.md", "learn/markov.md"], "# Mine")
    nav = ["glossary.md", "notation.md", "learn/markov.md", "api/energy.md", f"./{LESSON}"]
    settings = sites.write_course(tmp_path, files, nav=[*nav, "https://example.org/learn/energy"])
    assert configuration.settings_of(settings, "hosting").assigned == (LESSON,)


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("learn/enrgy.free_energy", "write learn/energy.free_energy"),
        ("learn/energy.free_enrgy", "Did you mean 'free_energy'"),
        ("learn/energy.huge_energies\n///\n\n/// question | huge_energies", "id: my_huge_energies"),
    ],
)
def test_a_mistake_with_our_figures_is_placed_in_the_teachers_page(
    command, tmp_path, block, message
):
    python = "@question\ndef huge_energies():\n    return Numeric('One?', 1, 'It is.')"
    sites.write_course(tmp_path, {"index.md": f"/// widget | {block}\n///", "index.py": python})
    status, output = command("build")
    assert status == 1 and message in output and re.search(r"docs/index.md:[14]: ", output)


def test_every_figure_of_every_lesson_is_listed(command):
    assert re.search(r"learn/why-graphs.md +Why graphs", command("lessons")[1])
    assert "/// widget | learn/energy.free_energy " in command("lessons", "energy")[1]
    assert "Did you mean 'learn/energy.md'?" in command("lessons", "enrgy")[1]
    for page in (it for it in bundled.pages() if it.startswith("learn/")):
        shown = re.findall(
            r"(?m)^/// (?:widget|question) \| (\w+)$", (bundled.DOCS / page).read_text()
        )
        assert set(shown) <= {it.line.split(".")[-1] for it in assigning.blocks_of(page)}


def test_a_copy_builds_alone_and_keeps_its_questions_ids(command, tmp_path):
    page = "learn/factors.md"
    sites.write_course(tmp_path, {"index.md": "# Home"}, nav=["index.md", page])

    def keys():
        assert command("export", "page", page, "-o", "page.html")[0] == 0
        found = specs((tmp_path / "page.html").read_text())
        return {name: it["start"].get("key") for name, it in found.items()}, found

    assigned, _ = keys()
    assert "Wrote docs/learn/common/binary_factors.py" in command("copy", page)[1]
    copied, found = keys()
    assert copied == assigned and any(copied.values())
    assert not any(it["module"].startswith("_bundled") for it in found.values())


def test_a_copy_overwrites_nothing(command, tmp_path):
    assert "No mkdocs.yml is here" in command("copy", LESSON)[1]
    shared = "learn/common/binary_factors.py"
    sites.write_course(tmp_path, {shared: "# Reworded", "learn/energy/demos.py": "# Mine"})
    before = sites.contents(tmp_path)
    assert "nothing was written" in command("copy", LESSON)[1]
    assert sites.contents(tmp_path) == before

    assert f"Kept your docs/{shared}" in command("copy", "learn/factors.md")[1]
    assert "# Reworded" in (tmp_path / "docs" / shared).read_text()
    before = sites.contents(tmp_path)
    assert "You have this page already" in command("copy", "learn/factors.md")[1]
    assert sites.contents(tmp_path) == before


def test_an_upgrade_reaches_a_course_through_its_cache(command, tmp_path, monkeypatch):
    ours = tmp_path / "package"
    python = "@widget\ndef demo():\n    return sentence('A mistaek.')"
    sites.write_course(
        ours, {"glossary.md": "A tpyo.\n\n/// widget | demo\n///", "glossary.py": python}
    )
    bundled.pages()
    monkeypatch.setattr(bundled, "DOCS", ours / "docs")
    sites.write_course(tmp_path, {"index.md": "# Home"}, nav=["index.md", "glossary.md"])

    def glossary():
        with project.built_for_export(project.settings_for("preview"), "mkdocs") as site:
            return site.read("glossary.html").decode()

    assert "A tpyo." in glossary()
    for file in (ours / "docs").iterdir():
        file.write_text(file.read_text().replace("tpyo", "typo").replace("mistaek", "mistake"))
    assert "A typo." in (html := glossary()) and "A mistake." in html
