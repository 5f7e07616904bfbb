"""What an edit of the graph or of the states did to the tables and the evidence, in words.

They are found by comparing the two documents, so no command can forget to mention one.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgm_core import Factor

from .document import Document
from .edits import averaged
from .network import Network
from .words import abridged, table_name

_MOST_SAID = 3


class Consequences(NamedTuple):
    """Sentences on what was `lost`, and on the cells that had to be `filled` in."""

    lost: list[str]
    filled: list[str]


def consequences(before: Document, after: Document) -> Consequences:
    """What became of `before`. Nodes and states must have the same names in both."""
    found, old, new = Consequences([], []), before.network, after.network
    if old.tables is not None and new.tables is not None:
        _of_states(old, new, found)
        (_of_conditionals if new.graph.directed else _of_factors)(old, new, found)
    lost, filled = _cut_short(found.lost), _cut_short(found.filled)
    if gone := [
        f"{n} = {state}" for n, state in before.evidence if (n, state) not in after.evidence
    ]:
        lost.append(f"The evidence no longer has {abridged(gone, 3)}.")
    done = after.interventions
    if gone := [f"{n} = {state}" for n, state in before.interventions if (n, state) not in done]:
        lost.append(f"The interventions no longer have {abridged(gone, 3)}.")
    if gone := [node for node in before.likelihoods if node not in after.likelihoods]:
        lost.append(f"The soft evidence on {abridged(gone, 3)} is gone.")
    return Consequences(lost, filled)


def _of_states(old: Network, new: Network, found: Consequences) -> None:
    for node, states in new.states.items():
        was = old.states.get(node, states)
        if len(states) == len(was):
            continue
        if not new.graph.directed:
            if len(states) < len(was):
                found.lost.append(f"The factors on {node} lose their entries for it.")
            else:
                found.filled.append("It has weight 1 in every factor.")
            continue
        children = [child for parent, child in new.graph.edges if parent == node]
        if len(states) < len(was):
            found.lost.append(f"The other states of {node} share its probability.")
            found.lost.extend([f"Its rows are gone from the {_tables(children)}."] * bool(children))
        else:
            rows = f", and uniform rows in the {_tables(children)}" if children else ""
            found.filled.append(f"It has probability 0{rows}.")


def _of_conditionals(old: Network, new: Network, found: Consequences) -> None:
    scopes = {table.variables[-1]: table.variables for table in new.tables or ()}
    losing: dict[tuple[str, ...], list[str]] = {}
    gaining: dict[tuple[str, ...], list[str]] = {}
    for *parents, node in (table.variables for table in old.tables or ()):
        if node in scopes:
            lost = tuple(name for name in parents if name not in scopes[node])
            gained = tuple(name for name in scopes[node][:-1] if name not in parents)
            losing.setdefault(lost, []).append(node)
            gaining.setdefault(gained, []).append(node)
    if gone := [node for node in old.states if node not in scopes]:
        found.lost.append(f"The {_tables(gone)} {_is(gone)} gone.")
    for names, nodes in losing.items():
        if names:
            found.lost.append(
                f"The {_tables(nodes)} {_is(nodes)} averaged over {abridged(names, 3)}."
            )
    for names, nodes in gaining.items():
        if names:
            alike = f"the same for every state of {abridged(names, 3)}"
            found.filled.append(f"The {_tables(nodes)} {_is(nodes)} {alike}.")


def _of_factors(old: Network, new: Network, found: Consequences) -> None:
    gone = _unmatched(old.tables or (), new.tables or ())
    fresh = _unmatched(new.tables or (), old.tables or ())
    for table in gone[: _MOST_SAID + 1]:
        name = table_name(table.variables, False)
        if rest := next((part for part in fresh if _is_average(part, table)), None):
            fresh.remove(rest)
            found.lost.append(f"{name} is averaged down to {table_name(rest.variables, False)}.")
        else:
            found.lost.append(f"{name} is gone.")
    if fresh and len(gone) <= _MOST_SAID + 1:
        names = [table_name(table.variables, False) for table in fresh]
        found.filled.append(f"{abridged(names, 3)} {_is(names)} new, and all ones.")


def _unmatched(tables: Iterable[Factor], others: Iterable[Factor]) -> list[Factor]:
    """The tables that are left when each of `others` takes one with the same scope."""
    by_scope: dict[tuple[str, ...], list[Factor]] = {}
    for table in tables:
        by_scope.setdefault(table.variables, []).append(table)
    for other in others:
        alike = by_scope.get(other.variables, [])
        if alike:
            alike.remove(other if other in alike else alike[0])
    return [table for alike in by_scope.values() for table in alike]


def _is_average(part: Factor, table: Factor) -> bool:
    return {*part.variables} < {*table.variables} and part == averaged(table, part.variables)


def _tables(nodes: Sequence[str]) -> str:
    return f"{'table' if len(nodes) == 1 else 'tables'} of {abridged(nodes, 3)}"


def _is(subjects: Sequence[str]) -> str:
    return "is" if len(subjects) == 1 else "are"


def _cut_short(sentences: list[str]) -> list[str]:
    return sentences[:_MOST_SAID] + ["Other tables changed too."] * (len(sentences) > _MOST_SAID)
