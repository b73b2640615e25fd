"""Work that must hold up neither the page nor Ctrl-C."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import ParamSpec, TypeVar

from regression_geometry.problems import LectureError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_NICENESS = 5


async def in_thread(
    work: Callable[[], Result], turn: AbstractContextManager[object] | None = None
) -> Result:
    """Unlike `asyncio.to_thread`, it is not waited for at exit.

    Work that is cancelled while it waits for its `turn` never starts.
    """
    future: Future[Result] = Future()

    def run() -> None:
        with turn or nullcontext():
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except SystemExit:
                    future.set_exception(LectureError.of("a scene class called exit()"))
                except Exception as error:
                    future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


class Yielding(Executor):
    """Runs jobs on worker processes at a low priority, which leaves a core for the picture."""

    def __init__(self, processes: Executor) -> None:
        self._processes = processes

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        return self._processes.submit(_at_low_priority, partial(fn, *args, **kwargs))


def _at_low_priority(job: Callable[[], Result]) -> Result:
    if hasattr(os, "nice"):
        os.nice(max(_NICENESS - os.nice(0), 0))
    return job()
