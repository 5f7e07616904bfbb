"""XDSL, the format of GeNIe and SMILE (BayesFusion)."""

import re
from collections.abc import Iterator

from pgm_core.errors import FormatError
from pgm_core.formats.fields import read_numbers, shown
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.xmltree import Element, parse
from pgm_core.models.classes import BayesianNetwork

_REFUSED = {
    "decision": "a decision node of an influence diagram",
    "utility": "a utility node of an influence diagram",
    "mau": "a utility node of an influence diagram",
    "equation": "a continuous (equation) node",
    "noisyadder": "a noisy-adder node",
}
# The last release of aGrUM that is known to list the parents fastest first.
_LAST_AGRUM = [3, 3, 1]
_WINDOW_GAP = 80


def read(source: str | bytes) -> BayesianNetwork:
    """Read the general, deterministic and noisy-MAX chance nodes of an XDSL file."""
    root = parse(source, "smile")
    for dynamic in root.all("dynamic"):
        raise FormatError("this is a dynamic network; unroll it in GeNIe first", dynamic.line)
    network = NetworkBuilder(FormatError)
    network.name = root.attributes.get("id", "")
    nodes = [(node.attributes.get("id", ""), node) for node in root.one("nodes").children]
    for name, node in nodes:
        if node.tag not in ("cpt", "deterministic", "noisymax"):
            kind = _REFUSED.get(node.tag, f"a {shown(node.tag)} node")
            cause = f"{shown(name)} is {kind}; only chance nodes with tables can be read"
            raise FormatError(cause, node.line)
        states = [state.attributes.get("id", "") for state in node.all("state")]
        network.add_variable(name, states, node.line)
    windows = [window for part in root.all("extensions") for window in part.children]
    app = " ".join(window.attributes.get("app", "") for window in windows)
    for name, node in nodes:
        parents = " ".join(node.texts("parents")).split()
        if len(parents) > 1 and _written_by_agrum(app, node):
            parents.reverse()
        network.add_table(name, parents, [_entry(node, parents, network)], node.line)
    _read_positions(windows, network)
    return network.build()


def _written_by_agrum(app: str, node: Element) -> bool:
    """aGrUM lists the parents in the opposite order to GeNIe's, and a later release may not."""
    release = re.search(r"(?i)agrum\s*([0-9.]{0,20})", app)
    if release and not [] < [int(n) for n in release[1].split(".") if n][:3] <= _LAST_AGRUM:
        raise FormatError(
            f"aGrUM up to 3.3.1 writes XDSL with the parents reversed, and the order that "
            f"{shown(app.strip())} uses is not known; save the network as BIF",
            node.line,
        )
    return bool(release)


def _entry(node: Element, parents: list[str], network: NetworkBuilder) -> Entry:
    if node.tag == "cpt":
        numbers = node.one("probabilities")
        return Entry("child fastest", numbers.text.split(), numbers.line)
    if node.tag == "deterministic":
        results = node.one("resultingstates")
        return Entry("outcomes", results.text.split(), results.line)
    # The parameters follow each parent's states in the order of `strengths`, strongest first.
    strengths = " ".join(node.texts("strengths")).split()
    labels: list[str] = []
    for parent in parents:
        if parent not in network.states:
            raise FormatError(f"the variable {shown(parent)} is not declared", node.line)
        states = {str(place): state for place, state in enumerate(network.states[parent])}
        order = strengths[len(labels) : len(labels) + len(states)]
        if set(order) != set(states):
            cause = f"<strengths> must number each state of {shown(parent)} once, from 0"
            raise FormatError(cause, node.line)
        labels += map(states.__getitem__, order)
    if len(strengths) > len(labels):
        raise FormatError("<strengths> has more numbers than the parents have states", node.line)
    parameters = node.one("parameters")
    return Entry("noisy-MAX", parameters.text.split(), parameters.line, tuple(labels))


def _read_positions(windows: list[Element], network: NetworkBuilder) -> None:
    """Each submodel has a window with coordinates of its own. They are set side by side."""
    edge = None
    for window in _with_submodels(windows):
        boxes = {
            node.attributes["id"]: box
            for node in window.all("node")
            if node.attributes.get("id") in network.states
            and len(box := read_numbers(" ".join(node.texts("position")).split())) == 4
        }
        if boxes:
            shift = 0 if edge is None else edge + _WINDOW_GAP - min(b[0] for b in boxes.values())
            for name, (left, top, right, bottom) in boxes.items():
                network.positions[name] = (left / 2 + right / 2 + shift, top / 2 + bottom / 2)
            edge = shift + max(box[2] for box in boxes.values())


def _with_submodels(windows: list[Element]) -> Iterator[Element]:
    for window in windows:
        yield window
        yield from _with_submodels(window.all("submodel"))
