"""R² as a ratio of the squares on a right triangle."""

from typing import Any

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.data import MOST_PREDICTORS
from regression_geometry.scene.scatter import inside, scatter_parts


class RSquared(DataScene):
    """The centred y, the centred fit and e, drawn in their own plane. `x` may list several columns.

    Parts in `triangle`: the sides `total`, `explained` and `residual`; `total_square`,
    `explained_square` and `residual_square`; `right_angle` and `angle`; and the `floor`, which is
    the column space seen edge on.

    Parts in `graph`: `points`, `line`, `predictions`, `residuals`, the `mean_line`, and the
    `deviations` of the points and `gains` of the predictions from it. Several predictors are
    plotted by their fitted value.

    Values: `theta`, in degrees, starts as the data's own angle, `data_angle`. Setting it turns y
    about its mean with `tss` unchanged. Both figures follow, as do `share` (cos² of the angle),
    `sides` (explained and residual) and `turned`, the y that has this angle.
    """

    example = DataSource(x=(-1, 0, 1), y=(1, 2, 4))
    most_predictors = MOST_PREDICTORS
    needs_unique_fit = False

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        if np.ptp(given.y) == 0:
            message = f"the column '{given.y_name}' is constant, so R² has no variation to measure"
            raise LectureError.of(message, "choose a response that varies")
        return {
            "data_angle": "degrees(atan2(sqrt(rss), sqrt(ess)))",
            "theta": "data_angle",
            "share": "cos(radians(theta))^2",
            "sides": "sqrt(tss) * [cos(radians(theta)), sin(radians(theta))]",
            "foot": "[sides[0], 0]",
            # A side of no length has no direction to grow in, so any in its subspace will do.
            "inward": "y_hat - mean(y) if ess > 1e-20 * tss"
            " else fitted(X, normal(n)) - mean(normal(n))",
            "outward": "e if rss > 1e-20 * tss else residuals(X, normal(n))",
            "heights": "mean(y) + (sides[0] * unit(inward) if rank(X) > 1 else zeros(n))",
            "turned": "heights + (sides[1] * unit(outward) if rank(X) < n else 0)",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        x = "x" if given.x.ndim == 1 else "y_hat"
        means = f"columns({x}, mean(y))"
        level = {"from": f"[min({x}), mean(y)]", "to": f"[max({x}), mean(y)]"}
        return {
            "triangle": {"figure": {}},
            **inside(
                "triangle",
                floor={
                    "line": {"to": "[sqrt(tss), 0]"},
                    "extend": True,
                    "color": "grey",
                    "size": 0.5,
                    "opacity": 0.6,
                },
                total_square={"square": {"to": "sides"}, "color": "blue"},
                explained_square={"square": {"from": "foot", "to": [0, 0]}, "color": "green"},
                residual_square={"square": {"from": "sides", "to": "foot"}, "color": "red"},
                right_angle={"angle": {"at": "foot", "from": [0, 0], "to": "sides"}},
                angle={
                    # The arc shrinks with the explained side, to stay inside the triangle.
                    "angle": {"from": "[max(sides[0], sqrt(tss) / 4), 0]", "to": "sides"},
                    "radius": 2.2,
                    "color": "yellow",
                    "label": "$θ$",
                },
                explained={
                    "vector": {"from": [0, 0], "to": "foot"},
                    "color": "green",
                    "label": "$ŷ_c$",
                },
                total={
                    "vector": {"from": [0, 0], "to": "sides"},
                    "color": "blue",
                    "label": "$y_c$",
                },
                residual={
                    "vector": {"from": "foot", "to": "sides"},
                    "color": "red",
                    "label": "$e$",
                },
            ),
            **inside(
                "graph",
                mean_line={"line": level, "extend": True, "dashed": True, "color": "grey"},
                deviations={
                    "line": {"from": means, "to": f"columns({x}, turned)"},
                    "color": "blue",
                    "size": 1.3,
                },
                gains={
                    "line": {"from": means, "to": f"columns({x}, heights)"},
                    "color": "green",
                    "size": 1.3,
                },
            ),
            **scatter_parts(given, fit="heights", x=x, y="turned"),
        }
