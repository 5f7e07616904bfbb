"""Questions for the lesson on factor graphs."""

from math import prod

from pgm_core import DAG, BipartiteGraph, Draws, FactorGraph, UndirectedGraph
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    Question,
    SelectNodes,
    diagram,
    practice,
    prediction,
    question,
    right,
    wrong,
)

from ..common.mistakes import distinct_from
from .demos import PAIRS, PLACES, triangle
from .pairs import costs
from .shapes import model_of, two_rows


def cells_question(model: FactorGraph) -> Question:
    shapes = {
        name: [len(states) for states in factor.states.values()]
        for name, factor in model.named_factors.items()
    }
    sums = [f"{name} has {' × '.join(map(str, shape))}" for name, shape in shapes.items()]
    notes = {name: f"{len(states)} states" for name, states in model.states.items()}
    cells = {name: f"{name}: {len(factor)}" for name, factor in model.named_factors.items()}
    likely = {
        sum(map(sum, shapes.values())): "A table has a cell for each *combination* of states, so "
        "multiply the sizes within a factor.",
        prod(map(len, model.factors)): "The tables are stored separately, so add their sizes.",
        model.joint_cells: "That is one table over all the variables. Count each square's own.",
    }
    return Numeric(
        "How many cells do the tables of this factor graph hold in all?",
        model.cells,
        f"Multiply within each factor, then add: {', '.join(sums)}.",
        mistakes=distinct_from(model.cells, *likely.items()),
        hint="For each square, multiply the numbers of states of the circles that it touches.",
        figure=diagram(model.bipartite, notes=notes, **two_rows(model)),
        worked=diagram(model.bipartite, notes=notes, labels=cells, **two_rows(model)),
    )


def neighbours_question(model: FactorGraph, variable: str) -> Question:
    graph = model.bipartite
    own = graph.neighbours(variable)

    def explain(other: str) -> str:
        if shared := [name for name in own if graph.has_edge(name, other)]:
            return f"It is in the scope of {shared[0]}, and so is {variable}."
        return f"No square touches both it and {variable}."

    scopes = [f"{name}({', '.join(graph.neighbours(name))})" for name in own]
    return SelectNodes(
        f"Select the variables that would be neighbours of {variable} in the undirected graph.",
        graph,
        model.graph.neighbours(variable),
        f"They share a factor with {variable}, which appears in {' and '.join(scopes)}.",
        explain=explain,
        fixed=(variable, *model.named_factors),
        tones={variable: "orange"},
        **two_rows(model),
    )


@prediction
def triangle_guess() -> Question:
    return Choose(
        "The three friendships give this undirected graph. What graph does the taxi give, with "
        "its one factor on all three decisions?",
        wrong(
            "A star, with a fourth node in the middle",
            "The nodes of an undirected graph are variables, and there are only three. But hold "
            "on to that picture: it is the idea of this lesson.",
        ),
        wrong(
            "Three nodes with no edges, since no factor is about a pair",
            "That would claim that the decisions are independent. An edge joins any two variables "
            "that share a factor, whatever else it mentions.",
        ),
        right(
            "The very same triangle",
            "Every two variables share the taxi's factor, so every two are joined. The graph "
            "cannot tell the models apart.",
        ),
        figure=diagram(triangle(PAIRS).graph, PLACES, spacing=48),
    )


@question
def read_the_scopes() -> Question:
    return neighbours_question(model_of(["ab", "bcd", "c", "de"], dict.fromkeys("abcde", 2)), "c")


@question
def same_undirected_graph() -> Question:
    graph = UndirectedGraph.parse("a-b b-c a-c c-d")

    def option(label: str, *scopes: str) -> Option:
        drawn = BipartiteGraph.of(scopes, graph.nodes).markov_graph()
        for a, b in drawn.differences(graph).edges:
            return wrong(label, f"It puts {a} and {b} in one factor, which would join them.")
        for a, b in graph.differences(drawn).edges:
            return wrong(label, f"No factor mentions both {a} and {b}, so that edge is missing.")
        return right(label, "Two variables share a factor just when the graph joins them.")

    at = {"a": (0, 0), "b": (0, 1.2), "c": (1.1, 0.6), "d": (2.3, 0.6)}
    return ChooseAll(
        "Which of these products have exactly this undirected graph?",
        option("f(a, b, c) × g(c, d)", "abc", "cd"),
        option("f(a, b, c) × g(b, c, d)", "abc", "bcd"),
        option("f(a, b) × g(b, c) × h(c, d)", "ab", "bc", "cd"),
        option("f(a, b) × g(b, c) × h(a, c) × k(c, d)", "ab", "bc", "ac", "cd"),
        figure=diagram(graph, at, spacing=64),
    )


@question
def squares_for_arrows() -> Question:
    dag = DAG.parse("a>c b>c c>d", nodes=[*"abcd"])
    shape = dag.factor_graph()
    at = {"a": (0, 0), "b": (0, 1.2), "c": (1.8, 0.6), "d": (3.4, 0.6)}
    squares = {"f1": (-0.8, 0), "f2": (-0.8, 1.2), "f3": (0.9, 0.6), "f4": (2.6, 0.6)}
    return Numeric(
        "Draw this Bayesian network as a factor graph, with one square for each of its CPTs. "
        "How many edges does the factor graph have?",
        len(shape.graph.edges),
        r"The tables $p(a)$, $p(b)$, $p(c \mid a, b)$ and $p(d \mid c)$ have 1, 1, 3 and 2 edges.",
        mistakes={
            len(dag.edges): "That counts the arrows. An edge now joins a table to a variable.",
            len(shape.factors): "That counts the squares. Each has an edge to all its variables.",
            len(shape.graph.edges) - 2: "The nodes a and b have no parents, but each has a table.",
        },
        hint="Write out the product of conditionals, and count the variables in each term.",
        figure=diagram(dag, at, spacing=64),
        worked=diagram(shape.graph, at | squares, spacing=64, squares=shape.factors),
    )


@question
def parameters_of_pairs() -> Question:
    n = 20
    whole, pairs = costs(n, "free")
    return Numeric(
        f"A model of {n} binary variables has a factor for every pair. How many free parameters "
        "does it have?",
        pairs,
        f"There is one for each of the {n} variables, and one for each of the {pairs - n} pairs.",
        mistakes={
            costs(n)[1]: "That counts the cells. Many different tables give the same distribution.",
            pairs - n: "That is one for each pair. Each variable also has a leaning of its own.",
            3 * (pairs - n): "Factors that share a variable overlap: its leaning counts only once.",
            whole: "That is for one table over all the variables.",
        },
        hint="Count one number for each variable and one for each pair.",
    )


@prediction
def parity_guess() -> Question:
    whole, pairs = costs(3)
    return Choose(
        f"For three binary variables, one table has {whole} cells, and three tables on pairs have "
        f"{pairs}. Can the pairs express every distribution that the one table can?",
        wrong(
            "Yes, since they have more cells",
            "Cells that overlap do the same job twice. What counts is how many different "
            "distributions they can make.",
        ),
        right(
            "No, whatever numbers they hold",
            "Some rules involve three variables at once, and cannot be split into rules for pairs.",
        ),
        wrong(
            "Yes, provided that no state is impossible",
            "That would guarantee a factor on the whole clique, but not factors on its edges.",
        ),
        wrong(
            "No, unless their cells may be zero",
            "Zeros are not enough. A zero for a pair forbids both values of the third variable.",
        ),
    )


@practice
def factor_graph_practice(seed: int) -> Question:
    draws = Draws(seed, "factor graph")
    sizes = {name: 2 + draws.below(3) for name in "abcde"}
    while True:
        widths = (draws.choice((1, 2)), 2, draws.choice((2, 3)), 3)
        scopes = sorted({"".join(sorted(draws.shuffled(sizes)[:width])) for width in widths})
        model, variable = model_of(scopes, sizes), draws.choice(tuple(sizes))
        if len(model.graph.components()) == 1 and len(model.graph.neighbours(variable)) < 4:
            break
    return cells_question(model) if draws.uniform() < 0.6 else neighbours_question(model, variable)
