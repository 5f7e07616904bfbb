"""Review questions on converting between graphs, and on factor graphs."""

import math
from itertools import combinations

from pgm_core import DAG, BipartiteGraph, Draws, Factor, FactorGraph
from site_plugins.kit import (
    Numeric,
    Question,
    SelectNodes,
    diagram,
    join,
    listed,
    plural,
    practice,
    rich,
)

from ..common.layout import places
from ..common.mistakes import distinct_from
from .models import graph_where


@practice
def review_moral_edges(seed: int) -> Question:
    draws = Draws(seed, "moral edges")
    added = 1 + draws.below(4)  # Settled first, so that no count is worth guessing.
    graph = graph_where(DAG, draws, 7, lambda graph: len(graph.moral_edges()) == added)
    pairs = sum(math.comb(len(graph.parents(node)), 2) for node in graph.nodes)
    return Numeric(
        "You moralize this graph. How many *new* edges do you draw?",
        added,
        rich(
            "Parents that share a child are joined, unless they already were: #1.",
            listed(["–".join(edge) for edge in graph.moral_edges()]),
        ),
        mistakes=distinct_from(
            added,
            (pairs, "Some of those pairs are joined already, or have two children in common."),
            (len(graph.moralize().edges), "That is all the moral graph's edges, old and new."),
        ),
        hint="Look at every pair of parents of every node.",
        figure=diagram(graph),
        worked=diagram(graph.moralize(), places(graph), dashed=graph.moral_edges()),
    )


@practice
def review_imap_parents(seed: int) -> Question:
    draws = Draws(seed, "I-map parents")
    order = draws.shuffled("abcdef")
    *earlier, child, last = order

    def parents(graph: DAG) -> list[str]:
        return sorted(graph.minimal_imap(order).parents(child))

    def suits(graph: DAG) -> bool:
        return len(found := parents(graph)) < 4 and not set(found) <= set(graph.neighbours(child))

    graph = graph_where(DAG, draws, 6, suits)

    def explain(node: str) -> str:
        if path := graph.active_path(child, node, [it for it in earlier if it != node]):
            return f"Given the other earlier nodes, the path {'–'.join(path)} is active."
        return f"The other earlier nodes d-separate {node} from {child}."

    return SelectNodes(
        rich(
            "This graph is a perfect map of a distribution. You build a minimal I-map of that, "
            "taking the nodes in the order #1. Select the parents that #2 gets.",
            ", ".join(order),
            child,
        ),
        graph,
        parents(graph),
        rich(
            "An earlier node is a parent unless the other earlier nodes d-separate it from #1. "
            "Since #2 comes later, it is not given.",
            child,
            last,
        ),
        explain=explain,
        fixed=(child, last),
        tones={child: "orange"},
    )


@practice
def review_factor_cells(seed: int) -> Question:
    draws = Draws(seed, "factor cells")
    states = tuple(map(str, range(2 + draws.below(4))))
    shape = draws.choice(["abc cd d", "ab bc ac cd", "abc bcd", "ab bcd ad", "a abc cd bd"])
    scopes = [tuple(scope) for scope in shape.split()]
    model = FactorGraph(
        [Factor(dict.fromkeys(scope, states), [1] * len(states) ** len(scope)) for scope in scopes]
    )
    picture = BipartiteGraph.of(scopes)
    return Numeric(
        f"Each variable of this factor graph has {plural(len(states), 'state')}. How many cells "
        "do the factors' tables hold in all?",
        model.cells,
        rich(
            "A factor has a cell for each joint state of its neighbours: #1.",
            join([len(factor.values) for factor in model.factors], " + "),
        ),
        mistakes=distinct_from(
            model.cells,
            (model.joint_cells, "That is one table over all four variables."),
            (
                len(states) * len(picture.graph.edges),
                "Each further variable *multiplies* the size of a table.",
            ),
        ),
        hint="Take one square at a time, and count the circles that it touches.",
        figure=diagram(picture.graph, squares=picture.factors),
    )


@practice
def review_free_parameters(seed: int) -> Question:
    draws = Draws(seed, "free parameters")
    ring = draws.shuffled("abcde")  # The scopes are arcs of it, which together cover it.
    sizes = [2 + draws.below(3), 2 + draws.below(2), 2 + draws.below(2)]
    starts = [0, sizes[0] - 1, min(5 - sizes[2] + draws.below(2), sizes[0] + sizes[1] - 1)]
    scopes = sorted(
        {tuple(sorted((ring * 2)[at : at + size])) for at, size in zip(starts, sizes, strict=True)}
    )
    within = [
        {subset for scope in scopes for subset in combinations(scope, size)} for size in range(1, 5)
    ]
    answer, picture = sum(map(len, within)), BipartiteGraph.of(scopes)
    at = {variable: (float(i), 1.6) for i, variable in enumerate("abcde")}
    at |= {square: (0.5 + 1.5 * i, 0) for i, square in enumerate(picture.factors)}
    return Numeric(
        "The variables are binary, and each factor may be any positive table. How many free "
        "parameters has the distribution?",
        answer,
        rich(
            "There is one for each non-empty set of variables that lies within some scope. By "
            "size, starting with single variables, that is #1.",
            join([len(sets) for sets in within if sets], " + "),
        ),
        mistakes=distinct_from(
            answer,
            (sum(2 ** len(it) for it in scopes), "That counts cells, and many are redundant."),
            (
                sum(2 ** len(it) - 1 for it in scopes),
                "What two factors can both say about their shared variables counts only once.",
            ),
        ),
        hint="Count sets of variables that share a square, and count none twice.",
        figure=diagram(picture.graph, at, spacing=64, squares=picture.factors),
    )
