"""The manual's page on editors: it has every public name, and its examples work."""

import json
import re

import pytest

from site_plugins.kit import actions, canvas, geometry, shelf
from tests.support import widgets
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
