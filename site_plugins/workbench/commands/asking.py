"""The commands that select, observe and ask."""

from site_plugins.kit.actions import bring_into_view
from site_plugins.kit.canvas import reveal
from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.document import Query

from .causes import intervene, mark_next
from .graph import join
from .working import plan


def select(bench: Bench, *indices: int) -> Bench:
    """Select a node, an edge by its ends, or nothing."""
    chosen = tuple(map(bench.name, indices))
    if bench.joining and bench.node and len(chosen) == 1 and chosen != bench.selected:
        return join(bench, bench.network.graph.nodes.index(bench.node), indices[0])
    after = bench._replace(selected=chosen, joining=False, shown=bench.shown * (not chosen))
    if bench.tab == "structure" and bench.question == "separation" and len(chosen) == 1:
        xs, ys, given = bench.query
        role = (
            "" if chosen[0] in xs + ys + given else "given" if xs and ys else "ys" if xs else "xs"
        )
        return give_role(after._replace(selected=()), role, indices[0])
    if bench.tab == "working" and bench.model is not None and len(chosen) == 1:
        return plan(after._replace(selected=()), "asked", indices[0])
    is_marking = (bench.tab, bench.chosen_topic) == ("causes", "adjusting")
    if is_marking and bench.network.graph.directed and len(chosen) == 1:
        return mark_next(after._replace(selected=()), indices[0])
    bring_into_view("posterior")
    stays = bench.tab != "file" and (len(chosen) < 2 or bench.tab == "text")
    return after if stays or not chosen else after._replace(tab="edit")


def find(bench: Bench, index: str) -> Bench:
    """Select a node from a list, and bring it into view."""
    reveal(int(index))
    if bench.joining:
        return select(bench, int(index))
    return bench._replace(selected=(bench.name(index),))


def ask(bench: Bench, question: str) -> Bench:
    """Choose a question about structure."""
    return bench._replace(question=question, shown=0)


def show(bench: Bench, index: int | str) -> Bench:
    """Choose an entry of the panel's list."""
    return bench._replace(shown=int(index))


def give_role(bench: Bench, role: str, index: int | str) -> Bench:
    """Give a node one of the roles of a `Query`, or with "" none."""
    node = bench.name(index)
    roles = [
        (*(other for other in members if other != node), *[node] * (name == role))
        for name, members in bench.query._asdict().items()
    ]
    label = f"Put {node} in the question." if role else f"Took {node} out of the question."
    return bench.edited(bench.document._replace(query=Query(*roles)), label)._replace(shown=0)


def set_query(bench: Bench, *roles: list[int]) -> Bench:
    """Ask whether some nodes are separated from others, given some more."""
    query = Query(*(tuple(map(bench.name, indices)) for indices in roles))
    after = bench.edited(bench.document._replace(query=query), "Changed the question.")
    return after._replace(question="separation", shown=0, selected=())


def observe(bench: Bench, index: int, place: int) -> Bench:
    """Observe a state or, if it is observed, stop."""
    node = bench.name(index)
    pair = node, bench.network.states[node][place]
    document = bench.document.without_evidence_on(node)
    if pair in bench.evidence:
        return bench.edited(document, f"Stopped observing {node}.")
    document = document._replace(evidence=(*document.evidence, pair))
    return bench.edited(document, f"Observed {node} = {pair[1]}.")


def pick(bench: Bench, command: str, option: str) -> Bench:
    """`observe` or `intervene`, from a menu of states."""
    index, place = map(int, option.split())
    return (observe if command == "observe" else intervene)(bench, index, place)


def retract(bench: Bench) -> Bench:
    """Observe nothing, and set nothing."""
    document = bench.document._replace(evidence=(), interventions=(), weights=())
    return bench.edited(document, "Cleared the evidence.")


def estimate(bench: Bench) -> Bench:
    """Start or stop sampling where exact inference is refused."""
    return bench._replace(estimated=not bench.estimated)
