"""One object as it looks in one frame."""

from typing import NamedTuple

from regression_geometry.board.box import Box
from regression_geometry.board.shapes import Shape
from regression_geometry.theme import Rgb

# Depths, from the back.
BEHIND, SURFACE, GUIDE, PATCH, STROKE, ARROW, DOT, MARKER, TEXT = map(float, range(9))


class TextBlock(NamedTuple):
    """Where text is, for the layout checks."""

    box: Box
    size: float
    colors: frozenset[Rgb]
    opacity: float


class Drawing(NamedTuple):
    shapes: tuple[Shape, ...] = ()
    texts: tuple[TextBlock, ...] = ()
