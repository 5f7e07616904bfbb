"""The exam problems of the lesson on Markov blankets."""

from pgm_core import DAG, Draws
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    diagram,
    listed,
    practice,
    question,
    rich,
    row,
    table,
)

from ..common.binary_cpts import BITS, network_of_bits
from ..common.mistakes import distinct_from
from .questions import blanket_question


@practice
def given_the_rest(seed: int) -> Question:
    draws = Draws(seed, "given the rest")
    parent, x, mate, child, *others = order = draws.shuffled("pqrstuv")
    arrows = [(parent, x), (x, child), (mate, child)]
    # Relatives outside the blanket, which must not change the answer.
    arrows += [
        (near, it) for near, it in zip(draws.shuffled([parent, mate, child]), others, strict=True)
    ]
    graph = DAG(arrows, nodes=sorted(order))
    own = draws.shuffled([0.2, 0.3, 0.6, 0.7])[:2]
    childs = draws.shuffled([0.1, 0.2, 0.4, 0.6, 0.7, 0.9])[:4]
    net = network_of_bits({parent: [0.5], mate: [0.5], parent + x: own, x + mate + child: childs})
    seen = {node: draws.choice(BITS) for node in graph.nodes if node != x}
    near = {node: seen[node] for node in (parent, mate, child)}
    prior = net.tables[x][seen[parent], "1"]
    off, on = (net.tables[child][state, seen[mate], seen[child]] for state in BITS)
    posterior = net.marginals(near)[x]["1"]
    childless = net.marginals({parent: seen[parent], mate: seen[mate]})[x]["1"]
    cpts = row(
        diagram(graph),
        table([parent, f"P({x} = 1)"], list(zip(BITS, own, strict=True))),
        table(
            [x, mate, f"P({child} = 1)"],
            [[*f"{i:02b}", chance] for i, chance in enumerate(childs)],
        ),
    )
    return Multipart(
        "All the variables of this network are binary, and all its CPTs are positive.",
        Subquestion(
            blanket_question(graph, x),
            hints=[f"Which CPTs mention {x}? Collect their other variables."],
        ),
        Subquestion(
            Numeric(
                rich(
                    "You observe #1. Find the chance that #2 = 1.",
                    listed([f"{node} = {state}" for node, state in seen.items()]),
                    x,
                ),
                posterior,
                rich(
                    r"Only the CPTs of #x and #c mention #x. They give "
                    r"$\frac{#1 \times #2}{#1 \times #2 + #3 \times #4}$.",
                    *(prior, on, 1 - prior, off),
                    x=x,
                    c=child,
                ),
                mistakes=distinct_from(
                    posterior,
                    (prior, "That uses the parent alone. The child is evidence too."),
                    (prior * on, f"Weigh {x} = 0 as well, and normalize."),
                ),
                figure=cpts,
            ),
            weight=2,
            hints=["Multiply the two CPTs for each value of the node, then normalize."],
        ),
        Subquestion(
            Numeric(
                rich(
                    "Now you know only that #1 = #2 and #3 = #4. Find the chance that #5 = 1.",
                    *(parent, seen[parent], mate, seen[mate], x),
                ),
                childless,
                rich(
                    "The collider #1 now blocks the path to #2, so the node's own CPT is the "
                    "answer. A co-parent matters only through an observed child or descendant.",
                    child,
                    mate,
                ),
                mistakes=distinct_from(childless, (posterior, "The child is no longer observed.")),
                figure=cpts,
            ),
            hints=[f"Is the path from {x} to {mate} still active?"],
        ),
    )


Family = dict[str, list[str]]


def markov_blanket(parents: Family, node: str) -> set[str]:
    """The other variables in the CPTs that mention `node`."""
    blanket = set(parents[node])
    for child in parents:
        if node in parents[child]:
            blanket |= {child, *parents[child]}
    return blanket - {node}


@question
def write_blanket() -> Question:
    def starter(parents: Family, node: str) -> set[str]:
        """The other variables in the CPTs that mention `node`."""
        return set(parents[node])

    def neighbours(parents: Family, node: str) -> set[str]:
        return {*parents[node], *(it for it in parents if node in parents[it])}

    def with_siblings(parents: Family, node: str) -> set[str]:
        siblings = {it for it in parents if it != node and set(parents[it]) & set(parents[node])}
        return markov_blanket(parents, node) | siblings

    family: Family = {"a": [], "b": ["a"], "c": ["a"], "d": [], "e": ["b", "d"], "f": ["e"]}
    crowd: Family = {"a": [], "b": [], "c": [], "d": ["a", "b", "c"], "e": ["a", "d"]}
    return Code(
        "Complete `markov_blanket` for a Bayesian network. `parents` maps each node to a list of "
        "its parents.",
        markov_blanket,
        starter,
        [
            Case(family, "b"),
            Case(family, "a", hint="A node may have several children."),
            Case(family, "f"),
            Case(family, "d"),
            Case(crowd, "a", hint="A child may also be a co-parent."),
            Case(crowd, "b"),
        ],
        "Take the node's parents, and the whole family of each of its children.",
        mistakes={
            neighbours: "Add the other parents of each child.",
            with_siblings: "Sharing a parent does not put a node in the blanket.",
            lambda parents, node: markov_blanket(parents, node) | {node}: (
                "That is the closure. Leave the node itself out."
            ),
        },
    )
