"""The commands for writing a script and looking at it."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from regression_geometry.cli import options
from regression_geometry.cli.console import list_files, report
from regression_geometry.files import write_whole
from regression_geometry.problems import Problem


@click.command()
@options.script
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON list.")
@options.chapter
@options.common
@options.burn_captions
def check(script: Path, strict: bool, as_json: bool, **given: Any) -> None:
    """Report every error and layout problem. Word times are estimated unless --voice is given."""
    from regression_geometry.pipeline import checking

    with options.settings_from(**given) as settings:
        findings = checking.check(script, settings)
    problems, errors = list(findings), len(findings.errors)
    if as_json:
        click.echo(json.dumps([_as_json(p, script) for p in problems], indent=2))
    else:
        report(problems, to_stderr=False)
        counts = f"{_counted(errors, 'error')}, {_counted(len(problems) - errors, 'warning')}"
        click.echo(counts if problems else "No problems found.")
    sys.exit(1 if errors or (strict and problems) else 0)


@click.command()
@options.script
@click.option("--at", "time", required=True, metavar="SECONDS", help="Such as 65.2 or 1:05.2.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="still.png",
    show_default=True,
    help="The PNG file to write.",
)
@options.common
@options.burn_captions
def still(script: Path, time: str, output: Path, **given: Any) -> None:
    """Write one exact frame."""
    from pydantic import TypeAdapter, ValidationError

    from regression_geometry.fields import Seconds
    from regression_geometry.pipeline import viewing
    from regression_geometry.publish.png import png

    try:
        seconds = TypeAdapter(Seconds).validate_python(time)
    except ValidationError:
        raise click.BadParameter("give a time such as 65.2 or 1:05.2", param_hint="--at") from None
    if output.suffix.lower() != ".png":
        raise click.BadParameter("the name must end in .png", param_hint="--output")
    with options.settings_from(**given) as settings:
        write_whole(output, png(viewing.still(script, seconds, settings)))
    list_files("Wrote", [output])


@click.command()
@options.script
@options.chapter
@options.common
def sheet(script: Path, **given: Any) -> None:
    """Write contact sheets: every beat's settled board, with its time and words."""
    from regression_geometry.pipeline.sheets import write_sheets

    with options.settings_from(**given) as settings:
        paths = write_sheets(script, settings)
    list_files("Wrote", paths)


@click.command()
@options.script
@options.common
def timeline(script: Path, **given: Any) -> None:
    """Print the times of every beat, word and action as JSON, without drawing."""
    from regression_geometry.pipeline import timing
    from regression_geometry.timeline.export import timeline_json

    with options.settings_from(**given) as settings:
        lecture = timing.sound_lecture(script, settings)
        whole = timing.exact_timeline(lecture, [c.number for c in lecture.chapters], settings)
    click.echo(timeline_json(whole).encode(), nl=False)


def _as_json(problem: Problem, script: Path) -> dict[str, Any]:
    place = vars(problem.place) if problem.place else {"file": str(script), "line": 1, "column": 1}
    return {**place, "severity": problem.severity, "message": problem.message, "fix": problem.fix}


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


COMMANDS = (check, still, sheet, timeline)
