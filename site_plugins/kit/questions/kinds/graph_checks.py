"""Properties by which `BuildGraph` marks graphical models. Each failure comes with its witness."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from site_plugins.kit.questions.kinds.build_graph import Check, Witness, edge_name
from site_plugins.kit.text import rich
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Graph, UndirectedGraph


def minimal_imap_of(model: Graph, order: Sequence[str] = ()) -> Check:
    """The graph is an I-map of `model`, and would not be one with any edge removed.

    With an `order`, each arrow must also point from earlier to later in it.
    """
    place = {node: index for index, node in enumerate(order)}

    def check(graph: Graph) -> Witness | None:
        for a, b in graph.edges if order and graph.directed else ():
            if place[a] > place[b]:
                why = rich(tr("#1 points against the order."), edge_name((a, b), True))
                return Witness(why, [(a, b)])
        if claim := _false_claim(graph, model):
            return claim
        for edge in graph.edges:
            if not _false_claim(graph.with_edges(remove=[edge]), model):
                words = tr("It is an I-map, but not a minimal one: it can do without #1.")
                return Witness(rich(words, edge_name(edge, graph.directed)), [edge])
        return None

    return check


def equivalent_to(model: Graph, different: bool = False) -> Check:
    """The graph is Markov equivalent to `model`. If `different`, it may not be a copy."""

    def check(graph: Graph) -> Witness | None:
        extra, missing = graph.differences(model), model.differences(graph)
        for edge in extra.edges:
            why = rich(tr("#1 and #2 are adjacent in your graph, but not in the original."), *edge)
            return Witness(why, [edge])
        for edge in missing.edges:
            why = rich(tr("#1 and #2 are adjacent in the original, but not in your graph."), *edge)
            return Witness(why, nodes=edge)
        for found, words in (
            (extra, tr("Your graph has the immorality #1, which the original lacks.")),
            (missing, tr("The original has the immorality #1, which your graph lacks.")),
        ):
            for immorality in found.immoralities:
                arms = [it for it in graph.edges if set(it) <= set(immorality)]
                return Witness(rich(words, str(immorality)), arms)
        if different and graph.directed == model.directed and set(graph.edges) == set(model.edges):
            return Witness(tr("That is the original itself."))
        return None

    return check


def triangulation_of(original: UndirectedGraph, minimal: bool = True) -> Check:
    """The graph is chordal and has every edge of `original`. If `minimal`, it has none to spare."""

    def check(graph: UndirectedGraph) -> Witness | None:
        for edge in original.edges:
            if not graph.adjacent(*edge):
                why = rich(tr("The original's edge #1 must stay."), edge_name(edge, False))
                return Witness(why, nodes=edge)
        if cycle := graph.chordless_cycle():
            loop = [*cycle, cycle[0]]
            why = rich(tr("The cycle #1 has no chord."), " – ".join(loop))
            return Witness(why, list(pairwise(loop)))
        for edge in graph.edges if minimal else ():
            if not original.adjacent(*edge) and graph.with_edges(remove=[edge]).is_chordal():
                words = tr("It is chordal, but it would be without #1 too.")
                return Witness(rich(words, edge_name(edge, False)), [edge])
        return None

    return check


def junction_tree_of(clusters: Mapping[str, Collection[str]]) -> Check:
    """The graph is a tree with the running intersection property, on clusters with these names."""

    def check(graph: UndirectedGraph) -> Witness | None:
        for edge in graph.edges:
            if detour := graph.with_edges(remove=[edge]).active_path(*edge):
                loop = [*detour, detour[0]]
                why = rich(tr("A tree has no cycle, but this has #1."), " – ".join(loop))
                return Witness(why, list(pairwise(loop)))
        for a, b in combinations(graph.nodes, 2):
            path = graph.active_path(a, b)
            if path is None:
                return Witness(rich(tr("No path joins #1 and #2."), a, b), nodes=[a, b])
            for variable in sorted(set(clusters[a]) & set(clusters[b])):
                if gaps := [it for it in path if variable not in clusters[it]]:
                    words = tr("#1 is in both #2 and #3, but not in #4, which lies between them.")
                    return Witness(rich(words, variable, a, b, gaps[0]), list(pairwise(path)), gaps)
        return None

    return check


def _false_claim(graph: Graph, model: Graph) -> Witness | None:
    """An independence of `graph` that `model` lacks. The local ones imply all the others."""
    for (node,), others, given in sorted(graph.local_independences(), key=lambda it: len(it.given)):
        if path := model.active_path(node, others, given):
            ends = [path[0], path[-1]]
            claim = " ⊥ ".join(ends) + (f" | {', '.join(given)}" if given else "")
            words = tr("Your graph claims #1, but in the original the path #2 is active.")
            return Witness(rich(words, claim, _with_arrows(path, model)), nodes=ends)
    return None


def _with_arrows(path: Sequence[str], graph: Graph) -> str:
    """A path with its arrows, so that its colliders can be seen."""
    signs = [
        ("→" if it in graph.edges else "←") if graph.directed else "–" for it in pairwise(path)
    ]
    return " ".join([path[0], *map("{} {}".format, signs, path[1:])])
