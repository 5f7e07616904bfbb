"""Playing a stepper, and drawing on a picture."""

import pytest

from tests.support import sites

COURSE = {
    "index.md": """
        # Moving pictures

        /// widget | ticking
        ///

        /// widget | sketch
        ///

        <div style="height: 4000px"></div>
        """,
    "index.py": '''
        from site_plugins.kit.views.pixels import Strokes, painted, pixels

        @widget
        def ticking(step: Annotated[int, Stepper("Step", 5000, seconds=0.01)] = 0) -> View:
            """Count."""
            return sentence("At #1.", step)

        @widget
        def sketch(strokes: Annotated[tuple, Strokes("Sketch", 20, 10)] = ()) -> View:
            """Draw."""
            picture = painted([[0] * 20] * 10, strokes, radius=0)
            return pixels(picture, "A sketch", scale=10, draws="strokes")
        ''',
}
BLACK_PIXELS = """async image => {
    await image.decode()
    const canvas = new OffscreenCanvas(20, 10).getContext("2d")
    canvas.drawImage(image, 0, 0)
    return canvas.getImageData(0, 0, 20, 10).data.filter((red, i) => i % 4 == 0 && !red).length
}"""
FRAMES = "async count => { while (count--) await new Promise(requestAnimationFrame) }"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("animation")
    with sites.serve(sites.build(sites.write_course(folder, COURSE), folder / "site")) as address:
        yield address


def step(reader):
    reader.settle()
    return int(reader.state("ticking")["step"])


def wait_for_step(reader, least):
    reached = "least => document.querySelector('[name=step]').valueAsNumber >= least"
    reader.page.wait_for_function(reached, arg=least)


@pytest.mark.slow
def test_play_pauses_off_screen_and_resumes(new_reader, url):
    reader = new_reader(url).open("index.md")
    reader.figure("ticking").get_by_role("button", name="Play").click()
    wait_for_step(reader, 3)
    reader.page.evaluate("scrollTo(0, 3000)")
    reader.page.evaluate(FRAMES, 10)
    paused_at = step(reader)
    reader.page.evaluate(FRAMES, 30)
    assert step(reader) == paused_at
    reader.page.evaluate("scrollTo(0, 0)")
    wait_for_step(reader, paused_at + 3)


def test_reduced_motion_plays_at_a_calm_pace(new_reader, url):
    reader = new_reader(url, reduced_motion="reduce").open("index.md")
    assert step(reader) == 0
    began = reader.page.evaluate("performance.now()")
    reader.figure("ticking").get_by_role("button", name="Play").click()
    wait_for_step(reader, 3)
    assert reader.page.evaluate("performance.now()") - began > 1500  # Load only makes it longer.


def drawing(reader):
    reader.settle()
    return reader.state("sketch")["strokes"]


def centres(reader, *pixels):
    surface = reader.page.locator("[data-draws]")
    surface.scroll_into_view_if_needed()
    box = surface.bounding_box()
    return [{"x": box["x"] + 10 * x + 5, "y": box["y"] + 10 * y + 5} for x, y in pixels]


def test_drawing_by_mouse_and_by_keyboard(new_reader, url):
    reader = new_reader(url).open("index.md")
    mouse, keyboard = reader.page.mouse, reader.page.keyboard
    start, outside, hover, dot = centres(reader, (15, 1), (25, 1), (3, 3), (2, 7))
    mouse.move(**start)
    mouse.down()
    mouse.move(**outside)
    mouse.up()
    mouse.move(**hover)
    mouse.click(**hover, button="right")
    mouse.click(**dot)
    assert drawing(reader) == "1.15.1.19.1,1.2.7"
    assert reader.figure("sketch").locator("img").evaluate(BLACK_PIXELS) == 6

    reader.figure("sketch").get_by_role("button", name="Reset", exact=True).click()
    keyboard.press("Shift+Tab")
    reader.page.locator("[data-draws]").focus()
    for key in ["ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight", "ArrowDown", "Space"]:
        keyboard.press(key)
    assert drawing(reader) == "1.2.6.3.6.4.6,1.4.7"
    assert reader.page.locator("[data-draws]:focus + .pgm-keys").is_visible()


def test_a_finger_draws_and_does_not_scroll(new_reader, url):
    reader = new_reader(url, has_touch=True).open("index.md")
    points = centres(reader, (5, 9), (5, 4), (5, 0))
    scrolled = reader.page.evaluate("scrollY")
    screen = reader.page.context.new_cdp_session(reader.page)
    for kind, point in zip(["touchStart", "touchMove", "touchMove"], points, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    reader.page.evaluate(FRAMES, 3)
    assert drawing(reader).startswith("1.5.9.") and drawing(reader).endswith(".5.0")
    assert reader.page.evaluate("scrollY") == scrolled

    full = "1" + ".0.0" * 1746
    assert "no room" in reader.says("sketch", strokes=full)
    reader.page.touchscreen.tap(**centres(reader, (9, 9))[0])
    assert drawing(reader) == full
