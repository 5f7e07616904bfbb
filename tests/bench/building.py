"""The command line: `python -m tests.bench.building`.

It builds this course from cold, after a change to every fifth lesson, and with its lessons four
times over. It makes each export, and times the edit loop from saving a module to the open page
showing the change. Times are wall-clock, with start-up. It takes about five minutes on two cores.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import yaml
from playwright.sync_api import sync_playwright

from site_plugins.build.workers import cores
from tests.bench.harness import Report
from tests.support import chromium, sites

COPIES = 4
FIGURE = "#fig-explaining_away .pgm-view"


def seconds(folder, *arguments):
    start = time.perf_counter()
    subprocess.run([sites.COMMAND, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def copy_of_course(folder, times=1):
    """The course, with its lessons `times` over, under other names."""
    shutil.copytree(sites.ROOT / "docs", folder / "docs")
    settings = yaml.safe_load((sites.ROOT / "mkdocs.yml").read_text())
    lessons = sites.ROOT / "docs/learn"
    code = "\n".join(file.read_text() for file in lessons.rglob("*.py"))
    names = re.findall(r"(?m)^@(?:widget|question|prediction|practice)\b.*\ndef (\w+)", code)
    for copy in range(2, times + 1):
        part = shutil.copytree(lessons, folder / f"docs/learn{copy}")
        for file in part.rglob("*.py"):
            # A second name for each figure's function, since ids are unique in a course.
            text = file.read_text()
            own = [name for name in names if re.search(rf"(?m)^def {name}\(", text)]
            file.write_text(text + "".join(f"\n{name}_{copy} = {name}" for name in own))
        for file in part.glob("*.md"):
            file.write_text(renamed(file.read_text(), names, copy))
        pages = [f"{part.name}/{file.name}" for file in sorted(part.glob("*.md"))]
        settings["nav"].append({part.name: pages})
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(settings))
    return folder


def renamed(markdown, names, copy):
    def quiz(found):
        listed = re.sub(r"\w+\b(?!\.)", lambda it: it[0] + f"_{copy}" * (it[0] in names), found[2])
        return f"{found[1]}_{copy}{listed}"

    placed = r'^/// (?:widget|question) \| [\w./]+|^    id: \w+|\]\(#\w+(?=\?)|data-from="\w+'
    markdown = re.sub(placed, rf"\g<0>_{copy}", markdown, flags=re.MULTILINE)
    return re.sub(r"^(/// quiz \| [\w-]+)(\n(?: .*\n)+)", quiz, markdown, flags=re.MULTILINE)


def edit_loop(folder):
    module, times = folder / "docs/learn/separation/demos.py", []
    with sites.previewing(folder) as url, sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.goto(url + "learn/separation.html")
        for edit in range(5):
            page.wait_for_selector("html[data-python=ready]")
            page.wait_for_timeout(2500 + 100 * edit)
            start = time.perf_counter()
            module.write_text(re.sub(r'"At first\d*"', f'"At first{edit}"', module.read_text()))
            page.wait_for_function(
                f"document.querySelector('{FIGURE}')?.textContent.includes('first{edit}')"
            )
            times.append(time.perf_counter() - start)
    return median(times)


def cold(folder, *arguments):
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    return seconds(folder, *arguments)


def rebuilds(report, course, once):
    """Change every fifth lesson in turn: its words, and its demos, which cost the most to draw."""
    times = {}
    for demos in sorted(course.glob("docs/learn/*/demos.py"))[::5]:
        page = course / "docs/learn" / f"{demos.parent.name.replace('_', '-')}.md"
        page.write_text(page.read_text() + "\nOne more sentence.\n")
        demos.write_text(demos.read_text() + "\nCHANGED = True\n")
        times[page.name] = seconds(course, "build")
    slowest = max(times, key=times.get)
    for name, taken in [("median", median(times.values())), (slowest, times[slowest])]:
        result = f"{taken:.1f} s; {taken / once:.2f} of a cold build"
        report.row(f"Rebuilding after one lesson changes: {name}", result, "0.2", taken < once / 5)
    cold(course, "build", "-d", "cold")
    is_same = sites.contents(course / "site") == sites.contents(course / "cold")
    report.row(
        "A rebuilt site against a cold build's", "the same" if is_same else "differs", "", is_same
    )


def exports(report, course):
    for export in (["offline"], ["scorm"]):
        taken = seconds(course, "export", *export, "-o", "export.zip")
        size = (course / "export.zip").stat().st_size / 1e6
        report.row(f"export {export[0]}, after a build", f"{taken:.1f} s; {size:.1f} MB")
    # The review has a map of the whole course, so it needs to know every other page.
    for page in ("separation", "mcmc", "review"):
        taken = cold(course, "export", "page", f"learn/{page}.md", "-o", "export.html")
        result = f"{taken:.1f} s; {(course / 'export.html').stat().st_size / 1e6:.1f} MB"
        report.row(f"export page learn/{page}.md, cold", result, "5 s", taken < 5)


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        course = copy_of_course(Path(scratch, "one"))
        before = sum(os.times()[2:4])
        once = seconds(course, "build")
        busy = (sum(os.times()[2:4]) - before) / once
        result = f"{once:.1f} s; {busy:.1f} of {cores()} cores busy"
        lessons = len([it for it in course.glob("docs/learn/*.md") if it.stem != "review"])
        report.row(f"Building this course of {lessons} lessons, cold", result, "30 s", once <= 30)
        rebuilds(report, course, once)
        exports(report, course)
        taken = cold(course, "build", "--engine", "zensical")
        report.row("Building this course with Zensical, cold", f"{taken:.1f} s")
        taken = seconds(copy_of_course(Path(scratch, "large"), COPIES), "build")
        measure, result = f"Building {COPIES * lessons} lessons, cold", f"{taken:.0f} s"
        report.row(measure, f"{result}; {taken / once:.1f}x", f"{COPIES}x", taken <= COPIES * once)
        taken = edit_loop(course)
        report.row("Saving a widget to seeing it, under serve", f"{taken:.2f} s", "2 s", taken <= 2)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
