"""Finds the course to work on, and takes it through an engine and then `finish`."""

import importlib
import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from site_plugins import bundled, site_folder
from site_plugins.build import generated, progress
from site_plugins.build.finish import Build
from site_plugins.build.settings import Purpose, Settings
from site_plugins.engines import configuration
from site_plugins.engines.warnings import Warnings
from site_plugins.errors import CourseError
from site_plugins.exports.site import Site, source_named

ENGINES = ("mkdocs", "zensical")


def settings_file() -> Path:
    """The `mkdocs.yml` of the course in the current folder, or else of the bundled one."""
    here = Path.cwd()
    for folder in [here, *(path.parent for path in (here, *here.parents) if path.name == "docs")]:
        for file in filter(Path.is_file, [folder / "mkdocs.yml", folder / "mkdocs.yaml"]):
            if folder != here:
                raise CourseError(f"You are inside a course. Run this in its folder, {folder}.")
            return file
    click.echo("No mkdocs.yml is here, so this is the bundled course, not your own.", err=True)
    return bundled.FOLDER / "mkdocs.yml"


def settings_for(purpose: Purpose) -> Settings:
    """That course's settings."""
    return configuration.settings_of(settings_file(), purpose)


def own_settings() -> Settings:
    """The settings of the course in the current folder, for a command that writes into it."""
    if not any(Path(f"mkdocs.{ending}").is_file() for ending in ("yml", "yaml")):
        raise CourseError(
            "No mkdocs.yml is here. Run this in your course's folder, or start a course with: "
            "pgm-explainer new my-course"
        )
    return settings_for("hosting")


def build(site: Path, engine: str) -> None:
    """Build the course, and put it in `site` once it is whole."""
    settings = settings_for("hosting")
    with site_folder.replacing(site, settings.docs) as folder:
        _build(settings, engine, folder)


@contextmanager
def built_for_export(settings: Settings, engine: str, only: str = "") -> Iterator[Site]:
    """The course, or `only` one page of it, built in a temporary folder to work from disk."""
    if only:
        pages = [it for it in settings.docs.rglob("*.md") if it not in settings.exclusions]
        known = [it.relative_to(settings.docs).as_posix() for it in pages]
        known += [path for path in generated.files(settings) if path.endswith(".md")]
        only = source_named(only, sorted(known))
    with tempfile.TemporaryDirectory() as folder:
        site = _build(settings, engine, Path(folder), only)
        with site.speaking():
            yield site


def serve(address: str) -> None:
    """Preview the course until interrupted."""
    from site_plugins.engines import mkdocs

    host, _, port = address.rpartition(":")
    if not (port.isdecimal() and 0 < int(port) < 65536):
        raise CourseError(
            f"{address!r} names no port from 1 to 65535. Write it as 8001 or 127.0.0.1:8001."
        )
    file = settings_file()
    with _logging():
        host = host.strip("[]") or "127.0.0.1"
        mkdocs.serve(lambda: configuration.settings_of(file, "preview"), host, int(port))


def _build(settings: Settings, engine: str, folder: Path, only: str = "") -> Site:
    driver = importlib.import_module(f"site_plugins.engines.{engine}")
    warnings = Warnings()
    with _logging(), warnings.counting(), Build(settings, only) as build:
        site = build.finish(folder, driver.build_pages(build, folder))
    if warnings.count:
        raise CourseError("Nothing was written, because of the warnings above.")
    return site


class _ToTerminal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        level = f"{record.levelname.capitalize()}: " if record.levelno >= logging.WARNING else ""
        click.echo(level + record.getMessage(), err=True)


@contextmanager
def _logging() -> Iterator[None]:
    """Show our progress, and the engine's warnings."""
    handler, engine = _ToTerminal(), logging.getLogger("mkdocs")
    engine.setLevel(logging.WARNING)
    progress.log.setLevel(logging.INFO)
    engine.addHandler(handler)
    try:
        yield
    finally:
        engine.removeHandler(handler)
