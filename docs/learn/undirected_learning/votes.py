"""Four friends round a table, and the record of their votes."""

from collections.abc import Iterable

from pgm_core import Dataset, Factor, MarkovNetwork, ancestral_sampling

from ..common.binary_cpts import BITS

PAIRS = ("AB", "BC", "CD", "DA")
SEATS = {"A": (0, 0), "B": (1.3, 0), "C": (1.3, 1.3), "D": (0, 1.3)}


def ring(weights: Iterable[float]) -> MarkovNetwork:
    """A factor for each pair of neighbours, which is exp(weight) if they agree and 1 if not."""
    return MarkovNetwork(
        Factor.from_logs(dict.fromkeys(pair, BITS), [weight, 0, 0, weight])
        for pair, weight in zip(PAIRS, weights, strict=False)
    )


def votes_from(model: MarkovNetwork, count: int, seed: int = 0) -> Dataset:
    rows = ancestral_sampling(model.to_bayesian_network(), count, seed=seed)
    return Dataset({name: rows.column(name) for name in SEATS}, model.states)


_KEEN = Factor.from_logs({"B": BITS}, [0, 0.5])
VOTES = votes_from(MarkovNetwork([*ring([2.4, 1.8, 2.1, -0.8]).factors, _KEEN]), 500)
SEEN = {pair: VOTES.counts(*pair).normalize() for pair in PAIRS}
AGREED = {pair: table["0", "0"] + table["1", "1"] for pair, table in SEEN.items()}
