"""The command that opens the live preview."""

import threading
from pathlib import Path
from typing import Any

import click

from regression_geometry.cli import options


@click.command()
@options.script
@click.option(
    "--port", type=click.IntRange(0, 65535), help="[default: 8765, or else any that is free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.common
@options.burn_captions
def studio(
    script: Path, port: int | None, no_browser: bool, quality: str | None, **given: Any
) -> None:
    """Preview in the browser, at 720p30, refreshed whenever the script is saved."""
    import webbrowser

    from regression_geometry.studio.server import serve

    def announce(address: str) -> None:
        click.echo(f"The studio for {click.format_filename(script)} is at {address}")
        click.echo("Edit the script in your own editor. Ctrl-C stops the studio.")
        if not no_browser:  # some browsers' commands return only when they close
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with options.settings_from(quality=quality or "medium", **given) as settings:
        serve(script, settings, port, announce)


COMMANDS = (studio,)
