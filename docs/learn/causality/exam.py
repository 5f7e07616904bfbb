"""The exam problems of the lesson on causes."""

from pgm_core import Draws, back_door_adjustment, front_door_adjustment
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    practice,
    question,
    rich,
    table,
)

from ..common.binary_cpts import BITS, network_of_bits
from ..common.mistakes import distinct_from

# The worked problem, and its answer through the front door.
COURSE = network_of_bits(
    {"Z": [0.5], "ZX": [0.2, 0.8], "XM": [0.25, 0.75], "MZY": [0.1, 0.5, 0.5, 0.9]}
)
THROUGH = front_door_adjustment(COURSE.joint(["X", "M", "Y"]), "X", "Y", "M")["1", "1"]


def passes(**given: int) -> float:
    return COURSE.probability({"Y": "1"}, {name: BITS[bit] for name, bit in given.items()})


@practice
def front_door_by_hand(seed: int) -> Question:
    draws = Draws(seed, "front door")
    x = draws.choice([0.2, 0.3, 0.4, 0.6])
    ms = [(1 + draws.below(3)) / 10, (6 + draws.below(4)) / 10]
    ys = [(low + draws.below(2)) / 10 for low in (1, 5, 4, 8)]
    seen = network_of_bits({"X": [x], "XM": ms, "MXY": ys})
    joint, naive = seen.joint(["X", "M", "Y"]), seen.probability({"Y": "1"}, {"X": "1"})
    low, high = (back_door_adjustment(joint, "M", "Y", "X")[m, "1"] for m in BITS)
    without, done = (front_door_adjustment(joint, "X", "Y", "M")[it, "1"] for it in BITS)
    average = r"It is $#1 \times #2 + #3 \times #4$."
    return Multipart(
        rich(
            "Joining a gym ($X$) affects fitness ($Y$) only through exercise ($M$). Hidden good "
            "health affects joining and fitness, but affects exercise only through joining. All "
            "are binary. A survey finds $p(X = 1) = #1$, and the chances in this table.",
            x,
        ),
        Subquestion(
            Numeric(
                r"Find $p(Y = 1 \mid X = 1)$.",
                naive,
                rich(average, 1 - ms[1], ys[1], ms[1], ys[3]),
            ),
            hints=["Sum $M$ out, within the column for $X = 1$."],
        ),
        Subquestion(
            Numeric(
                r"Find $p(Y = 1 \mid \text{do}(M = 1))$.",
                high,
                rich(average, 1 - x, ys[2], x, ys[3]),
                mistakes=distinct_from(
                    high,
                    (seen.probability({"Y": "1"}, {"M": "1"}), "That is seeing. Weight by $p(x)$."),
                ),
            ),
            hints=["$X$ blocks the back door from $M$ to $Y$, so adjust for it."],
        ),
        Subquestion(
            Numeric(
                r"Find $p(Y = 1 \mid \text{do}(X = 1))$.",
                done,
                rich(average, 1 - ms[1], low, ms[1], high),
                mistakes=distinct_from(
                    done, (naive, "That is seeing, which good health confounds.")
                ),
            ),
            weight=2,
            hints=[
                r"You also need $p(Y = 1 \mid \text{do}(M = 0))$.",
                r"Average the two effects of $M$, with the weights $p(m \mid X = 1)$.",
            ],
        ),
        Subquestion(
            Numeric(
                "Find the average causal effect of joining on fitness.",
                done - without,
                rich(
                    r"With $\text{do}(X = 0)$ the chance is #1. Take that from #2.", without, done
                ),
            ),
            hints=[r"Repeat the last step for $\text{do}(X = 0)$, and subtract."],
        ),
        figure=table(
            ["", rich("$x = 0$"), rich("$x = 1$")],
            [
                [rich(r"$p(M = 1 \mid x)$"), *ms],
                [rich(r"$p(Y = 1 \mid M = 0, x)$"), *ys[:2]],
                [rich(r"$p(Y = 1 \mid M = 1, x)$"), *ys[2:]],
            ],
        ),
        worked=rich(
            "Setting $M$ to 0 or 1 gives fitness the chance #1 or #2, and joining raises the "
            r"chance of exercise by #3. So the effect is $#3 \times (#2 - #1) = #4$.",
            *(low, high, ms[1] - ms[0], done - without),
        ),
    )


Records = list[tuple[int, int, int]]


def adjusted(records: Records, x: int) -> float:
    """Each record is (z, x, y), and y is 0 or 1."""
    total = 0.0
    for z in sorted({record[0] for record in records}):
        stratum = [record for record in records if record[0] == z]
        outcomes = [y for _, given, y in stratum if given == x]
        total += sum(outcomes) / len(outcomes) * len(stratum) / len(records)
    return total


@question
def write_adjustment() -> Question:
    def starter(records: Records, x: int) -> float:
        """Each record is (z, x, y), and y is 0 or 1."""
        return 0.0

    def pooled(records: Records, x: int) -> float:
        return adjusted([(0, given, y) for _, given, y in records], x)

    def unweighted(records: Records, x: int) -> float:
        zs = sorted({z for z, _, _ in records})
        return sum(adjusted([it for it in records if it[0] == z], x) for z in zs) / len(zs)

    few = [(0, 1, 1), (0, 0, 1), (0, 0, 0), (0, 0, 1), (0, 0, 1), (1, 1, 0), (1, 1, 1), (1, 0, 0)]
    more = [*few, (2, 0, 1), (2, 1, 0), (2, 1, 0), (2, 1, 1)]
    return Code(
        r"Complete `adjusted`, which estimates $p(Y = 1 \mid \text{do}(x))$ by adjusting for $Z$. "
        "Each value of $Z$ that occurs has records with both values of $X$.",
        adjusted,
        starter,
        [
            Case(few, 1),
            Case(few, 0),
            Case(more, 1, hint="$Z$ may have more than two values."),
            Case([(5, 1, 1), (5, 1, 0), (5, 0, 0)], 1, hint="Use the values of $Z$ that occur."),
        ],
        "Find the rate in each stratum, and weight it by that stratum's share of all the records.",
        mistakes={
            pooled: r"That is $p(Y = 1 \mid x)$. Weight each stratum by $p(z)$, not $p(z \mid x)$.",
            unweighted: "The strata differ in size. Weight each by its share of the records.",
        },
    )
