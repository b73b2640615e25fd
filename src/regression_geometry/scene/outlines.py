"""What a Manim mobject looks like, as plain curves and colours."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
from manim import ImageMobject, Mobject, PMobject, VMobject
from PIL import Image

from regression_geometry.files import Asset
from regression_geometry.objects.marks import LARGEST_COORDINATE, Array, Beziers, Piece, Rgba
from regression_geometry.problems import LectureError

MOST_CURVES = 200_000
_PIXELS_PER_STROKE_UNIT = 1.35  # as Manim draws at 1080p
_CLOUD_SHADES = 16  # of each primary, so that a gradient is a few paths and not one a point
_WHOLE = slice(None)

Path = tuple[Array, Piece]


def outlines_of(mobject: Mobject) -> Beziers:
    members = sorted(mobject.family_members_with_points(), key=lambda member: member.z_index)
    paths = [path for member in members for path in _paths(member) if len(path[0])]
    points = np.concatenate([np.empty((0, 4, 3)), *(curves for curves, _ in paths)])
    if len(points) > MOST_CURVES:
        raise LectureError.of(f"a mobject may have at most {MOST_CURVES:,} curves or points")
    if not (np.abs(points) < LARGEST_COORDINATE).all():
        raise LectureError.of("this mobject has points that are infinite or undefined")
    ends = np.cumsum([len(curves) for curves, _ in paths]).tolist()
    pieces = (
        replace(piece, curves=slice(end - len(curves), end))
        for (curves, piece), end in zip(paths, ends, strict=True)
    )
    return Beziers(points, tuple(pieces))


def _paths(member: Mobject) -> Iterator[Path]:
    if isinstance(member, VMobject):
        yield _vector(member)
    elif isinstance(member, PMobject):
        yield from _cloud(member)
    elif isinstance(member, ImageMobject):
        yield _picture(member)
    else:
        raise LectureError.of(f"a {type(member).__name__} has nothing that can be drawn")


def _vector(shape: VMobject) -> Path:
    curves = np.array(shape.points[: len(shape.points) // 4 * 4], dtype=float).reshape(-1, 4, 3)
    return curves, Piece(
        _WHOLE,
        _rgba(shape.get_fill_rgbas().mean(axis=0)),
        _rgba(shape.get_stroke_rgbas().mean(axis=0)),
        float(shape.get_stroke_width()) * _PIXELS_PER_STROKE_UNIT,
        bool(shape.shade_in_3d),
    )


def _cloud(cloud: PMobject) -> Iterator[Path]:
    """Each point is a curve of no length, whose round ends make a dot."""
    shades = np.round(cloud.rgbas * _CLOUD_SHADES)
    for shade in np.unique(shades, axis=0):
        chosen = (shades == shade).all(axis=1)
        stroke = _rgba(cloud.rgbas[chosen].mean(axis=0))
        dots = np.repeat(cloud.points[chosen, None], 4, axis=1)
        yield dots, Piece(_WHOLE, stroke=stroke, width=float(cloud.stroke_width))


def _picture(image: ImageMobject) -> Path:
    """The board draws bitmaps upright, so one that is turned is resampled within its bounds."""
    corners = np.array(image.points[:4], dtype=float)  # top left, top right, bottom left, ...
    picture = Image.fromarray(image.get_pixel_array()).convert("RGBA")
    flat = corners[:, :2] * (1, -1)
    sides = np.column_stack([flat[1] - flat[0], flat[2] - flat[0]]) / picture.size
    if (area := abs(np.linalg.det(sides))) and not np.allclose(np.sign(sides.round(9)), np.eye(2)):
        extent = np.ptp(flat, axis=0)
        size = np.clip(extent / np.sqrt(area), 512, 2400).astype(int)
        back = np.linalg.solve(sides, np.c_[np.diag(extent / size), flat.min(axis=0) - flat[0]])
        picture = picture.transform(
            tuple(size.tolist()),
            Image.Transform.AFFINE,
            back.ravel().tolist(),
            Image.Resampling.BILINEAR,
        )
    file = BytesIO()
    picture.save(file, "PNG", compress_level=1)
    asset = Asset("image", hashlib.sha256(file.getvalue()).hexdigest(), file.getvalue())
    rim = np.linspace(corners[[0, 1, 3, 2]], corners[[1, 3, 2, 0]], 4, axis=1)
    return rim, Piece(_WHOLE, fill=(1, 1, 1, 1), image=asset)


def _rgba(color: Any) -> Rgba:
    red, green, blue, opacity = color.tolist()
    return red, green, blue, opacity
