"""The junction tree: how it is built, its potentials, and its calibration."""

from collections.abc import Sequence
from functools import partial
from math import prod

from pgm_core import Factor, JunctionTree, UndirectedGraph, derive
from pgm_core.queries import findings
from site_plugins.kit import Content, diagram, formula, note, plural, rich, sentence, table
from site_plugins.kit.views.working import messages as views
from site_plugins.kit.views.working.elimination import FILL
from site_plugins.workbench.model.network import Edge
from site_plugins.workbench.model.words import abridged, edge_names, from_log

from .messages import MessageSteps
from .steps import (
    MOST_DRAWN,
    MOST_NODES,
    SCALE,
    Operand,
    Page,
    Problem,
    Step,
    Sum,
    check_size,
    factor_symbol,
)


def junction_tree(problem: Problem) -> list[Step]:
    """Three steps to build the tree, and then its potentials, messages and beliefs."""
    model = problem.model
    tree = JunctionTree(model, problem.order)
    sizes = {c: prod(len(model.states[x]) for x in own) for c, own in tree.cliques.items()}
    # A clique's table is written for its potential, its belief and each message that it sends.
    cells = sum(size * (2 + len(tree.tree.neighbours(c))) for c, size in sizes.items())
    check_size(max(sizes.values()), cells, tree.plan.order)
    root = tree.holder(problem.asked[0]) if problem.asked else None
    run = tree.calibrate(problem.evidence, root=root, maximize=problem.maximize)
    lettered = all(len(node) == 1 for node in model.states)
    names = {c: "".join(own) if lettered else c for c, own in tree.cliques.items()}

    def traffic(sent: int) -> Content:
        if len(names) > MOST_DRAWN:
            return None
        key = "; ".join(f"{c}: {abridged(own, MOST_NODES)}" for c, own in tree.cliques.items())
        picture = views.traffic(tree.tree, run.messages[:sent], labels=names)
        return picture, None if lettered else note("#1", key)

    married = [edge for edge in tree.moral.edges if not model.graph.adjacent(*edge)]
    steps = [
        Step(
            "Moralize",
            partial(_moralize, problem, married),
            partial(_graph, problem, tree.moral, married),
        ),
        Step(
            "Triangulate",
            partial(_triangulate, tree),
            partial(_graph, problem, tree.triangulated, tree.plan.fill),
        ),
        Step("Join the cliques", partial(_join, tree, names), partial(traffic, 0)),
    ]
    shown_in = {clique: turn for turn, clique in enumerate(names, len(steps))}
    for clique, name in names.items():
        page = partial(_potential, problem, tree, clique, name, run.weights(clique, 0))
        steps.append(Step(f"Potential of {name}", page, partial(traffic, 0)))
    passing = MessageSteps(problem, run, traffic, len(steps), shown_in, names)
    steps += passing.messages()
    believed_in = {clique: turn for turn, clique in enumerate(names, len(steps))}
    steps += map(passing.belief, names)
    if problem.maximize:
        return [*steps, passing.traced_back()]

    def calibrated() -> Page:
        said = "The tree is **calibrated**: every belief has the total #1, and neighbours agree."
        tables = [
            (
                rich(r"$\beta_{#1, #2}$", names[a], names[b]),
                _marginal(run.weights(a), tree.separator(a, b)),
            )
            for a, b in tree.tree.edges
        ]
        key = note("Each separator's belief is that of either of its cliques, summed down to it.")
        words = sentence(said, from_log(run.log_partition), tone=views.FINAL)
        return Page([words, key if tables else None], tables=tables)

    steps.append(passing.finished("The calibrated tree", calibrated))
    for node in problem.asked:
        home = tree.holder(node)
        belief = Operand(passing.belief_symbol(home), believed_in[home])
        weights = run.weights(home)
        steps.append(passing.finished(f"Marginal of {node}", partial(_read, node, belief, weights)))
        steps.append(passing.answer(node, _marginal(weights, [node])))
    return steps


def _graph(problem: Problem, graph: UndirectedGraph, added: Sequence[Edge]) -> Content:
    if len(graph.nodes) > MOST_DRAWN:
        return None
    tones = dict.fromkeys(added, FILL)
    return diagram(graph, dict(problem.positions), spacing=SCALE, dashed=added, edge_tones=tones)


def _edges(edges: Sequence[Edge]) -> str:
    return ", ".join(edge_names(edges))


def _moralize(problem: Problem, married: Sequence[Edge]) -> Page:
    if not problem.model.graph.directed:
        return Page(sentence("An undirected graph is its own moral graph."))
    said = "Drop the arrowheads, and join the parents of each child. That adds **#1**."
    return Page(sentence(said, _edges(married) or "no edge"))


def _triangulate(tree: JunctionTree) -> Page:
    said = "Eliminating the nodes in this order adds **#1**, and the graph is then chordal."
    rows = [
        [it.node, abridged((it.node, *it.neighbours), MOST_NODES), _edges(it.fill) or "none"]
        for it in tree.plan.removals
    ]
    return Page(
        sentence(said, plural(len(tree.plan.fill), "fill edge")),
        after=table(["Eliminate", "Cluster", "Fill edges"], rows),
    )


def _join(tree: JunctionTree, names: dict[str, str]) -> Page:
    said = "Keep the **#1**, and join them so that those which hold any one variable are connected."
    cliques = [[names[c], abridged(own, MOST_NODES)] for c, own in tree.cliques.items()]
    separators = [
        [f"{names[a]} – {names[b]}", abridged(tree.separator(a, b), MOST_NODES) or "empty"]
        for a, b in tree.tree.edges
    ]
    return Page(
        sentence(said, plural(len(cliques), "maximal clique")),
        after=[
            table(["Clique", "Variables"], cliques),
            table(["Edge", "Separator"], separators) if separators else None,
        ],
    )


def _potential(problem: Problem, tree: JunctionTree, clique: str, name: str, psi: Factor) -> Page:
    model = problem.model
    found = findings(model.states, problem.evidence)
    used = [f for f, home in zip(model.factors, tree.homes, strict=True) if home == clique]
    symbols = [factor_symbol(model, factor) for factor in used]
    for node in psi.variables:
        if node in found.seen or (node in found.likelihoods and tree.holder(node) == clique):
            used.append(found.on(node, model.states[node]))
            symbols.append(rich(r"$\lambda(#1)$", node))
    said = "Each factor is multiplied into one clique that holds its variables."
    if any(node in problem.evidence for node in psi.variables):
        said += r" The evidence on a variable is a table $\lambda$."
    symbol = rich(r"$\psi_{#1}$", name)
    return Page(
        sentence(said),
        Sum(
            formula(symbol, "$=$", *symbols or [rich("$1$")]),
            symbol,
            psi,
            lambda row: derive(used, psi, psi.assignment(row)),
            [Operand(it, None) for it in symbols],
        ),
    )


def _marginal(weights: Factor, kept: Sequence[str]) -> Factor:
    return weights.sum_out(*(node for node in weights.variables if node not in kept))


def _read(node: str, belief: Operand, weights: Factor) -> Page:
    result, symbol = _marginal(weights, [node]), rich(r"$\tilde p(#1)$", node)
    others = [other for other in weights.variables if other != node]
    total = rich(r"$= \sum_{#1}$", others) if others else rich("$=$")
    return Page(
        sentence("Any clique that holds #1 gives its marginal.", node),
        Sum(
            formula(symbol, total, belief.symbol),
            symbol,
            result,
            lambda row: derive([weights], weights, result.assignment(row)),
            [belief],
        ),
    )
