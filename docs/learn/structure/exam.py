"""The exam problems of the lesson on learning the graph."""

from itertools import combinations
from math import log

from pgm_core import (
    DAG,
    Dataset,
    Draws,
    Factor,
    ancestral_sampling,
    chow_liu,
    g_test,
    mutual_information,
    score,
)
from site_plugins.kit import (
    BuildGraph,
    Case,
    Code,
    Multipart,
    Numeric,
    Question,
    Subquestion,
    fixed,
    listed,
    practice,
    question,
    rich,
    table,
)

from ..common.binary_cpts import BITS
from ..common.mistakes import distinct_from
from ..common.random_networks import network_of_tenths
from ..common.records import records
from ..common.rounding import as_shown

WORKED = records(Factor(dict.fromkeys("ABC", BITS), [18, 2, 12, 8, 8, 12, 2, 18]))


def information(a: str, b: str) -> float:
    return mutual_information(WORKED, a, b)


def gain(graph: str) -> float:
    """How much a graph adds to the worked problem's log-likelihood."""
    joined, empty = (score(DAG.parse(text), WORKED) for text in (graph, "A B C"))
    return joined.log_likelihood - empty.log_likelihood


def statistic(a: str, b: str, *given: str) -> float:
    return g_test(WORKED, a, b, given).statistic


def tree_records(draws: Draws) -> tuple[Dataset, dict[tuple[str, str], float]]:
    """Records whose mutual informations differ when rounded, so that one tree is best."""
    while True:
        order = draws.shuffled("ABCD")
        graph = DAG([(draws.choice(order[:i]), order[i]) for i in (1, 2, 3)], [*"ABCD"])
        count, seed = 50 * (2 + draws.below(5)), draws.below(10**6)
        data = ancestral_sampling(network_of_tenths(graph, draws), count, seed=seed)
        shown = {p: as_shown(mutual_information(data, *p)) for p in combinations("ABCD", 2)}
        if len({*shown.values()}) == 6 and shown["A", "B"] > 0.04 and min(data.counts("A", "B")):
            return data, shown


@practice
def learn_a_tree(seed: int) -> Question:
    data, shown = tree_records(Draws(seed, "tree"))
    count, cells, exact = len(data), data.counts("A", "B"), mutual_information(data, "A", "B")
    tree = chow_liu(data).skeleton()
    ranked = sorted((pair for pair in shown if tree.adjacent(*pair)), key=lambda p: -shown[p])
    fit, price = count * sum(shown[pair] for pair in ranked), 1.5 * log(count)
    weakest = ranked[-1]
    terms = [
        n / count * log(n * count / (data.counts("A")[a] * data.counts("B")[b]))
        for (a, b), n in cells.rows()
    ]
    return Multipart(
        f"You have {count} complete records of four binary variables, A to D. Use natural "
        "logarithms.",
        Subquestion(
            Numeric(
                "Find the mutual information of A and B from their counts.",
                exact,
                rich("The four cells contribute #1.", listed(fixed(term, 4) for term in terms)),
                mistakes=distinct_from(
                    exact,
                    (exact / log(2), "That is in bits. Use natural logarithms."),
                    (exact * count, "Weight each logarithm by a frequency, not by a count."),
                ),
                figure=table(
                    ["", "B = 0", "B = 1"],
                    [[f"A = {a}", int(cells[a, "0"]), int(cells[a, "1"])] for a in "01"],
                    numeric=(1, 2),
                ),
            ),
            weight=2,
            hints=[r"A cell adds $\frac{N(a, b)}{N} \log \frac{N \, N(a, b)}{N(a) N(b)}$."],
        ),
        Subquestion(
            BuildGraph(
                rich(
                    "The mutual informations are #1. Draw the Chow–Liu tree.",
                    listed(f"{a}{b} {fixed(value)}" for (a, b), value in shown.items()),
                ),
                tree,
                rich("In order, it takes #1.", listed(map("–".join, ranked))),
            ),
            hints=["Go down from the largest, and skip any edge that would close a loop."],
        ),
        Subquestion(
            Numeric(
                "From those figures, how much higher is the tree's BIC than the empty graph's?",
                fit - price,
                rich(
                    r"The edges gain #1. Three parameters cost $\frac{3}{2} \log #2 = #3$.",
                    *(fixed(fit, 2), count, fixed(price, 2)),
                ),
                mistakes=distinct_from(
                    fit - price,
                    (fit, "That is the gain in log-likelihood. Subtract the price."),
                    (fit - 3.5 * log(count), "The empty graph has four parameters too."),
                ),
            ),
            weight=2,
            hints=["Each edge gains $N I$. How many parameters does it add?"],
        ),
        Subquestion(
            Numeric(
                rich(
                    "Find $G$, for a test of whether #1 and #2 are independent.",
                    *weakest,
                ),
                2 * count * shown[weakest],
                rich(
                    r"$G = 2 \times #1 \times #2$. The 5% level's threshold is 3.84.",
                    *(count, fixed(shown[weakest])),
                ),
                mistakes=distinct_from(
                    2 * count * shown[weakest], (count * shown[weakest], "Double it.")
                ),
            ),
            hints=["It is twice the edge's gain in log-likelihood."],
        ),
        Subquestion(
            Numeric(
                "A node $x$ of the tree has one parent, $u$. How large must $I(x ; y \\mid u)$ be "
                "for a second parent, $y$, to pay for itself?",
                log(count) / count,
                rich(r"Its CPT goes from two rows to four, so $N I$ must exceed $\log #1$.", count),
                mistakes=distinct_from(
                    log(count) / count,
                    (log(count) / count / 2, "A second parent adds two parameters."),
                    (log(count), "That is the price. The gain is $N$ times the information."),
                ),
            ),
            hints=["Count the new parameters, and set the gain equal to their price."],
        ),
    )


Pair = tuple[str, str]


def best_edges(information: dict[Pair, float]) -> set[Pair]:
    """Every pair of variables has its mutual information. Return the pairs in the best tree."""
    piece = {node: {node} for pair in information for node in pair}
    tree = set()
    for a, b in sorted(information, key=lambda pair: -information[pair]):
        if b not in piece[a]:
            tree.add((a, b))
            merged = piece[a] | piece[b]
            for node in merged:
                piece[node] = merged
    return tree


@question
def write_chow_liu() -> Question:
    def starter(information: dict[Pair, float]) -> set[Pair]:
        """Every pair of variables has its mutual information. Return the pairs in the best tree."""
        return set()

    def strongest(information: dict[Pair, float]) -> set[Pair]:
        nodes = {node for pair in information for node in pair}
        return set(sorted(information, key=lambda pair: -information[pair])[: len(nodes) - 1])

    def weakest(information: dict[Pair, float]) -> set[Pair]:
        return best_edges({pair: -value for pair, value in information.items()})

    def new_nodes_only(information: dict[Pair, float]) -> set[Pair]:
        tree: set[Pair] = set()
        for pair in sorted(information, key=lambda pair: -information[pair]):
            if not {*pair} <= {node for edge in tree for node in edge}:
                tree.add(pair)
        return tree

    def case(names: str, *hundredths: int) -> Case[dict[Pair, float]]:
        return Case(dict(zip(combinations(names, 2), [n / 100 for n in hundredths], strict=True)))

    return Code(
        "Complete `best_edges`, the Chow–Liu algorithm once the mutual informations are known. "
        "Write each pair as it stands in `information`.",
        best_edges,
        starter,
        [
            case("ABC", 30, 10, 20),
            case("ABCD", 40, 30, 2, 35, 1, 5),
            case("ABCD", 40, 3, 2, 10, 1, 35),
            case("ABCDE", 50, 9, 8, 1, 30, 20, 2, 45, 3, 4),
        ],
        "Keep track of which nodes are connected, and merge two pieces with each edge.",
        mistakes={
            strongest: "The strongest pairs may form a loop. Skip any that is connected already.",
            new_nodes_only: "Two nodes may both have edges, and yet lie in different pieces.",
            weakest: "That is the minimum spanning tree. Start from the largest.",
        },
    )
