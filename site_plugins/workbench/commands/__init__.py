"""What each command does to the bench.

Nodes and states are given by index, so a command still applies if an earlier one renames them.
"""

from collections.abc import Callable
from typing import Any

from pgm_core import PGMError
from site_plugins.kit.actions import Command, focus
from site_plugins.kit.questions.answers import Unreadable
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.mistakes import Field, Mistake

from . import causes, evidence, graph, opening, saving, selection, structure, tables, text, working


def _revert(bench: Bench, command: str, *indices: int) -> Bench:
    """Give up what was typed in a field."""
    focus(command, *indices)
    return _corrected(bench, Field(command, indices))


# Text fields send these, with what was typed at the end.
_FIELDS: dict[str, Callable[..., Bench]] = {
    "title": graph.retitle,
    "rename": graph.rename,
    "state": tables.rename_state,
    "cell": tables.set_cell,
    "noisy": tables.set_chance,
    "weigh": evidence.weigh,
}
# Several of one of these in a row can be one step to undo.
_RUNS: dict[str, Callable[..., Bench]] = {"nudge": graph.nudge, "type": text.retype}

COMMANDS: dict[str, Callable[..., Bench]] = {
    **_FIELDS,
    **_RUNS,
    "revert": _revert,
    "undo": Bench.undone,
    "redo": Bench.redone,
    "add": graph.add,
    "grow": graph.grow,
    "move": graph.move,
    "tidy": graph.tidy,
    "connect": graph.start_joining,
    "join": graph.join,
    "parent": graph.add_parent,
    "cut": graph.cut,
    "delete": graph.delete,
    "tables": tables.add_tables,
    "factor": tables.add_factor,
    "gate": tables.toggle_noisy_or,
    "add-state": tables.add_state,
    "remove-state": tables.remove_state,
    "select": selection.select,
    "find": selection.find,
    "ask": structure.ask,
    "show": structure.show,
    "role": structure.give_role,
    "test": structure.set_query,
    "observe": evidence.observe,
    "pick": evidence.pick,
    "topic": causes.choose_topic,
    "intervene": evidence.intervene,
    "release": evidence.release,
    "mark": causes.mark,
    "adjust": causes.adjust,
    "method": working.choose_method,
    "plan": working.plan,
    "go": working.go,
    "derive": working.show_row,
    "copy": working.copy_as,
    "retract": evidence.retract,
    "estimate": evidence.estimate,
    "open": opening.open_file,
    "example": opening.open_example,
    "new": opening.open_empty,
    "save": saving.save,
    "data": opening.use_data,
}


def carry_out(bench: Bench, action: Command) -> Bench:
    """The bench after a command, if there is one. One that is refused changes nothing."""
    if not action:
        return bench
    name, *arguments = action
    ready = bench._replace(notice=None, draft=None, copied="")
    if name not in _RUNS:
        ready = ready._replace(history=ready.history._replace(run=""))
    try:
        if name in _FIELDS:
            return _enter(ready, name, *arguments).cleaned()
        return COMMANDS[name](ready, *arguments).cleaned()
    except PGMError as error:
        return ready._replace(joining=False).refusing(str(error))
    except IndexError:  # A second press on something that the first has removed.
        return ready


def _enter(bench: Bench, name: str, *arguments: Any) -> Bench:
    field = Field(name, arguments[:-1])
    bench = _corrected(bench, field)
    try:
        return _FIELDS[name](bench, *arguments)
    except (PGMError, Unreadable) as error:
        mistake = Mistake(field, arguments[-1], str(error)[:600])
        return bench._replace(mistakes=(*bench.mistakes, mistake))


def _corrected(bench: Bench, field: Field) -> Bench:
    return bench._replace(mistakes=tuple(it for it in bench.mistakes if it.field != field))
