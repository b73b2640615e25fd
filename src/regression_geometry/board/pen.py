"""Turns the marks of an object in a figure into shapes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch

import numpy as np
from numpy.typing import NDArray

from regression_geometry.board import drawing, segments
from regression_geometry.board.box import Box
from regression_geometry.board.fringe import fringes
from regression_geometry.board.shapes import Bitmap, Curves, Discs, Lines, Outline, Polygons, Shape
from regression_geometry.board.track import clamp, mix
from regression_geometry.board.viewport import Viewport
from regression_geometry.objects.marks import (
    Array,
    Arrows,
    Beziers,
    Braces,
    Dots,
    Mark,
    Patches,
    Rgba,
    Strokes,
)
from regression_geometry.theme import Rgb

LINE_WIDTH = 5.5
TIP_LENGTH, TIP_WING = 28.0, 0.4  # the wing is a share of the length
TIP_SHARE = 0.45  # of a short arrow
_BRACE_DEPTH, _BRACE_GAP = 24.0, 10.0
_VEIL = 0.45  # how much a plane dims what is behind it
_FARTHEST = 1e6  # cairo's coordinates overflow not far beyond

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Pen:
    viewport: Viewport
    color: Rgb
    background: Rgb
    opacity: float = 1.0
    progress: float = 1.0  # of its entrance
    size: float = 1.0
    dashed: bool = False
    surfaces: Array | None = None  # (4, planes): a point is in front where [x, y, z, 1] gives >= 0

    def ink(self, opacity: float = 1.0) -> Rgba:
        return *self.color, self.opacity * opacity

    def shares(self, count: int) -> Array:
        """How far each of several elements is drawn on. They start one after another."""
        each = 1.0 if count == 1 else 0.55
        shares = ((self.progress - np.linspace(0, 1 - each, count)) / each).clip(0, 1)
        return np.asarray(shares * shares * (3 - 2 * shares))

    def located(self, points: Array) -> Array:
        """Columns: x, y, the element's number, and the height in front of each surface."""
        extra = 0 if self.surfaces is None else self.surfaces.shape[1]
        columns = np.empty((*points.shape[:2], 3 + extra))
        columns[..., :2] = self.viewport.project(points)
        columns[..., 2] = np.arange(len(points))[:, None]
        if self.surfaces is not None:
            columns[..., 3:] = points @ self.surfaces[:3] + self.surfaces[3]
        return columns

    def lines(self, pieces: Array, depth: float, width: float, opacity: float) -> Iterator[Shape]:
        dash = (2.2 * width + 4, 2.2 * width + 6) if self.dashed else ()
        hidden = []
        for surface in range(3, pieces.shape[2]):
            if (pieces[..., surface] < 0).any():
                hidden.append(
                    (segments.where_positive(pieces, -pieces[..., surface]), drawing.BEHIND)
                )
                pieces = segments.where_positive(pieces, pieces[..., surface])
        for part, level in [*hidden, (pieces, depth)]:
            if len(part) and width:
                yield Shape(Lines(part[..., :2]), level, None, self.ink(opacity), width, dash=dash)

    def clipped(self, outline: Outline) -> Box | None:
        """On whole pixels, where cairo needs no mask."""
        area = self.viewport.area
        return None if area.grown(1).holds(outline.bounds) else Box(*map(round, area))

    def sees(self, points: Array) -> Mask:
        area = self.viewport.area.grown(1)
        return np.asarray(((points[:, :2] >= area[:2]) & (points[:, :2] <= area[2:])).all(axis=1))


@singledispatch
def shapes_of(mark: Mark, pen: Pen) -> Iterator[Shape]:
    raise NotImplementedError(type(mark).__name__)


@shapes_of.register
def _strokes(mark: Strokes, pen: Pen) -> Iterator[Shape]:
    pieces = segments.segments_of(pen.located(mark.points))
    pieces = segments.inside(pieces, pen.viewport.area.grown(0.5))
    if pen.progress < 1:
        pieces = segments.begun(pieces, pieces[:, 0, 2], pen.shares(len(mark.points)))
    depth = drawing.GUIDE if mark.opacity < 1 else drawing.STROKE
    return pen.lines(pieces, depth, LINE_WIDTH * mark.weight * pen.size, mark.opacity)


@shapes_of.register
def _arrows(mark: Arrows, pen: Pen) -> Iterator[Shape]:
    tails, heads = pen.located(mark.points).swapaxes(0, 1)
    ways = heads - tails
    if pen.progress < 1:
        ways *= pen.shares(len(ways))[:, None]
    lengths = np.hypot(ways[:, 0], ways[:, 1])
    tails, ways, lengths = tails[lengths > 0.5], ways[lengths > 0.5], lengths[lengths > 0.5, None]
    weight = mark.weight * pen.size
    heads = tails + ways
    tip_lengths = np.minimum(TIP_LENGTH * weight**0.5, TIP_SHARE * lengths)
    tips = ways / lengths * tip_lengths
    shafts = segments.inside(np.stack([tails, heads - 0.9 * tips], axis=1), pen.viewport.area)
    depth = drawing.GUIDE if mark.opacity < 1 else drawing.ARROW
    # A short arrow has a small tip, which a shaft of the usual width would swallow.
    width = min(1.1 * LINE_WIDTH * weight, 0.3 * float(tip_lengths.max(initial=0)))
    yield from pen.lines(shafts, depth, width, mark.opacity)
    bases, wings = (heads - tips)[:, :2], tips[:, 1::-1] * (TIP_WING, -TIP_WING)
    triangles = np.stack([heads[:, :2], bases + wings, bases - wings], axis=1)
    for which, level in _by_depth(heads, pen.sees(heads), depth):
        yield Shape(Polygons(triangles[which]), level, pen.ink(mark.opacity))


def _by_depth(points: Array, seen: Mask, front: float) -> Iterator[tuple[Mask, float]]:
    """Which of the seen points lie behind a surface, and which do not."""
    if points.shape[1] > 3 and (hidden := seen & (points[:, 3:] < 0).any(axis=1)).any():
        yield hidden, drawing.BEHIND
        seen = seen & ~hidden
    if seen.any():
        yield seen, front


@shapes_of.register
def _dots(mark: Dots, pen: Pen) -> Iterator[Shape]:
    spots = pen.located(mark.points)[:, 0]
    radii = mark.radius * pen.size * pen.shares(len(spots))
    discs, seen = np.column_stack([spots[:, :2], radii]), pen.sees(spots) & (radii > 0.01)
    fill, ring = ((*pen.background, pen.opacity), pen.ink()) if mark.hollow else (pen.ink(), None)
    for which, depth in _by_depth(spots, seen, drawing.DOT):
        yield Shape(Discs(discs[which]), depth, fill, ring, float(radii.max()) / 3 * mark.hollow)


@shapes_of.register
def _patches(mark: Patches, pen: Pen) -> Iterator[Shape]:
    if not mark.points.size:
        return
    located = pen.located(mark.points)
    corners, opacity = located[..., :2], clamp(pen.progress * (4 if mark.grows_from else 1))
    if mark.grows_from and pen.progress < 1:
        seeds = corners[:, mark.grows_from]
        corners = seeds + (corners - seeds) * pen.shares(len(corners))[:, None, None]
    corners = corners.clip(-_FARTHEST, _FARTHEST)
    is_behind = (located[..., 3:].mean(axis=(0, 1)) < 0).any()
    depth = drawing.SURFACE if mark.is_surface else drawing.BEHIND if is_behind else drawing.PATCH
    width = LINE_WIDTH * mark.edge * pen.size
    edge = pen.ink(opacity * (0.55 if mark.is_surface else 1)) if width else None
    dash = (14.0, 14.0) if pen.dashed else ()
    outline = Polygons(corners)
    is_speck = max(outline.bounds.width, outline.bounds.height) < 0.5
    if outline.bounds.grown(1).meets(pen.viewport.area) and not is_speck:
        clip, fill = pen.clipped(outline), pen.ink(mark.opacity * opacity)
        if mark.is_surface and pen.viewport.towards_viewer is not None:
            fill = _over(fill, (*pen.background, _VEIL * pen.opacity * opacity))
            yield from fringes(outline.bounds, pen.viewport.area, pen.background, pen.opacity)
        yield Shape(outline, depth, fill, edge, width, dash=dash, clip=clip)


def _over(top: Rgba, under: Rgba) -> Rgba:
    """One paint that does the work of two."""
    alpha = top[3] + under[3] * (1 - top[3])
    red, green, blue = mix(under[:3], top[:3], top[3] / alpha if alpha else 0.0)
    return red, green, blue, alpha


def brace_curves(start: Array, end: Array) -> Array:
    """The Béziers of a brace between two pixels. There are none if it is too short to see."""
    if (length := float(np.linalg.norm(end - start))) < 1:
        return np.empty((0, 4, 2))
    way, half = (end - start) / length, length / 2
    curl, mid, peak = min(20.0, half / 2), _BRACE_DEPTH / 2, _BRACE_DEPTH
    arm = np.array(
        [
            [(0, 0), (0, mid * 0.7), (curl * 0.3, mid), (curl, mid)],
            [(curl, mid), (curl, mid), (half - curl, mid), (half - curl, mid)],
            [(half - curl, mid), (half - curl * 0.3, mid), (half, mid * 1.3), (half, peak)],
        ]
    )
    both = np.concatenate([arm, arm[::-1, ::-1] * (-1, 1) + (length, 0)])
    both[..., 1] += _BRACE_GAP
    return np.asarray(start + both @ np.array([way, (-way[1], way[0])]))


@shapes_of.register
def _braces(mark: Braces, pen: Pen) -> Iterator[Shape]:
    curves = brace_curves(*pen.viewport.project(mark.points[0]).clip(-_FARTHEST, _FARTHEST))
    if len(curves) and (outline := Curves(curves)).bounds.meets(pen.viewport.box):
        ink, clip = pen.ink(pen.progress), pen.viewport.box
        yield Shape(outline, drawing.STROKE, None, ink, 3.2 * pen.size, clip=clip)


@shapes_of.register
def _beziers(mark: Beziers, pen: Pen) -> Iterator[Shape]:
    projected = pen.viewport.project(mark.points).clip(-_FARTHEST, _FARTHEST)
    towards, scale = pen.viewport.towards_viewer, pen.viewport.window.scale[0]
    themed = {(1, 1, 1): pen.color, (0, 0, 0): pen.background}

    def ink(color: Rgba, opacity: float, light: float = 1.0) -> Rgba | None:
        red, green, blue = (light * c for c in themed.get(color[:3], color[:3]))  # type: ignore[arg-type]
        return (red, green, blue, color[3] * opacity * pen.opacity) if color[3] else None

    for piece, share in zip(mark.pieces, pen.shares(len(mark.pieces)).tolist(), strict=True):
        outline, depth, light = Curves(projected[piece.curves]), drawing.STROKE, 1.0
        if not share or not (box := outline.bounds).grown(1).meets(pen.viewport.area):
            continue
        clip = pen.clipped(outline)
        if piece.image:
            if min(box.width, box.height) >= 1:
                bitmap = Bitmap(piece.image, box.width, box.height)
                fill = ink(piece.fill, share)
                yield Shape(bitmap, drawing.SURFACE, fill, x=box.left, y=box.top, clip=clip)
            continue
        if towards is not None:  # nearer pieces are painted later, and faces dim as they turn away
            corners = mark.points[piece.curves, 0]
            depth += float(np.arctan(corners.mean(axis=0) @ towards * scale / 500)) / 4
            if piece.is_shaded:
                normal = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0)
                light = 0.45 + 0.55 * abs(normal @ towards) / (np.linalg.norm(normal) or 1.0)
        is_traced = share < 1 and not piece.is_shaded
        dash = (outline.length * share + 1e-3, 1e7) if is_traced else ()
        stroke = ink(piece.stroke, clamp(4 * share)) if piece.width else None
        fill, width = ink(piece.fill, share, float(light)), piece.width * pen.size
        yield Shape(outline, depth, fill, stroke, width, dash=dash, clip=clip)
