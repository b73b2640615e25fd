"""How far each observation can pull its own fitted value."""

from typing import Any

from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside


class Leverage(DataScene):
    """One point is dragged up or down, and the line follows by its leverage times as much.

    Parts:

    - `scatter`: the `dots` and the `fit_line`, which follow the drag; the `old_line`, which stays;
      the `handle` on the dragged point and a ring at its `home`; and the braces `pull_brace` and
      `follow_brace`.
    - `profile`: the leverages as `stems` and `heads`, on their `parabola`, with x's `mean_line`
      and a `marker` on the dragged point.

    Values:

    - `chosen`: the row to drag, counted from 0. At first, the one with the most leverage.
    - `pull`: how far it is dragged, at first 0.
    - `y_pulled`, `beta_pulled`, and `follow`, the rise of its fitted value. The usual values, such
      as `beta`, stay those of the data before the drag.
    """

    example = DataSource(x=(1, 2, 3, 4), y=(2, 3, 5, 6))

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        return {
            "chosen": "argmax(leverage)",
            "pull": 0,
            "y_pulled": "replace(y, chosen, y[chosen] + pull)",
            "beta_pulled": "lstsq(X, y_pulled)",
            "follow": "fitted(X, y_pulled - y)[chosen]",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        def at_chosen(height: str) -> list[str]:
            return ["x[chosen]", height]

        held, heads = at_chosen("y_pulled[chosen]"), "columns(x, leverage)"
        scatter: dict[str, Any] = {
            "dots": {"points": "columns(x, y_pulled)", "color": "blue"},
            "old_line": _line("beta") | {"color": "grey", "dashed": True, "size": 0.6},
            "fit_line": _line("beta_pulled") | {"color": "green"},
            "home": {"point": at_chosen("y[chosen]"), "color": "yellow", "hollow": True},
            "handle": {"point": held, "color": "yellow", "size": 1.3},
            "pull_brace": {
                "brace": {"from": held, "to": at_chosen("y[chosen]")},
                "color": "yellow",
            },
            "follow_brace": {
                "brace": {
                    "from": at_chosen("y_hat[chosen]"),
                    "to": at_chosen("y_hat[chosen] + follow"),
                },
                "color": "green",
            },
        }
        profile: dict[str, Any] = {
            "stems": {
                "line": {"from": "columns(x, 0)", "to": heads},
                "color": "grey",
                "opacity": "min(1, 6 / sqrt(n))",
            },
            "heads": {"points": heads, "color": "text"},
            "parabola": {
                "plot": "1 / n + (t - mean(x))^2 / sum((x - mean(x))^2)",
                "of": "t",
                "over": "[min(x), max(x)]",
                "color": "grey",
                "size": 0.6,
            },
            "mean_line": {
                "line": {"from": ["mean(x)", 0], "to": ["mean(x)", "max(leverage)"]},
                "color": "purple",
                "dashed": True,
                "size": 0.6,
            },
            "marker": {"point": at_chosen("leverage[chosen]"), "color": "yellow", "size": 1.3},
        }
        return {
            "scatter": {"axes": {"titles": ["${x_name}", "${y_name}"]}},
            **inside("scatter", **scatter),
            "profile": {"axes": {"titles": ["${x_name}", "leverage"]}},
            **inside("profile", **profile),
        }


def _line(coefficients: str) -> dict[str, Any]:
    start, end = ([f"{x}(x)", f"dot({coefficients}, [1, {x}(x)])"] for x in ("min", "max"))
    return {"line": {"from": start, "to": end}, "extend": True}
