"""The lesson's exam problems: the worked one's numbers, one in parts, and one in code."""

from collections.abc import Callable, Mapping, Sequence
from math import prod

from pgm_core import Draws, Factor, MarkovChain, MarkovNetwork
from site_plugins.kit import (
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    diagram,
    factor_table,
    practice,
    question,
    rich,
    row,
)

from ..common.mistakes import distinct_from, tells_apart

WEIGHTS = {"1": 1, "2": 2, "3": 5}
PROPOSAL = MarkovChain({"1": {"2": 1}, "2": {"1": 0.5, "3": 0.5}, "3": {"2": 1}})
CHAIN = PROPOSAL.metropolized(WEIGHTS)
T, PI, FLOWS = CHAIN.transitions, CHAIN.stationary(), CHAIN.flows(WEIGHTS)
# Leaving out the proposal's ratio accepts with min(1, p(y) / p(x)).
_CARELESS = {
    x: {y: q * min(1, WEIGHTS[y] / WEIGHTS[x]) for y, q in chances.items() if y != x}
    for x, chances in PROPOSAL.transitions.items()
}
CARELESS = MarkovChain({x: moves | {x: 1 - sum(moves.values())} for x, moves in _CARELESS.items()})


def three_figures(distribution: Mapping[str, float]) -> str:
    return ", ".join(f"{p:.3g}" for p in distribution.values())


State = dict[str, str]


def flipped(state: State, name: str) -> State:
    return state | {name: "1" if state[name] == "0" else "0"}


def updates(model: MarkovNetwork, x: State, z: State, newest: bool = True) -> list[float]:
    """The chance of each Gibbs update in a sweep from x to z.

    Without `newest`, each is wrongly conditioned on the old state.
    """
    chances = []
    for i, name in enumerate("abc"):
        now = x | {done: z[done] for done in "abc"[:i] if newest}
        rest = {other: value for other, value in now.items() if other != name}
        chances.append(model.probability({name: z[name]}, rest))
    return chances


def drawn_sweep(draws: Draws) -> tuple[MarkovNetwork, State, State]:
    """A chain, a start from which flipping b is downhill, and an end that needs the new values."""
    while True:
        model = MarkovNetwork(
            Factor(dict.fromkeys(pair, ("0", "1")), draws.shuffled(range(1, 9))[:4])
            for pair in ("ab", "bc")
        )
        x, z = ({name: draws.choice("01") for name in "abc"} for _ in range(2))
        y, x = sorted((x, flipped(x, "b")), key=model.weight)
        right, stale = (prod(updates(model, x, z, newest)) for newest in (True, False))
        if tells_apart(model.weight(x), model.weight(y)) and tells_apart(right, stale):
            return model, x, z


@practice
def two_samplers_problem(seed: int) -> Question:
    draws = Draws(seed, "two samplers")
    model, x, z = drawn_sweep(draws)
    y, sweep = flipped(x, "b"), updates(model, x, z)
    here, there = model.weight(x), model.weight(y)
    one, zero = (model.weight(x | {"b": value}) for value in "10")
    offered = draws.choice([0.6, 0.75, 0.8, 0.9])
    hastings = there * (1 - offered) / (here * offered)

    def written(state: State) -> str:
        return f"({', '.join(state.values())})"

    conditional = Numeric(
        "A Gibbs sampler redraws $b$. What is the chance that it comes out 1?",
        one / (one + zero),
        rich(
            "The factors multiply to #1 with $b = 1$, and to #2 with $b = 0$. Normalize.", one, zero
        ),
        mistakes=distinct_from(
            one / (one + zero),
            (zero / (one + zero), "That is the chance of 0."),
            (one / zero, "Those are the odds. Divide by the sum of the two products."),
        ),
    )
    whole_sweep = Numeric(
        rich(
            "From #1 again, one sweep redraws $a$, then $b$, then $c$. What is the chance that it "
            "ends at #2?",
            written(x),
            written(z),
        ),
        prod(sweep),
        rich(
            "Each update sees the newest values: $a$ given the old $b$, then $b$ given the new $a$ "
            "and the old $c$, then $c$ given the new $b$. That is #1 × #2 × #3.",
            *sweep,
        ),
        mistakes=distinct_from(
            prod(sweep),
            (
                prod(updates(model, x, z, newest=False)),
                "That conditions every update on the old state. Use each new value at once.",
            ),
        ),
    )
    move = there / here / 3
    metropolis = Numeric(
        rich(
            "A Metropolis sampler picks one of the three variables at random, and proposes to flip "
            "it. What is the chance that one step leads from #1 to #2?",
            written(x),
            written(y),
        ),
        move,
        rich("It picks $b$ with chance 1/3, and accepts with chance #1 / #2.", there, here),
        mistakes=distinct_from(
            move, (3 * move, "That is the acceptance. The move must be proposed too.")
        ),
    )
    lopsided = Numeric(
        rich(
            "Another sampler proposes $b = #1$ with probability #2 and $b = #3$ otherwise, "
            "whatever the state. With what probability does it accept the move from #4 to #5?",
            y["b"],
            offered,
            x["b"],
            written(x),
            written(y),
        ),
        hastings,
        rich("The ratio is (#1 × #2) / (#3 × #4).", there, 1 - offered, here, offered),
        mistakes=distinct_from(
            hastings,
            (there / here, "This proposal is not symmetric, so its ratio is needed."),
            (
                min(1, there * offered / (here * (1 - offered))),
                "The chance of proposing the move back goes on top.",
            ),
        ),
    )
    return Multipart(
        rich("This MRF has two factors, and its present state is $(a, b, c)$ = #1.", written(x)),
        Subquestion(conditional, hints=["Hold $a$ and $c$, and try both values of $b$."]),
        Subquestion(
            whole_sweep, 2, ["Multiply three conditionals.", "Each uses the newest values."]
        ),
        Subquestion(metropolis, hints=["A step is a proposal and then an acceptance."]),
        Subquestion(lopsided, hints=[r"Multiply by $q(x \mid x') / q(x' \mid x)$."]),
        figure=row(
            diagram(model.graph, {"a": (0, 0), "b": (0, 1), "c": (0, 2)}, spacing=64),
            [factor_table(factor) for factor in model.factors],
        ),
    )


Matrix = Sequence[Sequence[float]]
Moves = Sequence[tuple[int, float]]


@question
def write_metropolis_hastings() -> Question:
    def run_chain(p: Sequence[float], q: Matrix, x: int, moves: Moves) -> list[int]:
        samples = []
        for y, u in moves:
            ratio = p[y] * q[y][x] / (p[x] * q[x][y])
            if u < ratio:
                x = y
            samples.append(x)
        return samples

    def starter(p: Sequence[float], q: Matrix, x: int, moves: Moves) -> list[int]:
        return [y for y, u in moves]  # This accepts every move.

    def with_proposal(change: Callable[[Matrix], Matrix]) -> Callable[..., list[int]]:
        return lambda p, q, x, moves: run_chain(p, change(q), x, moves)

    def drops_repeats(p: Sequence[float], q: Matrix, x: int, moves: Moves) -> list[int]:
        states = run_chain(p, q, x, moves)
        return [state for state, (y, _) in zip(states, moves, strict=True) if state == y]

    even: Matrix = [[0, 0.5, 0.5], [0.5, 0, 0.5], [0.5, 0.5, 0]]
    ring: Matrix = [[0, 0.8, 0.2], [0.2, 0, 0.8], [0.8, 0.2, 0]]
    one_way: Matrix = [[0, 1, 0], [0, 0, 1], [0.5, 0.5, 0]]
    return Code(
        "Run Metropolis–Hastings from the state `x`, and return the state after each step. `p[x]` "
        "is the unnormalized target, and `q[x][y]` the chance of proposing `y` from `x`. Each of "
        "the `moves` is a proposed state and a uniform number. Accept if that number is below the "
        "acceptance probability.",
        run_chain,
        starter,
        [
            Case([1, 2, 4], even, 0, [(2, 0.9), (0, 0.3), (1, 0.4)], gives=[2, 2, 1]),
            Case([1, 1, 1], ring, 0, [(1, 0.5), (2, 0.9), (0, 0.1)], gives=[0, 2, 0]),
            Case([5, 1, 2], ring, 0, [(1, 0.1), (2, 0.99), (1, 0.9), (2, 0.6), (0, 0.7)]),
            Case([3, 0, 1], even, 0, [(1, 0.0), (2, 0.2)], hint="Never enter an impossible state."),
            Case([1, 9, 1], one_way, 0, [(1, 0.2)], hint="A move with no way back is rejected."),
        ],
        "The ratio is the flow back over the flow out. As `u` is below 1, no `min` is needed.",
        mistakes={
            drops_repeats: "After a rejection, record the old state again.",
            with_proposal(lambda q: [[1] * 3] * 3): "This proposal is not symmetric: use `q`.",
            with_proposal(lambda q: list(zip(*q, strict=True))): "`q[y][x]` goes on top.",
        },
    )
