"""BIF, the Bayesian Interchange Format (Cozman, 1998), as JavaBayes, bnlearn and pgmpy write it."""

import re
from collections.abc import Sequence
from itertools import groupby, product
from typing import NamedTuple

from pgm_core.formats.fields import check_writable, position_property, shown, write_position
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.tokens import C_COMMENT, END, STRING, Lexicon, Tokens, unquote
from pgm_core.models.classes import BayesianNetwork

# A word is anything up to punctuation or a comment: <5, 12+, Asy/Patch, http://a.b
_WORD = r'(?:[^\s{}();,|"/]+|(?<=:)//|/(?![/*]))+'
_LEXICON = Lexicon(C_COMMENT, rf"[{{}}();,|]|{_WORD}|{STRING}", r'"|/\*')
_BRACKETS = frozenset("{}();|")
_KEYWORDS = (
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "default",
    "table",
)


class _Block(NamedTuple):
    """A probability block, kept until every variable has been declared."""

    child: list[str]
    parents: list[str] | None  # None if there is no "|"
    entries: list[Entry]
    function: str
    at: int


def read(text: str) -> BayesianNetwork:
    """Read a BIF file.

    >>> text = "variable A { type discrete [2] { <5, 5+ }; } probability (A) { table .3 .7; }"
    >>> read(text).states["A"]
    ('<5', '5+')
    """
    tokens = Tokens(text, _LEXICON)
    network = NetworkBuilder(tokens.error_at)
    blocks = []
    while tokens.peek() != END:
        if tokens.accept("variable"):
            _read_variable(tokens, network)
        elif tokens.accept("probability"):
            blocks.append(_read_block(tokens))
        elif tokens.accept("network"):
            network.name = " ".join(_names(tokens, "{"))
            while not tokens.accept("}"):
                _read_property(tokens, "'property' or '}'")
        else:
            _read_property(tokens, "'network', 'variable' or 'probability'")
    for block in blocks:
        _add_table(block, tokens, network)
    return network.build()


def _read_variable(tokens: Tokens, network: NetworkBuilder) -> None:
    at = tokens.at
    name = " ".join(_names(tokens, "{"))
    states: list[str] = []
    while not tokens.accept("}"):
        if not states and tokens.accept("type"):
            states = _read_states(tokens, name)
        elif position := position_property(_read_property(tokens, "'type', 'property' or '}'")):
            network.positions[name] = position
    network.add_variable(name, states, at)


def _read_states(tokens: Tokens, name: str) -> list[str]:
    at = tokens.at
    if not tokens.peek().startswith("discrete"):
        cause = f"the variable {shown(name)} has the type {shown(tokens.peek())}, not 'discrete'"
        raise tokens.error_at(cause, at)
    declared = re.fullmatch(r"discrete\[([0-9]{1,9})\]", "".join(tokens.until("{")))
    if not declared:
        raise tokens.error_at("expected a type such as: discrete [ 2 ] { yes, no };", at)
    count = int(declared[1])
    states = _names(tokens, "}", count)
    if len(states) != count:
        raise tokens.error_at(f"{shown(name)} declares {count} states, but lists {len(states)}", at)
    return states


def _read_block(tokens: Tokens) -> _Block:
    at = tokens.at
    tokens.expect("(")
    header = _list(tokens, ")", allow="|")
    bar = header.index("|") if "|" in header else len(header)
    child, parents = header[:bar], header[bar + 1 :] if "|" in header else None
    if not child:
        raise tokens.error_at("this probability block names no variable", at)
    tokens.expect("{")
    entries = []
    function = ""
    while not tokens.accept("}"):
        start = tokens.at
        if tokens.accept("("):
            # The labels are sorted out later, when the number of parents is known.
            labels = tuple(_list(tokens, ")"))
            entries.append(Entry("row", _numbers(tokens), start, labels))
        elif tokens.accept("table"):
            entries.append(Entry("child slowest", _numbers(tokens), start))
        elif tokens.accept("default"):
            entries.append(Entry("default", _numbers(tokens), start))
        else:
            words = _read_property(tokens, "a row, 'table', 'default' or '}'").split()
            if words[:1] == ["function"]:
                function = words[-1]
    return _Block(child, parents, entries, function, at)


def _add_table(block: _Block, tokens: Tokens, network: NetworkBuilder) -> None:
    child = " ".join(_words(block.child))
    parents = _words(block.parents or [])
    if block.parents is None and child not in network.states and _words(block.child):
        child, *parents = _words(block.child)  # JavaBayes leaves out the "|"
    elif block.parents and not all(parent in network.states for parent in parents):
        parents = _phrases(block.parents)
    if block.function.lower() == "max" and len(parents) > 1:
        raise tokens.error_at(
            f"{shown(child)} is a noisy-MAX node, which lists only some rows of its table; "
            "the missing rows must be written out",
            block.at,
        )
    count = len(parents)
    entries = [
        Entry(kind, words, at, tuple(_fit(labels, count)))
        for kind, words, at, labels in block.entries
    ]
    network.add_table(child, parents, entries, block.at)


def _read_property(tokens: Tokens, wanted: str) -> str:
    """Return a property's text. A stray semicolon counts as an empty one."""
    if tokens.accept(";"):
        return ""
    if not tokens.accept("property"):
        raise tokens.unexpected(wanted)
    words = []
    depth = 0
    while not tokens.accept(";") and (depth or tokens.peek() != "}"):
        word = tokens.take("';'")
        depth += (word == "{") - (word == "}")
        words.append(unquote(word))
    return " ".join(words)


def _numbers(tokens: Tokens) -> list[str]:
    return [word for word in _list(tokens, ";") if word != ","]


def _list(tokens: Tokens, closer: str, allow: str = "") -> list[str]:
    """Return the words and commas before `closer`."""
    start = tokens.at
    items = tokens.until(closer)
    if not _BRACKETS.isdisjoint(items):
        for offset, item in enumerate(items):
            if item in _BRACKETS and item != allow:
                cause = f"expected {closer!r} before the next {item!r}"
                raise tokens.error_at(cause, start + offset - 1)
    return items


def _names(tokens: Tokens, closer: str, count: int = 1) -> list[str]:
    return _fit(_list(tokens, closer), count)


def _fit(items: Sequence[str], count: int) -> list[str]:
    """Read `count` names. Spaces separate them, or else commas do and names hold spaces."""
    words = _words(items)
    return words if len(words) == count else _phrases(items)


def _words(items: Sequence[str]) -> list[str]:
    return [unquote(item) if item[0] == '"' else item for item in items if item != ","]


def _phrases(items: Sequence[str]) -> list[str]:
    if any(item[0] == '"' for item in items):
        return _words(items)
    return [" ".join(run) for comma, run in groupby(items, ",".__eq__) if not comma]


def write(network: BayesianNetwork) -> str:
    """Write BIF with labelled rows, which leave no doubt about the order."""
    names = {name: _quoted(name) for name in network.variables}
    states = {name: [_quoted(state) for state in network.states[name]] for name in names}
    title = _quoted(network.name) if network.name else '""'
    lines = [f"network {title} {{", "}"]
    for name, quoted in names.items():
        lines.append(f"variable {quoted} {{")
        lines.append(f"  type discrete [ {len(states[name])} ] {{ {', '.join(states[name])} }};")
        if position := network.graph.positions.get(name):
            lines.append(f"  property position = ({write_position(position, ', ')});")
        lines.append("}")
    for name, quoted in names.items():
        table = network.tables[name]
        parents = table.variables[:-1]
        given = " | " + ", ".join(names[parent] for parent in parents) if parents else ""
        lines.append(f"probability ( {quoted}{given} ) {{")
        width = len(states[name])
        for row, labels in enumerate(product(*[states[parent] for parent in parents])):
            head = f"({', '.join(labels)})" if parents else "table"
            numbers = table.values[row * width : (row + 1) * width]
            lines.append(f"  {head} {', '.join(map(repr, numbers))};")
        lines.append("}")
    return "\n".join(lines) + "\n"


def _quoted(name: str) -> str:
    check_writable(name)
    if re.fullmatch(r"[\w.-]+", name) and name not in _KEYWORDS:
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
