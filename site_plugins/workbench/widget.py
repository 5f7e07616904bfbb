"""The widget: its parameters become a `Bench`, which takes the command and is drawn."""

from typing import Annotated, Any

from site_plugins.kit import (
    Choice,
    Nodes,
    Number,
    Seed,
    Stepper,
    Toggle,
    View,
    hide,
    plural,
    provides,
    settle,
    widget,
)
from site_plugins.kit.actions import Action, Command
from site_plugins.kit.language import ENGLISH, speaking
from site_plugins.kit.shelf import NOTHING_SHELVED, Shelf, Shelved, keep

from .commands import carry_out
from .controls import Evidence, Memory, Packed, Statements, document_from, statements
from .model.bench import METHODS, TOPICS, Bench, Working
from .model.document import Names, Plan, Query
from .panels.structure import QUESTIONS
from .view import TABS, view

_UNTOUCHED = Bench()


def _variables(model: str, evidence: Statements, **_: Any) -> dict[str, object]:
    """What the Python editor starts with. With no tables, `model` is the graph."""
    document = document_from(model, evidence).cleaned()
    soft = {node: dict(likelihood) for node, likelihood in document.likelihoods.items()}
    return {
        "model": document.network.model_or_graph,
        "graph": document.network.graph,
        "evidence": {**dict(document.evidence), **soft},
        "interventions": dict(document.interventions),
    }


@provides(_variables)
@widget
def workbench(
    model: Annotated[str, Packed("The model")] = "",
    evidence: Annotated[Statements, Evidence("Evidence")] = (),
    tab: Annotated[str, Choice("Panel", TABS)] = "numbers",
    question: Annotated[str, Choice("Question about structure", *QUESTIONS)] = "separation",
    xs: Annotated[Names, Nodes("One side", ordered=True)] = (),
    ys: Annotated[Names, Nodes("The other side", ordered=True)] = (),
    given: Annotated[Names, Nodes("Given", ordered=True)] = (),
    selected: Annotated[Names, Nodes("Selected", ordered=True)] = (),
    shown: Annotated[int, Number("The entry that is marked", 0, 100_000, 1)] = 0,
    explained: Annotated[bool, Toggle("Most probable explanation")] = False,
    topic: Annotated[str, Choice("Question about causes", "", *TOPICS)] = "",
    asked: Annotated[Names, Nodes("Ask about", ordered=True)] = (),
    order: Annotated[Names, Nodes("Eliminate", ordered=True)] = (),
    method: Annotated[str, Choice("Method", METHODS)] = "elimination",
    maximize: Annotated[bool, Toggle("Most probable state")] = False,
    pruned: Annotated[bool, Toggle("Leave out barren nodes")] = False,
    seed: Annotated[int, Seed()] = 0,
    step: Annotated[int, Stepper("Step", 10_000, seconds=2.5)] = 0,
    row: Annotated[int, Number("The row that is derived", 0, 100_000, 1)] = 0,
    memory: Annotated[Bench, Memory("The undo history")] = _UNTOUCHED,
    shelf: Annotated[Shelved, Shelf("Models on this device")] = NOTHING_SHELVED,
    action: Annotated[Command, Action("The command to carry out")] = (),
) -> View:
    """The workbench"""
    # The parameters before `memory` make up a link, and the page may have changed any of them.
    before = memory if tab == memory.tab else memory._replace(tab=tab, notice=None)
    document = document_from(model, evidence)._replace(
        query=Query(xs, ys, given), plan=Plan(asked, order)
    )
    before = before.with_document(document)
    before = before._replace(question=question, selected=selected, shown=shown, explained=explained)
    working = Working(method, maximize, pruned, seed, step, row)
    if working != memory.working or tab != memory.tab:
        before = before._replace(copied="")
    if working._replace(step=memory.working.step) == memory.working != working:
        working = working._replace(row=0)  # The reader has stepped away from that row.
    before = before._replace(topic=topic, working=working)
    with speaking(ENGLISH):  # Its words are English only, so its numbers must be too.
        bench = carry_out(before.cleaned(), action)

        link = _link(bench)
        settle(**link, memory=bench, action=())
        hide(*link)
        title = f"{bench.network.name} ({plural(len(bench.network.states), 'node')})"
        same_model = bench.history.present.lineage == memory.history.present.lineage
        keep(title, "model", "evidence", edited=same_model and bench.document != memory.document)
        return view(bench, shelf)


def _link(bench: Bench) -> dict[str, object]:
    return {
        "model": bench.document.packed,
        "evidence": statements(bench.document),
        **bench.query._asdict(),
        "tab": bench.tab,
        "question": bench.question,
        "selected": bench.selected,
        "shown": bench.shown,
        "explained": bench.explained,
        "topic": bench.topic,
        **bench.document.plan._asdict(),
        **bench.working._asdict(),
    }
