"""The kinds of writing."""

import re
from functools import cached_property
from io import BytesIO
from itertools import accumulate
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from regression_geometry.fields import FileContent, Text, invalid, typed
from regression_geometry.objects.base import Writing
from regression_geometry.objects.passage import (
    HEADING_SIZE,
    MATHS_SIZE,
    PROSE_SIZE,
    SMALLEST_SIZE,
    Cell,
    Passage,
    Press,
    Rule,
)

MOST_ROWS = 60
MOST_IMAGE_PIXELS = 50_000_000
FRAME_PADDING = 30.0

Rows = Annotated[tuple[Text, ...], Field(min_length=1, max_length=MOST_ROWS)]
TableCell = Annotated[
    Text,
    BeforeValidator(lambda cell: "" if cell is None else cell),
    typed("string", "number", "boolean", "null"),
]
TableRow = Annotated[
    tuple[TableCell, ...],
    Field(min_length=1, max_length=30),
]


class Heading(Writing):
    """A title across the top. Showing one replaces the one before.

    Example: `{heading: The chain rule}`
    """

    key = "heading"
    anchor = 0.5
    heading: Text

    def body(self, press: Press, width: float) -> Passage:
        size = HEADING_SIZE * self.size
        return Passage.of(press.prose(self.heading, size, width, centred=True), size)


class Subtitle(Writing):
    """A burnt-in caption."""

    key = "subtitle"
    is_internal = True
    anchor = 0.5
    subtitle: str

    def body(self, press: Press, width: float) -> Passage:
        return Passage.of(press.prose(self.subtitle, PROSE_SIZE, centred=True), PROSE_SIZE)


class Paragraph(Writing):
    """Prose, wrapped to its column. It may hold `$maths$` and `${values}`.

    Example: `{text: 'The square $x^2$ is never negative.'}`
    """

    key = "text"
    is_prose = True
    text: Text

    def body(self, press: Press, width: float) -> Passage:
        size = PROSE_SIZE * self.size
        return Passage.of(press.prose(self.text, size, width), size)


class Panel(Writing):
    """Prose in a frame, for a definition, a theorem or a question.

    Example: `{panel: A prime has exactly two divisors., title: Definition, color: blue}`
    """

    key = "panel"
    panel: Text
    title: Text | None = None
    """A bold first line."""

    def body(self, press: Press, width: float) -> Passage:
        size, inner = PROSE_SIZE * self.size, width - 2 * FRAME_PADDING
        cells, y = [], FRAME_PADDING
        if self.title:
            cells.append(Cell(press.prose(self.title, size, inner, bold=True), FRAME_PADDING, y))
            y += cells[0].setting.height + 0.25 * size
        cells.append(Cell(press.prose(self.panel, size, inner), FRAME_PADDING, y, color="text"))
        return Passage(
            max(cell.setting.width for cell in cells) + 2 * FRAME_PADDING,
            y + cells[-1].setting.height + FRAME_PADDING,
            size,
            tuple(cells),
            framed=True,
        )


class Bullets(Writing):
    """A list. Each `show` adds a row.

    Example: `{bullets: [Guess, Check, Improve], numbered: true}`
    """

    key = "bullets"
    is_prose = True
    bullets: Rows
    numbered: bool = False
    """Number the rows."""

    @property
    def row_count(self) -> int:
        return len(self.bullets)

    def body(self, press: Press, width: float) -> Passage:
        size = PROSE_SIZE * self.size
        signs = [
            press.prose(f"{row + 1}." if self.numbered else "•", size)
            for row in range(self.row_count)
        ]
        indent, gap = signs[-1].width + 0.45 * size, 0.55 * size
        cells, y = [], 0.0
        for row, (sign, text) in enumerate(zip(signs, self.bullets, strict=True)):
            item = press.prose(text, size, width - indent)
            cells.append(Cell(sign, 0, y + item.baseline - sign.baseline, row, -1, "grey"))
            cells.append(Cell(item, indent, y, row))
            y += item.height + gap
        widest = max(cell.x + cell.setting.width for cell in cells)
        return Passage(widest, y - gap, size, tuple(cells))


class Math(Writing):
    """A displayed formula, without dollar signs.

    Example: `{math: 'a^2 + b^2 = c^2'}`
    """

    key = "math"
    math: Text

    def body(self, press: Press, width: float) -> Passage:
        size = MATHS_SIZE * self.size
        return Passage.of(press.maths((self.math,), size), size)


class Derivation(Writing):
    """Rows of maths, aligned on `&`. Each `show` adds a row.

    Example: `{derivation: ['(x + 1)^2 &= (x + 1)(x + 1)', '&= x^2 + 2 x + 1']}`
    """

    key = "derivation"
    derivation: Rows

    @property
    def row_count(self) -> int:
        return len(self.derivation)

    def body(self, press: Press, width: float) -> Passage:
        size = MATHS_SIZE * self.size
        return Passage.of(press.maths(self.derivation, size), size)


class Table(Writing):
    """Rows of prose cells. Each `show` adds a row. Columns of numbers line up on the right.

    Example: `{table: [[$n$, $n^2$], [9, 81], [10, 100]]}`
    """

    key = "table"
    table: Annotated[tuple[TableRow, ...], Field(min_length=1, max_length=MOST_ROWS)]
    header: bool = True
    """Rule off the first row."""

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        for number, row in enumerate(self.table, 1):
            if len(row) != len(self.table[0]):
                raise invalid(
                    f"row {number} has {len(row)} cells, but the first has {len(self.table[0])}",
                    "quote a cell that holds a comma, and write '' for an empty one",
                )
        return self

    @property
    def row_count(self) -> int:
        return len(self.table)

    def body(self, press: Press, width: float) -> Passage:
        size = PROSE_SIZE * self.size
        gutter, padding = 1.2 * size, 0.2 * size
        wrap = max(width / len(self.table[0]), 8 * size)
        settings = [[press.prose(_as_number(t), size, wrap) for t in row] for row in self.table]
        widths = [max(cell.width for cell in column) for column in zip(*settings, strict=True)]
        lefts = list(accumulate((w + gutter for w in widths), initial=gutter / 2))
        aligns = [_alignment(texts[self.header :]) for texts in zip(*self.table, strict=True)]
        cells, rules, y = [], [Rule(0)], padding
        for row, row_settings in enumerate(settings):
            baseline = y + padding + max(setting.baseline for setting in row_settings)
            for column, setting in enumerate(row_settings):
                x = lefts[column] + (widths[column] - setting.width) * aligns[column]
                cells.append(Cell(setting, x, baseline - setting.baseline, row, column))
            y = baseline + max(s.height - s.baseline for s in row_settings) + padding
            if row == 0 and self.header:
                rules.append(Rule(y + padding / 2))
                y += padding
        rules.append(Rule(y + padding, self.row_count - 1))
        return Passage(lefts[-1] - gutter / 2, y + padding, size, tuple(cells), tuple(rules))


def _is_number(text: str) -> bool:
    digits = text.strip("$+-−%").replace(",", "").replace(".", "")
    is_literal = re.fullmatch(r"\d+([eE][-+−]?\d+)?", digits) is not None
    return is_literal or (text.startswith("${") and text.endswith("}"))


def _as_number(text: str) -> str:
    return f"−{text[1:]}" if text.startswith("-") and _is_number(text) else text


def _alignment(texts: tuple[str, ...]) -> float:
    if all(_is_number(text) for text in texts if text):
        return 1.0
    return 0.5 if all(text.startswith("$") for text in texts if text) else 0.0


class Code(Writing):
    """Source code, shown exactly as written and never run.

    Example: `{code: 'total = sum(x**2 for x in data)', language: python}`
    """

    key = "code"
    code: Text
    language: str | None = Field(None, pattern=r"^[\w+#-]{1,30}$")
    """The language to colour it as."""

    def body(self, press: Press, width: float) -> Passage:
        size = 38 * self.size
        setting = press.typesetter.code(self.code.rstrip("\n"), size, self.language)
        return Passage(
            setting.width + 2 * FRAME_PADDING,
            setting.height + 2 * FRAME_PADDING,
            size,
            (Cell(setting, FRAME_PADDING, FRAME_PADDING),),
            framed=True,
        )


class Image(Writing):
    """A PNG, JPEG or other bitmap, scaled to its column.

    Example: `{image: portrait.png, label: A caption}`
    """

    key = "image"
    image: FileContent

    @model_validator(mode="after")
    def _is_a_picture(self) -> Self:
        self.pixel_size  # noqa: B018
        return self

    @cached_property
    def pixel_size(self) -> tuple[int, int]:
        import PIL.ExifTags
        import PIL.Image

        try:
            with PIL.Image.open(BytesIO(self.image.content)) as picture:
                width, height = picture.size
                if width * height > MOST_IMAGE_PIXELS:
                    raise invalid(f"'{self.image.name}' has over {MOST_IMAGE_PIXELS:,} pixels")
                picture.load()  # a file that is cut short opens, but does not load
                is_sideways = picture.getexif().get(PIL.ExifTags.Base.Orientation) in range(5, 9)
        except (OSError, SyntaxError, PIL.Image.DecompressionBombError) as error:
            raise invalid(f"'{self.image.name}' is not a picture", "save it as PNG") from error
        return (height, width) if is_sideways else (width, height)

    def body(self, press: Press, width: float) -> Passage:
        across, down = self.pixel_size
        scale = min(width / across, (560 if self.label else 720) / down) * self.size
        size = across * scale, down * scale
        # With no caption to keep legible, it may shrink much further than text.
        type_size = SMALLEST_SIZE + 3 if self.label else 4 * PROSE_SIZE
        return Passage(*size, type_size, image=self.image, image_size=size)
