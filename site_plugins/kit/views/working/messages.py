"""Shows message passing on any factor graph or junction tree: the traffic and each message."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from site_plugins.kit.html import Tone, View
from site_plugins.kit.text import formula, listed, named, rich, sentence
from site_plugins.kit.views.arrange import column
from site_plugins.kit.views.diagram import diagram
from site_plugins.kit.views.working.arithmetic import arithmetic
from site_plugins.kit.words import tr

if TYPE_CHECKING:
    from pgm_core import Factor, Message, UndirectedGraph

LATEST: Tone = "orange"
HEARD: Tone = "blue"
FINAL: Tone = "green"

#: What to call each clique of a junction tree. A factor graph has none.
Cliques = Mapping[str, str] | None


def informed(tree: UndirectedGraph, sent: Sequence[Message]) -> list[str]:
    """The nodes that have heard from every neighbour, and whose beliefs are therefore final."""
    links = {(it.sender, it.receiver) for it in sent}
    return [j for j in tree.nodes if all((i, j) in links for i in tree.neighbours(j))]


def traffic(tree: UndirectedGraph, sent: Sequence[Message], at: Any = None, **drawing: Any) -> View:
    """Each edge with the last message that it carried, and dashed if it has carried none.

    The latest message, and those that it was made from, have colours of their own.
    """
    last = {frozenset((it.sender, it.receiver)): it for it in sent}
    tokens = {(it.sender, it.receiver): it.table for it in last.values()}
    tones: dict[tuple[str, str], Tone] = dict.fromkeys(tokens, "grey")
    if sent:
        latest = sent[-1]
        # An edge may since have carried the answer to a message that the latest one needs.
        for other, table in zip(latest.heard_from, latest.used[1:], strict=True):
            tokens.pop((latest.sender, other), None)
            tokens[other, latest.sender], tones[other, latest.sender] = table, HEARD
        tones[latest.sender, latest.receiver] = LATEST
    return diagram(
        tree,
        at,
        tokens=tokens,
        token_tones=tones,
        edge_tones={edge: tone for edge, tone in tones.items() if tone != "grey"},
        dashed=[edge for edge in tree.edges if frozenset(edge) not in last],
        **drawing,
    )


def working(message: Message, *, maximize: bool = False, cliques: Cliques = None) -> View:
    """A message's equation, whose terms light their tokens, and the arithmetic for each row."""
    is_blank = own_symbol(message.sender, message.used[0], cliques) is None
    skip = int(is_blank and bool(message.heard_from))
    return column(
        equation(message, maximize=maximize, cliques=cliques),
        arithmetic(message.table, message.derivation, rich(r"$\mu$"), maximize=maximize, skip=skip),
    )


def equation(message: Message, *, maximize: bool = False, cliques: Cliques = None) -> View:
    """What a message is, in symbols."""
    sender, (own, *heard) = message.sender, message.used
    terms = [
        _mu(other, sender, it.variables, cliques)
        for other, it in zip(message.heard_from, heard, strict=True)
    ]
    if first := own_symbol(sender, own, cliques):
        terms.insert(0, first)
    if gone := _summed_out(message):
        terms.insert(0, rich(r"$\max_{#1}$" if maximize else r"$\sum_{#1}$", gone))
    return formula(symbol(message, cliques), "$=$", *terms or [rich("$1$")])


def symbol(message: Message, cliques: Cliques = None) -> View:
    """A message's name, with its variables."""
    return _mu(message.sender, message.receiver, message.table.variables, cliques)


def own_symbol(node: str, own: Factor, cliques: Cliques = None) -> View | None:
    """The name of a node's own table. A variable with no evidence has ones, which go unwritten."""
    if cliques:
        return named(rich(r"$\psi_{#1}$", cliques[node]), node)
    if own.variables != (node,):
        return named(rich("$#1(#2)$", node, own.variables), node)
    return None if set(own.values) == {1} else named(rich(r"$\lambda(#1)$", node), node)


def commentary(message: Message, *, maximize: bool = False, cliques: Cliques = None) -> View:
    """What a message is made from, in words."""

    def name(node: str) -> str:
        return cliques[node] if cliques else node

    if message.heard_from:
        words = tr("#1 has heard from #3, so it can tell #2.")
    else:
        words = tr("#1 is a leaf, so it can tell #2 at once.")
    others = listed(map(name, message.heard_from))
    gone = _summed_out(message)
    if not gone:
        how = tr("There is nothing to eliminate.")
    else:
        how = tr("It maximizes over #1.") if maximize else tr("It sums out #1.")
    first = rich(words, name(message.sender), name(message.receiver), others)
    return sentence("#1 #2", first, rich(how, listed(gone)), tone=LATEST)


def _mu(i: str, j: str, scope: Sequence[str], cliques: Cliques) -> View:
    ends = [cliques[i], cliques[j]] if cliques else [i, j]
    form = r"$\mu_{#1 \to #2}(#3)$" if scope else r"$\mu_{#1 \to #2}$"
    return named(rich(form, *ends, scope), f"{i}=>{j}")


def _summed_out(message: Message) -> list[str]:
    return [x for x in message.product.variables if x not in message.table.variables]
