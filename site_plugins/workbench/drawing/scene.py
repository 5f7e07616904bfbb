"""What is on show, as shapes and curves. The canvas and the saved pictures all draw from this."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pgm_core import Graph
from site_plugins.graph_layout import Point, Route, Shape
from site_plugins.graph_layout.shapes import Bounds
from site_plugins.kit import Tone
from site_plugins.kit.views.graph_svg import SQUARE, freest_side, node_bounds
from site_plugins.workbench.model import answers, layout
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.network import Edge
from site_plugins.workbench.model.words import percentage

from .routes import routes

_MOST_FACTORS_PLACED = 130


class Marks(NamedTuple):
    """What a question draws on the graph. `arrows`, `lines` and `added` replace its edges."""

    tones: Mapping[str, Tone] = {}
    shaded: Collection[str] = ()
    crossed: Collection[str] = ()
    band: Sequence[Edge] = ()
    band_tone: Tone = "green"
    arrows: Sequence[Edge] = ()
    lines: Sequence[Edge] = ()
    added: Sequence[Edge] = ()
    factors: Mapping[str, Sequence[str]] = {}
    redrawn: bool = False


class Bar(NamedTuple):
    """One state on a card, with its `place` among them all. With no posterior it has no `share`."""

    state: str
    place: int
    share: float | None
    label: str
    observed: bool
    likeliest: bool


class Look(NamedTuple):
    """How a node is drawn, wherever it is. A card has `bars`, and may leave states `unlisted`."""

    label: str
    half: Point
    is_factor: bool = False
    tone: Tone | None = None
    observed: bool = False
    latent: bool = False
    note: str | None = None
    cross: Point | None = None
    bars: tuple[Bar, ...] = ()
    unlisted: int = 0


class Link(NamedTuple):
    """An edge with its curve. It is `dashed` if it could point either way, or has been cut."""

    ends: Edge
    route: Route
    added: bool
    banded: bool
    dashed: bool


class Scene(NamedTuple):
    """If it is `redrawn`, its edges are not the network's own."""

    title: str
    nodes: Mapping[str, Look]
    centres: Mapping[str, Point]
    links: Sequence[Link]
    band_tone: Tone
    redrawn: bool
    bounds: Bounds


def scene(bench: Bench, marks: Marks | None = None) -> Scene:
    """The model with its posteriors or, given `marks`, with the answer to a question."""
    network = bench.network
    cards = marks is None and layout.has_cards(network)
    at, halves = dict(network.graph.positions), layout.sizes(network, cards)
    looks = _with_posteriors(bench, halves, cards) if marks is None else {}
    done = dict(bench.document.interventions if marks is None else ())
    marks = marks or Marks()
    for factor, scope in marks.factors.items():
        x, y = layout.centre([at[node] for node in scope] or [(0, 0)])
        wish, halves[factor] = (x, y - 56 * (len(scope) == 1)), (SQUARE, SQUARE)
        few = len(marks.factors) <= _MOST_FACTORS_PLACED
        at[factor] = layout.free_spot(wish, halves[factor], at, halves, 16) if few else wish
    shapes = {n: Shape(*at[n], *halves[n], cards or n in marks.factors) for n in halves}
    links = _links(network.graph, shapes, marks, done)
    looks = looks or {node: _marked(node, shapes, network.graph, marks) for node in shapes}
    for role, nodes in network.graph.roles.of_nodes().items():
        for node in nodes:
            look = looks[node]
            note = f"{look.note}, {role}" if look.note else role
            looks[node] = look._replace(note=note, latent=look.latent or role == "latent")
    boxes = [node_bounds(shapes[node], note=look.note) for node, look in looks.items()]
    boxes += [link.route.bounds for link in links]
    lefts, tops, rights, bottoms = zip(*boxes or [(-99, -99, 99, 99)], strict=True)
    margin = 14 if marks.crossed else 8
    bounds = min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin
    centres = {node: at[node] for node in looks}
    return Scene(network.name, looks, centres, links, marks.band_tone, marks.redrawn, bounds)


def _links(
    graph: Graph, shapes: Mapping[str, Shape], marks: Marks, done: Collection[str]
) -> list[Link]:
    arrows, lines = (graph.edges, ()) if graph.directed else ((), graph.edges)
    band, added = {*marks.band, *((b, a) for a, b in marks.band)}, set(marks.added)
    unoriented = set(() if marks.redrawn else graph.roles.unoriented)
    return [
        Link(edge, route, edge in added, edge in band, edge in unoriented or edge[1] in done)
        for edges, directed in (
            (marks.arrows if marks.redrawn else arrows, True),
            ((*marks.lines, *marks.added) if marks.redrawn else lines, False),
        )
        for edge, route in zip(
            edges, routes(tuple(shapes.items()), tuple(edges), directed), strict=True
        )
    ]


def _marked(node: str, shapes: Mapping[str, Shape], graph: Graph, marks: Marks) -> Look:
    half, cross = (shapes[node].half_width, shapes[node].half_height), None
    if node in marks.factors:
        return Look("", half, is_factor=True)
    if node in marks.crossed:
        cross = freest_side(shapes[node], [shapes[other] for other in graph.neighbours(node)])
    return Look(node, half, tone=marks.tones.get(node), observed=node in marks.shaded, cross=cross)


def _with_posteriors(bench: Bench, halves: layout.Sizes, cards: bool) -> dict[str, Look]:
    model, evidence = bench.model, dict(bench.evidence)
    said = dict.fromkeys(bench.document.likelihoods, "soft evidence")
    said |= {node: f"do({state})" for node, state in bench.document.interventions}
    tones: dict[str, Tone] = {node: "orange" for node, _ in bench.document.interventions}
    best = {}
    if model is not None and bench.explained:
        best = answers.explanation(model, bench.findings) or {}
    if model is None or not cards:
        notes = {node: f"★ {state}" for node, state in best.items()}
        notes |= said | {node: f"= {state}" for node, state in evidence.items()}
        return {
            n: Look(n, halves[n], tone=tones.get(n), observed=n in evidence, note=notes.get(n))
            for n in halves
        }
    found = answers.posteriors(model, bench.findings, bench.estimated)

    def bar(node: str, state: str, place: int) -> Bar:
        share = found.marginals[node][state] if found.marginals else None
        label = "" if share is None else percentage(share)
        if share is not None and found.errors and node not in evidence:
            label = f"≈{share:.0%}"
        return Bar(state, place, share, label, evidence.get(node) == state, best.get(node) == state)

    def card(node: str, states: tuple[str, ...]) -> Look:
        places = _listed(states, evidence.get(node) or best.get(node))
        bars = tuple([bar(node, states[place], place) for place in places])
        unlisted = len(states) - len(bars)
        look = Look(node, halves[node], observed=node in evidence, bars=bars, unlisted=unlisted)
        return look._replace(tone=tones.get(node), note=said[node]) if node in said else look

    return {node: card(node, states) for node, states in bench.network.states.items()}


def _listed(states: tuple[str, ...], singled_out: str | None) -> Sequence[int]:
    """The places of the states that a card has room for, always with the one that matters."""
    if len(states) <= layout.ROWS_SHOWN:
        return range(len(states))
    last = layout.ROWS_SHOWN - 2
    return [*range(last), max(last, states.index(singled_out) if singled_out else 0)]
