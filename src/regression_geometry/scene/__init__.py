"""The base of every scene class. With `scenes/`, this is the only code that imports Manim."""

from regression_geometry.scene.base import LectureScene
from regression_geometry.scene.data import Data, DataScene, DataSource

__all__ = ["Data", "DataScene", "DataSource", "LectureScene"]
