"""H.264 at a constant frame rate, in which frames that repeat are not encoded."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.codec.context import Flags
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from numpy.typing import NDArray

from regression_geometry.video.format import Format
from regression_geometry.video.packets import pack
from regression_geometry.video.yuv import Rectangle, YuvPicture

CODEC = "libx264"
_CYCLE = 16  # frames after which H.264's frame number wraps, with one reference frame


def configure(context: VideoCodecContext, format: Format) -> None:
    """Apply the settings that all segments and the file's header must share."""
    context.width, context.height, context.pix_fmt = format.width, format.height, "yuv420p"
    context.framerate, context.time_base = format.fps, Fraction(1, format.fps)
    context.colorspace, context.color_range = Colorspace.ITU709, ColorRange.MPEG
    context.color_primaries, context.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    context.thread_count = 1
    context.flags |= Flags.global_header
    context.options = {
        "preset": "ultrafast",
        "x264-params": "qp=22:cabac=1:bframes=0:weightp=0:ref=1:scenecut=0:keyint=infinite"
        ":force-cfr=1:annexb=0:chromaloc=1",
    }


class SegmentEncoder:
    """Encodes one stretch of video, which starts with its only keyframe."""

    def __init__(self, format: Format) -> None:
        self._format = format
        self._picture = YuvPicture(format)
        self._context = _open(format)
        self._packets: list[bytes] = []
        self._held = 0

    def add(self, pixels: NDArray[np.uint8], changed: Sequence[Rectangle]) -> None:
        """Append a frame of B, G, R, unused pixels that differs from the last only in `changed`."""
        if not changed:
            self.hold(1)
            return
        # x264 numbers only the frames it sees, so only whole cycles can be slipped past it.
        for _ in range(self._held % _CYCLE):
            self._packets.append(_encode(self._context, self._picture.frame))
            self._held -= 1
        self._splice_held()
        self._picture.update(pixels, changed)
        self._packets.append(_encode(self._context, self._picture.frame))

    def hold(self, frames: int) -> None:
        """Repeat the last frame."""
        if frames and not self._packets:
            raise ValueError("a segment cannot start with a repeat")
        self._held += frames

    def finish(self) -> bytes:
        """The segment, one packet a frame, as `packets.unpack` reads it."""
        self._splice_held()
        return pack(self._packets)

    def _splice_held(self) -> None:
        first = len(self._packets)
        self._packets += (
            _repeats(self._format)[index % _CYCLE] for index in range(first, first + self._held)
        )
        self._held = 0


@cache
def _repeats(format: Format) -> tuple[bytes, ...]:
    """For each frame number, a packet that says only "as before", taken from a flat clip."""
    context = _open(format)
    grey = np.full((format.height * 3 // 2, format.width), 128, np.uint8)
    frame = av.VideoFrame.from_numpy_buffer(grey, "yuv420p")
    _keyframe, *packets = (_encode(context, frame) for _ in range(_CYCLE + 1))
    return (packets[-1], *packets[:-1])


def _open(format: Format) -> VideoCodecContext:
    context = av.CodecContext.create("libx264", "w")
    configure(context, format)
    context.open()
    return context


def _encode(context: VideoCodecContext, frame: av.VideoFrame) -> bytes:
    frame.pts = context.frame_num
    (packet,) = context.encode(frame)  # these settings leave x264 no delay
    return bytes(packet)
