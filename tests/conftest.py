"""The built course, and a browser that fails a test on any error or outside request.

To test only some pages, and build only those: `pytest --pages learn/a.md,learn/b.md`.
"""

import os

import pytest
from click.testing import CliRunner
from filelock import FileLock

from tests.support import chromium, sites
from tests.support.reader import Reader


def pytest_addoption(parser):
    parser.addoption("--pages", default="", help="build and test only these pages of the course")
    parser.addoption("--engine", default="mkdocs", help="build the sites with this engine")


def pytest_configure(config):
    sites.ENGINE = config.getoption("--engine")


def pytest_generate_tests(metafunc):
    """A test that takes `source` runs for each of the course's pages, named as Markdown files."""
    if "source" in metafunc.fixturenames:
        docs = sites.ROOT / "docs"
        files = [*docs.rglob("*.md"), *docs.rglob("*.ipynb")]
        every = sorted(file.relative_to(docs).with_suffix(".md").as_posix() for file in files)
        pages = _chosen(metafunc.config) or every
        in_browser = "reader" in metafunc.fixturenames
        marks = [[pytest.mark.slow] * (in_browser and it.startswith("manual/")) for it in pages]
        cases = [pytest.param(it, marks=own) for it, own in zip(pages, marks, strict=True)]
        metafunc.parametrize("source", cases)


def _chosen(config):
    return [page for page in config.getoption("--pages").split(",") if page]


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """A folder that all of the run's processes see."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture(scope="session")
def site(request, shared_folder):
    """The built course. Do not write in it."""
    folder = shared_folder / "site"
    with FileLock(shared_folder / "site.lock"):
        if not (folder / "demos.json").exists():
            if pages := _chosen(request.config):
                sites.build_pages(pages, folder)
            else:
                sites.build(sites.ROOT / "mkdocs.yml", folder)
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    """The course's address, which is not at the server's root."""
    with sites.serve(site.parent) as url:
        yield f"{url}{site.name}/"


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `pgm-explainer` in `tmp_path` and in this process, for its exit code and output."""
    from site_plugins import cli

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        result = CliRunner().invoke(cli.main, arguments)
        assert isinstance(result.exception, SystemExit | None), result.exception
        return result.exit_code, result.output

    return run


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    launched = chromium.launch_light(playwright)
    yield launched
    launched.close()


@pytest.fixture
def new_reader(browser):
    """Makes readers, each with an empty browser profile. Options are Playwright's for a context."""
    readers = []

    def make(base="", **options):
        options = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block"} | options
        readers.append(Reader(browser.new_context(**options).new_page(), base))
        return readers[-1]

    yield make
    problems = [problem for reader in readers for problem in reader.problems]
    for reader in readers:
        reader.page.context.close()
    assert not problems


@pytest.fixture
def reader(new_reader, site_url):
    """A reader of the built course."""
    return new_reader(site_url)
