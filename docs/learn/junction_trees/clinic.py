"""The chest clinic's junction tree, which three of the lesson's demos draw."""

from collections.abc import Iterable
from functools import lru_cache

from pgm_core import JunctionTree, Propagation

from ..common.lettered import chest_clinic

NETWORK = chest_clinic()
CLINIC = JunctionTree(NETWORK)
CLIQUES = {name: "".join(members) for name, members in CLINIC.cliques.items()}
ROOT = "C6"
BRANCHES = {
    "C1": (0, 0),
    "C3": (0, 1),
    "C2": (0, 2),
    "C5": (1.4, 0),
    "C6": (1.4, 1),
    "C4": (1.4, 2),
}


@lru_cache
def calibrated(seen: Iterable[str] = "") -> Propagation:
    return CLINIC.calibrate(dict.fromkeys(seen, "yes"), root=ROOT)


def chance_of(name: str, seen: str = "") -> float:
    return calibrated(seen).marginals()[name]["yes"]


def cliques_with(variable: str) -> list[str]:
    return [name for name, members in CLINIC.cliques.items() if variable in members]
