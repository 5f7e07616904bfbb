"""A network as one line of text, for links and storage: a version, then deflated JSON."""

import base64
import json
import zlib
from functools import lru_cache

from pgm_core import Factor, ModelError, Roles

from .network import MOST_CELLS, MOST_NODES, Network, build, check_limit
from .opening import example

# Version 2 adds roles. A network with none is still written as version 1, which any site can read.
VERSIONS = ("1", "2")
MOST_BYTES = 12_000_000
MOST_TABLES = 10_000


def pack(network: Network) -> str:
    """The text for a network."""
    name, graph, states, tables = network
    check_limit(len(tables or ()), MOST_TABLES, "tables")
    index = {node: i for i, node in enumerate(graph.nodes)}
    content: dict[str, object] = {
        "name": name,
        "directed": graph.directed,
        "nodes": [[node, *map(round, graph.positions[node]), states[node]] for node in index],
    }
    if tables is None:
        content["edges"] = [[index[a], index[b]] for a, b in graph.edges]
    else:
        content["tables"] = [[[index[name] for name in t.variables], t.values] for t in tables]
    if any(graph.roles):
        roles = {role: [index[n] for n in nodes] for role, nodes in graph.roles.of_nodes().items()}
        content["roles"] = roles
        content["unoriented"] = [[index[a], index[b]] for a, b in graph.roles.unoriented]
    data = json.dumps(content, separators=(",", ":"), ensure_ascii=False).encode()
    check_limit(len(data), MOST_BYTES, "bytes")
    version = VERSIONS[any(graph.roles)]
    return f"{version}.{base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip('=')}"


@lru_cache(maxsize=8)
def unpack(text: str) -> Network:
    """The network in some text, which may come from anyone."""
    if not text:
        return example("sprinkler")
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.urlsafe_b64decode(text.partition(".")[2] + "=="), MOST_BYTES)
    if not inflater.eof:
        raise ValueError("The text is incomplete.")
    check_limit(data.count(b"[") + data.count(b"{"), 10 * MOST_TABLES, "lists")
    check_limit(data.count(b","), 3 * MOST_CELLS, "values")
    content = json.loads(data)
    check_limit(len(content["nodes"]), MOST_NODES, "nodes")
    states = {name: tuple(own) for name, _, _, own in content["nodes"]}
    positions = {name: (x, y) for name, x, y, _ in content["nodes"]}
    names, tables = list(states), None
    if "tables" in content:
        check_limit(len(content["tables"]), MOST_TABLES, "tables")
        tables = [
            Factor({names[i]: states[names[i]] for i in scope}, values)
            for scope, values in content["tables"]
        ]
        if content["directed"] and [table.variables[-1] for table in tables] != names:
            raise ModelError("Each node needs one table.")
    edges = [(names[a], names[b]) for a, b in content.get("edges", ())]
    roles = Roles(
        **{role: tuple(names[i] for i in own) for role, own in content.get("roles", {}).items()},
        unoriented=tuple((names[a], names[b]) for a, b in content.get("unoriented", ())),
    )
    directed = bool(content["directed"])
    network = build(content["name"], directed, states, edges, tables, positions, roles)
    _ = network.model  # Making it checks that each row sums to 1.
    return network
