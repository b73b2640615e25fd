"""Draws any frame of a plan, reusing whatever has not changed since the last one asked for."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from regression_geometry.board.drawing import Drawing
from regression_geometry.board.figures import Inscribe, draw_marked, planes_of
from regression_geometry.board.labels import Inscription
from regression_geometry.board.lettering import Lettered
from regression_geometry.board.plan import Channel, Plan, Pose, scope_at
from regression_geometry.board.sketch import Inked, sketch
from regression_geometry.board.track import Blend, latest
from regression_geometry.board.viewport import Viewport, viewport
from regression_geometry.board.writing import draw_writing
from regression_geometry.objects import Writing
from regression_geometry.objects.geometry import Plane
from regression_geometry.objects.marks import Scope
from regression_geometry.objects.passage import Press
from regression_geometry.problems import LectureError
from regression_geometry.theme import Rgb

T = TypeVar("T")

VIEW_CHANNELS: tuple[Channel, ...] = (
    *("slot", "ranges", "gutter"),
    *("view", "floor", "outline", "zoom", "focus"),
)


class Board:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.background = plan, plan.style.theme.rgb("background")
        self._last: dict[object, tuple[Any, Any]] = {}
        self._follows: dict[str, list[str]] = {}

    def drawings(self, frame: int) -> dict[str, Drawing]:
        """An object is left out for an instant at which a moving value makes it undefined."""
        drawings = {}
        for name in self.plan.present(frame, frame + 1):
            try:
                drawings[name] = self.drawing(name, frame)
            except LectureError:
                if not self.is_passing(frame):
                    raise
        return drawings

    def is_passing(self, frame: int) -> bool:
        return any(track.at(frame) != track.goal_at(frame) for track in self.plan.sets.values())

    def drawing(self, name: str, frame: int) -> Drawing:
        pose, values = self.plan.actors[name].pose(frame), self._values(name, frame)
        if not pose["opacity"]:
            return Drawing()
        if isinstance(latest(pose["form"]), Writing):
            return self._kept(name, (pose, values), lambda: self._writing(name, pose, frame))
        figure = self.plan.actors[name].figure or name
        view, planes = self.viewport(figure, frame), self._planes(figure, frame)
        return self._kept(
            name,
            (pose, values, view, planes),
            lambda: draw_marked(
                self.sketch(name, frame),
                pose,
                view,
                np.array(planes).T if planes else None,
                self.inscriber(name, frame),
                self.plan.style.theme,
            ),
        )

    def scope(self, frame: int) -> Scope:
        values = self._set_values(frame)
        return self._kept(("scope",), values, lambda: scope_at(self.plan.variables, values))

    def lettered(self, name: str, kind: Writing, wrap: int, frame: int, role: str = "") -> Lettered:
        def letter() -> Lettered:
            press = Press(self.plan.style.typesetter, self.scope(frame))
            return Lettered(kind, kind.passage(press, wrap), self.plan.style)

        return self._kept((name, "letters", role), (kind, wrap, self._values(name, frame)), letter)

    def viewport(self, figure: str, frame: int) -> Viewport:
        tracks = self.plan.actors[figure].tracks

        def current() -> Viewport:
            pose: Pose = {c: tracks[c].at(frame) for c in VIEW_CHANNELS if c in tracks}
            return self._kept(
                (figure, "viewport"),
                (pose, self._values(figure, frame)),
                lambda: viewport(tracks["form"].initial, pose, self.scope(frame)),
            )

        return self._kept((figure, "viewport now"), frame, current)

    def sketch(self, name: str, frame: int) -> list[Inked]:
        actor = self.plan.actors[name]
        window = self.viewport(actor.figure or name, frame).window
        form, moves = actor.tracks["form"].at(frame), actor.tracks.get("offset")
        offset = moves and moves.at(frame)
        return self._kept(
            (name, "sketch"),
            (form, offset, self._values(name, frame), window),
            lambda: sketch(form, offset, self.scope(frame), window, self.plan.style.theme),
        )

    def inscriber(self, name: str, frame: int) -> Inscribe:
        style = self.plan.style
        known: dict[object, Inscription] = self._kept(
            (name, "texts"), self._values(name, frame), dict
        )

        def inscribe(text: str, size: float, color: Rgb) -> Inscription:
            if (text, size, color) not in known:
                setting = Press(style.typesetter, self.scope(frame)).prose(text, size)
                known[text, size, color] = Inscription(setting, size, color, style)
            return known[text, size, color]

        return inscribe

    def _writing(self, name: str, pose: Pose, frame: int) -> Drawing:
        form, wrap = pose["form"], pose["wrap"]
        text = self.lettered(name, latest(form), latest(wrap), frame)
        if not (blends := [value for value in (form, wrap) if isinstance(value, Blend)]):
            return draw_writing(text, pose)
        old_form, old_wrap = (v.old if isinstance(v, Blend) else v for v in (form, wrap))
        old = self.lettered(name, old_form, old_wrap, frame, "old")
        return draw_writing(text, pose, old, blends[0].share)

    def _planes(self, figure: str, frame: int) -> list[list[float]]:
        actors = self.plan.actors
        return self._kept(
            (figure, "planes"),
            frame,
            lambda: [
                plane
                for name in self.plan.present(frame, frame + 1)
                if actors[name].figure == figure and isinstance(actors[name].forms[0], Plane)
                if actors[name].tracks["opacity"].at(frame)
                for plane in planes_of(self.sketch(name, frame), self.viewport(figure, frame))
            ],
        )

    def _set_values(self, frame: int) -> dict[str, Any]:
        sets = self.plan.sets
        return self._kept(("sets",), frame, lambda: {name: sets[name].at(frame) for name in sets})

    def _values(self, name: str, frame: int) -> list[Any]:
        """Those of the set variables that the object follows."""
        if name not in self._follows:
            inputs = self.plan.inputs([self.plan.actors[name]])
            self._follows[name] = [variable for variable in self.plan.sets if variable in inputs]
        values = self._set_values(frame)
        return [values[variable] for variable in self._follows[name]]

    def _kept(self, slot: object, inputs: object, make: Callable[[], T]) -> T:
        """What `make` gave last time for this slot, if the inputs are still equal."""
        last = self._last.get(slot)
        if last is None or last[0] != inputs:
            last = self._last[slot] = inputs, make()
        return last[1]
