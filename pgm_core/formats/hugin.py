"""The NET language of Hugin (HUGIN API Reference Manual, "The NET Language")."""

from itertools import pairwise
from typing import NamedTuple

from pgm_core.formats.fields import read_position, shown
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.tokens import END, STRING, Lexicon, Tokens, unquote
from pgm_core.models.classes import BayesianNetwork

_LEXICON = Lexicon(r"%[^\n]*", rf'[^\s{{}}();,|="%]+|{STRING}', '"')
_REFUSED = ("continuous", "decision", "utility", "function", "instance", "temporal")


class _Value(NamedTuple):
    """An attribute's value, without its brackets and quotation marks."""

    words: list[str]
    at: int


def read(text: str) -> BayesianNetwork:
    """Read a NET file. Its rows are weights, so each is divided by its sum.

    >>> text = 'net {} node A { states = ("x" "y"); } potential (A |) { data = (1 3); }'
    >>> read(text).tables["A"]["y"]
    0.75
    """
    tokens = Tokens(text, _LEXICON)
    network = NetworkBuilder(tokens.error_at, weights=True)
    in_class = tokens.accept("class")
    if in_class:
        network.name = tokens.take("the name of the class")
        tokens.expect("{")
    elif tokens.accept("net") and (name := _read_attributes(tokens).get("name")):
        network.name = " ".join(name.words)
    potentials = []
    while tokens.peek() != ("}" if in_class else END):
        at = tokens.at
        tokens.accept("discrete")
        if tokens.accept("node"):
            _read_node(tokens, network)
        elif tokens.accept("potential"):
            potentials.append(_read_potential(tokens))
        elif tokens.peek() in _REFUSED:
            kind = tokens.take("a kind of node")
            tokens.accept("node")
            cause = (
                f"{shown(tokens.peek())} is a {kind} node; only discrete chance nodes can be read"
            )
            raise tokens.error_at(cause, at)
        elif in_class:
            _read_attribute(tokens)
        else:
            raise tokens.unexpected("'node' or 'potential'")
    if in_class and tokens.accept("}") and tokens.peek() != END:
        raise tokens.unexpected("the end of the file after its one class")
    for potential in potentials:
        network.add_table(*potential)
    return network.build()


def _read_node(tokens: Tokens, network: NetworkBuilder) -> None:
    at = tokens.at
    name = unquote(tokens.take("the node's name"))
    attributes = {key: value.words for key, value in _read_attributes(tokens).items()}
    states = attributes.get("states", [])
    if not any(states):
        # Numbered and interval nodes may leave their states' labels blank.
        values = attributes.get("state_values", [])
        if attributes.get("subtype") == ["interval"]:
            values = [f"{low} - {high}" for low, high in pairwise(values)]
        states = values or [str(index) for index in range(len(states))]
    network.add_variable(name, states, at)
    if position := read_position(attributes.get("position", [])):
        network.positions[name] = (position[0], 0.0 - position[1])  # Hugin's y runs upward


def _read_potential(tokens: Tokens) -> tuple[str, list[str], list[Entry], int]:
    at = tokens.at
    tokens.expect("(")
    child = unquote(tokens.take("a node's name"))
    if not tokens.accept("|") and tokens.peek() != ")":
        raise tokens.unexpected("'|' or ')'")
    parents = [unquote(word) for word in tokens.until(")") if word != ","]
    attributes = _read_attributes(tokens)
    data = attributes.get("data")
    if not (data and data.words) and "model_data" in attributes:
        raise tokens.error_at(
            f"the table of {shown(child)} is given only by expressions (model_data); "
            "generate its numbers in Hugin, and save the file again",
            at,
        )
    return child, parents, [Entry("child fastest", *data)] if data else [], at


def _read_attributes(tokens: Tokens) -> dict[str, _Value]:
    tokens.expect("{")
    attributes = {}
    while not tokens.accept("}"):
        key, value = _read_attribute(tokens)
        if key in attributes and key in ("data", "states"):
            raise tokens.error_at(f"{key!r} is given twice", value.at)
        attributes[key] = value
    return attributes


def _read_attribute(tokens: Tokens) -> tuple[str, _Value]:
    key = tokens.take("an attribute or '}'")
    at = tokens.at
    tokens.expect("=")
    words = []
    depth = 0
    for index, item in enumerate(tokens.until(";"), at + 1):
        if item == "(":
            depth += 1
            tokens.check_depth(depth, "brackets", index)
        elif item == ")":
            depth -= 1
        elif item in ("{", "}") or (item == "=" and not depth):
            raise tokens.error_at(f"expected ';' after the value of {shown(key)}", at)
        elif item != ",":
            words.append(unquote(item))
    if depth:
        raise tokens.error_at(f"the brackets in the value of {shown(key)} do not match", at)
    return key, _Value(words, at)
