"""What an object in a figure is made of, in the figure's own coordinates."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from regression_geometry.files import Asset
from regression_geometry.problems import LectureError
from regression_geometry.values import Expression, Value

Array = NDArray[np.float64]
Scope = Mapping[str, Value]
Rgba = tuple[float, float, float, float]

MOST_ELEMENTS = 10_000
LARGEST_COORDINATE = 1e100


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a figure that is in view."""

    ranges: Array  # (dimensions, 2)
    scale: Array  # pixels to the unit, along each axis

    @classmethod
    def nominal(cls, dimensions: int) -> "Window":
        """A stand-in, for when only coordinates are wanted."""
        return cls(np.tile([-5.0, 5.0], (dimensions, 1)), np.full(dimensions, 80.0))

    @property
    def dimensions(self) -> int:
        return len(self.ranges)

    def points(self, expression: Expression, scope: Scope, *ranks: int) -> Array:
        """The value as coordinates, nested as deeply as the last of `ranks` (1: a single point)."""
        value = np.asarray(expression(scope), dtype=float)
        if value.ndim not in ranks or value.shape[-1] != self.dimensions:
            point = "[x, y, z]" if self.dimensions == 3 else "[x, y]"
            wanted = f"a point {point}" if ranks[0] == 1 else f"a list of points [{point}, ...]"
            raise LectureError.of(f"'{expression.source[:60]}' is not {wanted}")
        value = value.reshape((1,) * (ranks[-1] - value.ndim) + value.shape)
        return drawable(value, expression)


def drawable(value: Array, expression: Expression) -> Array:
    if not (np.abs(value) < LARGEST_COORDINATE).all():
        raise LectureError.of(f"'{expression.source[:60]}' is infinite or undefined")
    if value.ndim and len(value) > MOST_ELEMENTS:
        raise LectureError.of(f"an object may have at most {MOST_ELEMENTS:,} elements")
    return value


def numbers(expression: Expression, scope: Scope, *shapes: tuple[int, ...]) -> Array:
    """The value, which must have one of the shapes; a single number if none is given."""
    value = np.asarray(expression(scope), dtype=float)
    if value.shape not in (shapes or ((),)):
        wanted = " or ".join(" by ".join(map(str, shape)) for shape in shapes)
        raise LectureError.of(
            f"'{expression.source[:60]}' is not {f'{wanted} numbers' if shapes else 'one number'}"
        )
    return drawable(value, expression)


@dataclass(frozen=True, eq=False)
class Mark:
    points: Array  # (elements, points in each, dimensions); `part:` counts the elements


@dataclass(frozen=True, eq=False)
class Strokes(Mark):
    """Polylines, broken wherever a point is NaN."""

    weight: float = 1.0
    opacity: float = 1.0
    endless: bool = False  # runs to the figure's edge, so the figure is not fitted to it
    may_overflow: bool = False  # leaving the figure is no mistake


@dataclass(frozen=True, eq=False)
class Patches(Mark):
    """Translucent polygons."""

    opacity: float = 0.3
    edge: float = 0.5  # the outline's weight
    is_surface: bool = False  # other marks may be behind it
    grows_from: tuple[int, ...] = ()  # the corner that each corner starts at, when shown


@dataclass(frozen=True, eq=False)
class Arrows(Mark):
    weight: float = 1.0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    radius: float = 10.0
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Braces(Mark):
    """A brace on the right of the way from the first point to the second."""


@dataclass(frozen=True)
class Piece:
    """One path of a mobject. White stands for the object's colour, and black for the background."""

    curves: slice
    fill: Rgba = (0, 0, 0, 0)
    stroke: Rgba = (0, 0, 0, 0)
    width: float = 0.0
    is_shaded: bool = False  # a face of a solid
    image: Asset | None = None  # which fills the path's bounds, in place of the colours


@dataclass(frozen=True, eq=False)
class Beziers(Mark):
    """A Manim mobject: cubic curves, shared out among its pieces."""

    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True, eq=False)
class Tag(Mark):
    """A label, for which the board finds a clear spot near the points."""

    text: str = ""
    manner: Literal["around", "along", "tip", "inside", "beyond"] = "around"


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """Fixed text: its `align` corner (0 to 1 each way) lies `shift` pixels off the point."""

    text: str = ""
    align: tuple[float, float] = (0.5, 0.5)
    shift: tuple[float, float] = (0.0, 0.0)
    size: float = 36.0
    color: str | None = None
