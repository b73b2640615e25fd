"""The encoder's copy of the board, in BT.709 YUV, kept current one rectangle at a time."""

from collections.abc import Iterable

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from regression_geometry.video.format import Format

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom; the last two exclusive

_GRID = 16


class YuvPicture:
    def __init__(self, format: Format) -> None:
        self.frame = av.VideoFrame(format.width, format.height, "yuv420p")
        self._planes = _planes(self.frame)
        self._converter = VideoReformatter()

    def update(self, pixels: NDArray[np.uint8], changed: Iterable[Rectangle]) -> None:
        """Convert the changed parts of B, G, R, unused pixels."""
        for left, top, right, bottom in changed:
            left, top = max(left, 0) // _GRID * _GRID, max(top, 0) // _GRID * _GRID
            right, bottom = -(-max(right, 0) // _GRID) * _GRID, -(-max(bottom, 0) // _GRID) * _GRID
            source = pixels[top:bottom, left:right]
            if not source.size:
                continue
            part = self._converter.reformat(
                av.VideoFrame.from_numpy_buffer(source, "bgra"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=Interpolation.AREA,
                threads=1,
            )
            for plane, new, step in zip(self._planes, _planes(part), (1, 2, 2), strict=True):
                plane[top // step : bottom // step, left // step : right // step] = new


def _planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    return [
        np.asarray(memoryview(plane)).reshape(plane.height, -1)[:, : plane.width]
        for plane in frame.planes
    ]
