"""The manual's page on editors: it has every public name, and its examples work."""

import json
import re

import pytest

from site_plugins.kit import actions, canvas, geometry, shelf
from tests.support import sites, widgets
from tests.support.workbench import middle


@pytest.mark.parametrize("module", [actions, canvas, geometry, shelf])
def test_every_public_name_is_documented(module):
    page = (widgets.ROOT / "docs/manual/editors.md").read_text(encoding="utf-8")
    code = " ".join(re.findall("`([^`]+)`", re.sub("(?s)```.*?```", "", page)))
    assert set(module.__all__) <= set(re.findall(r"\w+", code))


def test_a_concept_map_is_drawn_and_kept_and_a_list_is_opened_and_saved(reader):
    page, figure = reader.open("manual/editors.md").page, reader.figure("concept_map")

    def box(name):
        return figure.locator(".pgm-item").get_by_role("button", name=name, exact=True)

    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
        reader.settle()

    def document():
        reader.settle()
        return json.loads(reader.state("concept_map")["document"])

    figure.locator(".pgm-canvas").dblclick(position={"x": 120, "y": 200})
    reader.settle()
    page.keyboard.type("Hose\n")
    _, x, y = document()["boxes"][2]
    drag(middle(figure.locator(".pgm-handle").last), middle(box("Wet grass")))
    box("Hose").press("ArrowDown")
    assert document()["boxes"][2] == ["Hose", x, y + 10]
    assert document()["arrows"] == [[0, 1], [2, 1]]

    figure.get_by_role("button", name="Tidy").click()
    rain, wet, hose = (y for _, _, y in document()["boxes"])
    assert rain == hose < wet
    drawn = document()
    figure.get_by_role("button", name="New map").click()
    assert len(document()["boxes"]) == 2
    figure.locator("[data-recall]").click()
    assert document() == drawn

    words = reader.figure("word_list")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"\xef\xbb\xbfb\r\na"}
    words.locator("[type=file]").set_input_files(file)
    words.locator(".pgm-sentence", has_text="2 words").wait_for()
    words.get_by_role("combobox").select_option(label="A to Z")
    with page.expect_download() as download:
        words.get_by_role("button", name="Save").click()
    assert download.value.path().read_text() == "a\nb"


LATE_CANVAS = """
from site_plugins.kit.actions import *
from site_plugins.kit.canvas import *
from site_plugins.kit.geometry import Shape

@widget
def demo(log: Annotated[str, Private()] = "", action: Annotated[Command, Action()] = ()):
    log += " ".join(map(str, action)) + ";" * bool(action)
    settle(log=log, action=())
    if action == ("show",):
        carry_on("copy")
    if action == ("copy",):
        copy("name")
    items = [item(i, Shape(150 * i, 0, 40, 20), handle("Dot", on_join=("join", i))) for i in (0, 1)]
    board = canvas("Board", [], items, bounds=(-50, -30, 200, 30), scene="") if log else None
    return column(command_button("Show", "show"), entry("Name", "Rain", "name"), board, note(log))
"""


def test_a_canvas_that_appears_later_zooms_and_joins_items_that_do_not_move(tmp_path, new_reader):
    files = {"index.md": "/// widget | demo\n///", "index.py": LATE_CANVAS}
    with sites.serve(sites.build(sites.write_course(tmp_path, files), tmp_path / "site")) as url:
        reader = new_reader(url).open("index.md")
        page = reader.page
        page.get_by_role("button", name="Show", exact=True).click()
        page.wait_for_function("document.activeElement.selectionEnd === 4")
        first, second = page.locator(".pgm-item").all()
        first.hover()
        page.mouse.move(*middle(first.locator(".pgm-handle")), steps=5)
        page.mouse.down()
        page.mouse.move(*middle(second), steps=3)
        page.mouse.up()
        assert reader.says("demo").endswith("show;copy;join 0 1;")
        width = first.bounding_box()["width"]
        page.locator(".pgm-canvas").focus()
        turn = "new WheelEvent('wheel', { deltaY: -25, bubbles: true })"
        second.evaluate(f"it => it.dispatchEvent({turn})")
        assert first.bounding_box()["width"] > 1.1 * width
