"""Everything that decides a stretch of picture, as plain data. Its `repr` is a cache key."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from regression_geometry.board.track import Change, Track
from regression_geometry.objects import Kind
from regression_geometry.objects.marks import Scope
from regression_geometry.script.actions import Part
from regression_geometry.script.model import Style
from regression_geometry.values import Expression, Variables

WIDTH, HEIGHT = 1920.0, 1080.0


class Highlight(NamedTuple):
    """The channel of one highlight, whose strength goes from 0 to 1."""

    verb: str
    part: Part | None
    color: str | None
    repeat: int = 0  # keeps overlapping pulses apart


class Label(NamedTuple):
    """The channel of the spot that an object's nth label takes."""

    number: int


Channel = (
    Literal[
        "form",  # the Kind
        "opacity",
        "reveal",  # how many rows have been drawn on
        "region",  # the side of the board that was asked for
        "slot",  # a figure's box, or the anchor and scale of writing
        "wrap",  # the width that writing is set to
        "offset",  # how far something has been moved in its figure
        "ranges",  # a figure's fitted ranges
        "gutter",  # the room round a figure for its numbers and labels
        "view",  # azimuth and elevation
        "floor",  # the rotation that lays a plane flat
        "outline",  # the box round what a space holds, as it is viewed
        "zoom",  # log magnification, and how far the focus is pulled to the middle
        "focus",
    ]
    | Highlight
    | Label
)
Pose = Mapping[Channel, Any]


@dataclass(frozen=True)
class Actor:
    figure: str | None
    tracks: dict[Channel, Track]

    def pose(self, frame: int) -> Pose:
        return {channel: track.at(frame) for channel, track in self.tracks.items()}

    def changes(self, *channels: Channel) -> Iterator[Change]:
        for channel in channels or self.tracks:
            yield from self.tracks.get(channel, Track()).changes

    @property
    def forms(self) -> list[Kind]:
        track = self.tracks["form"]
        return [track.initial, *(change.goal for change in track.changes)]

    def cut(self, start: int, end: int) -> "Actor":
        tracks = {channel: track.cut(start, end) for channel, track in self.tracks.items()}
        return Actor(self.figure, {c: t for c, t in tracks.items() if not _is_idle(c, t)})


class Stay(NamedTuple):
    """One spell on the board. The object starts to fade at `leaves`."""

    name: str
    start: int
    leaves: int
    gone: int


@dataclass(frozen=True)
class Plan:
    frames: int
    style: Style
    definitions: Mapping[str, Expression]
    sets: Mapping[str, Track]  # None until a variable is first set
    actors: Mapping[str, Actor]  # in drawing order
    stays: tuple[Stay, ...] = field(repr=False)  # in order of start; the opacities say the same

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.definitions)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "variables"}

    def present(self, start: int, end: int) -> list[str]:
        """The objects on the board at some time in these frames."""
        names = {stay.name for stay in self.stays if stay.start < end and stay.gone > start}
        return [name for name in self.actors if name in names]

    def inputs(self, actors: Iterable[Actor]) -> frozenset[str]:
        return self.variables.inputs(n for a in actors for form in a.forms for n in form.reads)

    def changes(self, name: str, *channels: Channel) -> list[Change]:
        """The changes of an object's channels, and of the variables that it follows."""
        actor = self.actors[name]
        followed = self.inputs([actor]) & self.sets.keys()
        return [*actor.changes(*channels), *(c for v in followed for c in self.sets[v].changes)]

    def cut(self, start: int, end: int) -> "Plan":
        """Just these frames. Equal cuts draw equal pictures, wherever in a lecture they lie."""
        actors = {name: self.actors[name].cut(start, end) for name in self.present(start, end)}
        needed = sorted(self.inputs(actors.values()) & self.definitions.keys())
        sets = {name: self.sets[name].cut(start, end) for name in needed if name in self.sets}
        return Plan(
            end - start,
            self.style,
            {name: self.definitions[name] for name in needed},
            {name: track for name, track in sets.items() if track != Track()},
            actors,
            tuple(Stay(name, 0, end - start, end - start) for name in actors),
        )

    def changing(self) -> set[int]:
        """The frames that may differ from the one before."""
        changes = [change for actor in self.actors.values() for change in actor.changes()]
        changes += [change for track in self.sets.values() for change in track.changes]
        return {f for c in changes for f in range(max(c.start, 0), min(c.end, self.frames))}


def scope_at(variables: Variables, values: Mapping[str, Any]) -> Scope:
    """The variables, given where their tracks stand."""
    return variables.scope(
        {
            name: np.array(value) if isinstance(value, tuple) else value
            for name, value in values.items()
            if value is not None
        }
    )


def _is_idle(channel: Channel, track: Track) -> bool:
    if track.changes:
        return False
    if isinstance(channel, Highlight):
        return not track.initial
    return track.initial is None or channel == "region"
