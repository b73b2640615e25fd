"""The base of every scene class. With `scenes/`, this is the only code that imports Manim."""

from regression_geometry.scene.base import LectureScene

__all__ = ["LectureScene"]
