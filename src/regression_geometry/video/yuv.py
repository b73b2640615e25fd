"""The pixels that have changed, converted to BT.709 YUV 4:2:0.

A moving line crosses a large rectangle but alters few pixels of it. So changes are found in cells
of 16 by 2 pixels, which are packed into a small picture, converted, and put back in their places.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

Rectangle = tuple[int, int, int, int]  # left, top, right, bottom; the last two exclusive

CELL_WIDTH = 16
_PACKED_CELLS = 64  # across the packed picture


class Patch(NamedTuple):
    rows: NDArray[np.intp]  # of cells
    columns: NDArray[np.intp]
    planes: list[NDArray[Any]]  # upper luma, lower luma, U and V, with one item for each cell


class Converter:
    """Remembers the last frame, to tell what has changed."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        padded = width + -width % CELL_WIDTH
        self._last = np.zeros((height, padded // 2), np.uint64)  # two pixels to an item
        self._differs = np.zeros(self._last.shape, np.bool_)
        self._reformatter = VideoReformatter()
        self._is_first = True

    def convert(self, pixels: NDArray[np.uint8], changed: Iterable[Rectangle]) -> Patch | None:
        """The cells that differ within the rectangles; all of them the first time."""
        pairs = pixels.reshape(self._height, -1).view(np.uint64)
        cells = np.full((self._height // 2, self._last.shape[1] * 2 // CELL_WIDTH), self._is_first)
        changed = [(0, 0, self._width, self._height)] if self._is_first else changed
        self._is_first = False
        for left, top, right, bottom in changed:
            top, bottom = max(top, 0) // 2, -(-min(bottom, self._height) // 2)
            left, right = max(left, 0) // CELL_WIDTH, -(-min(right, self._width) // CELL_WIDTH)
            band, span = slice(2 * top, 2 * bottom), CELL_WIDTH // 2
            area = band, slice(left * span, min(right * span, self._width // 2))
            np.not_equal(pairs[area], self._last[area], out=self._differs[area])
            self._last[area] = pairs[area]
            flags = self._differs.view(np.uint64)[band, left:right]  # eight flags to a cell's row
            cells[top:bottom, left:right] |= (flags[0::2] | flags[1::2]) != 0
        rows, columns = np.divmod(np.flatnonzero(cells), cells.shape[1])
        return Patch(rows, columns, self._planes(rows, columns)) if len(rows) else None

    def _planes(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> list[NDArray[Any]]:
        source = _cells(self._last, 4 * CELL_WIDTH)
        # One band more than is needed, as FFmpeg rounds a picture's last rows differently.
        bands = -(-len(rows) // _PACKED_CELLS) + 1
        upper = np.resize(2 * rows * source.shape[1] + columns, (bands, 1, _PACKED_CELLS))
        packed = source.take(upper + np.array([[0], [source.shape[1]]]))
        frame = self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(
                packed.view(np.uint8).reshape(2 * bands, -1, 4), "bgra"
            ),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=Interpolation.AREA,  # so that each sample depends on its own pixels alone
            threads=1,
        )
        return [plane[:, :_PACKED_CELLS].flatten()[: len(rows)] for plane in _cell_planes(frame)]


class Picture:
    """A whole frame, kept current with patches."""

    def __init__(self, width: int, height: int) -> None:
        self.frame = av.VideoFrame(width, height, "yuv420p")  # its rows are padded to whole cells
        self._planes = _cell_planes(self.frame)

    def paste(self, patch: Patch) -> None:
        for plane, cells in zip(self._planes, patch.planes, strict=True):
            plane[patch.rows, patch.columns] = cells


def _cells(rows: NDArray[Any], size: int) -> NDArray[Any]:
    """The same memory, with `size` bytes to an item."""
    return rows.view(np.dtype((np.void, size)))


def _cell_planes(frame: av.VideoFrame) -> list[NDArray[Any]]:
    y, u, v = (np.asarray(memoryview(plane)).reshape(plane.height, -1) for plane in frame.planes)
    luma = _cells(y, CELL_WIDTH)
    return [luma[0::2], luma[1::2], _cells(u, CELL_WIDTH // 2), _cells(v, CELL_WIDTH // 2)]
