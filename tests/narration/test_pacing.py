from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.narration import pacing
from regression_geometry.narration.estimate import estimate
from regression_geometry.narration.synthesis import whole_frames
from regression_geometry.problems import LectureError


@given(st.floats(0.1, 60), st.integers(0, 6), st.floats(0.3, 3))
def test_speech_fits_its_slot_at_a_bounded_pace_or_is_refused(speech, pauses, ratio):
    slot = pacing.NATURAL.length(speech, pauses) * ratio
    pace = pacing.fit(speech, pauses, slot)
    assert pacing.FASTEST.stretch - 1e-9 <= pace.stretch <= pacing.SLOWEST.stretch + 1e-9
    assert pacing.FASTEST.pause - 1e-9 <= pace.pause <= pacing.SLOWEST.pause + 1e-9
    if pace.length(speech, pauses) + pacing.BREATH > slot + 1e-9:
        with pytest.raises(LectureError, match="too long"):
            pacing.require_room(speech, pauses, slot, words=10)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is three. x is not.", ["It is three.", "x is not."]),
        ('Ask "why?" Then stop', ['Ask "why?"', "Then stop"]),
        ("Ask Dr. Fisher, e.g. today.", ["Ask Dr. Fisher, e.g. today."]),
        ("... Yes. ...", ["... Yes. ..."]),
    ],
)
def test_sentences(text, expected):
    words = text.split()
    assert [" ".join(words[part]) for part in pacing.sentences(words)] == expected


def test_an_endless_sentence_is_cut():
    assert max(part.stop - part.start for part in pacing.sentences(["word"] * 2000)) < 200


@given(
    st.lists(st.text("ab1., —", max_size=8), min_size=1, max_size=30),
    st.none() | st.floats(0, 20),
)
def test_estimated_words_are_in_order_and_inside_the_slot(tokens, slot):
    try:
        speech = estimate(tokens, 1, slot)
    except LectureError:
        assert slot < estimate(tokens, 1, None).duration + pacing.BREATH
        return
    times = [0, *(time for span in speech.spans for time in span), speech.duration]
    assert len(speech.spans) == len(tokens)
    assert all(earlier <= later + 1e-9 for earlier, later in pairwise(times))
    assert slot is None or speech.duration <= slot


@given(st.lists(st.floats(0.05, 20), min_size=1, max_size=50), st.integers(1, 500))
def test_frames_add_up_exactly(lengths, total):
    frames = whole_frames(np.array(lengths, np.float32), total)
    assert frames.sum() == total
    assert frames.min() >= 0
