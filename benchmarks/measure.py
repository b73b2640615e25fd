"""Times a command as a whole: its process and every process that it starts."""

import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

_INTERVAL = 0.1


class Cost(NamedTuple):
    wall: float
    cpu: float  # sampled, so up to one interval short for each process
    megabytes: float  # the peak of the summed resident sizes, which counts shared pages repeatedly


def measure(command, folder):
    cpu, peak, finished = {}, 0, threading.Event()

    def watch(root):
        nonlocal peak
        while not finished.wait(_INTERVAL):
            resident = 0
            with suppress(psutil.Error):
                for process in (root, *root.children(recursive=True)):
                    with suppress(psutil.Error):
                        resident += process.memory_info().rss
                        cpu[process.pid] = sum(process.cpu_times()[:2])
            peak = max(peak, resident)

    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=log, stderr=log)
        watcher = threading.Thread(target=watch, args=(psutil.Process(process.pid),))
        watcher.start()
        status = process.wait()
        wall = time.perf_counter() - start
        finished.set()
        watcher.join()
        if status:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()[-3000:]}")
    return Cost(wall, sum(cpu.values()), peak / 1e6)
