"""Conditional probability tables for variables with two states."""

from collections.abc import Mapping, Sequence

from pgm_core import BayesianNetwork, Factor

BITS = ("0", "1")


def binary_cpt(*family: str, yes: Sequence[float], states: Sequence[str] = ("no", "yes")) -> Factor:
    """The last variable's CPT, from its chance of "yes" in each joint state of its parents.

    The last parent changes fastest, and "no" comes before "yes".
    """
    values = [value for chance in yes for value in (1 - chance, chance)]
    return Factor(dict.fromkeys(family, states), values)


def network_of_bits(ones: Mapping[str, Sequence[float]], name: str = "") -> BayesianNetwork:
    """A network of one-letter variables that are 0 or 1, from each family's chances of a 1.

    So `{"a": [0.2], "ab": [0.1, 0.7]}` says that p(a = 1) = 0.2 and p(b = 1 | a = 1) = 0.7.
    """
    cpts = [binary_cpt(*family, yes=chances, states=BITS) for family, chances in ones.items()]
    return BayesianNetwork(cpts, name)
