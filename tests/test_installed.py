"""The package as a teacher gets it: installed outside the checkout, with no Node."""

import re
import shlex
import subprocess
import sys
import zipfile

import pytest

from site_plugins.errors import CourseError
from site_plugins.prepare import node
from tests.support import lms, sites

TUTORIAL = (sites.ROOT / "docs/manual/first-widget.md").read_text(encoding="utf-8")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """The environment of a shell that has only a new virtual environment on its PATH.

    The wheel is built from the sdist, as pip does for a source archive or a git address.
    """
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", sites.ROOT)
    run(sys.executable, "-m", "venv", folder / "venv")
    run(
        folder / "venv/bin/pip",
        "install",
        "--quiet",
        "--no-compile",
        *(folder / "dist").glob("*.whl"),
    )
    return {"PATH": str(folder / "venv/bin"), "PIP_NO_INDEX": "1", "HOME": str(folder)}


def follow_the_tutorial(folder, teacher):
    commands = re.findall(r"^\$ (pgm-explainer (?!serve).*)", TUTORIAL, re.MULTILINE)
    run(*shlex.split(commands[0]), cwd=folder, env=teacher)
    course = folder / "my-course"
    for name, text in re.findall(r'```\w+ title="(.*?)"\n(.*?)```', TUTORIAL, re.DOTALL):
        (course / name).write_text(text, encoding="utf-8")
    for command in [*commands[1:], "pgm-explainer export offline -o folder.zip"]:
        run(*shlex.split(command), cwd=course, env=teacher)
    return course


def work_each_form(course, new_reader):
    with zipfile.ZipFile(course / "folder.zip") as archive:
        archive.extractall(course / "folder")
    launch_page = lms.install(course / "course.zip", course)
    with sites.serve(course) as url:
        files = [course / "pendulum.html", course / "folder/pendulum.html"]
        for address in [f"{url}site/pendulum.html", *(file.as_uri() for file in files)]:
            reader = new_reader().open(address)
            assert reader.says("swing", length=2.5) == "At 2.5 m, one swing takes 3.17 s."
        reader.open(files[1].with_stem("lesson").as_uri())
        assert "grows to 673 by year 20" in reader.says("growth", rate=10, years=20)

        visit = lms.Visit(new_reader(url), launch_page)
        visit.lesson.locator(".md-nav--primary").get_by_role("link", name="pendulum").click()
        visit.lesson.get_by_label("Length, m").fill("4")
        visit.lesson.get_by_text("4.01 s").first.wait_for()
        visit.lesson.locator("#fig-four_metres input[name=typed]").fill("4,0")
        visit.lesson.get_by_role("button", name="Check").click()
        visit.shell.get_by_text("Best score: 50%").wait_for()
        assert visit.leave()["cmi.core.score.raw"] == "50"


@pytest.mark.slow
def test_a_teacher_gets_from_the_wheel_to_every_export(teacher, tmp_path, new_reader):
    """One test, so that the wheel is built once however the tests are shared out."""
    course = follow_the_tutorial(tmp_path, teacher)
    work_each_form(course, new_reader)
    assert (course / (course / "requirements.txt").read_text().strip()).is_file()

    # A lesson and its Python come from the wheel, and so do the words.
    theme, nav = {"name": "material", "language": "de"}, ["index.md", "learn/energy.md"]
    sites.write_course(tmp_path / "kurs", {"index.md": "# Kurs"}, theme=theme, nav=nav)
    with sites.previewing(tmp_path / "kurs", "pgm-explainer", env=teacher) as url:
        reader = new_reader(url).open("learn/energy.md")
        before = reader.says("energy_to_probability", e3=0)
        assert reader.says("energy_to_probability", e3=-1) != before
        assert "Einbetten" in reader.figure("energy_to_probability").inner_text()
        reader.page.close()

    # With no course in the current folder, the commands take the bundled one.
    (tmp_path / "empty").mkdir()
    export = ["pgm-explainer", "export", "page", "learn/separation.md", "-o", "lesson.html"]
    run(*export, cwd=tmp_path / "empty", env=teacher)
    reader = new_reader().open((tmp_path / "empty/lesson.html").as_uri())
    assert "are separated" in reader.says("separation", graph="line", seen="s", xs="a", ys="b")


def test_a_missing_node_is_explained(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CourseError, match=r"`node` was not found.*nodejs\.org"):
        node.run("node", "--version")
