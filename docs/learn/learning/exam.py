"""The exam problems of the lesson on learning."""

from itertools import product
from math import exp
from typing import NamedTuple

from pgm_core import BayesianNetwork, Dataset, Dirichlet, Draws, naive_bayes
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    practice,
    question,
    rich,
    table,
)

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from, tells_apart


class Sensors(NamedTuple):
    """The answers to the worked problem."""

    fault: float
    error: float
    posterior: Dirichlet
    network: BayesianNetwork

    @property
    def both_wrong(self) -> float:
        return exp(self.posterior.log_marginal_likelihood({"wrong": 2}))


def sensors(days: dict[str, int]) -> Sensors:
    """Each key gives the fault and the two readings."""
    errors = sum(n for key, n in days.items() for reading in key[1:] if reading != key[0])
    total = sum(days.values())
    fault, error = sum(n for key, n in days.items() if key[0] == "1") / total, errors / (2 * total)
    counts = {"wrong": errors, "right": 2 * total - errors}
    readings = [error, 1 - error]
    network = network_of_bits({"F": [fault], "FA": readings, "FB": readings}, "Two sensors")
    return Sensors(fault, error, Dirichlet({"wrong": 2, "right": 4}).updated(counts), network)


SENSORS = sensors({"111": 2, "110": 1, "000": 7, "010": 1, "001": 1})
WORDS = ("prize", "agenda")


@practice
def spam_filter(seed: int) -> Question:
    draws = Draws(seed, "spam")
    sizes = {"spam": 5 + draws.below(6), "ham": 11 + draws.below(9)}
    found = {
        "spam": {"prize": sizes["spam"] - 1 - draws.below(3), "agenda": draws.below(3)},
        "ham": {"prize": draws.below(4), "agenda": 5 + draws.below(5)},
    }
    mail = Dataset(
        [
            {"Class": kind} | {word: "yes" if i < found[kind][word] else "no" for word in WORDS}
            for kind, size in sizes.items()
            for i in range(size)
        ]
    )
    k, n = found["spam"]["agenda"], sizes["spam"]
    a, b = draws.choice(  # A prior whose mode after these counts is neither the mean nor the MLE.
        [
            (a, b)
            for a, b in product((2, 3, 4), range(4, 10))
            if tells_apart((k + a - 1) / (n + a + b - 2), (k + a) / (n + a + b), k / n)
        ]
    )
    posterior = Dirichlet({"yes": a, "no": b}).updated({"yes": k, "no": n - k})
    mean, mode = posterior.mean["yes"], posterior.mode["yes"]
    both = mean * posterior.updated({"yes": 1}).mean["yes"]
    smooth = naive_bayes(mail, "Class", 1)
    cpts = {c: {word: smooth.tables[word][c, "yes"] for word in WORDS} for c in sizes}
    message = {"prize": "yes", "agenda": "no"}
    spam = smooth.marginals(message)["Class"]["spam"]
    share = smooth.tables["Class"]["spam"]
    joint = {c: smooth.probability({"Class": c} | message) for c in sizes}
    working = rich(
        r"Spam scores $#1 \times #2 \times (1 - #3) = #4$, and ham scores "
        r"$#5 \times #6 \times (1 - #7) = #8$. Divide the first by their sum.",
        *(share, *cpts["spam"].values(), joint["spam"]),
        *(1 - share, *cpts["ham"].values(), joint["ham"]),
    )
    return Multipart(
        "A naive Bayes filter sorts mail into spam and ham, by whether each of two words occurs. "
        r"The table counts its training messages. Let $\theta$ be the chance that a spam message "
        "has *agenda*.",
        Subquestion(
            Numeric(
                rich(
                    r"With a $\text{Beta}(#1, #2)$ prior, find the MAP estimate of $\theta$.", a, b
                ),
                mode,
                rich(
                    r"The posterior is $\text{Beta}(#1, #2)$, with mode $#3/#4$.",
                    a + k,
                    b + n - k,
                    a + k - 1,
                    a + b + n - 2,
                ),
                mistakes={
                    k / n: "That is the maximum-likelihood estimate.",
                    mean: "That is the posterior's mean. The MAP estimate is its mode.",
                },
            ),
            hints=["Add the counts for spam to the prior.", "For the mode, take 1 from each."],
        ),
        Subquestion(
            Numeric(
                "With that posterior, how probable is it that the next two spams both have "
                "*agenda*?",
                both,
                rich(
                    r"Predict one, count it, and predict again: "
                    r"$\frac{#1}{#2} \times \frac{#3}{#4}$.",
                    a + k,
                    a + b + n,
                    a + k + 1,
                    a + b + n + 1,
                ),
                mistakes=distinct_from(
                    both,
                    (mean, "That is for one message."),
                    (mean**2, "The first message changes the posterior."),
                ),
            ),
            hints=["The chance for one message is the posterior's mean.", "Then update again."],
        ),
        Subquestion(
            FillTable(
                "Now use a pseudocount of 1 in every table. Give each word's chance in each class.",
                cpts,
                "Add 1 to the messages that have the word, and 2 to the messages of the class.",
                heading="Class",
            ),
            hints=["A word has two states, present and absent. Each gets the pseudocount."],
        ),
        Subquestion(
            Numeric(
                "With that pseudocount, in the table of the class too, how probable is it that a "
                "message with *prize* but without *agenda* is spam?",
                spam,
                working,
                mistakes=distinct_from(
                    spam,
                    (joint["spam"], "That is the joint probability. Normalize it."),
                    (
                        smooth.marginals({"prize": "yes"})["Class"]["spam"],
                        "The absence of *agenda* is evidence too.",
                    ),
                ),
            ),
            weight=2,
            hints=["For each class, multiply its prior by one term for each word."],
        ),
        figure=table(
            ["Class", "Messages", *(f"With {word}" for word in WORDS)],
            [[kind, size, *found[kind].values()] for kind, size in sizes.items()],
        ),
        worked=rich(
            r"The posterior of $\theta$ is $\text{Beta}(#1, #2)$. Its mode is #3, and it gives "
            "the next two messages #4. With pseudocounts, the message is spam with probability #5.",
            a + k,
            b + n - k,
            mode,
            both,
            spam,
        ),
    )


Records = list[tuple[int, int]]


def learn_cpt(records: Records, rows: int, states: int, alpha: float) -> list[list[float]]:
    """Each record is (u, x). Entry [u][x] of the result is the estimate of p(x | u)."""
    counts = [[alpha] * states for _ in range(rows)]
    for u, x in records:
        counts[u][x] += 1
    return [[n / sum(row) if sum(row) else 1 / states for n in row] for row in counts]


@question
def write_counting() -> Question:
    def starter(records: Records, rows: int, states: int, alpha: float) -> list[list[float]]:
        """Each record is (u, x). Entry [u][x] of the result is the estimate of p(x | u)."""
        return [[0.0] * states for _ in range(rows)]

    def joint(records: Records, rows: int, states: int, alpha: float) -> list[list[float]]:
        total = len(records) + alpha * rows * states
        return [
            [(records.count((u, x)) + alpha) / total for x in range(states)] for u in range(rows)
        ]

    def one_alpha(records: Records, rows: int, states: int, alpha: float) -> list[list[float]]:
        counts = [[records.count((u, x)) for x in range(states)] for u in range(rows)]
        return [[(n + alpha) / (sum(row) + alpha) for n in row] for row in counts]

    days = [(0, 0), (0, 1), (0, 1), (0, 1), (1, 0)]
    return Code(
        "Complete `learn_cpt`. The parents' joint state `u` is below `rows`, and the child's state "
        "`x` is below `states`. Add `alpha` to each cell. Make a row uniform if it has no counts.",
        learn_cpt,
        starter,
        [
            Case(days, 2, 2, 0, gives=[[0.25, 0.75], [1.0, 0.0]]),
            Case(days, 2, 2, 1),
            Case([(0, 2), (0, 2), (1, 0)], 2, 3, 0.5, hint="The child has three states here."),
            Case(days, 3, 2, 0, hint="No record belongs to the last row."),
            Case([(1, 2)], 2, 3, 0, hint="A uniform row depends on the number of states."),
        ],
        "Each row is its own problem: start its cells at `alpha`, count, and divide by its total.",
        mistakes={
            joint: "That is the joint distribution. Normalize each row by itself.",
            one_alpha: "A row's total gains `alpha` for each of its cells, and may be zero.",
            lambda records, rows, states, alpha: learn_cpt(
                records, rows, states, 0
            ): "Use `alpha`.",
        },
    )
