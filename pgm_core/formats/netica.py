"""DNET, the text format of Netica (Norsys, "DNET-1 File Format")."""

from bisect import bisect_right
from itertools import pairwise

from pgm_core.formats.blocks import LEXICON, Block, Field, read_network
from pgm_core.formats.fields import read_numbers, read_position, shown
from pgm_core.formats.limits import MAX_CELLS, MAX_STATES
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.tokens import Tokens
from pgm_core.models.classes import BayesianNetwork


def read(text: str) -> BayesianNetwork:
    """Read the nature nodes of a DNET file. Constant nodes, such as titles, are passed over.

    >>> read("bnet N { node A { states = (x, y); probs = (0.25, 0.75); }; };").tables["A"]["y"]
    0.75
    """
    tokens = Tokens(text, LEXICON)
    body = read_network(tokens, "bnet")
    network = NetworkBuilder(tokens.error_at)
    network.name = body.name
    nodes = [node for node in body.all("node") if _kind(node) not in ("constant", "assume")]
    for node in nodes:
        if _kind(node) != "nature":
            cause = (
                f"{shown(node.name)} is a {_kind(node)[:20]} node; only nature nodes can be read"
            )
            raise tokens.error_at(cause, node.at)
        if set(node.words("delays")) - {"0", ""}:
            raise tokens.error_at("this is a dynamic network; expand it in Netica first", node.at)
        network.add_variable(node.name, _states(node, tokens), node.at)
        for look in node.all("visual"):
            if centre := read_position(look.words("center")):
                network.positions[node.name] = centre
    for node in nodes:
        states = network.states[node.name]
        if probs := node.fields.get("probs"):
            entry = Entry("child fastest", _expanded(probs, len(states), tokens), probs.at)
        elif results := node.fields.get("functable"):
            entry = Entry("outcomes", _outcomes(node, results.words, states), results.at)
        else:
            remedy = "; turn its equation into one in Netica" * ("equation" in node.fields)
            raise tokens.error_at(f"{shown(node.name)} has no table{remedy}", node.at)
        network.add_table(node.name, node.words("parents"), [entry], node.at)
    return network.build()


def _kind(node: Block) -> str:
    return "".join(node.words("kind")).lower() or "nature"


def _is_continuous(node: Block) -> bool:
    return "".join(node.words("discrete")).lower() == "false"


def _states(node: Block, tokens: Tokens) -> list[str]:
    """Their names, or else their titles, their levels or intervals, or their numbers."""
    if states := node.words("states"):
        return states
    levels, titles = node.words("levels"), node.words("statetitles")
    if _is_continuous(node):
        if not levels:
            cause = f"{shown(node.name)} is a continuous node; discretize it in Netica first"
            raise tokens.error_at(cause, node.at)
        levels = [f"{low} to {high}" for low, high in pairwise(levels)]
    count = len(levels) or _index("#" + "".join(node.words("numstates")), MAX_STATES) or len(titles)
    if len(set(titles) - {""}) == count:
        return titles
    return levels or [str(index) for index in range(count)]


def _index(word: str, count: int) -> int | None:
    """The n of `#n`, which stands for a state by its place."""
    is_index = word[:1] == "#" and word[1:].isdecimal() and len(word) < 10
    return int(word[1:]) if is_index and int(word[1:]) < count else None


def _expanded(probs: Field, width: int, tokens: Tokens) -> list[str]:
    """A row in which one state is certain may be written as that state's `#n`."""
    words: list[str] = []
    for word in probs.words:
        if word[:1] != "#" or (certain := _index(word, width)) is None:
            words.append(word)
        elif len(words) > MAX_CELLS:
            raise tokens.error_at(f"this table passes the limit of {MAX_CELLS:,} cells", probs.at)
        else:
            words += ["1" if index == certain else "0" for index in range(width)]
    return words


def _outcomes(node: Block, words: list[str], states: tuple[str, ...]) -> list[str]:
    """A function's results are states, `#n`, or for a continuous node numbers in its intervals."""
    bounds = read_numbers([word.replace("INFINITY", "1e308") for word in node.words("levels")])
    has_intervals = len(bounds) == len(states) + 1 and bounds == sorted(bounds)

    def state(word: str) -> str:
        if (index := _index(word, len(states))) is not None:
            return states[index]
        value = read_numbers([word])
        if value and has_intervals and bounds[0] <= value[0] <= bounds[-1]:
            return states[min(bisect_right(bounds, value[0]), len(states)) - 1]
        return word

    return list(map(state, words))
