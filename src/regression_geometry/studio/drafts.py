"""A script as it was last saved, timed with whatever speech is ready."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from regression_geometry.narration.model import Clip
from regression_geometry.pipeline import footage, timing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError, Problem
from regression_geometry.script.load import load
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.script.source import LARGEST_SCRIPT_BYTES
from regression_geometry.text import read_text
from regression_geometry.video.orders import ChapterOrder


@dataclass(frozen=True)
class Reading:
    lecture: Lecture
    source: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Draft:
    reading: Reading
    orders: Sequence[ChapterOrder]  # one for each chapter
    unvoiced: frozenset[int]  # the chapters in which some times are estimates
    warnings: tuple[Problem, ...]

    def order(self, number: int) -> ChapterOrder:
        """That chapter, or the nearest if it has been deleted."""
        return self.orders[min(max(number, 1), len(self.orders)) - 1]


def read(script: Path, settings: Settings) -> Reading:
    findings = Findings()
    try:
        source = read_text(script, LARGEST_SCRIPT_BYTES)
        lecture = load(script, findings, settings.voice)
    except LectureError as error:
        findings.add(*error.problems)
        raise LectureError(*findings) from None
    return Reading(lecture, source, tuple(findings))


class Narrator:
    """Remembers each beat's clip, so that an edit costs only the beats that it changed."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._clips: dict[object, Clip] = {}

    def draft(self, reading: Reading) -> Draft:
        """Makes no speech. Raises if the script has errors."""
        lecture, settings, findings = reading.lecture, self._settings, Findings()
        findings.add(*reading.problems)
        clips, unvoiced = {}, set()
        for chapter in lecture.chapters:
            keys = _keys(lecture, chapter)
            if not self._clips.keys() >= set(keys):
                for cached in timing.already_narrated(lecture, [chapter], settings).values():
                    self._clips.update(zip(keys, cached, strict=True))
            known = [self._clips.get(key) for key in keys]
            if None in known:
                unvoiced.add(chapter.number)
            guesses = iter(self._estimated(lecture, chapter, known, findings))
            clips[chapter.number] = [clip or next(guesses) for clip in known]
        timeline = timing.timeline_of(lecture, clips, settings, findings)
        if findings.errors:
            raise LectureError(*findings)
        orders = [
            footage.order_for(lecture, chapter, timed, settings)
            for chapter, timed in zip(lecture.chapters, timeline.chapters, strict=True)
        ]
        return Draft(reading, orders, frozenset(unvoiced), tuple(findings))

    def speak(
        self, lecture: Lecture, chapter: Chapter, executor: Executor, on_step: Callable[[], None]
    ) -> None:
        """The slow part. `on_step` is called after each beat, and may raise to give up."""
        settings = replace(self._settings, progress=lambda *_: on_step())
        clips = timing.narrated(lecture, [chapter], settings, executor)[chapter.number]
        self._clips.update(zip(_keys(lecture, chapter), clips, strict=True))

    def forget(self) -> None:
        self._clips = {}

    def _estimated(
        self, lecture: Lecture, chapter: Chapter, known: Sequence[Clip | None], findings: Findings
    ) -> list[Clip]:
        """Clips for just the beats that have none."""
        if all(known):
            return []
        guesses = timing.estimated(lecture, chapter, self._settings, findings)
        return [guess for guess, clip in zip(guesses, known, strict=True) if clip is None]


def _keys(lecture: Lecture, chapter: Chapter) -> list[object]:
    lines = [replace(beat.line, place=None) for beat in chapter.beats]
    take = tuple(line for line in lines if line.shares_recording)
    voice = [digest for path, digest in lecture.files.items() if ".onnx" in path.suffixes]
    return [
        (
            lecture.speaker,
            *voice,
            line,
            line.recording and lecture.files.get(line.recording),
            line.shares_recording and (take, index),
        )
        for index, line in enumerate(lines)
    ]
