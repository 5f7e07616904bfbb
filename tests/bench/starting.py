"""Real lessons' starts beside PyScript's one slider: `python -m tests.bench.starting [SITE]`.

Both run on the same Pyodide, from the same server, in turn. Times run from navigation. The first
touch is of the first input of any demo, as soon as that is in the page, and is answered when the
new figure is laid out. Python is live when it has imported every demo and question on the page.
"""

import re
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench import pyscript
from tests.bench.harness import Report, medians, server
from tests.support import chromium, sites
from tests.support.reader import Reader, bytes_until_live

LESSON, NUMPY_LESSON = "learn/separation.html", "learn/mcmc.html"

TOUCH = """
const kinds = "[type=range], [type=checkbox], [type=radio]:not(:checked)"
const inputIn = scope => scope.querySelector(`[data-widget] .pgm-view :is(${kinds}):enabled`)
window.firstDemo = () => inputIn(document)?.closest("figure")
window.touch = figure => {
    const control = inputIn(figure)
    if (control.type !== "range") return control.click()
    control.value === control.max ? control.stepDown() : control.stepUp()
    control.dispatchEvent(new Event("input", { bubbles: true }))
    control.dispatchEvent(new Event("change", { bubbles: true }))
}"""

PROBE = """
window.measured = new Promise(done => {
    const found = { task: 0, shift: 0 }
    const shifts = []
    let before, figure, answered
    new PerformanceObserver(list => {
        for (const frame of list.getEntries()) for (const script of frame.scripts) {
            if (!script.sourceURL.includes("/pgm/")) continue
            found.task = Math.max(found.task, script.duration)
        }
    }).observe({ type: "long-animation-frame", buffered: true })
    new PerformanceObserver(list => shifts.push(...list.getEntries()))
        .observe({ type: "layout-shift", buffered: true })
    const watcher = new MutationObserver(() => {
        figure ??= firstDemo()
        const output = figure?.querySelector("[data-output]")
        if (!before && figure?.querySelector(".pgm-source")) {
            before = output.innerHTML
            touch(figure)
        }
        // In a task of its own, or the page's first layout would count as our script's time.
        if (figure?.dataset.state && output.innerHTML !== before) answered ??= setTimeout(() => {
            figure.getBoundingClientRect()
            found.touch = performance.now()
        })
        if (document.documentElement?.dataset.python === "ready") found.live ??= performance.now()
        if (!answered || !found.live) return
        watcher.disconnect()
        setTimeout(() => {
            const late = shifts.filter(shift => shift.startTime > found.live - 50)
            done({ ...found, shift: late.reduce((sum, shift) => sum + shift.value, 0) })
        }, 300)
    })
    watcher.observe(document, { subtree: true, childList: true, attributes: true })
})"""

# Touches the first demo ten times a second, from when it is live until the NumPy demos are too.
BESIDE_NUMPY = """
window.measured = (async () => {
    const pause = milliseconds => new Promise(done => setTimeout(done, milliseconds))
    while (firstDemo()?.dataset.status !== "live") await pause(10)
    const waits = []
    while (document.documentElement.dataset.python !== "ready") {
        const start = performance.now()
        touch(firstDemo())
        await new Promise(done => addEventListener("pgm:shown", done, { once: true }))
        waits.push(performance.now() - start)
        await pause(100)
    }
    return { worst: Math.max(...waits.slice(1)) }  // The first also warms Python up.
})()"""

MEASURED = """Promise.race([
    measured, new Promise((_, fail) => setTimeout(fail, 60_000, "Nothing was measured in a minute"))
])"""

NEXT_LESSON = """() => new Promise(done => {
    const before = document.querySelector("article"), start = performance.now()
    new MutationObserver(() => {
        const asleep = document.querySelector("figure[data-spec]:not([data-status=live])")
        const ready = document.documentElement.dataset.python === "ready"
        if (!before.isConnected && !asleep && ready) done(performance.now() - start)
    }).observe(document, { subtree: true, childList: true, attributes: true })
    document.querySelector(".md-footer__link--next").click()
})"""


def heaviest_lesson(site):
    """The lesson without NumPy that has the most bytes of page and of Python."""

    def weight(page):
        html = page.read_text()
        bundles = re.search(r'data-prefetch="([^"]*)"', html)[1].split()
        size = len(html.encode()) + sum((site / "pgm" / name).stat().st_size for name in bundles)
        return size if "package-numpy" not in html and " data-widget=" in html else 0

    return max(site.glob("learn/*.html"), key=weight).relative_to(site).as_posix()


def visits(playwright, folder, path, megabits=None, again=False, probe=PROBE):
    """A first visit with a new profile, and perhaps a later one after the browser restarts."""
    results = {}
    with sites.serve(folder, server(megabits)) as url, tempfile.TemporaryDirectory() as profile:
        for name in ["first", "later"] if again else ["first"]:
            context = playwright.chromium.launch_persistent_context(
                profile, executable_path=chromium.on_path()
            )
            page = context.pages[0]
            page.wait_for_timeout(2000)  # Let the browser finish starting.
            page.add_init_script(f"{TOUCH};{probe}")
            page.goto(url + path, wait_until="commit")
            found = page.evaluate(MEASURED)
            results |= {f"{name} {measure}": value for measure, value in found.items()}
            if name == "first" and again:
                page.wait_for_timeout(4000)  # The reader reads.
                if probe is PROBE:
                    page.wait_for_selector("html[data-offline=saved]", state="attached")
                    results["next"] = page.evaluate(NEXT_LESSON)
            context.close()
    return results


def measure(playwright, site, peer, heaviest, runs):
    """The medians for each kind of visit. The kinds take turns, so all meet the same machine."""
    kinds = {
        "loopback": (site, LESSON, None, True),
        "peer loopback": (peer, "index.html", None, True, pyscript.PROBE),
        "slow": (site, LESSON, 10),
        "peer slow": (peer, "index.html", 10, False, pyscript.PROBE),
        "heaviest loopback": (site, heaviest),
        "heaviest slow": (site, heaviest, 10),
        "numpy": (site, NUMPY_LESSON, 10),
        "peer numpy": (peer, "numpy.html", 10, False, pyscript.PROBE),
        "beside numpy": (site, NUMPY_LESSON, None, False, BESIDE_NUMPY),
    }
    rounds = [{it: visits(playwright, *kinds[it]) for it in kinds} for _ in range(runs)]
    return {kind: medians([results[kind] for results in rounds]) for kind in kinds}


def main(site=None, runs=5):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = site or sites.build(sites.ROOT / "mkdocs.yml", Path(scratch, "site"))
        with sites.serve(site) as url:
            reader = Reader(chromium.launch(playwright).new_page(), url)
            size = sum(bytes_until_live(reader, site, LESSON.replace(".html", ".md")).values())
            reader.page.context.browser.close()
        heaviest = heaviest_lesson(site)
        peer = pyscript.write_site(Path(scratch, "pyscript"))
        found = measure(playwright, site, peer, heaviest, runs)

    report, name = Report(), Path(heaviest).name
    for title, our_kind, their_kind, key, target in [
        ("First touch answered, empty cache, 10 Mbit/s", "slow", "slow", "first touch", 20),
        ("Live Python, empty cache, 10 Mbit/s", "slow", "slow", "first live", 3),
        ("Live Python, empty cache, loopback", "loopback", "loopback", "first live", 2.5),
        ("Live Python, later visit, loopback", "loopback", "loopback", "later live", 3),
        (f"Heaviest, {name}: first touch, 10 Mbit/s", "heaviest slow", "slow", "first touch", 10),
        ("  live Python, 10 Mbit/s", "heaviest slow", "slow", "first live", 2),
        ("  live Python, loopback", "heaviest loopback", "loopback", "first live", 2),
        ("Live Python with NumPy on both sides, 10 Mbit/s", "numpy", "numpy", "first live", 2),
    ]:
        ours, theirs = found[our_kind][key], found[f"peer {their_kind}"][key]
        result = f"{ours:,.0f} ms; PyScript {theirs:,.0f} ms; {theirs / ours:.2f}x"
        report.row(title, result, f"{target}x", theirs / ours >= target)
    task = max(found["loopback"]["first task"], found["slow"]["first task"])
    for title, milliseconds, target in [
        (
            "Another demo's slowest answer while NumPy loads",
            found["beside numpy"]["first worst"],
            150,
        ),
        ("Moving to the next lesson", found["loopback"]["next"], 150),
        ("Our longest script in a slow frame while loading", task, 50),
    ]:
        report.row(title, f"{milliseconds:.0f} ms", f"{target} ms", milliseconds <= target)
    shift = found["slow"]["first shift"]
    report.row("Layout shift when Python arrives", f"{shift:.4f}", "0", not shift)
    report.row("Bytes until live, page included", f"{size / 1e6:.2f} MB", "6 MB", size <= 6e6)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:2]), *map(int, sys.argv[2:3])))
