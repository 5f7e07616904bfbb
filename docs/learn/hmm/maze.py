"""A maze, the robot's model of itself in it, and what it senses on a walk."""

from functools import cache, lru_cache
from itertools import product
from math import prod, sqrt

from pgm_core import Draws, HiddenMarkovModel
from site_plugins.kit import Rectangle

Cell = tuple[int, int]

PLAN = (
    "....#.....",
    ".##...##.#",
    ".#..#....#",
    "...##.##..",
    ".#.....#.#",
    "...#.#....",
)
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
CELLS = {(x, y): f"{x},{y}" for y in range(HEIGHT) for x in range(WIDTH) if PLAN[y][x] == "."}
PLACES = {name: cell for cell, name in CELLS.items()}
SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
HOME, MOVES = (0, 3), 20


@cache
def exits(cell: Cell) -> dict[str, Cell]:
    around = {side: (cell[0] + dx, cell[1] + dy) for side, (dx, dy) in SIDES.items()}
    return {side: there for side, there in around.items() if there in CELLS}


@cache
def walls(cell: Cell) -> str:
    """What a perfect sensor reads: 1 for a wall, on each side in turn."""
    return "".join("0" if side in exits(cell) else "1" for side in SIDES)


@lru_cache(maxsize=16)
def robot(error: float) -> HiddenMarkovModel:
    readings = ["".join(bits) for bits in product("01", repeat=4)]
    senses = {
        truth: {
            it: prod(1 - error if a == b else error for a, b in zip(it, truth, strict=True))
            for it in readings
        }
        for truth in readings
    }
    return HiddenMarkovModel(
        dict.fromkeys(PLACES, 1 / len(PLACES)),
        {
            name: {CELLS[there]: 1 / len(exits(cell)) for there in exits(cell).values()}
            for cell, name in CELLS.items()
        },
        {name: senses[walls(cell)] for cell, name in CELLS.items()},
    )


@lru_cache(maxsize=16)
def walk(route: str) -> tuple[list[Cell], str]:
    """The cells and the moves of a walk that follows `route`, and then explores by itself."""
    path, moves = [HOME], ""
    for t in range(MOVES):
        ways, last_visit = exits(path[-1]), {cell: i for i, cell in enumerate(path)}
        freshest = min((last_visit.get(there, -1), side) for side, there in ways.items())[1]
        moves += route[t] if route[t : t + 1] in ways else freshest
        path.append(ways[moves[-1]])
    return path, moves


def sensor_readings(path: list[Cell], error: float) -> list[str]:
    draws = Draws(3, "sensors")
    return [
        "".join(str(int(bit) ^ (draws.uniform() < error)) for bit in walls(cell)) for cell in path
    ]


@cache
def blocks() -> list[Rectangle]:
    """The solid cells, and the outer wall."""
    solid = [cell for cell in product(range(WIDTH), range(HEIGHT)) if cell not in CELLS]
    return [
        *(Rectangle(cell, (1, 1), tone="grey", fill=0.4, outline="none") for cell in solid),
        Rectangle((0, 0), (WIDTH, HEIGHT), tone="grey", fill=0),
    ]


def belief_map(belief: dict[str, float], strength: float = 1) -> list[Rectangle]:
    """The maze, with each open cell tinted by its probability."""
    return [
        *(
            Rectangle(
                (x + 0.04, y + 0.04),
                (0.92, 0.92),
                rounded=0.1,
                fill=round(strength * sqrt(belief[name]), 2),
                outline="none",
                name=f"cell{x}-{y}",
            )
            for (x, y), name in CELLS.items()
        ),
        *blocks(),
    ]
