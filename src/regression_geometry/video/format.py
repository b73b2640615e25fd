"""The size and rate of a video."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    width: int  # even, as is the height
    height: int
    fps: int
