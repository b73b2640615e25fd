"""What notes are made of, once their markup is gone."""

from dataclasses import dataclass

from regression_geometry.markup import Run
from regression_geometry.problems import Place

Prose = tuple[Run, ...]


@dataclass(frozen=True)
class Title:
    place: Place
    prose: Prose
    level: int  # 0 for one given as metadata


@dataclass(frozen=True)
class Paragraph:
    place: Place
    prose: Prose
    is_quoted: bool = False


@dataclass(frozen=True)
class Pause:
    """Time to think, before what the notes fold away."""

    place: Place


@dataclass(frozen=True)
class Items:
    place: Place
    items: tuple[Prose, ...]
    first_number: int | None = None


@dataclass(frozen=True)
class Formula:
    place: Place
    latex: str


@dataclass(frozen=True)
class Grid:
    place: Place
    rows: tuple[tuple[Prose, ...], ...]
    has_header: bool


@dataclass(frozen=True)
class Listing:
    place: Place
    code: str
    language: str | None = None


@dataclass(frozen=True)
class Picture:
    place: Place
    content: bytes
    caption: Prose = ()


Block = Title | Paragraph | Pause | Items | Formula | Grid | Listing | Picture
