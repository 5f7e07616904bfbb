"""Runnable cells keep their promises in a browser."""

import json
import re

import pypdfium2
import pytest
from filelock import FileLock

from site_plugins.exports import one_file
from site_plugins.exports.site import Site
from tests.support import delivery, sites
from tests.support.accessibility import AXE, VIOLATIONS
from tests.support.cells import Cell
from tests.support.workbench import Workbench

KEY = "pgm-cell:/:index.md#cell-1"
COURSE = {
    "index.md": """
        # Home

        Go [on](alone.md).

        /// widget | root
        ///

        ```{.python .run data-from="root"}
        print("n is", n)
        ```
    """,
    "index.py": '''
        import math
        from site_plugins.kit.provides import provides

        @provides(lambda n: {"n": n})
        @widget
        def root(n: Annotated[int, Slider("Area", 0, 9999, step=1)] = 4) -> View:
            """Roots."""
            return sentence("The side is #1.", math.isqrt(n))
    ''',
    "alone.md": """
        # Alone

        ```{.python .run}
        import calendar
        def name(month):  # A comment.
            return calendar.month_name[month] + "!"
        name(7)
        ```
    """,
}


@pytest.fixture(scope="module")
def built(shared_folder):
    folder = shared_folder / "cells"
    with FileLock(shared_folder / "cells.lock"):
        if not (folder / "site" / "sw.js").exists():
            sites.build(sites.write_course(folder, COURSE), folder / "site")
    return folder / "site"


@pytest.fixture(scope="module")
def url(built):
    with sites.serve(built) as address:
        yield address


@pytest.fixture
def home(new_reader, url):
    return new_reader(url).open("index.md")


def fetched(reader, part):
    return any(part in address for address in reader.requests)


def test_a_cell_is_highlighted_code_without_javascript(new_reader, url):
    page = new_reader(url, java_script_enabled=False).open("alone.md").page
    assert page.locator("figure pre .k").all_inner_texts() == ["def", "return"]
    assert not page.get_by_role("button", name="Run").is_visible()


def test_nothing_loads_or_runs_until_the_reader_asks(home, built):
    stored = json.dumps({"version": 1, "code": "print('<b>mine</b>')"})
    home.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, stored])
    home.page.goto("about:blank")
    home.open("index.html?code=print(1)#root/1?n=9&code=print(1)")
    assert "The side is 3." in home.says("root")
    cell = Cell(home)
    pythons = [worker for worker in home.page.workers if "/pgm/" in worker.url]
    assert (cell.outcome, len(pythons)) == (None, 1)
    assert not fetched(home, "editor.") and not fetched(home, "stdlib-common")
    assert [demo["id"] for demo in json.loads((built / "demos.json").read_text())] == ["root"]

    assert cell.run() == "<b>mine</b>"
    cell.press("Reset")
    assert cell.run() == "n is 9"
    assert not fetched(home, "editor.") and not fetched(home, "numpy")


def test_imports_values_and_mistakes(home):
    cell = Cell(home)
    hidden = "try:\n    np = __import__('numpy')\nexcept:\n    np = None\nint(np.arange(5).sum())"
    assert cell.run(f"print('once')\n{hidden}") == "once\n10"
    assert cell.run("import sqlite3, calendar\ncalendar.month_name[7]") == "'July'"

    cell.run("from pgm_core import examples\nm = examples.sprinkler()\nshow(m)\nm.marginals()")
    counts = [cell.output.locator(it).count() for it in (".pgm-diagram", "table", ".pgm-bars")]
    assert counts == [1, 4, 4]
    assert "0.6471" in cell.output.inner_text()

    said = cell.run("import pgm_core\npgm_core.examples.asia().marginals({'nope': 'yes'})")
    assert re.findall('File "(.*)", line (.)', said) == [("<cell>", "2")]
    assert "marginals({'nope': 'yes'})" in said and "There is no variable 'nope'" in said
    for code, words in {
        "prnt(1)": "Did you mean: 'print'?",
        "input('Name? ')": "A cell cannot ask for input.",
        "exit()": "The code ended at exit().",
        "def f(): f()\nf()": "The calls go too deep.",
        "[0] * 10**10": "more memory than",
        "import numpy\nnumpy.zeros((10**5, 10**5))": "more memory than",
        "[0] * 10**9": "more memory than",
    }.items():
        assert words in cell.run(code)
    assert cell.run("1 + 1") == "2"


def test_a_crash_of_python_is_explained(home):
    cell = Cell(home)
    deep = "import sys, functools\nsys.setrecursionlimit(10**6)\n"
    said = cell.run(deep + "@functools.cache\ndef f(n): return f(n + 1)\nf(0)")
    assert "recursion" in said and cell.outcome == "failed"
    assert cell.run("1 + 1") == "2"
    home.problems.clear()


def test_an_endless_loop_is_capped_and_stopped_and_no_demo_notices(home):
    cell = Cell(home)
    code = "import math\nmath.isqrt = lambda n: -1\nwhile True: print('again')"
    cell.start(code)
    cell.output.get_by_text("Only the first 20,000 characters").wait_for()
    assert "The side is 70." in home.says("root", n=4900)
    cell.press("Stop")
    assert 19_000 < len(cell.finish()) < 20_100
    assert (cell.outcome, cell.code) == ("stopped", code)
    assert cell.run("import math\nmath.isqrt(n)") == "70"


@pytest.mark.slow
def test_random_numbers_differ_between_visits(home):
    snapshots = "caches.open('pgm-snapshots').then(it => it.keys()).then(it => it.length)"
    for _ in range(300):
        if home.page.evaluate(snapshots):
            break
        home.page.wait_for_timeout(100)
    assert home.page.evaluate(snapshots)
    drawn = set()
    for _ in range(2):
        drawn.add(float(Cell(home).run("import random\nrandom.random()")))
        home.page.reload()
    assert len(drawn) == 2


def test_the_editor_works_by_keyboard_and_is_accessible(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell, page = Cell(reader), reader.page
    before = cell.figure.bounding_box()
    cell.figure.get_by_role("button", name="Run").focus()
    page.keyboard.press("Shift+Tab")
    page.locator(".cm-focused").wait_for()
    assert cell.figure.bounding_box() == before
    page.keyboard.press("Control+End")
    page.keyboard.type("\nif True:\nshow(name(1), {'on': 0.25, 'off': 0.75}); nope")
    page.keyboard.press("Control+Enter")
    assert cell.finish().startswith("January!")
    assert cell.code.endswith("\n    show(name(1), {'on': 0.25, 'off': 0.75}); nope")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Run"

    page.add_style_tag(content="*, ::before, ::after { transition: none !important }")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme, width in [("default", 1280), ("slate", 360)]:
        page.set_viewport_size({"width": width, "height": 740})
        page.evaluate("it => { document.body.dataset.mdColorScheme = it }", scheme)
        page.wait_for_timeout(100)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        violations = page.evaluate(VIOLATIONS)
        assert [it for it in violations if re.search("pgm-|cm-|<span|<pre", it)] == []


@pytest.mark.parametrize("editor", ["plain", "CodeMirror"])
def test_tab_indents_and_escape_then_tab_leaves(new_reader, url, editor):
    reader = new_reader(url).open("alone.md")
    cell, keys = Cell(reader), reader.page.keyboard
    if editor == "plain":
        reader.page.route("**/editor.*", lambda route: route.fulfill(body=""))
    else:
        cell.open_editor()
    cell.box.fill("a\n")
    keys.press("Control+End")
    keys.press("Tab")
    keys.type("print")
    assert cell.code == "a\n    print"
    for key, code in [
        ("Control+a", "a\n    print"),
        ("Tab", "    a\n        print"),
        ("Shift+Tab", "a\n    print"),
        ("Shift+Tab", "a\nprint"),
    ]:
        keys.press(key)
        assert cell.code == code
    keys.press("Escape")
    keys.press("Tab")
    assert reader.page.evaluate("document.activeElement.textContent") == "Run"
    assert cell.code == "a\nprint"


def printed(page):
    """The characters that fall on the sheets of an A4 print."""
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    text = "".join(it.get_textpage().get_text_bounded(0, 0, *it.get_size()) for it in sheets)
    return "".join(text.split())


def test_printing_clips_no_line(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell = Cell(reader)
    code = f"print({list(range(100, 170))})\n" + "".join(f"print({n} * 3)\n" for n in range(90))
    output = cell.run(code)
    for _ in ["plain", "CodeMirror"]:
        sheets = printed(reader.page)
        assert sheets.count("".join(code.split())) == sheets.count("".join(output.split())) == 1
        cell.open_editor()


def test_a_cell_works_when_the_editor_or_python_cannot_load(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell, context = Cell(reader), reader.page.context
    for blocked in ("**/editor.*", "**/wasm.*"):
        context.route(blocked, lambda route: route.abort())
    cell.box.click()
    reader.page.keyboard.press("Control+End")
    reader.page.keyboard.type(".upper()")
    assert "Python could not start" in cell.run()
    context.unroute("**/wasm.*")
    assert cell.run() == "'JULY!'"
    reader.problems.clear()


def test_edits_are_kept_and_shared_between_tabs_and_can_be_reset(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell, original = Cell(reader), Cell(reader).code
    other = type(reader)(reader.page.context.new_page(), url).open("alone.md")
    cell.open_editor()
    cell.box.fill("mine = 1")
    Cell(other).figure.locator("pre", has_text="mine = 1").wait_for()
    reader.page.reload()
    assert cell.code == "mine = 1"
    cell.press("Reset")
    assert cell.code == original
    cell.press("Undo reset")
    assert cell.code == "mine = 1"
    cell.press("Reset")
    reader.page.reload()
    assert cell.code == original


def test_reset_can_be_undone_after_leaving_but_never_over_another_tab_s_edit(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell = Cell(reader)
    cell.box.fill("mine = 1")
    cell.press("Reset")
    reader.page.reload()
    assert cell.figure.locator("[data-cell-action=reset]").inner_text() == "Undo reset"
    cell.press("Undo reset")
    assert cell.code == "mine = 1"

    cell.press("Reset")
    other = type(reader)(reader.page.context.new_page(), url).open("alone.md")
    Cell(other).box.fill("newer = 2")
    cell.figure.locator("pre", has_text="newer = 2").wait_for()
    cell.press("Reset")
    cell.press("Undo reset")
    assert cell.code == "newer = 2"


def test_a_page_that_comes_back_from_the_history_shows_later_edits(new_reader, url):
    reader = new_reader(url).open("alone.md")
    Cell(reader).box.fill("old = 1")
    # A page hears nothing of its own writes, as it hears nothing while it is put away.
    reader.page.evaluate(
        """() => {
            localStorage["pgm-cell:/:alone.md#cell-1"] = '{"version": 1, "code": "new = 2"}'
            dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))
        }"""
    )
    assert Cell(reader).code == "new = 2"


def test_the_last_key_before_leaving_is_kept(new_reader, url):
    reader = new_reader(url).open("alone.md")
    cell = Cell(reader)
    cell.open_editor()
    reader.page.evaluate("addEventListener('keyup', it => it.key == '9' && location.reload())")
    reader.page.keyboard.press("Control+End")
    with reader.page.expect_navigation():
        reader.page.keyboard.type(" * 9")
    assert cell.code.endswith("name(7) * 9")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("document.documentElement.dataset.lms = 'scorm'", "In a learning platform"),
        (f"localStorage.setItem('{KEY}', '{{\"version\": 2}}')", "another version"),
        ("Storage.prototype.setItem = () => { throw new Error('full') }; 0", "not saving"),
    ],
)
def test_edits_that_cannot_be_kept_say_so_and_last_as_long_as_the_page(
    new_reader, url, setting, words
):
    reader = new_reader(url).open("index.md", live=False)
    cell, page = Cell(reader), reader.page
    cell.box.wait_for()
    page.evaluate(setting)
    before = page.evaluate("key => localStorage.getItem(key)", KEY)
    cell.box.fill("mine = 1")
    assert words in cell.figure.get_by_role("alert").inner_text()
    assert page.evaluate("key => localStorage.getItem(key)", KEY) == before
    page.get_by_role("link", name="on", exact=True).click()
    page.locator("h1", has_text="Alone").wait_for()
    page.go_back()
    page.locator("h1", has_text="Home").wait_for()
    assert cell.code == "mine = 1"


def test_a_cell_works_from_a_folder_and_as_one_file(new_reader, built, tmp_path):
    site = Site.load(built)
    one_file.write(site, site.chosen(["alone.md"])[0], tmp_path / "alone.html")
    folder = delivery.unzipped(built / "downloads/test-offline.zip", tmp_path)
    for base, words in [(folder, "3"), (tmp_path.as_uri() + "/", "not part of this one-file page")]:
        cell = Cell(new_reader(base, offline=True).open("alone.md"))
        cell.open_editor()
        assert cell.run() == "'July!'"
        assert words in cell.run("import numpy\nint(numpy.arange(3).sum())")


def test_a_cell_works_offline_after_one_visit(new_reader, built):
    host = delivery.host()
    with sites.serve(built, host) as address:
        reader = new_reader(address, service_workers="allow").open("index.md")
        reader.page.wait_for_selector("html[data-offline=saved]")
    host.is_up = False
    cell = Cell(reader.open("alone.md"))
    cell.open_editor()
    assert cell.run() == "'July!'"


def test_the_workbench_gives_its_model_and_keeps_it_through_a_stop(reader):
    bench, cell = Workbench(reader), Cell(reader)
    assert "| evidence) = " in cell.run()
    bench.type_graph("dag { a -> b <- c }")
    cell.start("print(model.nodes)\nwhile True: pass")
    cell.output.get_by_text("('a', 'b', 'c')").wait_for()
    cell.press("Stop")
    assert cell.run("model.separated('a', 'c')") == "True"
    assert bench.node("c").is_visible()


@pytest.mark.slow
def test_every_cell_of_the_course_runs(reader, site):
    """One Python runs them all, because starting one for each page would take far longer."""
    pages = [it for it in Site.load(site).pages if any("editor." in name for name in it.assets)]
    lessons = [page for page in pages if page.source.startswith("learn/")]
    cell = Cell(reader.open(lessons[0].path))
    for lesson in lessons:
        listings = reader.page.evaluate(
            """html => [...new DOMParser().parseFromString(html, "text/html")
                .querySelectorAll("[data-cell] pre")].map(it => it.textContent)""",
            (site / lesson.path).read_text(encoding="utf-8"),
        )
        assert listings, lesson.source
        for code in listings:
            said = cell.run(code)
            assert cell.outcome == "done" and said, f"{lesson.source}: {said}"
