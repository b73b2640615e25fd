"""The kind that only a scene class can offer: a Manim mobject."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import InstanceOf

from regression_geometry.objects.base import Child
from regression_geometry.objects.geometry import tagged
from regression_geometry.objects.marks import Mark, Scope, Window


@dataclass(frozen=True)
class Recipe:
    """A function of some variables that gives marks. `key` stands for its code in cache keys."""

    key: str
    variables: tuple[str, ...]
    marks: Callable[[Scope, int], list[Mark]] = field(repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker cannot import a user's scene file, so the function's code goes along."""
        import cloudpickle

        return _unpickled, (self.key, self.variables, cloudpickle.dumps(self.marks))


def _unpickled(key: str, variables: tuple[str, ...], marks: bytes) -> Recipe:
    return Recipe(key, variables, pickle.loads(marks))


class Drawn(Child):
    key = "mobject"
    is_internal = True
    mobject: InstanceOf[Recipe]

    @cached_property
    def reads(self) -> frozenset[str]:
        return super().reads | set(self.mobject.variables)

    def marks(self, scope: Scope, window: Window) -> list[Mark]:
        marks = self.mobject.marks(scope, window.dimensions)
        return [*marks, *(tagged(self.label, marks[0].points[0], "along") if marks else ())]
