"""The commands that bring lectures in from other formats, and send them out."""

import sys
from pathlib import Path
from typing import Any

import click

from regression_geometry.cli import options
from regression_geometry.cli.console import list_files, report
from regression_geometry.files import write_whole
from regression_geometry.problems import LectureError

_FILE = click.Path(dir_okay=False, path_type=Path)


def _definitions(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    parts = [text.partition("=") for text in given]
    if not all(name.strip() and expression.strip() for name, _, expression in parts):
        raise click.BadParameter("give a name and an expression, such as 'curve=x**2 - 1'")
    return {name.strip(): expression.strip() for name, _, expression in parts}


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("-o", "--output", type=_FILE, required=True, help="The .yaml script to write.")
@click.option(
    "--define",
    "defined",
    multiple=True,
    callback=_definitions,
    metavar="NAME=EXPR",
    help="A plot's function or a variable's first value, which a publication omits. Repeatable.",
)
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font file for characters in notes that the built-in fonts lack. Repeatable.",
)
@click.option("--force", is_flag=True, help="Replace the script if it exists.")
def import_(
    file: Path, output: Path, defined: dict[str, str], fonts: tuple[Path, ...], force: bool
) -> None:
    """Write a script from a publication (.json), a notebook (.ipynb) or Markdown (.md)."""
    if output.suffix.lower() not in (".yaml", ".yml"):
        raise click.BadParameter("the name must end in .yaml", param_hint="--output")
    if output.exists() and not force:
        raise LectureError.of(f"{output} already exists", "choose another name, or add --force")

    from tempfile import TemporaryDirectory

    from regression_geometry.exchange.importing import import_file
    from regression_geometry.exchange.report import Report
    from regression_geometry.pipeline import checking
    from regression_geometry.pipeline.settings import Settings

    repairs = Report()
    written = import_file(file, output, repairs, defined, fonts)
    for problem in repairs.problems:
        report([problem])  # one at a time, so that a long list is not cut short
    list_files("Wrote", written)
    with TemporaryDirectory() as scratch:
        errors = checking.check(output, Settings(Path(scratch))).errors
    if errors:
        report(errors)
        click.echo(f"{output} will render once these errors are mended.", err=True)
        sys.exit(1)


@click.command()
@options.script
@click.option("-o", "--output", type=_FILE, required=True, help="The .json or .pdf file to write.")
@options.common
def export(script: Path, output: Path, **given: Any) -> None:
    """Write a publication (.json) or a handout (.pdf)."""
    from regression_geometry.exchange.report import Report

    suffix, losses = output.suffix.lower(), Report()
    if suffix not in (".json", ".pdf"):
        raise click.BadParameter("the name must end in .json or .pdf", param_hint="--output")
    with options.settings_from(**given) as settings:
        if suffix == ".pdf":
            from regression_geometry.handout.pdf import write_handout

            write_handout(script, output, settings)
        else:
            from regression_geometry.exchange.publication.writing import publication_json
            from regression_geometry.pipeline import timing

            lecture = timing.sound_lecture(script, settings)
            whole = timing.exact_timeline(lecture, [c.number for c in lecture.chapters], settings)
            write_whole(output, publication_json(lecture, whole, losses).encode())
    report(losses.problems)
    list_files("Wrote", [output])


COMMANDS = (import_, export)
