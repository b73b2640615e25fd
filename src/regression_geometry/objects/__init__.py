"""The kinds of object. Each is one class: its options, its documentation and its geometry."""

from regression_geometry.objects.base import Block, Child, Figure, Kind, Writing
from regression_geometry.objects.figures import Axes, BareFigure, Space
from regression_geometry.objects.functions import Area, Bars, Plot
from regression_geometry.objects.geometry import (
    Angle,
    Brace,
    Circle,
    Grid,
    Line,
    Plane,
    Point,
    Points,
    Polygon,
    Square,
    Vector,
)
from regression_geometry.objects.writing import (
    Bullets,
    Code,
    Derivation,
    Heading,
    Image,
    Math,
    Panel,
    Paragraph,
    Table,
)

KINDS: dict[str, type[Kind]] = {
    kind.key: kind
    for kind in (
        *(Heading, Paragraph, Panel, Bullets, Math, Derivation, Table, Code, Image),
        *(Axes, BareFigure, Space),
        *(Point, Points, Line, Vector, Plot, Area, Polygon, Square, Circle, Bars, Grid),
        *(Angle, Brace, Plane),
    )
}

__all__ = ["KINDS", "Block", "Child", "Figure", "Kind", "Writing"]
