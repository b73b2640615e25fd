"""The base of every scene class. With `scenes/`, this is the only code that imports Manim."""

import logging

# On import, Manim takes over a root logger that has no handler, and prints every library's INFO.
_occupant = logging.NullHandler()
logging.root.addHandler(_occupant)
try:
    from regression_geometry.scene.base import LectureScene
    from regression_geometry.scene.data import Data, DataScene, DataSource
finally:
    logging.root.removeHandler(_occupant)

__all__ = ["Data", "DataScene", "DataSource", "LectureScene"]
