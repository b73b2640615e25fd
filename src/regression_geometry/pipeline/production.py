"""From a script to its files."""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from regression_geometry.pipeline import footage, timing
from regression_geometry.pipeline.folder import OutputFolder
from regression_geometry.pipeline.publishing import Publisher, Reel
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError
from regression_geometry.script.load import load
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.timeline.model import Timeline


def produce(
    script: Path, settings: Settings, folder: OutputFolder, executor: Executor
) -> tuple[Lecture, Path | None]:
    """Returns the lecture and, if it is out of date, its full video."""
    findings = Findings()
    lecture = load(script, findings, settings.voice)
    if findings.errors:
        rehearse(lecture, lecture.chapters, settings, executor, findings)
    wanted = timing.chosen(lecture, settings.chapters)
    excerpts = _excerpts(wanted, settings.beats) if settings.beats else {}
    wanted = [chapter for chapter in wanted if not excerpts or chapter.number in excerpts]
    try:
        clips = timing.narrated(
            lecture,
            wanted,
            settings,
            executor,
            lambda: rehearse(lecture, wanted, settings, executor),
        )
    except LectureError as error:
        findings.add(*error.problems)
        rehearse(lecture, wanted, settings, executor, findings)
        raise
    others = [chapter for chapter in lecture.chapters if chapter.number not in clips]
    clips |= timing.already_narrated(lecture, others, settings)
    timeline = timing.timeline_of(lecture, clips, settings, findings)
    reels = _reels(lecture, timeline, wanted, settings, executor, findings)
    findings.raise_errors()

    publisher = Publisher(lecture, timeline, settings, folder)
    if settings.beats:
        reels = [reel.excerpt(excerpts[reel.timed.number], settings.format.fps) for reel in reels]
        footage.draw((part for reel in reels for part in reel.segments), settings, executor)
        publisher.excerpt(reels, settings.beats)
        return lecture, None
    footage.draw((part for reel in reels for part in reel.segments), settings, executor)
    if all(c.number in clips and folder.has(publisher.chapter_name(c)) for c in others):
        rest = _reels(lecture, timeline, others, settings, executor, findings, to_draw=False)
        if all(r.segments and footage.are_drawn(r.segments, settings.cache) for r in rest):
            every = sorted([*reels, *rest], key=lambda reel: reel.timed.number)
            publisher.lecture_files(every, executor)
            return lecture, None
    publisher.chapter_files(reels)
    is_missed = folder.has(publisher.video_name) or not settings.is_preview
    return lecture, folder.path / publisher.video_name if is_missed else None


def rehearse(
    lecture: Lecture,
    chapters: Sequence[Chapter],
    settings: Settings,
    executor: Executor,
    findings: Findings | None = None,
) -> None:
    """Plan with estimated word times, and raise every error that needs no voice to be found."""
    findings = findings or Findings()
    clips = {c.number: timing.estimated(lecture, c, settings, findings) for c in chapters}
    timeline = timing.timeline_of(lecture, clips, settings, findings)
    _reels(lecture, timeline, chapters, settings, executor, findings, to_draw=False)
    findings.raise_errors()


def _reels(
    lecture: Lecture,
    timeline: Timeline,
    chapters: Sequence[Chapter],
    settings: Settings,
    executor: Executor,
    findings: Findings,
    to_draw: bool = True,
) -> list[Reel]:
    timed = {chapter.number: chapter for chapter in timeline.chapters}
    orders = [footage.order_for(lecture, c, timed[c.number], settings) for c in chapters]
    found = footage.segments_of(orders, settings.cache, executor, findings, to_draw)
    return [Reel(order.timed, segments) for order, segments in zip(orders, found, strict=True)]


def _excerpts(chapters: Sequence[Chapter], span: tuple[int, int]) -> dict[int, list[int]]:
    """The indices in each chapter of these beats, which are counted through all the chapters."""
    beats = [(chapter.number, index) for chapter in chapters for index in range(len(chapter.beats))]
    if span[1] > len(beats):
        raise LectureError.of(f"there is no beat {span[1]}, only {len(beats)}")
    excerpts: dict[int, list[int]] = {}
    for number, index in beats[span[0] - 1 : span[1]]:
        excerpts.setdefault(number, []).append(index)
    return excerpts
