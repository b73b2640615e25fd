"""Puts a lecture on the clock, with its voice or with estimates."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path

from regression_geometry.narration.model import NO_VOICE, Clip, Line
from regression_geometry.narration.narrate import FASTEST_SPEED, language_of, narrate
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError, suggest
from regression_geometry.script.load import load
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.timeline.model import Timeline
from regression_geometry.timeline.schedule import schedule
from regression_geometry.workers import workers

Clips = dict[int, list[Clip]]  # by chapter number

_MARGIN_OF_ERROR = 1.15  # of an estimate


class _NotCachedError(Exception):
    pass


def sound_lecture(script: Path, settings: Settings) -> Lecture:
    findings = Findings()
    lecture = load(script, findings, settings.voice)
    findings.raise_errors()
    return lecture


def chosen(lecture: Lecture, names: Sequence[str]) -> list[Chapter]:
    """The chapters that `--chapter` names, by number or by part of the title. All if none."""
    numbers = set()
    for name in names:
        found = [c for c in lecture.chapters if name.casefold() in c.title.casefold()]
        found = [c for c in found if c.title.casefold() == name.casefold()] or found
        if name.isdecimal() and int(name) <= max(len(lecture.chapters), 99):
            found = [c for c in lecture.chapters if c.number == int(name)]
        if len(found) != 1:
            message = (
                f"'{name}' names {len(found)} chapters"
                if found
                else f"there is no chapter '{name}'"
            )
            titles = (f"{c.number} ({c.title})" for c in found or lecture.chapters)
            raise LectureError.of(message, suggest("", titles))
        numbers.add(found[0].number)
    return [chapter for chapter in lecture.chapters if chapter.number in numbers or not names]


def narrated(
    lecture: Lecture,
    chapters: Sequence[Chapter],
    settings: Settings,
    executor: Executor,
    before_slow_work: Callable[[], None] = lambda: None,
) -> Clips:
    def progress(done: int, total: int) -> None:
        if not done:
            before_slow_work()
        settings.progress("Narrating", done, total)

    lines = [[beat.line for beat in chapter.beats] for chapter in chapters]
    clips = narrate(lines, lecture.speaker, settings.cache, executor, progress)
    return {chapter.number: own for chapter, own in zip(chapters, clips, strict=True)}


def voiced(lecture: Lecture, chapters: Sequence[Chapter], settings: Settings) -> Clips:
    """As `narrated`, on workers of its own."""
    with workers(settings.jobs, settings.scheduler) as executor:
        return narrated(lecture, chapters, settings, executor)


def already_narrated(lecture: Lecture, chapters: Iterable[Chapter], settings: Settings) -> Clips:
    """The clips of those chapters whose speech is all in the cache."""

    def refuse() -> None:
        raise _NotCachedError

    clips: Clips = {}
    for chapter in chapters:
        try:
            clips |= narrated(lecture, [chapter], settings, Executor(), refuse)
        except (_NotCachedError, LectureError):
            continue
    return clips


def estimated(
    lecture: Lecture, chapter: Chapter, settings: Settings, findings: Findings
) -> list[Clip]:
    """Word times with no voice and no aligner. A beat that cannot be spoken is left silent."""
    has_pins = chapter.duration or any(beat.start for beat in chapter.beats)
    say = partial(
        narrate,
        speaker=replace(lecture.speaker, voice=NO_VOICE),
        cache=settings.cache,
        executor=Executor(),
        language=language_of(lecture.speaker),
    )

    def guess(line: Line) -> Clip:
        # Near a pin, a guess that is too slow would refuse a script that the real speech fits.
        hurry = FASTEST_SPEED if line.recording else 1 if line.slot else _MARGIN_OF_ERROR
        speed = min(line.speed * hurry, FASTEST_SPEED) if has_pins else line.speed
        with findings.at(line.place):
            return say([[Line(line.say, line.place, line.slot, speed)]])[0][0]
        return Clip()

    return [guess(beat.line) for beat in chapter.beats]


def timeline_of(
    lecture: Lecture, clips: Mapping[int, list[Clip]], settings: Settings, findings: Findings
) -> Timeline:
    """Chapters without clips are timed by estimate, only so that the others can be placed."""
    chapters, origin = [], 0.0
    for chapter in lecture.chapters:
        own = findings if chapter.number in clips else Findings()
        spoken = clips.get(chapter.number) or estimated(lecture, chapter, settings, own)
        chapters.append(schedule(chapter, spoken, origin, settings.format.fps, own))
        origin = chapters[-1].end
    return Timeline(lecture.title, tuple(chapters), language_of(lecture.speaker))


def exact_timeline(lecture: Lecture, numbers: Collection[int], settings: Settings) -> Timeline:
    """A timeline exact for these chapters. It narrates them, and what decides their start."""
    needed = [
        chapter
        for chapter in lecture.chapters
        if chapter.number in numbers or (chapter.number < max(numbers) and not chapter.duration)
    ]
    findings = Findings()
    timeline = timeline_of(lecture, voiced(lecture, needed, settings), settings, findings)
    findings.raise_errors()
    return timeline
