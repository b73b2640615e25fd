"""One property of the board through time. Frames are whole numbers, in half-open ranges."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

_MOST_SAMPLES = 24  # of one change


class Change(NamedTuple):
    """Frame `start` is the first to differ, and frame `end - 1` shows the goal."""

    start: int
    end: int
    goal: Any
    linear: bool = False

    def progress(self, frame: int) -> float:
        share = (frame - self.start + 1) / (self.end - self.start)
        return share if self.linear else smooth(share)


@dataclass(frozen=True)
class Blend:
    """Part way between two values that are not numbers."""

    old: Any
    new: Any
    share: float


@dataclass(frozen=True)
class Track:
    """Changes in order of their start. One that begins during another takes over gradually."""

    initial: Any = None
    changes: tuple[Change, ...] = ()

    def at(self, frame: int) -> Any:
        value, under_way = self._since_settled(frame, frame + 1)
        for change in under_way:
            value = mix(value, change.goal, change.progress(frame))
        return value

    def goal_at(self, frame: int) -> Any:
        """The value once the changes that have begun are over."""
        value, under_way = self._since_settled(frame, frame + 1)
        return under_way[-1].goal if under_way else value

    def cut(self, start: int, end: int) -> "Track":
        """The frames from `start` to `end`, counted from 0, with no trace of the others."""
        initial, changes = self._since_settled(start, end)
        return Track(
            initial, tuple(c._replace(start=c.start - start, end=c.end - start) for c in changes)
        )

    def then(self, start: int, end: int, goal: Any, linear: bool = False) -> "Track":
        start = max(start, self.changes[-1].start) if self.changes else start
        return Track(
            self.initial, (*self.changes, Change(start, max(end, start + 1), goal, linear))
        )

    def jump(self, frame: int, goal: Any) -> "Track":
        return self.then(frame, frame + 1, goal)

    def _since_settled(self, frame: int, end: int) -> tuple[Any, tuple[Change, ...]]:
        """The last goal reached by `frame`, and the later changes that start before `end`."""
        last = first = bisect_right(self.changes, end - 1, key=_start)
        while first and self.changes[first - 1].end - 1 > frame:
            first -= 1
        return (self.changes[first - 1].goal if first else self.initial), self.changes[first:last]


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def clamp(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def mix(old: Any, new: Any, share: float) -> Any:
    """Floats and tuples of them move. From None there is nowhere to move, so it jumps."""
    if old is None or old is new:
        return new
    if isinstance(new, float):
        return old + (new - old) * share
    if isinstance(new, tuple):
        return tuple(mix(a, b, share) for a, b in zip(old, new, strict=True))
    return Blend(old.new if isinstance(old, Blend) else old, new, share)


def latest(value: Any) -> Any:
    return value.new if isinstance(value, Blend) else value


def samples(changes: Iterable[Change], start: int, end: int, spacing: int = 15) -> list[int]:
    """Frames that stand for a stretch: its first, and a few through each change to its last."""
    frames = {start}
    for change in changes:
        if change.end > start and change.start < end:
            length = change.end - change.start
            count = min(max(length // spacing, 1), _MOST_SAMPLES)
            frames.update(change.start + (length - 1) * (n + 1) // count for n in range(count))
    return sorted({min(max(frame, start), end - 1) for frame in frames})


def _start(change: Change) -> int:
    return change.start
