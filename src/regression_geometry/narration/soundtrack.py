"""Clips laid out on one track."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from regression_geometry.cache import Cache
from regression_geometry.narration.model import Clip
from regression_geometry.narration.speech import Speech
from regression_geometry.problems import LectureError

SAMPLE_RATE = 48_000
_BLOCK = 5 * SAMPLE_RATE


def soundtrack(
    placed: Sequence[tuple[float, Clip]], duration: float, cache: Cache
) -> Iterator[NDArray[np.float32]]:
    """Mono blocks, `duration` seconds in all, with each clip at its start time.

    Whatever lies before zero or after the end is left out.
    """
    total = round(duration * SAMPLE_RATE)
    waiting = sorted(
        (
            (round(start * SAMPLE_RATE), clip.sound)
            for start, clip in placed
            if clip.sound and start + clip.duration > 0
        ),
        reverse=True,
    )
    playing: list[tuple[int, NDArray[np.float32]]] = []
    for first in range(0, total, _BLOCK):
        block = np.zeros(min(_BLOCK, total - first), np.float32)
        end = first + len(block)
        while waiting and waiting[-1][0] < end:
            start, key = waiting.pop()
            playing.append((start, _samples(key, cache)))
        for start, samples in playing:
            heard = samples[max(first - start, 0) : end - start]
            block[max(start - first, 0) :][: len(heard)] += heard
        playing = [(start, samples) for start, samples in playing if start + len(samples) > end]
        yield block


def _samples(key: str, cache: Cache) -> NDArray[np.float32]:
    from regression_geometry.narration.audio import from_pcm, resample

    packed = cache.get(key)
    if packed is None:
        raise LectureError.of("some speech was removed from the cache while in use", "run again")
    speech = Speech.unpack(packed)
    return resample(from_pcm(speech.pcm), speech.rate, SAMPLE_RATE)
