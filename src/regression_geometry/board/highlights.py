"""How `indicate`, `emphasize` and `box` look. None of them moves or recolours what it marks."""

import math
from collections.abc import Iterator, Sequence

from regression_geometry.board.box import Box
from regression_geometry.board.drawing import GUIDE, MARKER, SURFACE
from regression_geometry.board.fringe import FRINGE
from regression_geometry.board.plan import Highlight, Pose
from regression_geometry.board.shapes import Rounded, Shape
from regression_geometry.board.track import clamp
from regression_geometry.theme import Rgb

USUAL_COLOR = "yellow"


def lit(pose: Pose) -> Iterator[tuple[Highlight, float]]:
    """The highlights that show, each with its strength."""
    for channel, value in pose.items():
        if isinstance(channel, Highlight) and value > 0:
            yield channel, value


def marker(highlight: Highlight, box: Box, color: Rgb, strength: float, opacity: float) -> Shape:
    """A band behind text, or a box round anything."""
    if highlight.verb == "box":
        box = box.grown(8, 6) if highlight.part and highlight.part.quote else box.grown(16, 14)
        dash = () if strength == 1 else (2 * (box.width + box.height) * strength, math.pi * 1e4)
        stroke = (*color, opacity * clamp(4 * strength))
        return Shape(Rounded(box, 10), MARKER, stroke=stroke, width=3.5, dash=dash)
    opacity *= strength
    is_column = highlight.part and highlight.part.column
    edge = (*color, 0.9 * opacity) if highlight.verb == "indicate" else None
    return Shape(
        Rounded(box.grown(13 if is_column else 7, 9), 10),
        MARKER,
        (*color, 0.2 * opacity),
        edge,
        2.5,
    )


def glow(shapes: Sequence[Shape], color: Rgb, strength: float) -> Iterator[Shape]:
    """A halo under each shape, as plain on a hairline as on a dot. A plane glows as a whole."""
    is_plane = any(shape.depth == SURFACE for shape in shapes)
    for shape in shapes:
        if is_plane and shape.depth in (GUIDE, FRINGE):
            continue
        is_wash = shape.fill is not None and shape.fill[3] < 0.6
        spread = min(6 + 3 * shape.width, 18) if shape.stroke and not shape.fill else 18
        yield shape._replace(
            depth=shape.depth - 0.5,
            fill=(*color, 0.2 * strength) if is_wash else None,
            stroke=(*color, 0.42 * strength),
            width=shape.width + spread * strength,
            dash=(),
        )
