"""DSL, the text format that GeNIe and SMILE used before XDSL."""

from collections.abc import Iterator

from pgm_core.formats.blocks import LEXICON, Block, read_network
from pgm_core.formats.fields import read_position, shown
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.tokens import Tokens
from pgm_core.models.classes import BayesianNetwork


def read(text: str) -> BayesianNetwork:
    """Read the general and deterministic chance nodes of a DSL file.

    >>> node = "TYPE = CPT; DEFINITION = { NAMESTATES = (x, y); PROBABILITIES = (0.25, 0.75); };"
    >>> read("net N { node A { " + node + " }; };").tables["A"]["y"]
    0.75
    """
    tokens = Tokens(text, LEXICON)
    body = read_network(tokens, "net")
    network = NetworkBuilder(tokens.error_at)
    network.name = body.name
    nodes = [(node, _definition(node, tokens)) for node in _nodes(body)]
    for node, definition in nodes:
        network.add_variable(node.name, definition.words("namestates"), node.at)
    for node, definition in nodes:
        entries = []
        if numbers := definition.fields.get("probabilities"):
            entries = [Entry("child fastest", *numbers)]
        elif results := definition.fields.get("resultingstates"):
            entries = [Entry("outcomes", *results)]
        network.add_table(node.name, node.words("parents"), entries, node.at)
    # A submodel's nodes have positions in a window of their own, so they are left to a layout.
    for node in body.blocks:
        for box in node.all("position") if node.kind == "node" else ():
            if centre := read_position(box.words("center_x") + box.words("center_y")):
                network.positions[node.name] = centre
    return network.build()


def _nodes(outer: Block) -> Iterator[Block]:
    """Not every `node` block is one: OBSERVATION_COST lists them all again."""
    for block in outer.blocks:
        if block.kind == "node":
            yield block
        elif block.kind == "submodel":
            yield from _nodes(block)


def _definition(node: Block, tokens: Tokens) -> Block:
    kind = "".join(node.words("type")).upper()
    if kind not in ("CPT", "TRUTHTABLE"):
        remedy = "; save the file as XDSL in GeNIe" if kind in ("NOISY_MAX", "NOISY_OR") else ""
        cause = f"{shown(node.name)} has the type {shown(kind)}, not CPT or TRUTHTABLE{remedy}"
        raise tokens.error_at(cause, node.at)
    return next(node.all("definition"), node)
