"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from collections.abc import Mapping, Sequence
from math import prod

from pgm_core import DAG, Draws, Factor
from site_plugins.kit import (
    BuildGraph,
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    listed,
    number,
    practice,
    question,
    rich,
    row,
)

from ..common.binary_cpts import network_of_bits
from ..common.mistakes import distinct_from
from ..common.parameter_counts import parameters, parameters_by_node
from ..common.random_networks import chance_table, network_of_tenths

CAR = network_of_bits(
    {
        "f": [0.25],
        "fb": [0.04, 0.28],
        "e": [0.1],
        "bd": [0.05, 0.9],
        "bes": [0.02, 0.95, 0.9, 1.0],
    }
)


def picked(tables: Sequence[Factor], state: Mapping[str, str]) -> str:
    """The entries that a joint state picks, as a product."""
    return " × ".join(number(table[state]) for table in tables)


def car_morning(bits: str) -> str:
    state = dict(zip(CAR.variables, bits, strict=True))
    return f"{picked(CAR.factors, state)} = {number(CAR.weight(state), 4)}"


def car(given: Mapping[str, str] | None = None, **event: int) -> str:
    return number(CAR.probability({name: str(bit) for name, bit in event.items()}, given), 4)


@practice
def network_by_hand(seed: int) -> Question:
    draws = Draws(seed, "network by hand")
    # Each has a node q with a child, and a CPT that does not mention q.
    arrows = draws.choice(["x>q q>y x>z", "q>y x>y y>z", "x>q q>z x>y y>z", "x>q y>q q>z"])
    letters = dict(zip("qxyz", draws.shuffled("abcd"), strict=True))
    graph = DAG.parse("".join(letters.get(it, it) for it in arrows), nodes=[*"abcd"])
    net, query, k = network_of_tenths(graph, draws), letters["q"], 3 + draws.below(3)
    state = {name: draws.choice("01") for name in graph.nodes}
    rest = {name: bit for name, bit in state.items() if name != query}
    zero, one = (rest | {query: bit} for bit in "01")
    near = [table for table in net.factors if query in table.variables]
    posterior, free = net.probability({query: "1"}, rest), parameters(graph, k)

    draw = BuildGraph("Draw its graph.", graph, "An arrow enters each node from each parent.")
    count = Numeric(
        f"How many free parameters would this graph need if each variable had {k} states?",
        free,
        rich(
            "A node with $m$ parents needs $(k - 1) k^m$, which makes #1.",
            " + ".join(map(str, parameters_by_node(graph, k).values())),
        ),
        mistakes=distinct_from(
            free,
            (k**4 - 1, "That is the full table."),
            (free * k // (k - 1), "That counts the cells. One in each row is not free."),
        ),
    )
    joint = Numeric(
        rich("What is $p(a = #1, b = #2, c = #3, d = #4)$?", *state.values()),
        net.weight(state),
        f"Take one entry from each CPT: {picked(net.factors, state)}.",
    )
    conditional = Numeric(
        rich(
            "Given #1, what is the probability that $#2 = 1$?",
            listed(rich("$#1 = #2$", *it) for it in rest.items()),
            query,
        ),
        posterior,
        f"Only the CPTs that mention {query} remain. They give {picked(near, one)} for 1, and "
        f"{picked(near, zero)} for 0. Divide the first product by the sum of the two.",
        mistakes=distinct_from(
            posterior,
            (net.tables[query][one], "That uses only its own CPT. A child is evidence too."),
            (net.weight(one), "That is a joint probability. Divide by that of the evidence."),
        ),
    )
    return Multipart(
        "These are the CPTs of a Bayesian network of four binary variables.",
        Subquestion(draw, hints=["A node's parents come after the bar in its CPT."]),
        Subquestion(count, hints=["Count each CPT's rows, and the free cells in a row."]),
        Subquestion(joint, hints=["The tables give the chance of a 1. For a 0, take it from 1."]),
        Subquestion(
            conditional,
            2,
            ["Two joint states agree with the evidence.", "Entries that both states share cancel."],
        ),
        figure=row(*(chance_table(net, name) for name in graph.nodes)),
    )


Parents = dict[str, list[str]]
Tables = dict[str, dict[tuple[int, ...], float]]


def joint_probability(parents: Parents, cpts: Tables, state: dict[str, int]) -> float:
    """The probability of one joint state."""
    result = 1.0
    for node in parents:
        one = cpts[node][tuple(state[parent] for parent in parents[node])]
        result *= one if state[node] else 1 - one
    return result


@question
def write_joint_probability() -> Question:
    """The chain rule for Bayesian networks."""

    def starter(parents: Parents, cpts: Tables, state: dict[str, int]) -> float:
        """The probability of one joint state."""
        result = 1.0
        for node in parents:
            print(node, "is", state[node], "and has the parents", parents[node])
        return result

    def ignores_zeros(parents: Parents, cpts: Tables, state: dict[str, int]) -> float:
        return prod(cpts[x][tuple(state[p] for p in parents[x])] for x in parents)

    def skips_zeros(parents: Parents, cpts: Tables, state: dict[str, int]) -> float:
        return ignores_zeros({x: parents[x] for x in parents if state[x]}, cpts, state)

    pair: Parents = {"a": [], "b": ["a"]}
    two: Tables = {"a": {(): 0.2}, "b": {(0,): 0.1, (1,): 0.7}}
    triple = pair | {"c": ["b", "a"]}
    three: Tables = {**two, "c": {(0, 0): 0.1, (0, 1): 0.3, (1, 0): 0.6, (1, 1): 0.8}}
    return Code(
        "Complete `joint_probability` for a network whose variables are 0 or 1. `cpts[node]` maps "
        "a tuple of the parents' states, in the order of `parents[node]`, to the probability that "
        "the node is 1.",
        joint_probability,
        starter,
        [
            Case(pair, two, {"a": 1, "b": 1}, gives=0.14),
            Case(pair, two, {"a": 0, "b": 1}, gives=0.08),
            Case(pair, two, {"a": 0, "b": 0}),
            Case(triple, three, {"a": 1, "b": 0, "c": 1}, hint="Keep the parents in their order."),
            Case(triple, three, {"a": 0, "b": 1, "c": 0}),
        ],
        "Each node's parents pick a row of its CPT, and its own state picks an entry.",
        mistakes={
            ignores_zeros: "For a node that is 0, use one minus the table's number.",
            skips_zeros: "A node that is 0 supplies an entry too.",
        },
    )
