"""The grammar that dagitty and DOT share: nodes, chains of edges, groups and attributes."""

import re
from itertools import pairwise, product
from typing import ClassVar

from pgm_core.errors import FormatError
from pgm_core.formats.fields import (
    Position,
    check_writable,
    read_numbers,
    shown,
)
from pgm_core.formats.graph import GraphBuilder
from pgm_core.formats.tokens import C_COMMENT, END, STRING, Lexicon, Tokens
from pgm_core.graphs.classes import Graph

# Letters of any script, digits, "_" and ".". Typographic dashes, quotes and arrows are left out,
# so that "a → b" is an error and not three nodes.
_WORD = r"[^\s\x00-\x2d/:-@\[-^`{-\x7f\u2010-\u201f\u2190-\u21ff\u2212\u27f0-\u27ff]+"
_HTML = r"<(?!-)[^<>]*(?:<[^<>]*>[^<>]*)*>"
_ARROWS = ("<->", "->", "<-", "--")
LEXICON = Lexicon(
    rf"{C_COMMENT}|#[^\n]*",
    rf"{_WORD}|{'|'.join(_ARROWS)}|-[0-9.]+|{STRING}|{_HTML}",
    r'"|/\*|<(?!-)',
)
_IS_WORD = re.compile(rf"{_WORD}|-[0-9.]+").fullmatch
_KEYWORDS = ("node", "edge", "graph", "digraph", "subgraph", "strict", "dag", "pdag", "mag", "pag")

Attributes = dict[str, str]


class GraphReader:
    """Collects a graph from statements. Each dialect adds its header and its own statements."""

    y_direction: ClassVar[int] = 1  # -1 where y runs upward

    def __init__(self, text: str) -> None:
        self.tokens = Tokens(text, LEXICON)
        self.builder = GraphBuilder(self.tokens.error_at)
        self._depth = 0

    def setting(self, defaults: Attributes) -> bool:
        """Read a statement that is about no node, such as `bb="0,0,1,1"`, if one comes next."""
        tokens = self.tokens
        if tokens.peek() == END or tokens.items[tokens.at + 1] != "=":
            return False
        self.identifier()
        tokens.expect("=")
        self.identifier()
        return True

    def operand(self, defaults: Attributes) -> list[str]:
        """Read one end of an edge: a group in braces, or nodes with commas between them."""
        if self.tokens.accept("{"):
            return self.statements("}", defaults)
        names = [self.node()]
        while self.tokens.accept(","):
            names.append(self.node())
        return names

    def node(self) -> str:
        at = self.tokens.at
        return self.builder.add_node(self.identifier(), at)

    def meaning(self, arrow: str, attributes: Attributes, at: int) -> str | None:
        """Return the kind of edge that an arrow stands for in this dialect, if any."""
        raise NotImplementedError

    def roles(self, attributes: Attributes) -> list[str]:
        """Return the roles that a node's attributes give it."""
        raise NotImplementedError

    def statements(self, closer: str, defaults: Attributes) -> list[str]:
        """Read up to `closer`, and return the nodes mentioned. `defaults` apply to edges."""
        tokens = self.tokens
        self._depth += 1
        tokens.check_depth(self._depth, "braces", tokens.at)
        defaults = dict(defaults)
        mentioned: dict[str, None] = {}
        while tokens.peek() != closer:
            if tokens.peek() == END:
                raise tokens.unexpected(repr(closer))
            if not (tokens.accept(";") or tokens.accept(",") or self.setting(defaults)):
                for group in self._chain(defaults):
                    mentioned.update(dict.fromkeys(group))
        tokens.at += closer != END
        self._depth -= 1
        return list(mentioned)

    def identifier(self) -> str:
        tokens = self.tokens
        token = tokens.peek()
        if token.startswith('"'):
            pieces = [tokens.take("a name")]
            while tokens.accept("+"):
                if not tokens.peek().startswith('"'):
                    raise tokens.unexpected("quoted text after '+'")
                pieces.append(tokens.take("a name"))
            return "".join(map(_unquote, pieces))
        if _IS_WORD(token):
            return tokens.take("a name")
        if token.startswith("<") and token not in _ARROWS:
            return tokens.take("a name")[1:-1]
        if token == END or token in _ARROWS or token in "{}[];,=":
            raise tokens.unexpected("a name")
        raise self.unexpected_symbol()

    def unexpected_symbol(self) -> FormatError:
        return self.tokens.error_at(
            f"unexpected {shown(self.tokens.peek())}: write edges as a -> b or a -- b, "
            'and put a name with other signs in straight "double quotes"',
            self.tokens.at,
        )

    def attributes(self) -> Attributes:
        tokens = self.tokens
        found = {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                if tokens.peek() in (END, "}", *_ARROWS):
                    raise tokens.unexpected("']'")
                if not (tokens.accept(",") or tokens.accept(";")):
                    key = self.identifier()
                    found[key] = self.identifier() if tokens.accept("=") else ""
        return found

    def graph(self, directed: bool) -> Graph:
        """Make the graph, once the text has been read."""
        if self.tokens.peek() != END:
            raise self.tokens.unexpected("the end of the text after the closing '}'")
        return self.builder.build(directed)

    def _chain(self, defaults: Attributes) -> list[list[str]]:
        tokens = self.tokens
        groups = [self.operand(defaults)]
        places = []
        while tokens.peek() in _ARROWS:
            places.append(tokens.at)
            tokens.at += 1
            groups.append(self.operand(defaults))
        start = tokens.at
        attributes = self.attributes()
        if not places:
            self._describe(groups[0], attributes, start)
        attributes = defaults | attributes
        for at, (left, right) in zip(places, pairwise(groups), strict=True):
            self.builder.spend(len(left) * len(right), at)
            if kind := self.meaning(tokens.items[at], attributes, at):
                bend = self._position(attributes) if kind == "<->" else None
                for a, b in product(left, right):
                    self.builder.add_edge(a, kind, b, at, bend)
        return groups

    def _describe(self, nodes: list[str], attributes: Attributes, at: int) -> None:
        for role in self.roles(attributes) if attributes else ():
            self.builder.roles[role] += nodes
        if attributes.get("pos"):
            position = self._position(attributes)
            if position is None:
                cause = f'expected pos="x,y", but found {shown(attributes["pos"])}'
                raise self.tokens.error_at(cause, at)
            self.builder.positions.update(dict.fromkeys(nodes, position))

    def _position(self, attributes: Attributes) -> Position | None:
        # Graphviz allows a third coordinate, and "!" to pin the node.
        values = read_numbers(attributes.get("pos", "").strip().removesuffix("!").split(","))
        if len(values) not in (2, 3):
            return None
        return values[0], self.y_direction * values[1] + 0.0


def _unquote(token: str) -> str:
    """A backslash is kept, unless it escapes a quotation mark or continues the line."""
    escapes = {'\\"': '"', "\\\n": ""}
    return re.sub(r"(?s)\\.", lambda match: escapes.get(match[0], match[0]), token[1:-1])


def quoted(name: str, bare: str) -> str:
    """Quote a name unless it matches the pattern `bare`."""
    check_writable(name)
    if re.fullmatch(bare, name) and name.lower() not in _KEYWORDS:
        return name
    if re.search(r'\\(?:"|\Z)', name.replace("\\\\", "")):
        raise FormatError(
            f"cannot write the name {shown(name)}: in dagitty and DOT, a backslash cannot "
            "end a name or stand before a quotation mark"
        )
    return '"' + name.replace('"', '\\"') + '"'
