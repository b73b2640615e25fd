"""The nearest point to y on a line through the origin."""

from typing import Any, Self

from pydantic import model_validator

from regression_geometry.fields import Model, invalid
from regression_geometry.scene import LectureScene
from regression_geometry.scene.scatter import inside


class LineProjection(LectureScene):
    """Projection onto one vector in the plane, found by sliding a trial point along its line.

    Parts:

    - `graph`: axes at one scale, with `u_arrow`, its line `span`, and `y_arrow`.
    - `trial`: the point `b*u`, with its `gap` to y and the circle `reach` round y through it.
    - `y_hat_arrow`, `e_arrow` and the `right_angle` between them.

    Values:

    - `u`, `y` and the trial multiple `b`, to set.
    - `beta`, `y_hat`, `e` and the trial point's `distance` from y.
    """

    class Parameters(Model):
        u: tuple[float, float] = (1, 1)
        """The direction of the line."""
        y: tuple[float, float] = (2, 3)
        """The vector to project."""

        @model_validator(mode="after")
        def _spans_a_line(self) -> Self:
            if not any(self.u):
                raise invalid("`u` is zero, so it spans no line")
            return self

    @classmethod
    def values(cls, given: Parameters) -> dict[str, Any]:
        return {
            "u": given.u,
            "y": given.y,
            "b": 0,
            "beta": "dot(u, y) / dot(u, u)",
            "y_hat": "beta * u",
            "e": "y - y_hat",
            "distance": "norm(y - b * u)",
        }

    @classmethod
    def parts(cls, given: Parameters) -> dict[str, Any]:
        rim = ["y[0] + distance * cos(t)", "y[1] + distance * sin(t)"]
        parts: dict[str, Any] = {
            "span": {"line": {"to": "u"}, "extend": True, "color": "grey", "size": 0.6},
            "y_hat_arrow": {"vector": "y_hat", "color": "green"},
            "u_arrow": {"vector": "u", "color": "orange", "label": "$u$", "size": 1.3},
            "y_arrow": {"vector": "y", "color": "blue", "label": "$y$"},
            "trial": {"point": "b * u", "color": "yellow"},
            "gap": {"line": {"from": "b * u", "to": "y"}, "color": "yellow", "dashed": True},
            "reach": {"plot": rim, "of": "t", "over": "[0, tau]", "color": "yellow", "size": 0.4},
            "e_arrow": {"vector": {"from": "y_hat", "to": "y"}, "color": "red", "label": "$e$"},
            "right_angle": {"angle": {"at": "y_hat", "from": [0, 0], "to": "y"}},
        }
        return {"graph": {"axes": {"equal": True}}, **inside("graph", **parts)}
