"""The demo in which the reader joins the clinic's cliques, and sees what a wrong tree computes."""

from functools import lru_cache
from itertools import combinations
from typing import Annotated

from pgm_core import MarkovNetwork, UndirectedGraph
from site_plugins.kit import (
    Edges,
    Tone,
    View,
    as_set,
    bars,
    column,
    diagram,
    fixed,
    listed,
    note,
    row,
    sentence,
    widget,
)

from ..common.lettered import renamed
from .clinic import CLINIC, CLIQUES, NETWORK, chance_of

Links = tuple[tuple[str, str], ...]

# The two small cliques can always hang from TLE, so the choice is among the four large ones.
PLACES = {"SLB": (1, 0), "LBE": (1, 1.15), "TLE": (0, 1.85), "BED": (2, 1.85)}
SMALL = (("AT", "TLE"), ("EX", "TLE"))
BROKEN = (("SLB", "LBE"), ("LBE", "TLE"), ("SLB", "BED"))


def shared(a: str, b: str) -> str:
    return "".join(x for x in a if x in b)


def pieces(tree: UndirectedGraph, variable: str) -> tuple[tuple[str, ...], ...]:
    """The connected groups of cliques that hold a variable. A junction tree has one."""
    return tree.subgraph([clique for clique in tree.nodes if variable in clique]).components()


@lru_cache
def dyspnoea_on(links: Links) -> float:
    """What messages on this tree give: each piece in effect has its own copy of the variable."""
    tree = UndirectedGraph([*links, *SMALL])
    copies = {
        (clique, x): f"{x}{i}"
        for x in NETWORK.variables
        for i, piece in enumerate(pieces(tree, x))
        for clique in piece
    }
    factors = [
        renamed(factor, {x: copies[CLIQUES[home], x] for x in factor.variables})
        for factor, home in zip(NETWORK.factors, CLINIC.homes, strict=True)
    ]
    return MarkovNetwork(factors).marginals()["D0"]["yes"]


def broken_example() -> tuple[float, float]:
    return dyspnoea_on(BROKEN), chance_of("D")


@widget
def running_intersection(
    links: Annotated[Links, Edges("Joined cliques", *combinations(PLACES, 2))] = BROKEN,
) -> View:
    """Join the four large cliques into a tree that gives the right answer.

    Select an edge to add or remove it. Each shows the variables that its ends share.
    """
    tree = UndirectedGraph(links, PLACES)
    is_tree = tree.is_forest() and len(tree.components()) == 1
    split = [x for x in NETWORK.variables if is_tree and len(pieces(tree, x)) > 1]
    tones: dict[str, Tone] = {clique: "red" for clique in PLACES if split and split[0] in clique}
    picture = diagram(
        tree,
        PLACES,
        spacing=112,
        edge_toggles="links",
        tones=tones,
        values={link: shared(*link) for link in links},
    )
    size = sum(len(shared(*link)) for link in links)
    needed = sum(sum(x in it for it in PLACES) - 1 for x in {*"".join(PLACES)})
    answers = {"This tree": dyspnoea_on(links)} if is_tree else {}
    aside = column(
        bars(
            answers | {"Exact": chance_of("D")},
            "Probability of dyspnoea",
            tone="red" if split else "green",
            tones={"Exact": "green"},
            written=lambda chance: fixed(chance, 4),
        ),
        bars(
            {"Yours": size, "Best tree": needed},
            "Total size of the separators",
            most=9,
            tones={"Best tree": "green"},
        ),
        note("The cliques AT and EX hang from TLE, and are not drawn."),
    )
    return column(row(column(picture), aside), verdict(tree, split))


def verdict(tree: UndirectedGraph, split: list[str]) -> View:
    """Whether it is a junction tree. The cliques that hold a `split` variable are not connected."""
    advice = " A tree on four cliques has three edges."
    if not tree.is_forest():
        return sentence("These edges make a loop." + advice, tone="grey")
    if len(tree.components()) > 1:
        return sentence("Some cliques are not joined yet." + advice, tone="grey")
    if split:
        return sentence(
            "This is **not a junction tree**. The cliques that hold #1 fall into separate pieces, "
            "#2, which treat it as different variables.",
            split[0],
            listed(map(as_set, pieces(tree, split[0]))),
            tone="red",
        )
    words = "This is a **junction tree**: the cliques that hold each variable are connected."
    return sentence(words, tone="green")
