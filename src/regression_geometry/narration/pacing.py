"""How fast a beat is spoken, and how long its pauses last. Times are in seconds."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regression_geometry.problems import LectureError

BREATH = 0.2  # always left before the next pin
_EASY_BREATH = 0.8  # left before the next pin when there is time to spare
_LONGEST_SENTENCE = 600  # characters; a voice's memory grows with the square of this

COMMAS = (",", ";", ":")
_CLOSERS = "\"'”’»)]"
_STOPS = tuple(".?!…。？！؟।")
_ABBREVIATION = re.compile(r"\W*((\w\.){2,}|(cf|dr|fig|mrs?|ms|prof|st|vs)\.)", re.IGNORECASE)


@dataclass(frozen=True)
class Pace:
    stretch: float  # multiplies the length of the speech
    pause: float  # between sentences

    def length(self, speech: float, pauses: int) -> float:
        return speech * self.stretch + pauses * self.pause


NATURAL = Pace(1.0, 0.5)
FASTEST = Pace(0.8, 0.25)
SLOWEST = Pace(1.06, 1.2)


def sentences(words: Sequence[str]) -> Iterator[slice]:
    """Where each sentence lies among the words. An endless one is cut."""
    sounding = [end for end, word in enumerate(words, 1) if has_sound(word)]
    first = letters = 0
    for end, word in enumerate(words[: max(sounding, default=1) - 1], 1):
        letters += len(word) * has_sound(word)
        stops = word.rstrip(_CLOSERS).endswith(_STOPS) and not _ABBREVIATION.fullmatch(word)
        longest = _LONGEST_SENTENCE / 2 if word.endswith(COMMAS) else _LONGEST_SENTENCE
        if (stops and letters) or letters > longest:
            yield slice(first, end)
            first, letters = end, 0
    yield slice(first, len(words))


def has_sound(text: str) -> bool:
    return any(map(str.isalnum, text))


def fit(speech: float, pauses: int, slot: float | None) -> Pace:
    """The pace nearest to the natural one that suits the slot, or the fastest if none does."""
    if slot is None:
        return NATURAL
    natural = NATURAL.length(speech, pauses)
    target = min(max(natural, slot - _EASY_BREATH), slot - BREATH)
    bound = FASTEST if target < natural else SLOWEST
    reach = bound.length(speech, pauses) - natural
    share = min((target - natural) / reach, 1) if reach else 0
    return Pace(
        NATURAL.stretch + share * (bound.stretch - NATURAL.stretch),
        NATURAL.pause + share * (bound.pause - NATURAL.pause),
    )


def require_room(speech: float, pauses: int, slot: float | None, words: int) -> None:
    """Refuse speech that overruns its slot even at the fastest pace."""
    shortest = FASTEST.length(speech, pauses)
    if slot is not None and (excess := shortest + BREATH - slot) > 0:
        cut = min(words, math.ceil(words * excess / shortest))
        raise overrun("speech, even sped up,", excess, slot, cut)


def overrun(what: str, excess: float, slot: float, words: int) -> LectureError:
    cut = f"cut about {words} word{'s' * (words != 1)}" if words else "shorten it"
    return LectureError.of(
        f"the {what} is {max(excess, 0.1):.1f} s too long for its {slot:.1f} s slot",
        f"{cut}, or start the next beat later",
    )
