"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from collections.abc import Sequence

from pgm_core import Draws, Factor, JunctionTree, MarkovNetwork, UndirectedGraph, elimination_plan
from site_plugins.kit import (
    BuildGraph,
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    factor_table,
    junction_tree_of,
    listed,
    number,
    practice,
    question,
    rich,
    row,
)
from site_plugins.kit.views.working.arithmetic import written
from site_plugins.kit.views.working.messages import working

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from

LOOP = UndirectedGraph.cycle("abcde")
RING = MarkovNetwork(
    [
        Factor({"a": BITS}, [1, 3]),
        *(Factor(dict.fromkeys(e, BITS), [2, 1, 1, 2]) for e in LOOP.edges),
    ]
)
SOLVED = JunctionTree(RING, LOOP.nodes).calibrate(root="C3")


def ring_message(turn: int, entry: int) -> str:
    message = SOLVED.messages[turn]
    return f"{written(message.derivation(entry))} = {number(message.table.values[entry])}"


def drawn_ring(draws: Draws) -> tuple[MarkovNetwork, tuple[str, ...]]:
    """A loop of five with one unary factor, on the first variable of an elimination order."""
    order = draws.shuffled(LOOP.nodes)
    zeros, unlike, ones = draws.shuffled([1, 2, 3])
    factors = [Factor(dict.fromkeys(e, BITS), [zeros, unlike, unlike, ones]) for e in LOOP.edges]
    return MarkovNetwork(
        [*factors, Factor({order[0]: BITS}, draws.shuffled(range(1, 6))[:2])]
    ), order


@practice
def build_and_calibrate(seed: int) -> Question:
    model, order = drawn_ring(Draws(seed, "build and calibrate"))
    tree, first = JunctionTree(model, order), order[0]
    names = {name: "".join(sorted(clique)) for name, clique in tree.cliques.items()}
    run = tree.calibrate()
    (message,) = (it for it in run.messages if it.sender == "C1")
    (reply,) = (it for it in run.messages if it.receiver == "C1")
    marginal, (x, y) = run.marginals()[first]["1"], message.table.variables
    given = row(
        factor_table(model.factors[-1], "$u$"),
        factor_table(Factor({"x": BITS, "y": BITS}, model.factors[0].values), r"$\phi$"),
    )
    triangulate = BuildGraph(
        rich("Add the fill edges of the elimination order #1.", order),
        tree.triangulated,
        rich("The first two steps add #1.", listed(map("–".join, tree.plan.fill))),
        start=LOOP.edges,
    )
    join = BuildGraph(
        "Join the maximal cliques into a junction tree.",
        UndirectedGraph([(names[a], names[b]) for a, b in tree.tree.edges], sorted(names.values())),
        "Two cliques are neighbours when they share a chord.",
        check=junction_tree_of({name: [*name] for name in names.values()}),
    )
    send = FillTable(
        rich(
            "Give the clique #1 the three factors that mention $#2$. Fill in the message that it "
            "sends, without normalizing.",
            names["C1"],
            first,
        ),
        message.table,
        rich("Multiply the three factors, and sum out $#1$.", first),
        heading=r"$\mu$",
        figure=given,
        worked=working(message, cliques=names),
    )
    reply_table = factor_table(reply.table, r"$\mu$", title=f"To {names['C1']}")
    partition = Numeric(
        rich("The message that comes back to #1 is shown. What is $Z$?", names["C1"]),
        round(run.weights("C1").total),
        rich(
            "The separator's belief is the product of its two messages, #1. Add it up.",
            (message.table * reply.table).values,
        ),
        mistakes={
            message.table.total * reply.table.total: "Multiply entry by entry, and then add."
        },
        figure=row(factor_table(message.table, r"$\mu$", title=f"From {names['C1']}"), reply_table),
    )
    read_off = Numeric(
        rich("What is $p(#1 = 1)$?", first),
        marginal,
        rich(
            "The clique's belief is its potential times the incoming message. Summing out $#1$ and "
            "$#2$ leaves #3.",
            x,
            y,
            run.weights("C1").sum_out(x, y).values,
        ),
        mistakes=distinct_from(marginal, (1 - marginal, "That is the probability of a 0.")),
        figure=row(given, reply_table),
        worked=factor_table(run.weights("C1"), r"$\beta$", total=True),
    )
    return Multipart(
        rich(
            r"An MRF of binary variables is the loop $a - b - c - d - e - a$. Each edge has the "
            r"same factor $\phi$, and $#1$ also has a unary factor $u$.",
            first,
        ),
        Subquestion(triangulate, hints=["Join a node's two neighbours, remove it, and repeat."]),
        Subquestion(join, hints=["Make the separators as large as you can."]),
        Subquestion(
            send,
            2,
            [rich("The separator is #1. Each entry is a sum of two products.", listed([x, y]))],
        ),
        Subquestion(partition, hints=["Any belief adds up to $Z$, a separator's among them."]),
        Subquestion(
            read_off, hints=[rich("Add the four entries of the belief that have $#1 = 1$.", first)]
        ),
    )


def maximal_cliques(edges: list[str], order: Sequence[str]) -> list[set[str]]:
    """The maximal cliques of the induced graph, in the order in which they are made."""
    scopes = [set(edge) for edge in edges]
    cliques: list[set[str]] = []
    for x in order:
        cluster = {x}.union(*(scope for scope in scopes if x in scope))
        scopes = [scope for scope in scopes if x not in scope] + [cluster - {x}]
        if not any(cluster <= clique for clique in cliques):
            cliques.append(cluster)
    return cliques


@question
def write_cliques() -> Question:
    """From an order to the cliques."""

    def starter(edges: list[str], order: Sequence[str]) -> list[set[str]]:
        """The maximal cliques of the induced graph, in the order in which they are made."""
        scopes = [set(edge) for edge in edges]
        cliques: list[set[str]] = []
        for x in order:
            print(x, "is in", [scope for scope in scopes if x in scope])
        return cliques

    def every_cluster(edges: list[str], order: Sequence[str]) -> list[set[str]]:
        plan = elimination_plan(
            UndirectedGraph([(a, b) for a, b in map(tuple, edges)], order), order=order
        )
        return [{step.node, *step.neighbours} for step in plan.removals]

    def without_fill(edges: list[str], order: Sequence[str]) -> list[set[str]]:
        found = [
            {x}.union(*(e for e in edges if x in e)) - {*order[:turn]}
            for turn, x in enumerate(order)
        ]
        return [it for turn, it in enumerate(found) if not any(it <= c for c in found[:turn])]

    return Code(
        "Complete `maximal_cliques`, which eliminates the nodes of a graph in `order`. "
        'Nodes are letters, and `"ab"` is an edge.',
        maximal_cliques,
        starter,
        [
            Case(["ab", "bc"], "abc"),
            Case(["ab", "bc"], "bac", hint="A cluster is a node with all its neighbours."),
            Case(["ab", "bc", "cd", "da"], "abcd", hint="A step leaves a scope for later steps."),
            Case(["ab", "bc", "cd", "de", "ea"], "acbde"),
            Case(["ab", "ac", "bd", "cd", "ce", "df", "ef"], "cabdef"),
            Case(["ab", "cd"], "abcd", hint="The graph may be in several pieces."),
            Case(["ab", "cd"], "acbd", hint="Compare a cluster with every earlier clique."),
        ],
        "It is variable elimination on scopes alone. A cluster can lie only inside an earlier one.",
        mistakes={
            every_cluster: "Leave out a cluster that lies inside an earlier one.",
            without_fill: "Join the neighbours of each node before you go on.",
        },
    )
