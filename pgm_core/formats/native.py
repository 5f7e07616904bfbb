"""This library's own format, in JSON: the only one that keeps all of any model or graph."""

import json
import re
from collections import Counter
from itertools import accumulate
from math import inf
from typing import Any, TypeVar

from pgm_core.errors import FormatError, ModelError, UnknownName
from pgm_core.factor import Factor
from pgm_core.formats.fields import (
    Position,
    check_writable,
    read_name,
    read_position,
    shown,
)
from pgm_core.formats.limits import MAX_DEPTH, MAX_EDGES, MAX_STATES, MAX_VARIABLES
from pgm_core.formats.network import Budget
from pgm_core.graphs.classes import DAG, Graph, UndirectedGraph
from pgm_core.models.classes import BayesianNetwork, EnergyModel, FactorGraph, MarkovNetwork, Model

T = TypeVar("T")

VERSION = 1
_FORMAT = "pgm_core"
_GRAPHS: dict[str, type[Graph]] = {"DAG": DAG, "UndirectedGraph": UndirectedGraph}
_MODELS: tuple[type, ...] = (BayesianNetwork, EnergyModel, FactorGraph, MarkovNetwork)
_JSON_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}


def read(text: str) -> Model | Graph:
    """Read what `write` wrote."""
    _check_depth(text)
    try:
        found = json.loads(text, object_pairs_hook=_object, parse_int=float)
    except json.JSONDecodeError as error:
        raise FormatError(f"the JSON is faulty: {error.msg}", error.lineno) from None
    if not isinstance(found, dict) or found.get("format") != _FORMAT:
        raise FormatError(f'this JSON is not a model of ours, which has "format": "{_FORMAT}"', 1)
    if found.get("version") != VERSION:
        cause = f'"version" is not the number {VERSION}; if a later release wrote this, upgrade'
        raise FormatError(cause, 1)
    try:
        kind = _field(found, "kind", str)
        return _graph(found, _GRAPHS[kind]) if kind in _GRAPHS else _model(found, kind)
    except (ModelError, UnknownName) as error:
        raise FormatError(str(error)) from None


def _check_depth(text: str) -> None:
    """The parser recurses, and in the browser a stack overflow ends Python for good."""
    brackets = filter(None, re.findall(r'(?s)"(?:[^"\\]++|\\.)*+"?|([\[\]{}])', text))
    if max(accumulate(1 if it in "[{" else -1 for it in brackets), default=0) > MAX_DEPTH:
        raise FormatError(f"brackets nest deeper than the limit of {MAX_DEPTH}", 1)


def _model(found: dict[str, Any], kind: str) -> Model:
    variables = _objects(found, "variables")
    names = _names([it.get("name") for it in variables], "the variables' names", MAX_VARIABLES)
    states = {
        name: _names(variable.get("states"), f"the states of {shown(name)}", MAX_STATES)
        for name, variable in zip(names, variables, strict=True)
    }
    budget = Budget(_without_line)
    entries = _objects(found, "factors")
    factors = [_factor(entry, states, budget) for entry in entries]
    name, positions = _field(found, "name", str, ""), _positions(found)
    if title := " ".join(name.split()):
        read_name(title, 0, _without_line)
    if kind == "BayesianNetwork":
        network = BayesianNetwork(factors, name, positions)
        if missing := [variable for variable in states if variable not in network.states]:
            raise FormatError(f"the variable {shown(missing[0])} has no table")
        return network
    if kind == "FactorGraph":
        labels = _names([entry.get("name") for entry in entries], "the factors' names", inf)
        return FactorGraph(dict(zip(labels, factors, strict=True)), states, name, positions)
    if kind == "EnergyModel":
        if not isinstance(temperature := found.get("temperature", 1.0), float):
            raise FormatError('"temperature" must be a number')
        return EnergyModel(factors, states, name, positions, temperature=temperature)
    if kind != "MarkovNetwork":
        raise UnknownName(kind, [*_GRAPHS, *(model.__name__ for model in _MODELS)], "kind")
    return MarkovNetwork(factors, states, name, positions)


def _factor(entry: dict[str, Any], states: dict[str, list[str]], budget: Budget) -> Factor:
    names = _names(entry.get("variables"), "a factor's variables", MAX_VARIABLES)
    if unknown := [name for name in names if name not in states]:
        raise UnknownName(unknown[0], states)
    scope = {name: states[name] for name in names}
    budget.spend([len(own) for own in scope.values()], 0)
    if "logs" not in entry:
        return Factor(scope, _field(entry, "values", list))
    logs = _field(entry, "logs", list)
    return Factor.from_logs(scope, [-inf if log is None else log for log in logs])


def _graph(found: dict[str, Any], kind: type[Graph]) -> Graph:
    nodes = _names(found.get("nodes"), "the nodes", MAX_VARIABLES)
    graph = kind(_edges(found, "edges"), nodes, _positions(found))
    if len(graph.nodes) > len(nodes):
        raise UnknownName(graph.nodes[len(nodes)], nodes, "node")
    roles = _field(found, "roles", dict, {})
    chosen = {
        role: _edges(roles, role) if role == "unoriented" else _names(it, "a role's nodes", inf)
        for role, it in roles.items()
    }
    return graph.with_roles(**chosen)


def _edges(found: dict[str, Any], key: str) -> list[Any]:
    edges = _field(found, key, list)
    if len(edges) > MAX_EDGES:
        raise FormatError(f"the graph has more than the limit of {MAX_EDGES:,} edges")
    return [_names(edge, "an edge's ends", 2) for edge in edges]


def _positions(found: dict[str, Any]) -> dict[str, Position]:
    positions = {}
    for node, place in _field(found, "positions", dict, {}).items():
        position = read_position(list(map(str, place))) if isinstance(place, list) else None
        if position is None:
            raise FormatError(f"the position of {shown(node)} must be two numbers")
        positions[node] = position
    return positions


def _field(found: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(value := found.get(key, default), kind):
        raise FormatError(f'"{key}" must be {_JSON_NAMES[kind]}')
    return value


def _objects(found: dict[str, Any], key: str) -> list[dict[str, Any]]:
    if not all(isinstance(item, dict) for item in _field(found, key, list)):
        raise FormatError(f'each of the "{key}" must be an object')
    return list(found[key])


def _names(names: object, what: str, most: float) -> list[str]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise FormatError(f"{what} must be a list of strings")
    if len(names) > most:
        raise FormatError(f"{what} pass the limit of {most:,}")
    _refuse_repeats(names, what)
    return [read_name(name, 0, _without_line) for name in names]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    _refuse_repeats([key for key, _ in pairs], "the keys of an object")
    return dict(pairs)


def _refuse_repeats(names: list[str], what: str) -> None:
    if len(set(names)) < len(names):
        raise FormatError(f"{what} include {shown(Counter(names).most_common(1)[0][0])} twice")


def _without_line(cause: str, _: int) -> FormatError:
    return FormatError(cause)


def write(model: Model | Graph) -> str:
    """Write a line for each variable, factor or edge.

    >>> from pgm_core.examples import misconception
    >>> read(write(misconception())) == misconception()
    True
    """
    kind = next(it for it in (*_GRAPHS.values(), *_MODELS) if isinstance(model, it))
    fields = {"format": _FORMAT, "version": VERSION, "kind": kind.__name__}
    if isinstance(model, Graph):
        drawn, names = model, model.nodes
        roles = {role: members for role, members in model.roles._asdict().items() if members}
        fields |= {"nodes": list(model.nodes), "edges": list(model.edges), "roles": roles}
    else:
        drawn = model.bipartite if isinstance(model, FactorGraph) else model.graph
        names = (*drawn.nodes, *(state for own in model.states.values() for state in own))
        fields |= _model_fields(model)
    for name in dict.fromkeys(names):
        check_writable(name)
    fields["positions"] = dict(drawn.positions)
    try:
        lines = [f'  "{key}": {_laid_out(value)}' for key, value in fields.items()]
    except ValueError:
        raise FormatError("cannot write a position that is not finite") from None
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _model_fields(model: Model) -> dict[str, Any]:
    if title := " ".join(model.name.split()):
        check_writable(title)
    # A list, since tools that sort an object's keys would change the order.
    variables = [{"name": name, "states": own} for name, own in model.states.items()]
    fields: dict[str, Any] = {"name": model.name, "variables": variables}
    if isinstance(model, EnergyModel):
        return fields | {
            "temperature": model.temperature,
            "factors": list(map(_entry, model.terms)),
        }
    if isinstance(model, FactorGraph):
        named = model.named_factors.items()
        return fields | {"factors": [{"name": name} | _entry(factor) for name, factor in named]}
    return fields | {"factors": list(map(_entry, model.factors))}


def _entry(factor: Factor) -> dict[str, Any]:
    """Its values, unless it was made from logarithms that they would not give back."""
    if inf not in factor.values and Factor(factor.states, factor.values).logs == factor.logs:
        return {"variables": factor.variables, "values": factor.values}
    logs = [None if log == -inf else log for log in factor.logs]
    return {"variables": factor.variables, "logs": logs}


def _laid_out(value: object) -> str:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    if value and isinstance(value, dict):
        lines, brackets = [f"{encode(key)}: {encode(item)}" for key, item in value.items()], "{}"
    elif value and isinstance(value, list):
        lines, brackets = list(map(encode, value)), "[]"
    else:
        return encode(value)
    return f"{brackets[0]}\n    " + ",\n    ".join(lines) + f"\n  {brackets[1]}"
