"""A first visit to each page: what it downloads, who can use it, and what its figures answer."""

import pytest

from tests.support.accessibility import assert_accessible
from tests.support.figures import work_each_figure
from tests.support.reader import bytes_until_live

NUMPY_LESSONS = ("learn/mcmc.md", "learn/undirected-learning.md")


def assert_live_within_six_megabytes(sizes, source):
    assert any(path.startswith("pgm/wasm.") for path in sizes)
    extras = {path for path in sizes if path.startswith(("pgm/package-", "pgm/stdlib-common"))}
    assert bool(extras) == (source in NUMPY_LESSONS)
    extras |= {path for path in sizes if "library-later" in path and source in NUMPY_LESSONS}
    assert sum(size for path, size in sizes.items() if path not in extras) <= 6_000_000, sizes


def test_a_page_is_light_and_agrees_with_cpython(reader, site, source):
    """One test, since starting Python is much of the cost."""
    sizes = bytes_until_live(reader, site, source)
    if source.startswith(("index", "learn/")):
        assert_live_within_six_megabytes(sizes, source)
    work_each_figure(reader, site, source)


@pytest.mark.slow
def test_a_page_is_accessible(reader, source):
    assert_accessible(reader.open(source).page, source)
