"""Narration's slow work, and running it on workers that may share no files with this process."""

from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future, as_completed
from dataclasses import dataclass, replace
from pathlib import Path

from regression_geometry.files import Asset
from regression_geometry.narration.readings import Reading
from regression_geometry.narration.voices import VoiceFiles, VoiceOutOfReachError, locate

_VOICES_IN_TRANSIT = 2  # a voice is some 60 MB


@dataclass(frozen=True)
class Synthesis:
    tokens: tuple[str, ...]
    speed: float
    slot: float | None


@dataclass(frozen=True)
class Take:
    recording: Path
    readings: tuple[Reading, ...]


Job = Synthesis | Take
Outcome = Future[list[bytes]]  # a packed `Speech` for each of the job's beats


def synthesise(voice: VoiceFiles, job: Synthesis) -> list[bytes]:
    from regression_geometry.narration.synthesis import speak

    return [speak(voice, job.tokens, job.speed, job.slot).pack()]


def cut_take(recording: Asset, readings: Sequence[Reading]) -> list[bytes]:
    from regression_geometry.narration.recordings import cut

    return [speech.pack() for speech in cut(recording, readings)]


def run(jobs: dict[str, Job], voice: str, executor: Executor) -> Generator[tuple[str, Outcome]]:
    """Each job's name and outcome, as it finishes.

    A worker that cannot see the voice's file hands its job back. Those jobs go round again, a few
    of them carrying the voice, which a worker keeps once it has it.
    """
    files = carried = locate(voice) if Synthesis in map(type, jobs.values()) else None
    while jobs:
        running: dict[Outcome, str] = {}
        returned = {}
        try:
            for name, job in jobs.items():
                given = carried if len(running) < _VOICES_IN_TRANSIT else files
                running[_submit(job, given, executor)] = name
            for outcome in as_completed(running):
                name = running.pop(outcome)
                if isinstance(outcome.exception(), VoiceOutOfReachError):
                    returned[name] = jobs[name]
                else:
                    yield name, outcome
        finally:
            for outcome in running:
                outcome.cancel()
        if (jobs := returned) and files:
            carried = replace(files, model=Path(files.path).read_bytes())


def _submit(job: Job, voice: VoiceFiles | None, executor: Executor) -> Outcome:
    if isinstance(job, Take):
        return executor.submit(cut_take, Asset.read(job.recording), job.readings)
    assert voice
    return executor.submit(synthesise, voice, job)
