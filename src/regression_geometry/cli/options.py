"""The options that commands share, and the settings that they add up to."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from regression_geometry.bundled import DEFAULT_LECTURE, find_script
from regression_geometry.cache import DEFAULT_LIMIT_BYTES
from regression_geometry.cli.console import progress_bars
from regression_geometry.pipeline.settings import QUALITIES, Settings

F = TypeVar("F", bound=Callable[..., Any])

MEGABYTE = 1024**2
_MOST_JOBS_UNASKED = 8  # each needs some 400 MB


def _beats(_context: object, _option: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    span = re.fullmatch(r"([1-9]\d{0,6})(?:-([1-9]\d{0,6}))?", text)
    if not span or int(span[1]) > int(span[2] or span[1]):
        raise click.BadParameter("give one beat or a range, such as 3 or 3-5")
    return int(span[1]), int(span[2] or span[1])


script = click.argument(
    "script", default=DEFAULT_LECTURE, callback=lambda _c, _o, n: find_script(n)
)
out = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="media",
    show_default=True,
    help="The folder for output and the cache.",
)
chapter = click.option(
    "--chapter", "chapters", multiple=True, help="A number or part of a title. Repeatable."
)
beats = click.option(
    "--beats", callback=_beats, metavar="A-B", help="Just these beats of the chapter or lecture."
)
burn_captions = click.option("--burn-captions", is_flag=True, help="Draw captions under the board.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run the jobs on a Dask cluster.")
cache_limit = click.option(
    "--cache-limit",
    type=click.IntRange(0),
    default=DEFAULT_LIMIT_BYTES // MEGABYTE,
    show_default=True,
    metavar="MB",
    help="Prune the cache to this size afterwards.",
)
_COMMON = (
    out,
    click.option(
        "--quality",
        type=click.Choice(list(QUALITIES), case_sensitive=False),
        help="480p15, 720p30, 1080p30 or 2160p30.",
    ),
    click.option("--fps", type=click.IntRange(1, 120), help="Frames a second."),
    click.option(
        "--voice",
        metavar="NAME",
        help="A Piper voice's name or .onnx file; or 'none' for silence, with estimated times.",
    ),
    click.option(
        "--jobs", type=click.IntRange(1, 256), help="Worker processes. [default: the cores]"
    ),
)


def common(command: F) -> F:
    for option in reversed(_COMMON):
        command = option(command)
    return command


@contextmanager
def settings_from(
    *,
    quality: str | None,
    fps: int | None,
    jobs: int | None,
    cache_limit: int = DEFAULT_LIMIT_BYTES // MEGABYTE,
    **given: Any,
) -> Iterator[Settings]:
    """Progress bars show until the block ends."""
    format = QUALITIES[quality or ("low" if given.get("is_preview") else "high")]
    with progress_bars() as progress:
        yield Settings(
            format=replace(format, fps=fps or format.fps),
            jobs=jobs or min(os.cpu_count() or 1, _MOST_JOBS_UNASKED),
            cache_limit=cache_limit * MEGABYTE,
            progress=progress,
            **given,
        )
