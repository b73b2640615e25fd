"""A line tilting through a scatter plot, and the sum of its squared residuals."""

from typing import Any

from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside, scatter_parts


class Residuals(DataScene):
    """A trial line with slope `m` and height `level` at the mean of x. Set either to move it.

    Parts in `graph`: `points`, `line`, `pivot`, `predictions`, `residuals`, `squares`, and `guides`
    that mark each x. In `errors`: the `curve` of SSE against slope, its `minimum`, and a `tracker`
    that follows the line.

    Values: `m` (at first 0), `level` (at first the mean of y), the line's `heights`, its `misses`
    and their `sse`. The best slope is `beta[1]`, and `errors` shows `slopes[0]` to `slopes[1]`.
    """

    example = DataSource(x=(-2, -1, 0, 1, 2), y=(1, 2, 2, 4, 6))

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        return {
            "m": 0,
            "level": "mean(y)",
            "x_c": "x - mean(x)",
            "heights": "level + m * x_c",
            "misses": "y - heights",
            "sse": "dot(misses, misses)",
            # No best slope is steeper than this, so the range always holds the level line too.
            "steepest": "(std(y) if max(y) > min(y) else 1) / std(x)",
            "slopes": "beta[1] + [-1.15, 1.15] * steepest",
            "worst": "1.05 * rss + 1.35 * dot(x_c, x_c) * steepest^2",
            # A square that grows towards the middle stays inside the graph.
            "grows_left": "(x_c >= 0) == (misses >= 0)",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        parabola = "rss + n * (level - mean(y))^2 + dot(x_c, x_c) * (slope - beta[1])^2"
        side = {
            "from": "columns(x, where(grows_left, heights, y))",
            "to": "columns(x, where(grows_left, y, heights))",
        }
        scatter = scatter_parts(given, fit="heights")
        # A square's width depends on the scale, so the scale must not be fitted to the squares.
        scatter["graph"]["axes"]["x"] = "[min(x), max(x)] + [-0.08, 0.08] * (max(x) - min(x))"
        return {
            **inside(
                "graph",
                guides={
                    "line": {"from": "columns(x, y)", "to": "columns(x, y + steepest * std(x))"},
                    "extend": True,
                    "dashed": True,
                    "color": "grey",
                    "size": 0.5,
                },
                squares={"square": side, "color": "red", "opacity": "min(1, (20 / n)^0.4)"},
            ),
            **scatter,
            "errors": {
                "axes": {
                    "x": "slopes",
                    # Below zero if need be, to keep the minimum's ring off the axis.
                    "y": "[min(0, rss - 0.065 * worst), worst]",
                    "titles": ["slope $m$", "SSE"],
                }
            },
            **inside(
                "graph", pivot={"point": "[mean(x), level]", "hollow": True, "color": "green"}
            ),
            **inside(
                "errors",
                curve={"plot": parabola, "of": "slope", "color": "red"},
                minimum={"point": "[beta[1], rss]", "color": "green", "hollow": True, "size": 1.9},
                tracker={"point": "[m, sse]", "color": "yellow", "size": 1.2},
            ),
        }
