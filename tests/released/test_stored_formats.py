"""What readers and teachers made with a release opens whole.

The samples in `0.1.0/` were written by that release, in a browser. Never edit them.
"""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.support import learners, lms, sites, widgets
from tests.support.cells import Cell
from tests.support.quizzes import expect
from tests.support.workbench import Workbench

SAMPLES = Path(__file__).with_name("0.1.0")
# The first answers in the samples, as the lesson on separation reports them.
EARLIER = {
    "cut_the_paths": "missed",
    "open_the_collider": "Right first time",
    "rain_after_sprinkler": "Right first time",
    "what_active_means": "missed",
    "d_separation_practice": "3 of your last 4 right",
}
# Each example's nodes, and one of its published probabilities.
MODELS = {
    "Burglary": (5, "JohnCalls", 0.0521),
    "Chest clinic": (8, "Dyspnoea", 0.4360),
    "Student": (5, "SAT", 0.7250),
    "Misconception": (4, "B", 0.2639),
}


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def assert_answers_are_shown(page):
    for name, words in EARLIER.items():
        expect(page.locator(f"#fig-{name} .pgm-earlier")).to_contain_text(words)


def exported_marks(reader):
    with reader.page.expect_download() as download:
        reader.page.get_by_role("button", name="Export").click()
    return marks_in(download.value.path().read_text(encoding="utf-8"))


def marks_in(progress):
    return {name: it["marks"] for name, it in json.loads(progress)["questions"].items()}


@pytest.fixture(params=["hosted", "disk"])
def returning(request, new_reader, site, site_url):
    """A reader whose browser holds what the release stored, for a site or for a folder."""
    reader = new_reader(site_url if request.param == "hosted" else f"{site.as_uri()}/")
    # The records have to be there before any script of the course runs.
    reader.page.context.route("**/page.*.js", lambda route: route.fulfill(body=""), times=1)
    reader.open("embed/flu_or_cold.html", live=False).page.evaluate(
        "records => Object.assign(localStorage, records) && null",
        json.loads(sample(f"storage-{request.param}.json")),
    )
    return reader


def test_a_link_to_each_demo_gives_its_state(site):
    pages = {it["id"]: it["page"] for it in json.loads((site / "demos.json").read_bytes())}
    for link in sample("links.txt").splitlines():
        address, _, fragment = link.partition("#")
        name, _, query = fragment.partition("/1?")
        assert (site / address).is_file()
        (spec,) = (it for it in widgets.specs(site, pages[name]) if it["id"] == name)
        state = dict(parse_qsl(query, keep_blank_values=True))
        reply = widgets.reply(spec, spec["start"] | state)
        assert set(state) <= set(spec["shared"]), link
        assert (reply.notice, {key: reply.state[key] for key in state}) == ("", state), link


def test_links_open_in_the_page(reader):
    (link,) = (it for it in sample("links.txt").splitlines() if "#catching_a_cold/" in it)
    assert "healthy with probability 132/144" in reader.open(link).says("catching_a_cold")
    link = sample("workbench-links.txt").splitlines()[0]
    bench = Workbench(reader, link.removeprefix("workbench.html"))
    assert bench.posterior("Drizzle", "yes") == pytest.approx(0.7079, abs=5e-5)


def test_every_workbench_link_holds_its_model(site):
    (spec,) = widgets.specs(site, "workbench.md")
    workbench, found = widgets.widget_of(spec), []
    for link in sample("workbench-links.txt").splitlines()[2:6]:
        state = dict(parse_qsl(link.partition("?")[2], keep_blank_values=True))
        found.append(workbench.provides(**workbench.values_of(state))["model"].marginals())
    for marginals, (size, node, chance) in zip(found, MODELS.values(), strict=True):
        assert len(marginals) == size
        assert pytest.approx(chance, abs=5e-5) in list(marginals[node].values())


def test_progress_drafts_and_models_on_a_device(returning):
    assert_answers_are_shown(returning.open("learn/separation.md", live=False).page)
    home = returning.open("index.md", live=False)
    assert exported_marks(home) == marks_in(sample("progress.json"))
    assert Cell(returning.open("learn/sampling.md", live=False)).code == (
        'print("é <b>", 6 * 7)\n# mine'
    )
    bench = Workbench(returning)
    assert bench.names == ["U", "V", "M", "X", "Y"]
    bench.tab("Models")
    shelved = bench.figure.locator("[data-recall]")
    for title, (size, _, _) in MODELS.items():
        expect(shelved.filter(has_text=f"{title} ({size} nodes)")).to_have_count(1)
    bench.after(shelved.last.click)
    bench.tab("Numbers")
    assert bench.posterior("Drizzle", "yes") == pytest.approx(0.7079, abs=5e-5)


def test_an_exported_progress_file(reader):
    page = reader.open("index.md", live=False).page
    page.locator(".pgm-keeping [type=file]").set_input_files(SAMPLES / "progress.json")
    expect(page.locator(".pgm-keeping [role=status]")).to_contain_text("12")
    assert exported_marks(reader) == marks_in(sample("progress.json"))


def test_a_learner_resumes_in_an_lms(new_reader, site, tmp_path):
    address = lms.install(next(site.glob("downloads/*-scorm.zip")), tmp_path)
    saved = json.loads(sample("lms.json"))
    held = {name: saved[name] for name in saved if not name.endswith(("exit", "session_time"))}
    with sites.serve(tmp_path) as url:
        visit = lms.Visit(new_reader(url), address, held)
        assert_answers_are_shown(visit.lesson)
        after = held | visit.leave()
        assert float(after["cmi.core.score.raw"]) >= float(saved["cmi.core.score.raw"])
        held = {name: after[name] for name in held}
        assert_answers_are_shown(lms.Visit(new_reader(url), address, held).lesson)


def test_every_question_that_earned_marks_still_counts(site, request):
    """`scored-ids.txt` lists them. To rename one, give its block the old name as its `id:`."""
    if request.config.getoption("--pages"):
        pytest.skip("The questions are on many pages.")
    scored = {key for topic in learners.topics(site) for key in [*topic.questions, *topic.practice]}
    assert set(sample("scored-ids.txt").split()) - scored == set()


def test_answers_follow_their_questions_when_a_lesson_becomes_four(new_reader, tmp_path):
    pages = {
        "paths": ["cut_the_paths", "open_the_collider"],
        "more/rain": ["rain_after_sprinkler"],
        "more/active": ["what_active_means"],
        "drill": ["d_separation_practice"],
    }
    files = {"index.md": "# Home\n\n/// mastery\n///\n"}
    for page, names in pages.items():
        head = "@practice\ndef {}(seed)" if page == "drill" else "@question\ndef {}()"
        body = ':\n    return Numeric("Reworded?", 123, ".")\n'
        files[f"{page}.md"] = "".join(f"/// question | {name}\n///\n\n" for name in names)
        files[f"{page}.py"] = "".join(head.format(name) + body for name in names)
    nav = ["index.md", *(f"{page}.md" for page in pages)]
    site = sites.build(sites.write_course(tmp_path, files, nav=nav), tmp_path / "site")
    address = lms.install(next(site.glob("downloads/*-scorm.zip")), tmp_path)
    saved = json.loads(sample("lms.json"))
    held = {name: saved[name] for name in saved if not name.endswith(("exit", "session_time"))}
    # The practice's answers, 1101, lead by two of the three that it takes.
    standings = ["50%", "100%", "0%", "66%"]

    def shown(page):
        expect(page.locator(".pgm-mastery")).to_contain_text("54% overall")
        return [it.split()[0] for it in page.locator(".pgm-standing").all_inner_texts()]

    with sites.serve(tmp_path) as url:
        visit = lms.Visit(new_reader(url), address, held)  # Its last page has gone.
        assert shown(visit.lesson) == standings
        expect(visit.shell.locator("#score")).to_have_text("Best score: 54%")
        assert visit.leave()["cmi.core.score.raw"] == "54"
        assert shown(visit.again().lesson) == standings
        stored = json.loads(sample("storage-hosted.json"))
        visit.page.evaluate("records => Object.assign(localStorage, records) && null", stored)
        visit.page.goto(f"{url}site/index.html")
        assert shown(visit.page) == standings


def test_a_course_that_new_made(new_reader, tmp_path):
    course = shutil.copytree(SAMPLES / "new", tmp_path / "course")
    built = sites.run(course, "build")
    assert built.returncode == 0, built.stderr
    with sites.serve(course / "site") as url:
        reader = new_reader(url).open("lesson.md")
        assert "turn 100 into 162.89" in reader.page.locator("article").inner_text()
        reader.page.get_by_role("link", name="doubling the rate").click()
        assert "grows to 259 by year 10" in reader.says("growth")
        reader.figure("two_years").locator("form input").fill("121")
        reader.page.keyboard.press("Enter")
        assert "Right." in reader.says("two_years")
