"""The kind that only a scene class can offer: a Manim mobject."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import InstanceOf

from regression_geometry.objects.base import Child
from regression_geometry.objects.geometry import tagged
from regression_geometry.objects.marks import Beziers, Mark, Scope, Window
from regression_geometry.problems import LectureError


@dataclass(frozen=True)
class Recipe:
    """A function of some variables that gives curves. `key` stands for its code in cache keys."""

    key: str
    variables: tuple[str, ...]
    marks: Callable[[Scope], Beziers] = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker cannot import a user's scene file, so the function's code goes along."""
        import cloudpickle

        return _unpickled, (self.key, self.variables, cloudpickle.dumps(self.marks))


def _unpickled(key: str, variables: tuple[str, ...], marks: bytes) -> Recipe:
    return Recipe(key, variables, pickle.loads(marks))


def unchanging(outlines: Beziers, scope: Scope) -> Beziers:
    """The recipe for a fixed mobject. It lives here so that workers can draw one without Manim."""
    return outlines


class Drawn(Child):
    key = "mobject"
    is_internal = True
    mobject: InstanceOf[Recipe]

    @cached_property
    def reads(self) -> frozenset[str]:
        return super().reads | set(self.mobject.variables)

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        drawn = self.mobject.marks(scope)
        if window.dimensions == 3 and any(piece.image for piece in drawn.pieces):
            raise LectureError.of("an image cannot stand in a `space`", "put it in a flat figure")
        if not drawn.pieces:
            return []
        points = drawn.points[..., : window.dimensions]
        low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
        top = np.r_[(low[:-1] + high[:-1]) / 2, high[-1]]
        return [replace(drawn, points=points), *tagged(self.label, top[None], "around")]
