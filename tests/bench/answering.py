"""Every demo and question with Python live: `python -m tests.bench.answering [SITE]`.

A time runs from an input event until the page holds the new figure and has laid it out. Each lesson
gets a new Python, and each control is touched from the default state, one frame after the last
answer. Touches so close together do not glide; `animation` times those that do. Then each demo is
sent to its most expensive setting, which a search in CPython has found. Last come a thousand
touches and twenty navigations, three times over, to see whether memory grows. It counts as flat if
the third round ends within a tenth of the higher of the first two.
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import median

from site_plugins.build.figures.touching import touches
from tests.bench.harness import Report
from tests.bench.touching import course, lessons, new_reader, nine_in_ten, visit
from tests.support import widgets

MEDIAN_MS = 10
NINE_IN_TEN_MS = 33

TOUCH_EACH = """async figure => {
    figure.scrollIntoView()
    const times = []
    for (const id of controlsOf(figure).map(control => control.id).slice(0, 12)) {
        const control = document.getElementById(id)
        if (!control || control.matches(":disabled")) continue
        times.push(await timed(figure, () => touch(control)))
        const reset = figure.querySelector("[data-action=reset]")
        if (reset) await timed(figure, () => reset.click())
    }
    return times.filter(time => time !== null)
}"""
GO_TO = """(figure, state) => {
    const button = document.createElement("button")
    button.dataset.set = JSON.stringify(state)
    figure.append(button)
    figure.scrollIntoView()
    return timed(figure, () => button.click())
}"""
TOUCH_MANY = """async count => {
    const figures = [...document.querySelectorAll("figure[data-widget]")]
    for (let i = 0; i < count; i++) {
        const figure = figures[i % figures.length], controls = controlsOf(figure)
        const control = controls[Math.floor(Math.random() * controls.length)]
        if (control) await answer(figure, () => touch(control))
    }
}"""


def most_expensive(spec):
    """Climb from the default towards the state that takes CPython longest."""
    widget, choices, seen = widgets.widget_of(spec), random.Random(0), {}

    def cost(state):
        key = json.dumps(state)
        if key not in seen:
            start = time.process_time()
            seen[key] = widget.reply("fig", state, spec["start"]), time.process_time() - start
        return seen[key][1]

    worst = spec["start"]
    widget.reply("fig", worst, worst)
    for _ in range(4):
        cost(worst)
        nearby = list(touches(seen[json.dumps(worst)][0]))
        tried = nearby[:24] + choices.sample(nearby[24:], min(8, len(nearby[24:])))
        worst = max([worst, *tried], key=cost)
    return worst


def private_megabytes(browser):
    """The memory of the page's process, which holds the worker too."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in processes if process["type"] == "renderer"]
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in renderers]
    return max(int(status.split("RssAnon:")[1].split()[0]) for status in statuses) / 1024


def memory_rounds(browser, url):
    """The process's megabytes, the JavaScript heap's, and the number of nodes, after each round."""
    reader = visit(new_reader(browser, url), "learn/separation.md")
    page, rounds = reader.page, []
    session = page.context.new_cdp_session(page)
    for _ in range(3):
        for source in ["learn/markov.md", "learn/separation.md"] * 10:
            page.evaluate(TOUCH_MANY, 50)
            visit(reader, source)
        page.wait_for_timeout(1000)  # Timers hold on to the last page for a moment.
        session.send("HeapProfiler.collectGarbage")
        nodes = session.send("Memory.getDOMCounters")["nodes"]
        heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
        rounds.append((private_megabytes(browser), heap, nodes))
    return rounds


def time_lesson(reader, site, source):
    """For each figure: its spec, the times of its touches, and that of its slowest setting."""
    specs = [it for it in widgets.specs(site, source) if it["module"].endswith(".py")]
    extremes = {it["id"]: most_expensive(it) for it in specs if it["shared"]}
    visit(reader, source).page.wait_for_timeout(500)  # The browser finishes loading.
    for spec in specs:
        figure, extreme = reader.figure(spec["id"]), extremes.get(spec["id"])
        times = figure.evaluate(TOUCH_EACH)
        yield spec, times, max([*times, figure.evaluate(GO_TO, extreme) if extreme else 0])


def main(site=None):
    usual, worst = {"demo": {}, "question": {}}, {}
    with course(site) as (site, url, browser):
        for source in lessons(site):
            reader = new_reader(browser, url)
            for spec, times, slowest in time_lesson(reader, site, source):
                if spec["shared"]:
                    worst[spec["id"]] = slowest
                if times:
                    usual["demo" if spec["shared"] else "question"][spec["id"]] = times
            reader.page.context.close()
        rounds = memory_rounds(browser, url)

    report = Report()
    for kind, figures in usual.items():
        middle = median(map(median, figures.values()))
        ninth = nine_in_ten([time for times in figures.values() for time in times])
        for name, ms, target in (
            ("median", middle, MEDIAN_MS),
            ("nine in ten", ninth, NINE_IN_TEN_MS),
        ):
            label = f"Input to updated figure, {len(figures)} {kind}s: {name}"
            report.row(label, f"{ms:.1f} ms", f"{target} ms", ms <= target)
    for name in sorted(worst, key=worst.get, reverse=True)[:6]:
        report.row(f"  Slowest setting of {name}", f"{worst[name]:.0f} ms", "progress from 150 ms")
    result = "; ".join(
        f"{total:.0f} MB ({heap:.1f} JS, {nodes} nodes)" for total, heap, nodes in rounds
    )
    flat = all(third <= 1.1 * max(earlier) for *earlier, third in zip(*rounds, strict=True))
    report.row("Memory after each 1,000 touches and 20 navigations", result + " ", "flat", flat)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
