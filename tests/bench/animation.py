"""Glides and films in the course's demos: `python -m tests.bench.animation [SITE]`.

In each demo, one control is touched after a pause, so that the answer glides. That answer is timed
as in `answering`, and then the frames of the quarter of a second that follows are counted.

Two films are played from their first step to their last, in fresh settings so that nothing is
cached. A step counts when the page shows it. A jump goes straight to the last step. Each figure is
the median of three runs.
"""

import sys
from pathlib import Path
from statistics import median

from tests.bench.harness import Report
from tests.bench.touching import (
    FRAME_RATE,
    LEAST_RATE,
    course,
    lessons,
    new_reader,
    nine_in_ten,
    visit,
)

# Each film's page, and a parameter with values that make each run a new one.
FILMS = {
    "clean_an_image": ("learn/mcmc.md", "coupling", [0.5, 0.6, 0.7, 0.9, 1, 1.1]),
    "rbm_learns": ("learn/undirected-learning.md", "seed", [1, 2, 3, 4, 5, 6]),
}
FILM_RATES = {"clean_an_image": 30}
# The image opens a few sweeps in.
START = {"clean_an_image": {"sweep": 0}}

# The first touch that changes anything: its milliseconds, and the frames a second of any motion.
GLIDE = """async figure => {
    figure.scrollIntoView()
    await frame().then(frame).then(() => pause(0))
    for (const control of controlsOf(figure)) {
        const time = await answer(figure, () => touch(control))
        if (time === null) continue
        const moving = () => document.getAnimations().filter(it => it.id === "pgm-motion")
        if (!moving().length) return { time }
        const began = await frame()
        let frames = 0, now = began
        for (; now - began < 245; frames++) now = await frame()
        for (const motion of moving()) motion.finish()
        return { time, rate: 1000 * frames / (now - began) }
    }
}"""
# Milliseconds until the last step is shown, and how many steps were shown on the way.
RUN = """(figure, play) => new Promise(done => {
    const slider = figure.querySelector(".pgm-stepper input")
    const began = performance.now()
    let shown = 0
    figure.addEventListener("pgm:shown", function count() {
        shown += 1
        if (JSON.parse(figure.dataset.state)[slider.name] !== slider.max) return
        figure.removeEventListener("pgm:shown", count)
        done([performance.now() - began, shown])
    })
    if (play) return figure.querySelector("[data-play]").click()
    slider.value = slider.max
    slider.dispatchEvent(new Event("input", { bubbles: true }))
})"""


def play(reader, name):
    """Steps a second when playing, and milliseconds for a jump."""
    page, parameter, values = FILMS[name]
    visit(reader, page).figure(name).scroll_into_view_if_needed()
    rates, jumps = [], []
    for index, value in enumerate(values):
        reader.says(name, **{parameter: value, **START.get(name, {})})
        milliseconds, shown = reader.figure(name).evaluate(RUN, index % 2 == 1)
        reader.page.wait_for_selector("[data-playing]", state="detached")
        if index % 2:
            rates.append(1000 * shown / milliseconds)
        else:
            jumps.append(milliseconds)
    return median(rates), median(jumps)


def glide_each(reader, site):
    """What `GLIDE` finds, by demo."""
    found = {}
    for source in lessons(site):
        for figure in visit(reader, source).page.locator("figure.pgm-demo[data-widget]").all():
            if glide := figure.evaluate(GLIDE):
                found[figure.get_attribute("id").removeprefix("fig-")] = glide
    return found


def main(site=None):
    with course(site) as (site, url, browser):
        glides = glide_each(new_reader(browser, url), site)
        reader = new_reader(browser, url)
        films = {name: play(reader, name) for name in FILMS}

    report = Report()
    times = [it["time"] for it in glides.values()]
    result = f"median {median(times):.1f} ms; nine in ten {nine_in_ten(times):.1f} ms"
    report.row(f"A first touch, which glides, in {len(times)} demos", result)
    rates = {name: it["rate"] for name, it in glides.items() if "rate" in it}
    overall = sum(rates.values()) / len(rates)
    label = f"Frames a second in {len(rates)} glides: mean"
    report.row(label, f"{overall:.1f}", f"{FRAME_RATE}", overall >= LEAST_RATE)
    # A glide has 15 frames, so one late frame is allowed.
    for name in sorted(rates, key=rates.get)[:5]:
        report.row(f"  {name}", f"{rates[name]:.0f}", f"{FRAME_RATE}", rates[name] >= 55)
    for name, (rate, jump) in films.items():
        result = f"{rate:.1f}; a jump to the end takes {jump:.0f} ms"
        target = FILM_RATES.get(name, 0)
        report.row(f"Steps a second in {name}", result, f"{target or ''}", rate >= target)
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
