"""Named parts glide, tokens travel, and pointing at one part lights its namesakes."""

import pytest
from playwright.sync_api import expect

from tests.support import sites, widgets

COURSE = {
    "index.md": r"""
        # Parts

        See [the left one](part:left), or

        $$ \named{right}{r} + 1 $$

        /// widget | moving
        ///

        /// widget | pointing
        ///

        /// widget | other
        ///
        """,
    "index.py": r"""
        from pgm_core import DAG
        from site_plugins.kit.views.token import token

        def shape(element, name, **attributes):
            return named(tag(element, **attributes), name)

        @widget
        def moving(
            n: Annotated[int, Slider("n", 0, 2)] = 0, seen: Annotated[tuple, Nodes("Seen")] = ()
        ) -> View:
            picture = tag(
                "svg",
                shape("circle", "dot", cx=100 * n, cy=20, r=9, fill="#c80000" if n else "#000"),
                shape("path", "line", d="M0 0L50 50L100 100" if n else "M0 0H100"),
                shape("path", "arc", d=f"M0 0A9 9 0 {n % 2} 1 9 9"),
                shape("rect", "came" if n else "went", width=9, height=9),
                token("M0 50H200", (40, 60), (-1, 0), str(n), span=(1, 0.2)),
                token("M0 90H200", (200, 90), (1, 0), str(n), span=(0, 1), turn=1),
                token("M0 70H200", (200, 70), (1, 0), "same", tone="grey" if n else "blue"),
                token(f"M{n} 9H99", (99, 9), (0, 0), size=16, box=(300, 100)),
                width=300,
                height=100,
            )
            shares = {"b": 0.8, "a": 0.2} if n else {"a": 0.6, "gone": 0.1, "b": 0.4}
            graph = diagram(DAG([("u", "v")]), {"u": (-n, 0), "v": (1, n)}, toggles="seen")
            return column(picture, bars(shares), graph, sentence("Below."))

        @widget
        def pointing(n: Annotated[int, Slider("n", 0, 2)] = 0) -> View:
            return column(
                bars({"left": 0.2, "right": 0.8, "alone": n / 2}),
                formula(rich("$#1 + #2$", named(n, "left"), named("y", "right"))),
                sentence("Mind #1.", named("both", "left", "right")),
            )

        @widget
        def other() -> View:
            line = Line([(0, 0), (1, 1)], name="right")
            rest = Line([(0, 1), (0.2, 1)], name="rest")
            return column(bars({"left": 1}), plot(line, rest, x="x", y="y"))
        """,
}

# Sets the slider, and holds whatever then moves at the moment given.
SHOW = """async (figure, [n, time]) => {
    // A view that follows another at once is part of a film, and does not glide.
    await new Promise(done => setTimeout(done, 120))
    const slider = figure.querySelector("[name=n]")
    slider.value = n
    slider.dispatchEvent(new Event("input", { bubbles: true }))
    await new Promise(done => figure.addEventListener("pgm:shown", done, { once: true }))
    const moving = document.getAnimations().filter(it => it.id === "pgm-motion")
    for (const it of moving) { it.pause(); it.currentTime = time }
    for (const _ of "12") await new Promise(requestAnimationFrame)
    return moving.length
}"""
SAME = """(view, html) => {
    const expected = view.cloneNode()
    expected.innerHTML = html
    const [a, b] = [view, expected].map(it => it.querySelector("[data-output]"))
    return a.isEqualNode(b) && !a.getAnimations({ subtree: true }).length
}"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    with sites.serve(sites.build(sites.write_course(folder, COURSE), folder / "site")) as url:
        yield url, folder / "docs"


def style(locator, name):
    return locator.evaluate("(it, name) => getComputedStyle(it)[name]", name)


def assert_as_cpython_drew(reader, docs):
    reader.settle()
    drawn = widgets.reply(reader.spec("moving"), reader.state("moving"), docs).html
    assert reader.figure("moving").locator(".pgm-view").evaluate(SAME, drawn)


def test_parts_glide_and_end_as_python_drew_them(new_reader, course):
    url, docs = course
    reader = new_reader(url).open("index.md")
    figure = reader.figure("moving")
    dot, line, came = (figure.locator(f"[data-part={it}]") for it in ("dot", "line", "came"))
    label = figure.locator("[data-part=b] > :first-child")
    last_row, first_row = (
        figure.locator(f"[data-part={it}] > :first-child").bounding_box()["y"] for it in "ba"
    )

    figure.evaluate(SHOW, [1, 70])
    reached = float(dot.get_attribute("cx"))
    share = reached / 100
    assert 0.1 < share < 0.9
    assert float(style(dot, "fill")[4:].split(",")[0]) == pytest.approx(200 * share, abs=1)
    assert line.evaluate("it => it.getBBox().height") == pytest.approx(100 * share, abs=1)
    assert float(style(came, "opacity")) == pytest.approx(share, abs=0.01)
    ghost = figure.locator("rect[inert]")
    assert float(style(ghost, "opacity")) == pytest.approx(1 - share, abs=0.01)
    assert figure.locator(".pgm-bar[inert]").text_content().startswith("gone")
    assert style(figure.locator(".pgm-sentence"), "zIndex") == "2"  # It covers what fades.
    width = figure.locator("[data-part=b] .pgm-fill").evaluate("it => parseFloat(it.style.width)")
    assert width == pytest.approx(40 + 40 * share, abs=0.1)
    row = last_row + share * (first_row - last_row)
    assert label.bounding_box()["y"] == pytest.approx(row, abs=1)
    node, halo = (figure.locator(it) for it in ("g[data-part=u] > rect", "input[data-part=u]"))
    assert halo.bounding_box() == pytest.approx(node.bounding_box(), abs=2.5)

    first, second, unchanged, in_a_plot = figure.locator(".pgm-token").all()
    assert 100 < float(style(first, "translate").split("px")[0]) < 160
    assert (style(second, "translate"), style(second, "opacity")) == ("-200px", "0")
    assert style(unchanged, "translate") == "none"

    figure.evaluate(SHOW, [2, 0])
    assert float(dot.get_attribute("cx")) == pytest.approx(reached)
    assert (style(first, "opacity"), style(in_a_plot, "opacity")) == ("0", "1")
    assert in_a_plot.locator("rect").get_attribute("width") == "16"
    assert float(style(came, "opacity")) == pytest.approx(share, abs=0.01)
    assert_as_cpython_drew(reader, docs)

    box = figure.get_by_role("slider").bounding_box()
    reader.page.mouse.move(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    reader.page.mouse.down()
    reader.page.mouse.move(box["x"] + box["width"] - 14, box["y"] + box["height"] / 2)
    assert figure.evaluate(SHOW, [0, 0]) == 0
    reader.page.mouse.up()
    assert_as_cpython_drew(reader, docs)

    reader.page.emulate_media(reduced_motion="reduce")
    assert figure.evaluate(SHOW, [1, 0]) == 0
    assert_as_cpython_drew(reader, docs)


def lit(reader):
    return reader.page.eval_on_selector_all(
        "[data-lit]",
        """all => all.map(it => [it.closest("figure")?.dataset.widget ?? "prose",
            it.localName, it.dataset.part].join(" "))""",
    )


def test_pointing_lights_namesakes_without_python(new_reader, course):
    reader = new_reader(course[0], has_touch=True)
    reader.page.route("**/wasm.*", lambda route: None)
    page, figure = reader.open("index.md", live=False).page, reader.figure("pointing")
    left = [
        "prose span left",
        "pointing div left",
        "pointing mrow left",
        "pointing span left right",
    ]

    page.get_by_text("the left one").hover()
    assert lit(reader) == [*left, "other div left"]
    figure.get_by_text("left", exact=True).hover()
    assert lit(reader) == left
    figure.get_by_text("alone", exact=True).hover()
    assert lit(reader) == []

    page.get_by_text("the left one").press("Tab")
    assert lit(reader)[:3] == ["prose mrow right", "pointing div right", "pointing mrow right"]
    page.keyboard.press("Escape")
    assert lit(reader) == []

    figure.locator("mrow[data-part=left]").tap()
    assert lit(reader) == left
    figure.get_by_role("slider").evaluate(
        "it => { it.value = 2; it.dispatchEvent(new Event('input', { bubbles: true })) }"
    )
    expect(figure.locator("mrow[data-part=left]")).to_have_text("2")
    assert lit(reader) == left
    page.get_by_role("heading", name="Parts").tap()
    assert lit(reader) == []

    frame = reader.figure("other").locator(".pgm-frame")
    box = frame.bounding_box()
    frame.tap(position={"x": box["width"] / 2, "y": box["height"] / 2 - 9})
    assert lit(reader) == ["prose mrow right", "other path right"]
    right, rest = (frame.locator(f"[data-part={it}]") for it in ("right", "rest"))
    assert (style(right, "opacity"), style(rest, "opacity")) == ("1", "0.35")
    page.keyboard.press("Escape")
    assert style(rest, "opacity") == "1"
