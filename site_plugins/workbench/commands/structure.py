"""The commands of the Structure panel."""

from site_plugins.workbench.model.bench import Bench
from site_plugins.workbench.model.document import Query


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
