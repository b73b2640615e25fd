import signal
from contextlib import contextmanager

import pytest


@contextmanager
def _running(project, *options):
    arguments = "--no-browser", "--port", 0, "--quality", "low", *options
    with project.start("studio", project.script, *arguments) as process:
        try:
            process.address = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=30)[1]
    assert (process.returncode, errors) == (0, "")


@pytest.fixture(scope="session")
def running():
    """Runs `lecture studio`, and requires that Ctrl-C ends it quietly."""
    return _running
