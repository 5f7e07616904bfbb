"""The `pgm-explainer` command."""

import shlex
from pathlib import Path

import click

from site_plugins import assigning, project, scaffold
from site_plugins.cli.exporting import engine_option, export
from site_plugins.errors import CourseError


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


@main.command()
@engine_option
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


main.add_command(export)
