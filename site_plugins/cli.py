"""The `pgm-explainer` command."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from site_plugins import assigning, project, scaffold
from site_plugins.build.printing import asker
from site_plugins.errors import CourseError
from site_plugins.exports import folder, one_file, paper, scorm
from site_plugins.exports.site import Site
from site_plugins.exports.writing import check_target, megabytes


class _Commands(click.Group):
    """Reports a user's mistake, such as a folder that cannot be written, with no traceback."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # As after `| head`, which Click ends quietly.
            raise
        except (CourseError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pgm-explainer", prog_name="pgm-explainer")
def main() -> None:
    """Build a course with live Python demos.

    Most work on the course in the current folder, or else on the bundled one.

    \b
    Examples:
      pgm-explainer new my-course
      pgm-explainer serve
      pgm-explainer build -d site
      pgm-explainer export offline -o course.zip
      pgm-explainer export page learn/separation.md -o separation.html
      pgm-explainer export scorm -o course.zip
      pgm-explainer export key -o key.html
      pgm-explainer export worksheet learn/separation.md --variants 3 -o sheet.html
    """


@main.command()
@click.argument("target", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--copy", is_flag=True, help="Start from a copy of the bundled course.")
def new(target: Path, copy: bool) -> None:
    """Start a course of your own. No file is ever overwritten.

    \b
    Examples:
      pgm-explainer new my-course
      pgm-explainer new my-course --copy
    """
    files = scaffold.create(target, copy)
    click.echo(f"Wrote {len(files)} files. Now preview the course, and edit the files in docs:\n")
    click.echo(f"  cd {shlex.quote(str(target))}\n  pgm-explainer serve")


@main.command()
@click.argument("source", metavar="[PAGE.md]", required=False)
def lessons(source: str | None) -> None:
    """List the bundled lessons, or the demos and questions of one, to use in your own course.

    \b
    Examples:
      pgm-explainer lessons
      pgm-explainer lessons learn/separation.md
    """
    if source:
        page = assigning.page_named(source)
        click.echo(f"For the whole page, add `- {page}` to `nav` in mkdocs.yml.")
        rows = [(it.line, f"{it.kind:<11}{it.title}") for it in assigning.blocks_of(page)]
        if rows:
            click.echo("For one part, put its line in your own page, and a line of /// under it:\n")
    else:
        click.echo("Add any of these to `nav` in mkdocs.yml. For the demos and questions of one,")
        click.echo("run: pgm-explainer lessons PAGE.md\n")
        rows = list(assigning.titles().items())
    for name, about in rows:
        click.echo(f"  {name:<{max(len(row[0]) for row in rows)}}  {about}".rstrip())


@main.command()
@click.argument("source", metavar="PAGE.md")
def copy(source: str) -> None:
    """Copy a bundled lesson into your course, to reword it. No file is ever overwritten.

    \b
    Example:
      pgm-explainer copy learn/separation.md
    """
    docs, page = project.own_settings().docs, assigning.page_named(source)
    written, kept = assigning.copy(page, docs)
    for path in written:
        click.echo(f"Wrote {docs.name}/{path}")
    for path in kept:
        click.echo(f"Kept your {docs.name}/{path}, which the lesson needs. It differs from ours.")
    click.echo(
        f"\nYour copy now takes the place of {page} in `nav`, and upgrades leave it alone.\n"
        "Keep the names of its questions, and your students' answers still count.\n"
        "If you translate it, delete its line `lang: en`."
    )


@main.command()
@click.argument("code", metavar="LANGUAGE")
def words(code: str) -> None:
    """Write a file in which to translate or reword the buttons, hints and feedback.

    If the course has that file, only the messages that it lacks are added.

    \b
    Examples:
      pgm-explainer words it
      pgm-explainer words de-CH
    """
    from site_plugins.translation import templates

    docs = project.own_settings().docs
    file, added, missing, unused = templates.extend(code, docs)
    name = file.relative_to(docs.parent).as_posix()
    click.echo(f"Added {added} messages to {name}." if added else f"{name} has every message.")
    if missing:
        click.echo(f"{missing} have no translation yet, and are shown in English.")
    else:
        click.echo("All are translated. Fill in only those that you would word otherwise.")
    for line in unused:
        click.echo(f"{name}:{line}: This version never shows this msgid.")


@main.command()
@click.option(
    "-a",
    "--dev-addr",
    "address",
    default="127.0.0.1:8000",
    show_default=True,
    help="Where to listen: a port, or HOST:PORT.",
)
def serve(address: str) -> None:
    """Preview the course, and reload it as you save.

    \b
    Example:
      pgm-explainer serve -a 8001
    """
    project.serve(address)


_engine = click.option(
    "--engine",
    type=click.Choice(project.ENGINES),
    default=project.ENGINES[0],
    show_default=True,
    help="What turns the Markdown into pages.",
)


@main.command()
@_engine
@click.option(
    "-d",
    "--site-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default="site",
    show_default=True,
    help="Where to write the site.",
)
def build(site_dir: Path, engine: str) -> None:
    """Build the course as a static site.

    \b
    Examples:
      pgm-explainer build -d site
      pgm-explainer build --engine zensical
    """
    project.build(site_dir, engine)
    click.echo(f"Wrote {click.format_filename(site_dir)}")


@main.group()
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
@_engine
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
@_engine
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
@_engine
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
@_engine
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
@_engine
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
