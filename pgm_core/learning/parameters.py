"""Learning a network's tables by counting.

Koller and Friedman (2009), *Probabilistic Graphical Models*, sections 17.2 and 17.4.
"""

from __future__ import annotations

from collections.abc import Iterable

from pgm_core.arguments import not_negative, require
from pgm_core.data.dataset import Dataset
from pgm_core.errors import QueryError, UnknownName
from pgm_core.factor import Factor
from pgm_core.graphs.classes import DAG
from pgm_core.models.classes import BayesianNetwork


def fit(graph: DAG, data: Dataset, pseudocount: float = 0) -> BayesianNetwork:
    """The tables of maximum likelihood: each row is its counts, normalized.

    A `pseudocount` α is added to every cell first. That gives the posterior's mean under a
    Dirichlet(α) prior, and its mode under Dirichlet(α + 1). A row with no counts at all has no
    estimate, and is made uniform.

    >>> tosses = Dataset([{"Coin": "heads"}] * 3, {"Coin": ["heads", "tails"]})
    >>> fit(DAG.parse("Coin"), tosses).tables["Coin"].values
    (1.0, 0.0)
    >>> fit(DAG.parse("Coin"), tosses, pseudocount=1).tables["Coin"].values
    (0.8, 0.2)
    """
    require(graph, DAG)
    require_complete(data, graph.nodes)
    tables = [conditional(data.counts(*family), pseudocount) for family in graph.scopes()]
    return BayesianNetwork(tables, positions=graph.positions)


def naive_bayes(data: Dataset, label: str, pseudocount: float = 0) -> BayesianNetwork:
    """`fit`, on the graph in which `label` is the only parent of every other variable.

    >>> from pgm_core import examples
    >>> model = naive_bayes(examples.tennis(), "Play")
    >>> round(model.marginals({"Outlook": "sunny"})["Play"]["yes"], 3)
    0.4
    """
    require(data, Dataset)
    if label not in data.variables:
        raise UnknownName(label, data.variables, "column")
    arrows = [(label, name) for name in data.variables if name != label]
    return fit(DAG(arrows, nodes=[label]), data, pseudocount)


def conditional(counts: Factor, pseudocount: float = 0) -> Factor:
    """Turn counts into a table for their last variable, given the others."""
    if not_negative(pseudocount, "A pseudocount"):
        counts = Factor(counts.states, [count + pseudocount for count in counts.values])
    return counts.conditional(counts.variables[-1])


def require_complete(data: Dataset, names: Iterable[str]) -> None:
    """Dropping the rows with gaps would bias the counts, so refuse them."""
    require(data, Dataset)
    for name in names:
        if gaps := data.missing(name):
            raise QueryError(
                f"{name!r} is missing in {gaps:,} of {len(data):,} rows, and counting needs "
                "complete data. To learn tables from data with gaps, use em()."
            )
