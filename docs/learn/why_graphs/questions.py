"""Questions for the lesson on why we draw graphs."""

from math import prod

from pgm_core import DAG, Draws
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Question,
    diagram,
    factor_table,
    fixed,
    listed,
    number,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.mistakes import distinct_from
from ..common.parameter_counts import parameters, parameters_by_node
from .demos import JOINT, RACE, TRACK, costs


@question
def read_the_race_table() -> Question:
    both = RACE.probability({"Alice": "late", "Carol": "late"})
    carol = RACE.probability({"Carol": "late"})
    return Numeric(
        "You reach the stadium just in time to see Carol finish late. What is the probability "
        "that Alice was late?",
        RACE.probability({"Alice": "late"}, {"Carol": "late"}),
        f"Carol is late in four rows, which add up to {fixed(carol)}. Alice is late in two of "
        f"them, which add up to {fixed(both)}. Divide the second sum by the first.",
        mistakes={
            both: "That is the chance that both are late. Divide by the chance that Carol is.",
            RACE.probability({"Alice": "late"}): "That was the chance before you saw Carol. "
            "Strike out the rows in which she is on time.",
            RACE.probability({"Carol": "late"}, {"Alice": "late"}): "That is Carol given Alice. "
            "You need Alice given Carol.",
        },
        hint="Keep the rows in which Carol is late. What share of their total has Alice late?",
        figure=factor_table(JOINT, "$p$", written=fixed),
        worked=factor_table(
            JOINT,
            "$p$",
            written=fixed,
            struck=JOINT.matching({"Carol": "on time"}),
            tones=dict.fromkeys(JOINT.matching({"Alice": "late", "Carol": "late"}), "blue"),
        ),
    )


@question
def ten_symptoms() -> Question:
    count = parameters(DAG.complete(10), 2)
    return Numeric(
        "A doctor records ten symptoms, each present or absent. How many free parameters has "
        "the full table of their joint distribution?",
        count,
        rich("There are $2^{10}$ joint states, and the last probability follows from the rest."),
        mistakes={
            count + 1: "That is the number of rows. They add up to 1, so one is not free.",
            10: "That gives each symptom's own chance, but not which symptoms come together.",
            20: "Each symptom doubles the number of rows. Multiply the twos; do not add them.",
            19: "Each symptom doubles the number of rows. Multiply the twos; do not add them.",
            99: "The number of states is the base, and the number of variables the power.",
        },
        hint="Count the joint states first. How many of their probabilities can you choose?",
    )


@question
def the_missing_edge() -> Question:
    return Choose(
        "No edge joins Alice to Carol. What does the graph claim by leaving it out?",
        wrong(
            "Alice's time tells you nothing at all about Carol's",
            "A path joins them. If Alice is late then Bob probably is, and so is Carol.",
        ),
        wrong(
            "If you know Carol's time, Alice's adds nothing about Bob's",
            "An edge joins Alice to Bob, and Carol does not stand between them.",
        ),
        right(
            "If you know Bob's time, Alice's adds nothing about Carol's",
            "All of Alice's influence passes through Bob, so his time sums it up.",
        ),
        wrong(
            "Nothing: we have just not measured how the two are related",
            "A missing edge is a firm claim, and data could prove it false.",
        ),
        figure=diagram(RACE.graph, TRACK),
    )


@prediction
def chain_saving_guess() -> Question:
    table, chain, one_list_each = costs(100)
    return Choose(
        f"With 100 states for each of the three runners, the full table needs {number(table)} "
        "parameters. The chain has two of the three possible edges. How many times smaller is it?",
        wrong(
            "About 1.5 times",
            "The cost goes by the size of the largest table, not by the number of edges.",
        ),
        right(
            f"About {number(table / chain, 2)} times",
            f"It needs {number(chain)}. No table now covers more than two runners.",
        ),
        wrong(
            "About 100 times",
            "Close: a table for two runners is 100 times smaller. But the chain needs two of them.",
        ),
        wrong(
            f"About {number(round(table / one_list_each, -3))} times",
            "That would leave one list of 100 numbers for each runner. Bob needs such a list for "
            "every time at which Alice might finish.",
        ),
    )


@question
def a_fourth_runner() -> Question:
    before, after = costs(100, 3), costs(100, 4)
    step = number(after.chain - before.chain)
    return ChooseAll(
        "Dev joins the team and takes the baton from Carol. Each time still has 100 states. "
        "Which of these happen?",
        right(
            "The full table grows about 100 times larger",
            "Every old row splits into 100, one for each of Dev's times.",
        ),
        wrong(
            "The chain grows about 100 times larger",
            f"It gains one table, and goes from {number(before.chain)} to {number(after.chain)}.",
        ),
        wrong(
            "Bob's and Carol's tables in the chain grow",
            "Each still mentions only that runner and the one before.",
        ),
        right(
            f"The chain gains {step} parameters",
            "Dev needs 99 free numbers for each of Carol's 100 times.",
        ),
    )


@practice
def table_size_practice(seed: int) -> Question:
    draws = Draws(seed, "table sizes")
    chain = DAG.chain(list("abcd"[: 3 + draws.below(2)]))
    states = {node: draws.choice((2, 3, 4, 5, 6, 10)) for node in chain.nodes}
    sizes, own = list(states.values()), parameters_by_node(chain, states)
    rows, chained = prod(sizes), sum(own.values())
    at = {node: (i, 0) for i, node in enumerate(chain.nodes)}
    captions = {node: f"{size} states" for node, size in states.items()}
    alone = sum(sizes) - len(sizes), "That would do only if the variables were independent."

    if draws.below(2):
        return Numeric(
            "Assume nothing about these variables. How many free parameters has the full table "
            "of their joint distribution?",
            rows - 1,
            f"There are {' × '.join(map(str, sizes))} = {number(rows)} rows, and their "
            "probabilities add up to 1, so one of them is not free.",
            mistakes=distinct_from(
                rows - 1, alone, (rows, "That is the number of rows. One follows from the others.")
            ),
            hint="Multiply the numbers of states to count the rows.",
            figure=table(["Variable", "States"], states.items()),
            worked=table(["Variable", "States"], states.items(), footer=["Product", rows]),
        )

    lists = dict(zip(chain.nodes, [1, *sizes], strict=False))
    terms = {node: f"{lists[node]} × {size - 1}" for node, size in states.items()}
    cells = sum(lists[node] * size for node, size in states.items())
    return Numeric(
        rich(
            "These variables have #1 states. How many free parameters has their chain?",
            listed(sizes),
        ),
        chained,
        "The first variable has one list of probabilities. Each later one has a list for every "
        "state of the one before, and a list's last entry is not free: "
        f"{' + '.join(terms.values())}.",
        mistakes=distinct_from(
            chained,
            alone,
            (rows - 1, "That is the full table. The chain keeps a small table for each variable."),
            (cells, "That counts every entry. In each list, the last probability is not free."),
            (chained - own["a"], "The first variable needs its own list of probabilities too."),
        ),
        hint="Count for each variable in turn, then add.",
        figure=diagram(chain, at, notes=captions),
        worked=diagram(chain, at, notes=terms),
    )
