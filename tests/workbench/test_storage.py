"""Work that is kept on the device is never lost."""

import json

import pytest

from tests.support.reader import Reader
from tests.support.workbench import Workbench

KEPT = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes(':shelf:')))"


def rename(bench, old, new):
    bench.tab("Edit")
    bench.select(old)
    bench.fill("Name", new)


def earlier(bench):
    bench.tab("Models")
    return bench.figure.locator("[data-recall]")


def test_work_outlasts_a_link_an_example_and_a_reload(reader):
    bench = Workbench(reader)
    rename(bench, "Rain", "Shared")
    link = bench.link()
    rename(bench, "Shared", "Mine")
    bench.observe("Wet", "yes")
    bench.choose("Examples", "Student")
    bench.after(lambda: bench.page.goto(link))
    rename(bench, "Shared", "Theirs")
    bench.reload()
    assert "Theirs" in bench.names
    assert earlier(bench).count() == 2
    bench.after(earlier(bench).last.click)
    assert bench.posterior("Mine", "yes") == pytest.approx(0.7079, abs=5e-5)
    assert all(key.startswith("pgm:/site/:") for key in bench.page.evaluate(KEPT))

    bench.page.once("dialog", lambda dialog: dialog.accept())
    bench.after(bench.figure.get_by_role("button", name="Delete Student").click)
    assert len(bench.page.evaluate(KEPT)) == 2


def test_two_tabs_that_edit_one_model_each_keep_their_own(reader):
    one = Workbench(reader)
    rename(one, "Rain", "Both")
    two = Workbench(Reader(reader.page.context.new_page(), reader.base))
    rename(two, "Both", "Two")
    rename(one, "Both", "One")
    two.reload()
    assert "Two" in two.names
    two.after(earlier(two).click)
    assert "One" in two.names


def test_what_cannot_be_read_is_left_as_it_is(reader):
    newer = {"version": 1, "title": "Newer", "time": 1, "state": {"model": "3.x", "evidence": ""}}
    texts = ["{broken", json.dumps(newer | {"version": 2}), json.dumps(newer)]
    records = {f"pgm:/site/:shelf:workbench:{i}": text for i, text in enumerate(texts)}
    reader.page.add_init_script(f"Object.assign(localStorage, {json.dumps(records)})")
    bench = Workbench(reader)
    assert "from this version" in bench.notice
    rename(bench, "Rain", "Mine")
    assert earlier(bench).count() == 3
    assert records.items() < bench.page.evaluate(KEPT).items()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "warning"),
    [
        (
            # Material reads storage as the page loads, and is not what is being tested.
            """addEventListener("DOMContentLoaded", () => Object.defineProperty(window,
                "localStorage", { get() { throw new Error("Blocked") } }), true)""",
            "blocks storage",
        ),
        (
            """const { setItem } = Storage.prototype
            Storage.prototype.setItem = function (key, text) {
                if (key.includes(":shelf:")) throw new Error("Full")
                setItem.call(this, key, text)
            }""",
            "storage is full",
        ),
        (
            """addEventListener("DOMContentLoaded",
                () => { document.documentElement.dataset.lms = "1.2" }, true)""",
            "not kept inside a learning platform",
        ),
    ],
    ids=["blocked", "full", "lms"],
)
def test_without_storage_it_works_and_says_so(reader, script, warning):
    reader.page.add_init_script(script)
    bench = Workbench(reader)
    rename(bench, "Rain", "Mine")
    bench.choose("Examples", "Student")
    assert warning in bench.says
    bench.after(earlier(bench).click)
    assert "Mine" in bench.names
    assert ":shelf:" not in json.dumps(reader.page.context.storage_state())


def test_the_history_outlasts_another_page_a_link_reset_a_reload_and_many_nudges(reader):
    bench = Workbench(reader)
    link = bench.link()
    rename(bench, "Rain", "Mine")
    bench.observe("Wet", "yes")
    bench.node("Mine").focus()
    for _ in range(105):
        bench.page.keyboard.press("ArrowRight")
    bench.settle()
    bench.page.goto("about:blank")
    bench.page.go_back()
    reader.wait_for_python()
    bench.settle()
    bench.press("Reset")
    assert "Rain" in bench.names
    bench.press("Undo")
    assert "Mine" in bench.names
    bench.after(lambda: bench.page.goto(link))
    bench.press("Undo")
    bench.reload()
    bench.press("Undo")
    assert bench.posterior("Mine", "yes") == pytest.approx(0.7079, abs=5e-5)
    bench.press("Undo")
    assert bench.posterior("Mine", "yes") == 0.5
    bench.press("Undo")
    assert "Rain" in bench.names
    assert len(bench.page.evaluate(KEPT)) == 1


def test_a_reload_shows_the_file_that_was_opened_after_a_link(reader):
    bench = Workbench(reader, "#workbench/1?evidence=Wet:yes")
    bench.open({"name": "mine.dot", "mimeType": "text/plain", "buffer": b"digraph { p -> q }"})
    bench.reload()
    assert bench.names == ["p", "q"]


def test_a_second_tab_makes_no_copy_unless_both_edit(reader):
    one = Workbench(reader)
    rename(one, "Rain", "First")
    two = Workbench(Reader(reader.page.context.new_page(), reader.base))
    rename(one, "First", "Second")
    two.tab("Models")
    assert len(one.page.evaluate(KEPT)) == 1
    two.reload()
    assert "Second" in two.names
    rename(two, "Second", "Third")
    assert (len(two.page.evaluate(KEPT)), earlier(two).count()) == (1, 0)
    assert "On screen" in two.figure.locator("[aria-current]").inner_text()
    rename(one, "Second", "Fourth")
    assert "Both versions are kept" in one.notice
    assert len(one.page.evaluate(KEPT)) == 2


def test_it_warns_where_the_browser_may_delete_what_is_kept(new_reader, site_url):
    safari = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15"
    reader = new_reader(site_url, user_agent=safari)
    reader.page.add_init_script("navigator.storage.persist = async () => false")
    bench = Workbench(reader)
    assert "may delete" not in bench.says
    bench.observe("Wet", "yes")
    assert "may delete your work" in bench.says
