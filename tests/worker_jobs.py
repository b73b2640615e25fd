"""Jobs for test_workers.py, in a module that workers can import."""

import os
import threading
import time
from pathlib import Path

from regression_geometry.problems import LectureError, Place

FAULT = LectureError.of("no such part", fix="did you mean 'x'?", place=Place("a.yaml", 3, 7))


def refuse():
    raise LectureError(*FAULT.problems)


def fail_awkwardly():
    raise ValueError("holds a lock", threading.Lock())


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    return "survived"


def slow_square(number):
    start = time.monotonic()
    time.sleep(0.05)
    return number**2, os.getpid(), start, time.monotonic()


def announce_and_sleep():
    os.write(1, b"ready\n")
    time.sleep(600)
