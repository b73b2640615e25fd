from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.cache import Cache
from regression_geometry.narration import readings
from regression_geometry.narration.audio import loudness
from regression_geometry.narration.model import Clip, Line, Speaker
from regression_geometry.narration.narrate import narrate
from regression_geometry.narration.soundtrack import SAMPLE_RATE, soundtrack
from regression_geometry.narration.spoken import Token
from regression_geometry.problems import LectureError, Place

SAYS = [
    "We begin with five observed pairs.",
    "The cosine of the angle is 0.75, so the fit is homoscedastic.",
    "Now square each residual and add them up.",
]


def track(placed, duration, cache):
    return np.concatenate(list(soundtrack(placed, duration, cache)))


@pytest.fixture(scope="module")
def take(tmp_path_factory, save_sound):
    """Three beats at an uneven pace, quiet and with hiss, whose word times are known."""
    folder = tmp_path_factory.mktemp("take")
    cache = Cache(folder)
    lines = [Line(say, speed=speed) for say, speed in zip(SAYS, [0.8, 1.2, 1], strict=True)]
    with ThreadPoolExecutor(1) as executor:
        (clips,) = narrate([lines], Speaker(), cache, executor)
    starts = np.cumsum([1.0, *(clip.duration + 0.7 for clip in clips)])
    samples = track(list(zip(starts, clips, strict=False)), starts[-1], cache) * 0.1
    samples += np.random.default_rng(0).normal(0, 1e-4, len(samples))
    path = save_sound(folder / "take one.m4a", samples, "aac", 44_100, "stereo")
    first = samples[: round((starts[1] - 0.1) * SAMPLE_RATE)]
    return SimpleNamespace(path=path, clips=clips, starts=starts, first=first)


def shared(take, says):
    return [
        Line(say, Place("a.yaml", number), recording=take.path, shares_recording=True)
        for number, say in enumerate(says, 1)
    ]


def assert_like(clip, truth, within):
    errors = [abs(a.start - b.start) for a, b in zip(clip.words, truth.words, strict=True)]
    assert np.median(errors) < within
    assert clip.duration == pytest.approx(truth.duration, abs=0.15)


def test_one_take_is_cut_into_level_beats_among_synthetic_ones(booth, take):
    before = take.path.read_bytes()
    first, silent, second, third = shared(take, [SAYS[0], "", *SAYS[1:]])
    clips = booth.say(first, silent, second, Line("An aside."), third)
    assert clips[1] == Clip()
    for clip, truth in zip(clips[::2], take.clips, strict=True):
        assert_like(clip, truth, within=0.06)
        sound = track([(0, clip)], clip.duration, booth.cache)
        assert loudness(sound, SAMPLE_RATE) == pytest.approx(-16, abs=0.5)
    assert take.path.read_bytes() == before
    assert booth.say(first, second, third, voice="none")[2] == replace(clips[4], sound=None)
    assert booth.executor.submitted == 0


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_s16le", 16_000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "stereo"),
        ("a.wav", "pcm_f32le", 44_100, "stereo"),
        ("a.mp3", "libmp3lame", 22_050, "mono"),
        ("a.m4a", "aac", 48_000, "mono"),
        ("ä 声.FLAC", "flac", 32_000, "stereo"),
    ],
)
def test_every_format_gives_the_same_beat(
    booth, take, save_sound, tmp_path, name, codec, rate, layout
):
    path = save_sound(tmp_path / name, take.first, codec, rate, layout)
    assert_like(*booth.say(Line(SAYS[0], recording=path)), take.clips[0], within=0.06)

    # The ending is whole, even if the file stops with the last word.
    spoken = take.clips[0].duration
    save_sound(path, take.first[: round((1 + spoken) * SAMPLE_RATE)], codec, rate, layout)
    (clip,) = booth.say(Line(SAYS[0], recording=path))
    assert clip.duration > spoken - 0.01


@pytest.mark.parametrize(
    ("says", "line"),
    [
        ([SAYS[0], "Each column of the matrix is a vector in its own right.", SAYS[2]], 2),
        ([SAYS[0], "This sentence was never recorded at all.", *SAYS[1:]], 2),
        ([*SAYS[:2], SAYS[2] + " Then divide by the number of points."], 3),
        (SAYS[:2], 2),
    ],
    ids=["other words", "a beat left out", "cut short", "speech left over"],
)
def test_a_mismatch_names_its_beat(booth, take, says, line):
    with pytest.raises(LectureError, match="does not say") as caught:
        booth.say(*shared(take, says))
    assert [problem.place.line for problem in caught.value.problems] == [line]


@pytest.mark.parametrize("timed", [0, 3])
def test_times_given_by_hand_need_no_aligner(booth, take, monkeypatch, timed):
    monkeypatch.setattr(readings, "find_spec", lambda name: None)
    lines = shared(take, SAYS)
    with pytest.raises(LectureError, match="pocketsphinx"):
        booth.say(*lines)
    for index, (start, truth) in enumerate(zip(take.starts, take.clips, strict=False)):
        phrase = " ".join(SAYS[index].upper().split()[timed : timed + 2])
        times = ((phrase, start + truth.words[timed].start),)
        lines[index] = replace(lines[index], word_times=times)
    for clip, truth in zip(booth.say(*lines), take.clips, strict=True):
        assert clip.words[timed].start == pytest.approx(truth.words[timed].start, abs=0.05)
        assert_like(clip, truth, within=0.3)


@pytest.mark.parametrize(
    ("times", "message"),
    [
        ([("cosign", 5)], "did you mean 'cosine'"),
        ([("the", 5)], "more than once"),
        ([("angle", 5), ("cosine", 6)], "order"),
        ([("angle", 500)], "lasts"),
        ([("angle", -1)], "cannot be said"),
    ],
)
def test_faulty_times(booth, take, times, message):
    with pytest.raises(LectureError, match=message):
        booth.say(Line(SAYS[1], recording=take.path, word_times=tuple(times)))


@given(st.lists(st.tuples(st.text("ab c,", max_size=3), st.floats()), min_size=1, max_size=3))
def test_any_times_are_refused_or_put_in_order(take, times):
    tokens = [Token(word, word, word, word) for word in ["a", "b,", "a", "c"]]
    try:
        found = readings.reading(Line("", word_times=tuple(times)), take.path, tokens, "en")
    except LectureError:
        return
    timed, seconds = zip(*found.given, strict=True)
    assert list(timed) == sorted(set(timed))
    assert list(seconds) == sorted(time for _, time in times)


def test_an_edited_recording_is_picked_up_and_must_fit_its_slot(booth, take, save_sound, tmp_path):
    line = Line("", slot=2, recording=save_sound(tmp_path / "a.flac", take.first[:96_000], "flac"))
    assert booth.say(line)[0].duration == pytest.approx(1, abs=0.1)
    save_sound(line.recording, take.first, "flac")
    with pytest.raises(LectureError, match=r"recording is \d\.\d s too long"):
        booth.say(line)


def test_files_without_speech_are_refused(booth, save_sound, tmp_path):
    (tmp_path / "empty.wav").write_bytes(b"")
    (tmp_path / "text.mp3").write_text("not a sound")
    save_sound(tmp_path / "silent.wav", np.zeros(SAMPLE_RATE), "pcm_s16le")
    names = "empty.wav", "text.mp3", "silent.wav"
    with pytest.raises(LectureError) as caught:
        booth.say(*(Line("Hello.", recording=tmp_path / name) for name in names))
    assert {problem.message.split()[0] for problem in caught.value.problems} == set(names)


def test_a_playlist_cannot_name_another_file(booth, take, save_sound, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_sound(tmp_path / "other.wav", take.first, "pcm_s16le")
    (tmp_path / "list.wav").write_bytes(b"ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(LectureError, match="not a sound file"):
        booth.say(Line(SAYS[0], recording=tmp_path / "list.wav"))
