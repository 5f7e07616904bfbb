"""Partial credit: how the page records it, how an LMS keeps it, and what the rule makes of it."""

import json
import random
import statistics

import pytest

from site_plugins.errors import CourseError
from site_plugins.exports.scorm.capacity import bits_for, check_capacity
from site_plugins.exports.scorm.launch_page import short_codes
from site_plugins.kit.progress.rule import Topic, standing
from site_plugins.prepare import node

TOPIC = Topic("", "", dict.fromkeys("abcd", 0.1), {"drill": 0.1})

PRELUDE = """
import { readFileSync } from "node:fs";
import { documentOf, marksOf, parse } from "./src/progress/record.js";
import { merge } from "./src/progress/merging.js";
import { addVerdict } from "./src/progress/recording.js";
import { interaction } from "./src/scorm/interactions.js";
import { bitsOf } from "./src/scorm/packing.js";
import { mergeLearner, pack, unpack } from "./src/scorm/suspend-data.js";
const given = JSON.parse(readFileSync(process.argv[1], "utf8"));
function answer(progress, id, scores, more = {}) {
  const seed = more.endless ? (progress.get(id)?.next ?? 0) : 0;
  const parts = [scores].flat().map((score, n) => ({ score, weight: more.weights?.[n] ?? 1 }));
  return addVerdict(progress, id, { seed, ...(parts.length > 1 ? { parts } : parts[0]), ...more });
}
const stored = (progress) => parse(JSON.stringify(documentOf(progress)));
const print = (value) => console.log(JSON.stringify(value));
"""


@pytest.fixture
def in_script(tmp_path):
    """Run code among the page's own functions, on `given`, and return what it prints."""

    def run(code, given=None):
        (tmp_path / "given.json").write_text(json.dumps(given))
        arguments = ["--input-type=module", "-e", PRELUDE + code, str(tmp_path / "given.json")]
        return json.loads(node.run("node", *arguments))

    return run


def partly(credit, finished=True):
    return ["0" * finished, 0, 0, credit]


@pytest.mark.parametrize(
    ("marks", "percent"),
    [
        ({"a": partly(50)}, 10),
        ({"a": partly(50, finished=False)}, 10),
        ({"a": "1", "b": "1", "c": "1", "d": partly(75)}, 75),
        ({"a": "1", "b": "1", "c": "1", "d": partly(75), "drill": "11"}, 100),
        # A run makes up for what was lost, and not for parts that were never tried.
        ({"a": "1", "b": "1", "c": "1", "d": partly(25, finished=False), "drill": "1" * 7}, 85),
    ],
)
def test_a_question_earns_its_share(marks, percent):
    assert standing(TOPIC, marks).percent == percent


def test_partial_credit_alone_masters_no_topic_and_more_of_it_never_lowers_mastery():
    long = TOPIC._replace(questions=dict.fromkeys("abcdefghi", 0.1))
    assert standing(long, dict.fromkeys(long.questions, partly(99))).percent == 79
    assert standing(TOPIC, {"a": partly(0, finished=False)}).started
    for drill in ("", "1", "11", "0111", "1" * 7):
        steps = ["", partly(0, False), partly(30, False), partly(30), partly(99), "1"]
        percents = [standing(TOPIC, {"a": it, "b": "0", "drill": drill}).percent for it in steps]
        assert percents == sorted(percents)


def test_only_each_parts_first_answer_counts(in_script):
    steps = in_script(
        """let progress = new Map();
        print(given.map((scores) => {
          const fresh = answer(progress, "q", scores, { weights: [1, 1, 2] });
          progress = stored(progress);
          return [fresh ?? null, JSON.parse(marksOf(progress)).q];
        }));""",
        [[0, None, None], [1, None, None], [1, 1, None], [None, None, 0.5], [1, 1, 1]],
    )
    assert steps == [
        [[0], partly(0, finished=False)],
        [None, partly(0, finished=False)],
        [[1], partly(25, finished=False)],
        [[2], partly(50)],
        [None, partly(50)],
    ]


def test_rounding_neither_spoils_a_right_answer_nor_mends_a_flawed_one(in_script):
    marks = in_script(
        """const progress = new Map();
        given.forEach((scores, id) => answer(progress, String(id), scores));
        print(Object.values(JSON.parse(marksOf(progress))));""",
        [[1] * 3, [1] * 7, 0.999, [1, 1, 0.999], 2 / 3, 0],
    )
    assert marks == ["1", "1", partly(99), partly(99), partly(67), "0"]


def test_merging_takes_only_the_parts_not_yet_answered_here(in_script):
    cases = {
        "goes on": ([0, None, None], [1, 1, None], [0, 34, None]),
        "finishes": ([0, None, None], [1, 1, 1], [0, 34, 33]),
        "fills in": ([1, None, 0], [None, 1, None], [33, 34, 0]),
        "adds nothing": ([0, 0, 0], [1, 1, None], [0, 0, 0]),
    }
    merged = in_script(
        """print(given.map((pair) => {
          const [own, other] = pair.slice(0, 2).map((scores) => {
            const progress = new Map();
            answer(progress, "q", scores);
            return stored(progress);
          });
          return [merge(own, other), stored(own).get("q").parts, merge(own, other)];
        }));""",
        list(cases.values()),
    )
    assert merged == [[int(name != "adds nothing"), it[2], 0] for name, it in cases.items()]


PRACTISE = """print(given.map(([chance, history]) => {
  const progress = new Map();
  return history.map((scores) => {
    answer(progress, "drill", scores, { endless: true, chance });
    return JSON.parse(marksOf(progress)).drill;
  });
}));"""


def test_one_near_miss_does_not_end_a_run_that_is_hard_to_guess(in_script):
    history = [0.9, 1, 0.9, 1, 0.9, 0.9, 1, 0.5]
    hard, easy = in_script(PRACTISE, [[0.1, history], [0.25, history]])
    assert (hard[-1], easy[-1]) == ("011010", "01010010")


def test_with_partial_credit_guessers_fail_and_learners_succeed(in_script):
    draws = random.Random(5)

    def guess():
        """The worst that is allowed: never far off, and wholly right one time in ten."""
        return 1 if draws.random() < 0.1 else 0.95

    def attempt():
        """Four parts, with a slip in one part of ten."""
        return [int(draws.random() < 0.9) for _ in range(4)]

    def as_mark(scores):
        credit = round(100 * statistics.fmean(scores))
        return "1" if credit == 100 else partly(credit)

    ends = [
        run[-1]
        for run in in_script(PRACTISE, [[0.1, [guess() for _ in range(200)]] for _ in range(600)])
    ]
    guessed = [{key: as_mark([guess()]) for key in "abcd"} | {"drill": end} for end in ends * 5]
    assert statistics.fmean(standing(TOPIC, it).mastered for it in guessed) < 0.01

    runs = in_script(PRACTISE, [[0.1, [attempt() for _ in range(150)]] for _ in range(100)])

    def needed(firsts, run):
        steps = enumerate(["", *run])
        return next(n for n, it in steps if standing(TOPIC, firsts | {"drill": it}).mastered)

    usual = [needed({key: as_mark(attempt()) for key in "abcd"}, run) for run in runs]
    recovering = [needed(dict.fromkeys("abcd", "0"), run) for run in runs]
    assert statistics.fmean(usual) < 12
    assert statistics.fmean(recovering) < 25


# Each course as rows of a role, its number of parts, and how many such questions there are.
LARGE_COURSES = {
    # Three times its 62 questions, 33 practices and 20 predictions, with a third put in parts.
    "the first release, tripled": [
        ("question", 1, 124),
        ("question", 5, 62),
        ("practice", 1, 66),
        ("practice", 5, 33),
        ("prediction", 1, 60),
    ],
    # Each has a long problem with fresh numbers, two drills, a function to write and six more.
    "25 lessons": [
        ("practice", 8, 25),
        ("practice", 1, 50),
        ("question", 1, 25 + 125),
        ("prediction", 1, 35),
    ],
}


@pytest.mark.parametrize("course", LARGE_COURSES)
def test_a_large_course_fits_an_lms_whatever_the_learner_does(in_script, course):
    rows = [(role, parts) for role, parts, count in LARGE_COURSES[course] for _ in range(count)]
    check_capacity(rows)
    codes = short_codes(f"q{n}" for n in range(len(rows))).values()
    text, sizes, before, after = in_script(
        """const answers = new Map();
        for (const [code, role, parts] of given) {
          const more = { endless: role === "practice" };
          for (let n = 0; n < 40 * more.endless; n++) answer(answers, code, n % 2, more);
          if (more.endless || parts === 1) answer(answers, code, 0.7, more);
          if (parts > 1) answer(answers, code, [...Array(parts - 1).fill(0.9), null], more);
        }
        // Every tenth reply is as long as a program.
        const reply = (n) => `?:typed=${"x".repeat(n % 10 ? 2 : 1500)}:stage=checked`;
        const replies = new Map(given.map(([code], n) => [code, reply(n)]));
        const learner = { best: 99.99, completed: true, passed: true, page: "12345" };
        const own = new Set(answers.keys());
        const text = pack({ ...learner, attempt: "123456", answers, replies }, own);
        const sizes = [...answers].map((entry) => bitsOf(...entry).length);
        print([text, sizes, ...[answers, unpack(text).answers].map(Object.fromEntries)]);""",
        [[code, *row] for code, row in zip(codes, rows, strict=True)],
    )
    assert len(text) < 3799
    assert (len(after), after) == (len(rows), before)
    assert sizes == [bits_for(*row) for row in rows]


def test_more_questions_than_an_lms_can_remember_are_refused():
    check_capacity([("question", 1)] * 611)
    with pytest.raises(CourseError, match=r"227 questions.* about 226 like these fit.* in parts"):
        check_capacity([("practice", 1)] * 227)


def test_a_backup_adds_parts_and_suspend_data_cut_short_keeps_what_is_whole(in_script):
    parts, sizes = in_script(
        """const [own, other] = [[0, null, null], [1, 1, null]].map((scores) => {
          const learner = unpack("");
          for (const code of ["aaaaa", "00000", "zzzzz"]) answer(learner.answers, code, scores);
          return unpack(pack(learner, new Set()));
        });
        mergeLearner(own, other);
        const text = pack(own, new Set());
        const cuts = [...text].map((_, n) => [...unpack(text.slice(0, n + 1)).answers.values()]);
        print([cuts.flat().map((it) => it.parts), cuts.map((it) => it.length)]);"""
    )
    assert {tuple(it) for it in parts} == {(0, 34, None)}
    assert (sizes, sizes[-1]) == (sorted(sizes), 3)


def test_an_interaction_is_legible_and_within_the_limits(in_script):
    parts = [
        {"weight": 1, "score": 2 / 3, "answer": "𝑥 ⊥ Größe 🎲\n\treturn 1", "solution": "é" * 300},
        {"weight": 3, "score": None, "answer": "", "solution": ""},
    ]
    entry = in_script(
        'print(interaction("size", given, 0, { isScored: true }))',
        {"seed": 2041, "endless": True, "parts": parts},
    )
    assert entry == {
        "id": "size.2041.a",
        "type": "fill-in",
        "correct_responses.0.pattern": "é" * 169 + "…" + "é" * 84,
        "weighting": "0.25",
        "student_response": "x ⊥ Größe ? ↵ return 1",
        "result": "0.67",
    }


def test_a_long_answer_shows_both_ends_of_each_of_its_entries(in_script):
    pairs = [f"Item {n} is {'very ' * n}long → target {n}" for n in range(8)]
    code = "\n".join(f"total_{n} = first_{n} + second_{n}" for n in range(40))
    matched, cut = in_script(
        """print(given.map((answer) => interaction("q", { answer }, 0, {}).student_response));""",
        ["; ".join(pairs), code],
    )
    assert 240 < len(matched) < 255
    assert [(it[:9], it[-8:]) for it in matched.split("; ")] == [(it[:9], it[-8:]) for it in pairs]
    assert cut == code.replace("\n", " ↵ ")[:253] + "…"
