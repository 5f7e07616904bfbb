"""The format of the UAI inference competitions, and its evidence files.

Variables and states have no names there, so they are called "0", "1", and so on.
"""

from pgm_core.errors import FormatError
from pgm_core.factor import Factor
from pgm_core.formats.fields import ErrorAt, read_weights
from pgm_core.formats.limits import MAX_CELLS, MAX_STATES, MAX_VARIABLES
from pgm_core.formats.network import Budget, Entry, NetworkBuilder, fits_floats
from pgm_core.formats.tokens import END, Lexicon, Tokens
from pgm_core.models.classes import BayesianNetwork, MarkovNetwork, Model

_LEXICON = Lexicon(r"#[^\n]*", r"[^\s#]+")
_REMEDY = (
    "in a BAYES file, the child comes last in its scope and changes fastest. Correct the file, or "
    "change BAYES to MARKOV to read its tables as plain factors"
)


def read(text: str) -> Model:
    """Read a model. A BAYES file must hold a Bayesian network, unless evidence is folded into it.

    Folding leaves each observed variable one state, and its table unnormalized. Such a file
    gives factors.

    >>> read("MARKOV 2  2 2  1  2 1 0  4  1 2 3 4").factors[0].variables
    ('1', '0')
    """
    tokens = Tokens(text, _LEXICON)
    kind = tokens.peek().upper()
    if kind not in ("BAYES", "MARKOV"):
        raise tokens.unexpected("'BAYES' or 'MARKOV'")
    tokens.at += 1
    states = _read_states(tokens)
    budget = Budget(tokens.error_at)
    count = _integer(tokens, "the number of factors", 0, MAX_CELLS)
    scopes = [_read_scope(tokens, states, budget) for _ in range(count)]
    entries = [_read_table(tokens, index, cells) for index, (_, cells) in enumerate(scopes)]
    if tokens.peek() != END:
        raise tokens.unexpected(f"the end of the file after its {count} tables")
    tables = [(scope, entry) for (scope, _), entry in zip(scopes, entries, strict=True)]
    fault = None
    if kind == "BAYES":
        try:
            return _as_bayesian(states, tables, tokens.error_at)
        except FormatError as error:
            fault = error
    factors = [
        Factor({name: states[name] for name in scope}, read_weights(words, at, tokens.error_at))
        for scope, (_, words, at, _) in tables
    ]
    if fault and all(len(labels) > 1 for labels in states.values()):
        raise FormatError(f"{fault.cause}; {_REMEDY}", fault.line)
    return MarkovNetwork(factors, states=states)


def _read_states(tokens: Tokens) -> dict[str, tuple[str, ...]]:
    count = _integer(tokens, "the number of variables", 1, MAX_VARIABLES)
    sizes = [_integer(tokens, "a number of states", 1, MAX_STATES) for _ in range(count)]
    if sum(sizes) > MAX_CELLS:
        raise tokens.error_at(f"the variables pass the limit of {MAX_CELLS:,} states in all", 2)
    labels = tuple(map(str, range(max(sizes))))
    return {str(index): labels[:size] for index, size in enumerate(sizes)}


def _read_scope(
    tokens: Tokens, states: dict[str, tuple[str, ...]], budget: Budget
) -> tuple[list[str], int]:
    at = tokens.at
    size = _integer(tokens, "the number of variables in a factor", 0, len(states))
    scope = [str(_integer(tokens, "a variable's number", 0, len(states) - 1)) for _ in range(size)]
    if len(set(scope)) < size:
        raise tokens.error_at("a factor lists one variable twice", at)
    return scope, budget.spend([len(states[name]) for name in scope], at)


def _read_table(tokens: Tokens, index: int, cells: int) -> Entry:
    at = tokens.at
    if tokens.peek().lstrip("0") != str(cells):
        raise tokens.unexpected(f"{cells}, the number of cells of factor {index}")
    tokens.at = min(at + 1 + cells, len(tokens.items) - 1)
    words = tokens.items[at + 1 : tokens.at]
    if len(words) < cells:
        raise tokens.unexpected(f"{cells} numbers for factor {index}")
    return Entry("child fastest", words, at + 1)


def _as_bayesian(
    states: dict[str, tuple[str, ...]], tables: list[tuple[list[str], Entry]], error_at: ErrorAt
) -> BayesianNetwork:
    network = NetworkBuilder(error_at)
    for number, (name, labels) in enumerate(states.items()):
        network.add_variable(name, labels, 2 + number)
    for index, (scope, entry) in enumerate(tables):
        if not scope:
            raise error_at(f"factor {index} has no variables", entry.at)
        try:
            network.add_table(scope[-1], scope[:-1], [entry], entry.at)
        except FormatError as error:
            where = f"in factor {index}, whose scope is {' '.join(scope)}"
            raise FormatError(f"{where}, {error.cause}", error.line) from None
    return network.build()


def _integer(tokens: Tokens, what: str, low: int, high: int) -> int:
    word = tokens.peek()
    if not (word.isdecimal() and len(word) < 10 and low <= int(word) <= high):
        raise tokens.unexpected(f"{what} (from {low} to the limit of {high:,})")
    tokens.at += 1
    return int(word)


def read_evidence(text: str) -> dict[str, str]:
    """Read `k variable state ...`, with or without a count of samples in front.

    >>> read_evidence("2  6 0  3 1"), read_evidence("1  1  6 0")
    ({'6': '0', '3': '1'}, {'6': '0'})
    """
    tokens = Tokens(text, _LEXICON)
    length = len(tokens.items) - 1
    if length == 0:
        raise FormatError("the file is empty; a file with no evidence holds the number 0", 1)
    if length % 2 == 0:  # one sample has an odd length, so this is its count in front
        tokens.accept("1")
    at = tokens.at
    count = _integer(tokens, "the number of observed variables", 0, MAX_VARIABLES)
    if length - tokens.at != 2 * count:
        raise tokens.error_at(
            f"expected {count} pairs of a variable and a state, but {length - tokens.at} numbers "
            "follow; a file may hold only one sample",
            at,
        )
    evidence: dict[str, str] = {}
    for _ in range(count):
        name = str(_integer(tokens, "a variable's number", 0, MAX_VARIABLES))
        state = str(_integer(tokens, "a state's number", 0, MAX_STATES))
        if evidence.setdefault(name, state) != state:
            raise tokens.error_at(f"variable {name} is observed in two states", tokens.at - 1)
    return evidence


def write(model: Model) -> str:
    """Write a model, numbering its variables and states in their order."""
    numbers = {name: str(index) for index, name in enumerate(model.variables)}
    lines = [
        "BAYES" if isinstance(model, BayesianNetwork) else "MARKOV",
        str(len(numbers)),
        " ".join(str(len(model.states[name])) for name in numbers),
        str(len(model.factors)),
    ]
    for factor in model.factors:
        lines.append(
            " ".join([str(len(factor.variables)), *map(numbers.__getitem__, factor.variables)])
        )
    for index, factor in enumerate(model.factors):
        if not fits_floats(factor):
            raise FormatError(f"factor {index} has numbers too large or too small for a UAI file")
        lines += ["", str(len(factor.values)), " ".join(map(repr, factor.values))]
    return "\n".join(lines) + "\n"
