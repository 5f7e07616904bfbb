"""Questions for the lesson on Markov chain Monte Carlo."""

from pgm_core import DAG, Draws, MarkovChain
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    SelectNodes,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.mistakes import distinct_from


@prediction
def bicycles_guess() -> Question:
    return Choose(
        "Riders can get from any dock to any other, but mostly go downhill. One town puts all its "
        "bicycles at the Hill, and its twin puts them all at the Quay, at the bottom. How do the "
        "towns compare after a month?",
        wrong(
            "The first still has more at the Hill",
            "It does for a few days. But each trip depends only on where the bicycle is now, so "
            "the start is soon forgotten.",
        ),
        right(
            "Both have much the same spread over the three docks",
            "The spread is set by the riders' habits, and not by the start.",
        ),
        wrong(
            "In both, every bicycle is at the Quay",
            "Most are. But the fuller the Quay gets, the more bicycles leave it each day.",
        ),
    )


@question
def what_balance_gives() -> Question:
    return ChooseAll(
        "A chain on finitely many states is in detailed balance with $p$. What must be true?",
        right("$p$ is stationary", "Sum the balance equation over the state that is left."),
        wrong(
            "The chain approaches $p$ from every start",
            "A chain that never moves is in detailed balance with every distribution. It must "
            "also be irreducible and aperiodic.",
        ),
        wrong(
            r"$T(x \to x') = T(x' \to x)$",
            "The flows are equal, not the chances. The likelier state is left less readily.",
        ),
        right(
            "If it starts in $p$, a run is as likely as the same run backwards",
            "Apply the balance equation to each step in turn. Hence the name *reversible*.",
        ),
    )


@question
def after_a_rejection() -> Question:
    return Choose(
        r"There are two states, with $\tilde p(a) = 9$ and $\tilde p(b) = 1$. The proposal always "
        "offers the other state. A program runs Metropolis–Hastings, but records a sample only "
        "when a move is accepted. What share of its samples are $a$?",
        wrong("0.9", "That is the right answer, but it needs the repeats that were left out."),
        wrong("0.1", "Moves into $a$ and moves out of it must alternate."),
        right(
            "0.5",
            "The accepted moves go $a, b, a, b$, whatever the target. All of the preference for "
            "$a$ lies in how long the chain waits there.",
        ),
        wrong("Nearly 1", "A move to $b$ is accepted one time in nine, and is then recorded."),
    )


@question
def what_gibbs_reads() -> Question:
    graph = DAG.parse("a>b b>x x>d c>d d>f b>e")
    at = {"a": (0, 0), "b": (1, 0), "e": (1, 1), "x": (2, 0), "c": (3, 0), "d": (2.5, 1)}

    def explain(node: str) -> str:
        if node in graph.parents("x"):
            return "It selects the row of x's own table."
        if node in graph.children("x"):
            return "Its table mentions x, so its value favours some states of x over others."
        if node in graph.co_parents("x"):
            return "You need it to look up the table of d, which mentions x."
        return "It shares no table with x, so its value makes no difference to the update."

    return SelectNodes(
        "A Gibbs sampler is about to redraw x. Select every node whose current value it needs.",
        graph,
        graph.markov_blanket("x"),
        "Only the tables of x and d mention x, and they involve its parent, its child and its "
        "child's other parent.",
        explain=explain,
        fixed=("x",),
        at={**at, "f": (3.5, 1)},
        spacing=70,
        tones={"x": "orange"},
    )


@prediction
def coupling_guess() -> Question:
    return Choose(
        "Nine spins are so strongly coupled that they nearly always agree. All +1 and all −1 are "
        "equally probable. You start a Gibbs chain at all +1 and run it for a hundred sweeps. In "
        "what share of them is the centre spin +1?",
        wrong(
            "About half",
            "That is the true probability, and an endless run would find it. But a spin that "
            "flips alone is pulled straight back by its neighbours.",
        ),
        right(
            "Nearly all",
            "To reach all −1 one spin at a time, the chain must pass through very improbable "
            "states. It stays where it began.",
        ),
        wrong(
            "Nearly none",
            "Nothing pushes the spins towards −1. Each is drawn to agree with its neighbours, "
            "and they are +1.",
        ),
    )


@question
def trusting_a_chain() -> Question:
    return ChooseAll(
        "You estimate a probability by Gibbs sampling. Which of these are true?",
        wrong(
            "If one chain's estimate has stopped changing, it is close to the truth",
            "A chain that is stuck gives the steadiest estimate of all.",
        ),
        right(
            "If chains from different starts disagree widely, you should not trust them yet",
            "They all have the same long-run answer, so at least one has not reached it.",
        ),
        wrong(
            "A thousand sweeps are as good as a thousand independent samples",
            "Each sweep starts from the one before, so they usually repeat much of each other.",
        ),
        right(
            "You never need the partition function",
            "It is the same for every state of the variable being redrawn, so it cancels.",
        ),
    )


@practice
def stationary_practice(seed: int) -> Question:
    draws = Draws(seed, "stationary")
    ab, cb = ((1 + draws.below(8)) / 10 for _ in range(2))
    ba, bc = (tenths / 10 for tenths in draws.shuffled(range(1, 6))[:2])
    chain = MarkovChain(
        {
            "a": {"a": 1 - ab, "b": ab},
            "b": {"a": ba, "b": 1 - ba - bc, "c": bc},
            "c": {"b": cb, "c": 1 - cb},
        }
    )
    asked = draws.choice("abc")
    share, weights = chain.stationary()[asked], {"a": ba / ab, "b": 1.0, "c": bc / cb}
    return Numeric(
        rich("In the long run, what share of its time does this chain spend in $#1$?", asked),
        share,
        rich(
            r"The states lie in a row, so at rest each flow equals the one back: $#1\,\pi(a) = "
            r"#2\,\pi(b)$ and $#3\,\pi(b) = #4\,\pi(c)$. So $\pi$ is in proportion to #5, 1 and "
            "#6. Divide by their sum, #7.",
            *(ab, ba, bc, cb, weights["a"], weights["c"], sum(weights.values())),
        ),
        mistakes=distinct_from(
            share,
            (weights[asked], "That is relative to $b$. Make the three add up to 1."),
            (
                chain.after(dict.fromkeys("abc", 1))[asked],
                "That is one step from an even start, which has not yet settled.",
            ),
        ),
        hint="Balance the flow between $a$ and $b$, and then between $b$ and $c$.",
        figure=table(
            ["From", "to a", "to b", "to c"],
            [[x, *chances.values()] for x, chances in chain.transitions.items()],
            title="The transition matrix",
        ),
    )
