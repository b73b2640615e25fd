"""Puts beats and actions on the lecture's clock."""

import math
from collections.abc import Sequence
from dataclasses import replace

from regression_geometry.fields import LONGEST_LECTURE_SECONDS
from regression_geometry.narration.model import Clip
from regression_geometry.problems import Findings, LectureError, Problem
from regression_geometry.script.actions import Set
from regression_geometry.script.model import Beat, Chapter, Step
from regression_geometry.timeline.cues import cue_word
from regression_geometry.timeline.model import TimedAction, TimedBeat, TimedChapter, frame_at

_SLACK = 1e-3


def schedule(
    chapter: Chapter, clips: Sequence[Clip], origin: float, fps: int, findings: Findings
) -> TimedChapter:
    """Time a chapter that starts at `origin`.

    Whatever is not pinned lasts a whole number of frames, at 15, 30 and 60 fps alike. So a preview
    has the final timing, and a longer sentence moves what follows without changing a frame of it.
    """
    grid = 15 if fps % 15 == 0 else fps
    beats: list[TimedBeat] = []
    free = origin
    for beat, clip in zip(chapter.beats, clips, strict=True):
        start = free
        if beat.start is not None:
            with findings.at(beat.place):
                _check_pin(origin + beat.start, beats, "this beat's `start`")
                start = origin + beat.start
        if beats:
            beats[-1] = replace(beats[-1], end=start)
        actions = _actions(beat, clip, start, findings)
        busy = max([clip.duration, *(action.end - start for action in actions)])
        free = start + _whole_frames(busy + beat.pause, grid)
        beats.append(TimedBeat(start, free, clip, actions, beat.place))

    end = origin + _whole_frames(free - origin, grid)
    if chapter.duration is not None:
        with findings.at(chapter.place):
            _check_pin(origin + chapter.duration, beats, "the chapter's `duration`")
            if frame_at(origin + chapter.duration, fps) == frame_at(origin, fps):
                message = f"the chapter lasts less than a frame at {fps} frames a second"
                raise LectureError.of(message, "lengthen `duration`, or raise --fps")
            end = origin + chapter.duration
    if end > LONGEST_LECTURE_SECONDS:
        message = f"the lecture is over the limit of {LONGEST_LECTURE_SECONDS // 3600} hours"
        raise LectureError(*findings, Problem(message, chapter.place))
    beats[-1] = replace(beats[-1], end=end)
    kept = tuple(_ending_by(end, beat, findings) for beat in beats)
    return TimedChapter(chapter.number, chapter.title, origin, end, kept)


def _whole_frames(seconds: float, fps: int) -> float:
    return max(math.ceil(seconds * fps - _SLACK), 1) / fps


def _check_pin(pin: float, earlier: list[TimedBeat], name: str) -> None:
    if not earlier:
        return
    last = earlier[-1]
    if pin <= last.start:
        raise LectureError.of(f"{name} is not after the start of the beat before")
    if (excess := last.start + last.clip.duration - pin) > _SLACK:
        raise LectureError.of(
            f"this speech runs {excess:.1f} s past the next pinned time",
            "shorten it, or move the pin",
            last.place,
        )


def _actions(beat: Beat, clip: Clip, start: float, findings: Findings) -> tuple[TimedAction, ...]:
    actions = []
    set_at: dict[str, float] = {}
    for step in beat.steps:
        offset = 0.0
        with findings.at(step.place):
            offset = _offset(step, beat, clip)
            # `say` was filled in before any time was known, by taking the sets as listed.
            for name, _ in step.values:
                if offset < set_at.get(name, 0):
                    raise LectureError.of(f"list the sets of '{name}' in the order they happen")
                set_at[name] = offset
        action = step.action
        target = ", ".join(action.set if isinstance(action, Set) else action.targets)
        begin = start + offset
        actions.append(TimedAction(action.key, target, begin, begin + action.seconds, step))
    return tuple(sorted(actions, key=lambda timed: timed.start))


def _offset(step: Step, beat: Beat, clip: Clip) -> float:
    is_heard = clip.words or not beat.line.say.strip()  # else the speech's fault is reported
    word = cue_word(step.cue, step.action.nth, clip.words).start if step.cue and is_heard else 0.0
    return max(round(word + step.action.at, 3), 0.0)


def _ending_by(end: float, beat: TimedBeat, findings: Findings) -> TimedBeat:
    """Hurry any action that would outlast a pinned chapter, so that its last frame is settled."""
    for action in beat.actions:
        if action.start >= end:
            message = f"this starts {action.start - end:.1f} s after its chapter ends"
            findings.add(Problem(message, action.step.place, "lessen `at`, or lengthen `duration`"))
    kept = (replace(a, end=min(a.end, end)) for a in beat.actions if a.start < end)
    return replace(beat, actions=tuple(kept))
