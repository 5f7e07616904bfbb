"""Questions for the lesson on message passing."""

from pgm_core import Draws, Factor, FactorGraph, UndirectedGraph, sum_product
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    SelectNodes,
    column,
    diagram,
    factor_table,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    table,
    wrong,
)
from site_plugins.kit.views.working.messages import working

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from
from .loopy import exact_marginal, loopy_history
from .pairs import pair, sent


@prediction
def cost_of_all_marginals() -> Question:
    return Choose(
        "A hundred fields lie in a row. One run of variable elimination gives the chance of blight "
        "in one of them. With care, how much work does it take to get all hundred chances?",
        wrong(
            "One run's worth, if you keep its tables",
            "One run carries news in one direction only. The other fields must also hear what "
            "lies on their far side, which takes a second pass.",
        ),
        right(
            "A few runs' worth",
            "One pass from each end makes every table that any of the hundred runs would make. "
            "Each field then multiplies the tables that reach it.",
        ),
        wrong(
            "A hundred runs' worth, one for each field",
            "That is the cost of starting afresh each time. But the runs keep making the same "
            "tables, and two passes are enough to make them all.",
        ),
    )


@question
def belief_with_own_factor() -> Question:
    own, left, other = (Factor({"x": BITS}, values) for values in ([1, 4], [3, 1], [2, 1]))
    run = sum_product(FactorGraph([own, left, other]))
    weights = run.weights("x")
    return Numeric(
        f"In a tree, the variable $x$ has a unary factor {pair(own)}. It lies in two other "
        f"factors, which send it {pair(left)} and {pair(other)}. Each pair lists $x = 0$ first. "
        "What is $p(x = 1)$?",
        run.belief("x")["1"],
        f"All three multiply to {pair(weights)}. Divide the second by their sum.",
        mistakes={
            (left * other).normalize()["1"]: "That leaves out the variable's own unary factor.",
            own.normalize()["1"]: "That is the unary factor alone. Multiply in both messages.",
            run.belief("x")["0"]: "That is $p(x = 0)$.",
            weights["1"]: "That is the weight. Divide by the sum of both weights.",
        },
        hint="Multiply the three pairs entry by entry, then normalize.",
    )


@question
def what_a_message_uses() -> Question:
    graph = UndirectedGraph.parse("p-x x-q q-y x-r r-z z-s y-t")
    at = {
        **{node: (across, 1.1) for across, node in enumerate("yqxrz")},
        **{node: (2 * across, 0) for across, node in enumerate("tps")},
    }
    factors = tuple("pqrst")
    behind = next(
        part for part in graph.with_edges(remove=[("x", "r")]).components() if "x" in part
    )
    return SelectNodes(
        "Select every factor whose numbers can affect the message from x to r.",
        graph,
        [node for node in factors if node in behind],
        "The message sums up every factor on x's side of the edge, and nothing on r's side.",
        explain=lambda node: (
            f"The factor {node} lies on x's side of the edge, so its news travels through x to r."
            if node in behind
            else f"The factor {node} is on the receiving side. Its news is not sent back to it."
        ),
        fixed=tuple("xyz"),
        at=at,
        spacing=62,
        squares=factors,
        edge_tones={("x", "r"): "orange"},
    )


@question
def reading_max_product() -> Question:
    return ChooseAll(
        "On a tree, max-product finds that the one most probable state has $x = 0$. What must "
        "be true?",
        wrong(
            "The marginal $p(x = 0)$ is at least one half",
            "Many lighter states with $x = 1$ can outweigh the single heaviest, as with field b.",
        ),
        right(
            "No state with $x = 1$ is as probable as that state",
            "That is what it means to be the one most probable state.",
        ),
        right(
            "The max-marginal of $x$ is largest at 0",
            "A max-marginal is the weight of the best state that has each value.",
        ),
        wrong(
            "Marginal MAP for $x$ alone gives 0",
            "Marginal MAP sums over the other variables, where max-product maximizes over them.",
        ),
    )


@prediction
def echo_guess() -> Question:
    belief, truth = loopy_history("all", 1)[-1], exact_marginal("all", 1)
    outcome = f"It believes {belief:.3f}, and the truth is {truth:.3f}."
    return Choose(
        "Four friends all talk to each other, and strongly prefer to vote alike. Each leans "
        "slightly towards yes. You pass messages round and round until they stop changing. How "
        "will the belief in a yes vote compare with its exact probability?",
        right(
            "Too high",
            f"{outcome} Each friend's lean goes round a loop, and comes back looking like fresh "
            "support.",
        ),
        wrong(
            "The same, since the messages have settled",
            f"Settled messages agree with each other, not always with the model. {outcome}",
        ),
        wrong(
            "Too low",
            f"Loops do not dilute the friends' leanings. They count them repeatedly. {outcome}",
        ),
    )


@question
def what_damping_does() -> Question:
    return Choose(
        "Loopy propagation oscillates on your model. With damping, it converges. What do you know "
        "about the beliefs now?",
        wrong(
            "They are the exact marginals",
            "Only on a tree does convergence promise that. With loops they may be far out.",
        ),
        wrong(
            "They are the marginals of a model with weaker factors",
            "Damping leaves the factors alone. It shortens each step that the messages take.",
        ),
        wrong(
            "They are nearer the truth the more you damp",
            "Damping changes the route, but not the places at which the messages can come to rest.",
        ),
        right(
            "They satisfy the undamped rules, and may be wrong",
            "Once a new message equals the old one, blending them changes nothing. But on a graph "
            "with loops, satisfying the rules does not make beliefs exact.",
        ),
    )


PRACTICE_PLACES = {"g": (0, 1), "x": (1, 1), "f": (2, 1), "y": (3, 1), "u": (1, 0), "v": (3, 0)}


def practice_factors(draws: Draws) -> dict[str, Factor]:
    def drawn(scope: str, values: range) -> Factor:
        return Factor(dict.fromkeys(scope, BITS), draws.shuffled(values)[: 2 ** len(scope)])

    return {
        "u": drawn("x", range(1, 5)),
        "g": drawn("x", range(1, 5)),
        "v": drawn("y", range(2, 6)),
        "f": drawn("xy", range(1, 7)),
    }


@practice
def message_practice(seed: int) -> Question:
    draws = Draws(seed, "message")
    factors, state, maximize = practice_factors(draws), draws.choice(BITS), draws.below(3) == 0

    def entry(without: str = "", maximize: bool = maximize) -> int:
        model = FactorGraph({name: own for name, own in factors.items() if name != without})
        return round(sent("f", "y", sum_product(model, maximize=maximize)).table[state])

    model = FactorGraph(factors)
    run, value = sum_product(model, maximize=maximize), entry()
    likely = {
        entry(without="u"): "That leaves out u. The message from x includes its own unary factor.",
        entry(without="g"): "That leaves out g. The message from x multiplies both that it hears.",
        entry(maximize=not maximize): "Sum-product adds the terms; max-product keeps the larger.",
        value * factors["v"][state]: "That includes v, which belongs in the belief of y but not "
        "in a message to y.",
    }
    unary = [
        (f"{name}({factors[name].variables[0]})", factors[name]["0"], factors[name]["1"])
        for name in "guv"
    ]
    given = row(
        diagram(
            model.bipartite,
            PRACTICE_PLACES,
            spacing=58,
            squares=factors,
            edge_tones={("f", "y"): "orange"},
        ),
        table(["Factor", "At 0", "At 1"], unary),
        factor_table(factors["f"], "f"),
    )
    return Numeric(
        rich(
            r"In **#1**, what is $\mu_{f \to y}(y = #2)$? Do not normalize.",
            "max-product" if maximize else "sum-product",
            state,
        ),
        value,
        f"First x multiplies g and u, and sends {pair(sent('x', 'f', run).table)}. Then f weighs "
        f"those by its own table and {'keeps the larger' if maximize else 'adds'}, which "
        f"gives {number(value)}.",
        mistakes=distinct_from(value, *likely.items()),
        hint="Work out the message from x to f first.",
        figure=given,
        worked=column(given, working(sent("f", "y", run), maximize=maximize)),
    )
