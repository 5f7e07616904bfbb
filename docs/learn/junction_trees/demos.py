"""The demos that build and calibrate the chest clinic's tree, and the names that the prose uses."""

from collections.abc import Collection
from typing import Annotated

from pgm_core import Graph
from pgm_core.examples import asia as asia
from site_plugins.kit import (
    Choice,
    Nodes,
    Stepper,
    Tone,
    View,
    bars,
    column,
    control,
    diagram,
    fixed,
    hide,
    join,
    listed,
    note,
    row,
    sentence,
    table,
    widget,
)
from site_plugins.kit.views.working import messages

from ..common.formulas import conditional
from ..common.lettered import CLINIC_KEY, CLINIC_LETTERS, CLINIC_MEANINGS, CLINIC_PLACES
from .clinic import BRANCHES, CLINIC, CLIQUES, NETWORK, ROOT, calibrated, cliques_with
from .clinic import chance_of as chance_of
from .exam import RING as RING
from .exam import SOLVED as SOLVED
from .exam import ring_message as ring_message

Names = tuple[str, ...]

STAGES = {
    "network": "Network",
    "moral": "1 Moralize",
    "chordal": "2 Triangulate",
    "cliques": "3 Find cliques",
    "tree": "4 Join",
    "calibrated": "5 Calibrate",
}
MESSAGES = 2 * len(CLINIC.tree.edges)
FULL_NAMES = {letter: name for name, letter in CLINIC_LETTERS.items()}


@widget
def junction_tree_stages(
    stage: Annotated[str, Choice("Stage", STAGES)] = "tree",
    clique: Annotated[str, Choice("Clique", *CLIQUES)] = "C3",
    follow: Annotated[str, Choice("Variable to follow", *CLINIC_KEY)] = "Either",
    seen: Annotated[Names, Nodes("Seen to be true", *CLINIC_KEY)] = (),
    sent: Annotated[int, Stepper("Messages sent", MESSAGES, seconds=2.5)] = MESSAGES,
) -> View:
    """Five stages turn a network with a loop into a calibrated tree of cliques."""
    hide("clique", "follow", "seen", "sent")
    if stage == "cliques":
        return find_cliques(clique)
    if stage == "tree":
        return join_cliques(CLINIC_LETTERS[follow])
    if stage == "calibrated":
        return calibrate("".join(CLINIC_LETTERS[name] for name in seen), sent)

    graph: Graph
    if stage == "network":
        graph, added = NETWORK.graph, []
        words = (
            "Two routes lead from S to D, one through L and one through B. They make a **loop**."
        )
    elif stage == "moral":
        graph = CLINIC.moral
        added = [edge for edge in graph.edges if not NETWORK.graph.adjacent(*edge)]
        words = "Parents of one child share a CPT, so **join** them: #1. The loop #2 has no chord."
    else:
        graph, added = CLINIC.triangulated, list(CLINIC.plan.fill)
        words = "Eliminating by min-fill adds one **fill edge**, #1. Now the loop #2 has a chord."
    loop = "–".join(CLINIC.moral.chordless_cycle() or ())
    picture = clinic(graph, edges=added)
    key = table(["Node", "Meaning"], CLINIC_MEANINGS.items())
    return column(
        row(column(picture), column(key)), sentence(words, listed(map("–".join, added)), loop)
    )


def find_cliques(chosen: str) -> View:
    members = CLINIC.cliques[chosen]
    inside = [edge for edge in CLINIC.triangulated.edges if set(edge) <= set(members)]
    picture = clinic(CLINIC.triangulated, members, inside)
    homes = zip(NETWORK.factors, CLINIC.homes, strict=True)
    families = [factor.variables for factor, home in homes if home == chosen]
    tables = [conditional(family[-1], family[:-1]) for family in families]
    cliques = clique_tree([chosen], joined=False)
    return column(
        row(column(picture), column(cliques, note("Select a clique."))),
        sentence(
            "There are #1 **maximal cliques**. The potential of #2 is #3.",
            len(CLIQUES),
            CLIQUES[chosen],
            join(tables, " × ") if tables else "all ones, as every factor has a home elsewhere",
        ),
    )


def join_cliques(follow: str) -> View:
    lit = cliques_with(follow)
    picture = clinic(CLINIC.triangulated, [follow], toggles="follow")
    if len(lit) > 1:
        words = "#1 (#2) is in #3, which form **one connected piece** of the tree."
    else:
        words = "#1 (#2) is in #3 alone, so no message needs to mention it."
    return column(
        row(
            column(picture, note("Select a variable to follow it.")),
            column(clique_tree(lit), note("Each edge shows what its two cliques share.")),
        ),
        sentence(words, follow, CLINIC_MEANINGS[follow], listed(CLIQUES[name] for name in lit)),
    )


def calibrate(seen: str, sent: int) -> View:
    run = calibrated(seen)
    so_far = run.messages[:sent]
    final = messages.informed(CLINIC.tree, so_far)
    picture = messages.traffic(
        CLINIC.tree,
        so_far,
        BRANCHES,
        spacing=132,
        labels=CLIQUES,
        tones=dict.fromkeys(final, messages.FINAL),
    )
    if sent == MESSAGES:
        marginals = run.marginals()
        labels = {x: f"{x}: {meaning}" for x, meaning in CLINIC_MEANINGS.items()}
        aside = bars(
            {label: marginals[x]["yes"] for x, label in labels.items()},
            "Every marginal, from one run",
            written=lambda chance: fixed(chance, 4),
            tones={labels[x]: "grey" for x in seen},
        )
        words = sentence(
            "After #1 messages the tree is **calibrated**. Given #2, each of the #3 cliques that "
            "hold L gives lung cancer a probability of **#4**. Step back to see each message.",
            MESSAGES,
            listed(seen),
            len(cliques_with("L")),
            fixed(marginals["L"]["yes"], 4),
            tone=messages.FINAL,
        )
    elif so_far:
        aside = messages.working(so_far[-1], cliques=CLIQUES)
        words = messages.commentary(so_far[-1], cliques=CLIQUES)
    else:
        aside = note("A clique turns green once it has heard from every neighbour.")
        words = sentence("The leaves can start, towards the root #1.", CLIQUES[ROOT], tone="grey")
    return column(control("seen"), control("sent"), row(column(picture), column(aside)), words)


@widget
def cliques_agree(
    sent: Annotated[int, Stepper("Messages sent", MESSAGES, seconds=1.8)] = 5,
) -> View:
    """What each clique believes about lung cancer, for a smoker with a positive X-ray."""
    run = calibrated("SX")
    so_far = run.messages[:sent]
    final = messages.informed(CLINIC.tree, so_far)
    beliefs = {
        name: run.belief(name, sent).condition({"L": "yes"}).total for name in cliques_with("L")
    }
    picture = diagram(
        CLINIC.tree,
        BRANCHES,
        spacing=96,
        labels=CLIQUES,
        tones=dict.fromkeys(final, messages.FINAL),
        values={name: fixed(belief) for name, belief in beliefs.items()},
        tokens={(it.sender, it.receiver): "" for it in so_far},
        token_tones={
            (it.sender, it.receiver): messages.LATEST if it is so_far[-1] else "grey"
            for it in so_far
        },
    )
    waiting = [CLIQUES[name] for name in beliefs if name not in final]
    comparison = bars(
        {CLIQUES[name]: belief for name, belief in beliefs.items()},
        "Belief in lung cancer",
        tone="grey",
        tones={CLIQUES[name]: messages.FINAL for name in final if name in beliefs},
    )
    if waiting:
        words = (
            "Still waiting to hear from a neighbour: #1. Only a green clique is sure to be right."
        )
        verdict = sentence(words, listed(waiting), tone="grey")
    else:
        words = "The three cliques that hold L have heard everything, and **agree** on #1."
        verdict = sentence(words, fixed(beliefs[ROOT]), tone=messages.FINAL)
    return column(row(column(picture), column(comparison)), verdict)


def clinic(
    graph: Graph,
    ringed: Collection[str] = (),
    edges: Collection[tuple[str, str]] = (),
    toggles: str | None = None,
) -> View:
    """Edges among `ringed` nodes are blue, and others are new. Links know nodes by full name."""

    def full(pairs: Collection[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(FULL_NAMES[a], FULL_NAMES[b]) for a, b in pairs]

    return diagram(
        type(graph)(full(graph.edges), [*CLINIC_KEY]),
        {FULL_NAMES[x]: place for x, place in CLINIC_PLACES.items()},
        spacing=66,
        labels=CLINIC_LETTERS,
        toggles=toggles,
        tones={FULL_NAMES[x]: "blue" for x in ringed},
        edge_tones=dict.fromkeys(full(edges), "blue" if ringed else "orange"),
        dashed=() if ringed else full(edges),
    )


def clique_tree(lit: Collection[str], joined: bool = True) -> View:
    tree = CLINIC.tree if joined else CLINIC.tree.with_edges(remove=CLINIC.tree.edges)
    tones: dict[str, Tone] = dict.fromkeys(lit, "blue")
    return diagram(
        tree,
        BRANCHES,
        spacing=99,
        toggles=None if joined else "clique",
        labels=CLIQUES,
        tones=tones,
        edge_tones={edge: "blue" for edge in tree.edges if set(edge) <= set(lit)},
        edge_notes={edge: "".join(CLINIC.separator(*edge)) for edge in tree.edges},
    )
