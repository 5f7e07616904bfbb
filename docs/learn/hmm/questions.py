"""Questions for the lesson on hidden Markov models."""

from pgm_core import Draws, HiddenMarkovModel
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

from ..common.mistakes import distinct_from
from .weather import UMBRELLA


@prediction
def can_it_find_itself() -> Question:
    return Choose(
        "Many cells of the maze have the same walls, and about one reading in three has a mistake "
        "in it. Can the robot ever become fairly sure where it is?",
        wrong(
            "No: it can never tell apart two cells with the same walls",
            "One reading cannot. But the two cells have different neighbours.",
        ),
        wrong(
            "No: the mistakes pile up as it goes",
            "Each reading also corrects the earlier ones, so old mistakes fade.",
        ),
        right(
            "Yes, after a few moves",
            "Many cells fit one reading, but few *paths* fit a whole run of them.",
        ),
    )


@question
def forecast_the_rain() -> Question:
    today, tomorrow, after = (it["rain"] for it in UMBRELLA.filter(["no", None, None]))
    return Numeric(
        "In the umbrella world, there is no umbrella on day 1. What is the probability of rain on "
        "day 3?",
        after,
        rich("Update to #1 for day 1. Then predict twice, to #2 and #3.", today, tomorrow, after),
        mistakes={today: "That is day 1. Now predict.", tomorrow: "That is day 2. Predict again."},
        hint="With nothing seen on days 2 and 3, they have a prediction and no update.",
    )


@question
def name_the_query() -> Question:
    return Match(
        "A ship's position is hidden, and a noisy fix arrives each hour. Which task is each?",
        {
            "Where are we now?": "Filtering",
            "Given the whole voyage's fixes, where were we at noon?": "Smoothing",
            "Which one route best explains the voyage?": "Viterbi",
            "Where will we be in three hours?": "Prediction",
            "How noisy are the fixes?": "Baum–Welch",
        },
        "Ask what is unknown (one state, a path or a table), and which observations you may use.",
    )


@question
def best_states_or_best_path() -> Question:
    return Choose(
        "You smooth the robot's walk, and take the most probable cell at each step. What can you "
        "say about that sequence of cells?",
        wrong("It is the Viterbi path", "Each cell is chosen alone, with the others summed out."),
        right(
            "It may jump through a wall",
            "Two neighbouring steps may owe their best cells to different paths. The sequence gets "
            "the most cells right on average, yet may have probability zero.",
        ),
        wrong(
            "It is possible, though it may not be the most probable path",
            "Nothing makes each step's choice agree with the next.",
        ),
        wrong(
            "On average it gets fewer cells right than the Viterbi path",
            "No sequence gets more right on average: it makes the best bet at every step.",
        ),
    )


@question
def expected_transitions() -> Question:
    stays, leaves = [0.6, 0.3, 0.1], [0.2, 0.4, 0.2]
    return Numeric(
        rich(
            r"An E step on four days gives $\xi_t(\text{rain}, \text{rain})$ = #1 and "
            r"$\xi_t(\text{rain}, \text{dry})$ = #2, for $t = 1, 2, 3$. What is the new "
            "probability that rain follows rain?",
            stays,
            leaves,
        ),
        sum(stays) / sum(stays + leaves),
        rich("Of #1 expected moves out of rain, #2 stay.", sum(stays + leaves), sum(stays)),
        mistakes={
            sum(stays) / 3: "Divide by the expected moves out of rain, not by all three moves.",
            sum(a / (a + b) for a, b in zip(stays, leaves, strict=True)) / 3: (
                "Add up the counts first, and divide once."
            ),
        },
    )


@question
def copies_of_a_particle() -> Question:
    fits = [UMBRELLA.emissions[z]["no"] for z in ["rain"] * 8 + ["dry"] * 2]
    return Numeric(
        "In the umbrella world, ten particles have just moved: eight are in rain and two are dry. "
        "You see no umbrella. How many do you expect to be dry after resampling?",
        10 * sum(fits[8:]) / sum(fits),
        rich("The dry ones hold #1 of a total weight of #2.", sum(fits[8:]), sum(fits)),
        mistakes={
            2: "That ignores the weights.",
            10 * fits[9] / (fits[0] + fits[9]): "Count each state's weight once for each particle.",
        },
        hint="Weigh each particle by the probability of no umbrella in its state.",
    )


@practice
def filtering_practice(seed: int) -> Question:
    draws = Draws(seed, "filtering")
    before = draws.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    stays, starts = (5 + draws.below(5)) / 10, (1 + draws.below(4)) / 10
    hit, false_alarm = (6 + draws.below(4)) / 10, (1 + draws.below(4)) / 10
    seen = draws.choice(["late", "on time"])
    model = HiddenMarkovModel.from_matrices(
        [before, 1 - before],
        [[stays, 1 - stays], [starts, 1 - starts]],
        [[hit, 1 - hit], [false_alarm, 1 - false_alarm]],
        states=["jammed", "clear"],
        symbols=["late", "on time"],
    )
    *_, step = model.filter_steps([None, seen])
    predicted, answer = step.predicted["jammed"], step.belief["jammed"]
    fits = [row[seen] for row in model.emissions.values()]
    return Numeric(
        f"You believe that a road is jammed with probability {before:g}. An hour later, a jam is "
        f"still there with probability {stays:g}, and a clear road has jammed with probability "
        f"{starts:g}. A bus is late with probability {hit:g} in a jam, and {false_alarm:g} "
        f"otherwise. The next hour's bus is {seen}. What is the probability of a jam then?",
        answer,
        rich(
            r"The prediction is #1. The update gives "
            r"$\frac{#1 \times #2}{#1 \times #2 + #3 \times #4}$.",
            *(predicted, fits[0], 1 - predicted, fits[1]),
        ),
        mistakes=distinct_from(
            answer,
            (predicted, "That is the prediction. Now weigh it by the bus."),
            (model.filter([seen])[0]["jammed"], "Let the hour pass before you update."),
            (predicted * fits[0], "That is a joint probability. Normalize it."),
        ),
        hint="Predict with the transitions, then update by Bayes' rule.",
    )
