"""Typeset text as coloured letters, and the letters that a `part:` names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from regression_geometry.board.box import Box
from regression_geometry.board.shapes import Curves
from regression_geometry.objects import Writing
from regression_geometry.objects.passage import Passage
from regression_geometry.objects.writing import Table
from regression_geometry.problems import LectureError, suggest
from regression_geometry.script.actions import Part
from regression_geometry.script.model import Style
from regression_geometry.theme import Rgb
from regression_geometry.typeset import Glyph, Setting

_MOST_OUTLINES = 20_000
_outlines: dict[str, Curves] = {}


class Letter(NamedTuple):
    outline: Curves
    x: float
    y: float
    color: Rgb
    row: int = 0
    column: int = 0
    line: int = 0  # of code, all of which arrives as one row

    @property
    def box(self) -> Box:
        return self.outline.bounds.placed(self.x, self.y)


def letters_of(
    setting: Setting, color: Rgb, style: Style, x: float, y: float, row: int = 0, column: int = 0
) -> list[Letter]:
    named = {
        index: name
        for symbol, name in sorted(style.symbol_colors, key=lambda pair: len(pair[0]))
        for occurrence in setting.find_symbol(symbol)
        for index in occurrence
    }
    return [
        Letter(
            _outline(glyph),
            x + glyph.x,
            y + glyph.y,
            style.theme.rgb(name) if (name := named.get(index, glyph.color)) else color,
            row + glyph.row,
            column,
        )
        for index, glyph in enumerate(setting.glyphs)
    ]


@dataclass(frozen=True, eq=False)
class Lettered:
    """A piece of writing, measured from its anchor on its first baseline."""

    kind: Writing
    passage: Passage
    style: Style

    @cached_property
    def box(self) -> Box:
        left, top = -self.kind.anchor * self.passage.width, -self.passage.baseline
        return Box(left, top, left + self.passage.width, top + self.passage.height)

    @cached_property
    def color(self) -> Rgb:
        return self.style.theme.rgb(self.kind.color or self.kind.default_color)

    @cached_property
    def letters(self) -> list[Letter]:
        last = self.kind.row_count - 1
        return [
            letter._replace(row=last, line=letter.row - last) if letter.row > last else letter
            for cell in self.passage.cells
            for letter in letters_of(
                cell.setting,
                self.style.theme.rgb(cell.color) if cell.color else self.color,
                self.style,
                self.box.left + cell.x,
                self.box.top + cell.y,
                cell.row,
                cell.column,
            )
        ]

    def find(self, part: Part) -> list[list[Letter]]:
        """The letters of each occurrence."""
        rows = self.kind.row_count + max((letter.line for letter in self.letters), default=0)
        if part.row and part.row > rows:
            raise LectureError.of(f"there is no row {part.row}, only {rows}")
        row, column = part.row and part.row - 1, self._column(part.column)

        def is_named(letter: Letter) -> bool:
            return row in (None, letter.row + letter.line) and column in (None, letter.column)

        occurrences = list(self._quoted(part.quote)) if part.quote else [self.letters]
        found = [kept for letters in occurrences if (kept := list(filter(is_named, letters)))]
        if not found:
            fix = "quote a whole piece of its source, as it is written there"
            raise LectureError.of(
                f"'{part.quote or 'that part'}' is not in this {self.kind.key}", fix
            )
        if part.nth and part.nth > len(found):
            raise LectureError.of(f"`nth` is {part.nth}, but there are only {len(found)}")
        return found[part.nth - 1 : part.nth] if part.nth else found

    def _quoted(self, quote: str) -> Iterator[list[Letter]]:
        first = 0
        for cell in self.passage.cells:
            for occurrence in cell.setting.find(quote):
                yield [self.letters[first + index] for index in sorted(occurrence)]
            first += len(cell.setting.glyphs)

    def _column(self, name: str | None) -> int | None:
        if name is None:
            return None
        if not isinstance(self.kind, Table):
            raise LectureError.of("only a table has columns")
        headers = self.kind.table[0]
        known = {text: n for n, text in enumerate(headers)}
        known |= {str(n + 1): n for n in range(len(headers))}
        if name not in known:
            raise LectureError.of(f"the table has no column '{name}'", suggest(name, known))
        return known[name]


def lines_of(letters: Sequence[Letter], size: float) -> list[Box]:
    """A box round each line of wrapped prose."""
    lines: list[Box] = []
    for letter in letters:
        if lines and letter.x > lines[-1].right - 3 * size:
            lines[-1] = Box.union([lines[-1], letter.box])
        else:
            lines.append(letter.box)
    return lines


def _outline(glyph: Glyph) -> Curves:
    if glyph.identity not in _outlines:
        if len(_outlines) > _MOST_OUTLINES:
            _outlines.clear()
        _outlines[glyph.identity] = Curves(glyph.outline)
    return _outlines[glyph.identity]
