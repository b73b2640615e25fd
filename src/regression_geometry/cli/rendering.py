"""The commands that make videos."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from regression_geometry.bundled import DEFAULT_LECTURE, find_script
from regression_geometry.cli import options
from regression_geometry.cli.console import echo, list_files
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import LectureError


@click.command()
@click.argument("scripts", nargs=-1, metavar="[SCRIPT]...")
@options.chapter
@options.common
@options.burn_captions
@options.scheduler
@options.cache_limit
def render(scripts: Sequence[str], **given: Any) -> None:
    """Write the chapters, the full video and the captions, at 1080p30."""
    _render([find_script(name) for name in scripts or [DEFAULT_LECTURE]], **given)


@click.command()
@options.script
@options.chapter
@options.beats
@options.common
@options.burn_captions
@options.scheduler
@options.cache_limit
def preview(script: Path, **given: Any) -> None:
    """Write a quick 480p15 version under preview/, with the final timing."""
    _render([script], is_preview=True, **given)


@click.command()
@options.out
@click.option(
    "--keep", type=click.IntRange(0), default=0, metavar="MB", help="Spare the newest MB."
)
def clean(out: Path, keep: int) -> None:
    """Empty the cache. Videos and downloaded voices stay."""
    from regression_geometry.pipeline.folder import prune_cache

    freed = prune_cache(Settings(out, cache_limit=keep * options.MEGABYTE))
    if freed is None:
        raise LectureError.of(f"the cache in {out} is in use", "wait for the render to finish")
    click.echo(f"Freed {freed / options.MEGABYTE:.1f} MB.")


def _render(scripts: Sequence[Path], **given: Any) -> None:
    from regression_geometry.pipeline.render import Rendered, render

    finished: list[Rendered] = []
    try:
        with options.settings_from(**given) as settings:
            finished.extend(render(scripts, settings))
    finally:
        for result in finished:
            list_files("Wrote", result.written)
            list_files("Up to date", (p for p in result.current if p not in result.written))
            if result.stale:
                state = "is out of date" if result.stale.exists() else "is not made yet"
                echo(f"The full video {result.stale} {state}. Run again without --chapter.")


COMMANDS = (render, preview, clean)
