"""A demo on a projector, under a clicker, in a deck of slides and on paper."""

import pypdfium2
import pytest
from pytest import approx

from site_plugins.exports import scorm
from site_plugins.exports.site import Site
from tests.support import lms, sites
from tests.support.accessibility import AXE, VIOLATIONS
from tests.support.workbench import middle

PROSE = "A paragraph of the lesson, which is long enough to take up a line or two of it. " * 3
NAMES = ["regression", "gaussian_contours", "growing"]
COURSE = {
    "index.md": "# Lecture\n\n"
    + "".join(f"{PROSE}\n\n" * 4 + f"/// widget | {name}\n///\n\n" for name in NAMES),
    "index.py": (sites.ROOT / "docs/manual/plots.py").read_bytes()
    + b"""

@widget
def growing(n: Annotated[int, Slider("Lines", 1, 16)] = 1) -> View:
    "A demo that grows"
    return column(*(sentence("Line #1", i) for i in range(n)))
""",
}
# A deck that hears keys as reveal.js does: its own, and those sent to it as messages.
DECK = """<link rel="icon" href="data:,"><script>
sent = [], heard = []
onmessage = ({ data }) => typeof data == "string" && sent.push(JSON.parse(data))
onkeydown = ({ key }) => heard.push(key)
</script><button>Before</button>"""
TEXT_HEIGHT = """it => parseFloat(getComputedStyle(it).fontSize)
    * it.getBoundingClientRect().width / it.offsetWidth"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecture")
    return sites.build(sites.write_course(folder, COURSE), folder / "site")


@pytest.fixture(scope="module")
def url(built):
    with sites.serve(built) as address:
        yield address


def enter(figure):
    figure.get_by_role("button", name="Full screen").click()


def assert_fills(figure):
    """It covers its window, and nothing in it is out of sight."""
    box = figure.evaluate("it => it.getBoundingClientRect().toJSON()")
    window = figure.evaluate("() => [0, 0, innerWidth, innerHeight]")
    assert [box[side] for side in ("left", "top", "right", "bottom")] == approx(window, abs=1)
    assert figure.evaluate("it => it.scrollHeight - it.clientHeight") <= 1
    assert figure.evaluate("it => it.scrollWidth - it.clientWidth") <= 1


@pytest.mark.slow
def test_a_lecture_from_a_lesson(new_reader, url):
    reader = new_reader(url, viewport={"width": 1920, "height": 1080}).open("index.md")
    page, figure = reader.page, reader.figure("regression")
    figure.locator("[data-action=fullScreen]").scroll_into_view_if_needed()
    place = figure.bounding_box()
    enter(figure)
    page.wait_for_function("document.fullscreenElement")
    assert_fills(figure)
    assert figure.locator(".pgm-sentence").evaluate(TEXT_HEIGHT) > 25

    box = figure.locator(".pgm-frame").bounding_box()
    page.mouse.move(*middle(figure.locator("[data-points] i").last))
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 5 / 6, box["y"] + box["height"] / 3, steps=3)
    page.mouse.up()
    reader.settle()
    moved = reader.state("regression")["data"].split(",")[-1].split("_")
    assert [float(it) for it in moved] == approx([2, 1], abs=0.02)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(VIOLATIONS) == []

    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    assert figure.bounding_box() == approx(place, abs=1)
    assert figure.locator("[data-action=fullScreen]:focus").count() == 1
    assert page.locator("[inert]").count() == 0

    # On the page, a clicker scrolls. In full screen it goes from demo to demo.
    slider = figure.locator("[type=range]")
    slider.click()
    noise, scrolled = slider.input_value(), page.evaluate("scrollY")
    page.keyboard.press("PageDown")
    assert page.evaluate("scrollY") > scrolled + 500
    enter(figure)
    slider.click()
    noise = slider.input_value()
    for key, name in ("ArrowUp", 0), ("ArrowRight", 1), ("PageDown", 2), ("PageDown", 2):
        page.keyboard.press(key)
        assert page.locator("[data-full-screen]").get_attribute("data-widget") == NAMES[name]
    assert slider.input_value() == noise

    growing = reader.figure("growing")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    reader.settle()
    assert reader.state("growing")["n"] == "2"
    page.keyboard.press("End")
    assert "Line 15" in reader.says("growing")
    assert_fills(growing)
    page.evaluate("document.exitFullscreen()")  # As the browser does on its own Escape.
    growing.locator("[data-action=fullScreen]:focus").wait_for()


@pytest.mark.parametrize(("width", "height", "text"), [(1024, 768, 17), (360, 740, 14.9)])
def test_without_the_fullscreen_api_it_fills_the_window(new_reader, url, width, height, text):
    reader = new_reader(url, viewport={"width": height, "height": width})
    reader.page.add_init_script(
        "delete Element.prototype.requestFullscreen; delete Document.prototype.fullscreenEnabled"
    )
    figure = reader.open("embed/gaussian_contours.html", live=False).figure("gaussian_contours")
    enter(figure)
    with reader.page.expect_console_message():
        reader.page.evaluate("addEventListener('resize', () => console.log('Turned'))")
        reader.page.set_viewport_size({"width": width, "height": height})
    assert_fills(figure)
    assert figure.locator(".pgm-sentence").evaluate(TEXT_HEIGHT) > text
    figure.get_by_role("button", name="Exit full screen").click()
    assert not figure.evaluate("it => it.style.scale")


@pytest.mark.parametrize("allowed", ["allowfullscreen", ""])
def test_an_embed_gives_the_keys_back_to_its_deck(new_reader, url, tmp_path, allowed):
    frame = f'<iframe sandbox="allow-scripts" {allowed} width=720 height=500'
    (tmp_path / "deck.html").write_text(f'{DECK}{frame} src="{url}embed/growing.html"></iframe>')
    with sites.serve(tmp_path) as deck:
        page = new_reader(deck.replace("127.0.0.1", "localhost")).open("deck.html").page
    figure = page.frame_locator("iframe").locator("figure")
    slider = figure.locator("[type=range]")
    codes = {"PageDown": 34, "PageUp": 33, "ArrowRight": 39, "ArrowDown": 40, "b": 66}
    for count, key in enumerate(codes, 1):
        slider.click()
        value = slider.input_value()
        page.keyboard.press(key)
        page.wait_for_function(f"sent.length == {count} && document.activeElement == document.body")
        assert slider.input_value() == value
        assert page.evaluate("sent.at(-1)") == {"method": "triggerKey", "args": [codes[key]]}
    page.keyboard.press("F5")
    assert page.evaluate("heard") == ["F5"]

    page.get_by_role("button").focus()
    page.keyboard.down("Tab")
    figure.locator("[type=range]:focus").wait_for()
    page.keyboard.up("Tab")
    page.keyboard.press("ArrowLeft")
    assert int(slider.input_value()) == int(value) - 1

    enter(figure)
    if allowed:
        page.wait_for_function("document.fullscreenElement")
    else:
        address = figure.get_by_role("link", name="Open in a new tab").get_attribute("href")
        assert address.endswith(f"growing.html#growing/1?n={int(value) - 1}")
    page.keyboard.press("PageDown")
    page.wait_for_function("sent.length == 6 && !document.fullscreenElement")
    assert figure.get_attribute("data-full-screen") is None


def test_a_demo_fills_the_screen_from_an_lms(new_reader, built, tmp_path):
    site = Site.load(built)
    scorm.write(site, site.chosen([]), tmp_path / "course.zip", scorm.Options())
    launch = lms.install(tmp_path / "course.zip", tmp_path / "www")
    with sites.serve(tmp_path / "www") as address:
        reader = new_reader(address)
        figure = lms.Visit(reader, launch).lesson.locator("#fig-regression")
        enter(figure)
        reader.page.wait_for_function("document.fullscreenElement")
        figure.evaluate("() => new Promise(requestAnimationFrame)")
        assert figure.bounding_box() == approx({"x": 0, "y": 0} | reader.page.viewport_size, abs=1)
        reader.page.keyboard.press("Escape")
        reader.page.wait_for_function("!document.fullscreenElement")
        reader.page.close()


def test_a_lesson_prints_compactly_and_whole(new_reader, url):
    page = new_reader(url, java_script_enabled=False).open("index.md", live=False).page
    sheets = [it.get_textpage().get_text_range() for it in pypdfium2.PdfDocument(page.pdf())]
    page.emulate_media(media="screen")
    assert len(sheets) <= 0.75 * len(pypdfium2.PdfDocument(page.pdf()))
    for title, end in ("Bayesian linear", "The slope is"), ("contours", "the variance of"):
        assert [title in it for it in sheets] == [end in it for it in sheets] != [False, False]
    assert not [word for word in ("Reset", "Full screen", "source") if word in "".join(sheets)]


def test_the_search_box_can_be_read_in_the_default_palette(new_reader, url):
    page = new_reader(url, java_script_enabled=False).open("index.md", live=False).page
    colours = page.get_by_placeholder("Search").evaluate(
        """it => [getComputedStyle(it, "::placeholder").color, getComputedStyle(it).color,
            getComputedStyle(it.nextElementSibling).color,
            getComputedStyle(it.form).backgroundColor]
            .map(colour => Math.max(...colour.match(/\\d+/g).slice(0, 3)))"""
    )
    assert max(colours[:3]) < 120 and colours[3] > 240
