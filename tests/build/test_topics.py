"""Which id and topic a question gets, and the mistakes that an author can make about them."""

import html
import json

import pytest

from tests.support import sites, widgets
from tests.support.quizzes import COURSE

EXTRA = """
    # Extra

    /// question | sums.even
    ///

    /// question | renamed
        id: old_name
        topic: more/words.md
    ///
"""
RENAMED = '@question\ndef renamed():\n    return Numeric(rich("$x^0$?"), 1, "One.")'


def test_ids_and_topics(tmp_path):
    nav = ["index.md", "aside.md", "extra.md", {"Week 1": ["sums.md", "more/words.md"]}]
    settings = sites.write_course(
        tmp_path, COURSE | {"extra.md": EXTRA, "extra.py": RENAMED}, nav=nav
    )
    site = sites.build(settings, tmp_path / "site")
    assert [spec["start"]["key"] for spec in widgets.specs(site, "extra.md")] == [
        "even",
        "old_name",
    ]
    assert json.loads(widgets.specs(site, "index.md")[0]["start"]["topics"]) == [
        ["Sums", "sums.html", {"even": 1}, {"add": 0.5}, "sums.html#fig-add", "", "Week 1"],
        ["Words", "more/words.html", {"old_name": 0.1, "vowel": 1}, {}, "", "", "Week 1"],
    ]
    assert json.loads((site / "demos.json").read_text()) == []


def test_a_title_with_entities_reads_as_written(tmp_path):
    files = {
        "index.md": "# Home\n\n/// mastery\n///",
        "a.md": "# Bayes' rule & more\n\n/// question | renamed\n///",
        "a.py": RENAMED,
    }
    theme = {"name": "material", "features": ["navigation.footer"]}
    settings = sites.write_course(tmp_path, files, theme=theme, markdown_extensions=["smarty"])
    page = html.unescape(
        (sites.build(settings, tmp_path / "site") / "index.html").read_text("utf-8")
    )
    assert 'aria-label="Next: Bayes’ rule & more"' in page
    assert '<a href="a.html">Bayes’ rule & more</a>' in page


@pytest.mark.parametrize(
    ("block", "remedy"),
    [
        ("/// mastery\n    Week 1: [summs.md]\n///", "a.md:1: There is no page 'summs.md'. Did"),
        ("/// mastery\n    Week 1: sums.md\n///", "a.md:1: Each option of a mastery block"),
        ("/// question | other.even\n///", "a.md:1: Another question is called 'even'"),
    ],
)
def test_a_mistake_is_reported(tmp_path, block, remedy):
    files = COURSE | {"a.md": block, "other.py": RENAMED.replace("renamed", "even")}
    assert remedy in sites.mkdocs(sites.write_course(tmp_path, files), tmp_path / "site").stderr
