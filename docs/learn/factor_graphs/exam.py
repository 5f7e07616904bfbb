"""The exam problems of the lesson on factor graphs."""

from collections.abc import Sequence
from itertools import combinations

from pgm_core import Draws, FactorGraph
from site_plugins.kit import (
    BuildGraph,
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
    table,
)

from ..common.mistakes import distinct_from
from .shapes import model_of, two_rows


def on_bits(scopes: Sequence[Sequence[str]]) -> FactorGraph:
    return model_of(scopes, dict.fromkeys(sorted({v for scope in scopes for v in scope}), 2))


def on_cliques(model: FactorGraph) -> FactorGraph:
    """The most general model that has the same undirected graph."""
    return on_bits([sorted(clique) for clique in model.graph.maximal_cliques()])


def terms(model: FactorGraph, size: int) -> list[str]:
    """The sets of this many variables that lie within a scope."""
    scopes = (sorted(factor.variables) for factor in model.factors)
    return sorted({"".join(group) for scope in scopes for group in combinations(scope, size)})


WORKED = on_bits(["abc", "cd", "bd", "de"])


@practice
def what_the_graph_forgets(seed: int) -> Question:
    draws = Draws(seed, "forgets")
    while True:
        widths = (3, draws.choice((2, 3)), 2, 2)
        scopes = sorted({"".join(sorted(draws.shuffled("abcde")[:width])) for width in widths})
        if len({*"".join(scopes)}) < 5 or any(set(a) < set(b) for a in scopes for b in scopes):
            continue
        model = on_bits(scopes)
        general = on_cliques(model)
        if len(model.graph.components()) == 1 and general.free_parameters > model.free_parameters:
            break
    edges, nodes = len(model.bipartite.edges), len(model.bipartite.nodes)
    cliques = ["".join(factor.variables) for factor in general.factors]
    free = model.free_parameters
    return Multipart(
        "This factor graph has five binary variables, and its factors are positive.",
        Subquestion(
            BuildGraph(
                "Draw its undirected graph.",
                model.graph,
                rich("Each of the scopes #1 becomes a clique.", listed(scopes)),
            ),
            hints=["Join every two variables that share a square."],
        ),
        Subquestion(
            Numeric(
                "How many edges must you cut to make the *factor graph* a tree?",
                edges - nodes + 1,
                rich(
                    "It has #1 edges, and a tree on its #2 nodes has #3.", edges, nodes, nodes - 1
                ),
            ),
            hints=["A tree has one edge fewer than it has nodes. Squares are nodes too."],
        ),
        Subquestion(
            Numeric(
                "How many free parameters does the model have?",
                free,
                rich(
                    "Count the sets within scopes. Variables: 5. Pairs: #1. Triples: #2.",
                    *(len(terms(model, size)) for size in (2, 3)),
                ),
                mistakes=distinct_from(
                    free,
                    (model.cells, "That counts the cells."),
                    (model.cells - len(scopes), "A set that lies in two scopes counts only once."),
                ),
            ),
            weight=2,
            hints=["Count the variables, pairs and triples that lie within a scope, once each."],
        ),
        Subquestion(
            Numeric(
                "How many has an MRF with a full table on each maximal clique of that graph?",
                general.free_parameters,
                rich("Count the sets within the maximal cliques, #1.", listed(cliques)),
                mistakes={free: "Some clique of the graph lies in no scope. It now counts too."},
            ),
            hints=["Now every clique, of any size, has a parameter."],
        ),
        figure=diagram(model.bipartite, **two_rows(model)),
        worked=table(
            ["Size", "Within a scope", "Only within a clique"],
            [
                [k, terms(model, k), [t for t in terms(general, k) if t not in terms(model, k)]]
                for k in range(1, max(map(len, cliques)) + 1)
            ],
        ),
    )


def reachable(scopes: list[str], start: str, observed: set[str]) -> set[str]:
    """Each scope is a string of one-letter variables. The result includes start."""
    found, waiting = {start}, [start]
    while waiting:
        variable = waiting.pop()
        for scope in scopes:
            if variable in scope:
                new = set(scope) - found - observed
                found |= new
                waiting += new
    return found


@question
def write_reachable() -> Question:
    def starter(scopes: list[str], start: str, observed: set[str]) -> set[str]:
        """Each scope is a string of one-letter variables. The result includes start."""
        return {start}

    def one_step(scopes: list[str], start: str, observed: set[str]) -> set[str]:
        return reachable([scope for scope in scopes if start in scope], start, observed)

    def drops_factors(scopes: list[str], start: str, observed: set[str]) -> set[str]:
        return reachable([scope for scope in scopes if not observed & set(scope)], start, observed)

    scopes = ["abc", "cd", "bd", "de"]
    return Code(
        "Complete `reachable`, which finds the unobserved variables that a factor graph does "
        "*not* separate from `start`.",
        reachable,
        starter,
        [
            Case(scopes, "a", {"d"}),
            Case(scopes, "a", {"c"}),
            Case(scopes, "e", {"b", "c"}),
            Case(["de", "cd", "bc", "ab", "fg"], "a", set(), hint="Scopes come in any order."),
        ],
        "Spread from a variable to its factors, and from them to their unobserved variables.",
        mistakes={
            one_step: "Those are only its neighbours. Go on from each of them.",
            drops_factors: "A factor with one observed variable still joins its others.",
            lambda scopes, start, observed: reachable(scopes, start, set()) - observed: (
                "A path may not pass through an observed variable."
            ),
        },
    )
