"""Binary Bayesian networks whose chances are tenths, and their tables as questions show them."""

from collections.abc import Mapping

from pgm_core import DAG, BayesianNetwork, Draws
from site_plugins.kit import View, rich, table

from .binary_cpts import BITS, binary_cpt


def tenths(draws: Draws, how_many: int) -> list[float]:
    """Different chances. None is a half, so a reader who mixes up 0 and 1 is always found out."""
    return [tenth / 10 for tenth in draws.shuffled([1, 2, 3, 4, 6, 7, 8, 9])[:how_many]]


def network_of_tenths(graph: DAG, draws: Draws) -> BayesianNetwork:
    return BayesianNetwork(
        binary_cpt(*family, yes=tenths(draws, 2 ** (len(family) - 1)), states=BITS)
        for family in graph.scopes()
    )


def chance_table(net: BayesianNetwork, node: str, sample: Mapping[str, str] | None = None) -> View:
    """The chance that `node` is 1 for each state of its parents, with the sample's row lit."""
    ones = net.tables[node].condition({node: "1"})
    lit = ones.matching({parent: sample[parent] for parent in ones.variables}) if sample else ()
    form = r"$p(#1 = 1 \mid #2)$" if ones.variables else "$p(#1 = 1)$"
    return table(
        [*ones.variables, rich(form, node, ones.variables)],
        [[*parents, chance] for parents, chance in ones.rows()],
        tones=dict.fromkeys(lit, "green"),
    )
