"""A source on its way to the compiler: the tokens read so far, and the marks that colour them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from regression_geometry.markup import Slot
from regression_geometry.typeset.slots import spell

# Two colours that stand for no mark, and are measured instead of drawn.
FRAME_COLOUR = 0xFFFFFE
BASELINE_COLOUR = 0xFFFFFF
BASELINE = f'#place(line(length: 1pt, stroke: rgb("{BASELINE_COLOUR:06x}")))'


@dataclass(frozen=True)
class Token:
    key: str  # what a quote must have here
    is_symbol: bool = False  # maths, and under no script, accent or alphabet


@dataclass(frozen=True)
class Mark:
    """One fill colour. Marks are numbered in reading order."""

    token: int
    row: int
    color: str | None = None
    digits: str = ""  # a live number's characters, one a glyph, with 0 for every digit


class Draft:
    def __init__(self, slots: Iterable[Slot], patterns: Iterable[str], every_digit: bool = False):
        """With `every_digit`, each live digit is written as all ten, to learn their outlines."""
        self.tokens: list[Token] = []
        self.marks: list[Mark] = []
        self.units: list[range] = []  # of tokens: a quote lies inside each, or around it
        self.closers: dict[int, int] = {}  # brackets share a colour; the right one has this mark
        self.characters: list[str] = []
        self.row = 0
        self.in_value = False
        self._values = list(zip(slots, patterns, strict=True))[::-1]
        self._every_digit = every_digit

    @property
    def next_value(self) -> tuple[Slot, str]:
        return self._values[-1]

    def token(self, key: str, is_symbol: bool = False) -> None:
        if not self.in_value:
            self.tokens.append(Token(key, is_symbol))

    def mark(self, color: str | None = None, digits: str = "") -> int:
        """A new mark, which belongs to the latest token."""
        self.marks.append(Mark(len(self.tokens) - 1, self.row, color, digits))
        return len(self.marks) - 1

    def live(self, pattern: str) -> str:
        return pattern.replace("0", "0123456789") if self._every_digit else pattern

    def string(self, text: str) -> str:
        """`text` as a Typst string, which is data whatever it holds."""
        self.characters.extend(text)
        return quoted(text)

    @contextmanager
    def unit(self) -> Iterator[None]:
        start = len(self.tokens)
        yield
        self.units.append(range(start, len(self.tokens)))

    @contextmanager
    def value(self, is_symbol: bool = False) -> Iterator[str]:
        """Take the next value's pattern. All that is written meanwhile is one token, the slot."""
        slot, pattern = self._values.pop()
        self.token(spell(Slot(slot.expression)), is_symbol)  # a quote may leave out the format
        self.in_value = True
        yield pattern
        self.in_value = False


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def fill(mark: int) -> str:
    """Black is left for whatever Typst draws of its own accord."""
    return f'rgb("{mark + 1:06x}")'
