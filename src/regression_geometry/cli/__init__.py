"""The `lecture` command. Commands import what they need when they run, so it starts at once."""

import os
import sys

import click

from regression_geometry.cli import authoring, exchange, rendering, starter, studio
from regression_geometry.cli.console import report
from regression_geometry.problems import LectureError, Problem


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LectureError as error:
            report(error.problems)
        except BrokenPipeError:
            raise  # click leaves quietly
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            report([Problem(f"{where}{error.strerror or error}")])
        sys.exit(1)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="regression-geometry")
def lecture() -> None:
    """Narrated maths lectures from a YAML script.

    SCRIPT is a path, or the name of a bundled lecture such as least-squares, the default.
    """


for module in (rendering, authoring, exchange, starter, studio):
    for command in module.COMMANDS:
        lecture.add_command(command)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would slow the workers
    lecture(prog_name="lecture")
