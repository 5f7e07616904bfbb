"""Widgets, controls and text."""

import random
from html.parser import HTMLParser
from typing import Annotated

import pytest

from pgm_core import DAG
from site_plugins import kit
from tests.support.widgets import words

HOSTILE = '<img src=x onerror="alert(1)">, a:b %2C & $x$ **#1**'


def tags_of(view):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(view.html)
    return found


@pytest.mark.parametrize(
    ("control", "value"),
    [
        (kit.Slider("x", -1, 1, step=0.05), -0.35),
        (kit.Slider("x", 1, 9), 7),
        (kit.Number("x", 0, 1e9), 1e-7),
        (kit.Scale("x", 10, 100, 0.5), 0.5),
        (kit.Toggle("x"), True),
        (kit.Choice("x", {"a": "A", HOSTILE: "B"}), HOSTILE),
        (kit.Nodes("x", "b", HOSTILE, "a"), ("b", HOSTILE, "a")),
        (kit.Nodes("x", ordered=True), ("z", HOSTILE, "a")),
        (kit.Nodes("x", 3, (0, 1), 1), (3, (0, 1))),
        (kit.Edges("x", (1, 2), (2, 3)), ((2, 3),)),
        (kit.Edges("x"), ((HOSTILE, "a:b"),)),
        (kit.Cells("x"), (0.1, 30.0, 0.0)),
        (kit.Stepper("x", 5), 5),
        (kit.Seed(), 12345),
    ],
)
def test_a_value_survives_being_text(control, value):
    again = control.parse(control.format(value), value)
    assert (again, type(again)) == (value, type(value))


def test_a_slider_reads_its_value_in_full_when_it_starts_between_steps():
    @kit.widget
    def demo(x: Annotated[float, kit.Slider("x", 0.25, 2.25, step=0.5)] = 0.75):
        return kit.note("")

    assert words(demo()) == "x 0.75"
    with pytest.raises(ValueError, match=r"demo has no parameter 'y'\. It has: x"):
        demo(y=1)


@kit.widget
def everything(
    size: Annotated[int, kit.Slider("Size", 1, 9)] = 3,
    on: Annotated[bool, kit.Toggle("On")] = False,
    cells: Annotated[tuple[float, ...], kit.Cells("Cells")] = (1, 2),
    edges: Annotated[tuple[tuple[str, str], ...], kit.Edges("Edges", ("a", "b"))] = (),
    scale: Annotated[int, kit.Scale("Scale", 1, 10)] = 1,
) -> kit.View:
    return kit.sentence("#1 #2 #3 #4 #5", size, str(on), cells, len(edges), scale)


def test_any_text_gives_a_valid_state_or_a_notice():
    choices = random.Random(0)
    pieces = ["1", "-", "0", ",", ":", "e9", "nan", "inf", ".5", "on", "a", "b", "%", " "]
    for _ in range(2000):
        name = choices.choice(list(everything.controls))
        text = "".join(choices.choices(pieces, k=choices.randrange(4)))
        reply = everything.reply("fig", {name: text})
        assert not everything.reply("fig", reply.state).notice
        if reply.notice:
            assert reply.state == everything.texts({})


def test_a_bad_value_falls_back_to_the_pages_default():
    reply = everything.reply("fig", {"size": "10", "on": "on"}, start={"size": "7"})
    assert (reply.state["size"], reply.state["on"]) == ("7", "on")
    assert "from 1 to 9" in reply.notice


def test_names_stay_text_in_every_view():
    @kit.widget
    def hostile(seen: Annotated[tuple[str, ...], kit.Nodes("Seen", HOSTILE)] = (HOSTILE,)):
        graph = DAG([(HOSTILE, "b")])
        return kit.column(
            kit.diagram(graph, observed=seen, toggles="seen", notes={"b": HOSTILE}),
            kit.sentence("#1, **#1**, $p(#1)$", HOSTILE),
            kit.listed([HOSTILE, HOSTILE]),
            kit.button(HOSTILE, seen=(HOSTILE,)),
            kit.control("seen"),
        )

    view = hostile()
    assert not [name for name, found in tags_of(view) if name == "img" or "onerror" in found]
    assert words(view).count(HOSTILE) == 9


def test_a_widget_can_refuse_part_of_its_state():
    @kit.widget
    def even(n: Annotated[int, kit.Slider("n", 0, 9)] = 0):
        kit.settle(n=n - n % 2)
        return kit.note("Even.")

    reply = even.reply("fig", {"n": "5"})
    assert reply.state == {"n": "4"}
    assert 'value="4"' in reply.html


def test_a_label_that_is_only_a_formula_has_a_name():
    @kit.widget
    def greek(beta: Annotated[int, kit.Slider(r"$\beta$", 0, 9)] = 0):
        return kit.note(r"It is $\beta$.")

    assert [found for name, found in tags_of(greek()) if name == "math"] == [
        {"aria-label": "beta"},
        {},
    ]


def test_two_labelled_lines_never_look_alike():
    lines = [kit.Line([(0, 0), (1, slope)], f"Slope {slope}") for slope in (1, 2, 3)]
    keys = [
        found["class"] for name, found in tags_of(kit.plot(*lines, x="x", y="y")) if name == "i"
    ]
    assert len(set(keys)) == 3


@kit.widget
def ranged(
    top: Annotated[int, kit.Slider("Top", 1, 20)] = 10, n: Annotated[int, kit.Slider("n", 1, 5)] = 2
) -> kit.View:
    return kit.column(kit.control("n", high=top), kit.sentence("It is #1.", n))


@pytest.mark.parametrize(
    ("top", "asked", "drawn", "refused"),
    [(10, 8, 8, False), (10, 11, 2, True), (3, 5, 3, False), (1, 99, 1, True), (10, 4, 4, False)],
)
def test_a_parameter_takes_what_its_altered_control_offers(top, asked, drawn, refused):
    state = {"top": str(top), "n": str(asked)}
    reply = ranged.reply("f", state)
    assert f"It is {drawn}." in reply.html
    assert f'max="{top}" step="1" value="{drawn}"' in reply.html
    assert (reply.state["n"], bool(reply.notice)) == (str(drawn), refused)
    assert ranged.values_of(reply.state) == {"top": top, "n": drawn}


def test_a_stepper_may_be_given_more_steps_than_it_declares():
    @kit.widget
    def film(step: Annotated[int, kit.Stepper("Step", 3)] = 0) -> kit.View:
        return kit.control("step", last=9)

    assert film.reply("f", {"step": "7"}).state == {"step": "7"}


def test_settling_on_what_the_control_refuses_is_an_error():
    @kit.widget
    def stray(k: Annotated[str, kit.Choice("Kind", "a", "b")] = "a") -> kit.View:
        kit.settle(k="zzz")
        return kit.sentence("Done.")

    with pytest.raises(ValueError, match="settle gave k the value 'zzz', but it must be one of a"):
        stray()
