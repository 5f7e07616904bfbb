"""Questions for the lesson on causes."""

from pgm_core import DAG, BayesianNetwork, Draws, Factor, back_door_adjustment
from site_plugins.kit import (
    Choose,
    ChooseAll,
    Match,
    Numeric,
    Question,
    SelectNodes,
    diagram,
    practice,
    prediction,
    question,
    rich,
    right,
    table,
    wrong,
)

from ..common.binary_cpts import binary_cpt
from ..common.mistakes import distinct_from


@prediction
def better_for_both() -> Question:
    return Choose(
        "Keyhole surgery cured more patients overall. Could open surgery have had the higher cure "
        "rate for small stones, and also for large ones?",
        wrong(
            "No: the total must agree with at least one group",
            "That would follow if both surgeries had the same mix of stones.",
        ),
        wrong("Only by chance, in a small study", "It can happen with any number of patients."),
        right("Yes", "It did. The two surgeries were given very different patients."),
    )


@question
def force_the_sprinkler() -> Question:
    lawn = BayesianNetwork(
        [
            binary_cpt("Rain", yes=[0.3]),
            binary_cpt("Rain", "Sprinkler", yes=[0.6, 0.1]),
            binary_cpt("Rain", "Sprinkler", "Wet", yes=[0, 0.6, 0.8, 1]),
        ]
    )
    on, wet = {"Sprinkler": "yes"}, {"Wet": "yes"}
    return Numeric(
        "It rains with probability 0.3. The gardener runs the sprinkler with probability 0.1 if it "
        "rains, and 0.6 if not. With the sprinkler on, the grass is sure to be wet if it rains, "
        "and is otherwise wet with probability 0.6. You turn the sprinkler on, without looking at "
        "the sky. What is the chance of wet grass?",
        lawn.do(on).probability(wet),
        r"Your action leaves the rain as it was, so it is $0.3 \times 1 + 0.7 \times 0.6$.",
        mistakes={
            lawn.probability(wet, on): "That is for *finding* it on, which is evidence of no rain."
        },
        hint="The gardener's habits no longer matter.",
    )


@question
def pooled_or_split() -> Question:
    return Choose(
        "In a randomized trial, a drug changes patients' blood pressure. More recover with the "
        "drug than without. Yet among those whose pressure ends up low, and among those whose "
        "pressure ends up high, fewer recover with it. Does the drug help, on average?",
        right(
            "Yes: trust the total",
            "A coin chose the drug, so seeing is doing. The drug helps by changing the pressure, "
            "and splitting by pressure hides that.",
        ),
        wrong("No: trust the groups", "That suits a confounder. This pressure is an effect."),
        wrong("The trial cannot say", "Randomizing makes seeing the drug the same as giving it."),
        shuffle=True,
    )


@question
def close_the_back_doors() -> Question:
    graph = DAG.parse("A>X A>C B>C B>Y C>X C>Y X>M>Y X>D").with_roles(latent="B")
    (needed,) = graph.adjustment_sets("X", "Y")
    reasons = {
        "A": "Adjusting for C opens X ← A → C ← B → Y, and only A can close it again.",
        "C": "Nothing else can block X ← C → Y.",
        "M": "M is a mediator, so adjusting for it blocks the effect.",
        "D": "D is a descendant of X, and lies on no back-door path.",
    }
    return SelectNodes(
        "Select a set that meets the back-door criterion for the effect of X on Y. B is hidden.",
        graph,
        needed,
        "C is a confounder on one path and a collider on another, so it needs A beside it.",
        explain=lambda node: reasons[node],
        fixed=["X", "Y", "B"],
        at={"A": (0, 0), "B": (2.4, 0), "C": (1.2, 0.7), "X": (0, 1.6)}
        | {"M": (1.2, 1.6), "Y": (2.4, 1.6), "D": (0.6, 2.4)},
        dashed=[("B", "C"), ("B", "Y")],
    )


@question
def name_the_control() -> Question:
    return Match(
        "You want the total effect of exercise on heart disease. What is each variable?",
        {
            "Age, which affects both": "Confounder",
            "Blood pressure, which exercise lowers, and which harms the heart": "Mediator",
            "Being in hospital, for a sports injury or for heart disease": "Collider",
            "Childhood health, which shapes adult habits and the adult heart": "Confounder",
        },
        "Adjust for the common causes. Leave alone what lies on the causal path, and any common "
        "effect. Studying only hospital patients adjusts for that collider.",
    )


@question
def what_shuts_the_front_door() -> Question:
    graph = DAG.parse("X>M>Y X<U>Y")
    changes = {
        "An arrow from X to Y": ("X>Y", "Part of the effect would go round M."),
        "An arrow from U to M": ("U>M", "X ← U → M would be an active back door."),
        "A hidden cause of M and Y": ("M<V>Y", "X could not block M ← V → Y."),
        "A second hidden cause of X and Y": ("X<V>Y", "X blocks the new back door from M too."),
        "A hidden cause of M alone": ("V>M", "That is only noise in M."),
    }
    return ChooseAll(
        "M meets the front-door criterion for the effect of X on Y, and U is hidden. Which of "
        "these additions would each break that?",
        *(
            (wrong if DAG.parse(f"{graph} {more}").is_front_door_set("M", "X", "Y") else right)(
                words, why
            )
            for words, (more, why) in changes.items()
        ),
        figure=diagram(
            graph,
            {"U": (1, 0), "X": (0, 1), "M": (1, 1), "Y": (2, 1)},
            dashed=[("U", "X"), ("U", "Y")],
        ),
        shuffle=True,
    )


@practice
def adjustment_practice(seed: int) -> Question:
    draws = Draws(seed, "adjustment")
    states = {"Case": ("mild", "severe"), "Drug": ("yes", "no"), "Well": ("yes", "no")}
    sizes = [10 * n for n in (1 + draws.below(3), 6 + draws.below(9))]
    sizes += [10 * n for n in (6 + draws.below(9), 1 + draws.below(3))]
    tenths = [7 + draws.below(3), 6 + draws.below(3), 2 + draws.below(4), 1 + draws.below(3)]
    well = [size * rate // 10 for size, rate in zip(sizes, tenths, strict=True)]
    counts = Factor(states, [n for k, size in zip(well, sizes, strict=True) for n in (k, size - k)])
    which = draws.below(2)
    drug = states["Drug"][which]
    answer = back_door_adjustment(counts, "Drug", "Well", "Case")[drug, "yes"]
    cells = [f"{k} of {size}" for k, size in zip(well, sizes, strict=True)]
    return Numeric(
        "How severe a case is affects both who gets a drug and who recovers, and nothing else "
        "confounds them. What share would recover if "
        f"{('everyone', 'nobody')[which]} got the drug?",
        answer,
        rich(
            r"Weight each rate by its group's share of all the patients: "
            r"$#1 \times \frac{#2}{#5} + #3 \times \frac{#4}{#5}$.",
            *(
                tenths[which] / 10,
                sum(sizes[:2]),
                tenths[2 + which] / 10,
                sum(sizes[2:]),
                sum(sizes),
            ),
        ),
        mistakes=distinct_from(
            answer,
            (
                counts.sum_out("Case").conditional("Well")[drug, "yes"],
                "That is seeing, not doing. Use the mix of cases among all the patients.",
            ),
            ((tenths[which] + tenths[2 + which]) / 20, "The two groups differ in size."),
        ),
        figure=table(
            ["Recovered", "Drug", "No drug"], [["Mild", *cells[:2]], ["Severe", *cells[2:]]]
        ),
    )
