"""The documents that Undo and Redo lead to."""

from typing import NamedTuple, Self

from .document import Document, Names

MOST_STEPS = 200
# The total size of the different packed networks in the past, which every request carries.
MOST_CHARACTERS = 400_000


class Step(NamedTuple):
    """A document, with the sentence that says what led to it.

    Steps that are edits of one model have the same `lineage`. `selected` is what was selected
    when the reader left this step.
    """

    document: Document = Document()
    label: str = ""
    lineage: int = 0
    selected: Names = ()


class History(NamedTuple):
    """`past` and `future` both have the step nearest to the present first.

    `run` names what the reader is in the middle of, such as nudging one node. Another change in
    the same run replaces the present step.
    """

    present: Step = Step()
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    run: str = ""

    def recorded(self, step: Step, run: str = "") -> Self:
        """With `step` as the present. One that changes nothing is left out."""
        if step.document == self.present.document:
            return self
        if run and run == self.run:
            return self.withdrawn().recorded(step, run)
        past = _within_budget((self.present, *self.past))
        return self._replace(present=step, past=past, future=(), run=run)

    def withdrawn(self) -> Self:
        """As if the present step had never been taken."""
        return self.undone()._replace(future=())

    def undone(self) -> Self:
        """One step back. There must be one."""
        future = (self.present, *self.future)
        return self._replace(present=self.past[0], past=self.past[1:], future=future, run="")

    def redone(self) -> Self:
        """One step forward. There must be one."""
        past = (self.present, *self.past)
        return self._replace(present=self.future[0], past=past, future=self.future[1:], run="")


def _within_budget(past: tuple[Step, ...]) -> tuple[Step, ...]:
    """The newest steps. The very newest is kept whatever its size."""
    networks, size = set(), 0
    for count, step in enumerate(past[:MOST_STEPS]):
        if step.document.packed not in networks:
            networks.add(step.document.packed)
            size += len(step.document.packed)
            if count and size > MOST_CHARACTERS:
                return past[:count]
    return past[:MOST_STEPS]
