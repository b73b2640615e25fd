"""The lectures and scene classes that come with the package."""

from importlib.resources import files
from pathlib import Path

from regression_geometry.problems import LectureError, suggest

DEFAULT_LECTURE = "least-squares"
LECTURES = Path(str(files("regression_geometry.lectures")))
SCENES = Path(str(files("regression_geometry.scenes")))


def bundled_lectures() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LECTURES.rglob("*.yaml"))}


def find_script(name: str) -> Path:
    """A path, a path without its `.yaml`, or a bundled lecture's name."""
    bundled = bundled_lectures()
    for path in (Path(name), Path(f"{name}.yaml"), bundled.get(name)):
        if path and path.is_file():
            return path
    raise LectureError.of(f"there is no script '{name}'", suggest(name, bundled))
