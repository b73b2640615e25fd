"""The kinds of figure: the coordinate systems that other objects are drawn in."""

from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from regression_geometry.fields import Expr, Model, Text
from regression_geometry.objects.base import Figure
from regression_geometry.objects.marks import (
    Array,
    Arrows,
    Mark,
    Note,
    Scope,
    Strokes,
    Tag,
    Window,
    numbers,
)
from regression_geometry.objects.passage import LABEL_SIZE
from regression_geometry.objects.ticks import round_step, tick_texts, ticks
from regression_geometry.values import Expression

DIGIT_WIDTH = 19.0


def _or_empty(options: type[Model]) -> BeforeValidator:
    return BeforeValidator(lambda raw: {} if raw is None else raw, options | None)


class Ranges(Model):
    x: Expr | None = None
    """`[low, high]`. Left out, it fits the contents."""
    y: Expr | None = None
    """Likewise."""


class AxesOptions(Ranges):
    x: Expr | None = None
    """`[low, high]` or `[low, high, step]`. Left out, it fits the contents."""
    titles: tuple[Text, Text] = ("", "")
    """The names of the two axes."""
    names: tuple[Text, ...] = Field((), max_length=40)
    """Names to write at x = 1, 2, 3, ... in place of numbers."""
    equal: bool = False
    """Use one scale for both axes, so that angles and circles are true."""
    gridlines: bool = True
    """Draw faint lines at the numbers."""


class Axes(Figure):
    """A graph. Its numbers stay along the left and bottom edges, clear of what is drawn.

    Example: `{axes: {x: [0, 3], y: [0, 9], titles: [time, distance]}}`
    """

    key = "axes"
    axes: Annotated[AxesOptions, _or_empty(AxesOptions)]

    @property
    def spans(self) -> tuple[Expression | None, ...]:
        named = Expression(f"[0.4, {len(self.axes.names)}.6]") if self.axes.names else None
        return self.axes.x or named, self.axes.y

    @property
    def equal_scale(self) -> bool:
        return self.axes.equal

    def numbered(self, axis: int, scope: Scope, window: Window) -> tuple[Array, list[str]]:
        """Where the ticks of an axis are, and what is written at them."""
        low, high = window.ranges[axis]
        if axis == 0 and self.axes.names:
            kept = [i for i in range(len(self.axes.names)) if low <= i + 1 <= high]
            return np.array(kept) + 1.0, [self.axes.names[i] for i in kept]
        if high - low <= 1e-13 * abs(high):  # zoomed in past the precision of the numbers
            return np.array([]), []
        span = self.spans[axis]
        asked = float(numbers(span, scope, (2,), (3,))[2:].sum()) if span else 0.0
        has_step = (high - low) / 100 <= asked <= high - low
        step = asked if has_step else round_step(high - low)
        while True:
            values = ticks(low, high, step)
            texts = tick_texts(values, step)
            room = 48 if axis else DIGIT_WIDTH * max(map(len, texts), default=0) + 24
            if len(values) < 3 or step * window.scale[axis] >= room:
                return values, texts
            step = step * 2 if has_step else round_step(step * 1.5, most=1)

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        (left, right), (bottom, top) = window.ranges
        xs, x_texts = self.numbered(0, scope, window)
        ys, y_texts = self.numbered(1, scope, window)
        across, up = 9 / window.scale

        def verticals(at: Any, low: float, high: float) -> list[Any]:
            return [[(x, low), (x, high)] for x in at]

        def horizontals(at: Any, low: float, high: float) -> list[Any]:
            return [[(low, y), (high, y)] for y in at]

        def strokes(lines: list[Any], weight: float, opacity: float) -> Strokes:
            return Strokes(np.array(lines, dtype=float).reshape(-1, 2, 2), weight, opacity, True)

        def note(text: str, x: float, y: float, *style: Any) -> Note:
            return Note(np.array([[[x, y]]]), text, *style)

        grid = verticals(() if self.axes.names else xs, bottom, top) + horizontals(ys, left, right)
        zeros = verticals([0] * int(left < 0 < right), bottom, top)
        zeros += horizontals([0] * int(bottom < 0 < top), left, right)
        edges = horizontals([bottom], left, right) + verticals([left], bottom, top)
        notches = verticals(xs, bottom, bottom + up) + horizontals(ys, left, left + across)
        x_title, y_title = self.axes.titles
        return [
            strokes(edges, 0.5, 1),
            strokes(grid if self.axes.gridlines else [], 0.35, 0.16),
            strokes(zeros, 0.45, 0.38),
            strokes(notches, 0.5, 1),
            *(note(t, x, bottom, (0.5, 0), (0, 12)) for x, t in zip(xs, x_texts, strict=True)),
            *(note(t, left, y, (1, 0.5), (-14, 0)) for y, t in zip(ys, y_texts, strict=True)),
            note(x_title, (left + right) / 2, bottom, (0.5, 0), (0, 58), LABEL_SIZE, "text"),
            note(y_title, left, top, (0, 1), (-30, -24), LABEL_SIZE, "text"),
        ]


class BareFigure(Figure):
    """A blank sheet for geometry, with one scale both ways.

    Example: `{figure: {x: [-2, 2], y: [-1, 1]}}`
    """

    key = "figure"
    figure: Annotated[Ranges, _or_empty(Ranges)]

    @property
    def spans(self) -> tuple[Expression | None, ...]:
        return self.figure.x, self.figure.y

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        return []


class View(Model):
    azimuth: Expr | None = None
    """Degrees round the vertical. At 0 the floor's first direction points to the right."""
    elevation: Expr | None = None
    """Degrees above the floor: 0 sees it edge on, 90 from above."""
    floor: Expr | None = None
    """Two vectors that span the plane to lay flat. At first, the x and y axes."""


class SpaceOptions(Ranges):
    z: Expr | None = None
    """Likewise."""
    titles: tuple[Text, Text, Text] = ("", "", "")
    """The names of the three axes."""
    view: View = View()
    """Where it is first seen from."""


class Space(Figure):
    """Three dimensions, at one scale. `opacity: 0` leaves out the axes.

    Example: `{space: {x: [0, 3], y: [0, 3], z: [0, 2], titles: [x, y, z]}}`
    """

    key = "space"
    dimensions = 3
    space: Annotated[SpaceOptions, _or_empty(SpaceOptions)]

    @property
    def spans(self) -> tuple[Expression | None, ...]:
        return self.space.x, self.space.y, self.space.z

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        corner = np.clip(0, *window.ranges.T)
        ends = np.tile(corner, (3, 2, 1))
        step = round_step(float(np.ptp(window.ranges, axis=1).max()))
        notches = []
        for axis, (low, high) in enumerate(window.ranges):
            ends[axis, :, axis] = low, high
            sideways = np.eye(3)[1 if axis == 0 else 0] * 7 / window.scale
            for value in ticks(low, max(high - step / 2, low + 1e-9 * step), step):
                point = corner.copy()
                point[axis] = value
                notches.append([point - sideways, point + sideways])
        titles = zip(ends, self.space.titles, strict=True)
        return [
            Arrows(ends, 0.42, 0.75),
            Strokes(np.reshape(notches, (-1, 2, 3)), 0.4, 0.6),
            *(Tag(axis[None], title, "tip") for axis, title in titles if title),
        ]
