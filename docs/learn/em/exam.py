"""The exam problems of the lesson on EM."""

from pgm_core import BinomialMixture, Dataset, Draws, em_steps
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    View,
    fixed,
    listed,
    number,
    practice,
    question,
    rich,
    table,
)

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from

# The worked problem: its records, the first guess, and the network after one round.
RECORDS = Dataset([[*day] for day in ("11", "00", "01", "1?", "?1")], names=("A", "B"), missing="?")
GAPS = list(
    em_steps(
        network_of_bits({"A": [0.5], "AB": [0.2, 0.6]}),
        RECORDS,
        max_iterations=1,
    )
)


def record_chances(rounds: int) -> View:
    """The probability of each of the worked problem's records."""
    return listed(number(GAPS[rounds].network.probability(record)) for record in RECORDS)


@practice
def two_machines(seed: int) -> Question:
    draws = Draws(seed, "machines")
    weight = draws.choice([0.3, 0.4, 0.6, 0.7])
    a, b = draws.choice([0.5, 0.6, 0.7]), draws.choice([0.2, 0.3, 0.4])
    size = 3 + draws.below(2)
    flawed = [1 + draws.below(2), *draws.shuffled([0, 3])]
    runs = [(k, size - k) for k in flawed]
    old, new = BinomialMixture([a, b], [weight, 1 - weight]).em_steps(runs, 1)
    shares = old.responsibilities(runs)
    first = [q for q, _ in shares]
    (bad, good), _ = old.expected_counts(runs, shares)
    k, rest = runs[0]
    joints = weight * a**k * (1 - a) ** rest, (1 - weight) * b**k * (1 - b) ** rest
    even = BinomialMixture([a, b]).responsibilities(runs)[0][0]
    return Multipart(
        rich(
            r"Each box of #1 bolts comes from machine A, with probability $\pi$, or else from B. A "
            r"bolt from A is flawed with probability $\theta_A$, and one from B with $\theta_B$, "
            r"independently. Three unlabelled boxes have #2, #3 and #4 flawed bolts. Start EM at "
            r"$\pi = #5$, $\theta_A = #6$ and $\theta_B = #7$.",
            *(size, *flawed, weight, a, b),
        ),
        Subquestion(
            Numeric(
                "What is machine A's responsibility for the first box?",
                first[0],
                rich(
                    r"A scores $#1 \times #2^{#3} \times #4^{#5} = #6$, and B scores #7.",
                    *(weight, a, k, 1 - a, rest, *joints),
                ),
                mistakes=distinct_from(
                    first[0],
                    (even, r"That leaves out $\pi$."),
                    (joints[0], "That is the joint probability. Normalize it."),
                ),
            ),
            hints=["Use Bayes' rule. Any binomial coefficient cancels."],
        ),
        Subquestion(
            Numeric(
                rich(
                    r"A's responsibilities for the boxes are #1, #2 and #3. Find the new $\pi$.",
                    *(fixed(q, 4) for q in first),
                ),
                new.weights[0],
                rich("A is expected to have made #1 of the three boxes.", sum(first)),
                mistakes=distinct_from(
                    new.weights[0], (sum(first), "That is a count. Normalize it.")
                ),
            ),
            hints=["Add up A's shares of the boxes."],
        ),
        Subquestion(
            Numeric(
                r"Find the new $\theta_A$.",
                new.chances[0],
                rich("A is expected to have made #1 flawed bolts, out of #2.", bad, bad + good),
                mistakes=distinct_from(
                    new.chances[0],
                    (bad / (3 * size), "Divide by A's share of the bolts, not by all of them."),
                    (bad / sum(first), "That is per box. Give the chance for one bolt."),
                ),
            ),
            weight=2,
            hints=["Weight each box's flawed bolts, and all its bolts, by A's responsibility."],
        ),
        Subquestion(
            Numeric(
                r"Find the new $\theta_B$.",
                new.chances[1],
                rich(
                    "B gets what A left: #1 flawed bolts, out of #2.",
                    sum(flawed) - bad,
                    3 * size - bad - good,
                ),
            ),
            hints=["The two responsibilities for a box add up to one."],
        ),
        worked=table(
            ["Box", "Flawed", "A's share", "B's share"],
            [[i + 1, flawed[i], *map(fixed, q)] for i, q in enumerate(shares)],
            title=rich(
                r"The round gives $\pi = #1$, $\theta_A = #2$ and $\theta_B = #3$, and raises the "
                "log-likelihood by #4.",
                new.weights[0],
                *new.chances,
                new.log_likelihood(runs) - old.log_likelihood(runs),
            ),
            numeric=(1, 2, 3),
        ),
    )


Runs = list[tuple[int, int]]
Guess = tuple[float, float, float]


def em_round(runs: Runs, pi: float, a: float, b: float) -> Guess:
    """Each run is (heads, tails). Return the new pi, a and b."""
    shares = heads_a = tosses_a = heads_b = tosses_b = 0.0
    for heads, tails in runs:
        joint_a = pi * a**heads * (1 - a) ** tails
        joint_b = (1 - pi) * b**heads * (1 - b) ** tails
        q = joint_a / (joint_a + joint_b)
        shares += q
        heads_a += q * heads
        tosses_a += q * (heads + tails)
        heads_b += (1 - q) * heads
        tosses_b += (1 - q) * (heads + tails)
    return shares / len(runs), heads_a / tosses_a, heads_b / tosses_b


@question
def write_em() -> Question:
    def starter(runs: Runs, pi: float, a: float, b: float) -> Guess:
        """Each run is (heads, tails). Return the new pi, a and b."""
        return pi, a, b

    def hard(runs: Runs, pi: float, a: float, b: float) -> Guess:
        coins = BinomialMixture([a, b], [pi, 1 - pi])
        whole = [(1, 0) if q > 0.5 else (0, 1) for q, _ in coins.responsibilities(runs)]
        new = coins.maximized(runs, whole)
        return new.weights[0], new.chances[0], new.chances[1]

    runs = [(5, 5), (9, 1), (8, 2), (4, 6), (7, 3)]
    return Code(
        "Complete `em_round`, one round of EM for two coins. Coin A is picked with probability "
        "`pi`, and the coins show heads with probabilities `a` and `b`.",
        em_round,
        starter,
        [
            Case(runs, 0.5, 0.6, 0.5),
            Case(runs, 0.2, 0.9, 0.4),
            Case([(2, 0), (1, 6), (3, 1)], 0.4, 0.7, 0.2, hint="Runs may differ in length."),
            Case(runs, 0.3, 0.5, 0.5, hint="With equal coins, each share is the prior."),
        ],
        "Share each run out by Bayes' rule, add up the shares, and normalize.",
        mistakes={
            hard: "That gives each run wholly to the likelier coin. Share it out.",
            lambda runs, pi, a, b: em_round(runs, 0.5, a, b): "The E step needs `pi` too.",
            lambda runs, pi, a, b: (pi, *em_round(runs, pi, a, b)[1:]): "Update `pi` too.",
        },
    )
