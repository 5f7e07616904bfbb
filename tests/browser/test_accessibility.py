"""A lesson and the workbench. A slow test in `test_every_page.py` covers the rest."""

import pytest

from tests.support.accessibility import assert_accessible


@pytest.mark.parametrize("path", ["learn/separation.md", "workbench.md"])
def test_it_is_accessible(reader, path):
    assert_accessible(reader.open(path).page, path)
