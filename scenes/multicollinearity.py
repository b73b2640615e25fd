"""A vector's coordinates in two unit columns, as the angle between them closes."""

from typing import Any

from pydantic import Field

from regression_geometry.fields import Model
from regression_geometry.scene import LectureScene
from regression_geometry.scene.scatter import inside

_SAMPLES = 120


def _diameter(end: str) -> dict[str, Any]:
    return {"line": {"from": f"-{end}", "to": end}, "color": "text", "size": 0.6}


class Multicollinearity(LectureScene):
    """Two unit columns `theta` degrees apart, and the fit to a `target` in their plane.

    Parts in `figure`:

    - `column_1`, `column_2`, their `angle`, `grid` and `parallelogram`.
    - The `fit`, and `step_1` and `step_2`, which reach it tip to tail. At 0 degrees the fit drops
      onto the one line that is left, and the steps are drawn in lanes above it.
    - The unit `circle` of coefficients, and the `ellipse` that X makes of it, with its `long_axis`
      and `short_axis`. Their ratio is `kappa`.
    - The `fits_cloud`, where the fit goes when `noise` jogs the target.

    In `estimates`, the `cloud` shows how far those jogs move the coefficients.

    Values to set: `theta`; `target`; `view`, the ranges of `figure`; `trade`, which at 0 degrees
    moves weight from one column to the other; and a ridge `penalty` for the cloud.
    Values that follow: `X`, `beta`, `y_hat`, `gram`, `determinant`, `kappa`, and the views `close`
    and `centred`.
    """

    class Parameters(Model):
        theta: float = Field(60, ge=0, lt=180)
        """The angle between the columns at first, in degrees."""
        target: tuple[float, float] = (0.2, 1.0)
        """The vector to fit, with the first column as the first axis."""
        noise: float = Field(0.05, gt=0)
        """The standard deviation of each coordinate of the target, for the cloud."""

    @classmethod
    def values(cls, given: Parameters) -> dict[str, Any]:
        return {
            **given.model_dump(),
            "trade": 0,
            "penalty": 0,
            "x1": [1, 0],
            "x2": "rotation(theta) @ x1",
            "X": "columns(x1, x2)",
            "collapsed": "rank(X) < 2",
            "beta": "lstsq(X, target) + collapsed * trade * [-1, 1]",
            "y_hat": "fitted(X, target)",
            "gram": "transpose(X) @ X",
            "determinant": "cross(x1, x2)^2",
            "kappa": "cond(X)",
            "lane": "collapsed * [0, 0.27]",
            "jogs": f"noise * columns(normal({_SAMPLES}, 1), normal({_SAMPLES}, 2))",
            "view": "close",
            "close": "[[min(target[0], 0) - 0.7, max(target[0], 1) + 0.3],"
            " [min(target[1], 0) - 0.2, max(target[1], 1) + 0.2]]",
            "centred": [[-1.42, 1.42], [-1.1, 1.1]],
        }

    @classmethod
    def parts(cls, given: Parameters) -> dict[str, Any]:
        spread = [-18 * given.noise, 18 * given.noise]
        return {
            "figure": {"figure": {"x": "view[0]", "y": "view[1]"}},
            **inside(
                "figure",
                grid={"grid": "X", "color": "grey", "opacity": "0.4 + 0.6 * x2[1]"},
                parallelogram={"polygon": ["0 * x1", "x1", "x1 + x2", "x2"], "color": "yellow"},
                circle={"circle": {"radius": 1}, "color": "grey", "dashed": True, "size": 0.6},
                ellipse={
                    "plot": "X @ [cos(t), sin(t)]",
                    "of": "t",
                    "over": "[0, tau]",
                    "color": "green",
                    "size": 0.8,
                },
                long_axis=_diameter("(x1 + x2) / sqrt(2)"),
                short_axis=_diameter("(x2 - x1) / sqrt(2)"),
                angle={
                    "angle": {"from": "x1", "to": "x2"},
                    "radius": 1.5,
                    "color": "yellow",
                    "label": "$θ$",
                },
                step_1={
                    "vector": {"from": "lane", "to": "lane + beta[0] * x1"},
                    "color": "orange",
                    "dashed": True,
                    "label": "$β_1 x_1$",
                },
                step_2={
                    "vector": {"from": "2 * lane + beta[0] * x1", "to": "2 * lane + y_hat"},
                    "color": "purple",
                    "dashed": True,
                    "label": "$β_2 x_2$",
                },
                column_1={"vector": "x1", "color": "orange", "label": "$x_1$"},
                column_2={"vector": "x2", "color": "purple", "label": "$x_2$"},
                fit={"vector": "y_hat", "color": "green", "label": "$ŷ$"},
                fits_cloud={"points": "y_hat + jogs", "color": "green", "size": 0.5},
            ),
            "estimates": {
                "axes": {
                    "x": spread,
                    "y": spread,
                    "equal": True,
                    "titles": ["change in $β_1$", "change in $β_2$"],
                }
            },
            **inside(
                "estimates",
                cloud={"points": "jogs @ X @ inv(gram + penalty * eye(2))", "color": "yellow"},
            ),
        }
