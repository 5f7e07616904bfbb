"""The exam problems of the lesson on converting."""

from pgm_core import DAG, Draws, Graph, UndirectedGraph
from site_plugins.kit import (
    BuildGraph,
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    diagram,
    minimal_imap_of,
    practice,
    question,
    rich,
    row,
)

from ..common.layout import places
from ..common.mistakes import distinct_from

WORKED = DAG.parse("a>b b>d c>d d>e", [*"abcde"])


@practice
def three_redrawings(seed: int) -> Question:
    draws = Draws(seed, "redrawings")
    size = 2 + draws.below(3)  # Settled first, so that no one answer is a good guess.
    while True:
        hidden = draws.shuffled("pqrst")
        pairs = [(a, b) for i, a in enumerate(hidden) for b in hidden[i + 1 :]]
        dag = DAG(draws.shuffled(pairs)[: 4 + draws.below(2)], sorted(hidden))
        if len(dag.components()) > 1 or not dag.immoralities():
            continue
        equivalents, order = list(dag.equivalent_graphs()), draws.shuffled(hidden)
        imap = dag.minimal_imap(order)
        if len(equivalents) == size and len(dag.edges) < len(imap.edges) <= 7:
            break
    free, at = dag.essential_graph().lines, places(dag)
    return Multipart(
        "This DAG is a perfect map of a distribution.",
        Subquestion(
            BuildGraph(
                "Draw the undirected minimal I-map of the distribution.",
                dag.moralize(),
                rich("It is the moral graph. That adds #1.", [*map(" – ".join, dag.moral_edges())]),
                check=minimal_imap_of(dag),
            ),
            hints=["Join each node to its Markov blanket."],
        ),
        Subquestion(
            Numeric(
                "How many DAGs are I-equivalent to it, counting itself?",
                size,
                rich(
                    "Only #1 can turn without changing the immoralities or closing a cycle.",
                    [*map(" – ".join, free)],
                ),
                mistakes=distinct_from(
                    size,
                    (size - 1, "Count the graph itself too."),
                    (2 ** len(free), "The free edges cannot all turn independently."),
                ),
                worked=row(*(diagram(it, at, spacing=64) for it in equivalents)),
            ),
            hints=["Fix the arrows of the immoralities, and then any that those force."],
        ),
        Subquestion(
            BuildGraph(
                rich("Draw the minimal I-map for the order #1.", order),
                imap,
                "Each node keeps the earlier nodes from which the other earlier ones do not "
                "d-separate it.",
                check=minimal_imap_of(dag, order),
            ),
            weight=2,
            hints=[
                "Take the nodes in turn. Later nodes are unobserved.",
                "Test each earlier node as a parent, given all the other earlier nodes.",
            ],
        ),
        figure=diagram(dag),
    )


def minimal_imap(graph: Graph, order: str) -> dict[str, set[str]]:
    """The parents of each node. `order` is a string of one-letter nodes."""
    parents = {}
    for i, node in enumerate(order):
        earlier = set(order[:i])
        parents[node] = {
            other for other in earlier if not graph.separated(node, other, earlier - {other})
        }
    return parents


@question
def write_imap() -> Question:
    def starter(graph: Graph, order: str) -> dict[str, set[str]]:
        """The parents of each node. `order` is a string of one-letter nodes."""
        return {node: set(order[:i]) for i, node in enumerate(order)}

    def marginal(graph: Graph, order: str) -> dict[str, set[str]]:
        earlier = starter(graph, order)
        return {node: earlier[node] & set(graph.reachable(node)) for node in order}

    def neighbours(graph: Graph, order: str) -> dict[str, set[str]]:
        earlier = starter(graph, order)
        return {node: earlier[node] & set(graph.neighbours(node)) for node in order}

    def blanket(graph: Graph, order: str) -> dict[str, set[str]]:
        earlier = starter(graph, order)
        return {node: earlier[node] & set(graph.markov_blanket(node)) for node in order}

    chain, vee = DAG.parse("a>b>c"), DAG.parse("a>c b>c c>d")
    return Code(
        "Complete `minimal_imap`. The starter gives the complete DAG of the chain rule. "
        "`graph.separated(a, b, given)` says whether a set of nodes separates two others.",
        minimal_imap,
        starter,
        [
            Case(chain, "abc"),
            Case(vee, "abcd", hint="Condition on earlier nodes only."),
            Case(vee, "dcab", hint="An earlier collider joins its parents."),
            Case(vee, "adbc"),
            Case(UndirectedGraph.parse("a-b-c-d-a"), "abcd", hint="A loop needs a chord."),
        ],
        "An earlier node is a parent unless the other earlier nodes separate it from the new one.",
        mistakes={
            marginal: "Test each candidate given all the other earlier nodes.",
            neighbours: "A parent need not be a neighbour in the old graph.",
            blanket: "That conditions on later nodes too.",
        },
    )
