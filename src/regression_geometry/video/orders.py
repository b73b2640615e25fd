"""What is sent to workers. They alone import the board, which is slow to load."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from regression_geometry.cache import code_key, content_key
from regression_geometry.problems import Findings
from regression_geometry.script.model import Chapter, Style
from regression_geometry.timeline.model import TimedChapter, frame_at
from regression_geometry.video.format import Format

if TYPE_CHECKING:
    from regression_geometry.board.plan import Plan

_PICTURE_CODE = ("board", "objects", "regression", "typeset", "values", "video")


class Segment(NamedTuple):
    start: int  # frames from the start of its chapter
    end: int
    key: str
    work: bytes = b""  # for `draw`


@dataclass(frozen=True)
class ChapterOrder:
    chapter: Chapter
    timed: TimedChapter
    style: Style
    format: Format
    subtitles: tuple[tuple[int, int, str], ...] | None = None

    @property
    def code(self) -> str:
        libraries = ("av", "numpy", "pycairo", "typst")
        return code_key(*_PICTURE_CODE, "markup.py", "theme.py", libraries=libraries)

    @property
    def beat_frames(self) -> list[int]:
        return [self.frame(beat.start) for beat in self.timed.beats]

    @cached_property
    def key(self) -> str:
        """Changes with anything that could change the chapter's segments."""
        actions = [
            (self.frame(action.start), self.frame(action.end), action.step)
            for beat in self.timed.beats
            for action in beat.actions
        ]
        board = self.chapter.variables, self.chapter.objects, sorted(self.chapter.own_objects)
        times = self.beat_frames, self.frame(self.timed.end), actions, self.subtitles
        return content_key(self.code, self.format, self.style, board, times)

    def frame(self, seconds: float) -> int:
        return frame_at(seconds, self.format.fps) - frame_at(self.timed.start, self.format.fps)

    def plan(self, findings: Findings) -> "Plan":
        """Adds what it finds, and raises the errors."""
        from regression_geometry.board.planning import plan_chapter

        fps = self.format.fps
        plan = plan_chapter(self.chapter, self.timed, self.style, fps, findings, self.subtitles)
        findings.raise_errors()
        assert plan
        return plan


def cut(order: ChapterOrder) -> list[Segment]:
    from regression_geometry.video.segment import cut_chapter

    return cut_chapter(order)


def draw(work: bytes) -> bytes:
    from regression_geometry.video.segment import draw_segment

    return draw_segment(work)
