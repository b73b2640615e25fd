"""`python -m regression_geometry.reference.scenes docs/scenes.md` brings that page up to date."""

import inspect
import json
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from regression_geometry.files import write_whole
from regression_geometry.script.scenes import BUNDLED

_MARK = "<!-- The rest of this page is generated from the classes' docstrings. -->"


def refreshed(page: str) -> str:
    scenes = [
        getattr(import_module(f"{BUNDLED}.{module.name}"), module.name.title().replace("_", ""))
        for module in pkgutil.iter_modules(import_module(BUNDLED).__path__)
    ]
    # A base that docstrings refer to is described too.
    named = {b for scene in scenes for b in scene.__bases__ if f"`{b.__name__}`" in scene.__doc__}
    sections = map(_section, sorted({*scenes, *named}, key=lambda scene: scene.__name__))
    return "\n\n".join([page.partition(_MARK)[0] + _MARK, *sections]) + "\n"


def _section(scene: Any) -> str:
    return f"## {scene.__name__}\n\n{inspect.cleandoc(scene.__doc__)}\n\n{_parameters(scene)}"


def _parameters(scene: Any) -> str:
    if example := getattr(scene, "example", None):
        data = f"{{x: {json.dumps(example.x)}, y: {json.dumps(example.y)}}}"
        return f"It takes [data](#data), by default `{data}`."
    rows = (
        f"| `{name}` | `{json.dumps(field.default)}` | {field.description} |"
        for name, field in scene.Parameters.model_fields.items()
    )
    return "\n".join(["| `with` | Default | Meaning |", "|---|---|---|", *rows])


if __name__ == "__main__":
    path = Path(sys.argv[1])
    write_whole(path, refreshed(path.read_text(encoding="utf-8")).encode())
