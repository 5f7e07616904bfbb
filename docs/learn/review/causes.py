"""Review questions on Gaussian networks, the Kalman filter and causes."""

from pgm_core import DAG, Draws, Gaussian, KalmanFilter, LinearGaussianNetwork
from site_plugins.kit import Numeric, Question, SelectNodes, practice, rich

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from
from ..common.random_networks import network_of_tenths
from .models import graph_where, network_and_tables, with_distinct_mistakes


@practice
def review_gaussian_cause(seed: int) -> Question:
    return with_distinct_mistakes(2, gaussian_cause, Draws(seed, "Gaussian cause"))


def gaussian_cause(draws: Draws) -> Numeric:
    first, second, noise = (1 + draws.below(4) for _ in range(3))
    weight, seen = 2 + draws.below(2), 3 + draws.below(7)
    joint = LinearGaussianNetwork(
        {"a": (0, {}, first), "b": (0, {}, second), "c": (0, {"a": weight, "b": 1}, noise)}
    ).joint()
    (answer,) = joint.condition({"c": seen}).marginal("a").mean
    return Numeric(
        rich(
            r"In a linear Gaussian network, $c = #1 a + b + \varepsilon$. The terms $a$, $b$ and "
            r"$\varepsilon$ are independent, with mean zero and variances #2, #3 and #4. You see "
            "$c = #5$. What is the posterior mean of $a$?",
            weight,
            first,
            second,
            noise,
            seen,
        ),
        answer,
        rich(
            "The covariance of $a$ with $c$ is #1, and the variance of $c$ is #2. Conditioning "
            "moves the mean by their ratio times the surprise, #3.",
            weight * first,
            joint.variance("c"),
            seen,
        ),
        mistakes=distinct_from(
            answer,
            (seen / weight, "The other two terms can explain some of $c$."),
            (
                joint.condition({"b": 0, "c": seen}).mean[0],
                "You have not seen $b$, so its variance is part of that of $c$.",
            ),
        ),
        hint="Find the joint Gaussian of $a$ and $c$. A weight is squared in a variance.",
    )


@practice
def review_kalman_gap(seed: int) -> Question:
    draws = Draws(seed, "Kalman gap")
    mean, variance, drift = (1 + draws.below(3) for _ in range(3))
    noise, reading = 3 + draws.below(6), mean + 3 + draws.below(5)
    boat = KalmanFilter(Gaussian([mean], variance), 1, drift, 1, noise)
    _, step = boat.steps([None, [reading]])
    (answer,) = step.filtered.mean
    return Numeric(
        rich(
            "Your belief about a boat's place has mean #1 and variance #2. It takes a random walk, "
            "whose steps have variance #3, and its sensor's noise has variance #4. After one step "
            "the reading is lost. After a second it is #5. What is the Kalman filter's mean now?",
            mean,
            variance,
            drift,
            noise,
            reading,
        ),
        answer,
        rich(
            "Two predictions raise the variance to #1, so the gain is $#1 / (#1 + #2) = #3$. The "
            "mean moves by the gain times the innovation, #4.",
            step.predicted.covariance[0][0],
            noise,
            step.gain[0][0],
            step.innovation[0],
        ),
        mistakes={
            boat.filter([[reading]])[0].mean[0]: "Predict twice: the boat drifted while unseen.",
            reading: "The reading is noisy, so the prediction still counts.",
        },
        hint="With no reading, predict but do not update.",
    )


@practice
def review_do_chance(seed: int) -> Question:
    return with_distinct_mistakes(2, do_chance, Draws(seed, "do chance"))


def do_chance(draws: Draws) -> Numeric:
    net = network_of_tenths(DAG.parse("a>b a>c b>c"), draws)
    action, effect = {"b": draws.choice(BITS)}, {"c": "1"}
    answer = net.do(action).probability(effect)
    return Numeric(
        rich(r"This network is causal. What is $p(c = 1 \mid \text{do}(b = #1))$?", action["b"]),
        answer,
        rich(
            "Setting $b$ deletes its CPT, so the confounder $a$ keeps its prior: "
            r"$#1 \times #2 + #3 \times #4$.",
            *(net.tables[node][action | effect | {"a": a}] for a in BITS for node in "ac"),
        ),
        mistakes=distinct_from(
            answer,
            (net.probability(effect, action), "That is seeing. Setting $b$ says nothing of $a$."),
            (net.probability(effect), "The action still reaches $c$, which is its child."),
        ),
        hint="One of the three tables plays no part.",
        figure=network_and_tables(net),
    )


@practice
def review_back_doors(seed: int) -> Question:
    draws = Draws(seed, "back doors")
    cause, effect, *others = draws.shuffled("abcdef")

    def open_door(graph: DAG, *given: str) -> tuple[str, ...] | None:
        outgoing = [(cause, child) for child in graph.children(cause)]
        return graph.with_edges(remove=outgoing).active_path(cause, effect, given)

    def enough(graph: DAG) -> list[str]:
        later = graph.descendants(cause)
        return [it for it in sorted(others) if it not in later and not open_door(graph, it)]

    def suits(graph: DAG) -> object:
        return effect in graph.descendants(cause) and open_door(graph) and enough(graph)

    graph = graph_where(DAG, draws, 7, suits)

    def explain(node: str) -> str:
        if node in graph.descendants(cause):
            return f"{node} is a descendant of {cause}."
        if path := open_door(graph, node):
            return f"Given {node}, the back-door path {'–'.join(path)} is active."
        return f"{node} blocks every back-door path, and is no descendant of {cause}."

    return SelectNodes(
        rich(
            "You want the effect of #1 on #2, and can measure one more variable. Select every "
            "node that meets the back-door criterion on its own.",
            cause,
            effect,
        ),
        graph,
        enough(graph),
        rich(
            "It must be no descendant of #1, and must block every path to #2 that starts with an "
            "arrow into #1.",
            cause,
            effect,
        ),
        explain=explain,
        fixed=(cause, effect),
        tones={cause: "orange", effect: "blue"},
    )
