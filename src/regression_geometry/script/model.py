"""A lecture once it has been read. Places stay out of `repr`, and so out of cache keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regression_geometry.narration.model import Line, Speaker
from regression_geometry.objects import Kind
from regression_geometry.problems import Place
from regression_geometry.script.actions import Action
from regression_geometry.theme import Theme
from regression_geometry.typeset import Typesetter
from regression_geometry.values import Expression

Numbers = float | tuple[Any, ...]  # a value as plain data: arrays become nested tuples


@dataclass(frozen=True)
class Step:
    action: Action
    place: Place = field(repr=False)
    cue: str | None = None  # with its values filled in
    values: tuple[tuple[str, Numbers], ...] = ()  # where a `set` ends
    form: Kind | None = None  # what a `become` ends as


@dataclass(frozen=True)
class Beat:
    line: Line
    steps: tuple[Step, ...]
    start: float | None
    pause: float
    place: Place = field(repr=False)


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    variables: Mapping[str, Expression]
    objects: Mapping[str, Kind]
    beats: tuple[Beat, ...]
    duration: float | None
    scene: str | None
    place: Place = field(repr=False)
    places: Mapping[str, Place] = field(repr=False)  # of the objects
    own_objects: frozenset[str] = field(repr=False)  # those that no scene class offered


@dataclass(frozen=True)
class Style:
    theme: Theme
    typesetter: Typesetter
    symbol_colors: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Lecture:
    path: Path
    title: str
    style: Style
    speaker: Speaker
    chapters: tuple[Chapter, ...]
    files: Mapping[Path, str | None]  # the script and every file it names, with their digests

    @property
    def runs_own_code(self) -> bool:
        return any(":" in (chapter.scene or "") for chapter in self.chapters)
