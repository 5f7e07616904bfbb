"""What is shown, copied and brought back is the state that the reader has made."""

import pytest

from tests.support import sites
from tests.support.quizzes import expect

FILES = {
    "index.md": "# Home\n\n[The lesson](lesson.md)\n\n/// widget | lesson.square\n///",
    "lesson.md": """
        # Lesson

        Go [home](index.md), or try [nine](#square?n=9), [step two](#film?step=2),
        [a thick pen](#sketch?radius=2) or [a clean sheet](#sketch?ink=).

        /// widget | square
        ///

        /// widget | film
        ///

        /// widget | sketch
        ///

        /// widget | gauge
        ///

        /// widget | counter
        ///

        /// question | evens
        ///

        /// question | drill
        ///
    """,
    "lesson.py": """
        from site_plugins.kit.actions import Action, command_button

        @widget
        def square(n: Annotated[int, Number("Side", 0, 1000, 1)] = 30) -> View:
            return sentence("It is #1.", n * n)

        @widget
        def film(step: Annotated[int, Stepper("Step", 5000, seconds=0.02)] = 0) -> View:
            return sentence("Frame #1.", step)

        @widget
        def sketch(
            ink: Annotated[tuple, Strokes("Sheet", 20, 10)] = (),
            radius: Annotated[int, Slider("Radius", 1, 3)] = 1,
        ) -> View:
            return sentence("#1 of radius #2.", plural(len(ink), "stroke"), radius)

        class Progress(Slider):
            pass

        @widget
        def gauge(level: Annotated[int, Progress("Level", 0, 9)] = 4) -> View:
            return sentence("Level #1.", level)

        @widget
        def counter(
            count: Annotated[int, Number("Count", 0, 9999, 1)] = 0,
            action: Annotated[tuple, Action()] = (),
        ) -> View:
            count += bool(action)
            settle(count=count, action=())
            return column(command_button("Add", "add"), sentence("Count #1.", count))

        @question
        def evens():
            return ChooseAll("Even?", right("Two", "So."), right("Four", "So."), wrong("9", "No."))

        @practice
        def drill(seed):
            return Numeric("What is 1 + 1?", 2, "Count on your fingers.")
    """,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("state")
    return sites.build(sites.write_course(folder, FILES), folder / "site")


@pytest.fixture
def student(new_reader, built):
    with sites.serve(built) as url:
        yield new_reader(url)


@pytest.fixture
def waiting(new_reader, built):
    """A reader of the lesson whose Python comes only when the event is set."""
    with sites.wasm_held_back(built) as (url, released):
        yield new_reader(url).open("lesson.md", live=False), released


def copied(figure, button):
    figure.get_by_role("button", name=button, exact=True).click()
    box = figure.locator(".pgm-share input")
    box.wait_for()
    return box.input_value()


def test_a_set_up_survives_back_and_a_reload_until_it_is_reset(student):
    page = student.open("lesson.md").page
    student.figure("square").get_by_label("Side").fill("77")
    page.get_by_role("link", name="home", exact=True).click()
    page.wait_for_selector("#fig-index-square")
    assert student.says("index-square") == "It is 900."
    page.go_back()
    page.wait_for_selector("#fig-film")
    assert student.says("square") == "It is 5,929."
    page.reload()
    assert student.says("square") == "It is 5,929."
    student.figure("square").get_by_role("button", name="Reset").click()
    page.reload()
    assert student.says("square") == "It is 900."


def test_a_link_gives_way_to_what_the_reader_does_next(student):
    page = student.open("lesson.html#square/1?n=5").page
    assert student.says("square") == "It is 25."
    assert page.url.endswith("#square/1?n=5")
    student.figure("square").get_by_label("Side").fill("6")
    assert "n=5" not in page.evaluate("location.hash")
    page.reload()
    assert student.says("square") == "It is 36."
    student.open("index.md").open("lesson.html#square/1?n=5")
    assert student.says("square") == "It is 25."


@pytest.mark.parametrize("on_disk", [False, True])
def test_a_link_follows_a_figure_that_has_moved(student, built, on_disk):
    base = f"{built.as_uri()}/" if on_disk else student.base
    student.page.goto(f"{base}index.html#film/1?step=70")
    student.page.wait_for_selector("#fig-film")
    assert student.says("film") == "Frame 70."
    student.page.goto(f"{base}index.html#fig-drill")
    expect(student.figure("drill")).to_be_in_viewport()
    student.page.go_back()
    expect(student.page).to_have_url(f"{base}lesson.html#film/1?step=70")


def test_what_python_has_not_answered_is_copied_and_kept(waiting):
    reader, released = waiting
    figure = reader.figure("square")
    figure.get_by_label("Side").fill("777")
    assert copied(figure, "Link").endswith("#square/1?n=777")
    figure.get_by_label("Side").fill("778")
    assert "#square/1?n=778" in copied(figure, "Embed")
    assert "only on this computer" in figure.locator(".pgm-share").inner_text()

    counter = reader.figure("counter")
    counter.get_by_label("Count").fill("5000")
    for _ in range(3):
        counter.get_by_role("button", name="Add").click()
    reader.page.reload()
    counter.get_by_role("button", name="Link").click()
    released.set()
    assert (reader.says("square"), reader.says("counter")) == ("It is 605,284.", "Add Count 5,003.")
    expect(counter.locator(".pgm-share input")).to_have_value(
        f"{reader.base}lesson.html#counter/1?count=5003"
    )


def test_a_number_past_the_limit_brings_back_the_one_from_before(student):
    figure = student.open("lesson.md").figure("square")
    figure.get_by_label("Side").click(click_count=3)
    student.page.keyboard.type("5000", delay=30)
    student.page.keyboard.press("Tab")
    assert student.says("square") == "It is 900."
    assert figure.get_by_label("Side").input_value() == "30"
    assert "1000" in figure.locator(".pgm-notice").inner_text()


def test_a_try_link_works_in_a_new_tab_stops_play_and_keeps_a_drawing(student):
    page = student.open("lesson.md").page
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="nine").click(modifiers=["ControlOrMeta"])
    expect(opened.value.locator("#fig-square [data-output]")).to_have_text("It is 81.")
    opened.value.close()
    assert student.says("square") == "It is 900."

    film = student.figure("film")
    film.get_by_role("button", name="Play").click()
    page.wait_for_function("+document.querySelector('#fig-film [type=range]').value > 3")
    page.get_by_role("link", name="step two").click()
    assert film.get_attribute("data-playing") is None
    assert student.says("film") == "Frame 2."

    student.figure("sketch").locator("[data-draws]").click()
    page.get_by_role("link", name="a thick pen").click()
    assert student.says("sketch") == "1 stroke of radius 2."
    page.get_by_role("link", name="a clean sheet").click()
    assert student.says("sketch") == "0 strokes of radius 1."


def test_an_authors_control_may_share_a_name_with_the_kits(student):
    student.open("lesson.md")
    assert student.says("gauge") == "Level 4."
    assert student.figure("gauge").locator(".pgm-notice > span").text_content() == ""


def test_enter_ticks_a_checkbox_and_submits_nothing(student):
    figure = student.open("lesson.md").figure("evens")
    figure.get_by_label("Two").check()
    figure.get_by_label("Four").press("Enter")
    student.settle()
    assert (student.state("evens")["picked"], student.state("evens")["stage"]) == ("0,1", "open")


# Both presses come from the page, so that a busy machine cannot spread them out.
TWICE = """async (figure, detail) => {
    for (const count of [1, 2]) {
        const press = new MouseEvent("click", { bubbles: true, detail: detail && count })
        figure.querySelector(".pgm-primary").dispatchEvent(press)
        while (figure.dataset.status === "busy") await new Promise(later => setTimeout(later))
    }
}"""


@pytest.mark.parametrize("clicks", [0, 1], ids=["by key", "by mouse"])
def test_a_double_press_does_not_skip_the_explanation(student, clicks):
    figure = student.open("lesson.md").figure("drill")
    student.settle()
    figure.locator("form input").fill("3")
    figure.evaluate(TWICE, clicks)
    assert "Count on your fingers." in student.says("drill")
    figure.get_by_role("button", name="Another question").click()
    assert "fingers" not in student.says("drill")


def test_a_held_enter_does_not_skip_the_explanation(student):
    figure = student.open("lesson.md").figure("drill")
    student.settle()
    figure.locator("form input").fill("3")
    student.page.keyboard.down("Enter")
    student.settle()
    student.page.wait_for_timeout(600)
    student.page.keyboard.down("Enter")
    student.page.keyboard.up("Enter")
    assert "Count on your fingers." in student.says("drill")
    student.page.keyboard.press("Enter")
    assert "fingers" not in student.says("drill")


@pytest.mark.parametrize("width", [1280, 360])
def test_nothing_covers_retry(student, width):
    student.page.set_viewport_size({"width": width, "height": 900})
    student.page.context.route("**/wasm.*", lambda route: route.fulfill(status=404))
    student.open("lesson.md", live=False).page.wait_for_selector("html[data-python=failed]")
    for name in ("square", "evens"):
        student.figure(name).get_by_role("button", name="Retry").click(trial=True, timeout=5000)
    student.problems.clear()


def test_pages_that_the_reader_has_left_are_freed(student):
    page = student.open("lesson.md").page
    session = page.context.new_cdp_session(page)
    page.evaluate("window.left = []")
    for link, arrived in [
        ("home", "index-square"),
        ("The lesson", "film"),
        ("home", "index-square"),
    ]:
        student.page.locator("figure [type=number]").first.fill("7")
        student.page.locator("figure .pgm-sentence").first.hover()
        student.settle()
        page.evaluate(
            "left.push(...[...document.querySelectorAll('figure')].map(it => new WeakRef(it)))"
        )
        page.get_by_role("article").get_by_role("link", name=link, exact=True).click()
        expect(student.figure(arrived)).to_have_attribute("data-status", "live")
    # The browser remembers the last field that was filled, and a timer holds the last page.
    page.locator("figure [type=number]").fill("8")
    page.evaluate("new Promise(done => setTimeout(done, 300))")
    session.send("HeapProfiler.collectGarbage")
    assert set(page.evaluate("left.map(it => it.deref()?.id ?? 'freed')")) == {"freed"}
