import os
import signal
import socket
import subprocess
import sys
from itertools import count, islice, pairwise
from pathlib import Path

import psutil
import pytest
import worker_jobs
from cluster import cluster, wait_until  # noqa: F401

from regression_geometry import workers as module
from regression_geometry.problems import LectureError
from regression_geometry.workers import in_order, workers

PROGRAM = """
import sys
import worker_jobs
from regression_geometry.workers import workers
try:
    with workers(2, preload=sys.argv[1:]) as executor:
        futures = [executor.submit(worker_jobs.announce_and_sleep) for _ in range(5)]
        print("submitted", flush=True)
        futures[0].result()
except KeyboardInterrupt:
    sys.exit(130)
"""
SLOW_IMPORT = "import os, time; os.write(1, b'importing\\n'); time.sleep(1)"
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals to a process group")


def running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order_and_errors_intact(jobs):
    with workers(jobs) as executor:
        assert list(in_order(executor, abs, range(0, -20, -1), ahead=3)) == list(range(20))
        assert (executor.submit(os.getpid).result() == os.getpid()) == (jobs == 1)
        assert (
            executor.submit(worker_jobs.refuse).exception().problems == worker_jobs.FAULT.problems
        )
        assert "holds a lock" in str(executor.submit(worker_jobs.fail_awkwardly).exception())


def test_in_order_takes_only_a_few_jobs_ahead():
    jobs = count()
    with workers(2) as executor:
        results = islice(in_order(executor, worker_jobs.slow_square, jobs, ahead=3), 4)
        assert [result[0] for result in results] == [0, 1, 4, 9]
    assert next(jobs) <= 6


def test_workers_have_one_maths_thread_and_the_parent_is_left_as_it_was():
    before = dict(os.environ)
    with workers(2) as executor:
        assert executor.submit(os.getenv, "OPENBLAS_NUM_THREADS").result() == "1"
    assert dict(os.environ) == before


def test_no_process_starts_until_a_job_arrives():
    before = set(psutil.Process().children(recursive=True))
    with workers(4, preload=["numpy"]):
        assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize("methods", [["spawn"], module.multiprocessing.get_all_start_methods()])
def test_a_job_that_kills_its_worker_is_tried_once_more(tmp_path, monkeypatch, methods):
    monkeypatch.setattr(module.multiprocessing, "get_all_start_methods", lambda: methods)
    with workers(2) as executor:
        assert executor.submit(worker_jobs.die_once, tmp_path / "died").result(30) == "survived"
        with pytest.raises(LectureError, match="died twice"):
            executor.submit(os._exit, 1).result(30)
        assert executor.submit(abs, -1).result(30) == 1


@posix
@pytest.mark.parametrize("stage", ["importing", "ready"])
@pytest.mark.parametrize("stop", ["ctrl-c", "kill"])
def test_stopping_the_parent_leaves_no_process_and_no_traceback(tmp_path, stop, stage):
    (tmp_path / "slow_import.py").write_text(SLOW_IMPORT)
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *["slow_import"] * (stage == "importing")],
        env=os.environ | {"PYTHONPATH": f"{Path(__file__).parent}:{tmp_path}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as parent:
        assert {parent.stdout.readline().strip() for _ in range(2)} <= {"submitted", stage}
        family = psutil.Process(parent.pid).children(recursive=True)
        assert family
        if stop == "kill":
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        assert parent.communicate(timeout=30)[1] == ""
    assert parent.returncode == (-signal.SIGKILL if stop == "kill" else 130)
    wait_until(lambda: not any(map(running, family)))


def test_a_cluster_survives_one_lost_worker_and_reports_worse(cluster, monkeypatch):  # noqa: F811
    with workers(1, cluster.address) as executor:
        results = []
        for result in in_order(executor, worker_jobs.slow_square, range(30), ahead=8):
            results.append(result)
            if len(results) == 10:
                cluster.workers[0].kill()
        assert [result[0] for result in results] == [number**2 for number in range(30)]
        assert {result[1] for result in results} == {worker.pid for worker in cluster.workers}
        spans = sorted(result[2:] for result in results if result[1] == cluster.workers[1].pid)
        assert all(one[1] <= following[0] for one, following in pairwise(spans))
        assert (
            executor.submit(worker_jobs.refuse).exception().problems == worker_jobs.FAULT.problems
        )

        with module._connect(cluster.address) as client:
            wait_until(lambda: not any(client.has_what().values()))

        monkeypatch.setattr(module, "CLUSTER_PATIENCE_SECONDS", 0.3)
        cluster.workers[1].kill()
        with pytest.raises(LectureError, match="has no workers"):
            executor.submit(int).result(30)
        cluster.scheduler.kill()
        with pytest.raises(LectureError, match="check that the scheduler is running"):
            executor.submit(int).result(30)


@pytest.mark.parametrize("scheme", ["tcp", "nonsense"])
def test_an_unreachable_scheduler_is_named(monkeypatch, scheme):
    pytest.importorskip("distributed")
    monkeypatch.setattr(module, "CLUSTER_PATIENCE_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(LectureError, match=address), workers(1, address):
            pass


@pytest.mark.filterwarnings("error:Sending large graph")
def test_a_job_the_size_of_a_recording_brings_no_advice_from_dask():
    distributed = pytest.importorskip("distributed")
    options = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, processes=False, **options) as local,
        workers(1, local.scheduler_address) as executor,
    ):
        assert executor.submit(len, bytes(12_000_000)).result(30) == 12_000_000


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(LectureError, match="pip install distributed"), workers(1, "unused"):
        pass
