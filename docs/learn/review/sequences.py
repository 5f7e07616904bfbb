"""Review questions on hidden Markov models, features and conditional random fields."""

import math

from pgm_core import Draws, HiddenMarkovModel, Trellis
from site_plugins.kit import (
    Numeric,
    Question,
    View,
    practice,
    rich,
    table,
)

from ..common.mistakes import distinct_from
from .models import with_distinct_mistakes

STATES, SOUNDS = ("sound", "worn"), ("hums", "rattles")
STORY = (
    "A machine starts sound or worn, with equal chance. Each day it hums or rattles, and each "
    "night it may change state. "
)


def machine(draws: Draws) -> tuple[HiddenMarkovModel, View]:
    """A machine that is sound or worn, and hums or rattles, with its tables."""
    stays = [draws.choice([0.6, 0.7, 0.8, 0.9]) for _ in range(2)]
    rattles = [draws.choice([0.1, 0.2, 0.3]), draws.choice([0.6, 0.7, 0.8, 0.9])]
    model = HiddenMarkovModel.from_matrices(
        start=[0.5, 0.5],
        transitions=[[stays[0], 1 - stays[0]], [1 - stays[1], stays[1]]],
        emissions=[[1 - chance, chance] for chance in rattles],
        states=STATES,
        symbols=SOUNDS,
    )
    header = ["State", "Chance of staying", "Of a rattle"]
    return model, table(header, zip(STATES, stays, rattles, strict=True))


@practice
def review_hindsight(seed: int) -> Question:
    return with_distinct_mistakes(2, hindsight, Draws(seed, "hindsight"))


def hindsight(draws: Draws) -> Numeric:
    model, tables = machine(draws)
    heard = [draws.choice(SOUNDS) for _ in range(2)]
    answer, trellis = model.smooth(heard)[0]["worn"], model.trellis(heard)
    (alpha, _), (_, beta) = trellis.forward(), trellis.backward()
    return Numeric(
        rich(
            STORY + "It #1 on the first day and #2 on the second. What is the chance that it was "
            "worn on the first?",
            *heard,
        ),
        answer,
        rich(
            r"For sound and worn, $\alpha_1$ is #1 and #2, and $\beta_1$ is #3 and #4. Multiply "
            "them state by state, and normalize.",
            *map(math.exp, [*alpha, *beta]),
        ),
        mistakes=distinct_from(
            answer,
            (model.filter(heard)[0]["worn"], "That is filtering. The second day is evidence too."),
            (model.filter(heard)[1]["worn"], "That is the belief about the second day."),
        ),
        hint="How likely is the second day's noise, from each of the first day's states?",
        figure=tables,
    )


@practice
def review_best_path(seed: int) -> Question:
    return with_distinct_mistakes(2, best_path, Draws(seed, "best path"))


def best_path(draws: Draws) -> Numeric:
    model, tables = machine(draws)
    heard = draws.shuffled([*SOUNDS, draws.choice(SOUNDS)])
    path, likelihood = model.viterbi(heard), math.exp(model.log_likelihood(heard))
    posterior = model.trellis(heard).to_markov_network()
    answer = posterior.probability(dict(zip(posterior.variables, path, strict=True)))
    return Numeric(
        rich(
            STORY + "On three days it #1, #2 and #3. Given that, what is the probability of the "
            "most probable sequence of states?",
            *heard,
        ),
        answer,
        rich(
            "Viterbi finds the path #1, whose joint probability with the noises is #2. Divide by "
            "their likelihood, which the forward algorithm gives as #3.",
            ", ".join(path),
            answer * likelihood,
            likelihood,
        ),
        mistakes=distinct_from(
            answer,
            (answer * likelihood, "That is the joint probability. Divide by the likelihood."),
            (
                math.prod(max(belief.values()) for belief in model.smooth(heard)),
                "The states are not independent, so do not multiply their marginals.",
            ),
        ),
        hint="Cross the trellis twice: once with maxima, and once with sums.",
        figure=tables,
    )


@practice
def review_fitted_weight(seed: int) -> Question:
    return with_distinct_mistakes(2, fitted_weight, Draws(seed, "fitted weight"))


def fitted_weight(draws: Draws) -> Numeric:
    sides, rolls = draws.choice([6, 8, 10, 12]), 20
    high = 1 + draws.below(3)
    count = draws.choice([n for n in range(3, 18) if abs(n / rolls - high / sides) > 0.1])
    odds, fair_odds = count / (rolls - count), high / (sides - high)
    answer = math.log(odds / fair_odds)
    return Numeric(
        rich(
            "A die has #1 faces, and you paint #2 of them red. A log-linear model of the face has "
            "one feature: 1 for a red face, and 0 for any other. Of #3 rolls, #4 are red. What is "
            "the feature's weight of maximum likelihood?",
            sides,
            high,
            rolls,
            count,
        ),
        answer,
        rich(
            r"The moments must match, so the model's odds of red, $#1 e^\theta / #2$, equal the "
            r"data's, $#3 / #4$. Solve for $\theta$.",
            high,
            sides - high,
            count,
            rolls - count,
        ),
        mistakes=distinct_from(
            answer,
            (
                math.log(odds),
                "$Z$ has a term for every face, so count the faces of each colour.",
            ),
            (odds / fair_odds, r"That is $e^\theta$. Take its natural logarithm."),
        ),
        hint="At the best weight, the feature's mean is the same in the model as in the data.",
    )


@practice
def review_crf_label(seed: int) -> Question:
    return with_distinct_mistakes(2, crf_label, Draws(seed, "CRF label"))


def crf_label(draws: Draws) -> Numeric:
    nodes, bond = [draws.shuffled(range(1, 7))[:2] for _ in range(3)], 2 + draws.below(4)
    trellis = Trellis(
        ["noun", "verb"],
        [[math.log(value) for value in node] for node in nodes],
        [[0, math.log(bond)], [math.log(bond), 0]],
    )
    answer = trellis.marginals()[1]["verb"]
    (_, alpha, _), (_, beta, _) = trellis.forward(), trellis.backward()
    return Numeric(
        rich(
            "A chain CRF labels three words. For this input, the table gives each label's factor, "
            "which is the exponential of its score. Two neighbouring labels have the factor #1 if "
            "they differ, and otherwise one. What is the chance that the middle word is a verb?",
            bond,
        ),
        answer,
        rich(
            r"For noun and verb, $\alpha_2$ is #1 and #2, and $\beta_2$ is #3 and #4. Multiply "
            "them label by label, and divide by their total, $Z(x) = #5$.",
            *(round(math.exp(it)) for it in [*alpha, *beta, trellis.log_partition]),
        ),
        mistakes=distinct_from(
            answer,
            (nodes[1][1] / sum(nodes[1]), "That reads the word alone. Its neighbours have a say."),
            (1 / (1 + math.exp(alpha[0] - alpha[1])), "The last word has a say too."),
        ),
        hint="Send a message to the middle from each end.",
        figure=table(
            ["Word", "Noun", "Verb"],
            [[word, *it] for word, it in zip(("First", "Middle", "Last"), nodes, strict=True)],
        ),
    )
