"""Fades a plane, and what stands on it, where the edge of its figure would cut it off."""

from collections.abc import Iterator
from functools import lru_cache

import cairo

from regression_geometry.board.box import Box
from regression_geometry.board.drawing import DOT
from regression_geometry.board.shapes import Context, Outline, Shape
from regression_geometry.board.track import clamp, smooth
from regression_geometry.board.viewport import LABEL_ROOM
from regression_geometry.objects.marks import Rgba
from regression_geometry.theme import Rgb

FRINGE = DOT + 0.5  # its depth: over all geometry, and under labels
_WIDTH = 64.0
_OVERHANG = 32.0  # an arrow's tip, or a glow, reaches this far past the edge
_STOPS = 4


class _Ramp(Outline):
    """A band along one side of `area`, clear inside and `color` at the edge."""

    def __init__(self, area: Box, side: int, color: Rgba) -> None:
        inner = area[side] + (_WIDTH if side < 2 else -_WIDTH)
        band = list(area.grown(_OVERHANG))
        band[(side + 2) % 4] = inner
        self.bounds = Box(*band)
        way = (0, inner, 0, area[side]) if side % 2 else (inner, 0, area[side], 0)
        self._gradient = cairo.LinearGradient(*way)
        for share in (stop / _STOPS for stop in range(_STOPS + 1)):
            self._gradient.add_color_stop_rgba(share, *color[:3], color[3] * smooth(share))

    def trace(self, context: Context) -> None:
        context.rectangle(self.bounds.left, self.bounds.top, self.bounds.width, self.bounds.height)
        context.set_source(self._gradient)


_ramp = lru_cache(maxsize=16)(_Ramp)  # so that an unchanged one is not repainted


def fringes(plane: Box, area: Box, background: Rgb, opacity: float) -> Iterator[Shape]:
    """They come on as a zoom carries the plane across the margin that the figure keeps clear."""
    for side in range(4):
        gap = (plane[side] - area[side]) * (1 if side < 2 else -1)
        if strength := opacity * clamp(2 - 2.5 * gap / LABEL_ROOM):
            color = (*background, strength)
            yield Shape(_ramp(Box(*map(round, area)), side, color), FRINGE, color)
