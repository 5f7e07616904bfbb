"""The SCORM package, in a player and on a server that behave as Moodle's do."""

import json
import random
import re
import subprocess
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import pytest
from lxml import etree

from site_plugins import prepare
from site_plugins.errors import CourseError
from site_plugins.exports import scorm
from site_plugins.exports.scorm.launch_page import short_codes
from site_plugins.exports.site import Site
from tests.support import lms, sites
from tests.support.delivery import Moodle
from tests.support.quizzes import choose, expect

DATA, SCORE, STATUS = "cmi.suspend_data", "cmi.core.score.raw", "cmi.core.lesson_status"


def lesson(title, **roles):
    """A lesson's page and Python, with questions to which Yes is right."""
    page = "".join(f"/// question | {name}\n///\n\n" for name in roles)
    code = "".join(
        f"@{role}\ndef {name}({'seed' * (role == 'practice')}):\n"
        '    return Choose("Is it?", right("Yes", "It is."), wrong("No", "But it is."))\n'
        for name, role in roles.items()
    )
    return f"# {title}\n\n{page}", code


COURSE = {"index.md": "# Home\n\n[Drills](drills.md)\n\n/// mastery\n///\n"}
COURSE["sums.md"], COURSE["sums.py"] = lesson(
    "Sums", guess="prediction", even="question", odd="question"
)
COURSE["drills.md"], COURSE["drills.py"] = lesson("Drills", add="practice")
COURSE["more/words.md"], COURSE["more/words.py"] = lesson("Words & all", vowel="question")


PART = ["index.md", "sums.md", "more/words.md"]


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorm")
    settings = sites.write_course(
        folder,
        COURSE,
        site_name="1 <Sums> & wörds",
        nav=["index.md", "sums.md", "drills.md", "more/words.md"],
        theme={"name": "material", "features": ["navigation.footer"]},
    )
    return Site.load(sites.build(settings, folder / "site"))


@pytest.fixture(scope="module")
def school(small_site):
    """An LMS that holds the whole small course, and a part in which `even` and `odd` are worth 25
    each and `vowel` 50. The `test` is that part with a pass mark of 50."""
    site, folder = small_site, small_site.folder.parent
    for name, pages in {"whole": [], "part": PART, "test": PART}.items():
        options = scorm.Options(pass_mark=50 if name == "test" else None)
        scorm.write(site, site.chosen(pages), folder / f"{name}.zip", options)
        assert lms.install(folder / f"{name}.zip", folder / "www") == f"{name}/{scorm.LAUNCH}"
    with sites.serve(folder / "www", Moodle) as url:
        yield url


@pytest.fixture
def learner(new_reader, school):
    return new_reader(school, service_workers="allow")


def launch(reader, saved=None, package="part"):
    return lms.Visit(reader, f"{package}/{scorm.LAUNCH}", saved)


def go(visit, title):
    visit.lesson.locator(".md-nav--primary").get_by_role("link", name=title).first.click()
    expect(visit.lesson.locator("h1")).to_contain_text(title)
    return visit


def shows(visit, text):
    expect(visit.shell.locator("#score")).to_have_text(text)


def warns(visit, words):
    expect(visit.shell.locator("#problem")).to_contain_text(words)


def press(visit, label):
    visit.shell.get_by_role("button", name=label, exact=True).click()


def results(held):
    return [value for name, value in sorted(held.items()) if name.endswith(".result")]


def test_in_random_runs_the_gradebook_never_falls_and_the_bar_never_overclaims():
    script = prepare.PREPARED / "pgm" / prepare.manifest()["files"]["scorm.js"]
    command = ["node", sites.ROOT / "tests/support/lms_runs.js", script, "150"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stderr
    steps = json.loads(run.stdout)
    assert len(steps) == 18
    assert min(steps.values()) > 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_runs_end_to_end(learner, seed):
    chance, context, grades = random.Random(seed), learner.page.context, [0.0]
    context.expose_function(
        "onwrite", lambda held: grades.append(round(float(held.get(SCORE, 0)), 5))
    )
    tabs = [launch(learner)]
    earned = 0
    questions = [("Sums", "even", 25), ("Sums", "odd", 25), ("Words", "vowel", 50)]
    for title, name, worth in chance.sample(questions, 3):
        turn = chance.choice(["stay", "relaunch", "second tab"])
        if turn != "stay":
            tabs.append(tabs[-1].again(context.new_page() if turn == "second tab" else None))
        visit = go(tabs[-1], title)
        visit.lesson.locator(f"#fig-{name}[data-status=live]").wait_for()
        trouble = chance.choice(["refused", "unanswered", "offline"])
        visit.set_network("up" if trouble == "offline" else trouble)
        context.set_offline(trouble == "offline")
        is_right = chance.random() < 0.7
        choose(visit.lesson, name, "Yes" if is_right else "No")
        earned += worth * is_right
        visit.page.frames[1].wait_for_function("!pgmAttempt.isMarking && !pgmAttempt.held.isSaving")
        claim = re.search(r"\d+", visit.shell.locator("#score").inner_text())
        assert int(claim[0]) <= float(visit.committed().get(SCORE, 0))
        context.set_offline(False)
    shows(tabs[-1].again(), f"Best score: {earned}%" + " · Submitted" * (earned == 100))
    assert grades == sorted(grades)
    assert grades[-1] == earned
    learner.problems.clear()


def test_a_learner_resumes_and_the_next_starts_clean(learner):
    visit = launch(learner)
    assert visit.committed()[STATUS] == "incomplete"
    go(visit, "Sums")
    choose(visit.lesson, "guess", "No")
    choose(visit.lesson, "even", "Yes")
    choose(visit.lesson, "odd", "No")
    shows(visit, "Best score: 25%")
    held = visit.leave()
    assert (held[SCORE], held[STATUS]) == ("25", "incomplete")
    assert results(held) == ["neutral", "correct", "wrong"]

    visit = launch(learner, {DATA: held[DATA]})  # Open edX gives back nothing else.
    expect(visit.lesson.locator("#fig-even")).to_contain_text("Right first time")
    expect(visit.lesson.locator("#fig-odd").get_by_label("No")).to_be_checked()
    shows(visit, "Best score: 25%")
    go(visit, "Home")
    expect(visit.lesson.locator(".pgm-mastery")).to_contain_text("25% overall")
    expect(visit.lesson.get_by_role("button", name="Import")).to_be_hidden()
    visit.leave()

    visit = launch(learner)
    expect(visit.lesson.locator(".pgm-mastery")).to_contain_text("Start here: Sums")
    shows(visit, "Best score: 0%")
    assert SCORE not in visit.leave()
    kept = learner.page.evaluate("Object.keys(localStorage)")
    assert [key for key in kept if "pgm" in key] == [f"pgm-lms-latest:/part/{scorm.LAUNCH}"]
    assert learner.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_answering_everything_prompts_for_submit_and_only_that_completes(learner):
    visit = go(launch(learner), "Sums")
    choose(visit.lesson, "even", "Yes")
    choose(visit.lesson, "odd", "No")
    choose(go(visit, "Words").lesson, "vowel", "Yes")
    expect(visit.shell.locator("#score")).to_contain_text("75%")
    assert visit.leave()[STATUS] == "incomplete"

    visit = visit.again()
    expect(visit.shell.locator("#left")).to_contain_text("Every question is answered. Submit")
    press(visit, "Submit")
    press(visit, "Submit now")
    shows(visit, "Best score: 75% · Submitted")
    held = visit.leave()
    assert (held[SCORE], held[STATUS]) == ("75", "completed")
    assert launch(learner, {DATA: held[DATA]}).leave()[STATUS] == "completed"


def test_full_marks_complete_the_attempt(learner):
    visit = go(launch(learner), "Sums")
    choose(visit.lesson, "even", "Yes")
    choose(visit.lesson, "odd", "Yes")
    choose(go(visit, "Words").lesson, "vowel", "Yes")
    shows(visit, "Best score: 100% · Submitted")
    assert visit.leave()[STATUS] == "completed"


def test_a_pass_waits_for_submit_and_nobody_fails_by_leaving(learner):
    visit = go(launch(learner, package="test"), "Sums")
    choose(visit.lesson, "even", "Yes")
    shows(visit, "Best score: 25% · Pass mark: 50%")
    assert visit.leave()[STATUS] == "incomplete"

    visit = visit.again()
    choose(visit.lesson, "odd", "Yes")
    expect(visit.shell.locator("#left")).to_contain_text("Submit to pass")
    assert visit.committed()[STATUS] == "incomplete"  # Moodle would give no credit after a pass.
    visit.set_network("refused")
    press(visit, "Submit")
    press(visit, "Submit now")
    warns(visit, "did not save")
    visit.set_network("up")
    press(visit, "Try again")
    shows(visit, "Best score: 50% · Passed")
    held = visit.leave()
    assert (held[SCORE], held[STATUS]) == ("50", "passed")

    # Open edX gives back only this, and the teacher has since taken the pass mark away.
    visit = launch(new_device(learner), {DATA: held[DATA]})
    shows(visit, "Best score: 50% · Passed")
    assert [value for name, value in visit.written() if name == STATUS] == ["passed"]


def test_submitting_below_the_pass_mark_keeps_the_score_and_can_still_be_mended(learner):
    visit = go(launch(learner, package="test"), "Sums")
    choose(visit.lesson, "even", "Yes")
    press(visit, "Submit")
    warns(visit, "Your score is below the pass mark.")
    press(visit, "Submit now")
    shows(visit, "Best score: 25% · Pass mark: 50% · Submitted")
    assert visit.committed()[STATUS] == "completed"
    choose(visit.lesson, "odd", "Yes")
    shows(visit, "Best score: 50% · Passed")
    assert visit.leave()[STATUS] == "passed"


def test_each_package_has_its_own_title_and_identity(small_site, tmp_path, monkeypatch):
    def named(pages, site=small_site, **options):
        written = {}
        monkeypatch.setattr(scorm.package, "write_zip", lambda _, files: written.update(files))
        scorm.write(site, site.chosen(pages), tmp_path / "a.zip", scorm.Options(**options))
        manifest = etree.fromstring(written[scorm.MANIFEST])
        lms.schema().assertValid(manifest)
        # Moodle finds learners' state by the identifiers that the first release gave these.
        item = manifest.find(".//{*}organization[@identifier='course']/{*}item[@identifier='item']")
        assert b"masteryscore" not in written[scorm.MANIFEST]
        return manifest.get("identifier"), item.findtext("{*}title")

    chosen = [[], ["sums.md"], ["sums.md", "drills.md"], ["more/words.md", "sums.md"]]
    identities, titles = zip(*map(named, chosen), strict=True)
    assert [title.removeprefix(small_site.name) for title in titles] == [
        "",
        ": Sums",
        ": Sums, Drills",
        ": Sums, Words & all",
    ]
    assert len({*identities, named([], replace(small_site, identity="another"))[0]}) == 5
    assert named(["drills.md", "sums.md"], title="Week 2", pass_mark=60) == (
        identities[2],
        "Week 2",
    )
    assert named([], replace(small_site, pages=small_site.pages[:2]))[0] == identities[0]
    assert named(["sums.md"], identity="week-2")[0] == "week-2"
    for pages, options, words in [
        ([], {"identity": "2 weeks"}, "Begin with a letter"),
        ([], {"title": "long " * 50}, "at most 200"),
        (["index.md"], {"pass_mark": 50}, "nobody could pass"),
    ]:
        with pytest.raises(CourseError, match=words):
            named(pages, **options)


def version_1(completed):
    """What the first release stored for a learner who got `even` right and `odd` wrong."""
    code = short_codes(["sums.html", "even", "odd"])
    return f"pgm1;25;{completed};{code['sums.html']};{code['even']}1.3,{code['odd']}1.2,"


def test_a_review_shows_the_old_answers_and_only_the_score_that_the_lms_holds(learner):
    saved = {DATA: version_1(completed=1), SCORE: "25", STATUS: "completed"}
    visit = launch(learner, saved)
    expect(visit.lesson.locator("#fig-even")).to_contain_text("Right first time")
    expect(visit.lesson.locator("#fig-odd")).to_contain_text("First answer missed")
    choose(go(visit, "Words").lesson, "vowel", "Yes")
    expect(go(visit, "Home").lesson.locator(".pgm-mastery")).to_contain_text("75% overall")
    assert visit.shell.locator("#score").inner_text() == "Best score: 25% · Submitted"
    warns(visit, "start a new attempt")
    assert visit.leave() == saved


@pytest.mark.parametrize(
    ("status", "then"), [({}, "completed"), ({STATUS: "incomplete"}, "incomplete")]
)
def test_the_first_releases_completion_stands_unless_the_lms_says_otherwise(learner, status, then):
    visit = launch(learner, {DATA: version_1(completed=1)} | status)
    expect(visit.lesson.locator("#fig-odd")).to_contain_text("First answer missed")
    held = visit.leave()
    assert (held[SCORE], held[STATUS]) == ("25", then)


def test_an_answer_given_before_python_starts_is_kept_and_scored_later(learner):
    learner.page.route("**/worker*.js", lambda route: None)
    visit = go(launch(learner), "Sums")
    choose(visit.lesson, "even", "Yes")
    press(visit, "Submit")
    expect(visit.shell.get_by_role("button", name="Submit now")).to_be_disabled()
    learner.page.unroute_all(behavior="ignoreErrors")
    shows(visit.again(), "Best score: 25%")


def test_when_python_fails_the_bar_says_so_and_can_try_again(learner):
    learner.page.route("**/worker*.js", lambda route: route.abort())
    visit = launch(learner, {DATA: version_1(completed=0).replace(";25;", ";0;")})
    warns(visit, "not in your score yet")
    learner.page.unroute_all()
    learner.problems.clear()
    press(visit, "Try again")
    shows(visit, "Best score: 25%")


@pytest.mark.parametrize(
    "saved",
    [
        {"cmi.core.lesson_mode": "review"},
        {"cmi.core.lesson_mode": "browse"},
        {"cmi.core.credit": "no-credit"},
        {DATA: "pgm3;from a later release"},
    ],
    ids=["review", "browse", "no-credit", "newer"],
)
def test_nothing_is_written_where_nothing_may_be(learner, saved):
    visit = go(launch(learner, saved), "Sums")
    choose(visit.lesson, "even", "Yes")
    warns(visit, "will not be kept")
    visit.leave()
    assert visit.written() == []


def test_endless_practice_and_old_questions_fit_the_lms(learner):
    removed = "".join(f"x{number:04}1.3," for number in range(419))
    visit = launch(learner, {DATA: f"pgm1;12;0;;{removed}", SCORE: "37"}, "whole")
    answers, replies = "JSON.parse(pgmAttempt.read()).questions", "[...pgmAttempt.replies()]"
    shell = learner.page.frames[1]
    shell.evaluate(
        """() => { for (let turn = 1; turn <= 40; turn++) pgmAttempt.answer("add", {
            seed: turn * 5e7, score: +(turn > 20), answer: "é".repeat(300), endless: true })
            pgmAttempt.keepReply("odd", "?pending")
            pgmAttempt.keepReply("even", "too long to be worth the room".repeat(70)) }"""
    )
    before = shell.evaluate(answers)
    assert before["add"]["marks"] == "0" * 10 + "1" * 20
    held = visit.leave()
    assert held[SCORE] == "37"
    launch(new_device(learner), {DATA: held[DATA]}, "whole")
    assert learner.page.frames[1].evaluate(answers) == before
    assert learner.page.frames[1].evaluate("pgmAttempt.learner.answers.size") == 420
    assert learner.page.frames[1].evaluate(replies) == [["odd", "?pending"]]


def new_device(reader):
    reader.page.evaluate("localStorage.clear()")
    return reader


def test_after_a_refused_commit_try_again_sends_everything(learner):
    visit = go(launch(learner), "Sums")
    visit.set_network("refused")
    choose(visit.lesson, "even", "Yes")
    warns(visit, "did not save")
    learner.page.frames[1].wait_for_function("!pgmAttempt.isMarking")
    visit.set_network("up")
    press(visit, "Try again")
    shows(visit, "Best score: 25%")
    held = visit.committed()
    assert (held.get(SCORE), results(held)) == ("25", ["correct"])
    assert held["cmi.interactions.0.id"] == "even"
    expect(visit.shell.locator("#problem")).to_be_empty()
    visit.leave()
    visit = launch(new_device(learner), held)
    expect(visit.lesson.locator("#fig-even")).to_contain_text("Right first time")


def test_offline_there_is_a_warning_and_reconnecting_sends_everything(learner):
    visit = go(launch(learner), "Sums")
    visit.lesson.locator("html[data-python=ready]").wait_for()
    choose(visit.lesson, "even", "Yes")
    shows(visit, "Best score: 25%")
    learner.page.context.set_offline(True)
    choose(visit.lesson, "odd", "Yes")
    learner.page.frames[1].wait_for_function("!pgmAttempt.isMarking")
    assert "offline" in visit.shell.locator("#problem").inner_text()
    shows(visit, "Best score: 25%")
    expect(visit.lesson.locator("#fig-odd")).to_contain_text("offline")
    learner.page.context.set_offline(False)
    shows(visit, "Best score: 50%")
    expect(visit.lesson.locator(".pgm-notice", has_text="offline")).to_have_count(0)
    assert visit.committed()[SCORE] == "50"
    learner.problems.clear()


def test_work_that_a_dead_network_swallowed_is_sent_at_the_next_launch(learner):
    visit = go(launch(learner), "Sums")
    visit.set_network("down")
    learner.page.route(f"**/{scorm.LAUNCH}", lambda route: route.abort())
    choose(visit.lesson, "even", "Yes")
    warns(visit, "did not save")
    learner.page.goto("about:blank")
    learner.page.unroute_all()
    learner.problems.clear()
    visit = visit.again()
    shows(visit, "Best score: 25%")
    assert visit.committed()[SCORE] == "25"


def test_an_older_tab_cannot_write(learner):
    older = go(launch(learner), "Sums")
    newer = go(older.again(learner.page.context.new_page()), "Words")
    choose(newer.lesson, "vowel", "Yes")
    shows(newer, "Best score: 50%")
    held = newer.leave()
    choose(older.lesson, "even", "No")
    assert older.committed() == held
    warns(older, "another tab")
    with older.page.expect_event("framenavigated"):
        older.page.evaluate("document.querySelector('iframe').contentWindow.location.reload()")
    warns(older, "another tab")
    older.page.evaluate("document.querySelector('iframe').remove()")
    assert older.committed() == held


def test_after_a_long_pause_nothing_is_written_until_the_learner_says_so(learner):
    learner.page.clock.install()
    visit = go(launch(learner), "Sums")
    for _ in range(2):  # Reading is not a pause.
        learner.page.clock.fast_forward("10:00")
        visit.lesson.locator("h1").click()
    choose(visit.lesson, "even", "Yes")
    shows(visit, "Best score: 25%")
    held = visit.committed()
    learner.page.clock.fast_forward("20:00")
    choose(visit.lesson, "odd", "Yes")
    assert visit.committed() == held
    warns(visit, "another device")
    press(visit, "No, continue here")
    shows(visit, "Best score: 50%")
    assert results(visit.leave()) == ["correct", "correct"]


def test_part_of_a_course_leads_from_lesson_to_lesson_and_says_what_is_left(learner):
    visit = go(launch(learner), "Sums")
    assert visit.lesson.locator(".md-footer__link--next").count() == 1
    expect(visit.shell.locator("#left")).to_have_text("3 questions left in 2 lessons")
    choose(visit.lesson, "even", "Yes")
    press(visit, "Submit")
    warns(visit, "Still unanswered: 1 question in Sums; all of Words & all.")
    press(visit, "Not yet")
    visit.lesson.get_by_role("link", name="Next: Words & all").click()
    choose(visit.lesson, "vowel", "Yes")
    expect(visit.shell.locator("#left")).to_have_text("1 question left in Sums")
    expect(visit.lesson.get_by_role("link", name="Previous: Sums")).to_contain_text("Sums")
    go(visit, "Home")
    expect(visit.lesson.locator(".pgm-mastery")).to_contain_text("75% overall")
    links = visit.lesson.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    inside = {link.partition("#")[0] for link in links if link.startswith(learner.base)}
    pages = ("index.html", "sums.html", "more/words.html")
    assert inside == {f"{learner.base}part/{page}" for page in pages}


def test_outside_an_lms_it_says_so(learner):
    learner.page.goto(f"{learner.base}whole/{scorm.LAUNCH}")
    expect(learner.page.locator("#problem")).to_contain_text("No LMS was found")
    choose(learner.open("whole/sums.md", live=False).page, "even", "Yes")
    expect(learner.figure("even")).to_contain_text("outside your LMS")


def test_the_courses_package_is_valid_complete_and_small(site, tmp_path):
    built = Site.load(site)
    for name in ("a.zip", "b.zip"):
        scorm.write(built, built.pages, tmp_path / name)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    assert (tmp_path / "a.zip").stat().st_size < 20_000_000
    with zipfile.ZipFile(tmp_path / "a.zip") as package:
        manifest = etree.fromstring(package.read("imsmanifest.xml"))
        names = set(package.namelist())
    lms.schema().assertValid(manifest)
    listed = {unquote(file.get("href")) for file in manifest.iterfind(".//{*}file")}
    assert listed == names - {"imsmanifest.xml"}
    assert f"pgm/{built.prepared['numpy']}" in names
    assert not [name for name in names if name.endswith((".zip", ".mjs", ".wasm", "sw.js"))]
    resource, organization = manifest.find(".//{*}resource"), manifest.find(".//{*}organization")
    assert resource.get("href") in names
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert organization.getparent().get("default") == organization.get("identifier")
