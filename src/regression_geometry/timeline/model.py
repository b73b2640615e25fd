"""A lecture's times, in seconds on its own clock. They do not depend on the frame rate."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from regression_geometry.narration.model import Clip, Word
from regression_geometry.problems import Place

if TYPE_CHECKING:
    from regression_geometry.script.model import Step


def frame_at(seconds: float, fps: int) -> int:
    """The nearest frame. Rounding times, never lengths, keeps errors from adding up."""
    return math.floor(seconds * fps + 0.5 + 1e-3)


def clock(seconds: float) -> str:
    """As `1:05.2`, which scripts and `--at` accept."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


@dataclass(frozen=True)
class TimedAction:
    verb: str
    target: str
    start: float
    end: float
    step: "Step"


@dataclass(frozen=True)
class TimedBeat:
    start: float
    end: float
    clip: Clip
    actions: tuple[TimedAction, ...] = ()
    place: Place | None = None

    @property
    def say(self) -> str:
        """The narration as it is read in captions."""
        return " ".join(word.text for word in self.clip.words)

    @property
    def words(self) -> list[Word]:
        """The clip's words, on the lecture's clock."""
        return [
            replace(word, start=self.start + word.start, end=self.start + word.end)
            for word in self.clip.words
        ]


@dataclass(frozen=True)
class TimedChapter:
    number: int  # from 1
    title: str
    start: float
    end: float
    beats: tuple[TimedBeat, ...]

    def frames(self, fps: int) -> range:
        return range(frame_at(self.start, fps), frame_at(self.end, fps))


@dataclass(frozen=True)
class Timeline:
    title: str
    chapters: tuple[TimedChapter, ...]
    language: str = "en"

    @property
    def duration(self) -> float:
        return self.chapters[-1].end
