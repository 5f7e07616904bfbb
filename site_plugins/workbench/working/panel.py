"""The question beside the canvas, and its working in the canvas's place."""

from site_plugins.kit import Content, View, control, note, sentence, tag
from site_plugins.kit.actions import command_button, identity, menu
from site_plugins.workbench.model.bench import METHODS, Bench
from site_plugins.workbench.model.words import abridged
from site_plugins.workbench.panels.edit import add_tables
from site_plugins.workbench.panels.evidence import evidence_chips, intervention_chips, state_menu
from site_plugins.workbench.panels.pieces import form_rows, labelled, line, node_menu, removable

from .methods import free_nodes, is_exact, maximizes, problem_of, steps_of
from .pages import in_full, on_screen
from .steps import Problem, Step, Unworkable

_COPIES = {
    "latex": "All steps as LaTeX",
    "markdown": "All steps as Markdown",
    "latex step": "This step as LaTeX",
    "markdown step": "This step as Markdown",
}


def working_panel(bench: Bench) -> tuple[Content, View | None]:
    """The panel and, if there is any working to show, the sheet that shows it."""
    if bench.model is None:
        return [sentence("This is a graph with no numbers to work with yet."), add_tables()], None
    problem, method = problem_of(bench), bench.working.method
    form = _form(bench, problem)
    is_trivial = bench.network.graph.directed and not (problem.findings or problem.maximize)
    if method == "elimination" and is_trivial and not problem.asked:
        return [form, sentence("Select the node whose probability you want worked out.")], None
    try:
        steps = steps_of(method, problem)
    except Unworkable as error:
        other = error.instead
        offer = other and line(command_button(f"Try “{METHODS[other]}”", "method", other))
        return [form, sentence("#1", str(error), tone="orange"), offer or None], None
    turn = min(bench.working.step, len(steps) - 1)
    titles = {index: f"{index}. {step.title}" for index, step in enumerate(steps)}
    page = tag(
        "div",
        _copy(bench, problem, steps, turn) if bench.copied else None,
        on_screen(steps[turn].page(), bench.working.row - 1 if bench.working.row else None),
        class_="pgm-column pgm-sheet",
        id=identity("step", method, turn),
        tabindex=0,
        role="group",
        aria_label=steps[turn].title,
    )
    drawn = steps[turn].picture()
    picture = tag("div", drawn, class_="pgm-column pgm-beside") if drawn else None
    sheet = tag(
        "section",
        tag(
            "div",
            control("step", last=len(steps) - 1),
            menu("Go to step", titles, "go", chosen=turn),
            menu("Copy the working", _COPIES, "copy", prompt="Copy…"),
            class_="pgm-steps",
        ),
        tag("div", page, picture, class_="pgm-spread"),
        class_="pgm-workings",
        aria_label="The working",
    )
    return [form, _remarks(bench, problem)], None if bench.joining else sheet


def _form(bench: Bench, problem: Problem) -> Content:
    nodes, method, plan = bench.network.graph.nodes, bench.working.method, bench.document.plan
    free = free_nodes(bench)

    def chosen(words: str, part: str, offered: list[str], *more: Content) -> View:
        members = [node for node in getattr(plan, part) if node in offered]
        chips = [removable(node, "plan", part, nodes.index(node)) for node in members]
        others = [node for node in offered if node not in members]
        adder = node_menu(bench, f"Add to “{words}”", others, "plan", part)
        return labelled(words, chips, adder, *more, tone="blue" if part == "asked" else "grey")

    going = [node for node in free if node not in problem.asked]
    going = [n for n in (going if method == "elimination" else nodes) if n in problem.model.states]
    given = intervention_chips(bench), evidence_chips(bench)
    rest = tag("span", "then by min-fill" if plan.order else "by min-fill", class_="pgm-note")
    rows = [
        None if problem.maximize else chosen("Ask about", "asked", free),
        labelled("Given", given, state_menu(bench, "Observe", "observe", bench.evidence)),
        chosen("Eliminate", "order", going, rest if set(going) - set(plan.order) else None)
        if method in ("elimination", "junction")
        else None,
    ]
    can_prune = bench.network.graph.directed and not maximizes(bench)
    return [
        menu("Method", METHODS, "method", chosen=method),
        form_rows(rows),
        line(
            control("maximize") if is_exact(bench) else control("seed"),
            control("pruned") if can_prune else None,
        ),
    ]


def _remarks(bench: Bench, problem: Problem) -> list[View]:
    remarks = []
    if problem.interventions:
        said = "The arrows into #1 are cut, and the state that is set is then simply given."
        remarks.append(note(said, abridged([node for node, _ in problem.interventions])))
    if barren := [node for node in bench.network.states if node not in problem.model.states]:
        said = "Left out, as nothing below them is asked about or observed: #1."
        remarks.append(note(said, abridged(barren)))
    return remarks


def _copy(bench: Bench, problem: Problem, steps: list[Step], turn: int) -> View:
    from .transcript import transcript

    language, _, one = bench.copied.partition(" ")
    title = f"{bench.network.name}: {METHODS[bench.working.method]}"
    chosen = steps[turn : turn + 1] if one else steps
    sections = [[tag("h2", step.title), in_full(step.page())] for step in chosen]
    text = transcript(tag("div", tag("h1", title), _remarks(bench, problem), sections), language)
    label = _COPIES[bench.copied]
    return tag(
        "div",
        note("#1. It is on the clipboard if your browser allows that, and also here.", label),
        tag("textarea", "\n", text, id=identity("copied"), readonly=True, aria_label=label, rows=5),
        line(command_button("Close", "copy", "", class_="pgm-tool")),
        class_="pgm-column pgm-copied",
    )
