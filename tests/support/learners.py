"""Simulated guessers and learners, on a built course's own questions and its own rule.

`python -m tests.support.learners SITE` prints the figures that the manual gives.
"""

import json
import random
import statistics
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy

from site_plugins.kit import Answer, Choose, Code, Numeric, SelectNodes, Unreadable
from site_plugins.kit.progress.rule import Topic, standing
from tests.support import quizzes, widgets

ANSWERS = 200


def stored(history):
    """What the page hands to the rule after these answers. A test holds it to `record.js`."""
    if len(history) < 30:
        return history
    lead = max(len(run) - misses for misses, run in enumerate(history[:30].split("0")))
    return [history[-30:], lead, min(30, max(map(len, history.split("0"))))]


def topics(site):
    """Those on the home page's map."""
    board = next(it for it in widgets.specs(site, "index.md") if "topics" in it["start"])
    return [Topic(*fields) for fields in json.loads(board["start"]["topics"])]


def course(site, docs=widgets.DOCS, variants=150):
    """The home page's topics, and by id the questions that readers meet."""
    mapped = topics(site)
    practice = {key for topic in mapped for key in topic.practice}
    scored = practice | {key for topic in mapped for key in topic.questions}
    asked = {}
    for page in sorted(site.rglob("*.html")):
        for spec in widgets.specs(site, page.relative_to(site)):
            if (key := spec["start"].get("key")) in scored - set(asked):
                widget, start = widgets.widget_of(spec, docs), spec["start"]
                # After the first, these are not the seeds that the build sampled.
                seeds = [0, *range(50_000, 50_000 + variants)] if key in practice else [0]
                balance = start["usual"], start["shuffled"] == "on"
                asked[key] = [widget.question(seed, *balance) for seed in seeds]
    return mapped, asked


def _offered(question, draws):
    """The options' values, in the order shown."""
    if not isinstance(question, Choose):
        return question.offered
    values = [str(i) for i in range(len(question.options))]
    return draws.sample(values, len(values)) if question.shuffle else values


def _picking(question, picks):
    return Answer(picks[0]) if type(question) is Choose else Answer(picked=picks)


def at_random(question, draws):
    if isinstance(question, Numeric):
        return Answer(str(draws.randint(1, 12)) if question.whole else f"{draws.random():.2f}")
    offered = _offered(question, draws)
    return _picking(question, draws.sample(offered, draws.randint(1, len(offered))))


def constant(place, number):
    """Always the option in one place, or for None all of them, and always one number."""

    def guess(question, draws):
        if isinstance(question, Numeric):
            return Answer(number)
        offered = _offered(question, draws)
        return _picking(question, offered if place is None else [offered[place % len(offered)]])

    return guess


def by_label(question, draws):
    """Always "Yes", wherever it is."""
    labels = [option.label for option in getattr(question, "options", ())]
    yes = "Yes" in labels
    return _picking(question, [str(labels.index("Yes"))]) if yes else at_random(question, draws)


def _share_right(question, answers):
    """Each different answer is marked once."""
    right = 0
    for answer, count in Counter(answers).items():
        with suppress(Unreadable):
            right += count * question.mark(answer).right
    return right / len(answers)


@cache
def _luck(question, tries):
    """How often working its inputs at random is right, for a kind with no guessers of its own."""
    if isinstance(question, Code):
        return 0
    draws, inputs = random.Random(quizzes.gist(question)), quizzes.inputs_of(question)
    return _share_right(question, [quizzes.guess(question, draws, inputs) for _ in range(tries)])


def _hit_rate(guess, questions, draws):
    """How often every part is right."""

    def rate(part):
        if not isinstance(part, Numeric | Choose | SelectNodes):
            return _luck(part, 100 // len(questions) + 1)
        # Near a half, a small error in the rate makes a large one in the chance of a long run.
        tries = 3000 if len(getattr(part, "options", ())) == 2 else 300
        return _share_right(part, [guess(part, draws) for _ in range(tries // len(questions) + 1)])

    def whole(question):
        chance = 1
        for part in question.parts:
            chance = chance and chance * rate(part.question)
        return chance

    return statistics.fmean(map(whole, questions))


def _remembered(question):
    """A right answer, as someone who has seen it would give it again."""
    return tuple(
        f"{it.value:#.2g}" if isinstance(it, Numeric) and not it.whole else quizzes.gist(it)
        for it, _, _ in question.parts
    )


def guessers(topic, asked):
    """Each guesser's rate of right answers, by id, and under (id, 0) at a first question.

    The last guesses fixed questions at random, but knows each practice's commonest answer.
    """
    draws, keys = random.Random(0), [*topic.questions, *topic.practice]
    kinds = [
        at_random,
        by_label,
        *map(constant, [0, 1, 2, 3, None], ["0.5", "4", "3", "2", "1"]),
    ]
    pools = {key: asked[key] for key in keys} | {(k, 0): asked[k][:1] for k in topic.practice}
    rates = [{key: _hit_rate(kind, it, draws) for key, it in pools.items()} for kind in kinds]
    informed = dict(rates[0])
    for key in topic.practice:
        first, *answers = [_remembered(question) for question in asked[key]]
        [(usual, count)] = Counter(answers).most_common(1)
        informed[key], informed[key, 0] = count / len(answers), float(first == usual)
    return [*rates, informed]


def best_runs(marks):
    """For each column of marks, the lead and the longest run that `stored` would give."""
    run = misses = lead = longest = numpy.zeros(marks.shape[1], numpy.int16)
    for count, is_right in enumerate(marks):
        run = (run + 1) * is_right
        longest = numpy.maximum(longest, run)
        if count < 30:
            misses = misses + ~is_right
            lead = numpy.maximum(lead, run - misses)
    return lead, numpy.minimum(longest, 30)


def guess(topic, rates, runs):
    """How each run ends, which is also its best moment. Every practice gets all the answers."""
    draws = numpy.random.default_rng(1)
    columns = [draws.random(runs) < rates[key] for key in topic.questions]
    for key in topic.practice:
        chances = numpy.array([rates[key, 0], *[rates[key]] * (ANSWERS - 1)])
        columns += best_runs(draws.random((ANSWERS, runs), numpy.float32) < chances[:, None])

    @cache
    def end(row):
        fields = iter(row)
        marks = {key: str(next(fields)) for key in topic.questions}
        # The score depends on the best runs alone, and not on the latest marks.
        marks |= {key: ["0", next(fields), next(fields)] for key in topic.practice}
        return standing(topic, marks)

    return [end(tuple(row)) for row in numpy.array(columns, int).T.tolist()]


def learn(topic, runs, first_time=0.9):
    """How many answers in a lesson's own practice it takes someone who errs one time in ten."""
    draws, (key, *_) = random.Random(2), topic.practice

    def run():
        marks = {name: "01"[draws.random() < first_time] for name in topic.questions}
        history = ""
        while not standing(topic, marks | {key: stored(history)}).mastered:
            history += "01"[draws.random() < 0.9]
        return len(history)

    return sorted(run() for _ in range(runs))


if __name__ == "__main__":
    mapped, asked = course(Path(sys.argv[1]), variants=200)
    print("Topic: worst guesser's mastery and mean score; learner's mean and 95th percentile")
    for topic in mapped:
        ends = [guess(topic, rates, 5000) for rates in guessers(topic, asked)]
        mastered = max(statistics.fmean(it.mastered for it in runs) for runs in ends)
        score = max(statistics.fmean(it.percent for it in runs) for runs in ends)
        usual, recovering = learn(topic, 2000), learn(topic, 2000, first_time=0)
        print(
            f"{topic.title:36} {mastered:.2%} {score:3.0f}%;",
            f"{statistics.fmean(usual):.1f} {usual[1900]};",
            f"having missed every question, {statistics.fmean(recovering):.1f} {recovering[1900]}",
        )
