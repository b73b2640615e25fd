"""How x264 is set up and called."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.codec.context import Flags
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc

from regression_geometry.video.format import Format
from regression_geometry.video.packets import Packet

FINEST, FINE, COARSE = 13, 18, 26  # quantisers; one step is about 1 dB

_CYCLE = 16  # frames after which H.264's frame number wraps, with one reference frame
# That number is the four bits after the first seven of a slice header, which starts at byte 5.
_HEADER, _NUMBER_SHIFT = slice(5, 7), 5
_SETTINGS = {
    # A repeat must not depend on the picture, and each frame must come back at once.
    "bframes": 0,
    "ref": 1,
    "weightp": 0,
    "scenecut": 0,
    "keyint": "infinite",
    "force-cfr": 1,
    # Sub-pixel motion and deblocking each pass over the whole frame, however little has changed.
    "subme": 0,
    "no-deblock": 1,
    "partitions": "p8x8,i4x4",
    "8x8dct": 0,
    "chroma-qp-offset": -2,  # against smears behind coloured lines
    "annexb": 0,  # as MP4 stores it
    "chromaloc": 1,  # centred, as averaging by area leaves it
}


def configure(context: VideoCodecContext, format: Format, quantisers: Sequence[int] = ()) -> None:
    """Apply the settings that all segments and the file's header must share.

    The keyframe is `FINE`. `quantisers` are for the frames after it, from `FINEST` to `COARSE`.
    """
    context.width, context.height, context.pix_fmt = format.width, format.height, "yuv420p"
    context.framerate, context.time_base = format.fps, Fraction(1, format.fps)
    context.colorspace, context.color_range = Colorspace.ITU709, ColorRange.MPEG
    context.color_primaries, context.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    context.thread_count = 1
    context.flags |= Flags.global_header
    # `ipratio` sets how far below `qp` a zone may go, and lowers the keyframe's zone by as much.
    reach = COARSE - FINEST
    zones = (f"{n},{n},q={level}" for n, level in enumerate([FINE + reach, *quantisers]))
    settings = _SETTINGS | {"qp": COARSE, "ipratio": 2 ** (reach / 6), "zones": "/".join(zones)}
    context.options = {
        "preset": "superfast",
        "x264-params": ":".join(f"{name}={value}" for name, value in settings.items()),
    }


def start(format: Format, quantisers: Sequence[int] = ()) -> VideoCodecContext:
    context = av.CodecContext.create("libx264", "w")
    configure(context, format, quantisers)
    return context


def encode(context: VideoCodecContext, frame: av.VideoFrame) -> Packet:
    frame.pts = context.frame_num
    (packet,) = context.encode(frame)
    return bytes(packet), packet.is_keyframe


def renumber(packet: Packet, number: int) -> Packet:
    """The packet as it would be `number` frames after its keyframe.

    x264 counts only the frames it sees, and a decoder may refuse a gap. The bits around the number
    are never all zero, so no escape bytes come or go.
    """
    content, is_key = packet
    if is_key:
        return packet
    others = int.from_bytes(content[_HEADER]) & ~(_CYCLE - 1 << _NUMBER_SHIFT)
    header = (others | number % _CYCLE << _NUMBER_SHIFT).to_bytes(2)
    return content[: _HEADER.start] + header + content[_HEADER.stop :], False


@cache
def repeat(format: Format) -> Packet:
    """A packet that says only "as before", taken from a flat clip."""
    context = start(format)
    grey = np.full((format.height * 3 // 2, format.width), 128, np.uint8)
    frame = av.VideoFrame.from_numpy_buffer(grey, "yuv420p")
    encode(context, frame)
    return encode(context, frame)
