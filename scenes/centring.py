"""The mean as a projection, and the deviations as what it leaves."""

from typing import Any

from regression_geometry.fields import Model
from regression_geometry.scene import LectureScene
from regression_geometry.scene.scatter import inside


class Centring(LectureScene):
    """Three observations projected onto the vector of ones, as a chart and as arrows in space.

    Parts:

    - `chart`: the `dots`, a `level_line` at the trial level, and the `deviations` from it.
    - `room`: `y_arrow`, reached by its `coordinates`; `ones_arrow` and its line `diagonal`; the
      `trial` point and its `gap` to y; `y_hat_arrow`, `e_arrow` and their `right_angle`.
    - `y_square`, `y_hat_square` and `e_square`: the squares on the triangle's sides, in `room`.

    Values:

    - `y` and the trial `level`, to set.
    - `P`, `M`, `y_hat` and `e`.
    """

    class Parameters(Model):
        y: tuple[float, float, float] = (1, 2, 6)
        """The three observations."""

    @classmethod
    def values(cls, given: Parameters) -> dict[str, Any]:
        return {
            "y": given.y,
            "level": "min(y)",
            "P": "hat(ones(3))",
            "M": "eye(3) - P",
            "y_hat": "P @ y",
            "e": "M @ y",
        }

    @classmethod
    def parts(cls, given: Parameters) -> dict[str, Any]:
        dots, levels = "columns([1, 2, 3], y)", "columns([1, 2, 3], level)"
        chart: dict[str, Any] = {
            "dots": {"points": dots, "color": "blue", "size": 1.2},
            "level_line": {
                "line": {"from": [0, "level"], "to": [1, "level"]},
                "extend": True,
                "color": "yellow",
            },
            "deviations": {"line": {"from": levels, "to": dots}, "color": "red"},
        }
        path = "([[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]] * y)"
        room: dict[str, Any] = {
            "diagonal": {
                "line": {"to": [1.6 * sum(given.y) / 3] * 3},
                "color": "grey",
                "size": 0.6,
            },
            "coordinates": {
                "line": {"from": f"{path}[:3]", "to": f"{path}[1:]"},
                "color": "blue",
                "dashed": True,
                "size": 0.6,
            },
            "y_hat_arrow": {"vector": "y_hat", "color": "green"},
            "ones_arrow": {"vector": [1, 1, 1], "color": "orange", "size": 1.3},
            "y_arrow": {"vector": "y", "color": "blue", "label": "$y$"},
            "trial": {"point": "level * ones(3)", "color": "yellow"},
            "gap": {"line": {"from": "level * ones(3)", "to": "y"}, "color": "red", "dashed": True},
            "e_arrow": {"vector": {"from": "y_hat", "to": "y"}, "color": "red"},
            "right_angle": {"angle": {"at": "y_hat", "from": [0, 0, 0], "to": "y"}},
            "y_square": _square(
                "0 * y", "y", f"{_ACROSS} * norm(y_hat) - {_ALONG} * norm(e)", "blue"
            ),
            "y_hat_square": _square("0 * y", "y_hat", f"-{_ACROSS} * norm(y_hat)", "green"),
            "e_square": _square("y_hat", "y", f"{_ALONG} * norm(e)", "red"),
        }
        return {
            "chart": {"axes": {"names": ["1", "2", "3"]}},
            **inside("chart", **chart),
            "room": {"space": {}},
            **inside("room", **room),
        }


_ALONG, _ACROSS = "unit(y_hat)", "unit(e)"


def _square(start: str, end: str, outward: str, color: str) -> dict[str, Any]:
    return {"polygon": [start, end, f"{end} + {outward}", f"{start} + {outward}"], "color": color}
