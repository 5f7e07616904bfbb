"""Diagrams: networkx, names, plates, and values that overlap nothing."""

import math
import random
import re
from itertools import combinations
from typing import Annotated

import networkx as nx
import pytest

from pgm_core import DAG, Factor, UndirectedGraph
from site_plugins import kit
from tests.support.drawings import box_of, having, overlap, text_of, tree


def nodes(view):
    return {node.get("data-part"): box_of(node) for node in having(view, "node")}


def centre(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def gap_between(node, box):
    """How far a box lies from a node with round ends."""
    radius = (node[3] - node[1]) / 2
    spine = node[0] + radius, node[1] + radius, node[2] - radius, node[3] - radius
    dx, dy = (max(0, spine[i] - box[i + 2], box[i] - spine[i + 2]) for i in (0, 1))
    return math.hypot(dx, dy) - radius


def test_a_networkx_graph_draws_as_the_same_graph_of_ours():
    edges = [("a", "b"), ("a", "c"), ("b", "c")]
    assert kit.diagram(nx.DiGraph(edges)) == kit.diagram(DAG(edges))
    assert kit.diagram(nx.Graph(edges)) == kit.diagram(UndirectedGraph(edges))


def test_nodes_of_any_type_work_in_every_option():
    graph = nx.grid_2d_graph(2, 2)
    edge = (0, 1), (0, 0)
    view = kit.diagram(
        graph,
        {node: node for node in graph},
        observed=[(0, 0)],
        faded=[(1, 1), edge],
        labels={(1, 0): 7},
        edge_notes={edge: 1 / 3},
        values={(0, 1): 0.5},
        tokens={edge: "hi"},
    )
    assert [it.get("data-part") for it in having(view, "observed")] == ["(0,_0)"]
    assert [it.get("data-part") for it in having(view, "faded")] == ["(0,_0)--(0,_1)", "(1,_1)"]
    assert {"7", "0.333", "0.5", "hi"} <= {it.text for it in tree(view).iter("text")}
    assert list(nodes(kit.diagram(nx.Graph([(frozenset("ba"), 1)])))) == ["{a,_b}", "1"]


def test_a_note_on_an_edge_makes_way_for_its_toggle():
    edges = list(combinations("abcd", 2))

    @kit.widget
    def demo(cut: Annotated[tuple, kit.Edges("Cut")] = ()):
        notes = dict.fromkeys(edges, "0.125")
        return kit.diagram(UndirectedGraph(edges), edge_toggles="cut", edge_notes=notes)

    view, boxes = demo(), []
    for toggle in having(view, "on-edge"):
        x, y, *_ = map(float, re.findall(r":([-\d.]+)", toggle.get("style")))
        boxes.append((x - 9, y - 9, x + 9, y + 9))
    for note in having(view, "remark"):
        x, y = float(note.get("x")), float(note.get("y"))
        boxes.append((x - 16, y - 6, x + 16, y + 6))
    assert len(boxes) == 12
    assert not any(overlap(p, q) for p, q in combinations(boxes, 2))
    assert all(gap_between(node, box) > 0 for node in nodes(view).values() for box in boxes[6:])


def test_a_note_needs_an_edge():
    with pytest.raises(ValueError, match="an edge from b to a, which the graph lacks"):
        kit.diagram(DAG([("a", "b")]), edge_notes={("b", "a"): "x"})


def test_a_plates_label_is_read_aloud_as_it_is_shown():
    view = kit.diagram(DAG([("a", "b")]), plates={"$i < n$": ["b"]})
    assert "Plate i<n holds b." in tree(view).find(".//svg").get("aria-label")


def test_whole_number_nodes_can_be_selected():
    @kit.widget
    def demo(seen: Annotated[tuple[str, ...], kit.Nodes("Seen")] = ("1",)) -> kit.View:
        return kit.diagram(nx.path_graph(3), observed=seen, toggles="seen")

    assert [it.get("data-part") for it in having(demo(), "observed")] == ["1"]
    assert [it.get("value") for it in tree(demo()).iter("input")] == ["0", "1", "2"]


@pytest.mark.parametrize("scale", [1e-3, 1, 500])
def test_a_layout_of_networkx_keeps_its_shape_at_any_scale(scale):
    pos = {0: (0, 0), 1: (scale, 0), 2: (0, scale)}
    drawn = nodes(kit.diagram(nx.star_graph(2), pos))
    assert [centre(box) for box in drawn.values()] == [(0, 0), (80, 0), (0, -80)]


def test_crowded_nodes_of_a_layout_are_parted():
    club = nx.karate_club_graph()
    for graph, pos in (
        (club, nx.spring_layout(club, seed=1)),
        (nx.path_graph(6), dict.fromkeys(range(6), (0, 0))),
    ):
        centres = map(centre, nodes(kit.diagram(graph, pos)).values())
        assert min(math.dist(p, q) for p, q in combinations(centres, 2)) > 50


def test_nodes_and_edges_are_named_parts():
    view = kit.diagram(UndirectedGraph.parse("b-a"), names={"a": "first", ("b", "a"): "link"})
    parts = {it.get("data-part") for it in tree(view).iter()}
    assert parts == {None, "a first", "b", "a--b link"}
    view = kit.table(["x", "y"], [[1, 2], [3, 4]], names={0: "top", (1, 1): "corner"})
    named = [(it.get("data-part"), text_of(it)) for it in tree(view).iterfind(".//*[@data-part]")]
    assert named == [("top", "12"), ("corner", "4")]
    view = kit.bars({"a b": 1, "c": 0}, names={"c": "last"})
    assert [it.get("data-part") for it in having(view, "bar")] == ["a_b", "last"]


def assert_plates_hold_only_their_own(view, plates):
    drawn = nodes(view)
    boxes = {text_of(plate): box_of(plate) for plate in having(view, "plate")}
    assert boxes.keys() == plates.keys()

    def holds(outer, inner):
        return all(outer[i] < inner[i] and inner[i + 2] < outer[i + 2] for i in (0, 1))

    for label, box in boxes.items():
        for node, shape in drawn.items():
            assert holds(box, shape) if node in plates[label] else not overlap(box, shape)
    for a, b in combinations(plates, 2):
        for outer, inner in (a, b), (b, a):
            if set(plates[inner]) < set(plates[outer]):
                assert holds(boxes[outer], boxes[inner])
    spots = [(float(t.get("x")), float(t.get("y"))) for p in having(view, "plate") for t in p[1:]]
    assert all(math.dist(p, q) >= 18 for p, q in combinations(spots, 2))


@pytest.mark.parametrize("seed", range(12))
def test_plates_hold_only_their_own_nodes(seed):
    rng, names = random.Random(seed), list("abcdefg")
    graph = DAG([pair for pair in combinations(names, 2) if rng.random() < 0.3], names)
    outer = rng.sample(names, 4)
    plates = {"N": outer, "M": outer[:2], "K": rng.sample(names, 1 + seed % 3)}
    assert_plates_hold_only_their_own(kit.diagram(graph, plates=plates), plates)


def test_given_positions_make_room_for_plates_or_are_refused():
    refused = 0
    for seed in range(60):
        rng, names = random.Random(seed), list("abcdef")
        at = dict(zip(names, rng.sample([divmod(i, 3) for i in range(9)], 6), strict=True))
        plates = {"A long label": rng.sample(names, 2), "M": rng.sample(names, 1 + seed % 2)}
        is_trapped = any(
            all(
                min(at[n][i] for n in held) <= at[other][i] <= max(at[n][i] for n in held)
                for i in (0, 1)
            )
            for held in plates.values()
            for other in set(names) - set(held)
        )
        refused += is_trapped
        if is_trapped:
            with pytest.raises(ValueError, match="would enclose"):
                kit.diagram(DAG(nodes=names), at, spacing=50, plates=plates)
        else:
            view = kit.diagram(DAG(nodes=names), at, spacing=50, plates=plates)
            assert_plates_hold_only_their_own(view, plates)
    assert 10 < refused < 50


def test_labels_with_tex_are_typeset_and_names_are_not():
    view = kit.diagram(DAG(nodes=["$a$", "b"]), labels={"b": r"$\theta$"}, plates={"$N$": ["b"]})
    assert [text_of(it) for it in having(view, "typeset")] == ["N", "θ"]
    assert "$a$" in [it.text for it in tree(view).iter("text")]


@pytest.mark.parametrize("seed", range(10))
def test_values_and_tokens_overlap_nothing(seed):
    rng = random.Random(seed)
    graph = nx.gnm_random_graph(6, 4 + seed, seed=seed, directed=bool(seed % 2))
    kinds = 0.25, "word", [0.3, 0.7], {"low": 0.1, "middle": 0.2, "high": 0.7}, [0.1] * 10
    values = {item: rng.choice(kinds) for item in (*graph, *list(graph.edges)[:2])}
    tokens = {pair: rng.choice(kinds) for edge in graph.edges for pair in (edge, edge[::-1])}
    pos = nx.circular_layout(graph) if seed % 3 else None
    view = kit.diagram(graph, pos, values=values, tokens=tokens)
    labels = [box_of(it) for kind in ("value", "token") for it in having(view, kind)]
    assert len(labels) == len(values) + len(tokens)
    assert not any(overlap(a, b) for a, b in combinations(labels, 2))
    assert min(gap_between(node, box) for node in nodes(view).values() for box in labels) > -1
    left, top, width, height = map(float, tree(view).find(".//svg").get("viewBox").split())
    for box in labels:
        assert left < box[0] < box[2] < left + width
        assert top < box[1] < box[3] < top + height


def test_bars_at_a_node_are_in_proportion():
    belief = Factor({"a": ("x", "y", "z")}, [0.6, 0.4, 0])
    view = kit.diagram(DAG(nodes=["a"]), values={"a": belief})
    widths = [float(it.get("width")) for it in having(view, "level")]
    assert [width / sum(widths) for width in widths] == pytest.approx(belief.values, abs=0.005)
    assert "a: x 0.6, y 0.4, z 0." in tree(view).find(".//svg").get("aria-label")


def test_a_token_travels_from_its_sender_in_its_turn():
    at = {"a": (0, 0), "b": (2, 0)}
    view = kit.diagram(DAG.parse("a>b"), at, tokens=[{("a", "b"): 1}, {("b", "a"): [1, 2]}])
    there, back = tree(view).iterfind(".//*[@data-route]")
    assert there.get("data-route") == back.get("data-route")
    assert [it.get("data-span").split()[0] for it in (there, back)] == ["0", "1"]
    assert [it.get("data-turn") for it in (there, back)] == [None, "1"]
    assert centre(box_of(there))[0] > centre(box_of(back))[0]


def test_the_picture_keeps_still_as_tokens_come_and_go():
    graph = UndirectedGraph.parse("a-b-c-d")
    views = [kit.diagram(graph, tokens=tokens) for tokens in ({}, {("b", "a"): [0.5, 0.5]})]
    assert nodes(views[0]) == nodes(views[1])
    assert len({re.search('viewBox="[^"]*"', view.html)[0] for view in views}) == 1


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        (nx.MultiDiGraph([(0, 1)]), {}, r"multigraph.*nx\.DiGraph\(graph\)"),
        (nx.Graph([(1, "1")]), {}, "1 and '1' look alike"),
        (nx.path_graph(2), {"at": {0: (0, 0)}}, "no position for 1"),
        (nx.path_graph(1), {"at": {0: (0, 0, 0)}}, r"A position is \(x, y\)"),
        (nx.path_graph(3), {"tokens": {(0, 2): 1}}, "No edge joins 0 and 2"),
        (nx.path_graph(3), {"tokens": {0: 1}}, "no pair"),
        (nx.path_graph(3), {"values": {9: 1}}, "9, which is not a node"),
        (nx.path_graph(3), {"plates": {"N": [9]}}, "The graph has: 0, 1, 2"),
    ],
)
def test_mistakes_are_named(graph, options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        kit.diagram(graph, **options)
