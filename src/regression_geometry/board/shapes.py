"""What a frame is made of, and how cairo paints it."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import cairo
import numpy as np

from regression_geometry.board.box import Box
from regression_geometry.files import Asset
from regression_geometry.objects.marks import Array, Rgba

Context = Any  # cairo.Context, on any surface

_LARGEST_BITMAP = 2400  # pixels along a side, which is enough for its slot at 4K


class Outline:
    """A path. Compared by identity, so an unchanged shape is found cheaply."""

    bounds: Box

    def trace(self, context: Context) -> None:
        raise NotImplementedError

    def pieces(self, context: Context) -> Iterator[None]:
        """Trace a piece at each step. Cairo paints many small paths faster than one large one."""
        self.trace(context)
        yield


class Lines(Outline):
    def __init__(self, segments: Array) -> None:
        self._segments, self.bounds = segments, Box.around(segments)

    def trace(self, context: Context) -> None:
        pen = None
        for start, end in self._segments.tolist():
            if start != pen:
                context.move_to(*start)
            context.line_to(*end)
            pen = end


class Polygons(Outline):
    def __init__(self, corners: Array) -> None:
        self._corners, self.bounds = corners, Box.around(corners)

    def pieces(self, context: Context) -> Iterator[None]:
        for polygon in self._corners.tolist():
            for corner in polygon:
                context.line_to(*corner)
            context.close_path()
            yield


class Discs(Outline):
    """From rows of x, y and radius."""

    def __init__(self, discs: Array) -> None:
        self._discs, self.bounds = discs, Box.around(discs[:, :2]).grown(float(discs[:, 2].max()))

    def pieces(self, context: Context) -> Iterator[None]:
        for x, y, radius in self._discs.tolist():
            context.arc(x, y, radius, 0, math.tau)
            yield


class Rounded(Outline):
    def __init__(self, box: Box, radius: float) -> None:
        self.bounds, self._radius = box, min(radius, box.width / 2, box.height / 2)

    def trace(self, context: Context) -> None:
        left, top, right, bottom = self.bounds.grown(-self._radius)
        for turn, corner in enumerate([(left, top), (right, top), (right, bottom), (left, bottom)]):
            context.arc(*corner, self._radius, (turn + 2) * math.pi / 2, (turn + 3) * math.pi / 2)
        context.close_path()


class Curves(Outline):
    """Cubic Béziers, shaped (curves, 4, 2), as in a glyph or a Manim mobject."""

    def __init__(self, curves: Array) -> None:
        self._curves, self.bounds = curves, Box.around(curves)

    @cached_property
    def length(self) -> float:
        """Roughly: halfway between the chords and the control polygons."""
        sides = np.linalg.norm(np.diff(self._curves, axis=1), axis=2).sum()
        return (
            float(sides + np.linalg.norm(self._curves[:, 3] - self._curves[:, 0], axis=1).sum()) / 2
        )

    @cached_property
    def _path(self) -> cairo.Path:
        context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
        pen = (math.inf, math.inf)
        for start, first, second, end in self._curves.tolist():
            if math.dist(start, pen) > 1e-4:
                context.move_to(*start)
            context.curve_to(*first, *second, *end)
            pen = end
        return context.copy_path()

    def trace(self, context: Context) -> None:
        context.append_path(self._path)


class Bitmap(Outline):
    """Painted with the opacity of its shape's fill."""

    def __init__(self, image: Asset, width: float, height: float) -> None:
        self._image, self.bounds = image, Box(0, 0, width, height)

    def trace(self, context: Context) -> None:
        context.rectangle(0, 0, self.bounds.width, self.bounds.height)

    def paint(self, context: Context, opacity: float) -> None:
        surface = _decoded(self._image)
        context.rectangle(*self.bounds)
        context.clip()
        context.scale(
            self.bounds.width / surface.get_width(), self.bounds.height / surface.get_height()
        )
        context.set_source_surface(surface)
        context.get_source().set_extend(cairo.EXTEND_PAD)
        context.paint_with_alpha(opacity)


class Shape(NamedTuple):
    outline: Outline
    depth: float  # deeper shapes have smaller numbers
    fill: Rgba | None = None
    stroke: Rgba | None = None
    width: float = 0.0
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    dash: tuple[float, ...] = ()
    clip: Box | None = None

    @property
    def box(self) -> Box:
        box = self.outline.bounds.placed(self.x, self.y, self.scale).grown(self.width / 2)
        return box.within(self.clip) if self.clip else box


def paint(context: Context, shapes: Iterable[Shape]) -> None:
    """Paint in the order given, on a context whose units are the board's pixels."""
    context.set_line_cap(cairo.LINE_CAP_ROUND)
    context.set_line_join(cairo.LINE_JOIN_ROUND)
    for outline, _, fill, stroke, width, x, y, scale, dash, clip in shapes:
        context.save()
        if clip:
            context.rectangle(clip.left, clip.top, clip.width, clip.height)
            context.clip()
        context.translate(x, y)
        context.scale(scale, scale)
        if fill and isinstance(outline, Bitmap):
            outline.paint(context, fill[3])
        elif stroke:
            context.set_line_width(width / scale)
            context.set_dash(dash)
            for _ in outline.pieces(context):
                if fill:
                    context.set_source_rgba(*fill)
                    context.fill_preserve()
                context.set_source_rgba(*stroke)
                context.stroke()
        elif fill:
            context.set_source_rgba(*fill)
            for _ in outline.pieces(context):
                context.fill()
        context.restore()


@lru_cache(maxsize=8)
def _decoded(image: Asset) -> cairo.ImageSurface:
    from PIL import Image, ImageOps

    picture = ImageOps.exif_transpose(Image.open(BytesIO(image.content))).convert("RGBA")
    picture.thumbnail((_LARGEST_BITMAP, _LARGEST_BITMAP))
    pixels = memoryview(bytearray(picture.tobytes("raw", "BGRa")))
    return cairo.ImageSurface.create_for_data(pixels, cairo.FORMAT_ARGB32, *picture.size)
