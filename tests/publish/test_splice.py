import av
import numpy as np
import pytest
from decoding import complaints
from hypothesis import example, given
from hypothesis import strategies as st

from regression_geometry.cache import Cache
from regression_geometry.narration.audio import to_pcm
from regression_geometry.narration.model import Clip
from regression_geometry.narration.speech import Speech
from regression_geometry.publish import aac
from regression_geometry.publish.splice import spliced_sound

RATE = aac.SAMPLE_RATE
TIME = np.arange(RATE // 4) / RATE
CHIRP = 0.4 * np.sin(2 * np.pi * (300 + 3000 * TIME) * TIME) * np.hanning(len(TIME)) ** 0.3
CLIP = Clip(0.25, (), "chirp")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    cache = Cache(tmp_path_factory.mktemp("cache"))
    cache.put("chirp", Speech(0.25, (), RATE, to_pcm(CHIRP)).pack())
    return cache


def decode(sound):
    encoder = av.CodecContext.create("aac", "w")
    aac.configure(encoder)
    encoder.open()
    decoder = av.CodecContext.create("aac", "r")
    decoder.extradata = encoder.extradata
    packets = [*sound, *[aac.silent_packet()] * 3]
    with complaints() as logged:
        frames = [f for content, _ in packets for f in decoder.decode(av.Packet(content))]
    assert logged == []
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])[aac.PRIMING_SAMPLES :]


@given(st.floats(0, 0.1), st.lists(st.floats(0.03, 0.3), max_size=4))
@example(0, [0.15, 0.149, 0.15])
def test_each_clip_is_heard_whole_near_its_time_with_nothing_between(cache, first, gaps):
    starts = np.cumsum([first, *(gap + CLIP.duration for gap in gaps)]).tolist()
    sound = spliced_sound([(0, Clip(1)), *((start, CLIP) for start in starts)], 3, cache)
    rest = decode(sound)
    for start in starts:
        low = max(round((start - 0.011) * RATE), 0)
        near = rest[low : round((start + 0.011) * RATE) + len(CHIRP)]
        near[np.correlate(near, CHIRP).argmax() :][: len(CHIRP)] -= CHIRP
    assert np.abs(rest).max() < 0.04


def test_moved_clips_are_not_encoded_again(cache, monkeypatch):
    list(spliced_sound([(0.5, CLIP)], 1, cache))
    monkeypatch.setattr(aac, "encode_sound", None)
    heard = decode(spliced_sound([(-0.125, CLIP), (0.7, CLIP), (0.99 + 0.5, CLIP)], 1.6, cache))
    loud = [np.abs(heard[round(at * RATE) :][:480]).max() > 0.2 for at in (0, 0.4, 0.8, 1.2, 1.58)]
    assert loud == [True, False, True, False, True]
