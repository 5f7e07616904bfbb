"""Shows a run of variable elimination on any model: its graph, its formula and its arithmetic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pgm_core
from site_plugins.kit.html import Tone, View
from site_plugins.kit.text import formula, listed, named, rich, sentence
from site_plugins.kit.views.arrange import column
from site_plugins.kit.views.diagram import diagram
from site_plugins.kit.views.working.arithmetic import arithmetic
from site_plugins.kit.words import tr

NEW_TABLE: Tone = "blue"
FILL: Tone = "orange"


class Piece(NamedTuple):
    """A factor's name as a part, its unobserved variables, and its symbol."""

    name: str
    scope: tuple[str, ...]
    symbol: View


class Elimination:
    """The steps of `pgm_core.elimination_steps`, each of which can be drawn.

    Each view takes how many steps are `done`. The last step multiplies what is left. The model's
    factors are the parts `factor1`, `factor2` and so on, and the new ones are `tau1`, `tau2`, ….
    """

    def __init__(
        self,
        model: pgm_core.Model,
        keep: Sequence[str],
        evidence: Mapping[str, Any] | None = None,
        order: Sequence[str] = (),
        *,
        maximize: bool = False,
    ) -> None:
        self.model, self.keep, self.maximize = model, tuple(keep), maximize
        self.steps = tuple(
            pgm_core.elimination_steps(model, keep, evidence, order=order, maximize=maximize)
        )
        given = (evidence or {}).items()
        self.seen = {x: state for x, state in given if isinstance(state, str)}
        pieces = [self._piece(i, factor.variables) for i, factor in enumerate(model.factors, 1)]
        pieces += [
            Piece(f"likelihood-{x}", (x,), rich(r"$\lambda(#1)$", x))
            for x, likelihood in given
            if isinstance(likelihood, Mapping)
        ]
        #: The factors that are left after each number of steps.
        self.left = [pieces]
        for turn, step in enumerate(self.steps[:-1], 1):
            scope = step.result.variables
            symbol = rich(r"$\tau_{#1}(#2)$" if scope else r"$\tau_{#1}$", turn, scope)
            others = [it for it in self.left[-1] if step.variable not in it.scope]
            self.left.append([*others, Piece(f"tau{turn}", scope, symbol)])

    def used(self, done: int) -> list[Piece]:
        """The factors that step number `done` multiplied."""
        variable = self.steps[done - 1].variable
        return [it for it in self.left[done - 1] if variable is None or variable in it.scope]

    def graph(self, done: int, at: Any = None, **drawing: Any) -> View:
        """The moral graph, with the fill edges so far and the latest table's variables ringed."""
        steps = [step for step in self.steps[:done] if step.variable]
        fill = [edge for step in steps for edge in step.fill]
        graph = self.model.graph.moralize().with_edges(add=fill)
        gone = [step.variable for step in steps]
        return diagram(
            graph,
            at,
            observed=self.seen,
            tones=dict.fromkeys(steps[-1].result.variables if steps else (), NEW_TABLE),
            dashed=fill,
            edge_tones=dict.fromkeys(fill, FILL),
            faded=[*gone, *(edge for edge in graph.edges if {*edge} & {*gone, *self.seen})],
            **drawing,
        )

    def remainder(self, done: int) -> View:
        """The query, as the sums and the factors that are left."""
        done = min(done, len(self.steps) - 1)
        todo = [step.variable for step in self.steps[done:-1]]
        seen = list(map(self._variable, self.seen))
        query = r"$p(#1 \mid #2) \propto$" if seen else r"$p(#1) \propto$"
        return formula(
            rich(query, self.keep, seen)
            if self.keep
            else rich("$#1 =$", self.heading(len(self.steps))),
            *([rich(r"$\max_{#1}$" if self.maximize else r"$\sum_{#1}$", todo)] if todo else []),
            *(named(it.symbol, it.name) for it in self.left[done]),
        )

    def equation(self, done: int) -> View:
        """What step number `done` works out."""
        variable = self.steps[done - 1].variable
        terms = [named(it.symbol, it.name) for it in self.used(done)]
        if variable is None:
            return formula(self.heading(done), "$=$", *terms or [rich("$1$")])
        new = self.left[done][-1]
        total = rich(r"$= \max_{#1}$" if self.maximize else r"$= \sum_{#1}$", variable)
        return formula(named(new.symbol, new.name), total, *terms or [rich("$1$")])

    def working(self, done: int) -> View:
        """That equation, and the arithmetic for each row."""
        step = self.steps[done - 1]
        sums = arithmetic(step.result, step.derivation, self.heading(done), maximize=self.maximize)
        return column(self.equation(done), sums)

    def sentence(self, done: int) -> View:
        """What step number `done`, which is not the last, has done and has cost."""
        step = self.steps[done - 1]
        words = tr("Summing out #1 builds a product of **#2 cells**, and leaves #3 in its place.")
        fill = tr("Fill edges: #1.") if step.fill else tr("It needs no fill edge.")
        return sentence(
            "#1 #2",
            rich(words, rich("$#1$", step.variable), len(step.product), self.left[done][-1].symbol),
            rich(fill, listed("\u2060–\u2060".join(edge) for edge in step.fill)),
            tone=FILL if step.fill else NEW_TABLE,
        )

    def heading(self, done: int) -> View:
        """The short name of what step number `done` makes."""
        if done < len(self.steps):
            return rich(r"$\tau_{#1}$", done)
        if self.keep:
            return rich(r"$\tilde p(#1)$", self.keep)
        return rich(r"$\tilde p_{\max}$" if self.maximize else "$Z$")

    def _variable(self, name: str) -> View | str:
        return rich("$#1{=}#2$", name, self.seen[name]) if name in self.seen else name

    def _piece(self, index: int, variables: tuple[str, ...]) -> Piece:
        names = list(map(self._variable, variables))
        if not self.model.graph.directed:
            symbol = rich(r"$\phi(#1)$", names)
        elif len(names) == 1:
            symbol = rich("$p(#1)$", names)
        else:
            symbol = rich(r"$p(#1 \mid #2)$", names[-1], names[:-1])
        return Piece(f"factor{index}", tuple(x for x in variables if x not in self.seen), symbol)
