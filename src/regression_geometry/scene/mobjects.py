"""Manim mobjects as objects of the board."""

import inspect
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from manim import Mobject, config

from regression_geometry.objects.drawn import Drawn, Recipe, unchanging
from regression_geometry.objects.marks import Beziers, Scope
from regression_geometry.problems import LectureError
from regression_geometry.scene.keys import function_key
from regression_geometry.scene.outlines import outlines_of
from regression_geometry.script.scenes import users_code

CANVAS = "canvas"


def as_objects(parts: dict[str, Any]) -> dict[str, Any]:
    """The parts as a script would write them, with a recipe in place of each mobject."""
    objects: dict[str, Any] = {}
    for name, part in parts.items():
        options = dict(part) if isinstance(part, dict) else {Drawn.key: part}
        if Drawn.key in options:
            options[Drawn.key] = _recipe(name, options[Drawn.key])
            if options.setdefault("in", CANVAS) == CANVAS and CANVAS not in parts:
                objects[CANVAS] = {"figure": {}}
        objects[name] = options
    return objects


@contextmanager
def private_media() -> Iterator[None]:
    """Manim writes text to files of fixed names, which parallel workers would fight over."""
    before = config.media_dir, config.verbosity
    with tempfile.TemporaryDirectory() as folder:
        config.media_dir, config.verbosity = folder, "WARNING"
        try:
            yield
        finally:
            config.media_dir, config.verbosity = before


def _recipe(name: str, part: Any) -> Recipe:
    make: Callable[[Scope], Beziers]
    variables: tuple[str, ...] = ()
    if isinstance(part, Mobject):
        make = partial(unchanging, outlines_of(part))
    elif callable(part):
        parameters = inspect.signature(part).parameters.values()
        variables = tuple(p.name for p in parameters if p.default is p.empty)
        make = partial(_made, name, part, variables)
    else:
        raise LectureError.of(f"the part '{name}' is not a mapping, a mobject or a function")
    return Recipe(function_key(make), variables, make)


def _made(name: str, function: Any, variables: tuple[str, ...], scope: Scope) -> Beziers:
    if unknown := [variable for variable in variables if variable not in scope]:
        message = f"the function for '{name}' takes '{unknown[0]}', which is not a variable"
        raise LectureError.of(message, "add it to the scene's `values`, or to `vars`")
    # Copies, since the function may change an array in place.
    values = {v: np.copy(scope[v]) if np.ndim(scope[v]) else float(scope[v]) for v in variables}
    with users_code(), private_media():
        made = function(**values)
        if not isinstance(made, Mobject):
            raise LectureError.of(f"the function for '{name}' does not return a mobject")
        return outlines_of(made)
