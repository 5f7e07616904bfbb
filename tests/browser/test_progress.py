"""Progress is kept, merged and protected, whatever the browser's storage does."""

import json
import re

import pytest

from tests.support import sites
from tests.support.quizzes import COURSE, another, choose, expect, master

KEY = "pgm-progress:/one/"
BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError") } })"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }'


def saved(**questions):
    answers = {name: {"next": len(marks), "marks": marks} for name, marks in questions.items()}
    return {"format": "pgm-progress", "version": 1, "questions": answers}


@pytest.fixture(scope="module")
def www(tmp_path_factory):
    folder = tmp_path_factory.mktemp("progress")
    sites.build(sites.write_course(folder, COURSE), folder / "www/one")
    (folder / "www/two").symlink_to("one")
    (folder / "www/blank.html").write_text('<link rel="icon" href="data:,">')
    return folder / "www"


@pytest.fixture(scope="module")
def origin(www):
    with sites.serve(www) as url:
        yield url


@pytest.fixture
def student(new_reader, origin):
    return new_reader(origin + "one/")


def stored(reader):
    record = json.loads(reader.page.evaluate("key => localStorage[key]", KEY))
    return {name: answers["marks"] for name, answers in record["questions"].items()}


def plant(reader, text):
    reader.page.goto(reader.base + "../blank.html")
    reader.page.evaluate("([key, text]) => { localStorage[key] = text }", [KEY, text])


def test_only_first_answers_count_even_with_no_python(student):
    student.page.route("**/worker*.js", lambda route: None)
    page = student.open("sums.md", live=False).page
    choose(page, "even", "No")
    choose(page, "even", "Yes")
    choose(page, "guess", "Yes")
    student.open("more/words.md", live=False)
    expect(student.figure("words-even")).to_contain_text("First answer missed")
    expect(student.figure("words-even")).to_contain_text("It halves.")
    choose(page, "vowel", "Yes")
    assert stored(student) == {"even": "0", "guess": "1", "vowel": "1"}
    expect(page.locator(".pgm-score")).to_have_text("Score: 1 out of 2.")


@pytest.mark.slow
def test_only_a_long_run_of_yes_or_no_wins_back_a_bad_start(student):
    page = student.open("sums.md").page
    choose(page, "even", "No")
    for _ in range(3):
        choose(page, "add", "Yes")
        another(page, "add")
    expect(student.figure("add").get_by_label("Yes")).to_be_focused()
    expect(student.figure("add")).to_contain_text("3 of your last 3 right")
    assert "Mastered" not in student.open("index.md").says("mastery--1")
    student.open("sums.md")
    expect(page.locator(".pgm-own-mastery")).to_contain_text("Practice: 3 of 11 in a row")
    assert master(page, "add") == 8
    page.locator(".md-logo").first.click()
    expect(page.locator(".pgm-topic").first).to_contain_text("100% · Mastered")
    expect(page.locator(".pgm-mastery .pgm-sentence")).to_contain_text("Go to Words next")


@pytest.mark.slow
def test_readers_have_seeds_of_their_own_which_a_reload_does_not_skip(new_reader, origin):
    prompts = set()
    for _ in range(3):
        reader = new_reader(origin + "one/").open("sums.md")
        choose(reader.page, "add", "Yes")
        another(reader.page, "add")
        prompts.add(prompt := reader.figure("add").locator(".pgm-prompt").inner_text())
    assert len(prompts) > 1
    expect(reader.open("sums.md").figure("add").locator(".pgm-prompt")).to_have_text(prompt)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_lesson_shows_the_standing_and_the_rule_and_keeps_its_size(new_reader, origin, width):
    reader = new_reader(origin + "one/", viewport={"width": width, "height": 800})
    page = reader.open("sums.md").page
    own = page.locator(".pgm-own-mastery")
    assert own.count() == 1
    expect(own).to_contain_text("Not started")
    expect(own).to_contain_text("the longer the run, up to 16. You master the topic at 80%.")
    height = own.bounding_box()["height"]
    choose(page, "even", "Yes")
    expect(own).to_contain_text("50% · 1 of 1 question tried")
    assert own.bounding_box()["height"] == height
    page.route("**/worker*.js", lambda route: None)
    reader.open("sums.md", live=False)
    assert "Not started" not in own.text_content()
    assert own.bounding_box()["height"] == pytest.approx(height)


@pytest.mark.parametrize("fails", [False, True], ids=["loading", "failed"])
def test_the_map_shows_no_false_standing_without_python(student, fails):
    plant(student, json.dumps(saved(even="1")))
    held = []
    student.page.route(
        "**/worker*.js", lambda route: route.abort() if fails else held.append(route)
    )
    page = student.open("index.md", live=False).page
    board = page.locator(".pgm-mastery")
    page.wait_for_selector(f"html[data-python={'failed' if fails else 'loading'}]")
    assert not re.search("Not started|Start here|Next", board.text_content())
    assert "once Python has started" in board.inner_text()
    page.unroute("**/worker*.js")
    if fails:
        student.problems.clear()
        board.get_by_role("button", name="Retry").click()
    expect(board).to_contain_text("25% overall")
    expect(board.get_by_text("Not started")).to_be_visible()


def test_a_reload_shows_each_answer_and_its_explanation(student):
    page = student.open("sums.md").page
    choose(page, "even", "No")
    choose(page, "add", "Yes")
    another(page, "add")
    choose(page, "add", "No")
    before = [student.says(name) for name in ("even", "add")]
    student.open("sums.md")
    assert [student.says(name) for name in ("even", "add")] == before
    expect(student.figure("even").get_by_label("No", exact=True)).to_be_checked()
    assert stored(student) == {"even": "0", "add": "10"}

    student.open("aside.md").figure("vowels").locator("form input").fill("6,0")
    student.figure("vowels").get_by_role("button", name="Check").click()
    student.figure("vowels").get_by_role("button", name="Show the answer").click()
    student.settle()
    assert "Not counting y." in student.open("aside.md").says("vowels")
    expect(student.figure("vowels").locator("form input")).to_have_value("6,0")


def test_a_reply_that_an_edit_has_made_right_is_not_shown(student):
    plant(student, json.dumps(saved(even="0")))
    replies = json.dumps(
        {"version": 1, "replies": {"even": "0:typed=0:stage=checked", "add": "damaged"}}
    )
    student.page.evaluate("text => { localStorage['pgm-replies:/one/'] = text }", replies)
    assert "Right" not in student.open("sums.md").says("even")
    assert stored(student) == {"even": "0"}


@pytest.mark.parametrize("then", ["index.md", "aside.md"])
def test_a_check_pressed_before_python_is_marked_later(student, then):
    student.page.route("**/worker*.js", lambda route: None)
    figure = student.open("aside.md", live=False).figure("vowels")
    for typed in ("five", "6", "5"):
        figure.locator("form input").fill(typed)
        figure.get_by_role("button", name="Check").click()
    student.page.goto(student.base + "../blank.html")
    student.page.unroute("**/worker*.js")
    student.open(then).settle()
    student.page.wait_for_function("key => localStorage[key]", arg=KEY, timeout=30_000)
    assert stored(student) == {"vowels": "0"}


def test_an_import_lowers_nothing_and_says_what_it_took(student, tmp_path):
    plant(student, json.dumps(saved(even="1", add="1" * 16)))
    board = student.open("index.md").page.locator(".pgm-mastery")
    expect(board).to_contain_text("50% overall")

    def bring(**questions):
        (tmp_path / "old.json").write_text(json.dumps(saved(**questions)))
        board.locator("input[type=file]").set_input_files(tmp_path / "old.json")
        expect(board.get_by_role("status")).to_contain_text(re.compile("[Ii]mported"))
        said = board.get_by_role("status").inner_text()
        assert "50% overall" in student.open("index.md").says("mastery--1")
        return said

    assert bring(even="0", add="0" * 20) == (
        "Nothing was imported: old.json adds nothing to your answers here."
    )
    assert bring(even="0", add="1" * 16 + "0" * 14, vowel="0") == (
        "Imported your answers to 2 questions. For 1 question, the answers already here were kept."
    )


def test_version_1_with_a_full_record_still_counts_and_is_written_as_version_2(student):
    record = saved(even="1", add="0" + "1" * 14 + "0" + "1" * 14)
    record["questions"]["add"]["next"] = 75
    plant(student, json.dumps(record))
    page = student.open("sums.md").page
    expect(student.figure("add")).to_contain_text("Is 75 + 1 positive?")
    choose(page, "add", "No")
    expect(page.locator(".pgm-own-mastery")).to_contain_text("100% · Mastered")
    record = json.loads(page.evaluate("key => localStorage[key]", KEY))
    assert (record["version"], record["questions"]["add"]["best"]) == (2, [12, 14])


PERSIST = "asked = 0; navigator.storage.persist = async () => (asked++, %s)"
SAFARI = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605"
CHROME = "Mozilla/5.0 (X11) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.mark.parametrize(
    ("agent", "granted", "warns"),
    [(SAFARI, "false", True), (SAFARI, "true", False), (CHROME, "false", False)],
    ids=["safari", "granted", "chrome"],
)
def test_persistence_is_asked_for_and_a_refusal_matters_in_safari(
    new_reader, origin, agent, granted, warns
):
    reader = new_reader(origin + "one/", user_agent=agent)
    reader.page.add_init_script(PERSIST % granted)
    reader.page.route("**/worker*.js", lambda route: None)
    page = reader.open("sums.md", live=False).page
    assert page.evaluate("asked") == 0
    choose(page, "even", "Yes")
    assert page.evaluate("asked") == 1
    assert ("Export it" in page.locator(".pgm-keeping").inner_text()) == warns
    reader.open("index.md", live=False)
    assert ("Export it" in page.locator(".pgm-keeping").inner_text()) == warns


def test_firefox_is_made_to_prompt_once_there_is_something_to_lose(new_reader, origin):
    reader = new_reader(origin + "one/", user_agent=FIREFOX)
    reader.page.add_init_script(PERSIST % "false")
    reader.page.route("**/worker*.js", lambda route: None)
    plant(reader, json.dumps(saved(**dict.fromkeys("abcdefgh", "1"))))
    asked = []
    for name in ("guess", "even", "add"):
        choose(reader.open("sums.md", live=False).page, name, "Yes")
        asked.append(reader.page.evaluate("asked"))
    assert asked == [0, 1, 0]


def test_a_new_readers_map_stays_still(student):
    student.page.add_init_script(
        """shifts = []; new PerformanceObserver(list => shifts.push(...list.getEntries()))
            .observe({ type: "layout-shift" })"""
    )
    board = student.open("index.md", live=False).page.locator(".pgm-mastery")
    student.page.evaluate("document.fonts.ready.then(() => { shifts.length = 0 })")
    before = board.bounding_box()
    student.wait_for_python()
    assert board.bounding_box() == before
    assert board.locator("figure").get_attribute("data-state") is None


def test_two_tabs_share_one_record_and_two_courses_do_not(student, origin):
    first = student.open("sums.md").page
    second, neighbour = first.context.new_page(), first.context.new_page()
    second.goto(student.base + "sums.html")
    neighbour.goto(origin + "two/sums.html")
    choose(first, "add", "No")
    expect(second.locator("#fig-add")).to_contain_text(re.compile(r"Is \d{4,} \+ 1"))
    seed = int(re.search(r"Is (\d+)", second.locator("#fig-add").inner_text())[1])
    choose(second, "add", "Yes")
    choose(second, "even", "Yes")
    choose(neighbour, "guess", "Yes")
    another(first, "add")
    expect(student.figure("add")).to_contain_text(f"Is {seed + 1} + 1 positive?")
    assert stored(student) == {"add": "01", "even": "1"}


def test_answers_outlive_an_edit_to_the_course(student):
    plant(student, json.dumps(saved(removed="1", even="1")))
    choose(student.open("more/words.md").page, "vowel", "No")
    assert stored(student) == {"removed": "1", "even": "1", "vowel": "0"}
    student.page.locator(".md-logo").first.click()
    expect(student.page.locator(".pgm-mastery")).to_contain_text("25% overall")


def test_export_clear_and_import(student, tmp_path):
    plant(student, json.dumps(saved(even="1", add="1" * 16)))
    page = student.open("index.md").page
    board = page.locator(".pgm-mastery")
    with page.expect_download() as download:
        board.get_by_role("button", name="Export").click()
    board.get_by_role("button", name="Clear", exact=True).click()
    board.get_by_role("button", name="Keep it").click()
    expect(board).to_contain_text("50% overall")
    board.get_by_role("button", name="Clear", exact=True).click()
    board.get_by_role("button", name="Yes, clear it").click()
    expect(board).to_contain_text("Start here: Sums")

    def bring(data):
        (tmp_path / "mine.json").write_bytes(data)
        with page.expect_file_chooser() as chooser:
            board.get_by_role("button", name="Import").click()
        chooser.value.set_files(tmp_path / "mine.json")

    bring(json.dumps(saved(even="0", add="0")).encode())
    expect(board).to_contain_text("Imported your answers to 2 questions.")
    bring(b"\xef\xbb\xbf" + download.value.path().read_bytes().replace(b"\n", b"\r\n"))
    expect(board).to_contain_text("50% overall")
    bring(b"PK\x03\x04")
    expect(board).to_contain_text("damaged, or not a progress file. Nothing has changed.")
    bring(json.dumps(saved() | {"version": 3}).encode())
    expect(board).to_contain_text("mine.json is from a newer version")
    assert stored(student) == {"even": "0", "add": "1" * 16}


@pytest.mark.parametrize("refusal", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_it_works_and_says_so(student, refusal):
    student.page.add_init_script(refusal)
    page = student.open("sums.md").page
    choose(page, "even", "Yes")
    expect(student.figure("even")).to_contain_text("will not be kept")
    page.locator(".md-logo").first.click()
    expect(page.locator(".pgm-mastery")).to_contain_text("25% overall")
    expect(page.locator(".pgm-mastery")).to_contain_text("will not be kept")


def test_the_warning_goes_once_saving_works_again(student):
    student.page.add_init_script(f"setItem = Storage.prototype.setItem; {FULL}")
    student.page.route("**/worker*.js", lambda route: None)
    page = student.open("sums.md", live=False).page
    choose(page, "even", "Yes")
    expect(student.figure("even")).to_contain_text("will not be kept")
    page.evaluate("void (Storage.prototype.setItem = setItem)")
    choose(page, "guess", "Yes")
    assert "will not be kept" not in student.figure("even").inner_text()
    assert stored(student) == {"even": "1", "guess": "1"}


def test_unreadable_data_is_set_aside_every_time(student):
    student.page.route("**/worker*.js", lambda route: None)
    damaged = ['{"format":"pgm-pro', "null", json.dumps(saved(even="yes"))]
    for text in damaged:
        plant(student, text)
        choose(student.open("sums.md", live=False).page, "even", "Yes")
        assert stored(student) == {"even": "1"}
    page = student.open("index.md", live=False).page
    expect(page.locator(".pgm-mastery")).to_contain_text("set aside")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert json.loads(download.value.path().read_text())["unreadable"] == damaged


@pytest.mark.parametrize(
    ("text", "script"),
    [(json.dumps(saved() | {"version": 3}), ""), ("[1", FULL)],
    ids=["new", "full"],
)
def test_data_that_cannot_be_moved_is_left_alone(student, text, script):
    plant(student, text)
    student.page.add_init_script(script or "0")
    choose(student.open("sums.md", live=False).page, "even", "Yes")
    expect(student.figure("even")).to_contain_text("will not be kept")
    assert student.page.evaluate("key => localStorage[key]", KEY) == text
