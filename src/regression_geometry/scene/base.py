"""A Manim scene that offers named parts and live values to a script."""

from typing import Any

from manim import Scene

from regression_geometry.fields import Model
from regression_geometry.scene.mobjects import as_objects, private_media
from regression_geometry.script.scenes import Offer


class LectureScene(Scene):
    """Override `Parameters`, `values` and `parts`. The script decides what is shown, and when.

    `manim render` plays the first chapter that names the class, from a script in the same folder
    or a bundled one.
    """

    class Parameters(Model):
        """What the chapter's `with:` may hold."""

    @classmethod
    def values(cls, given: Any) -> dict[str, Any]:
        """Variables: numbers, arrays or expressions, as under `vars`."""
        return {}

    @classmethod
    def parts(cls, given: Any) -> dict[str, Any]:
        """Objects: each a mapping as under `objects`, a mobject, or a function that returns one.

        A function's parameters name variables, and it is called again whenever one changes.
        Mobjects share a figure called `canvas`, unless given as `{"mobject": ..., "in": ...}`.
        """
        return {}

    @classmethod
    def words(cls, given: Any) -> dict[str, str]:
        """Plain text, such as a column's name, that `${name}` stands for in the chapter."""
        return {}

    @classmethod
    def offer(cls, given: Any) -> Offer:
        with private_media():
            return Offer(cls.values(given), as_objects(cls.parts(given)), cls.words(given))

    def construct(self) -> None:
        from regression_geometry.scene.player import play_chapter

        play_chapter(self)
