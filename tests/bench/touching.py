"""What the benchmarks of figures share: the course in a browser, and timing a touch."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from tests.support import chromium, sites
from tests.support.reader import Reader

# The display gives no more than 60 frames a second, so one late frame in twenty is allowed.
FRAME_RATE = 60
LEAST_RATE = 0.95 * FRAME_RATE

# `answer` gives the milliseconds from an input event until the new figure is laid out, or null if
# the event changed nothing. `timed` then also waits for the frame that shows it.
TOOLS = """
window.answer = (figure, act) => new Promise(done => {
    const start = performance.now()
    act()
    if (figure.dataset.status !== "busy") return done(null)
    figure.addEventListener("pgm:status", function answered() {
        if (figure.dataset.status === "busy") return
        figure.removeEventListener("pgm:status", answered)
        figure.getBoundingClientRect()
        done(performance.now() - start)
    })
})
window.frame = () => new Promise(requestAnimationFrame)
window.pause = milliseconds => new Promise(done => setTimeout(done, milliseconds))
window.timed = async (figure, act) => {
    const time = await answer(figure, act)
    if (time !== null) await frame().then(() => pause(0))
    return time
}
window.touch = input => {
    if (!["range", "number"].includes(input.type)) return input.click()
    const step = +input.step || 1
    input.valueAsNumber += input.valueAsNumber + step > +input.max ? -step : step
    input.dispatchEvent(new Event("input", { bubbles: true }))
}
window.controlsOf = figure => [...figure.querySelectorAll(
    ".pgm-view :is(input:not([type=text], [type=file]), button[data-set]):enabled"
)]
"""
_EMPTY_INDEX = {"config": {"lang": ["en"], "separator": " ", "pipeline": []}, "docs": []}
_FOLLOW = """address => {
    const link = Object.assign(document.createElement("a"), { href: address })
    document.querySelector("article").appendChild(link).click()
}"""
_ALL_LIVE = """address => location.href === address && !document.querySelector(
    "figure[data-spec]:not([data-prerendered], [data-status=live])"
)"""


@contextmanager
def course(site=None):
    """The built course, its address and a browser. With no `site`, the course is built first."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = site or sites.build(sites.ROOT / "mkdocs.yml", Path(scratch, "site"))
        with sites.serve(site) as url:
            yield site, url, chromium.launch(playwright)


def lessons(site, holding=("data-spec",)):
    """The lessons whose HTML has any of some attributes, named as Markdown files."""
    pages = {it: it.read_text(encoding="utf-8") for it in sorted(site.glob("learn/*.html"))}
    return [
        f"learn/{page.stem}.md"
        for page, html in pages.items()
        if any(f" {name}=" in html for name in holding)
    ]


def new_reader(browser, url):
    """A reader with an empty profile. The search gets nothing to be busy indexing."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, service_workers="block")
    reader = Reader(context.new_page(), url)
    reader.page.add_init_script(TOOLS)
    reader.page.route("**/search_index.json", lambda route: route.fulfill(json=_EMPTY_INDEX))
    return reader


def visit(reader, source):
    """Go to a lesson as by a link, which keeps Python running, and wait until it is all live."""
    address = reader.base + source.replace(".md", ".html")
    if reader.page.url == "about:blank":
        reader.open(source)
    elif reader.page.url != address:
        reader.page.evaluate(_FOLLOW, address)
    reader.page.wait_for_function(_ALL_LIVE, arg=address, polling=50)
    return reader


def nine_in_ten(values):
    return quantiles(values, n=10)[-1]
