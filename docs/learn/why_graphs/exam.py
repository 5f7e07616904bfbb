"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from pgm_core import DAG, Draws
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    column,
    diagram,
    number,
    practice,
    question,
    rich,
    row,
)

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from
from ..common.parameter_counts import parameters
from ..common.random_networks import chance_table, network_of_tenths

SCREENING = network_of_bits({"d": [0.02], "dx": [0.05, 0.9], "dy": [0.1, 0.8]})


def screening(event: str, given: str = "") -> str:
    """The probability that each variable of `event` is 1, given that each of `given` is."""
    return number(SCREENING.probability(dict.fromkeys(event, "1"), dict.fromkeys(given, "1")), 4)


@practice
def chain_by_hand(seed: int) -> Question:
    draws = Draws(seed, "chain by hand")
    chain = DAG.chain([*"abc"])
    net = network_of_tenths(chain, draws)
    b, c = ({name: draws.choice("01")} for name in "bc")
    one, n, k = {"a": "1"}, 4 + draws.below(5), 3 + draws.below(4)
    prior, total = net.probability(one), net.probability(c)
    likelihood = {a: net.probability(c, {"a": a}) for a in "01"}
    posterior, screened = net.probability(one, c), net.probability(one, b | c)

    def through_b(a: str) -> str:
        terms = ((net.tables["b"][a, it], net.tables["c"][it, c["c"]]) for it in "01")
        return " + ".join(f"{number(first)} × {number(second)}" for first, second in terms)

    carried = FillTable(
        rich(r"Find the likelihood $p(c = #1 \mid a)$ for each value of $a$.", c["c"]),
        {f"a = {a}": value for a, value in likelihood.items()},
        f"Sum over b: {through_b('0')} for a = 0, and {through_b('1')} for a = 1.",
    )
    bayes = Numeric(
        rich(r"What is the posterior $p(a = 1 \mid c = #1)$?", c["c"]),
        posterior,
        rich(
            "The evidence has probability #1 × #2 + #3 × #4 = #5. Divide the second term by that.",
            *(1 - prior, likelihood["0"], prior, likelihood["1"], total),
        ),
        mistakes=distinct_from(
            posterior,
            (likelihood["1"], "That is the likelihood. Multiply by the prior, and normalize."),
            (prior * likelihood["1"], "Divide that by the probability of the evidence."),
        ),
    )
    both = Numeric(
        rich(r"You also learn that $b = #1$. What is the probability now that $a = 1$?", b["b"]),
        screened,
        rich(
            r"The term $p(c \mid b)$ is the same for both values of $a$, and cancels. That leaves "
            r"$p(a = 1 \mid b = #1)$, which is #2 × #3 / #4.",
            *(b["b"], prior, net.probability(b, one), net.probability(b)),
        ),
        mistakes=distinct_from(
            screened, (posterior, "That ignores b, which is nearer to a than c is.")
        ),
    )
    free = parameters(DAG.chain(n), k)
    count = Numeric(
        f"Lengthen the chain to {n} variables, with {k} states each. How many free parameters "
        "has it?",
        free,
        f"The first has {k - 1}, and each of the other {n - 1} has {k} × {k - 1}.",
        mistakes=distinct_from(free, (k**n - 1, "That is the full table.")),
    )
    return Multipart(
        "These three variables are binary, and form a chain.",
        Subquestion(
            carried, 2, [r"Add up $p(b \mid a)\, p(c \mid b)$ over the two values of $b$."]
        ),
        Subquestion(bayes, 2, ["Multiply each likelihood by its prior, and divide by the total."]),
        Subquestion(both, 2, ["Once you know $b$, does $c$ tell you any more about $a$?"]),
        Subquestion(count, hints=["Each later variable has a list for each state of the last."]),
        figure=column(
            diagram(chain, {name: (i, 0) for i, name in enumerate("abc")}),
            row(*(chance_table(net, name) for name in "abc")),
        ),
    )


def infer(joint: dict[str, float], event: dict[int, str], evidence: dict[int, str]) -> float:
    """p(event | evidence)."""

    def total(known: dict[int, str]) -> float:
        return sum(p for x, p in joint.items() if all(x[i] == known[i] for i in known))

    if any(evidence.get(i, state) != state for i, state in event.items()):
        return 0.0
    return total(event | evidence) / total(evidence)


@question
def write_enumeration() -> Question:
    """Inference by enumeration."""

    def starter(joint: dict[str, float], event: dict[int, str], evidence: dict[int, str]) -> float:
        """p(event | evidence)."""
        for x, p in joint.items():
            print(x, p, all(x[i] == evidence[i] for i in evidence))
        return 1.0

    two = {"00": 0.4, "01": 0.1, "10": 0.2, "11": 0.3}
    three = {f"{i:03b}": (i + 1) / 36 for i in range(8)}
    return Code(
        "Complete `infer`. A joint state is a string such as `'01'`, with a character for each "
        "variable. The event and the evidence map places to states, so `{0: '1'}` says that the "
        "first variable is 1. The evidence is never impossible.",
        infer,
        starter,
        [
            Case(two, {0: "1"}, {1: "1"}, gives=0.75),
            Case(two, {1: "1"}, {}, gives=0.4, hint="With no evidence, every row remains."),
            Case(three, {2: "0"}, {0: "1"}, hint="Add over the variable that neither mentions."),
            Case(three, {1: "1"}, {0: "0", 2: "1"}),
            Case(three, {0: "1", 1: "0"}, {2: "1"}),
            Case(two, {0: "1"}, {0: "0"}, hint="This event contradicts the evidence."),
        ],
        "Strike out the rows that contradict the evidence, and take the event's share of the rest.",
        mistakes={
            lambda joint, event, evidence: infer(joint, event | evidence, {}): "That is the "
            "probability of both. Divide by that of the evidence.",
            lambda joint, event, evidence: infer(joint, evidence, event): "That is the evidence "
            "given the event: the wrong way round.",
        },
    )
