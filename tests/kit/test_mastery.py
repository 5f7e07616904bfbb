"""The mastery rule, the record that feeds it, and the advice that follows from it."""

import json
import random
import statistics
from itertools import product

import numpy
import pytest

from site_plugins.kit.progress import luck
from site_plugins.kit.progress.board import lesson, mastery
from site_plugins.kit.progress.rule import Topic, standing
from site_plugins.kit.questions.seeds import READER_SEEDS
from site_plugins.prepare import node
from tests.support import learners, sites
from tests.support.widgets import words

HARD = dict.fromkeys("abcd", 0.1)
PATHS = Topic("Paths", "paths.html", HARD, {"drill": 0.1}, "paths.html#fig-drill")
TWO = PATHS._replace(practice={"drill": 0.1, "review": 0.1})
YES_NO = PATHS._replace(questions=dict.fromkeys("abcd", 0.5), practice={"drill": 0.5})
TREES = Topic("Trees", "trees.html", {"e": 0.5, "f": 0.5}, {})
MISSED, RIGHT = dict.fromkeys("abcd", "0"), dict.fromkeys("abcd", "1")


@pytest.mark.parametrize(
    ("topic", "marks", "percent"),
    [
        (PATHS, {}, 0),
        (PATHS, RIGHT, 80),
        (PATHS, {"a": "01", "gone": "1"}, 0),
        (PATHS, {"drill": "1" * 20}, 20),
        (TWO, {"review": "1"}, 20),
        (PATHS, MISSED | {"drill": "01" * 14}, 0),
        (PATHS, MISSED | {"drill": "1101"}, 40),
        (PATHS, MISSED | {"drill": "11111"}, 100),
        (PATHS, MISSED | {"drill": "0" * 20 + "1" * 6}, 0),
        (PATHS, MISSED | {"drill": "0" * 20 + "1" * 7}, 100),
        (TWO, RIGHT | {"a": "0", "drill": "1", "review": "1"}, 100),
        (YES_NO, RIGHT, 79),
        (YES_NO, MISSED | {"drill": "0" * 9 + "1" * 15}, 54),
        (YES_NO, MISSED | {"drill": "0" * 9 + "1" * 16}, 100),
    ],
)
def test_the_rule(topic, marks, percent):
    assert standing(topic, marks).percent == percent


def test_practice_can_make_up_for_a_long_topic():
    names = [f"q{number}" for number in range(45)]
    topic = Topic("Long", "", dict.fromkeys(names, 0.25), {"drill": luck.HIGHEST_CHANCE})
    marks = dict.fromkeys(names, "0") | {"drill": learners.stored("0" * 40 + "1" * 30)}
    assert standing(topic, marks).percent == 100


def test_the_odds_agree_with_enumeration():
    chances = [0.5, 0.2, 0.1, 1]
    for right in range(6):
        outcomes = [it for it in product((0, 1), repeat=4) if sum(it) >= right]
        total = 0
        for outcome in outcomes:
            chance = 1
            for hit, p in zip(outcome, chances, strict=True):
                chance *= p if hit else 1 - p
            total += chance
        assert luck.chance_of_at_least(right, chances) == pytest.approx(total)
    histories = ["".join(it) for it in product("01", repeat=12)]
    leads = [max(len(run) - n for n, run in enumerate(it.split("0"))) for it in histories]
    for lead in (3, 5):
        exact = statistics.fmean(it >= lead for it in leads)
        assert exact <= luck.chance_of_lead(lead, (0.5,)) < 2 * exact


def test_the_simulated_guessers_runs_are_those_that_the_page_stores():
    marks = numpy.random.default_rng(0).random((200, 300)) < numpy.linspace(0, 1, 300)
    histories = ["".join(map(str, column)) for column in marks.T.astype(int)]
    simulated = numpy.transpose(learners.best_runs(marks)).tolist()
    assert simulated == [learners.stored(it)[1:] for it in histories]


@pytest.mark.parametrize("fixed", [0, 1, 4, 9])
@pytest.mark.parametrize("drills", [1, 3])
def test_a_coin_masters_no_topic_of_yes_or_no_and_earns_little(fixed, drills):
    questions = {f"q{n}": 0.5 for n in range(fixed)}
    topic = Topic("", "", questions, {f"p{n}": 0.5 for n in range(drills)})
    rates = questions | topic.practice | {(key, 0): 1 for key in topic.practice}
    ends = learners.guess(topic, rates, 2000)
    assert statistics.fmean(end.mastered for end in ends) < 0.01
    # An LMS keeps the best score, so going on must earn about what a coin gets in a plain test.
    assert statistics.fmean(end.percent for end in ends) < 60


@pytest.mark.parametrize("topic", [PATHS, TWO, YES_NO])
def test_no_answer_lowers_mastery_and_the_run_asked_for_is_exactly_enough(topic):
    draws = random.Random(3)
    for _ in range(40):
        histories, before = dict.fromkeys([*topic.questions, *topic.practice], ""), 0
        for key in draws.choices([*histories, *["drill"] * 6], k=70):
            if key in topic.practice or not histories[key]:
                histories[key] += "01"[draws.random() < 0.6]
            marks = {name: learners.stored(it) for name, it in histories.items()}
            now = standing(topic, marks)
            assert now.percent >= before
            before, left = now.percent, now.run_needed - now.run
            for more in (left - 1, left) if now.run_needed else ():
                later = marks | {"drill": learners.stored(histories["drill"] + "1" * more)}
                assert (standing(topic, later).run_needed == 0) == (more == left)


RECORDS = """
import { readFileSync } from "node:fs";
import { marksOf } from "./src/progress/record.js";
import { merge } from "./src/progress/merging.js";
import { addVerdict } from "./src/progress/recording.js";
function recorded(history) {
  const progress = new Map();
  for (const mark of history) {
    const seed = progress.get("drill")?.next ?? 0;
    addVerdict(progress, "drill", { seed, score: Number(mark), endless: true });
  }
  return progress;
}
console.log(JSON.stringify(JSON.parse(readFileSync(process.argv[1], "utf8")).map((pair) => {
  const [own, other] = pair.map(recorded);
  const before = [own, other].map((it) => JSON.parse(marksOf(it)));
  merge(own, other);
  return [...before, JSON.parse(marksOf(own)), merge(own, other), other.get("drill").next];
})));
"""


def test_the_page_keeps_the_best_runs_and_a_merge_loses_neither_side(tmp_path):
    draws = random.Random(4)

    def history():
        skill = draws.choice([0.3, 0.7, 0.95])
        return "".join("01"[draws.random() < skill] for _ in range(draws.randint(1, 70)))

    pairs = [[history(), history()] for _ in range(300)]
    (tmp_path / "pairs.json").write_text(json.dumps(pairs))
    printed = node.run("node", "--input-type=module", "-e", RECORDS, str(tmp_path / "pairs.json"))
    results = json.loads(printed)
    for pair, (own, other, merged, taken_again, _) in zip(pairs, results, strict=True):
        assert [own["drill"], other["drill"]] == [learners.stored(it) for it in pair]
        for topic in (PATHS, YES_NO):
            percents = [standing(topic, MISSED | it).percent for it in (own, other, merged)]
            assert percents[2] == max(percents[:2])
        assert taken_again == 0
    # Each reader has seeds of their own, from the range that the build samples.
    firsts = {it[-1] - len(pair[1]) + 1 for pair, it in zip(pairs, results, strict=True)}
    assert len(firsts) > 290
    assert firsts <= set(READER_SEEDS)
    assert max(firsts) - min(firsts) > 0.9 * len(READER_SEEDS)


TEACHERS = """
    import random

    def yes_or_no(seed, share):
        yes = random.Random(seed).random() < share
        return (right if yes else wrong)("Yes", "."), (wrong if yes else right)("No", ".")

    @question
    def one():
        return Choose("?", right("Yes", "."), wrong("No", "."))

    @question
    def two():
        return Choose("?", wrong("No", "."), right("Yes", "."))

    @practice
    def even(seed):
        return Choose("?", *yes_or_no(seed, 0.5))

    @practice
    def mostly_yes(seed):
        return Choose("?", *yes_or_no(seed, 0.9))

    @practice
    def right_first(seed):
        return Choose("?", *sorted(yes_or_no(seed, 0.5), key=lambda it: not it.right))

    @practice
    def mostly_zero(seed):
        return Numeric("?", max(0, random.Random(seed).randint(-30, 6)), ".")
"""


def test_a_teachers_own_practice_is_safe_however_lopsided(tmp_path):
    names = ["even", "mostly_yes", "right_first", "mostly_zero"]
    files = {"index.md": "/// mastery\n///", "all.py": TEACHERS}
    for name in names:
        asked = [name, "one", "two"] if name == "even" else [name]
        blocks = (f"/// question | all.{it}\n    topic: {name}.md\n///" for it in asked)
        files[f"{name}.md"] = "\n\n".join(blocks)
    site = sites.build(sites.write_course(tmp_path, files), tmp_path / "site")
    topics, asked = learners.course(site, tmp_path / "docs", variants=4000)
    assert len(topics) == len(names)
    for topic in topics:
        for rates in learners.guessers(topic, asked):
            ends = learners.guess(topic, rates, 1000)
            assert statistics.fmean(end.mastered for end in ends) < 0.01, (topic.title, rates)
        assert statistics.fmean(learners.learn(topic, 100, first_time=0)) < 45


def board(marks, widget=mastery, topics=(PATHS, TREES)):
    return widget.reply("fig", {"topics": json.dumps(topics), "marks": json.dumps(marks)})


def test_the_board_says_where_to_go_next():
    assert "Start here: Paths" in words(board({}))
    assert "Go to Paths next" in words(board({"a": "1"}))
    struggling = board(MISSED)
    assert "Go to Trees next. Then give Paths more practice" in words(struggling)
    assert 'href="paths.html#fig-drill"' in struggling.html
    assert "mastered every topic" in words(board(dict.fromkeys("abcdef", "1")))


def test_a_lesson_gives_the_standing_and_the_rule():
    said = words(board(RIGHT | {"a": "0", "drill": "01"}, lesson, [PATHS]))
    assert "60% · 4 of 4 questions tried Practice : 1 of 3 in a row" in said
    assert "the longer the run, up to 7. You master the topic at 80%." in said
    assert "practice" not in words(board({}, lesson, [TREES])).lower()


def test_the_score_is_the_mean_of_the_topics():
    assert board({"a": "1", "e": "1"}).effects == {"mastery": {"score": 35}}
    assert board(MISSED | {"drill": "0", "e": "1", "f": "1"}).effects["mastery"]["score"] == 50
