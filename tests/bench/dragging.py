"""Each of the course's demos that can be dragged on: `python -m tests.bench.dragging [SITE]`.

The mouse takes a point, or the pen of a picture, and moves on every frame for a second, after
a third of one to warm up. An answer counts when the page shows Python's drawing of a new
position. A move may change nothing, as within one pixel of a picture, so the rate of answers is
that of the frames times the share of changes that were answered. Processor time is that of the
page's process, with its worker and its painting, so it says what a busy machine would do if idle.
The part of it that is "in the page" is the main thread's.
"""

import sys
from pathlib import Path

from tests.bench.harness import Report
from tests.bench.touching import FRAME_RATE, LEAST_RATE, course, lessons, new_reader, visit

SURFACES = "data-points", "data-draws"
WARM_UP, FRAMES = 20, 60

# Where to take hold: a point that can move, or else the middle of the surface.
GRIP = """figure => {
    const surface = figure.querySelector("[data-points], [data-draws]")
    const dots = surface.matches("[data-path]") ? [] : surface.querySelectorAll("i[style]")
    surface.scrollIntoView({ block: "center" })
    const { x, y, width, height } = (dots[dots.length >> 1] ?? surface).getBoundingClientRect()
    return { x: x + width / 2, y: y + height / 2 }
}"""
# With the mouse held down, moves it round a circle. A path has room for less, so goes slower.
DRAG = """async (figure, [first, frames]) => {
    const surface = figure.querySelector("[data-points], [data-draws]")
    const { x, y, width, height } = surface.getBoundingClientRect()
    const framesPerRadian = surface.matches("[data-path]") ? 20 : 9
    const counts = { changes: 0, answers: 0 }, counting = new AbortController()
    figure.addEventListener("pgm:shown", () => counts.answers++, counting)
    let changed = false
    figure.addEventListener("pgm:change", () => changed = true, counting)
    const began = await frame()
    let now
    for (let i = first; i < first + frames; i++) {
        const clientX = x + width * (0.5 + 0.3 * Math.cos(i / framesPerRadian))
        const clientY = y + height * (0.5 + 0.3 * Math.sin(i / framesPerRadian))
        const move = { clientX, clientY, pointerId: 1, buttons: 1, bubbles: true }
        figure.dispatchEvent(new PointerEvent("pointermove", move))
        counts.changes += changed
        changed = false
        now = await frame()
    }
    counting.abort()
    return { seconds: (now - began) / 1000, ...counts }
}"""


def processor_seconds(browser_session, page_session):
    """Those used so far by the page's process, and by its main thread."""
    processes = browser_session.send("SystemInfo.getProcessInfo")["processInfo"]
    metrics = page_session.send("Performance.getMetrics")["metrics"]
    return (
        sum(it["cpuTime"] for it in processes if it["type"] == "renderer"),
        next(it["value"] for it in metrics if it["name"] == "ThreadTime"),
    )


def drag(reader, figure, sessions):
    """Frames and answers a second, and the processor's milliseconds for each answer."""
    mouse = reader.page.mouse
    mouse.move(**figure.evaluate(GRIP))
    mouse.down()
    figure.evaluate(DRAG, [0, WARM_UP])
    before = processor_seconds(*sessions)
    run = figure.evaluate(DRAG, [WARM_UP, FRAMES])
    whole, main = (b - a for a, b in zip(before, processor_seconds(*sessions), strict=True))
    mouse.up()
    reader.settle()
    assert run["answers"], f"Dragging did nothing to {figure}"
    frames = FRAMES / run["seconds"]
    answers = frames * min(run["answers"] / run["changes"], 1)
    return frames, answers, 1000 * whole / run["answers"], 1000 * main / run["answers"]


def main(site=None):
    report = Report()
    draggable = ", ".join(f"[{name}]" for name in SURFACES)
    with course(site) as (site, url, browser):
        reader = new_reader(browser, url)
        sessions = (
            browser.new_browser_cdp_session(),
            reader.page.context.new_cdp_session(reader.page),
        )
        sessions[1].send("Performance.enable")
        for source in lessons(site, SURFACES):
            for figure in visit(reader, source).page.locator(f".pgm-demo:has({draggable})").all():
                frames, answers, whole, main = drag(reader, figure, sessions)
                report.row(
                    f"{figure.get_attribute('data-widget')}: frames and answers a second",
                    f"{frames:.0f}, {answers:.0f}; {whole:.1f} ms each, {main:.1f} in the page",
                    f"  {FRAME_RATE}",
                    min(frames, answers) >= LEAST_RATE,
                )
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
