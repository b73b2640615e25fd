from itertools import pairwise

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.narration.model import Clip, Word
from regression_geometry.publish.captions import Caption, captions, srt, webvtt
from regression_geometry.timeline.model import TimedBeat


def beat(texts, lengths=None, gaps=None, start=0.0, rest=0.5):
    words, now = [], 0.0
    for index, text in enumerate(texts):
        length = lengths[index] if lengths else 0.06 * (len(text) + 1)
        words.append(Word(text, text, now, now + length))
        now += length + (gaps[index] if gaps else 0)
    return TimedBeat(start, start + now + rest, Clip(now, tuple(words)))


def lines(say):
    return [caption.lines for caption in captions([beat(say.split())])]


def test_captions_break_at_sentences_and_lines_at_clauses():
    assert lines(
        "The residual is what the line leaves over, and we want it to be small. "
        "So we square each residual, then add up all of the squares."
    ) == [
        ("The residual is what the line leaves over,", "and we want it to be small."),
        ("So we square each residual,", "then add up all of the squares."),
    ]


def test_without_punctuation_a_line_breaks_before_a_phrase():
    assert lines("Every fitted vector lies somewhere in the plane below") == [
        ("Every fitted vector lies somewhere", "in the plane below")
    ]


def test_a_formula_stays_on_one_line():
    texts = [*["Then", "all", "that", "remains", "here", "is"], "ŷ = β₀c₀ + β₁c₁ + e", "again."]
    [caption] = captions([beat(texts)])
    assert any("ŷ = β₀c₀ + β₁c₁ + e" in line for line in caption.lines)


def test_a_caption_starts_on_its_word_and_leaves_in_a_long_pause():
    spoken = beat(["Wait.", "Now", "look."], [1, 1, 1], [5, 0, 0], start=100)
    first, second = captions([spoken, beat([], start=spoken.end)], origin=90)
    assert (first.start, second.start) == (10, 16)
    assert 11 <= first.end <= 12


TEXTS = st.sampled_from(["", "a", "the", "word,", "stop.", "=", "x + y = z", "β̂" * 30]) | st.text(
    "ab .,", max_size=100
)
SECONDS = st.sampled_from([0, 0.2, 0.4]) | st.floats(0, 12)


@given(st.lists(st.lists(st.tuples(TEXTS, SECONDS, SECONDS), min_size=1, max_size=25), max_size=3))
def test_the_rules_hold_for_any_words_and_times(script):
    beats = []
    for words in script:
        beats.append(beat(*zip(*words, strict=True), start=beats[-1].end if beats else 0))
    found = captions(beats)
    shown = "".join(line for caption in found for line in caption.lines)
    assert shown.replace(" ", "") == "".join(b.say for b in beats).replace(" ", "")
    for caption in found:
        assert 0 < caption.end - caption.start <= 7
        assert 1 <= len(caption.lines) <= 2
        assert all(0 < len(line) <= 42 for line in caption.lines)
    assert all(one.end <= following.start + 1e-9 for one, following in pairwise(found))


def test_the_formats():
    found = [Caption(0.25, 3661.9996, ("R² < 1", "& more"))]
    assert srt(found) == "1\n00:00:00,250 --> 01:01:02,000\nR² < 1\n& more\n\n"
    assert webvtt(found) == "WEBVTT\n\n00:00:00.250 --> 01:01:02.000\nR² &lt; 1\n&amp; more\n\n"


AWKWARD = ["<b>bold</b> &amp; x<y", "00:00:05,000 --> 00:00:06,000", "$10 # * _ @ [[ a < b > c"]


@pytest.mark.parametrize(("suffix", "write"), [("srt", srt), ("vtt", webvtt)])
def test_text_stays_text_when_decoded(tmp_path, suffix, write):
    path = tmp_path / f"captions.{suffix}"
    found = [Caption(index, index + 0.5, (text,)) for index, text in enumerate(AWKWARD)]
    path.write_text(write(found), encoding="utf-8")
    with av.open(str(path)) as file:
        packets = [packet for packet in file.demux() if packet.size]
        events = [event.ass.decode() for packet in packets for event in packet.decode()]
        assert [packet.pts * packet.time_base for packet in packets] == [0, 1, 2]
    assert [event.split(",", 8)[8].replace("\u2060", "") for event in events] == AWKWARD
