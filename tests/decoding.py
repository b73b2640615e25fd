"""Help for tests that decode finished video."""

import zlib
from contextlib import contextmanager

import av
import av.logging
import numpy as np

SAMPLE_RATE = 48_000


@contextmanager
def complaints():
    """Yield a list that gathers FFmpeg's warnings and errors, which PyAV otherwise drops."""
    before = av.logging.get_level()
    av.logging.set_level(av.logging.WARNING)
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture(local=False) as logged:
            yield logged
    finally:
        av.logging.set_level(before)


@contextmanager
def opened(path):
    """A video that must be read without a warning."""
    with complaints() as logged, av.open(str(path)) as file:
        yield file
    assert logged == []


def frames(path, numbers=None):
    """The decoded frames by number: those asked for, or all."""
    with opened(path) as file:
        decoded = enumerate(file.decode(video=0))
        return {n: frame for n, frame in decoded if numbers is None or n in numbers}


def frame_digests(path):
    with opened(path) as file:
        return [zlib.crc32(frame.to_ndarray()) for frame in file.decode(video=0)]


def luma(frame):
    return frame.to_ndarray()[: frame.height].astype(float)


def rgb(frame):
    return frame.to_ndarray(format="rgb24").astype(int)


def psnr(frame, picture):
    """Of a frame's luma against an RGB picture's, by BT.709 in the limited range."""
    exact = 16 + picture @ np.array([0.2126, 0.7152, 0.0722]) * 219 / 255
    return 10 * np.log10(255**2 / max(np.mean((luma(frame) - exact) ** 2), 1e-9))


def sound(path):
    with opened(path) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def onset(samples, after):
    """The first time from `after` at which something is heard."""
    first = max(round(after * SAMPLE_RATE), 0)
    return (first + np.flatnonzero(np.abs(samples[first:]) > 0.02)[0]) / SAMPLE_RATE


def marks(path):
    with opened(path) as file:
        return [
            (c["metadata"]["title"], *(float(c[end] * c["time_base"]) for end in ("start", "end")))
            for c in file.chapters()
        ]


def captions(path):
    """(start, end, text) in milliseconds, from an MP4's track or an SRT or WebVTT file."""
    with opened(path) as file:
        found = []
        for packet in file.demux(subtitles=0):
            text = bytes(packet)[2 if path.suffix == ".mp4" else 0 :].decode()
            if text:
                times = packet.pts, packet.pts + packet.duration
                found.append((*(round(t * packet.time_base * 1000) for t in times), text))
        return found
