"""Which of a figure's states the build draws ahead of time."""

import json
from typing import Annotated

import pytest

from site_plugins.build.figures import stored_answers
from site_plugins.build.figures.stored_answers import StoredAnswers
from site_plugins.build.figures.touching import touches
from site_plugins.kit import Choose, Slider, question, right, sentence, widget, wrong


def stored_for(figure):
    start = figure.texts({})
    return StoredAnswers(lambda state: figure.reply("a", state), start, figure.reply("a", start))


def states(stored):
    return [" ".join(json.loads(key)) for key in stored.replies]


def test_states_that_differ_only_in_where_a_line_break_falls_are_kept_apart():
    key_of = stored_answers.key_of
    assert key_of({"a": "x\ny", "b": ""}) != key_of({"a": "x", "b": "y\n"})


def test_first_touches_come_first_and_later_ones_are_few():
    @widget
    def demo(n: Annotated[int, Slider("n", 0, 49)] = 0, loud: bool = False):
        return sentence("#1", n)

    stored = stored_for(demo)
    stored.explore_demo([{"n": "49", "loud": "on"}])
    assert {"49 on", "0 on", *(f"{n} off" for n in range(50))} <= {*states(stored)}
    assert len(stored.replies) == 52 + stored_answers.LATER_TOUCHES.states


def test_a_long_slider_leaves_room_for_a_second_touch_of_each_control():
    @widget
    def demo(n: Annotated[int, Slider("n", 0, 999)] = 500, a: bool = False, b: bool = False):
        return sentence("#1", n)

    stored = stored_for(demo)
    stored.explore_demo([])
    assert {"501 on off", "501 off on", "499 on off", "500 on on"} <= {*states(stored)}


@pytest.mark.parametrize(
    "attributes", ["", 'type="number" min="0" value="1"', 'type="number" min="0" max="9"']
)
def test_an_authors_own_input_may_lack_attributes(attributes):
    @widget
    def demo(n: Annotated[int, Slider("n", 0, 9)] = 1):
        return sentence("#1", n)

    reply = demo.reply("a", {"n": "1"})._replace(html=f'<input name="n" {attributes}>')
    assert list(touches(reply)) == []


def test_a_costly_demo_is_drawn_few_times():
    def step():
        pass

    @widget
    def demo(n: Annotated[int, Slider("n", 0, 50)] = 0):
        for _ in range(stored_answers.FIRST_TOUCH.calls // 4):
            step()
        return sentence("#1", n)

    stored = stored_for(demo)
    stored.explore_demo([])
    assert states(stored) == ["0", "1", "50", "2", "3"]


def test_each_option_of_a_choice_has_its_verdict():
    @question
    def asked():
        return Choose("Which?", right("A", "Yes."), wrong("B", "No."), wrong("C", "No."))

    stored = stored_for(asked)
    stored.explore_question([])
    verdicts = [it.effects["verdict"] for it in stored.replies.values() if it.effects]
    assert {it["answer"]: it["score"] for it in verdicts} == {"A": 1, "B": 0, "C": 0}
    assert len(stored.replies) == 1 + 1 + 3 + 3  # The start, Check alone, and each option twice.
