"""Trellises."""

from itertools import combinations, product
from typing import Annotated

import numpy as np
import pytest

from site_plugins import kit
from tests.support.drawings import box_of, having, text_of, tree
from tests.support.widgets import load

TWO = [{"a": 0.9, "b": 0.1}, {"a": 0.2, "b": 0.4}]


def marked(view):
    return [it.get("data-part") for it in having(view, "marked")]


def test_arrays_draw_as_lists_do():
    options = {"states": ["a", "b"], "steps": [7, 8], "observed": [0, 1], "path": ["a", "b"]}
    arrays = {name: np.array(given) for name, given in options.items()}
    assert kit.trellis(TWO, **arrays) == kit.trellis(TWO, **options)


def test_the_manual_finds_the_published_path_through_the_umbrella_world():
    # Russell and Norvig: the likeliest weather is dry on the third day only.
    view = load("manual/diagrams.py").trellis_view()
    assert marked(view) == [
        *("1:rain->rain", "2:rain->dry", "3:dry->rain", "4:rain->rain"),
        *("0:rain", "1:rain", "2:dry", "3:rain", "4:rain"),
    ]
    assert "Path: rain, rain, dry, rain, rain." in view.html


def test_edges_join_their_nodes_and_are_as_wide_as_their_weights():
    view = kit.trellis(TWO, weights={("a", "a"): 1, ("a", "b"): 0.5, ("b", "a"): 0})
    nodes = {it.get("data-part"): box_of(it) for it in having(view, "node")}
    edges = {it.get("data-part"): it[0] for it in having(view, "edge")}
    assert list(edges) == ["1:a->a", "1:a->b"]
    start, end = nodes["0:a"], nodes["1:b"]
    assert edges["1:a->b"].get("d") == f"M{start[2]:g} 0L{end[0]:g} {(end[1] + end[3]) / 2:g}"
    assert float(edges["1:a->a"].get("stroke-width")) > float(edges["1:a->b"].get("stroke-width"))


@pytest.mark.parametrize("count", [2, 3, 6])
def test_weights_do_not_overlap(count):
    states = range(count)
    weights = dict.fromkeys(product(states, states), 0.25)
    back = {(1, count - 1 - state, state): "blue" for state in states}
    view = kit.trellis([dict.fromkeys(states, 1)] * 2, weights=weights, edge_tones=back)
    spots = [(float(it.get("x")), float(it.get("y"))) for it in having(view, "remark")]
    assert len(spots) == count**2 if count <= 3 else len(spots) >= 3
    assert all(abs(p[0] - q[0]) > 24 or abs(p[1] - q[1]) > 12 for p, q in combinations(spots, 2))


def test_steps_not_yet_reached_are_empty_and_the_path_may_be_partial():
    view = kit.trellis([*TWO, None], path=[None, "b", "a"], observed=["x"])
    assert [it.get("data-part") for it in having(view, "dashed")] == ["2:a", "2:b"]
    assert marked(view) == ["2:b->a", "1:b", "2:a"]
    assert [[text_of(cell) for cell in row] for row in tree(view).iter("tr")] == [
        ["", "1", "2", "3"],
        ["a", "0.9", "0.2", ""],
        ["b", "0.1", "0.4", ""],
        ["Observed", "x", "", ""],
    ]


@pytest.mark.parametrize(("current", "first"), [(None, 0), (3, 0), (500, 488), (999, 976)])
def test_a_long_trellis_shows_the_steps_around_the_current_one(current, first):
    view = kit.trellis([{"a": t} for t in range(1000)], current=current)
    assert [int(text_of(it)) for it in having(view, "node")] == list(range(first, first + 24))
    assert text_of(having(view, "note")[0]) == f"Steps {first + 1} to {first + 24:,} of 1,000"


def test_selecting_a_node_gives_its_place_in_the_order_of_working():
    @kit.widget
    def demo(cell: Annotated[int, kit.Number("Cell", 0, 3, 1)] = 0) -> kit.View:
        return kit.trellis(TWO, selects="cell")

    radios = {it.get("data-part"): it.get("value") for it in tree(demo()).iter("input")}
    assert radios == {"0:a": "0", "0:b": "1", "1:a": "2", "1:b": "3"}


@pytest.mark.parametrize(
    ("values", "options", "words"),
    [
        ([[0.5, 0.5]], {}, "Give each step its states"),
        ([None], {}, "give `states`"),
        ([dict.fromkeys(range(17), 1)], {}, "room for 16 states"),
        (TWO, {"path": "ac"}, "no state 'c'"),
        (TWO, {"path": "aba"}, "3 entries for 2 steps"),
        (TWO, {"weights": [{}, {}]}, "2 steps need 1"),
    ],
)
def test_mistakes_are_named(values, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        kit.trellis(values, **options)
