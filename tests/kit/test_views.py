"""Tables, bars, arrangements and the writing of numbers."""

import math
import random
import re
from decimal import Decimal
from typing import Annotated

import numpy as np
import pytest

from pgm_core import Factor
from site_plugins import kit
from site_plugins.kit import Axis, Line, Rule
from tests.support.drawings import having, tree

HOSTILE = '<img src=x onerror="alert(1)"> &amp; </table>'
MARKUP = "$x$ **bold** #1"
PAIR = Factor({"A": ["a0", "a1"], "B": ["b0", "b1"]}, [30, 5, 1, 10])


def cells(view):
    return [["".join(cell.itertext()) for cell in line] for line in tree(view).iter("tr")]


def styles(view, kind):
    return [element.get("style") for element in having(view, kind)]


def in_a_form(draw):
    @kit.widget
    def demo(
        numbers: Annotated[tuple[float, ...], kit.Cells("Numbers")] = (30, 5, 1, 10),
        chosen: Annotated[int, kit.Number("Row", 0, 3, 1)] = 2,
    ) -> kit.View:
        kit.hide("numbers", "chosen")
        return draw()

    return demo()


def named(text):
    return Factor({text: [text, "other"], "B": ["b0", "b1"]}, PAIR.values)


DATA_SLOTS = {
    "table": lambda t: kit.table([t], [[t]], footer=[t], selects="chosen"),
    "factor": lambda t: kit.factor_table(named(t), edits="numbers", selects="chosen"),
    "meter": lambda t: kit.factor_table(PAIR, meter=True, total=True, written=lambda _: t),
    "bars": lambda t: kit.bars({t: 1}, marks={t: 0.5}, written=lambda _: t),
    "scene": lambda t: kit.scene(kit.Label((0, 0), kit.rich("#1", t)), description=t),
    "arranged": lambda t: kit.row(t, kit.column(t, kit.toolbar(t), kit.panel("Title", t))),
    "items": lambda t: kit.column(kit.items(t), kit.items(empty=t)),
    "badge": lambda t: kit.badge(t),
    "stat": lambda t: kit.stat("Name", t),
}
TITLE_SLOTS = {
    "caption": lambda t: kit.table(["x"], [], title=t),
    "heading": lambda t: kit.factor_table(PAIR, t, title=t),
    "bars' title": lambda t: kit.bars({}, t),
    "axes": lambda t: kit.plot(Line([(0, 1)]), x=t, y=Axis(t)),
    "key": lambda t: kit.plot(Line([], t), Rule(y=1, label=t), x="x", y="y"),
    "panel": lambda t: kit.panel(t),
    "stat's name": lambda t: kit.stat(t, 1),
}


@pytest.mark.parametrize("slot", [*DATA_SLOTS, *TITLE_SLOTS])
def test_all_text_is_escaped(slot):
    draw = (DATA_SLOTS | TITLE_SLOTS)[slot]
    text = f"{HOSTILE} {MARKUP}" if slot in DATA_SLOTS else HOSTILE
    harmless, hostile = (tree(in_a_form(lambda t=t: draw(t))) for t in ("WORDS", text))
    for plain, risky in zip(harmless.iter(), hostile.iter(), strict=True):
        assert risky.tag == plain.tag
        assert risky.text == (plain.text and plain.text.replace("WORDS", text))
        assert risky.attrib == {
            key: value.replace("WORDS", text.replace(" ", "_") if key == "data-part" else text)
            for key, value in plain.attrib.items()
        }
    assert text in "".join(hostile.itertext())


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (kit.number(0), "0"),
        (kit.number(-0.0), "0"),
        (kit.number(0.99996), "1"),
        (kit.number(7201840.0), "7,201,840"),
        (kit.number(9.999e-7), "10⁻⁶"),
        (kit.number(2**2000), "1.15×10⁶⁰²"),
        (kit.number(math.nan), "undefined"),
        (kit.fixed(math.inf), "∞"),
        (kit.fixed(-math.inf), "−∞"),
        (kit.fixed(2.675, 2), "2.68"),
        (kit.percent(math.nan), "undefined"),
    ],
)
def test_numbers_are_written_for_people(written, expected):
    assert written == expected


def test_a_written_number_is_right_to_three_figures():
    draws, lowered = random.Random(1), str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
    for _ in range(2000):
        value = draws.uniform(-1, 1) * 10 ** draws.randint(-30, 30)
        text = re.sub(r"^10(?=[⁻⁰¹²³⁴-⁹])", "1e", kit.number(value)).replace("×10", "e")
        assert float(Decimal(text.translate(lowered))) == pytest.approx(value, rel=5e-3, abs=0)


def test_a_table_aligns_every_column_that_holds_a_number():
    view = kit.table(["", "n"], [["a", "none"], ["b", 1200]], tones={1: "red"}, struck=[0])
    assert cells(view) == [["", "n"], ["a", "none"], ["b", "1,200"]]
    assert [cell.text for cell in having(view, "numeric")] == ["n", "none", "1,200"]
    assert [header.text for header in tree(view).iter("th")] == ["n"]
    assert [having(view, kind)[0][0].text for kind in ("struck", "lit", "red")] == ["a", "b", "b"]


def test_a_factor_table_lists_each_row_and_the_total():
    assert cells(kit.factor_table(PAIR.sum_out("B"), "φ", total=True)) == [
        ["A", "φ"],
        ["a0", "35"],
        ["a1", "11"],
        ["Total", "46"],
    ]
    assert cells(kit.factor_table(PAIR.sum_out("A", "B"))) == [["Value"], ["46"]]


def test_a_factor_table_edits_and_selects_its_rows():
    view = in_a_form(lambda: kit.factor_table(PAIR, edits="numbers", selects="chosen"))
    boxes = tree(view).findall(".//input[@type='number']")
    assert [box.get("value") for box in boxes] == ["30", "5", "1", "10"]
    assert boxes[1].get("aria-label") == "Value for A = a0, B = b1"
    assert [e.get("aria-label") for e in tree(view).findall(".//input[@checked]")] == ["a1, b0"]


def test_a_table_that_cannot_be_edited_says_why():
    with pytest.raises(TypeError, match="only a Cells"):
        in_a_form(lambda: kit.factor_table(PAIR, edits="chosen"))
    with pytest.raises(ValueError, match="4 numbers for 2 rows"):
        in_a_form(lambda: kit.factor_table(PAIR.sum_out("A"), edits="numbers"))


@pytest.mark.parametrize(
    ("logs", "shares"),
    [([1000, 1000 - math.log(4)], ["100.0%", "25.0%"]), ([-math.inf] * 2, ["0.0%"] * 2)],
)
def test_meters_are_right_at_any_scale(logs, shares):
    view = kit.factor_table(Factor.from_logs({"A": ["0", "1"]}, logs), meter=True)
    assert styles(view, "meter") == [f"--share:{share}" for share in shares]


@pytest.mark.parametrize(
    ("values", "options", "widths"),
    [
        ([0.25, 0.5], {}, [25, 50]),
        ([2, 8], {}, [25, 100]),
        ([2, 8], {"most": 4}, [50, 100]),
        ([0, 0], {}, [0, 0]),
        ([0, 10**100, 10**400], {"log": True}, [0, 25, 100]),
        ([0.5, math.inf, math.nan], {}, [50, 100, 0]),
        ([-2, -8], {}, [25, 100]),
    ],
)
def test_bars_are_as_long_as_their_values(values, options, widths):
    drawn = styles(kit.bars(dict(enumerate(values)), **options), "fill")
    assert [float(style.rpartition(":")[2][:-1]) for style in drawn] == widths


def test_bars_of_both_signs_share_a_zero():
    view = kit.bars({"down": -1, "up": 3}, marks={"up": 1})
    assert styles(view, "fill") == ["width:25.0%", "margin-left:25.0%;width:75.0%"]
    assert styles(view, "mark") == ["left:50.0%"]


def test_a_rounding_error_does_not_change_how_probabilities_are_written():
    view = kit.bars({"yes": 1 + 2e-16, "no": 0.0})
    assert [cell.text for cell in having(view, "numeric")] == ["1.000", "0.000"]


def test_a_table_writes_numpys_numbers_as_pythons():
    given = kit.table(["n", "p"], [[np.int64(1200), np.float32(1 / 3)]])
    assert given == kit.table(["n", "p"], [[1200, 1 / 3]])


@pytest.mark.parametrize("flag", [[], ["a"], set(), {}, 0, 1])
def test_a_flag_may_be_any_true_or_false_value(flag):
    view = in_a_form(lambda: kit.button("Go", primary=flag, chosen=1))
    assert ("pgm-primary" in view.html) == bool(flag)
