"""A rebuild does only the work that a change calls for, and gives the bytes of a cold build."""

import os
import shutil

import pytest
from click.testing import CliRunner
from mkdocs.structure.pages import Page

from site_plugins import cli
from site_plugins.build import progress, workers
from site_plugins.build.finish import Build
from tests.support import sites

DEMO = """
    @widget
    def {name}(n: Annotated[int, Slider("n", 1, 4)] = 1):
        return sentence("{name} #1", {value})
"""
COURSE = {
    "index.md": "# Home\n\nSee [the part](a.md#part).\n\n"
    "/// question | a.asked\n///\n\n/// mastery\n///",
    "a.md": "# A\n\nIt is {{ words.WORD }}.\n\n## Part\n\n"
    "/// widget | one\n///\n\n/// question | asked\n///",
    "a/demos.py": "\n    from . import words" + DEMO.format(name="one", value="words.WORD * n"),
    "a/words.py": "WORD = 'word1'",
    "a/questions.py": "@question\ndef asked():\n    return Numeric('Why1?', 1, 'So.')",
    "b.md": "# B\n\n--8<-- 'snippet.txt'\n\n/// widget | two\n///\n\n```{.python .run}\n1\n```",
    "b.py": "\n    from pathlib import Path"
    + DEMO.format(name="two", value="(Path(__file__).parent / f'{n % 2}.txt').read_text()"),
    "0.txt": "even1",
    "1.txt": "odd1",
    "api.md": "# API\n\n::: own",
}
PLUGINS = ["search", "mkdocstrings", {"pgm-explainer": {"course": True}}]
EVERY_PAGE = {"index.md", "a.md", "b.md", "api.md"}


class Work:
    """The pages that a command had MkDocs convert, and the lessons whose Python workers ran."""

    def __init__(self, monkeypatch):
        self.monkeypatch = monkeypatch
        render, run = Page.render, workers.Workers._run

        def rendering(page, *arguments):
            self.pages.add(page.file.src_uri)
            return render(page, *arguments)

        def running(pool, key, *arguments):
            self.lessons.add(key[0])
            return run(pool, key, *arguments)

        monkeypatch.setattr(Page, "render", rendering)
        monkeypatch.setattr(workers.Workers, "_run", running)

    def of(self, folder, *arguments):
        self.monkeypatch.chdir(folder)
        self.pages, self.lessons = set(), set()
        return CliRunner().invoke(cli.main, arguments, catch_exceptions=False)


@pytest.fixture
def work(monkeypatch):
    return Work(monkeypatch)


@pytest.fixture
def course(tmp_path):
    sites.write_course(tmp_path, COURSE, plugins=PLUGINS, markdown_extensions=["pymdownx.snippets"])
    (tmp_path / "snippet.txt").write_text("snippet1")
    (tmp_path / "own.py").write_text('"""Docstring1."""')
    return tmp_path


def edit(course, name, old, new):
    text = (course / name).read_text()
    assert old in text
    (course / name).write_text(text.replace(old, new))


# The file, its old and new text, the pages converted and the lessons run.
CHANGES = [
    ("docs/a.md", "It is", "It is", set(), set()),
    ("docs/a.md", "It is", "## More\n\nIt was", {"a.md"}, set()),
    ("docs/a/words.py", "word1", "word2", {"a.md"}, {"a/demos.py"}),
    ("docs/a/questions.py", "Why1", "Why2", set(), {"a/questions.py"}),
    ("docs/0.txt", "even1", "even2", set(), {"b.py"}),
    ("snippet.txt", "snippet1", "snippet2", {"b.md"}, set()),
]
CHANGES_FOR_ALL = [
    ("docs/b.md", "# B", "# Bee"),
    ("own.py", "Docstring1", "Docstring2"),
    ("mkdocs.yml", "site_name: Test", "site_name: Other"),
]


def test_a_page_at_the_path_of_a_bundled_one_is_rebuilt_alone(tmp_path, work):
    sites.write_course(tmp_path, {"index.md": "# Home", "learn/em.md": "# EM\n\nOne."})
    assert work.of(tmp_path, "build").exit_code == 0
    edit(tmp_path, "docs/learn/em.md", "One.", "Two.")
    assert work.of(tmp_path, "build").exit_code == 0
    assert work.pages == {"learn/em.md"}
    assert "Two." in (tmp_path / "site/learn/em.html").read_text(encoding="utf-8")


def test_a_rebuild_does_only_what_changed_and_gives_a_cold_builds_bytes(course, work):
    assert work.of(course, "build").exit_code == 0
    for name, old, new, pages, lessons in CHANGES:
        edit(course, name, old, new)
        assert work.of(course, "build").exit_code == 0
        assert (work.pages, work.lessons) == (pages, lessons), name
    assert work.of(course, "export", "offline", "-o", "course.zip").exit_code == 0
    assert (work.pages, work.lessons) == (set(), set())
    warm = sites.contents(course / "site")
    shutil.rmtree(course / ".cache")
    assert work.of(course, "build", "-d", "cold").exit_code == 0
    assert work.pages == EVERY_PAGE
    cold = sites.contents(course / "cold")
    assert [path for path in cold.keys() | warm.keys() if cold.get(path) != warm.get(path)] == []


@pytest.mark.slow
def test_a_change_that_reaches_other_pages_converts_them_all(course, work):
    assert work.of(course, "build").exit_code == 0
    for name, old, new in CHANGES_FOR_ALL:
        edit(course, name, old, new)
        assert work.of(course, "build").exit_code == 0
        assert (work.pages, work.lessons) == (EVERY_PAGE, set()), name
    edit(course, "docs/a.md", "## Part", "## Renamed")
    edit(course, "mkdocs.yml", "site_name:", "validation: {anchors: warn}\nsite_name:")
    for _ in range(2):  # A warning is never forgotten.
        result = work.of(course, "build")
        assert (result.exit_code, "anchor '#part'" in result.output) == (1, True)
    edit(course, "docs/a.md", "## Renamed", "## Part")
    assert work.of(course, "build").exit_code == 0
    edit(course, "docs/a.md", "## Part", "## Renamed")
    assert "anchor '#part'" in work.of(course, "build").output


def test_export_page_builds_only_its_page(course, work, monkeypatch):
    edit(course, "docs/b.py", "return", "1 / 0; return")
    monkeypatch.setattr(progress, "EVERY_SECONDS", 0)
    result = work.of(course, "export", "page", "docs/a.md", "-o", "a.html")
    assert (work.pages, work.lessons) == ({"a.md"}, {"a/demos.py", "a/questions.py"})
    assert "Drawing figures: 2 of 2" in result.output
    assert "It is word1." in (course / "a.html").read_text(encoding="utf-8")
    # A map needs to know the other pages' questions, but not to draw them.
    assert work.of(course, "export", "page", "index.md", "-o", "index.html").exit_code == 0
    assert (work.pages, work.lessons) == (EVERY_PAGE, {"a/questions.py"})


@pytest.mark.slow
@pytest.mark.parametrize("can_fork", [True, False])
def test_each_core_has_a_worker(course, work, monkeypatch, can_fork):
    started, popen = [], workers.subprocess.Popen

    def starting(command, **options):
        if command[-1] != workers.worker_process.__name__:
            return popen(command, **options)
        if not can_fork:  # As on Windows.
            run = f"runpy.run_module({command[-1]!r}, run_name='__main__')"
            command = [command[0], "-c", f"import os, runpy; del os.fork; {run}"]
        started.append(popen(command, **options))
        return started[-1]

    monkeypatch.setattr(workers, "cores", lambda: 3)
    monkeypatch.setattr(workers.subprocess, "Popen", starting)
    assert work.of(course, "build").exit_code == 0
    assert len(started) == (3 if can_fork else 5)
    assert all(worker.returncode == 0 for worker in started)


def test_demos_are_explored_while_mkdocs_converts_and_only_once(course, work, monkeypatch):
    submit, finish, jobs = workers.Workers.submit, Build.finish, []

    def submitting(pool, module, *arguments):
        jobs.append((module, submit(pool, module, *arguments)))
        return jobs[-1][1]

    def finishing(*arguments):
        assert [module for module, _ in jobs] == ["a/demos.py", "b.py"]
        return finish(*arguments)

    monkeypatch.setattr(workers.Workers, "submit", submitting)
    monkeypatch.setattr(Build, "finish", finishing)
    assert work.of(course, "build").exit_code == 0
    assert jobs[:2] == jobs[2:4]


def test_a_file_saved_during_a_build_is_read_again(course, work):
    os.utime(course / "docs/a/words.py", (2**32, 2**32))
    for _ in range(2):
        assert work.of(course, "export", "page", "a.md", "-o", "a.html").exit_code == 0
        assert "a/demos.py" in work.lessons
