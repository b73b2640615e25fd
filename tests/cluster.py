"""A real Dask scheduler and two workers on loopback: `from cluster import cluster`."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Cluster:
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@pytest.fixture
def cluster(tmp_path_factory):
    """Each process has a folder of its own. A killed worker is not restarted."""
    distributed = pytest.importorskip("distributed")
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    with ExitStack() as stack:

        def start(role, *options):
            folder = tmp_path_factory.mktemp(role)
            command = [sys.executable, "-m", "dask", role, *loopback, *options]
            log = stack.enter_context((folder / "log").open("w"))
            process = subprocess.Popen(command, cwd=folder, env=environment, stderr=log)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        card = tmp_path_factory.mktemp("cluster") / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        options = [address, "--no-nanny", "--nthreads", "2", "--local-directory", "."]
        workers = [start("worker", *options) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield Cluster(address, scheduler, workers)
