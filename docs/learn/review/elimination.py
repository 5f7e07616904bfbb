"""Review questions on variable elimination and its orders."""

from pgm_core import Draws, UndirectedGraph, elimination_plan
from site_plugins.kit import Numeric, Question, SelectNodes, diagram, listed, practice, rich

from ..common.layout import places
from ..common.mistakes import distinct_from
from .models import graph_where


@practice
def review_second_table(seed: int) -> Question:
    draws = Draws(seed, "second table")
    first, second, *_ = draws.shuffled("abcdef")
    states = 2 + draws.below(3)

    def gains_an_edge(graph: UndirectedGraph) -> bool:
        return any(
            second in edge for edge in elimination_plan(graph, order=[first]).removals[0].fill
        )

    graph = graph_where(UndirectedGraph, draws, 7, gains_an_edge)
    before, step, *_ = elimination_plan(graph, order=[first, second], states=states).removals
    return Numeric(
        rich(
            "Each variable has #1 states. You eliminate #2, and then multiply all the factors that "
            "mention #3. How many cells does that product have?",
            states,
            first,
            second,
        ),
        step.cells,
        rich(
            "Eliminating #1 joins its neighbours. The product is then over #2, so it has "
            "${#3}^{#4}$ cells.",
            first,
            listed([second, *step.neighbours]),
            states,
            len(step.neighbours) + 1,
        ),
        mistakes=distinct_from(
            step.cells,
            (
                states ** len(step.neighbours),
                f"That is one variable too few. Count {second} itself, and its fill edges too.",
            ),
        ),
        hint=f"Eliminating {first} leaves a factor over all of its neighbours.",
        figure=diagram(graph),
        worked=diagram(
            UndirectedGraph([*graph.edges, *before.fill], nodes=graph.nodes),
            places(graph),
            dashed=before.fill,
            faded=(first,),
            tones={second: "orange"},
        ),
    )


@practice
def review_free_eliminations(seed: int) -> Question:
    def fill(graph: UndirectedGraph, node: str) -> tuple[tuple[str, str], ...]:
        return elimination_plan(graph, order=[node]).removals[0].fill

    def free(graph: UndirectedGraph) -> list[str]:
        return [node for node in graph.nodes if not fill(graph, node)]

    def suits(graph: UndirectedGraph) -> bool:
        return any(len(graph.neighbours(node)) > 1 for node in free(graph))

    graph = graph_where(UndirectedGraph, Draws(seed, "free eliminations"), 8, suits)

    def explain(node: str) -> str:
        if edges := fill(graph, node):
            return f"Its neighbours {' and '.join(edges[0])} would have to be joined."
        return "No two of its neighbours lack an edge, so there is nothing to add."

    return SelectNodes(
        "Select every node that could be eliminated first without adding a fill edge.",
        graph,
        free(graph),
        "A node adds no fill edge when its neighbours already form a clique.",
        explain=explain,
    )
