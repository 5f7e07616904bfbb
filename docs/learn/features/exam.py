"""The exam problems of the lesson on features."""

from itertools import pairwise
from math import exp, log

from pgm_core import Draws, LinearChainCRF, LogLinearModel
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    number,
    practice,
    question,
    rich,
    table,
)

from ..common.mistakes import distinct_from

# The worked problem: the tags of "dogs bark".
BARK = LogLinearModel(
    {"Dogs": ["N", "V"], "Bark": ["N", "V"]},
    {
        "plural": ("Dogs", lambda tag: tag == "N"),
        "order": (("Dogs", "Bark"), lambda a, b: (a, b) == ("N", "V")),
        "verbs": (("Dogs", "Bark"), lambda a, b: [a, b].count("V")),
    },
    {"plural": log(3), "order": log(2)},
)


@practice
def tag_three_words(seed: int) -> Question:
    draws = Draws(seed, "tags")
    capital, same = draws.choice([2, 3, 4, 5]), draws.choice([2, 3, 4])
    pattern = draws.choice(["Xxx", "XXx", "xXx", "xXX", "XxX", "xxX"])
    truth = draws.choice(["NOO", "NNO", "ONO", "ONN", "NON", "OON"])
    inputs = [["capital" if it == "X" else "small"] for it in pattern]
    small = draws.choice([2, 3])
    crf = LinearChainCRF(
        ["N", "O"],
        {"capital": {"N": log(capital)}, "small": {"O": log(small)}},
        {y: {y: log(same)} for y in "NO"},
    )
    trellis = crf.trellis(inputs)
    alpha = [[exp(it) for it in logs] for logs in trellis.forward()]
    beta = [[exp(it) for it in logs] for logs in trellis.backward()][::-1]
    z, chance = exp(trellis.log_partition), exp(crf.log_probability(inputs, truth))
    middle = crf.marginals(inputs)[1]["N"]
    agree = [pairs["N", "N"] + pairs["O", "O"] for pairs in trellis.pair_marginals()]
    seen = sum(a == b for a, b in pairwise(truth))
    _, _, moves = crf.gradient([(inputs, truth)])
    slope = moves["N"]["N"] + moves["O"]["O"]
    return Multipart(
        rich(
            r"A chain CRF labels each word N (a name) or O (other). Its features count the "
            r"capitalized words labelled N, with weight $\log #1$; the small words labelled O, "
            r"with $\log #2$; and the neighbouring pairs with equal labels, with $\log #3$. The "
            r"three words of a sentence are #4. Their true labels are #5.",
            *(capital, small, same),
            ["capitalized" if it == "X" else "small" for it in pattern],
            list(truth),
        ),
        Subquestion(
            Numeric(
                "Find $Z(x)$.",
                round(z),
                rich("The forward messages end at #1 and #2. Add them.", *map(round, alpha[2])),
            ),
            weight=2,
            hints=[
                r"A feature with weight $\log k$ multiplies by $k$ each time that it fires.",
                "Run the forward algorithm, or list all eight labellings.",
            ],
        ),
        Subquestion(
            Numeric(
                "What is the probability of the true labels?",
                chance,
                rich("Their potentials multiply to #1, out of #2.", round(chance * z), round(z)),
            ),
            hints=["Multiply three node potentials and two edge potentials, and divide by $Z$."],
        ),
        Subquestion(
            Numeric(
                "What is the probability that the second word is a name?",
                middle,
                rich(
                    r"$\alpha_2(N)\, \beta_2(N) / Z = #1 \times #2 / #3$.",
                    *map(round, (alpha[1][0], beta[1][0], z)),
                ),
                mistakes=distinct_from(
                    middle, (alpha[1][0] / sum(alpha[1]), "That leaves out the third word.")
                ),
            ),
            hints=["Multiply the forward and the backward message."],
        ),
        Subquestion(
            Numeric(
                "Find the slope of this sentence's log-likelihood in the weight of equal labels.",
                slope,
                rich("The true count is #1, and the expected count is #2 + #3.", seen, *agree),
                mistakes=distinct_from(slope, (-slope, "It is the data's count less the model's.")),
            ),
            weight=2,
            hints=["Find the probability that each of the two pairs has equal labels."],
        ),
        worked=table(
            ["Word", "Label", rich(r"$\alpha$"), rich(r"$\beta$")],
            [
                [t + 1, y, number(round(alpha[t][j])), number(round(beta[t][j]))]
                for t in range(3)
                for j, y in enumerate("NO")
            ],
            numeric=(2, 3),
        ),
    )


Vector = list[float]


def gradient(theta: Vector, f: list[Vector], data: list[int]) -> Vector:
    """f[x][k] is feature k of outcome x. Return the gradient of the mean log-likelihood."""
    ks = range(len(theta))
    scores = [sum(theta[k] * own[k] for k in ks) for own in f]
    weights = [exp(score - max(scores)) for score in scores]
    p = [weight / sum(weights) for weight in weights]
    seen = [sum(f[x][k] for x in data) / len(data) for k in ks]
    expected = [sum(p[x] * f[x][k] for x in range(len(f))) for k in ks]
    return [seen[k] - expected[k] for k in ks]


@question
def write_feature_gradient() -> Question:
    def starter(theta: Vector, f: list[Vector], data: list[int]) -> Vector:
        """f[x][k] is feature k of outcome x. Return the gradient of the mean log-likelihood."""
        return [0.0 for _ in theta]

    def scaled(by: float, slopes: Vector) -> Vector:
        return [by * slope for slope in slopes]

    die: list[Vector] = [[pips] for pips in range(1, 7)]
    pair: list[Vector] = [[0, 1], [1, 0], [1, 0], [2, 1]]
    return Code(
        "Complete `gradient`, for a log-linear model whose outcomes are numbered from 0. `data` "
        "lists the outcomes that were seen.",
        gradient,
        starter,
        [
            Case([0.2], die, [2, 5]),
            Case([0.0], die, [5, 5, 0]),
            Case([0.5, -1.0], pair, [0, 1, 3, 3]),
            Case([200.0], die, [4], hint="Subtract the largest score before you exponentiate."),
        ],
        "Each slope is the feature's average in the data, less its mean in the model.",
        mistakes={
            lambda theta, f, data: scaled(-1, gradient(theta, f, data)): (
                "That points downhill. Take the data's average less the model's."
            ),
            lambda theta, f, data: scaled(len(data), gradient(theta, f, data)): (
                "That is for the total. Divide by the number of records."
            ),
            lambda theta, f, data: gradient(scaled(0, theta), f, data): (
                "Weigh each outcome by its probability in the model."
            ),
        },
    )
