"""Mono sound as arrays: decoding, resampling and measuring it with PyAV."""

import io
from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile

import av
import av.filter
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

Samples = NDArray[np.float32]
FULL_SCALE = 32768
_FORMATS = "aac,aiff,caf,flac,matroska,mov,mp3,ogg,w64,wav"


def from_pcm(pcm: bytes | memoryview) -> Samples:
    return np.divide(np.frombuffer(pcm, np.int16), FULL_SCALE, dtype=np.float32)


def to_pcm(samples: Samples) -> bytes:
    return (
        np.rint(samples * FULL_SCALE).clip(-FULL_SCALE, FULL_SCALE - 1).astype(np.int16).tobytes()
    )


def decode(content: bytes, rate: int, longest: float) -> Samples:
    """The first sound track of a media file, cut short soon after `longest` seconds."""
    with _opened(content) as container:
        frames = container.decode(container.streams.audio[0])
        return _convert(takewhile(lambda frame: (frame.time or 0) <= longest, frames), rate)


def stated_length(content: bytes) -> float:
    """The seconds that the first sound track's packets claim. A header may only estimate them."""
    with _opened(content) as container:
        track = container.streams.audio[0]
        ticks = sum(packet.duration or 0 for packet in container.demux(track))
        return float(ticks * (track.time_base or 0))


def resample(samples: Samples, rate: int, new_rate: int) -> Samples:
    return samples if rate == new_rate else _convert([_frame(samples, rate)], new_rate)


def frame_power(samples: Samples, size: int) -> Samples:
    """The mean square of each whole frame of `size` samples."""
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    return np.asarray(np.square(frames).mean(axis=1))


def loudness(samples: Samples, rate: int) -> float:
    """Integrated loudness in LUFS, with silence around the sound as there is in a lecture."""
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=rate, format="flt", layout="mono", time_base=Fraction(1, rate)
        ),
        graph.add("ebur128", "metadata=1:framelog=quiet"),
        graph.add("abuffersink"),
    ).configure()
    graph.push(_frame(np.pad(samples, rate * 3 // 10), rate))
    graph.push(None)
    reading = "-70"
    try:
        while True:
            reading = graph.pull().metadata.get("lavfi.r128.I", reading)
    except av.EOFError:
        return float(reading)


def _opened(content: bytes) -> InputContainer:
    # A playlist posing as a recording could otherwise name other files and addresses.
    return av.open(io.BytesIO(content), "r", options={"format_whitelist": _FORMATS})


def _frame(samples: Samples, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples)[None], "flt", "mono")
    frame.sample_rate, frame.pts = rate, 0
    return frame


def _convert(frames: Iterable[av.AudioFrame], rate: int) -> Samples:
    resampler = av.AudioResampler("flt", "mono", rate)
    blocks = [out.to_ndarray()[0] for frame in frames for out in resampler.resample(frame)]
    blocks += [out.to_ndarray()[0] for out in resampler.resample(None)]
    return np.concatenate([np.zeros(0), *blocks], dtype=np.float32)
