"""The kinds of question, and the numbers that people type into them."""

import numpy
import pytest

from pgm_core import DAG
from site_plugins.kit import (
    Answer,
    Arrow,
    Choose,
    ChooseAll,
    Numeric,
    SelectNodes,
    Unreadable,
    join,
    number,
    practice,
    prediction,
    question,
    right,
    scene,
    wrong,
)
from site_plugins.kit.language import ENGLISH, Language, speaking
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.numerals import read_numeral
from tests.support.widgets import words

FOURTEENTH = Numeric("?", 1 / 14, "One in 14.", mistakes={1 / 7: "Both sick."}, hint="Divide.")
COUNT = Numeric("?", 19899, "Three tables.")
FRUIT = Choose("?", wrong("Leek", "A stem."), right("Fig", "Seeds."), wrong("Yam", "A root."))


def said(verdict):
    return words(join([verdict.why]))


@pytest.mark.parametrize(
    "typed",
    [
        "1/14",
        " 2 / 28 ",
        "0.071",
        ".0714",
        "7.1%",
        "7,14 %",
        "0,071",
        "7.1e-2",
        "7.1 × 10^-2",
        "≈0.071",
    ],
)
def test_a_probability_may_be_typed_in_any_usual_way(typed):
    assert FOURTEENTH.mark(Answer(typed)).right


@pytest.mark.parametrize("typed", ["19899", "19,899", "19 899", "19'899", "19899.0", "1.9899e4"])
def test_a_count_may_be_grouped(typed):
    assert COUNT.mark(Answer(typed)).right


@pytest.mark.parametrize(
    ("typed", "value"),
    [("1,234,567", 1234567), ("1.234.567", 1234567), ("1.234,5", 1234.5), ("−0,5", -0.5)],
)
def test_separators_with_one_reading_are_read(typed, value):
    assert read_numeral(typed).value == value


def test_an_ambiguous_separator_is_asked_about():
    with pytest.raises(Unreadable, match=r"19899 or 19\.899"):
        read_numeral("19,899")
    with pytest.raises(Unreadable, match=r"1000 or 1\?"):
        Numeric("?", 1000, "").mark(Answer("1.000"))


@pytest.mark.parametrize(
    "typed", ["", "a half", "1/0", "1 2", "1,2,3", "1..2", "nan", "inf", "9e999", "%", "0.07", "7%"]
)
def test_what_cannot_be_marked_is_not_marked(typed):
    with pytest.raises(Unreadable):
        FOURTEENTH.mark(Answer(typed))


@pytest.mark.parametrize("typed", ["0.072", "0.0710", "7.1", "1/13", "0", "-1/14"])
def test_a_near_miss_is_wrong(typed):
    assert not FOURTEENTH.mark(Answer(typed)).right


@pytest.mark.parametrize(
    ("value", "typed", "is_right"),
    [
        (0.981, "1.0", False),
        (0.981, "0.98", True),
        (0.996, "1.0", True),
        (0.096, "0.10", False),
        (-0.981, "-1.0", False),
        (9.6, "10", False),
        (0.0, "0.00", True),
        (1.5, "1.500", True),
        (7.0, "1.500", False),
        (1500.0, "1500", True),
        (1723.4, "1500", False),
        (numpy.int64(1023), "1024", False),
        (3**40, str(3**40 + 1), False),
        (15, "1,5e1", True),
    ],
)
def test_figures_are_counted_in_the_right_answer(value, typed, is_right):
    assert Numeric("?", value, "").mark(Answer(typed)).right == is_right


@pytest.mark.parametrize(
    ("value", "typed", "asks"),
    [
        (1500.0, "1.500", "type 1500"),
        (1500, "1.500", "no decimal point"),
        (0.75, "1.500/2000", "type 1500/2000"),
        (1523.4, "1500", "more figures"),
    ],
)
def test_a_number_that_may_be_right_is_asked_about(value, typed, asks):
    with pytest.raises(Unreadable, match=asks):
        Numeric("?", value, "").mark(Answer(typed))


def test_a_count_is_exact_however_large():
    assert not COUNT.mark(Answer("19,900")).right
    assert Numeric("?", 3**40, "").mark(Answer(str(3**40))).right
    with pytest.raises(Unreadable, match="whole number"):
        Numeric("?", 10**10, "").mark(Answer("10000000000.4"))


def test_each_wrong_answer_has_its_own_explanation():
    assert "Both sick." in said(FOURTEENTH.mark(Answer("0.14")))
    assert "1/2 is too high. Divide." in said(FOURTEENTH.mark(Answer("1/2")))
    assert "A stem." in said(FRUIT.mark(Answer("0")))
    assert "A root." in said(FRUIT.mark(Answer("2")))


def test_choose_all_takes_every_right_option_and_no_other():
    even = ChooseAll("?", right("2", "Even."), wrong("3", "Odd."), right("4", "Twice two."))
    assert even.mark(Answer(picked=("0", "2"))).right
    assert "You left out “4”. Twice two." in said(even.mark(Answer(picked=("0",))))
    assert "“3” does not belong." in said(even.mark(Answer(picked=("1",))))
    assert "“3” does not belong. Odd." in said(even.mark(Answer(picked=("0", "1", "2"))))


def test_select_nodes_explains_the_node_at_fault():
    graph = DAG.parse("a>c b>c c>d")
    parents = SelectNodes(
        "?", graph, ["a", "b"], "Both.", explain=lambda n: f"See {n}.", fixed=["c"]
    )
    assert parents.mark(Answer(picked=("b", "a"))).right
    assert "You left out b. See b." in said(parents.mark(Answer(picked=("a",))))
    assert "d does not belong." in said(parents.mark(Answer(picked=("d",))))
    assert "d does not belong. See d." in said(parents.mark(Answer(picked=("a", "b", "d"))))


def test_a_question_with_no_right_answer_is_refused():
    with pytest.raises(ValueError, match="no right answer"):
        Choose("?", wrong("a", ""))
    with pytest.raises(ValueError, match="ChooseAll"):
        Choose("?", right("a", ""), right("b", ""))


def ask(widget, **values):
    return widget.reply("fig", widget.texts(values))


def test_an_unreadable_answer_costs_no_attempt():
    reply = ask(question(lambda: FOURTEENTH), typed="one", stage="checked")
    assert (reply.effects, reply.state["stage"]) == ({}, "open")
    assert "could not be read" in reply.html


def test_a_wrong_answer_may_be_retried_and_the_right_one_stays_hidden():
    widget = question(lambda: FRUIT)
    first = ask(widget, typed="0", stage="checked")
    assert first.effects["verdict"]["score"] == 0
    assert "Seeds." not in first.html
    assert not widget.reply("fig", first.state | {"typed": "1"}).effects
    shown = widget.reply("fig", first.state | {"stage": "shown"})
    assert "Seeds." in shown.html
    assert shown.effects["verdict"]["score"] == 0


def test_touches_reuse_the_question_and_draw_what_a_fresh_python_would():
    seeds = []

    def make(seed):
        seeds.append(seed)
        figure = scene(Arrow((0, 0), (1, 1)), x=(0, 1), y=(0, 1), description="An arrow.")
        return Numeric(f"{seed} and {number(0.5)}?", seed + 0.5, ".", figure=figure)

    widget, german = practice(make), Language("de", ",", ".")
    touches = [
        ("a", {}, ENGLISH),
        ("a", {"typed": "1"}, ENGLISH),
        ("a", {"typed": "1", "stage": "checked"}, ENGLISH),
        ("a", {"typed": "1", "seed": "7"}, ENGLISH),
        ("b", {"typed": "1", "seed": "7"}, ENGLISH),
        ("b", {"typed": "1", "seed": "7"}, german),
    ]

    def reply(widget, figure, state, language):
        with speaking(language):
            return widget.reply(figure, state)

    replies = [reply(widget, *touch) for touch in touches]
    assert seeds == [0, 7, 7, 7]
    assert replies == [reply(practice(make), *touch) for touch in touches]


def test_a_relation_in_plain_words_has_spaces_around_it():
    assert plain("$a<b$ and $b = c$ &amp; more") == "a < b and b = c &amp; more"


@pytest.mark.parametrize("widget", [prediction(lambda: FRUIT), practice(lambda seed: FRUIT)])
def test_one_answer_reveals_and_locks_a_prediction_or_practice(widget):
    assert "Seeds." not in ask(widget, typed="0").html
    html = ask(widget, typed="0", stage="checked").html
    assert "Seeds." in html
    assert " disabled>" in html
