"""H.264 at a constant frame rate, in which frames that repeat are spliced in, not encoded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from regression_geometry.video import x264
from regression_geometry.video.format import Format
from regression_geometry.video.packets import Packet, pack
from regression_geometry.video.yuv import Converter, Patch, Picture, Rectangle

_SETTLED_SECONDS = 0.15
_WAITING_CELLS = 1_500_000  # 96 MB
_SPARSE = 0.03  # share of pixels at edges up to which the coarse quantiser keeps about 44 dB


@dataclass
class _Change:
    patch: Patch
    quantiser: int  # if it does not stay
    frames: int = 1  # for which it stays on screen


class SegmentEncoder:
    """Encodes one stretch of video, which starts with a keyframe.

    Movement is quantised coarsely, and pictures that stay on screen finely, which wipes out the
    traces that the movement left. x264 must be told which is which before it starts, so changes
    wait here as patches. When too many are waiting they are encoded, and a new keyframe follows.
    """

    def __init__(self, format: Format) -> None:
        self._format = format
        self._converter = Converter(format.width, format.height)
        self._picture = Picture(format.width, format.height)
        self._waiting: list[_Change] = []
        self._waiting_cells = 0
        self._packets: list[Packet] = []

    def add(self, pixels: NDArray[np.uint8], changed: Sequence[Rectangle]) -> None:
        """Append a frame of B, G, R, unused pixels that differs from the last only in `changed`."""
        if not (patch := self._converter.convert(pixels, changed)):
            self.hold(1)
            return
        if self._waiting_cells > _WAITING_CELLS:
            self._encode_waiting()
        self._waiting.append(_Change(patch, _moving_quantiser(pixels)))
        self._waiting_cells += len(patch.rows)

    def hold(self, frames: int) -> None:
        """Repeat the last frame, which takes no encoding."""
        if not self._waiting:
            raise ValueError("a segment cannot start with a repeat")
        self._waiting[-1].frames += frames

    def finish(self) -> bytes:
        """The segment, one packet a frame, as `packets.unpack` reads it."""
        self._encode_waiting()
        return pack(self._packets)

    def _encode_waiting(self) -> None:
        changes, self._waiting, self._waiting_cells = self._waiting, [], 0
        settled = _SETTLED_SECONDS * self._format.fps
        quantisers = [x264.FINEST if c.frames >= settled else c.quantiser for c in changes]
        context = x264.start(self._format, quantisers[1:])
        packets: list[Packet] = []
        for change in changes:
            self._picture.paste(change.patch)
            packets.append(x264.encode(context, self._picture.frame))
            packets += [x264.repeat(self._format)] * (change.frames - 1)
        self._packets += (x264.renumber(packet, number) for number, packet in enumerate(packets))


def _moving_quantiser(pixels: NDArray[np.uint8]) -> int:
    """Errors arise only at edges, so a crowded or a small picture needs a finer quantiser."""
    green = pixels[::29, :, 1].copy()
    edges = np.count_nonzero(green[:, 1:] != green[:, :-1]) / green.size
    return max(x264.COARSE - math.ceil(10 * math.log10(max(edges / _SPARSE, 1))), x264.FINE)
