"""The normal equations as two running totals that must come back to zero."""

from typing import Any

from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside


class Orthogonality(DataScene):
    """A trial line whose misses add up to zero, plain and weighted by x, only at the best fit.

    Parts:

    - `scatter`: the `dots`, the `trial_line`, the `misses` and their `squares`.
    - `totals`: `ones_walk` and `x_walk` lay the terms of each dot product tip to tail, starting
      from `zero_line` and joined by `ones_links` and `x_links`. `ones_end` and `x_end` mark where
      they finish.

    Values:

    - `b`: the trial intercept and slope, first equal to `beta`.
    - `miss`, which is `y - X @ b`, and its sum of squares `sse`.
    """

    example = DataSource(x=(1, 2, 3, 4), y=(2, 3, 5, 6))

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        return {"b": "beta", "miss": "y - X @ b", "sse": "dot(miss, miss)"}

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        misses = {"from": "columns(x, X @ b)", "to": "columns(x, y)"}
        ends = [[f"{end}(x)", f"b[0] + b[1] * {end}(x)"] for end in ("min", "max")]
        scatter: dict[str, Any] = {
            "dots": {"points": "columns(x, y)", "color": "blue"},
            "trial_line": {
                "line": {"from": ends[0], "to": ends[1]},
                "extend": True,
                "color": "green",
            },
            "misses": {"line": misses, "color": "red"},
            "squares": {"square": misses, "color": "red"},
        }
        totals: dict[str, Any] = {
            "zero_line": {"line": {"to": [1, 0]}, "extend": True, "color": "text", "size": 0.5},
            **_walk("ones", 1, "miss", "orange"),
            **_walk("x", 2, "x * miss", "purple"),
        }
        return {
            "scatter": {"axes": {"titles": ["${x_name}", "${y_name}"]}},
            **inside("scatter", **scatter),
            "totals": {"axes": {"names": ["$e$", "$x e$"]}},
            **inside("totals", **totals),
        }


def _walk(name: str, middle: float, terms: str, color: str) -> dict[str, Any]:
    # The finish has a place of its own, or its ring would hide the last arrowhead.
    places = f"linspace({middle - 0.32}, {middle + 0.32}, n + 1)"
    across = f"{places}[:-1]"
    tails, tips = (
        f"columns({across}, cumsum({terms}) - {terms})",
        f"columns({across}, cumsum({terms}))",
    )
    return {
        f"{name}_walk": {"vector": {"from": tails, "to": tips}, "color": color},
        f"{name}_links": {
            "line": {"from": tips, "to": f"columns({places}[1:], cumsum({terms}))"},
            "color": "grey",
            "size": 0.4,
        },
        f"{name}_end": {"point": [middle + 0.32, f"sum({terms})"], "color": color, "hollow": True},
    }
