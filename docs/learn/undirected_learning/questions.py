"""Questions for the lesson on learning undirected models."""

from itertools import product

from pgm_core import Dataset, Draws, EnergyModel, MarkovNetwork, UndirectedGraph, ipf
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    Question,
    diagram,
    factor_table,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    wrong,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import all_ones
from ..common.mistakes import distinct_from
from .votes import SEATS, ring


@prediction
def counting_on_a_ring() -> Question:
    return Choose(
        "Every two neighbours agree more often than not. You set each edge's factor to its pair's "
        "frequencies of agreeing and disagreeing. How often do neighbours agree in the model?",
        wrong(
            "Exactly as often as in the data",
            "That would hold on a chain. On a ring, two neighbours are also linked the long way.",
        ),
        right(
            "More often than in the data",
            "The frequencies already include the influence that goes the long way round, and the "
            "other three factors now add it again.",
        ),
        wrong(
            "Less often than in the data",
            "Dividing by Z rescales every state alike, and the other factors favour agreement too.",
        ),
        figure=diagram(ring([0] * 4).graph, SEATS),
    )


@question
def learnt_by_counting() -> Question:
    def option(label: str, edges: str, why: str) -> Option:
        return (right if UndirectedGraph.parse(edges).is_chordal() else wrong)(label, why)

    return ChooseAll(
        "Each model has a full table on each maximal clique, and the data are complete. For which "
        "does maximum likelihood have a closed form, whatever the counts?",
        option("A star with four leaves", "h-a h-b h-c h-d", "Every tree is chordal."),
        option("A ring of five", "a-b-c-d-e-a", "The ring has no chord, so it needs iteration."),
        option(
            "A ring of four with one diagonal",
            "a-b-c-d-a a-c",
            "It is two triangles, with the diagonal as their separator.",
        ),
        option(
            "A grid of two by three",
            "a-b-c d-e-f a-d b-e c-f",
            "Each square of the grid is a cycle with no chord.",
        ),
        option(
            "A complete graph on four nodes", "a-b-c-d-a a-c b-d", "Its one table is the joint."
        ),
        shuffle=True,
    )


@question
def what_pseudolikelihood_saves() -> Question:
    return Choose(
        "You fit a pairwise MRF to complete binary images of 100 × 100 pixels, by "
        "pseudolikelihood. For one pixel of one image, what must you sum over to normalize?",
        right("That pixel's 2 states", "Its neighbours are fixed at their values in the image."),
        wrong("The 16 states of its neighbours", "They are observed, so they are conditioned on."),
        wrong("The 32 states of it and its neighbours", "Only the pixel itself is uncertain."),
        wrong("Every possible image", "That is $Z$, which cancels from the conditional."),
        shuffle=True,
    )


@question
def hidden_unit_chance() -> Question:
    weights, b, c = (2.0, -1.0, 0.5), (0.5, 0.0, 1.0), -1.0

    def chance(bias: float, v: str = "101") -> float:
        machine = EnergyModel.rbm([[weight] for weight in weights], b, [bias])
        return machine.marginals(dict(zip(("v1", "v2", "v3"), v, strict=True)))["h1"]["1"]

    return Numeric(
        rich(
            "A hidden unit has weights $(#1)$ to three visible units, and a bias of $c_1 = #2$. "
            "The visible biases are $b = (#3)$. If $v = (1, 0, 1)$, what is the chance that the "
            "hidden unit is on?",
            weights,
            c,
            b,
        ),
        chance(c),
        rich(
            r"Add the weights from the units that are on, and the unit's own bias: $\sigma(#1)$.",
            weights[0] + weights[2] + c,
        ),
        mistakes={
            chance(b[0]): "That uses $b_1$. A hidden unit's own bias is $c_1$.",
            chance(0): "You have left out the bias.",
            chance(c, "111"): "The second visible unit is off, so its weight does not count.",
            1 - chance(c): "That is the chance that it is off.",
        },
        hint=r"Find its total input, then apply $\sigma(z) = 1/(1 + e^{-z})$.",
    )


@practice
def chain_counts_practice(seed: int) -> Question:
    draws = Draws(seed, "chain")
    rows = [x for x in product(BITS, repeat=3) for _ in range(1 + draws.below(12))]
    data = Dataset(rows, names=[*"ABC"])
    state = {name: draws.choice(BITS) for name in "ABC"}
    chance = ipf(MarkovNetwork([all_ones("AB"), all_ones("BC")]), data).network.probability(state)
    ab, bc, middle = (int(data.counts(*names)[state]) for names in ("AB", "BC", "B"))
    return Numeric(
        rich(
            "These are the counts in #1 records. Fit the MRF A – B – C by maximum likelihood. What "
            "probability does it give to A = #2, B = #3, C = #4?",
            len(data),
            *state.values(),
        ),
        chance,
        rich(
            r"Cliques over the separator: $\frac{(#1/#4)(#2/#4)}{#3/#4}$.",
            *(ab, bc, middle, len(data)),
        ),
        mistakes=distinct_from(chance, (ab * bc / len(data) ** 2, "That counts B twice.")),
        hint="Multiply the cliques' frequencies, and divide by the separator's.",
        figure=row(*(factor_table(data.counts(*pair), "Count") for pair in ("AB", "BC"))),
    )


@practice
def contrast_practice(seed: int) -> Question:
    draws = Draws(seed, "contrast")
    weights = [size / 2 for size in draws.shuffled([-4, -3, -2, 2, 3, 4])[:3]]
    bias = (draws.below(5) - 2) / 2
    machine = EnergyModel.rbm([[weight] for weight in weights], [0, 0, 0], [bias])
    data, sample = draws.choice([("110", "100"), ("100", "101"), ("101", "011"), ("010", "111")])
    on = [
        machine.marginals(dict(zip(("v1", "v2", "v3"), v, strict=True)))["h1"]["1"]
        for v in (data, sample)
    ]
    change = int(data[0]) * on[0] - int(sample[0]) * on[1]
    return Numeric(
        rich(
            "An RBM's hidden unit $h_1$ has weights $(#1)$ and a bias of $#2$. One Gibbs sweep "
            "takes the record $(#3)$ to $(#4)$. Using the unit's probabilities, and not samples of "
            "it, what is contrastive divergence's estimate of the gradient for $W_{11}$?",
            weights,
            bias,
            *([int(bit) for bit in v] for v in (data, sample)),
        ),
        change,
        rich(r"It is $#1 \times #2 - #3 \times #4$.", data[0], on[0], sample[0], on[1]),
        mistakes=distinct_from(
            change, (-change, "The sample's term is subtracted from the record's.")
        ),
        hint=r"Find $v_1\, p(h_1 = 1 \mid v)$ for each vector, and subtract.",
    )
