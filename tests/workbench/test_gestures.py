"""The workbench, worked by mouse, touch and keyboard."""

from xml.etree import ElementTree

import pytest

from tests.bench.inference import unpack
from tests.support.workbench import Workbench, middle


@pytest.fixture
def bench(reader):
    return Workbench(reader)


def test_the_sprinkler_drawn_from_nothing_has_its_textbook_posterior(bench):
    bench.choose("New", "Directed graph")
    x, y = middle(bench.canvas)
    places = {"Cloudy": (0, -140), "Sprinkler": (-130, 0), "Rain": (130, 0), "Wet": (0, 140)}
    for name, (dx, dy) in places.items():
        bench.page.mouse.dblclick(x + dx, y + dy)
        bench.settle()
        bench.page.keyboard.type(name)
        bench.keys("Enter")
    assert middle(bench.node("Wet")) == pytest.approx((x, y + 140), abs=2)
    for middle_node in ("Sprinkler", "Rain"):
        bench.join("Cloudy", middle_node)
        bench.join(middle_node, "Wet")
    bench.press("Add tables")
    tables = {"Sprinkler": ["0.1", "0.5"], "Rain": ["0.8", "0.2"], "Wet": [".99", ".9", ".9", "0"]}
    for name, column in tables.items():
        bench.select(name)
        bench.figure.locator("td input").first.select_text()
        for number in column:
            bench.page.keyboard.type(number)
            for key in ["Enter"] if name == "Wet" else ["Tab", "Tab"]:
                bench.page.keyboard.press(key)
    bench.observe("Wet", "yes")
    assert bench.posterior("Rain", "yes") == pytest.approx(0.7079, abs=5e-5)
    assert bench.posterior("Sprinkler", "yes") == pytest.approx(0.4298, abs=5e-5)


def test_a_graph_can_be_drawn_with_the_keyboard_alone(bench):
    bench.choose("New", "Undirected graph")
    bench.canvas.focus()
    for name in "ab":
        bench.keys("n", name, "Enter")
    before = middle(bench.node("b"))
    bench.keys("ArrowDown", "j", "Shift+Tab", "Enter")
    assert middle(bench.node("b"))[1] > before[1]
    assert "a -- b" in bench.saved("dagitty").replace("b -- a", "a -- b")
    bench.canvas.focus()
    bench.keys("Delete")
    assert bench.names == ["a"]
    bench.keys("Control+z")
    assert bench.names == ["a", "b"]
    bench.keys("Control+Shift+Z")
    assert bench.names == ["a"]


def test_the_mouse_moves_a_node_or_the_view_and_changes_edges(bench):
    x, y = middle(bench.node("Rain"))
    bench.drag((x, y), (x + 90, y - 40))
    assert middle(bench.node("Rain")) == pytest.approx((x + 90, y - 40), abs=2)
    assert bench.reader.state("workbench")["selected"] == ""
    bench.press("Undo")
    corner = bench.canvas.bounding_box()
    bench.drag((corner["x"] + 20, corner["y"] + 20), (corner["x"] + 70, corner["y"] + 50))
    bench.observe("Wet", "yes")
    assert middle(bench.node("Rain")) == pytest.approx((x + 50, y + 30), abs=2)
    bench.press("Zoom in")
    bench.press("Fit")
    assert middle(bench.node("Rain")) == pytest.approx((x, y), abs=2)

    bench.page.mouse.click(*middle(bench.canvas.locator('[data-ends="0 2"]')))
    bench.settle()
    bench.press("Reverse")
    assert "now runs from Rain to Cloudy" in bench.says
    bench.node("Rain").hover()
    bench.drag(middle(bench.canvas.locator(".pgm-handle:visible")), (x + 150, y + 150))
    assert "P(A | Rain)" in bench.says


def test_the_mouse_is_followed_in_full_screen(bench):
    bench.press("Full screen")
    assert float(bench.figure.evaluate("it => it.style.scale")) > 1.2
    bench.press("Fit")
    x, y = middle(bench.node("Rain"))
    bench.drag((x, y), (x + 60, y - 40))
    assert middle(bench.node("Rain")) == pytest.approx((x + 60, y - 40), abs=3)
    corner = bench.canvas.bounding_box()
    spot = corner["x"] + 150, corner["y"] + 90
    bench.drag(spot, (spot[0] + 40, spot[1] + 30))
    assert middle(bench.node("Rain")) == pytest.approx((x + 100, y - 10), abs=3)
    before = set(bench.names)
    bench.page.mouse.dblclick(*spot)
    bench.settle()
    [added] = set(bench.names) - before
    assert middle(bench.node(added))[0] == pytest.approx(spot[0], abs=3)


def test_a_finger_drags_pinches_and_joins(new_reader, site_url):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    bench = Workbench(new_reader(site_url, **phone))
    bench.canvas.scroll_into_view_if_needed()
    device = bench.page.context.new_cdp_session(bench.page)

    def swipe(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for target in (bench.node("Cloudy"), bench.figure.get_by_title("Join"), bench.node("Wet")):
        target.tap()
        bench.settle()
    assert "Joined Cloudy to Wet" in bench.says
    x, y = middle(bench.node("Rain"))
    bench.after(lambda: swipe([(x, y)], [(x, y + 30)], [(x, y + 60)]))
    assert middle(bench.node("Rain")) == pytest.approx((x, y + 60), abs=2)
    width = bench.node("Rain").bounding_box()["width"]
    swipe(*[[(180 - reach, y), (180 + reach, y)] for reach in (40, 60, 80)])
    bench.page.evaluate("new Promise(requestAnimationFrame)")
    assert bench.node("Rain").bounding_box()["width"] == pytest.approx(2 * width, rel=0.05)


def test_text_and_drawing_keep_in_step(bench):
    bench.type_graph("x -> y -> ")
    assert "line 1" in bench.says
    bench.type_graph("x -> y  z")
    assert bench.names == ["x", "y", "z"]
    bench.join("z", "y")
    assert bench.figure.locator("textarea").input_value() == "dag {\n  x -> y\n  z -> y\n}\n"


@pytest.mark.slow
def test_published_networks_give_pgmpys_answers(bench, tmp_path):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    for name, evidence, asked in [
        ("alarm", {"PAP": "NORMAL", "CVP": "NORMAL"}, ["LVEDVOLUME", "VENTTUBE"]),
        ("hepar2", {"spiders": "present", "fatigue": "absent"}, ["ast", "hbsag"]),
    ]:
        file = unpack(name, tmp_path)
        peer = VariableElimination(BIFReader(str(file)).get_model())
        bench.open(file)
        for node, state in evidence.items():
            bench.choose("Find a node", node)
            bench.observe(node, state)
        for node in asked:
            answer = peer.query([node], evidence, show_progress=False)
            shown = [bench.posterior(node, state) for state in answer.state_names[node]]
            assert shown == pytest.approx(list(answer.values), abs=1e-6)
    bench.press("Link")
    assert "too large for a link" in bench.notice


def test_a_file_can_be_dropped_or_pasted(bench):
    send = """(canvas, [kind, text]) => {
        const data = new DataTransfer()
        const usual = { bubbles: true, cancelable: true }
        if (kind === "drop") data.items.add(new File([text], "mine.dot"))
        else data.setData("text/plain", text)
        canvas.dispatchEvent(kind === "drop"
            ? new DragEvent(kind, { ...usual, dataTransfer: data })
            : new ClipboardEvent(kind, { ...usual, clipboardData: data }))
    }"""
    bench.after(lambda: bench.canvas.evaluate(send, ["drop", "digraph { é -> q }"]))
    assert bench.names == ["é", "q"]
    bench.after(lambda: bench.canvas.evaluate(send, ["paste", "dag {\n a -> b\n b -> a }"]))
    assert "line 3" in bench.says
    assert bench.names == ["é", "q"]
    bench.after(lambda: bench.canvas.evaluate(send, ["paste", "a -- b"]))
    assert bench.names == ["a", "b"]


def test_a_link_carries_the_model_and_its_evidence_and_names_stay_text(bench, new_reader, site_url):
    names = {"Rain": "<img src=x onerror=alert(1)>", "Wet": "a_b & 50%"}
    bench.tab("Edit")
    for old, new in names.items():
        bench.select(old)
        bench.fill("Name", new)
    bench.observe("a_b & 50%", "yes")
    other = Workbench(new_reader(site_url), "#" + bench.link().partition("#")[2])
    assert other.names == ["Cloudy", "Sprinkler", *names.values()]
    assert other.posterior(names["Rain"], "yes") == pytest.approx(0.7079, abs=5e-5)
    for tab in ("Text", "Structure", "Numbers", "Models", "Edit"):
        other.tab(tab)
        assert other.figure.locator("img").count() == 0
    picture = ElementTree.fromstring(other.saved("SVG"))
    assert {*names.values()} <= {text.text for text in picture.findall(".//{*}text")}
    tikz = other.saved("TikZ")
    assert r"a\_b \& 50\%" in tikz
    assert r"\textless{}img src=x onerror=alert(1)\textgreater{}" in tikz
