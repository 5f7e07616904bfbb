"""Embed pages, in frames of another origin."""

import json
import re

import pytest

from tests.support import delivery, sites

CANVAS = """<link rel="icon" href="data:,"><script>
heights = []
onmessage = ({ data }) => data.subject == "lti.frameResize" && heights.push(data.height)
</script>"""
LOADED_FONTS = """document.fonts.ready.then(fonts =>
    [...fonts].filter(it => it.status == "loaded").map(it => it.family))"""


@pytest.fixture
def lms(new_reader, tmp_path):
    """Opens a page, on an origin of its own, that holds the given HTML."""
    with sites.serve(tmp_path) as url:

        def show(html, **options):
            (tmp_path / "page.html").write_text(CANVAS + html, encoding="utf-8-sig")
            return new_reader(url.replace("127.0.0.1", "localhost"), **options).open("page.html")

        yield show


def snippet_of(figure):
    figure.get_by_role("button", name="Embed").click()
    box = figure.locator(".pgm-share input")
    box.wait_for()
    return box.input_value()


def sandboxed(snippet):
    return snippet.replace("<iframe", '<iframe sandbox="allow-scripts"')


def square_of(frame, n):
    frame.locator("figcaption").click()
    frame.locator("[data-status=live]").wait_for()
    frame.locator("input[type=range]").fill(str(n))
    frame.get_by_text(str(n * n)).first.wait_for()


@pytest.mark.slow
def test_a_strict_host_typesets_a_formula_that_is_made_at_run_time(new_reader, small):
    with sites.serve(small, delivery.Strict) as url:
        reader = new_reader(url).open("learn/cubes.md")
        reader.says("cube", n=88)
        assert reader.figure("cube").locator("msup > mn").all_text_contents() == ["88", "3"]
        reader.problems[:] = [it for it in reader.problems if "Content Security Policy" not in it]


@pytest.mark.parametrize(
    ("handler", "framed"),
    [(sites.Handler, sandboxed), (delivery.Moodle, sandboxed), (delivery.Strict, str)],
)
def test_a_snippet_keeps_its_state_fits_and_works(new_reader, lms, small, handler, framed):
    with sites.serve(small) as plain, sites.serve(small, handler) as url:
        teacher = new_reader(plain, viewport={"width": 360, "height": 700})
        teacher.open("learn/squares.html").says("square", n=1234)
        snippet = snippet_of(teacher.figure("square")).replace(plain, url)
        assert re.fullmatch(r"<iframe .*></iframe><p><a [^>]*>[^<]*</a></p>", snippet)

        page = lms(framed(snippet)).page
        frame = page.frame_locator("iframe")
        assert page.locator("iframe").get_attribute("title") == 'A "square" <of> any side.'
        frame.locator("[data-status=busy]").click()
        frame.get_by_text(str(1234**2)).first.wait_for()
        square_of(frame, 4321)
        assert set(frame.locator("html").evaluate(f"() => {LOADED_FONTS}")) == {
            "PGM Text",
            "PGM Maths",
        }
        spare = int(page.locator("iframe").get_attribute("height")) - page.evaluate(
            "heights.at(-1)"
        )
        assert 0 <= spare < 80

        before = page.evaluate("heights.at(-1)")
        frame.get_by_text("Python source").click()
        page.wait_for_function(f"heights.at(-1) > {before}")


@pytest.mark.parametrize(("name", "answer"), [("is_even", "Four"), ("is_odd", "Five")])
def test_a_question_or_a_quiz_is_marked_in_a_sandbox(new_reader, lms, small, name, answer):
    with sites.serve(small) as url:
        snippet = snippet_of(new_reader(url).open("learn/squares.html", live=False).figure(name))
        assert ("embed/quiz/check.html" in snippet) == (name == "is_odd")
        frame = lms(sandboxed(snippet)).page.frame_locator("iframe")
        frame.get_by_text(answer).click()
        frame.locator("[data-status=live]").wait_for()
        frame.locator(".pgm-primary").click()
        frame.get_by_text(re.compile(r"It halves\.|Yes\.")).first.wait_for()


def test_ten_embeds_start_no_python_and_scroll_nothing_until_one_is_touched(lms, small):
    host = delivery.host()
    with sites.serve(small, host) as url:
        states = ["", "#square/1?n=3", *(f"#square/1?n={5000 + n}" for n in range(8))]
        frames = [
            f'<iframe width=700 height=400 src="{url}embed/square.html{it}"></iframe>'
            for it in states
        ]
        page = lms("<br>".join(frames)).page
        page.frames[2].get_by_text("is 9").first.wait_for(state="attached")
        page.frames[-1].wait_for_selector("[data-status=busy]")
        page.wait_for_timeout(300)
        assert not [path for path in host.asked if re.search("wasm|worker|stdlib", path)]
        assert page.evaluate("scrollY") == 0
        square_of(page.frames[1], 4321)
        assert len([path for path in host.asked if "wasm" in path]) == 1


def test_every_demo_of_the_course_has_a_light_page(site):
    for demo in json.loads((site / "demos.json").read_text(encoding="utf-8")):
        page = (site / demo["embed"]).read_text(encoding="utf-8")
        assert re.findall(r'data-widget="([^"]*)"', page) == [demo["id"]]
        assert "assets/" not in page


def test_the_gallery_shows_each_demo_and_quiz(new_reader, small):
    with sites.serve(small) as url:
        page = new_reader(url).open("").page
        links = page.locator(".pgm-gallery > div a").evaluate_all("all => all.map(it => it.href)")
        names = ["cube", "square", "quiz/check", "total"]
        assert links == [f"{url}embed/{name}.html" for name in names]
        page.frame_locator(".pgm-gallery iframe").first.get_by_text("It is 8").first.wait_for()


def test_a_tap_only_lifts_the_veil_and_reset_returns_to_the_teachers_set_up(lms, small):
    with sites.serve(small) as url:
        address = f"{url}embed/square.html#square/1?n=5000"
        page = lms(f'<iframe width=340 height=500 src="{address}"></iframe>', has_touch=True).page
        frame = page.frame_locator("iframe")
        frame.locator("[data-status=busy]").wait_for()
        box = frame.get_by_role("slider").bounding_box()
        page.touchscreen.tap(box["x"] + 5, box["y"] + box["height"] / 2)
        frame.locator("[data-status=live]").wait_for()
        assert frame.get_by_role("slider").input_value() == "5000"
        square_of(frame, 4321)
        frame.get_by_role("button", name="Reset").tap()
        frame.locator("[data-status=live]").wait_for()
        assert frame.get_by_role("slider").input_value() == "5000"


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize(
    ("lesson", "figure", "room"),
    [
        ("learn/factors.html", "#fig-factors_to_joint", 130),
        ("workbench.html", "#fig-workbench", 130),
        ("learn/review.html", "[data-quiz] figure", 400),
    ],
)
def test_the_snippets_height_fits_a_phone_and_a_desk(reader, lms, lesson, figure, room, width):
    snippet = snippet_of(reader.open(lesson, live=False).page.locator(figure).first)
    page = lms(snippet, viewport={"width": width, "height": 740}).page
    content = page.frame_locator("iframe").locator("html")
    content.locator("footer").wait_for()
    content.evaluate(f"() => {LOADED_FONTS}")
    spare = page.locator("iframe").bounding_box()["height"] - content.bounding_box()["height"]
    assert 0 <= spare < room


def test_the_conclusion_shows_in_a_frame_that_is_too_short(lms, site_url):
    address = f"{site_url}embed/factors_to_joint.html"
    page = lms(f'<iframe width=340 height=500 src="{address}"></iframe>').page
    box = page.frame_locator("iframe").locator(".pgm-sentence").bounding_box()
    assert box["y"] + box["height"] <= 512


def test_measuring_an_embed_leaves_the_pages_fonts_alone(new_reader, small):
    class Expiring(sites.Handler):
        def end_headers(self):
            self.send_header("Cache-Control", "max-age=0")
            super().end_headers()

    with sites.serve(small, Expiring) as url:
        reader = new_reader(url).open("learn/squares.html")
        reader.page.evaluate(LOADED_FONTS)
        reader.requests.clear()
        snippet_of(reader.figure("square"))
        assert [it for it in reader.requests if it.endswith(".woff2")] == []
