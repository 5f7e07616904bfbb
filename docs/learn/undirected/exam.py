"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from itertools import combinations

from pgm_core import Draws, Factor, MarkovNetwork, multiply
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
)

from ..common.binary_factors import random_factor, side_by_side
from ..common.mistakes import distinct_from

KITE = MarkovNetwork(
    Factor(dict.fromkeys(scope, ("0", "1")), [1, 1, 1, 3] if scope == "cd" else [2, 1, 1, 2])
    for scope in ("ab", "bc", "ac", "cd")
)


def kite_weight(factors: slice = slice(None), **state: int) -> int:
    """The product of some of the factors, added up over the states that agree with `state`."""
    known = {name: str(bit) for name, bit in state.items()}
    return round(multiply(KITE.factors[factors]).condition(known).total)


@practice
def markov_network_by_hand(seed: int) -> Question:
    draws = Draws(seed, "markov network by hand")
    shared, asked, third, leaf = draws.shuffled("ABCD")
    scopes = sorted([shared, asked, third]), sorted([shared, leaf])
    big, small = factors = [random_factor(draws, "".join(scope), 5) for scope in scopes]
    net = MarkovNetwork(factors)
    left, right = big.sum_out(asked, third), small.sum_out(leaf)
    by_shared = left * right
    z, marginal = round(by_shared.total), by_shared.normalize().values[1]
    rest = {name: draws.choice(net.states[name]) for name in "ABCD" if name != asked}
    local = big.condition(rest)
    posterior = local.normalize().values[1]

    draw = BuildGraph(
        "Draw its graph, with no more edges than the factors need.",
        net.graph,
        "Each factor's scope must be a clique.",
    )
    total = Numeric(
        "What is $Z$?",
        z,
        rich(
            "For each state of #1, multiply the two tables' totals: #2 × #3 + #4 × #5.",
            *(shared, left.values[0], right.values[0], left.values[1], right.values[1]),
        ),
        mistakes=distinct_from(
            z,
            (big.total * small.total, f"That pairs rows that disagree about {shared}."),
            (big.total + small.total, "Multiply the factors before you add."),
        ),
    )
    one = Numeric(
        rich("What is $p(#1)$?", net.states[shared][1]),
        marginal,
        rich("Its term of $Z$ is #1, so the probability is #1 / #2.", by_shared.values[1], z),
        mistakes=distinct_from(
            marginal,
            *((it.normalize().values[1], "That uses only one factor.") for it in (left, right)),
        ),
    )
    given = Numeric(
        rich("Given #1, how probable is #2?", listed(rest.values()), net.states[asked][1]),
        posterior,
        rich(
            r"Both $\phi_2$ and $Z$ cancel, which leaves two rows of $\phi_1$: #2 / (#1 + #2).",
            *map(number, local.values),
        ),
        mistakes=distinct_from(
            posterior, (1 - posterior, "That is the probability of the other state.")
        ),
    )
    return Multipart(
        "A Markov random field of four binary variables has these two factors.",
        Subquestion(draw, hints=["Join every two variables that share a factor."]),
        Subquestion(
            total, 2, [f"Fix {shared}. The sum over the rest is then a product of two sums."]
        ),
        Subquestion(one, hints=["You found its weight on the way to $Z$."]),
        Subquestion(given, hints=[f"Which factors mention {asked}?"]),
        figure=side_by_side(factors),
    )


def maximal_cliques(nodes: str, edges: list[str]) -> set[str]:
    """Each maximal clique, as a string in alphabetical order."""
    found: set[str] = set()
    for size in range(len(nodes), 0, -1):
        for group in combinations(nodes, size):
            is_clique = all(a + b in edges for a, b in combinations(group, 2))
            if is_clique and not any(set(group) <= set(larger) for larger in found):
                found.add("".join(group))
    return found


@question
def write_maximal_cliques() -> Question:
    """Maximal cliques, by trying every set of nodes."""

    def starter(nodes: str, edges: list[str]) -> set[str]:
        """Each maximal clique, as a string in alphabetical order."""
        found: set[str] = set()
        for size in range(len(nodes), 0, -1):
            for group in combinations(nodes, size):
                print(group)
        return found

    def every_clique(nodes: str, edges: list[str]) -> set[str]:
        groups = (it for size in range(len(nodes)) for it in combinations(nodes, size + 1))
        return {"".join(it) for it in groups if all(a + b in edges for a, b in combinations(it, 2))}

    def only_largest(nodes: str, edges: list[str]) -> set[str]:
        found = maximal_cliques(nodes, edges)
        return {it for it in found if len(it) == max(map(len, found))}

    def one_for_each_edge(nodes: str, edges: list[str]) -> set[str]:
        found = sorted(maximal_cliques(nodes, edges))
        parts = [*edges, *nodes]
        return {next(it for it in found if set(part) <= set(it)) for part in parts}

    # Each edge of the triangle def lies in another triangle too.
    sun = ["ad", "ae", "be", "bf", "cd", "cf", "de", "df", "ef"]
    return Code(
        "Complete `maximal_cliques`. Each node is a letter, and each edge is two letters, such as "
        "`'ab'`. The nodes, and the ends of each edge, are in alphabetical order. The graphs are "
        "small enough to try every set of nodes.",
        maximal_cliques,
        starter,
        [
            Case("abcd", ["ab", "ac", "bc", "cd"], gives={"abc", "cd"}),
            Case("abcd", ["ab", "bc", "cd", "ad"], hint="Every pair must be joined."),
            Case("abc", ["ab"], hint="A node with no neighbours is a maximal clique."),
            Case("abcd", ["ab", "ac", "ad", "bc", "bd", "cd"]),
            Case("abcde", ["ab", "ac", "bc", "bd", "cd", "de"], hint="Cliques may overlap."),
            Case("abcdef", sun, hint="A maximal clique may share all its edges with others."),
        ],
        "Going from large sets to small, a clique is maximal unless it lies in one found already.",
        mistakes={
            every_clique: "That is every clique. Leave out those that lie inside a larger one.",
            only_largest: "Those are the maximum cliques. A smaller one may be maximal too.",
            one_for_each_edge: "Growing one clique from each edge can miss some. Try every set.",
        },
    )
