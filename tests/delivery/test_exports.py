"""The folder and the one-file page, opened from disk."""

import json
import re
import shutil
import zipfile

import pytest

from site_plugins import markup
from site_plugins.errors import CourseError
from site_plugins.exports import hosted, one_file
from site_plugins.exports.scorm import capacity
from site_plugins.exports.selection import select
from site_plugins.exports.site import Site
from site_plugins.exports.styles import FigureStyles
from site_plugins.exports.writing import write_zip
from tests.support import delivery, sites, widgets
from tests.support.cells import Cell

SAME_TEXT = """(view, html) => {
    const expected = document.createElement("template")
    expected.innerHTML = html
    return view.textContent == expected.content.textContent
}"""


def assert_python_draws_each_demo(reader):
    """Reset goes to Python, once it is live."""
    reader.page.wait_for_selector("[data-spec]:not([data-status=live])", state="detached")
    for demo in reader.page.locator("figure[data-widget]:has([data-action=reset])").all():
        spec = json.loads(demo.get_attribute("data-spec"))
        demo.locator("[data-action=reset]").dispatch_event("click")
        reader.settle()
        assert demo.get_attribute("data-status") == "live", spec["id"]
        assert demo.locator(".pgm-view").evaluate(
            SAME_TEXT, widgets.reply(spec, spec["start"]).html
        )


def one_file_of(site, source, folder):
    built, target = Site.load(site), folder / delivery.AWKWARD / "lesson (1).html"
    one_file.write(built, built.chosen([source])[0], target)
    return target


def test_the_course_works_from_a_folder(new_reader, site, tmp_path):
    [archive] = (site / "downloads").glob("*-offline.zip")
    reader = new_reader(delivery.unzipped(archive, tmp_path), offline=True)
    built = Site.load(site)
    lessons = [page for page in built.pages if page.figures]
    # Every page starts Python alike, so a few stand for all the scripts and packages.
    wanted = {it for page in lessons for it in page.required if re.search(r"\.js$|^package", it)}
    while wanted:
        page = max(lessons, key=lambda page: len(wanted.intersection(page.required)))
        wanted -= {*page.required}
        assert_python_draws_each_demo(reader.open(page.path))
    for page in lessons:
        for name in page.assets:
            assert (tmp_path / delivery.AWKWARD / "pgm" / name.replace(".bin", ".bin.js")).exists()
    found = delivery.search(reader.open("index.html").page, "collider")
    assert found.startswith(f"{reader.base}glossary.html")
    assert reader.requests == []


def test_each_lesson_of_the_course_fits_one_file(site, tmp_path):
    lessons = [page for page in Site.load(site).pages if page.source.startswith("learn/")]
    assert lessons
    for page in lessons:
        assert one_file_of(site, page.source, tmp_path).stat().st_size < 12_000_000, page.source


def test_a_formula_with_a_slot_needs_only_the_small_font(site):
    built = Site.load(site)
    [page] = built.chosen(["learn/separation.md"])
    fonts = FigureStyles(built).maths_fonts(built.read(page.path).decode(), page.assets)
    assert fonts == ["font-maths"]


def test_a_lesson_of_the_course_works_as_one_file(new_reader, site, tmp_path):
    file = one_file_of(site, "learn/separation.md", tmp_path)
    reader, asked = new_reader(offline=True), []
    reader.page.on("request", lambda request: asked.append(request.url))
    assert_python_draws_each_demo(reader.open(file.as_uri()))
    cell = Cell(reader)
    cell.open_editor()
    assert "Separated: True" in cell.run()
    assert [url for url in asked if not url.startswith("data:")] == [reader.page.url]
    assert reader.page.evaluate("document.fonts.check('1em \"PGM Maths\"')")
    links = reader.page.locator("a[href]").evaluate_all(
        "all => all.map(it => it.getAttribute('href'))"
    )
    assert [link for link in links if not re.match("#|https://", link)] == []


def test_one_file_holds_only_what_its_demos_may_import(new_reader, small, tmp_path):
    reader = new_reader(offline=True)
    for name, demo, n, answer, held in [
        ("squares", "square", 4321, "18671041", []),
        ("cubes", "cube", 77, "July", ["stdlib-rest"]),
        ("sums", "total", 100, "5050", ["package-numpy"]),
    ]:
        file = one_file_of(small, f"learn/{name}.md", tmp_path / name)
        assert (
            re.findall('data-asset="(stdlib-rest|package-numpy)', file.read_text("utf-8")) == held
        )
        assert answer in reader.open(file.as_uri()).says(demo, n=n)
        assert reader.page.evaluate("[...document.images].every(it => it.naturalWidth == 9)")


def test_the_folder_also_works_from_a_server(new_reader, small, tmp_path):
    delivery.unzipped(small / "downloads/test-offline.zip", tmp_path)
    with sites.serve(tmp_path / delivery.AWKWARD, delivery.Moodle) as url:
        reader = new_reader(url, service_workers="allow").open("learn/cubes.html")
        assert "74088" in reader.says("cube", n=42)
        assert reader.page.evaluate("navigator.serviceWorker.getRegistration()") is None


def test_the_command_writes_the_hosted_download_again_and_gives_its_size(small, tmp_path):
    result = sites.run(small.parent, "export", "offline", "-o", tmp_path / "new/course.zip")
    hosted = (small / "downloads/test-offline.zip").read_bytes()
    assert f"({len(hosted) / 1e6:.1f} MB)" in result.stdout, result.stderr
    assert f"zip, {len(hosted) / 1e6:.1f} MB" in (small / "index.html").read_text(encoding="utf-8")
    assert (tmp_path / "new/course.zip").read_bytes() == hosted


def test_downloads_hold_no_downloads_and_no_dead_links(small):
    for archive in (small / "downloads").iterdir():
        with zipfile.ZipFile(archive) as files:
            assert not [name for name in files.namelist() if re.search(r"\.zip|sw\.js", name)]
            assert_no_dead_links({name: files.read(name) for name in files.namelist()})


def assert_no_dead_links(files):
    for path in (path for path in files if path.endswith(".html")):
        for address in re.findall(r'\s(?:href|src)="([^"]*)"', files[path].decode()):
            assert markup.target(address, path) in {None, *files}, (path, address)


def test_a_choice_of_pages_leaves_no_trace_of_the_others(small):
    site = Site.load(small)
    files = select(site, site.chosen(["docs\\learn\\squares.md"]))
    assert [path for path in files if re.search(r"\.html|numpy", path)] == ["learn/squares.html"]
    assert len([path for path in files if "pgm/lesson." in path]) == 1
    assert b"hexahedron" not in files["search/search_index.json"]
    assert b">cubes</span>" in files["learn/squares.html"]
    assert_no_dead_links(files)


def test_a_mistake_is_named_and_the_last_export_survives(small, tmp_path):
    good = one_file_of(small, "learn/cubes.md", tmp_path).rename(tmp_path / "good.html")
    before = good.read_bytes()
    result = sites.run(small.parent, "export", "page", "learn/cube.md", "-o", good)
    assert result.returncode == 1
    assert "Did you mean 'learn/cubes.md'?" in result.stderr
    assert "Traceback" not in result.stderr
    with pytest.raises(TypeError):
        write_zip(tmp_path / "good.html", {"a": b"written", "b": None})
    with pytest.raises(CourseError, match="could not be written"):
        write_zip(tmp_path / "good.html" / "course.zip", {})
    assert [(it, it.read_bytes()) for it in tmp_path.rglob("*") if it.is_file()] == [(good, before)]


def test_a_course_too_long_for_an_lms_is_still_hosted(small, tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "CAPACITY", 0)
    site = Site.load(shutil.copytree(small, tmp_path / "site", ignore=lambda *_: ["downloads"]))
    hosted.complete(site, "build")
    assert [file.name for file in (site.folder / "downloads").iterdir()] == ["test-offline.zip"]
    assert b"Export the course in parts" in site.read("index.html")
    assert b"scorm.zip" not in site.read("index.html")


def test_a_page_that_does_not_build_is_named_by_the_export(tmp_path):
    sites.write_course(tmp_path, {"index.md": "# Home\n\n/// widget | absent\n///"})
    result = sites.run(tmp_path, "export", "offline", "-o", "course.zip")
    assert result.returncode == 1
    assert "index.md:3: 'absent' needs the file index.py" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "course.zip").exists()


def test_the_workbench_as_one_file_has_numpy(new_reader, site, tmp_path):
    file = one_file_of(site, "workbench.md", tmp_path)
    cell = Cell(new_reader(offline=True).open(file.as_uri()))
    assert cell.run("import numpy\nprint(numpy.arange(4).sum())") == "6"
