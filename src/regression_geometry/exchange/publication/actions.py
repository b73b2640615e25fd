"""From a scene's events to a chapter's actions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from regression_geometry.exchange.publication.descriptions import Description
from regression_geometry.exchange.publication.events import LEFT_THE_BOARD, Event
from regression_geometry.exchange.publication.objects import Entry, ObjectReader
from regression_geometry.exchange.publication.options import (
    Omitted,
    as_yaml,
    read_options,
    read_value,
)
from regression_geometry.exchange.report import Report
from regression_geometry.objects import Child, Kind
from regression_geometry.objects.writing import Heading
from regression_geometry.problems import LectureError, Place
from regression_geometry.timeline.model import clock

_TABLE_PART = re.compile(r"(?:row=(?P<row>\d{1,9}))?(?:, )?(?:column=(?P<column>.+))?")
_MAKING_ROOM = 0.4  # seconds: what a move makes room for starts to arrive at once
_TAKE_LISTS = ("show", "hide", "indicate", "emphasize", "unemphasize", "box")


@dataclass(frozen=True)
class Happening:
    time: float
    event: Event
    place: Place


def with_headings(
    happenings: list[Happening], kinds: Mapping[str, Kind], report: Report
) -> list[Happening]:
    """Show the headings that no event does, if there is one for each turn to a fresh board."""
    shows = [h for h in happenings if h.event.verb == "show"]
    named = {h.event.name for h in shows}
    spare = [n for n, kind in kinds.items() if isinstance(kind, Heading) and n not in named]
    turns = []
    for time, group in groupby(happenings, lambda happening: happening.time):
        together = list(group)
        hides = [h for h in together if h.event.verb == "hide"]
        is_turn = any(h.event.verb == "move" or LEFT_THE_BOARD in h.event.detail for h in together)
        if hides and is_turn and shows and time <= shows[-1].time:
            turns.append(hides[0])
    if len(turns) != len(spare):
        return happenings
    added = []
    for name, turn in zip(spare, turns, strict=True):
        when = clock(turn.time)
        report.add(f"no event shows '{name}', so it heads the board cleared at {when}", turn.place)
        added.append(Happening(turn.time, Event("show", name), turn.place))
    return sorted([*happenings, *added], key=lambda happening: happening.time)


class ActionReader:
    """Takes happenings in order of time, and keeps track of what is on the board."""

    def __init__(self, objects: ObjectReader, kinds: Mapping[str, Kind], report: Report) -> None:
        self.objects, self.kinds, self.report = objects, kinds, report
        self.board: dict[str, list[Entry]] = {}  # with the shows of each since it arrived
        self.spells: list[tuple[str, list[Entry], Place]] = []
        self.timed: list[tuple[float, Entry]] = []

    def take(self, happening: Happening, is_ticking: bool) -> None:
        """Raises if it cannot become an action."""
        event = happening.event
        if event.name not in (self.objects.variables if event.verb == "set" else self.kinds):
            raise LectureError.of(f"the script has no '{event.name}'")
        if event.verb == "redraw":  # an object follows its variables with no action of its own
            if not (is_ticking and self.kinds[event.name].reads):
                raise LectureError.of("no number that it depends on changes then")
            return
        action = self._action(event) | _part(event.part)
        if event.verb == "show":
            self._arrive(happening)
            self.board[event.name].append(action)
        elif event.verb == "hide":
            self.board = {
                name: shows
                for name, shows in self.board.items()
                if event.name not in (name, self._figure_of(name))
            }
        elif action.get("to") == "auto":
            message = "the file does not say where things move to, so the layout chooses"
            self.report.add(message, happening.place, "change `to: auto` to a side of the board")
        self.timed.append((happening.time, action))

    def finished(self) -> list[tuple[float, Entry]]:
        """The actions with their times. Those alike but for their objects are joined."""
        for name, shows, place in self.spells:
            total = self.kinds[name].row_count
            if total > 1 and len(shows) == 1:
                shows[0].setdefault("rows", "all")
            elif 0 < len(shows) < total and not any("rows" in show for show in shows):
                self.report.add(
                    f"only {len(shows)} of the {total} rows of '{name}' are shown", place
                )
        joined: list[tuple[float, Entry]] = []
        for time, action in self.timed:
            verb = next(iter(action))
            last = joined[-1][1] if joined and joined[-1][0] == time else {}
            if verb in _TAKE_LISTS and verb in last and last | {verb: 0} == action | {verb: 0}:
                names = last[verb] if isinstance(last[verb], list) else [last[verb]]
                last[verb] = [*names, action[verb]]
            else:
                joined.append((time, action))
        return joined

    def _arrive(self, happening: Happening) -> None:
        name = happening.event.name
        if (figure := self._figure_of(name)) and figure not in self.board:
            when = clock(happening.time)
            message = f"'{name}' is shown before its figure, so '{figure}' comes with it at {when}"
            self.report.add(message, happening.place)
        for arrival in (figure, name):
            if arrival and arrival not in self.board:
                self.board[arrival] = []
                self.spells.append((arrival, self.board[arrival], happening.place))

    def _figure_of(self, name: str) -> str | None:
        kind = self.kinds[name]
        return kind.figure if isinstance(kind, Child) else None

    def _action(self, event: Event) -> Entry:
        detail = event.detail.strip()
        if event.part and event.verb not in ("indicate", "emphasize", "unemphasize", "box"):
            raise LectureError.of(f"`{event.verb}` cannot take a part")
        if event.verb == "set":
            value = read_value(detail)
            if not detail or value is None or isinstance(value, Omitted):
                raise event.unreadable()
            return {"set": {event.name: as_yaml(value)}}
        if event.verb == "become":
            return {"become": event.name, "to": self._new_form(event.name, detail)}
        _, has_options, rest = detail.partition("(")
        options = read_options(rest.removesuffix(")")) if has_options else {}
        if any(isinstance(value, Omitted) for value in options.values()):
            raise event.unreadable()
        if event.verb == "move" and not options:
            if self._figure_of(event.name) or isinstance(self.kinds[event.name], Heading):
                raise LectureError.of("the file does not say where to")
            options = {"to": "auto", "for": _MAKING_ROOM}
        return {event.verb: event.name, **as_yaml(options)}

    def _new_form(self, name: str, detail: str) -> Any:
        if detail.startswith('"') and detail.endswith('"'):
            return self.objects.content(self.kinds[name].key, detail[1:-1])
        entry, _ = self.objects.entry(name, Description.read(detail))
        return {option: value for option, value in entry.items() if option not in ("in", "place")}


def _part(part: str | None) -> Entry:
    if not part:
        return {}
    if not (cell := _TABLE_PART.fullmatch(part)) or not any(cell.groups()):
        return {"part": part}
    named = {key: text for key, text in cell.groupdict().items() if text}
    return {
        "part": {key: int(t) if re.fullmatch("[0-9]{1,9}", t) else t for key, t in named.items()}
    }
