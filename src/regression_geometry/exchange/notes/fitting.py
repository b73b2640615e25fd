"""Cuts blocks into pieces that each fit on a board, measuring them as the board will."""

import hashlib
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import singledispatchmethod
from typing import Any

from pydantic import ValidationError

from regression_geometry.exchange.notes import blocks, formulas
from regression_geometry.exchange.notes.blocks import Prose
from regression_geometry.exchange.notes.wording import Wording, length, passages, written
from regression_geometry.markup import Run
from regression_geometry.objects import KINDS, Writing
from regression_geometry.objects.passage import MATHS_SIZE, SMALLEST_SIZE, Press
from regression_geometry.problems import LectureError, Place

# In pixels at 1080p, under a heading of up to two lines.
BOARD_WIDTH, BOARD_HEIGHT = 1770.0, 800.0
_HEADING_HEIGHT = 160.0
_LINE_WIDTH = 1300
_PICTURE_HEIGHT, _PICTURE_SIZE = 580.0, 0.8
_LEAST_SCALE = 0.84  # a piece that would have to shrink further is split, if it can be

_LONGEST_PARAGRAPH = 420  # characters, as are the next two
_LONGEST_CAPTION = 80
_LONGEST_CODE_LINE = 78
_MOST_CODE_LINES = 14
_MOST_ROWS, _MOST_COLUMNS = 10, 12
_LONGEST_READING = 12.0  # seconds

Entry = dict[str, Any]


@dataclass(frozen=True)
class Piece:
    """An object, and what is said as it is shown: one line, or one for each of its rows."""

    entry: Entry
    height: float
    lines: tuple[str, ...] = ("",)
    pause: float | None = None  # time to read it in


class Fitter:
    def __init__(self, wording: Wording, folder: str) -> None:
        self.wording, self.report, self.folder = wording, wording.report, folder
        self.files: dict[str, bytes] = {}

    def is_heading(self, text: str) -> bool:
        height = text and self._height({"heading": text}, least_scale=1, wrap=BOARD_WIDTH)
        return bool(height and height <= _HEADING_HEIGHT)

    @singledispatchmethod
    def pieces(self, block: object) -> Iterator[Piece]:
        raise NotImplementedError(block)

    @pieces.register
    def _paragraph(self, block: blocks.Paragraph) -> Iterator[Piece]:
        prose = self.wording.shown(block.prose, block.place)
        yield from self._prose(prose, block.place, "panel" if block.is_quoted else "text")

    @pieces.register
    def _items(self, block: blocks.Items) -> Iterator[Piece]:
        items = [self.wording.shown(item, block.place) for item in block.items]
        if block.first_number is None:
            yield from self._bullets([item for item in items if item], block.place)
            return
        entry = {"bullets": [written(item) for item in items], "numbered": True}
        is_whole = block.first_number == 1 and 1 < len(items) <= _MOST_ROWS
        if is_whole and (height := self._height(entry)):
            yield Piece(entry, height, tuple(self.wording.said(i, block.place) for i in items))
            return
        for number, item in enumerate(items, block.first_number):  # a list counts only from 1
            yield from self._prose(item, block.place, "text", f"{number}. ")

    @pieces.register
    def _formula(self, block: blocks.Formula) -> Iterator[Piece]:
        try:
            rows = formulas.rows_of(self.wording.latex(block.latex, block.place))
            for row in rows:  # or one that cannot be typeset would be taken for too wide
                self.wording.typesetter.maths((row,), MATHS_SIZE)
            pieces = list(self._rows(rows, block.place))
        except LectureError as error:
            self.wording.report_source(error.problems[0].message, block.place)
            pieces = list(self._listing(blocks.Listing(block.place, block.latex, "latex")))
        yield from pieces

    @pieces.register
    def _grid(self, block: blocks.Grid) -> Iterator[Piece]:
        rows = [[self.wording.shown(cell, block.place) for cell in row] for row in block.rows]
        yield from self._table(rows, block.has_header, block.place)

    @pieces.register
    def _listing(self, block: blocks.Listing) -> Iterator[Piece]:
        code = self.wording.drawable(block.code.expandtabs(4), block.place)
        lines = [line.rstrip() for line in textwrap.dedent(code).strip("\n").split("\n")]
        if any(len(line) > _LONGEST_CODE_LINE for line in lines):
            self.report.add(f"code is wrapped at {_LONGEST_CODE_LINE} characters", block.place)
        options = {"language": block.language.lower()} if block.language else {}
        if options and not self._height({"code": "x", **options}):
            self.report.add(f"code in '{block.language:.30}' is not coloured", block.place)
            options = {}
        yield from self._code([part for line in lines for part in _wrapped(line)], options)

    @pieces.register
    def _picture(self, block: blocks.Picture) -> Iterator[Piece]:
        name = f"{self.folder}/{hashlib.sha256(block.content).hexdigest()[:12]}.png"
        self.files[name] = block.content
        caption = self.wording.shown(block.caption, block.place)
        entry: Entry = {"image": name, "size": _PICTURE_SIZE}
        if length(caption) > _LONGEST_CAPTION or not self._height({"text": written(caption)}):
            yield Piece(entry, _PICTURE_HEIGHT, pause=4)
            yield from self._prose(caption, block.place, "text")
        else:
            entry = {"image": name, "label": written(caption)} if caption else entry
            lines = (self.wording.said(caption, block.place),)
            yield Piece(entry, _PICTURE_HEIGHT + 100 * bool(caption), lines, 4)

    def _prose(self, prose: Prose, place: Place, key: str, sign: str = "") -> Iterator[Piece]:
        if not any(run.is_maths or run.text.strip(" .,;:") for run in prose):
            return  # all that a displayed formula left of its sentence
        for passage in passages(prose, _LONGEST_PARAGRAPH):
            entry, sign = {key: sign + written(passage)}, ""
            if height := self._height(entry):
                yield Piece(entry, height, (self.wording.said(passage, place),))
            elif len(passage) > 1:  # a formula is too long for its line
                yield from self._prose(passage[: len(passage) // 2], place, key)
                yield from self._prose(passage[len(passage) // 2 :], place, key)
            elif passage[0].is_maths:
                yield from self._formula(blocks.Formula(place, passage[0].text))
            else:  # a word is, such as a web address
                pieces = self._listing(blocks.Listing(place, passage[0].text))
                yield replace(next(pieces), lines=(self.wording.said(passage, place),))
                yield from pieces

    def _bullets(self, items: Sequence[Prose], place: Place) -> Iterator[Piece]:
        entry = {"bullets": [written(item) for item in items]}
        is_short = len(items) <= _MOST_ROWS and all(length(i) <= _LONGEST_PARAGRAPH for i in items)
        if items and is_short and (height := self._height(entry)):
            yield Piece(entry, height, tuple(self.wording.said(item, place) for item in items))
        elif len(items) > 1:
            for part in _parts(items, _MOST_ROWS):
                yield from self._bullets(part, place)
        elif items:
            yield from self._prose(items[0], place, "text", "• ")

    def _rows(self, rows: Sequence[str], place: Place) -> Iterator[Piece]:
        if not rows:
            return
        entry: Entry = {"derivation": list(rows)} if len(rows) > 1 else {"math": rows[0]}
        if len(rows) <= _MOST_ROWS and (height := self._height(entry, _LEAST_SCALE)):
            yield self._spoken_rows(entry, height, rows, place)
            return
        fitted = [part for row in rows for part in self._lines(row)]
        if fitted != list(rows):
            self.report.add("a formula too wide for the board is broken into rows", place)
            yield from self._rows(fitted, place)
        elif len(rows) > 1:
            for part in _parts(rows, _MOST_ROWS):
                yield from self._rows(part, place)
        elif height := self._height(entry):
            yield self._spoken_rows(entry, height, rows, place)
        else:
            raise LectureError.of("it is too large for the board, and has no place to break")

    def _lines(self, row: str) -> list[str]:
        if self._height({"math": row}, _LEAST_SCALE) or len(parts := formulas.halves(row)) == 1:
            return [row]
        return [
            line if line.startswith("&") else f"&{line}" for p in parts for line in self._lines(p)
        ]

    def _spoken_rows(self, entry: Entry, height: float, rows: Sequence[str], place: Place) -> Piece:
        said = [row.removeprefix("&").strip() for row in rows]
        lines = tuple(
            written([Run(row, is_maths=True)]) if self.wording.is_speakable(row, place) else ""
            for row in said
        )
        return Piece(entry, height, lines, None if all(lines) else 3)

    def _table(self, rows: Sequence[list[Prose]], header: bool, place: Place) -> Iterator[Piece]:
        head, body, width = rows[:header], rows[header:], len(rows[0])
        if len(rows) <= _MOST_ROWS and (height := self._table_height(rows, header)):
            entry = _table_entry(rows, header)
            yield Piece(entry, height, pause=_reading_time(len(rows) * width / 3))
            return
        self.report.add("a table too large for the board is split", place)
        if width > 2 and not all(
            self._table_height([*head, row], header) for row in body[:3] or head
        ):
            for part in _parts(range(1, width), _MOST_COLUMNS - 1):
                yield from self._table([[r[0], *(r[n] for n in part)] for r in rows], header, place)
        elif len(body) > 1:
            for some in _parts(body, _MOST_ROWS - 1):
                yield from self._table([*head, *some], header, place)
        else:
            self.report.add("a table's row too large for the board is given as paragraphs", place)
            for cells in zip(*rows, strict=True):
                prose = [run for cell in cells if cell for run in (Run(": "), *cell)][1:]
                yield from self._prose(tuple(prose), place, "text")

    def _table_height(self, rows: Sequence[list[Prose]], header: bool) -> float | None:
        is_narrow = len(rows[0]) <= _MOST_COLUMNS
        return self._height(_table_entry(rows, header), _LEAST_SCALE) if is_narrow else None

    def _code(self, lines: Sequence[str], options: Entry) -> Iterator[Piece]:
        while len(lines) > _MOST_CODE_LINES:
            # Break at a blank line if there is one, but leave no stub on either side.
            most = min(_MOST_CODE_LINES, len(lines) - 3)
            cut = next((n for n in range(most, _MOST_CODE_LINES // 3, -1) if not lines[n]), most)
            yield from self._code(lines[:cut], options)
            lines = lines[cut:]
        if not (code := "\n".join(lines).strip("\n")):
            return
        entry = {"code": code, **options}
        if height := self._height(entry):
            yield Piece(entry, height, pause=_reading_time(len(lines)))
        elif len(lines) > 1:
            for part in _parts(lines, _MOST_CODE_LINES):
                yield from self._code(part, options)
        elif len(code) > 1:  # its characters are wider than most
            yield from self._code([code[: len(code) // 2], code[len(code) // 2 :]], options)

    def _height(
        self, entry: Entry, least_scale: float = 0, wrap: float = _LINE_WIDTH
    ) -> float | None:
        """None if it cannot be typeset, or fits only by shrinking too far."""
        try:
            kind = KINDS[next(iter(entry))].model_validate(entry)
            assert isinstance(kind, Writing)
            passage = kind.passage(Press(self.wording.typesetter, {}), wrap)
        except (LectureError, ValidationError):
            return None
        scale = max(least_scale, SMALLEST_SIZE / passage.size)
        fits = passage.width * scale <= BOARD_WIDTH and passage.height <= BOARD_HEIGHT
        return max(passage.height, 1) if fits else None


def _table_entry(rows: Sequence[list[Prose]], header: bool) -> Entry:
    table = [[written(cell) for cell in row] for row in rows]
    return {"table": table} if header else {"table": table, "header": False}


def _parts(items: Sequence[Any], most: int) -> list[Sequence[Any]]:
    """Two or more, of about even length."""
    size = math.ceil(len(items) / max(math.ceil(len(items) / most), 2))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _wrapped(line: str) -> list[str]:
    indent = " " * min(len(line) - len(line.lstrip()) + 4, _LONGEST_CODE_LINE // 2)
    line = re.sub(f" {{{_LONGEST_CODE_LINE},}}", indent, line)
    wrapped = textwrap.wrap(
        line, _LONGEST_CODE_LINE, subsequent_indent=indent, break_on_hyphens=False
    )
    return wrapped or [""]


def _reading_time(lines: float) -> float:
    return round(min(1.5 + 0.7 * lines, _LONGEST_READING), 1)
