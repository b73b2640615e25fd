"""What a piece of writing is made of: typeset cells and rules, in pixels from its top left."""

from dataclasses import dataclass

from regression_geometry import markup
from regression_geometry.files import Asset
from regression_geometry.objects.marks import Scope
from regression_geometry.typeset import Setting, Typesetter
from regression_geometry.values import Expression, format_value

# Type sizes, in pixels at 1080p. Digits of the smallest are 24 pixels high.
HEADING_SIZE = 60.0
MATHS_SIZE = 52.0
PROSE_SIZE = 46.0
LABEL_SIZE = 42.0
SMALLEST_SIZE = 35.0


def slot_value(slot: markup.Slot, scope: Scope) -> str:
    return format_value(Expression(slot.expression)(scope), slot.format)


@dataclass(frozen=True)
class Press:
    """Typesets text with its `${values}` as they stand now."""

    typesetter: Typesetter
    scope: Scope

    def prose(self, text: str, size: float, width: float | None = None, **manner: bool) -> Setting:
        return self.typesetter.prose(text, size, width=width, values=self._values(text), **manner)

    def maths(self, rows: tuple[str, ...], size: float) -> Setting:
        return self.typesetter.maths(rows, size, values=self._values(*rows))

    def _values(self, *texts: str) -> tuple[str, ...]:
        return tuple(slot_value(slot, self.scope) for text in texts for slot in markup.slots(text))


@dataclass(frozen=True)
class Cell:
    setting: Setting
    x: float = 0.0
    y: float = 0.0
    row: int = 0  # added to the row of each glyph
    column: int = 0
    color: str | None = None


@dataclass(frozen=True)
class Rule:
    """A line across the passage, which arrives with its row."""

    y: float
    row: int = 0


@dataclass(frozen=True)
class Passage:
    width: float
    height: float
    size: float  # of its type
    cells: tuple[Cell, ...] = ()
    rules: tuple[Rule, ...] = ()
    framed: bool = False
    image: Asset | None = None  # centred, along the bottom
    image_size: tuple[float, float] = (0.0, 0.0)

    @property
    def baseline(self) -> float:
        return self.cells[0].y + self.cells[0].setting.baseline if self.cells else 0.0

    @classmethod
    def of(cls, setting: Setting, size: float) -> "Passage":
        return cls(setting.width, setting.height, size, (Cell(setting),))
