"""The command line, and the edit loop under `serve`."""

import socket
import subprocess
import time
from urllib.request import urlopen

import pytest
import yaml

from site_plugins import project
from tests.support import sites


@pytest.mark.parametrize(
    "name",
    [
        "",
        "new",
        "lessons",
        "copy",
        "words",
        "serve",
        "build",
        "export offline",
        "export page",
        "export scorm",
    ],
)
def test_help_has_an_example(command, name):
    assert f"  pgm-explainer {name}" in command(*name.split(), "--help")[1].partition("Example")[2]


def test_the_version_is_given(command):
    assert command("--version") == (0, "pgm-explainer, version 0.2.0\n")


def test_new_never_overwrites(command, tmp_path):
    (tmp_path / "mine/docs").mkdir(parents=True)
    (tmp_path / "mine/docs/lesson.py").write_text("precious")
    status, said = command("new", "mine")
    assert (status, "lesson.py: This is already there" in said) == (1, True)
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == ["precious"]


def test_each_new_course_has_an_id_of_its_own(command, tmp_path):
    ids = set()
    for name, *flags in (["a"], ["b"], ["c", "--copy"]):
        command("new", name, *flags)
        settings = yaml.safe_load((tmp_path / name / "mkdocs.yml").read_text())
        ids.add(settings["plugins"][-1]["pgm-explainer"]["id"])
    assert len(ids) == 3


def test_new_can_copy_the_bundled_course(command, tmp_path):
    assert command("new", "mine", "--copy")[0] == 0
    for name in ("docs/learn/separation/demos.py", "docs/workbench.py"):
        assert (tmp_path / "mine" / name).read_bytes() == (sites.ROOT / name).read_bytes()
    assert "-r requirements.txt" in (tmp_path / "mine/.github/workflows/pages.yml").read_text()


@pytest.mark.parametrize("workflow", [".github/workflows", "site_plugins/starter"])
def test_the_pages_workflows_use_actions_on_a_supported_node(workflow):
    text = (sites.ROOT / workflow / "pages.yml").read_text()
    assert "upload-pages-artifact@v5" in text and "deploy-pages@v5" in text


@pytest.mark.parametrize("address", ["99999", "127.0.0.1:99999", "0", "localhost", "-1"])
def test_an_impossible_port_is_explained(command, tmp_path, address):
    sites.write_course(tmp_path, {"a.md": "# A"})
    status, said = command("serve", "-a", address)
    assert (status, "no port from 1 to 65535" in said) == (1, True)


def test_the_bundled_course_is_never_taken_for_yours(command, tmp_path, monkeypatch, capsys):
    assert project.settings_file() == sites.ROOT / "mkdocs.yml"
    assert "bundled course" in capsys.readouterr().err
    sites.write_course(tmp_path, {"week/a.md": "# A"})
    monkeypatch.chdir(tmp_path / "docs/week")
    status, said = command("export", "scorm", "-o", "course.zip")
    assert (status, f"Run this in its folder, {tmp_path}" in said) == (1, True)


def test_a_port_in_use_is_explained(tmp_path):
    sites.write_course(tmp_path, {"a.md": "# A"})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        arguments = [sites.COMMAND, "serve", "-a", str(port)]
        result = subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=False)
    assert result.returncode == 1
    assert f"pgm-explainer serve -a {port + 1}" in result.stderr.decode()


LESSONS = {
    "index.md": "# Home\n\n/// question | a.sum_of\n///\n\n/// mastery\n///",
    "a.md": "It is {{ helper.WORD }}.\n\n/// widget | one\n///\n\n/// question | sum_of\n///",
    "a.py": """
        from pathlib import Path
        from . import helper

        DATA = (Path(__file__).parent / "data.txt").read_text()

        @widget
        def one():
            return sentence("own1 #1 #2", helper.WORD, DATA)

        @question
        def sum_of():
            return Numeric(f"Why {helper.WORD}?", 1, "Because.")
    """,
    "helper.py": "WORD = 'word1'",
    "data.txt": "data1",
    "b.md": "# B\n\n/// widget | two\n///",
    "b.py": "@widget\ndef two():\n    return sentence('untouched')",
}


def test_serve_follows_each_kind_of_save_and_survives_a_mistake(tmp_path):
    sites.write_course(tmp_path, LESSONS)

    def save(name, old, new):
        file = tmp_path / "docs" / name
        file.write_text(file.read_text().replace(old, new))

    def eventually(read, text):
        deadline = time.monotonic() + 60
        while text not in read():
            assert time.monotonic() < deadline, (tmp_path / "serve.log").read_text()
            time.sleep(0.1)

    with sites.previewing(tmp_path) as url:

        def shows(page, text):
            eventually(lambda: urlopen(url + page, timeout=60).read().decode(), text)

        save("a.py", "own1", "own2")
        shows("a.html", "own2 word1 data1")
        save("helper.py", "word1", "word2")
        shows("a.html", "It is word2.")
        shows("index.html", "Why word2?")
        save("data.txt", "data1", "data2")
        shows("a.html", "own2 word2 data2")
        save("a.md", "It is", "It was")
        shows("a.html", "It was word2.")

        save("helper.py", "'word2'", "1 / 0")
        eventually((tmp_path / "serve.log").read_text, "helper.py:3: ZeroDivisionError")
        shows("b.html", "helper.py:3: ZeroDivisionError")
        save("helper.py", "1 / 0", "'word3'")
        shows("a.html", "own2 word3 data2")
        shows("b.html", "untouched")
        save("../mkdocs.yml", "site_name: Test", "site_name: Test: <b>")
        shows("b.html", "mapping values are not allowed")
        save("../mkdocs.yml", "Test: <b>", "Test")
        shows("b.html", "untouched")
    assert "Traceback" not in (tmp_path / "serve.log").read_text()


@pytest.mark.slow
def test_the_open_page_follows_a_renamed_lesson(tmp_path, new_reader):
    sites.write_course(tmp_path, {name: LESSONS[name] for name in ("b.md", "b.py")})
    with sites.previewing(tmp_path) as url:
        page = new_reader(url).open("b.md").page
        (tmp_path / "docs/b.md").rename(tmp_path / "docs/c.md")
        page.get_by_text("needs the file c.py").wait_for()
        (tmp_path / "docs/b.py").rename(tmp_path / "docs/c.py")
        page.wait_for_url("**/c.html")
        page.get_by_text("untouched").first.wait_for()
        page.close()
