"""Finds the scene class that a chapter names, and asks it what it offers."""

import importlib
import pkgutil
import re
import runpy
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regression_geometry.fields import Folder
from regression_geometry.problems import LectureError, Place, suggest

BUNDLED = "regression_geometry.scenes"
_BASE = "regression_geometry.scene"


@dataclass(frozen=True)
class Offer:
    """What a scene class adds to a chapter, in the form that a script would write it."""

    values: Mapping[str, Any] = field(default_factory=dict)
    parts: Mapping[str, Any] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)


def find_scene(name: str, folder: Folder) -> Any:
    file, colon, class_name = name.rpartition(":")
    classes = _classes_in(folder.file(file)) if colon else _bundled_class(name)
    if class_name not in classes:
        raise LectureError.of(
            f"{file} has no class '{class_name}' that extends LectureScene",
            suggest(class_name, classes),
        )
    return classes[class_name]


@contextmanager
def users_code() -> Iterator[None]:
    """Report an exception in a scene class at the deepest line that is not a library's."""
    try:
        with redirect_stdout(sys.stderr):  # what it prints must not end up in a command's JSON
            yield
    except LectureError:
        raise
    except (Exception, SystemExit) as error:
        package = str(Path(__file__).parents[1])
        places = [
            Place(frame.filename, frame.lineno or 1)
            for frame in traceback.extract_tb(error.__traceback__)
            if not frame.filename.startswith((package, sys.prefix, sys.base_prefix, "<"))
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append(Place(error.filename, error.lineno or 1, error.offset or 1))
        message = f"the scene class raised {type(error).__name__}: {error}"
        raise LectureError.of(message, place=places[-1] if places else None) from error


def _bundled_class(name: str) -> dict[str, Any]:
    modules = pkgutil.iter_modules(importlib.import_module(BUNDLED).__path__)
    known = {re.sub("_", "", module.name.title()): module.name for module in modules}
    if name not in known:
        raise LectureError.of(f"there is no scene '{name}'", suggest(name, known))
    return {name: getattr(importlib.import_module(f"{BUNDLED}.{known[name]}"), name)}


def _classes_in(path: Path) -> dict[str, Any]:
    importlib.import_module(_BASE)  # before the file imports Manim, which would change logging
    # run_path compiles afresh, so an edit is seen even within the second of the last one.
    with users_code():
        names = runpy.run_path(str(path), run_name=f"lecture_scene_{path.stem}")
    return {name: found for name, found in names.items() if hasattr(found, "offer")}
