"""XMLBIF 0.2 and 0.3 (Cozman, 1998). The two versions list a table in different orders."""

from pgm_core.errors import FormatError
from pgm_core.formats.fields import check_writable, position_property, shown, write_position
from pgm_core.formats.network import Entry, NetworkBuilder
from pgm_core.formats.xmltree import Element, parse
from pgm_core.models.classes import BayesianNetwork


def read(source: str | bytes) -> BayesianNetwork:
    """Read either version of XMLBIF."""
    root = parse(source, "bif", "network")
    body = root if root.tag == "network" else root.one("network")
    network = NetworkBuilder(FormatError)
    network.name = " ".join(body.texts("name"))
    for variable in body.all("variable"):
        name = variable.one("name").text
        for kind in (variable.attributes.get("type", "nature"), *variable.texts("type")):
            if kind.lower() not in ("nature", "chance", "discrete"):
                cause = f"{shown(name)} is a {shown(kind)} node, not a discrete chance node"
                raise FormatError(cause, variable.line)
        network.add_variable(name, variable.texts("outcome", "value"), variable.line)
        for text in variable.texts("property"):
            if position := position_property(text):
                network.positions[name] = position
    for block in body.all("definition", "probability"):
        # Version 0.2 did not state its number, and called the block PROBABILITY.
        version = root.attributes.get("version", "0.2" if block.tag == "probability" else "0.3")
        entries = [_entry(part, version) for part in block.all("table", "entry", "default")]
        network.add_table(block.one("for").text, block.texts("given"), entries, block.line)
    return network.build()


def _entry(part: Element, version: str) -> Entry:
    words = (part if part.tag == "table" else part.one("table")).text.split()
    if part.tag == "entry":
        return Entry("row", words, part.line, tuple(part.texts("value")))
    if part.tag == "default":
        return Entry("default", words, part.line)
    return Entry("child slowest" if version == "0.2" else "child fastest", words, part.line)


def write(network: BayesianNetwork) -> str:
    """Write XMLBIF 0.3."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<BIF VERSION="0.3">', "<NETWORK>"]
    lines.append(_name("NAME", network.name) if network.name else "  <NAME></NAME>")
    for name in network.variables:
        lines += ['<VARIABLE TYPE="nature">', _name("NAME", name)]
        lines += [_name("OUTCOME", state) for state in network.states[name]]
        if position := network.graph.positions.get(name):
            lines.append(_element("PROPERTY", f"position = ({write_position(position, ', ')})"))
        lines.append("</VARIABLE>")
    for name in network.variables:
        table = network.tables[name]
        lines += ["<DEFINITION>", _name("FOR", name)]
        lines += [_name("GIVEN", parent) for parent in table.variables[:-1]]
        lines += [_element("TABLE", " ".join(map(repr, table.values))), "</DEFINITION>"]
    return "\n".join([*lines, "</NETWORK>", "</BIF>", ""])


def _name(tag: str, name: str) -> str:
    check_writable(name)
    if name != name.strip():
        raise FormatError(f"XMLBIF cannot keep the spaces around the name {shown(name)}")
    return _element(tag, name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))


def _element(tag: str, content: str) -> str:
    return f"  <{tag}>{content}</{tag}>"
