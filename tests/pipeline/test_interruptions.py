"""Renders that are stopped, starved or run side by side, as real processes."""

import os
import signal
import socket

import decoding
import psutil
import pytest
from cluster import cluster, wait_until  # noqa: F401
from projects import QUICK, THREE_CHAPTERS, Project

resource = pytest.importorskip("resource", reason="these send POSIX signals and set limits")

SWINGS = 16
LONGER = THREE_CHAPTERS.replace(
    "  - title: A Square",
    "".join(f"      - do: {{set: {{m: {n % 2 + n / 50}}}, for: 1.5}}\n" for n in range(SWINGS))
    + "  - title: A Square",
)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("undisturbed")).write(LONGER).cold(*QUICK)


def drawing(project, *options):
    """A process that has drawn a few of the longer script's segments, and has more to do."""
    before = len(project.write(LONGER).entries)
    process = project.start("render", project.script, *QUICK, *options)
    wait_until(lambda: len(project.entries) > before + 6 or process.poll() is not None)
    assert process.poll() is None
    return process


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def leftovers(project):
    return list(project.folder.rglob("*.partial"))


@pytest.mark.parametrize("stop", ["kill", "ctrl-c"])
def test_a_stopped_render_leaves_earlier_videos_whole_and_resumes(rendered, undisturbed, stop):
    before = rendered.published()
    with drawing(rendered, "--jobs", 2) as process:
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill() if stop == "kill" else os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode != 0
    assert "Traceback" not in errors
    assert family
    wait_until(lambda: all(map(is_gone, family)))
    assert rendered.published() == before
    assert 0 < rendered.run("render", *QUICK).drawn < SWINGS
    assert rendered.published() == undisturbed


def test_a_render_outlives_its_workers(rendered, undisturbed):
    with drawing(rendered, "--jobs", 2) as process:
        children = psutil.Process(process.pid).children()
        workers = [worker for child in children for worker in child.children()]
        assert workers
        for worker in workers:
            worker.kill()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    assert rendered.published() == undisturbed


@pytest.mark.parametrize("full_at", ["the cache", "the videos"])
def test_a_full_disk_gives_one_message_and_the_next_run_resumes(rendered, undisturbed, full_at):
    """A limit on the size of files stands in for the disk."""
    before = rendered.published()
    room = {"the cache": 3000, "the videos": 200_000}[full_at]
    with rendered.write(LONGER).start(
        *("render", rendered.script, *QUICK, "--jobs", 1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    ) as process:
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    where = {"the cache": "media/.cache", "the videos": "chapters/01-a-line.mp4"}[full_at]
    [message] = [line for line in errors.splitlines() if "error" in line.lower()]
    assert where in message
    assert "File too large" in message
    assert (rendered.published(), leftovers(rendered)) == (before, [])
    assert (rendered.run("render", *QUICK).drawn == 0) == (full_at == "the videos")
    assert rendered.published() == undisturbed


def test_what_a_killed_run_left_half_written_is_cleared(rendered):
    for folder in rendered.output, rendered.output / "chapters":
        (folder / ".0123456789abcdef.partial").write_bytes(b"half")
    rendered.run("render", *QUICK)
    assert leftovers(rendered) == []


def test_a_second_render_into_one_folder_waits_for_the_first(rendered, undisturbed):
    with drawing(rendered, "--jobs", 1) as first:
        first.send_signal(signal.SIGSTOP)
        try:
            second = rendered.start("render", rendered.script, *QUICK)
            waiting = second.stderr.readline()
        finally:
            first.send_signal(signal.SIGCONT)
        said = [process.communicate(timeout=60)[0] for process in (first, second)]
    assert waiting.startswith("Waiting for another render")
    assert (first.returncode, second.returncode) == (0, 0)
    assert said[1].startswith("Up to date")
    assert rendered.published() == undisturbed


def test_pruning_takes_nothing_from_a_render_under_way(rendered, undisturbed):
    other = Project(rendered.folder, "other").write(THREE_CHAPTERS)
    with drawing(rendered, "--jobs", 1) as process:
        process.send_signal(signal.SIGSTOP)
        try:
            other.run("render", *QUICK, "--cache-limit", 0)
            refusal = other.lecture("clean", status=1)
        finally:
            process.send_signal(signal.SIGCONT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    assert "in use" in refusal.stderr
    assert rendered.published() == undisturbed


def test_a_cluster_that_loses_a_worker_gives_the_same_frames(project, undisturbed, cluster):  # noqa: F811
    with drawing(project, "--scheduler", cluster.address) as process:
        cluster.workers[0].kill()
        assert not project.video.exists()
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    assert project.published() == undisturbed
    assert len(set(decoding.frame_digests(project.video))) > SWINGS * 10


def test_a_voice_that_cannot_be_downloaded_gives_a_message_and_no_video(project):
    project.write(THREE_CHAPTERS)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        environment = {
            "HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}",
            "HF_HUB_CACHE": str(project.folder / "voices"),
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        with project.start("render", project.script, "--jobs", 1, environment=environment) as run:
            _, errors = run.communicate(timeout=60)
    assert run.returncode == 1
    assert errors.count("error:") == 1
    assert "could not be downloaded" in errors
    assert "--voice" in errors
    assert project.published() == {}
