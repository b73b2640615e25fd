"""Reading the small part of SVG that Typst writes."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from regression_geometry.problems import LectureError

_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"
_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?")
_COMMAND = re.compile(r"([MmlhvqcZ])([^MmlhvqcZ]*)")

Curve = tuple[complex, complex, complex, complex]


@dataclass(frozen=True, eq=False)
class Shape:
    curves: NDArray[np.float64]  # (n, 4, 2)
    name: str  # the same for the same outline, in any process
    low: complex  # corners of the bounding box, as x + yj
    high: complex


class Ink(NamedTuple):
    shape: Shape
    at: complex
    colour: int


class _Axes(NamedTuple):
    """The linear part of a transform: where it sends the unit steps along x and y."""

    x: complex = 1
    y: complex = 1j

    def apply(self, point: complex) -> complex:
        return self.x * point.real + self.y * point.imag


def read_ink(svg: bytes) -> list[Ink]:
    """Everything drawn, in order, as filled shapes."""
    root = ElementTree.fromstring(svg)
    outlines = {}
    for symbol in root.iter(_SVG + "symbol"):
        if [child.tag for child in symbol] not in ([], [_SVG + "path"]):
            raise LectureError.of(
                "a character comes from a colour font, which has no plain outline",
                "list a monochrome font under `fonts:`",
            )
        outlines[f"#{symbol.get('id')}"] = symbol[0].get("d", "") if len(symbol) else ""
    return [ink for ink in _walk(root, _Axes(), 0j, outlines) if len(ink.shape.curves)]


def _walk(
    parent: ElementTree.Element, outer: _Axes, origin: complex, outlines: dict[str, str]
) -> Iterator[Ink]:
    for element in parent:
        axes, at = outer, origin
        if transform := element.get("transform"):
            *linear, shift = _points(transform + " 0" * (" " not in transform))
            at += outer.apply(shift)
            axes = _Axes(*map(outer.apply, linear)) if linear else outer
        tag = element.tag.removeprefix(_SVG)
        if tag == "g":
            yield from _walk(element, axes, at, outlines)
        elif tag == "use":
            at += axes.apply(complex(float(element.get("x", 0)), float(element.get("y", 0))))
            yield Ink(_shape(outlines[element.attrib[_HREF]], axes), at, _colour(element, "fill"))
        elif tag == "path" and (width := element.get("stroke-width")):
            square = element.get("stroke-linecap") == "square"
            shape = _shape(element.attrib["d"], axes, float(width), square)
            yield Ink(shape, at, _colour(element, "stroke"))
        elif tag == "path":
            yield Ink(_shape(element.attrib["d"], axes), at, _colour(element, "fill"))


def _colour(element: ElementTree.Element, attribute: str) -> int:
    return int(element.get(attribute, "#0")[1:], 16)


def _points(text: str) -> list[complex]:
    numbers = [float(number) for number in _NUMBER.findall(text)]
    return list(map(complex, numbers[::2], numbers[1::2]))


@lru_cache(maxsize=20_000)
def _shape(path: str, axes: _Axes, stroke: float = 0, square_caps: bool = False) -> Shape:
    curves = _curves(path)
    if stroke:
        curves = [side for curve in curves for side in _rule(curve, stroke, square_caps)]
    points = np.array(curves, dtype=complex).reshape(-1, 4)
    points = axes.x * points.real + axes.y * points.imag
    array = np.stack([points.real, points.imag], axis=-1)
    name = hashlib.blake2b(array.tobytes(), digest_size=8).hexdigest()
    if not curves:
        return Shape(array, name, 0j, 0j)
    return Shape(array, name, complex(*array.min(axis=(0, 1))), complex(*array.max(axis=(0, 1))))


def _curves(path: str) -> list[Curve]:
    curves: list[Curve] = []
    start = pen = 0j
    for command, operands in _COMMAND.findall(path):
        operands = {"h": f"{operands} 0", "v": f"0 {operands}"}.get(command, operands)
        points = [point if command == "M" else pen + point for point in _points(operands)]
        end = points[-1] if points else start
        if command in "Mm":
            start = end
        elif command == "c":
            curves.append((pen, points[0], points[1], end))
        elif command == "q":
            curves.append((pen, (pen + 2 * points[0]) / 3, (end + 2 * points[0]) / 3, end))
        elif abs(end - pen) > 1e-6:
            curves.append(_line(pen, end))
        elif curves:  # close the gap that relative steps leave by rounding
            curves[-1] = (*curves[-1][:3], end) if curves[-1][3] == pen else curves[-1]
        pen = end
    return curves


def _line(start: complex, end: complex) -> Curve:
    return start, (2 * start + end) / 3, (start + 2 * end) / 3, end


def _rule(line: Curve, width: float, square_caps: bool) -> list[Curve]:
    """The outline of a straight stroke, the only kind in maths."""
    along = (line[3] - line[0]) / abs(line[3] - line[0]) * width / 2
    start, end = line[0] - along * square_caps, line[3] + along * square_caps
    corners = [start + along * 1j, end + along * 1j, end - along * 1j, start - along * 1j]
    return [_line(corners[side - 1], corners[side]) for side in range(4)]
