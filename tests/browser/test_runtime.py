"""What the page does while Python loads, fails, runs away or moves between lessons."""

import re

import pytest

from tests.support import sites

LESSON = '''
    from pathlib import Path

    import helpers

    @widget
    def square(
        n: Annotated[int, Slider("n", 0, 5000)] = 2,
        loud: Annotated[bool, Toggle("Loud")] = False,
        name: Annotated[str, Text("Name")] = "x",
    ) -> View:
        """A square."""
        return sentence("#1 is #2#3", name, helpers.squared(n), "!" if loud else ".")

    @widget
    def fragile(code: Annotated[str, Text("Code")] = "ok") -> View:
        """Misbehaves on request."""
        while code == "spin":
            pass
        if code == "raise":
            raise ValueError("<b>boom</b>")
        if code == "late":
            import wave
            return sentence(wave.__name__)
        return sentence(Path(__file__).with_name("greeting.txt").read_text())

    @widget
    def cells(
        table: Annotated[tuple[float, ...], Cells("Table", 0, 100)] = (1, 2),
        step: Annotated[int, Stepper("Step", 3, seconds=0.02)] = 0,
    ) -> View:
        """A sum."""
        return sentence("Sum #1 at step #2", sum(table), step)
'''
FILES = {
    "index.md": "# Home\n\n[First](learn/first.md)",
    "learn/first.md": """
        # First

        /// widget | square
        ///

        /// widget | square
            n: 7
        ///

        /// widget | fragile
        ///

        /// widget | cells
        ///

        [Try nine](#square?n=9), then read [the second](second.md).
    """,
    "learn/first.py": LESSON,
    "learn/helpers.py": "def squared(n):\n    return n * n",
    "learn/greeting.txt": "hello",
    "learn/second.md": "# Second\n\n/// widget | double\n///",
    "learn/second.py": """
        @widget
        def double(n: Annotated[int, Slider("n", 0, 9)] = 2) -> View:
            return sentence("$2n = #1$", 2 * n)
    """,
}


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    return sites.build(sites.write_course(folder, FILES), folder / "site")


@pytest.fixture
def visitor(new_reader, small_site):
    with sites.serve(small_site) as url:
        yield new_reader(url)


def output(reader, name):
    return reader.figure(name).locator("[data-output]").inner_text()


def test_figures_show_with_no_javascript_and_in_print(new_reader, small_site):
    with sites.serve(small_site) as url:
        reader = new_reader(url, java_script_enabled=False).open("learn/first.md", live=False)
        reader.page.emulate_media(media="print")
        assert (output(reader, "square"), output(reader, "square-2")) == ("x is 4.", "x is 49.")


def test_a_page_without_demos_starts_no_python(visitor):
    visitor.open("index.md").page.wait_for_load_state("networkidle")
    assert not [url for url in visitor.requests if "wasm" in url]


def test_touches_before_python_are_answered_or_kept(new_reader, small_site):
    with sites.wasm_held_back(small_site) as (url, released):
        reader = new_reader(url).open("learn/first.md", live=False)
        figure = reader.figure("square")
        figure.get_by_label("Loud").check()
        figure.get_by_role("slider").press("ArrowRight")
        assert reader.says("square") == "x is 9!"
        reader.page.get_by_text("Try nine").click()
        assert reader.says("square") == "x is 81."
        assert figure.get_attribute("data-status") == "static"

        figure.get_by_role("slider").fill("3000")
        figure.get_by_role("slider").fill("4000")
        figure.get_by_label("Name").fill("y")
        figure.get_by_text("Waiting for Python").wait_for()
        figure.get_by_text("Loading Python").wait_for()
        assert figure.get_attribute("data-status") == "busy"
        assert reader.page.get_attribute("html", "data-python") == "loading"

        released.set()
        assert reader.says("square") == "y is 16,000,000."
        assert figure.get_by_label("Name").evaluate("it => it === document.activeElement")


def test_a_touch_while_the_page_loads_is_kept(visitor):
    held = []
    visitor.page.route("**/bundle.*.js", lambda route: held.append(route))
    visitor.page.goto(visitor.base + "learn/first.html", wait_until="commit")
    visitor.figure("square").get_by_label("Loud").check()
    while not held:
        visitor.page.wait_for_timeout(20)
    held[0].continue_()
    visitor.wait_for_python()
    assert visitor.says("square") == "x is 4!"


def test_a_drag_is_never_interrupted(visitor):
    slider = visitor.open("learn/first.md").figure("square").get_by_role("slider")
    slider.evaluate("it => { it.seen = []; it.oninput = () => it.seen.push(+it.value) }")
    box, mouse = slider.bounding_box(), visitor.page.mouse
    mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"], steps=40)
    mouse.up()
    assert visitor.says("square") == "x is 25,000,000."
    seen = slider.evaluate("it => it.seen")
    assert len(seen) > 30
    assert seen == sorted(seen)


def test_an_exception_stays_in_its_figure_as_text(visitor):
    figure = visitor.open("learn/first.md").figure("fragile")
    figure.get_by_label("Code").fill("raise")
    visitor.settle()
    assert figure.get_attribute("data-status") == "error"
    assert "ValueError: <b>boom</b> (learn/first.py, line 22)" in figure.inner_text()
    assert visitor.says("square", n=5) == "x is 25."
    figure.get_by_role("button", name="Reset").click()
    assert visitor.says("fragile") == "hello"


def test_a_runaway_can_be_stopped_and_nothing_else_is_lost(visitor):
    figure = visitor.open("learn/first.md").figure("fragile")
    figure.get_by_label("Code").fill("spin")
    visitor.figure("square").get_by_role("slider").fill("6")
    figure.get_by_role("button", name="Stop").click()
    assert visitor.says("square") == "x is 36."
    assert "Stopped" in figure.inner_text()
    figure.get_by_label("Code").fill("fine")
    assert visitor.says("fragile") == "hello"


def test_a_runaway_that_is_left_behind_does_not_block_the_next_lesson(visitor):
    figure = visitor.open("learn/first.md").figure("fragile")
    figure.get_by_label("Code").fill("spin")
    visitor.page.get_by_role("link", name="the second").click()
    visitor.page.wait_for_selector("#fig-double[data-status=live]", timeout=30_000)


def test_the_rest_of_the_library_comes_when_imported(visitor):
    visitor.open("learn/first.md")
    assert not [url for url in visitor.requests if "stdlib-rest" in url]
    assert visitor.says("fragile", code="late") == "wave"


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(404, b"", "answered 404"), (200, b"<html>Log in</html>", "could not be loaded")],
)
def test_a_failed_start_gives_its_cause_and_can_be_retried(
    new_reader, small_site, status, body, cause
):
    broken = [True]

    class Flaky(sites.Handler):
        def do_GET(self):
            if not (broken and "/wasm." in self.path):
                return super().do_GET()
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body)

    with sites.serve(small_site, Flaky) as url:
        reader = new_reader(url).open("learn/first.md", live=False)
        reader.page.wait_for_selector("html[data-python=failed]")
        figure = reader.figure("square")
        assert cause in figure.inner_text()
        figure.get_by_role("slider").fill("4000")
        broken.clear()
        reader.problems.clear()
        figure.get_by_role("button", name="Retry").click()
        assert reader.says("square") == "x is 16,000,000."


def test_a_stalled_start_is_given_up(new_reader, small_site):
    with sites.wasm_held_back(small_site) as (url, _):
        reader = new_reader(url)
        reader.page.clock.install()
        reader.open("learn/first.md", live=False).page.wait_for_timeout(1000)
        while reader.page.get_attribute("html", "data-python") != "failed":
            reader.page.clock.fast_forward(31_000)
        assert "nothing" in reader.figure("square").inner_text()


def test_the_interpreter_is_downloaded_before_what_it_needs_later(new_reader, small_site):
    with sites.wasm_held_back(small_site) as (url, released):
        reader = new_reader(url)
        with reader.page.context.expect_event("request", lambda it: "/wasm." in it.url):
            reader.open("learn/first.md", live=False)
        released.set()
        reader.wait_for_python()
    asked = re.findall(r"/(wasm|stdlib-core|library|lesson)\.", " ".join(reader.requests))
    assert asked == ["wasm", "stdlib-core", "library", "lesson"]
    assert not [url for url in reader.requests if re.search(r"/pyodide\.\w+\.js", url)]


def test_wrong_mime_types_do_not_matter(new_reader, small_site):
    class Careless(sites.Handler):
        def guess_type(self, path):
            known = {"html": "text/html", "css": "text/css", "js": "application/x-javascript"}
            return known.get(path.rpartition(".")[2], "text/plain")

    with sites.serve(small_site, Careless) as url:
        assert new_reader(url).open("learn/first.md").says("square", n=70) == "x is 4,900."


def test_one_python_serves_every_lesson(visitor):
    page = visitor.open("learn/first.md").page
    page.get_by_role("link", name="the second").click()
    page.wait_for_selector("#fig-double[data-status=live]")
    assert page.title().startswith("Second")
    assert visitor.says("double", n=9).replace(" ", "").endswith("=18")
    page.go_back()
    page.go_back()
    page.wait_for_selector("#fig-square[data-status=live]")
    assert visitor.says("square", n=3) == "x is 9."
    assert len([url for url in visitor.requests if "/wasm." in url]) == 1


def test_a_link_restores_one_figure(visitor, new_reader):
    figure = visitor.open("learn/first.md").figure("square-2")
    figure.get_by_label("Name").fill("<i>a & b=c#1</i>")
    visitor.settle()
    figure.get_by_role("button", name="Link").click()
    other = new_reader().open(figure.locator(".pgm-share input").input_value())
    assert other.says("square-2") == "<i>a & b=c#1</i> is 49."
    assert other.says("square") == "x is 4."


@pytest.mark.parametrize(
    ("link", "notice"),
    [
        ("1?n=99999", "must be a number from 0 to 5000"),
        ("1?n=nan", "must be a number"),
        ("1?n=2.5", "steps of 1"),
        ("1?loud=__import__('os')", "must be one of on, off"),
        ("1?__proto__=1&module=os", "ignored"),
        ("2?n=3", "newer version"),
    ],
)
def test_a_bad_link_falls_back_with_a_notice(visitor, link, notice):
    visitor.open(f"learn/first.html#square-2/{link}")
    assert visitor.says("square-2") == "x is 49."
    assert notice in visitor.figure("square-2").locator(".pgm-notice").inner_text()


def test_typing_is_left_alone_and_a_bad_cell_loses_nothing(visitor):
    figure = visitor.open("learn/first.md").figure("cells")
    first, second = figure.get_by_label("Entry 1"), figure.get_by_label("Entry 2")
    first.clear()
    first.press_sequentially("0.050", delay=40)
    assert (visitor.says("cells"), first.input_value()) == ("Sum 2.05 at step 0", "0.050")
    second.fill("-4")
    second.press("Tab")
    assert (visitor.says("cells"), second.input_value()) == ("Sum 2.05 at step 0", "2")
    assert "earlier value is back" in figure.inner_text()


def test_play_runs_to_the_end(visitor):
    figure = visitor.open("learn/first.md").figure("cells")
    figure.get_by_role("button", name="Play").click()
    figure.locator("[data-output]").get_by_text("step 3").wait_for()
    figure.get_by_role("button", name="Play").wait_for()
    figure.get_by_role("button", name="Back").click()
    assert visitor.says("cells") == "Sum 3 at step 2"
