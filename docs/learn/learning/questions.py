"""Questions for the lesson on learning tables."""

from pgm_core import DAG, Dataset, Dirichlet, Draws, fit
from site_plugins.kit import (
    Choose,
    Numeric,
    Question,
    Symbolic,
    View,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.mistakes import distinct_from
from .tennis import classifier


@prediction
def three_wet_days() -> Question:
    return Choose(
        "The grass is wet on each of your first three mornings. Which value for the chance of wet "
        "grass makes those three days most probable?",
        wrong(
            "0.5",
            rich("That gives the three days a probability of $0.5^3 = #1$. Try higher.", 0.5**3),
        ),
        wrong(
            "0.8",
            rich(
                "It is a sensible belief, as you will see. But it gives the three days only "
                "$0.8^3 = #1$, and a higher value gives more.",
                0.8**3,
            ),
        ),
        right(
            "1",
            "It makes the three days certain. It also says that the grass can never be "
            "dry, which is a lot to conclude from three days.",
        ),
    )


@question
def smooth_three_states() -> Question:
    grades = Dataset([{"Grade": grade} for grade in "AAAAABB"], {"Grade": ("A", "B", "C")})
    return Numeric(
        "A grade is A, B or C. You have seen five As, two Bs and no Cs. With a pseudocount of 1, "
        "what is your estimate of the chance of a C?",
        fit(DAG.parse("Grade"), grades, pseudocount=1).tables["Grade"]["C"],
        "Each of the three grades gains an imaginary student, so C has one of ten.",
        mistakes={
            0: "That is the maximum-likelihood estimate. Add the pseudocount first.",
            1 / 7: "The total must grow too, or the three chances will add up to more than one.",
            1 / 8: "A and B each get a pseudocount too, so the total grows by three.",
            1 / 9: "There are three grades here, not two, so the total grows by three.",
        },
        hint="Add one to each of the three counts, then normalize.",
    )


@question
def waiting_for_rain() -> Question:
    return Symbolic(
        "It rains each day with probability $p$, so a wait of $x$ dry days before the next rain "
        "has probability $(1 - p)^x p$. You record $n$ waits, with $s$ dry days in all. What is "
        "the maximum-likelihood estimate of $p$?",
        "n / (n + s)",
        r"The log-likelihood is $n \log p + s \log(1 - p)$: that of $n$ wet days and $s$ dry ones.",
        variables={"n": range(1, 30), "s": range(1, 60)},
        mistakes={
            "n / s": "That is the odds of rain, and can exceed 1.",
            "s / (n + s)": "That is the chance of a dry day.",
        },
        hint="Multiply the waits' probabilities, take the logarithm, and set its slope to zero.",
    )


@question
def mode_of_a_posterior() -> Question:
    posterior = Dirichlet({"wet": 2, "dry": 3}).updated({"wet": 4})
    return Numeric(
        r"Your prior for the chance of wet grass is $\text{Beta}(2, 3)$. Then you see four wet "
        "days and no dry ones. What is the MAP estimate?",
        posterior.mode["wet"],
        r"The posterior is $\text{Beta}(6, 3)$, whose density $\theta^5 (1 - \theta)^2$ "
        "peaks at 5/7.",
        mistakes={
            posterior.mean["wet"]: "That is the posterior's mean. The MAP estimate is its mode.",
            1: "That is the maximum-likelihood estimate, which ignores the prior.",
            1 / 3: "That is the prior's mode. Add the counts first.",
        },
        hint="Add the counts to the prior's two numbers. Then write down the density's exponents.",
    )


@prediction
def overcast_but_awful() -> Question:
    day = {"Outlook": "overcast", "Temperature": "hot", "Humidity": "high", "Wind": "strong"}
    return Choose(
        "All four overcast days had tennis. Another is overcast but hot, humid and windy, and "
        "each of those counts against it. With no smoothing, what is its chance of tennis?",
        wrong("Under a half", "Three features are against it, but they multiply and do not vote."),
        wrong(
            "A little over a half",
            rich(
                "That needs smoothing: with a pseudocount of 1 it is #1.",
                classifier(1).marginals(day)["Play"]["yes"],
            ),
        ),
        right(
            "Exactly 1",
            "The model thinks an overcast day without tennis impossible, and nothing that "
            "multiplies a zero can change it.",
        ),
    )


@question
def counted_twice() -> Question:
    model = classifier()
    prior, humid = model.tables["Play"], model.tables["Humidity"].condition({"Humidity": "high"})
    return Numeric(
        "There were 9 days of tennis, 3 of them humid, and 5 days without, 4 of them humid. By "
        "mistake, the column for humidity is copied, and naive Bayes takes the copy for another "
        "feature. With no smoothing, what chance of tennis does it give to a day known only to be "
        "humid, in both columns?",
        (prior * humid * humid).normalize()["yes"],
        r"The odds are $\frac{9}{5} \times \left(\frac{3/9}{4/5}\right)^2 = \frac{5}{16}$, so the "
        "chance is 5/21. The copy says nothing new, yet it has moved the answer from 3/7.",
        mistakes={
            3 / 7: "That is what it should say. But the model takes the copy for fresh evidence.",
            5 / 16: "Those are the odds. Turn them into a probability.",
            (humid * humid).normalize()["yes"]: "You have left out the prior.",
        },
        hint="Multiply the prior odds by the likelihood ratio, once for each column.",
    )


@practice
def estimate_practice(seed: int) -> Question:
    draws = Draws(seed, "estimate")
    states = {"Weather": ("dry", "wet"), "Travel": ("bus", "bike", "walk")[: 2 + draws.below(2)]}
    weathers, ways = states.values()
    days = [
        {"Weather": weather, "Travel": way}
        for weather in weathers
        for way in ways
        for _ in range(1 + draws.below(12))
    ]
    data, added = Dataset(days, states), draws.choice([0, 0, 1, 2])
    weather, way = draws.choice(weathers), draws.choice(ways)
    estimate = fit(DAG.parse("Weather>Travel"), data, added).tables["Travel"][weather, way]

    counts = data.counts("Weather", "Travel")
    hits, total = counts[weather, way], data.counts("Weather")[weather]
    likely = {
        (hits + added) / (len(data) + added * len(counts)): "That is a share of all the days. "
        f"Only the {weather} days belong to this row.",
        (hits + added) / (data.counts("Travel")[way] + added * len(weathers)): "That is the chance "
        "of the weather given the way of travelling. Divide by the row's total, not the column's.",
        (hits + added) / (total + added): "Every cell of the row gets the pseudocount, so the "
        f"total grows by {added * len(ways)}.",
        (hits + added) / total: "Add the pseudocounts to the total too.",
        hits / total: "That is the maximum-likelihood estimate. Add the pseudocount to each cell.",
    }

    def tally(worked: bool) -> View:
        def cell(count: float) -> str:
            return f"{count:g} + {added}" if worked and added else f"{count:g}"

        rows = [[own, *(cell(counts[own, each]) for each in ways)] for own in weathers]
        return table(
            ["Weather", *ways],
            rows,
            title="Days",
            tones={weathers.index(weather): "green"} if worked else None,
            numeric=range(1, len(ways) + 1),
        )

    method = f"with a pseudocount of {added}" if added else "by maximum likelihood"
    return Numeric(
        rich(
            r"The weather is the only parent of how you travel. Estimate $p(#1 \mid #2)$ #3.",
            way,
            weather,
            method,
        ),
        estimate,
        rich(
            "Divide the cell by the total of its row: $#1/#2$.",
            hits + added,
            total + added * len(ways),
        ),
        mistakes=distinct_from(estimate, *likely.items()),
        hint=f"Use only the row for {weather} days.",
        figure=tally(False),
        worked=tally(True),
    )
