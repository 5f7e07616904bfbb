"""The question that is answered by drawing a graph."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import pgm_core
from site_plugins.kit.controls import Nodes
from site_plugins.kit.form import Field
from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import note, rich
from site_plugins.kit.views.diagram import Drawable, diagram
from site_plugins.kit.words import tr

Edge = tuple[str, str]

_MOST_NODES = 10
_GUESSES = 24


class Witness(NamedTuple):
    """Why a reader's graph is wrong. These `edges` and `nodes` of it are highlighted."""

    why: Words
    edges: Collection[Edge] = ()
    nodes: Collection[str] = ()


Check = Callable[[Any], Witness | Words | None]


class _Graph(NamedTuple):
    nodes: Sequence[str]
    edges: Sequence[Edge]
    directed: bool


class BuildGraph(Question):
    """Draw a graph on the nodes of `example`, beginning with the edges in `start`.

    `check` takes the reader's graph, of the same kind as `example`, and returns `None` if it is
    right, or else a `Witness` or words. Without it, only `example` is right. The graph is drawn
    with `diagram(graph, **drawing)`.
    """

    def __init__(
        self,
        prompt: Words,
        example: Drawable,
        why: Words,
        *,
        check: Check | None = None,
        start: Iterable[Edge] = (),
        figure: View | None = None,
        worked: View | None = None,
        **drawing: Any,
    ) -> None:
        super().__init__(prompt, figure, worked)
        self.example, self.why, self.check = example, why, check
        self.nodes, self.directed = list(example.nodes), example.directed
        if not 2 <= len(self.nodes) <= _MOST_NODES:
            raise ValueError(
                f"A graph to build has 2 to {_MOST_NODES} nodes, not {len(self.nodes)}."
            )
        self.start, self.wanted = self._edge_set(start), self._edge_set(example.edges)
        self.drawing = {"at": _circle(sorted(self.nodes)), **drawing}
        self._is_two_way = any((b, a) in self.wanted for a, b in self.wanted)

    def draw(self, inputs: Inputs) -> Content:
        edges, first = self._read(inputs.answer)
        witness = self._witness(edges) if inputs.verdict and inputs.answer else None
        marks: dict[str, Any] = {"tones": dict(self.drawing.get("tones", {}))}
        if witness:
            marks["tones"] |= dict.fromkeys(witness.nodes, "orange")
            marks["edge_tones"] = dict.fromkeys(witness.edges, "orange")
        if first and not inputs.solved:
            marks["tones"][first] = "blue"
        ends = inputs.toggles(_Ends(self.nodes, lambda node: self._action(edges, first, node)))
        picture = diagram(self._graph(edges), **(self.drawing | marks), toggles=ends)
        title = tag("p", tr("Your graph"), class_="pgm-heading")
        again = inputs.button(tr("Start again"), Answer(), key="again")
        instruction = self._instruction(first)
        guide = tag("div", note("#1", instruction), again, class_="pgm-drawing-help")
        controls = None if inputs.solved else guide
        status = inputs.status(instruction if first else self.in_words(inputs.answer))
        return tag("div", title, picture, controls, status, class_="pgm-column pgm-sketch")

    def canonical(self, answer: Answer) -> Answer:
        return self._answer(*self._read(answer))

    def mark(self, answer: Answer) -> Verdict:
        edges, _ = self._read(answer)
        witness = self._witness(edges)
        if witness and edges == self.start:
            raise Unreadable(tr("Draw your graph first."))
        return Verdict(0, rich(witness.why)) if witness else Verdict(1, rich(self.why))

    def right_answer(self) -> Answer:
        return self._answer(self.wanted)

    def in_words(self, answer: Answer) -> str:
        edges = self._graph(self._read(answer)[0]).edges
        return ", ".join(edge_name(it, self.directed) for it in edges) or tr("No edges")

    def solution(self) -> Content:
        words = self.in_words(self.right_answer())
        lead = rich(tr("**#1**, for example."), words) if self.check else rich("**#1**.", words)
        return lead, " ", rich(self.why), diagram(self._graph(self.wanted), **self.drawing)

    def paper(self) -> Content:
        return self.figure, diagram(self._graph(self.start), **self.drawing)

    def guessing(self) -> Guessing:
        # A property may hold of many graphs, so the chance is measured. The guesser knows how many
        # edges to add, remove and reverse.
        draws, start = pgm_core.Draws(0, "graphs"), sorted(self.start)
        gone = self.start - self.wanted
        turned = sum((b, a) in self.wanted for a, b in gone)
        new = len(self.wanted - self.start) - turned
        free = [it for it in combinations(self.nodes, 2) if not {it, it[::-1]} & self.start]

        def guess() -> set[Edge]:
            old = draws.shuffled(start)
            added = [draws.shuffled(pair) for pair in draws.shuffled(free)[:new]]
            reversed_ = [(b, a) for a, b in old[:turned]]
            return self._edge_set([*old[len(gone) :], *reversed_, *((a, b) for a, b in added)])

        hits = sum(not self._witness(guess()) for _ in range(_GUESSES))
        return Guessing((hits + 1) / (_GUESSES + 1), self.in_words(self.right_answer()))

    def _edge_set(self, edges: Iterable[Edge]) -> set[Edge]:
        """Edges, with the ends of an undirected one in the order of the nodes."""
        keys = set()
        for a, b in edges:
            if a == b or a not in self.nodes or b not in self.nodes:
                raise ValueError(f"The edge {(a, b)!r} must join two of the example's nodes.")
            is_kept = self.directed or self.nodes.index(a) < self.nodes.index(b)
            keys.add((a, b) if is_kept else (b, a))
        return keys

    def _graph(self, edges: Collection[Edge]) -> _Graph:
        return _Graph(self.nodes, sorted(edges), self.directed)

    def _answer(self, edges: set[Edge], first: str | None = None) -> Answer:
        """The changes to `start` as "0>2", by the nodes' places, and a lone end as "0"."""
        place = self.nodes.index
        # Removals go first, so that no later change reverses an arrow that is still to go.
        changes = [*sorted(self.start - edges), *sorted(edges - self.start)]
        ends = [] if first is None else [str(place(first))]
        return Answer(picked=[*(f"{place(a)}>{place(b)}" for a, b in changes), *ends])

    def _read(self, answer: Answer) -> tuple[set[Edge], str | None]:
        """The edges that the touches leave, and the first end of one that is being drawn."""
        known = {str(place): node for place, node in enumerate(self.nodes)}
        ends = [known[end] for it in answer.picked for end in it.split(">") if end in known]
        edges = set(self.start)
        for a, b in zip(ends[::2], ends[1::2], strict=False):
            if a != b:
                edges ^= self._edge_set([(a, b)])
                if self.directed and not self._is_two_way:
                    edges.discard((b, a))
        return edges, ends[-1] if len(ends) % 2 else None

    def _instruction(self, first: str | None) -> str:
        if first:
            return tr("Now select the other end, or #1 again to cancel.", first)
        if self.directed:
            return tr("To add or remove an arrow, select its tail and then its head.")
        return tr("To add or remove an edge, select its two ends.")

    def _action(self, edges: set[Edge], first: str | None, node: str) -> str:
        """What selecting a node would do, for a screen reader."""
        if first is None or first == node:
            return node
        name = edge_name((first, node), self.directed)
        is_there = self._edge_set([(first, node)]) <= edges
        return tr("Remove #1", name) if is_there else tr("Add #1", name)

    def _witness(self, edges: set[Edge]) -> Witness | None:
        graph: Any = self._graph(edges)
        if hasattr(self.example, "with_edges"):  # It is one of `pgm_core`'s.
            kind: Any = type(self.example)
            try:
                graph = kind(graph.edges, self.nodes)
            except pgm_core.CycleError as error:
                cycle = [*error.cycle, error.cycle[0]]
                why = rich(tr("The arrows form a cycle: #1."), " → ".join(cycle))
                return Witness(why, list(pairwise(cycle)))
        if not self.check:
            return self._difference(edges)
        found = self.check(graph)
        if found is None or isinstance(found, Witness):
            return found
        if not isinstance(found, str | View):
            raise TypeError(f"check must return None for a right graph, or why not; not {found!r}.")
        return Witness(found)

    def _difference(self, edges: set[Edge]) -> Witness | None:
        for a, b in sorted(edges - self.wanted):
            is_reversed = (b, a) in self.wanted - edges
            why = tr("#1 points the wrong way.") if is_reversed else tr("#1 does not belong.")
            return Witness(rich(why, edge_name((a, b), self.directed)), [(a, b)])
        for _, b in sorted(self.wanted - edges):
            why = tr("An arrow into #1 is missing.") if self.directed else tr("#1 lacks an edge.")
            return Witness(rich(why, b), nodes=[b])
        return None


class _Ends(Nodes):
    """The nodes as the ends of edges. Each touch adds one to the answer."""

    def __init__(self, nodes: Sequence[str], effect: Callable[[str], str]) -> None:
        super().__init__(tr("Your graph"), ordered=True)
        self._nodes, self._effect = nodes, effect

    def pick(self, field: Field, option: Any, **attributes: object) -> View:
        attributes["aria_label"] = self._effect(option)
        return super().pick(field, str(self._nodes.index(option)), **attributes)


def edge_name(edge: Edge, directed: bool) -> str:
    """An edge in words, such as a → b."""
    return (" → " if directed else " – ").join(edge)


def _circle(nodes: Sequence[str]) -> dict[str, tuple[float, float]]:
    """Places on a circle, where no straight edge runs through a node."""
    count = len(nodes)
    radius, stretch = max(0.9, 0.19 * count), 1 + max(0, max(map(len, nodes)) - 3) / 12
    angles = [2 * math.pi * (place - 0.5 * (1 - count % 2)) / count for place in range(count)]
    return {
        node: (round(stretch * radius * math.sin(angle), 3), round(-radius * math.cos(angle), 3))
        for node, angle in zip(nodes, angles, strict=True)
    }
