"""One page of each kind. A slow test in `test_every_page.py` covers the rest."""

import pytest

from tests.support.accessibility import assert_accessible


@pytest.mark.parametrize(
    "path", ["index.md", "learn/separation.md", "learn/review.md", "workbench.md"]
)
def test_a_page_of_each_kind_is_accessible(reader, path):
    assert_accessible(reader.open(path).page, path)
