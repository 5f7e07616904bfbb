"""Questions for the lesson on features."""

from math import log

from pgm_core import Draws, Factor, LogLinearModel
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Match,
    Numeric,
    Question,
    Symbolic,
    practice,
    prediction,
    question,
    rich,
    right,
    wrong,
)

from ..common.mistakes import distinct_from
from ..common.records import records


@prediction
def least_committed_die() -> Question:
    return Choose(
        "All you know is that a die's mean is 4.5. Which guess at its six probabilities assumes "
        "the least?",
        wrong("Half on 4 and half on 5", "The mean is right, but nothing ruled out four faces."),
        wrong("Raise the six, and keep the rest equal", "Nothing singled out the six."),
        right(
            "Each face's chance is the same multiple of the one before",
            "Of all the dice with that mean, this has the greatest entropy.",
        ),
    )


@question
def poisson_parameter() -> Question:
    return Symbolic(
        r"A Poisson count with mean $m$ has $p(x) = m^x e^{-m} / x!$. Write it as an exponential "
        r"family with $f(x) = x$. What is $\log Z$, in terms of the natural parameter $\theta$? "
        r"Take $h(x) = 1/x!$.",
        "exp(theta)",
        r"$m^x = e^{x \log m}$, so $\theta = \log m$ and $\log Z = m = e^\theta$. Its slope is "
        r"$e^\theta$ too, which is the mean.",
        variables={"theta": (-2, 2)},
        mistakes={"exp(exp(theta))": "That is $Z$. Take its logarithm."},
        hint=r"Write $m^x$ as $e^{\theta x}$. What is left is $1/Z$.",
    )


@question
def same_statistics() -> Question:
    return ChooseAll(
        "A die's only feature is its number of pips. Which sets of rolls give the same fitted die "
        "as the rolls 3, 4, 5?",
        right("2, 4, 6", "The mean is 4 again."),
        right("1, 5, 5, 5", "The mean is 4. More rolls make you surer, but do not move the fit."),
        right("4, 4", "The mean is 4. The fit still gives every face some probability."),
        wrong("3, 4, 5, 5", "The same faces appear, but the mean is 4.25."),
        wrong("4, 4, 1", "The commonest roll is 4, but the mean is 3."),
    )


@question
def bayes_as_a_weight() -> Question:
    spam, other = 0.6, 0.2
    answer = log(spam / (1 - spam)) - log(other / (1 - other))
    return Numeric(
        f"In a naive Bayes model, a word is in {spam:.0%} of spam and {other:.0%} of other mail. "
        r"Write the log-odds of spam as $b + \sum_i w_i x_i$, with $x_i = 1$ if word $i$ is "
        "present and 0 if not. What is this word's $w_i$?",
        answer,
        rich(
            r"Present, it adds $\log(#1/#2)$. Absent, it adds $\log(#3/#4)$, which goes into $b$. "
            "The weight is the difference.",
            *(spam, other, 1 - spam, 1 - other),
        ),
        mistakes={log(spam / other): "The word's absence is evidence too. Subtract what it adds."},
        hint="By how much do the log-odds change when the word appears? Use natural logarithms.",
    )


@question
def generative_or_not() -> Question:
    hmm, crf, both = "Only the HMM", "Only the CRF", "Both"
    return Match(
        "You label sequences with an HMM and with a chain CRF. Of which is each true?",
        {
            "It can sample new inputs": hmm,
            "Viterbi finds its best labels": both,
            "Training on labelled data needs inference": crf,
            "A label's factor may read the whole input": crf,
            "It can learn from inputs that have no labels": hmm,
        },
        "The HMM models the inputs, and is fitted by counting. The CRF takes them as given, and "
        "has a $Z(x)$. Given the inputs, both are chains.",
    )


@practice
def feature_gradient_practice(seed: int) -> Question:
    draws = Draws(seed, "feature")
    base, top = draws.choice([2, 3, 4]), draws.choice([2, 3])
    counts = [1 + draws.below(6) for _ in range(top + 1)]
    if counts[0] <= counts[-1]:  # The model leans to large values, so this keeps the slope off 0.
        counts[0] = counts[-1] + 1 + draws.below(3)
    values = [*map(str, range(top + 1))]
    model = LogLinearModel({"x": values}, {"x": ("x", int)}, {"x": log(base)})
    data = records(Factor({"x": values}, counts))
    seen, expected = model.averages(data)["x"], model.expectations()["x"]
    answer = seen - expected
    return Numeric(
        rich(
            r"A model of $x$ has one feature, $f(x) = x$, with weight $\theta = \log #1$. The "
            r"possible values are #2, and the data hold them #3 times. What is the slope of the "
            r"mean log-likelihood in $\theta$?",
            *(base, values, counts),
        ),
        answer,
        rich(
            "The values have the weights #1, so the model's mean is #2. The data's is #3. The "
            "slope is the data's less the model's.",
            *([base**x for x in range(top + 1)], expected, seen),
        ),
        mistakes=distinct_from(
            answer,
            (-answer, "Take the data's average less the model's."),
            (answer * len(data), "That is for the total. Divide by the number of records."),
            (seen - top / 2, "In the model, the values are not equally likely."),
        ),
        hint="Find the feature's average in the data, and its mean in the model.",
    )
