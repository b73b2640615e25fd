"""Finding the glyphs of a quoted piece of source, by reading the quote as the source was read."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from regression_geometry import markup
from regression_geometry.problems import LectureError
from regression_geometry.typeset.draft import Draft, quoted
from regression_geometry.typeset.limits import check_length
from regression_geometry.typeset.maths import write_maths
from regression_geometry.typeset.notation import Notation, read_formula
from regression_geometry.typeset.prose import WORD, write_prose
from regression_geometry.typeset.slots import hide_slots
from regression_geometry.typeset.syntax import bare

Keys = tuple[str, ...]


@dataclass(frozen=True)
class Index:
    notation: Notation | None = None  # None for code
    keys: Keys = ()
    symbols: frozenset[int] = frozenset()
    units: tuple[range, ...] = ()
    owners: tuple[int, ...] = ()  # each glyph's token, in rising order

    def find(self, quote: str) -> list[frozenset[int]]:
        for keys in _readings(quote, self.notation):
            if found := self._glyphs(self._matches(keys)):
                return found
        return []

    def find_symbol(self, quote: str) -> list[frozenset[int]]:
        if not (self.symbols and self.notation):
            return []
        matches = self._matches(_as_maths(quote, self.notation))
        return self._glyphs([match for match in matches if match.start in self.symbols])

    def _matches(self, keys: Keys) -> list[range]:
        found: list[range] = []
        if not keys or keys[0] not in self.keys:
            return found
        for start in range(len(self.keys)):
            match = range(start, start + len(keys))
            if (
                self.keys[start : match.stop] == keys
                and not (found and start in found[-1])
                and not any(_straddles(match, unit) for unit in self.units)
            ):
                found.append(match)
        return found

    def _glyphs(self, matches: list[range]) -> list[frozenset[int]]:
        spans = ([bisect_left(self.owners, end) for end in (m.start, m.stop)] for m in matches)
        return [frozenset(range(first, stop)) for first, stop in spans if first < stop]


def _straddles(a: range, b: range) -> bool:
    return a.start < b.start < a.stop < b.stop or b.start < a.start < b.stop < a.stop


@lru_cache(maxsize=4096)
def _readings(quote: str, notation: Notation | None) -> tuple[Keys, ...]:
    """What a quote might mean, likeliest first."""
    if notation is None:
        return (tuple(WORD.findall(quote)),)

    def without_brackets(text: str, draft: Draft) -> str:
        nodes = read_formula(text, notation)
        return write_maths(bare(nodes[0]) if len(nodes) == 1 else (), draft)

    is_cells = notation == "latex" and ("&" in quote or "\\\\" in quote)
    return (
        _as_maths(quote, notation),
        _as_maths(f"\\begin{{matrix}}{quote}\\end{{matrix}}", notation)[1:-1] if is_cells else (),
        _keys(quote, lambda text, draft: write_prose(text, notation, draft)),
        _keys(quote, without_brackets),  # (a + b) in (a + b)/2, where the brackets are not drawn
        (quoted(quote.strip()),),  # SSE for "SSE" or \text{SSE}
    )


@lru_cache(maxsize=4096)
def _as_maths(quote: str, notation: Notation) -> Keys:
    return _keys(quote, lambda text, draft: write_maths(read_formula(text, notation), draft))


def _keys(quote: str, write: Callable[[str, Draft], str]) -> Keys:
    with suppress(LectureError):
        check_length(quote)
        slots = markup.slots(quote)
        draft = Draft(slots, ["0"] * len(slots))
        write(hide_slots(quote), draft)
        return tuple(token.key for token in draft.tokens)
    return ()
