"""Quick hands and small slips cost nothing."""

import pytest

import pgm_core
from tests.bench.inference import unpack
from tests.support.workbench import Workbench

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Python answers only when the test lets it, as if the model were large and the device slow.
HOLD = """() => {
    const { postMessage } = Worker.prototype
    const waiting = []
    Worker.prototype.postMessage = function (...message) { waiting.push([this, message]) }
    window.letGo = () => {
        Worker.prototype.postMessage = postMessage
        for (const [worker, message] of waiting) worker.postMessage(...message)
    }
}"""


@pytest.fixture
def bench(reader):
    return Workbench(reader)


def type_before_any_answer(bench, *keys):
    bench.page.evaluate(HOLD)
    for key in keys:
        bench.page.keyboard.press(key)
    bench.page.evaluate("letGo()")


def in_view(locator):
    box, window = locator.bounding_box(), locator.page.viewport_size
    across = box["x"] >= 0 and box["x"] + box["width"] <= window["width"]
    return across and box["y"] >= 0 and box["y"] + box["height"] <= window["height"]


@pytest.mark.slow
def test_a_name_typed_at_once_on_andes_names_one_node(bench, tmp_path):
    andes = unpack("andes", tmp_path)
    bench.open(andes)
    bench.canvas.focus()
    type_before_any_answer(bench, "n", *"intent", "Enter")
    bench.node("intent").wait_for(timeout=30_000)
    assert bench.names == [*pgm_core.read(andes).variables, "intent"]


def test_several_nodes_can_be_typed_ahead(bench):
    bench.canvas.focus()
    type_before_any_answer(bench, "n", "Backspace", *"net x", "Backspace", "j", "Enter", "n", *"tt")
    bench.settle()
    bench.keys("Enter")
    assert bench.names[4:] == ["net j", "tt"]


def test_keys_typed_ahead_neither_block_the_figures_tools_nor_outlast_a_click(bench):
    bench.canvas.focus()
    bench.page.evaluate(HOLD)
    bench.page.keyboard.type("nnn")
    bench.node("Rain").click()
    bench.page.keyboard.type("j")
    bench.figure.get_by_role("button", name="Reset").press("Enter")
    bench.page.evaluate("letGo()")
    bench.settle()
    assert len(bench.names) == 4
    bench.press("Undo")
    assert len(bench.names) == 5


def test_backspace_on_a_chip_removes_the_chip_and_nothing_else(bench):
    state = {"tab": "structure", "xs": "Cloudy", "ys": "Wet", "given": "Rain", "selected": "Wet"}
    bench.reader.says("workbench", **state)
    bench.figure.get_by_role("button", name="Remove Rain").focus()
    bench.keys("Backspace", "Backspace")
    assert (len(bench.names), bench.reader.state("workbench")["given"]) == (4, "")
    bench.figure.get_by_role("button", name="Clear").focus()
    bench.keys("Delete")
    assert len(bench.names) == 4


@pytest.mark.slow
@pytest.mark.parametrize("answered", [False, True])
def test_a_double_click_on_a_cross_removes_one_state(bench, answered):
    bench.tab("Edit")
    bench.select("Rain")
    bench.press("Add a state")
    bench.figure.get_by_role("button", name="Remove yes").hover()
    if not answered:
        bench.page.evaluate(HOLD)
    for count in (1, 2):
        bench.page.mouse.down(click_count=count)
        bench.page.mouse.up(click_count=count)
        if answered:
            bench.settle()
    bench.page.evaluate("window.letGo?.()")
    bench.settle()
    states = bench.figure.locator(".pgm-editable input")
    assert states.evaluate_all("all => all.map(it => it.value)") == ["no", "state3"]
    bench.press("Undo this change")
    assert states.count() == 3


@pytest.mark.slow
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_an_error_stays_at_its_cell_until_it_is_corrected(new_reader, site_url, device):
    bench = Workbench(new_reader(site_url, **device))
    bench.reader.says("workbench", tab="edit", selected="Wet")
    cells = bench.figure.locator("td input")
    for place, text in [(0, "o.8"), (2, "80"), (4, "0.7")]:
        cells.nth(place).fill(text)
        bench.keys("Enter")
    bench.select("Rain", "Wet")
    for place, text, problem in [(0, "o.8", "could not be read"), (2, "80", "from 0 to 1")]:
        cell = cells.nth(place)
        assert (cell.input_value(), cell.get_attribute("aria-invalid")) == (text, "true")
        cell.evaluate("it => it.scrollIntoView({ block: 'center' })")
        error = bench.page.locator(f"#{cell.get_attribute('aria-describedby')}")
        assert problem in error.inner_text()
        assert in_view(error)
    assert in_view(bench.figure.get_by_text("“80” was not accepted").first)
    cells.nth(0).fill("0.8")
    bench.keys("Enter")
    bench.press("Keep 0.9")
    assert bench.figure.locator("[aria-invalid]").count() == 0
    assert [cells.nth(place).input_value() for place in (0, 2, 4)] == ["0.8", "0.9", "0.7"]
