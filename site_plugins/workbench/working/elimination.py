"""Variable elimination, in the reader's order."""

from functools import partial
from math import prod

from pgm_core import elimination_plan
from pgm_core.inference.backtracking import backtrack
from pgm_core.queries import findings
from site_plugins.kit import Content, note, plural, rich, sentence
from site_plugins.kit.views.working.elimination import NEW_TABLE, Elimination
from site_plugins.workbench.model.words import abridged

from . import endings
from .steps import MOST_DRAWN, MOST_NODES, SCALE, Operand, Page, Problem, Step, Sum, check_size


def elimination(problem: Problem) -> list[Step]:
    """The factors, a step for each variable, their product, and the answer."""
    model, evidence, keep = problem.model, problem.evidence, problem.asked
    order = [node for node in problem.order if node not in keep and node not in problem.seen]
    plan = elimination_plan(model, keep, evidence, order=order)
    kept = prod(len(model.states[node]) for node in keep)
    check_size(max(plan.largest, kept), plan.cost + kept, plan.order)
    run = Elimination(model, keep, evidence, order, maximize=problem.maximize)
    last, answer = len(run.steps), run.steps[-1].result

    def start() -> Page:
        said = "Write down the factors" + ", with the evidence filled in" * bool(problem.seen)
        tables = findings(model.states, evidence).applied_to(model.factors)
        cost = "The order is #1. Its largest product has #2, and all of them have #3."
        return Page(
            [sentence(said + "."), run.remainder(0)],
            tables=[(it.symbol, table) for it, table in zip(run.left[0], tables, strict=True)],
            after=note(
                cost, abridged(plan.order, MOST_NODES), plural(plan.largest, "cell"), plan.cost
            )
            if plan.order
            else None,
        )

    def end() -> Page:
        if problem.maximize:
            products = [(it.variable, it.product) for it in run.steps[::-1] if it.variable]
            return endings.traced_back(problem, backtrack(products), answer.log_total)
        if keep:
            return endings.normalized(problem, answer)
        return endings.total_weight(problem, answer.log_total)

    def picture(done: int) -> Content:
        if len(model.states) > MOST_DRAWN:
            return None
        return run.graph(done, dict(problem.positions), spacing=SCALE)

    verb = "Maximize over" if problem.maximize else "Sum out"
    titles = [*(f"{verb} {node}" for node in plan.order), "Multiply what is left"]
    return [
        Step("The factors", start, partial(picture, 0)),
        *(
            Step(title, partial(_page, run, done), partial(picture, done))
            for done, title in enumerate(titles, 1)
        ),
        Step("The answer", end, partial(picture, last)),
    ]


def _page(run: Elimination, done: int) -> Page:
    step = run.steps[done - 1]
    made_in = {pieces[-1].name: turn for turn, pieces in enumerate(run.left) if turn}
    operands = [Operand(it.symbol, made_in.get(it.name, 0)) for it in run.used(done)]
    operands = operands or [Operand(rich("$1$"), None)] * len(step.used)
    worked = Sum(
        run.equation(done), run.heading(done), step.result, step.derivation, operands, run.maximize
    )
    if step.variable is None:
        return Page(sentence("Nothing is left to eliminate, so multiply what remains."), worked)
    words = run.sentence(done)
    if run.maximize:
        said = "Maximizing over #1 builds a product of **#2**, and keeps its best entries."
        words = sentence(said, step.variable, plural(len(step.product), "cell"), tone=NEW_TABLE)
    return Page(words, worked, after=[note("What is left to do:"), run.remainder(done)])
