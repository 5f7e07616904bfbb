"""What every method starts from, and the steps that it makes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pgm_core import Factor, Model, Term
from site_plugins.kit import Content, View, rich
from site_plugins.workbench.model.document import Findings, Names, Pairs
from site_plugins.workbench.model.words import abridged

MOST_NODES = 60
MOST_IN_A_TABLE = 1_024
MOST_CELLS = 10_000
MOST_DRAWN = 30
#: The canvas is laid out for cards, and a picture's nodes are smaller.
SCALE = 0.7


class Unworkable(Exception):
    """The method cannot show its working here. `instead` is a method that might."""

    def __init__(self, reason: str, instead: str = "") -> None:
        super().__init__(reason)
        self.instead = instead


class Problem(NamedTuple):
    """A question about a model in which the `interventions` have already been made."""

    model: Model
    positions: tuple[tuple[str, tuple[float, float]], ...]
    findings: Findings
    interventions: Pairs
    asked: Names
    order: Names
    maximize: bool
    seed: int

    @property
    def evidence(self) -> dict[str, str | dict[str, float]]:
        """The findings. A node that is set by force is as good as observed, as it has no causes."""
        given = (*self.interventions, *self.findings)
        return {node: it if isinstance(it, str) else dict(it) for node, it in given}

    @property
    def seen(self) -> dict[str, str]:
        """The nodes whose states are known."""
        return {node: it for node, it in self.evidence.items() if isinstance(it, str)}

    def probability_symbol(self, nodes: Names) -> View:
        """The symbol for the posterior of some nodes or, with none, for that of the evidence."""
        given = [rich(r"$\mathrm{do}(#1{=}#2)$", *pair) for pair in self.interventions]
        found = [
            rich("$#1{=}#2$", node, it) if isinstance(it, str) else rich(r"$\lambda(#1)$", node)
            for node, it in self.findings
        ]
        subject, given = (nodes, given + found) if nodes else (found, given)
        return rich(r"$p(#1 \mid #2)$" if given else "$p(#1)$", subject, given)


class Operand(NamedTuple):
    """A table in a product, with the number of the step that shows it."""

    symbol: View
    step: int | None


class Sum(NamedTuple):
    """A table, each of whose rows is a sum (or a maximum) of products of the `operands`.

    The first `skip` operands of each `derivation` are ones that are not worth writing.
    """

    equation: View
    symbol: View
    result: Factor
    derivation: Callable[[int], Sequence[Term]]
    operands: Sequence[Operand]
    maximize: bool = False
    skip: int = 0


class Page(NamedTuple):
    """What a step shows, in this order. `tables` are given, with nothing to derive."""

    words: Content
    worked: Sum | None = None
    tables: Sequence[tuple[View, Factor]] = ()
    after: Content = None


class Step(NamedTuple):
    """Only the step that is on show is ever drawn."""

    title: str
    page: Callable[[], Page]
    picture: Callable[[], Content]


def check_size(largest: int, cells: int, order: Iterable[str] = ()) -> None:
    """Refuse, with a summary, tables that nobody could read."""
    if largest > MOST_IN_A_TABLE or cells > MOST_CELLS:
        names = abridged(list(order), MOST_NODES)
        raise Unworkable(
            f"The tables are too large to show: {cells:,} cells in all, and {largest:,} in the "
            f"largest. The limits are {MOST_CELLS:,} and {MOST_IN_A_TABLE:,}."
            + f" The order is {names}."
            * bool(names),
            "weighting",
        )


def factor_symbol(model: Model, factor: Factor) -> View:
    """The name of one of a model's own tables."""
    *parents, last = factor.variables
    if not model.graph.directed:
        return rich(r"$\phi(#1)$", factor.variables)
    return rich(r"$p(#1 \mid #2)$", last, parents) if parents else rich("$p(#1)$", last)
