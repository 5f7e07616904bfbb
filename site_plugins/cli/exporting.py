"""The `pgm-explainer export` commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from site_plugins import project
from site_plugins.build.printing import asker
from site_plugins.exports import folder, one_file, paper, scorm
from site_plugins.exports.site import Site
from site_plugins.exports.writing import check_target, megabytes

engine_option = click.option(
    "--engine",
    type=click.Choice(project.ENGINES),
    default=project.ENGINES[0],
    show_default=True,
    help="What turns the Markdown into pages.",
)


@click.group()
def export() -> None:
    """Package or print the course, to be used without a website."""


_ZIP, _HTML = (".zip",), (".html", ".htm")
_output = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write.",
)


@export.command()
@_output
@engine_option
def offline(output: Path, engine: str) -> None:
    """The whole course as a zip: unzip it, then open index.html.

    \b
    Example:
      pgm-explainer export offline -o course.zip
    """
    with _exporting([output], _ZIP, engine) as (site, _):
        folder.write(site, output)


@export.command()
@click.argument("source", metavar="PAGE.md")
@_output
@engine_option
def page(source: str, output: Path, engine: str) -> None:
    """One lesson as one HTML file, with its Python inside.

    \b
    Example:
      pgm-explainer export page learn/separation.md -o separation.html
    """
    with _exporting([output], _HTML, engine, source) as (site, _):
        one_file.write(site, site.pages[0], output)


_sources = click.argument("sources", metavar="[PAGE.md]...", nargs=-1)


@export.command("scorm")
@_sources
@_output
@click.option("--title", default="", help="What the LMS calls it.  [default: from the pages]")
@click.option(
    "--id", "identity", default="", help="How the LMS knows it again.  [default: from the pages]"
)
@click.option(
    "--pass-mark", type=click.IntRange(1, 100), help="The percentage at which a learner passes."
)
@engine_option
def for_lms(
    sources: tuple[str, ...],
    output: Path,
    title: str,
    identity: str,
    pass_mark: int | None,
    engine: str,
) -> None:
    """The course, or some of its lessons, as a SCORM 1.2 package that reports a score.

    \b
    Examples:
      pgm-explainer export scorm -o course.zip
      pgm-explainer export scorm learn/separation.md --pass-mark 70 -o separation.zip
    """
    options = scorm.Options(title, identity, pass_mark)
    options.check()
    with _exporting([output], _ZIP, engine) as (site, _):
        scorm.write(site, site.chosen(sources), output, options)


@export.command()
@_sources
@_output
@click.option(
    "--question",
    "reported",
    metavar="ID",
    multiple=True,
    help="Only this one, by its id in an LMS's report. It may be repeated.",
)
@engine_option
def key(sources: tuple[str, ...], output: Path, reported: tuple[str, ...], engine: str) -> None:
    """Every question with its worked solution, as one HTML file to print.

    \b
    Examples:
      pgm-explainer export key -o key.html
      pgm-explainer export key learn/separation.md -o key.html
      pgm-explainer export key --question d_separation_practice.20417 -o asked.html
    """
    with _exporting([output], _HTML, engine) as (site, docs):
        paper.write_key(site, site.chosen(sources), asker(site, docs), output, reported)


@export.command()
@_sources
@_output
@click.option(
    "--variants",
    type=click.IntRange(1, paper.MOST_VARIANTS),
    default=1,
    show_default=True,
    help="How many sheets, each with other practice questions.",
)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Another number gives other questions."
)
@click.option("--only-practice", is_flag=True, help="Leave out the questions that never vary.")
@engine_option
def worksheet(
    sources: tuple[str, ...],
    output: Path,
    variants: int,
    seed: int,
    only_practice: bool,
    engine: str,
) -> None:
    """Fresh questions to print. Their key is written beside them, as NAME-key.html.

    \b
    Example:
      pgm-explainer export worksheet learn/separation.md --variants 3 --seed 7 -o sheet.html
    """
    sheet = paper.Worksheet(variants, seed, only_practice)
    with _exporting([output, paper.key_beside(output)], _HTML, engine) as (site, docs):
        paper.write_worksheet(site, site.chosen(sources), asker(site, docs), output, sheet)


@contextmanager
def _exporting(
    outputs: Sequence[Path], suffixes: tuple[str, ...], engine: str, only: str = ""
) -> Iterator[tuple[Site, Path]]:
    """The built site and its docs folder, once it is known that the outputs may be written."""
    settings = project.settings_for("export")
    for output in outputs:
        check_target(output, suffixes, settings.docs)
    with project.built_for_export(settings, engine, only) as site:
        yield site, settings.docs
    for output in outputs:
        click.echo(f"Wrote {click.format_filename(output)} ({megabytes(output.stat().st_size)})")
