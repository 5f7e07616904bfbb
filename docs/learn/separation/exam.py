"""The exam problems of the lesson on separation."""

from pgm_core import DAG, Draws
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    SelectNodes,
    Subquestion,
    diagram,
    listed,
    practice,
    question,
    rich,
)
from site_plugins.kit.views.working.separation import reason, written

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from

# The worked problem.
SERVER = network_of_bits(
    {
        "U": [0.5],
        "UB": [0.1, 0.3],
        "T": [0.1],
        "BTS": [0.05, 0.6, 0.8, 0.9],
        "SC": [0.1, 0.7],
        "UM": [0.1, 0.4],
    }
)


def bug_given(**seen: int) -> float:
    return SERVER.marginals({name: str(state) for name, state in seen.items()})["B"]["1"]


def slow_given(**seen: int) -> float:
    return SERVER.probability({"S": "1"}, {name: str(state) for name, state in seen.items()})


def separated_from(graph: DAG, x: str, seen: tuple[str, ...]) -> SelectNodes:
    free = [node for node in graph.nodes if node not in (x, *seen)]

    def explain(node: str) -> str:
        if path := graph.active_path(x, node, seen):
            return f"The path {written(graph, path)} is active."
        verdicts = (graph.explain_path(path, seen) for path in graph.paths(x, node))
        return " ".join(dict.fromkeys(reason(it.blocker) for it in verdicts if it.blocker))

    return SelectNodes(
        rich("Select every node that is d-separated from #1, given #2.", x, listed(seen)),
        graph,
        [node for node in free if graph.separated(x, node, seen)],
        "An active path leads to each of the other unobserved nodes.",
        explain=explain,
        fixed=(x, *seen),
        observed=seen,
        tones={x: "blue"},
    )


@practice
def two_causes(seed: int) -> Question:
    draws = Draws(seed, "two causes")
    while True:
        x, y, effect, *rest = order = draws.shuffled("pqrstuv")
        arrows = [(x, effect), (y, effect)]
        for node in rest:
            earlier = draws.shuffled(order[: order.index(node)])
            arrows += [(parent, node) for parent in earlier[: 1 + (draws.uniform() < 0.3)]]
        graph = DAG(arrows, nodes=sorted(order))
        first = (draws.choice([effect, *rest]),)
        second = graph.in_order(draws.shuffled(order[1:])[:2])
        cut = [
            {n for n in order[1:] if n not in seen and graph.separated(x, n, seen)}
            for seen in (first, second)
        ]
        if len(arrows) < 9 and 0 < len(cut[0]) < 5 and 0 < len(cut[1]) < 4 and cut[0] != cut[1]:
            break
    px, py = draws.choice([0.1, 0.2, 0.3, 0.4]), draws.choice([0.1, 0.2, 0.3])
    neither, y_only, x_only, both = cpt = [
        draws.choice(it) for it in ([0.05, 0.1], [0.6, 0.7], [0.5, 0.6, 0.8], [0.85, 0.9])
    ]
    net = network_of_bits({x: [px], y: [py], x + y + effect: cpt})
    before, after = (net.marginals({effect: "1"} | more)[x]["1"] for more in ({}, {y: "1"}))
    on, off = (net.marginals({x: state})[effect]["1"] for state in "10")
    return Multipart(
        rich(
            "All the variables of this network are binary. The chance that #x = 1 is #1, and that "
            "#y = 1 is #2. The chance that #e = 1 is #3 if neither parent is 1, #4 if only #y is, "
            "#5 if only #x is, and #6 if both are.",
            *(px, py, neither, y_only, x_only, both),
            x=x,
            y=y,
            e=effect,
        ),
        Subquestion(
            separated_from(graph, x, first),
            hints=["Mark the observed node and its ancestors: only those colliders are open."],
        ),
        Subquestion(
            separated_from(graph, x, second),
            hints=["Start afresh. A new observation can open paths as well as block them."],
        ),
        Subquestion(
            Numeric(
                rich("Find P(#1 = 1 | #2 = 1).", x, effect),
                before,
                rich(
                    r"Summing out #y, the likelihoods are #1 and #2. Bayes' rule gives "
                    r"$\frac{#3 \times #1}{#3 \times #1 + #4 \times #2}$.",
                    *(on, off, px, 1 - px),
                    y=y,
                ),
                mistakes=distinct_from(
                    before,
                    (on, "That is the likelihood. Turn it round with Bayes' rule."),
                    (px * on, "That is the joint probability. Normalize it."),
                ),
                figure=diagram(graph),
            ),
            weight=2,
            hints=["The other four nodes sum out to 1.", f"Average the CPT of {effect} over {y}."],
        ),
        Subquestion(
            Numeric(
                rich("Find P(#1 = 1 | #2 = 1, #3 = 1).", x, effect, y),
                after,
                rich(
                    r"It is $\frac{#1 \times #2}{#1 \times #2 + #3 \times #4}$, down from #5: "
                    "the other cause explains the effect away.",
                    *(px, both, 1 - px, y_only, before),
                ),
                mistakes=distinct_from(
                    after,
                    (before, f"The observed collider lets {y} matter."),
                    (px, "That is the prior. The effect still counts for something."),
                ),
                figure=diagram(graph),
            ),
            hints=[f"Use only the rows in which {y} = 1. Its prior cancels."],
        ),
    )


Family = dict[str, list[str]]


def reachable(parents: Family, start: str, observed: list[str]) -> set[str]:
    """The unobserved nodes that the ball reaches, with `start`."""
    visited, waiting = set(), [(start, "from child")]
    while waiting:
        node, came = visit = waiting.pop()
        if visit not in visited:
            visited.add(visit)
            if node not in observed:
                waiting += [(it, "from parent") for it in parents if node in parents[it]]
            if came == ("from parent" if node in observed else "from child"):
                waiting += [(it, "from child") for it in parents[node]]
    return {node for node, _ in visited if node not in observed}


@question
def write_bayes_ball() -> Question:
    def starter(parents: Family, start: str, observed: list[str]) -> set[str]:
        """The unobserved nodes that the ball reaches, with `start`."""
        return {start}

    def arrows(parents: Family) -> DAG:
        return DAG([(it, node) for node in parents for it in parents[node]], parents)

    def undirected(parents: Family, start: str, observed: list[str]) -> set[str]:
        return {start, *arrows(parents).skeleton().reachable(start, observed)}

    def with_observed(parents: Family, start: str, observed: list[str]) -> set[str]:
        return reachable(parents, start, observed) | set(observed)

    vee: Family = {"a": [], "b": [], "c": ["a", "b"], "d": ["c"], "e": ["d"]}
    diamond: Family = {"a": [], "b": ["a"], "c": ["a"], "d": ["b", "c"]}
    return Code(
        "Complete `reachable`, which plays Bayes ball from `start`. `parents` maps each node to a "
        "list of its parents. Begin as if the ball had come to `start` from a child.",
        reachable,
        starter,
        [
            Case(vee, "a", []),
            Case(vee, "a", ["c"], hint="An observed node bounces a parent's ball to its parents."),
            Case(vee, "a", ["e"], hint="The ball may visit a node twice, once from each side."),
            Case(vee, "e", ["c"], hint="An observed node stops a ball from a child."),
            Case(diamond, "b", [], hint="A ball from a child goes on to other children too."),
            Case(diamond, "b", ["a"]),
            Case(diamond, "b", ["a", "d"]),
        ],
        "Search over pairs of a node and the side from which the ball came.",
        mistakes={
            undirected: "That ignores the arrowheads. A collider works the other way round.",
            with_observed: "Leave the observed nodes out of the result.",
        },
    )
