"""The kinds of object in a figure that are given by their coordinates."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import AliasChoices, BeforeValidator, Field, model_validator

from regression_geometry.fields import Expr, Model, Text, invalid, typed
from regression_geometry.objects.base import Child
from regression_geometry.objects.marks import (
    Array,
    Arrows,
    Braces,
    Dots,
    Mark,
    Patches,
    Scope,
    Strokes,
    Tag,
    Window,
    numbers,
)
from regression_geometry.objects.ticks import round_step, ticks
from regression_geometry.problems import LectureError
from regression_geometry.values import Expression

DOT_RADIUS = 11.0
_TINY = 1e-12
_LARGEST_DOT = 50.0  # pixels, which the margin of a figure can hold


def tagged(text: str | None, points: Array, manner: Any) -> list[Mark]:
    return [Tag(points[None], text, manner)] if text and len(points) else []


def flat_only(kind: Child, window: Window) -> None:
    if window.dimensions != 2:
        raise LectureError.of(f"'{kind.key}' is two-dimensional", "put it in `axes` or a `figure`")


class Ends(Model):
    start: Expr | None = Field(None, alias="from")
    """A point, or a list of points for many at once. The origin if left out."""
    to: Expr
    """Likewise."""

    def pairs(self, scope: Scope, window: Window) -> Array:
        ends = window.points(self.to, scope, 1, 2)
        starts = window.points(self.start, scope, 1, 2) if self.start else np.zeros_like(ends)
        if len(starts) != len(ends) and 1 not in (len(starts), len(ends)):
            raise LectureError.of(f"`from` has {len(starts)} points but `to` has {len(ends)}")
        return np.stack(np.broadcast_arrays(starts, ends), axis=1)


class Point(Child):
    """A dot.

    Example: `{point: [1, 1], label: P}`
    """

    key = "point"
    point: Expr
    hollow: bool = False
    """Draw a ring. For a label with no dot at all, use `size: 0`."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        spot = window.points(self.point, scope, 1)[None]
        radius, manner = (DOT_RADIUS, "around") if self.size else (0, "inside")
        return [Dots(spot[None], radius, self.hollow), *tagged(self.label, spot, manner)]


class Points(Child):
    """Many dots, smaller the more there are.

    Example: `{points: [[0, 1], [1, 3], [2, 2]], labels: [A, B, C]}`
    """

    key = "points"
    default_color = "blue"
    points: Expr
    labels: tuple[Text, ...] = Field((), max_length=40)
    """A label for each."""
    radius: Expr | None = None
    """Their radius in units of x, in place of the automatic one."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        spots = window.points(self.points, scope, 2)[:, None]
        if self.labels and len(self.labels) != len(spots):
            raise LectureError.of(f"there are {len(spots)} points but {len(self.labels)} labels")
        radius = np.clip(55 / np.sqrt(len(spots) + 1), 3.5, DOT_RADIUS)
        if self.radius:
            radius = np.clip(numbers(self.radius, scope) * window.scale[0], 0, _LARGEST_DOT)
        marks = [Dots(spots, float(radius))]
        tags = [Tag(s[None], text) for s, text in zip(spots, self.labels, strict=False) if text]
        return [*marks, *tags, *tagged(self.label, spots[-1:, 0], "around")]


class Line(Child):
    """A segment, or many.

    Example: `{line: {from: [0, 0], to: [2, 1]}, extend: true, dashed: true}`
    """

    key = "line"
    line: Ends
    extend: bool = False
    """Carry it on to the figure's edges."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        pairs = self.line.pairs(scope, window)
        if self.extend:
            way = pairs[:, 1] - pairs[:, 0]
            pixels = np.linalg.norm(way * window.scale, axis=1, keepdims=True)
            away = np.abs((pairs[:, 0] - window.ranges.mean(axis=1)) * window.scale).sum(axis=1)
            reach = way * (away[:, None] + 3000) / np.maximum(pixels, _TINY)
            pairs = np.stack([pairs[:, 0] - reach, pairs[:, 0] + reach], axis=1)
        weight = float(np.clip(5 / np.sqrt(len(pairs) + 1), 0.3, 1))
        first = pairs[:1].reshape(-1, window.dimensions)
        return [Strokes(pairs, weight, endless=self.extend), *tagged(self.label, first, "along")]


class Vector(Child):
    """An arrow from the origin, or `{from: ..., to: ...}`; or many.

    Example: `{vector: [2, 1], label: v}`
    """

    key = "vector"
    default_color = "yellow"
    vector: Annotated[
        Ends,
        BeforeValidator(
            lambda raw: raw if isinstance(raw, dict) else {"to": raw},
            json_schema_input_type=Ends | Expr,
        ),
    ]

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        pairs = self.vector.pairs(scope, window)
        first = pairs[:1].reshape(-1, window.dimensions)
        return [Arrows(pairs), *tagged(self.label, first, "along" if self.vector.start else "tip")]


class Polygon(Child):
    """A filled shape given by its corners, or a list of such shapes.

    Example: `{polygon: [[0, 0], [2, 0], [1, 2]], label: T}`
    """

    key = "polygon"
    default_color = "blue"
    polygon: Expr

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        shapes = window.points(self.polygon, scope, 2, 3)
        if not shapes.size:
            return []
        return [Patches(shapes), *tagged(self.label, shapes[:1].mean(axis=1), "inside")]


class Rectangle(Child):
    """An upright rectangle given by two opposite corners, or many.

    Example: `{rectangle: {from: [1, 0], to: [3, 1]}, label: R}`
    """

    key = "rectangle"
    default_color = "blue"
    rectangle: Ends

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        (left, bottom), (right, top) = self.rectangle.pairs(scope, window).transpose(1, 2, 0)
        corners = [(left, bottom), (left, top), (right, top), (right, bottom)]
        shapes = np.transpose(corners, (2, 0, 1))
        return [
            Patches(shapes, grows_from=(0, 0, 3, 3)),
            *tagged(self.label, shapes[:1].mean(axis=1), "inside"),
        ]


class Square(Child):
    """The square on a segment, or on many. It is square on screen whatever the axes' scales.

    It stands on the left of the way from `from` to `to`.

    Example: `{square: {from: [1, 0], to: [2, 1]}, label: $c^2$}`
    """

    key = "square"
    default_color = "blue"
    square: Ends

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        starts, ends = self.square.pairs(scope, window).swapaxes(0, 1)
        out = ((ends - starts) * window.scale)[:, ::-1] * (-1, 1) / window.scale
        shapes = np.stack([starts, ends, ends + out, starts + out], axis=1)
        crowding = float(np.clip(4 / np.sqrt(len(shapes) + 1), 0.12, 1))
        return [
            Patches(shapes, 0.26 * crowding, 0.4 * crowding, grows_from=(0, 1, 1, 0)),
            *tagged(self.label, shapes[:1].mean(axis=1), "inside"),
        ]


class Disc(Model):
    center: Expr = Field(Expression("[0, 0]"), validation_alias=AliasChoices("center", "centre"))
    """The origin if left out."""
    radius: Expr
    """In the figure's units."""


class Circle(Child):
    """A circle.

    Example: `{circle: {center: [1, 1], radius: 1}, filled: true}`
    """

    key = "circle"
    default_color = "blue"
    circle: Disc
    filled: bool = False
    """Shade the inside."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        centre = window.points(self.circle.center, scope, 1)
        turns = np.linspace(0, 2 * np.pi, 161)
        rim = centre + numbers(self.circle.radius, scope) * np.c_[np.cos(turns), np.sin(turns)]
        if self.filled:
            return [Patches(rim[None], edge=0.8), *tagged(self.label, centre[None], "inside")]
        return [Strokes(rim[None]), *tagged(self.label, rim[40:][::-1], "along")]


class Grid(Child):
    """The whole-number grid, carried by a 2 by 2 matrix, which may follow a variable.

    Example: `{grid: [[1, 0.5], [0, 1]]}`
    """

    key = "grid"
    default_color = "blue"
    grid: Annotated[
        Expr, BeforeValidator(lambda raw: raw or "eye(2)"), typed("string", "array", "null")
    ]

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        matrix = numbers(self.grid, scope, (2, 2))
        shortest = np.linalg.svd(matrix, compute_uv=False)[-1]
        radius = np.linalg.norm(np.abs(window.ranges).max(axis=1))
        reach = np.ceil(min(radius / max(shortest, _TINY), 40))
        lines = np.array([[(k, -reach), (k, reach)] for k in np.arange(-reach, reach + 1)])
        zeros = lines[int(reach)][None]
        return [
            Strokes(np.concatenate([some, some[..., ::-1]]) @ matrix.T, weight, opacity, True)
            for some, weight, opacity in ((lines, 0.4, 0.36), (zeros, 0.6, 0.75))
        ]


class Corner(Model):
    at: Expr | None = None
    """The vertex. The origin if left out."""
    start: Expr = Field(alias="from")
    """A point on one side."""
    to: Expr
    """A point on the other."""


class Angle(Child):
    """An arc between two directions; a square mark whenever they are perpendicular.

    Example: `{angle: {at: [0, 0], from: [2, 0], to: [1, 2]}, label: $theta$}`
    """

    key = "angle"
    angle: Corner
    radius: float = Field(1.0, gt=0, le=20)
    """A multiple of the usual radius."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        at = self.angle.at
        vertex = window.points(at, scope, 1) if at else np.zeros(window.dimensions)
        ends = np.array([window.points(p, scope, 1) for p in (self.angle.start, self.angle.to)])
        sides = (ends - vertex) * window.scale
        lengths = np.linalg.norm(sides, axis=1)
        first, second = sides / np.maximum(lengths, _TINY)[:, None]
        cosine = float(np.clip(first @ second, -1, 1))
        is_right = abs(cosine) < 1e-6
        usual, share = (40, 0.5) if is_right else (80, 0.6)  # a square must clear an arrow's tip
        radius = min(usual * self.radius, lengths.min() * share)
        if is_right:
            arc = np.array([first, first + second, second]) * radius
        else:
            across = second - cosine * first
            if np.linalg.norm(across) < 1e-9:  # the sides are in line, so any perpendicular will do
                across = np.r_[-first[1], first[0], np.zeros(window.dimensions - 2)]
            across /= max(float(np.linalg.norm(across)), _TINY)
            turns = np.linspace(0, np.arccos(cosine), 33)[:, None]
            arc = (np.cos(turns) * first + np.sin(turns) * across) * radius
        arc = vertex + arc / window.scale
        outward = np.array([vertex, arc[len(arc) // 2]])
        return [Strokes(arc[None], 0.65), *tagged(self.label, outward, "beyond")]


class Brace(Child):
    """A curly brace along a segment, on the right of the way from `from` to `to`.

    Example: `{brace: {from: [0.5, 1], to: [2, 1]}, label: width}`
    """

    key = "brace"
    brace: Ends

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        pairs = self.brace.pairs(scope, window)[:1]
        way = (pairs[0, 1] - pairs[0, 0]) * window.scale
        out = way[::-1] * (1, -1) / max(float(np.linalg.norm(way)), _TINY) * 40 / window.scale
        middle = pairs[0].mean(axis=0)
        return [Braces(pairs), *tagged(self.label, np.array([middle, middle + out]), "beyond")]


class Flat(Model):
    span: Expr | None = None
    """Two vectors in the plane. Its grid lines follow them."""
    normal: Expr | None = None
    """Or a vector perpendicular to it."""
    through: Expr | None = None
    """A point in it. The origin if left out."""
    over: Expr = Expression("[[-2, 2], [-2, 2]]")
    """The multiples of each spanning vector to draw."""

    @model_validator(mode="after")
    def _has_one_direction(self) -> Self:
        if (self.span is None) == (self.normal is None):
            raise invalid("a plane needs either `span` or `normal`")
        return self


class Plane(Child):
    """A translucent, gridded plane.

    Example: `{plane: {span: [[1, 0, 0.5], [0, 1, 0]], over: [[0, 2], [0, 2]]}}`
    """

    key = "plane"
    default_color = "blue"
    plane: Flat

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        plane = self.plane
        if plane.span:
            basis = numbers(plane.span, scope, (2, window.dimensions))
        elif plane.normal and window.dimensions == 3:
            basis = _perpendiculars(window.points(plane.normal, scope, 1))
        else:
            raise LectureError.of("a plane with a `normal` needs a `space`")
        origin = window.points(plane.through, scope, 1) if plane.through else 0.0
        (a, b), (c, d) = np.sort(numbers(plane.over, scope, (2, 2)))
        corners = origin + np.array([(a, c), (b, c), (b, d), (a, d), (a, c)]) @ basis
        # Both steps go by the longer side, so that the cells are as near square as may be.
        units = np.maximum(np.linalg.norm(basis * window.scale, axis=1), _TINY)
        first, second = (units * (b - a, d - c)).max() / units
        lines = [[(k, c), (k, d)] for k in _grid_lines(a, b, first)]
        lines += [[(a, k), (b, k)] for k in _grid_lines(c, d, second)]
        return [
            Patches(corners[None, :4], 0.14, 0.3, is_surface=True),
            Strokes(origin + np.reshape(lines, (-1, 2, 2)) @ basis, 0.3, 0.27),
            *tagged(self.label, corners, "along"),
        ]


def _grid_lines(low: float, high: float, span: float) -> Array:
    return ticks(low, high, round_step(span, 12)) if high - low > _TINY else np.array([])


def _perpendiculars(normal: Array) -> Array:
    """Two unit vectors across `normal`, the first level, so that a grid turns smoothly."""
    if not normal.any():
        raise LectureError.of("a plane's `normal` cannot be zero")
    level = np.array([-normal[1], normal[0], 0.0]) if normal[:2].any() else np.array([1.0, 0, 0])
    both = np.array([level, np.cross(normal, level)])
    return np.asarray(both / np.linalg.norm(both, axis=1, keepdims=True))
