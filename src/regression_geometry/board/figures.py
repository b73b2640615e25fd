"""Draws a figure, or something in one, with its labels and highlights."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from regression_geometry.board import highlights, labels
from regression_geometry.board.box import Box
from regression_geometry.board.drawing import TEXT, Drawing, TextBlock
from regression_geometry.board.labels import Inscription
from regression_geometry.board.pen import Pen, shapes_of
from regression_geometry.board.plan import Highlight, Label, Pose
from regression_geometry.board.shapes import Shape
from regression_geometry.board.sketch import Inked
from regression_geometry.board.track import clamp, latest
from regression_geometry.board.viewport import Viewport
from regression_geometry.objects import Child, Figure
from regression_geometry.objects.marks import Array, Mark, Note, Patches, Tag
from regression_geometry.objects.passage import LABEL_SIZE
from regression_geometry.problems import LectureError
from regression_geometry.script.actions import Part
from regression_geometry.theme import Rgb, Theme

Inscribe = Callable[[str, float, Rgb], Inscription]


def draw_marked(
    sketch: Sequence[Inked],
    pose: Pose,
    viewport: Viewport,
    surfaces: Array | None,
    inscribe: Inscribe,
    theme: Theme,
) -> Drawing:
    kind, progress = latest(pose["form"]), clamp(pose["reveal"])
    size, dashed = (kind.size, kind.dashed) if isinstance(kind, Child) else (1.0, False)
    background = theme.rgb("background")
    solids = [
        (
            mark,
            Pen(
                viewport,
                color,
                background,
                opacity * pose["opacity"],
                progress,
                size,
                dashed,
                surfaces,
            ),
        )
        for mark, color, opacity, _ in sketch
        if opacity and not isinstance(mark, Tag | Note)
    ]
    shapes = [shape for mark, pen in solids for shape in shapes_of(mark, pen)]
    texts = []
    for inscription, box, opacity in inscriptions(sketch, pose, viewport, inscribe, theme):
        opacity *= pose["opacity"] * clamp(2.5 * progress - 1.2)
        x, y = box.left, box.top - inscription.box.top
        shapes += [
            Shape(
                letter.outline,
                TEXT,
                (*letter.color, opacity),
                None,
                0.0,
                x + letter.x,
                y + letter.y,
            )
            for letter in inscription.letters
            if opacity
        ]
        colors = frozenset(letter.color for letter in inscription.letters)
        texts.append(TextBlock(box, inscription.size, colors, opacity))
    for highlight, strength in highlights.lit(pose):
        boxes = [viewport.box.grown(-8)] if isinstance(kind, Figure) else [t.box for t in texts]
        marked = [] if isinstance(kind, Figure) else solids
        shapes += _highlighted(highlight, strength, marked, boxes, pose["opacity"], theme)
    return Drawing(tuple(shapes), tuple(texts))


def inscriptions(
    sketch: Sequence[Inked], pose: Pose, viewport: Viewport, inscribe: Inscribe, theme: Theme
) -> Iterator[tuple[Inscription, Box, float]]:
    """Each text with its box and opacity, except labels that have no spot yet."""
    kind = latest(pose["form"])
    for mark, color, opacity, number in sketch:
        if isinstance(mark, Note) and mark.text and opacity:
            text = inscribe(mark.text, mark.size, theme.rgb(mark.color) if mark.color else color)
            x, y = viewport.project(mark.points[0, 0]).tolist()
            if viewport.area.grown(1).holds(Box(x, y, x, y)):
                width, height = text.box.width, text.box.height
                x += mark.shift[0] - mark.align[0] * width
                y += mark.shift[1] - mark.align[1] * height
                yield text, Box(x, y, x + width, y + height), opacity
        elif isinstance(mark, Tag) and opacity and (spot := pose.get(Label(number))):
            text = inscribe(mark.text, LABEL_SIZE, color)
            if len(course := labels.course(mark, viewport)):
                is_sided = isinstance(kind, Child) and kind.side is not None
                centre = labels.centres(course, np.array([spot]), text.box, viewport.box, is_sided)
                yield (
                    text,
                    Box.centred(centre[0].tolist(), text.box.width, text.box.height),
                    opacity,
                )
    if isinstance(kind, Figure) and kind.label:
        text = inscribe(kind.label, LABEL_SIZE, theme.rgb("text"))
        top = viewport.area.centre[0], viewport.box.top + text.box.height / 2
        yield text, Box.centred(top, text.box.width, text.box.height), 1.0


def planes_of(sketch: Sequence[Inked], viewport: Viewport) -> Iterator[list[float]]:
    """The surfaces among these marks, as columns of `Pen.surfaces`."""
    for mark, _, opacity, _ in sketch:
        if isinstance(mark, Patches) and mark.is_surface and opacity:
            origin, first, _, second = mark.points[0]
            normal = np.cross(first - origin, second - origin)
            if viewport.towards_viewer is not None and (length := np.linalg.norm(normal)):
                normal *= np.sign(normal @ viewport.towards_viewer) / length
                # Half a pixel of slack keeps what lies in the plane in front of it.
                yield [*normal, 0.5 / viewport.window.scale[0] - normal @ origin]


def element(part: Part, mark: Mark) -> Mark:
    """The one point, line or bar that a `part:` counts to."""
    number = part.row or part.nth or (int(part.quote) if (part.quote or "").isdecimal() else 0)  # type: ignore[arg-type]
    if not 1 <= number <= len(mark.points):
        raise LectureError.of(f"in a figure, `part` is a number, here from 1 to {len(mark.points)}")
    return replace(mark, points=mark.points[number - 1 : number])


def _highlighted(
    highlight: Highlight,
    strength: float,
    solids: Sequence[tuple[Mark, Pen]],
    boxes: list[Box],
    opacity: float,
    theme: Theme,
) -> list[Shape]:
    if highlight.part and solids:
        try:
            solids, boxes = [(element(highlight.part, solids[0][0]), solids[0][1])], []
        except LectureError:  # there are fewer elements now
            return []
    shapes = [shape for mark, pen in solids for shape in shapes_of(mark, pen)]
    color = theme.rgb(highlight.color or highlights.USUAL_COLOR)
    if shapes and highlight.verb != "box":
        color = color if highlight.color else solids[0][1].color
        return list(highlights.glow(shapes, color, strength * opacity))
    boxes = [*boxes, *(shape.box for shape in shapes)]
    return (
        [highlights.marker(highlight, Box.union(boxes), color, strength, opacity)] if boxes else []
    )
