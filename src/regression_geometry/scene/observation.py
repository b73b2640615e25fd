"""A regression on one predictor as vectors in observation space, exact for any number of rows."""

import math
from typing import Any, ClassVar

import numpy as np

from regression_geometry.objects.ticks import round_step
from regression_geometry.regression import observation_frame
from regression_geometry.regression.column_space import Array, length
from regression_geometry.scene.data import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside

_FARTHEST_MEAN = 4.5  # in standard deviations; further out, a vector hides behind the ones
_COLUMN_LENGTHS = (0.25, 0.8)  # that can be drawn beside a y of length 1

_TRUE_COORDINATES = {"ones_tip": "ones(3)", "x_tip": "x - x_shift", "gap": "e"}
_FRAME_COORDINATES = {  # those of `observation_frame`, but live
    "ones_tip": "[sqrt(n), 0, 0]",
    "x_tip": "sqrt(n) * [mean(x) - x_shift, std(x), 0]",
    "gap": "[0, 0, norm(e)]",
}
_GEOMETRY = {
    "c0": "multiples[0] * ones_tip",
    "c1": "multiples[1] * x_tip",
    "foot": "(beta[0] + beta[1] * x_shift - y_shift) * ones_tip + beta[1] * x_tip",
    "tip": "foot + gap",
    "across": "residuals(c0, c1)",
    "upward": "-1 if dot(cross(c0, across), gap) < 0 else 1",
    "floor": "[unit(c0), upward * unit(across)]",
    "side_azimuth": "degrees(atan2(dot(floor[1], foot), dot(floor[0], foot))) - 14",
    "close_up": "clip(0.3 * norm(tip) / norm(gap), 1, 1e6) if rss > 0 else 1",
}


class ObservationScene(DataScene):
    """The columns of X, their plane, y and its projection, in a `space`.

    Three rows keep their true coordinates. Any other number is drawn in the three dimensions that
    the ones, x and y span, where every length and angle is still true. A column too long or short
    to see is drawn as a round multiple of itself, and data far from zero less a round constant.
    Neither changes the plane or e, and the labels say so.

    Parts: `space`, `column_0`, `column_1`, `plane`, `response`, `fit`, `residual`, `right_angle`.

    Values: the points `c0`, `c1`, `tip` (of y) and `foot` (of the perpendicular), and
    `axes_opacity`. `{turn: space, to: {floor: floor, azimuth: side_azimuth, elevation: 20}}` lays
    the plane flat under y, and `{zoom: space, to: foot, by: close_up}` shows the right angle.
    """

    example = DataSource(x=(-1, 0, 1), y=(1, 2, 4))
    floor_view: ClassVar = {"floor": "floor", "azimuth": "side_azimuth", "elevation": 24}

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        has_axes = len(given.y) == 3
        return {
            "x_shift": _shift(given.x),
            "y_shift": _shift(given.y),
            "multiples": _multiples(given),
            "axes_opacity": int(has_axes),
            **(_TRUE_COORDINATES if has_axes else _FRAME_COORDINATES),
            **_GEOMETRY,
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        first, second = _multiples(given)
        x_shift, y_shift = _shift(given.x), _shift(given.y)
        view = {"azimuth": 34, "elevation": 18} if len(given.y) == 3 else cls.floor_view
        return {
            "space": {"space": {"view": view}, "opacity": "axes_opacity"},
            **inside(
                "space",
                plane={
                    "plane": {"span": ["c0", "across"], "over": _plane_extent(given)},
                    "color": "grey",
                    "label": "col($X$)",
                },
                column_0={"vector": "c0", "color": "orange", "label": _label("c_0", 0, first)},
                column_1={
                    "vector": "c1",
                    "color": "purple",
                    "label": _label("c_1", x_shift, second),
                },
                fit={"vector": "foot", "color": "green", "label": _label("ŷ", y_shift)},
                response={"vector": "tip", "color": "blue", "label": _label("y", y_shift)},
                residual={"vector": {"from": "foot", "to": "tip"}, "color": "red", "label": "$e$"},
                right_angle=right_angle("foot", "0 * foot", "tip"),
            ),
        }


def right_angle(at: str, first: str, second: str) -> dict[str, Any]:
    """The mark between the residual and another direction. An exact fit has none."""
    return {"angle": {"at": at, "from": first, "to": second}, "opacity": "rss > 0"}


def _shift(column: Array) -> float:
    mean, spread = float(column.mean()), float(column.std())
    if abs(mean) <= _FARTHEST_MEAN * spread or np.ptp(column) == 0:
        return 0.0
    digits = -math.floor(math.log10(spread))
    return round(mean - math.copysign(1.5 * spread, mean), digits)


def _drawn_vectors(data: Data) -> tuple[Array, Array, Array, float]:
    """The ones, x and the fit, before any multiple is taken; and the length of y."""
    frame = observation_frame(data.x - _shift(data.x), data.y - _shift(data.y))
    return frame.ones, frame.x, frame.fitted, float(length(frame.y) or length(frame.ones))


def _multiples(data: Data) -> list[float]:
    ones, x, _, reach = _drawn_vectors(data)
    shortest, longest = _COLUMN_LENGTHS
    shares = (float(length(column)) / reach for column in (ones, x))
    return [1.0 if shortest <= s <= longest else round_step(0.3 / s, most=1) for s in shares]


def _plane_extent(data: Data) -> list[list[float]]:
    """Multiples of `c0` and `across` that hold the origin, both columns and the fit."""
    ones, x, fitted, reach = _drawn_vectors(data)
    first, second = _multiples(data)
    held = np.array([0 * ones, first * ones, second * x, fitted])[:, :2]
    # The far edge is kept near, so that from the side y rises clear of it.
    beyond = np.array([0.2, 0.125]) * reach
    ends = np.array([held.min(axis=0) - 0.12 * reach, held.max(axis=0) + beyond])
    return (ends / (first * ones[0], second * x[1])).T.tolist()  # type: ignore[no-any-return]


def _label(symbol: str, shift: float, multiple: float = 1.0) -> str:
    shifted = f"{symbol} + ${{{-shift!r}:,.12g}}" if shift else symbol
    if multiple == 1:
        return f"${shifted}$"
    return f"$${{{multiple!r}:,.12g}} {f'({shifted})' if shift else symbol}$"
