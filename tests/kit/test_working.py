"""The views of elimination and message passing, on models that no lesson draws."""

import pytest

import pgm_core
from pgm_core import Factor, MarkovNetwork, examples
from site_plugins.build.lessons.sources import scan
from site_plugins.kit.views.working import messages
from site_plugins.kit.views.working.elimination import Elimination
from tests.support.widgets import words

BIT = ("0", "1")
LONELY = MarkovNetwork([Factor({"<a>": BIT}, [1, 2])], {"<a>": BIT, "b": BIT})
WIDE = MarkovNetwork([Factor(dict.fromkeys("abcdef", BIT), range(1, 65))])
CASES = [
    (examples.student(), ["Letter"], {"SAT": "high", "Grade": {"A": 1, "B": 2, "C": 0}}),
    (examples.misconception(), [], {"A": "1", "B": None}),
    (examples.asia(), ["Asia", "XRay"], {}),
    (LONELY, [], {}),
    (WIDE, ["a"], {}),
]


@pytest.mark.parametrize(("model", "keep", "evidence"), CASES)
def test_each_step_names_the_factors_that_it_multiplies(model, keep, evidence):
    run = Elimination(model, keep, evidence)
    for done, step in enumerate(run.steps, 1):
        assert [it.scope for it in run.left[min(done, len(run.left) - 1)]] == [
            it.variables for it in (step.remaining if step.variable else step.used)
        ]
        if used := run.used(done):
            assert [it.scope for it in used] == [it.variables for it in step.used]
        for view in (run.graph(done), run.remainder(done), run.working(done)):
            assert "<a>" not in view.html
        assert step.variable is None or f"{len(step.product)} cells" in words(run.sentence(done))


def test_the_arithmetic_of_a_large_table_is_cut_short():
    shown = words(Elimination(WIDE, [], order="f").working(1))
    assert "0 0 0 0 0 1 + 2 3" in shown
    assert shown.endswith("16 more")


@pytest.mark.parametrize(("model", "_", "evidence"), CASES)
def test_a_junction_tree_shows_each_message_and_its_sources(model, _, evidence):
    tree = pgm_core.JunctionTree(model)
    sent = tree.calibrate(evidence).messages
    cliques = {name: " ".join(members) for name, members in tree.cliques.items()}
    for done, message in enumerate(sent, 1):
        picture = messages.traffic(tree.tree, sent[:done], labels=cliques).html
        for other in message.heard_from:
            assert f"{other}=&gt;{message.sender}" in picture
        assert f"{message.sender}=&gt;{message.receiver}" in picture
        assert "Working" in words(messages.working(message, cliques=cliques))
    assert messages.informed(tree.tree, sent) == [*tree.cliques]


def test_evidence_is_written_in_a_variables_message_and_ones_are_not():
    model = pgm_core.FactorGraph({"f": Factor({"a": BIT, "b": BIT}, [1, 3, 5, 7])})
    first, second, *_ = pgm_core.max_product(model, {"b": "1"}, root="a").messages
    assert "λ" in words(messages.working(first))
    assert "max(5 × 0, 7 × 1) 7" in words(messages.working(second, maximize=True))
    assert "maximizes over b" in words(messages.commentary(second, maximize=True))
    assert "λ" not in words(messages.working(pgm_core.sum_product(model).messages[0]))


@pytest.mark.parametrize(
    "line", ["views.working import messages", "views.working.messages import working"]
)
def test_a_views_formulas_are_typeset_with_the_lesson_that_imports_it(tmp_path, line):
    (tmp_path / "lesson.py").write_text(f"from site_plugins.kit.{line}\n", encoding="utf-8")
    formulas = scan(tmp_path / "lesson.py", tmp_path).formulas
    assert r"\mu" in formulas
    assert r"\tau_{#1}" not in formulas
