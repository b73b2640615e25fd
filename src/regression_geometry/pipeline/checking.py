"""Finds every error and layout problem in a lecture."""

from pathlib import Path

from regression_geometry.board.inspection import inspect
from regression_geometry.pipeline import footage, timing
from regression_geometry.pipeline.settings import PRELOAD, Settings
from regression_geometry.problems import Findings, Problem
from regression_geometry.script.load import load
from regression_geometry.video.orders import ChapterOrder
from regression_geometry.workers import workers


def check(script: Path, settings: Settings) -> Findings:
    """Word times are estimated, unless `settings` names a voice."""
    findings = Findings()
    with findings.at(None), workers(settings.jobs, preload=(*PRELOAD, __name__)) as executor:
        executor.submit(int)
        lecture = load(script, findings, settings.voice)
        chapters = timing.chosen(lecture, settings.chapters) if lecture.chapters else []
        clips = {c.number: timing.estimated(lecture, c, settings, findings) for c in chapters}
        if settings.voice and not findings.errors:
            clips = timing.narrated(lecture, chapters, settings, executor)
        timeline = timing.timeline_of(lecture, clips, settings, findings)
        is_whole = not findings.errors  # or what an error left out would be warned of
        outcomes = [
            executor.submit(
                check_chapter, footage.order_for(lecture, chapter, timed, settings), is_whole
            )
            for chapter, timed in zip(lecture.chapters, timeline.chapters, strict=True)
            if chapter.number in clips
        ]
        for outcome in outcomes:
            findings.add(*outcome.result())
    return findings


def check_chapter(order: ChapterOrder, with_warnings: bool = True) -> tuple[Problem, ...]:
    findings = Findings()
    with findings.at(order.chapter.place):
        plan = order.plan(findings)
        if with_warnings:
            inspect(plan, order.chapter, order.timed, order.format.fps, findings)
    return tuple(findings)
