"""Captions from word times, and their SRT and WebVTT files."""

import html
import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from regression_geometry.narration.model import Word
from regression_geometry.timeline.model import TimedBeat

LINE_LENGTH = 42
LONGEST = 6.99  # seconds: under 7 even after both ends are rounded
_SHORTEST = 1.0
_READING_SPEED = 17  # characters a second
_LINGER = 0.5  # after the last word; a shorter gap between captions would only flicker

# What it costs to end a line, by the kind of place. Ending a caption there costs twice as much.
_SENTENCE, _CLAUSE, _CONJUNCTION, _PHRASE, _ANYWHERE, _FORMULA, _DANGLING = 0, 2, 4, 6, 10, 16, 24
_EACH_CAPTION = 7

_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.?!…。？！؟][\"'”’»)\]]*$")
_CLAUSE_END = re.compile(r"[,;:—–，、；：،][\"'”’»)\]]*$")
_NUMBER_IN_LIST = re.compile(r"[(\[{]?[−-]?[\d.]+,")
_CONJUNCTIONS = re.compile(
    "and|but|or|so|because|which|that|when|where|while|if|unless|until|although|whether|whose|then"
)
_PHRASE_OPENERS = re.compile(
    "about|across|against|along|as|at|between|by|for|from|in|into|on|onto|than|through|to|under"
    "|with|without|is|are|was|were|has|have|can|will|must|equals"
)
_DETERMINERS = re.compile("an?|the|of|its|our|their|your|my|each|every|no|very|we|minus")
_POSTFIXES = re.compile("(squared|cubed|hat|bar|prime|transpose|inverse|percent|[—–])[,.]?")
_OPERATORS = frozenset("=≈≠<>≤≥+−±×·/")


@dataclass(frozen=True)
class Caption:
    start: float
    end: float
    lines: tuple[str, ...]


class _Piece(NamedTuple):
    """Text that stays on one line. Times count from the beat's start."""

    text: str
    start: float
    end: float
    ends_word: bool


class _Choice(NamedTuple):
    cost: float  # of this caption and all that follow it
    turn: int  # where its first line ends
    stop: int


def captions(beats: Sequence[TimedBeat], origin: float = 0.0) -> list[Caption]:
    """Times count from `origin`. A caption lies inside its beat and depends on that beat alone."""
    return [
        Caption(
            beat.start + caption.start - origin,
            min(beat.start + caption.end, beat.end) - origin,
            caption.lines,
        )
        for beat in beats
        for caption in _Layout(beat).captions()
    ]


def srt(captions: Sequence[Caption]) -> str:
    return "".join(
        f"{number}\n{_span(caption, ',')}\n{_inert_in_srt(_text(caption))}\n\n"
        for number, caption in enumerate(captions, 1)
    )


def webvtt(captions: Sequence[Caption]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_span(caption, '.')}\n{html.escape(_text(caption), quote=False)}\n\n"
        for caption in captions
    )


class _Layout:
    """The cheapest division of one beat into captions and lines. Ranges are half-open."""

    def __init__(self, beat: TimedBeat) -> None:
        length = beat.end - beat.start
        pieces = [piece for word in beat.clip.words for piece in _pieces(word)]
        self.pieces = pieces
        self.starts = [*_distinct_starts(pieces, length), length]
        self.columns = [0, *accumulate(len(piece.text) + 1 for piece in pieces)]
        self.line_ends = [bisect(self.columns, left + LINE_LENGTH + 1) - 1 for left in self.columns]
        self.breaks = [0.0, *(_break_cost(*pair) for pair in pairwise(pieces)), 0.0]
        self.stops = [0, *accumulate(bool(_SENTENCE_END.search(piece.text)) for piece in pieces)]
        silences = (max(0.0, b.start - a.end - 2 * _LINGER) for a, b in pairwise(pieces))
        self.silences = [0.0, *accumulate(silences)]

    def captions(self) -> Iterator[Caption]:
        count = len(self.pieces)
        best = [_Choice(0.0, count, count)] * (count + 1)
        for first in reversed(range(count)):
            best[first] = self._cheapest(first, best)
        first = 0
        while first < count:
            _, turn, stop = best[first]
            lines = (self.pieces[first:turn], self.pieces[turn:stop])
            texts = tuple(" ".join(piece.text for piece in line) for line in lines if line)
            yield Caption(self.starts[first], self._end(first, stop), texts)
            first = stop

    def _cheapest(self, first: int, best: Sequence[_Choice]) -> _Choice:
        """The caption to begin here, given the best for every later piece."""
        one_line = self.line_ends[first]
        stops = range(first + 1, self.line_ends[one_line] + 1)
        floors = sorted((2 * self.breaks[stop] + best[stop].cost, stop) for stop in stops)
        chosen = _Choice(math.inf, first, first)
        for floor, stop in floors:
            if floor + _EACH_CAPTION > chosen.cost:
                break
            if stop == first + 1 or self.pieces[stop - 1].end - self.starts[first] <= LONGEST:
                cost, turn = (0.0, stop) if stop <= one_line else min(self._turns(first, stop))
                chosen = min(chosen, _Choice(floor + cost + self._cost(first, stop), turn, stop))
        return chosen

    def _turns(self, first: int, stop: int) -> Iterator[tuple[float, int]]:
        """Each place where the first line can end, after what it costs."""
        columns = self.columns
        for turn in range(self.line_ends[first], first, -1):
            if self.line_ends[turn] < stop:
                return
            imbalance = 2 * columns[turn] - columns[first] - columns[stop]
            yield self.breaks[turn] + (imbalance / 11) ** 2, turn

    def _cost(self, first: int, stop: int) -> float:
        width, room = self._width(first, stop), self.starts[stop] - self.starts[first]
        runs_on = self.stops[stop - 1] > self.stops[first]
        whole_sentences = self.breaks[first] == self.breaks[stop] == _SENTENCE
        return (
            _EACH_CAPTION
            + max(0, 20 - width) * (0.2 if whole_sentences else 1)  # an orphan
            + max(0.0, _SHORTEST - room) * 100
            + runs_on * (2 if whole_sentences else 12)
            + (self.silences[stop - 1] - self.silences[first]) * 20
        )

    def _width(self, first: int, stop: int) -> int:
        return self.columns[stop] - self.columns[first] - 1

    def _end(self, first: int, stop: int) -> float:
        start, following = self.starts[first], self.starts[stop]
        reading = max(_SHORTEST, self._width(first, stop) / _READING_SPEED)
        end = max(self.pieces[stop - 1].end + _LINGER, start + reading)
        return min(following if following - end < _LINGER else end, start + LONGEST)


def _pieces(word: Word) -> Iterator[_Piece]:
    """A formula may break at its spaces. Its parts share its time by their lengths."""
    if word.text.isalpha() and len(word.text) <= LINE_LENGTH:
        yield _Piece(word.text, word.start, word.end, ends_word=True)
        return
    texts = [part for text in word.text.split() for part in _cut(text)]
    edges = [0, *accumulate(map(len, texts))]
    for text, (left, right) in zip(texts, pairwise(edges), strict=True):
        pace = (word.end - word.start) / edges[-1]
        yield _Piece(text, word.start + left * pace, word.start + right * pace, right == edges[-1])


def _cut(text: str) -> list[str]:
    """Cut text that no line holds into near-equal parts, keeping accents on their letters."""
    if len(text) <= LINE_LENGTH:
        return [text]
    count = math.ceil(len(text) / (LINE_LENGTH - 1))
    cuts = (len(text) * index // count for index in range(1, count))
    edges = [0, *(cut - bool(unicodedata.combining(text[cut])) for cut in cuts), len(text)]
    return [text[left:right] for left, right in pairwise(edges)]


def _distinct_starts(pieces: Sequence[_Piece], length: float) -> list[float]:
    """Words may share a time, but a caption that lasts no time would never be shown."""
    step = min(0.01, length / max(1, len(pieces)))
    starts: list[float] = []
    for index, piece in enumerate(pieces):
        earliest = starts[-1] + step if starts else 0.0
        starts.append(min(max(piece.start, earliest), length - step * (len(pieces) - index)))
    return starts


def _break_cost(before: _Piece, after: _Piece) -> float:
    left, right = before.text.lower(), after.text.lower()
    if not before.ends_word or left in _OPERATORS or right in _OPERATORS:
        return _FORMULA + (0 if right in _OPERATORS or left.endswith(",") else 6)
    if _SENTENCE_END.search(left) and not after.text[0].islower():
        return _SENTENCE
    if _POSTFIXES.fullmatch(right):
        return _DANGLING
    if _NUMBER_IN_LIST.fullmatch(left) and right.lstrip("−-")[:1].isdigit():
        return _ANYWHERE
    if _CLAUSE_END.search(left) or _SENTENCE_END.search(left):
        return _CLAUSE
    if _DETERMINERS.fullmatch(left):
        return _DANGLING
    if _CONJUNCTIONS.fullmatch(left) or _PHRASE_OPENERS.fullmatch(left):
        return _ANYWHERE + 4
    if _CONJUNCTIONS.fullmatch(right) or right.startswith("("):
        return _CONJUNCTION
    if _PHRASE_OPENERS.fullmatch(right):
        return _PHRASE
    return _PHRASE + 2 if _DETERMINERS.fullmatch(right) else _ANYWHERE


def _text(caption: Caption) -> str:
    """A blank line would end the caption early."""
    return "\n".join(" ".join(line.split()) for line in caption.lines if line.strip())


def _inert_in_srt(text: str) -> str:
    """SRT has no escapes, so an invisible word joiner breaks up whatever looks like markup."""
    markup = r"<(?=\S|[^>]*>)|\{(?=\\|\w:)|\\(?=\S)|--(?=>)|&(?=#?\w+;)"
    return re.sub(markup, "\\g<0>\u2060", text)


def _span(caption: Caption, decimal_mark: str) -> str:
    return " --> ".join(
        f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}"
        f"{decimal_mark}{ms % 1000:03}"
        for ms in (round(caption.start * 1000), round(caption.end * 1000))
    )
