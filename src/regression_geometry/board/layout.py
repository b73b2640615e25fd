"""Decides when blocks move. It lays out what is coming too, so that they move seldom."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from regression_geometry.board.arrangement import Arrangement, Extent, Item, arrange
from regression_geometry.board.board import Board
from regression_geometry.board.box import Box
from regression_geometry.board.plan import HEIGHT, WIDTH, Channel, Stay
from regression_geometry.board.track import Track, latest, samples
from regression_geometry.objects import Block, Writing
from regression_geometry.objects.writing import Heading
from regression_geometry.problems import Findings, LectureError, Place, Problem

MARGIN_ACROSS, MARGIN_DOWN = 70.0, 46.0
_UNDER_HEADING = 26.0
_FORESIGHT = 4.0  # seconds: room is kept for whatever arrives this soon
_GLIDE = 0.7  # seconds


def lay_out(
    board: Board,
    aspects: Mapping[Stay, float | None],
    entrances: Mapping[tuple[str, int], Place],
    fps: int,
    footer: float,
    findings: Findings,
) -> None:
    """Add every block's slot, leaving `footer` pixels clear at the bottom."""
    layout = _Layout(board, aspects, fps)
    area = Box(0, 0, WIDTH, HEIGHT - footer).grown(-MARGIN_ACROSS, -MARGIN_DOWN)
    area = area.inset(0, layout.place_headings(area), 0, 0)
    for frame in layout.events():
        if layout.is_due(frame) and not layout.rearrange(frame, area):
            present = layout.present(frame)
            names = ", ".join(f"'{stay.name}'" for stay in present)
            message = f"the board is too full to show {names} legibly"
            fix = "`hide` or `clear` something first, or split long formulas into rows"
            if len(present) == 1:
                message, fix = f"{names} is too large to show legibly", "split it up"
            findings.add(Problem(message, entrances[present[-1].name, present[-1].start], fix))


class _Layout:
    def __init__(self, board: Board, aspects: Mapping[Stay, float | None], fps: int) -> None:
        self.board, self.actors, self.aspects = board, board.plan.actors, aspects
        self.foresight, self.glide = round(_FORESIGHT * fps), round(_GLIDE * fps)
        forms = {name: actor.forms[0] for name, actor in self.actors.items()}
        blocks = [stay for stay in board.plan.stays if isinstance(forms[stay.name], Block)]
        self.headings = [stay for stay in blocks if isinstance(forms[stay.name], Heading)]
        self.stays = [stay for stay in blocks if not isinstance(forms[stay.name], Heading)]
        self.measures = {s: self._measurer(s) for s in blocks if isinstance(forms[s.name], Writing)}
        self.moves = {c.start: c.end for a in self.actors.values() for c in a.changes("region")}
        self.arrivals = {stay.start for stay in self.stays}
        self.exits = {stay.leaves for stay in self.stays}
        self.cast: list[Stay] = []
        self.placed: set[Stay] = set()
        self.arrangement: Arrangement | None = None

    def place_headings(self, area: Box) -> float:
        """Returns the height that they need."""
        extents = [self.measures[stay](int(area.width)) for stay in self.headings]
        for stay, extent in zip(self.headings, extents, strict=True):
            slot = area.centre[0], area.top + extent.above, 1.0
            self._send(stay, {"slot": slot, "wrap": int(area.width)}, stay.start, stay.start)
        return max((e.above + e.below + _UNDER_HEADING for e in extents), default=0.0)

    def events(self) -> list[int]:
        return sorted(self.arrivals | self.exits | self.moves.keys())

    def present(self, frame: int) -> list[Stay]:
        return [s for s in self.stays if s.start <= frame < s.leaves or s.start == frame]

    def is_due(self, frame: int) -> bool:
        """Leaving makes others move only if it frees a whole side, and for some time."""
        if frame in self.arrivals or frame in self.moves:
            return bool(self.present(frame))
        present = self.present(frame)
        upcoming = min(f for f in (*self.arrivals, self.board.plan.frames + 1) if f > frame)
        if not present or upcoming - frame < self.foresight:
            return False
        has_writing = any(stay in self.measures for stay in present)
        return not has_writing or any(s not in present for s in self.cast if s not in self.measures)

    def rearrange(self, frame: int, area: Box) -> bool:
        present = self.present(frame)
        cast = self._with_upcoming(present, frame)
        found = self.arrangement if cast == self.cast and frame not in self.moves else None
        while not found and len(cast) >= len(present):
            found = arrange([self._item(stay, frame) for stay in cast], area, self.arrangement)
            cast = cast if found else cast[:-1]
        if not found:
            return False
        self.cast, self.arrangement = cast, found
        start, end = self._glide_at(frame)
        for stay in present:
            goals: dict[Channel, object] = {"slot": found.slots[stay.name]}
            if stay.name in found.wraps:
                goals["wrap"] = found.wraps[stay.name]
            self._send(stay, goals, start, end)
        return True

    def _with_upcoming(self, present: list[Stay], frame: int) -> list[Stay]:
        """Those who join before anything leaves: any that come soon, and the rest of a column."""
        horizon = min(
            f for f in (*self.exits, *self.moves, self.board.plan.frames + 1) if f > frame
        )
        cast = list(present)
        for stay in (stay for stay in self.stays if frame < stay.start < horizon):
            joins_column = stay in self.measures and any(s in self.measures for s in cast)
            if not joins_column and stay.start - frame > self.foresight:
                break
            cast.append(stay)
        return cast

    def _glide_at(self, frame: int) -> tuple[int, int]:
        """Room is made just before an entrance, but not while it is still in use."""
        if frame in self.moves:
            return frame, self.moves[frame]
        start = frame + self.glide // 3
        if frame in self.arrivals:
            faded = (min(f + self.glide // 4, frame - 1) for f in self.exits if f < frame)
            start = max(frame - self.glide, *faded, *(f for f in self.arrivals if f < frame), 0)
        end = max(start + self.glide * 3 // 4, frame) if start < frame else start + self.glide
        return start, min(end, self.board.plan.frames)

    def _send(self, stay: Stay, goals: Mapping[Channel, object], start: int, end: int) -> None:
        tracks = self.actors[stay.name].tracks
        for channel, goal in goals.items():
            track = tracks.get(channel, Track())
            if stay not in self.placed:
                tracks[channel] = track.jump(stay.start, goal)
            elif track.changes[-1].goal != goal:
                tracks[channel] = track.then(start, end, goal)
        self.placed.add(stay)

    def _item(self, stay: Stay, frame: int) -> Item:
        actor = self.actors[stay.name]
        kind = actor.forms[0]
        assert isinstance(kind, Block)
        region = actor.tracks.get("region", Track()).goal_at(frame) or kind.place
        return Item(
            stay.name,
            None if region == "auto" else region,
            self.measures.get(stay),
            isinstance(kind, Writing) and kind.is_prose,
            self.aspects.get(stay),
        )

    def _measurer(self, stay: Stay) -> Callable[[int], Extent]:
        """The room for every form and value that the writing takes during its stay."""
        frames = samples(self.board.plan.changes(stay.name, "form"), stay.start, stay.gone)
        forms = self.actors[stay.name].tracks["form"]

        @cache
        def measure(wrap: int) -> Extent:
            boxes, sizes = [Box(0, 0, 0, 0)], []
            for frame in frames:
                with suppress(LectureError):  # reported when it is drawn
                    text = self.board.lettered(stay.name, latest(forms.at(frame)), wrap, frame)
                    boxes.append(text.box)
                    sizes.append(text.passage.size)
            box = Box.union(boxes)
            return Extent(box.width, -box.top, box.bottom, min(sizes, default=1.0))

        return measure
