"""Word times without a voice, at about the default voice's pace."""

import re
from collections.abc import Sequence

from regression_geometry.narration import pacing
from regression_geometry.narration.speech import Span, Speech

# Seconds, measured on the default voice.
_PER_LETTER = 0.051
_PER_SYLLABLE = 0.02
_PER_WORD = 0.043
_PER_COMMA = 0.39
_PER_SENTENCE = 0.17
_PER_DIGIT = 0.35
_PER_ZERO = 0.1  # round numbers are quick to say
# The voice may be this much quicker than the estimate, so only a plain overrun is refused.
_BENEFIT_OF_DOUBT = 0.55


def spoken_length(words: str) -> float:
    return (
        _PER_LETTER * sum(map(str.isalpha, words))
        + _PER_SYLLABLE * len(re.findall(r"[aeiouy]+", words.lower()))
        + _PER_WORD * len(words.split())
        + _PER_DIGIT * len(re.findall(r"[1-9]", words))
        + _PER_ZERO * words.count("0")
    )


def estimate(tokens: Sequence[str], speed: float, slot: float | None) -> Speech:
    lengths = [spoken_length(token) / speed for token in tokens]
    rests = [token.endswith(pacing.COMMAS) * _PER_COMMA / speed for token in tokens]
    sentences = list(pacing.sentences(tokens))
    for sentence in sentences:
        lengths[sentence.stop - 1] += _PER_SENTENCE / speed
    speech, pauses = sum(lengths) + sum(rests), len(sentences) - 1
    if not any(map(pacing.has_sound, tokens)):
        return Speech(0.0, ((0.0, 0.0),) * len(tokens))
    pacing.require_room(speech * _BENEFIT_OF_DOUBT, pauses, slot, len(tokens))
    pace = pacing.fit(speech, pauses, slot)
    stretch = pace.stretch
    if slot is not None:
        stretch = min(stretch, (slot - pacing.BREATH - pauses * pace.pause) / speech)

    spans: list[Span] = []
    now = 0.0
    for sentence in sentences:
        for length, rest in zip(lengths[sentence], rests[sentence], strict=True):
            spans.append((now, now + length * stretch))
            now += (length + rest) * stretch
        now += pace.pause
    return Speech(spans[-1][1], tuple(spans))
