"""The workbench's whole state: a document with its history, and how the reader is looking at it."""

from typing import Literal, NamedTuple, Self

from pgm_core import Model

from .consequences import consequences
from .document import Document, Findings, Names, Pairs, Query
from .history import History, Step
from .mistakes import Mistake, carried_over
from .network import Network
from .packing import pack

TOPICS = {
    "doing": "Seeing and doing",
    "adjusting": "Biasing paths and adjustment sets",
    "soft": "Soft evidence",
}
METHODS = {
    "elimination": "Variable elimination",
    "messages": "Messages on a tree",
    "junction": "Junction tree",
    "rejection": "Rejection sampling",
    "weighting": "Likelihood weighting",
    "gibbs": "Gibbs sampling",
}


class Working(NamedTuple):
    """How the working is done, and where the reader is in it. Rows count from 1, and 0 is none."""

    method: str = "elimination"
    maximize: bool = False
    pruned: bool = False
    seed: int = 0
    step: int = 0
    row: int = 0


class Learning(NamedTuple):
    """The Data panel: its packed `data`, its settings, and the `task` that is running if any."""

    data: str = ""
    source: str = ""
    omitted: int = 0  # A bit for each column that is left out.
    pseudocount: float = 0
    size: int = 1000
    seed: int = 0
    task: str = ""


class Notice(NamedTuple):
    """What the last command did. After a `loss`, some of the reader's numbers are gone."""

    text: str
    kind: Literal["done", "loss", "refusal"] = "done"


class Bench(NamedTuple):
    """The state. It is immutable: each command makes a new one."""

    history: History = History()
    # What a link carries besides the document.
    tab: str = "numbers"
    question: str = "separation"
    selected: Names = ()  # A node, or the two ends of an edge.
    shown: int = 0  # Which entry of the panel's list is marked on the graph.
    explained: bool = False  # Whether the most probable explanation is showing.
    topic: str = ""  # One of `TOPICS`, once the reader has chosen.
    working: Working = Working()
    # What stays in this tab.
    estimated: bool = False  # Whether to sample if exact inference is refused.
    joining: bool = False  # Whether the next node to be selected gets an edge.
    as_noisy_or: bool = False  # Whether a table that could be a noisy-OR shows its numbers as one.
    fits: int = 0  # How many times the canvas has been told to show the whole network.
    draft: str | None = None  # The Text panel, as it was typed.
    copied: str = ""  # The form in which the working is on offer as text.
    learning: Learning = Learning()
    notice: Notice | None = None
    mistakes: tuple[Mistake, ...] = ()

    @property
    def document(self) -> Document:
        """The present document."""
        return self.history.present.document

    @property
    def network(self) -> Network:
        """The present network."""
        return self.document.network

    @property
    def evidence(self) -> Pairs:
        """Each observed node, with its state."""
        return self.document.evidence

    @property
    def model(self) -> Model | None:
        """The distribution after the interventions, if there are tables."""
        return self.document.model

    @property
    def findings(self) -> Findings:
        """The observations and the soft evidence."""
        return self.document.findings

    @property
    def chosen_topic(self) -> str:
        """The `topic` or, until the reader has chosen, one that the network can answer."""
        _, graph, _, tables = self.network
        if self.topic or not graph.directed:
            return self.topic or "soft"
        return "adjusting" if tables is None else "doing"

    @property
    def query(self) -> Query:
        """The question about separation."""
        return self.document.query

    @property
    def node(self) -> str | None:
        """The selected node."""
        return self.selected[0] if len(self.selected) == 1 else None

    def name(self, index: int | str) -> str:
        """The name of the node at an index, which a menu sends as text."""
        return self.network.graph.nodes[int(index)]

    def saying(self, text: str) -> Self:
        """With a notice of what was done."""
        return self._replace(notice=Notice(text))

    def refusing(self, cause: str) -> Self:
        """With a notice of why a command was refused."""
        return self._replace(notice=Notice(cause[:600], "refusal"))

    def refitted(self) -> Self:
        """With the canvas showing all of the network."""
        return self._replace(fits=self.fits + 1)

    def edited(self, document: Document, label: str, run: str = "") -> Self:
        """With a change that can be undone. Undo quotes the sentence `label`."""
        step = Step(document.cleaned(), label, self.history.present.lineage)
        return self.with_history(self._history_with_selection().recorded(step, run))

    def restructured(
        self, document: Document, label: str, run: str = "", renamed: Document | None = None
    ) -> Self:
        """With an edit that may alter tables as a side effect, and a notice of what it did.

        If it also renames nodes, `renamed` is the present document under the new names.
        """
        after = self.edited(document, label, run)
        if after.document == self.document:
            return after
        lost, filled = consequences((renamed or self.document).cleaned(), after.document)
        notice = Notice(" ".join([label, *lost, *filled]), "loss" if lost else "done")
        return after._replace(notice=notice)

    def opened(self, network: Network, label: str, run: str = "") -> Self:
        """With another model in this one's place, which Undo brings back."""
        after = self._replaced(Document(pack(network)), label, run).saying(label)
        return after._replace(
            selected=(), shown=0, explained=False, working=Working(self.working.method)
        )

    def with_document(self, document: Document) -> Self:
        """With the document that the page holds, which a link, Reset or the shelf may have set."""
        if document == self.document:
            return self
        after = self._replaced(document.cleaned(), f"Opened {document.network.name}.")
        if self.history == History():  # Undo need not lead back to the starting example.
            return after._replace(history=after.history._replace(past=()))
        return after

    def undone(self) -> Self:
        """One step back."""
        if not self.history.past:
            return self
        return self._revisiting(self._history_with_selection().undone()).saying(
            f"Undone: {self.history.present.label}"
        )

    def redone(self) -> Self:
        """One step forward."""
        if not self.history.future:
            return self
        history = self._history_with_selection().redone()
        return self._revisiting(history).saying(f"Redone: {history.present.label}")

    def with_history(self, history: History) -> Self:
        """With another history, and without what applied only to the previous document."""
        after = self._replace(history=history)
        if history.present.lineage != self.history.present.lineage:
            after = after._replace(estimated=False, joining=False, mistakes=())
            return after if after.document.packed == self.document.packed else after.refitted()
        return after._replace(
            mistakes=tuple(carried_over(self.mistakes, self.network, after.network))
        )

    def cleaned(self) -> Self:
        """Without a selection that the network lacks."""
        graph, chosen = self.network.graph, self.selected
        if not all(node in self.network.states for node in chosen) or len(chosen) > 2:
            chosen = ()
        if len(chosen) == 2 and not graph.has_edge(*chosen):
            chosen = ()
        return self._replace(selected=chosen, joining=self.joining and len(chosen) == 1)

    def _history_with_selection(self) -> History:
        return self.history._replace(present=self.history.present._replace(selected=self.selected))

    def _revisiting(self, history: History) -> Self:
        return self.with_history(history)._replace(selected=history.present.selected, joining=False)

    def _replaced(self, document: Document, label: str, run: str = "") -> Self:
        step = Step(document, label, self.history.present.lineage + 1)
        return self.with_history(self._history_with_selection().recorded(step, run))._replace(
            notice=None, draft=None
        )
