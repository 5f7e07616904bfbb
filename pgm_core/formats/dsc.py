"""DSC, Microsoft's format for belief networks, as bnlearn and GeNIe write it."""

from pgm_core.formats.fields import read_position, shown
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.tokens import C_COMMENT, END, STRING, Lexicon, Tokens, unquote
from pgm_core.models.classes import BayesianNetwork

_LEXICON = Lexicon(C_COMMENT, rf'(?:[^\s{{}}\[\]();,|:="/]+|/(?![/*]))+|{STRING}', r'"|/\*')


def read(text: str) -> BayesianNetwork:
    """Read a DSC file. A row is labelled by the place of each parent's state, counted from 0.

    >>> text = 'node A { type : discrete [2] = {"x", "y"}; } probability (A) { 0.25, 0.75; }'
    >>> read(text).tables["A"]["y"]
    0.75
    """
    tokens = Tokens(text, _LEXICON)
    network = NetworkBuilder(tokens.error_at)
    if tokens.accept("belief"):
        tokens.expect("network")
        network.name = unquote(tokens.take("the network's name"))
    tables = []
    while tokens.peek() != END:
        at = tokens.at
        if tokens.accept("node"):
            _read_node(tokens, network)
        elif tokens.accept("probability"):
            tables.append((*_read_table(tokens), at))
        elif tokens.accept("properties") or tokens.peek() == "{":
            _skip_braces(tokens)
        else:
            raise tokens.unexpected("'node' or 'probability'")
    for child, parents, entries, at in tables:
        rows = [_labelled(entry, parents, network, tokens) for entry in entries]
        network.add_table(child, parents, rows, at)
    return network.build()


def _read_node(tokens: Tokens, network: NetworkBuilder) -> None:
    at = tokens.at
    name = unquote(tokens.take("the node's name"))
    tokens.expect("{")
    states: list[str] = []
    while not tokens.accept("}"):
        if not states and tokens.accept("type"):
            states = _read_states(tokens, name)
        elif not tokens.accept(";"):
            key, *words = _words(tokens.until(";"), ":=(),") or [""]
            if key == "position" and (place := read_position(words)):
                network.positions[name] = place
    network.add_variable(name, states, at)


def _read_states(tokens: Tokens, name: str) -> list[str]:
    at = tokens.at
    declared = _words(tokens.until("{"), ":=[]")
    states = _words(tokens.until("}"), ",")
    if declared[:1] != ["discrete"] or len(declared) != 2:
        cause = f'{shown(name)} needs a type such as: discrete [ 2 ] = {{ "yes", "no" }};'
        raise tokens.error_at(cause, at)
    if declared[1] != str(len(states)):
        cause = f"{shown(name)} declares {declared[1][:20]} states, but lists {len(states)}"
        raise tokens.error_at(cause, at)
    return states


def _read_table(tokens: Tokens) -> tuple[str, list[str], list[Entry]]:
    tokens.expect("(")
    child = unquote(tokens.take("a node's name"))
    if not tokens.accept("|") and tokens.peek() != ")":
        raise tokens.unexpected("'|' or ')'")
    parents = _words(tokens.until(")"), ",")
    tokens.expect("{")
    entries = []
    while not tokens.accept("}"):
        at = tokens.at
        if tokens.peek() in ("function", "type"):
            cause = (
                f"{shown(child)} is a noisy-MAX or other function; its table must be written out"
            )
            raise tokens.error_at(cause, at)
        is_default = tokens.accept("default")
        labels = tuple(_words(tokens.until(")"), ",")) if tokens.accept("(") else ()
        words = _words(tokens.until(";"), ":=,")
        entries.append(Entry("default" if is_default else "row", words, at, labels))
    return child, parents, entries


def _labelled(entry: Entry, parents: list[str], network: NetworkBuilder, tokens: Tokens) -> Entry:
    if len(entry.labels) != len(parents) or not all(name in network.states for name in parents):
        return entry  # The builder says what is wrong.
    labels = []
    for parent, word in zip(parents, entry.labels, strict=True):
        states = network.states[parent]
        if not (word.isdecimal() and len(word) < 10 and int(word) < len(states)):
            cause = f"the states of {shown(parent)} are numbered 0 to {len(states) - 1}"
            raise tokens.error_at(f"{cause}, but this row has {shown(word)}", entry.at)
        labels.append(states[int(word)])
    return entry._replace(labels=tuple(labels))


def _skip_braces(tokens: Tokens) -> None:
    tokens.expect("{")
    depth = 1
    while depth:
        token = tokens.take("'}'")
        depth += (token == "{") - (token == "}")


def _words(items: list[str], punctuation: str) -> list[str]:
    return [unquote(item) for item in items if item not in punctuation]
