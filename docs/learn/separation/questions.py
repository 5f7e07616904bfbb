"""Questions for the lesson on separation and d-separation."""

from pgm_core import DAG, Draws, UndirectedGraph
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Numeric,
    Option,
    Question,
    SelectNodes,
    Tone,
    View,
    diagram,
    fixed,
    items,
    listed,
    practice,
    prediction,
    question,
    rich,
    right,
    row,
    wrong,
)
from site_plugins.kit.views.working.separation import explained_path, reason, written

from .demos import ARROWS, garden, rain_given


@prediction
def sprinkler_guess() -> Question:
    after, both = fixed(rain_given("Wet grass"), 2), fixed(rain_given("Wet grass", "Sprinkler"), 2)
    return Choose(
        "Rain and a sprinkler on a timer have nothing to do with each other. One morning the grass "
        "is wet, so you suspect rain. Then you learn that the sprinkler ran in the night. "
        "What happens to the chance that it rained?",
        wrong(
            "It stays the same",
            "It would, had you not seen the grass. Knowing their common effect ties two "
            "independent causes together.",
        ),
        right(
            "It falls",
            f"With the numbers used below it falls from {after} to {both}. The sprinkler accounts "
            "for the wet grass, so rain is no longer needed.",
        ),
        wrong(
            "It rises",
            "The two causes do not encourage each other. They compete to explain one effect.",
        ),
    )


@question
def cut_the_paths() -> Question:
    graph = UndirectedGraph.parse("x-a x-b a-c b-c b-d c-y d-y x-e e-y")
    at = {
        "x": (0, 1),
        "a": (1, 0),
        "b": (1, 1),
        "c": (2, 0),
        "d": (2, 1),
        "e": (1.5, 2),
        "y": (3, 1),
    }
    seen = ("c", "e")
    leak = graph.active_path("x", "y", seen) or ()

    def option(node: str, why: str) -> Option:
        works = graph.separated("x", "y", (*seen, node))
        return (right if works else wrong)(f"Observe {node} too", why)

    return ChooseAll(
        "The nodes c and e are observed. Which of these, on its own, would separate x from y?",
        option(
            "a", f"The path {written(graph, leak)} does not pass through a, so it stays active."
        ),
        option("b", "The only active path runs through b."),
        option("d", "The only active path runs through d, and one block anywhere on it is enough."),
        figure=diagram(graph, at, observed=seen, tones={"x": "blue", "y": "orange"}),
        worked=diagram(graph, at, observed=seen, tones={"x": "blue", "y": "orange"}, path=leak),
    )


@question
def open_the_collider() -> Question:
    graph = DAG.parse("p>a a>c b>c c>d d>e b>f")
    at = {"p": (0, 0), "a": (0, 1), "b": (2, 0), "c": (1, 1), "d": (1, 2), "e": (2, 2), "f": (2, 1)}
    openers = [n for n in graph.nodes if n not in "ab" and not graph.separated("a", "b", n)]

    def explain(node: str) -> str:
        return reason(graph.explain_path(("a", "c", "b"), node).junctions[0])

    return SelectNodes(
        "With nothing observed, a and b are d-separated. Select every node that would connect "
        "them if it alone were observed.",
        graph,
        openers,
        "The collider c opens when it or any descendant is observed, however far down.",
        explain=lambda node: f"Suppose that only {node} is observed. {explain(node)}",
        fixed=("a", "b"),
        at=at,
        spacing=72,
        tones={"a": "orange", "b": "orange"},
    )


@question
def rain_after_sprinkler() -> Question:
    rain = 0.4
    net = garden(rain)
    wet = net.tables["Wet grass"]
    both, alone = wet["yes", "yes", "yes"], wet["no", "yes", "yes"]
    return Numeric(
        f"In a wetter month it rains with probability {rain:g}, whether or not the sprinkler runs. "
        f"The sprinkler alone wets the grass with probability {alone:g}; with rain as well, "
        f"{both:g}. The sprinkler ran and the grass is wet. What is the chance that it rained?",
        rain_given("Wet grass", "Sprinkler", net=net),
        rich(
            r"By Bayes' rule, with the sprinkler fixed, it is "
            r"$\frac{#1 \times #2}{#1 \times #2 + #3 \times #4}$.",
            rain,
            both,
            1 - rain,
            alone,
        ),
        mistakes={
            rain: "That was the chance at first. Rain makes wet grass a little likelier, so the "
            "grass still counts.",
            rain * both: "That is the chance of rain *and* wet grass. Divide by that of wet grass.",
            both: "That is the chance of wet grass given rain. You need rain given wet grass.",
        },
        hint="Weigh the two ways in which the grass can be wet: with rain, and without.",
    )


@question
def what_active_means() -> Question:
    graph, at = ARROWS["five"]
    return Choose(
        "In this graph, a and b are not d-separated given d. What follows?",
        wrong(
            "They are dependent given d, whatever the tables hold",
            "An active path permits dependence but does not force it. If d ignored its parent, "
            "observing d would tell you nothing.",
        ),
        wrong(
            "One of them is a cause of the other",
            "No arrows lead from one to the other. The path is open only because a descendant of "
            "their common child is observed.",
        ),
        right(
            "Some tables for this graph make them dependent given d",
            "The graph stands for every distribution that factorizes over it, and promises only "
            "what they all share.",
        ),
        wrong(
            "They are dependent even when nothing is observed",
            "With nothing observed the collider c blocks their only path, so they are independent.",
        ),
        figure=diagram(graph, at, spacing=64, observed=("d",)),
    )


@practice
def d_separation_practice(seed: int) -> Question:
    draws = Draws(seed, "d-separation")
    separated = draws.uniform() < 0.5  # Settle the verdict first, so that guessing does not pay.
    size = draws.below(3)  # Likewise, so that the number of shaded nodes gives nothing away.
    names = list("pqrstu")  # With a node called d, "d-separated" is hard to read.
    while True:
        order = draws.shuffled(names)
        edges = [
            (a, b) for i, a in enumerate(order) for b in order[i + 1 :] if draws.uniform() < 0.42
        ]
        graph = DAG(edges, nodes=names)
        x, y, *others = draws.shuffled(graph.nodes)
        seen = graph.in_order(others[:size])
        tidy = len(graph.components()) == 1 and len(edges) < 8 and not graph.adjacent(x, y)
        if tidy and graph.separated(x, y, seen) == separated:
            break

    verdicts = [graph.explain_path(path, seen) for path in graph.paths(x, y)]
    active = graph.active_path(x, y, seen) or ()
    blockers = [verdict.blocker.node for verdict in verdicts if verdict.blocker]
    tones: dict[str, Tone] = {x: "blue", y: "orange"}
    worked: View = row(
        diagram(graph, observed=seen, tones=tones, path=active, crossed=() if active else blockers),
        items(*(explained_path(graph, verdict) for verdict in verdicts)),
    )
    if separated:
        yes, no = (
            right("Yes", "Every path is blocked."),
            wrong("No", "Each path has a node that blocks it, marked with a cross."),
        )
    else:
        route = written(graph, active)
        yes, no = (
            wrong("Yes", f"Nothing blocks {route}."),
            right("No", f"The path {route} is active."),
        )
    return Choose(
        rich("Are #1 and #2 d-separated, given #3?", x, y, listed(seen)),
        yes,
        no,
        figure=diagram(graph, observed=seen, tones=tones),
        worked=worked,
    )
