"""What commands print: problems, progress and files."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import click

from regression_geometry.pipeline.settings import Progress
from regression_geometry.problems import LectureError, Place, Problem

_MOST_PROBLEMS = 200
_EXCERPT_WIDTH = 100
_LARGEST_QUOTED_FILE = 10 * 1024**2


def echo(text: str, to_stderr: bool = False) -> None:
    """Escapes what the stream cannot hold, such as Greek letters in a Windows pipe."""
    encoding = (sys.stderr if to_stderr else sys.stdout).encoding
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), err=to_stderr)


def report(problems: Iterable[Problem], to_stderr: bool = True) -> None:
    listed = list(problems)
    for problem in listed[:_MOST_PROBLEMS]:
        color = "red" if problem.severity == "error" else "yellow"
        where = f"{problem.place}: " if problem.place else ""
        lines = [f"{where}{click.style(problem.severity, color, bold=True)}: {problem.message}"]
        lines += _excerpt(problem.place) if problem.place else []
        lines += [f"  fix: {problem.fix}"] if problem.fix else []
        echo("\n".join(lines), to_stderr)
    if len(listed) > _MOST_PROBLEMS:
        echo(f"... and {len(listed) - _MOST_PROBLEMS} more", to_stderr)


def list_files(heading: str, paths: Iterable[Path]) -> None:
    if lines := [f"  {click.format_filename(path)}" for path in paths]:
        echo("\n".join([heading, *lines]))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """Bars on the error stream. They start with the first report, as rich is slow to import."""
    with ExitStack() as stack:
        tasks: dict[str, Any] = {}

        @cache
        def bars() -> Any:
            from rich import console, progress

            columns = (
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
            )
            terminal = console.Console(stderr=True)
            return stack.enter_context(progress.Progress(*columns, console=terminal))

        def show(task: str, done: int, total: int) -> None:
            if not total:
                click.echo(task, err=True)
                return
            if task not in tasks:
                tasks[task] = bars().add_task(task)
            bars().update(tasks[task], completed=done, total=total)

        yield show


def _excerpt(place: Place) -> list[str]:
    lines = _lines(place.file)
    if not 0 < place.line <= len(lines):
        return []
    start = max(place.column - _EXCERPT_WIDTH // 2, 0) if place.column > _EXCERPT_WIDTH else 0
    line = lines[place.line - 1][start : start + _EXCERPT_WIDTH + 20]
    shown = "".join(character if character.isprintable() else " " for character in line)
    return [f"{place.line:5} | {shown}", f"      | {' ' * (place.column - 1 - start)}^"]


def _lines(file: str) -> list[str]:
    from regression_geometry.text import read_text

    with suppress(LectureError, OSError):
        return read_text(Path(file), _LARGEST_QUOTED_FILE).split("\n")
    return []
