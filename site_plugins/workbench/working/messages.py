"""Sum-product or max-product on the factor graph, and the steps that a junction tree shares."""

from collections.abc import Callable, Mapping
from functools import partial

from pgm_core import Factor, Message, Propagation, derive, sum_product
from site_plugins.kit import Content, View, formula, note, rich, sentence
from site_plugins.kit.views.working import messages as views

from . import endings
from .steps import (
    MOST_DRAWN,
    Operand,
    Page,
    Problem,
    Step,
    Sum,
    Unworkable,
    check_size,
    factor_symbol,
)

#: The picture after so many messages.
Traffic = Callable[[int], Content]


def on_factor_graph(problem: Problem) -> list[Step]:
    """The factors, each message in and then out, and the beliefs."""
    model, graph = problem.model, problem.model.to_factor_graph()
    if not graph.bipartite.is_forest():
        reason = "The factor graph has a loop, so messages on it would not be exact."
        raise Unworkable(reason, "junction")
    sizes = [len(factor) for factor in model.factors]
    check_size(max(sizes, default=0), sum(len(f) * len(f.variables) for f in model.factors))
    root = problem.asked[0] if problem.asked else None
    run = sum_product(model, problem.evidence, root=root, maximize=problem.maximize)

    def traffic(sent: int) -> Content:
        if len(graph.bipartite.nodes) > MOST_DRAWN:
            return None
        return views.traffic(
            graph.bipartite,
            run.messages[:sent],
            squares=[*graph.named_factors],
            observed=problem.seen,
        )

    def start() -> Page:
        tables = [
            (rich("$#1 = #2$", name, factor_symbol(model, factor)), factor)
            for name, factor in graph.named_factors.items()
        ]
        tables += [(rich(r"$\lambda(#1)$", x), run.weights(x, 0)) for x in problem.evidence]
        said = "The factor graph has no loop. Messages go in from the leaves, and then back out."
        key = note(r"Evidence on a variable is its table $\lambda$.") if problem.evidence else None
        return Page([sentence(said), key], tables=tables)

    passing = MessageSteps(problem, run, traffic, first=1, shown_in={})
    steps = [Step("The factors", start, partial(traffic, 0)), *passing.messages()]
    if problem.maximize:
        return [*steps, passing.traced_back()]
    for node in problem.asked or [node for node in model.states if node not in problem.seen]:
        steps += [passing.belief(node), passing.answer(node, run.weights(node))]
    return steps


class MessageSteps:
    """The steps of a run whose `first` message is that step of the working.

    `shown_in` has the step that shows each node's own table, if that is not step 0.
    """

    def __init__(
        self,
        problem: Problem,
        run: Propagation,
        traffic: Traffic,
        first: int,
        shown_in: Mapping[str, int],
        cliques: views.Cliques = None,
    ) -> None:
        self._problem, self._run, self._traffic = problem, run, traffic
        self._shown_in, self._cliques = shown_in, cliques
        self._turns = {(it.sender, it.receiver): i for i, it in enumerate(run.messages, first)}

    def messages(self) -> list[Step]:
        """A step for each message."""
        return [
            Step(
                f"Message from {self._name(it.sender)} to {self._name(it.receiver)}",
                partial(self._message, it),
                partial(self._traffic, sent),
            )
            for sent, it in enumerate(self._run.messages, 1)
        ]

    def belief(self, node: str) -> Step:
        """A node's own table times all that it has heard."""
        return self.finished(f"Belief at {self._name(node)}", partial(self._belief, node))

    def answer(self, node: str, weights: Factor) -> Step:
        """A variable's posterior."""
        page = partial(endings.normalized, self._problem, weights)
        return self.finished(f"The answer for {node}", page)

    def traced_back(self) -> Step:
        """The most probable state."""
        run = self._run
        page = partial(endings.traced_back, self._problem, run.backtrack(), run.log_partition)
        return self.finished("The answer", page)

    def finished(self, title: str, page: Callable[[], Page]) -> Step:
        """A step that comes after all the messages."""
        return Step(title, page, partial(self._traffic, len(self._turns)))

    def belief_symbol(self, node: str) -> View:
        """The name of a node's belief, which is not normalized."""
        return rich(r"$\beta_{#1}$", self._name(node))

    def _name(self, node: str) -> str:
        return self._cliques[node] if self._cliques else node

    def _operands(self, node: str, own: Factor, heard: list[Message]) -> list[Operand]:
        symbol = views.own_symbol(node, own, self._cliques)
        operands = [Operand(symbol, self._shown_in.get(node, 0))] if symbol else []
        operands += [
            Operand(views.symbol(it, self._cliques), self._turns[it.sender, node]) for it in heard
        ]
        return operands or [Operand(rich("$1$"), None)]

    def _heard(self, node: str) -> dict[str, Message]:
        return {it.sender: it for it in self._run.messages if it.receiver == node}

    def _message(self, message: Message) -> Page:
        maximize, heard = self._problem.maximize, self._heard(message.sender)
        operands = self._operands(
            message.sender, message.used[0], [heard[other] for other in message.heard_from]
        )
        return Page(
            views.commentary(message, maximize=maximize, cliques=self._cliques),
            Sum(
                views.equation(message, maximize=maximize, cliques=self._cliques),
                rich(r"$\mu$"),
                message.table,
                message.derivation,
                operands,
                maximize,
                skip=len(message.used) - len(operands),
            ),
        )

    def _belief(self, node: str) -> Page:
        own, weights = self._run.weights(node, 0), self._run.weights(node)
        heard, symbol = [*self._heard(node).values()], self.belief_symbol(node)
        used, operands = [own, *(it.table for it in heard)], self._operands(node, own, heard)
        said = "#1 has heard from every neighbour, so this product is its final belief."
        return Page(
            sentence(said, self._name(node), tone=views.FINAL),
            Sum(
                formula(symbol, "$=$", *(it.symbol for it in operands)),
                symbol,
                weights,
                lambda row: derive(used, weights, weights.assignment(row)),
                operands,
                skip=len(used) - len(operands),
            ),
        )
