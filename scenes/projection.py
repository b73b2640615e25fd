"""The fitted vector as the point of the column space that is nearest to y."""

from typing import Any

from regression_geometry.scene import Data
from regression_geometry.scene.observation import ObservationScene, right_angle
from regression_geometry.scene.scatter import inside, scatter_parts


class Projection(ObservationScene):
    """`ObservationScene`, with a trial fit Xb that wanders in the plane as `b` is set.

    More parts in `space`:

    - `coordinates`: a path to the tip of y along the axes, when there are three rows.
    - `trial`, reached by `step_0` and `step_1` along the columns, and its `reach` to y.
    - `detour`, from the foot to the trial, with its `detour_angle` and the `triangle` they make.
    - `rays` of light falling on y, and the `shade` beneath it.

    The trial is also a line in `graph`: `points`, `line`, `predictions`, `residuals`.

    More values: `b`, the trial's `heights`, its `distance` from y and its `stray` from the fit.
    `near[0]` to `near[3]` are values of `b` round the best one, `beta`.
    """

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        return super().values(given) | {
            "b": "near[0]",
            "heights": "X @ b",
            "distance": "norm(y - heights)",
            "stray": "norm(y_hat - heights)",
            "corner": "(b[0] + b[1] * x_shift - y_shift) * ones_tip",
            "spot": "corner + b[1] * x_tip",
            "sky": "0.1 * norm(tip) * cross(floor[0], floor[1])",
            "stride": "0.11 * norm(tip) / sqrt(n) / close_up^0.5",
            "near": "beta + stride * [[-1, -1], [1, -1], [1, 1], [-1, 1]]"
            " @ [[1, 0], [-mean(x), 1] / std(x)]",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        corners = "[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]] * tip"
        along = "linspace(0.16, 0.94, 12)"
        construction = inside(
            "space",
            coordinates={
                "line": {"from": f"({corners})[:3]", "to": f"({corners})[1:]"},
                "dashed": True,
                "color": "blue",
                "size": 0.6,
                "opacity": "n == 3",
            },
            rays={
                "vector": {
                    "from": f"outer({along}, foot) + gap + sky",
                    "to": f"outer({along}, tip)",
                },
                "color": "yellow",
                "size": 0.4,
                "opacity": 0.6,
            },
            shade={"polygon": ["0 * foot", "foot", "tip"], "color": "green", "opacity": 0.5},
            triangle={"polygon": ["foot", "spot", "tip"], "color": "yellow", "opacity": 0.6},
            step_0={"vector": "corner", "color": "orange", "size": 0.6},
            step_1={"vector": {"from": "corner", "to": "spot"}, "color": "purple", "size": 0.6},
            detour={"line": {"from": "foot", "to": "spot"}, "color": "text", "size": 0.8},
            detour_angle=right_angle("foot", "spot", "tip"),
            reach={"line": {"from": "spot", "to": "tip"}, "color": "yellow", "dashed": True},
        )
        trial = inside("space", trial={"point": "spot", "color": "yellow", "label": "$X β$"})
        return construction | super().parts(given) | trial | scatter_parts(given, fit="heights")
