"""The grammar that Netica's and GeNIe's text formats share: named blocks of `key = value;`."""

from collections.abc import Iterator
from typing import NamedTuple

from pgm_core.formats.fields import shown
from pgm_core.formats.tokens import C_COMMENT, END, STRING, Lexicon, Tokens, unquote

LEXICON = Lexicon(C_COMMENT, rf'(?:[^\s{{}}();,="/]+|/(?![/*]))+|{STRING}', r'"|/\*')
_PUNCTUATION = frozenset("(),")


class Field(NamedTuple):
    """A value without its brackets and quotation marks. An empty place in a list is ""."""

    words: list[str]
    at: int


class Block(NamedTuple):
    """`kind name { ... }`, or `kind = { ... }`. Kinds and keys are in lower case."""

    kind: str
    name: str
    fields: dict[str, Field]
    blocks: list["Block"]
    at: int

    def words(self, key: str) -> list[str]:
        return self.fields[key].words if key in self.fields else []

    def all(self, kind: str) -> Iterator["Block"]:
        """The blocks of a kind inside this one, at any depth."""
        for block in self.blocks:
            yield from [block] if block.kind == kind else block.all(kind)


def read_network(tokens: Tokens, kind: str) -> Block:
    """Read a file that holds one block of this kind."""
    if tokens.peek().lower() != kind:
        raise tokens.unexpected(repr(kind))
    whole = Block("", "", {}, [], 0)
    _read_statement(tokens, whole, 1)
    tokens.accept(";")
    if tokens.peek() != END or not whole.blocks:
        raise tokens.unexpected("the end of the file after its one network")
    return whole.blocks[0]


def _read_statement(tokens: Tokens, outer: Block, depth: int) -> None:
    at = tokens.at
    if tokens.peek() in _PUNCTUATION or tokens.peek() in ("{", "="):
        raise tokens.unexpected("a name or '}'")
    key = tokens.take("a name or '}'").lower()
    if tokens.accept("=") and "{" not in tokens.items[tokens.at : tokens.at + 2]:
        if key in outer.fields and outer.kind in ("node", "definition"):
            raise tokens.error_at(f"{shown(key)} is given twice", at)
        outer.fields[key] = Field(_read_words(tokens, key), at)
        return
    name = "" if tokens.peek() == "{" else unquote(tokens.take("a name"))
    if key == "define" or tokens.peek() == "(":
        raise tokens.error_at("this block uses inheritance; save the file again in Netica", at)
    tokens.expect("{")
    tokens.check_depth(depth, "braces", at)
    block = Block(key, name, {}, [], at)
    outer.blocks.append(block)
    while not tokens.accept("}"):
        if not tokens.accept(";"):
            _read_statement(tokens, block, depth + 1)


def _read_words(tokens: Tokens, key: str) -> list[str]:
    at = tokens.at
    items = tokens.until(";")
    if "=" in items or "{" in items or "}" in items:
        raise tokens.error_at(f"expected ';' after the value of {shown(key)}", at)
    if items.count("(") != items.count(")"):
        raise tokens.error_at(f"the brackets in the value of {shown(key)} do not match", at)
    return [
        "" if item == "," else unquote(item)
        for before, item in zip(["", *items], items, strict=False)
        if item not in _PUNCTUATION or (item == "," and before in ("(", ","))
    ]
