"""Regression on a dummy, which gives each group its own mean."""

from typing import Any

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside

_GROUP_WIDTH = 0.6
_SHELF_WIDTH = 0.8


class GroupMeans(DataScene):
    """Two groups, marked by an x of 0 or 1, each with a level that slides to its mean.

    Parts:

    - `chart`: the `dots`, side by side within each group; the two `shelves` at the trial levels;
      the `misses` and their `squares`.
    - `fit_line`: the regression line, with the brace `step` for its slope and that brace's `tread`.

    Values:

    - `levels`: the trial levels of groups 0 and 1, first equal to their `means`.
    - `spread`: 1 sets a group's points side by side, and 0 puts them at their true x.
    - `sse`: the sum of the squared misses.
    """

    example = DataSource(x=(1, 1, 0, 0), y=(5, 7, 1, 3))

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        if not np.isin(given.x, (0, 1)).all():
            raise LectureError.of(f"the column '{given.x_names[0]}' must hold only 0 and 1")
        offsets = np.zeros_like(given.x)
        for members in (given.x == 0, given.x == 1):
            count = int(members.sum())
            offsets[members] = _GROUP_WIDTH * ((np.arange(count) + 0.5) / count - 0.5)
        return {
            "means": "[mean(keep(y, x == 0)), mean(keep(y, x == 1))]",
            "levels": "means",
            "spread": 1,
            "offsets": offsets,
            "trial": "where(x, levels[1], levels[0])",
            "sse": "sum((y - trial)^2)",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        dots = "columns(x + spread * offsets, y)"
        misses = {"from": "columns(x + spread * offsets, trial)", "to": dots}
        # A square stands on the left of its side, so these face away from the middle of the group.
        start, end = (
            f"columns(x + spread * offsets, where(offsets {test} 0, min(y, trial), max(y, trial)))"
            for test in ("<", ">=")
        )
        left, right = (f"columns([0, 1] {sign} {_SHELF_WIDTH / 2}, levels)" for sign in "-+")
        low, high, corner = [0, "beta[0]"], [1, "sum(beta)"], [1, "beta[0]"]
        parts: dict[str, Any] = {
            "dots": {"points": dots, "color": "blue", "size": 1.2},
            "shelves": {"line": {"from": left, "to": right}, "color": "green"},
            "misses": {"line": misses, "color": "red"},
            "squares": {"square": {"from": start, "to": end}, "color": "red"},
            "fit_line": {"line": {"from": low, "to": high}, "extend": True, "color": "green"},
            "tread": {"line": {"from": low, "to": corner}, "dashed": True, "color": "grey"},
            "step": {"brace": {"from": corner, "to": high}},
        }
        chart = {"axes": {"x": [-0.5, 1.5, 1], "titles": ["${x_name}", "${y_name}"]}}
        return {"chart": chart, **inside("chart", **parts)}
