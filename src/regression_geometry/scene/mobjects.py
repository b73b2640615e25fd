"""Manim mobjects as objects of the board."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from manim import Mobject, VMobject

from regression_geometry.objects.drawn import Drawn, Recipe
from regression_geometry.objects.marks import Beziers, Mark, Scope
from regression_geometry.problems import LectureError
from regression_geometry.script.scenes import users_code

CANVAS = "canvas"
_PIXELS_PER_STROKE_UNIT = 1.35  # as Manim draws at 1080p


def as_objects(parts: dict[str, Any]) -> dict[str, Any]:
    """The parts as a script would write them, with a recipe in place of each mobject."""
    objects = {}
    for name, part in parts.items():
        options = dict(part) if isinstance(part, dict) else {Drawn.key: part}
        if Drawn.key in options:
            options[Drawn.key] = _recipe(name, options[Drawn.key])
            if options.setdefault("in", CANVAS) == CANVAS and CANVAS not in parts:
                objects[CANVAS] = {"figure": {}}
        objects[name] = options
    return objects


def _recipe(name: str, part: Any) -> Recipe:
    import cloudpickle

    make: Callable[[Scope, int], list[Mark]]
    if isinstance(part, Mobject):
        variables, make = (), partial(_flattened, list(_marks(part)))
    elif callable(part):
        parameters = inspect.signature(part).parameters.values()
        variables = tuple(p.name for p in parameters if p.default is p.empty)
        make = partial(_made, part, variables)
    else:
        raise LectureError.of(f"the part '{name}' is not a mapping, a mobject or a function")
    return Recipe(hashlib.sha256(cloudpickle.dumps(make)).hexdigest(), variables, make)


def _made(function: Any, variables: tuple[str, ...], scope: Scope, dimensions: int) -> list[Mark]:
    if unknown := [name for name in variables if name not in scope]:
        raise LectureError.of(f"this part's function takes '{unknown[0]}', which is not a variable")
    with users_code():
        return _flattened(
            list(_marks(function(*(scope[name] for name in variables)))), scope, dimensions
        )


def _flattened(marks: list[Mark], scope: Scope, dimensions: int) -> list[Mark]:
    return [replace(mark, points=mark.points[..., :dimensions]) for mark in marks]


def _marks(mobject: Mobject) -> Iterator[Mark]:
    for piece in sorted(mobject.family_members_with_points(), key=lambda piece: piece.z_index):
        if not isinstance(piece, VMobject):
            message = f"a {type(piece).__name__} has no outline to draw"
            raise LectureError.of(message, "offer an `image` or `points` object instead")
        curves = np.array(piece.points[: len(piece.points) // 4 * 4]).reshape(-1, 4, 3)
        if len(curves):
            fill, stroke = piece.get_fill_rgbas()[0].tolist(), piece.get_stroke_rgbas()[0].tolist()
            width = float(piece.get_stroke_width()) * _PIXELS_PER_STROKE_UNIT
            yield Beziers(curves, tuple(fill), tuple(stroke), width)
