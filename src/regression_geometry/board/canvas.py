"""Pixels, kept current by repainting only where the drawings have changed."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter

import cairo
import numpy as np
from numpy.typing import NDArray

from regression_geometry.board.box import Box
from regression_geometry.board.drawing import GUIDE, Drawing
from regression_geometry.board.plan import HEIGHT, WIDTH
from regression_geometry.board.shapes import Context, Shape, paint
from regression_geometry.theme import Rgb

Pixels = NDArray[np.uint8]  # rows of B, G, R and an unused byte
Rectangle = tuple[int, int, int, int]  # left, top, right, bottom; the last two exclusive

_BLEED = 2  # pixels that antialiasing may reach past a shape's box


def paint_board(context: Context, drawings: Mapping[str, Drawing], background: Rgb) -> None:
    """A plain, full redraw, on a context whose units are the board's pixels."""
    context.set_source_rgb(*background)
    context.paint()
    shapes = (shape for drawing in drawings.values() for shape in drawing.shapes)
    paint(context, sorted(shapes, key=attrgetter("depth")))


def picture(drawings: Mapping[str, Drawing], background: Rgb, width: int, height: int) -> Pixels:
    pixels, context = _sheet(width, height)
    paint_board(context, drawings, background)
    return pixels


class Canvas:
    """Gives exactly the pixels of `picture`.

    Clipping would not: cairo rasterises a clipped path differently. So whatever touches a changed
    rectangle is painted whole on a scratch sheet, and the rectangle is copied from there.
    The deepest shapes are large and seldom move, so they are kept ready on a backdrop.
    """

    def __init__(self, width: int, height: int) -> None:
        self.pixels, self._context = _sheet(width, height)
        self._scratch, self._scratch_context = _sheet(width, height)
        self._backdrop, self._backdrop_context = _sheet(width, height)
        self._whole = Box(0, 0, width, height)
        self._background: Rgb | None = None
        self._ground: list[Shape] = []  # the last frame's planes, grids and axes
        self._backdrop_holds: tuple[Rgb, list[Shape]] | None = None
        self._shown: dict[str, tuple[Drawing, list[tuple[Shape, Box]]]] = {}

    def restart(self) -> None:
        """Make the next frame a whole one."""
        self._background = None

    def show(self, drawings: Mapping[str, Drawing], background: Rgb) -> list[Rectangle]:
        """Bring the pixels up to date, and return the rectangles that may have changed."""
        before, self._shown = self._shown, {}
        changed = []
        for name, drawing in drawings.items():
            old = before.pop(name, (Drawing(), []))
            if old[0] is drawing:
                self._shown[name] = old
                continue
            self._shown[name] = drawing, [(shape, self._reach(shape)) for shape in drawing.shapes]
            changed += _difference(old[1], self._shown[name][1])
        changed += [Box.union(box for _, box in gone) for _, gone in before.values() if gone]
        if background != self._background:
            self._background = background
            paint_board(self._context, drawings, background)
            return [_rectangle(self._whole)]
        boxes = _merged([box.within(self._whole) for box in changed if box.meets(self._whole)])
        self._repaint(boxes, background)
        return [_rectangle(box) for box in boxes]

    def _repaint(self, boxes: Sequence[Box], background: Rgb) -> None:
        entries = [entry for _, entries in self._shown.values() for entry in entries]
        touching = [shape for shape, reach in entries if any(map(reach.meets, boxes))]
        areas = [
            np.s_[top:bottom, left:right] for left, top, right, bottom in map(_rectangle, boxes)
        ]
        ground = [shape for shape, _ in entries if shape.depth <= GUIDE]
        is_steady, self._ground = ground == self._ground, ground
        if is_steady and any(shape.depth <= GUIDE for shape in touching):
            if self._backdrop_holds != (background, ground):
                self._backdrop_holds = background, ground
                paint_board(self._backdrop_context, {"": Drawing(tuple(ground))}, background)
            touching = [shape for shape in touching if shape.depth > GUIDE]
            for area in areas:
                self._scratch[area] = self._backdrop[area]
        else:
            self._clear(boxes, background)
        paint(self._scratch_context, sorted(touching, key=attrgetter("depth")))
        for area in areas:
            self.pixels[area] = self._scratch[area]

    def _clear(self, boxes: Sequence[Box], background: Rgb) -> None:
        context = self._scratch_context
        context.save()
        context.identity_matrix()
        context.set_source_rgb(*background)
        for box in boxes:
            context.rectangle(box.left, box.top, box.width, box.height)
            context.fill()
        context.restore()

    def _reach(self, shape: Shape) -> Box:
        """The pixels that a shape may touch."""
        left, top, right, bottom = shape.box
        across, down = self._whole.right / WIDTH, self._whole.bottom / HEIGHT
        return Box(
            math.floor(left * across) - _BLEED,
            math.floor(top * down) - _BLEED,
            math.ceil(right * across) + _BLEED,
            math.ceil(bottom * down) + _BLEED,
        )


def _sheet(width: int, height: int) -> tuple[Pixels, Context]:
    pixels = np.zeros((height, width, 4), np.uint8)
    surface = cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)
    context = cairo.Context(surface)
    context.scale(width / WIDTH, height / HEIGHT)
    return pixels, context


def _difference(old: list[tuple[Shape, Box]], new: list[tuple[Shape, Box]]) -> list[Box]:
    tally = Counter(old)
    tally.subtract(new)
    boxes = [box for (_, box), surplus in tally.items() if surplus]
    if not boxes and old != new:  # the same shapes in another order
        boxes = [box for _, box in new]
    return [Box.union(boxes)] if boxes else []


def _merged(boxes: list[Box]) -> list[Box]:
    apart: list[Box] = []
    for box in boxes:
        while touched := [other for other in apart if other.meets(box)]:
            apart = [other for other in apart if other not in touched]
            box = Box.union([box, *touched])
        apart.append(box)
    return apart


def _rectangle(box: Box) -> Rectangle:
    return int(box.left), int(box.top), int(box.right), int(box.bottom)
