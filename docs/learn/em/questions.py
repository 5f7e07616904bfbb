"""Questions for the lesson on EM."""

from pgm_core import BayesianNetwork, BinomialMixture, Dataset, Draws, Factor, em
from site_plugins.kit import (
    Choose,
    Match,
    Numeric,
    Question,
    practice,
    prediction,
    question,
    rich,
    right,
    wrong,
)

from ..common.binary_cpts import binary_cpt
from ..common.mistakes import distinct_from


@question
def share_a_receipt() -> Question:
    kind, (share, first, second) = {"Kind": ("1", "2")}, (0.4, 0.9, 0.2)
    tea = Factor(kind | {"Tea": ("yes", "no")}, [first, 1 - first, second, 1 - second])
    guess = BayesianNetwork([Factor(kind, [share, 1 - share]), tea])
    return Numeric(
        f"Your present guess is that {share:.0%} of customers are of kind 1 and order tea with "
        f"probability {first:g}. The rest order it with probability {second:g}. A receipt records "
        "only that tea was ordered. How much does it add to the expected count of kind 1?",
        guess.marginals({"Tea": "yes"})["Kind"]["1"],
        rich(
            r"It adds its posterior, $\frac{#1 \times #2}{#1 \times #2 + #3 \times #4}$. "
            "The rest of the receipt goes to kind 2.",
            share,
            first,
            1 - share,
            second,
        ),
        mistakes={
            1: "EM does not give the whole receipt to the likelier kind. It shares it out.",
            share: "That is the prior. The tea is evidence for kind 1.",
            share * first: "That is the chance of kind 1 *and* tea. Divide by the chance of tea.",
            first / (first + second): "That treats the kinds as equally common. Use their shares.",
        },
        hint="Use Bayes' rule to find the chance of kind 1 given tea.",
    )


@question
def what_em_promises() -> Question:
    return Choose(
        "You run EM twice on the same data, with no pseudocount, from different guesses. Which "
        "result would prove that your program has a bug?",
        wrong(
            "The runs settle at different log-likelihoods",
            "That is common. Each run climbs the hill that it starts on.",
        ),
        right(
            "The log-likelihood drops in one round",
            "Rounding error apart, a round of EM can only raise it or leave it alone.",
        ),
        wrong(
            "Kind 1 in one run is kind 2 in the other",
            "The data never name the kinds, so swapping the names leaves the likelihood as it was.",
        ),
        wrong(
            "One run fits the data better than the true tables do",
            "That is to be expected. The fit follows the accidents of this sample too.",
        ),
    )


@prediction
def five_heads() -> Question:
    runs = [(5, 5)]
    ((share, _),) = BinomialMixture([0.6, 0.5]).responsibilities(runs)
    return Choose(
        "You guess that coin A shows heads with probability 0.6, and B with 0.5. One run has five "
        "heads in ten. How much of that run should count towards A?",
        wrong("None of it", "B explains it best, but A explains it nearly as well."),
        right(
            "A little under half",
            rich("B explains it only slightly better, so A's posterior probability is #1.", share),
        ),
        wrong("Exactly half", "That was the chance before you saw the tosses. They favour B."),
    )


@question
def bound_after_a_round() -> Question:
    return Numeric(
        "Before a round of EM, the log-likelihood is −120. The M step raises the lower bound by 6. "
        "At the new parameters, the KL divergences from the E step's shares to the new posteriors "
        "add up to 3. What is the new log-likelihood?",
        -120 + 6 + 3,
        "The E step put the bound at −120, and the M step took it to −114. The log-likelihood is "
        "the bound plus the gap.",
        mistakes={
            -120 + 6: "That is the bound. The log-likelihood lies above it.",
            -120 + 6 - 3: "The bound is the lower of the two, so add the gap.",
        },
        hint="Where was the bound just after the E step?",
    )


@question
def why_it_is_missing() -> Question:
    complete, random, not_random = "Completely at random", "At random only", "Not at random"
    return Match(
        "A clinic records each patient's age and, usually, blood pressure. In each case, how is "
        "the blood pressure missing?",
        {
            "Nurses more often skip it for the young": random,
            "The meter shows an error above its range": not_random,
            "A flat battery loses some readings": complete,
            "Patients who feel their pressure is high refuse, and they are often right": not_random,
        },
        "Ask whether a gap tells you anything about the pressure, once you know the age. Skipping "
        "the young makes gaps commoner at low pressures, but age accounts for that.",
    )


@practice
def expected_count_practice(seed: int) -> Question:
    draws = Draws(seed, "expected")
    prior = (1 + draws.below(9)) / 10
    wet = [(1 + draws.below(4)) / 10, (6 + draws.below(4)) / 10]
    guess = BayesianNetwork([binary_cpt("Rain", yes=[prior]), binary_cpt("Rain", "Wet", yes=wet)])
    rainy, dry, gaps = 1 + draws.below(6), 1 + draws.below(6), 3 + draws.below(7)
    grass = draws.choice(["wet", "dry"])
    seen = {"Wet": "yes" if grass == "wet" else "no"}
    days = [{"Rain": "yes"} | seen] * rainy + [{"Rain": "no"} | seen] * dry + [seen] * gaps
    step = em(guess, Dataset(days, guess.states), max_iterations=1)
    share, answer = guess.marginals(seen)["Rain"]["yes"], step.network.tables["Rain"]["yes"]
    return Numeric(
        f"Rain is the only parent of Wet. You guess that it rains with probability {prior:g}, and "
        f"that the grass is wet with probability {wet[1]:g} after rain and {wet[0]:g} otherwise. "
        f"The grass was {grass} on all {len(days)} days of a diary. It rained on {rainy}, did not "
        f"on {dry}, and on {gaps} the entry for rain is missing at random. What is the chance of "
        "rain after one round of EM?",
        answer,
        rich(
            r"By Bayes' rule each gap counts as #1 of a rainy day, so it is "
            r"$(#2 + #3 \times #1)/#4$.",
            *(share, rainy, gaps, len(days)),
        ),
        mistakes=distinct_from(
            answer,
            (rainy / (rainy + dry), "That drops the days with gaps. Share them out."),
            ((rainy + gaps * prior) / len(days), "Fill a gap with its posterior, not its prior."),
            (share, "That is the share of one gap. Now count all the days."),
        ),
        hint=f"First find the chance of rain, given {grass} grass.",
    )
