"""The question that is answered by selecting nodes of a graph."""

import math
from collections.abc import Callable, Collection
from typing import Any

from site_plugins.kit.html import Content, View, tag
from site_plugins.kit.questions.answers import Answer, Guessing, Unreadable, Verdict
from site_plugins.kit.questions.inputs import Inputs
from site_plugins.kit.questions.question import Question, Words
from site_plugins.kit.text import listed, note, rich
from site_plugins.kit.views.diagram import Drawable, diagram
from site_plugins.kit.words import tr


class SelectNodes(Question):
    """Select exactly `nodes` on the graph, which is drawn with `diagram(graph, **drawing)`.

    `why` explains the right answer. `explain` takes any node, and says why it belongs or does not.
    The nodes in `fixed` cannot be selected.
    """

    def __init__(
        self,
        prompt: Words,
        graph: Drawable,
        nodes: Collection[str],
        why: Words,
        *,
        explain: Callable[[str], Words],
        fixed: Collection[str] = (),
        worked: View | None = None,
        **drawing: Any,
    ) -> None:
        super().__init__(prompt, None, worked)
        self.offered = tuple(node for node in graph.nodes if node not in fixed)
        if strays := [node for node in nodes if node not in self.offered]:
            raise ValueError(
                f"This question has no right answer: {strays[0]!r} cannot be selected."
            )
        self.graph, self.nodes, self.why, self.explain = graph, nodes, why, explain
        self.drawing = drawing

    def draw(self, inputs: Inputs) -> Content:
        chosen = self._among(inputs.answer.picked)
        selected = note(tr("Selected: #1."), listed(chosen))
        if inputs.solved and self.worked:
            return selected
        tones = dict(self.drawing.get("tones", {}))
        tones.update(
            dict.fromkeys(self.nodes, "green") if inputs.solved else dict.fromkeys(chosen, "blue")
        )
        drawing = {**self.drawing, "tones": tones}
        return diagram(self.graph, **drawing, toggles=inputs.toggles(self.offered)), selected

    def mark(self, answer: Answer) -> Verdict:
        if not answer.picked and self.nodes:
            raise Unreadable(tr("Select at least one node first."))
        for node in sorted(self.offered, key=lambda node: node in self.nodes):
            if (node in self.nodes) != (node in answer.picked):
                lead = tr("You left out #1.") if node in self.nodes else tr("#1 does not belong.")
                return Verdict(0, (rich(lead, node), " ", rich(self.explain(node))))
        return Verdict(1, rich(self.why))

    def right_answer(self) -> Answer:
        return Answer(picked=self._among(self.nodes))

    def in_words(self, answer: Answer) -> str:
        return ", ".join(self._among(answer.picked)) or tr("No nodes")

    def solution(self) -> Content:
        answer = listed(self._among(self.nodes), empty=tr("No nodes"))
        return tag("strong", answer), ". ", rich(self.why)

    def paper(self) -> Content:
        return diagram(self.graph, **self.drawing), super().paper()

    def guessing(self) -> Guessing:
        # A guesser who knows to expect few nodes, or many, does better than one in 2 ** n.
        alike = math.comb(len(self.offered), len(set(self.nodes)))
        return Guessing(1 / max(2, alike), ",".join(sorted(self.nodes)))

    def _among(self, nodes: Collection[str]) -> list[str]:
        return [node for node in self.offered if node in nodes]
