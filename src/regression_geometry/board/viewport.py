"""From a figure's coordinates to pixels. Three dimensions are projected straight, at one scale."""

import math
from dataclasses import dataclass

import numpy as np

from regression_geometry.board.box import Box
from regression_geometry.board.plan import Pose
from regression_geometry.objects import Figure
from regression_geometry.objects.figures import Axes
from regression_geometry.objects.marks import Array, Scope, Window, numbers
from regression_geometry.problems import LectureError
from regression_geometry.values import Expression

LABEL_ROOM = 56.0  # round the contents of a figure that has no numbers
USUAL_VIEW = (30.0, 22.0)
NARROWEST_GRAPH, WIDEST_GRAPH = 0.8, 1.9  # width over height


@dataclass(frozen=True, eq=False)
class Viewport:
    box: Box  # the figure with its numbers and labels
    area: Box  # where its contents are drawn
    window: Window
    matrix: Array
    shift: Array
    towards_viewer: Array | None = None

    def project(self, points: Array) -> Array:
        return points @ self.matrix + self.shift


def viewport(figure: Figure, pose: Pose, scope: Scope) -> Viewport:
    slot, gutter = Box(*pose["slot"]), pose["gutter"]
    area = slot.inset(*gutter)
    ranges = ranges_of(figure, scope, np.array(pose["ranges"]))
    log_zoom, pull = pose.get("zoom") or (0.0, 0.0)
    zoom, focus = math.exp(log_zoom), pose.get("focus")

    def zoomed(centre: Array, target: Array | None) -> Array:
        """The middle of the view, such that the focus crosses the screen in a straight line."""
        return centre if target is None else target - (target - centre) * (1 - pull) / zoom

    if figure.dimensions == 3:
        right, up, towards = view_axes(pose["view"], pose["floor"])
        flatten, outline = np.column_stack([right, -up]), Box(*pose["outline"])
        scale = zoom * min(area.width / outline.width, area.height / outline.height)
        centre = zoomed(np.array(outline.centre), focus and np.array(focus) @ flatten)
        window = Window(ranges, np.full(3, scale))
        return Viewport(slot, slot, window, flatten * scale, area.centre - centre * scale, towards)

    spans = np.ptp(ranges, axis=1) / zoom
    width, height = graph_size(area, spans[0] / spans[1] if figure.equal_scale else None)
    scales = np.array([width, height]) / spans
    centre = zoomed(ranges.mean(axis=1), focus and np.array(focus))
    if isinstance(figure, Axes):
        area = Box.centred(area.centre, width, height)
        slot = area.inset(*(-side for side in gutter))
    else:
        area = slot.inset(0, gutter[1] - gutter[3], 0, 0)  # all but the room for a caption
        spans = np.array([area.width, area.height]) / scales
    window = Window(np.column_stack([centre - spans / 2, centre + spans / 2]), scales)
    matrix = np.diag(scales * (1, -1))
    return Viewport(slot, area, window, matrix, area.centre - centre @ matrix)


def graph_size(room: Box, aspect: float | None) -> tuple[float, float]:
    """The largest size of that shape, or else of any pleasing shape, that fits."""
    aspect = aspect or min(max(room.width / room.height, NARROWEST_GRAPH), WIDEST_GRAPH)
    return min(room.width, room.height * aspect), min(room.height, room.width / aspect)


def ranges_of(figure: Figure, scope: Scope, fitted: Array) -> Array:
    """The ranges that the script gives, and the fitted ones for the rest."""
    ranges = fitted.copy()
    for axis, span in enumerate(figure.spans):
        if span:
            low, high = ranges[axis] = numbers(span, scope, (2,), (3,))[:2]
            if high - low <= 1e-12 * max(abs(low), abs(high), 1e-50):
                raise LectureError.of(f"the range '{span.source}' must go from low to high")
    return ranges


def view_axes(view: tuple[float, float], floor: object) -> Array:
    """Rows that point right, up and towards the viewer."""
    azimuth, elevation = map(math.radians, view)
    right = np.array([math.cos(azimuth), math.sin(azimuth), 0.0])
    away, vertical = np.array([-right[1], right[0], 0.0]), np.array([0.0, 0.0, 1.0])
    up = away * math.sin(elevation) + vertical * math.cos(elevation)
    towards = vertical * math.sin(elevation) - away * math.cos(elevation)
    # Part way between two rotations lies a matrix that is not one, so take the nearest that is.
    left, _, across = np.linalg.svd(np.array(floor))
    left[:, 2] *= np.sign(np.linalg.det(left @ across))
    return np.asarray(np.array([right, up, towards]) @ left @ across)


def floor_rotation(floor: Expression, scope: Scope) -> Array:
    first, second = numbers(floor, scope, (2, 3))
    normal = np.cross(first, second)
    if np.linalg.norm(normal) <= 1e-12 * np.linalg.norm(first) * np.linalg.norm(second):
        raise LectureError.of("the two vectors of `floor` are in line, so they span no plane")
    rows = np.array([first, np.cross(normal, first), normal])
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
