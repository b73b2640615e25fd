"""Runs jobs in this process, in a local pool, or on a Dask cluster, behind one `Executor`.

A job is a module-level function and arguments that pickle. It may be run twice if a worker dies.
"""

import gc
import multiprocessing
import multiprocessing.resource_tracker
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from regression_geometry.problems import LectureError

if TYPE_CHECKING:
    from distributed import Client

Arguments = ParamSpec("Arguments")
Job = TypeVar("Job")
Result = TypeVar("Result")
Runner = Callable[[bytes], bytes]  # from a pickled job to its pickled outcome

CLUSTER_PATIENCE_SECONDS = 10.0
_CLUSTER_JOBS_IN_FLIGHT = 256
# macOS has a fork server too, but its system libraries, which PyAV loads, are unsafe after a fork.
_START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"
_WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # or a random.py beside the script would replace the standard one
}
_ONE_JOB_AT_A_TIME = threading.Lock()  # Dask workers have threads, and Manim has global state


@contextmanager
def workers(
    jobs: int, scheduler: str | None = None, preload: Sequence[str] = ()
) -> Iterator[Executor]:
    """An executor whose unfinished jobs are abandoned when the block ends.

    Local processes start only as jobs arrive, and `submit` never waits for them, so
    `executor.submit(int)` has the modules in `preload` imported in the background.
    """
    if scheduler is not None:
        with _connect(scheduler) as client:
            run = partial(_run_on_cluster, client, scheduler)
            with _Dispatcher(_CLUSTER_JOBS_IN_FLIGHT, lambda: run) as executor:
                yield executor
    elif jobs == 1:
        yield _InThisProcess()
    else:
        with (
            _environment(_WORKER_ENVIRONMENT),
            _Processes(preload) as processes,
            _Dispatcher(jobs, processes.runner) as executor,
        ):
            yield executor


def in_order(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterable[Job], ahead: int
) -> Iterator[Result]:
    """Like `executor.map`, but lazy: at most `ahead` jobs are submitted and not yet yielded."""
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(function, job))
            while pending and (len(pending) >= ahead or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


class _InThisProcess(Executor):
    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class _Dispatcher(Executor):
    """Threads that each hand one job at a time to a runner of their own.

    `ProcessPoolExecutor` does not serve: its `submit` waits for the fork server's imports, it
    cannot stop a running job, and one dead worker fails every job.
    """

    def __init__(self, limit: int, new_runner: Callable[[], Runner]) -> None:
        self._limit, self._new_runner, self._threads = limit, new_runner, 0
        self._queue: SimpleQueue[tuple[Future[Any], bytes] | None] = SimpleQueue()
        self._closed = False

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        if self._closed:
            raise RuntimeError("these workers have been shut down")
        future: Future[Result] = Future()
        self._queue.put((future, pickle.dumps(partial(fn, *args, **kwargs))))
        if self._threads < self._limit:
            self._threads += 1
            threading.Thread(target=self._dispatch, daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed = True
        for _ in range(self._threads):
            self._queue.put(None)

    def _dispatch(self) -> None:
        run = self._new_runner()
        for future, job in iter(self._queue.get, None):
            if self._closed:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    result, error = pickle.loads(run(job))
                except BaseException as failure:
                    result, error = None, failure
                if error is None:
                    future.set_result(result)
                else:
                    future.set_exception(error)


def _perform(job: bytes) -> bytes:
    """In a worker: run a pickled job, and pickle its result and its error, of which one is None."""
    try:
        with _ONE_JOB_AT_A_TIME:
            return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        trace = f"In a worker:\n{traceback.format_exc()}"
        error.add_note(trace)
        try:
            outcome = pickle.dumps((None, error))
            pickle.loads(outcome)
        except Exception:
            return pickle.dumps((None, RuntimeError(trace)))
        return outcome


class _Processes(AbstractContextManager["_Processes"]):
    """Starts worker processes on demand, and kills them on exit."""

    def __init__(self, preload: Sequence[str]) -> None:
        self._context: Any = multiprocessing.get_context(_START_METHOD)
        if _START_METHOD == "forkserver":
            self._context.set_forkserver_preload([__name__, *preload])
        self._started: list[BaseProcess] = []
        self._closed = False

    def __exit__(self, *_: object) -> None:
        self._closed = True
        for process in self._started:
            process.kill()

    def runner(self) -> Runner:
        """A runner with a process of its own, which is replaced once for a job that it dies in."""
        connection: Connection | None = None

        def run(job: bytes) -> bytes:
            nonlocal connection
            for _attempt in range(2):
                try:
                    connection = connection or self._start()
                    connection.send_bytes(job)
                    return connection.recv_bytes()
                except (EOFError, OSError):
                    connection = None
            raise LectureError.of(
                "a worker process died twice on one job, perhaps for lack of memory",
                fix="try fewer --jobs; --jobs 1 uses no worker process",
            )

        return run

    def _start(self) -> Connection:
        if self._closed:
            raise CancelledError
        if hasattr(signal, "pthread_sigmask"):
            # Processes inherit this thread's mask, so Ctrl-C cannot interrupt their imports.
            multiprocessing.resource_tracker.ensure_running()  # this would clear the mask later
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            process = self._context.Process(target=_serve, args=(theirs,))
            process.start()
        self._started.append(process)
        if self._closed:
            process.kill()
        return ours


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.freeze()  # collections need not walk, and so copy, what the fork server imported
    with suppress(EOFError, OSError):
        while True:
            connection.send_bytes(_perform(connection.recv_bytes()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _environment(values: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            os.environ.pop(name, None)
        os.environ.update(before)


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise LectureError.of(
            "--scheduler needs Dask, which is not installed",
            fix="run 'pip install distributed'",
        ) from None
    # A job carries its voice or recording on purpose, and Dask advises against any over 10 MB.
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        return Client(address, timeout=CLUSTER_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise LectureError.of(
            f"cannot reach a Dask scheduler at '{address}'",
            fix="give the address that `dask scheduler` prints, as tcp://HOST:PORT",
        ) from error


def _run_on_cluster(client: "Client", address: str, job: bytes) -> bytes:
    """Dask itself moves a dead worker's jobs, but would wait for ever if none were left."""
    from distributed import KilledWorker

    try:
        future = client.submit(_perform, job, pure=False)
        while True:
            with suppress(TimeoutError):
                outcome: bytes = future.result(timeout=CLUSTER_PATIENCE_SECONDS)
                return outcome
            if not client.nthreads():
                raise LectureError.of(
                    f"the Dask scheduler at '{address}' has no workers",
                    fix=f"start one with `dask worker {address}`",
                )
    except KilledWorker as error:
        raise LectureError.of(
            "several Dask workers died on one job, perhaps for lack of memory",
            fix="see the workers' logs",
        ) from error
    except LectureError:
        raise
    except Exception as error:  # a job's own errors come back inside its outcome
        raise LectureError.of(
            f"the Dask cluster at '{address}' failed: {error}",
            fix="check that the scheduler is running, and that it and its workers have this "
            "version of regression-geometry",
        ) from error
