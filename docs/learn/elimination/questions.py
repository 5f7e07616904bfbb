"""Questions for the lesson on variable elimination."""

from itertools import combinations
from math import prod

from pgm_core import (
    Draws,
    EliminationPlan,
    Factor,
    MarkovNetwork,
    UndirectedGraph,
    elimination_plan,
    variable_elimination,
)
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    SelectNodes,
    diagram,
    factor_table,
    listed,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    table,
    wrong,
)

from ..common.binary_cpts import BITS
from ..common.binary_factors import side_by_side
from .evidence import alarm_run
from .width import plan_for


@question
def likeliest_fault() -> Question:
    joint = Factor(
        {"Fault": ("battery", "cable", "screen"), "Age": ("new", "old")},
        [0.02, 0.32, 0.22, 0.2, 0.14, 0.1],
    )
    faults = MarkovNetwork([joint]).marginals()["Fault"]
    return Choose(
        "A phone comes in for repair, and you do not know its age. Which fault is the likeliest?",
        wrong(
            "The battery",
            f"An old phone with a bad battery is the likeliest *row*. But the battery's two rows "
            f"add up to only {faults['battery']:.2f}, and another fault's add up to more.",
        ),
        right(
            "The cable",
            f"Sum out the age first: the cable has {faults['cable']:.2f}, the battery "
            f"{faults['battery']:.2f} and the screen {faults['screen']:.2f}.",
        ),
        wrong("The screen", f"Its rows add up to {faults['screen']:.2f}, the least of the three."),
        wrong(
            "It cannot be said without the age",
            "You can still say which is likeliest: add up over the ages that it might have.",
        ),
        figure=factor_table(joint, "Probability", written=lambda chance: f"{chance:.2f}"),
    )


@prediction
def does_order_matter() -> Question:
    star = UndirectedGraph.star(21)
    first, last = elimination_plan(star, order=star.nodes[:1]), elimination_plan(star)
    ratio = number(round(first.cost / last.cost, -3))
    return Choose(
        "One person has twenty friends, who do not know each other. To find $Z$ you sum out all "
        "21 binary variables. How does starting with that person compare with starting with the "
        "friends?",
        wrong(
            "It is less work, as it clears every factor at once",
            "It does use every factor at once, and that is the trouble: their product is a table "
            f"over all 21 variables. It is about {ratio} times the work.",
        ),
        wrong(
            "It is the same work, in another order",
            f"The answer is the same, but the tables on the way are not: {first.cost:,} cells "
            f"against {last.cost}.",
        ),
        wrong(
            "It is about twenty times the work",
            f"Each friend *doubles* the first table, so it is about {ratio} times the work.",
        ),
        right(
            "It is thousands of times the work",
            f"The tables hold {first.cost:,} cells against {last.cost}. Summing out the person "
            "in the middle ties all twenty friends together.",
        ),
    )


@question
def one_elimination_step() -> Question:
    left = Factor({"x": BITS, "y": BITS}, [2, 5, 3, 1])
    right_hand = Factor({"y": BITS, "z": BITS}, [4, 1, 2, 6])
    model, asked = MarkovNetwork([left, right_hand]), {"x": "0", "z": "1"}
    firsts, seconds = left.condition(asked).values, right_hand.condition(asked).values

    def entry(maximize: bool) -> int:
        return round(variable_elimination(model, ("x", "z"), maximize=maximize)[asked])

    return Numeric(
        r"These are the only factors that mention $y$. Sum $y$ out, to make a table "
        r"$\tau(x, z)$. What is its entry for $x = 0$ and $z = 1$?",
        entry(maximize=False),
        rich(
            r"There is one product for each value of $y$: $#1 \times #2 + #3 \times #4$.",
            firsts[0],
            seconds[0],
            firsts[1],
            seconds[1],
        ),
        mistakes={
            sum(firsts) * sum(seconds): "You summed each table and then multiplied. The two "
            "factors must use the same value of $y$, so multiply first.",
            entry(maximize=True): "That is the term for $y = 1$ alone. Add the one for $y = 0$.",
        },
        hint="Find the two rows that agree with $y = 0$ and multiply. Repeat for $y = 1$, and add.",
        figure=side_by_side([left, right_hand]),
    )


@question
def scope_after_fill() -> Question:
    graph = UndirectedGraph.parse("p-q p-r q-s r-t s-t q-u t-v", nodes=[*"pqrstuv"])
    at = {"u": (0, 0), "q": (1, 0), "s": (2, 0), "p": (0, 1), "r": (1, 1), "t": (2, 1), "v": (3, 1)}
    _, second, *_ = elimination_plan(graph, order=["p", "q"]).removals

    def explain(node: str) -> str:
        if graph.adjacent("q", node):
            return f"From the start, {node} shares a factor with q."
        if node in second.neighbours:
            return f"Summing out p left a table over q and {node}, which joins them."
        return f"No factor holds both q and {node}, even after p has gone."

    return SelectNodes(
        "You sum out p, and then q. Select the variables of the table that the second step leaves.",
        graph,
        second.neighbours,
        "They are q's neighbours when its turn comes, and a fill edge has made r one of those.",
        explain=explain,
        fixed=("p", "q"),
        at=at,
        spacing=72,
        tones={"p": "orange", "q": "orange"},
    )


@question
def what_width_says() -> Question:
    return ChooseAll(
        "Which of these are true of variable elimination?",
        right(
            "Every tree has an order of width 1 or less",
            "However many neighbours its other nodes have, a leaf has just one.",
        ),
        wrong(
            "It is cheap whenever no node has more than four neighbours",
            "That describes a grid. Fill edges add neighbours, and on a grid of eight by eight "
            f"even the best order has width {plan_for('grid', 8, 'top').width}.",
        ),
        wrong(
            "A poor order gives a less accurate answer",
            "Every order rearranges the same sum. A poor one costs time and memory.",
        ),
        right(
            "The cost of an order is known before any table is multiplied",
            "It depends only on the graph and on how many states each variable has.",
        ),
    )


def cost_ignoring_fill(graph: UndirectedGraph, order: tuple[str, ...], states: int) -> int:
    """What a reader gets who removes each node without joining its neighbours."""
    return sum(
        states * prod(states for other in graph.neighbours(node) if other not in order[:turn])
        for turn, node in enumerate(order)
    )


def untangled_graph(draws: Draws) -> UndirectedGraph:
    """Six or seven edges that do not cross when the nodes stand in a ring."""
    edges: list[tuple[str, str]] = []
    for a, b in draws.shuffled(combinations("abcdef", 2)):
        if not any(a < c < b < d or c < a < d < b for c, d in edges):
            edges.append((a, b))
    return UndirectedGraph(edges[: 6 + draws.below(2)], [*"abcdef"])


@practice
def elimination_cost_practice(seed: int) -> Question:
    draws = Draws(seed, "elimination cost")
    states, ring = draws.choice((2, 2, 3)), UndirectedGraph.cycle("abcdef").positions
    while True:
        graph = untangled_graph(draws)
        order = draws.shuffled(graph.nodes)[:3]
        plan = EliminationPlan(elimination_plan(graph, order=order, states=states).removals[:3])
        careless = cost_ignoring_fill(graph, order, states)
        if careless != plan.cost and len(graph.components()) == 1:  # The fill edges must matter.
            break

    steps = [
        (step.node, ", ".join(step.neighbours), ", ".join(map("–".join, step.fill)), step.cells)
        for step in plan.removals
    ]
    return Numeric(
        rich(
            "Each variable has #1 states, and each edge has a factor. You sum out #2, in that "
            "order. How many cells do the three products hold in all?",
            states,
            listed(order),
        ),
        plan.cost,
        rich(
            "Each product spans the variable and its neighbours at that moment: #1 + #2 + #3.",
            *(step.cells for step in plan.removals),
        ),
        mistakes={
            careless: "That leaves out the fill edges, which join the neighbours of each node.",
            plan.cost // states: "That counts the tables after each sum. The products also span "
            "the variable that is summed out.",
            plan.largest: "That is the largest product alone. Add up all three.",
        },
        hint="After each step, join the node's neighbours before you count the next.",
        figure=diagram(graph, ring),
        worked=row(
            diagram(
                graph.with_edges(add=plan.fill),
                ring,
                dashed=plan.fill,
                edge_tones=dict.fromkeys(plan.fill, "orange"),
            ),
            table(
                ["Node", "Neighbours", "Fill", "Cells"], steps, footer=["Cost", "", "", plan.cost]
            ),
        ),
    )


@prediction
def burglary_guess() -> Question:
    chance = alarm_run().steps[-1].result.normalize()["yes"]
    outcome = f"The posterior is {chance:.4f}."
    return Choose(
        "One house in a thousand is burgled. A burglar nearly always sets off the alarm, and the "
        "two neighbours seldom both call without one. Both have called. How likely is a burglary?",
        wrong("Under 5%", f"{outcome} Two calls make the alarm far likelier than it was."),
        right(
            "Between 5% and 50%",
            f"{outcome} Burglaries are so rare that earthquakes, faults and mistaken calls "
            "together still explain more of such days.",
        ),
        wrong("Over 50%", f"{outcome} The likelihood is high, but the prior is very low."),
    )
