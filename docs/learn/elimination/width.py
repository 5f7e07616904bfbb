"""The demo that sweeps an elimination across chains, trees, stars and grids."""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pgm_core import EliminationPlan, UndirectedGraph, elimination_plan
from site_plugins.kit import (
    Axis,
    Choice,
    Line,
    Slider,
    Stepper,
    Toggle,
    Tone,
    View,
    column,
    control,
    diagram,
    hide,
    note,
    plot,
    plural,
    row,
    sentence,
    settle,
    widget,
)

SHAPES = {"chain": "Chain", "tree": "Tree", "star": "Star", "grid": "Grid"}
FIRST_SIDE = 5


def chessboard(side: int) -> UndirectedGraph:
    """A grid whose nodes are named by their places, so that they stay put when it grows."""
    grid = UndirectedGraph.grid(side, side)
    names = {node: f"{'abcdefgh'[i % side]}{i // side + 1}" for i, node in enumerate(grid.nodes)}
    return UndirectedGraph(
        [(names[a], names[b]) for a, b in grid.edges],
        names.values(),
        {names[node]: place for node, place in grid.positions.items()},
    )


@lru_cache
def shaped(shape: str, side: int) -> UndirectedGraph:
    """A graph of side × side nodes. The chain and the tree use some of the grid's edges."""
    grid = chessboard(side)
    rows = [grid.nodes[start : start + side] for start in range(0, side * side, side)]
    if shape == "star":
        return UndirectedGraph.star(grid.nodes)
    if shape == "chain":
        snake = [node for i, nodes in enumerate(rows) for node in (nodes[::-1] if i % 2 else nodes)]
        return UndirectedGraph(pairwise(snake), snake, grid.positions)
    if shape == "tree":
        teeth = zip(grid.nodes, grid.nodes[side:], strict=False)
        return UndirectedGraph([*pairwise(rows[0]), *teeth], grid.nodes, grid.positions)
    return grid


@lru_cache
def plan_for(shape: str, side: int, order: str = "min-fill") -> EliminationPlan:
    graph = shaped(shape, side)
    return elimination_plan(graph, order=graph.nodes if order == "top" else ())


@widget
def width_and_cost(
    shape: Annotated[str, Choice("Shape", SHAPES)] = "grid",
    order: Annotated[
        str, Choice("Order", {"min-fill": "Min-fill", "top": "Top or hub first"})
    ] = "min-fill",
    side: Annotated[int, Slider("Size, $m$", 2, 8)] = FIRST_SIDE,
    step: Annotated[int, Stepper("Summed out", 64, seconds=0.35)] = 64,
    resizing: Annotated[bool, Toggle("Show the size")] = False,
) -> View:
    """The shape of the graph and the order of elimination decide the cost.

    Press Play to watch the table's variables move across the graph.
    """
    # The size is for the links under "Try this". Once one has changed it, its slider stays.
    resizing = resizing or side != FIRST_SIDE
    settle(resizing=resizing)
    hide("resizing")
    if not resizing:
        hide("side")
    plan = plan_for(shape, side, order)
    cells = [removal.cells for removal in plan.removals]
    finished = step >= len(cells)
    turn = cells.index(plan.largest) if finished else step
    if finished:
        words = sentence(
            "With #1 binary variables, this order has **width #2** and costs **#4 cells** in all. "
            "Its largest product, shown here, has #3. The full table has #5.",
            side * side,
            plan.width,
            plan.largest,
            plan.cost,
            2 ** (side * side),
            tone="blue" if plan.width == 1 else "orange",
        )
    else:
        words = sentence(
            "The next variable has **#1**, counting fill edges, so its product has #2 cells.",
            plural(len(plan.removals[turn].neighbours), "neighbour"),
            cells[turn],
        )
    profile = plot(
        Line(enumerate(cells, 1), tone="grey", style="dotted"),
        Line(list(enumerate(cells, 1))[: step + 1], name="cells"),
        Line([(turn + 1, cells[turn])], tone="orange", style="dots", name="now"),
        x=Axis("Step", 0, len(cells) + 1),
        y=Axis("Cells in the product (log scale)", 1, max(4096, 2 * plan.largest), log=True),
    )
    picture = column(
        frontier(shaped(shape, side), plan, turn),
        note(
            "Σ is being summed out, and faint nodes have gone. The blue ones are its neighbours, "
            "counting fill edges, which are not drawn."
        ),
    )
    cost = column(control("order"), profile)
    return column(control("step", last=len(cells)), row(picture, cost), words)


def frontier(graph: UndirectedGraph, plan: EliminationPlan, turn: int) -> View:
    """The graph at one step, with the variables of that step's table marked."""
    step, gone = plan.removals[turn], set(plan.order[:turn])
    tones: dict[str, Tone] = dict.fromkeys(step.neighbours, "blue")
    return diagram(
        graph,
        graph.positions,
        spacing=56,
        labels={**dict.fromkeys(graph.nodes, ""), step.node: "Σ"},
        tones={**tones, step.node: "orange"},
        faded=[*gone, *(edge for edge in graph.edges if gone.intersection(edge))],
    )
