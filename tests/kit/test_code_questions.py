"""Code questions: what the reader is given, and how their code is marked."""

import math
from fractions import Fraction

import numpy as np
import pytest

from pgm_core import Factor
from site_plugins.kit import Case, Code, Unreadable
from site_plugins.kit.html import join
from site_plugins.kit.plain import plain
from site_plugins.kit.questions.code.comparison import difference
from site_plugins.kit.questions.code.formatting import written
from site_plugins.runtime.cells.exercise import tested as run_tests
from tests.support import exercises

AB = Factor({"A": ("0", "1"), "B": ("x", "y")}, [1, 2, 3, 4])
BASE = 2


def entropy(ps: list[float]) -> float:
    return -sum(p * math.log(p, BASE) for p in ps if p)


def starter(ps: list[float]) -> float:
    """In bits."""
    return 0


def in_nats(ps):
    return entropy(ps) * math.log(2)


def ask(**options):
    tests = [Case([0.5, 0.5], gives=1), Case([1.0]), Case([0.25] * 4), Case([0, 1], hint="Zero!")]
    return Code("Write it.", entropy, starter, tests, "Well done.", **options)


def check(question, code, is_scored=True):
    said = []
    report = run_tests(question, code, lambda *it: said.append(it), is_scored)
    return report.answer(), "".join(text for kind, text in said if kind != "call")


def marked(question, code):
    score, why = question.mark(check(question, code)[0])
    return score, plain(join([why]))


@pytest.mark.parametrize(
    ("got", "expected", "where"),
    [
        (0.1 + 0.2, 0.3, None),
        (0.30001, 0.3, ""),
        (1e-17, 0.0, None),
        (2e-9, 1e-9, ""),
        (Fraction(1, 4), 0.25, None),
        (10**9 + 1, 10**9, ""),
        (10**400, 1.0, ""),
        (3.0, 3, None),
        (1, True, ""),
        (np.True_, True, None),
        (math.nan, math.nan, None),
        (-math.inf, math.inf, ""),
        ("1", 1, ""),
        ("ab", ["a", "b"], ""),
        (np.eye(2), [(1, 0), (0, 1)], None),
        ([[1, 0], [0, 2]], np.eye(2), "[1][1]"),
        (np.ones(2), 1.0, ""),
        (["b", "a"], {"a", "b"}, None),
        (["a", "a"], {"a", "b"}, ""),
        ({"a", "b"}, ["a", "b"], ""),
        ({"b": 2, "a": 1.5}, {"a": 1, "b": 2}, "['a']"),
        ({"a": 1}, {"a": 1, "b": 2}, ""),
        (Factor({"B": ("y", "x"), "A": ("0", "1")}, [2, 4, 1, 3]), AB, None),
        (Factor(AB.states, [1, 2, 3, 5]), AB, "[{'A': '1', 'B': 'y'}]"),
        (AB.sum_out("B"), AB, ""),
    ],
)
def test_results_are_compared_as_a_marker_would(got, expected, where):
    assert difference(got, expected, 1e-6) == where


def test_a_result_is_written_briefly_and_alike_in_every_python():
    loop = []
    loop.append(loop)
    assert written(({"b", "a"}, object(), (1,))) == "({'a', 'b'}, <object>, (1,))"
    assert written(loop) == "[[[[[[[...]]]]]]]"
    assert len(written(list(range(10**6)))) < 1600


def test_the_starter_has_the_solutions_name_and_imports_and_the_files_other_names():
    question = ask()
    assert question.starter_code == (
        'import math\n\ndef entropy(ps: list[float]) -> float:\n    """In bits."""\n    return 0'
    )
    assert question.given == {"BASE": 2}
    question.verify()


def test_nested_functions_may_recurse_and_use_the_seed():
    step = 3

    def count(n):
        return step + count(n - 1) if n else 0

    def start(n):
        return start(n - 1) if n else 0

    question = Code("Count.", count, start, [Case(2, gives=6)])
    assert question.starter_code == "def count(n):\n    return count(n - 1) if n else 0"
    assert marked(question, question.solution_code)[0] == 1


def test_the_first_failing_test_is_shown_with_what_was_expected_and_what_came():
    score, why = marked(ask(), "def entropy(ps): return len(ps) - 1")
    assert score == 0  # It passes two tests, as the starter does.
    assert "2 of 4" in why
    assert "entropy([0.25, 0.25, 0.25, 0.25]) Expected 2.0 Your result 3" in why


def test_the_readers_own_traceback_is_shown_with_the_hint():
    score, why = marked(
        ask(), "from math import log2\nentropy = lambda ps: -sum(p * log2(p) for p in ps)"
    )
    assert score == 0.5
    assert "line 2" in why
    assert "ValueError" in why
    assert "site_plugins" not in why
    assert why.endswith("Zero!")


def test_foreseen_mistakes_and_a_missing_return_are_named():
    question = ask(mistakes={in_nats: "Those are nats."})
    assert marked(question, question.solution_code.replace(", BASE", ""))[1].endswith("nats.")
    assert "returned nothing" in marked(question, "def entropy(ps): print(1)")[1]


@pytest.mark.parametrize("code", ["def f(:", "1 / 0", "def other(): pass", "", None, "#" * 30_000])
def test_code_that_cannot_be_tested_costs_no_attempt(code):
    question = ask()
    with pytest.raises(Unreadable):
        marked(question, question.starter_code if code is None else code)


def test_run_tries_only_the_examples_and_check_shows_the_failing_calls_prints():
    code = "def entropy(ps):\n    print('saw', len(ps))\n    return len(ps) - 1"
    said = check(ask(), code, is_scored=False)[1]
    assert said.startswith("saw 2\n")
    assert "passes" in said
    assert said.count("saw") == 1
    assert check(ask(), code)[1] == "saw 4\n"


def test_arguments_are_copied_and_any_accepted_result_is_right():
    def largest(xs):
        yield xs.pop()

    def nothing(xs): ...

    test = Case([1, 2])
    question = Code("?", largest, nothing, [test, test], accepts=lambda got, xs: got[0] in xs)
    question.verify()
    assert marked(question, "def largest(xs): return [xs.pop(0)]")[0] == 1
    assert marked(question, "def largest(xs): return 7")[0] == 0
    assert test.arguments == ([1, 2],)


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        (Code("?", entropy, starter, [Case([0.5, 0.5], gives=2)]), "it gives 1.0, and 2 is"),
        (Code("?", entropy, starter, [Case([1])]), "The starter passes every test"),
        (ask(mistakes={entropy: "?"}), "The mistake entropy passes"),
        (Code("?", entropy, lambda ps: 0, [Case([1])]), "with def"),
    ],
)
def test_the_build_refuses_a_faulty_question(question, problem):
    with pytest.raises((ValueError, TypeError), match=problem):
        question.verify()


def test_the_generic_answers_earn_what_they_say():
    question = ask()
    scores = [
        question.mark(exercises.answer(question, it)).score for it in ("right", "partly", "wrong")
    ]
    assert scores == [1, 0.5, 0]
