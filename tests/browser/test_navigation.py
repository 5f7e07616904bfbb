"""However a reader arrives at a page, they are at the right place in it."""

import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import Error as PlaywrightError

from site_plugins.exports import scorm
from site_plugins.exports.site import Site
from tests.support import lms, places, sites
from tests.support.places import PHONE, TABLET, assert_at, rest, scroll, top


@pytest.fixture(scope="module")
def built(shared_folder):
    return places.built_course(shared_folder)


@pytest.fixture(scope="module")
def url(built):
    with sites.serve(built) as address:
        yield address


@pytest.fixture
def visit(new_reader, url):
    """Opens a page. Its Python never starts unless it is `live`, which spares the processor."""

    def opened(path, base=url, live=False, **device):
        reader = new_reader(base, **device)
        if not live:
            reader.page.add_init_script(NO_PYTHON)
        return reader.open(path, live).page

    return opened


NO_PYTHON = """self.Worker = new Proxy(Worker, { construct: (Native, [url, options]) =>
    new Native(String(url).includes("/search.") ? url : "data:text/javascript,", options) })"""


def follow(window, name):
    link = window.locator("article").get_by_role("link", name=name, exact=True)
    link.tap() if window.evaluate("navigator.maxTouchPoints") else link.click()


def back(window):
    _travel(window, -1)


def forward(window):
    _travel(window, 1)


def _travel(window, steps):
    # From disk the document is replaced, which may happen before the call has returned.
    with window.expect_navigation(wait_until="commit"), suppress(PlaywrightError):
        window.evaluate("steps => history.go(steps)", steps)


def wander(window):
    """Follow a link, scroll, and go back and forth, scrolling each time."""
    scroll(window, "#aside", 400)
    follow(window, "the middle")
    assert_at(window, "#treewidth")
    scroll(window, "#cliques", 200)
    back(window)
    assert_at(window, "#aside", 400)
    scroll(window, "#farewell", 300)
    forward(window)
    assert_at(window, "#cliques", 200)
    scroll(window, "#closing", 100)
    back(window)
    assert_at(window, "#farewell", 300)
    forward(window)
    assert_at(window, "#closing", 100)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_links_back_forward_and_reload_keep_the_place(visit, device):
    page = visit("index.md", **device)
    page.evaluate("window.same = true")
    wander(page)
    assert page.evaluate("window.same")
    page.reload()
    assert_at(page, "#closing", 100)
    back(page)
    assert_at(page, "#farewell", 300)


@pytest.mark.slow
def test_the_place_is_kept_from_disk(visit, built):
    wander(visit("index.md", base=f"{built.as_uri()}/"))


@pytest.mark.slow
def test_the_place_is_kept_in_a_scorm_frame(new_reader, built, tmp_path):
    site = Site.load(built)
    scorm.write(site, site.chosen([]), tmp_path / "course.zip")
    launch = lms.install(tmp_path / "course.zip", tmp_path / "www")
    with sites.serve(tmp_path / "www") as address:
        visit = lms.Visit(new_reader(address), launch, None)
        visit.lesson.locator("#aside").wait_for()
        wander(next(it for it in visit.page.frames if it.url.endswith("/index.html")))


@pytest.mark.slow
def test_the_place_is_kept_in_zensical_s_theme(visit, tmp_path):
    sites.write_course(tmp_path, places.COURSE, markdown_extensions=["attr_list"])
    command = [sites.COMMAND, "build", "--engine", "zensical"]
    subprocess.run(command, cwd=tmp_path, check=True)
    with sites.serve(tmp_path / "site") as address:
        page = visit("index.md", base=address, **PHONE)
        page.evaluate("window.same = true")
        wander(page)
        assert page.evaluate("window.same")
        for words in ["chords", "cutsets"]:
            page.locator("[data-md-component=search-toggle]").tap()
            page.get_by_role("combobox").fill(words)
            page.locator(f"dialog [href$='#{words}']").tap()
            assert_at(page, f"#{words}")
            assert not page.get_by_role("combobox").is_visible()


def test_a_try_this_link_shows_its_demo(visit):
    page = visit("learn/long.md")
    follow(page, "three floors")
    page.get_by_text("Floor 2", exact=True).wait_for()
    assert_at(page, "#fig-tower")


def test_links_within_a_page_are_steps_of_the_history(visit):
    page = visit("learn/long.html#étude")
    assert_at(page, "#étude")
    scroll(page, "#cliques", 500)
    follow(page, "up")
    assert_at(page, "#chords")
    scroll(page, "#cliques", 450)
    follow(page, "up")
    assert_at(page, "#chords")
    scroll(page, "#last", 250)
    back(page)
    assert_at(page, "#cliques", 500)
    forward(page)
    assert_at(page, "#last", 250)


def test_back_opens_what_the_reader_had_unfolded(visit):
    page = visit("learn/long.md")
    page.get_by_text("Steps").click()
    page.evaluate("history.replaceState({}, '', '#last')")  # As the theme does for a content tab.
    scroll(page, "summary:text('Steps')", 200)
    follow(page, "home")
    assert_at(page, "body:has(#welcome)", 0)
    back(page)
    assert_at(page, "details[open] > summary:text('Steps')", 200)


def test_a_place_is_held_while_the_page_settles_and_no_longer(visit):
    page = visit("index.md")
    # Safari has no scroll anchoring of its own.
    page.add_style_tag(content="* { overflow-anchor: none }")
    follow(page, "the étude")
    assert_at(page, "#étude")
    page.add_style_tag(content="p { font-size: 21px } #fig-tower { height: 900px }")
    assert_at(page, "#étude")
    scroll(page, "#asking", 300)
    page.add_style_tag(content="#last { height: 900px }")
    assert_at(page, "#asking", 300)


def test_a_link_to_a_demo_arrives_at_it_and_back_returns_to_the_reader_s_place(visit):
    page = visit("index.md", live=True)
    page.add_style_tag(content="* { overflow-anchor: none }")
    follow(page, "a tall tower")
    page.get_by_text("Floor 29", exact=True).wait_for()
    assert_at(page, "#fig-tower")
    scroll(page, "#cliques", 600)
    follow(page, "home")
    page.locator("#welcome").wait_for()
    back(page)
    page.get_by_text("Floor 29", exact=True).wait_for()
    assert_at(page, "#cliques", 600)
    page.reload()
    page.get_by_text("Floor 29", exact=True).wait_for()
    assert_at(page, "#cliques", 600)


def test_the_place_is_held_while_a_demo_above_it_is_restored(visit):
    page = visit("learn/long.md", live=True)
    page.add_init_script(
        """document.addEventListener("DOMContentLoaded", () =>
            document.body.style.overflowAnchor = "none")"""
    )
    page.locator("#fig-roof").get_by_role("slider").fill("25")
    last_floor = page.get_by_text("Floor 24", exact=True)
    last_floor.wait_for()
    scroll(page, "#treewidth", 300)
    page.reload()
    last_floor.wait_for()
    assert_at(page, "#treewidth", 300)


def test_a_slow_page_does_not_overtake_a_later_move(visit):
    page, held = visit("learn/long.md"), []
    page.route("**/index.html", lambda route: held.append(route))
    follow(page, "home")
    follow(page, "up")
    assert_at(page, "#chords")
    with page.expect_response("**/index.html"):
        held[0].continue_()
    assert_at(page, "#chords")


def search(page, words):
    """Open the search, and enter words as an on-screen keyboard does, with no key events."""
    if page.evaluate("navigator.maxTouchPoints"):
        page.locator(".md-header__button[for=__search]").tap()
    else:
        page.get_by_placeholder("Search").click()
    page.get_by_placeholder("Search").fill(words)
    result = page.locator(f".md-search-result__link[href$='#{words}']")
    result.wait_for()
    rest(page)
    return result


@pytest.mark.slow
@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_tapped_search_result_shows_its_passage(visit, device):
    page = visit("index.md", **device)
    scroll(page, "#aside", 300)
    search(page, "treewidth").tap()
    assert_at(page, "#treewidth")
    search(page, "closing").tap()
    assert_at(page, "#closing")
    back(page)
    assert_at(page, "#treewidth")
    search(page, "cutsets")
    back(page)
    assert_at(page, "#aside", 300)
    assert not page.locator("#__search").is_checked()


@pytest.mark.slow
@pytest.mark.parametrize("on_disk", [False, True], ids=["hosted", "disk"])
def test_the_search_works_again_after_enter(visit, built, url, on_disk):
    page = visit("index.md", base=f"{built.as_uri()}/" if on_disk else url)
    for words in ["treewidth", "closing", "closing", "cutsets"]:
        search(page, words)
        page.keyboard.press("Enter")
        assert_at(page, f"#{words}")


def test_the_search_works_again_after_enter_on_a_whole_page(visit):
    page = visit("index.md")
    box = page.get_by_placeholder("Search")
    box.press_sequentially("long")
    page.locator(".md-search-result__item:first-child > [href$='long.html']").wait_for()
    box.press("Enter")
    assert_at(page, "body:has(#treewidth)", 0)
    box.click()
    box.clear()
    box.press_sequentially("cutsets")
    page.locator(".md-search-result__link[href$='#cutsets']").click(timeout=20_000)
    assert_at(page, "#cutsets")


def test_typing_never_changes_the_page(visit):
    page = visit("learn/long.md")
    start = page.url
    for focused in ["body", "figure[data-cell] button[data-cell-action=run]"]:
        page.locator(focused).focus()
        page.keyboard.type("print, fns.")
        rest(page)
        assert page.url == start and not page.locator("#__search").is_checked()
    page.locator("h1").click()
    page.keyboard.type("/fuss")
    assert page.get_by_placeholder("Search").input_value() == "fuss"


def test_a_page_s_scripts_run_as_on_a_direct_load(visit):
    page = visit("index.md")
    for _ in range(2):
        follow(page, "the scripted page")
        page.get_by_text("external and inline").wait_for(timeout=20_000)
        follow(page, "home")
        page.locator("#welcome").wait_for()
        assert page.evaluate("typeof words") == "undefined"


def test_a_site_s_own_scripts_run_on_each_page(visit, tmp_path):
    files = {"index.md": "# One\n\n[on](two.md)", "two.md": "# Two"}
    files["shout.js"] = "document.querySelector('h1').append('!')"
    settings = sites.write_course(tmp_path, files, extra_javascript=["shout.js"])
    with sites.serve(sites.build(settings, tmp_path / "site")) as address:
        page = visit("index.md", base=address)
        follow(page, "on")
        page.get_by_role("heading", name="Two!").wait_for(timeout=20_000)


@pytest.mark.slow
@pytest.mark.parametrize("figure", ["#fig-count", "figure[data-cell]"])
def test_an_on_screen_keyboard_leaves_the_field_and_its_button_in_view(visit, figure):
    page = visit("learn/long.md", **PHONE)
    field, button = page.locator(figure).get_by_role("textbox"), f"{figure} .pgm-primary"
    scroll(page, button, 740)
    field.tap()
    page.keyboard.press("End")
    page.keyboard.insert_text("8")
    size = page.locator(figure).bounding_box()["height"]
    page.set_viewport_size({"width": 390, "height": 420})
    rest(page)
    assert field.bounding_box()["y"] >= 48
    box = page.locator(button).bounding_box()
    assert box["y"] + box["height"] <= 420

    page.keyboard.insert_text("0")
    page.set_viewport_size(PHONE["viewport"])
    assert_at(page, button, top(page, button))
    assert abs(top(page, button) - box["y"]) <= 2
    assert page.locator(figure).bounding_box()["height"] == size
    typed = field.evaluate("it => it === document.activeElement && (it.value ?? it.textContent)")
    assert typed.endswith("80")
