"""A lecture's sound as AAC packets."""

from collections.abc import Iterable
from functools import cache

import av
import numpy as np
from av.audio.codeccontext import AudioCodecContext
from av.codec.context import Flags
from numpy.typing import NDArray

from regression_geometry.video.packets import Packet, pack, unpack

SAMPLE_RATE = 48_000
PACKET_SAMPLES = 1024
PRIMING_SAMPLES = 1024  # what the encoder puts before the first sample


def configure(context: AudioCodecContext) -> None:
    """Apply the settings that the packets and the file's header must share."""
    context.sample_rate, context.layout, context.format = SAMPLE_RATE, "mono", "fltp"
    context.bit_rate = 96_000
    context.thread_count = 1
    context.flags |= Flags.bitexact
    context.options = {"aac_coder": "fast"}


def encode_sound(blocks: Iterable[NDArray[np.float32]]) -> bytes:
    """Encode mono 48 kHz sound, given in blocks of any length."""
    context = av.CodecContext.create("aac", "w")
    configure(context)
    contents: list[bytes] = []
    for block in blocks:
        if len(block):
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block)[None], "fltp", "mono")
            frame.sample_rate = SAMPLE_RATE
            contents += map(bytes, context.encode(frame))
    contents += map(bytes, context.encode(None))
    return pack([(content, True) for content in contents])


@cache
def silent_packet() -> Packet:
    return list(unpack(encode_sound([np.zeros(4 * PACKET_SAMPLES, np.float32)])))[2]
