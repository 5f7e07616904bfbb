"""Questions for the lesson on energy-based models."""

from pgm_core import Draws, Factor
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    SelectNodes,
    fixed,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.mistakes import distinct_from
from .demos import TWO_ROWS, boltzmann_weights, experts_model


@prediction
def lift_the_tray_guess() -> Question:
    return Choose(
        "Four states have energies 0, 1, 2 and 1. You add 2 to each, making them 2, 3, 4 and 3. "
        "What happens to their probabilities?",
        wrong(
            "They all fall",
            "The weights all fall, but probabilities must add up to 1. Z falls by the same factor.",
        ),
        wrong(
            "They become more nearly equal",
            "The energies look more alike as ratios, but only their differences count.",
        ),
        right(
            "They stay the same",
            "Every weight is multiplied by $e^{-2}$, and so is Z. Lifting the whole tray does not "
            "move the marble.",
        ),
    )


@question
def what_energies_allow() -> Question:
    return ChooseAll(
        "Which of these are true of an energy-based model?",
        right("An energy can be negative", "That just means a weight above 1."),
        wrong("A state of energy 0 is impossible", "Its weight is $e^0 = 1$."),
        wrong(
            "Any energy function gives a distribution",
            "Z must still be finite. On the real line, $E(x) = -x^2$ makes it diverge.",
        ),
        right(
            "If Z is finite, a state of finite energy is never ruled out",
            "The exponential of a finite number is always positive.",
        ),
    )


@question
def who_decides_a_flip() -> Question:
    graph = experts_model().graph
    neighbours = graph.neighbours("e")
    return SelectNodes(
        "You flip e, and want to know how much the energy changes. Select every other variable "
        "whose value you need, whatever the experts' tables hold.",
        graph,
        neighbours,
        "Only the terms that contain e can change, and they involve only its neighbours.",
        explain=lambda node: (
            f"The expert on {node} and e may change its term, by an amount that depends on {node}."
            if node in neighbours
            else f"The terms that contain {node} are the same before and after, so they cancel."
        ),
        fixed=("e",),
        at=TWO_ROWS,
        tones={"e": "orange"},
    )


@question
def two_hidden_states() -> Question:
    weights = boltzmann_weights([1, 1])
    return Numeric(
        "A model has one binary hidden variable, h. In a certain visible state, the energy is 1 "
        "whether h is 0 or 1. What is the free energy of that visible state?",
        -weights.log_total,
        r"It is $-\log(e^{-1} + e^{-1}) = 1 - \log 2$. Two ways to happen make a state likelier, "
        "so its free energy is below either energy.",
        mistakes={
            1: "That is the energy of one explanation. Two together weigh more than one.",
            2: "Add the weights of the two hidden states, not their energies.",
            weights.total: "That is the total weight. Take minus its natural logarithm.",
            weights.log_total: "Mind the sign: an energy is *minus* the logarithm of a weight.",
        },
        hint="Turn each energy into a weight, add, and turn the sum back into an energy.",
    )


@question
def huge_energies() -> Question:
    chances = boltzmann_weights([1000, 1002]).normalize()
    return Numeric(
        "A model has two states, with energies 1000 and 1002. At temperature 1, what is the "
        "probability of the first?",
        chances["1"],
        r"Take 1000 from both energies. That leaves $1 / (1 + e^{-2})$.",
        mistakes={
            0.5: "The energies are close as a ratio, but it is their difference that counts.",
            chances["2"]: "That is the second state's. Lower energy means higher probability.",
            0: "Its weight is tiny, but so is Z. Shift both energies before you exponentiate.",
        },
        hint="Adding a constant to every energy changes nothing.",
    )


@practice
def energy_practice(seed: int) -> Question:
    draws = Draws(seed, "energies")
    temperature = draws.choice([1, 1, 2, 0.5])
    levels = (-1, -0.5, 0, 0.5, 1) if temperature < 1 else (-2, -1, 0, 1, 2)
    energies = draws.shuffled(levels)[: 3 + draws.below(2)]
    index = draws.below(len(energies))
    weights = boltzmann_weights(energies, temperature)

    def share(factor: Factor) -> float:
        return factor.normalize().values[index]

    answer, weight = share(weights), weights.values[index]
    return Numeric(
        rich("The temperature is #1. What is the probability of state #2?", temperature, index + 1),
        answer,
        rich("Divide its weight, #1, by Z = #2.", number(weight, 4), number(weights.total, 4)),
        mistakes=distinct_from(
            answer,
            (
                share(boltzmann_weights([-e for e in energies], temperature)),
                "You lost the minus sign.",
            ),
            (share(boltzmann_weights(energies, 1 / temperature)), "Divide by the temperature."),
            (share(boltzmann_weights(energies)), "You left out the temperature."),
            (weight, "That is its weight. Divide by Z."),
        ),
        hint="Find each weight, $e^{-E / T}$, then add them up.",
        figure=table(["State", "Energy"], [[str(i + 1), e] for i, e in enumerate(energies)]),
        worked=table(
            ["State", "Energy", rich("$e^{-E / T}$"), rich("$p$")],
            [
                [state, energy, fixed(weights[state]), fixed(chance)]
                for ((state,), chance), energy in zip(
                    weights.normalize().rows(), energies, strict=True
                )
            ],
            tones={index: "green"},
            footer=["Z", "", fixed(weights.total), ""],
            numeric=[2, 3],
        ),
    )
