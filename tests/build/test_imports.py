"""Which of a lesson's imports the browser will need."""

import ast
import gc

import pytest

from site_plugins.build.bundles.import_graph import ImportGraph
from site_plugins.build.lessons.imports import import_statements


@pytest.mark.parametrize(
    ("test", "may_run"),
    [
        ("typing.TYPE_CHECKING", False),
        ('__name__ == "__main__"', False),
        ('VERBOSE and __name__ == "__main__"', False),
        ('__name__ == "__main__" or VERBOSE', True),
        ("TYPE_CHECKING_LESSON", True),
        ("not TYPE_CHECKING", True),
    ],
)
def test_an_import_is_left_out_only_if_it_cannot_run(test, may_run):
    assert any(import_statements(ast.parse(f"if {test}:\n    import csv"), True)) == may_run


def test_reading_our_own_imports_keeps_no_syntax_tree():
    def trees():
        return sum(type(it) is ast.Module for it in gc.get_objects())

    before = trees()
    assert ImportGraph().later
    assert trees() <= before
