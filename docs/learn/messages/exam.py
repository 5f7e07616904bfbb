"""The lesson's exam problems: one worked, one with fresh numbers, and one to program."""

from pgm_core import Draws, Factor, FactorGraph, Message, max_product, multiply, sum_product
from site_plugins.kit import (
    Case,
    Code,
    FillTable,
    Multipart,
    Numeric,
    Question,
    SelectNodes,
    Subquestion,
    column,
    diagram,
    factor_table,
    listed,
    number,
    practice,
    question,
    rich,
    row,
    table,
)
from site_plugins.kit.views.working.arithmetic import written
from site_plugins.kit.views.working.messages import working

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from, tells_apart
from .pairs import pair, sent


def binary_factor(scope: str, *values: float) -> Factor:
    return Factor(dict.fromkeys(scope, BITS), values)


TREE = FactorGraph(
    {
        "u": binary_factor("x", 1, 2),
        "v": binary_factor("y", 3, 1),
        "h": binary_factor("xyz", 4, 1, 1, 2, 1, 3, 2, 5),
        "k": binary_factor("zw", 4, 1, 1, 2),
    }
)
SOLVED, SOLVED_MAX = sum_product(TREE, root="z"), max_product(TREE, root="z")


def arithmetic(message: Message, entry: int, maximize: bool = False) -> str:
    terms = written(message.derivation(entry), maximize=maximize)
    return f"{terms} = {number(message.table.values[entry])}"


def state_in_words(state: dict[str, str]) -> str:
    return ", ".join(map("\u00a0=\u00a0".join, state.items()))


PLACES = {"u": (0, 0), "w": (4, 0), **{node: (across, 1) for across, node in enumerate("xfygz")}}


def double_counted_belief(model: FactorGraph) -> float:
    """The belief that x = 1, if y sends f's own message back to it."""
    u, f = (model.named_factors[name] for name in "uf")
    return (u * f * model.joint(["y"])).sum_out("y").normalize()["1"]


def drawn_chain(draws: Draws) -> FactorGraph:
    """A chain whose MPE is unique and has a 1 in it, and on which an echo changes the answer."""
    while True:
        scopes = {"u": "x", "f": "xy", "g": "yz", "w": "z"}
        model = FactorGraph(
            {
                f: binary_factor(s, *draws.shuffled(range(1, 6))[: 2 ** len(s)])
                for f, s in scopes.items()
            }
        )
        run = max_product(model)
        if (
            all(len({*run.weights(x)}) == 2 for x in "xyz")
            and "1" in run.most_probable().values()
            and tells_apart(model.probability({"x": "1"}), double_counted_belief(model))
        ):
            return model


@practice
def both_passes(seed: int) -> Question:
    model = drawn_chain(Draws(seed, "both passes"))
    factors = model.named_factors
    run, best = sum_product(model, root="y"), max_product(model, root="y")
    left, right, mpe = sent("f", "y", run), sent("g", "y", run), best.most_probable()
    marginal, back = run.belief("x")["1"], sent("f", "x", run)
    heaviest = round(model.weight(mpe))
    state = listed(rich("$#1 = #2$", x, mpe[x]) for x in "xyz")
    given = column(
        diagram(model.bipartite, PLACES, spacing=62, squares=factors),
        row(
            table(["Factor", "At 0", "At 1"], [["u(x)", *factors["u"]], ["w(z)", *factors["w"]]]),
            *(factor_table(factors[name], name) for name in "fg"),
        ),
    )
    inward = FillTable(
        r"Fill in the sum-product message $\mu_{f \to y}$, without normalizing.",
        left.table,
        "The variable $x$ passes on $u$. Multiply by $f$, and sum out $x$.",
        heading=r"$\mu$",
        worked=working(left),
    )
    partition = Numeric(
        "What is $Z$?",
        round(run.weights("y").total),
        f"The two messages to $y$ are {pair(left.table)} and {pair(right.table)}. Multiply "
        "them entry by entry, and add.",
        mistakes={left.table.total * right.table.total: "Multiply entry by entry before you add."},
        worked=working(right),
    )
    outward = Numeric(
        "What is $p(x = 1)$?",
        marginal,
        f"Multiply $u$ by the message back from $f$, to get {pair(run.weights('x'))}. Normalize.",
        mistakes=distinct_from(
            marginal,
            (back.table.normalize()["1"], "That leaves out $u$."),
            (
                double_counted_belief(model),
                "The message from $y$ to $f$ must leave out what $f$ sent.",
            ),
        ),
        worked=working(back),
    )
    weight = Numeric(
        "Now use max-product. What is the unnormalized weight of the MPE?",
        heaviest,
        f"The messages to $y$ multiply to {pair(best.weights('y'))}. Take the larger.",
        worked=column(*(working(sent(f, "y", best), maximize=True) for f in "fg")),
    )
    backtrack = SelectNodes(
        "Select the variables that are 1 in the MPE.",
        model.bipartite,
        [x for x in "xyz" if mpe[x] == "1"],
        rich("Fix $y$ at its best value, and follow the pointers: #1.", state),
        explain=lambda x: f"The max-marginal of {x} is {pair(best.weights(x))}.",
        fixed=factors,
        at=PLACES,
        spacing=62,
        squares=factors,
    )
    return Multipart(
        "This factor graph has three binary variables. Take $y$ as the root.",
        Subquestion(inward, hints=[r"It is $\sum_x f(x, y)\, u(x)$."]),
        Subquestion(
            partition,
            hints=[r"Find $\mu_{g \to y}$ in the same way.", "Any belief's weights add up to $Z$."],
        ),
        Subquestion(outward, hints=[r"The message from $y$ to $f$ is just $\mu_{g \to y}$."]),
        Subquestion(weight, hints=["Redo the two messages to $y$, with a maximum for each sum."]),
        Subquestion(backtrack, hints=["Which $x$ and which $z$ gave the maxima for the best $y$?"]),
        figure=given,
    )


def message(factors: dict[str, Factor], sender: str, receiver: str) -> Factor:
    """The sum-product message along one edge of a tree, not normalized."""
    if sender in factors:
        others = [y for y in factors[sender].variables if y != receiver]
        heard = [message(factors, y, sender) for y in others]
        return multiply([factors[sender], *heard]).sum_out(*others)
    others = [g for g in factors if sender in factors[g].variables and g != receiver]
    ones = Factor({sender: ("0", "1")}, [1, 1])
    return multiply([ones, *(message(factors, g, sender) for g in others)])


@question
def write_sum_product() -> Question:
    """Sum-product."""

    def starter(factors: dict[str, Factor], sender: str, receiver: str) -> Factor:
        """The sum-product message along one edge of a tree, not normalized."""
        if sender in factors:  # From a factor to a variable.
            return factors[sender]
        ones = Factor({sender: ("0", "1")}, [1, 1])
        return multiply([ones])

    def deaf_factor(factors: dict[str, Factor], sender: str, receiver: str) -> Factor:
        if sender not in factors:
            return message(factors, sender, receiver)
        return factors[sender].sum_out(*(y for y in factors[sender].variables if y != receiver))

    def normalized(factors: dict[str, Factor], sender: str, receiver: str) -> Factor:
        return message(factors, sender, receiver).normalize()

    def endless(factors: dict[str, Factor], sender: str, receiver: str) -> Factor:
        raise RecursionError

    small, tree = (
        {"u": binary_factor("x", 1, 2), "f": binary_factor("xy", 3, 1, 1, 3)},
        dict(TREE.named_factors),
    )
    return Code(
        "Complete `message`, which may call itself. The variables are binary. `multiply` takes a "
        "list of factors, and a factor has `variables` and a method `sum_out(*names)`.",
        message,
        starter,
        [
            Case(small, "f", "y"),
            Case(small, "x", "f", hint="A variable multiplies what its other factors send."),
            Case(small, "f", "x", hint="A variable with no other factor sends ones."),
            Case(tree, "h", "z", hint="A factor may have several other variables."),
            Case(tree, "k", "w"),
            Case(tree, "x", "u"),
            Case(
                tree | {"g": binary_factor("z", 2, 5)},
                "z",
                "k",
                hint="A variable may hear from several.",
            ),
        ],
        "Each rule asks the sender's other neighbours, so the calls end at the leaves.",
        mistakes={
            deaf_factor: "A factor must multiply in the messages from its other variables.",
            normalized: "Leave the message unnormalized.",
            endless: "Leave out the receiver, or two neighbours ask each other for ever.",
        },
    )
