"""All folders on disk share one storage, in which each course must find its own records."""

import json
import shutil

import pytest

from tests.support import sites
from tests.support.quizzes import COURSE, choose

LESSON = {name: COURSE[name] for name in ("index.md", "sums.md", "sums.py")}
LESSON["sums.md"] = LESSON["sums.md"].replace("On to [words](more/words.md).", "")
GROWN = COURSE | {"sums.py": COURSE["sums.py"].replace("It halves.", "Half of it is 1.")}
OTHER = {
    "index.md": "# Home\n",
    "sums.md": "# Rhymes\n\n/// question | even\n///\n",
    "sums.py": """
        @question
        def even():
            return Choose("Does even rhyme with seven?", wrong("Yes", "."), right("No", "."))
    """,
}


def build(folder, files, **settings):
    written = sites.write_course(folder, files, site_name="My course", **settings)
    return sites.build(written, folder / "site")


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return [build(tmp_path_factory.mktemp("disk"), it) for it in (LESSON, GROWN, OTHER)]


def earlier(reader, site):
    """What the course says of the reader's first answer to `even`."""
    reader.open((site / "sums.html").as_uri(), live=False)
    return reader.figure("even").locator(".pgm-earlier").all_inner_texts()


def test_namesakes_are_apart_and_a_moved_or_edited_course_is_itself(new_reader, folders, tmp_path):
    reader, (first, grown, other) = new_reader(), folders
    assert earlier(reader, first) == []
    choose(reader.page, "even", "Yes")
    assert earlier(reader, other) == []
    choose(reader.page, "even", "Yes")
    for site in (shutil.copytree(first, tmp_path / "moved"), grown, first):
        assert earlier(reader, site) == ["✓ Right first time"]
    assert earlier(reader, other) == ["First answer missed"]


@pytest.mark.slow
def test_an_id_tells_twins_apart_and_outlasts_any_edit(new_reader, tmp_path):
    def named(name, identity, files):
        plugins = [{"pgm-explainer": {"course": True, "id": identity}}]
        return build(tmp_path / name, files, plugins=plugins)

    reader = new_reader()
    assert earlier(reader, named("a", "course-a", LESSON)) == []
    choose(reader.page, "even", "Yes")
    assert earlier(reader, named("b", "course-b", LESSON)) == []
    assert earlier(reader, named("c", "course-a", OTHER)) == ["✓ Right first time"]


def test_records_under_the_bare_name_open_whichever_course_comes_first(new_reader, folders):
    reader, (first, _, other) = new_reader(), folders
    even = {"even": {"next": 1, "marks": "1"}}
    old = {
        "pgm-progress:My course": {"format": "pgm-progress", "version": 1, "questions": even},
        "pgm-cell:My course:sums.html#a": {"version": 1, "code": "print(1)"},
        "pgm:My course:shelf:bench:1-2": {"version": 1, "title": "A", "time": 1, "state": {}},
    }
    reader.page.goto((first / "sitemap.xml").as_uri())
    texts = {key: json.dumps(record) for key, record in old.items()}
    reader.page.evaluate("texts => Object.assign(localStorage, texts) && 0", texts)
    assert earlier(reader, other) == earlier(reader, first) == ["✓ Right first time"]
    kept = reader.page.evaluate("({ ...localStorage })")
    for key, text in texts.items():
        assert kept[key] == kept[key.replace("My course", "My course#1")] == text

    tools = reader.open((first / "index.html").as_uri(), live=False).page.locator(".pgm-keeping")
    tools.get_by_role("button", name="Clear", exact=True).click()
    tools.get_by_role("button", name="Yes, clear it").click()
    assert earlier(reader, first) == []
    assert earlier(reader, other) == ["✓ Right first time"]
