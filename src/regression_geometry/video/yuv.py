"""Changed rectangles of the board, converted to BT.709 YUV 4:2:0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom; the last two exclusive

_GRID = 16  # patches start on whole chroma samples, and are wide enough for the same vector code
_SPARE_ROWS = 2  # FFmpeg rounds a picture's last rows differently
_PATCH_OVERHEAD = 25_000  # pixels that convert in the time it takes to set a patch up


@dataclass(frozen=True)
class Patch:
    left: int
    top: int
    height: int  # the frame may have more rows
    frame: av.VideoFrame

    @property
    def area(self) -> int:
        return self.frame.width * self.frame.height


def convert(pixels: NDArray[np.uint8], changed: Iterable[Rectangle]) -> list[Patch]:
    """Patches that cover `changed`, with the values that converting all of `pixels` gives.

    Averaging by area makes each sample depend on its own pixels alone.
    """
    converter = VideoReformatter()
    return [
        Patch(
            left,
            top,
            bottom - top,
            converter.reformat(
                av.VideoFrame.from_numpy_buffer(
                    pixels[top : bottom + _SPARE_ROWS, left:right], "bgra"
                ),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=Interpolation.AREA,
                threads=1,
            ),
        )
        for left, top, right, bottom in _cover(changed, pixels.shape[1], pixels.shape[0])
    ]


class Picture:
    """A whole frame, kept current with patches."""

    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")
        self._planes = _planes(self.frame)

    def paste(self, patches: Iterable[Patch]) -> None:
        for patch in patches:
            for plane, new, step in zip(self._planes, _planes(patch.frame), (1, 2, 2), strict=True):
                top, left = patch.top // step, patch.left // step
                rows = patch.height // step
                plane[top : top + rows, left : left + new.shape[1]] = new[:rows]


def _cover(changed: Iterable[Rectangle], width: int, height: int) -> Sequence[Rectangle]:
    """The rectangles on the grid and inside the frame, or one round them all if that is quicker."""
    snapped = (
        (
            max(left - left % _GRID, 0),
            max(top - top % _GRID, 0),
            min(right + -right % _GRID, width),
            min(bottom + -bottom % _GRID, height),
        )
        for left, top, right, bottom in changed
    )
    parts = [part for part in snapped if part[0] < part[2] and part[1] < part[3]]
    if len(parts) < 2:
        return parts
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    whole = (min(lefts), min(tops), max(rights), max(bottoms))
    return [whole] if _cost(whole) <= sum(map(_cost, parts)) else parts


def _cost(rectangle: Rectangle) -> int:
    left, top, right, bottom = rectangle
    return (right - left) * (bottom - top) + _PATCH_OVERHEAD


def _planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    return [
        np.asarray(memoryview(plane)).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]
