"""Where a label sits, given its spot.

A spot is (share of the way along its object, angle from the object's direction there, gap in
pixels, and 1 to stand clear or 0 to sit on it). So a label keeps its side as its object moves.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_geometry.board import segments
from regression_geometry.board.box import Box
from regression_geometry.board.lettering import Letter, letters_of
from regression_geometry.board.viewport import Viewport
from regression_geometry.objects.marks import Array, Tag
from regression_geometry.script.model import Style
from regression_geometry.theme import Rgb
from regression_geometry.typeset import Setting

SIDES = {"right": 0.0, "below": math.pi / 2, "left": math.pi, "above": -math.pi / 2}


@dataclass(frozen=True, eq=False)
class Inscription:
    """A short text in a figure."""

    setting: Setting
    size: float
    color: Rgb
    style: Style

    @cached_property
    def letters(self) -> list[Letter]:
        return letters_of(self.setting, self.color, self.style, 0, 0)

    @cached_property
    def box(self) -> Box:
        """Round its ink, but the same for any digits, so that a live number keeps still."""
        line = self.setting.baseline
        digits = Box(0, line - 0.7 * self.size, self.setting.width, line + 0.03 * self.size)
        ink = Box.union([digits, *(letter.box for letter in self.letters)])
        return Box(0, ink.top, self.setting.width, ink.bottom)


def course(tag: Tag, viewport: Viewport) -> Array:
    """The visible segments of what is labelled. A point is one segment of no length."""
    points = viewport.project(tag.points)
    points = points.repeat(2, axis=1) if points.shape[1] == 1 else points
    room = viewport.box if tag.manner == "beyond" else viewport.area.grown(1)
    return segments.inside(segments.segments_of(points), room)


def centres(course: Array, spots: Array, size: Box, room: Box, is_sided: bool) -> Array:
    """The middle of the label at each spot. With `is_sided`, angles count from the horizontal."""
    anchors, ways = segments.along(course, spots[:, 0])
    angles = spots[:, 1] + (0 if is_sided else np.arctan2(ways[:, 1], ways[:, 0]))
    out = np.column_stack([np.cos(angles), np.sin(angles)])
    half = np.array([size.width, size.height]) / 2
    # Soon off the axes it is a corner that faces the object, so a sloping line clears the rest.
    middles = anchors + (out * spots[:, 2:3] + half * (3 * out).clip(-1, 1)) * spots[:, 3:]
    return np.asarray(np.minimum(np.maximum(middles, room[:2] + half), room[2:] - half))
