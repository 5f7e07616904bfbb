"""Learning that is under way. It moves on a slice at a time, between drawings."""

from collections.abc import Iterator
from time import monotonic

from pgm_core import Dataset, Progress, Watch
from site_plugins.workbench.model.bench import Bench, Learning

from . import packing, stages
from .stages import Stage

SLICE_SECONDS = 0.2


def data_in_use(learning: Learning) -> Dataset:
    """The data on hand, without the columns that the reader has left out."""
    data = packing.unpack(learning.data)
    return data.without(
        *(name for i, name in enumerate(data.variables) if learning.omitted >> i & 1)
    )


class Run:
    """The task of a bench. `share` is how much of it is done, if that can be known."""

    def __init__(self, bench: Bench) -> None:
        self.subject = _subject(bench)
        self.stage = Stage("Starting.")
        self.share: float | None = None
        self._bench = bench
        self._stages: Iterator[Stage] | None = None

    def advance(self) -> bool:
        """Work for a slice, and say whether that finished it."""
        until = monotonic() + SLICE_SECONDS
        # An import that must be fetched raises, which ends the generator. The retry starts afresh.
        remaining, self._stages = self._stages or self._begin(), None
        with Watch(self._note):
            while (stage := next(remaining, None)) is not None:
                self.stage = stage
                if monotonic() >= until:
                    break
        self._stages = remaining
        return stage is None

    def _begin(self) -> Iterator[Stage]:
        learning, network = self._bench.learning, self._bench.network
        if learning.task in ("climb", "pc"):
            return (stages.hill_climbing if learning.task == "climb" else stages.pc_algorithm)(
                data_in_use(learning)
            )
        rounds = 1 if learning.task == "round" else stages.MOST_ROUNDS
        return stages.fit_tables(network, data_in_use(learning), learning.pseudocount, rounds)

    def _note(self, progress: Progress) -> None:
        if progress.task == "EM" and progress.total:
            self.share = progress.done / progress.total


# The model changes only when a run ends, so a reload, which drops the run, loses no work.
_latest: list[Run] = []


def current(bench: Bench) -> Run | None:
    """The run for the bench's task, unless what it was working on has changed since."""
    return next((run for run in _latest if run.subject == _subject(bench)), None)


def begin(bench: Bench) -> None:
    """Start on the bench's task, or take it up where it was stopped."""
    _latest[:] = [current(bench) or Run(bench)]


def _subject(bench: Bench) -> object:
    learning, (_, graph, states, tables) = bench.learning, bench.network
    model = () if learning.task in ("climb", "pc") else (graph.edges, states, tables)
    return learning.task, learning.data, learning.omitted, learning.pseudocount, model
