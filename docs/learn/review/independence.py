"""Review questions on separation and Markov blankets."""

from pgm_core import DAG, Draws
from site_plugins.kit import Numeric, Question, SelectNodes, join, listed, practice, rich

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from
from ..common.random_networks import network_of_tenths
from .models import graph_where, network_and_tables, with_distinct_mistakes


@practice
def review_separated_nodes(seed: int) -> Question:
    draws = Draws(seed, "separated nodes")
    start, seen, *others = draws.shuffled("abcdef")

    def cut_off(graph: DAG) -> list[str]:
        return [node for node in sorted(others) if graph.separated(start, node, seen)]

    def suits(graph: DAG) -> bool:
        distant = [node for node in others if not graph.adjacent(start, node)]
        return 0 < len(cut_off(graph)) < len(distant)

    graph = graph_where(DAG, draws, 6, suits)

    def explain(node: str) -> str:
        if path := graph.active_path(start, node, seen):
            return f"The path {'–'.join(path)} is active."
        return (
            f"Every path from {start} to it is blocked: by {seen} in a chain or a fork, or by a "
            "collider that nothing has opened."
        )

    routes = [graph.active_path(start, node, seen) for node in sorted(others)]
    return SelectNodes(
        rich("Only #1 is observed. Select every node that is d-separated from #2.", seen, start),
        graph,
        cut_off(graph),
        rich(
            "Each of the others has an active path: #1.",
            listed(["–".join(route) for route in routes if route]),
        ),
        explain=explain,
        fixed=(start, seen),
        observed=(seen,),
        tones={start: "orange"},
    )


@practice
def review_opening_nodes(seed: int) -> Question:
    draws = Draws(seed, "opening nodes")
    start, end, *others = draws.shuffled("abcdef")

    def openers(graph: DAG) -> list[str]:
        return [node for node in sorted(others) if not graph.separated(start, end, node)]

    graph = graph_where(
        DAG, draws, 6, lambda g: g.separated(start, end) and 0 < len(openers(g)) < 4
    )

    def explain(node: str) -> str:
        if path := graph.active_path(start, end, node):
            return f"Observing {node} makes the path {'–'.join(path)} active."
        return f"With {node} observed, every path from {start} to {end} is still blocked."

    return SelectNodes(
        rich(
            "With nothing observed, #1 and #2 are d-separated. Select every node which, if it "
            "alone were observed, would make a path between them active.",
            *sorted((start, end)),
        ),
        graph,
        openers(graph),
        "The node must open every collider on some path, by being that collider or a descendant "
        "of it, and must not block that path anywhere else.",
        explain=explain,
        fixed=(start, end),
        tones=dict.fromkeys((start, end), "orange"),
    )


@practice
def review_blanket(seed: int) -> Question:
    draws = Draws(seed, "blanket")
    centre = draws.choice("abcdef")

    def suits(graph: DAG) -> bool:
        return len(graph.neighbours(centre)) < len(graph.markov_blanket(centre)) < 5

    graph = graph_where(DAG, draws, 7, suits)

    def relation(node: str) -> str:
        if node in graph.parents(centre):
            return f"{node} is a parent of {centre}."
        if node in graph.children(centre):
            return f"{node} is a child of {centre}."
        if node in graph.co_parents(centre):
            return f"{node} shares a child with {centre}, and observing that child links them."
        return f"{node} is not a parent or a child of {centre}, and shares no child with it."

    blanket = graph.in_order(graph.markov_blanket(centre))
    return SelectNodes(
        rich(
            "Select the fewest nodes that, once observed, leave all the rest with nothing to say "
            "about #1.",
            centre,
        ),
        graph,
        blanket,
        rich("That is its Markov blanket: #1", join(map(relation, blanket), " ")),
        explain=relation,
        fixed=(centre,),
        tones={centre: "orange"},
    )


@practice
def review_full_conditional(seed: int) -> Question:
    return with_distinct_mistakes(2, full_conditional, Draws(seed, "full conditional"))


def full_conditional(draws: Draws) -> Numeric:
    net = network_of_tenths(DAG.parse("a>b b>d c>d", nodes=[*"abcd"]), draws)
    rest = {node: draws.choice(BITS) for node in "acd"}
    answer = net.probability({"b": "1"}, rest)
    return Numeric(
        rich(r"What is $p(b = 1 \mid a = #1, c = #2, d = #3)$?", *rest.values()),
        answer,
        rich(
            r"Only the CPTs of $b$ and its child mention $b$. They give $#1 \times #2$ for "
            r"$b = 0$, and $#3 \times #4$ for $b = 1$. Normalize those two.",
            *(net.tables[node][rest | {"b": b}] for b in BITS for node in "bd"),
        ),
        mistakes=distinct_from(
            answer,
            (net.tables["b"][rest | {"b": "1"}], "The blanket holds more than the parent."),
            (
                net.probability({"b": "1"}, {node: rest[node] for node in "ad"}),
                "The co-parent $c$ is known, so do not sum over it.",
            ),
        ),
        hint="A table that does not mention $b$ cancels.",
        figure=network_and_tables(net, tuple(rest)),
    )
