"""What a recording is expected to say, checked before any sound is read."""

import math
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from regression_geometry.narration.model import Line
from regression_geometry.narration.pacing import has_sound
from regression_geometry.narration.spoken import Token
from regression_geometry.problems import LectureError, Place, suggest

LARGEST_RECORDING_BYTES = 1024**3


@dataclass(frozen=True)
class Reading:
    """One beat of a recording."""

    tokens: tuple[Token, ...]
    given: tuple[tuple[int, float], ...]  # tokens whose start was given by hand, in order
    place: Place | None = field(repr=False)  # left out of cache keys

    @property
    def needs_aligner(self) -> bool:
        return not self.given and any(has_sound(token.voiced) for token in self.tokens)


def reading(line: Line, recording: Path, tokens: Sequence[Token], language: str) -> Reading:
    if not (os.access(recording, os.R_OK) and recording.is_file()):
        alike = (
            path.name for path in recording.parent.glob("*") if path.suffix == recording.suffix
        )
        message = f"the recording {recording} is missing or cannot be read"
        raise LectureError.of(message, suggest(recording.name, alike))
    if recording.stat().st_size > LARGEST_RECORDING_BYTES:
        message = f"the recording {recording.name} is larger than 1 GB"
        raise LectureError.of(message, "split it, or save it as FLAC or M4A")
    found = Reading(tuple(tokens), _given_times(line.word_times, tokens), line.place)
    by_hand = "give the times of some of this beat's words by hand"
    if found.needs_aligner and language != "en":
        raise LectureError.of("words can be found only in English recordings", by_hand)
    if found.needs_aligner and not find_spec("pocketsphinx"):
        raise LectureError.of(
            "finding words in a recording needs pocketsphinx",
            f"run 'pip install pocketsphinx', or {by_hand}",
        )
    return found


def _given_times(
    word_times: Sequence[tuple[str, float]], tokens: Sequence[Token]
) -> tuple[tuple[int, float], ...]:
    """The token at which each quoted phrase starts. The order of the times settles repeats."""
    words = [(i, word) for i, token in enumerate(tokens) for word in _words(token.source)]
    text = [word for _, word in words]
    timed = sorted(word_times, key=lambda pair: pair[1])
    choices = []
    for phrase, time in timed:
        wanted = _words(phrase)
        starts = [words[i][0] for i in range(len(text)) if text[i : i + len(wanted)] == wanted]
        if not wanted or not starts:
            message = f"'{phrase}' is given a time, but the beat does not say it"
            raise LectureError.of(message, suggest(phrase, set(text)))
        if not 0 <= time < math.inf:
            raise LectureError.of(f"'{phrase}' cannot be said at {time:g} s")
        choices.append(starts)

    earliest = [-1]
    for (phrase, time), starts in zip(timed, choices, strict=True):
        if starts[-1] <= earliest[-1]:
            message = f"'{phrase}' is given a time, {time:g} s, that is out of the words' order"
            raise LectureError.of(message, "times must rise from each word to the next")
        earliest.append(next(start for start in starts if start > earliest[-1]))
    chosen = earliest[1:]
    for (phrase, _), starts, first, following in zip(
        timed, choices, chosen, [*chosen, len(tokens)][1:], strict=True
    ):
        if any(first < start < following for start in starts):
            message = f"'{phrase}' is given a time, but the beat says it more than once"
            raise LectureError.of(message, "quote the next word too")
    return tuple((token, time) for token, (_, time) in zip(chosen, timed, strict=True))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())
