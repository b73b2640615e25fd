"""A track's AAC packets, joined from stretches of speech that are each encoded only once.

A stretch is moved to the nearest packet boundary, by at most 11 ms, so that its packets serve
wherever it stands: in its chapter, in the whole lecture, and after an edit further up.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import repeat

from regression_geometry.cache import Cache, code_key, content_key
from regression_geometry.narration.model import Clip
from regression_geometry.narration.soundtrack import soundtrack
from regression_geometry.publish import aac
from regression_geometry.video.packets import Packet, unpack

Placed = tuple[float, Clip]

_PACKET = aac.PACKET_SAMPLES / aac.SAMPLE_RATE  # seconds
_MARGIN = 2  # packets of silence at either end, in which the encoder's windows come to rest
_LEAST_GAP = (2 * _MARGIN + 3) * _PACKET  # two margins, the priming and rounding
_CODE = ("publish/aac.py", "publish/splice.py", "narration/soundtrack.py", "narration/audio.py")


def spliced_sound(placed: Sequence[Placed], duration: float, cache: Cache) -> Iterator[Packet]:
    """Each clip that is heard within `duration`, at its start time. It ends with the last clip."""
    given = 0
    heard = (
        (start, clip) for start, clip in placed if clip.sound and -clip.duration < start < duration
    )
    for stretch in _stretches(sorted(heard, key=lambda each: each[0])):
        first = round(stretch[0][0] / _PACKET) - _MARGIN
        packets = list(unpack(_encoded(stretch, cache)))
        yield from repeat(aac.silent_packet(), first - given)
        yield from packets[max(given - first, 0) :]
        given = max(given, first + len(packets))


def _stretches(placed: Sequence[Placed]) -> Iterator[list[Placed]]:
    """Runs of clips too close together to be encoded apart."""
    stretch: list[Placed] = []
    end = -math.inf
    for start, clip in placed:
        if stretch and start - end >= _LEAST_GAP:
            yield stretch
            stretch = []
        stretch.append((start, clip))
        end = max(end, start + clip.duration)
    if stretch:
        yield stretch


def _encoded(stretch: Sequence[Placed], cache: Cache) -> bytes:
    margin, origin = _MARGIN * _PACKET, stretch[0][0]
    placed = [(margin + round(start - origin, 4), clip) for start, clip in stretch]
    key = content_key(
        code_key(*_CODE, libraries=("av",)), [(start, clip.sound) for start, clip in placed]
    )
    if (encoded := cache.get(key)) is None:
        length = max(start + clip.duration for start, clip in placed) + margin
        encoded = aac.encode_sound(soundtrack(placed, length, cache))
        cache.put(key, encoded)
    return encoded
