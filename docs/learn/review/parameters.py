"""Review questions on learning a Bayesian network's tables, by counting and by EM."""

from pgm_core import DAG, BinomialMixture, Dataset, Dirichlet, Draws, fit
from site_plugins.kit import Numeric, Question, listed, plural, practice, rich

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from
from ..common.random_networks import tenths
from .models import with_distinct_mistakes


@practice
def review_smoothing(seed: int) -> Question:
    draws = Draws(seed, "smoothing")
    drinks, pseudocount = ("tea", "coffee", "juice"), 1 + draws.below(2)
    counts = dict(zip(drinks, draws.shuffled(range(9)), strict=False))
    orders = [{"Drink": drink} for drink in drinks for _ in range(counts[drink])]
    data, asked = Dataset(orders, {"Drink": drinks}), draws.choice(drinks)
    answer = fit(DAG.parse("Drink"), data, pseudocount).tables["Drink"][asked]
    return Numeric(
        rich(
            "A café sells three drinks, and has had #1. With a pseudocount of #2 for each drink, "
            "what is the estimated probability of #3?",
            listed([f"{plural(counts[drink], 'order')} for {drink}" for drink in drinks]),
            pseudocount,
            asked,
        ),
        answer,
        rich(
            r"Add #2 to every count, then normalize: "
            r"$(#1 + #2) / (#3 + 3 \times #2)$.",
            counts[asked],
            pseudocount,
            len(orders),
        ),
        mistakes=distinct_from(
            answer,
            (counts[asked] / len(orders), "That is maximum likelihood, with no smoothing."),
            (
                (counts[asked] + pseudocount) / (len(orders) + pseudocount),
                "All three drinks get the pseudocount, so the total grows by three of them.",
            ),
        ),
        hint="Treat the pseudocounts as extra orders.",
    )


@practice
def review_next_two(seed: int) -> Question:
    draws = Draws(seed, "next two")
    prior = {side: 1 + draws.below(4) for side in ("heads", "tails")}
    seen = {side: 2 + draws.below(5) for side in prior}
    posterior = Dirichlet(prior).updated(seen)
    after = posterior.updated({"heads": 1, "tails": 0})
    answer = posterior.mean["heads"] * after.mean["heads"]
    return Numeric(
        rich(
            "Your prior for a coin's chance of heads is Beta(#1, #2). You then see #3 heads and "
            "#4 tails. What is the posterior predictive chance that the next two tosses are both "
            "heads?",
            *prior.values(),
            *seen.values(),
        ),
        answer,
        rich(
            "The posterior is Beta(#1, #2), whose mean is #3. One more head would raise the mean "
            "to #4. By the chain rule, multiply the two.",
            *posterior.alphas.values(),
            posterior.mean["heads"],
            after.mean["heads"],
        ),
        mistakes={
            posterior.mean["heads"] ** 2: "The tosses are independent only given the coin's "
            "chance. A first head makes a second more likely.",
            posterior.mean["heads"]: "That is the chance for one toss.",
        },
        hint="Predict one toss, add it to the data, and predict again.",
    )


@practice
def review_expected_count(seed: int) -> Question:
    draws = Draws(seed, "expected count")
    prior, if_one, if_zero = (n / 10 for n in draws.shuffled(range(1, 10))[:3])
    rows = 10 * (1 + draws.below(5))
    net = network_of_bits({"h": [prior], "hv": [if_zero, if_one]})
    share = net.probability({"h": "1"}, {"v": "1"})
    return Numeric(
        rich(
            r"EM is fitting $h \to v$, with $h$ hidden. At present $p(h = 1) = #1$, "
            r"$p(v = 1 \mid h = 1) = #2$ and $p(v = 1 \mid h = 0) = #3$. The data have #4 rows "
            "with $v = 1$. What expected count does the E step give to $h = 1, v = 1$?",
            prior,
            if_one,
            if_zero,
            rows,
        ),
        rows * share,
        rich(
            r"By Bayes' rule $p(h = 1 \mid v = 1) = #1$, and each of the #2 rows counts that much.",
            share,
            rows,
        ),
        mistakes=distinct_from(
            rows * share,
            (share, f"That is the share of one row. There are {rows}."),
            (rows * prior, "Share out each row by the posterior of $h$, not by its prior."),
            (rows * prior * if_one, "That uses the joint probability. Divide by $p(v = 1)$."),
        ),
        hint="Each row is shared between $h = 0$ and $h = 1$.",
    )


@practice
def review_coin_round(seed: int) -> Question:
    return with_distinct_mistakes(2, coin_round, Draws(seed, "coin round"))


def coin_round(draws: Draws) -> Numeric:
    coins, heads = BinomialMixture(tenths(draws, 2)), draws.shuffled(range(4))[:2]
    runs = [(count, 3 - count) for count in heads]
    shares = coins.responsibilities(runs)
    answer = coins.maximized(runs, shares).chances[0]
    return Numeric(
        rich(
            "Each run picks coin A or coin B, with equal chance, and tosses it three times. EM's "
            "present guesses at their chances of heads are #1 and #2. One run had #3, and the "
            "other had #4. What is the guess for A after one round?",
            *coins.chances,
            *(plural(count, "head") for count in heads),
        ),
        answer,
        rich(
            "E step: A's responsibilities for the runs are #1 and #2. So it expects #3 heads and "
            "#4 tails. M step: normalize those counts.",
            *(share[0] for share in shares),
            *coins.expected_counts(runs, shares)[0],
        ),
        mistakes=distinct_from(
            answer,
            (sum(heads) / 6, "Weigh each run by A's responsibility for it."),
            (
                coins.expected_counts(runs, shares)[0][0] / 6,
                "Divide by A's expected number of tosses, and not by all six.",
            ),
        ),
        hint="Share out each whole run by Bayes' rule, and then count.",
    )
