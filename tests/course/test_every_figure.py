"""Wanders through the states of each figure in CPython, far from those that the build tries."""

import gzip
import json
import random
import re

from site_plugins.build.figures.stored_answers import key_of
from site_plugins.build.figures.touching import touches
from site_plugins.kit import Answer, Choose, Numeric
from site_plugins.kit.questions.widget import QuestionWidget
from tests.support import quizzes, widgets


def test_no_state_is_a_dead_end(site, source):
    for spec in widgets.specs(site, source):
        widget, choices = widgets.widget_of(spec), random.Random(spec["id"])
        state = spec["start"]
        for _ in range(40 if spec["shared"] else 12):
            reply = widget.reply("fig", state, spec["start"])
            assert not reply.notice, (spec["id"], state)
            assert not re.search(r"\b(nan|inf)\b|#\d", widgets.words(reply)), (spec["id"], state)
            ids = re.findall(r' id="([^"]*)"', reply.html)
            assert len(ids) == len(set(ids))
            if source.startswith("learn/") and spec["shared"]:
                assert "pgm-sentence" in reply.html, (spec["id"], state)
            state = choices.choice([*touches(reply)] or [spec["start"]])


def test_stored_answers_are_the_live_ones(site, source):
    for spec in widgets.specs(site, source):
        if spec["answers"]:
            stored = json.loads(gzip.decompress((site / "pgm" / spec["answers"]).read_bytes()))
            assert key_of(spec["start"]) in stored
            widget = widgets.widget_of(spec)
            for key in list(stored)[::7]:
                state = dict(zip(spec["start"], json.loads(key), strict=True))
                live = widget.reply(f"fig-{spec['id']}", state, spec["start"])
                assert stored[key] == json.loads(json.dumps(live._asdict()))


def test_every_question_can_be_answered_and_explains_each_mistake(site, source):
    for spec in widgets.specs(site, source):
        widget = widgets.widget_of(spec)
        if not isinstance(widget, QuestionWidget):
            continue
        for seed in range(15 if widget.role == "practice" else 1):
            reply = widget.reply("fig", quizzes.state(widget, "right", seed))
            verdict = reply.effects["verdict"]
            assert verdict["score"] == 1, (spec["id"], seed)
            assert verdict["answer"] == verdict["solution"] != "", (spec["id"], seed)
            for question, _, _ in widget.make(seed).parts:
                if isinstance(question, Choose):
                    assert all(widgets.words(option.why) for option in question.options)
                for mistake in question.mistakes if isinstance(question, Numeric) else ():
                    verdict = question.mark(Answer(repr(mistake)))
                    assert not verdict.right, (spec["id"], seed, mistake)


def test_every_question_says_why_an_answer_is_wrong_or_unreadable(site, source):
    for spec in widgets.specs(site, source):
        widget = widgets.widget_of(spec)
        if not isinstance(widget, QuestionWidget):
            continue
        for seed in range(3 if widget.role == "practice" else 1):
            state = quizzes.state(widget, "wrong", seed, spec["start"])
            reply = widget.reply("fig", state)
            assert reply.effects["verdict"]["score"] < 1, (spec["id"], seed)
            assert reply.effects["verdict"]["answer"], (spec["id"], seed)
            shown = widget.reply("fig", state | {"stage": "shown"})
            for text in map(widgets.words, (reply, shown)):
                assert not re.search(r"\b(nan|inf)\b|#\d", text), (spec["id"], seed, text)

            blank = widget.reply("fig", quizzes.state(widget, "unreadable", seed, spec["start"]))
            # Where no nodes are the right answer, or no change to a graph, a blank is right.
            verdict = blank.effects.get("verdict")
            assert not verdict or verdict.get("parts", [verdict])[0]["score"] == 1, spec["id"]
            assert "pgm-sentence" in blank.html, (spec["id"], seed)


def test_guessing_does_not_pay_in_practice(site, source):
    for spec in widgets.specs(site, source):
        widget = widgets.widget_of(spec)
        if getattr(widget, "role", "") == "practice":
            answers = [
                [quizzes.gist(part.question) for part in widget.make(seed).parts]
                for seed in range(80)
            ]
            assert max(map(answers.count, answers)) <= 0.62 * len(answers), spec["id"]
