"""The kinds of object in a figure that are given by a function or a list of heights."""

from collections import ChainMap
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from pydantic import Field

from regression_geometry.fields import Expr
from regression_geometry.objects.base import Child, names_in
from regression_geometry.objects.geometry import flat_only, tagged
from regression_geometry.objects.marks import (
    Array,
    Mark,
    Note,
    Patches,
    Scope,
    Strokes,
    Window,
    drawable,
    numbers,
)
from regression_geometry.problems import LectureError
from regression_geometry.values import Expression, format_value

SAMPLES = 401
_FAR = 1e50
_BISECTIONS = 16
_TIP_SEARCHES = 10  # each narrows a tip down sixteenfold


class Sampled(Child):
    default_color = "blue"

    over: Expr | None = None
    """`[low, high]` for the variable. The width of the figure if left out."""
    of: str = Field("x", pattern=r"^[^\W\d]\w*$")
    """The name of the variable."""

    @cached_property
    def reads(self) -> frozenset[str]:
        """Its own variable hides one of that name, except in its range and its label."""
        outside = names_in((self.over, self.label, self.opacity))
        return (names_in(self) - {self.of}) | outside

    def inputs(self, scope: Scope, window: Window) -> Array:
        low, high = numbers(self.over, scope, (2,)) if self.over else window.ranges[0]
        return np.linspace(low, high, SAMPLES)

    def curve(self, function: Expression, scope: Scope, inputs: Array) -> Array:
        """The points of the function's graph or, if it gives coordinates, of its path."""
        try:
            value = np.asarray(function.where_defined(ChainMap({self.of: inputs}, scope)))  # type: ignore[arg-type]
        except LectureError as error:
            if f"vector of {SAMPLES}" not in (message := error.problems[0].message):
                raise
            fix = f"{self.of} holds all {SAMPLES} samples; write a series as sin(outer(x, k)) @ c"
            raise LectureError.of(message, fix) from error
        value = np.where(np.abs(value) < _FAR, value, np.nan)
        if value.shape in ((), inputs.shape):
            return np.column_stack(np.broadcast_arrays(inputs, value))
        if value.shape[1:] != inputs.shape:
            raise LectureError.of(
                f"'{function.source[:60]}' does not give a number or a point for each {self.of}"
            )
        return value.T


class Plot(Sampled):
    """The graph of a function, drawn where it is defined and broken where it jumps.

    A list of coordinates, as in `{plot: [cos(t), sin(t)], of: t, over: [0, tau]}`, gives a path.

    Example: `{plot: x**2 / 3, over: [0, 3], label: $f$}`
    """

    key = "plot"
    plot: Expr

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        inputs = self.inputs(scope, window)
        points = self.curve(self.plot, scope, inputs)
        if points.shape[1] != window.dimensions:
            raise LectureError.of(f"a plot in this figure needs {window.dimensions} coordinates")
        curve, is_graph = partial(self.curve, self.plot, scope), (points[:, 0] == inputs).all()
        points = _broken(curve, inputs, points, window.scale)
        if is_graph and window.dimensions == 2:
            points = _with_tips(curve, points, window.scale[1])
        return [Strokes(points[None], may_overflow=True), *tagged(self.label, points, "along")]


def _broken(curve: Callable[[Array], Array], inputs: Array, points: Array, scale: Array) -> Array:
    """Follow the curve into each jump and each edge of its domain, and put a NaN there."""

    def gap(first: Array, second: Array) -> Array:
        """Pixels between points; infinite where just one is defined."""
        pixels = np.linalg.norm((first - second) * scale, axis=1)
        is_edge = np.isnan(first).any(axis=1) != np.isnan(second).any(axis=1)
        return np.where(is_edge, np.inf, np.nan_to_num(pixels))

    gaps = gap(points[:-1], points[1:])
    beside = np.pad(gaps, 1, mode="edge")
    is_sudden = gaps > 1.5 * np.minimum(beside[:-2], beside[2:]) + 2
    suspects = np.flatnonzero(is_sudden | (gaps > 200))
    if not len(suspects):
        return points
    low, high = inputs[suspects], inputs[suspects + 1]
    before, after = points[suspects], points[suspects + 1]
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        between = curve(middle)
        go_low = gap(before, between) >= gap(between, after)
        low, high = np.where(go_low, low, middle), np.where(go_low, middle, high)
        before = np.where(go_low[:, None], before, between)
        after = np.where(go_low[:, None], between, after)
    jumps = gap(before, after) > np.minimum(gaps[suspects] / 4, 1e6)
    breaks = np.stack([before, np.full_like(before, np.nan), after], axis=1)[jumps]
    return np.insert(
        points, np.repeat(suspects[jumps] + 1, 3), np.concatenate([*breaks, points[:0]]), 0
    )


def _with_tips(curve: Callable[[Array], Array], points: Array, scale: float) -> Array:
    """Add the tip of each spike, which samples cut off: a cusp, or a pole such as 1 / x^2's."""
    rises = np.lib.stride_tricks.sliding_window_view(np.diff(points[:, 1]) * scale, 4)
    way = np.sign(rises[:, 0])
    is_turn = (np.sign(rises) * way[:, None] == (1, 1, -1, -1)).all(axis=1)
    turns = np.flatnonzero(is_turn & (np.abs(rises[:, 1:3]).max(axis=1) > 3))
    if not len(turns):
        return points
    before, nearest, after = (points[turns + step, 0] for step in (1, 2, 3))
    middle, reach, rows = nearest, np.abs(after - before) / 2, np.arange(len(turns))
    for _ in range(_TIP_SEARCHES):
        trials = curve((middle[:, None] + reach[:, None] * np.linspace(-1, 1, 33)).ravel())
        trials = trials.reshape(len(turns), -1, 2)
        tips = trials[rows, np.nan_to_num(trials[..., 1] * way[turns, None], nan=-_FAR).argmax(1)]
        middle, reach = tips[:, 0], reach / 16
    return np.insert(points, turns + 2 + ((middle - nearest) * (after - before) > 0), tips, 0)


class Area(Sampled):
    """The region between a function's graph and the x axis, or a second function.

    Example: `{area: x**2 / 3, over: [1, 2], label: A}`
    """

    key = "area"
    area: Expr
    base: Expr = Expression("0")
    """The other edge."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        inputs = self.inputs(scope, window)
        top, base = (self.curve(edge, scope, inputs) for edge in (self.area, self.base))
        if top.shape[1] != 2 or base.shape[1] != 2:
            raise LectureError.of("an area needs functions that give one number")
        base = np.nan_to_num(base)
        top = np.where(np.isnan(top), base, top)
        middles = (top + base) / 2
        depth = np.abs(top - base)[:, 1]
        heart = middles[np.searchsorted(depth.cumsum(), depth.sum() / 2).clip(0, SAMPLES - 1)]
        return [
            Patches(np.concatenate([top, base[::-1]])[None], 0.35, 0),
            *tagged(self.label, heart[None], "inside"),
        ]


class Bars(Child):
    """Bars of the given heights, for a chart, a histogram or a Riemann sum.

    Example: `{bars: [1, 3], at: [1, 2], values: .1f}`
    """

    key = "bars"
    default_color = "blue"
    bars: Expr
    at: Expr | None = None
    """The x of each bar's middle. 1, 2, 3, ... if left out."""
    width: Expr | None = None
    """Each bar's width. Four fifths of their spacing if left out."""
    base: Expr = Expression("0")
    """Where the bars start, for stacking."""
    values: str | None = None
    """A number format, to write each height over its bar."""

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        flat_only(self, window)
        heights = drawable(np.ravel(self.bars(scope)), self.bars)
        each = ((), heights.shape)
        at = np.arange(1.0, len(heights) + 1)
        if self.at:
            at = np.broadcast_to(numbers(self.at, scope, *each), heights.shape)
        spacing = np.abs(np.diff(at)).min() if len(at) > 1 else 1.0
        half = (numbers(self.width, scope, *each) if self.width else 0.8 * spacing) / 2
        low = np.broadcast_to(numbers(self.base, scope, *each), heights.shape)
        high = low + heights
        corners = [(at - half, low), (at - half, high), (at + half, high), (at + half, low)]
        tops = np.column_stack([at, high])
        edge = 0.5 if len(at) < 40 else 0.2
        marks: list[Mark] = [
            Patches(np.transpose(corners, (2, 0, 1)), 0.45, edge, grows_from=(0, 0, 3, 3))
        ]
        if self.values is not None:
            marks += [
                Note(
                    top[None, None],
                    format_value(float(height), self.values).replace("-", "−"),
                    align=(0.5, float(height >= 0)),
                    shift=(0, -8 if height >= 0 else 8),
                )
                for top, height in zip(tops, heights, strict=True)
            ]
        return [*marks, *tagged(self.label, tops[np.argsort(high)[-1:]], "around")]
