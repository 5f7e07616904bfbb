"""The service worker, with a real server that is stopped, redeployed or made to misbehave."""

import json
import re
import shutil
from urllib.parse import unquote

import pytest

from tests.support import delivery, sites

STORED = """async () => {
    const urls = []
    for (const name of (await caches.keys()).filter(name => name.startsWith("pgm-course")))
        urls.push(...(await (await caches.open(name)).keys()).map(({ url }) => url))
    return urls
}"""
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


@pytest.fixture
def host():
    return delivery.host()


@pytest.fixture
def visitor(new_reader, small, host):
    """A reader of the small course, whose browser allows service workers."""
    with sites.serve(small, host) as url:
        yield new_reader(url, service_workers="allow")


def wait_for(reader, status):
    reader.page.wait_for_selector(f"html[data-offline={status}]")


def offline_status(reader):
    return reader.page.locator("footer .pgm-offline")


def test_one_visit_saves_the_course_its_search_and_its_python(new_reader, small, host):
    with sites.serve(small.parent, host) as url:
        reader = new_reader(f"{url}site/", service_workers="allow").open("learn/squares.html")
        wait_for(reader, "saved")
    host.is_up = False
    assert "is saved, and works offline" in offline_status(reader).inner_text()
    assert not [path for path in host.asked if re.search(r"\.zip|\.bin\.js|\.map", path)]

    reader.page.locator("article").get_by_role("link", name="cubes").click()
    reader.figure("cube").wait_for()
    assert "July" in reader.says("cube", n=77)
    assert "74088" in reader.open("learn/cubes.html").says("cube", n=42)
    assert reader.open("Week 1/Café & co.html").page.locator("h1").inner_text() == "Café"
    assert "learn/squares.html" in delivery.search(reader.open("").page, "quadrilateral")


def test_saving_waits_until_the_page_is_live(visitor, host):
    visitor.page.add_init_script("""{
        const register = navigator.serviceWorker.register.bind(navigator.serviceWorker)
        navigator.serviceWorker.register = url => {
            self.pythonThen ??= document.documentElement.dataset.python
            return register(url)
        }
    }""")
    wait_for(visitor.open("learn/squares.html"), "saved")
    assert visitor.page.evaluate("pythonThen") == "ready"


def test_on_a_phone_the_home_page_saves_all_that_any_lesson_needs(new_reader, small, host):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with sites.serve(small, host) as url:
        reader = new_reader(url, service_workers="allow", **phone)
        page = reader.page
        page.add_init_script(SAVE_DATA)
        wait_for(reader.open(""), "paused")
        offline_status(reader).get_by_role("button", name="Save").tap()
        wait_for(reader, "saved")
    host.is_up = False
    page.context.set_offline(True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "is saved, and works offline" in offline_status(reader).inner_text()

    page.locator("header label[for=__search]").first.tap()
    page.wait_for_selector(".md-search-result__meta:text('Type to start')")
    page.keyboard.type("sums")
    page.locator(".md-search-result__link[href*='sums.html']").first.tap()
    slider = reader.figure("total").get_by_role("slider")
    slider.wait_for()
    reader.wait_for_python()
    slider.tap()
    terms = int(slider.input_value())
    assert terms > 100
    assert str(terms * (terms + 1) // 2) in reader.says("total")

    page.locator("header label[for=__drawer]").tap()
    page.locator(".md-nav--primary").get_by_role("link", name="Squares").tap()
    reader.figure("is_even").get_by_text("Four").tap()
    reader.figure("is_even").get_by_role("button", name="Check").tap()
    reader.figure("is_even").get_by_text("It halves").first.wait_for()


def test_try_again_saves_the_large_file_that_failed(new_reader, host, tmp_path):
    files = {"index.md": "# Home\n\n[Slides](slides.pdf)", "slides.pdf": bytes(5_000_001)}
    site = sites.build(sites.write_course(tmp_path, files), tmp_path / "site")
    host.mischief = lambda request: request.path == "/slides.pdf" and cut_short(request)
    with sites.serve(site, host) as url:
        reader = new_reader(url, service_workers="allow").open("")
        offline_status(reader).get_by_role("button", name="Save 5.0 MB more").click()
        wait_for(reader, "failed")
        host.mischief = None
        offline_status(reader).get_by_role("button", name="Try again").click()
        wait_for(reader, "saved")
        assert "is saved, and works offline" in offline_status(reader).inner_text()


@pytest.mark.parametrize(
    ("asset", "words", "button"),
    [
        ("package-numpy", "NumPy could not be loaded (there is no connection", "Try again"),
        ("lesson", "This page’s code could not be loaded", "Try again"),
        ("pyodide", "could not start: part of Python could not be loaded", "Retry"),
    ],
)
def test_what_did_not_load_is_named_plainly_and_can_be_retried(
    new_reader, small, host, asset, words, button
):
    def hang_up(request):
        request.close_connection = request.path.startswith(f"/pgm/{asset}.")
        return request.close_connection

    host.mischief = hang_up
    with sites.serve(small, host) as url:
        reader = new_reader(url).open("learn/sums.html", live=False)
        retry = reader.figure("total").get_by_role("button", name=button)
        retry.wait_for()
        said = reader.figure("total").inner_text()
        assert words in said
        assert not re.search(r"\.bin|\.js|fetch", said)
        host.mischief = None
        reader.problems.clear()
        retry.click()
        assert "5050" in reader.says("total", n=100)


def test_save_data_waits_to_be_asked(visitor, host):
    visitor.page.add_init_script(SAVE_DATA)
    wait_for(visitor.open(""), "paused")
    assert not [path for path in host.asked if path.endswith(".bin")]
    offline_status(visitor).get_by_role("button", name="Save").click()
    wait_for(visitor, "saved")


def test_an_upgrade_keeps_progress_and_the_runtime_and_mixes_nothing(visitor, host, revised):
    question = visitor.open("learn/squares.html").figure("is_even")
    question.get_by_text("Four").click()
    question.locator(".pgm-primary").click()
    visitor.page.wait_for_function("Object.keys(localStorage).some(it => /progress/.test(it))")
    progress = visitor.page.evaluate("({ ...localStorage })")
    wait_for(visitor.open("learn/cubes.html"), "saved")
    old_bundle = visitor.spec("cube")["needs"][0]

    host.folder, host.asked[:] = revised, []
    other_tab = visitor.page.context.new_page()
    other_tab.goto(visitor.base + "index.html")
    other_tab.locator("footer").get_by_text("A new version is saved").wait_for()
    assert [it for it in host.asked if it.startswith("/pgm/lesson.")]
    assert not [it for it in host.asked if re.search("wasm|stdlib|library|pyodide|font", it)]
    other_tab.close()

    # The open page still gets its own build's bundle, which the server no longer has.
    assert not (revised / "pgm" / old_bundle).exists()
    assert visitor.page.evaluate("it => fetch(it).then(got => got.ok)", f"../pgm/{old_bundle}")
    assert "It is July" in visitor.says("cube", n=77)

    host.is_up = False
    visitor.page.locator(".md-nav--primary").get_by_role("link", name="Squares").click()
    visitor.page.locator("article").get_by_role("link", name="cubes").click()
    visitor.page.get_by_text("A die.").wait_for()
    visitor.wait_for_python()
    assert "It makes 74088" in visitor.says("cube", n=42)
    assert progress.items() <= visitor.page.evaluate("({ ...localStorage })").items()
    wait_for(visitor, "saved")
    assert not [url for url in visitor.page.evaluate(STORED) if old_bundle in url]


def cut_short(request):
    request.close_connection = True
    return request.answer(200, b"half", Content_Length=999)


def to_login(request):
    return request.answer(302, Location="/login")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "victim"), [(cut_short, "/pgm/lesson."), (to_login, "/learn/cubes.html")]
)
def test_a_bad_download_leaves_the_saved_version_whole(visitor, host, revised, fault, victim):
    def mischief(request):
        if request.path == "/login":
            return request.answer(200, b"<html>Sign in</html>", Content_Type="text/html")
        return request.path.startswith(victim) and fault(request)

    wait_for(visitor.open(""), "saved")
    host.folder, host.mischief = revised, mischief
    wait_for(visitor.open(""), "failed")
    host.is_up = False
    assert "It is 74088" in visitor.open("learn/cubes.html").says("cube", n=42)

    host.is_up, host.mischief = True, None
    wait_for(visitor, "failed")
    offline_status(visitor).get_by_role("button", name="Try again").click()
    wait_for(visitor, "saved")
    host.is_up = False
    assert "It makes 74088" in visitor.open("learn/cubes.html?again").says("cube", n=42)


def test_a_full_disk_is_reported_and_the_site_still_works(visitor):
    tools, origin = visitor.page.context.new_cdp_session(visitor.page), visitor.base.rstrip("/")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})
    wait_for(visitor.open(""), "full")
    assert "no room" in offline_status(visitor).inner_text()
    assert "74088" in visitor.open("learn/cubes.html").says("cube", n=42)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    wait_for(visitor.open(""), "saved")


def test_a_host_may_add_to_its_pages(visitor, host, small):
    def add_a_banner(request):
        if not request.path.endswith(".html"):
            return False
        page = (small / unquote(request.path[1:])).read_bytes() + b"<!-- served by us -->"
        return request.answer(200, page, Content_Type="text/html")

    host.mischief = add_a_banner
    wait_for(visitor.open(""), "saved")


@pytest.mark.slow
def test_two_courses_on_one_origin_keep_apart(visitor, host, small, revised, tmp_path):
    host.folder = shutil.copytree(small, tmp_path / "outer")
    shutil.copytree(revised, host.folder / "inner")
    for course in ("", "inner/", ""):
        wait_for(visitor.open(course), "saved")
    host.is_up = False
    assert "It makes 27" in visitor.open("inner/learn/cubes.html").says("cube", n=3)
    assert "It is 27" in visitor.open("learn/cubes.html").says("cube", n=3)


def test_a_port_that_passes_to_another_site_is_given_up(visitor, host, tmp_path):
    wait_for(visitor.open(""), "saved")
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">Another site')
    host.folder = tmp_path
    visitor.page.reload()
    visitor.page.get_by_text("Another site").wait_for()


def test_the_site_can_be_installed(visitor):
    wait_for(visitor.open("learn/cubes.html"), "saved")
    tools = visitor.page.context.new_cdp_session(visitor.page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Test")
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_the_site_works_on_a_server_like_moodles_with_no_service_worker(new_reader, small):
    with sites.serve(small, delivery.Moodle) as url:
        reader = new_reader(url).open("learn/sums.html")
        assert "5050" in reader.says("total", n=100)
        reader.page.locator("header [data-md-component=logo]").click()
        reader.page.get_by_text("Go on to").wait_for()
        assert "learn/cubes.html" in delivery.search(reader.page, "hexahedron")
