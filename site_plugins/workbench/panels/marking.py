"""Structure and Causes, the panels that mark their answers on the graph."""

from site_plugins.kit.form import Form, current_form
from site_plugins.workbench.drawing.scene import Marks
from site_plugins.workbench.model.bench import Bench

from .pieces import Answer
from .structure import structure_panel


def marking_panel(bench: Bench) -> Answer | None:
    """The open panel's answer, or None if it is neither of these."""
    if bench.tab == "causes":
        from .causes import causes_panel  # Most visits never open it.

        return causes_panel(bench)
    return structure_panel(bench) if bench.tab == "structure" else None


def marks_on_show(bench: Bench) -> Marks | None:
    """What the open panel draws on the graph."""
    form = current_form()
    # The words are thrown away, so their buttons must not use up the ids of the real ones.
    with Form(form.figure, form.controls, form.defaults, form.values).open():
        found = marking_panel(bench)
    return found.marks if found else None
