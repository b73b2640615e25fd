"""A word of narration: its prose, its formulas and the punctuation around them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from regression_geometry.markup import Run, runs
from regression_geometry.narration.spoken.formula import parse
from regression_geometry.narration.spoken.numbers import SCIENTIFIC
from regression_geometry.narration.spoken.tree import Row
from regression_geometry.narration.spoken.written import written
from regression_geometry.problems import LectureError

_OPENING = "\"'“‘„«‹¿¡`([{"
_CLOSING = "\"'”’“»›`)]}.,;:?!…"
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff\ufe0f]")
_TYPED_MATHS = re.compile(rf"(?<![\w.]){SCIENTIFIC}(?!\w)|(?<=[\w)])\^[-−]?\d+(?!\.?\w)")


class Part(NamedTuple):
    source: str
    text: str
    formula: Row | None = None

    @classmethod
    def of(cls, run: Run, notation: str) -> "Part":
        if not run.is_maths:
            return cls(run.text, unicodedata.normalize("NFC", _INVISIBLE.sub("", run.text)))
        try:
            formula = parse(run.text, notation)
        except LectureError as error:
            [problem, *_] = error.problems
            raise LectureError.of(f"in ${run.text[:60]}$: {problem.message}", problem.fix) from None
        return cls(f"${run.text}$", written(formula), formula)


class Word(NamedTuple):
    """`(f(x)),` has the opening `(`, the core `f(x)` and the closing `),`."""

    parts: tuple[Part, ...]  # of the core
    source: str
    opening: str
    core: str
    closing: str

    @classmethod
    def of(cls, parts: Sequence[Part]) -> "Word":
        text = "".join(part.text for part in parts)
        masked = "".join(p.text if p.formula is None else "x" * len(p.text) for p in parts)
        start, end = _core(masked)
        inner, position = [], 0
        for part in parts:
            kept = part.text[max(0, start - position) : max(0, end - position)]
            inner += [part._replace(text=kept)] * bool(kept)
            position += len(part.text)
        source = "".join(part.source for part in parts)
        return cls(tuple(inner), source, text[:start], text[start:end], text[end:])

    @property
    def text(self) -> str:
        return self.opening + self.core + self.closing

    @property
    def has_formula(self) -> bool:
        return any(part.formula is not None for part in self.parts)

    @property
    def caption(self) -> str:
        """Prose stays as typed, but for a number's minus sign, `1e+06` and `x^2`."""
        if self.core.isalpha():
            return self.text
        core = "".join(part.text if part.formula else _tidy(part.text) for part in self.parts)
        return self.opening + re.sub(r"^-(?=\.?\d|∞)", "−", core) + self.closing


def words_of(prose: str, notation: str) -> list[Word]:
    """Split at the spaces that are outside formulas."""
    words: list[list[Run]] = [[]]
    for run in runs(prose):
        first, *others = [run.text] if run.is_maths else re.split(r"\s+", run.text)
        words[-1] += [Run(first, run.is_maths)] * bool(first)
        words += [[Run(text)] * bool(text) for text in others]
    return [_word(tuple(word), notation) for word in words if word]


@lru_cache(maxsize=4096)
def _word(pieces: tuple[Run, ...], notation: str) -> Word:
    return Word.of([Part.of(run, notation) for run in pieces])


def _tidy(text: str) -> str:
    def tidied(match: re.Match[str]) -> str:
        is_power = match[0].startswith("^")
        return written(parse("x" * is_power + match[0], "typed"))[is_power:]

    return _TYPED_MATHS.sub(tidied, text)


def _core(text: str) -> tuple[int, int]:
    """Brackets belong to the core when it holds both: `f(x)`, `(a+b)/2`."""
    start, end = len(text) - len(text.lstrip(_OPENING)), len(text.rstrip(_CLOSING))
    if start >= end:
        return start, start
    depth = lowest = 0
    for character in text[start:end]:
        depth += (character in "([{") - (character in ")]}")
        lowest = min(lowest, depth)
    depth -= lowest
    while lowest < 0 < start and text[start - 1] in "([{":
        start, lowest = start - 1, lowest + 1
    while depth > 0 and (closer := re.match(r"['’!]*[)\]}]", text[end:])):
        end, depth = end + closer.end(), depth - 1
    return start, end
