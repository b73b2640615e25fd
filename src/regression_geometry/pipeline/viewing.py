"""Looking at a lecture without encoding it: its plans and single frames."""

from collections.abc import Sequence
from pathlib import Path

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Pixels, picture
from regression_geometry.board.plan import Plan
from regression_geometry.pipeline import footage, timing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError
from regression_geometry.script.model import Lecture
from regression_geometry.timeline.model import TimedChapter, clock, frame_at
from regression_geometry.video.format import Format


def sound_plan(lecture: Lecture, timed: TimedChapter, settings: Settings) -> Plan:
    """The plan that `render` draws."""
    chapter = next(chapter for chapter in lecture.chapters if chapter.number == timed.number)
    return footage.order_for(lecture, chapter, timed, settings).plan(Findings())


def still(script: Path, seconds: float, settings: Settings) -> Pixels:
    lecture = timing.sound_lecture(script, settings)
    fps, frame = settings.format.fps, frame_at(seconds, settings.format.fps)
    exact: set[int] = set()
    timeline = timing.timeline_of(lecture, {}, settings, Findings())
    while True:  # the real speech may move the frame into another chapter
        timed = next(
            (c for c in timeline.chapters if frame < c.frames(fps).stop), timeline.chapters[-1]
        )
        if timed.number in exact:
            break
        exact.add(timed.number)
        timeline = timing.exact_timeline(lecture, exact, settings)
    frames = timed.frames(fps)
    if frame > frames.stop:
        raise LectureError.of(f"the lecture ends at {clock(timeline.duration)}")
    board = Board(sound_plan(lecture, timed, settings))
    return frame_picture(board, min(frame, frames.stop - 1) - frames.start, settings.format)


def frame_picture(board: Board, frame: int, format: Format) -> Pixels:
    return picture(board.drawings(frame), board.background, format.width, format.height)


def settled_frames(plan: Plan, timed: TimedChapter, fps: int) -> Sequence[int]:
    """For each beat, its last frame at rest, before any clearing away that ends it."""
    first, changing = timed.frames(fps).start, plan.changing()
    frames = []
    for beat in timed.beats:
        shown = [action for action in beat.actions if action.verb not in ("hide", "clear")]
        acted = max([beat.start, *(action.end for action in shown)])
        exits = (a.start for a in beat.actions if a not in shown and a.start > beat.start + 1)
        end = min([beat.end, *(start for start in exits if start >= acted)])
        earliest, last = (max(frame_at(time, fps) - first - 1, 0) for time in (acted, end))
        at_rest = (f for f in range(last, earliest - 1, -1) if not {f, f + 1} <= changing)
        frames.append(next(at_rest, last))
    return frames
