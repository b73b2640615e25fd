"""Turns a chapter's timed actions into tracks. Where things go is decided afterwards."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import singledispatchmethod
from typing import Any, get_args

import numpy as np

from regression_geometry.board.plan import Actor, Channel, Highlight, Plan, Stay, scope_at
from regression_geometry.board.track import Track
from regression_geometry.board.viewport import USUAL_VIEW, floor_rotation
from regression_geometry.objects import Block, Child, Figure
from regression_geometry.objects.base import Region
from regression_geometry.objects.figures import Space, View
from regression_geometry.objects.marks import Scope, Window, numbers
from regression_geometry.objects.writing import Heading
from regression_geometry.problems import Findings, LectureError, Place, Problem, suggest
from regression_geometry.script import actions as verbs
from regression_geometry.script.chapters import plain
from regression_geometry.script.model import Chapter, Step, Style
from regression_geometry.timeline.model import TimedChapter, frame_at
from regression_geometry.values import Variables

# In seconds.
_PULSE_RAMP = 0.25
_HEADING_EXIT = 0.3
_LONGEST_WAIT = 0.5  # of an entrance, for what is leaving
_SHORTEST_ENTRANCE = 0.5


@dataclass(frozen=True)
class Cue:
    """A step, in frames from its chapter's start."""

    start: int
    end: int
    step: Step


@dataclass(frozen=True)
class Staged:
    plan: Plan
    entrances: Mapping[tuple[str, int], Place]  # the `show` behind each stay
    highlights: list[tuple[str, Highlight, Cue]]


def stage(
    chapter: Chapter, timed: TimedChapter, style: Style, fps: int, findings: Findings
) -> Staged:
    span = timed.frames(fps)
    cues = []
    for action in sorted((a for beat in timed.beats for a in beat.actions), key=lambda a: a.start):
        start = min(frame_at(action.start, fps), span.stop - 1) - span.start
        end = max(frame_at(action.end, fps) - span.start, start + 1)
        if chapter.objects.keys() >= set(action.step.action.targets):  # else already reported
            cues.append(Cue(start, end, action.step))
    stager = _Stager(chapter, cues, len(span), fps, findings)
    for cue in cues:
        with findings.at(cue.step.place):
            stager.perform(cue.step.action, cue)
    stays = [*stager.stays, *(Stay(n, s, len(span), len(span)) for n, s in stager.since.items())]
    stays.sort(key=lambda stay: (stay.start, stager.arrivals[stay.name, stay.start]))
    plan = Plan(len(span), style, chapter.variables, stager.sets, stager.actors, tuple(stays))
    return Staged(plan, stager.entrances, stager.highlights)


class _Stager:
    def __init__(
        self, chapter: Chapter, cues: list[Cue], frames: int, fps: int, findings: Findings
    ) -> None:
        self.objects, self.frames, self.fps, self.findings = chapter.objects, frames, fps, findings
        self.variables = Variables(chapter.variables)
        self.sets: dict[str, Track] = {}
        self.actors = {
            name: Actor(
                kind.figure if isinstance(kind, Child) else None,
                {"form": Track(kind), "opacity": Track(0.0), "reveal": Track(0.0)},
            )
            for name, kind in chapter.objects.items()
        }
        self.rows: dict[str, int] = {}  # of each object on the board
        self.since: dict[str, int] = {}
        self.stays: list[Stay] = []
        self.arrivals: dict[tuple[str, int], int] = {}
        self.entrances: dict[tuple[str, int], Place] = {}
        self.highlights: list[tuple[str, Highlight, Cue]] = []
        actions = [cue.step.action for cue in cues]
        self.shows = Counter(n for a in actions if isinstance(a, verbs.Show) for n in a.show)
        self.exits = [cue for cue in cues if self._frees_room(cue.step.action)]

    @singledispatchmethod
    def perform(self, action: verbs.Action, cue: Cue) -> None:
        raise NotImplementedError(action.key)

    @perform.register
    def _show(self, action: verbs.Show, cue: Cue) -> None:
        for name in action.show:
            figure = self.actors[name].figure
            if figure and figure not in self.rows:
                self._draw_on(figure, 1, cue)
            total, shown = self._form(name, cue).row_count, self.rows.get(name, 0)
            more = action.rows or ("all" if self.shows[name] == 1 else 1)
            if shown < total:
                self._draw_on(name, total if more == "all" else min(shown + int(more), total), cue)
            elif not isinstance(self.objects[name], Figure):  # a child may have brought it on
                self._warn(cue, f"'{name}' is already fully shown", "use `indicate` to point at it")

    @perform.register
    def _hide(self, action: verbs.Hide, cue: Cue) -> None:
        names = set(self._on_board(action, cue))
        for name in [n for n in self.rows if names & {n, self.actors[n].figure}]:
            self._fade_out(name, cue.start, cue.end)

    @perform.register
    def _clear(self, action: verbs.Clear, cue: Cue) -> None:
        kept = {*action.keep, *(self.actors[name].figure for name in action.keep)}
        for name in list(self.rows):
            if name not in kept and self.actors[name].figure not in action.keep:
                self._fade_out(name, cue.start, cue.end)

    @perform.register
    def _highlight(self, action: verbs.Highlighting, cue: Cue) -> None:
        is_pulse = isinstance(action, verbs.Indicate)
        for name in self._on_board(action, cue):
            channel = Highlight(action.key, action.part, action.color)
            track = self.actors[name].tracks.get(channel, Track(0.0))
            while is_pulse and track.changes and track.changes[-1].end > cue.start:
                channel = channel._replace(repeat=channel.repeat + 1)
                track = self.actors[name].tracks.get(channel, Track(0.0))
            if is_pulse:
                ramp = max(min(self._frames(_PULSE_RAMP), (cue.end - cue.start) // 3), 1)
                track = track.then(cue.start, cue.start + ramp, 1.0)
                track = track.then(cue.end - ramp, cue.end, 0.0)
            else:
                track = track.then(cue.start, cue.end, 1.0)
            self.actors[name].tracks[channel] = track
            self.highlights.append((name, channel, cue))

    @perform.register
    def _unemphasize(self, action: verbs.Unemphasize, cue: Cue) -> None:
        for name in self._on_board(action, cue):
            if not self._unmark(name, cue.start, cue.end, action.part) and action.part:
                self._warn(cue, f"that part of '{name}' is not highlighted", "quote it as before")

    @perform.register
    def _set(self, action: verbs.Set, cue: Cue) -> None:
        before = self._scope(cue.start - 1)
        for name, goal in cue.step.values:
            track = self.sets.get(name) or Track().jump(cue.start, plain(before[name]))
            self.sets[name] = track.then(cue.start, cue.end, goal, action.ease == "linear")

    @perform.register
    def _become(self, action: verbs.Become, cue: Cue) -> None:
        name, form = action.become, cue.step.form
        assert form
        if self.rows.get(name, 0) >= min(self._form(name, cue).row_count, form.row_count):
            self.rows[name] = form.row_count
            self._move(name, "reveal", cue, float(form.row_count))
        self._unmark(name, cue.start, (cue.start + cue.end) // 2, parts_only=True)
        self._move(name, "form", cue, form)

    @perform.register
    def _relocate(self, action: verbs.Move, cue: Cue) -> None:
        for name in action.move:
            kind = self._form(name, cue)
            if isinstance(kind, Child):
                self._shift(name, kind, action, cue)
                continue
            regions = (*get_args(Region), "auto")
            region = action.to.source if action.to else ""
            if region not in regions or isinstance(kind, Heading):
                message = f"'{name}' can only move to a side of the board, and a heading not at all"
                raise LectureError.of(message, suggest(region, regions))
            self._move(name, "region", cue, region)

    @perform.register
    def _turn(self, action: verbs.Turn, cue: Cue) -> None:
        name = action.turn
        if not isinstance(self.objects[name], Space):
            raise LectureError.of(f"'{name}' is not a `space`, so it cannot turn")
        self._first_view(name, cue)
        scope = self._scope(cue.end - 1)
        by = float(numbers(action.by, scope)) if action.by else 45.0 * (action.to == View())
        azimuth, elevation = _angles(
            action.to, self.actors[name].tracks["view"].goal_at(cue.end), scope
        )
        self._move(name, "view", cue, (azimuth + by, elevation))
        if action.to.floor:
            self._move(name, "floor", cue, plain(floor_rotation(action.to.floor, scope)))

    @perform.register
    def _zoom(self, action: verbs.Zoom, cue: Cue) -> None:
        name, figure = action.zoom, self.objects[action.zoom]
        if not isinstance(figure, Figure):
            raise LectureError.of(f"'{name}' is not a figure", "zoom the figure that it is in")
        tracks, scope = self.actors[name].tracks, self._scope(cue.end - 1)
        was_whole = tracks.setdefault("zoom", Track((0.0, 0.0))).at(cue.start - 1) == (0, 0)
        if action.to:
            focus = plain(numbers(action.to, scope, (figure.dimensions,)))
            self._move(name, "focus", replace(cue, end=cue.start + 1) if was_whole else cue, focus)
        elif was_whole:
            tracks["focus"] = tracks.get("focus", Track()).jump(cue.start, None)
        pull = float(bool(action.to) or action.by != 1)
        self._move(name, "zoom", cue, (math.log(action.by), pull))

    def _draw_on(self, name: str, rows: int, cue: Cue) -> None:
        start, tracks = cue.start, self.actors[name].tracks
        if name not in self.rows:
            ends = [exit.end for exit in self.exits if exit.start <= start < exit.end]
            if isinstance(self.objects[name], Heading):
                for old in [n for n in self.rows if isinstance(self.objects[n], Heading)]:
                    ends.append(min(start + self._frames(_HEADING_EXIT), self.frames))
                    self._fade_out(old, start, ends[-1])
            start = min(max(ends, default=start), start + self._frames(_LONGEST_WAIT))
            start = max(
                min(start, self.frames - 1), self.since.get(self.actors[name].figure or "", 0)
            )
            tracks["opacity"] = tracks["opacity"].jump(start, 1.0)
            tracks["reveal"] = tracks["reveal"].jump(start, 0.0)
            self.since[name] = start = tracks["opacity"].changes[-1].start
            self.arrivals[name, start] = len(self.arrivals)
            self.entrances[name, start] = cue.step.place
            self._first_view(name, cue)
        least = min(cue.end - cue.start, self._frames(_SHORTEST_ENTRANCE))
        end = min(max(cue.end, start + least), self.frames)
        tracks["reveal"] = tracks["reveal"].then(start, end, float(rows), linear=True)
        self.rows[name] = rows

    def _fade_out(self, name: str, start: int, end: int) -> None:
        tracks = self.actors[name].tracks
        tracks["opacity"] = tracks["opacity"].then(start, end, 0.0)
        fade = tracks["opacity"].changes[-1]
        self.stays.append(Stay(name, self.since.pop(name), fade.start, fade.end))
        del self.rows[name]
        self._unmark(name, start, end)

    def _unmark(
        self, name: str, start: int, end: int, part: Any = None, parts_only: bool = False
    ) -> bool:
        tracks = self.actors[name].tracks
        lit = [
            channel
            for channel, track in tracks.items()
            if isinstance(channel, Highlight) and channel.verb != "indicate"
            if track.changes[-1].goal and part in (None, channel.part)
            if channel.part or not parts_only
        ]
        for channel in lit:
            tracks[channel] = tracks[channel].then(start, end, 0.0)
        return bool(lit)

    def _shift(self, name: str, kind: Child, action: verbs.Move, cue: Cue) -> None:
        figure = self._form(kind.figure or "", cue)
        scope, size = self._scope(cue.end - 1), figure.dimensions
        track = self.actors[name].tracks.setdefault("offset", Track((0.0,) * size))
        if action.by:
            offset = track.goal_at(cue.start) + numbers(action.by, scope, (size,))
        else:
            assert action.to
            marks = kind.marks(scope, Window.nominal(size))
            first = marks[0].points.reshape(-1, size)[:1].sum(axis=0) if marks else 0.0
            offset = numbers(action.to, scope, (size,)) - np.nan_to_num(first)
        self._move(name, "offset", cue, plain(offset))

    def _first_view(self, name: str, cue: Cue) -> None:
        space, tracks = self.objects[name], self.actors[name].tracks
        if isinstance(space, Space) and "view" not in tracks:
            tracks["view"], tracks["floor"] = Track(USUAL_VIEW), Track(plain(np.eye(3)))
            view, scope = space.space.view, self._scope(cue.start)
            tracks["view"] = Track(_angles(view, USUAL_VIEW, scope))
            if view.floor:
                tracks["floor"] = Track(plain(floor_rotation(view.floor, scope)))

    def _move(self, name: str, channel: Channel, cue: Cue, goal: Any) -> None:
        tracks, action = self.actors[name].tracks, cue.step.action
        linear = isinstance(action, verbs.Eased) and action.ease == "linear"
        tracks[channel] = tracks.get(channel, Track()).then(cue.start, cue.end, goal, linear)

    def _on_board(self, action: verbs.Action, cue: Cue) -> Iterator[str]:
        for name in action.targets:
            if name in self.rows:
                yield name
            else:
                self._warn(cue, f"'{name}' is not on the board, so `{action.key}` does nothing")

    def _frees_room(self, action: verbs.Action) -> bool:
        if isinstance(action, verbs.Hide):
            return any(isinstance(self.objects[name], Block) for name in action.hide)
        return isinstance(action, verbs.Clear)

    def _form(self, name: str, cue: Cue) -> Any:
        return self.actors[name].tracks["form"].goal_at(cue.start)

    def _scope(self, frame: int) -> Scope:
        return scope_at(self.variables, {name: t.at(frame) for name, t in self.sets.items()})

    def _frames(self, seconds: float) -> int:
        return max(round(seconds * self.fps), 1)

    def _warn(self, cue: Cue, message: str, fix: str | None = None) -> None:
        self.findings.add(Problem(message, cue.step.place, fix, "warning"))


def _angles(view: View, usual: tuple[float, float], scope: Scope) -> tuple[float, float]:
    azimuth, elevation = (
        float(numbers(given, scope)) if given else old
        for given, old in zip((view.azimuth, view.elevation), usual, strict=True)
    )
    return azimuth, elevation
