"""Answers every kind of question unreadably, wrongly and rightly: on a phone, and in an LMS."""

import json
import re
from pathlib import Path

import pytest

from site_plugins.kit import Answer
from tests.support import every_kind, lms, quizzes, sites
from tests.support.accessibility import AXE, VIOLATIONS
from tests.support.quizzes import expect, respond, settled

NAMES = [it.name for it in every_kind.ALL]
COURSE = {
    "index.md": "# Kinds\n\n" + "".join(f"/// question | {name}\n///\n\n" for name in NAMES),
    "index.py": Path(every_kind.__file__).read_bytes(),
}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    config = sites.write_course(folder, COURSE, extra={"generator": False})
    site = sites.build(config, folder / "site")
    address = lms.install(next(site.glob("downloads/*-scorm.zip")), folder)
    with sites.serve(folder) as url:
        yield url, address, folder / "docs"


def answer_all(scope, how, docs, names=NAMES, **options):
    """Answer each question, on a new variant if the last is over. Returns each seed."""
    seeds = {}
    for name in names:
        figure = scope.locator(f"#fig-{name}")
        if how in ("right", "partly"):
            figure.get_by_text("Another question").click()
            settled(figure)
        seeds[name] = respond(figure, how, docs, **options)
        tone = {"unreadable": "grey", "right": "green"}.get(how, "orange")
        expect(figure.locator(f".pgm-sentence.pgm-{tone}").first).to_be_visible()
    return seeds


def test_by_keyboard_and_with_a_screen_reader(new_reader, school):
    url, _, docs = school
    phone = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
    reader = new_reader(f"{url}site/", **phone).open("index.md")

    reader.page.add_style_tag(content="* { transition: none !important }")
    reader.page.evaluate(AXE.read_text(encoding="utf-8"))

    def marks():
        stored = json.loads(reader.page.evaluate("localStorage['pgm-progress:/site/'] ?? '{}'"))
        return {name: it["marks"] for name, it in stored.get("questions", {}).items()}

    for how, expected in [("unreadable", None), ("wrong", "0"), ("right", "01")]:
        answer_all(reader.page, how, docs, by_keyboard=True)
        assert marks() == (dict.fromkeys(NAMES, expected) if expected else {})
        for name in NAMES:
            said = reader.figure(name).locator(".pgm-sentence").first.text_content()
            assert said in reader.figure(name).locator(".pgm-announcer").text_content()
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360
        if how != "right":
            assert_accessible(reader.page)

    reader.figure("put_in_order").get_by_role("button", name="Another question").click()
    reader.figure("build_graph").get_by_role("button", name="Another question").click()
    reader.settle()
    assert_lines_move(reader.figure("put_in_order"))
    assert_edges_are_spoken(reader.figure("build_graph"))


def assert_accessible(page):
    # axe takes all that is in a disabled fieldset to be out of reach, though only controls are.
    for box in page.locator("fieldset:disabled .pgm-scroll[tabindex]").all():
        box.focus()
        expect(box).to_be_focused()
    excused = re.compile(r'scrollable-region-focusable: <[^>]* tabindex="0"')
    assert not [it for it in page.evaluate(VIOLATIONS) if not excused.match(it)]


def assert_lines_move(figure):
    quizzes.enter(figure, Answer(picked="302"), by_keyboard=True)
    a, b, c = figure.locator(".pgm-sequence label").all_inner_texts()
    figure.get_by_role("button", name=f"Move up: {c}").focus()
    for order in ([a, c, b], [c, a, b], [c, a, b]):
        figure.page.keyboard.press("Enter")
        settled(figure)
        expect(figure.locator("form [role=status]")).to_have_text(
            "1. {}; 2. {}; 3. {}".format(*order)
        )


def assert_edges_are_spoken(figure):
    status = figure.locator("form [role=status]")
    for edges, action in [("a → b", "Add"), ("No edges", "Remove")]:
        figure.get_by_role("checkbox", name="a", exact=True).press("Space")
        expect(status).to_contain_text("Now select the other end")
        figure.get_by_role("checkbox", name=f"{action} a → b").press("Space")
        expect(status).to_have_text(edges)


@pytest.mark.slow
def test_in_an_lms(new_reader, school):
    url, address, docs = school
    visit = lms.Visit(new_reader(url, reduced_motion="reduce"), address)
    answer_all(visit.lesson, "unreadable", docs)
    assert not [it for it, _ in visit.written() if it.startswith("cmi.interactions")]
    rounds = [("wrong", NAMES), ("right", NAMES), ("right", ["match"]), ("partly", ["fill_table"])]
    expected = {}
    for how, names in rounds:
        for name, seed in answer_all(visit.lesson, how, docs, names).items():
            parts = [it.question for it in getattr(every_kind, name).make(seed).parts]
            for letter, part in zip("abcdef", parts, strict=False):
                given = quizzes.answer_to(part, how)
                score = part.mark(given).score
                result = {0: "wrong", 1: "correct"}.get(score, f"{score:.2g}")
                words = [part.in_words(it).split("\n")[0] for it in (given, part.right_answer())]
                expected[f"{name}.{seed}" + f".{letter}" * (len(parts) > 1)] = [*words, result]
    # Only a run that outlasts the misses earns anything, and the match has one.
    expect(visit.shell.locator("#score")).to_have_text(re.compile(r"Best score: [1-9]"))
    held = visit.leave()
    report = lms.interactions(held).items()
    assert {name: [it.split(" ↵")[0] for it in row[:3]] for name, row in report} == expected
    assert 0 < float(held["cmi.core.score.raw"]) < 80
