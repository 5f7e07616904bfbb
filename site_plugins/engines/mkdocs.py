"""Has MkDocs build a course's pages for our own commands."""

import errno
import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.commands import build as build_command
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import BuildError, MkDocsException
from mkdocs.livereload import LiveReloadServer

from site_plugins.build.finish import Build
from site_plugins.build.preview import Notices
from site_plugins.build.settings import Entry, Settings
from site_plugins.engines.configuration import PLUGIN
from site_plugins.engines.mkdocs_plugin import ExplainerPlugin
from site_plugins.engines.mkdocs_reuse import NeedsEveryPage, Reuse
from site_plugins.errors import CourseError

_POLLING_SECONDS = 0.2


def build_pages(build: Build, folder: Path) -> list[Entry]:
    """Build into `folder`, and list the pages. A build of one page may leave out the rest."""
    with _started(build.settings, folder) as config:
        return _convert(build, config, build.only)


def serve(read_settings: Callable[[], Settings], host: str, port: int) -> None:
    """Serve the course, and build it again after each save, until interrupted."""
    notices, settings = Notices(), read_settings()
    with tempfile.TemporaryDirectory() as name, _started(settings, Path(name)) as first:
        folder, mount = Path(name), urlsplit(settings.url).path or "/"

        def rebuild(config: MkDocsConfig | None = None) -> None:
            outline: list[Entry] = []
            with notices.shown(folder, outline), Build(read_settings()) as build:
                # The first build converts every page, so that its author sees every warning.
                loaded = config or _load(build.settings, folder)
                outline += _convert(build, loaded, url=server.url, afresh=config is first)
                build.finish(folder, outline)

        with LiveReloadServer(rebuild, host, port, name, mount, _POLLING_SECONDS) as server:
            server.error_handler = lambda code: _bytes_of(folder / f"{code}.html")
            rebuild(first)
            first.plugins.on_serve(server, config=first, builder=rebuild)
            for path in (settings.docs, settings.file, *first.watch):
                server.watch(str(path))
            logging.getLogger(LiveReloadServer.__module__).setLevel(logging.INFO)
            try:
                server.serve()  # type: ignore[no-untyped-call]
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
                raise CourseError(
                    f"{host}:{port} is in use, perhaps by an earlier preview. Stop that with "
                    f"Ctrl+C, or choose another port: pgm-explainer serve -a {port + 1}"
                ) from None
            except KeyboardInterrupt:
                pass
            finally:
                server.shutdown()


def _convert(
    build: Build, config: MkDocsConfig, only: str = "", url: str = "", afresh: bool = False
) -> list[Entry]:
    """Convert as little as will do: `only` one page, or else the changed pages, or else all."""
    settings = build.settings
    plugin, reuse = config.plugins[PLUGIN], Reuse(settings, config, only, afresh)
    assert isinstance(plugin, ExplainerPlugin)
    plugin.driven, config.site_url = build, url or config.site_url
    try:
        with _explained(settings), reuse.watching(config):
            build_command.build(config, serve_url=url or None)
    except NeedsEveryPage:
        return _convert(build, _load(settings, Path(config.site_dir)), url=url, afresh=not only)
    return reuse.completed(list(plugin.outline.values()))


@contextmanager
def _started(settings: Settings, folder: Path) -> Iterator[MkDocsConfig]:
    config = _load(settings, folder)
    config.plugins.on_startup(command="serve" if settings.is_preview else "build", dirty=False)
    try:
        yield config
    finally:
        config.plugins.on_shutdown()


def _load(settings: Settings, folder: Path) -> MkDocsConfig:
    with _explained(settings):
        # The command counts the warnings, once `finish` has had its turn to say what is wrong.
        return load_config(str(settings.file), site_dir=str(folder), strict=False)


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except MkDocsException as error:
        # MkDocs logs what is wrong with a page, and then raises only that something was.
        if isinstance(error.__context__, BuildError):
            raise CourseError(str(error.__context__)) from None
        raise CourseError(error.message, settings.file) from None


def _bytes_of(file: Path) -> bytes | None:
    return file.read_bytes() if file.is_file() else None
