"""Lessons have been split since the first release. What readers hold follows their parts."""

import html
import json
import re
from urllib.parse import parse_qsl, urljoin

import pytest

from site_plugins.exports.page_questions import questions_in
from site_plugins.exports.scorm.launch_page import short_codes
from site_plugins.exports.site import Site
from site_plugins.kit.progress import rule
from tests.support import learners, lms, sites
from tests.support.quizzes import expect

SAMPLES = sites.ROOT / "tests/released/0.1.0"
LINKS = (SAMPLES / "links.txt").read_text(encoding="utf-8").splitlines()
SCORED = (SAMPLES / "scored-ids.txt").read_text(encoding="utf-8").split()
OLD_PAGES = {link.partition("#")[0] for link in LINKS}


@pytest.fixture(scope="module")
def moved(site):
    """The released questions that now stand on a new page, by that page."""
    built, found = Site.load(site), {}
    asked = questions_in(built, built.pages)
    for key in sorted(asked.keys() & SCORED):
        if asked[key].page.path not in {*OLD_PAGES, "learn/review.html"}:
            found.setdefault(asked[key].page.path, []).append(asked[key].anchor)
    assert found
    return found


@pytest.fixture(scope="module")
def score(site):
    """What one right answer to each released question now earns."""
    marks = dict.fromkeys(SCORED, "1")
    percent = rule.overall([rule.standing(topic, marks) for topic in learners.topics(site)])
    assert percent > 0
    return percent


def assert_answered(page, anchors):
    for anchor in anchors:
        expect(page.locator(f"#{anchor} .pgm-earlier")).to_contain_text(re.compile("[Rr]ight"))


def test_answers_on_a_device_count_where_their_questions_now_stand(reader, moved, score):
    key = "pgm-progress:/site/"
    record = json.loads(json.loads((SAMPLES / "storage-hosted.json").read_bytes())[key])
    record["questions"] = dict.fromkeys(SCORED, record["questions"]["open_the_collider"])
    reader.page.add_init_script(f"localStorage[{key!r}] ??= {json.dumps(json.dumps(record))}")
    for page, anchors in moved.items():
        assert_answered(reader.open(page, live=False).page, anchors)
    expect(reader.open("index.md").page.locator(".pgm-mastery")).to_contain_text(
        f"{score}% overall"
    )


def test_so_do_answers_in_an_lms(new_reader, site, moved, score, tmp_path):
    address = lms.install(next(site.glob("downloads/*-scorm.zip")), tmp_path)
    entries = {key: f"{code}1.3," for key, code in short_codes(SCORED).items()}
    *head, sample = json.loads((SAMPLES / "lms.json").read_bytes())["cmi.suspend_data"].split(";")
    assert entries["open_the_collider"] in sample
    held = {"cmi.suspend_data": ";".join([*head, "".join(entries.values())])}
    with sites.serve(tmp_path) as url:
        visit = lms.Visit(new_reader(url), address, held)
        expect(visit.shell.locator("#score")).to_have_text(f"Best score: {score}%")
        for page, anchors in moved.items():
            visit.lesson.locator("body").evaluate(
                "(_, address) => { location = address }", urljoin(url + address, page)
            )
            assert_answered(visit.lesson, anchors)
        assert visit.leave()["cmi.core.score.raw"] == str(score)


def test_a_link_to_a_demo_that_has_moved_arrives_with_its_state(reader, site):
    pages = {it["id"]: it["page"] for it in json.loads((site / "demos.json").read_bytes())}
    # One link for each pair of an old page and a new one.
    moves = {}
    for link in LINKS:
        old, name, setting = re.match(r"(.*)#(\w+)/1\?([^&]*)", link).groups()
        if pages.get(name, old) != old:
            moves[old, pages[name]] = link, name, setting
    assert moves
    for (old, new), (link, name, setting) in moves.items():
        reader.page.goto(reader.base + link)
        expect(reader.page).to_have_url(reader.base + link.replace(old, new))
        expect(reader.figure(name)).to_be_in_viewport()
        reader.wait_for_python()
        reader.settle()
        ((parameter, value),) = parse_qsl(setting, keep_blank_values=True)
        assert reader.state(name)[parameter] == value


def test_each_released_lesson_still_has_the_cell_that_shows_its_draft(site):
    """A draft is kept under its page and `cell-1`, so that name must stay."""
    for page in Site.load(site).pages:
        if page.path in OLD_PAGES and page.path.startswith("learn/"):
            found = re.findall(r' data-cell="([^"]*)"', (site / page.path).read_text("utf-8"))
            keys = [json.loads(html.unescape(it))["key"] for it in found]
            assert f"{page.source}#cell-1" in keys
