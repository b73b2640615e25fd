import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.cache import Cache
from regression_geometry.narration.audio import decode, loudness, resample, to_pcm
from regression_geometry.narration.model import Clip, Line
from regression_geometry.narration.soundtrack import SAMPLE_RATE, soundtrack
from regression_geometry.narration.speech import Speech
from regression_geometry.publish.aac import PACKET_SAMPLES
from regression_geometry.publish.mp4 import write_mp4
from regression_geometry.publish.splice import spliced_sound
from regression_geometry.video.encoder import SegmentEncoder
from regression_geometry.video.format import Format


@given(st.lists(st.floats(-3, 12), max_size=4), st.floats(0.001, 12))
def test_each_clip_is_at_its_time_in_a_track_of_the_exact_length(
    tmp_path_factory, starts, duration
):
    cache = Cache(tmp_path_factory.getbasetemp() / "track")
    ramp = (np.arange(2 * SAMPLE_RATE) % 1024 / 8192).astype(np.float32)
    cache.put("ramp", Speech(2, (), SAMPLE_RATE, to_pcm(ramp)).pack())
    expected = np.zeros(20 * SAMPLE_RATE)
    for start in starts:
        expected[round(start * SAMPLE_RATE) + 3 * SAMPLE_RATE :][: len(ramp)] += ramp
    placed = [(0, Clip(1)), *((start, Clip(2, (), "ramp")) for start in starts)]
    track = np.concatenate(list(soundtrack(placed, duration, cache)))
    assert np.array_equal(track, expected[3 * SAMPLE_RATE :][: round(duration * SAMPLE_RATE)])


def test_the_meter_reads_a_full_scale_tone_as_the_standard_says():
    tone = np.sin(2 * np.pi * 997 * np.arange(10 * 22_050) / 22_050).astype(np.float32)
    assert loudness(tone, 22_050) == pytest.approx(-3.01, abs=0.2)


@pytest.mark.parametrize(
    "says", [["Six."], ["So, the sum of squares is as small as possible.", "Why?", "Look. Think."]]
)
def test_encoded_speech_is_level_prompt_and_free_of_clicks(booth, tmp_path, says):
    clips = booth.say(*map(Line, says))
    starts = np.cumsum([0.5, *(clip.duration + 0.4 for clip in clips)])
    placed = list(zip(starts[:-1], clips, strict=True))
    format, path = Format(16, 16, 30), tmp_path / "a.mp4"
    picture = SegmentEncoder(format)
    picture.add(np.zeros((16, 16, 4), np.uint8), [(0, 0, 16, 16)])
    picture.hold(int(starts[-1] * format.fps))
    sound = spliced_sound(placed, starts[-1], booth.cache)
    write_mp4(
        path, format, [picture.finish()], sound, title="", chapters=[], captions=[], language="en"
    )
    heard = decode(path.read_bytes(), SAMPLE_RATE, 60)

    assert loudness(heard, SAMPLE_RATE) == pytest.approx(-16, abs=1)
    assert np.abs(resample(heard, SAMPLE_RATE, 4 * SAMPLE_RATE)).max() < 10 ** (-1 / 20)
    for start, clip in placed:
        moved = round(start * SAMPLE_RATE / PACKET_SAMPLES) * PACKET_SAMPLES
        first, last = round(start * SAMPLE_RATE), moved + round(clip.duration * SAMPLE_RATE)
        assert np.argmax(np.abs(heard[first:]) > 0.02) < 0.05 * SAMPLE_RATE
        for joint in moved, last:
            assert np.abs(np.diff(heard[joint - 24 : joint + 24])).max() < 0.01
